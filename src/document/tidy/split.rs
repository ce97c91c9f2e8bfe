//! A file for each event, player, year or game.

use super::file_name::FileNames;
use super::{Collection, Tidying};
use crate::document::read::{CheckedRecord, ReadError, Reader};
use crate::document::write::{Ending, Writer};
use crate::games::Conventions;
use crate::syntax::TagRole;
use std::collections::BTreeMap;

/// The name for the records that don't say.
const UNKNOWN: &str = "unknown";
/// For a file that has records of several kinds.
const USUAL_EXTENSION: &str = "pdn";

/// What [`Collection::split`] divides by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SplitKey {
    /// The tournament or match
    Event,
    /// Either player, so that a game goes into two files
    Player,
    /// The year of the date
    Year,
    /// The name of the game
    Variant,
}

/// The records that share a value.
pub struct Part {
    /// `None` for the records that don't say.
    pub value: Option<String>,
    /// It is unlike that of any other part, in any letter case.
    pub file_name: String,
    /// The name has a number, since another value has the plain one.
    pub is_numbered: bool,
    /// Its one record leaves something open, which would take in others of the same value.
    pub is_set_apart: bool,
    /// In the order of the input.
    pub records: Collection,
}

impl SplitKey {
    fn values(self, record: &CheckedRecord) -> Vec<Option<String>> {
        let tag = |role| record.tag_for(role).map(|value| value.trim().to_owned());
        let mut values = match self {
            SplitKey::Event => vec![tag(TagRole::Event)],
            SplitKey::Player => vec![tag(TagRole::Black), tag(TagRole::White)],
            SplitKey::Year => vec![
                record
                    .date()
                    .and_then(|date| Some(date.year()?.to_string())),
            ],
            SplitKey::Variant => vec![record.game().map(|game| game.name().to_owned())],
        };
        if values.iter().any(Option::is_some) {
            values.retain(Option::is_some);
        }
        values.dedup();
        values
    }
}

impl Tidying<'_> {
    /// As [`Collection::split`]. The parts are in the order of their values, and those that are set
    /// apart come last.
    pub fn split(self, reader: Reader, key: SplitKey) -> Result<Vec<Part>, ReadError> {
        let with_values = |record: CheckedRecord| {
            let extension = record
                .game()
                .map_or(USUAL_EXTENSION, |game| Conventions::of(game).extensions[0]);
            (key.values(&record), extension, self.options.pass_on(record))
        };
        let mut groups = BTreeMap::<Option<String>, (&str, Collection)>::new();
        reader.map_in_order(with_values, |read| {
            (self.listen)(read.map(|(values, extension, record)| {
                for value in values {
                    let group = groups
                        .entry(value)
                        .or_insert((extension, Collection::default()));
                    if group.0 != extension {
                        group.0 = USUAL_EXTENSION;
                    }
                    group.1.records.push(record.clone());
                }
            }))
        })?;
        let mut names = FileNames::default();
        let mut part = |value: Option<String>, extension, records, is_set_apart: bool| {
            let (name, is_numbered) = names.give(value.as_deref().unwrap_or(UNKNOWN));
            Part {
                value,
                file_name: format!("{name}.{extension}"),
                is_numbered: is_numbered && !is_set_apart,
                is_set_apart,
                records,
            }
        };
        let (mut parts, mut apart) = (Vec::new(), Vec::new());
        for (value, (extension, mut records)) in groups {
            let alone = records.take_those_that_run_on().into_iter();
            apart.extend(alone.map(|record| (value.clone(), extension, record)));
            if !records.records.is_empty() {
                parts.push(part(value, extension, records, false));
            }
        }
        // These come last, so that they take no other value's name.
        for (value, extension, record) in apart {
            parts.push(part(value, extension, record, true));
        }
        Ok(parts)
    }
}

impl Collection {
    /// Takes out each record that leaves something open, if any would change how others read.
    fn take_those_that_run_on(&mut self) -> Vec<Collection> {
        let mut records = self.records.iter();
        let Some(open) = records.find(|record| record.ending == Ending::Open) else {
            return Vec::new();
        };
        let mut writer = Writer::new(open.format, None);
        let mut records = self.records.iter();
        let is_joined = records.all(|record| writer.push(record).is_ok()) && writer.close().is_ok();
        if is_joined && writer.warnings.is_empty() {
            return Vec::new();
        }
        let open = self
            .records
            .extract_if(.., |record| record.ending == Ending::Open);
        open.map(|record| Collection {
            records: vec![record],
        })
        .collect()
    }
}
