//! The ways in which a record ends.

use super::{Checkpoint, Parser, Phase};
use crate::diagnostic::{Code, Span};
use crate::syntax::event::EventKind;
use crate::syntax::token::Token;
use crate::syntax::{Form, Score, boundary, chars};

impl Parser<'_, '_> {
    pub(super) fn terminator(&mut self, score: Score, standard: bool, span: Span) {
        let ends_variation_only = !self.open.is_empty() && !boundary::record_ends_here(self.rest);
        if ends_variation_only || self.phase == Phase::Before || self.phase == Phase::After {
            return self.stray(span, Code::StrayText);
        }
        self.close_variations(true);
        if !standard {
            let message = format!(
                "this result is read as `{}`",
                score.spell(span.of(self.text).contains('2') && score != Score::Draw)
            );
            self.report(Code::OddResult, span, message);
        }
        self.out.push(EventKind::End(Some(score)), span);
        self.phase = Phase::After;
    }

    pub(super) fn close_variations(&mut self, report: bool) {
        if let Some(opening) = self.open.last().filter(|_| report) {
            self.unclosed(
                Span::new(opening.offset, opening.offset),
                "this variation is never closed with `)`",
            );
        }
        let end = self.out.events.last().map_or(0, |event| event.span.end);
        for _ in std::mem::take(&mut self.open) {
            self.out.push(EventKind::Close, Span { start: end, end });
        }
    }

    /// `interrupted` says that another record follows.
    pub(super) fn end_without_terminator(&mut self, interrupted: bool) {
        self.close_variations(true);
        let text = self.text;
        let mut own_tags = self.out.tags[self.start.tags..].iter();
        let result = own_tags.find(|tag| tag.name.of(text).eq_ignore_ascii_case("Result"));
        let result = result.map(|tag| tag.value.of(text).trim());
        let own_events = &mut self.out.events[self.start.events..];
        let Some(last) = own_events.iter_mut().rfind(|event| !event.kind.is_remark()) else {
            if interrupted && let Some(tag) = self.out.tags.last() {
                self.report(
                    Code::NoTerminator,
                    tag.span,
                    "the next record starts before this one has moves or a `*`",
                );
            }
            return;
        };
        let span = last.span;
        if last.kind.is_turn() && result == Some(span.of(text)) {
            last.kind = EventKind::End(None);
            let own_problems = self.out.problems.split_off(self.start.problems);
            self.out.problems.extend(
                own_problems
                    .into_iter()
                    .filter(|problem| problem.span != span),
            );
            self.report(
                Code::OddResult,
                span,
                "this is read as the result, since it equals the `Result` tag",
            );
        } else if self.broken {
        } else if interrupted {
            self.report(
                Code::NoTerminator,
                span,
                "the next record starts before this one has a result or `*`",
            );
        } else if result.is_some() {
            self.report(
                Code::NoTerminator,
                span,
                "the file ends with no result or `*` after the moves; was it cut off?",
            );
        }
    }

    /// Remarks after the terminator are this record's as far as a blank line. Without one, only
    /// those on the terminator's line are, and the rest introduce the next record.
    pub(super) fn closing_remarks(&mut self) {
        let mut line_end = None;
        let mut blank_line = None;
        loop {
            let before = Checkpoint::of(self.out, self.offset());
            if !self.skip_space() {
                return;
            }
            let gap = &self.text.as_bytes()[before.offset..self.offset()];
            let line_start = gap
                .iter()
                .rposition(|&byte| chars::is_line_end(byte))
                .map_or(0, |at| at + 1);
            let here = Checkpoint {
                offset: before.offset + line_start,
                ..before
            };
            if line_start > 0 {
                line_end.get_or_insert(here);
            }
            if blank_line.is_none() && gap.len() > 1 && chars::count_line_ends(gap) > 1 {
                blank_line = Some(here);
            }
            let end = blank_line.or(line_end).unwrap_or(here);
            if crate::syntax::tag::plain_tag(self.rest).is_ok() {
                return self.rewind(end);
            }
            let (token, span) = self.next_token();
            match token {
                Token::Move(leg) if leg.spelling.form == Form::Pass => {
                    self.stray(span, Code::StrayText)
                }
                Token::Mistyped if self.rest.trim_ascii_start().starts_with(b"[") => {
                    self.stray(span, Code::StrayText)
                }
                Token::Tag(_)
                | Token::Number { .. }
                | Token::Move(_)
                | Token::Bonus(_)
                | Token::Mistyped
                | Token::Setup(_) => return self.rewind(end),
                Token::OpenComment if line_end.is_some() => return self.rewind(end),
                Token::Strength | Token::Nag(_) | Token::Digits { .. } => {
                    self.stray(span, Code::StrayText)
                }
                _ => self.take(token, span),
            }
        }
    }

    pub(super) fn refuse_for_depth(&mut self, span: Span) {
        self.broken = true;
        self.out.problems.push(super::too_deep(span));
        self.close_variations(false);
        self.rest = &self.rest[boundary::next_record(self.rest).unwrap_or(self.rest.len())..];
        self.phase = Phase::After;
    }

    pub(super) fn refuse_for_size(&mut self) {
        let end = self.offset();
        let first_tags = self.out.tags[self.start.tags..]
            .iter()
            .take_while(|tag| tag.span.len() < 1024)
            .take(64);
        self.rewind(Checkpoint {
            tags: self.start.tags + first_tags.count(),
            ..self.start
        });
        self.go_to(end);
        self.broken = true;
        let start = end - self.text[self.start.offset..end].trim_start().len();
        self.out.problems.push(super::too_large(start));
    }
}
