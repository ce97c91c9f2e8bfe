//! Whether a date, of which a part may be unknown, is sure to lie in a range.

use super::{FilterError, range};
use crate::diagnostic::words::quoted;

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];
const LAST_MONTH: u32 = 12;
const LAST_DAY: u32 = 31;
const YEAR_DIGITS: usize = 4;

/// The first and the last day of some days, each as a year, a month and a day.
#[derive(Clone, Copy, Debug)]
pub(super) struct Period {
    first: [u32; 3],
    last: [u32; 3],
}

impl Period {
    const ALWAYS: Period = Period {
        first: [0; 3],
        last: [u32::MAX; 3],
    };

    /// A day counts only in a month that is known.
    fn new(year: u32, month: Option<u32>, day: Option<u32>) -> Period {
        let day = month.and(day);
        Period {
            first: [year, month.unwrap_or(1), day.unwrap_or(1)],
            last: [year, month.unwrap_or(LAST_MONTH), day.unwrap_or(LAST_DAY)],
        }
    }

    pub fn parse_range(text: &str) -> Result<Period, FilterError> {
        let end = |end: Option<&str>| match end {
            None => Ok(Period::ALWAYS),
            Some(end) => Period::of_end(end)
                .ok_or_else(|| FilterError::Date(format!("{} is no date", quoted(end)))),
        };
        let [first, last] = range::ends(text);
        if first.or(last).is_none() {
            return Err(FilterError::Date("the range has no date".into()));
        }
        let (first, last) = (end(first)?.first, end(last)?.last);
        if first > last {
            return Err(FilterError::Date("the range runs backwards".into()));
        }
        Ok(Period { first, last })
    }

    fn of_end(text: &str) -> Option<Period> {
        let mut parts = text.split(['-', '.', '/']);
        let year = parts.next().filter(|year| year.len() == YEAR_DIGITS)?;
        let mut next = |most| match parts.next() {
            None | Some("??") => Some(None),
            Some(part) => number_up_to(most, part).map(Some),
        };
        let period = Period::new(year.parse().ok()?, next(LAST_MONTH)?, next(LAST_DAY)?);
        parts.next().is_none().then_some(period)
    }

    /// The days that a tag's value may mean. `None` if it has no year.
    fn of_tag(value: &str) -> Option<Period> {
        let parts: Vec<&str> = value
            .split(|character: char| !character.is_alphanumeric() && character != '?')
            .filter(|part| !part.is_empty())
            .collect();
        let month = |part: &str| number_up_to(LAST_MONTH, part).or_else(|| month_named(part));
        let day = |part: &str| number_up_to(LAST_DAY, part);
        if let [whole] = parts[..]
            && whole.len() == "yyyymmdd".len()
            && whole.bytes().all(|byte| byte.is_ascii_digit())
            && let Some(month) = month(&whole[4..6])
        {
            return Some(Period::new(
                whole[..4].parse().ok()?,
                Some(month),
                day(&whole[6..]),
            ));
        }
        let at = parts.iter().position(|part| is_year(part))?;
        let year_with = |digit| parts[at].replace('?', digit).parse().ok();
        let (year, last_year) = (year_with("0")?, year_with("9")?);
        if year != last_year {
            let last = Period::new(last_year, None, None).last;
            return Some(Period {
                last,
                ..Period::new(year, None, None)
            });
        }
        let (month, day) = match (&parts[..at], &parts[at + 1..]) {
            ([], [one]) | ([one], _) => (month(one), None),
            ([], [one, other, ..]) => (month(one), day(other)),
            ([one, other], _) if month_named(one).is_some() => (month(one), day(other)),
            ([one, other], _) if month_named(other).is_some() => (month(other), day(one)),
            // The day comes first in Europe, and the month in America.
            ([one, other], _) => match (month(one), month(other)) {
                (Some(first), Some(second)) if first != second => (None, None),
                (Some(month), _) => (Some(month), day(other)),
                (None, month) => (month, day(one)),
            },
            _ => (None, None),
        };
        Some(Period::new(year, month, day))
    }

    pub fn takes_in(self, date: &str) -> bool {
        Period::of_tag(date).is_some_and(|date| self.first <= date.first && date.last <= self.last)
    }
}

/// Four figures, of which the last two may be unknown.
fn is_year(part: &str) -> bool {
    let is_figure = |byte: &u8| byte.is_ascii_digit() || *byte == b'?';
    matches!(part.as_bytes(), [b'1'..=b'9', b'0'..=b'9', tens, ones] if is_figure(tens) && is_figure(ones))
}

fn number_up_to(most: u32, part: &str) -> Option<u32> {
    part.parse()
        .ok()
        .filter(|number| (1..=most).contains(number))
}

fn month_named(part: &str) -> Option<u32> {
    let start = part.get(..3)?;
    let index = MONTHS
        .iter()
        .position(|name| name.eq_ignore_ascii_case(start))?;
    Some(index as u32 + 1)
}
