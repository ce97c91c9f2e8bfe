//! `(b (c))` and `(b) (c)` mean the same, so the first is made the second before lines are
//! compared.

use crate::diagnostic::MovePath;
use crate::record::Line;
use std::collections::BTreeMap;

pub(super) fn flatten(line: &mut Line) {
    for notes in line.moves.iter_mut().filter_map(|turn| turn.notes.as_mut()) {
        let flat = Vec::with_capacity(notes.variations.len());
        for mut variation in std::mem::replace(&mut notes.variations, flat) {
            flatten(&mut variation);
            let mut siblings = Vec::new();
            if starts_where_it_branches(&variation)
                && let Some(first) = variation.moves.first_mut()
                && let Some(first) = &mut first.notes
            {
                siblings = std::mem::take(&mut first.variations);
            }
            notes.variations.push(variation);
            notes.variations.extend(siblings);
        }
    }
}

/// After a set-up, a variation on the first move is no alternative to the outer line's move.
fn starts_where_it_branches(variation: &Line) -> bool {
    variation.setups.is_empty()
}

/// Where each line of a flattened tree stands in the tree as it was.
pub(super) struct FormerPaths {
    /// The start of this line.
    pub start: MovePath,
    /// By the index of their move, in their flattened order.
    variations: BTreeMap<usize, Vec<FormerPaths>>,
}

impl FormerPaths {
    /// `line` is not flattened yet, and starts at `start`.
    pub fn of(line: &Line, start: MovePath) -> FormerPaths {
        let mut variations = BTreeMap::<_, Vec<_>>::new();
        for (index, turn) in line.moves.iter().enumerate() {
            for (number, variation) in turn.variations().iter().enumerate() {
                let first = start.with_played(index).into_variation(number);
                let mut own = FormerPaths::of(variation, first.with_played(0));
                let mut siblings = Vec::new();
                if starts_where_it_branches(variation) {
                    siblings = own.variations.remove(&0).unwrap_or_default();
                }
                let on_move = variations.entry(index).or_default();
                on_move.push(own);
                on_move.extend(siblings);
            }
        }
        FormerPaths { start, variations }
    }

    pub fn variations_on(&self, index: usize) -> &[FormerPaths] {
        self.variations.get(&index).map_or(&[], Vec::as_slice)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Record;

    #[test]
    fn each_flattened_variation_is_found_where_it_was() {
        let text = "1. 32-28 (1. 31-27 (1. 33-29 (1. 34-30))) (1. 35-30) 19-23 *";
        let record: Record = text.parse().unwrap();
        let paths = FormerPaths::of(&record.main, MovePath::START);
        let mut flat = record.main.clone();
        flatten(&mut flat);

        let expected = ["31-27", "33-29", "34-30", "35-30"];
        let flattened = flat.moves[0].variations().iter();
        assert!(flattened.map(|line| line.moves[0].text()).eq(expected));
        let found = |paths: &FormerPaths| record.line_at(&paths.start).unwrap().moves[0].text();
        assert!(paths.variations_on(0).iter().map(found).eq(expected));
    }
}
