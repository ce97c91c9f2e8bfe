//! The order of records. Each gets a string of bytes that sorts as the record should.

use super::{Collection, Tidying};
use crate::diagnostic::words::quoted;
use crate::document::read::{CheckedRecord, ReadError, Reader};
use crate::syntax::TagRole;
use crate::tags::{fold, round_in_figures};
use std::borrow::Cow;
use std::str::FromStr;
use std::sync::atomic::{AtomicUsize, Ordering};

/// What [`Collection::sorted`] orders by. Numbers count by their value, and letters whatever their
/// case and accents. A record that doesn't say comes last.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SortKey {
    /// A year alone comes before its months, and a month before its days.
    Date,
    /// The tournament or match.
    Event,
    /// The place.
    Site,
    /// The round.
    Round,
    /// Who has the black pieces.
    Black,
    /// Who has the white pieces.
    White,
    /// The result.
    Result,
    /// The main line's legal plies.
    Plies,
    /// The name of the game.
    Variant,
    /// The tag of this name. It is parsed from `tag:NAME`.
    Tag(String),
}

/// Text that names no [`SortKey`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{} is no key; the keys are date, event, site, round, black, white, result, plies, variant and tag:NAME",
    quoted(.0)
)]
pub struct ParseSortKeyError(String);

impl FromStr for SortKey {
    type Err = ParseSortKeyError;

    fn from_str(text: &str) -> Result<SortKey, ParseSortKeyError> {
        let name = text.trim().to_lowercase();
        Ok(match name.as_str() {
            "date" => SortKey::Date,
            "event" => SortKey::Event,
            "site" => SortKey::Site,
            "round" => SortKey::Round,
            "black" => SortKey::Black,
            "white" => SortKey::White,
            "result" => SortKey::Result,
            "plies" => SortKey::Plies,
            "variant" => SortKey::Variant,
            _ => match text.trim().strip_prefix("tag:") {
                Some(tag) if !tag.is_empty() => SortKey::Tag(tag.to_owned()),
                _ => return Err(ParseSortKeyError(text.to_owned())),
            },
        })
    }
}

// What starts each piece of a key, in their order. No letter's UTF-8 has these bytes.
const END: u8 = 0;
const NUMBER: u8 = 1;
const WORD: u8 = 2;
const UNKNOWN: u8 = 0xff;

impl SortKey {
    fn write(&self, record: &CheckedRecord, out: &mut Vec<u8>, guesses: &AtomicUsize) {
        let tag = |role| record.tag_for(role).map(Cow::from);
        let value = match self {
            SortKey::Date => record.date().map(|date| {
                let [year, month, day] = date.parts();
                if day > 0 && date.day().is_none() {
                    guesses.fetch_add(1, Ordering::Relaxed);
                }
                format!("{year} {month} {day}").into()
            }),
            SortKey::Plies => Some(record.plies().to_string().into()),
            SortKey::Event => tag(TagRole::Event),
            SortKey::Site => tag(TagRole::Site),
            SortKey::Round => record.tag_for(TagRole::Round).map(round_in_figures),
            SortKey::Black => tag(TagRole::Black),
            SortKey::White => tag(TagRole::White),
            SortKey::Result => record.result().filter(|&it| it != "*").map(Cow::from),
            SortKey::Variant => record.game().map(|game| game.name().into()),
            SortKey::Tag(name) => record.known_tag(name).map(Cow::from),
        };
        match value {
            Some(value) => write_in_natural_order(&value, out),
            None => out.push(UNKNOWN),
        }
    }
}

fn write_in_natural_order(value: &str, out: &mut Vec<u8>) {
    let plain = fold(value);
    let words = plain.split(|character: char| !character.is_alphanumeric());
    let is_alike = |one: &u8, other: &u8| one.is_ascii_digit() == other.is_ascii_digit();
    for piece in words.flat_map(|word| word.as_bytes().chunk_by(is_alike)) {
        if piece[0].is_ascii_digit() {
            let digits = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
            out.extend([NUMBER, u8::try_from(digits.len()).unwrap_or(u8::MAX)]);
            out.extend(digits);
        } else {
            out.push(WORD);
            out.extend(piece);
        }
    }
    out.push(END);
}

impl Tidying<'_> {
    /// As [`Collection::sorted`]. Also counts the dates, such as `05/12/1946`, of which the day was
    /// guessed to come first.
    pub fn sort(self, reader: Reader, keys: &[SortKey]) -> Result<(Collection, usize), ReadError> {
        let guesses = AtomicUsize::new(0);
        let with_key = |record: CheckedRecord| {
            let mut bytes = Vec::new();
            for key in keys {
                key.write(&record, &mut bytes, &guesses);
            }
            (Box::<[u8]>::from(&bytes[..]), self.options.pass_on(record))
        };
        let mut keyed = Vec::new();
        reader.map_in_order(with_key, |read| {
            (self.listen)(read.map(|(key, record)| keyed.push((key, keyed.len(), record))))
        })?;
        // The place in the input makes it stable, with no second list as `sort_by` would need.
        keyed.sort_unstable_by(|one, other| (&one.0, one.1).cmp(&(&other.0, other.1)));
        let records = keyed.into_iter().map(|(_, _, record)| record).collect();
        Ok((Collection { records }, guesses.into_inner()))
    }
}
