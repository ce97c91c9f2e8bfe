//! Playing a line under a repair, as far as it goes.

use super::{LineMove, MOST_MEANINGS, Repair, Search, Trial};
use crate::games::{Engine, Reading};
use crate::repair::move_text::MoveText;

/// After this many ambiguous moves in a line, each takes its first meaning.
const MOST_FORKS: usize = 4;

impl<E: Engine> Search<'_, E> {
    /// The line's moves under a repair.
    pub(super) fn turns<'t>(&'t self, repair: &'t Repair) -> Vec<LineMove<'t>> {
        let untouched = |range: std::ops::Range<usize>| {
            range.map(|index| (&self.recorded[index].turn, Some(index)))
        };
        let mut turns = Vec::with_capacity(self.recorded.len() + 2);
        let mut next = 0;
        for change in &repair.changes {
            turns.extend(
                untouched(next..change.at).chain(change.inserted.iter().map(|turn| (turn, None))),
            );
            next = change.at + change.removed;
        }
        turns.extend(untouched(next..self.recorded.len()));
        self.spend(turns.len() / 8);
        turns
    }

    pub(super) fn trial<'t>(&'t self, repair: &'t Repair) -> Trial<'t, E> {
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
    pub(super) fn play(
        &self,
        mut position: E,
        turns: &[LineMove],
        line: &[LineMove],
        mut visit: impl FnMut(&E, &MoveText, E::Turn),
    ) -> E {
        self.spend(turns.len());
        for (index, (turn, _)) in turns.iter().enumerate() {
            let legal = self.meaning(&position, turn, &line[index + 1..]);
            let Some(legal) = legal.or_else(|| position.resolve_as_played(turn.written()?)) else {
                break;
            };
            visit(&position, turn, legal);
            position.apply(legal);
        }
        position
    }

    /// How many of `turns` are left when one is illegal.
    pub(super) fn remaining(&self, mut position: E, turns: &[LineMove], forks: usize) -> usize {
        for (index, (turn, _)) in turns.iter().enumerate() {
            self.spend(1);
            match turn.resolve(&position) {
                Reading::One(legal) => position.apply(legal),
                Reading::Several(meanings) if forks >= MOST_FORKS || self.is_spent() => {
                    position.apply(meanings[0])
                }
                Reading::Several(meanings) => {
                    return self
                        .best_meaning(&position, &meanings, &turns[index + 1..], forks)
                        .1;
                }
                Reading::Illegal => return turns.len() - index,
            }
        }
        0
    }

    /// What a move means when `rest` follows it. `None` if it is illegal.
    #[inline]
    pub(super) fn meaning(
        &self,
        position: &E,
        turn: &MoveText,
        rest: &[LineMove],
    ) -> Option<E::Turn> {
        match turn.resolve(position) {
            Reading::One(legal) => Some(legal),
            Reading::Several(meanings) => Some(self.best_meaning(position, &meanings, rest, 0).0),
            Reading::Illegal => None,
        }
    }

    /// The meaning of an ambiguous move under which the fewest of `rest` are left, and how many.
    fn best_meaning(
        &self,
        position: &E,
        meanings: &[E::Turn],
        rest: &[LineMove],
        forks: usize,
    ) -> (E::Turn, usize) {
        let mut best = (meanings[0], usize::MAX);
        for &meaning in meanings.iter().take(MOST_MEANINGS) {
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
}
