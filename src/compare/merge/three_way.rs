//! Joining two edited copies of a list.

use crate::compare::align::common_prefix;
use similar::{Algorithm, DiffTag, capture_diff_slices};
use std::hash::Hash;
use std::ops::Range;

/// The side that changed a value, or `None` if both did, and not alike.
pub(super) fn choose<T: PartialEq>(base: Option<T>, ours: T, theirs: T) -> Option<Winner> {
    match base {
        _ if ours == theirs => Some(Winner::Ours),
        Some(base) if base == theirs => Some(Winner::Ours),
        Some(base) if base == ours => Some(Winner::Theirs),
        _ => None,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Winner {
    Ours,
    Theirs,
}

impl Winner {
    pub fn of<T>(self, ours: T, theirs: T) -> T {
        if self == Winner::Ours { ours } else { theirs }
    }
}

/// What one side put in the place of some of the base.
struct Hunk<'a, T> {
    side: usize,
    base: Range<usize>,
    items: &'a [T],
}

/// Both sides may have inserted the same items, and one changed their neighbours too, which makes
/// the two hunks unlike. This leaves those items to the hunk that only inserts.
fn drop_shared_insertions<T, K: Eq>(hunks: &mut [Hunk<T>], key: impl Fn(&T) -> K) {
    for index in 1..hunks.len() {
        let [first, second] = &mut hunks[index - 1..=index] else {
            continue;
        };
        if first.side == second.side || first.base.end != second.base.start {
            continue;
        }
        match (first.base.is_empty(), second.base.is_empty()) {
            (true, false) => {
                let shared =
                    common_prefix(first.items.iter().map(&key), second.items.iter().map(&key));
                second.items = &second.items[shared..];
            }
            (false, true) => {
                let [one, other] =
                    [first.items, second.items].map(|items| items.iter().rev().map(&key));
                let shared = common_prefix(one, other);
                first.items = &first.items[..first.items.len() - shared];
            }
            _ => {}
        }
    }
}

/// Both sides' edits made in `base`. Where they touch the same items, `settle` gets the base's,
/// ours and theirs, and may give up.
pub(super) fn join<T: Clone, K: Hash + Ord>(
    [base, ours, theirs]: [&[T]; 3],
    key: impl Fn(&T) -> K,
    mut settle: impl FnMut(&[T], Vec<T>, Vec<T>) -> Option<Vec<T>>,
) -> Option<Vec<T>> {
    let keys = |items: &[T]| items.iter().map(&key).collect::<Vec<K>>();
    let mut hunks: Vec<Hunk<T>> = Vec::new();
    for (side, items) in [ours, theirs].into_iter().enumerate() {
        let (mut from, mut to) = (0, 0);
        let changes = capture_diff_slices(Algorithm::Myers, &keys(base), &keys(items));
        let kept = changes
            .iter()
            .map(|change| change.as_tag_tuple())
            .filter(|(tag, ..)| *tag == DiffTag::Equal)
            .map(|(_, old, new)| (old, new));
        for (old, new) in kept.chain([(base.len()..base.len(), items.len()..items.len())]) {
            if from < old.start || to < new.start {
                hunks.push(Hunk {
                    side,
                    base: from..old.start,
                    items: &items[to..new.start],
                });
            }
            (from, to) = (old.end, new.end);
        }
    }
    hunks.sort_by_key(|hunk| (hunk.base.start, hunk.base.end));
    drop_shared_insertions(&mut hunks, &key);

    let (mut joined, mut done, mut rest) = (Vec::new(), 0, &hunks[..]);
    while let Some(first) = rest.first() {
        let mut range = first.base.clone();
        let touches = |hunk: &&Hunk<T>| {
            let touches = hunk.base.start < range.end || hunk.base == range;
            if touches {
                range.end = range.end.max(hunk.base.end);
            }
            touches
        };
        let group;
        (group, rest) = rest.split_at(rest.iter().take_while(touches).count());
        let version = |side: usize| {
            let (mut items, mut from) = (Vec::new(), range.start);
            for hunk in group.iter().filter(|hunk| hunk.side == side) {
                items.extend(
                    base[from..hunk.base.start]
                        .iter()
                        .chain(hunk.items)
                        .cloned(),
                );
                from = hunk.base.end;
            }
            [items, base[from..range.end].to_vec()].concat()
        };
        let (ours, theirs) = (version(0), version(1));
        joined.extend_from_slice(&base[done..range.start]);
        joined.extend(
            match choose(Some(keys(&base[range.clone()])), keys(&ours), keys(&theirs)) {
                Some(winner) => winner.of(ours, theirs),
                None => settle(&base[range.clone()], ours, theirs)?,
            },
        );
        done = range.end;
    }
    joined.extend_from_slice(&base[done..]);
    Some(joined)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn joined(base: &str, ours: &str, theirs: &str) -> Option<String> {
        let editions = [base, ours, theirs].map(str::as_bytes);
        let letters = join(editions, |&letter| letter, |_, _, _| None)?;
        Some(String::from_utf8(letters).unwrap())
    }

    #[test]
    fn the_side_that_changed_a_value_wins() {
        assert_eq!(choose(Some(1), 2, 1), Some(Winner::Ours));
        assert_eq!(choose(Some(1), 1, 2), Some(Winner::Theirs));
        assert_eq!(choose(Some(1), 2, 3), None);
        assert_eq!(choose(None, 1, 2), None);
    }

    #[test]
    fn edits_in_different_places_are_both_made() {
        assert_eq!(joined("abcde", "aXcde", "abcd").unwrap(), "aXcd");
    }

    #[test]
    fn what_both_inserted_is_there_once() {
        assert_eq!(joined("abc", "aXbc", "aXbc").unwrap(), "aXbc");
        assert_eq!(joined("abc", "aXbc", "aXYc").unwrap(), "aXYc");
    }

    #[test]
    fn unlike_edits_of_one_item_are_left_to_be_settled() {
        assert_eq!(joined("abc", "aXc", "aYc"), None);
    }
}
