//! What stands among the moves: their numbers, their marks and set-ups.

use super::Parse;
use super::terminals::{any, blanks, digits, like, quote, space};
use crate::syntax::chars;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::char;
use nom::combinator::{map_opt, not, opt, recognize, value, verify};
use nom::multi::{fold_many1, many0_count, many1_count};
use nom::sequence::{delimited, preceded};

/// The most digits that always fit in a `u32`.
const MOST_DIGITS: usize = 9;

/// `12.`, or `12...` before a reply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WrittenNumber {
    pub value: u32,
    pub reply: bool,
}

pub fn number(input: &[u8]) -> Parse<'_, WrittenNumber> {
    let ellipsis = preceded(space, verify(dots, |&count| count > 1));
    (digits::<MOST_DIGITS>, dots, opt(ellipsis))
        .map(|(value, dots, ellipsis)| WrittenNumber {
            value,
            reply: dots > 1 || ellipsis.is_some(),
        })
        .parse_complete(input)
}

/// How many dots there are.
pub fn dots(input: &[u8]) -> Parse<'_, usize> {
    let dot = alt((value(1, like(|byte| byte == b'.')), value(3, tag("…"))));
    fold_many1(dot, || 0, |sum, count| sum + count).parse_complete(input)
}

pub fn strength(input: &[u8]) -> Parse<'_, &[u8]> {
    let marks = || recognize(many1_count(strength_mark));
    alt((marks(), delimited(char('('), marks(), char(')')))).parse_complete(input)
}

/// A `!`, a `?`, or one character for two of them.
pub fn strength_mark(input: &[u8]) -> Parse<'_, &str> {
    map_opt(any, chars::marks_in).parse_complete(input)
}

pub fn nag(input: &[u8]) -> Parse<'_, u32> {
    preceded(char('$'), digits::<MOST_DIGITS>).parse_complete(input)
}

/// The text of the position, which is read once the game is known.
pub fn set_up(input: &[u8]) -> Parse<'_, &[u8]> {
    let opening = (char('/'), blanks, tag_no_case("FEN"), blanks, quote);
    delimited(opening, set_up_text, (quote, blanks, char('/'))).parse_complete(input)
}

fn set_up_text(input: &[u8]) -> Parse<'_, &[u8]> {
    let character = verify(any, |character| !matches!(character, '[' | '\n' | '\r'));
    recognize(many0_count(preceded(not(quote), character))).parse_complete(input)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::grammar::whole;

    #[test]
    fn more_than_one_dot_numbers_a_reply() {
        for (text, reply) in [
            ("12.", false),
            ("12...", true),
            ("12…", true),
            ("12.\n...", true),
        ] {
            assert_eq!(
                whole(number, text.as_bytes()),
                Some(WrittenNumber { value: 12, reply })
            );
        }
        assert_eq!(number(b"12. .").unwrap().0, b" .");
    }

    #[test]
    fn a_set_up_ends_on_its_line() {
        assert_eq!(whole(set_up, "/fen “B::” /".as_bytes()), Some(&b"B::"[..]));
        assert!(set_up(b"/FEN \"B:\n:\"/").is_err());
    }

    #[test]
    fn marks_and_glyphs() {
        assert_eq!(whole(strength, &b"(!?)"[..]), Some(&b"!?"[..]));
        assert_eq!(whole(nag, &b"$14"[..]), Some(14));
        assert!(nag(b"$4294967296").is_err());
    }
}
