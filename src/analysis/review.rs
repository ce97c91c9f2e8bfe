//! Going through a game, for the moves that lose, the shots, and what was missed.

use super::course::{Course, Known};
use super::deepening::{MARGIN, Proof};
use super::goal::Goal;
use super::leads::Leads;
use super::lines::{Shown, distinct_turns};
use super::search::Search;
use super::{Finding, FindingKind, Review, SolveError, Solver, solve};
use crate::games::{Engine, MAN, Stake, Tactics, with_engine};
use crate::record::Record;

const BUDGETS: Budgets = Budgets {
    scan: 15_000,
    test: 150_000,
    deep: 600_000,
};
/// The greatest depth at which the defender tries to win a gain back.
const TEST: u8 = 8;
/// A table that fits in the processor's cache is faster than a larger one, which spares few positions.
const TABLE_ENTRIES: u64 = 1 << 14;
/// A shorter record may take as long as one of this many plies.
const SHORT_GAME: usize = 20;
/// The longest win that every line is tried for.
const LONGEST_WIN: u8 = 15;

/// The positions that each search may visit.
#[derive(Clone, Copy)]
struct Budgets {
    /// In looking at each position of the game.
    scan: u64,
    /// In testing that a gain can't be won back.
    test: u64,
    /// Once something was found.
    deep: u64,
}

pub(super) fn of(record: &Record, solver: &Solver) -> Result<Review, SolveError> {
    let (line, mut review) = (record.main_line(), Review::default());
    let scale = SHORT_GAME as f64 / record.plies().clamp(1, SHORT_GAME) as f64;
    let scaled = |positions: u64| solver.budget((positions as f64 * scale) as u64);
    let budgets = Budgets {
        scan: scaled(BUDGETS.scan),
        test: scaled(BUDGETS.test),
        deep: solver.budget(BUDGETS.deep),
    };
    let mut first = 0;
    // A set-up between the moves starts a game of its own.
    for stretch in line
        .moves()
        .split_inclusive(|turn| !turn.setups().is_empty())
    {
        let Some(start) = line.position_before(first, record.start()) else {
            break;
        };
        let later = stretch.iter().map_while(|turn| turn.position());
        with_engine!(start, start => {
            let mut search = solver.search(TABLE_ENTRIES);
            let findings = Reviewer::new(&mut search, Course::new(start, later), budgets).findings();
            if search.is_stopped() {
                return Err(SolveError::Stopped);
            }
            let in_record = |found: Finding| Finding { ply: found.ply + first, ..found };
            review.findings.extend(findings.into_iter().map(in_record));
            review.visited += search.visited;
        });
        first += stretch.len();
    }
    Ok(review)
}

struct Reviewer<'s, 'a, E: Tactics> {
    search: &'s mut Search<'a, E>,
    course: Course<E>,
    leads: Leads,
    /// What is known in each position of gaining material, and of winning the game.
    gains: Vec<Known>,
    wins: Vec<Known>,
    /// For each side that is in the middle of a combination, the lead that it is after.
    aims: [Option<i32>; 2],
    budget: u64,
}

impl<'s, 'a, E: Tactics + Engine> Reviewer<'s, 'a, E> {
    fn new(
        search: &'s mut Search<'a, E>,
        course: Course<E>,
        Budgets { scan, test, deep }: Budgets,
    ) -> Self {
        let (positions, stake) = (&course.positions, course.positions[0].stake());
        let leads = Leads::of(search, positions, test);
        let wanted = |index, side| leads.base(index, side) + MAN;
        let scan_for_gain = |search: &mut Search<E>, index: usize| {
            let (position, side) = (&positions[index], positions[index].side());
            let goal =
                (stake == Stake::Men).then(|| Goal::gain(side, wanted(index, side), TEST))?;
            search.tested_gain(position, goal, scan, test)
        };
        let gains = course.trace(search, wanted, scan_for_gain, deep);
        let scan_for_win = |search: &mut Search<E>, index: usize| {
            let (position, side) = (&positions[index], positions[index].side());
            // Where there is material, a win is rare without a gain.
            if stake == Stake::Men && gains[index].chance.is_none() {
                return search
                    .wide_win(position, side, LONGEST_WIN, scan / 16)
                    .proof();
            }
            let wide = search.wide_win(position, side, LONGEST_WIN, scan).proof();
            wide.or_else(|| search.narrow_win(position, side, scan).proof())
        };
        let wins = course.trace(search, |_, side| Goal::game(side).lead, scan_for_win, deep);
        Reviewer {
            search,
            course,
            leads,
            gains,
            wins,
            aims: [None; 2],
            budget: deep,
        }
    }

    fn findings(mut self) -> Vec<Finding> {
        let mut findings = Vec::new();
        for index in 0..self.course.turns.len() {
            let mut found = vec![
                self.loss(index).map(|shown| (FindingKind::Loses, shown)),
                self.shot(index).map(|shown| (FindingKind::Shot, shown)),
                self.miss(index).map(|shown| (FindingKind::Missed, shown)),
            ];
            let (position, turn) = (&self.course.positions[index], self.course.turns[index]);
            let is_decided = self.wins[index]
                .doom
                .or(self.wins[index + 1].doom)
                .is_some();
            if position.stake() == Stake::Rows && !is_decided && found.iter().all(Option::is_none) {
                found.push(self.search.review_in_race(position, turn).unwrap_or(None));
            }
            findings.extend(
                found
                    .into_iter()
                    .flatten()
                    .map(|(kind, Shown { fact, line })| {
                        let position =
                            &self.course.positions[index + usize::from(kind == FindingKind::Loses)];
                        Finding {
                            ply: index + 1,
                            kind,
                            fact,
                            position: position.clone().into(),
                            line,
                        }
                    }),
            );
        }
        findings
    }

    /// What the other side can force after the turn at `index`, if nothing was lost before it.
    fn loss(&mut self, index: usize) -> Option<Shown> {
        let before = [self.wins[index], self.gains[index]];
        let was_safe = before.iter().all(|known| known.doom.is_none());
        // A sacrifice may lose a man for longer than the test of that looks.
        let is_sound = self.wins[index + 1]
            .doom
            .or(self.gains[index + 1].doom)
            .is_some();
        (was_safe && !is_sound && before.iter().any(|known| known.is_blunder)).then_some(())?;
        self.show(
            index + 1,
            self.wins[index + 1]
                .chance
                .or(self.gains[index + 1].chance)?,
        )
    }

    /// What the mover could force, if the turn at `index` lets it go and doesn't win.
    fn miss(&mut self, index: usize) -> Option<Shown> {
        let (win, gain) = (self.wins[index + 1], self.gains[index + 1]);
        (win.is_let_off || gain.is_let_off && win.doom.is_none()).then_some(())?;
        self.show(index, self.wins[index].chance.or(self.gains[index].chance)?)
    }

    /// What the turn at `index` forces, if it is the first sacrifice of a combination, and no other
    /// kind of move forces that sooner.
    fn shot(&mut self, index: usize) -> Option<Shown> {
        let (position, turn) = (&self.course.positions[index], self.course.turns[index]);
        let kept = |known: &[Known]| known[index].chance.and(known[index + 1].doom);
        let kept = kept(&self.wins).or(kept(&self.gains));
        let aim = kept
            .and(self.gains[index].chance.or(self.wins[index].chance))
            .map(|proof| proof.goal.lead);
        let ongoing = &mut self.aims[position.side() as usize];
        ongoing.take_if(|lead| Some(*lead) != aim);
        let is_sacrifice = |turn: E::Turn| position.after(turn).must_capture();
        let kept =
            kept.filter(|_| ongoing.is_none() && !position.must_capture() && is_sacrifice(turn))?;
        let mut budget = self.budget;
        let is_simpler = |other| {
            !is_sacrifice(other)
                && self.search.proves_after(position, other, kept, &mut budget) == Ok(true)
        };
        if distinct_turns(position).into_iter().any(is_simpler) {
            return None;
        }
        *ongoing = aim;
        let Proof { goal, limit } = self.utmost(index + 1, kept, index)?;
        let limit = limit.before(goal.cost_of(&self.course.positions[index], turn));
        self.show_exactly(index, Proof { goal, limit }, Some(turn))
    }

    fn show(&mut self, index: usize, proof: Proof) -> Option<Shown> {
        let utmost = self.utmost(index, proof, index)?;
        self.show_exactly(index, utmost, None)
    }

    /// The soonest win or the greatest gain in the position at `index`, counted from the one at `start`.
    fn utmost(&mut self, index: usize, proof: Proof, start: usize) -> Option<Proof> {
        let (position, attacker, budget) = (
            &self.course.positions[index],
            proof.goal.attacker,
            self.budget / 2,
        );
        if !proof.goal.is_game() {
            let test = proof.goal.test?.min(solve::TEST);
            let proof = Proof {
                goal: proof.goal.tested(test),
                ..proof
            };
            return Some(self.search.raise(
                position,
                proof,
                self.leads.base(start, attacker),
                MARGIN,
                budget,
            ));
        }
        let counted = self.search.with_plies(position, proof, budget)?;
        let wide = self
            .search
            .wide_win(position, attacker, counted.limit.plies, budget);
        wide.proof().or(Some(counted))
    }

    /// `None` if there is nothing left to do, or less than a man to gain.
    fn show_exactly(
        &mut self,
        index: usize,
        proof: Proof,
        first: Option<E::Turn>,
    ) -> Option<Shown> {
        let (position, base) = (
            &self.course.positions[index],
            self.leads.base(index, proof.goal.attacker),
        );
        let shown = self
            .search
            .show(position, proof, first, base, self.budget / 2)
            .ok()?;
        (!shown.line.is_empty() && !shown.fact.gains_less_than(MAN)).then_some(shown)
    }
}
