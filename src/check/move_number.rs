//! The number that a move is written with.

use crate::diagnostic::Span;
use crate::games::{Game, Side};
use crate::syntax::{EventKind, ParsedRecord};
use std::fmt;
use std::str::FromStr;

/// A move's number, and whether it is the second player's reply. It is written `12.` or `12...`.
///
/// ```
/// let number: kifu::MoveNumber = "12".parse()?;
/// assert_eq!(number.next().to_string(), "12...");
/// assert_eq!(number.next().next().number(), 13);
/// # Ok::<(), kifu::ParseMoveNumberError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MoveNumber {
    /// Twice the number, plus one for a reply.
    half_moves: u64,
}

/// The text is not a [`MoveNumber`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move is named like 12, or 12... for the reply")]
#[non_exhaustive]
pub struct ParseMoveNumberError;

impl MoveNumber {
    /// The first player's move of this number. The reply is [`MoveNumber::next`].
    #[inline]
    pub const fn new(number: u32) -> MoveNumber {
        MoveNumber {
            half_moves: 2 * number as u64,
        }
    }

    #[inline]
    pub(crate) fn from_parts(number: u32, is_reply: bool) -> MoveNumber {
        MoveNumber::new(number).after(is_reply.into())
    }

    /// The number of a record's first move. Only after a `FEN` tag does the written one count.
    pub(crate) fn first_in(record: ParsedRecord, game: Game, to_move: Side) -> MoveNumber {
        let number = match record.first_event().map(|event| event.kind) {
            Some(EventKind::Number { value, .. }) if record.tag("FEN").is_some() => value,
            _ => MoveNumber::in_fen(record).unwrap_or(1),
        };
        MoveNumber::from_parts(number, to_move != game.first_mover())
    }

    /// The number that a record's `FEN` tag gives to its first move.
    pub(crate) fn in_fen(record: ParsedRecord) -> Option<u32> {
        crate::syntax::fen_dialect::move_number(record.tag("FEN")?.value.of(record.text))
    }

    /// The number that is written before the event at `index`, and where.
    pub(crate) fn before(record: ParsedRecord, index: usize) -> Option<(MoveNumber, Span)> {
        let event = record.event_before(index)?;
        let EventKind::Number { value, reply } = event.kind else {
            return None;
        };
        Some((MoveNumber::from_parts(value, reply), event.span))
    }

    /// Twice the number, plus one for a reply.
    pub(crate) fn half_moves(self) -> u64 {
        self.half_moves
    }

    /// The 12 of `12.` and of `12...`.
    #[inline]
    pub fn number(self) -> u32 {
        (self.half_moves / 2) as u32
    }

    /// Whether the move is the second player's.
    #[inline]
    pub fn is_reply(self) -> bool {
        self.half_moves % 2 == 1
    }

    /// The number of the next ply.
    #[inline]
    pub fn next(self) -> MoveNumber {
        self.after(1)
    }

    #[inline]
    pub(crate) fn after(self, plies: usize) -> MoveNumber {
        MoveNumber {
            half_moves: self.half_moves + plies as u64,
        }
    }

    /// This number or, if a set-up has given the move to the other side, the next.
    #[inline]
    pub(crate) fn for_side(self, is_reply: bool) -> MoveNumber {
        self.after(usize::from(self.is_reply() != is_reply))
    }

    #[inline]
    pub(crate) fn previous(self) -> MoveNumber {
        MoveNumber {
            half_moves: self.half_moves.saturating_sub(1),
        }
    }

    /// The number of a ply, counted from 1, if this is the first ply's.
    #[inline]
    pub(crate) fn at_ply(self, ply: usize) -> MoveNumber {
        self.after(ply).previous()
    }

    /// Such as `Black's move 30`.
    pub(crate) fn in_words(self, first_mover: Side) -> String {
        let side = if self.is_reply() {
            first_mover.opponent()
        } else {
            first_mover
        };
        format!("{side}'s move {}", self.number())
    }
}

impl fmt::Display for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let dots = if self.is_reply() { "..." } else { "." };
        write!(f, "{}{dots}", self.half_moves / 2)
    }
}

impl fmt::Debug for MoveNumber {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "MoveNumber({self})")
    }
}

/// Reads `12`, `12.`, `12...` or `12…`.
impl FromStr for MoveNumber {
    type Err = ParseMoveNumberError;

    fn from_str(text: &str) -> Result<MoveNumber, ParseMoveNumberError> {
        let text = text.trim().replace('…', "...");
        let digits = text.trim_end_matches('.');
        let number = digits.parse().map_err(|_| ParseMoveNumberError)?;
        let dots = text.len() - digits.len();
        Ok(MoveNumber::from_parts(number, dots > 1))
    }
}

#[cfg(test)]
mod tests {
    use super::MoveNumber;

    #[test]
    fn more_than_one_dot_means_the_reply() {
        let read = |text: &str| text.parse::<MoveNumber>().ok();
        let twelve = MoveNumber::new(12);
        assert_eq!([read("12"), read(" 12.")], [Some(twelve); 2]);
        assert_eq!([read("12.."), read("12…")], [Some(twelve.next()); 2]);
        assert_eq!([read("."), read("-1"), read("12a")], [None; 3]);
    }
}
