//! The order of records. Each gets a string of bytes that sorts as the record should.

use super::{Collection, Tidying};
use crate::diagnostic::words::quoted;
use crate::files::pass_on::PassedRecord;
use crate::files::read::{CheckedRecord, ReadError, Reader};
use crate::games::Game;
use crate::syntax::TagRole;
use std::str::FromStr;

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
    fn write(&self, record: &CheckedRecord, out: &mut Vec<u8>) {
        let made;
        let value = match self {
            SortKey::Date => {
                let date = record.tag_for(TagRole::Date).and_then(date_parts);
                made = date.map(|[year, month, day]| format!("{year} {month} {day}"));
                made.as_deref()
            }
            SortKey::Plies => {
                made = Some(record.plies().to_string());
                made.as_deref()
            }
            SortKey::Event => record.tag_for(TagRole::Event),
            SortKey::Site => record.tag_for(TagRole::Site),
            SortKey::Round => record.tag_for(TagRole::Round),
            SortKey::Black => record.tag_for(TagRole::Black),
            SortKey::White => record.tag_for(TagRole::White),
            SortKey::Result => record.result().filter(|result| *result != "*"),
            SortKey::Variant => record.game().map(Game::name),
            SortKey::Tag(name) => record.known_tag(name),
        };
        match value {
            Some(value) => write_in_natural_order(value, out),
            None => out.push(UNKNOWN),
        }
    }
}

fn write_in_natural_order(value: &str, out: &mut Vec<u8>) {
    let mut plain = String::with_capacity(value.len());
    for character in value.chars().flat_map(char::to_lowercase) {
        match character {
            // Only Latin letters lose their accents. Other alphabets have an order of their own.
            'À'..='ɏ' | '\u{300}'..='\u{36f}' | 'Ḁ'..='ỿ' => {
                plain += deunicode::deunicode_char(character).unwrap_or_default();
            }
            'ё' => plain.push('е'),
            _ => plain.push(character),
        }
    }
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

/// Year, month and day, with 0 for what is unknown. `195?` counts as 1950. Where the year is last,
/// the day is first, unless that leaves no such month.
fn date_parts(date: &str) -> Option<[u32; 3]> {
    const MONTHS: [&str; 12] = [
        "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
    ];
    let parts = parts_of_date(date);
    let number = |part: &str| part.replace('?', "0").parse::<u32>().ok();
    let at = parts
        .iter()
        .position(|part| part.len() == 4 && number(part).is_some())?;
    let year = number(parts[at]).filter(|&year| year > 0)?;
    let named_month = parts.iter().find_map(|part| {
        let start = part.get(..3)?;
        MONTHS
            .iter()
            .position(|month| month.eq_ignore_ascii_case(start))
    });
    let short_numbers = |parts: &[&str]| -> Vec<u32> {
        let short = parts
            .iter()
            .take_while(|part| part.len() != 4 || number(part).is_none());
        short.filter_map(|part| number(part)).collect()
    };
    let mut rest = short_numbers(&parts[..at]);
    if rest.is_empty() {
        rest = short_numbers(&parts[at + 1..]);
    } else if rest.get(1).is_none_or(|&month| month <= 12) {
        rest.reverse();
    }
    if let Some(index) = named_month {
        rest.insert(0, index as u32 + 1);
    }
    rest.resize(2, 0);
    Some([year, rest[0], rest[1]])
}

fn parts_of_date(date: &str) -> Vec<&str> {
    let date = date.trim();
    if date.len() == "19460512".len() && date.bytes().all(|byte| byte.is_ascii_digit()) {
        return vec![&date[..4], &date[4..6], &date[6..]];
    }
    date.split(|character: char| !character.is_alphanumeric() && character != '?')
        .filter(|part| !part.is_empty())
        .collect()
}

/// The year, if all its digits are known.
pub(super) fn year_of(date: &str) -> Option<&str> {
    let is_year = |part: &&str| part.len() == 4 && part.bytes().all(|byte| byte.is_ascii_digit());
    parts_of_date(date)
        .into_iter()
        .find(is_year)
        .filter(|year| *year != "0000")
}

impl Tidying<'_> {
    /// As [`Collection::sorted`].
    pub fn sort(self, reader: Reader, keys: &[SortKey]) -> Result<Collection, ReadError> {
        let passage = self.passage;
        let with_key = |record: CheckedRecord| {
            let mut bytes = Vec::new();
            for key in keys {
                key.write(&record, &mut bytes);
            }
            (
                Box::<[u8]>::from(&bytes[..]),
                PassedRecord::of(record, passage),
            )
        };
        let mut keyed = Vec::new();
        reader.map_in_order(with_key, |read| {
            (self.listen)(read.map(|(key, record)| keyed.push((key, keyed.len(), record))))
        })?;
        // The place in the input makes it stable, with no second list as `sort_by` would need.
        keyed.sort_unstable_by(|one, other| (&one.0, one.1).cmp(&(&other.0, other.1)));
        let records = keyed.into_iter().map(|(_, _, record)| record).collect();
        Ok(Collection { records })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_read_in_any_usual_form() {
        for date in [
            "1946.05.13",
            "13-5-1946",
            "5/13/1946",
            "13 May 1946",
            "May 13, 1946",
            "19460513",
        ] {
            assert_eq!(date_parts(date), Some([1946, 5, 13]), "{date}");
        }
        assert_eq!(date_parts("1946-??-??"), Some([1946, 0, 0]));
        assert_eq!(date_parts("1946-1947"), Some([1946, 0, 0]));
        assert_eq!(date_parts("05.1946"), Some([1946, 5, 0]));
        assert_eq!(date_parts("????.05.13"), None);
    }
}
