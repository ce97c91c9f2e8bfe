//! Single characters, with the look-alikes that word processors and web pages put in their place.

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

/// How many lines end in `text`. LF, CRLF and CR each end one.
pub fn count_line_ends(text: &[u8]) -> usize {
    let feeds = memchr::memchr_iter(b'\n', text).count();
    let lone_return = |&at: &usize| text.get(at + 1) != Some(&b'\n');
    feeds + memchr::memchr_iter(b'\r', text).filter(lone_return).count()
}
