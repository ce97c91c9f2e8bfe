//! Single characters, digits and space. Every rule runs these, so they are plain loops, which cost
//! less than `many0` over single bytes.

use super::{NO_MATCH, Parse};
use crate::syntax::chars::{self, is_line_end, is_space};
use nom::Parser;
use nom::bytes::complete::take_till;
use nom::combinator::not;

/// A character of the notation, as it was typed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Character {
    pub ascii: u8,
    /// Another character stood for it, such as `–` for `-`.
    pub is_look_alike: bool,
}

/// Any character. The input is a part of valid UTF-8, but may start or end within a character.
#[inline]
pub fn any(input: &[u8]) -> Parse<'_, char> {
    let (length, first_bits) = match *input.first().ok_or(NO_MATCH)? {
        first @ ..0x80 => (1, first),
        0x80..0xc0 => return Err(NO_MATCH),
        first @ 0xc0..0xe0 => (2, first & 0x1f),
        first @ 0xe0..0xf0 => (3, first & 0x0f),
        first => (4, first & 0x07),
    };
    let (bytes, rest) = input.split_at_checked(length).ok_or(NO_MATCH)?;
    let append = |code: u32, byte: &u8| code << 6 | u32::from(byte & 0x3f);
    let code = bytes[1..].iter().fold(first_bits.into(), append);
    Ok((rest, char::from_u32(code).ok_or(NO_MATCH)?))
}

/// An ASCII character that passes `test`, or a look-alike of one.
#[inline]
pub fn like<'a>(test: impl Fn(u8) -> bool) -> impl Fn(&'a [u8]) -> Parse<'a, Character> {
    move |input| {
        let (rest, character) = match *input {
            [ascii @ ..0x80, ref rest @ ..] => (
                rest,
                Character {
                    ascii,
                    is_look_alike: false,
                },
            ),
            _ => look_alike(input)?,
        };
        if test(character.ascii) {
            Ok((rest, character))
        } else {
            Err(NO_MATCH)
        }
    }
}

fn look_alike(input: &[u8]) -> Parse<'_, Character> {
    let (rest, character) = any(input)?;
    match u8::try_from(chars::plain(character)) {
        Ok(ascii @ ..0x80) => Ok((
            rest,
            Character {
                ascii,
                is_look_alike: true,
            },
        )),
        _ => Err(NO_MATCH),
    }
}

#[inline]
pub fn quote(input: &[u8]) -> Parse<'_, Character> {
    like(|byte| byte == b'"')(input)
}

#[inline(always)]
fn digit(input: &[u8]) -> Parse<'_, u32> {
    match input {
        [byte @ b'0'..=b'9', rest @ ..] => Ok((rest, u32::from(byte - b'0'))),
        // The full-width digits.
        [0xef, 0xbc, byte @ 0x90..=0x99, rest @ ..] => Ok((rest, u32::from(byte - 0x90))),
        _ => Err(NO_MATCH),
    }
}

/// The value of at most `MOST` digits that no digit follows.
#[inline(always)]
pub fn digits<const MOST: usize>(input: &[u8]) -> Parse<'_, u32> {
    run_of_digits::<MOST>(input, digit)
}

/// The same for a square, where a letter such as the Cyrillic `З` may stand for a digit.
#[inline]
pub fn square_digits<const MOST: usize>(input: &[u8]) -> Parse<'_, u32> {
    run_of_digits::<MOST>(input, |input| {
        let (rest, character) = any(input)?;
        let value = chars::digit_in_square(character).ok_or(NO_MATCH)?;
        // A word may be glued to the move.
        let is_in_word = character.is_alphabetic()
            && any(rest).is_ok_and(|(_, next)| {
                next.is_alphabetic()
                    && !chars::plain(next).is_ascii()
                    && chars::digit_in_square(next).is_none()
            });
        if is_in_word {
            return Err(NO_MATCH);
        }
        Ok((rest, value))
    })
}

#[inline(always)]
fn run_of_digits<const MOST: usize>(
    input: &[u8],
    digit: impl Fn(&[u8]) -> Parse<'_, u32>,
) -> Parse<'_, u32> {
    let (mut rest, mut value) = digit(input)?;
    let mut count = 1;
    while let Ok((after, next)) = digit(rest) {
        if count == MOST {
            return Err(NO_MATCH);
        }
        (rest, value, count) = (after, 10 * value + next, count + 1);
    }
    Ok((rest, value))
}

#[inline]
pub fn blank(input: &[u8]) -> Parse<'_, Character> {
    like(|byte| byte == b' ' || byte == b'\t')(input)
}

/// Some blanks, or none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Blanks {
    #[default]
    None,
    Plain,
    /// At least one is a look-alike, such as a no-break space.
    Typographic,
}

#[inline]
pub fn blanks(mut input: &[u8]) -> Parse<'_, Blanks> {
    let mut seen = Blanks::None;
    while let Ok((rest, blank)) = blank(input) {
        seen = seen.max(if blank.is_look_alike {
            Blanks::Typographic
        } else {
            Blanks::Plain
        });
        input = rest;
    }
    Ok((input, seen))
}

#[inline]
pub fn space(input: &[u8]) -> Parse<'_, &[u8]> {
    let (rest, _) = like(is_space)(input)?;
    let rest = skip_space(rest);
    Ok((rest, &input[..input.len() - rest.len()]))
}

/// What follows any `space`.
#[inline]
pub fn skip_space(mut input: &[u8]) -> &[u8] {
    loop {
        if let Ok((rest, _)) = like(is_space)(input) {
            input = rest;
        } else if let Ok((rest, _)) = written_line_ends(input) {
            input = rest;
        } else {
            return input;
        }
    }
}

#[inline]
pub fn line_end(input: &[u8]) -> Parse<'_, ()> {
    match input {
        [b'\r', b'\n', rest @ ..] | [b'\n' | b'\r', rest @ ..] => Ok((rest, ())),
        _ => Err(NO_MATCH),
    }
}

/// `\r` or `\n` in two characters, unless a word goes on after it as in `C:\new`.
#[inline]
pub fn written_line_ends(input: &[u8]) -> Parse<'_, ()> {
    /// More in a row are taken in several steps, so that the cost follows the size.
    const MOST: usize = 8;
    let mut rest = input;
    for _ in 0..MOST {
        let [b'\\', b'r' | b'n', after @ ..] = rest else {
            break;
        };
        rest = after;
    }
    if rest.len() == input.len() {
        return Err(NO_MATCH);
    }
    match rest {
        [letter, next, ..] if letter.is_ascii_alphabetic() && !next.is_ascii_digit() => {
            Err(NO_MATCH)
        }
        _ => Ok((rest, ())),
    }
}

/// Matches where no letter or digit follows.
pub fn word_end(input: &[u8]) -> Parse<'_, ()> {
    not(like(|byte| byte.is_ascii_alphanumeric())).parse_complete(input)
}

pub fn rest_of_line(input: &[u8]) -> Parse<'_, &[u8]> {
    take_till(is_line_end)(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_longer_run_of_digits_is_not_cut_short() {
        assert_eq!(digits::<3>(b"050-"), Ok((&b"-"[..], 50)));
        assert!(digits::<3>(b"1998").is_err());
        assert!(digits::<3>(b"").is_err());
    }

    #[test]
    fn blanks_say_whether_one_was_not_plain() {
        for (text, expected) in [
            ("x", Blanks::None),
            (" \tx", Blanks::Plain),
            ("\u{a0} x", Blanks::Typographic),
        ] {
            assert_eq!(blanks(text.as_bytes()), Ok((&b"x"[..], expected)));
        }
    }

    #[test]
    fn half_a_character_is_none() {
        assert!(any(&"é".as_bytes()[..1]).is_err());
        assert!(any(&"é".as_bytes()[1..]).is_err());
    }
}
