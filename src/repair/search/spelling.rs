//! Choosing among spellings of one move, where a slip has spoilt its mark.

use super::Search;
use crate::games::{Engine, Reading};
use crate::repair::move_text::MoveText;
use crate::repair::slip::Cost;

impl<E: Engine> Search<'_, E> {
    /// Whether the line has unusual forms beyond the one that may be the slip. A repair then isn't
    /// charged for one. To choose one over a usual form takes more: most of the line must have
    /// them.
    pub(super) fn writer_knows_unusual_forms(&self) -> bool {
        let unusual = self
            .recorded
            .iter()
            .filter(|original| original.turn.is_unusual());
        unusual.count() > 1
    }

    /// Of the variants that mean the same move, only the one that this record's writer would use.
    pub(super) fn best_spellings(
        &self,
        position: &E,
        variants: Vec<(MoveText, Cost)>,
    ) -> Vec<(MoveText, Cost)> {
        const SAMPLE: usize = 200;
        if variants.len() < 2 {
            return variants;
        }
        let sample = || {
            self.recorded
                .iter()
                .take(SAMPLE)
                .map(|original| &original.turn)
                .filter(|turn| turn.written().is_some())
        };
        let likes_unusual_forms =
            2 * sample().filter(|turn| turn.is_unusual()).count() > sample().count();
        let is_new_mark = |mark: char| !sample().any(|turn| turn.text.contains(mark));

        let mut kept: Vec<(MoveText, Cost)> = Vec::new();
        // Each move, how odd its best spelling is, and where that is kept.
        let mut best: Vec<(E::Turn, _, usize)> = Vec::new();
        for (turn, cost) in variants {
            let legal = match turn.resolve(position) {
                Reading::One(legal) => legal,
                Reading::Several(_) => {
                    kept.push((turn, cost));
                    continue;
                }
                Reading::Illegal => continue,
            };
            let oddness = (
                turn.has_odd_mark(position, legal),
                turn.is_unusual() != likes_unusual_forms,
                ['-', 'x', ':']
                    .into_iter()
                    .any(|mark| turn.text.contains(mark) && is_new_mark(mark)),
                cost,
                turn.text != self.spelled(position, legal).text,
            );
            match best.iter_mut().find(|(known, ..)| *known == legal) {
                Some((_, least, index)) if oddness < *least => {
                    (*least, kept[*index]) = (oddness, (turn, cost))
                }
                Some(_) => {}
                None => {
                    best.push((legal, oddness, kept.len()));
                    kept.push((turn, cost));
                }
            }
        }
        kept
    }
}
