//! What a turn is worth in a race: the mover's lead in rows after the best reply.

use super::FindingKind;
use super::deepening::Proof;
use super::fact::{Fact, Prize};
use super::goal::{Goal, Limit};
use super::lines::{Shown, distinct_turns, played};
use super::search::{Answer, Search};
use crate::games::{Engine, Tactics};

/// A turn is a shot, or was missed, if it gains this many rows on the others.
const MANY_ROWS: i32 = 5;
/// No turn and reply change a lead by this much. A turn that seems to has won or lost the game.
const MOST_ROWS: i32 = 64;

/// A turn and its reply are all that is searched, so the work is bounded without a budget.
const UNBOUNDED: u64 = u64::MAX;

/// That the mover has this lead after a turn and its reply.
fn lead_after_reply<E: Tactics>(position: &E, lead: i32) -> Proof {
    Proof {
        goal: Goal {
            attacker: position.side(),
            lead,
            test: None,
        },
        limit: Limit::plies(2),
    }
}

impl<E: Tactics + Engine> Search<'_, E> {
    /// Those of the turns that are worth at least `lead`.
    pub fn turns_worth(
        &mut self,
        position: &E,
        turns: &[E::Turn],
        lead: i32,
    ) -> Answer<Vec<E::Turn>> {
        let mut worthy = Vec::new();
        for &turn in turns {
            if self.proves_after(position, turn, lead_after_reply(position, lead), &mut {
                UNBOUNDED
            })? {
                worthy.push(turn);
            }
        }
        Ok(worthy)
    }

    /// What the best of these turns is worth. `None` if the game is won or lost by then.
    pub fn worth(&mut self, position: &E, turns: &[E::Turn]) -> Answer<Option<i32>> {
        let (lowest, highest) = (position.lead() - MOST_ROWS, position.lead() + MOST_ROWS);
        let (mut reached, mut missed, mut turns) = (lowest, highest + 1, turns.to_vec());
        while missed - reached > 1 {
            let lead = reached.midpoint(missed);
            match self.turns_worth(position, &turns, lead)? {
                worthy if worthy.is_empty() => missed = lead,
                worthy => (reached, turns) = (lead, worthy),
            }
        }
        Ok((lowest < reached && reached < highest).then_some(reached))
    }

    /// What the best turn that jumps nothing is worth. A problem's gain is counted from that.
    pub fn worth_without_a_jump(&mut self, position: &E) -> Answer<Option<i32>> {
        let mut slides = distinct_turns(position);
        slides.retain(|&turn| position.describe(turn, None).over().is_empty());
        self.worth(position, &slides)
    }

    /// That a turn gains these rows, and the turn with its best reply.
    pub fn show_rows(&self, position: &E, turn: E::Turn, rows: i32) -> Shown {
        let after = position.after(turn);
        let merit = |&reply: &E::Turn| (after.after(reply).winner().is_none(), -after.gain(reply));
        let reply = distinct_turns(&after).into_iter().min_by_key(merit);
        let line: Vec<_> = [turn].into_iter().chain(reply).collect();
        let fact = Fact {
            side: position.side(),
            prize: Prize::Rows(rows),
        };
        Shown {
            fact,
            line: played(position, &line),
        }
    }

    /// Whether a turn gains far less than another, or far more than any of another piece.
    pub fn review_in_race(
        &mut self,
        position: &E,
        turn: E::Turn,
    ) -> Answer<Option<(FindingKind, Shown)>> {
        let Some(own) = self.worth(position, &[turn])? else {
            return Ok(None);
        };
        let mut turns = distinct_turns(position);
        let better = self.turns_worth(position, &turns, own + 1)?;
        if !better.is_empty() {
            let best = self.worth(position, &better)?;
            let Some(best) = best.filter(|best| best - own >= MANY_ROWS) else {
                return Ok(None);
            };
            let key = self.turns_worth(position, &better, best)?[0];
            return Ok(Some((
                FindingKind::Missed,
                self.show_rows(position, key, best - own),
            )));
        }
        turns.retain(|&other| position.outline(other).from != position.outline(turn).from);
        if turns.is_empty()
            || !self
                .turns_worth(position, &turns, own - MANY_ROWS + 1)?
                .is_empty()
        {
            return Ok(None);
        }
        let plain = self
            .worth_without_a_jump(position)?
            .filter(|plain| own - plain >= MANY_ROWS);
        Ok(plain.map(|plain| {
            (
                FindingKind::Shot,
                self.show_rows(position, turn, own - plain),
            )
        }))
    }
}
