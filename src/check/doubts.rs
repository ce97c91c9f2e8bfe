//! What the parser leaves in doubt, since only the rules can tell.
//!
//! The `?` of `37-3?` is a mark if the move is legal, and otherwise stands for a digit.

use super::{Evidence, Overrides, Plays, Verdict, replay};
use crate::diagnostic::Span;
use crate::syntax::{self, Events, Mark, ParsedRecord, SquareName};
use std::cell::OnceCell;
use std::ops::RangeInclusive;

/// By how much a man's step changes the number of its square, on any board.
const STEP: RangeInclusive<usize> = 3..=7;

/// Reads a record again, as [`read_records`](super::read_records) did.
pub fn read_span(text: &str, span: Span, more: bool, overrides: &Overrides, out: &mut Events) {
    syntax::parse_span(text, span, more, out);
    settle(text, overrides, out);
}

/// Settles the doubts in the last record of `out`.
#[inline]
pub(super) fn settle(text: &str, overrides: &Overrides, out: &mut Events) {
    if out.records.last().is_some_and(|record| record.has_doubts) {
        settle_by_play(text, overrides, out);
    }
}

#[cold]
fn settle_by_play(text: &str, overrides: &Overrides, out: &mut Events) {
    let record = out.record(text, out.records.len() - 1);
    let (mut plays, guess) = (Plays::new(), OnceCell::new());
    let guess = || guess.get_or_init(|| Evidence::of([record]).guess(overrides));
    let verdict = replay(record, overrides, guess, Some(&mut plays));
    let is_played = |index| plays.binary_search_by_key(&index, |(at, _)| *at).is_ok();
    let illegible: Vec<usize> = (0..record.events.len())
        .filter(|&index| record.is_queried(index) && !is_played(index))
        .filter(|&index| lacks_digit(record, index, &verdict))
        .collect();
    out.join_marks_to_moves(&illegible);
}

/// Whether another digit would make sense of a move that wasn't played. After a fault nobody
/// knows where the pieces stand, so there it must make a man's step.
fn lacks_digit(record: ParsedRecord, index: usize, verdict: &Verdict) -> bool {
    let (Some(written), Some(game)) = (record.written(index), verdict.game) else {
        return false;
    };
    let [.., from, tens] = written.main.squares else {
        return false;
    };
    let mut squares = (0..10)
        .map(|units| SquareName::numeric(10 * tens.index() as u16 + units))
        .filter(|&name| game.rules.square(name).is_some());
    let span = record.events[index].span;
    let is_fault = verdict
        .diagnostics
        .iter()
        .any(|found| found.is_error() && found.span == span);
    let is_slide = written.main.spelling.last_mark == Mark::Dash;
    squares.any(|to| is_fault || is_slide && STEP.contains(&to.index().abs_diff(from.index())))
}
