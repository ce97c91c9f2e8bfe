//! Moves, their numbers and marks, and variations.

use super::{Checkpoint, MOST_PROBLEMS, Parser, Phase, mistyped};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::event::{Event, EventKind, StoredLeg};
use crate::syntax::token::Token;
use crate::syntax::{Form, NESTING_LIMIT, Score, boundary, plain, prose};

/// The NAG of a forced move.
const FORCED: u32 = 7;

/// Skips the space after a plain token, which is nearly always one character.
#[inline(always)]
fn past_space(text: &[u8]) -> &[u8] {
    match text {
        [..=b' ', next, ..] if *next > b' ' => &text[1..],
        _ => text.trim_ascii_start(),
    }
}

impl Parser<'_, '_> {
    /// Whether a plain move follows the `1. ` that the text starts with.
    pub(super) fn opens_plainly(&mut self) -> bool {
        let names = self.out.names.len();
        let found = plain::leg(&self.rest[3..], &mut self.out.names).is_ok();
        self.out.names.truncate(names);
        found
    }

    /// The hot loop: numbers and moves, as programs write them.
    #[inline(always)]
    pub(super) fn plain_moves(&mut self) {
        let length = self.text.len();
        let mut rest = self.rest;
        self.phase = Phase::Moves;
        loop {
            if let Ok((after, value)) = plain::number(rest) {
                self.out.push(
                    EventKind::Number {
                        value,
                        reply: false,
                    },
                    Span::new(length - rest.len(), length - after.len()),
                );
                self.count_number(value);
                rest = past_space(after);
            }
            let Ok((mut after, leg)) = plain::leg(rest, &mut self.out.names) else {
                break;
            };
            let span = Span::new(length - rest.len(), length - after.len());
            if let [b'+', plus @ ..] = after {
                let bonus = plain::leg(plus, &mut self.out.names);
                let Some((end, bonus)) = bonus.ok().filter(|_| !plus[0].is_ascii_digit()) else {
                    break;
                };
                self.out.push(EventKind::Move { leg, bonus: 1 }, span);
                self.out.push(
                    EventKind::Bonus(bonus),
                    Span::new(length - after.len(), length - end.len()),
                );
                after = end;
            } else {
                self.out.push(EventKind::Move { leg, bonus: 0 }, span);
            }
            rest = past_space(after);
        }
        self.rest = rest;
    }

    pub(super) fn movetext(&mut self, token: Token, span: Span) {
        let in_moves = self.phase == Phase::Moves;
        match token {
            Token::Number { value, reply } => self.number(value, reply, span),
            Token::Digits { value, bare } => self.digits(value, bare, span),
            Token::Move(leg)
                if in_moves || leg.spelling.form != Form::Pass || self.phase == Phase::Tags =>
            {
                self.begin(EventKind::Move { leg, bonus: 0 }, span);
            }
            Token::Bonus(leg) => self.bonus(leg, span),
            Token::Mistyped => self.mistyped(span),
            Token::Strength if self.follows_move() => self.out.push(EventKind::Strength, span),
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
            Token::Star => self.terminator(Score::Unfinished, true, span),
            Token::Result { .. } if in_moves && self.stands_for_a_move(span) => self.mistyped(span),
            Token::Result { score, standard } => self.terminator(score, standard, span),
            Token::Placeholder if in_moves => self.placeholder(span),
            // `... 19-23` is how a reply is often introduced.
            Token::Dots if in_moves && span.len() > 1 => {}
            Token::Word if self.variation_becomes_prose() => {}
            Token::Word if in_moves && prose::ends_with_move(span.of(self.text)) => {
                self.mistyped(span)
            }
            Token::Stray if span.of(self.text) == "+" && self.bonus_after_comments() => {}
            Token::Word if self.is_glued_to_move(span) => self.stray(span, Code::GluedText),
            _ => self.stray(span, Code::StrayText),
        }
    }

    fn begin(&mut self, kind: EventKind, span: Span) {
        self.phase = Phase::Moves;
        self.out.push(kind, span);
    }

    fn own_events(&self) -> &[Event] {
        &self.out.events[self.start.events..]
    }

    fn number(&mut self, value: u32, reply: bool, span: Span) {
        if reply {
            self.last_number = value;
        } else {
            self.count_number(value);
        }
        self.begin(EventKind::Number { value, reply }, span);
    }

    #[inline(always)]
    fn count_number(&mut self, value: u32) {
        if value == 1 && self.open.is_empty() {
            let mut recent = self.own_events().iter().rev().take(u8::MAX.into());
            self.counts_afresh |= recent.any(|event| event.kind.is_turn());
        }
        self.last_number = value;
    }

    /// `12` or `12n` where move 12 is due is its number. Otherwise it is half a move.
    fn digits(&mut self, value: u32, bare: bool, span: Span) {
        let after_number = matches!(
            self.own_events().last(),
            Some(Event {
                kind: EventKind::Number { .. },
                ..
            })
        );
        let is_due = value == self.last_number + 1 && !after_number;
        if is_due && bare && !boundary::record_ends_here(self.rest) {
            self.report(Code::MoveNumber, span, "this move number has no dot");
            self.number(value, false, span);
        } else if !bare && (is_due || value < 10) || self.phase != Phase::Moves {
            self.last_number += u32::from(is_due);
            self.stray(span, Code::StrayText);
        } else {
            let span = self
                .take_false_number(span)
                .map_or(span, |number| number.to(span));
            self.mistyped(span);
        }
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
                .take(u8::MAX.into())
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

    fn mistyped(&mut self, mut span: Span) {
        if self.phase == Phase::Before && self.only_remarks_before_a_tag() {
            return self.stray(span, Code::StrayText);
        }
        // A mistyped bonus spoils its whole turn.
        if span.of(self.text).starts_with('+')
            && let Some(last) = self.own_events().last().copied()
            && matches!(last.kind, EventKind::Move { .. })
        {
            self.out.events.pop();
            span = last.span.to(span);
        }
        self.begin(EventKind::Mistyped, span);
        self.errors += 1;
        if self.errors <= MOST_PROBLEMS {
            self.out.problems.push(mistyped(self.text, span));
        }
    }

    /// A year or a page number above a record's tags is no record of its own.
    fn only_remarks_before_a_tag(&self) -> bool {
        self.rest.trim_ascii_start().starts_with(b"[")
    }

    fn bonus(&mut self, leg: StoredLeg, span: Span) {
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
                self.errors += 1;
                if self.errors <= MOST_PROBLEMS {
                    let message =
                        "a bonus must follow the move that earned it, and a turn has only one";
                    self.out
                        .problems
                        .push(Diagnostic::new(Code::Syntax, span, message));
                }
            }
        }
    }

    /// Reads on from a `+` if only comments part it from its move.
    fn bonus_after_comments(&mut self) -> bool {
        let plus = Checkpoint::of(self.out, self.offset());
        while self.phase == Phase::Moves && self.skip_space() {
            match self.next_token() {
                (token @ (Token::Comment | Token::LineComment), span) => self.take(token, span),
                (Token::Move(leg), span)
                    if !span
                        .of(self.text)
                        .starts_with(|first: char| first.is_ascii_digit()) =>
                {
                    self.bonus(leg, span);
                    return true;
                }
                _ => break,
            }
        }
        self.rewind(plus);
        false
    }

    /// `1-0` is a slip for `1-6` if the numbers around it count it as a move.
    fn stands_for_a_move(&self, result: Span) -> bool {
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

    /// Whether the line so far has a move for a mark to belong to.
    fn follows_move(&self) -> bool {
        let mut recent = self
            .own_events()
            .iter()
            .rev()
            .map(|event| event.kind)
            .take(u8::MAX.into());
        let last =
            recent.find(|kind| !kind.is_remark() && !matches!(kind, EventKind::Number { .. }));
        last.is_some_and(|kind| !matches!(kind, EventKind::Open | EventKind::Setup(_)))
    }

    fn is_glued_to_move(&self, span: Span) -> bool {
        self.own_events().last().is_some_and(|last| {
            last.span.end == span.start
                && matches!(
                    last.kind,
                    EventKind::Move { .. } | EventKind::Bonus(_) | EventKind::Strength
                )
        })
    }

    fn marks_forced_move(&self, span: Span) -> bool {
        self.is_glued_to_move(span) && !boundary::record_ends_here(self.rest)
    }

    fn placeholder(&mut self, mut span: Span) {
        if let Some(&Event {
            kind: EventKind::Number { .. },
            span: number,
        }) = self.own_events().last()
        {
            self.out.events.pop();
            span = number.to(span);
        }
        self.stray(span, Code::UnknownMoves);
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
            self.open.push(opening);
            self.has_variations = true;
            self.begin(EventKind::Open, span);
        }
    }

    fn close_variation(&mut self, span: Span) {
        let Some(opening) = self.open.pop() else {
            return;
        };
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
        let is_split_move = inside
            .iter()
            .filter(|event| event.kind == EventKind::Mistyped)
            .count()
            > 1;
        if inside.iter().any(is_move)
            || is_split_move
            || !inside.iter().any(is_text)
            || !self.read_as_prose(opening)
        {
            self.out.push(EventKind::Close, span);
        }
    }

    /// A word among a variation's moves shows that the parenthesis was a remark all along.
    fn variation_becomes_prose(&mut self) -> bool {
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

    fn read_as_prose(&mut self, opening: Checkpoint) -> bool {
        let text = &self.text.as_bytes()[opening.offset..];
        let found = (self.prose_budget > 0)
            .then(|| prose::parenthesis_length(text))
            .flatten();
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
            && self
                .own_events()
                .iter()
                .take(16)
                .all(|event| event.kind.is_remark())
            && self.own_events().len() < 16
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
