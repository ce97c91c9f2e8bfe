//! Which moves of one line are which of another.

use super::key::Key;
use crate::games::Game;
use crate::record::Move;
use std::collections::HashMap;
use std::ops::Range;

/// So many moves that are written alike show that the lines are one game with a correction.
const RUN: usize = 4;
const LONGEST_CORRECTION: usize = 8;
/// How far ahead the same position is looked for.
pub(super) const LONGEST_DETOUR: usize = 200;

/// A stretch of both lines.
#[derive(Clone, Debug)]
pub(super) struct Segment {
    pub old: Range<usize>,
    pub new: Range<usize>,
    pub relation: Relation,
    /// The moves whose annotations belong together.
    pub pairs: Vec<(usize, usize)>,
}

impl Segment {
    pub fn has_moves_on_both_sides(&self) -> bool {
        !self.old.is_empty() && !self.new.is_empty()
    }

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
pub(super) enum Relation {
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
        let (relation, (a, b)) = match shared_start(ours, theirs) {
            0 => divergence(&old[i..], &new[j..], ours, theirs),
            same => (Relation::Same, (same, same)),
        };
        segments.push(
            Segment {
                old: 0..a,
                new: 0..b,
                relation,
                pairs: pairs(&ours[..a], &theirs[..b], relation),
            }
            .shifted(i, j),
        );
        (i, j) = (i + a, j + b);
    }
    segments
}

/// How many equal items two sequences start with.
pub(super) fn common_prefix<T: PartialEq>(
    one: impl IntoIterator<Item = T>,
    other: impl IntoIterator<Item = T>,
) -> usize {
    let pairs = one.into_iter().zip(other);
    pairs.take_while(|(one, other)| one == other).count()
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
fn divergence(
    old: &[Move],
    new: &[Move],
    old_keys: &[Key],
    new_keys: &[Key],
) -> (Relation, (usize, usize)) {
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
        (Some((a, b)), _) if a == b || correction.is_none() => (Relation::Transposed, (a, b)),
        // Two corrections with a sound move between them are two.
        (_, Some((a, b))) if a == b => {
            let first = (1..a)
                .find(|&at| old_keys[at].matches(new_keys[at]))
                .unwrap_or(a);
            (Relation::Corrected, (first, first))
        }
        (_, Some(lengths)) => (Relation::Corrected, lengths),
        _ if old.len() == 1 && new.len() == 1 => (Relation::Corrected, (1, 1)),
        _ => (Relation::Parted, (old.len(), new.len())),
    }
}

/// Annotations stay with their move where it has only moved, and else with its place.
fn pairs(old: &[Key], new: &[Key], relation: Relation) -> Vec<(usize, usize)> {
    let mut partners: Vec<Option<usize>> = match relation {
        Relation::Same => return (0..old.len()).map(|at| (at, at)).collect(),
        Relation::Parted => return Vec::new(),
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

#[cfg(test)]
mod tests {
    use super::Relation::{Corrected, Parted, Same, Transposed};
    use super::*;
    use crate::record::Record;

    const LINE: &str = "32-28 17-21 37-32 11-17 41-37 7-11 46-41 1-7";

    fn record(moves: &str) -> Record {
        format!("[GameType \"20\"] {moves} *").parse().unwrap()
    }

    fn segments(old: &Record, new: &Record) -> Vec<Segment> {
        align(&old.main.moves, &new.main.moves, new.game)
    }

    /// Each segment's relation, and how many old and new moves it has.
    fn courses(old: &str, new: &str) -> Vec<(Relation, usize, usize)> {
        segments(&record(old), &record(new))
            .into_iter()
            .map(|segment| (segment.relation, segment.old.len(), segment.new.len()))
            .collect()
    }

    #[test]
    fn equal_lines_are_one_segment_however_they_are_spelled() {
        assert_eq!(courses(LINE, LINE), [(Same, 8, 8)]);
        let (short, long) = ("32-28 19-23 28x19", "32-28 19-23 28:19");
        assert_eq!(courses(short, long), [(Same, 3, 3)]);
        assert_eq!(courses("", ""), []);
    }

    #[test]
    fn a_wrong_move_is_a_correction() {
        let wrong = LINE.replace("37-32", "37-33");
        assert_eq!(
            courses(&wrong, LINE),
            [(Same, 2, 2), (Corrected, 1, 1), (Same, 5, 5)]
        );
    }

    #[test]
    fn a_missing_move_is_a_correction() {
        let lacking = LINE.replace("37-32 ", "");
        assert_eq!(
            courses(&lacking, LINE),
            [(Same, 2, 2), (Corrected, 0, 1), (Same, 5, 5)]
        );
    }

    #[test]
    fn lines_that_never_meet_again_are_parted_to_their_ends() {
        let other = "32-28 17-21 33-29 21-26 39-33";
        assert_eq!(courses(LINE, other), [(Same, 2, 2), (Parted, 6, 3)]);
        assert_eq!(courses(LINE, "32-28 17-21"), [(Same, 2, 2), (Parted, 6, 0)]);
    }

    #[test]
    fn annotations_follow_their_moves_through_a_transposition() {
        let (old, new) = ("32-28 17-21 34-30 21-26", "34-30 17-21 32-28 21-26");
        assert_eq!(courses(old, new), [(Transposed, 3, 3), (Same, 1, 1)]);
        let found = segments(&record(old), &record(new));
        assert_eq!(found[0].pairs, [(0, 2), (1, 1), (2, 0)]);
    }

    #[test]
    fn the_variation_that_goes_on_longest_alike_is_chosen() {
        let branching = record("32-28 (33-29 17-21) (33-29 19-23 35-30) (31-27)");
        let like = |moves| {
            variation_like(
                &branching.main.moves[0],
                &record(moves).main.moves,
                branching.game,
            )
        };
        assert_eq!(like("33-29 19-23"), Some(1));
        assert_eq!(like("33-29 20-25"), Some(0));
        assert_eq!(like("34-30"), None);
    }

    #[test]
    fn segments_cover_both_lines_in_either_game() {
        let mut rng = fastrand::Rng::with_seed(1);
        for name in ["english", "bushi"] {
            let game = Game::named(name).unwrap();
            let (mut position, mut moves) = (game.start(), Vec::new());
            for _ in 0..16 {
                let play = rng.choice(position.legal_plays().unwrap()).unwrap();
                moves.push(Move::new(&play.text(game)));
                position = position.after(&play).unwrap();
            }
            let mut old = Record::new(game);
            old.edit(|line| line.moves = moves);
            assert!(old.is_valid());
            for _ in 0..50 {
                let mut new = old.clone();
                new.edit(|line| {
                    let moved = line.moves.remove(rng.usize(..16));
                    line.moves.insert(rng.usize(..16), moved);
                    line.moves.truncate(rng.usize(8..24));
                });
                let mut ends = (0, 0);
                for Segment {
                    old, new, pairs, ..
                } in segments(&old, &new)
                {
                    assert_eq!((old.start, new.start), ends);
                    assert!(
                        pairs
                            .iter()
                            .all(|(x, y)| old.contains(x) && new.contains(y))
                    );
                    ends = (old.end, new.end);
                }
                assert_eq!(ends, (16, new.main.moves.len()));
            }
        }
    }
}
