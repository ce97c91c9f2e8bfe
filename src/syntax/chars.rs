//! Single characters, with the look-alikes that word processors and web pages put in their place.

use super::{NO_MATCH, Parse};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::combinator::value;

/// The character at the start of `input`, which is UTF-8.
pub(super) fn any(input: &[u8]) -> Parse<'_, char> {
    let head = &input[..input.len().min(4)];
    let character = head
        .utf8_chunks()
        .next()
        .and_then(|chunk| chunk.valid().chars().next());
    character
        .map(|character| (&input[character.len_utf8()..], character))
        .ok_or(NO_MATCH)
}

/// A character whose plain form passes `test`, and whether it was not plain.
#[inline]
pub(super) fn like<'a>(test: impl Fn(u8) -> bool) -> impl Fn(&'a [u8]) -> Parse<'a, (u8, bool)> {
    move |input| match input {
        [byte, rest @ ..] if byte.is_ascii() => {
            if test(*byte) {
                Ok((rest, (*byte, false)))
            } else {
                Err(NO_MATCH)
            }
        }
        _ => {
            let (rest, character) = any(input)?;
            let byte = u8::try_from(plain(character))
                .ok()
                .filter(|&b| b.is_ascii() && test(b));
            byte.map(|byte| (rest, (byte, true))).ok_or(NO_MATCH)
        }
    }
}

/// The ASCII character that `character` stands for in the notation, or itself.
pub fn plain(character: char) -> char {
    match character {
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{ad}' => '-',
        '×' | '✕' | 'х' => 'x',
        'Х' => 'X',
        '０'..='９' => char::from(b'0' + (character as u32 - '０' as u32) as u8),
        '“' | '”' | '„' | '‟' | '«' | '»' | '″' => '"',
        'а' => 'a',
        'с' => 'c',
        'е' => 'e',
        'А' => 'A',
        'В' => 'B',
        'С' => 'C',
        'Е' => 'E',
        'Н' => 'H',
        'К' => 'K',
        'М' => 'M',
        'Р' => 'P',
        '\u{200b}' | '\u{2060}' | '\u{feff}' => ' ',
        _ if !character.is_ascii() && character.is_whitespace() => ' ',
        _ => character,
    }
}

/// White space, with the mark that ends a DOS file and the padding after it.
#[inline]
pub(super) fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0x1a | 0)
}

#[inline]
pub(super) fn is_line_end(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

/// Any spaces within a line, and whether one of them was not plain.
pub(super) fn blanks(mut input: &[u8]) -> Parse<'_, bool> {
    let mut odd = false;
    while let Ok((rest, (_, fancy))) = like(|byte| byte == b' ' || byte == b'\t')(input) {
        odd |= fancy;
        input = rest;
    }
    Ok((input, odd))
}

/// Skips white space of any kind, line ends too.
pub(super) fn skip_space(mut input: &[u8]) -> &[u8] {
    while let Ok((rest, _)) = like(is_space)(input) {
        input = rest;
    }
    input
}

pub(super) fn line_end(input: &[u8]) -> Parse<'_, ()> {
    use nom::bytes::complete::tag;
    value((), alt((tag("\r\n"), tag("\n"), tag("\r")))).parse_complete(input)
}

pub(super) fn rest_of_line(input: &[u8]) -> Parse<'_, &[u8]> {
    take_while(|byte| !is_line_end(byte))(input)
}

/// How many lines end in `text`. LF, CRLF and CR each end one.
pub fn count_line_ends(text: &[u8]) -> usize {
    let feeds = memchr::memchr_iter(b'\n', text).count();
    let lone_return = |&at: &usize| text.get(at + 1) != Some(&b'\n');
    feeds + memchr::memchr_iter(b'\r', text).filter(lone_return).count()
}
