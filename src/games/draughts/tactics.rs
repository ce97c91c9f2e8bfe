//! What a search asks of a draughts position.

use super::bits::Bits;
use super::position::{Draughts, Turn};
use super::variant::Goal;
use crate::games::{Counting, MAN, Side, Stake, Tactics};

impl<B: Bits> Draughts<B> {
    #[inline(always)]
    fn worth(&self, pieces: B) -> i32 {
        let mut worth = pieces.count() as i32 * MAN;
        for _ in (pieces & self.kings).bits() {
            worth += self.variant.king_worth - MAN;
        }
        worth
    }
}

impl<B: Bits> Tactics for Draughts<B> {
    type Duty = B;

    fn stake(&self) -> Stake {
        if self.variant.goal == Goal::GiveAway {
            Stake::Nothing
        } else {
            Stake::Men
        }
    }

    #[inline(always)]
    fn add_turns(&self, capturers: B, out: &mut Vec<Turn<B>>) -> u32 {
        self.generate(capturers, Counting::Outcomes, out)
    }

    /// Giving up two men for a king is a gain, if a king is worth more than three.
    fn least_gain(&self) -> i32 {
        match self.variant.king_worth - 3 * MAN {
            surplus @ 1..MAN => surplus,
            _ => MAN,
        }
    }

    fn lead(&self) -> i32 {
        self.worth(self.own) - self.worth(self.other)
    }

    #[inline(always)]
    fn gain(&self, turn: Turn<B>) -> i32 {
        let crowns = turn.ends_as_king && !self.kings.has(turn.from);
        let taken = if turn.is_capture() {
            self.worth(turn.captured)
        } else {
            0
        };
        taken + i32::from(crowns) * (self.variant.king_worth - MAN)
    }

    #[inline(always)]
    fn duty(&self) -> B {
        self.capturers()
    }

    #[inline(always)]
    fn is_attacked(&self) -> bool {
        let turned = Draughts {
            own: self.other,
            other: self.own,
            side: self.side.opponent(),
            ..*self
        };
        turned.must_capture()
    }

    #[inline(always)]
    fn is_run(&self, turn: Turn<B>) -> bool {
        B::narrow(self.layout.near_far_row[self.side as usize]).has(turn.to)
            && !self.kings.has(turn.from)
    }

    #[inline(always)]
    fn allows(&self, turn: Turn<B>) -> bool {
        turn == self.slide(turn.from, turn.to)
            && !self.is_broken_through()
            && self.can_slide(turn.from, turn.to)
    }

    #[inline(always)]
    fn likeness(turn: Turn<B>) -> u16 {
        u16::from(turn.from) << 7 | u16::from(turn.to)
    }

    #[inline(always)]
    fn fewest_turns_to_win(&self, _: Side) -> u8 {
        // The other side's capture can leave a player with nothing to give away.
        u8::from(self.variant.goal != Goal::GiveAway)
    }
}
