//! The unlikely readings of a fault near the end of a line.
//!
//! A garbled move, or a pair of moves that is left out, often looks like a common slip somewhere
//! else. Later moves tell them apart. Where few follow, the odds of the slips are no evidence.

use super::{Change, MOST_RIVALS, NEAR, Repair, Search, Trial};
use crate::games::Engine;

/// This many legal plies after a fault speak against a garbled move.
const AGAINST_GARBLED_MOVE: usize = 2;
/// A pair of moves that is left out takes longer to show.
const AGAINST_MISSING_PAIR: usize = 8;

impl<E: Engine> Search<'_, E> {
    /// The readings besides `best` that make the line legal, and that too few plies speak against.
    pub fn unrefuted_rivals(&self, best: &Repair) -> Vec<Repair> {
        let mut found = vec![best.clone()];
        // Each change answers the fault that those before it leave. A set-up's repair has none.
        for made in 0..best.changes.len().max(1) {
            let earlier = &best.changes[..made];
            let mut partial = Repair {
                changes: earlier.to_vec(),
                cost: earlier.iter().map(|change| change.cost).sum(),
                ..Repair::default()
            };
            partial.remaining = self.remaining(self.start.clone(), &self.turns(&partial), 0);
            let change = best.changes.get(made);
            if !(1..=AGAINST_MISSING_PAIR).contains(&partial.remaining)
                || change.is_some_and(|change| self.mends_spelling(change))
            {
                continue;
            }
            let trial = self.trial(&partial);
            // The moves between a slip and its fault bear it out too. They tell nothing where the
            // fault is a piece that never arrived, which is just what missing moves cause.
            let is_far_back =
                change.is_some_and(|change| self.recorded.len() - change.at > AGAINST_MISSING_PAIR);
            if !is_far_back || lacks_piece(&trial) {
                self.any_pair(&trial, &mut found);
            }
            if partial.remaining <= AGAINST_GARBLED_MOVE {
                let changed = change.map(|change| change.at);
                for index in 0..=trial.fault() {
                    if index == trial.fault()
                        || changed.is_some() && trial.turns[index].1 == changed
                    {
                        self.other_moves(&trial, index, &mut found);
                    }
                }
            }
        }
        found.retain(|repair| repair.remaining == 0);
        self.distinct(found, MOST_RIVALS).split_off(1)
    }

    /// The pairs of moves that fit at the last place before the fault where any do.
    fn any_pair(&self, trial: &Trial<E>, found: &mut Vec<Repair>) {
        let known = found.len();
        for index in (0..=trial.fault()).rev().take(NEAR) {
            self.unnumbered_pair(trial, index, found);
            if found[known..].iter().any(|repair| repair.remaining == 0) {
                return;
            }
        }
    }

    /// Whether a change makes a move of text that is none, or of a move in two parts. That text is
    /// wrong whatever the position, and says itself what it means.
    fn mends_spelling(&self, change: &Change) -> bool {
        let old = &self.recorded[change.at..change.at + change.removed];
        change.replaces_stray
            || old.len() == 2 && change.inserted.len() == 1
            || old.iter().any(|old| old.turn.written().is_none())
    }
}

/// Whether the move that fails starts from an empty square.
fn lacks_piece<E: Engine>(trial: &Trial<E>) -> bool {
    let (turn, position) = (
        trial.turns[trial.fault()].0,
        &trial.positions[trial.fault()],
    );
    let from = turn.squares().first();
    from.and_then(|&name| position.game().rules.square(name))
        .is_some_and(|square| position.piece_at(square).is_none())
}
