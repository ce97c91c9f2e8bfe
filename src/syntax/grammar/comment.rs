//! Comments, and the commands within them, such as `[%clk 1:55:21]`.

use super::terminals::rest_of_line;
use super::{Parse, ParseStr};
use crate::syntax::{EventKind, LOOKAHEAD};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_till1};
use nom::character::complete::char;
use nom::combinator::{not, recognize, value};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{delimited, preceded, terminated};

pub fn remark(input: &[u8]) -> Parse<'_, EventKind> {
    alt((
        value(EventKind::Comment, comment),
        value(EventKind::LineComment, line_comment),
    ))
    .parse_complete(input)
}

pub fn comment(input: &[u8]) -> Parse<'_, &[u8]> {
    delimited(char('{'), comment_text, char('}')).parse_complete(input)
}

/// The text before the next brace. Past `LOOKAHEAD`, recovery decides whether it was left open.
fn comment_text(input: &[u8]) -> Parse<'_, &[u8]> {
    let seen = &input[..input.len().min(LOOKAHEAD)];
    take(memchr::memchr2(b'{', b'}', seen).unwrap_or(0))(input)
}

fn line_comment(input: &[u8]) -> Parse<'_, &[u8]> {
    preceded(char('%'), rest_of_line).parse_complete(input)
}

/// A command's name and value.
pub fn command(input: &str) -> ParseStr<'_, (&str, &str)> {
    delimited(tag("[%"), (command_name, command_value), char(']')).parse_complete(input)
}

fn command_name(input: &str) -> ParseStr<'_, &str> {
    let letters = take_till1(|character| is_bracket(character) || character.is_whitespace());
    recognize(many1_count(alt((letters, lone_bracket)))).parse_complete(input)
}

fn command_value(input: &str) -> ParseStr<'_, &str> {
    recognize(many0_count(alt((take_till1(is_bracket), lone_bracket))))
        .map(str::trim)
        .parse_complete(input)
}

/// A `[` that opens no other command.
fn lone_bracket(input: &str) -> ParseStr<'_, &str> {
    terminated(tag("["), not(char('%'))).parse_complete(input)
}

fn is_bracket(character: char) -> bool {
    character == '[' || character == ']'
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_do_not_nest() {
        assert_eq!(remark(b"{a\nb} c}"), Ok((&b" c}"[..], EventKind::Comment)));
        assert_eq!(
            remark(b"% {a\r\nb"),
            Ok((&b"\r\nb"[..], EventKind::LineComment))
        );
        assert!(remark(b"{a {b} c}").is_err());
        assert!(remark(b"{a").is_err());
    }

    #[test]
    fn a_command_has_a_name_and_holds_no_other() {
        assert_eq!(command("[%clk  1:55 ]!"), Ok(("!", ("clk", "1:55"))));
        assert_eq!(command("[%a[1]"), Ok(("", ("a[1", ""))));
        for text in ["[% clk]", "[%]", "[%a [%b]", "[%a"] {
            assert!(command(text).is_err(), "{text}");
        }
    }
}
