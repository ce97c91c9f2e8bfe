//! Whether a file's dates put the day or the month first.

/// How to read a date such as `05/12/1946`. A file's dates share one order, which is told by those
/// that can be read in only one way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DayOrder {
    /// No date tells, or they disagree.
    #[default]
    Unknown,
    /// As in `13.05.1946`.
    DayFirst,
    /// As in `05/13/1946`.
    MonthFirst,
}

/// Which kinds of date with the year last a file has shown so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct DayOrderEvidence {
    has_day_first: bool,
    has_month_first: bool,
    has_ambiguous: bool,
}

impl DayOrderEvidence {
    /// Looks at each value in quotes, in record text or JSON. This is quicker than parsing it.
    pub fn add(&mut self, text: &str) {
        let text = text.as_bytes();
        for quote in memchr::memchr_iter(b'"', text) {
            match first_two_numbers(&text[quote + 1..]) {
                Some((13..=31, 1..=12)) => self.has_day_first = true,
                Some((1..=12, 13..=31)) => self.has_month_first = true,
                Some((one @ 1..=12, other @ 1..=12)) => self.has_ambiguous |= one != other,
                _ => {}
            }
        }
    }

    /// Whether a date has come that only a later one can explain.
    pub fn wants_more(self) -> bool {
        self.has_ambiguous && !self.has_day_first && !self.has_month_first
    }

    pub fn order(self) -> DayOrder {
        match (self.has_day_first, self.has_month_first) {
            (true, false) => DayOrder::DayFirst,
            (false, true) => DayOrder::MonthFirst,
            _ => DayOrder::Unknown,
        }
    }
}

/// The numbers before the year, if the text starts with a date such as `5/13/1946`.
#[inline]
fn first_two_numbers(text: &[u8]) -> Option<(u8, u8)> {
    let (one, rest) = number_and_separator(text)?;
    let (other, year) = number_and_separator(rest)?;
    matches!(
        year,
        [
            b'1' | b'2',
            b'0'..=b'9',
            b'0'..=b'9',
            b'0'..=b'9' | b'?',
            ..
        ]
    )
    .then_some((one, other))
}

#[inline]
fn number_and_separator(text: &[u8]) -> Option<(u8, &[u8])> {
    let (number, rest) = match text {
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', rest @ ..] => {
            (10 * (tens - b'0') + (ones - b'0'), rest)
        }
        [ones @ b'0'..=b'9', rest @ ..] => (ones - b'0', rest),
        _ => return None,
    };
    let length = rest
        .iter()
        .take_while(|byte| b".-/\\ ".contains(byte))
        .count();
    (length > 0).then(|| (number, &rest[length..]))
}
