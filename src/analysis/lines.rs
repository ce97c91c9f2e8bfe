//! From a proof to what people are shown: the first moves that work, and a best line.

use super::deepening::Proof;
use super::fact::{Fact, Prize};
use super::goal::{Goal, Limit, lead_of};
use super::search::{Answer, GaveUp, Search};
use crate::games::{Engine, MAN, Piece, PieceKind, Played, Side, Tactics};
use std::collections::HashSet;

/// A fact, and the line that shows it.
pub(super) struct Shown {
    pub fact: Fact,
    pub line: Vec<Played>,
}

/// The first turns that force a goal, and whether the budget lasted for all the others.
pub(super) struct Keys<T> {
    pub turns: Vec<T>,
    pub are_all: bool,
}

impl<E: Tactics> Search<'_, E> {
    /// Whether the goal is forced once this turn is played.
    pub fn proves_after(
        &mut self,
        position: &E,
        turn: E::Turn,
        Proof { goal, limit }: Proof,
        budget: &mut u64,
    ) -> Answer {
        match limit.after(goal.cost_of(position, turn)) {
            Some(left) => self.proves(&position.after(turn), goal, left, budget),
            None => Ok(false),
        }
    }

    /// One turn for each position that it leads to, those that need the least depth first. The
    /// depth goes `further` beyond the proof's, if the budget lasts.
    pub fn keys(
        &mut self,
        position: &E,
        proof: Proof,
        further: u8,
        mut budget: u64,
    ) -> Answer<Keys<E::Turn>> {
        let first = self.deciding_turn(position, proof)?;
        let mut others = distinct_turns(position);
        let is_first = |turn: &E::Turn| position.after(*turn) == position.after(first);
        let mut turns: Vec<_> = others.extract_if(.., |turn| is_first(turn)).collect();
        let mut are_all = true;
        for more in 0..=further {
            let limit = proof.limit.with_reach(proof.limit.reach() + more);
            turns.extend(others.extract_if(.., |turn| {
                let answer =
                    self.proves_after(position, *turn, Proof { limit, ..proof }, &mut budget);
                are_all &= answer.is_ok() || more > 0;
                answer == Ok(true)
            }));
        }
        Ok(Keys { turns, are_all })
    }

    /// A turn of the attacker's by which a proof holds. There is one, so it needs no budget.
    fn deciding_turn(&mut self, position: &E, proof: Proof) -> Answer<E::Turn> {
        for turn in self.turns_for(position, proof.goal) {
            if self.proves_after(position, turn, proof, &mut { u64::MAX })? {
                return Ok(turn);
            }
        }
        Err(GaveUp)
    }

    /// The defence that gives up the least, and of those one that holds out longest.
    fn best_defence(&mut self, position: &E, proof: Proof, budget: &mut u64) -> Answer<E::Turn> {
        let Proof { goal, limit } = proof;
        let greater = (!goal.is_game()).then(|| Proof {
            goal: Goal {
                lead: goal.lead + MAN,
                ..goal
            },
            limit,
        });
        let sooner = limit.reach().checked_sub(1).map(|reach| Proof {
            goal,
            limit: limit.with_reach(reach),
        });
        let turns = self.turns_for(position, goal);
        if let [only] = turns[..] {
            return Ok(only);
        }
        let mut merit = |turn: &E::Turn| {
            let escapes = |proof: Option<Proof>| {
                proof.is_some_and(|proof| {
                    self.proves_after(position, *turn, proof, budget) == Ok(false)
                })
            };
            (
                [greater, sooner].map(escapes),
                !position.after(*turn).must_capture(),
            )
        };
        turns
            .iter()
            .copied()
            .min_by_key(|turn| std::cmp::Reverse(merit(turn)))
            .ok_or(GaveUp)
    }

    /// The turns up to where the goal is reached. They start with `first`, if that is given.
    fn line(
        &mut self,
        position: &E,
        mut proof: Proof,
        mut first: Option<E::Turn>,
        mut budget: u64,
    ) -> Answer<Vec<E::Turn>> {
        let (mut position, mut line, goal) = (position.clone(), Vec::new(), proof.goal);
        while first.is_some() || !self.has_reached(&position, goal, &mut { u64::MAX })? {
            if first.is_none() {
                let (least, last) = (proof.limit.with_reach(0), proof.limit.reach());
                proof = self
                    .deepen(&position, goal, least, last, &mut budget)
                    .proof()
                    .unwrap_or(proof);
            }
            let turn = match first.take() {
                Some(turn) => turn,
                None if position.side() == goal.attacker => self.deciding_turn(&position, proof)?,
                None => self.best_defence(&position, proof, &mut budget)?,
            };
            proof.limit = proof
                .limit
                .after(goal.cost_of(&position, turn))
                .ok_or(GaveUp)?;
            position.apply(turn);
            line.push(turn);
        }
        Ok(line)
    }
}

impl<E: Tactics + Engine> Search<'_, E> {
    /// What a proof shows, and a best line. A gain is counted from a lead of `base`.
    pub fn show(
        &mut self,
        position: &E,
        proof: Proof,
        first: Option<E::Turn>,
        base: i32,
        budget: u64,
    ) -> Answer<Shown> {
        let Proof { goal, limit } = proof;
        let line = self.line(position, proof, first, budget)?;
        let end = line
            .iter()
            .fold(position.clone(), |position, &turn| position.after(turn));
        let prize = if goal.is_game() {
            Prize::Game {
                plies: limit.plies,
                is_fewest: limit.depth == Limit::NONE,
            }
        } else {
            // A line that wins may end short of the lead.
            let tenths = goal.lead.min(lead_of(&end, goal.attacker)) - base;
            Prize::Men {
                tenths,
                counts_a_king: kings(position) != kings(&end),
            }
        };
        let fact = Fact {
            side: goal.attacker,
            prize,
        };
        Ok(Shown {
            fact,
            line: played(position, &line),
        })
    }
}

fn kings(position: &impl Engine) -> [usize; 2] {
    [Side::White, Side::Black].map(|side| {
        position.piece_count(Piece {
            side,
            kind: PieceKind::King,
        })
    })
}

/// The legal turns, one for each position that they lead to.
pub(super) fn distinct_turns<E: Tactics>(position: &E) -> Vec<E::Turn> {
    let (mut turns, mut seen) = (position.turns(), HashSet::new());
    turns.retain(|&turn| seen.insert(position.after(turn).state_hash()));
    turns
}

/// The turns of a line with their routes and positions.
pub(super) fn played<E: Engine>(position: &E, line: &[E::Turn]) -> Vec<Played> {
    let mut position = position.clone();
    let step = |&turn: &E::Turn| {
        let play = position.describe(turn, None);
        position.apply(turn);
        Played {
            play,
            position: position.clone().into(),
        }
    };
    line.iter().map(step).collect()
}
