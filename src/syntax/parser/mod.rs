//! Tokens to the events of a record: what each token means where it stands, and where the
//! record ends. The methods that go on after a fault are in `recovery`.

mod ending;

mod movetext;

use super::event::{EventKind, Events, RecordExtent, TagEvent};
use super::grammar::tag::{self, Shape, Tag};
use super::recovery::tag::MISBRACKETED;
use super::recovery::unclosed::Next;
use super::recovery::{markers, prose};
use super::token::{Token, token};
use super::{RECORD_LIMIT, chars, command};
use crate::diagnostic::words::{quoted, single_spaced};
use crate::diagnostic::{Code, Diagnostic, Span};
use std::borrow::Cow;

/// Past this many errors, or warnings, in one record, more would only cost time.
const MOST_PROBLEMS: usize = 500;

/// How many events are searched for the move or the number before.
pub const LOOKBACK: usize = u8::MAX as usize;

/// Searches ahead may cover the largest record a few times, so that the cost follows the size.
const PROSE_BUDGET: usize = 4 * RECORD_LIMIT;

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
        has_doubts: false,
        has_no_marks: None,
        has_markers: false,
        errors: 0,
        broken: false,
        has_variations: false,
        prose_budget: PROSE_BUDGET,
        no_heading_before: 0,
        dashes_searched: (0, false),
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

/// The error for the mark that a writer leaves where it has put unread text into a comment.
pub fn unread(span: Span) -> Diagnostic {
    let message = "some of this record couldn't be read, and is now in a comment; \
                   take out this mark once its moves are restored";
    Diagnostic::new(Code::Unclosed, span, message)
}

/// The warning for a conflict's mark, which says what it is about. `comment` is the mark's text.
pub fn conflict(span: Span, comment: &str) -> Diagnostic {
    const MOST_CHARACTERS: usize = 200;
    let mut message = "a merge left this conflict to be settled".to_owned();
    let words = command::words_of(comment);
    let words = single_spaced(&words);
    if !words.is_empty() {
        message += ": ";
        let shown = words.trim_end_matches('.').chars().take(MOST_CHARACTERS);
        message.extend(shown.map(crate::diagnostic::words::printable_char));
    }
    Diagnostic::new(Code::Conflict, span, message)
}

#[inline]
pub fn span_in(text: &str, part: &[u8]) -> Span {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    Span::new(start, start + part.len())
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Phase {
    /// Nothing but remarks so far, which are no record on their own.
    Before,
    Tags,
    Moves,
    /// Past the terminator.
    After,
}

/// A point to come back to.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    pub offset: usize,
    pub tags: usize,
    pub events: usize,
    pub problems: usize,
}

impl Checkpoint {
    #[inline]
    pub fn of(out: &Events, offset: usize) -> Checkpoint {
        Checkpoint {
            offset,
            tags: out.tags.len(),
            events: out.events.len(),
            problems: out.problems.len(),
        }
    }
}

pub struct Parser<'a, 'o> {
    pub text: &'a str,
    pub rest: &'a [u8],
    pub out: &'o mut Events,
    pub start: Checkpoint,
    pub phase: Phase,
    /// The variations that are open, innermost last.
    pub open: Vec<Checkpoint>,
    pub last_number: u32,
    /// The main line has a `1.` after a move.
    pub counts_afresh: bool,
    pub has_doubts: bool,
    /// The moves are written as `3228`. It is settled at the first that might be.
    pub has_no_marks: Option<bool>,
    pub has_markers: bool,
    errors: usize,
    pub broken: bool,
    pub has_variations: bool,
    /// The bytes that may still be searched for the ends of parentheses and the like.
    pub prose_budget: usize,
    /// The text up to this offset has been judged to be no heading.
    pub no_heading_before: usize,
    /// How far the text was searched for a move after a dash, and whether none was found.
    pub dashes_searched: (usize, bool),
}

impl<'a> Parser<'a, '_> {
    fn record(mut self, more: bool) -> Option<usize> {
        let mut next = if more { Next::Record } else { Next::EndOfFile };
        while self.phase != Phase::After && self.skip_space() {
            if self.phase == Phase::Tags && self.rest[0] == b'[' && self.starts_second_head() {
                next = Next::Record;
                break;
            }
            if self.read_quickly() || self.ends_with_weighted_draw() {
                continue;
            }
            let (token, span) = self.next_token();
            if self.phase == Phase::Moves && matches!(token, Token::Tag(_)) {
                self.go_to(span.start as usize);
                next = Next::Record;
                break;
            }
            self.take(token, span);
        }
        let is_bare =
            self.phase == Phase::Moves && (self.last_number == 0 || self.numbers_its_lines());
        match self.phase {
            Phase::Before => {
                self.rewind(self.start);
                return None;
            }
            Phase::After => self.closing_remarks(),
            _ => self.end_without_terminator(next),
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
            has_doubts: self.has_doubts,
            may_hold_several: is_bare || self.counts_afresh,
        });
        Some(self.offset())
    }

    pub fn next_token(&mut self) -> (Token<'a>, Span) {
        let start = self.offset();
        let (rest, token) = if matches!(self.rest[0], b'<' | b'|' | b'=' | b'>' | b';')
            && let Some(found) = self.rest_of_line_token()
        {
            found
        } else if let Some((rest, tag)) = self.tag_without_opening() {
            (rest, Token::Tag(tag))
        } else if let Some(found) = self.heading_field() {
            found
        } else if self.rest[0] == b'['
            && self.phase == Phase::Moves
            && let Some(end) = self.after_bracketed_aside()
        {
            (&self.text.as_bytes()[end..], Token::Bracketed)
        } else if let Some(rest) = self.after_heading() {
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

    pub fn take(&mut self, token: Token, span: Span) {
        match token {
            Token::Tag(tag) => self.tag(tag, span),
            Token::Comment => self.comment(span),
            Token::LineComment => {
                self.out.push(EventKind::LineComment, span);
                self.note_marks(span);
            }
            Token::Aside => {
                self.out.push(EventKind::LineComment, span);
                self.report(
                    Code::StrayText,
                    span,
                    "the words after this `;` are read as a comment, to the line's end",
                );
                self.note_marks(span);
            }
            Token::Bracketed => {
                self.out.push(EventKind::Prose, span);
                self.report(Code::Prose, span, "words in brackets are read as a comment");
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
            Token::Stray if self.doubles_bracket(span) => {}
            _ => self.movetext(token, span),
        }
    }

    #[inline]
    pub fn push_tag(&mut self, tag: Tag, span: Span) {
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
            Shape::Standard if tag.name.as_ptr() == span.of(self.text).as_ptr() => {
                self.report_once(Code::TagQuotes, span, "this heading is read as tags");
            }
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
            Shape::Misbracketed => self.report(Code::TagQuotes, span, MISBRACKETED),
            Shape::SpacedName => {
                let name = quoted(self.span_of(tag.name).of(self.text));
                let message = format!("a tag's name is one word; this one is read as {name}");
                self.report(Code::TagQuotes, span, message);
            }
            Shape::Unclosed => self.unclosed(span, "this tag has no `]` on its line"),
        }
    }

    pub fn comment(&mut self, span: Span) {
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
        self.note_marks(span);
    }

    fn note_marks(&mut self, span: Span) {
        let text = span.of(self.text);
        match command::marks(text).max() {
            None => {}
            Some(command::UNREAD) => self.report_error(|| unread(span)),
            Some(_) => {
                let comment = text.trim_matches(['{', '}', '%', ';']);
                self.report(Code::Conflict, span, conflict(span, comment).message);
            }
        }
    }

    pub fn report_error(&mut self, error: impl FnOnce() -> Diagnostic) {
        self.errors += 1;
        if self.errors <= MOST_PROBLEMS {
            self.out.problems.push(error());
        }
    }

    pub fn report(&mut self, code: Code, span: Span, message: impl Into<Cow<'static, str>>) {
        if self.out.problems.len() - self.start.problems < MOST_PROBLEMS {
            self.out.problems.push(Diagnostic::new(code, span, message));
        }
    }

    /// Reports a habit, unless the record has that warning already.
    pub fn report_once(&mut self, code: Code, span: Span, message: &'static str) {
        let own = &self.out.problems[self.start.problems..];
        if !own.iter().any(|problem| problem.code == code) {
            self.report(code, span, message);
        }
    }

    /// Whether the first number has more moves than a pair, as in a numbered list of openings.
    fn numbers_its_lines(&self) -> bool {
        let kinds = self.own_events().iter().map(|event| event.kind);
        let first = kinds.filter(|kind| !kind.is_remark()).skip(1).take(3);
        first.filter(|kind| kind.is_turn()).count() == 3
    }

    /// Skips white space. False at the end of the text.
    #[inline]
    pub fn skip_space(&mut self) -> bool {
        while let [byte, rest @ ..] = self.rest {
            if chars::is_space(*byte) {
                self.rest = rest;
            } else if *byte == b'\\' {
                if !self.skip_written_line_ends() {
                    return true;
                }
            } else if byte.is_ascii() || !self.skip_odd_space() {
                return true;
            }
        }
        false
    }

    #[inline]
    pub fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    pub fn go_to(&mut self, offset: usize) {
        self.rest = &self.text.as_bytes()[offset..];
    }

    #[inline]
    fn span_of(&self, part: &[u8]) -> Span {
        span_in(self.text, part)
    }

    pub fn rewind(&mut self, checkpoint: Checkpoint) {
        self.go_to(checkpoint.offset);
        self.out.tags.truncate(checkpoint.tags);
        self.out.events.truncate(checkpoint.events);
        self.out.problems.truncate(checkpoint.problems);
        self.out.forget_early_variations(checkpoint.offset);
    }
}
