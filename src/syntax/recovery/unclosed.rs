//! Comments, variations and records that are never closed.

use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::EventKind;
use crate::syntax::parser::{Parser, Phase};

/// What comes after a record that has no terminator.
#[derive(Clone, Copy, PartialEq)]
pub enum Next {
    Record,
    EndOfFile,
}

impl Parser<'_, '_> {
    pub fn open_comment(&mut self, span: Span) {
        self.unclosed(span, "this comment is never closed with `}`");
        self.close_variations();
        // The blank line before the next record tells whose the remarks after it are.
        self.go_to(span.start as usize + span.of(self.text).trim_ascii_end().len());
        self.phase = Phase::After;
    }

    /// Reports something left open, at its first character.
    pub fn unclosed(&mut self, span: Span, message: &'static str) {
        let opening = Span {
            start: span.start,
            end: span.start + 1,
        };
        let fault = Diagnostic::new(Code::Unclosed, opening, message);
        // The first says why the record is left as it is, however many errors it has.
        if std::mem::replace(&mut self.broken, true) {
            self.report_error(|| fault);
        } else {
            self.out.problems.push(fault);
        }
    }

    /// Closes the variations that are open, as a fault.
    pub fn report_open_variations(&mut self) {
        if let Some(opening) = self.open.last() {
            self.unclosed(
                Span::new(opening.offset, opening.offset),
                "this variation is never closed with `)`",
            );
        }
        self.close_variations();
    }

    pub fn close_variations(&mut self) {
        let end = self.out.events.last().map_or(0, |event| event.span.end);
        for _ in std::mem::take(&mut self.open) {
            self.out.push(EventKind::Close, Span::empty(end));
        }
    }

    pub fn end_without_terminator(&mut self, next: Next) {
        self.report_open_variations();
        let text = self.text;
        let mut own_tags = self.out.tags[self.start.tags..].iter();
        let result = own_tags.find(|tag| tag.name.of(text).eq_ignore_ascii_case("Result"));
        let result = result.map(|tag| tag.value.of(text).trim());
        let own_events = &mut self.out.events[self.start.events..];
        let Some(last) = own_events.iter_mut().rfind(|event| !event.kind.is_remark()) else {
            if next == Next::Record
                && let Some(tag) = self.out.tags.last()
            {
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
        } else if !self.broken && next == Next::Record {
            self.report(
                Code::NoTerminator,
                span,
                "the next record starts before this one has a result or `*`",
            );
        } else if !self.broken && result.is_some() {
            self.report(
                Code::NoTerminator,
                span,
                "the file ends with no result or `*` after the moves; was it cut off?",
            );
        }
    }
}
