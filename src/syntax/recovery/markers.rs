//! The lines with which git marks a conflict that it could not merge.

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::LOOKAHEAD;
use crate::syntax::chars::{is_line_end, is_space};
use memchr::memmem;

const OURS: &[u8] = b"<<<<<<<";
const BASE: &[u8] = b"|||||||";
const MIDDLE: &[u8] = b"=======";
const THEIRS: &[u8] = b">>>>>>>";

const MESSAGE: &str =
    "this is one of git's conflict markers; keep one side of the conflict and delete the markers";

pub(super) fn fault(span: Span) -> Diagnostic {
    Diagnostic::new(Code::Syntax, span, MESSAGE)
}

pub fn is_fault(diagnostic: &Diagnostic) -> bool {
    diagnostic.code == Code::Syntax && diagnostic.message == MESSAGE
}

/// Whether `marker` starts a line at `at`, as a word of its own.
fn stands_at(text: &[u8], at: usize, marker: &[u8]) -> bool {
    let starts_line = at == 0 || is_line_end(text[at - 1]);
    starts_line
        && text[at..]
            .strip_prefix(marker)
            .is_some_and(|rest| rest.first().is_none_or(|&byte| is_space(byte)))
}

fn places<'a>(text: &'a [u8], marker: &'a [u8]) -> impl Iterator<Item = usize> {
    memmem::find_iter(text, marker).filter(move |&at| stands_at(text, at, marker))
}

/// Whether a marker starts at `at`. A row of `=` also underlines titles, so it counts only within
/// a conflict. `budget` is the bytes that may still be searched for that.
pub(super) fn is_at(text: &[u8], at: usize, budget: &mut usize) -> bool {
    if [OURS, BASE, THEIRS]
        .iter()
        .any(|marker| stands_at(text, at, marker))
    {
        return true;
    }
    if !stands_at(text, at, MIDDLE) || *budget == 0 {
        return false;
    }
    let before = &text[at.saturating_sub(LOOKAHEAD)..at];
    *budget = budget.saturating_sub(before.len());
    places(before, OURS).last() > places(before, THEIRS).last()
}

/// Where a conflict starts in a comment. One marker alone may be a word that wrapping has put
/// there.
pub fn in_comment(comment: &[u8]) -> Option<usize> {
    // This spares most comments the cost of setting up a search for the marker.
    memchr::memchr(OURS[0], comment)?;
    let start = places(comment, OURS).next()?;
    let is_alone = |at: usize| {
        comment
            .get(at + MIDDLE.len())
            .is_some_and(|&byte| is_line_end(byte))
    };
    places(comment, MIDDLE).any(is_alone).then_some(start)
}
