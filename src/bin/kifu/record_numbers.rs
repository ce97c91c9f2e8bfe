//! A list of records by their numbers.

use kifu::ReadError;
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Numbers and ranges, as in `1,5,9-12` or `20-`.
#[derive(Clone, Debug)]
pub struct RecordNumbers(Vec<RangeInclusive<usize>>);

impl RecordNumbers {
    /// Whether the record with this number is in the list.
    pub fn contains(&self, number: usize) -> bool {
        self.0.iter().any(|range| range.contains(&number))
    }

    /// An error if a file of so many records lacks one. A range may reach past the file's end.
    pub fn require_in(&self, file: &str, records: usize) -> Result<(), ReadError> {
        let starts = self.0.iter().map(|range| *range.start());
        match starts.filter(|&start| start > records).min() {
            Some(missing) => Err(ReadError::no_such_record(file, missing, records)),
            None => Ok(()),
        }
    }
}

impl FromStr for RecordNumbers {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<RecordNumbers, Self::Err> {
        let ranges: Result<_, _> = text.split(',').map(range).collect();
        ranges.map(RecordNumbers)
    }
}

fn range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let ends = text.split_once("..").or(text.split_once('-'));
    let (first, last) = ends.unwrap_or((text, text));
    let first = number(first)?;
    let last = match last.trim() {
        "" => usize::MAX,
        last => number(last)?,
    };
    if first > last {
        return Err("a range runs from the lower number to the higher");
    }
    Ok(first..=last)
}

fn number(text: &str) -> Result<usize, &'static str> {
    match text.trim().parse() {
        Ok(0) | Err(_) => Err("records are counted from 1, and listed as in 1,5,9-12"),
        Ok(number) => Ok(number),
    }
}
