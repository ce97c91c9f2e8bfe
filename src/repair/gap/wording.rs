//! A filling as a suggestion: its words, and its edits to the record's text.

use super::line::{Gaps, Slot};
use super::search::Filling;
use crate::diagnostic::words::{count, list, quoted};
use crate::diagnostic::{Edit, Span, Suggestion, SuggestionKind};
use crate::repair::line::legal_to_the_end;
use crate::syntax::EventKind;
use std::ops::Range;

impl Gaps<'_> {
    pub(super) fn suggestion<E>(&self, filling: &Filling<E>) -> Suggestion {
        let (mut changes, mut edits) = (Vec::new(), Vec::new());
        let mut moves = filling.moves.iter().map(|meant| meant.as_str());
        for run in runs(&filling.layout, Slot::is_open) {
            let slots = &filling.layout[run.clone()];
            let meant: Vec<&str> = moves.by_ref().take(slots.len()).collect();
            let old = match slots {
                [Slot::Unknown(turn) | Slot::Doubted(turn)] => {
                    format!("for {} at", quoted(self.text(*turn)))
                }
                _ => "as".to_owned(),
            };
            let place = self.plies_in_words(&run);
            changes.push(format!("with `{}` {old} {place}", meant.join(" ")));

            let mut meant: Vec<String> = meant.into_iter().map(str::to_owned).collect();
            // This is no trace of the old text: without it a guess would pass for what was played.
            if filling.has_other_orders && !matches!(slots, [Slot::Doubted(_)]) {
                let plies = count(slots.len(), "ply");
                meant[slots.len() - 1] +=
                    &format!(" {{{plies} rebuilt: the position is sure, the order is not}}");
            }
            edits.extend(self.edits(slots, run.start, &meant));
        }
        let outcome = legal_to_the_end(super::witnesses(&filling.layout));
        let order = if filling.has_other_orders {
            "; other orders reach the same position"
        } else {
            ""
        };
        Suggestion {
            reading: None,
            kind: SuggestionKind::Edit,
            message: format!("{}, {outcome}{order}", list(changes, "and")),
            rest_legal: true,
            certain: false,
            edits,
        }
    }

    /// Says which moves are missing before the turn that failed, if any are.
    pub(super) fn missing_in_words(&self, layout: &[Slot]) -> Option<String> {
        let before_fault = |slot: Slot| slot.is_missing() && slot.turn() <= self.line.fault;
        let runs = runs(layout, before_fault);
        let verb = match &runs[..] {
            [] => return None,
            [run] if run.len() == 1 => "is",
            _ => "are",
        };
        let moves = list(runs.iter().map(|run| self.plies_in_words(run)), "and");
        Some(format!("{moves} {verb} missing"))
    }

    fn plies_in_words(&self, plies: &Range<usize>) -> String {
        let in_words = |ply| self.line.ply_in_words(ply);
        match plies.len() {
            1 => in_words(plies.start),
            2 => format!("{} and {}", in_words(plies.start), in_words(plies.end - 1)),
            _ => format!("{} to {}", in_words(plies.start), in_words(plies.end - 1)),
        }
    }

    /// The moves that are missing in one place are one edit.
    fn edits(&self, slots: &[Slot], mut ply: usize, mut meant: &[String]) -> Vec<Edit> {
        let mut edits = Vec::new();
        for same in slots.chunk_by(|one, next| one == next) {
            let (moves, rest) = meant.split_at(same.len());
            meant = rest;
            ply += same.len();
            let (slot, mut replacement) = (same[0], moves.join(" "));
            let mut span = self.line.span(slot.turn());
            if slot.is_missing() {
                let start = match slot {
                    Slot::BeforeNumber(turn) => self.start_of_numbers(turn).unwrap_or(span.start),
                    _ => span.start,
                };
                let variation = self.line.variation_on(ply - 1, slot.turn());
                let start = variation.map_or(start, |open| open.start);
                span = Span::empty(start);
                replacement.push(' ');
            }
            edits.push(self.line.edit(slot.turn(), span, replacement));
        }
        edits
    }

    /// Where the numbers before a turn start. Those of empty rows are among them.
    fn start_of_numbers(&self, turn: usize) -> Option<u32> {
        let is_number = |kind| matches!(kind, EventKind::Number { .. });
        let earlier = self.line.record.events[..self.line.events[turn]]
            .iter()
            .rev();
        let own = earlier.take_while(|event| event.kind.is_remark() || is_number(event.kind));
        let first = own.filter(|event| is_number(event.kind)).last()?;
        Some(first.span.start)
    }
}

/// The longest ranges of slots that all pass a test.
fn runs(layout: &[Slot], test: impl Fn(Slot) -> bool) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for at in (0..layout.len()).filter(|&at| test(layout[at])) {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}
