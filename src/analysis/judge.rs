//! The verdict on a recorded solution.
//!
//! A line is refuted only if a defence escapes a search that is deep enough to hold the whole line
//! and more. A book's long solution is beyond that, and stays unproven.

use super::Verdict;
use super::course::Course;
use super::deepening::{Deepened, FARTHEST, LEAST_TEST, MARGIN, Proof};
use super::goal::{Goal, Limit};
use super::lines::{distinct_turns, played};
use super::search::{Answer, GaveUp, Search};
use super::solve::{FURTHER, LEAST_ROWS, Solved, TEST};
use crate::games::{Engine, Position, Stake, Tactics};
use crate::record::Record;
use crate::syntax::Score;

/// The position after each move of a record's solution. There are none if it can't be judged: it
/// has a fault or a set-up, or the task is to draw or to lose.
pub(super) fn recorded_solution(record: &Record, start: &Position) -> Vec<Position> {
    let is_lost = record.winner() == Some(start.side_to_move().opponent());
    let moves = record.main_line().moves();
    if is_lost || record.score() == Some(Score::Draw) || moves.len() > FARTHEST.into() {
        return Vec::new();
    }
    let positions = moves.iter().map(|turn| {
        turn.position()
            .filter(|_| turn.setups().is_empty())
            .cloned()
    });
    positions.collect::<Option<_>>().unwrap_or_default()
}

pub(super) fn verdict<E: Tactics + Engine>(
    search: &mut Search<E>,
    position: &E,
    recorded: &[Position],
    solved: Option<&Solved<E::Turn>>,
    budget: u64,
) -> Option<Verdict> {
    let claim = Course::new(position, recorded);
    if recorded.is_empty() || claim.turns.len() < recorded.len() {
        return None;
    }
    let solved = solved.filter(|solved| !solved.keys.is_empty());
    if let Some(solved) = solved
        && solved.line.iter().map(|step| &step.position).eq(recorded)
    {
        return Some(claim.by_keys(&solved.keys));
    }
    Some(
        claim
            .judge(search, solved, budget)
            .unwrap_or(Verdict::Unproven),
    )
}

impl<E: Tactics + Engine> Course<E> {
    fn start(&self) -> &E {
        &self.positions[0]
    }

    fn end(&self) -> &E {
        &self.positions[self.turns.len()]
    }

    fn starts_with(&self, turn: E::Turn) -> bool {
        self.start().after(turn) == self.positions[1]
    }

    /// For a line that is forced, given the first moves that do at least as well as its own.
    fn by_keys(&self, keys: &[E::Turn]) -> Verdict {
        let others = keys.iter().filter(|&&key| !self.starts_with(key));
        let cooks: Vec<_> = others
            .map(|&key| self.start().describe(key, None))
            .collect();
        if cooks.is_empty() {
            Verdict::Holds
        } else {
            Verdict::Cooked(cooks)
        }
    }

    fn judge(
        &self,
        search: &mut Search<E>,
        solved: Option<&Solved<E::Turn>>,
        budget: u64,
    ) -> Answer<Verdict> {
        let best = solved
            .and_then(|solved| solved.proof)
            .map(|proof| proof.goal);
        let is_key =
            solved.is_some_and(|solved| solved.keys.iter().any(|&key| self.starts_with(key)));
        let Some(goal) = self.reached(search, budget)?.or(best) else {
            return solved.map_or(Ok(Verdict::Unproven), |solved| {
                self.judge_race(search, solved)
            });
        };
        let proof = match self.follow(search, goal, 4 * budget)? {
            Ok(proof) => proof,
            // The key is the best that was found, so the line only shows a weak defence.
            Err(_) if is_key && best.is_some_and(|best| best.lead < goal.lead) => {
                return Ok(Verdict::Unproven);
            }
            Err(failure) => return self.refutation(search, failure, budget),
        };
        if let Some(solved) = solved
            && best.is_some_and(|best| best.lead >= goal.lead)
        {
            return Ok(self.by_keys(&solved.keys));
        }
        // Following the line has shown more than solving did, so it must stand the same test.
        let (goal, last) = (goal.tested(TEST), proof.limit.reach() + MARGIN);
        let proof = search
            .deepen(self.start(), goal, proof.limit, last, &mut (2 * budget))
            .proof()
            .ok_or(GaveUp)?;
        let keys = search.keys(
            self.start(),
            proof,
            FURTHER * u8::from(!goal.is_game()),
            budget,
        )?;
        Ok(match self.by_keys(&keys.turns) {
            Verdict::Holds if !keys.are_all => Verdict::Unproven,
            verdict => verdict,
        })
    }

    /// What the line has won or gained at its end, once any captures that are due are made. Of a gain
    /// that is partly won back, only the rest counts.
    fn reached(&self, search: &mut Search<E>, mut budget: u64) -> Answer<Option<Goal>> {
        let (solver, base, end) = (self.start().side(), self.start().lead(), self.end());
        let limit = Limit::depth(0);
        if search.forces(end, Goal::game(solver), limit, &mut budget)? {
            return Ok(Some(Goal::game(solver)));
        }
        let goal = Goal::gain(solver, base + end.least_gain(), LEAST_TEST);
        if end.stake() != Stake::Men || !search.forces(end, goal.tested(0), limit, &mut budget)? {
            return Ok(None);
        }
        Ok(Some(
            match search.proves(end, goal, limit, &mut budget)? {
                true => {
                    search
                        .raise(end, Proof { goal, limit }, base, 0, budget)
                        .goal
                }
                false => goal,
            },
        ))
    }

    /// Proves that the goal is still forced after each of the solver's moves. Otherwise it gives the
    /// first move after which it isn't, with the goal and a limit that the defender escapes.
    fn follow(
        &self,
        search: &mut Search<E>,
        goal: Goal,
        mut budget: u64,
    ) -> Answer<Result<Proof, (usize, Proof)>> {
        let mut whole = None;
        for index in (0..self.turns.len()).step_by(2) {
            let rest = self.positions.iter().zip(&self.turns).skip(index + 1);
            let (first, needed) = match self.start().stake() {
                Stake::Rows => (Limit::plies(0), rest.count()),
                _ => (
                    Limit::depth(0),
                    rest.map(|(before, &turn)| usize::from(goal.cost_of(before, turn)))
                        .sum(),
                ),
            };
            let needed = u8::try_from(needed)
                .unwrap_or(u8::MAX)
                .saturating_add(MARGIN);
            let mut share = budget / 2;
            budget -= share;
            match search.deepen(
                &self.positions[index + 1],
                goal,
                first,
                FARTHEST,
                &mut share,
            ) {
                Deepened::Forced(proof) => _ = whole.get_or_insert(proof),
                Deepened::Escaped(reach) if reach >= needed => {
                    return Ok(Err((
                        index,
                        Proof {
                            goal,
                            limit: first.with_reach(reach),
                        },
                    )));
                }
                _ => return Err(GaveUp),
            }
            budget += share;
        }
        let limit = whole
            .ok_or(GaveUp)?
            .limit
            .before(goal.cost_of(self.start(), self.turns[0]));
        Ok(Ok(Proof { goal, limit }))
    }

    /// The recorded moves up to the one at `index`, and a defence that escapes after it.
    fn refutation(
        &self,
        search: &mut Search<E>,
        (index, escaped): (usize, Proof),
        budget: u64,
    ) -> Answer<Verdict> {
        let (after, mut line) = (&self.positions[index + 1], self.turns[..=index].to_vec());
        let mut budget = 4 * budget;
        for defence in search.turns_for(after, escaped.goal) {
            if !search.proves_after(after, defence, escaped, &mut budget)? {
                line.push(defence);
                break;
            }
        }
        Ok(Verdict::Refuted(played(self.start(), &line)))
    }

    /// In a race a turn and its reply are all that is searched.
    fn judge_race(&self, search: &mut Search<E>, solved: &Solved<E::Turn>) -> Answer<Verdict> {
        let (start, first) = (self.start(), self.turns[0]);
        let mut later = self.positions.iter().zip(&self.turns).step_by(2).skip(1);
        let most = distinct_turns(start)
            .into_iter()
            .map(|turn| start.gain(turn))
            .max();
        // A quiet turn may prepare a long chain.
        if later.any(|(before, &turn)| Some(before.gain(turn)) >= most) {
            return Ok(Verdict::Unproven);
        }
        let plain = search.worth_without_a_jump(start)?.ok_or(GaveUp)?;
        Ok(match search.worth(start, &[first])? {
            Some(worth) if worth - plain >= LEAST_ROWS => self.by_keys(&solved.keys),
            _ => Verdict::Refuted(search.show_rows(start, first, 0).line),
        })
    }
}
