//! What a search asks of a Bushi position.

use super::moves::{Journey, MayJump, Turn};
use super::position::Position;
use crate::games::{Counting, Playable, Side, Stake, Tactics};

impl Position {
    #[inline(always)]
    fn rows_gained(&self, journey: Journey) -> i32 {
        let before = i32::from(journey.from.rows_to_go(self.side));
        match journey.to {
            Some(to) => before - i32::from(to.rows_to_go(self.side)),
            None => self.rows_for_leaving().into(),
        }
    }

    #[inline]
    fn allows_journey(&self, journey: Journey, may_jump: MayJump) -> bool {
        let mut is_legal = false;
        if self.held[self.side as usize].has(journey.from) {
            match journey.to {
                None => return journey.from.is_far_for(self.side),
                Some(to) if self.at(to).is_some() || self.is_frozen(journey.from) => {}
                Some(to) if journey.from.neighbours().has(to) => return true,
                Some(_) => {
                    self.each_jump(journey.from, may_jump, |legal| is_legal |= legal == journey)
                }
            }
        }
        is_legal
    }
}

impl Tactics for Position {
    type Duty = ();

    fn stake(&self) -> Stake {
        Stake::Rows
    }

    /// There can be thousands of turns, of which a search may try only one.
    #[inline]
    fn add_turns(&self, (): (), out: &mut Vec<Turn>) -> u32 {
        const TURNS_FOR_A_POSITION: usize = 4;
        let first = out.len();
        self.legal_turns(Counting::Outcomes, out);
        ((out.len() - first) / TURNS_FOR_A_POSITION) as u32
    }

    fn lead(&self) -> i32 {
        i32::from(self.ground(self.side.opponent())) - i32::from(self.ground(self.side))
    }

    #[inline(always)]
    fn gain(&self, turn: Turn) -> i32 {
        let rows =
            |journey: Option<Journey>| journey.map_or(0, |journey| self.rows_gained(journey));
        rows(turn.main) + rows(turn.bonus)
    }

    #[inline]
    fn allows(&self, turn: Turn) -> bool {
        let Some(main) = turn.main else { return false };
        self.winner().is_none()
            && self.allows_journey(main, MayJump::AnyPiece)
            && turn.bonus.is_none_or(|bonus| {
                let next = self.after_journey(main);
                next.winner().is_none() && next.allows_journey(bonus, MayJump::OwnPieces)
            })
    }

    #[inline(always)]
    fn likeness(turn: Turn) -> u16 {
        let ends = |main: Journey| main.from.index() << 7 | main.to.map_or(0, |to| to.index());
        turn.main.map_or(0, ends) as u16
    }

    #[inline(always)]
    fn fewest_turns_to_win(&self, side: Side) -> u8 {
        let (on_board, on_the_way) = (self.on_board[side as usize], self.on_the_way[side as usize]);
        if self.options.wins_across() {
            return on_the_way.div_ceil(2);
        }
        // A turn has two moves at most, and only one can leave. The last piece has no bonus.
        on_board.max((on_board + on_the_way + 1).div_ceil(2))
    }
}
