//! How games ended, one by one and added up.

use crate::board::Side;
use crate::syntax::{Score, is_weighted_draw};

/// How one game ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Finish {
    Won(Side),
    Drawn,
    /// Unfinished, forfeited by both, or with no result that names a winner.
    Open,
}

impl Finish {
    pub fn of(winner: Option<Side>, result: Option<&str>) -> Finish {
        let is_draw = |text| Score::parse(text) == Some(Score::Draw) || is_weighted_draw(text);
        match winner {
            Some(side) => Finish::Won(side),
            None if result.is_some_and(is_draw) => Finish::Drawn,
            None => Finish::Open,
        }
    }
}

/// How some games ended. A game with no result is neither a win nor a draw.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    games: usize,
    wins: [usize; 2],
    draws: usize,
}

impl Results {
    /// How many games there are, with a result or not.
    pub fn games(self) -> usize {
        self.games
    }

    /// How many of them a side won.
    pub fn wins(self, side: Side) -> usize {
        self.wins[side as usize]
    }

    /// How many were drawn.
    pub fn draws(self) -> usize {
        self.draws
    }

    pub(crate) fn add(&mut self, finish: Finish) {
        self.games += 1;
        match finish {
            Finish::Won(side) => self.wins[side as usize] += 1,
            Finish::Drawn => self.draws += 1,
            Finish::Open => {}
        }
    }
}
