//! The numbers that moves are written with.

use super::{Line, Move, Record};
use crate::check::{MoveNumber, TELLING_PLIES};

impl MoveNumber {
    /// The number that is due for a record's first move.
    pub fn first(record: &Record) -> MoveNumber {
        let is_reply = match (&record.start, record.game) {
            (Some(start), Some(game)) => start.side_to_move() != game.first_mover(),
            _ => false,
        };
        MoveNumber::from_parts(1, is_reply)
    }

    /// The number of `turn`, where this one is due. A skip, a set-up or a fault may have changed it.
    #[inline]
    pub fn of(self, turn: &Move) -> MoveNumber {
        let is_reply = match &turn.played {
            Some(played) => played.play.side() != played.position.game().first_mover(),
            None => turn.notes().reply.unwrap_or(self.is_reply()),
        };
        let counted = self.for_side(is_reply);
        MoveNumber::from_parts(turn.notes().number.unwrap_or(counted.number()), is_reply)
    }

    /// The number of each move of a line that starts where this one is due.
    pub fn along(self, moves: &[Move]) -> impl Iterator<Item = (MoveNumber, &Move)> {
        moves.iter().scan(self, |due, turn| {
            let count = due.of(turn);
            *due = count.next();
            Some((count, turn))
        })
    }

    /// Of the numbers written on moves that can't be played, keeps those that the count wouldn't
    /// give.
    pub(super) fn forget_due_numbers(self, line: &mut Line) {
        let mut due = self;
        let mut follows_setup = true;
        for (index, turn) in line.moves.iter_mut().enumerate() {
            let written = due.of(turn);
            // So early, a `1.` would start another game if wrapping put it first on a line.
            let is_false_start =
                !follows_setup && index < TELLING_PLIES && written == MoveNumber::new(1);
            if let Some(notes) = &mut turn.notes
                && notes.reply.is_some()
            {
                if written == due || is_false_start {
                    (notes.number, notes.reply) = (None, None);
                } else if follows_setup && written.is_reply() == due.is_reply() {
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

    /// Of the numbers on legal moves, keeps those that start a count or skip. An edit may have
    /// filled a gap, or mended the fault for which a number was kept.
    pub(super) fn keep_only_skips(self, line: &mut Line, starts_record: bool) {
        let mut due = self;
        let mut starts_count = starts_record || !line.setups.is_empty();
        for turn in &mut line.moves {
            let is_reply = due.of(turn).is_reply();
            if let Some(notes) = turn.notes.as_mut().filter(|_| turn.played.is_some()) {
                let is_other_side = notes.reply.take().is_some_and(|reply| reply != is_reply);
                let counted = due.for_side(is_reply).number();
                let is_idle = |number| !starts_count && (number <= 1 || number == counted);
                notes
                    .number
                    .take_if(|number| is_other_side || is_idle(*number));
            }
            let count = due.of(turn);
            for variation in turn
                .notes
                .iter_mut()
                .flat_map(|notes| &mut notes.variations)
            {
                count.keep_only_skips(variation, false);
            }
            starts_count = !turn.notes().setups.is_empty();
            turn.notes.take_if(|notes| notes.is_empty());
            due = count.next();
        }
    }
}

impl Record {
    /// The ply of the main line that has this number, counted from 1.
    pub fn ply_of(&self, wanted: MoveNumber) -> Option<usize> {
        let mut numbered = MoveNumber::first(self).along(&self.main.moves);
        Some(numbered.position(|(number, _)| number == wanted)? + 1)
    }
}
