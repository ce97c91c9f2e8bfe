//! From a turn to a [`Play`], which has the whole route.

use super::cell::Cell;
use super::moves::{Journey, MayJump, Turn};
use super::position::Position;
use crate::games::{Play, PlayKind};
use crate::syntax::{Leg, WrittenMove};
use smallvec::{SmallVec, smallvec};

impl Position {
    pub(super) fn play_of(&self, turn: Turn, written: Option<WrittenMove>) -> Play {
        let Some(main) = turn.main else {
            return Play::new(self.side, PlayKind::Pass, SmallVec::new());
        };
        let mut play = self.play_of_journey(main, written.map(|written| written.main));
        if let Some(bonus) = turn.bonus {
            play.bonus = Some(
                self.after_journey(main)
                    .play_of_journey(bonus, written.and_then(|written| written.bonus))
                    .into(),
            );
        }
        play
    }

    pub(super) fn play_of_journey(&self, journey: Journey, leg: Option<Leg>) -> Play {
        let Some(to) = journey.to else {
            return Play::new(self.side, PlayKind::Leave, smallvec![journey.from.square()]);
        };
        if journey.from.reach(to).distance == 1 {
            return Play::new(
                self.side,
                PlayKind::Slide,
                smallvec![journey.from.square(), to.square()],
            );
        }
        let cells: SmallVec<[Cell; 16]> = match leg {
            Some(leg) if leg.squares.len() > 2 || journey.well_spelled => leg
                .squares
                .iter()
                .filter_map(|&name| Cell::named(name))
                .collect(),
            _ => {
                let mut chains = self
                    .chains_between(journey.from, to, MayJump::AnyPiece)
                    .into_iter();
                chains
                    .find(|chain| chain.opponent == journey.opponent)
                    .map(|chain| chain.cells)
                    .unwrap_or_default()
            }
        };
        Play {
            over: cells
                .windows(2)
                .filter_map(|pair| pair[0].reach(pair[1]).over)
                .map(Cell::square)
                .collect(),
            needs_route: true,
            ends_over_opponent: journey.opponent.is_some(),
            ..Play::new(
                self.side,
                PlayKind::Jump,
                cells.iter().map(|cell| cell.square()).collect(),
            )
        }
    }
}
