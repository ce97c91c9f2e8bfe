//! The search for the cheapest changes that make a line legal to its end.
//!
//! It tries every common slip at every move up to the fault. Where none takes the line to its end,
//! the few that take it furthest are searched again for the next slip.

mod propose;
mod rivals;
mod spelling;

pub(super) use rivals::{Origin, Rival};

use super::slip::{self, Cost};
use super::turn::Turn;
use crate::diagnostic::Span;
use crate::games::{Engine, Notation, Reading, Side};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

const MOST_SLIPS: usize = 8;
const BEAM: usize = 4;
/// What one more legal ply is worth when partial repairs are compared.
const PLY_WORTH: Cost = 8;
/// A repair that costs this much more than the best is no rival to it.
const HOPELESS: Cost = 34;

/// A move of the line as it stands in the record.
pub(super) struct Source {
    pub turn: Turn,
    /// Its move number is one more than was due.
    pub skips_a_number: bool,
    /// Stray text just before it, which may be what is left of a move.
    pub stray: Option<(Span, String)>,
    /// What it may be a slip for, worked out once.
    pub variants: OnceCell<Vec<(Turn, Cost)>>,
}

/// One slip undone: `removed` moves from `at` on give way to `inserted`.
#[derive(Debug)]
pub(super) struct Change {
    pub at: usize,
    pub removed: usize,
    pub inserted: Vec<Turn>,
    pub replaces_stray: bool,
    pub cost: Cost,
}

#[derive(Clone, Default)]
pub(super) struct Repair {
    /// In the order of the line.
    pub changes: Vec<Rc<Change>>,
    /// What is to blame instead of the moves. There are then no changes.
    pub rival: Option<Rc<Rival>>,
    pub cost: Cost,
    /// How many moves are left, from the first illegal one on.
    pub remaining: usize,
}

impl Repair {
    pub fn has_stood(&self) -> bool {
        matches!(self.rival.as_deref(), Some(Rival::Stood(_)))
    }

    /// How many moves longer it makes the line.
    fn growth(&self) -> isize {
        self.changes
            .iter()
            .map(|change| change.inserted.len() as isize - change.removed as isize)
            .sum()
    }
}

pub(super) struct Search<'a, E> {
    pub start: E,
    pub origin: Option<Origin<E>>,
    pub sources: &'a [Source],
    /// Who may have won on the board at the line's end, by the result.
    pub may_win: [bool; 2],
    /// How many more moves there are than the written numbers count.
    pub surplus: isize,
    pub notation: Notation,
    pub budget: Cell<usize>,
}

/// A line under some repair, played as far as it goes.
struct Trial<'a, E> {
    repair: &'a Repair,
    /// Each move, and its index among the sources if it is untouched.
    turns: Vec<(&'a Turn, Option<usize>)>,
    /// The position before each move, up to the illegal one.
    positions: Vec<E>,
}

impl<E> Trial<'_, E> {
    fn fault(&self) -> usize {
        self.positions.len() - 1
    }
}

impl<E: Engine> Search<'_, E> {
    /// The whole repairs, cheapest first, or else those that help most.
    pub fn run(&self) -> Vec<Repair> {
        let root = self.unrepaired();
        if root.remaining == 0 {
            return self.meanings(&root);
        }
        let mut whole: Vec<Repair> = Vec::new();
        self.setup_slips(&mut whole);
        whole.extend(self.missed_captures());
        let mut partial = Vec::new();
        let mut beam = vec![root.clone()];
        let mut has_tried_rare_slips = false;
        for depth in 1..=MOST_SLIPS {
            let mut found = Vec::new();
            beam.iter()
                .for_each(|repair| self.common_slips(&self.trial(repair), &mut found));
            let is_explained = found
                .iter()
                .chain(&whole)
                .any(|repair| repair.remaining == 0 && repair.cost <= slip::COMMON + 10);
            if !is_explained && !std::mem::replace(&mut has_tried_rare_slips, true) {
                self.rare_slips(&self.trial(&root), &mut found);
            }
            found.sort_by_key(|repair| repair.cost + PLY_WORTH * repair.remaining as Cost);
            found.retain(|repair| {
                repair.cost
                    <= slip::OTHER_MOVE
                        + PLY_WORTH * (self.sources.len() - repair.remaining) as Cost
            });
            whole.extend(found.extract_if(.., |repair| repair.remaining == 0));
            if depth == 1 {
                partial = found.iter().take(BEAM).cloned().collect();
            }
            let best = whole.iter().map(|repair| repair.cost).min();
            // Slips that lie this close together are not slips in a sound record.
            let is_sparse =
                |repair: &Repair| depth < 3 || self.sources.len() - repair.remaining >= 3 * depth;
            found.retain(|repair| {
                is_sparse(repair)
                    && best.is_none_or(|best| repair.cost + slip::MISSING_PLUS < best + HOPELESS)
            });
            beam = self.distinct(found, BEAM);
            if beam.is_empty() || self.is_spent() {
                break;
            }
        }
        if whole.is_empty() {
            partial.retain(|repair| {
                root.remaining - repair.remaining > if repair.cost <= slip::COMMON { 1 } else { 5 }
            });
            return partial;
        }
        self.ranked(whole)
    }

    /// How many moves are still illegal once the most helpful common slip is undone.
    pub fn left_after_one_slip(&self) -> usize {
        let (root, mut found) = (self.unrepaired(), Vec::new());
        if root.remaining > 0 {
            self.common_slips(&self.trial(&root), &mut found);
        }
        found
            .iter()
            .map(|repair| repair.remaining)
            .fold(root.remaining, usize::min)
    }

    fn unrepaired(&self) -> Repair {
        Repair {
            remaining: self.remaining(self.start.clone(), &self.turns(&Repair::default()), 0),
            ..Repair::default()
        }
    }

    pub fn is_spent(&self) -> bool {
        self.budget.get() == 0
    }

    fn spend(&self, work: usize) {
        self.budget.set(self.budget.get().saturating_sub(work));
    }

    fn turns<'t>(&'t self, repair: &'t Repair) -> Vec<(&'t Turn, Option<usize>)> {
        let untouched = |range: std::ops::Range<usize>| {
            range.map(|index| (&self.sources[index].turn, Some(index)))
        };
        let mut turns = Vec::with_capacity(self.sources.len() + 2);
        let mut next = 0;
        for change in &repair.changes {
            turns.extend(
                untouched(next..change.at).chain(change.inserted.iter().map(|turn| (turn, None))),
            );
            next = change.at + change.removed;
        }
        turns.extend(untouched(next..self.sources.len()));
        self.spend(turns.len() / 8);
        turns
    }

    fn trial<'t>(&'t self, repair: &'t Repair) -> Trial<'t, E> {
        let turns = self.turns(repair);
        let mut positions = vec![self.start.clone()];
        self.play(
            self.start.clone(),
            &turns[..turns.len() - repair.remaining],
            &turns,
            |position, _, turn| positions.push(position.after(turn)),
        );
        Trial {
            repair,
            turns,
            positions,
        }
    }

    /// Plays `turns`, with which `line` starts. They are legal, or stood.
    fn play(
        &self,
        mut position: E,
        turns: &[(&Turn, Option<usize>)],
        line: &[(&Turn, Option<usize>)],
        mut visit: impl FnMut(&E, &Turn, E::Turn),
    ) -> E {
        self.spend(turns.len());
        for (index, (turn, _)) in turns.iter().enumerate() {
            let Some(written) = turn.written() else { break };
            let legal = match position.resolve(written) {
                Reading::One(legal) => legal,
                Reading::Several(meanings) => {
                    self.best_meaning(&position, &meanings, &line[index + 1..], 0)
                        .0
                }
                Reading::Illegal => match position.resolve_ignoring_duty(written) {
                    Some(stood) => stood,
                    None => break,
                },
            };
            visit(&position, turn, legal);
            position.apply(legal);
        }
        position
    }

    /// How many of `turns` are left when one is illegal.
    fn remaining(&self, mut position: E, turns: &[(&Turn, Option<usize>)], forks: usize) -> usize {
        for (index, (turn, _)) in turns.iter().enumerate() {
            self.spend(1);
            match turn.written().map(|written| position.resolve(written)) {
                Some(Reading::One(legal)) => position.apply(legal),
                Some(Reading::Several(meanings)) if forks >= 4 || self.is_spent() => {
                    position.apply(meanings[0])
                }
                Some(Reading::Several(meanings)) => {
                    return self
                        .best_meaning(&position, &meanings, &turns[index + 1..], forks)
                        .1;
                }
                _ => return turns.len() - index,
            }
        }
        0
    }

    fn best_meaning(
        &self,
        position: &E,
        meanings: &[E::Turn],
        rest: &[(&Turn, Option<usize>)],
        forks: usize,
    ) -> (E::Turn, usize) {
        let mut best = (meanings[0], usize::MAX);
        for &meaning in meanings.iter().take(8) {
            let remaining = self.remaining(position.after(meaning), rest, forks + 1);
            if remaining < best.1 {
                best = (meaning, remaining);
            }
            if remaining == 0 {
                break;
            }
        }
        best
    }

    /// The first `most` repairs that lead to different play.
    fn distinct(&self, repairs: Vec<Repair>, most: usize) -> Vec<Repair> {
        let mut seen: Vec<Vec<E::Turn>> = Vec::new();
        let is_new = |repair: &Repair| {
            // The rivals all differ from each other, and from any change of the moves.
            if repair.rival.is_some() {
                return true;
            }
            let (turns, mut moves) = (self.turns(repair), Vec::new());
            self.play(
                self.start.clone(),
                &turns[..turns.len() - repair.remaining],
                &turns,
                |_, _, legal| moves.push(legal),
            );
            !seen.contains(&moves) && {
                seen.push(moves);
                true
            }
        };
        repairs.into_iter().filter(is_new).take(most).collect()
    }

    /// Whole repairs in order, once the marks, the numbers and the result have had their say.
    fn ranked(&self, mut whole: Vec<Repair>) -> Vec<Repair> {
        const MOST_RIVALS: usize = 48;
        whole.sort_by_key(|repair| repair.cost);
        whole.truncate(MOST_RIVALS);
        let mut odd_marks = Vec::new();
        let has_unusual_forms = self
            .sources
            .iter()
            .filter(|source| source.turn.is_unusual())
            .count()
            > 1;
        for repair in &mut whole {
            let unusual = repair
                .changes
                .iter()
                .flat_map(|change| &change.inserted)
                .filter(|turn| turn.is_unusual());
            repair.cost += if has_unusual_forms {
                0
            } else {
                slip::ODD_MARK * unusual.count() as Cost
            };
            let (turns, mut odd) = (self.turns(repair), 0);
            let end = self.play(
                self.start_under(repair),
                &turns,
                &turns,
                |position, turn, legal| {
                    odd += Cost::from(
                        turn.written()
                            .is_some_and(|written| !position.is_well_spelled(written, legal)),
                    );
                },
            );
            odd_marks.push(odd);
            let denies_result = end
                .winner()
                .is_some_and(|winner: Side| !self.may_win[winner as usize]);
            repair.cost += if denies_result { slip::WRONG_RESULT } else { 0 };
        }
        // Numbers that are in step may have been added later, so only those out of step bear witness.
        let suits_numbers = |repair: &Repair| repair.growth() + self.surplus == 0;
        if self.surplus != 0 && whole.iter().any(suits_numbers) {
            whole
                .iter_mut()
                .filter(|repair| !suits_numbers(repair))
                .for_each(|repair| repair.cost += slip::ODD_NUMBERS);
        }
        // A writer who is loose with marks tells little by one more.
        let fewest = odd_marks.iter().copied().min().unwrap_or(0);
        let weight = if fewest == 0 { slip::ODD_MARK } else { 1 };
        whole
            .iter_mut()
            .zip(odd_marks)
            .for_each(|(repair, odd)| repair.cost += weight * (odd - fewest).min(2));
        // Among equals, an earlier move comes first: it is the one that nobody finds by looking.
        whole.sort_by_key(|repair| (repair.cost, repair.changes.first().map(|change| change.at)));
        self.distinct(whole, MOST_RIVALS)
    }
}
