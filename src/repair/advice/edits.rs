//! A repair as edits to the record's text.

use super::Stretch;
use crate::check::MoveNumber;
use crate::diagnostic::{Edit, Span};
use crate::games::Position;
use crate::repair::STOOD;
use crate::repair::search::Change;
use crate::syntax::EventKind;

impl Stretch<'_> {
    /// PDN's way to record an illegal move that stood: the move in a comment, then the position
    /// after it. `None` if a glyph or a variation would pass to the move before.
    pub(super) fn setup_for(&self, at: usize, after: &Position) -> Option<Edit> {
        let (record, index) = (self.line.record, self.line.events[at]);
        let mut span = record.turn_span(index);
        let mut played = self.recorded[at].turn.text.to_string();
        for event in record.events[index + 1..]
            .iter()
            .take_while(|event| !event.kind.is_turn())
        {
            match event.kind {
                EventKind::Strength if event.span.start == span.end => {
                    span = span.to(event.span);
                    played += event.span.of(record.text);
                }
                EventKind::Strength | EventKind::Nag(_) | EventKind::Open => return None,
                EventKind::Close => break,
                _ => {}
            }
        }
        let fen = after.fen_in(self.line.notation);
        Some(
            self.line
                .edit(at, span, format!("{{{played}{STOOD}}} /FEN \"{fen}\"/")),
        )
    }

    pub(super) fn edits(&self, change: &Change) -> Vec<Edit> {
        let at = change.at;
        if change.replaces_stray
            && let Some((span, _)) = &self.recorded[at].stray
        {
            return vec![self.line.edit(at, *span, change.text())];
        }
        if change.removed == 0 {
            let is_due_here =
                change.inserted.len() == 1 && !self.line.first_number.after(at).is_reply();
            let next = match MoveNumber::before(self.line.record, self.line.events[at]) {
                Some((_, number)) if !is_due_here => number,
                _ => self.line.span(at),
            };
            let next = self.line.variation_on(at, at).unwrap_or(next);
            let span = Span::empty(next.start);
            return vec![self.line.edit(at, span, change.text() + " ")];
        }
        let is_joined = change.removed == 2
            && change.inserted.len() == 1
            && self.line.events[at + 1] == self.line.events[at] + 1;
        if is_joined {
            let span = self.line.span(at).to(self.line.span(at + 1));
            return vec![self.line.edit(at, span, change.text())];
        }
        let meant = |offset: usize| match change.removed {
            1 => change.text(),
            _ => change
                .inserted
                .get(offset)
                .map(|turn| turn.text.to_string())
                .unwrap_or_default(),
        };
        let changed = (0..change.removed)
            .filter(|&offset| meant(offset) != self.recorded[at + offset].turn.text);
        changed
            .flat_map(|offset| self.respell(at + offset, meant(offset)))
            .collect()
    }

    /// A comment between a move and its bonus stays where it is.
    fn respell(&self, at: usize, meant: String) -> Vec<Edit> {
        let (record, index) = (self.line.record, self.line.events[at]);
        let EventKind::Move {
            bonus: bonus @ 2.., ..
        } = record.events[index].kind
        else {
            return vec![self.line.edit(at, record.turn_span(index), meant)];
        };
        let (main, bonus_text) = meant.split_at(meant.find('+').unwrap_or(meant.len()));
        let bonus = index + usize::from(bonus);
        let has_plus = record.events[bonus].span.of(record.text).starts_with('+');
        let legs = [
            (index, main),
            (
                bonus,
                if has_plus {
                    bonus_text
                } else {
                    bonus_text.trim_start_matches('+')
                },
            ),
        ];
        let edits = legs.into_iter().map(|(event, text)| {
            self.line
                .edit(at, record.events[event].span, text.to_owned())
        });
        edits
            .filter(|edit| edit.found.split_whitespace().collect::<String>() != edit.replacement)
            .collect()
    }
}
