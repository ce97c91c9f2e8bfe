//! Whether a date is impossible in every order that it may be written in.

#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
];
const SHORTEST_MONTH_NAME: usize = 3;

/// Why there is no such day. `None` for a possible date, and for text that is no whole date.
#[inline]
pub(super) fn impossibility(text: &str) -> Option<String> {
    if is_plainly_possible(text) {
        return None;
    }
    impossibility_in_range(text)
}

/// The usual form, year first, with a day that every month has.
#[inline]
fn is_plainly_possible(text: &str) -> bool {
    matches!(
        text.as_bytes(),
        [_, _, _, _, b'.' | b'-', month @ .., b'.' | b'-', tens, ones]
            if matches!(month, b"??" | [b'0', _] | [b'1', b'0'..=b'2'])
                && matches!([tens, ones], [b'?' | b'0' | b'1', _] | [b'2', b'0'..=b'8'])
    )
}

/// An event of several days may have its first and its last.
#[inline(never)]
fn impossibility_in_range(text: &str) -> Option<String> {
    impossibility_of_one(text).or_else(|| {
        let (first, last) = text.split_once(" - ")?;
        impossibility_of_one(first).or_else(|| impossibility_of_one(last))
    })
}

/// One of a date's three parts. A number is `None` if it is unknown: zero, or written with `?`.
#[derive(Clone, Copy)]
enum Part {
    /// Four digits.
    Year(Option<u32>),
    /// One digit or two.
    Short(Option<u32>),
    MonthName(u32),
}

impl Part {
    fn read(text: &str) -> Option<Part> {
        let is_figure = |byte: u8| byte.is_ascii_digit() || byte == b'?';
        if text.bytes().all(is_figure) {
            let number = text.parse().ok().filter(|&number| number != 0);
            return match text.len() {
                1 | 2 => Some(Part::Short(number)),
                4 => Some(Part::Year(number)),
                _ => None,
            };
        }
        if text.len() < SHORTEST_MONTH_NAME {
            return None;
        }
        let index = MONTHS.iter().position(|name| {
            name.get(..text.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(text))
        })?;
        Some(Part::MonthName(index as u32 + 1))
    }
}

fn impossibility_of_one(text: &str) -> Option<String> {
    use Part::{MonthName, Short, Year};
    let mut parts = text
        .split(['.', '-', '/', ',', ' '])
        .filter(|part| !part.is_empty())
        .map(Part::read);
    let date = [parts.next()??, parts.next()??, parts.next()??];
    if parts.next().is_some() {
        return None;
    }
    match date {
        [Year(year), Short(month), Short(day)] => no_such_day(year, month, day),
        [Year(year), MonthName(month), Short(day)]
        | [Short(day), MonthName(month), Year(year)]
        | [MonthName(month), Short(day), Year(year)] => no_such_day(year, Some(month), day),
        [Short(one), Short(other), Year(year)] => in_either_order(year, one, other),
        [Short(one), Short(other), Short(last)] => {
            // The year may come first too, and its century is unknown.
            no_such_day(None, other, last)?;
            in_either_order(None, one, other)
        }
        _ => None,
    }
}

/// The day comes first in Europe, and the month in America.
fn in_either_order(year: Option<u32>, one: Option<u32>, other: Option<u32>) -> Option<String> {
    let day_first = no_such_day(year, other, one)?;
    let month_first = no_such_day(year, one, other)?;
    let is_month = |number: Option<u32>| number.is_none_or(|number| number <= 12);
    Some(if is_month(one) && !is_month(other) {
        month_first
    } else {
        day_first
    })
}

fn no_such_day(year: Option<u32>, month: Option<u32>, day: Option<u32>) -> Option<String> {
    let may_be_leap = year.is_none_or(|year| year % 4 == 0 && year % 100 != 0 || year % 400 == 0);
    let days = match month {
        Some(month @ 13..) => return Some(format!("there is no month {month}")),
        Some(2) if may_be_leap => 29,
        Some(2) => 28,
        Some(4 | 6 | 9 | 11) => 30,
        _ => 31,
    };
    let day = day.filter(|&day| day > days)?;
    Some(match (month, year) {
        (Some(2), Some(year)) => format!("February {year} has {days} days"),
        (Some(month), _) => format!("{} has no day {day}", MONTHS[month as usize - 1]),
        (None, _) => format!("no month has {day} days"),
    })
}
