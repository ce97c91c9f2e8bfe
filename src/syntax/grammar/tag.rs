//! Tags: `[Name "value"]`.

use super::Parse;
use super::terminals::any;
use crate::syntax::chars::is_line_end;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag as literal, take_till1};
use nom::character::complete::{char, space1};
use nom::combinator::{recognize, verify};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{delimited, separated_pair};
use std::borrow::Cow;

/// How well a tag was typed. Only recovery finds any but `Standard`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Standard,
    /// With typographic quotes, or spaces that are not plain.
    Typographic,
    /// With a quote missing or unescaped, or a line break in the value.
    Misquoted,
    /// With a bracket missing, doubled or on a line of its own, and the value in its quotes.
    Misbracketed,
    /// With several words before the value.
    SpacedName,
    /// The line ends before any `]`.
    Unclosed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tag<'a> {
    pub name: &'a [u8],
    pub value: &'a [u8],
    pub shape: Shape,
    /// A quote follows the name, so this can't be mere words in brackets.
    pub quoted: bool,
}

impl<'a> Tag<'a> {
    #[inline]
    pub fn standard(name: &'a [u8], value: &'a [u8]) -> Tag<'a> {
        Tag {
            name,
            value,
            shape: Shape::Standard,
            quoted: true,
        }
    }
}

pub fn tag(input: &[u8]) -> Parse<'_, Tag<'_>> {
    delimited(
        char('['),
        separated_pair(tag_name, space1, tag_value),
        char(']'),
    )
    .map(|(name, value)| Tag::standard(name, value))
    .parse_complete(input)
}

pub fn tag_name(input: &[u8]) -> Parse<'_, &[u8]> {
    recognize(many1_count(verify(any, |&character| {
        is_name_char(character)
    })))
    .parse_complete(input)
}

pub fn tag_value(input: &[u8]) -> Parse<'_, &[u8]> {
    delimited(char('"'), recognize(many0_count(tag_text)), char('"')).parse_complete(input)
}

fn tag_text(input: &[u8]) -> Parse<'_, &[u8]> {
    let ordinary = take_till1(|byte| byte == b'"' || byte == b'\\' || is_line_end(byte));
    alt((ordinary, literal("\\\""), literal("\\"))).parse_complete(input)
}

pub fn is_name_char(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-' | '.')
}

/// A tag's value as text: `\"` is a quote, any other backslash is itself, a line break is a space.
pub fn unescape(value: &str) -> Cow<'_, str> {
    if !value.bytes().any(|byte| byte == b'"' || is_line_end(byte)) {
        return value.into();
    }
    value
        .replace("\\\"", "\"")
        .replace("\r\n", " ")
        .replace(['\r', '\n'], " ")
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::grammar::whole;

    #[test]
    fn a_value_may_hold_escaped_quotes_backslashes_and_brackets() {
        let found = whole(tag, br#"[Event "a \"b\"] C:\d"]"#.as_slice());
        assert_eq!(found, Some(Tag::standard(b"Event", br#"a \"b\"] C:\d"#)));
        assert_eq!(unescape(r#"a \"b\"] C:\d"#), r#"a "b"] C:\d"#);
    }

    #[test]
    fn a_damaged_tag_is_left_to_recovery() {
        for text in [
            "[Round 3]",
            "[Event \"a\"b\"]",
            "[Event \"a\nb\"]",
            "[Event \"a\"",
        ] {
            assert!(tag(text.as_bytes()).is_err(), "{text}");
        }
    }
}
