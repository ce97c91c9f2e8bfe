//! Whether two records' texts can stand next to each other, and still read as they do apart.

use crate::syntax::{EventKind, Events, parse_all};
use std::mem::{Discriminant, discriminant};

pub const TERMINATOR: &str = "\n*";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seam {
    Plain,
    /// The first record needs [`TERMINATOR`].
    Terminated,
}

/// What a record's text is parsed into.
#[derive(PartialEq)]
struct ParsedText<'a> {
    tags: Vec<&'a str>,
    events: Vec<(Discriminant<EventKind>, &'a str)>,
    is_broken: bool,
}

/// `None` if either record would take something from the other, as an unclosed comment does.
pub fn between(first: &str, gap: &str, second: &str) -> Option<Seam> {
    let (mut apart, is_terminated) = read(first);
    apart.extend(read(second).0);
    // A record that is cut off by the next one's tags reads the same, but `check` would warn of it.
    let seams = if is_terminated {
        [Seam::Plain, Seam::Terminated]
    } else {
        [Seam::Terminated, Seam::Plain]
    };
    seams.into_iter().find(|&seam| {
        let terminator = if seam == Seam::Terminated {
            TERMINATOR
        } else {
            ""
        };
        read(&[first, terminator, gap, second].concat()).0 == apart
    })
}

/// The records without any `*`, which says nothing, and whether all are terminated.
fn read(text: &str) -> (Vec<ParsedText<'_>>, bool) {
    let mut events = Events::default();
    parse_all(text, false, &mut events);
    let (mut readings, mut is_terminated) = (Vec::new(), true);
    for record in events.records(text) {
        is_terminated &= record.is_terminated();
        let own = record
            .events
            .iter()
            .map(|event| (event.kind, event.span.of(text).trim()));
        let telling =
            own.filter(|(kind, text)| !(matches!(kind, EventKind::End(_)) && *text == "*"));
        readings.push(ParsedText {
            tags: record
                .tags
                .iter()
                .map(|tag| tag.span.of(text).trim())
                .collect(),
            events: telling
                .map(|(kind, text)| (discriminant(&kind), text))
                .collect(),
            is_broken: record.broken,
        });
    }
    (readings, is_terminated)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_without_a_result_is_given_one() {
        assert_eq!(
            between("1. 32-28 *", "\n\n", "1. 31-27 *"),
            Some(Seam::Plain)
        );
        assert_eq!(
            between("1. 32-28", "\n\n", "1. 31-27 *"),
            Some(Seam::Terminated)
        );
    }

    #[test]
    fn an_open_comment_would_take_the_next_record() {
        assert_eq!(between("1. 32-28 {open", "\n\n", "1. 31-27 stray} *"), None);
    }
}
