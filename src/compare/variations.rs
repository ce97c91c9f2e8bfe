//! Which variations on a move are which in another edition.

use super::align::shared_start;
use super::key::{Key, digest};
use super::meaning;
use super::pairing::unpaired;
use crate::games::Game;
use crate::record::Line;
use std::collections::{HashMap, HashSet};

/// For each old variation, the new one that it has become.
pub(super) fn pair_variations<'a>(
    old: impl IntoIterator<Item = &'a Line>,
    new: impl IntoIterator<Item = &'a Line>,
    game: Option<Game>,
) -> Vec<Option<usize>> {
    let (old, new): (Vec<_>, Vec<_>) = (old.into_iter().collect(), new.into_iter().collect());
    let mut pairs = VariationPairs {
        partners: vec![None; old.len()],
        is_taken: vec![false; new.len()],
        old,
        new,
    };
    if pairs.old.len() > 1 || pairs.new.len() > 1 {
        // What is nested is looked at only where nothing else tells two variations apart.
        let mut namesakes = HashSet::new();
        for side in [&pairs.old, &pairs.new] {
            let mut seen = HashSet::new();
            namesakes.extend(
                side.iter()
                    .map(|line| meaning::of_line_alone(line, game))
                    .filter(|&own| !seen.insert(own)),
            );
        }
        pairs.pair_equal(|line| match meaning::of_line_alone(line, game) {
            own if namesakes.contains(&own) => meaning::of_line(line, game),
            own => own,
        });
        pairs.pair_equal(|line| meaning::of_line_alone(line, game));
        pairs.pair_equal(|line| digest(Key::all(&line.moves, game)));
    }
    pairs.pair_likest(game);
    // Where there are too many to weigh each against each, the first move must do.
    pairs.pair_equal(|line| digest(line.moves.first().map(|first| Key::of(first, game))));
    pairs.partners
}

struct VariationPairs<'a> {
    old: Vec<&'a Line>,
    new: Vec<&'a Line>,
    partners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl VariationPairs<'_> {
    /// The old and the new variations that have no partner yet. None if either kind has run out.
    fn free(&self) -> [Vec<usize>; 2] {
        let old = unpaired(&self.partners);
        let new: Vec<_> = (0..self.new.len()).filter(|&y| !self.is_taken[y]).collect();
        if old.is_empty() || new.is_empty() {
            Default::default()
        } else {
            [old, new]
        }
    }

    fn pair(&mut self, x: usize, y: usize) {
        (self.partners[x], self.is_taken[y]) = (Some(y), true);
    }

    fn pair_equal(&mut self, feature: impl Fn(&Line) -> u64) {
        let [old, new] = self.free();
        let mut waiting = HashMap::<u64, Vec<usize>>::new();
        for y in new.into_iter().rev() {
            waiting.entry(feature(self.new[y])).or_default().push(y);
        }
        for x in old {
            if let Some(y) = waiting.get_mut(&feature(self.old[x])).and_then(Vec::pop) {
                self.pair(x, y);
            }
        }
    }

    fn pair_likest(&mut self, game: Option<Game>) {
        const MOST_TO_COMPARE: usize = 256;
        let outlines = |free: Vec<usize>, lines: &[&Line]| -> Vec<_> {
            free.into_iter()
                .take(MOST_TO_COMPARE)
                .map(|index| (index, Outline::of(lines[index], game)))
                .collect()
        };
        let [old, new] = self.free();
        let (old, new) = (outlines(old, &self.old), outlines(new, &self.new));
        let mut candidates: Vec<_> = old
            .iter()
            .flat_map(|(x, old)| new.iter().map(|(y, new)| (old.likeness(new), *x, *y)))
            .collect();
        candidates.retain(|&(likeness, ..)| likeness > 0);
        candidates.sort_by_key(|&(likeness, ..)| std::cmp::Reverse(likeness));
        for (_, x, y) in candidates {
            if self.partners[x].is_none() && !self.is_taken[y] {
                self.pair(x, y);
            }
        }
    }
}

/// What a variation is known by when it has changed.
struct Outline {
    keys: Vec<Key>,
    comments: HashSet<u64>,
}

impl Outline {
    fn of(line: &Line, game: Option<Game>) -> Outline {
        let comments = line
            .comments
            .iter()
            .chain(line.moves.iter().flat_map(meaning::comments));
        let comments = comments
            .map(|comment| digest(meaning::wording(comment)))
            .collect();
        Outline {
            keys: Key::all(&line.moves, game),
            comments,
        }
    }

    fn likeness(&self, other: &Outline) -> usize {
        let is_as_long = self.keys.len() == other.keys.len();
        match (
            shared_start(&self.keys, &other.keys),
            &self.keys[..],
            &other.keys[..],
        ) {
            (_, [], []) => 1,
            // The first move may have been corrected.
            (0, [old_first, old @ ..], [new_first, new @ ..]) => {
                let shared = shared_start(old, new);
                let goes_on_alike = old.len() > 1 && is_as_long && shared == old.len();
                let has_fault = !old_first.is_legal() || !new_first.is_legal();
                let has_clue = || {
                    shared > 0
                        || old_first.ends == new_first.ends
                        || !self.comments.is_disjoint(&other.comments)
                };
                usize::from(goes_on_alike || has_fault && has_clue())
            }
            (0, ..) => 0,
            (shared, ..) => 2 * shared + usize::from(is_as_long),
        }
    }
}
