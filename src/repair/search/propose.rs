//! The changes that are worth trying in a line that fails.

use super::{Change, Repair, Search, Trial};
use crate::games::{Conventions, Counting, Engine, Reading};
use crate::repair::slip::{self, Cost};
use crate::repair::turn::Turn;
use std::rc::Rc;

/// Of the changes that no slip in the text points to, only the best few at each move are kept.
const MOST_GUESSES: usize = 6;

/// A move as it may have been meant.
fn turn(text: &str) -> Turn {
    Turn::new(text, &mut Vec::new())
}

fn collect(list: impl FnOnce(&mut dyn FnMut(&str, Cost))) -> Vec<(Turn, Cost)> {
    let (mut variants, mut scratch) = (Vec::new(), Vec::new());
    list(&mut |text, cost| {
        variants.extend(
            Some((Turn::new(text, &mut scratch), cost))
                .filter(|(turn, _)| turn.written().is_some()),
        )
    });
    variants
}

/// The cost of one choice among so many.
fn choice(among: usize) -> Cost {
    7 * among.max(1).ilog2()
}

impl<E: Engine> Search<'_, E> {
    pub(super) fn common_slips(&self, trial: &Trial<E>, found: &mut Vec<Repair>) {
        let fault = trial.fault();
        self.at_the_fault(trial, found);
        for index in (0..=fault).rev().take_while(|_| !self.is_spent()) {
            let Some(source) = trial.turns[index].1.map(|source| &self.sources[source]) else {
                continue;
            };
            let variants = source.variants.get_or_init(|| {
                let variants = collect(|meant| {
                    slip::in_squares(&source.turn.text, self.start.game(), &mut { meant })
                });
                self.spend(2 * variants.len());
                variants
            });
            self.replace(trial, index, variants, found);
            for distance in [1, 2] {
                if let Some(turns) = trial.turns.get(index..=index + distance) {
                    let mut swapped: Vec<&Turn> = turns.iter().map(|(turn, _)| *turn).collect();
                    swapped.swap(0, distance);
                    self.attempt(
                        trial,
                        index,
                        distance + 1,
                        &swapped,
                        slip::SWAPPED_MOVES,
                        found,
                    );
                }
            }
            self.whole_moves(trial, index, found);
            self.left_out_bonus(trial, index, found);
        }
    }

    /// A slip that breaks a move's form, or shifts whose turn it is, shows at once.
    fn at_the_fault(&self, trial: &Trial<E>, found: &mut Vec<Repair>) {
        let fault = trial.fault();
        let (faulty, Some(source)) = trial.turns[fault] else {
            return;
        };
        let mut variants = collect(|meant| {
            slip::in_characters(&faulty.text, trial.positions[fault].game(), &mut { meant })
        });
        if faulty.written().is_none() {
            variants = self.best_spellings(&trial.positions[fault], variants);
        }
        self.replace(trial, fault, &variants, found);
        self.other_moves(trial, fault, found);

        let is_twice = fault > 0 && faulty.repeats(trial.turns[fault - 1].0);
        self.attempt(
            trial,
            fault,
            1,
            &[],
            if is_twice {
                slip::WRITTEN_TWICE
            } else {
                slip::STRAY_MOVE
            },
            found,
        );
        let legal = self.legal(&trial.positions[fault], true);
        let left_out = slip::LEFT_OUT + choice(legal.len());
        self.guess(
            trial,
            fault,
            0,
            legal.into_iter().map(|turn| (turn, None)),
            |_| left_out,
            found,
        );

        if let Some((_, stray)) = &self.sources[source].stray {
            let first = found.len();
            for (meant, cost) in collect(|meant| {
                slip::in_characters(stray, trial.positions[fault].game(), &mut { meant })
            }) {
                self.attempt(trial, fault, 0, &[&meant], cost, found);
            }
            let changes = found[first..]
                .iter_mut()
                .flat_map(|repair| &mut repair.changes)
                .filter_map(Rc::get_mut);
            changes.for_each(|change| change.replaces_stray = true);
        }
        for first in fault.saturating_sub(1)..=fault {
            let Some([(one, _), (other, _)]) = trial.turns.get(first..first + 2) else {
                continue;
            };
            let joined = collect(|meant| {
                for joint in Conventions::of(trial.positions[fault].game())
                    .move_characters
                    .split("")
                    .skip(1)
                    .filter(|_| one.text.len() + other.text.len() < 120)
                {
                    let cost = if joint == "+" {
                        slip::MISSING_PLUS
                    } else {
                        slip::WRONG_CHARACTER + 4
                    };
                    meant(&[&one.text, joint, &other.text].concat(), cost);
                }
            });
            for (meant, cost) in self.best_spellings(&trial.positions[first], joined) {
                self.attempt(trial, first, 2, &[&meant], cost, found);
            }
        }
        for (at, character) in faulty
            .text
            .char_indices()
            .skip(1)
            .take(120)
            .filter(|_| faulty.text.len() < 240)
        {
            let (one, other) = faulty.text.split_at(at);
            self.attempt(
                trial,
                fault,
                1,
                &[&turn(one), &turn(other)],
                slip::MISSING_CHARACTER,
                found,
            );
            self.attempt(
                trial,
                fault,
                1,
                &[&turn(one), &turn(&other[character.len_utf8()..])],
                slip::WRONG_CHARACTER,
                found,
            );
        }
    }

    /// Both players' moves written twice, or left out.
    fn whole_moves(&self, trial: &Trial<E>, index: usize, found: &mut Vec<Repair>) {
        if let Some([(one, _), (other, _), (third, _), (fourth, _)]) = index
            .checked_sub(2)
            .and_then(|first| trial.turns.get(first..index + 2))
            && one.repeats(third)
            && other.repeats(fourth)
        {
            self.attempt(trial, index, 2, &[], slip::WRITTEN_TWICE + 7, found);
        }
        if trial.turns[index]
            .1
            .is_some_and(|source| self.sources[source].skips_a_number)
        {
            self.left_out_pair(trial, index, 0, found);
        }
    }

    fn left_out_bonus(&self, trial: &Trial<E>, index: usize, found: &mut Vec<Repair>) {
        let (position, mut turns) = (&trial.positions[index], Vec::new());
        if let Some(Reading::One(turn)) = trial.turns[index]
            .0
            .written()
            .map(|written| position.resolve(written))
        {
            position.with_bonuses(turn, &mut turns);
        }
        self.spend(2 * turns.len());
        let cost = slip::BONUS_LEFT_OUT + choice(turns.len());
        self.guess(
            trial,
            index,
            1,
            turns.into_iter().map(|turn| (turn, None)),
            |_| cost,
            found,
        );
    }

    fn left_out_pair(
        &self,
        trial: &Trial<E>,
        index: usize,
        surcharge: Cost,
        found: &mut Vec<Repair>,
    ) {
        let position = &trial.positions[index];
        let firsts = self.legal(position, false);
        let cost = slip::LEFT_OUT + 2 * choice(firsts.len()) + surcharge;
        let pairs = firsts.into_iter().flat_map(|first| {
            self.legal(&position.after(first), false)
                .into_iter()
                .map(move |second| (first, Some(second)))
        });
        self.guess(trial, index, 0, pairs, |_| cost, found);
    }

    /// Any other legal move, at any earlier place.
    pub(super) fn rare_slips(&self, trial: &Trial<E>, found: &mut Vec<Repair>) {
        const FEW_MOVES: usize = 24;
        const NEAR: usize = 6;
        // These must leave work for a second common slip.
        let reserve = self.budget.get() / 2;
        for index in (0..=trial.fault())
            .rev()
            .take_while(|_| self.budget.get() > reserve)
        {
            if index < trial.fault() {
                self.other_moves(trial, index, found);
            }
            if index + NEAR > trial.fault()
                && self.legal(&trial.positions[index], false).len() < FEW_MOVES
            {
                self.left_out_pair(trial, index, 30, found);
            }
        }
    }

    /// The long form of each meaning of a move that is ambiguous, in a line with no other fault.
    pub(super) fn meanings(&self, root: &Repair) -> Vec<Repair> {
        let trial = self.trial(root);
        let mut repairs = Vec::new();
        for (at, ((turn, _), position)) in trial.turns.iter().zip(&trial.positions).enumerate() {
            let Some(Reading::Several(meanings)) =
                turn.written().map(|written| position.resolve(written))
            else {
                continue;
            };
            let rest = &trial.turns[at + 1..];
            let cost = slip::SHORT_FOR_SEVERAL;
            repairs.extend(
                meanings
                    .into_iter()
                    .take(8)
                    .filter(|&meaning| self.remaining(position.after(meaning), rest, 0) == 0)
                    .map(|meaning| {
                        let change = Change {
                            at,
                            removed: 1,
                            inserted: vec![self.spelled(position, meaning)],
                            replaces_stray: false,
                            cost,
                        };
                        Repair {
                            changes: vec![change.into()],
                            cost,
                            ..Repair::default()
                        }
                    }),
            );
            if repairs.len() > 1 || self.is_spent() {
                return repairs;
            }
            repairs.clear();
        }
        repairs
    }

    fn legal(&self, position: &E, with_bonuses: bool) -> Vec<E::Turn> {
        let mut turns = Vec::new();
        match with_bonuses {
            true => position.legal_turns(Counting::Outcomes, &mut turns),
            false => position.legal_moves(Counting::Outcomes, &mut turns),
        }
        self.spend(2 * turns.len());
        turns
    }

    pub(super) fn spelled(&self, position: &E, legal: E::Turn) -> Turn {
        self.spend(20);
        turn(
            &position
                .describe(legal, None)
                .text_in(position.game(), self.notation),
        )
    }

    fn other_moves(&self, trial: &Trial<E>, index: usize, found: &mut Vec<Repair>) {
        let written = trial.turns[index].0;
        let legal = self.legal(
            &trial.positions[index],
            written.text.contains('+') && index == trial.fault(),
        );
        let cost = |meant: &Turn| {
            let (ours, theirs) = (meant.squares(), written.squares());
            if ours.first() == theirs.first() || ours.last() == theirs.last() {
                slip::OTHER_SQUARE
            } else {
                slip::OTHER_MOVE
            }
        };
        self.guess(
            trial,
            index,
            1,
            legal.into_iter().map(|turn| (turn, None)),
            cost,
            found,
        );
    }

    /// Tries legal moves, or pairs of them, and spells only those that take the line furthest.
    fn guess(
        &self,
        trial: &Trial<E>,
        index: usize,
        removed: usize,
        guesses: impl Iterator<Item = (E::Turn, Option<E::Turn>)>,
        cost: impl Fn(&Turn) -> Cost,
        found: &mut Vec<Repair>,
    ) {
        let position = &trial.positions[index];
        let mut helpful = Vec::new();
        for (first, second) in guesses.take_while(|_| !self.is_spent()) {
            let mut after = position.after(first);
            second.into_iter().for_each(|second| after.apply(second));
            let remaining = self.remaining(after, &trial.turns[index + removed..], 0);
            if remaining < trial.repair.remaining {
                helpful.push((remaining, first, second));
            }
        }
        helpful.sort_by_key(|(remaining, ..)| *remaining);
        // Every guess that fits is a rival of the others, so more of those are kept.
        let whole = helpful.partition_point(|(remaining, ..)| *remaining == 0);
        for (remaining, first, second) in helpful
            .into_iter()
            .take(whole.clamp(MOST_GUESSES, 5 * MOST_GUESSES))
        {
            let mut inserted = vec![self.spelled(position, first)];
            inserted.extend(second.map(|second| self.spelled(&position.after(first), second)));
            let cost = cost(&inserted[0]);
            found.extend(self.extended(trial, index, removed, inserted, cost, remaining));
        }
    }

    fn replace(
        &self,
        trial: &Trial<E>,
        index: usize,
        variants: &[(Turn, Cost)],
        found: &mut Vec<Repair>,
    ) {
        for (meant, cost) in variants {
            self.attempt(trial, index, 1, &[meant], *cost, found);
        }
    }

    /// Keeps a change if the line then gets further.
    #[inline]
    fn attempt(
        &self,
        trial: &Trial<E>,
        index: usize,
        removed: usize,
        inserted: &[&Turn],
        cost: Cost,
        found: &mut Vec<Repair>,
    ) {
        let position = &trial.positions[index];
        self.spend(1);
        let is_illegal = |first: &&Turn| {
            first
                .written()
                .is_none_or(|written| matches!(position.resolve(written), Reading::Illegal))
        };
        if inserted.first().is_some_and(is_illegal) || self.is_spent() {
            return;
        }
        let rest = &trial.turns[index + removed..];
        let mut after = position.clone();
        for turn in inserted {
            match turn.written().map(|written| after.resolve(written)) {
                Some(Reading::One(legal)) => after.apply(legal),
                Some(Reading::Several(meanings)) => {
                    after.apply(self.best_meaning(&after, &meanings, rest, 0).0)
                }
                _ => return,
            }
        }
        let remaining = self.remaining(after, rest, 0);
        if remaining < trial.repair.remaining {
            found.extend(self.extended(
                trial,
                index,
                removed,
                inserted.iter().copied().cloned().collect(),
                cost,
                remaining,
            ));
        }
    }

    /// The trial's repair with one more change, unless that touches an earlier one.
    fn extended(
        &self,
        trial: &Trial<E>,
        index: usize,
        removed: usize,
        inserted: Vec<Turn>,
        cost: Cost,
        remaining: usize,
    ) -> Option<Repair> {
        let at = trial.turns[index].1?;
        if (0..removed).any(|offset| trial.turns[index + offset].1 != Some(at + offset)) {
            return None;
        }
        let mut changes = trial.repair.changes.clone();
        let overlaps = |change: &Rc<Change>| {
            change.removed == 0 && (at..at + removed.max(1)).contains(&change.at)
        };
        if changes.iter().any(overlaps) {
            return None;
        }
        let place = changes.partition_point(|change| change.at < at);
        changes.insert(
            place,
            Change {
                at,
                removed,
                inserted,
                replaces_stray: false,
                cost,
            }
            .into(),
        );
        Some(Repair {
            changes,
            cost: trial.repair.cost + cost,
            remaining,
            rival: None,
        })
    }
}
