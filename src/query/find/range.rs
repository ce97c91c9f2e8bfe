//! `A..B`, where either end may be left out and `N` alone is `N..N`.

use super::FilterError;
use crate::diagnostic::words::quoted;
use std::ops::{Bound, RangeBounds, RangeInclusive};

/// The text of each end that is given.
pub(super) fn ends(text: &str) -> [Option<&str>; 2] {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    [first, last].map(|end| Some(end.trim()).filter(|end| !end.is_empty()))
}

/// Reads a range of counts, which includes both its ends.
pub fn parse_counts(text: &str) -> Result<RangeInclusive<usize>, FilterError> {
    let number = |end: &str| {
        end.parse::<usize>()
            .map_err(|_| FilterError::Range(format!("{} is no count", quoted(end))))
    };
    let [first, last] = ends(text);
    if first.or(last).is_none() {
        return Err(FilterError::Range("the range has no number".into()));
    }
    inclusive(first.map_or(Ok(0), number)?..=last.map_or(Ok(usize::MAX), number)?)
}

pub(super) fn inclusive(
    range: impl RangeBounds<usize>,
) -> Result<RangeInclusive<usize>, FilterError> {
    let first = match range.start_bound() {
        Bound::Included(&first) => Some(first),
        Bound::Excluded(before) => before.checked_add(1),
        Bound::Unbounded => Some(0),
    };
    let last = match range.end_bound() {
        Bound::Included(&last) => Some(last),
        Bound::Excluded(after) => after.checked_sub(1),
        Bound::Unbounded => Some(usize::MAX),
    };
    match (first, last) {
        (Some(first), Some(last)) if first <= last => Ok(first..=last),
        _ => Err(FilterError::Range("the range runs backwards".into())),
    }
}

/// A range of numbers that a tag's value may be in. `None` if the text is meant as words.
pub(super) fn parse_numbers(text: &str) -> Option<Result<RangeInclusive<f64>, FilterError>> {
    let [first, last] = ends(text);
    let is_numeric = |end: &str| {
        end.trim_start_matches('-')
            .starts_with(|first: char| first.is_ascii_digit())
    };
    if !text.contains("..") || !first.into_iter().chain(last).any(is_numeric) {
        return None;
    }
    let number = |end: Option<&str>, open: f64| {
        end.map_or(Ok(open), |end| {
            let number = end.parse().ok().filter(|_| is_numeric(end));
            number.ok_or_else(|| FilterError::Range(format!("{} is no number", quoted(end))))
        })
    };
    let range = || match (number(first, f64::MIN)?, number(last, f64::MAX)?) {
        (first, last) if first <= last => Ok(first..=last),
        _ => Err(FilterError::Range("the range runs backwards".into())),
    };
    Some(range())
}

/// The number that a value such as `2100`, `7,5` or `2100 (est.)` starts with, if it has no other.
pub(super) fn number_in(value: &str) -> Option<f64> {
    let value = value.trim();
    let decimals = value
        .split_once(',')
        .map(|(_, rest)| rest.bytes().take_while(u8::is_ascii_digit).count());
    // The comma of `2,400` is no decimal one.
    let value = value.replace(',', if decimals == Some(3) { "" } else { "." });
    let number = value.trim_end_matches(|last: char| !last.is_ascii_digit());
    // In `21??`, the figures that are known say little.
    let is_partly_unknown = value[number.len()..].starts_with("??");
    number.parse().ok().filter(|_| !is_partly_unknown)
}
