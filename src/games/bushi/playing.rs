//! Listing the legal turns of a position, and playing one.

use super::moves::Turn;
use super::position::Position;
use crate::games::{Counting, Playable, Side, key};

impl Playable for Position {
    type Turn = Turn;

    #[inline]
    fn side(&self) -> Side {
        self.side
    }

    fn legal_moves(&self, _: Counting, out: &mut Vec<Turn>) {
        if self.winner().is_some() {
            return;
        }
        let before = out.len();
        self.each_journey(None, |journey| out.push(Turn::of(journey)));
        if out.len() == before {
            out.push(Turn::PASS);
        }
    }

    #[inline]
    fn with_bonuses(&self, turn: Turn, out: &mut Vec<Turn>) {
        let Some(main) = turn
            .main
            .filter(|&main| self.earns_bonus(main) && turn.bonus.is_none())
        else {
            return;
        };
        let next = self.after_journey(main);
        if next.winner().is_none() {
            next.each_journey(main.to, |bonus| {
                out.push(Turn {
                    main: Some(main),
                    bonus: Some(bonus),
                })
            });
        }
    }

    #[inline(always)]
    fn apply(&mut self, turn: Turn) {
        if let Some(main) = turn.main {
            self.make(main);
        }
        if let Some(bonus) = turn.bonus {
            self.make(bonus);
        }
        self.side = self.side.opponent();
    }

    #[inline]
    fn winner(&self) -> Option<Side> {
        [Side::White, Side::Black]
            .into_iter()
            .find(|&side| self.has_won(side))
    }

    #[inline]
    fn state_hash(&self) -> u64 {
        let (fours, _) = self.barred.as_chunks::<4>();
        let memory = fours.iter().map(|four| {
            four.iter()
                .fold(0, |word, &set| word << 16 | u64::from(set))
        });
        memory.fold(self.place_hash ^ self.side as u64, key::stir)
    }
}
