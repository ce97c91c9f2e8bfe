//! The habits of typed score sheets: headings for tags, `12)` for a number, and moves with no
//! marks.

use crate::diagnostic::{Code, Span};
use crate::syntax::chars::{self, is_line_end};
use crate::syntax::grammar::result::result;
use crate::syntax::grammar::tag::Tag;
use crate::syntax::grammar::terminals::{digits, skip_space};
use crate::syntax::grammar::whole;
use crate::syntax::parser::{Parser, Phase};
use crate::syntax::token::{Token, token};
use crate::syntax::{EventKind, Spelling, SquareName, StoredLeg, TagRole};

/// The fields of a heading, besides those that have a [`TagRole`].
const OTHER_FIELDS: [&str; 6] = ["Tournament", "Place", "Opening", "Game", "GameType", "FEN"];
const MOST_FIELDS: usize = 16;
/// In bytes.
const LONGEST_NAME: usize = 32;

/// How many bytes of a heading, or of a record's moves, are enough to tell what they are.
const SAMPLE: usize = 1024;

/// The highest square of the boards on which people leave out the marks.
const LAST_SQUARE: u16 = 50;

fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphabetic() || !byte.is_ascii()
}

/// The name of the field that starts `text`, and what follows its colon.
pub(super) fn field_name(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let (name, rest) = text.split_at(
        text.iter()
            .take(LONGEST_NAME)
            .take_while(|byte| is_letter(byte))
            .count(),
    );
    let rest = rest.strip_prefix(b" ").unwrap_or(rest).strip_prefix(b":")?;
    let is_other = |field: &&str| field.as_bytes().eq_ignore_ascii_case(name);
    (role(name).is_some() || OTHER_FIELDS.iter().any(is_other)).then_some((name, rest))
}

fn role(name: &[u8]) -> Option<TagRole> {
    TagRole::of(str::from_utf8(name).ok()?)
}

/// `White: A`, as far as the line's end or the next field.
fn field(text: &[u8]) -> Option<(&[u8], Tag<'_>)> {
    let (name, rest) = field_name(text)?;
    let ends_at = |at: usize| match rest.get(at) {
        Some(&byte) => {
            is_line_end(byte) || chars::is_space(byte) && field_name(&rest[at + 1..]).is_some()
        }
        None => true,
    };
    let length = (0..SAMPLE).find(|&at| ends_at(at))?;
    let mut value = rest[..length].trim_ascii();
    if rest.get(length).is_some_and(|&byte| !is_line_end(byte)) {
        value = without_separator(value);
    }
    // `White: 21, 22, K5` lists a problem's pieces.
    let is_player = matches!(role(name), Some(TagRole::White | TagRole::Black));
    let has_squares = value
        .split(|byte| !byte.is_ascii_digit())
        .any(|run| matches!(run.len(), 1 | 2));
    let is_text = !value.is_empty() && !value.iter().any(|byte| b"[{".contains(byte));
    (is_text && !(is_player && has_squares)).then(|| (&rest[length..], Tag::standard(name, value)))
}

/// A field's value without the dash, the comma or the `vs` that parts it from the next field.
fn without_separator(value: &[u8]) -> &[u8] {
    let Ok(text) = str::from_utf8(value) else {
        return value;
    };
    let is_separator = |sign| {
        matches!(
            chars::plain(sign),
            '-' | ',' | ';' | '/' | '|' | '·' | '•' | ' ' | '\t'
        )
    };
    let text = match text.rsplit_once(char::is_whitespace) {
        Some((name, "vs" | "vs." | "v" | "v." | "versus")) => name,
        _ => text,
    };
    text.trim_end_matches(is_separator).as_bytes()
}

/// The squares of `3228` or `913`. Of `11-7` and `1-17` the shorter move is meant.
fn unmarked_squares(text: &str) -> Option<[u16; 2]> {
    if !(2..=4).contains(&text.len()) || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let square = |digits: &str| {
        let number = digits
            .parse()
            .ok()
            .filter(|number| (1..=LAST_SQUARE).contains(number))?;
        (digits.len() <= 2 && (text.len() == 4 || !digits.starts_with('0'))).then_some(number)
    };
    (1..text.len())
        .filter_map(|at| Some([square(&text[..at])?, square(&text[at..])?]))
        .min_by_key(|[from, to]| from.abs_diff(*to))
}

/// Whether the moves that start here have no dashes, and mostly no marks at all.
fn has_no_marks(text: &[u8]) -> bool {
    let (mut rest, mut names) = (&text[..text.len().min(SAMPLE)], Vec::new());
    let (mut unmarked, mut captures) = (0, 0);
    while let start @ [_, ..] = skip_space(rest) {
        let found;
        (rest, found) = token(start, &mut names);
        let word = &start[..start.len() - rest.len()];
        match found {
            Token::Move(_) if word.contains(&b'-') => return false,
            Token::Move(_) => captures += 1,
            Token::Mistyped | Token::Digits(100..) => {
                unmarked += usize::from(whole(digits::<4>, word).is_some());
            }
            Token::Result(_) | Token::Star | Token::Tag(_) => break,
            _ => {}
        }
    }
    unmarked > captures.max(1)
}

impl<'a> Parser<'a, '_> {
    /// A field of a sheet's heading. One alone is a remark, and so are those above real tags.
    #[inline]
    pub fn heading_field(&self) -> Option<(&'a [u8], Token<'a>)> {
        // A field's name has two letters at least, which few other tokens start with.
        let may_be_name = self.rest.first_chunk::<2>()?.iter().all(is_letter);
        may_be_name.then(|| self.read_heading_field())?
    }

    fn read_heading_field(&self) -> Option<(&'a [u8], Token<'a>)> {
        let (after, tag) = field(self.rest)?;
        let start = self.offset();
        let last = self.own_tags().last();
        let goes_on = self.phase == Phase::Tags
            && last.is_some_and(|last| field_name(last.span.of(self.text).as_bytes()).is_some());
        let (mut next, mut fields) = (skip_space(after), 1);
        while fields < MOST_FIELDS
            && let Some((rest, _)) = field(next)
        {
            (next, fields) = (skip_space(rest), fields + 1);
        }
        let opens = fields > 1
            && self.phase != Phase::Tags
            && self.starts_line(Span::new(start, start))
            && !next.starts_with(b"[")
            && !(self.phase == Phase::Moves && role(tag.name) == Some(TagRole::Result));
        (goes_on || opens).then_some((after, Token::Tag(tag)))
    }

    /// Reads the text at `span`, which no rule matched, if it is one of the habits.
    pub fn table_habit(&mut self, span: Span) -> bool {
        self.phase != Phase::After
            && (self.row_number(span) || self.unmarked_move(span) || self.result_label(span))
    }

    /// `12)` or `12:`.
    fn row_number(&mut self, span: Span) -> bool {
        let from = &self.text.as_bytes()[span.start as usize..];
        let Ok(([sign @ (b')' | b':'), rest @ ..], value)) = digits::<3>(from) else {
            return false;
        };
        let (is_due, starts_row) = (self.is_due(value), self.starts_line(span));
        let is_number = match sign {
            b')' => self.open.is_empty() && (is_due || starts_row),
            _ => is_due && starts_row && rest.first().is_some_and(|&byte| chars::is_space(byte)),
        };
        if is_number {
            self.rest = rest;
            let span = Span::new(span.start as usize, self.offset());
            self.report_once(Code::MoveNumber, span, "this move number has no dot");
            self.undotted_number(value, span);
        }
        is_number
    }

    fn unmarked_move(&mut self, span: Span) -> bool {
        let text = span.of(self.text);
        let Some(squares) = unmarked_squares(text) else {
            return false;
        };

        if self.has_no_marks.is_none() && self.follows_number() {
            let is_first = !self.own_events().iter().any(|event| event.kind.is_turn());
            let moves = &self.text.as_bytes()[span.start as usize..];
            self.has_no_marks = Some(is_first && has_no_marks(moves));
        }
        let is_number =
            self.starts_line(span) && text.parse().is_ok_and(|value| self.is_due(value));
        if self.has_no_marks != Some(true) || is_number {
            return false;
        }
        let leg = StoredLeg {
            first: self.out.names.len() as u32,
            count: 2,
            spelling: Spelling::default(),
        };
        self.out.names.extend(squares.map(SquareName::numeric));
        self.begin(EventKind::Move { leg, bonus: 0 }, span);
        self.report_once(
            Code::WrongMark,
            span,
            "these moves have no marks between their squares",
        );
        true
    }

    /// The `Result:` below a table.
    fn result_label(&mut self, span: Span) -> bool {
        let Some((name, rest)) = field_name(&self.text.as_bytes()[span.start as usize..]) else {
            return false;
        };
        let is_label = self.phase == Phase::Moves
            && role(name) == Some(TagRole::Result)
            && result(skip_space(rest)).is_ok();
        if is_label {
            self.rest = rest;
        }
        is_label
    }
}
