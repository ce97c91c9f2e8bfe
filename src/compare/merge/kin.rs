//! Which records of the base, ours and theirs belong together, and the order of the result.

use crate::compare::RecordList;
use crate::compare::pairing::{self, Descendants, Doubt};
use crate::compare::partners::{Partners, unpaired};

/// One record's index in the base, ours and theirs.
#[derive(Clone, Copy)]
pub(crate) struct Kin {
    pub base: Option<usize>,
    pub sides: [Option<usize>; 2],
    /// Each side has replaced one record of the base, in a way that may be an edit or another game.
    pub has_rival: bool,
}

/// Every record that either side has, in the order of the result, and those that may be there
/// twice.
pub(super) fn find(
    base: Option<&dyn RecordList>,
    sides: [&dyn RecordList; 2],
) -> (Vec<Kin>, Vec<Doubt>) {
    let descendants = sides.map(|side| match base {
        Some(base) => pairing::descendants(base, side),
        None => Descendants {
            sure: Partners::none(0, side.len()),
            likely: Default::default(),
        },
    });
    let ancestors = descendants.each_ref().map(|side| &side.sure.of_new[..]);
    let (twins, doubts) = pairing::twins(sides, ancestors.map(unpaired));
    let twins = twins.sides();
    let mut has_rival = vec![false; ancestors[0].len()];
    for (old, &x) in &descendants[0].likely {
        has_rival[x] = descendants[1].likely.contains_key(old) && twins[0][x].is_none();
    }
    let kin_of = |side: usize, index: usize| {
        let base = ancestors[side][index];
        let mut sides = [base.map_or(twins[side][index], |base| {
            descendants[1 - side].sure.of_old[base]
        }); 2];
        sides[side] = Some(index);
        Kin {
            base,
            sides,
            has_rival: side == 0 && has_rival[index],
        }
    };

    // The side that changed the order decides it. The other's own records follow their neighbours.
    let is_in_order = |side: usize| ancestors[side].iter().flatten().is_sorted();
    let lead = usize::from(is_in_order(0) && !is_in_order(1));
    let other = 1 - lead;
    let mut placed: Vec<_> = (0..ancestors[lead].len())
        .map(|index| (2 * index + 1, lead, index))
        .collect();
    let last_shared =
        (0..ancestors[other].len()).rfind(|&index| kin_of(other, index).sides[lead].is_some());
    let mut place = 0;
    for index in 0..ancestors[other].len() {
        match kin_of(other, index).sides[lead] {
            Some(neighbour) => place = 2 * neighbour + 2,
            None if last_shared.is_none_or(|last| index > last) => {
                placed.push((usize::MAX, other, index))
            }
            None => placed.push((place, other, index)),
        }
    }
    placed.sort_unstable();
    (
        placed
            .into_iter()
            .map(|(_, side, index)| kin_of(side, index))
            .collect(),
        doubts,
    )
}
