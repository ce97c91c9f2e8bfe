//! A record's result, and the remarks after it.

use super::{Checkpoint, Parser, Phase};
use crate::diagnostic::{Code, Span};
use crate::syntax::event::EventKind;
use crate::syntax::grammar::result::WrittenResult;
use crate::syntax::token::Token;
use crate::syntax::{Form, Score, boundary, chars, quick};

impl Parser<'_, '_> {
    pub(super) fn terminator(
        &mut self,
        WrittenResult { score, is_standard }: WrittenResult,
        span: Span,
    ) {
        let ends_variation_only = !self.open.is_empty() && !boundary::record_ends_here(self.rest);
        if ends_variation_only || self.phase == Phase::Before || self.phase == Phase::After {
            return self.stray(span, Code::StrayText);
        }
        self.report_open_variations();
        if !is_standard {
            let message = format!(
                "this result is read as `{}`",
                score.spell(span.of(self.text).contains('2') && score != Score::Draw)
            );
            self.report(Code::OddResult, span, message);
        }
        self.out.push(EventKind::End(Some(score)), span);
        self.phase = Phase::After;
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
            if quick::tag(self.rest).is_ok() {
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
                | Token::Number(_)
                | Token::Move(_)
                | Token::Bonus(_)
                | Token::Mistyped
                | Token::Setup(_) => return self.rewind(end),
                Token::OpenComment if line_end.is_some() => return self.rewind(end),
                Token::Strength | Token::Nag(_) | Token::Digits(_) | Token::DigitsAndSlip(_) => {
                    self.stray(span, Code::StrayText)
                }
                _ => self.take(token, span),
            }
        }
    }
}
