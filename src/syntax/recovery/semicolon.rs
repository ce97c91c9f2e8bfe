//! A `;` opens a comment to the line's end in programs' files, and parts the moves in print.

use super::boundary;
use super::count::slot;
use super::passage::{Candidate, Gap, Kind, Passage};
use super::sentence::Due;
use crate::syntax::Form;
use crate::syntax::chars;
use crate::syntax::grammar::terminals::{rest_of_line, skip_space};
use crate::syntax::parser::{Parser, Phase};
use crate::syntax::token::{Token, token};

/// How many bytes are enough to tell words from moves.
const SAMPLE: usize = 256;
/// How many bytes of a line are searched for moves.
const LONGEST_LINE: usize = 16 << 10;
/// How many comments are passed on the way to the next move.
const MOST_COMMENTS: usize = 16;

/// Whether the text starts with a word, or has more words than moves.
fn is_mostly_words(line: &[u8]) -> bool {
    let (mut words, mut moves, mut names) = (0, 0, Vec::new());
    let mut rest = skip_space(line);
    while !rest.is_empty() && !rest.starts_with(b"{") && (words == 0 || moves > 0) {
        let (after, found) = token(rest, &mut names);
        match found {
            Token::Word => words += 1,
            Token::Move(_) | Token::Mistyped => moves += 1,
            // The next `;` is judged for itself.
            Token::Stray if words == 0 && rest[0] == b';' => break,
            Token::Open | Token::Close | Token::Tag(_) => break,
            _ => {}
        }
        rest = skip_space(after);
    }
    words > moves
}

/// The first token that is no comment.
fn next_in_play(mut rest: &[u8]) -> Option<Token<'_>> {
    for _ in 0..MOST_COMMENTS {
        rest = skip_space(rest);
        rest = match *rest.first()? {
            b';' => rest_of_line(rest).ok()?.0,
            _ => match token(rest, &mut Vec::new()) {
                (after, Token::Comment | Token::LineComment) => after,
                (_, found) => return Some(found),
            },
        };
    }
    None
}

/// Where the line at the start of `input` ends, but for a result that ends the record.
fn comment_end(input: &[u8]) -> Option<&[u8]> {
    let (after, line) = rest_of_line(input).ok()?;
    if !(boundary::ends_with_result(line) && boundary::record_ends_here(after)) {
        return Some(after);
    }
    let mut bytes = line.trim_ascii_end().iter();
    Some(&input[bytes.rposition(|&byte| chars::is_space(byte))?..])
}

impl<'a> Parser<'a, '_> {
    /// What follows the comment that the `;` here opens. `None` if it is punctuation.
    pub fn after_semicolon_comment(&self) -> Option<&'a [u8]> {
        let (_, sample) = rest_of_line(&self.rest[1..self.rest.len().min(SAMPLE)]).ok()?;
        if !is_mostly_words(sample) {
            return None;
        }
        // Many records may stand on one line, so only a comment is followed to its end.
        let seen = self.text.floor_char_boundary(self.offset() + LONGEST_LINE) - self.offset();
        let (_, line) = rest_of_line(&self.rest[..seen]).ok()?;
        let count = |bracket| memchr::memchr_iter(bracket, line).count();
        // Words before a variation's `)` make all of it prose.
        let closes_variation = !self.open.is_empty() && count(b')') > count(b'(');
        if closes_variation || self.line_holds_play(&self.rest[line.len()..]) {
            return None;
        }
        comment_end(self.rest)
    }

    /// Whether the game needs some of the moves between the `;` here and `rest`.
    fn line_holds_play(&self, rest: &[u8]) -> bool {
        let due = match self.phase {
            Phase::Moves => self.due_after(self.own_events().len()),
            Phase::Tags => Some(Due {
                slot: 2,
                is_unsure: false,
            }),
            Phase::Before | Phase::After => return false,
        };
        let (start, end) = (self.offset() + 1, self.text.len() - rest.len());
        let passage = Passage::at(&self.text[..end], start, self.context(due, Gap::Free));
        let is_turn = |turn: &&Candidate| turn.kind >= Kind::Slip || turn.number.is_some();
        let mut turns = passage.candidates.iter().filter(is_turn).peekable();
        let Some(first) = turns.peek() else {
            return false;
        };
        // In print a `;` is glued to the move before it.
        let is_glued = self.text[..start - 1].ends_with(|last: char| !last.is_whitespace());
        let leads = self.text[start..first.start_with_number()]
            .trim()
            .is_empty()
            && first.after > Gap::None
            && (is_glued || first.number.is_some());
        let has_run = (passage.candidates.iter()).any(|turn| {
            turn.place_in_run > 0 || turn.before == Gap::Free && turn.after == Gap::Free
        });
        let Some(due) = due else {
            return leads;
        };
        match next_in_play(rest) {
            Some(Token::Number(next)) if slot(next) == due.slot => return false,
            Some(Token::Number(next)) if slot(next) == due.slot + 1 => return !due.is_unsure,
            Some(Token::Tag(_)) if self.phase == Phase::Tags => return false,
            // The game ends on the next line, and this one only mentions moves.
            Some(Token::Result(_) | Token::Star) if !(is_glued || leads || has_run) => {
                return false;
            }
            // The next line has a move that needs no number.
            Some(Token::Move(leg))
                if leg.spelling.form != Form::Pass
                    && !(is_glued || leads)
                    && (due.is_reply() || self.phase == Phase::Tags) =>
            {
                return false;
            }
            Some(Token::Number(next)) if slot(next) == due.slot + 2 => return true,
            _ => {}
        }
        let mut slots = turns.filter_map(|turn| Some(slot(turn.number?.0)));
        leads || slots.any(|slot| (due.slot..=due.slot + 1).contains(&slot))
    }
}
