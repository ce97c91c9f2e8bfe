//! The changes that are worth trying in a line that fails.

use super::{Change, MOST_MEANINGS, NEAR, Repair, Search, Trial};
use crate::games::{Counting, Engine, Reading};
use crate::repair::move_text::MoveText;
use crate::repair::slip::{self, Cost};

/// A move as it may have been meant.
pub(super) fn turn(text: &str) -> MoveText {
    MoveText::new(text, &mut Vec::new())
}

/// The texts that `list` gives, with their costs, less those that are no move.
pub(super) fn collect(list: impl FnOnce(&mut dyn FnMut(&str, Cost))) -> Vec<(MoveText, Cost)> {
    let (mut variants, mut scratch) = (Vec::new(), Vec::new());
    list(&mut |text, cost| {
        let variant = MoveText::new(text, &mut scratch);
        if variant.written().is_some() {
            variants.push((variant, cost));
        }
    });
    variants
}

/// The cost of one choice among so many: a doubling costs ten times its natural log.
pub(super) fn choice(among: usize) -> Cost {
    7 * among.max(1).ilog2()
}

impl<E: Engine> Search<'_, E> {
    pub(super) fn common_slips(&self, trial: &Trial<E>, found: &mut Vec<Repair>) {
        let fault = trial.fault();
        self.at_the_fault(trial, found);
        for index in (0..=fault).rev().take_while(|_| !self.is_spent()) {
            let Some(original) = trial.turns[index]
                .1
                .map(|original| &self.recorded[original])
            else {
                continue;
            };
            let variants = original.variants.get_or_init(|| {
                let variants = collect(|meant| {
                    slip::in_squares(&original.turn.text, self.start.game(), meant)
                });
                self.spend(2 * variants.len());
                variants
            });
            self.replace(trial, index, variants, found);
            for distance in [1, 2] {
                if let Some(turns) = trial.turns.get(index..=index + distance) {
                    let mut swapped: Vec<&MoveText> = turns.iter().map(|(turn, _)| *turn).collect();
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
            .is_some_and(|original| self.recorded[original].skips_a_number)
        {
            self.left_out_pair(trial, index, 0, found);
        }
    }

    fn left_out_bonus(&self, trial: &Trial<E>, index: usize, found: &mut Vec<Repair>) {
        let (position, mut turns) = (&trial.positions[index], Vec::new());
        if let Reading::One(turn) = trial.turns[index].0.resolve(position) {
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

    /// A pair of moves left out, where the numbers run on.
    pub(super) fn unnumbered_pair(&self, trial: &Trial<E>, index: usize, found: &mut Vec<Repair>) {
        self.left_out_pair(trial, index, 30, found);
    }

    fn left_out_pair(
        &self,
        trial: &Trial<E>,
        index: usize,
        surcharge: Cost,
        found: &mut Vec<Repair>,
    ) {
        let position = &trial.positions[index];
        let firsts = self.legal_moves(position);
        let cost = slip::LEFT_OUT + 2 * choice(firsts.len()) + surcharge;
        let pairs = firsts.into_iter().flat_map(|first| {
            self.legal_moves(&position.after(first))
                .into_iter()
                .map(move |second| (first, Some(second)))
        });
        self.guess(trial, index, 0, pairs, |_| cost, found);
    }

    /// Any other legal move, at any earlier place.
    pub(super) fn rare_slips(&self, trial: &Trial<E>, found: &mut Vec<Repair>) {
        const FEW_MOVES: usize = 24;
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
                && self.legal_moves(&trial.positions[index]).len() < FEW_MOVES
            {
                self.unnumbered_pair(trial, index, found);
            }
        }
    }

    /// The long form of each meaning of a move that is ambiguous, in a line with no other fault.
    pub(super) fn meanings(&self, root: &Repair) -> Vec<Repair> {
        let trial = self.trial(root);
        let mut repairs = Vec::new();
        for (at, ((turn, _), position)) in trial.turns.iter().zip(&trial.positions).enumerate() {
            let Reading::Several(meanings) = turn.resolve(position) else {
                continue;
            };
            let rest = &trial.turns[at + 1..];
            let cost = slip::SHORT_FOR_SEVERAL;
            repairs.extend(
                meanings
                    .into_iter()
                    .take(MOST_MEANINGS)
                    .filter(|&meaning| self.remaining(position.after(meaning), rest, 0) == 0)
                    .map(|meaning| {
                        let inserted = vec![self.spelled(position, meaning)];
                        Repair {
                            changes: vec![Change::new(at, 1, inserted, cost)],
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

    /// The legal turns, with and without each bonus.
    pub(super) fn legal_turns(&self, position: &E) -> Vec<E::Turn> {
        let mut turns = Vec::new();
        position.legal_turns(Counting::Outcomes, &mut turns);
        self.spend(2 * turns.len());
        turns
    }

    /// The legal turns that take no bonus.
    fn legal_moves(&self, position: &E) -> Vec<E::Turn> {
        let mut turns = Vec::new();
        position.legal_moves(Counting::Outcomes, &mut turns);
        self.spend(2 * turns.len());
        turns
    }

    pub(super) fn spelled(&self, position: &E, legal: E::Turn) -> MoveText {
        self.spend(20);
        turn(
            &position
                .describe(legal, None)
                .text_in(position.game(), self.notation),
        )
    }

    pub(super) fn other_moves(&self, trial: &Trial<E>, index: usize, found: &mut Vec<Repair>) {
        let written = trial.turns[index].0;
        let position = &trial.positions[index];
        let legal = if written.text.contains('+') && index == trial.fault() {
            self.legal_turns(position)
        } else {
            self.legal_moves(position)
        };
        let cost = |meant: &MoveText| {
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
}
