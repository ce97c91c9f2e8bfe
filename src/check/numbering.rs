//! Keeping count of move numbers. They never decide whose turn it is.

/// The number that the next move should have.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    /// Twice the move's number, plus one for a reply.
    half_moves: u64,
    /// How many more numbers may start a new count without a warning.
    free: u8,
}

impl Numbering {
    pub const START: Numbering = Numbering {
        half_moves: 2,
        free: 0,
    };

    /// After a set-up the count may start anywhere. If it starts with a reply, people number that
    /// as a move of its own or not, so the second number is free too.
    pub fn from_setup(starts_with_reply: bool) -> Numbering {
        Numbering {
            half_moves: 0,
            free: 1 + u8::from(starts_with_reply),
        }
    }

    #[inline]
    pub fn expects(self, value: u32, reply: bool) -> bool {
        self.half_moves == 2 * u64::from(value) + u64::from(reply)
    }

    #[inline]
    pub fn advance(&mut self) {
        self.half_moves += 1;
    }

    pub fn before_last_move(self) -> Numbering {
        Numbering {
            half_moves: self.half_moves.saturating_sub(1),
            ..self
        }
    }

    /// Counts on from a written number, so that one slip draws one warning. Returns the number
    /// that was due, if the written one is wrong.
    pub fn adopt(&mut self, value: u32, reply: bool) -> Option<String> {
        let due = self.half_moves;
        if due / 2 == u64::from(value) && due > 1 {
            return None;
        }
        self.half_moves = 2 * u64::from(value) + u64::from(reply);
        match self.free.checked_sub(1) {
            Some(free) => {
                self.free = free;
                None
            }
            None => Some(format!(
                "{}{}",
                due / 2,
                if due % 2 == 1 { "..." } else { "." }
            )),
        }
    }
}
