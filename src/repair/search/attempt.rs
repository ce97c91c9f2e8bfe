//! Trying one more change in a line, and keeping it if the line then gets further.

use super::{Change, Repair, Search, Trial};
use crate::games::{Engine, Reading};
use crate::repair::move_text::MoveText;
use crate::repair::slip::Cost;
use std::rc::Rc;

/// Of the changes that no slip in the text points to, only the best few at each move are kept.
const MOST_GUESSES: usize = 6;

impl<E: Engine> Search<'_, E> {
    /// Tries legal moves, or pairs of them, and spells only those that take the line furthest.
    pub(super) fn guess(
        &self,
        trial: &Trial<E>,
        index: usize,
        removed: usize,
        guesses: impl Iterator<Item = (E::Turn, Option<E::Turn>)>,
        cost: impl Fn(&MoveText) -> Cost,
        found: &mut Vec<Repair>,
    ) {
        let position = &trial.positions[index];
        let mut helpful = Vec::new();
        for (first, second) in guesses.take_while(|_| !self.is_spent()) {
            let mut after = position.after(first);
            if let Some(second) = second {
                after.apply(second);
            }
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

    pub(super) fn replace(
        &self,
        trial: &Trial<E>,
        index: usize,
        variants: &[(MoveText, Cost)],
        found: &mut Vec<Repair>,
    ) {
        for (meant, cost) in variants {
            self.attempt(trial, index, 1, &[meant], *cost, found);
        }
    }

    /// Keeps a change if the line then gets further.
    #[inline]
    pub(super) fn attempt(
        &self,
        trial: &Trial<E>,
        index: usize,
        removed: usize,
        inserted: &[&MoveText],
        cost: Cost,
        found: &mut Vec<Repair>,
    ) {
        let position = &trial.positions[index];
        self.spend(1);
        let is_illegal = |first: &&MoveText| matches!(first.resolve(position), Reading::Illegal);
        if inserted.first().is_some_and(is_illegal) || self.is_spent() {
            return;
        }
        let rest = &trial.turns[index + removed..];
        let mut after = position.clone();
        for turn in inserted {
            let Some(legal) = self.meaning(&after, turn, rest) else {
                return;
            };
            after.apply(legal);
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
        inserted: Vec<MoveText>,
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
        changes.insert(place, Change::new(at, removed, inserted, cost));
        Some(Repair {
            changes,
            cost: trial.repair.cost + cost,
            remaining,
            rival: None,
        })
    }
}
