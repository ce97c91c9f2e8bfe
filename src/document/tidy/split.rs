//! A file for each event, player, year or game.

use super::file_name::FileNames;
use super::{Collection, Tidying};
use crate::document::read::{CheckedRecord, ReadError, Reader};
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
    /// As [`Collection::split`]. The parts are in the order of their values.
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
        let part = |(value, (extension, records)): (Option<String>, (&str, Collection))| {
            let (name, is_numbered) = names.give(value.as_deref().unwrap_or(UNKNOWN));
            Part {
                value,
                file_name: format!("{name}.{extension}"),
                is_numbered,
                records,
            }
        };
        Ok(groups.into_iter().map(part).collect())
    }
}
