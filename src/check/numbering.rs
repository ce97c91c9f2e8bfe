//! Keeping count of move numbers during a walk. They never decide whose turn it is.

use super::{Header, MoveNumber, Step};
use crate::diagnostic::{Code, Diagnostic};
use crate::games::Engine;
use crate::syntax::{EventKind, ParsedRecord};

/// The number that the next move should be written with.
#[derive(Clone, Copy)]
pub(super) struct DueNumber {
    due: MoveNumber,
    /// How many more numbers may start a new count without a warning.
    free: u8,
}

impl DueNumber {
    pub const START: DueNumber = DueNumber {
        due: MoveNumber::new(1),
        free: 0,
    };

    /// After a set-up the count may start anywhere.
    pub const ANY: DueNumber = DueNumber {
        due: MoveNumber::new(0),
        free: 1,
    };

    /// If play starts with a reply, people number that as a move of its own or not, so the second
    /// number is free too.
    pub const ANY_TWO: DueNumber = DueNumber {
        free: 2,
        ..DueNumber::ANY
    };

    #[inline]
    pub fn first(header: Header, start: &impl Engine) -> DueNumber {
        match header.fen {
            None => DueNumber::START,
            Some(_) if start.side() == start.game().first_mover() => DueNumber::ANY,
            Some(_) => DueNumber::ANY_TWO,
        }
    }

    #[inline]
    pub fn expects(self, written: MoveNumber) -> bool {
        self.due == written
    }

    #[inline]
    pub fn advance(&mut self) {
        self.due = self.due.next();
    }

    pub fn before_last_move(self) -> DueNumber {
        DueNumber {
            due: self.due.previous(),
            ..self
        }
    }

    /// The warning, if any, on a number that isn't due or that no move follows at once.
    #[cold]
    pub fn judge(
        &mut self,
        record: ParsedRecord,
        index: usize,
        written: MoveNumber,
    ) -> Option<Diagnostic> {
        let span = record.events[index].span;
        let mut later = record.events[index + 1..].iter().map(|event| event.kind);
        let is_alone = matches!(
            later.find(|kind| !kind.is_remark()),
            None | Some(EventKind::End(_) | EventKind::Close | EventKind::Number { .. })
        );
        if !is_alone {
            let due = self.adopt(written)?;
            let message = format!(
                "the move here is `{due}` by count, not {}",
                written.number()
            );
            Some(Diagnostic::new(Code::MoveNumber, span, message))
        } else if written.is_reply() {
            // `1. ...` stands for the first player's move, and may stand alone.
            None
        } else {
            Some(Diagnostic::new(
                Code::LoneNumber,
                span,
                "no move follows this number",
            ))
        }
    }

    /// Counts on from a written number, so that one slip draws one warning. Returns the number
    /// that was due, if the written one is wrong.
    fn adopt(&mut self, written: MoveNumber) -> Option<MoveNumber> {
        let due = self.due;
        if due.number() == written.number() && due.number() > 0 {
            return None;
        }
        self.due = written;
        if self.free == 0 {
            return Some(due);
        }
        self.free -= 1;
        None
    }
}

/// Follows the numbers that a line's legal moves are written with, to find where they skip.
#[derive(Clone, Copy)]
pub struct WrittenNumbers {
    last: u32,
    /// The last number was out of step, and was not kept.
    is_astray: bool,
}

impl WrittenNumbers {
    pub const START: WrittenNumbers = WrittenNumbers::after(0);

    pub const fn after(last: u32) -> WrittenNumbers {
        WrittenNumbers {
            last,
            is_astray: false,
        }
    }

    /// Whether the count skips to `written`, where `due` is due. Numbers that rise by one but count
    /// plies or lines don't skip. Nor does a `1.`, which would start another game.
    #[inline]
    pub fn skip_to(&mut self, written: MoveNumber, due: MoveNumber) -> bool {
        let number = written.number();
        let is_out_of_step = number != due.number();
        let counts_otherwise = number == self.last + 1
            && (self.is_astray || number < due.number() || written.is_reply() != due.is_reply());
        self.last = number;
        self.is_astray = is_out_of_step && (number <= 1 || counts_otherwise);
        is_out_of_step && !self.is_astray
    }
}

/// The numbers that the tree gives a line's plies: a written one counts after a set-up, and where
/// the numbers skip.
#[derive(Clone, Copy)]
pub struct PlyNumbers {
    /// The move after `plies` plies has `number`.
    plies: usize,
    number: MoveNumber,
    /// A set-up stands after so many plies, and no move has followed it yet.
    restart: Option<usize>,
    written: WrittenNumbers,
}

impl PlyNumbers {
    pub const START: PlyNumbers = PlyNumbers {
        plies: 0,
        number: MoveNumber::new(1),
        restart: None,
        written: WrittenNumbers::START,
    };

    pub fn restart_after(&mut self, plies: usize) {
        self.restart = Some(plies);
    }

    /// A variation replaces the set-ups that follow the move that it replaces.
    pub fn branch_after(&mut self, plies: usize) {
        self.written = WrittenNumbers::START;
        if self.restart != Some(plies) {
            self.restart = None;
        }
    }

    #[inline(always)]
    pub fn of<E: Engine>(&mut self, record: &ParsedRecord, step: &Step<E>) -> MoveNumber {
        let written = MoveNumber::before(*record, step.index).map(|(number, _)| number);
        let due = self.number.at_ply(step.ply - self.plies);
        if self.restart.is_some() {
            let is_reply = step.before.side() != step.before.game().first_mover();
            self.written = WrittenNumbers::after(written.map_or(0, MoveNumber::number));
            self.count_on(step.ply, written, due.for_side(is_reply))
        } else if written.is_some_and(|written| self.written.skip_to(written, due)) {
            self.count_on(step.ply, written, due)
        } else {
            due
        }
    }

    /// Starts a new count at a ply, from its written number if it has one.
    #[cold]
    fn count_on(&mut self, ply: usize, written: Option<MoveNumber>, due: MoveNumber) -> MoveNumber {
        self.number = MoveNumber::from_parts(written.unwrap_or(due).number(), due.is_reply());
        (self.plies, self.restart) = (ply - 1, None);
        self.number
    }
}

#[cfg(test)]
mod tests {
    use super::{DueNumber, MoveNumber};

    #[test]
    fn one_slip_draws_one_warning() {
        let mut due = DueNumber::START;
        assert_eq!(due.adopt(MoveNumber::new(7)), Some(MoveNumber::new(1)));
        due.advance();
        due.advance();
        assert!(due.expects(MoveNumber::new(8)));
    }

    #[test]
    fn only_the_first_number_after_a_setup_is_free() {
        let mut due = DueNumber::ANY;
        assert_eq!(due.adopt(MoveNumber::new(30)), None);
        assert_eq!(due.adopt(MoveNumber::new(40)), Some(MoveNumber::new(30)));
    }
}
