//! Moves that nobody could read: `31-2?`, or `??` where the move numbers say that a move is due.
//!
//! Each is one `Mistyped` event. The walk reports it, since only the first of a run is a fault,
//! and none is if they run to the end of their line.

use super::count::{Count, ahead};
use crate::diagnostic::{Code, Span};
use crate::syntax::alphabet::{self, BONUS, OFF};
use crate::syntax::grammar::movetext::{WrittenNumber, number};
use crate::syntax::grammar::terminals::skip_space;
use crate::syntax::grammar::whole;
use crate::syntax::parser::Parser;
use crate::syntax::token::{Token, token};
use crate::syntax::{EventKind, chars, whole_turn};

/// No move is longer than this many bytes.
const LONGEST: usize = 96;

/// Whether the text stands for a move of which some or all is illegible.
pub fn is_unknown_move(text: &str) -> bool {
    let text: String = text.split_whitespace().collect();
    is_blank_move(&text) || has_illegible_square(&plain(&text))
}

/// Whether the text stands for a move and says nothing of it, as `??`, `...`, `-` and `?-?` do.
pub fn is_blank_move(text: &str) -> bool {
    let text = &*chars::plain_marks(text);
    let is_queries = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte == b'?');
    match text.split_once(alphabet::is_mark_char) {
        Some((from, to)) => text == "-" || is_queries(from) && is_queries(to),
        None => {
            is_queries(text.trim_matches(['(', ')']))
                || text.len() > 1 && text.chars().all(|dot| matches!(dot, '.' | '…'))
        }
    }
}

fn plain(text: &str) -> String {
    let characters = text.chars().map(chars::plain);
    characters.map(|c| c.to_ascii_lowercase()).collect()
}

fn parts_squares(character: char) -> bool {
    alphabet::is_mark_char(character) || character == char::from(BONUS)
}

fn has_illegible_square(turn: &str) -> bool {
    let is_digit = |byte: u8| byte.is_ascii_digit() || byte == b'?';
    let is_file = |byte: u8| alphabet::is_board_file(byte) || byte == b'?';
    let is_square = |part: &str| match *part.as_bytes() {
        [only] => is_digit(only),
        [first, last] => (is_digit(first) || is_file(first)) && is_digit(last),
        // `e5?` is a square and a mark.
        [file, b'?', last] | [file, b'1', last @ b'0'..=b'9'] if is_file(file) => is_digit(last),
        _ => part == OFF,
    };
    let squares = turn.trim_start_matches(char::from(BONUS));
    // Before a mark, the `?` of `e1?` can only be a digit.
    let is_on_far_rank = |part: &str| matches!(*part.as_bytes(), [file, b'1', b'?', mark] if is_file(file) && alphabet::is_mark(mark));
    let mut parts = squares.split_inclusive(parts_squares);
    turn.contains('?')
        && squares.contains(parts_squares)
        && !squares.ends_with(parts_squares)
        && parts.all(|part| is_square(part.trim_end_matches(parts_squares)) || is_on_far_rank(part))
}

/// What follows the move that starts `input`, if a `?` stands for some of its squares.
/// In `37-3?` it may be a mark, which only the rules can tell.
pub fn after_illegible_move(input: &[u8]) -> Option<&[u8]> {
    let sample = &input[..input.len().min(LONGEST)];
    let mut word = sample
        .iter()
        .take_while(|byte| !matches!(byte, 0..=b' ' | b'!' | b'(' | b')' | b'{'));
    word.find(|&&byte| byte == b'?')?;
    let text = sample.utf8_chunks().next()?.valid();
    let is_outside = |character| {
        let character = chars::plain(character);
        !(character.is_ascii_alphanumeric() || character == '?' || parts_squares(character))
    };
    let mut turn = text.split(is_outside).next()?;
    while !has_illegible_square(&plain(turn)) {
        turn = turn.strip_suffix('?')?;
    }
    let unmarked = turn
        .trim_start_matches(char::from(BONUS))
        .trim_end_matches('?');
    let is_legible = whole_turn(unmarked.as_bytes(), &mut Vec::new()).is_some();
    (!is_legible).then_some(&input[turn.len()..])
}

impl Parser<'_, '_> {
    /// Whether the numbers count the sign at `span` as a move.
    pub fn is_unknown_move(&self, span: Span) -> bool {
        let text = span.of(self.text);
        if !is_blank_move(text) || self.is_glued_to_move(span) {
            return false;
        }
        let events = self.own_events();
        let Some(count) = Count::after(events) else {
            return false;
        };
        let is_query = text.contains('?');
        let earlier = Count::after(&events[..count.index]);
        // After a set-up, a first move that is a reply is numbered in several ways.
        let may_open_with_reply = earlier.is_none() && self.may_start_with_reply();
        if count.turns == 0 && !is_query {
            // In `12. ... 19-23` the dots stand for a move that was given before.
            let is_due = match earlier {
                Some(earlier) => earlier.due() <= count.slot,
                None => text == "-" && !may_open_with_reply,
            };
            if !is_due {
                return false;
            }
        }
        let last_turn = events[count.index..].iter().rfind(|e| e.kind.is_turn());
        let may_be_mark = last_turn.is_some_and(|turn| !is_blank_move(turn.span.of(self.text)));
        let next = ahead(self.rest, self.last_number);
        let pair_end = count.slot / 2 * 2 + 2;
        let filled = count.due() + next.moves;
        let Some(slot) = next.slot.filter(|&slot| slot > count.slot) else {
            return !may_be_mark && filled < pair_end;
        };
        if may_be_mark && may_open_with_reply && count.turns == 1 && filled < pair_end {
            return false;
        }
        let missing = slot.saturating_sub(filled);
        let fills_gap = next.signs + 1 == missing;
        if may_be_mark && is_query {
            return fills_gap;
        }
        missing > 0 && (filled < pair_end || fills_gap)
    }

    pub fn may_start_with_reply(&self) -> bool {
        let mut recent = self.own_events().iter().rev().take(u8::MAX.into());
        !self.open.is_empty()
            || self.has_fen_tag()
            || recent.any(|event| matches!(event.kind, EventKind::Setup(_)))
    }

    /// Reads `12.` of `12. ...` on its own, if the dots may stand for a move that is due.
    pub fn number_before_unknown_move(&mut self, span: Span) -> bool {
        let Some((head, _)) = span.of(self.text).split_once(char::is_whitespace) else {
            return false;
        };
        let Some(written @ WrittenNumber { value, reply }) = whole(number, head.as_bytes()) else {
            return false;
        };
        let is_due = |count: Count| count.turns > 0 && count.due() == 2 * u64::from(value);
        if !reply && !Count::after(self.own_events()).is_some_and(is_due) {
            return false;
        }
        // Some programs end a game with a number and dots.
        let next = ahead(self.rest, value);
        if !reply && next.slot.is_none() && next.moves + next.signs == 0 {
            return false;
        }
        let start = span.start as usize;
        self.go_to(start + head.len());
        self.number(written, Span::new(start, self.offset()));
        true
    }

    /// Whether the numbers leave no room for the long dash at `span` to be a move.
    pub fn is_spare_dash(&self, span: Span) -> bool {
        let Some(count) = Count::after(self.own_events()) else {
            return false;
        };
        if span.of(self.text).is_ascii() {
            return false;
        }
        let next = ahead(self.rest, self.last_number);
        let later = next.slot.filter(|&slot| slot > count.slot);
        count.due() + next.moves >= later.unwrap_or(count.slot / 2 * 2 + 2)
    }

    /// A dash that is no move's mark.
    pub fn placeholder(&mut self, span: Span) {
        if self.only_dashes_follow() {
            self.dashes(span);
        } else if self.is_unknown_move(span) {
            self.begin(EventKind::Mistyped, span);
        } else if self.follows_number() {
            self.dashes(span);
        } else {
            self.skip_punctuation(span);
        }
    }

    /// PDN has no way to write an unknown move, so the empty rows of a sheet are kept as a comment.
    fn dashes(&mut self, mut span: Span) {
        if let Some(&last) = self.own_events().last()
            && matches!(last.kind, EventKind::Number { .. })
        {
            self.out.events.pop();
            span = last.span.to(span);
        }
        self.stray(span, Code::UnknownMoves);
    }

    /// A run of dashes is searched once.
    fn only_dashes_follow(&mut self) -> bool {
        let (end, answer) = self.dashes_searched;
        if self.offset() < end {
            return answer;
        }
        let mut rest = skip_space(self.rest);
        let answer = loop {
            if rest.is_empty() {
                break true;
            }
            let (after, found) = token(rest, &mut Vec::new());
            match found {
                Token::Number(WrittenNumber { value: 1, .. }) => break true,
                Token::Result(_) | Token::Star | Token::Tag(_) | Token::Close => break true,
                Token::Move(_) | Token::Mistyped | Token::Strength | Token::Open => break false,
                _ => rest = skip_space(after),
            }
        };
        self.dashes_searched = (self.text.len() - rest.len(), answer);
        answer
    }
}
