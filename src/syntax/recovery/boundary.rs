//! Finding the next record without reading this one: after something unclosed, or to cut a file
//! into pieces that threads can share.

use super::tag::any_tag;
use crate::syntax::alphabet;
use crate::syntax::chars::{count_line_ends, is_line_end, is_space};
use crate::syntax::grammar::result::result;
use crate::syntax::grammar::tag::Shape;
use crate::syntax::grammar::terminals::skip_space;
use crate::syntax::grammar::whole;

pub use crate::syntax::LOOKAHEAD;

/// The most bytes of a tag that are read to tell that it is one.
pub(super) const TAG_SAMPLE: usize = 1024;

/// Whether the last word of `text` is a terminator.
pub(super) fn ends_with_result(text: &[u8]) -> bool {
    let text = text.trim_ascii_end();
    let tail = &text[text.len().saturating_sub(16)..];
    let word = tail
        .rsplit(|byte| is_space(*byte) || b"})".contains(byte))
        .next();
    word.is_some_and(|word| whole(result, word).is_some())
}

fn starts_tag(text: &[u8]) -> bool {
    let line = &text[..text.len().min(TAG_SAMPLE)];
    any_tag(line).is_ok_and(|(_, tag)| tag.quoted && tag.shape != Shape::Unclosed)
}

/// Where the first thing that looks like the head of a record starts: a tag at the start of a
/// line or after a result, `1.` on the line after a result, or a comment after a result and a blank
/// line.
pub fn next_head(text: &[u8]) -> Option<usize> {
    memchr::memchr3_iter(b'[', b'.', b'{', text).find_map(|at| {
        let start = if text[at] != b'.' {
            at
        } else {
            at.checked_sub(1).filter(|&one| text[one] == b'1')?
        };
        let before = text[..start].trim_ascii_end();
        let starts_line = text[before.len()..start].iter().copied().any(is_line_end);
        let is_head = match text[at] {
            b'[' => (starts_line || ends_with_result(before)) && starts_tag(&text[at..]),
            b'{' => count_line_ends(&text[before.len()..start]) > 1 && ends_with_result(before),
            _ => starts_line && ends_with_result(before),
        };
        is_head.then_some(start)
    })
}

/// Like [`next_head`], but the later tags of a record are not heads.
pub fn next_record(text: &[u8]) -> Option<usize> {
    let mut from = 0;
    loop {
        let head = from + next_head(&text[from..])?;
        if !text[..head].trim_ascii_end().ends_with(b"\"]") {
            return Some(head);
        }
        from = head + 1;
    }
}

/// The length of a comment's text, given what follows its `{`. A comment may quote a record, but
/// one that runs over a record's head and into another comment was left open: then the error is
/// the length up to that head.
pub fn comment_length(body: &[u8]) -> Result<usize, usize> {
    if let Some(brace) = memchr::memchr2(b'{', b'}', &body[..body.len().min(LOOKAHEAD)])
        && body[brace] == b'}'
    {
        return Ok(brace);
    }
    let mut window = LOOKAHEAD;
    let head = loop {
        let seen = &body[..body.len().min(window)];
        let close = memchr::memchr(b'}', seen);
        match (next_head(&seen[..close.unwrap_or(seen.len())]), close) {
            (Some(head), _) => break head,
            (None, Some(close)) => return Ok(close),
            (None, None) if seen.len() == body.len() => return Err(body.len()),
            (None, None) => window *= 4,
        }
    };
    let after = &body[head..body.len().min(head + LOOKAHEAD)];
    match memchr::memchr2(b'{', b'}', after) {
        Some(brace) if after[brace] == b'}' => Ok(head + brace),
        _ => Err(head),
    }
}

/// A place late in `text` where a record ends for certain: a line of moves and a result, outside
/// any comment, before a tag or a first move. `text` starts where a record does.
pub fn sure_cut(text: &[u8]) -> Option<usize> {
    let is_move_text = |byte: &u8| alphabet::is_in_plain_move(*byte) || b" ./*!?".contains(byte);
    let line_ends = memchr::memrchr2_iter(b'\n', b'\r', text).take_while(|&at| at > text.len() / 2);
    line_ends.map(|at| at + 1).find(|&cut| {
        let (before, after) = text.split_at(cut);
        if !(starts_tag(after) || super::prose::opens_game(after)) || !ends_with_result(before) {
            return false;
        }
        let before = before.trim_ascii_end();
        let start = memchr::memrchr3(b'\n', b'\r', b'}', before).map_or(0, |at| at + 1);
        let last_brace = memchr::memrchr2(b'{', b'}', before).map(|at| before[at]);
        before[start..].iter().all(is_move_text) && last_brace != Some(b'{')
    })
}

/// Whether only comments stand between here and the next record or the end.
pub fn record_ends_here(mut rest: &[u8]) -> bool {
    const MOST_COMMENTS: usize = 8;
    for _ in 0..MOST_COMMENTS {
        rest = skip_space(rest);
        match rest {
            [b'{', body @ ..] => match comment_length(body) {
                Ok(length) => rest = &body[length + 1..],
                Err(_) => return false,
            },
            [b'%', ..] => rest = &rest[memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())..],
            _ => return rest.is_empty() || starts_tag(rest) || super::prose::opens_game(rest),
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_may_quote_a_record_but_not_run_into_the_next() {
        let quoting = b"see\n[Event \"a\"]\n1. 32-28} 19-23";
        assert_eq!(comment_length(quoting), Ok(24));
        assert_eq!(
            comment_length(b"open *\n[Event \"a\"]\n1. 32-28 {b}"),
            Err(7)
        );
        assert_eq!(comment_length(b"open"), Err(4));
    }

    #[test]
    fn the_later_tags_of_a_record_start_no_other() {
        assert_eq!(next_record(b"[A \"1\"]\n[B \"2\"]\n*\n[A \"3\"]"), Some(18));
        assert_eq!(next_record(b"32-28 [sic]\n[note]"), None);
    }

    #[test]
    fn a_cut_is_after_a_result_and_never_within_a_comment() {
        for moves in [
            "1. 32-28 19-23 2. 28x19 2-0\n",
            "1. c3:e5+d4-d3 e10-off 1-0\n",
        ] {
            assert_eq!(
                sure_cut(format!("{moves}[A \"1\"]").as_bytes()),
                Some(moves.len())
            );
            assert_eq!(sure_cut(format!("{{\n{moves}[A \"1\"]").as_bytes()), None);
        }
    }
}
