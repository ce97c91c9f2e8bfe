//! Which records of the base, ours and theirs belong together, and the order of the result.

use crate::compare::RecordList;
use crate::compare::pairing::{self, Descendants, Doubt};
use crate::compare::partners::{Partners, unpaired};

/// One record's index in the base, ours and theirs.
#[derive(Clone, Copy)]
pub(crate) struct Kin {
    pub base: Option<usize>,
    pub sides: [Option<usize>; 2],
    /// If it may be an edit of a record of the base, or another game, what the other side did to
    /// that record.
    pub fate: Option<Fate>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fate {
    /// By another such record. Only ours is told so.
    Replaced,
    Removed,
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
    let mut fates = ancestors.map(|side| vec![None; side.len()]);
    for (side, other) in [(0, &descendants[1]), (1, &descendants[0])] {
        for (&old, &index) in &descendants[side].likely {
            let is_gone = other.sure.of_old[old].is_none() && twins[side][index].is_none();
            fates[side][index] = match other.likely.contains_key(&old) {
                true => (is_gone && side == 0).then_some(Fate::Replaced),
                false => is_gone.then_some(Fate::Removed),
            };
        }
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
            fate: fates[side][index],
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
