//! Solving a position: a win first, then a loss of the game, then a gain, then a loss of material.

use super::deepening::{Deepened, FARTHEST, Proof};
use super::fact::Prize;
use super::goal::{Goal, Limit, lead_of};
use super::lines::{Shown, distinct_turns};
use super::search::{Answer, GaveUp, Search};
use super::{Fact, Solution, SolveError, Solver, judge};
use crate::games::{Engine, Played, Position, Side, Stake, Tactics};

/// The positions that one step of solving may visit, at the default effort.
const POSITIONS: u64 = 2_000_000;
/// The most that trying every line to a given depth may visit.
const MOST_POSITIONS: u64 = 1_000_000_000;
const TABLE_ENTRIES: u64 = 1 << 16;
/// The greatest depth at which the defender tries to win a gain back.
pub(super) const TEST: u8 = 6;
/// How much deeper than the first key the others are looked for.
pub(super) const FURTHER: u8 = 2;
/// Any jump gains a row on a slide, so only more is worth saying.
pub(super) const LEAST_ROWS: i32 = 2;

/// A solution in the engine's terms.
pub(super) struct Solved<T> {
    pub fact: Fact,
    /// A gain of rows has none.
    pub proof: Option<Proof>,
    pub keys: Vec<T>,
    pub line: Vec<Played>,
}

pub(super) fn of<E: Tactics + Engine>(
    position: &E,
    recorded: &[Position],
    solver: &Solver,
) -> Result<Solution, SolveError> {
    let (mut search, budget) = (solver.search(TABLE_ENTRIES), solver.budget(POSITIONS));
    let mut wide = match solver.depth {
        Some(plies) => search.every_line(position, plies as u8, solver.budget(MOST_POSITIONS))?,
        None => search.wide_win(position, position.side(), FARTHEST, budget),
    };
    let solved = search
        .solve(position, &mut wide, solver.depth, budget)
        .unwrap_or(None);
    let verdict = judge::verdict(&mut search, position, recorded, solved.as_ref(), budget);
    if search.is_stopped() {
        return Err(SolveError::Stopped);
    }
    let (fact, keys, line) =
        solved.map_or_else(Default::default, |it| (Some(it.fact), it.keys, it.line));
    Ok(Solution {
        position: position.clone().into(),
        fact,
        keys: keys
            .into_iter()
            .map(|key| position.describe(key, None))
            .collect(),
        line,
        depth: wide.searched(),
        visited: search.visited,
        verdict,
    })
}

impl<E: Tactics + Engine> Search<'_, E> {
    /// As [`Search::wide_win`], but it refuses as soon as it is plain that `most` won't do.
    fn every_line(&mut self, position: &E, plies: u8, most: u64) -> Result<Deepened, SolveError> {
        let (goal, mut left, mut earlier) = (Goal::game(position.side()), most, most);
        let mut searched = 0;
        while searched < plies {
            let (last, before) = (plies.min(searched + 2), left);
            match self.deepen(position, goal, Limit::plies(searched), last, &mut left) {
                Deepened::Forced(win) => return Ok(Deepened::Forced(win)),
                deepened if deepened.escapes_within(last) => searched = last,
                _ => break,
            }
            // Early steps are cheap, and say little of how the later ones will grow.
            let spent = before - left;
            let growth = spent as f64 / std::mem::replace(&mut earlier, spent.max(1)) as f64;
            let steps = (plies - searched).div_ceil(2);
            if spent > most / 100 && spent as f64 * growth.powi(steps.into()) > 10.0 * most as f64 {
                break;
            }
        }
        match searched == plies {
            true => Ok(Deepened::Escaped(plies)),
            false if self.is_stopped() => Err(SolveError::Stopped),
            false => Err(SolveError::TooDeep {
                wanted: plies.into(),
                searched: searched.into(),
            }),
        }
    }

    /// `wide` is what trying every line for the mover's win has come to.
    fn solve(
        &mut self,
        position: &E,
        wide: &mut Deepened,
        depth: Option<usize>,
        budget: u64,
    ) -> Answer<Option<Solved<E::Turn>>> {
        let (mover, other) = (position.side(), position.side().opponent());
        let mut win = wide.proof();
        if win.is_none() && depth.is_none() {
            win = self.longer_win(position, mover, wide, budget);
        }
        if win.is_none() {
            let plies = depth.map_or(FARTHEST, |plies| plies as u8);
            let mut wide = self.wide_win(position, other, plies, budget / 4);
            win = wide.proof();
            if win.is_none() && depth.is_none() {
                win = self.longer_win(position, other, &mut wide, budget / 4);
            }
        }
        let proof = match (win, position.stake()) {
            (None, Stake::Rows) => return self.solve_race(position),
            (None, Stake::Men) => self
                .gain(position, mover, budget)
                .or_else(|| self.gain(position, other, budget / 4))
                .map(|gain| depth.map_or_else(|| self.as_win(position, gain, budget), |_| gain)),
            _ => win,
        };
        // Every key of an exact win is wanted, and trying them costs about as much as one ply more.
        let keys_budget = match (win, depth) {
            (Some(_), Some(_)) => u64::MAX,
            (Some(win), None) if win.limit.depth == Limit::NONE => 16 * budget,
            _ => budget,
        };
        let solved = proof
            .map(|proof| self.solved(position, proof, keys_budget))
            .transpose()?;
        Ok(solved.filter(|solved| !solved.fact.gains_less_than(position.least_gain())))
    }

    /// A win counts as a gain, so the proof of a gain may be one of a win.
    fn as_win(&mut self, position: &E, gain: Proof, mut budget: u64) -> Proof {
        let win = Proof {
            goal: Goal::game(gain.goal.attacker),
            ..gain
        };
        let is_won = self.forces(position, win.goal, win.limit, &mut budget) == Ok(true);
        is_won
            .then(|| self.with_plies(position, win, budget))
            .flatten()
            .unwrap_or(gain)
    }

    /// A win beyond the plies that `wide` has covered. Once one is found, every line is tried further.
    fn longer_win(
        &mut self,
        position: &E,
        attacker: Side,
        wide: &mut Deepened,
        budget: u64,
    ) -> Option<Proof> {
        let narrow = self.narrow_win(position, attacker, budget / 2).proof()?;
        let narrow = self.with_plies(position, narrow, 2 * budget)?;
        let first = Limit::plies(wide.searched());
        match self.deepen(
            position,
            narrow.goal,
            first,
            narrow.limit.plies,
            &mut (2 * budget),
        ) {
            Deepened::Unknown => {}
            further => *wide = further,
        }
        wide.proof().or(Some(narrow))
    }

    /// The most material that one side can force.
    fn gain(&mut self, position: &E, attacker: Side, budget: u64) -> Option<Proof> {
        let base = lead_of(position, attacker);
        let goal = Goal::gain(attacker, base + position.least_gain(), TEST);
        let proof = self.tested_gain(position, goal, budget, 2 * budget)?;
        Some(self.raise(position, proof, base, FARTHEST, budget))
    }

    fn solved(&mut self, position: &E, proof: Proof, budget: u64) -> Answer<Solved<E::Turn>> {
        let attacker = proof.goal.attacker;
        let (mut keys, mut are_all) = (Vec::new(), true);
        if position.side() == attacker {
            let further = if proof.goal.is_game() { 0 } else { FURTHER };
            let found = self.keys(position, proof, further, budget)?;
            (keys, are_all) = (found.turns, found.are_all);
        }
        let base = lead_of(position, attacker);
        let Shown { mut fact, line } =
            self.show(position, proof, keys.first().copied(), base, budget)?;
        if let Prize::Game { is_fewest, .. } = &mut fact.prize {
            *is_fewest &= are_all;
        }
        Ok(Solved {
            fact,
            proof: Some(proof),
            keys,
            line,
        })
    }

    fn solve_race(&mut self, position: &E) -> Answer<Option<Solved<E::Turn>>> {
        let turns = distinct_turns(position);
        let best = self
            .worth(position, &turns)?
            .zip(self.worth_without_a_jump(position)?);
        let Some((best, plain)) = best.filter(|(best, plain)| best - plain >= LEAST_ROWS) else {
            return Ok(None);
        };
        let keys = self.turns_worth(position, &turns, best)?;
        let Shown { fact, line } =
            self.show_rows(position, *keys.first().ok_or(GaveUp)?, best - plain);
        Ok(Some(Solved {
            fact,
            proof: None,
            keys,
            line,
        }))
    }
}
