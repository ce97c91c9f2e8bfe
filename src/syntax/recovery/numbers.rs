//! Digits that could be a move number, half a move or a result.

use super::{boundary, prose};
use crate::diagnostic::{Code, Span};
use crate::syntax::parser::{LOOKBACK, Parser, Phase};
use crate::syntax::{Event, EventKind};

impl Parser<'_, '_> {
    /// `12` where move 12 is due is its number. Otherwise it is half a move.
    pub fn digits(&mut self, value: u32, span: Span) {
        if self.is_due(value) && !boundary::record_ends_here(self.rest) {
            self.report(Code::MoveNumber, span, "this move number has no dot");
            self.undotted_number(value, span);
        } else if self.phase == Phase::Moves {
            self.half_a_move(span);
        } else {
            self.stray_number(value, span);
        }
    }

    /// `12n` where move 12 is due stands for its number, and `2n` is too short for a move.
    pub fn digits_and_slip(&mut self, value: u32, span: Span) {
        if self.is_due(value) || value < 10 || self.phase != Phase::Moves {
            self.stray_number(value, span);
        } else {
            self.half_a_move(span);
        }
    }

    pub fn is_due(&self, number: u32) -> bool {
        number == self.last_number + 1 && !self.follows_number()
    }

    fn stray_number(&mut self, value: u32, span: Span) {
        if self.is_due(value) {
            self.last_number = value;
        }
        self.stray(span, Code::StrayText);
    }

    fn half_a_move(&mut self, span: Span) {
        let span = self
            .take_false_number(span)
            .map_or(span, |number| number.to(span));
        self.mistyped(span);
    }

    /// Takes back the `32.` of `32.28`, which is half a move unless move 32 is due.
    fn take_false_number(&mut self, digits: Span) -> Option<Span> {
        let [
            earlier @ ..,
            Event {
                kind:
                    EventKind::Number {
                        value,
                        reply: false,
                    },
                span,
            },
        ] = self.own_events()
        else {
            return None;
        };
        let previous =
            earlier
                .iter()
                .rev()
                .take(LOOKBACK)
                .zip(0..)
                .find_map(|(event, distance)| match event.kind {
                    EventKind::Number { value, .. } => Some((value, distance)),
                    _ => None,
                });
        let (previous, distance) = previous.unwrap_or((0, 1));
        let is_due = *value == previous + 1 && distance > 0;
        if is_due || span.end != digits.start {
            return None;
        }
        self.last_number = previous;
        self.out.events.pop().map(|number| number.span)
    }

    /// `1-0` is a slip for `1-6` if the numbers around it count it as a move.
    pub fn stands_for_a_move(&self, result: Span) -> bool {
        let mut recent = self.own_events().iter().rev().take(2).zip(0..);
        let before = recent.find_map(|(event, moves)| match event.kind {
            EventKind::Number {
                value: value @ 1..,
                reply,
            } => Some(2 * value + u32::from(reply) + moves),
            _ => None,
        });
        let agrees = |slot: u32| {
            (0..2).any(|moves| prose::count_after(self.rest, moves) == Some(slot + 1 + moves))
        };
        result.len() == 3 && before.is_some_and(agrees)
    }
}
