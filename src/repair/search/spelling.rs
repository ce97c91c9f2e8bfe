//! Choosing among spellings of one move, where a slip has spoilt its mark.

use super::{Repair, Search, propose};
use crate::diagnostic::Code;
use crate::games::{Engine, Reading};
use crate::repair::move_text::MoveText;
use crate::repair::slip::Cost;
use std::rc::Rc;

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

    /// Respells each move of a repair whose new squares no longer suit the marks between them.
    pub fn correct_marks(&self, repair: &mut Repair) {
        let line = self.turns(repair);
        let mut right = Vec::new();
        let legal_part = &line[..line.len() - repair.remaining];
        let start = self.start_under(repair);
        self.play(start, legal_part, &line, |position, turn, legal| {
            let is_new = line[right.len()].1.is_none();
            right.push(turn.written().filter(|_| is_new).and_then(|written| {
                let mut remarks = position.remarks(written, legal).into_iter();
                remarks
                    .any(|remark| remark.code == Code::WrongMark)
                    .then(|| {
                        let play = position.describe(legal, Some(written));
                        propose::turn(&play.text_in(position.game(), self.notation))
                    })
            }));
        });
        let is_new: Vec<bool> = line
            .iter()
            .map(|(_, recorded)| recorded.is_none())
            .collect();
        let mut of_new = right.into_iter().zip(is_new).filter(|&(_, is_new)| is_new);
        for change in &mut repair.changes {
            for (meant, (right, _)) in Rc::make_mut(change).inserted.iter_mut().zip(&mut of_new) {
                if let Some(right) = right {
                    *meant = right;
                }
            }
        }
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
