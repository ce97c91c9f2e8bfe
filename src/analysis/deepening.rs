//! Searching again and again with a larger limit or goal, for as long as a budget lasts.

use super::goal::{Goal, Limit, SLIGHT_TEST};
use super::search::{Answer, GaveUp, Search};
use crate::games::{MAN, Side, Stake, Tactics};

/// No search goes further than this, in plies or in depth.
pub(super) const FARTHEST: u8 = 99;

/// No gain is stated unless the defender can't win it back at this depth.
pub(super) const LEAST_TEST: u8 = 4;
/// How much further than a proof a search looks, before it takes the goal to be out of reach.
pub(super) const MARGIN: u8 = 4;

/// A goal that is forced, and a limit within which it is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Proof {
    pub goal: Goal,
    pub limit: Limit,
}

/// What deepening came to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Deepened {
    Forced(Proof),
    /// The defender escapes within this reach, which is the largest that was searched.
    Escaped(u8),
    /// The budget didn't last for the first limit.
    Unknown,
}

impl Deepened {
    pub fn proof(self) -> Option<Proof> {
        match self {
            Deepened::Forced(proof) => Some(proof),
            _ => None,
        }
    }

    pub fn escapes_within(self, reach: u8) -> bool {
        matches!(self, Deepened::Escaped(searched) if searched >= reach)
    }

    /// The largest reach that has an answer.
    pub fn searched(self) -> u8 {
        match self {
            Deepened::Forced(proof) => proof.limit.reach(),
            Deepened::Escaped(reach) => reach,
            Deepened::Unknown => 0,
        }
    }
}

impl<E: Tactics> Search<'_, E> {
    /// As [`Search::forces`]. Most gains fail a slight test, so the full one comes only after it.
    pub fn proves(&mut self, position: &E, goal: Goal, limit: Limit, budget: &mut u64) -> Answer {
        let slight = goal.slightly_tested();
        Ok(self.forces(position, slight, limit, budget)?
            && (slight == goal || self.forces(position, goal, limit, budget)?))
    }

    /// Finds the least limit, from `first` up to a reach of `last`, within which the goal is forced.
    pub fn deepen(
        &mut self,
        position: &E,
        goal: Goal,
        first: Limit,
        last: u8,
        budget: &mut u64,
    ) -> Deepened {
        let mut deepened = Deepened::Unknown;
        for reach in first.reach()..=last.min(FARTHEST) {
            let limit = first.with_reach(reach);
            let is_in_vain =
                limit.plies != Limit::NONE && !can_end_at(position, goal.attacker, reach);
            if is_in_vain && reach > first.reach() {
                deepened = Deepened::Escaped(reach);
                continue;
            }
            match self.proves(position, goal, limit, budget) {
                Ok(true) => return Deepened::Forced(Proof { goal, limit }),
                Ok(false) => deepened = Deepened::Escaped(reach),
                Err(GaveUp) => break,
            }
        }
        deepened
    }

    /// Tries every line, for the shortest win of up to `plies`.
    pub fn wide_win(
        &mut self,
        position: &E,
        attacker: Side,
        plies: u8,
        mut budget: u64,
    ) -> Deepened {
        self.deepen(
            position,
            Goal::game(attacker),
            Limit::plies(0),
            plies,
            &mut budget,
        )
    }

    /// Looks further along forcing lines than along others. A shorter win may be missed.
    pub fn narrow_win(&mut self, position: &E, attacker: Side, mut budget: u64) -> Deepened {
        if position.stake() == Stake::Rows {
            // No move in a race forces a reply.
            return Deepened::Unknown;
        }
        self.deepen(
            position,
            Goal::game(attacker),
            Limit::depth(0),
            FARTHEST,
            &mut budget,
        )
    }

    /// A proof of a win, with the fewest plies that its depth allows.
    pub fn with_plies(&mut self, position: &E, win: Proof, mut budget: u64) -> Option<Proof> {
        let first = Limit {
            plies: 0,
            ..win.limit
        };
        self.deepen(position, win.goal, first, FARTHEST, &mut budget)
            .proof()
    }

    /// Looks for a lead of the attacker's, and then gives the defender ever more depth to win it back.
    /// It must stand a test of [`LEAST_TEST`], and any up to the goal's that `testing` lasts for.
    pub fn tested_gain(
        &mut self,
        position: &E,
        goal: Goal,
        mut finding: u64,
        mut testing: u64,
    ) -> Option<Proof> {
        let slight = goal.slightly_tested();
        let mut proof = self
            .deepen(position, slight, Limit::depth(0), FARTHEST, &mut finding)
            .proof()?;
        for test in (SLIGHT_TEST + 2..=goal.test?).step_by(2) {
            let last = proof.limit.depth + MARGIN;
            match self.deepen(position, goal.tested(test), proof.limit, last, &mut testing) {
                Deepened::Forced(tested) => proof = tested,
                Deepened::Unknown if test > LEAST_TEST => break,
                _ => return None,
            }
        }
        Some(proof)
    }

    /// The greatest lead that is forced, in whole men more than `base`.
    pub fn raise(
        &mut self,
        position: &E,
        mut proof: Proof,
        base: i32,
        further: u8,
        mut budget: u64,
    ) -> Proof {
        /// Where every line wins, any lead counts as forced.
        const MOST_MEN: i32 = 30;
        for men in (proof.goal.lead - base) / MAN + 1..=MOST_MEN {
            let goal = Goal {
                lead: base + men * MAN,
                ..proof.goal
            };
            let last = proof.limit.depth.saturating_add(further);
            match self
                .deepen(position, goal, proof.limit, last, &mut budget)
                .proof()
            {
                Some(greater) => proof = greater,
                None => break,
            }
        }
        proof
    }
}

/// Whether the attacker could win with the last of so many plies. A player wins by his own move,
/// unless the aim is to have none left.
fn can_end_at<E: Tactics>(position: &E, attacker: Side, plies: u8) -> bool {
    let is_own_move = (plies % 2 == 1) == (position.side() == attacker);
    is_own_move != (position.stake() == Stake::Nothing)
}
