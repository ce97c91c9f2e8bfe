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
