//! Parentheses that hold words, not a variation.

use super::{boundary, prose};
use crate::diagnostic::{Code, Span};
use crate::syntax::parser::{Checkpoint, Parser, Phase};
use crate::syntax::{Event, EventKind};

/// With this many remarks or more, the moves have begun.
const MOST_OPENING_REMARKS: usize = 16;

impl Parser<'_, '_> {
    /// Whether there is text since `opening`, and nothing that could be a move.
    pub fn holds_only_text(&self, opening: Checkpoint) -> bool {
        let inside = &self.out.events[opening.events + 1..];
        // `(1)` and `(=)` are remarks, but `(32-2B)` is a slip.
        let is_move = |event: &Event| match event.kind {
            EventKind::Mistyped => event.span.len() > 2,
            kind => matches!(kind, EventKind::Move { .. } | EventKind::Setup(_)),
        };
        let is_text = |event: &Event| {
            matches!(
                event.kind,
                EventKind::Stray | EventKind::Mistyped | EventKind::Number { .. }
            )
        };
        let mistyped = inside
            .iter()
            .filter(|event| event.kind == EventKind::Mistyped);
        // Two mistyped pieces may be the halves of one move.
        !inside.iter().any(is_move) && inside.iter().any(is_text) && mistyped.count() < 2
    }

    /// A word among a variation's moves shows that the parenthesis was a remark all along.
    pub fn variation_becomes_prose(&mut self) -> bool {
        let is_prose = self
            .open
            .last()
            .copied()
            .is_some_and(|opening| self.read_as_prose(opening));
        if is_prose {
            self.open.pop();
        }
        is_prose
    }

    pub fn read_as_prose(&mut self, opening: Checkpoint) -> bool {
        let text = &self.text.as_bytes()[opening.offset..];
        if self.prose_budget == 0 {
            return false;
        }
        let found = prose::parenthesis_length(text);
        self.prose_budget = self
            .prose_budget
            .saturating_sub(found.unwrap_or(boundary::LOOKAHEAD));
        let Some(length) = found.filter(|length| opening.offset + length >= self.offset()) else {
            return false;
        };
        self.rewind(opening);
        self.go_to(opening.offset + length);
        let span = Span::new(opening.offset, self.offset());
        // The parenthesis alone doesn't start the moves, so tags may still follow.
        if self.phase == Phase::Moves
            && self.own_events().len() < MOST_OPENING_REMARKS
            && self.own_events().iter().all(|event| event.kind.is_remark())
        {
            self.phase = Phase::Tags;
        }
        self.out.push(EventKind::Prose, span);
        self.report(
            Code::Prose,
            span,
            "words in parentheses are read as a comment, not as a variation",
        );
        true
    }
}
