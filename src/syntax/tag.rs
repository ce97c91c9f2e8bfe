//! Tags: `[Name "value"]`, and the ways in which people get them slightly wrong.

use super::chars::{self, blanks, is_line_end, like};
use super::{NO_MATCH, Parse};
use nom::Parser;
use nom::bytes::complete::take_while1;
use nom::character::complete::{char, one_of};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    Standard,
    /// With typographic quotes, or spaces that are not plain.
    Typographic,
    /// With a quote missing or unescaped, or a line break in the value.
    Misquoted,
    /// The line ends before any `]`.
    Unclosed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tag<'a> {
    pub name: &'a [u8],
    pub value: &'a [u8],
    pub shape: Shape,
    /// A quote follows the name, so this can't be mere words in brackets.
    pub quoted: bool,
}

pub fn is_name_char(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '-' | '.')
}

fn name(input: &[u8]) -> Parse<'_, &[u8]> {
    let mut rest = input;
    while let Ok((after, character)) = chars::any(rest)
        && is_name_char(character)
    {
        rest = after;
    }
    let name = &input[..input.len() - rest.len()];
    if name.is_empty() {
        Err(NO_MATCH)
    } else {
        Ok((rest, name))
    }
}

/// A tag as programs write it, with no escape. It reads as [`tag`] would read it.
#[inline]
pub(super) fn plain_tag(input: &[u8]) -> Parse<'_, Tag<'_>> {
    let name = take_while1(|byte: u8| byte.is_ascii_alphanumeric());
    let (rest, (_, name, _, _)) = (char('['), name, char(' '), char('"')).parse_complete(input)?;
    let length = memchr::memchr3(b'"', b'\n', b'\r', rest).ok_or(NO_MATCH)?;
    match rest.split_at(length) {
        (value, [b'"', b']', rest @ ..]) if !value.ends_with(b"\\") => Ok((
            rest,
            Tag {
                name,
                value,
                shape: Shape::Standard,
                quoted: true,
            },
        )),
        _ => Err(NO_MATCH),
    }
}

pub(super) fn tag(input: &[u8]) -> Parse<'_, Tag<'_>> {
    let (rest, (_, _, name, odd_space)) =
        (char('['), blanks, name, blanks).parse_complete(input)?;
    // `[Event: "x"]` and `[Event="x"]`
    if let Ok((rest, _)) = (one_of(":="), blanks, quote).parse_complete(rest) {
        let (rest, (value, shape)) = loose_value(rest)?;
        return Ok((
            rest,
            Tag {
                name,
                value,
                shape,
                quoted: true,
            },
        ));
    }
    let (rest, (value, shape), quoted) = match quote(rest) {
        Ok((rest, (_, fancy))) => {
            let (rest, (value, shape)) =
                quoted_value(rest, fancy).or_else(|_| loose_value(rest))?;
            let typographic = shape == Shape::Standard && (fancy || odd_space);
            (
                rest,
                (
                    value,
                    if typographic {
                        Shape::Typographic
                    } else {
                        shape
                    },
                ),
                true,
            )
        }
        Err(_) => loose_value(rest).map(|(rest, value)| (rest, value, false))?,
    };
    Ok((
        rest,
        Tag {
            name,
            value,
            shape,
            quoted,
        },
    ))
}

fn quote(input: &[u8]) -> Parse<'_, (u8, bool)> {
    like(|byte| byte == b'"')(input)
}

fn closing(input: &[u8]) -> Parse<'_, bool> {
    (quote, blanks, char(']'))
        .map(|((_, fancy), _, _)| fancy)
        .parse_complete(input)
}

/// The value up to the first unescaped quote that a `]` follows.
fn quoted_value(input: &[u8], opened_fancy: bool) -> Parse<'_, (&[u8], Shape)> {
    let mut shape = Shape::Standard;
    // Where the value ends if no plain quote closes it: `"C:\games\"]`, `"1998”]`.
    let mut fallback = None;
    let mut at = 0;
    while let Some(&byte) = input.get(at) {
        let escaped = at > 0 && input[at - 1] == b'\\';
        if is_line_end(byte) {
            // A value may run on to another line, but not past the end of its tag.
            if shape != Shape::Standard || input[..at].contains(&b']') {
                break;
            }
            let (next, _) = chars::line_end(&input[at..])?;
            if !matches!(
                next.iter().find(|byte| b"\"[\n\r".contains(byte)),
                Some(b'"')
            ) {
                break;
            }
            shape = Shape::Misquoted;
            at = input.len() - next.len();
            continue;
        }
        match closing(&input[at..]) {
            Ok((rest, fancy)) if !escaped && (!fancy || opened_fancy) => {
                return Ok((rest, (&input[..at], shape)));
            }
            Ok((rest, fancy)) => {
                fallback = Some((
                    rest,
                    (&input[..at], if fancy { Shape::Typographic } else { shape }),
                ));
            }
            Err(_) if byte == b'"' && !escaped => {
                // This quote may open the next tag's value, or a comment may hold it.
                if shape == Shape::Standard && input[..at].contains(&b']') {
                    break;
                }
                shape = Shape::Misquoted;
            }
            Err(_) => {}
        }
        at += 1;
    }
    fallback.ok_or(NO_MATCH)
}

/// The value up to the first `]`, or else to the end of the line.
fn loose_value(input: &[u8]) -> Parse<'_, (&[u8], Shape)> {
    let end = memchr::memchr3(b']', b'\n', b'\r', input).unwrap_or(input.len());
    let value = input[..end].trim_ascii_end();
    let value = match value {
        [b'\'', inner @ .., b'\''] => inner,
        [inner @ .., b'"'] if inner.iter().filter(|&&byte| byte == b'"').count() % 2 == 0 => inner,
        _ => value,
    };
    match &input[end..] {
        [b']', rest @ ..] => Ok((rest, (value, Shape::Misquoted))),
        rest => Ok((rest, (value, Shape::Unclosed))),
    }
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
