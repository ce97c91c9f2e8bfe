//! The search: can one side force a goal within a limit, whatever the other does?
//!
//! The answer depends on the position, the goal and the limit alone. The table and the order of the
//! turns only make it come sooner. Every defence is tried, so a yes is a proof.

use super::goal::{Goal, Limit, lead_of};
use super::table::Table;
use crate::games::{Side, Tactics};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

/// How many positions are visited between two looks at the flag that stops a search.
const STRIDE: u64 = 1 << 14;

/// The search has used up its positions, or was stopped, or met more captures than it can list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct GaveUp;

pub(super) type Answer<T = bool> = Result<T, GaveUp>;

pub(super) struct Search<'a, E: Tactics> {
    goal: Goal,
    table: Table,
    /// The turns that are open at each ply of the current line.
    turns: Vec<E::Turn>,
    /// For each side and each distance from the limit, the last plain turn that decided a position.
    killers: [[Option<E::Turn>; 16]; 2],
    /// For each side, how often turns between the same two squares have decided.
    history: Box<[[u16; 1 << 14]; 2]>,
    stop: Option<&'a AtomicBool>,
    pub visited: u64,
    /// The work of listing long captures and many turns, counted in positions.
    extra_work: u64,
    /// The count of work at which the search gives up, and that of positions at which it next looks.
    bound: u64,
    next_look: u64,
}

impl<'a, E: Tactics> Search<'a, E> {
    pub fn new(table_entries: usize, stop: Option<&'a AtomicBool>) -> Self {
        Search {
            goal: Goal::game(Side::White),
            table: Table::new(table_entries),
            turns: Vec::with_capacity(1024),
            killers: [[None; _]; _],
            history: Box::new([[0; _]; _]),
            stop,
            visited: 0,
            extra_work: 0,
            bound: 0,
            next_look: 0,
        }
    }

    /// The work done so far, counted in positions.
    fn work(&self) -> u64 {
        self.visited + self.extra_work
    }

    /// Runs a search, and takes the positions that it visits from a budget.
    fn within(
        &mut self,
        goal: Goal,
        budget: &mut u64,
        search: impl FnOnce(&mut Self) -> Answer,
    ) -> Answer {
        self.goal = goal;
        self.turns.clear();
        (self.bound, self.next_look) = (self.work().saturating_add(*budget), 0);
        let answer = search(self);
        *budget = self.bound.saturating_sub(self.work());
        answer
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.is_some_and(|stop| stop.load(Ordering::Relaxed))
    }

    /// Whether the attacker forces the goal from a position, whoever is to move.
    pub fn forces(&mut self, position: &E, goal: Goal, limit: Limit, budget: &mut u64) -> Answer {
        self.within(goal, budget, |search| {
            search.enter(position, lead_of(position, goal.attacker), limit)
        })
    }

    /// Whether the goal is reached in a position, so that a line can end there.
    pub fn has_reached(&mut self, position: &E, goal: Goal, budget: &mut u64) -> Answer {
        if let Some(winner) = position.winner() {
            return Ok(winner == goal.attacker);
        }
        let lead = lead_of(position, goal.attacker);
        Ok(!position.must_capture()
            && self.within(goal, budget, |search| search.keeps(position, lead))?)
    }

    /// The legal turns. One that has decided this goal here comes first.
    pub fn turns_for(&self, position: &E, goal: Goal) -> Vec<E::Turn> {
        let mut turns = position.turns();
        let best = self.table.get(Table::key(position.state_hash(), goal)).best;
        if let Some(before) = best.and_then(|best| turns.get_mut(..=usize::from(best))) {
            before.rotate_right(1);
        }
        turns
    }

    fn enter(&mut self, position: &E, lead: i32, limit: Limit) -> Answer {
        if position.side() == self.goal.attacker {
            self.visit::<true>(position, position.duty(), lead, limit)
        } else {
            self.visit::<false>(position, position.duty(), lead, limit)
        }
    }

    /// Whether the attacker has the lead, and the defender can't win it back.
    #[inline(always)]
    fn keeps(&mut self, position: &E, lead: i32) -> Answer {
        Ok(lead >= self.goal.lead && !self.is_won_back(position, lead)?)
    }

    #[inline(never)]
    fn is_won_back(&mut self, position: &E, lead: i32) -> Answer {
        let goal = self.goal;
        let Some((counter, deepest)) = goal.winning_back() else {
            return Ok(false);
        };
        self.goal = counter;
        let mut is_won_back = false;
        for depth in (deepest % 2..=deepest).step_by(2) {
            is_won_back = is_won_back || self.enter(position, -lead, Limit::depth(depth))?;
        }
        self.goal = goal;
        Ok(is_won_back)
    }

    /// Settles a position without trying its turns, if it can. `lead` is the attacker's.
    #[inline(always)]
    fn visit<const ATTACKS: bool>(
        &mut self,
        position: &E,
        duty: E::Duty,
        lead: i32,
        limit: Limit,
    ) -> Answer {
        let goal = self.goal;
        if limit.plies != Limit::NONE {
            if goal.is_game() {
                let turns_left = (limit.plies + u8::from(ATTACKS)) / 2;
                if limit.plies == 0 || position.fewest_turns_to_win(goal.attacker) > turns_left {
                    return Ok(self.has_won(position));
                }
            } else if limit.plies == 0 {
                return Ok(position
                    .winner()
                    .map_or(lead >= goal.lead, |winner| winner == goal.attacker));
            }
        }
        if duty != Default::default() {
            return self.try_captures::<ATTACKS>(position, duty, lead, limit);
        }
        if limit.plies == Limit::NONE && self.keeps(position, lead)? {
            return Ok(true);
        }
        // With no depth left, only a threat to capture can change anything.
        if limit.depth == 0 && (ATTACKS || !position.is_attacked()) {
            return Ok(self.has_won(position));
        }
        self.try_turns::<ATTACKS>(position, lead, limit)
    }

    #[inline(always)]
    fn has_won(&self, position: &E) -> bool {
        position.winner() == Some(self.goal.attacker)
    }

    /// Lists the turns on top of those that are open, and gives their indexes.
    #[inline(always)]
    fn list(&mut self, position: &E, duty: E::Duty) -> Answer<Range<usize>> {
        if self.visited >= self.next_look {
            self.look_up()?;
        }
        let first = self.turns.len();
        let work = position.add_turns(duty, &mut self.turns);
        if work > 0 {
            self.extra_work += u64::from(work);
            self.next_look = self.next_look.saturating_sub(work.into());
        }
        Ok(first..self.turns.len())
    }

    /// A position with no turns is won or lost, unless they were too many to list.
    #[cold]
    fn ended(&self, position: &E) -> Answer {
        position
            .winner()
            .map(|winner| winner == self.goal.attacker)
            .ok_or(GaveUp)
    }

    #[inline(never)]
    fn try_captures<const ATTACKS: bool>(
        &mut self,
        position: &E,
        duty: E::Duty,
        lead: i32,
        limit: Limit,
    ) -> Answer {
        let open = self.list(position, duty)?;
        if open.is_empty() {
            return self.ended(position);
        }
        let mut is_decided = false;
        for index in open.clone() {
            is_decided = self.decides::<ATTACKS, true>(position, self.turns[index], lead, limit)?;
            if is_decided {
                break;
            }
        }
        self.turns.truncate(open.start);
        Ok(is_decided == ATTACKS)
    }

    #[inline(never)]
    fn try_turns<const ATTACKS: bool>(&mut self, position: &E, lead: i32, limit: Limit) -> Answer {
        let distance = limit.depth.min(limit.plies);
        // Near the limit, searching again is quicker than a look into the table.
        let is_worth_remembering = distance > 1 && limit.plies > 2;
        let mut entry = is_worth_remembering
            .then(|| self.table.get(Table::key(position.state_hash(), self.goal)));
        if let Some(answer) = entry.and_then(|entry| entry.answer(limit)) {
            return Ok(answer);
        }
        let (side, slot) = (position.side() as usize, usize::from(distance) % 16);
        let remembered = entry.and_then(|entry| entry.best).map(usize::from);
        let killer = self.killers[side][slot].filter(|&turn| {
            remembered.is_none()
                && position.allows(turn)
                && (ATTACKS || !position.after(turn).must_capture())
        });
        let is_decided = 'tries: {
            if let Some(turn) = killer
                && self.decides::<ATTACKS, false>(position, turn, lead, limit)?
            {
                break 'tries true;
            }
            let Range { start: first, end } = self.list(position, Default::default())?;
            if first == end {
                return self.ended(position);
            }
            let best = match remembered {
                Some(index) if first + index < end => first + index,
                // So near the limit an attack seldom succeeds, and all its turns are tried anyway.
                _ if ATTACKS && distance <= 2 => first,
                _ => self.likeliest(position, first, end, !ATTACKS),
            };
            self.turns.swap(first, best);
            for index in first..end {
                let turn = self.turns[index];
                if Some(turn) == killer
                    || !self.decides::<ATTACKS, false>(position, turn, lead, limit)?
                {
                    continue;
                }
                self.turns.truncate(first);
                self.killers[side][slot] = Some(turn);
                self.credit(side, turn, distance);
                if let Some(entry) = &mut entry {
                    let listed_at = if index == first {
                        best
                    } else if index == best {
                        first
                    } else {
                        index
                    };
                    entry.best = u8::try_from(listed_at - first).ok();
                }
                break 'tries true;
            }
            self.turns.truncate(first);
            false
        };
        let is_forced = is_decided == ATTACKS;
        if let Some(entry) = entry {
            self.table.put(entry, limit, is_forced);
        }
        Ok(is_forced)
    }

    /// Whether a turn decides: the attacker's if it forces the goal, a defence if it escapes.
    #[inline(always)]
    fn decides<const ATTACKS: bool, const CAPTURES: bool>(
        &mut self,
        position: &E,
        turn: E::Turn,
        lead: i32,
        limit: Limit,
    ) -> Answer {
        self.visited += 1;
        let next = position.after(turn);
        let duty = next.duty();
        let cost = if ATTACKS && !CAPTURES {
            self.goal
                .cost(position, turn, duty != Default::default(), lead)
        } else {
            0
        };
        let Some(limit) = limit.after(cost) else {
            return Ok(false);
        };
        if ATTACKS {
            self.visit::<false>(&next, duty, lead + position.gain(turn), limit)
        } else {
            Ok(!self.visit::<true>(&next, duty, lead - position.gain(turn), limit)?)
        }
    }

    /// The index of the turn that is likeliest to decide. A `safe` one gives nothing away.
    #[inline(always)]
    fn likeliest(&self, position: &E, first: usize, end: usize, safe: bool) -> usize {
        let history = &self.history[position.side() as usize];
        let (mut best, mut most) = (first, i32::MIN);
        for (index, &turn) in (first..).zip(&self.turns[first..end]) {
            let promise = (position.gain(turn) << 16)
                + i32::from(history[usize::from(E::likeness(turn)) % (1 << 14)]);
            if promise > most && !(safe && position.after(turn).must_capture()) {
                (best, most) = (index, promise);
            }
        }
        best
    }

    #[inline(always)]
    fn credit(&mut self, side: usize, turn: E::Turn, distance: u8) {
        let count = &mut self.history[side][usize::from(E::likeness(turn)) % (1 << 14)];
        *count += u16::from(distance.min(15)).pow(2) + 1;
        if *count > u16::MAX / 2 {
            self.history[side].iter_mut().for_each(|count| *count /= 2);
        }
    }

    #[cold]
    fn look_up(&mut self) -> Answer<()> {
        if self.work() >= self.bound || self.is_stopped() {
            return Err(GaveUp);
        }
        self.next_look = self.visited + STRIDE.min(self.bound - self.work());
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Counting, Game, MAN, Stake, with_engine};

    /// What the search computes, with no table, no order and no short cut.
    fn plainly<E: Tactics>(position: &E, goal: Goal, limit: Limit) -> bool {
        let lead = lead_of(position, goal.attacker);
        let is_won_back = || {
            goal.winning_back()
                .is_some_and(|(counter, depth)| plainly(position, counter, Limit::depth(depth)))
        };
        let is_quiet = !position.must_capture();
        if limit.plies == Limit::NONE && is_quiet && lead >= goal.lead && !is_won_back() {
            return true;
        }
        if let Some(winner) = position.winner() {
            return winner == goal.attacker;
        }
        let attacks = position.side() == goal.attacker;
        if limit.plies == 0 {
            return lead >= goal.lead;
        } else if limit.depth == 0 && is_quiet && !attacks && !position.is_attacked() {
            return false;
        }
        let mut turns = Vec::new();
        position.legal_turns(Counting::Outcomes, &mut turns);
        let is_forced = |&turn: &E::Turn| {
            let left = limit.after(goal.cost_of(position, turn));
            left.is_some_and(|left| plainly(&position.after(turn), goal, left))
        };
        if attacks {
            turns.iter().any(is_forced)
        } else {
            turns.iter().all(is_forced)
        }
    }

    /// Compares the two along a random game, and counts the answers of each kind.
    fn compare<E: Tactics>(start: &E, rng: &mut fastrand::Rng, answers: &mut [usize; 2]) {
        // One small table serves the whole game, so that its entries meet and collide.
        let (mut search, mut position) = (Search::new(64, None), start.clone());
        for ply in 0..150 {
            let attacker = rng.choice([Side::White, Side::Black]).unwrap();
            let lead = lead_of(&position, attacker);
            let (goal, limits) = match position.stake() {
                Stake::Men => (
                    Goal::gain(attacker, lead + MAN, rng.u8(..3)),
                    [2, 3, 1].map(Limit::depth),
                ),
                Stake::Nothing => (Goal::game(attacker), [2, 3, 1].map(Limit::depth)),
                Stake::Rows => (
                    Goal {
                        attacker,
                        lead: lead + rng.i32(-2..3),
                        test: None,
                    },
                    [1, 2, 1].map(Limit::plies),
                ),
            };
            for limit in limits.into_iter().filter(|_| ply % 5 == 0) {
                let expected = plainly(&position, goal, limit);
                let answer = search.forces(&position, goal, limit, &mut { u64::MAX });
                assert_eq!(answer, Ok(expected), "ply {ply}: {goal:?} {limit:?}");
                answers[usize::from(expected)] += 1;
            }
            let mut turns = Vec::new();
            position.legal_turns(Counting::Outcomes, &mut turns);
            let Some(turn) = rng.choice(turns) else {
                return;
            };
            position.apply(turn);
        }
    }

    #[test]
    fn gains_are_those_of_a_plain_search_in_every_game() {
        let (mut rng, mut answers) = (fastrand::Rng::with_seed(22), [0; 2]);
        for game in Game::all() {
            with_engine!(game.start(), start => compare(start, &mut rng, &mut answers));
        }
        assert!(answers.iter().all(|&count| count > 50), "{answers:?}");
    }
}
