//! How games ended, one by one and added up.

use super::bye::is_bye;
use crate::board::Side;
use crate::check::Overrides;
use crate::diagnostic::Code;
use crate::record::{Record, Script};
use crate::repair::replay_as;
use crate::syntax::{Score, TagRole, is_weighted_draw};

/// How one game ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Finish {
    Won(Side),
    Drawn,
    /// Both players forfeited it.
    LostByBoth,
    /// Unfinished, or with no result that names a winner.
    Open,
}

impl Finish {
    pub fn of(winner: Option<Side>, result: Option<&str>) -> Finish {
        if let Some(side) = winner {
            return Finish::Won(side);
        }
        match result.and_then(Score::parse) {
            Some(Score::Draw) => Finish::Drawn,
            Some(Score::DoubleForfeit) => Finish::LostByBoth,
            None if result.is_some_and(is_weighted_draw) => Finish::Drawn,
            _ => Finish::Open,
        }
    }

    /// What a record adds to the results of the two colours.
    pub fn by_colour(record: &Record) -> Finish {
        Finish::of(record.winner(), record.result())
            .unless_bye(record.plies(), |role| record.tag_for(role))
    }

    /// A bye gives a player points, but says nothing of either colour.
    pub fn unless_bye<'a>(
        self,
        plies: usize,
        tag_for: impl Fn(TagRole) -> Option<&'a str>,
    ) -> Finish {
        let is_absent = |role| tag_for(role).is_some_and(|name| is_bye(name, plies));
        if plies == 0 && (is_absent(TagRole::White) || is_absent(TagRole::Black)) {
            Finish::Open
        } else {
            self
        }
    }
}

impl Record {
    /// Whether who won rests on the guess of its game.
    pub(super) fn is_winner_guessed(&self) -> bool {
        let mut findings = self.diagnostics().iter();
        findings.any(|found| found.code == Code::AssumedGame) && {
            let script = Script::of(self);
            replay_as(script.parsed(), self.game(), &Overrides::default(), &mut ())
                .is_winner_guessed(script.parsed())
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
            Finish::LostByBoth | Finish::Open => {}
        }
    }
}
