//! Moves, their numbers and marks, and variations.

use super::{Checkpoint, LOOKBACK, Parser, Phase};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::alphabet::BONUS;
use crate::syntax::event::{Event, EventKind, StoredLeg, is_queried};
use crate::syntax::grammar::movetext::WrittenNumber;
use crate::syntax::grammar::result::WrittenResult;
use crate::syntax::recovery::count::{Count, first_number, slot};
use crate::syntax::recovery::prose;
use crate::syntax::token::Token;
use crate::syntax::{Form, NESTING_LIMIT, TagEvent};

/// The NAG of a forced move.
const FORCED: u32 = 7;

impl Parser<'_, '_> {
    pub(super) fn movetext(&mut self, token: Token, span: Span) {
        let in_moves = self.phase == Phase::Moves;
        let is_unmatched = matches!(
            token,
            Token::Digits(_) | Token::Dots | Token::Mistyped | Token::Word | Token::Stray
        );
        // Words in parentheses make them prose, whatever the words are.
        let is_prose = token == Token::Word && !self.open.is_empty();
        let opens_sentence = self.may_open_sentence(token, span);
        if is_unmatched
            && !is_prose
            && (self.table_habit(span) || self.book_habit(span, opens_sentence))
            || opens_sentence && self.sentence(span)
        {
            return;
        }
        match token {
            Token::Number(number) if number.reply && self.number_before_unknown_move(span) => {}
            Token::Number(number) => self.number(number, span),
            Token::Digits(value) => self.digits(value, span),
            Token::DigitsAndSlip(value) => self.digits_and_slip(value, span),
            Token::Move(leg) if leg.spelling.form == Form::Pass && self.is_spare_dash(span) => {
                self.skip_punctuation(span)
            }
            Token::Move(leg)
                if in_moves || leg.spelling.form != Form::Pass || self.phase == Phase::Tags =>
            {
                self.begin(EventKind::Move { leg, bonus: 0 }, span);
            }
            Token::Bonus(leg) => self.bonus(leg, span),
            Token::Mistyped => self.mistyped(span),
            Token::Strength | Token::Dots if in_moves && self.is_unknown_move(span) => {
                self.begin(EventKind::Mistyped, span)
            }
            Token::Strength if self.follows_move() => self.strength(span),
            Token::Nag(nag) if self.follows_move() => self.out.push(EventKind::Nag(nag), span),
            Token::Setup(position) => self.begin(EventKind::Setup(self.span_of(position)), span),
            Token::Open => self.open_variation(span),
            Token::Close if !self.open.is_empty() => self.close_variation(span),
            Token::Star if self.marks_forced_move(span) => {
                self.out.push(EventKind::Nag(FORCED), span);
                self.report(
                    Code::ForcedMark,
                    span,
                    "`*` on a move is read as `$7`, a forced move",
                );
            }
            Token::Star => self.terminator(WrittenResult::STAR, span),
            Token::Result(_) if in_moves && self.stands_for_a_move(span) => self.mistyped(span),
            Token::Result(result) => self.terminator(result, span),
            Token::Placeholder if in_moves => self.placeholder(span),
            // `... 19-23` is how a reply is often introduced.
            Token::Dots if in_moves && span.len() > 1 => {}
            Token::Word if self.variation_becomes_prose() => {}
            Token::Word if in_moves && prose::ends_with_move(span.of(self.text)) => {
                self.mistyped(span)
            }
            Token::Stray
                if span.of(self.text).as_bytes() == [BONUS] && self.bonus_after_comments() => {}
            _ => self.stray(span, Code::StrayText),
        }
    }

    pub fn begin(&mut self, kind: EventKind, span: Span) {
        self.phase = Phase::Moves;
        self.out.push(kind, span);
    }

    pub fn own_events(&self) -> &[Event] {
        &self.out.events[self.start.events..]
    }

    pub fn own_tags(&self) -> &[TagEvent] {
        &self.out.tags[self.start.tags..]
    }

    /// Whether the record's last event so far is a move number.
    pub fn follows_number(&self) -> bool {
        let last = self.own_events().last();
        last.is_some_and(|last| matches!(last.kind, EventKind::Number { .. }))
    }

    /// Takes digits that lack their dot for the number of the first player's move.
    pub fn undotted_number(&mut self, value: u32, span: Span) {
        let reply = false;
        self.number(WrittenNumber { value, reply }, span);
    }

    pub fn number(&mut self, WrittenNumber { value, reply }: WrittenNumber, span: Span) {
        if reply {
            self.last_number = value;
        } else {
            self.count_number(value);
        }
        self.begin(EventKind::Number { value, reply }, span);
    }

    #[inline(always)]
    pub fn count_number(&mut self, value: u32) {
        if value == 1 && self.open.is_empty() {
            let mut recent = self.own_events().iter().rev().take(LOOKBACK);
            self.counts_afresh |= recent.any(|event| event.kind.is_turn());
        }
        self.last_number = value;
    }

    pub fn bonus(&mut self, leg: StoredLeg, span: Span) {
        let is_annotation = |kind: EventKind| {
            kind.is_remark() || matches!(kind, EventKind::Strength | EventKind::Nag(_))
        };
        let recent = self.out.events[self.start.events..]
            .iter_mut()
            .rev()
            .zip(1..=u8::MAX);
        match { recent }.find(|(event, _)| !is_annotation(event.kind)) {
            Some((
                Event {
                    kind: EventKind::Move { bonus, .. },
                    ..
                },
                distance,
            )) => {
                *bonus = distance;
                self.out.push(EventKind::Bonus(leg), span);
            }
            _ => {
                self.begin(EventKind::Mistyped, span);
                let message =
                    "a bonus must follow the move that earned it, and a turn has only one";
                self.report_error(|| Diagnostic::new(Code::Syntax, span, message));
            }
        }
    }

    fn strength(&mut self, span: Span) {
        self.out.push(EventKind::Strength, span);
        if !span.of(self.text).is_ascii() {
            self.report_once(
                Code::Typography,
                span,
                "this mark is read as plain `!` and `?`",
            );
        }
        if let [.., turn, mark] = *self.own_events() {
            self.has_doubts |= is_queried(self.text, &self.out.names, turn, mark);
        }
    }

    /// Whether the line so far has a move for a mark to belong to.
    fn follows_move(&self) -> bool {
        let mut recent = self
            .own_events()
            .iter()
            .rev()
            .map(|event| event.kind)
            .take(LOOKBACK);
        let last =
            recent.find(|kind| !kind.is_remark() && !matches!(kind, EventKind::Number { .. }));
        last.is_some_and(|kind| !matches!(kind, EventKind::Open | EventKind::Setup(_)))
    }

    fn open_variation(&mut self, span: Span) {
        let opening = Checkpoint::of(self.out, span.start as usize);
        if self.phase != Phase::Moves && self.phase != Phase::Tags {
            if !self.read_as_prose(opening) {
                self.stray(span, Code::StrayText);
            }
        } else if self.open.len() == NESTING_LIMIT {
            self.refuse_for_depth(span);
        } else {
            self.note_early_variation(span);
            self.open.push(opening);
            self.has_variations = true;
            self.begin(EventKind::Open, span);
        }
    }

    /// Notes a variation whose number is that of the move after it.
    fn note_early_variation(&mut self, open: Span) {
        if let Some(number) = first_number(self.rest)
            && Count::after(self.own_events()).is_some_and(|count| count.due() == slot(number))
        {
            self.out.early_variations.push(open.start);
            self.has_doubts = true;
        }
    }

    fn close_variation(&mut self, span: Span) {
        let Some(opening) = self.open.pop() else {
            return;
        };
        if !(self.holds_only_text(opening) && self.read_as_prose(opening)) {
            self.out.push(EventKind::Close, span);
        }
    }
}
