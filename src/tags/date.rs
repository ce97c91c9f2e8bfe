//! A date, of which any part may be unknown.

use super::DayOrder;
use super::months::{english_name, month_named};
use super::round::roman;
use smallvec::SmallVec;

/// What a date tag says. Dates are ordered by their first day, and a year comes before its months.
///
/// ```
/// use kifu::tags::{Date, DayOrder};
///
/// let date = Date::read("13 mei 1946", DayOrder::Unknown).unwrap();
/// assert_eq!((date.year(), date.month(), date.day()), (Some(1946), Some(5), Some(13)));
/// assert_eq!(Date::read("05/13/1946", DayOrder::Unknown), Some(date));
/// assert_eq!(Date::read("195?.??.??", DayOrder::Unknown).unwrap().year(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date {
    first_year: u16,
    /// 0 if unknown.
    month: u8,
    /// 0 if unknown.
    day: u8,
    /// It differs from `first_year` in a date such as `195?`.
    last_year: u16,
    /// The day and the month may be the other way round.
    is_ambiguous: bool,
    /// The text says more than was understood, as `Spring 1946` does.
    is_partly_read: bool,
}

impl Date {
    /// Reads a date in any usual form. `None` if it has no year of four figures.
    pub fn read(text: &str, order: DayOrder) -> Option<Date> {
        let parts = Part::all_of(text);
        let fields = Fields::read(&parts, order)?;
        let (first_year, last_year) = fields.years?;
        let month = fields
            .month
            .filter(|&month| month <= 12 && first_year == last_year);
        let day = month.and(fields.day).filter(|&day| day <= 31);
        let said = parts
            .iter()
            .filter(|part| !matches!(part, Part::Short(None)))
            .count();
        Some(Date {
            is_partly_read: day.is_none() && said > 1 + usize::from(month.is_some()),
            first_year,
            month: month.unwrap_or(0) as u8,
            day: day.unwrap_or(0) as u8,
            last_year,
            is_ambiguous: fields.is_ambiguous && day.is_some(),
        })
    }

    /// The year, if all its figures are known.
    pub fn year(self) -> Option<u16> {
        (self.first_year == self.last_year).then_some(self.first_year)
    }

    /// The month, from 1, if it is certain.
    pub fn month(self) -> Option<u8> {
        (self.month > 0 && !self.is_ambiguous).then_some(self.month)
    }

    /// The day of the month, if it is certain.
    pub fn day(self) -> Option<u8> {
        (self.day > 0 && !self.is_ambiguous).then_some(self.day)
    }

    /// Whether its text gives no whole day, and has words or numbers that weren't understood.
    pub(crate) fn is_partly_read(self) -> bool {
        self.is_partly_read
    }

    /// How many of the year, the month and the day it gives.
    pub(crate) fn precision(self) -> usize {
        usize::from(self.year().is_some()) + usize::from(self.month > 0) + usize::from(self.day > 0)
    }

    /// Year, month and day, with 0 for what is unknown. In doubt, the day is taken to come first.
    pub(crate) fn parts(self) -> [u16; 3] {
        [self.first_year, self.month.into(), self.day.into()]
    }

    /// The first and the last day that it may mean, in each way that it can be read.
    pub(crate) fn periods(self) -> impl Iterator<Item = [[u16; 3]; 2]> {
        let period = move |(month, day): (u8, u8)| {
            let or = |part: u8, most: u16| if part == 0 { most } else { part.into() };
            [
                [self.first_year, or(month, 1), or(day, 1)],
                [self.last_year, or(month, 12), or(day, 31)],
            ]
        };
        let swapped = self.is_ambiguous.then_some((self.day, self.month));
        [(self.month, self.day)]
            .into_iter()
            .chain(swapped)
            .map(period)
    }
}

/// One word or number of a date.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// Four figures: the first and the last year that they may mean.
    Year(Option<(u16, u16)>),
    /// One figure or two. `None` if it is zero or has a `?`.
    Short(Option<u32>),
    Month(u32),
    /// A day of the week, a season, or a month in a language that kifu doesn't know.
    Word,
}

/// A date's parts in their roles. They need not make a real day.
#[derive(Clone, Copy, Default)]
struct Fields {
    years: Option<(u16, u16)>,
    month: Option<u32>,
    day: Option<u32>,
    is_ambiguous: bool,
}

impl Part {
    fn read(word: &str) -> Option<Part> {
        if word.starts_with(char::is_alphabetic) {
            let month = month_named(word).or_else(|| roman(word).filter(|&month| month <= 12));
            // `th`, `de` and `г` say nothing.
            return month
                .map(Part::Month)
                .or((word.chars().count() > 2).then_some(Part::Word));
        }
        let year_with = |unknown: u8| {
            let figure = |byte| if byte == b'?' { unknown } else { byte - b'0' };
            word.bytes()
                .fold(0, |year, byte| 10 * year + u16::from(figure(byte)))
        };
        match word.as_bytes() {
            [_] | [_, _] => Some(Part::Short(word.parse().ok().filter(|&part| part > 0))),
            [b'1'..=b'9', b'0'..=b'9', _, _] => {
                Some(Part::Year(Some((year_with(0), year_with(9)))))
            }
            [_, _, _, _] => Some(Part::Year(None)),
            _ => Some(Part::Word),
        }
    }

    fn all_of(text: &str) -> SmallVec<[Part; 6]> {
        let is_figure = |sign: char| sign.is_ascii_digit() || sign == '?';
        let (mut parts, mut rest) = (SmallVec::new(), text);
        while let Some(start) = rest.find(|sign: char| is_figure(sign) || sign.is_alphabetic()) {
            let (before, from_word) = rest.split_at(start);
            let is_number = from_word.starts_with(is_figure);
            let end = from_word.find(|sign: char| {
                if is_number {
                    !is_figure(sign)
                } else {
                    !sign.is_alphabetic()
                }
            });
            let word;
            (word, rest) = from_word.split_at(end.unwrap_or(from_word.len()));
            let is_time = word.len() <= 2 && (before == ":" || rest.starts_with(':'));
            let is_compact = is_number
                && word.len() == "19460513".len()
                && ("17".."21").contains(&&word[..2])
                && &word[4..6] <= "12";
            if is_compact {
                parts.extend(
                    [&word[..4], &word[4..6], &word[6..]]
                        .into_iter()
                        .filter_map(Part::read),
                );
            } else if !is_time {
                parts.extend(Part::read(word));
            }
        }
        parts
    }
}

impl Fields {
    fn read(parts: &[Part], order: DayOrder) -> Option<Fields> {
        use Part::{Month, Short, Year};
        let has_word = parts.contains(&Part::Word);
        let parts: SmallVec<[Part; 6]> = parts
            .iter()
            .copied()
            .filter(|part| *part != Part::Word)
            .collect();
        let (at, years) = parts.iter().enumerate().find_map(|(at, part)| match part {
            Year(years) => Some((at, *years)),
            _ => None,
        })?;
        // Of several days, such as `12-14 May 1946`, the first counts.
        let (month, day) = match (&parts[..at], &parts[at + 1..]) {
            ([], [Short(month), Short(day), ..]) => (*month, *day),
            ([], [Month(month), Short(day), ..]) => (Some(*month), *day),
            // In `12 maja 1946` the word is the month.
            ([], [Short(_)]) | ([Short(_)], _) if has_word => (None, None),
            // `1946-47` is a season, and not a month.
            ([], [Short(month), ..]) | ([Short(month)], _) => (month.filter(|&n| n <= 12), None),
            ([], [Month(month), ..]) | ([Month(month)] | [Month(month), Month(_)], _) => {
                (Some(*month), None)
            }
            // The Spanish `mar` of `mar 14 mayo` is a Tuesday.
            ([Month(_), Short(day), Month(month)] | [Short(day), Month(month), ..], _)
            | ([Month(month), Short(day), ..] | [Short(day), Short(_), Month(month)], _) => {
                (Some(*month), *day)
            }
            (&[Short(one), Short(other)], _) => {
                return Some(Fields {
                    years,
                    ..Fields::of_two_numbers(one, other, order)
                });
            }
            _ => (None, None),
        };
        Some(Fields {
            years,
            month,
            day,
            is_ambiguous: false,
        })
    }

    /// The day comes first in Europe, and the month in America.
    fn of_two_numbers(one: Option<u32>, other: Option<u32>, order: DayOrder) -> Fields {
        let may_be_month = |number: Option<u32>| number.is_none_or(|number| number <= 12);
        let (is_month_first, is_ambiguous) = match (one, other) {
            _ if !may_be_month(one) || !may_be_month(other) => (may_be_month(one), false),
            // A day is seldom known without its month.
            (Some(_), None) => (order != DayOrder::DayFirst, false),
            (None, _) => (order == DayOrder::MonthFirst, false),
            _ => (
                order == DayOrder::MonthFirst,
                order == DayOrder::Unknown && one != other,
            ),
        };
        let (month, day) = if is_month_first {
            (one, other)
        } else {
            (other, one)
        };
        Fields {
            years: None,
            month,
            day,
            is_ambiguous,
        }
    }

    /// Why there is no such day.
    fn impossibility(self) -> Option<String> {
        let year = self
            .years
            .and_then(|(first, last)| (first == last).then_some(first));
        let may_be_leap =
            year.is_none_or(|year| year % 4 == 0 && year % 100 != 0 || year % 400 == 0);
        let days = match self.month {
            Some(month @ 13..) => return Some(format!("there is no month {month}")),
            Some(2) if may_be_leap => 29,
            Some(2) => 28,
            Some(4 | 6 | 9 | 11) => 30,
            _ => 31,
        };
        let day = self.day.filter(|&day| day > days)?;
        Some(match (self.month, year) {
            (Some(2), Some(year)) => format!("February {year} has {days} days"),
            (Some(month), _) => format!("{} has no day {day}", english_name(month)),
            (None, _) => format!("no month has {day} days"),
        })
    }
}

/// Why a date names no real day in any order. `None` also for text that is no whole date.
#[inline]
pub(crate) fn impossibility(text: &str) -> Option<String> {
    let is_plainly_possible = matches!(
        text.as_bytes(),
        [_, _, _, _, b'.' | b'-', month @ .., b'.' | b'-', tens, ones]
            if matches!(month, b"??" | [b'0', _] | [b'1', b'0'..=b'2'])
                && matches!([tens, ones], [b'?' | b'0' | b'1', _] | [b'2', b'0'..=b'8'])
    );
    if is_plainly_possible {
        return None;
    }
    // An event of several days may have its first and its last.
    impossibility_of_one(text).or_else(|| text.split(" - ").find_map(impossibility_of_one))
}

#[inline(never)]
fn impossibility_of_one(text: &str) -> Option<String> {
    let parts = Part::all_of(text);
    match parts[..] {
        [Part::Short(one), Part::Short(other), Part::Short(last)] => {
            // The year has two figures, and may come first or last.
            Fields {
                month: other,
                day: last,
                ..Fields::default()
            }
            .impossibility()?;
            Fields::of_two_numbers(one, other, DayOrder::Unknown).impossibility()
        }
        [_, _, _] => Fields::read(&parts, DayOrder::Unknown)?.impossibility(),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(text: &str, order: DayOrder) -> Option<[u16; 3]> {
        Date::read(text, order).map(Date::parts)
    }

    #[test]
    fn a_date_is_read_in_any_usual_form() {
        let forms = "1946.05.13; 13-5-1946; 5/13/1946; 13 May 1946; May 13th, 1946; 19460513; \
            13 maggio 1946; lundi 13 mai 1946; 13 mei 1946; 13. Mai 1946; 13 de mayo de 1946; \
            13 de maio de 1946; 13 мая 1946 г.; 13.V.1946; 1946-05-13T18:30:00Z; 13-15 May 1946; \
            13May1946; 10:30 13.05.1946";
        for form in forms.split("; ") {
            for order in [DayOrder::Unknown, DayOrder::DayFirst, DayOrder::MonthFirst] {
                assert_eq!(parts(form, order), Some([1946, 5, 13]), "{form}");
            }
        }
    }

    #[test]
    fn what_a_date_leaves_out_stays_unknown() {
        let read = |text| parts(text, DayOrder::Unknown);
        for year in [
            "1946-??-??",
            "1946-1947",
            "1946-47",
            "1946.??.13",
            "jui 1946",
            "12 maja 1946",
        ] {
            assert_eq!(read(year), Some([1946, 0, 0]), "{year}");
        }
        for month in ["05.1946", "??.05.1946", "05/??/1946", "May-June 1946"] {
            assert_eq!(read(month), Some([1946, 5, 0]), "{month}");
        }
        for nothing in ["????.05.13", "12.05.46", "0000.00.00", "19051946"] {
            assert_eq!(read(nothing), None, "{nothing}");
        }
    }

    #[test]
    fn only_its_file_settles_an_ambiguous_date() {
        let month = |order| Date::read("05/12/1946", order).unwrap().month();
        assert_eq!(month(DayOrder::MonthFirst), Some(5));
        assert_eq!(month(DayOrder::DayFirst), Some(12));
        assert_eq!(month(DayOrder::Unknown), None);
    }
}
