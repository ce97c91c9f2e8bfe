//! What an illegal turn does to the board, if the players let it stand.

use super::cell::Cell;
use super::moves::{Journey, Part, Turn};
use super::position::Position;
use crate::games::Playable;
use crate::syntax::{Form, Leg, WrittenMove};

impl Position {
    /// Any turn that a hand could make: the mover's pieces go to empty squares, or off the board.
    #[cold]
    pub(super) fn read_as_played(&self, written: WrittenMove) -> Option<Turn> {
        if self.winner().is_some() {
            return None;
        }
        let Some(bonus) = written.bonus else {
            return match written.main.spelling.form {
                Form::Pass => Some(Turn::PASS),
                _ => self.leg_as_played(written.main, Part::Alone).map(Turn::of),
            };
        };
        let main = self.leg_as_played(written.main, Part::BeforeBonus)?;
        let next = self.after_journey(main);
        if next.winner().is_some() {
            return None;
        }
        Some(Turn {
            main: Some(main),
            bonus: Some(next.leg_as_played(bonus, Part::Alone)?),
        })
    }

    fn leg_as_played(&self, leg: Leg, part: Part) -> Option<Journey> {
        if let Ok(legal) = self.read_leg(leg, part) {
            return Some(legal);
        }
        let cells = leg.squares.iter().map(|&name| Cell::named(name));
        let cells: Vec<Cell> = cells.collect::<Option<_>>()?;
        let (&from, landings) = cells.split_first()?;
        let piece = self.at(from).filter(|piece| piece.side() == self.side)?;
        let is_taken = |&cell: &Cell| cell != from && self.at(cell).is_some();
        let is_misnamed = ![0, piece.letter()].contains(&leg.spelling.piece_letter);
        let to = match leg.spelling.form {
            Form::Leave => None,
            _ => Some(*landings.last().filter(|&&to| to != from)?),
        };
        if is_misnamed || landings.iter().any(is_taken) {
            return None;
        }
        // A position can remember only a jump over an opposing piece that is no larger.
        let is_remembered = |&cell: &Cell| {
            self.at(cell)
                .is_some_and(|other| other.side() != self.side && other.size() <= piece.size())
        };
        let jumped = cells.windows(2).filter_map(|hop| hop[0].reach(hop[1]).over);
        Some(Journey {
            from,
            to,
            opponent: jumped.rev().find(is_remembered).filter(|_| to.is_some()),
            well_spelled: true,
        })
    }
}
