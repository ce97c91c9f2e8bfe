//! Holding written move numbers to the count. They never decide whose turn it is.

use super::MoveNumber;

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

    /// Counts on from a written number, so that one slip draws one warning. Returns the number
    /// that was due, if the written one is wrong.
    pub fn adopt(&mut self, written: MoveNumber) -> Option<MoveNumber> {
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
