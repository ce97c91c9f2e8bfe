//! Which moves of one line are which of another.

use super::key::Key;
use crate::games::Game;
use crate::record::{Line, Move};
use std::collections::HashMap;
use std::ops::Range;

/// So many moves that are written alike show that the lines are one game with a correction.
const RUN: usize = 4;
const LONGEST_CORRECTION: usize = 8;
/// How far ahead the same position is looked for.
const LONGEST_DETOUR: usize = 200;

/// A stretch of both lines.
#[derive(Clone, Debug)]
pub(super) struct Segment {
    pub old: Range<usize>,
    pub new: Range<usize>,
    pub course: Course,
    /// The moves whose annotations belong together.
    pub pairs: Vec<(usize, usize)>,
}

impl Segment {
    pub fn shifted(self, x: usize, y: usize) -> Segment {
        let pairs = self
            .pairs
            .into_iter()
            .map(|(old, new)| (old + x, new + y))
            .collect();
        Segment {
            old: self.old.start + x..self.old.end + x,
            new: self.new.start + y..self.new.end + y,
            pairs,
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Course {
    Same,
    /// They differ here, and the moves after it are written alike.
    Corrected,
    /// They differ here, and reach the same position.
    Transposed,
    /// They differ from here to their ends.
    Parted,
}

pub(super) fn align(old: &[Move], new: &[Move], game: Option<Game>) -> Vec<Segment> {
    let (old_keys, new_keys) = (Key::all(old, game), Key::all(new, game));
    let mut segments = Vec::new();
    let (mut i, mut j) = (0, 0);
    while i < old.len() || j < new.len() {
        let (ours, theirs) = (&old_keys[i..], &new_keys[j..]);
        let (course, (a, b)) = match shared_start(ours, theirs) {
            0 => parting(&old[i..], &new[j..], ours, theirs),
            same => (Course::Same, (same, same)),
        };
        segments.push(
            Segment {
                old: 0..a,
                new: 0..b,
                course,
                pairs: pairs(&ours[..a], &theirs[..b], course),
            }
            .shifted(i, j),
        );
        (i, j) = (i + a, j + b);
    }
    segments
}

pub(super) fn shared_start(old: &[Key], new: &[Key]) -> usize {
    old.iter()
        .zip(new)
        .take_while(|(old, new)| old.matches(**new))
        .count()
}

/// How many moves two lines start alike with. It looks no further than that.
pub(super) fn shared_moves(old: &[Move], new: &[Move], game: Option<Game>) -> usize {
    Key::each(old, game)
        .zip(Key::each(new, game))
        .take_while(|(old, new)| old.matches(*new))
        .count()
}

/// How lines that start differently go on, and how many moves of each differ.
fn parting(
    old: &[Move],
    new: &[Move],
    old_keys: &[Key],
    new_keys: &[Key],
) -> (Course, (usize, usize)) {
    #[expect(
        clippy::mutable_key_type,
        reason = "a variant's lazy tables are no part of a position's hash"
    )]
    let mut reached = HashMap::new();
    for (position, plies) in old
        .iter()
        .take(LONGEST_DETOUR)
        .map_while(Move::position)
        .zip(1..)
    {
        reached.entry(position).or_insert(plies);
    }
    let meetings = new
        .iter()
        .take(LONGEST_DETOUR)
        .map_while(Move::position)
        .zip(1..);
    let meeting = meetings
        .filter_map(|(position, plies)| Some((*reached.get(position)?, plies)))
        .min_by_key(|(a, b)| a + b);

    // A few last moves that two legal lines share at different plies are chance.
    let has_fault = [old, new]
        .iter()
        .any(|moves| moves.last().is_some_and(|last| last.play().is_none()));
    let goes_on_alike = |&(a, b): &(usize, usize)| {
        let (Some(old), Some(new)) = (old_keys.get(a..), new_keys.get(b..)) else {
            return false;
        };
        let run = shared_start(&old[..old.len().min(RUN)], new);
        let end_alike = old.len() == new.len() && (a == b || has_fault);
        run == RUN || run > 0 && run == old.len().min(new.len()) && (a == b && run > 1 || end_alike)
    };
    let lengths = (1..=2 * LONGEST_CORRECTION).flat_map(|sum| (0..=sum).map(move |a| (a, sum - a)));
    let correction = lengths
        .filter(|&(a, b)| a.max(b) <= LONGEST_CORRECTION)
        .find(goes_on_alike);
    match (meeting, correction) {
        (Some((a, b)), _) if a == b || correction.is_none() => (Course::Transposed, (a, b)),
        // Two corrections with a sound move between them are two.
        (_, Some((a, b))) if a == b => {
            let first = (1..a)
                .find(|&at| old_keys[at].matches(new_keys[at]))
                .unwrap_or(a);
            (Course::Corrected, (first, first))
        }
        (_, Some(lengths)) => (Course::Corrected, lengths),
        _ if old.len() == 1 && new.len() == 1 => (Course::Corrected, (1, 1)),
        _ => (Course::Parted, (old.len(), new.len())),
    }
}

/// Annotations stay with their move where it has only moved, and else with its place.
fn pairs(old: &[Key], new: &[Key], course: Course) -> Vec<(usize, usize)> {
    let mut partners: Vec<Option<usize>> = match course {
        Course::Same => return (0..old.len()).map(|at| (at, at)).collect(),
        Course::Parted => return Vec::new(),
        _ => (0..old.len())
            .map(|at| new.get(at).filter(|new| new.matches(old[at])).map(|_| at))
            .collect(),
    };
    let same_move = |x: usize, y: usize| old[x].matches(new[y]);
    let same_place = |x: usize, y: usize| x == y && old.len() == new.len();
    for belongs in [&same_move as &dyn Fn(usize, usize) -> bool, &same_place] {
        for x in 0..old.len() {
            partners[x] = partners[x].or_else(|| {
                (0..new.len()).find(|&y| belongs(x, y) && !partners.contains(&Some(y)))
            });
        }
    }
    partners
        .into_iter()
        .enumerate()
        .filter_map(|(x, y)| Some((x, y?)))
        .collect()
}

/// The variation on `turn` that starts as `other` does, and goes on longest as it does.
pub(super) fn variation_like(turn: &Move, other: &[Move], game: Option<Game>) -> Option<usize> {
    let other = &other[..other.len().min(LONGEST_DETOUR)];
    let candidates = turn
        .variations()
        .iter()
        .enumerate()
        .filter(|(_, line)| line.setups.is_empty());
    let shared = candidates.map(|(index, line)| (shared_moves(&line.moves, other, game), index));
    shared
        .filter(|(shared, _)| *shared > 0)
        .rev()
        .max_by_key(|(shared, _)| *shared)
        .map(|(_, index)| index)
}

/// `(b (c))` and `(b) (c)` mean the same, so the first is made the second.
pub(super) fn flatten(line: &mut Line) {
    for notes in line.moves.iter_mut().filter_map(|turn| turn.notes.as_mut()) {
        for mut variation in std::mem::take(&mut notes.variations) {
            flatten(&mut variation);
            let first = variation
                .moves
                .first_mut()
                .filter(|_| variation.setups.is_empty());
            let siblings = first
                .and_then(|first| first.notes.as_mut())
                .map(|first| std::mem::take(&mut first.variations));
            notes.variations.push(variation);
            notes.variations.extend(siblings.into_iter().flatten());
        }
    }
}
