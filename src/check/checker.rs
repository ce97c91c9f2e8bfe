//! The observer that explains what is wrong, and passes the rest on to a [`Listener`].

use super::history::history;
use super::listener::Listener;
use super::walk::{Observer, Step, is_wholly_unknown};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic};
use crate::games::{Engine, Reading, ambiguous};
use crate::syntax::{ParsedRecord, WrittenMove};

/// Past this many diagnostics in one record, warnings are dropped.
const MOST_DIAGNOSTICS: usize = 500;
/// Past this many faults in one record, only the main line's is still explained.
const MOST_FAULTS: usize = 100;

pub(super) struct Checker<'a, E, L> {
    record: ParsedRecord<'a>,
    start: &'a E,
    diagnostics: &'a mut Vec<Diagnostic>,
    listener: &'a mut L,
    faults: usize,
}

impl<'a, E: Engine, L> Checker<'a, E, L> {
    pub fn new(
        record: ParsedRecord<'a>,
        start: &'a E,
        diagnostics: &'a mut Vec<Diagnostic>,
        listener: &'a mut L,
    ) -> Self {
        Checker {
            record,
            start,
            diagnostics,
            listener,
            faults: 0,
        }
    }

    fn has_room(&self) -> bool {
        self.diagnostics.len() < MOST_DIAGNOSTICS
    }

    fn explain(&self, index: usize, written: WrittenMove, position: &E) -> Diagnostic {
        let record = self.record;
        let mut fault = match position.resolve(written) {
            Reading::Several(turns) => ambiguous(position, &record.turn_text(index), &turns),
            _ => position.why_not(written),
        };
        if fault.code == Code::RepeatJump {
            let history = history(record, self.start, index);
            if let Some((earlier, message)) = position.blame(written, &history) {
                fault = fault.with_related(record.turn_span(earlier), message);
            }
        }
        fault.at(record.turn_span(index))
    }
}

impl<E: Engine, L: Listener> Observer<E> for Checker<'_, E, L> {
    #[inline(always)]
    fn step(&mut self, step: &Step<E>) {
        self.listener.step(&self.record, step);
    }

    #[cold]
    fn odd_spelling(&mut self, index: usize, before: &E, turn: E::Turn) {
        if self.has_room()
            && let Some(written) = self.record.written(index)
        {
            let span = self.record.turn_span(index);
            for remark in before.remarks(written, turn) {
                self.diagnostics.push(remark.at(span));
            }
        }
    }

    fn illegal_turn(&mut self, index: usize, position: &E, depth: usize) {
        self.faults += 1;
        if depth > 0 && self.faults > MOST_FAULTS {
            return;
        }
        let record = self.record;
        let text = || quoted(record.events[index].span.of(record.text));
        let unknown =
            |message| Diagnostic::new(Code::UnknownMove, record.turn_span(index), message);
        let fault = if is_wholly_unknown(record, index, E::DASHES) {
            unknown(format!("{} stands for a move that is unknown", text()))
        } else if record.unknown_move(index).is_some() {
            unknown(format!("a part of {} is illegible", text()))
        } else if let Some(written) = record.written(index) {
            self.explain(index, written, position)
        } else {
            // The parser has reported a turn that it couldn't read.
            return;
        };
        self.diagnostics.push(fault);
    }

    fn setup(&mut self, _: usize, position: &E, ply: usize) {
        self.listener.setup(position, ply);
    }

    fn bad_setup(&mut self, fault: Diagnostic) {
        self.faults += 1;
        self.diagnostics.push(fault);
    }

    fn warning(&mut self, warning: Diagnostic) {
        if self.has_room() {
            self.diagnostics.push(warning);
        }
    }

    fn remark(&mut self, index: usize) {
        self.listener
            .comment(self.record.remark_text(self.record.events[index]));
    }

    fn enter_variation(&mut self, _: usize, ply: usize) -> bool {
        self.listener.enter_variation(ply);
        true
    }

    fn leave_variation(&mut self) {
        self.listener.leave_variation();
    }
}
