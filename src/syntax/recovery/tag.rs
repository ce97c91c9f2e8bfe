//! The ways in which people get a tag slightly wrong.

use crate::syntax::chars::is_line_end;
use crate::syntax::grammar::tag::{Shape, Tag, tag, tag_name, tag_value};
use crate::syntax::grammar::terminals::{Blanks, Character, blanks, line_end, quote};
use crate::syntax::grammar::{NO_MATCH, Parse};
use nom::Parser;
use nom::branch::alt;
use nom::character::complete::{char, multispace0, multispace1, one_of, space0, space1};
use nom::combinator::{consumed, peek, recognize, verify};
use nom::multi::fold_many_m_n;
use nom::sequence::{delimited, preceded, terminated};

pub const MISBRACKETED: &str = "this tag is not in one pair of brackets on one line";

/// More words than these before a quote are a sentence.
const MOST_WORDS_IN_A_NAME: usize = 4;
const MOST_OPENING_BRACKETS: usize = 3;

/// A tag, sound or damaged.
pub fn any_tag(input: &[u8]) -> Parse<'_, Tag<'_>> {
    alt((tag, spaced_name, misbracketed, damaged_tag)).parse_complete(input)
}

/// `[Black Team "Y"]`. Among the moves it may be an aside, so it doesn't count as quoted.
fn spaced_name(input: &[u8]) -> Parse<'_, Tag<'_>> {
    let more_words = fold_many_m_n(
        1,
        MOST_WORDS_IN_A_NAME - 1,
        (space1, tag_name),
        || (),
        |(), _| (),
    );
    let name = recognize((tag_name, more_words));
    (
        char('['),
        space0,
        name,
        space1,
        tag_value,
        space0,
        char(']'),
    )
        .map(|(_, _, name, _, value, _, _)| Tag {
            name,
            value,
            shape: Shape::SpacedName,
            quoted: false,
        })
        .parse_complete(input)
}

fn name_and_value(input: &[u8]) -> Parse<'_, Tag<'_>> {
    (tag_name, space1, tag_value)
        .map(|(name, _, value)| misbracketed_tag(name, value))
        .parse_complete(input)
}

fn misbracketed_tag<'a>(name: &'a [u8], value: &'a [u8]) -> Tag<'a> {
    Tag {
        shape: Shape::Misbracketed,
        ..Tag::standard(name, value)
    }
}

/// `[[White "A"]`, a tag over several lines, or no `]` before the next line or tag.
fn misbracketed(input: &[u8]) -> Parse<'_, Tag<'_>> {
    let doubled = fold_many_m_n(
        2,
        MOST_OPENING_BRACKETS,
        (char('['), space0),
        || (),
        |(), _| (),
    );
    let spread = (multispace0, tag_name, multispace1, tag_value, multispace0);
    let on_several_lines = verify(consumed(spread), |(text, _): &(&[u8], _)| {
        text.iter().copied().any(is_line_end)
    })
    .map(|(_, (_, name, _, value, _))| misbracketed_tag(name, value));
    let no_closing = peek(preceded(space0, alt((recognize(line_end), recognize(tag)))));
    alt((
        delimited(doubled, name_and_value, (space0, char(']'))),
        delimited(char('['), on_several_lines, char(']')),
        delimited(char('['), name_and_value, no_closing),
    ))
    .parse_complete(input)
}

/// `Black "B"]`
pub fn unopened_tag(input: &[u8]) -> Parse<'_, Tag<'_>> {
    terminated(name_and_value, (space0, char(']'))).parse_complete(input)
}

fn damaged_tag(input: &[u8]) -> Parse<'_, Tag<'_>> {
    let (rest, (_, _, name, gap)) = (char('['), blanks, tag_name, blanks).parse_complete(input)?;
    let tag = |(rest, (value, shape)), quoted| {
        (
            rest,
            Tag {
                name,
                value,
                shape,
                quoted,
            },
        )
    };
    // `[Event: "x"]` and `[Event="x"]`
    if let Ok((rest, _)) = (one_of(":="), blanks, quote).parse_complete(rest) {
        return Ok(tag(loose_value(rest)?, true));
    }
    let Ok((rest, opening)) = quote(rest) else {
        return Ok(tag(loose_value(rest)?, false));
    };
    let (rest, (value, mut shape)) = quoted_value(rest, opening).or_else(|_| loose_value(rest))?;
    if shape == Shape::Standard && (opening.is_look_alike || gap == Blanks::Typographic) {
        shape = Shape::Typographic;
    }
    Ok(tag((rest, (value, shape)), true))
}

/// The quote before a `]`.
fn closing(input: &[u8]) -> Parse<'_, Character> {
    terminated(quote, (blanks, char(']'))).parse_complete(input)
}

/// The value up to the first unescaped quote that a `]` follows.
fn quoted_value(input: &[u8], opening: Character) -> Parse<'_, (&[u8], Shape)> {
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
            let (next, _) = line_end(&input[at..])?;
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
            Ok((rest, quote)) if !escaped && (!quote.is_look_alike || opening.is_look_alike) => {
                return Ok((rest, (&input[..at], shape)));
            }
            Ok((rest, quote)) => {
                fallback = Some((
                    rest,
                    (
                        &input[..at],
                        if quote.is_look_alike {
                            Shape::Typographic
                        } else {
                            shape
                        },
                    ),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_tag_keeps_its_value_and_leaves_the_next_line() {
        for (text, value, shape) in [
            ("[ Event \"a\" ]", "a", Shape::Standard),
            ("[Event “a”]", "a", Shape::Typographic),
            ("[Event \"C:\\a\\\"]", "C:\\a\\", Shape::Standard),
            ("[Event \"a \"b\" c\"]", "a \"b\" c", Shape::Misquoted),
            ("[Event \"a\nb\"]", "a\nb", Shape::Misquoted),
            ("[Event: \"a\"]", "a", Shape::Misquoted),
            ("[Event 'a']", "a", Shape::Misquoted),
            ("[Event \"a", "a", Shape::Unclosed),
        ] {
            let text = format!("{text}\n[Site \"b\"]");
            let (rest, tag) = any_tag(text.as_bytes()).unwrap();
            assert_eq!((tag.value, tag.shape), (value.as_bytes(), shape), "{text}");
            assert_eq!(rest, b"\n[Site \"b\"]", "{text}");
        }
    }
}
