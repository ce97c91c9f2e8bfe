//! Mistyped moves, stray text, and marks that are not where they belong.

use super::{boundary, markers};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::alphabet::BONUS;
use crate::syntax::grammar::terminals::{Blanks, blanks, rest_of_line};
use crate::syntax::parser::{Checkpoint, Parser, Phase};
use crate::syntax::token::Token;
use crate::syntax::{EventKind, chars, is_unknown_move};

const STRAY_TEXT: &str = "this text is outside any comment; it is kept as one";

pub fn not_a_move(text: &str, span: Span) -> Diagnostic {
    Diagnostic::new(
        Code::Syntax,
        span,
        format!("{} is not a move", quoted(span.of(text))),
    )
}

impl<'a> Parser<'a, '_> {
    pub fn mistyped(&mut self, mut span: Span) {
        if self.phase == Phase::Before && self.only_remarks_before_a_tag() {
            return self.stray(span, Code::StrayText);
        }
        // A mistyped bonus spoils its whole turn.
        if span.of(self.text).starts_with(char::from(BONUS))
            && let Some(last) = self.own_events().last().copied()
            && matches!(last.kind, EventKind::Move { .. })
        {
            self.out.events.pop();
            span = last.span.to(span);
        }
        self.begin(EventKind::Mistyped, span);
        let text = self.text;
        if !is_unknown_move(span.of(text)) {
            self.report_error(|| not_a_move(text, span));
        }
    }

    /// A year or a page number above a record's tags is no record of its own.
    fn only_remarks_before_a_tag(&self) -> bool {
        self.rest.trim_ascii_start().starts_with(b"[")
    }

    /// Keeps text that means nothing, joined to any such text just before it.
    pub fn stray(&mut self, span: Span, code: Code) {
        let own_events = &mut self.out.events[self.start.events..];
        let tag_since = |end| {
            self.out
                .tags
                .last()
                .is_some_and(|tag| tag.span.start >= end)
        };

        let line_ends = |end: u32| {
            chars::count_line_ends(&self.text.as_bytes()[end as usize..span.start as usize])
        };
        if let Some(run) = own_events.last_mut()
            && run.kind == EventKind::Stray
            && !tag_since(run.span.end)
            && (self.phase != Phase::After || line_ends(run.span.end) == 0)
        {
            let joined = run.span.to(span);
            if let Some(problem) = self.out.problems.last_mut()
                && problem.span == run.span
                && !problem.is_error()
            {
                problem.span = joined;
                // The letter was the first word of a sentence.
                if problem.code == Code::Label && code == Code::StrayText {
                    *problem = Diagnostic::new(code, joined, STRAY_TEXT);
                }
            }
            run.span = joined;
            return;
        }
        self.out.push(EventKind::Stray, span);
        let message = match code {
            Code::UnknownMoves => "these dashes stand for unknown moves, which are not plies",
            Code::Label => "this label is kept as a comment",
            Code::GluedText => "this text is glued to a move; it is kept as a comment",
            _ => STRAY_TEXT,
        };
        self.report(code, span, message);
    }

    /// Has the warning on the last stray text say that there are moves in it.
    pub fn note_quoted_moves(&mut self) {
        let words = self.own_events().last().map(|event| event.span);
        if let Some(problem) = self.out.problems.last_mut()
            && Some(problem.span) == words
        {
            let message = "this sentence is kept as a comment; the moves in it are not played";
            *problem = Diagnostic::new(Code::StrayText, problem.span, message);
        }
    }

    /// A conflict marker or a comment after `;`, if one starts here.
    #[cold]
    pub fn rest_of_line_token(&mut self) -> Option<(&'a [u8], Token<'a>)> {
        if markers::is_at(self.text.as_bytes(), self.offset(), &mut self.prose_budget) {
            return rest_of_line(self.rest)
                .ok()
                .map(|(rest, _)| (rest, Token::ConflictMarker));
        }
        if self.rest[0] != b';' {
            return None;
        }
        Some((self.after_semicolon_comment()?, Token::Aside))
    }

    pub fn conflict_marker(&mut self, span: Span) {
        self.has_markers = true;
        self.report_error(|| markers::fault(span));
    }

    #[cold]
    pub fn skip_odd_space(&mut self) -> bool {
        // Files that were joined bring their byte-order marks along.
        if let Some(rest) = self.rest.strip_prefix("\u{feff}".as_bytes()) {
            self.rest = rest;
            return true;
        }
        let start = self.offset();
        let Ok((rest, Blanks::Typographic)) = blanks(self.rest) else {
            return false;
        };
        self.rest = rest;
        let own_problems = &self.out.problems[self.start.problems..];
        if own_problems
            .last()
            .is_none_or(|problem| problem.code != Code::Typography)
        {
            self.report(
                Code::Typography,
                Span::new(start, self.offset()),
                "this is not a plain space",
            );
        }
        true
    }

    /// Reads on from a `+` if only comments part it from its move.
    pub fn bonus_after_comments(&mut self) -> bool {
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

    pub fn is_glued_to_move(&self, span: Span) -> bool {
        self.own_events().last().is_some_and(|last| {
            last.span.end == span.start
                && matches!(
                    last.kind,
                    EventKind::Move { .. } | EventKind::Bonus(_) | EventKind::Strength
                )
        })
    }

    pub fn marks_forced_move(&self, span: Span) -> bool {
        self.is_glued_to_move(span) && !boundary::record_ends_here(self.rest)
    }
}
