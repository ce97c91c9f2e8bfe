//! Single characters, with the look-alikes that word processors and web pages put in their place.

use std::borrow::Cow;

/// How far the full-width forms lie above ASCII.
const FULL_WIDTH: u32 = 0xfee0;

/// The ASCII character that `character` stands for in the notation, or itself.
pub fn plain(character: char) -> char {
    match character {
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{ad}' => '-',
        '×' | '✕' | 'х' | 'χ' => 'x',
        'Х' | 'Χ' => 'X',
        '０'..='９' | 'Ａ'..='Ｚ' | 'ａ'..='ｚ' | '－' | '：' | '．' | '，' | '；' => {
            char::from((character as u32 - FULL_WIDTH) as u8)
        }
        '。' => '.',
        '、' => ',',
        '“' | '”' | '„' | '‟' | '«' | '»' | '″' => '"',
        // Cyrillic, and then Greek.
        'а' | 'α' => 'a',
        'в' | 'ь' | 'Ь' => 'b',
        'с' | 'ϲ' => 'c',
        'ԁ' => 'd',
        'е' => 'e',
        'һ' => 'h',
        'і' | 'ι' => 'i',
        'ј' | 'ϳ' => 'j',
        'А' | 'Α' => 'A',
        'В' | 'Β' => 'B',
        'С' | 'Ϲ' => 'C',
        'Е' | 'Ε' => 'E',
        'Н' | 'Η' => 'H',
        'І' | 'Ι' => 'I',
        'Ј' => 'J',
        'К' | 'Κ' => 'K',
        'М' | 'Μ' => 'M',
        'Р' | 'Ρ' => 'P',
        '\u{200b}' | '\u{2060}' | '\u{feff}' => ' ',
        _ if !character.is_ascii() && character.is_whitespace() => ' ',
        _ => character,
    }
}

/// The digit that a letter stands for in a square. Elsewhere these are letters.
pub(super) fn digit_in_square(character: char) -> Option<u32> {
    match character {
        'З' | 'з' => Some(3),
        'О' | 'о' | 'Ο' | 'ο' => Some(0),
        _ => plain(character).to_digit(10),
    }
}

/// A letter of a script such as Chinese or Arabic, which no slip puts into a move.
pub(super) fn is_caseless(character: char) -> bool {
    character.is_alphabetic() && !character.is_lowercase() && !character.is_uppercase()
}

/// The `!` and `?` that one character stands for.
pub(super) fn marks_in(character: char) -> Option<&'static str> {
    Some(match character {
        '!' | '！' => "!",
        '?' | '？' => "?",
        '‼' => "!!",
        '⁇' => "??",
        '⁉' => "!?",
        '⁈' => "?!",
        _ => return None,
    })
}

/// A run of marks such as `‼`, in ASCII.
pub fn plain_marks(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let pieces = text
        .char_indices()
        .map(|(at, character)| marks_in(character).unwrap_or(&text[at..at + character.len_utf8()]));
    pieces.collect()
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

/// How many lines end in `text`. LF, CRLF and CR each end one.
pub fn count_line_ends(text: &[u8]) -> usize {
    // The gap between two records is too short to be worth a search.
    if text == b"\n\n" || text == b"\r\n\r\n" {
        return 2;
    }
    let feeds = memchr::memchr_iter(b'\n', text).count();
    let lone_return = |&at: &usize| text.get(at + 1) != Some(&b'\n');
    feeds + memchr::memchr_iter(b'\r', text).filter(lone_return).count()
}
