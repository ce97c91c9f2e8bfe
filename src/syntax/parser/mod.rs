//! Tokens to the events of a record: what each token means where it stands, where the record
//! ends, and how to go on after a fault.

mod ending;
mod heads;
mod movetext;

use super::chars::{self, is_line_end};
use super::event::{EventKind, Events, RecordExtent, TagEvent};
use super::tag::{self, Shape, Tag};
use super::token::{Token, token};
use super::{NESTING_LIMIT, RECORD_LIMIT, command, markers, prose};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Span};
use std::borrow::Cow;

/// Past this many errors, or warnings, in one record, more would only cost time.
const MOST_PROBLEMS: usize = 500;

/// Reads every record of `text` into `out`. `more` says that a record follows the text.
pub fn parse_all(text: &str, more: bool, out: &mut Events) {
    let mut at = 0;
    while let Some(end) = parse_record(text, at, more, out) {
        at = end;
    }
}

/// Reads the record that starts at `at`, and returns where it ends. `None` if there is none.
pub fn parse_record(text: &str, at: usize, more: bool, out: &mut Events) -> Option<usize> {
    let start = Checkpoint::of(out, at);
    let parser = Parser {
        text,
        rest: &text.as_bytes()[at..],
        out,
        start,
        phase: Phase::Before,
        open: Vec::new(),
        last_number: 0,
        counts_afresh: false,
        has_markers: false,
        errors: 0,
        broken: false,
        has_variations: false,
        prose_budget: 4 * RECORD_LIMIT,
    };
    parser.record(more)
}

/// Reads a record again. It may be one of several games that only the rules could tell apart, so
/// it is read no further than its span unless its last words depend on what follows.
pub fn parse_span(text: &str, span: Span, more: bool, out: &mut Events) {
    let (start, end) = (span.start as usize, span.end as usize);
    if parse_record(&text[..end], start, more || end < text.len(), out) != Some(end) {
        out.clear();
        parse_record(text, start, more, out);
    }
}

/// Makes one record of text that is too large to read, with the tags that it starts with.
pub fn refuse_oversize(text: &str, out: &mut Events) {
    let start = text.len() - text.trim_start().len();
    let mut rest = &text.as_bytes()[start..];
    while let Some((after, tag)) = tag::plain_tag(&rest[..rest.len().min(1024)])
        .ok()
        .filter(|_| out.tags.len() < 64)
    {
        let span = |part: &[u8]| span_in(text, part);
        let length = rest.len().min(1024) - after.len();
        out.tags.push(TagEvent {
            span: span(&rest[..length]),
            name: span(tag.name),
            value: span(tag.value),
        });
        rest = rest[length..].trim_ascii_start();
    }
    out.problems.push(too_large(start));
    out.close_record(Span::new(0, text.len()));
}

pub fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::new(
        Code::Limit,
        span,
        format!("variations are nested more than {NESTING_LIMIT} deep here"),
    )
}

pub fn conflict(span: Span) -> Diagnostic {
    Diagnostic::new(
        Code::Conflict,
        span,
        "a merge left this conflict to be settled",
    )
}

fn too_large(start: usize) -> Diagnostic {
    let message = format!("this record is larger than {} MiB", RECORD_LIMIT >> 20);
    Diagnostic::new(Code::Limit, Span::new(start, start), message)
}

#[inline]
fn span_in(text: &str, part: &[u8]) -> Span {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    Span::new(start, start + part.len())
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Phase {
    /// Nothing but remarks so far, which are no record on their own.
    Before,
    Tags,
    Moves,
    /// Past the terminator.
    After,
}

/// A point to come back to.
#[derive(Clone, Copy)]
struct Checkpoint {
    offset: usize,
    tags: usize,
    events: usize,
    problems: usize,
}

impl Checkpoint {
    #[inline]
    fn of(out: &Events, offset: usize) -> Checkpoint {
        Checkpoint {
            offset,
            tags: out.tags.len(),
            events: out.events.len(),
            problems: out.problems.len(),
        }
    }
}

struct Parser<'a, 'o> {
    text: &'a str,
    rest: &'a [u8],
    out: &'o mut Events,
    start: Checkpoint,
    phase: Phase,
    /// The variations that are open, innermost last.
    open: Vec<Checkpoint>,
    last_number: u32,
    /// The main line has a `1.` after a move.
    counts_afresh: bool,
    has_markers: bool,
    errors: usize,
    broken: bool,
    has_variations: bool,
    /// The bytes that may still be searched for the ends of parentheses and the like.
    prose_budget: usize,
}

pub(super) fn mistyped(text: &str, span: Span) -> Diagnostic {
    Diagnostic::new(
        Code::Syntax,
        span,
        format!("{} is not a move", quoted(span.of(text))),
    )
}

impl<'a> Parser<'a, '_> {
    fn record(mut self, more: bool) -> Option<usize> {
        let mut interrupted = more;
        while self.phase != Phase::After && self.skip_space() {
            if self.phase == Phase::Tags && self.rest[0] == b'[' && self.starts_second_head() {
                interrupted = true;
                break;
            }
            if self.plain_tokens() {
                continue;
            }
            let (token, span) = self.next_token();
            if self.phase == Phase::Moves && matches!(token, Token::Tag(_)) {
                self.go_to(span.start as usize);
                interrupted = true;
                break;
            }
            self.take(token, span);
        }
        let is_bare = self.phase == Phase::Moves && self.last_number == 0;
        match self.phase {
            Phase::Before => {
                self.rewind(self.start);
                return None;
            }
            Phase::After => self.closing_remarks(),
            _ => self.end_without_terminator(interrupted),
        }
        if self.offset() - self.start.offset > RECORD_LIMIT {
            self.refuse_for_size();
        }
        // Markers that were read past the terminator may have been left to the next record.
        self.broken |= self.has_markers
            && self.out.problems[self.start.problems..]
                .iter()
                .any(markers::is_fault);
        self.out.records.push(RecordExtent {
            span: Span::new(self.start.offset, self.offset()),
            tags: self.start.tags..self.out.tags.len(),
            events: self.start.events..self.out.events.len(),
            problems: self.start.problems..self.out.problems.len(),
            broken: self.broken,
            has_variations: self.has_variations,
            may_hold_several: is_bare || self.counts_afresh,
        });
        Some(self.offset())
    }

    /// Reads on while the text is as programs write it. False if it read nothing.
    #[inline(always)]
    fn plain_tokens(&mut self) -> bool {
        let before = self.rest.len();
        if self.phase < Phase::Moves {
            while let Ok((rest, tag)) = tag::plain_tag(self.rest) {
                let span = Span::new(self.offset(), self.text.len() - rest.len());
                self.push_tag(tag, span);
                self.rest = rest.trim_ascii_start();
                if !heads::is_narrow(&rest[..rest.len() - self.rest.len()]) {
                    break;
                }
            }
        }
        if self.phase == Phase::Moves || self.rest.starts_with(b"1. ") && self.opens_plainly() {
            self.plain_moves();
        }
        self.rest.len() < before
    }

    fn next_token(&mut self) -> (Token<'a>, Span) {
        let start = self.offset();
        let may_be_heading =
            self.phase != Phase::Moves && !matches!(self.rest[0], b'[' | b'{' | b'%');
        let (rest, token) = if matches!(self.rest[0], b'<' | b'|' | b'=' | b'>' | b';')
            && let Some(found) = self.rest_of_line_token()
        {
            found
        } else if may_be_heading
            && let Some(rest) = prose::heading(self.rest, self.phase == Phase::Tags)
        {
            (rest, Token::Word)
        } else {
            token(self.rest, &mut self.out.names)
        };
        self.rest = rest;
        let span = Span::new(start, self.offset());
        match token {
            Token::Tag(tag) if !tag.quoted => (self.unquoted_tag(tag, span), span),
            _ => (token, span),
        }
    }

    /// A conflict marker or a comment after `;`, if one starts here.
    #[cold]
    fn rest_of_line_token(&mut self) -> Option<(&'a [u8], Token<'a>)> {
        if markers::is_at(self.text.as_bytes(), self.offset(), &mut self.prose_budget) {
            return chars::rest_of_line(self.rest)
                .ok()
                .map(|(rest, _)| (rest, Token::ConflictMarker));
        }
        if self.rest[0] != b';' || self.prose_budget == 0 {
            return None;
        }
        let rest = prose::aside(self.rest)?;
        let aside = &self.rest[..self.rest.len() - rest.len()];
        self.prose_budget = self.prose_budget.saturating_sub(aside.len());
        let count = |bracket| memchr::memchr_iter(bracket, aside).count();
        // Words before a variation's `)` make all of it prose.
        let closes_variation = !self.open.is_empty() && count(b')') > count(b'(');
        (!closes_variation).then_some((rest, Token::Aside))
    }

    fn starts_line(&self, span: Span) -> bool {
        let mut before = self.text.as_bytes()[..span.start as usize].iter().rev();
        before
            .find(|byte| !b" \t".contains(byte))
            .is_none_or(|&byte| is_line_end(byte))
    }

    fn take(&mut self, token: Token, span: Span) {
        match token {
            Token::Tag(tag) => self.tag(tag, span),
            Token::Comment => self.comment(span),
            Token::LineComment => {
                self.out.push(EventKind::LineComment, span);
                self.note_conflict(span);
            }
            Token::Aside => {
                self.out.push(EventKind::LineComment, span);
                self.report(
                    Code::StrayText,
                    span,
                    "the words after this `;` are read as a comment, to the line's end",
                );
                self.note_conflict(span);
            }
            Token::ConflictMarker => {
                self.out.push(EventKind::Stray, span);
                self.conflict_marker(span);
            }
            Token::OpenComment => self.open_comment(span),
            Token::OpenBracket => {
                self.out.push(EventKind::Mistyped, span);
                self.unclosed(span, "this `[` is never closed; a comment starts with `{`");
            }
            _ => self.movetext(token, span),
        }
    }

    #[inline]
    fn push_tag(&mut self, tag: Tag, span: Span) {
        self.phase = Phase::Tags;
        self.out.tags.push(TagEvent {
            span,
            name: self.span_of(tag.name),
            value: self.span_of(tag.value),
        });
    }

    fn tag(&mut self, tag: Tag, span: Span) {
        self.push_tag(tag, span);
        match tag.shape {
            Shape::Standard => {}
            Shape::Typographic => self.report(
                Code::Typography,
                span,
                "this tag has typographic quotes or spaces",
            ),
            Shape::Misquoted => {
                let value = quoted(&tag::unescape(self.span_of(tag.value).of(self.text)));
                self.report(
                    Code::TagQuotes,
                    span,
                    format!(
                        "this tag's value is not in one pair of quotes on one line; read as {value}"
                    ),
                );
            }
            Shape::Unclosed => self.unclosed(span, "this tag has no `]` on its line"),
        }
    }

    fn comment(&mut self, span: Span) {
        self.out.push(EventKind::Comment, span);
        let body = &span.of(self.text)[1..];
        if memchr::memchr3(b'{', b'%', b'<', body.as_bytes()).is_none() {
            return;
        }
        if let Some(at) = markers::in_comment(span.of(self.text).as_bytes()) {
            let start = span.start as usize + at;
            self.conflict_marker(Span::new(start, start + 1));
        }
        if prose::swallows_moves(body.as_bytes()) {
            let message = "this comment runs over moves into another `{`; is its `}` missing?";
            self.report(Code::NestedComment, span, message);
        }
        self.note_conflict(span);
    }

    fn conflict_marker(&mut self, span: Span) {
        self.has_markers = true;
        self.errors += 1;
        if self.errors <= MOST_PROBLEMS {
            self.out.problems.push(markers::fault(span));
        }
    }

    fn note_conflict(&mut self, span: Span) {
        if command::commands(span.of(self.text)).any(|command| command.name == command::CONFLICT) {
            self.report(Code::Conflict, span, conflict(span).message);
        }
    }

    fn open_comment(&mut self, span: Span) {
        self.unclosed(span, "this comment is never closed with `}`");
        self.close_variations(false);
        // The blank line before the next record tells whose the remarks after it are.
        self.go_to(span.start as usize + span.of(self.text).trim_ascii_end().len());
        self.phase = Phase::After;
    }

    /// Reports something left open, at its first character.
    fn unclosed(&mut self, span: Span, message: &'static str) {
        self.broken = true;
        let opening = Span {
            start: span.start,
            end: span.start + 1,
        };
        self.out
            .problems
            .push(Diagnostic::new(Code::Unclosed, opening, message));
    }

    /// Keeps text that means nothing, joined to any such text just before it.
    fn stray(&mut self, span: Span, code: Code) {
        let own_events = &mut self.out.events[self.start.events..];
        let tag_since = |end| {
            self.out
                .tags
                .last()
                .is_some_and(|tag| tag.span.start >= end)
        };
        let run = own_events
            .last_mut()
            .filter(|last| last.kind == EventKind::Stray && !tag_since(last.span.end));
        let line_ends = |end: u32| {
            chars::count_line_ends(&self.text.as_bytes()[end as usize..span.start as usize])
        };
        if let Some(run) =
            run.filter(|run| self.phase != Phase::After || line_ends(run.span.end) == 0)
        {
            let joined = run.span.to(span);
            if let Some(problem) = self
                .out
                .problems
                .last_mut()
                .filter(|problem| problem.span == run.span && !problem.is_error())
            {
                problem.span = joined;
            }
            run.span = joined;
            return;
        }
        self.out.push(EventKind::Stray, span);
        let message = match code {
            Code::UnknownMoves => "these dashes stand for unknown moves, which are not plies",
            Code::GluedText => "this text is glued to a move; it is kept as a comment",
            _ => "this text is outside any comment; it is kept as one",
        };
        self.report(code, span, message);
    }

    fn report(&mut self, code: Code, span: Span, message: impl Into<Cow<'static, str>>) {
        if self.out.problems.len() - self.start.problems < MOST_PROBLEMS {
            self.out.problems.push(Diagnostic::new(code, span, message));
        }
    }

    /// Skips white space. False at the end of the text.
    #[inline]
    fn skip_space(&mut self) -> bool {
        while let [byte, rest @ ..] = self.rest {
            if chars::is_space(*byte) {
                self.rest = rest;
            } else if byte.is_ascii() || !self.skip_odd_space() {
                return true;
            }
        }
        false
    }

    #[cold]
    fn skip_odd_space(&mut self) -> bool {
        // Files that were joined bring their byte-order marks along.
        if let Some(rest) = self.rest.strip_prefix("\u{feff}".as_bytes()) {
            self.rest = rest;
            return true;
        }
        let start = self.offset();
        let Ok((rest, true)) = chars::blanks(self.rest) else {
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

    #[inline]
    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    fn go_to(&mut self, offset: usize) {
        self.rest = &self.text.as_bytes()[offset..];
    }

    #[inline]
    fn span_of(&self, part: &[u8]) -> Span {
        span_in(self.text, part)
    }

    fn rewind(&mut self, checkpoint: Checkpoint) {
        self.go_to(checkpoint.offset);
        self.out.tags.truncate(checkpoint.tags);
        self.out.events.truncate(checkpoint.events);
        self.out.problems.truncate(checkpoint.problems);
    }
}
