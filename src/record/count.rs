//! The numbers that moves are written with.

use super::{Line, Move, Record};
use crate::check::TELLING_PLIES;
use crate::games::Side;
use std::fmt;

/// A move's number, and whether it is the second player's. It prints as `12.` or `12...`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    pub number: u32,
    pub reply: bool,
    first_mover: Side,
}

impl Count {
    /// The count that is due for a record's first move.
    pub fn first(record: &Record) -> Count {
        let first_mover = record.game.map_or(Side::White, |game| game.first_mover());
        let reply = record
            .start
            .as_ref()
            .is_some_and(|start| start.side_to_move() != first_mover);
        Count {
            number: 1,
            reply,
            first_mover,
        }
    }

    /// The count of `turn`, where this one is due. A set-up or a fault may have changed it.
    #[inline]
    pub fn of(self, turn: &Move) -> Count {
        let reply = match turn.play() {
            Some(play) => play.side() != self.first_mover,
            None => turn.notes().reply.unwrap_or(self.reply),
        };
        let number = turn
            .notes()
            .number
            .unwrap_or(self.number + u32::from(self.reply && !reply));
        Count {
            number,
            reply,
            ..self
        }
    }

    #[inline]
    pub fn next(self) -> Count {
        Count {
            number: self.number + u32::from(self.reply),
            reply: !self.reply,
            ..self
        }
    }

    /// The count of each move of a line that starts where this one is due.
    pub fn along(self, moves: &[Move]) -> impl Iterator<Item = (Count, &Move)> {
        moves.iter().scan(self, |due, turn| {
            let count = due.of(turn);
            *due = count.next();
            Some((count, turn))
        })
    }

    /// Of the numbers written on moves that can't be played, keeps those that the count wouldn't give.
    pub(super) fn forget_due_numbers(self, line: &mut Line) {
        let mut due = self;
        let mut follows_setup = true;
        for (index, turn) in line.moves.iter_mut().enumerate() {
            let written = due.of(turn);
            // So early, a `1.` would start another game if wrapping put it first on a line.
            let is_false_start = !follows_setup
                && index < TELLING_PLIES
                && (written.number, written.reply) == (1, false);
            if let Some(notes) = &mut turn.notes
                && notes.reply.is_some()
            {
                if written == due || is_false_start {
                    (notes.number, notes.reply) = (None, None);
                } else if follows_setup && written.reply == due.reply {
                    // This number starts the count, and stays when the fault is mended.
                    notes.reply = None;
                }
            }
            let count = due.of(turn);
            for variation in turn
                .notes
                .iter_mut()
                .flat_map(|notes| &mut notes.variations)
            {
                count.forget_due_numbers(variation);
            }
            follows_setup = !turn.notes().setups.is_empty();
            turn.notes.take_if(|notes| notes.is_empty());
            due = count.next();
        }
    }

    /// The number and whether it means the reply, from `12`, `12.` or `12...`.
    pub fn parse(text: &str) -> Result<(u32, bool), &'static str> {
        let text = text.trim().replace('…', "...");
        let digits = text.trim_end_matches('.');
        let number = digits
            .parse()
            .map_err(|_| "a move is named like 12, or 12... for the reply")?;
        Ok((number, text.len() - digits.len() > 1))
    }

    /// The ply of the main line that has this number.
    pub fn ply_of(record: &Record, wanted: (u32, bool)) -> Option<usize> {
        Count::first(record)
            .along(&record.main.moves)
            .position(|(count, _)| (count.number, count.reply) == wanted)
            .map(|index| index + 1)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.number, if self.reply { "..." } else { "." })
    }
}
