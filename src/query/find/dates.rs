//! Whether a date, of which a part may be unknown, is sure to lie in a range.

use super::{FilterError, range};
use crate::diagnostic::words::quoted;
use crate::tags::{Date, DayOrder};

/// The first and the last day of some days, each as a year, a month and a day.
#[derive(Clone, Copy, Debug)]
pub(super) struct Period {
    first: [u16; 3],
    last: [u16; 3],
}

impl Period {
    pub fn parse_range(text: &str) -> Result<Period, FilterError> {
        let end = |end: Option<&str>| match end {
            None => Ok([[0; 3], [u16::MAX; 3]]),
            Some(end) => {
                days_of(end).ok_or_else(|| FilterError::Date(format!("{} is no date", quoted(end))))
            }
        };
        let [first, last] = range::ends(text);
        if first.or(last).is_none() {
            return Err(FilterError::Date("the range has no date".into()));
        }
        let ([first, _], [_, last]) = (end(first)?, end(last)?);
        if first > last {
            return Err(FilterError::Date("the range runs backwards".into()));
        }
        Ok(Period { first, last })
    }

    pub fn takes_in(self, date: Date) -> bool {
        date.periods()
            .all(|[first, last]| self.first <= first && last <= self.last)
    }
}

/// One end of a range starts with its year, and has nothing that the date leaves out.
fn days_of(end: &str) -> Option<[[u16; 3]; 2]> {
    let date = Date::read(end, DayOrder::Unknown)?;
    let given = end.split(['-', '.', '/']).filter(|part| *part != "??");
    let numbers: Vec<u16> = given.map(|part| part.parse().ok()).collect::<Option<_>>()?;
    (numbers == date.parts()[..date.precision()]).then(|| date.periods().next())?
}
