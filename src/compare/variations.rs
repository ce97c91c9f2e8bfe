//! Which variations on a move are which in another edition.

use super::align::shared_start;
use super::key::{Key, digest};
use super::meaning;
use super::partners::{Partners, unpaired};
use crate::games::Game;
use crate::record::Line;
use std::collections::HashSet;

/// Which old variation has become which new one.
pub(super) fn pair_variations<'a>(
    old: impl IntoIterator<Item = &'a Line>,
    new: impl IntoIterator<Item = &'a Line>,
    game: Option<Game>,
) -> Partners {
    let (old, new): (Vec<_>, Vec<_>) = (old.into_iter().collect(), new.into_iter().collect());
    let mut pairs = VariationPairs {
        partners: Partners::none(old.len(), new.len()),
        lines: [old, new],
    };
    if pairs.lines.iter().any(|side| side.len() > 1) {
        // What is nested is looked at only where nothing else tells two variations apart.
        let mut namesakes = HashSet::new();
        for side in &pairs.lines {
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
    /// The old and the new.
    lines: [Vec<&'a Line>; 2],
    partners: Partners,
}

impl VariationPairs<'_> {
    /// The old and the new variations that have no partner yet. None if either kind has run out.
    fn free(&self) -> [Vec<usize>; 2] {
        let [old, new] = self.partners.sides().map(unpaired);
        if old.is_empty() || new.is_empty() {
            Default::default()
        } else {
            [old, new]
        }
    }

    fn pair_equal(&mut self, feature: impl Fn(&Line) -> u64) {
        let feature = |side: usize, index: usize| feature(self.lines[side][index]);
        self.partners.join_equal(&self.free(), feature);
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
        let (old, new) = (outlines(old, &self.lines[0]), outlines(new, &self.lines[1]));
        let mut candidates: Vec<_> = old
            .iter()
            .flat_map(|(x, old)| new.iter().map(|(y, new)| (old.likeness(new), *x, *y)))
            .collect();
        candidates.retain(|&(likeness, ..)| likeness > 0);
        candidates.sort_by_key(|&(likeness, ..)| std::cmp::Reverse(likeness));
        for (_, x, y) in candidates {
            self.partners.join(x, y);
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
