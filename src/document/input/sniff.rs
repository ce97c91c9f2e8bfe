//! Telling what a file is from its first bytes.

use crate::games::{GAME_TAG, GAME_TYPE_TAG};
use crate::syntax::{Events, ParsedRecord, parse_record};
use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// UTF-16 without a byte-order mark: every other byte of its ASCII is zero.
pub(super) fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = &bytes[..bytes.len().min(512)];
    let ascii_at = |index: usize| {
        sample
            .chunks_exact(2)
            .filter(|pair| pair[1 - index] == 0 && (9..127).contains(&pair[index]))
            .count()
    };
    let is_most = |count: usize| count * 4 > sample.len();
    [(0, UTF_16LE), (1, UTF_16BE)]
        .into_iter()
        .find(|&(index, _)| is_most(ascii_at(index)))
        .map(|(_, encoding)| encoding)
}

/// What the file is, if it is not text.
pub(super) fn binary(bytes: &[u8], is_wide: bool) -> Option<&'static str> {
    const SIGNATURES: [(&[u8], &str); 7] = [
        (b"%PDF-", "a PDF"),
        (b"\x89PNG", "a PNG image"),
        (b"\xff\xd8\xff", "a JPEG image"),
        (b"\x7fELF", "a program"),
        (b"\xd0\xcf\x11\xe0", "an office document"),
        (b"{\\rtf", "an RTF document"),
        (b"\xff\xfe\0\0", "UTF-32 text"),
    ];
    if let Some((_, what)) = SIGNATURES
        .iter()
        .find(|(signature, _)| bytes.starts_with(signature))
    {
        return Some(what);
    }
    let sample = &bytes[..bytes.len().min(4096)];
    let unpadded = &sample[..sample
        .iter()
        .rposition(|&byte| byte != 0)
        .map_or(sample.len(), |last| last + 1)];
    let is_padding =
        |byte: u8| byte == 0 && bytes.len() > sample.len() && unpadded.len() < sample.len();
    let controls = unpadded
        .iter()
        .filter(|&&byte| matches!(byte, 0..=6 | 14..=25 | 28..=31) || is_padding(byte))
        .count();
    let looks_like_a_record = sample.trim_ascii_start().starts_with(b"[")
        && memchr::memmem::find(sample, b"\"]").is_some();
    (!is_wide && !looks_like_a_record && controls * 20 > unpadded.len()).then_some("a binary file")
}

/// Whether the text starts as kifu's JSON does, rather than with a tag or a comment.
pub(super) fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    if let Some(items) = text.strip_prefix('[').map(str::trim_start) {
        return items.is_empty() || items.starts_with(['{', ']', '"']);
    }
    let key = text
        .strip_prefix('{')
        .and_then(|object| object.trim_start().strip_prefix('"'));
    key.is_some_and(|key| {
        // A table that was saved as JSON may start with any column.
        let is_table = text.contains("\"moves\"");
        let after = key.trim_start_matches(|c: char| {
            c.is_ascii_lowercase() || c == '_' || (is_table && c != '"')
        });
        after.is_empty()
            || after
                .strip_prefix('"')
                .is_some_and(|after| after.trim_start().starts_with(':'))
    })
}

/// Whether the first records with moves are chess.
pub(super) fn is_chess(text: &str) -> bool {
    let sample = &text[..text.floor_char_boundary(8 << 10)];
    let mut events = Events::default();
    let mut at = 0;
    while let Some(end) = parse_record(sample, at, false, &mut events) {
        let record = events.record(sample, events.records.len() - 1);
        if record.events.iter().any(|event| event.kind.is_turn()) {
            return has_chess_moves(record);
        }
        at = end;
    }
    false
}

fn has_chess_moves(record: ParsedRecord) -> bool {
    // Type 0 is chess.
    let names_its_game = record
        .tag_value(GAME_TYPE_TAG)
        .is_some_and(|value| !value.starts_with('0'))
        || record
            .tag_value(GAME_TAG)
            .is_some_and(|value| value.contains(char::is_alphabetic));
    let turns = || {
        record
            .events
            .iter()
            .filter(|event| event.kind.is_turn())
            .map(|event| event.span.of(record.text))
    };
    // A square on its own is a pawn's move, unless other moves show that it is half of one of ours.
    let has_marks =
        turns().any(|text| text.starts_with(char::is_lowercase) && text.contains(['-', ':']));
    let is_chess_move = |text: &&str| match text.trim_end_matches(['+', '#']).as_bytes() {
        [b'a'..=b'h', b'1'..=b'8'] => !has_marks,
        text => matches!(
            text,
            [b'N' | b'R' | b'Q' | b'K', .., b'a'..=b'h', b'1'..=b'8']
        ),
    };
    let chess = turns().filter(is_chess_move).count();
    !names_its_game && chess >= 2 && chess * 3 > turns().count()
}
