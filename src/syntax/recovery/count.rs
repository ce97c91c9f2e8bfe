//! What the written move numbers say about the place at which the parser stands.
//!
//! A slot is twice a move's number, plus one for a reply.

use crate::syntax::grammar::movetext::WrittenNumber;
use crate::syntax::grammar::terminals::skip_space;
use crate::syntax::parser::LOOKBACK;
use crate::syntax::token::{Token, token};
use crate::syntax::{Event, EventKind, Form};

/// How many bytes are searched for the next number.
const SAMPLE: usize = 1024;
/// A number that comes after more turns than this says nothing of the first.
const MOST_TURNS: u64 = 16;

pub fn slot(WrittenNumber { value, reply }: WrittenNumber) -> u64 {
    2 * u64::from(value) + u64::from(reply)
}

/// The last number of a line, and the turns since.
#[derive(Clone, Copy)]
pub struct Count {
    /// The index of the number's event.
    pub index: usize,
    pub slot: u64,
    pub turns: u64,
}

impl Count {
    /// `None` if the line that `events` end in has no number since its start or its last set-up.
    pub fn after(events: &[Event]) -> Option<Count> {
        let (mut turns, mut depth) = (0, 0);
        for (index, event) in events.iter().enumerate().rev().take(LOOKBACK) {
            match event.kind {
                EventKind::Close => depth += 1,
                EventKind::Open if depth > 0 => depth -= 1,
                _ if depth > 0 => {}
                EventKind::Open | EventKind::Setup(_) => return None,
                EventKind::Number { value, reply } => {
                    let slot = slot(WrittenNumber { value, reply });
                    return Some(Count { index, slot, turns });
                }
                kind => turns += u64::from(kind.is_turn()),
            }
        }
        None
    }

    pub fn number(self) -> u32 {
        (self.slot / 2) as u32
    }

    /// The slot of the next turn.
    pub fn due(self) -> u64 {
        self.slot + self.turns
    }
}

/// What stands before the line's next number.
#[derive(Default)]
pub struct Ahead {
    pub moves: u64,
    /// Question marks, dots and dashes that stand alone, and so may be moves.
    pub signs: u64,
    /// That of the number, if there is one.
    pub slot: Option<u64>,
}

/// The tokens of the line that goes on at `text`, without its variations. Each has its text, and
/// whether a space comes before it.
fn own_tokens(text: &[u8]) -> impl Iterator<Item = (Token<'_>, &[u8], bool)> {
    let (mut rest, mut depth, mut names) = (&text[..text.len().min(SAMPLE)], 0, Vec::new());
    std::iter::from_fn(move || {
        while let start @ [_, ..] = skip_space(rest) {
            let (stands_alone, found) = (start.len() < rest.len(), token(start, &mut names));
            rest = found.0;
            match found.1 {
                Token::Open => depth += 1,
                Token::Close if depth > 0 => depth -= 1,
                _ if depth > 0 => {}
                own => return Some((own, &start[..start.len() - rest.len()], stands_alone)),
            }
        }
        None
    })
}

pub fn ahead(text: &[u8], last_number: u32) -> Ahead {
    let mut ahead = Ahead::default();
    for (found, written, stands_alone) in own_tokens(text) {
        match found {
            _ if ahead.moves + ahead.signs == MOST_TURNS => break,
            Token::Number(number) => {
                // `12. ...` may be an unknown move of its own.
                let is_spaced = written.contains(&b' ');
                let is_reply = number.reply && !(is_spaced && number.value > last_number);
                ahead.slot = Some(2 * u64::from(number.value) + u64::from(is_reply));
                break;
            }
            Token::Digits(value) if value == last_number + 1 => {
                ahead.slot = Some(2 * u64::from(value));
                break;
            }
            Token::Move(leg) if leg.spelling.form == Form::Pass && !written.is_ascii() => {
                ahead.signs += 1;
            }
            Token::Move(_) | Token::Mistyped | Token::Digits(_) => ahead.moves += 1,
            Token::Strength if stands_alone && written[0] == b'?' => ahead.signs += 1,
            Token::Dots | Token::Placeholder if stands_alone => ahead.signs += 1,
            Token::Close | Token::Setup(_) | Token::Tag(_) | Token::Result(_) | Token::Star => {
                break;
            }
            _ => {}
        }
    }
    ahead
}

/// The number of a variation's first move, given what follows its `(`.
pub fn first_number(text: &[u8]) -> Option<WrittenNumber> {
    let mut tokens = own_tokens(text).map(|(found, ..)| found);
    match tokens.find(|found| !matches!(found, Token::Comment | Token::LineComment))? {
        Token::Number(number) => Some(number),
        _ => None,
    }
}
