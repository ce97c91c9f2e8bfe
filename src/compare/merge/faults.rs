//! Telling a fault that a merge made from one that a side already had.

use crate::compare::key::Key;
use crate::diagnostic::Code;
use crate::games::Game;
use crate::record::{Line, Record};
use std::collections::HashMap;

pub(super) struct Faults {
    /// How many lines fail at each ply with a move that has these ends.
    moves: HashMap<(usize, u64), usize>,
    /// The errors that belong to no move.
    others: Vec<Code>,
}

impl Faults {
    pub fn of(record: &Record) -> Faults {
        let mut faults = Faults {
            moves: HashMap::new(),
            others: Vec::new(),
        };
        faults.add_line(&record.main, 1, record.game);
        for found in record
            .diagnostics
            .iter()
            .filter(|found| found.is_error() && found.ply.is_none())
        {
            if !faults.others.contains(&found.code) {
                faults.others.push(found.code);
            }
        }
        faults
    }

    fn add_line(&mut self, line: &Line, first_ply: usize, game: Option<Game>) {
        for (turn, ply) in line.moves.iter().zip(first_ply..) {
            for variation in turn.variations() {
                self.add_line(variation, ply, game);
            }
            if turn.play().is_none() {
                *self
                    .moves
                    .entry((ply, Key::of(turn, game).ends))
                    .or_default() += 1;
                return;
            }
        }
    }

    /// Whether there is one here that neither side has.
    pub fn go_beyond(&self, sides: &[Faults; 2]) -> bool {
        let is_new_move =
            |(place, count)| sides.iter().all(|side| side.moves.get(place) < Some(count));
        let is_new_code = |code| sides.iter().all(|side| !side.others.contains(code));
        self.moves.iter().any(is_new_move) || self.others.iter().any(is_new_code)
    }
}
