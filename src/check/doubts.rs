//! What the parser leaves in doubt, since only the rules can tell.
//!
//! The `?` of `37-3?` is a mark if the move is legal, and otherwise stands for a digit. A
//! variation with the next move's number replaces that move, if it can be played there.

use super::{Evidence, Overrides, Plays, Verdict, replay_to};
use crate::diagnostic::Span;
use crate::syntax::{self, Events, Mark, ParsedRecord, SquareName};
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
        settle_variations(text, overrides, out);
        settle_question_marks(text, overrides, out);
    }
}

/// The verdict, and the events of the legal moves.
fn play(record: ParsedRecord, overrides: &Overrides) -> (Verdict, Vec<usize>) {
    let mut plays = Plays::new();
    let guess = || Evidence::of([record]).guess(overrides);
    let verdict = replay_to(record, overrides, guess, &mut plays);
    (verdict, plays.iter().map(|(index, _)| *index).collect())
}

#[cold]
fn settle_variations(text: &str, overrides: &Overrides, out: &mut Events) {
    let record = out.record(text, out.records.len() - 1);
    let mut early: Vec<usize> = (0..record.events.len())
        .filter(|&index| record.is_early_variation(index))
        .collect();
    if early.is_empty() {
        return;
    }
    let (_, played) = play(record, overrides);
    early.retain(|&open| {
        let first = record.turns_from(open + 1).next();
        first.is_some_and(|first| played.binary_search(&first).is_ok())
            && record.turns_from(open).next().is_some()
    });
    let offsets: Vec<u32> = early
        .iter()
        .map(|&open| record.events[open].span.start)
        .collect();
    out.forget_early_variations(record.span.start as usize);
    out.early_variations.extend(offsets);
}

#[cold]
fn settle_question_marks(text: &str, overrides: &Overrides, out: &mut Events) {
    let record = out.record(text, out.records.len() - 1);
    let mut queried: Vec<usize> = (0..record.events.len())
        .filter(|&index| record.is_queried(index))
        .collect();
    if queried.is_empty() {
        return;
    }
    let (verdict, played) = play(record, overrides);
    queried.retain(|index| {
        played.binary_search(index).is_err() && lacks_digit(record, *index, &verdict)
    });
    out.join_marks_to_moves(&queried);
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
