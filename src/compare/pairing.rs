//! Which record of one file is which of another.
//!
//! Records that mean the same pair at once. For the rest, an index of tags and pairs of moves finds
//! a few candidates each, so the cost grows with the files and not with their product.

use super::key::{Key, digest};
use super::meaning;
use crate::games::Game;
use crate::record::{Line, Move, Record, tags};
use std::collections::HashMap;

/// A feature that more records share tells too little to be worth following.
const COMMON: usize = 48;
const CANDIDATES: usize = 8;
/// Games that share most of this many plies are one game, whatever their tags say.
const LONG: usize = 20;

/// Enough of a record to find it again.
pub(super) struct Sketch {
    pub meaning: u64,
    /// The tags that say something, sorted.
    tags: Vec<u64>,
    /// Both players, if both are known.
    players: Option<[u64; 2]>,
    start: Option<u64>,
    /// The ends of the main line's moves.
    moves: Vec<u32>,
    /// The steps in its variations, any of which may become the main line.
    side_steps: Vec<u64>,
}

impl Sketch {
    pub fn of(record: &Record) -> Sketch {
        let telling =
            record.tags.iter().filter(|tag| !meaning::is_setting(tag, record.game) && tags::is_known(&tag.value));
        let mut tags: Vec<_> = telling.map(meaning::of_tag).collect();
        tags.sort_unstable();
        let moves = record.main.moves.iter().map(|turn| Key::of(turn, record.game).ends as u32).collect();
        let (start, mut side_steps) = (meaning::start(record).map(digest), Vec::new());
        add_side_steps(&record.main, start.unwrap_or(0) as u32, record.game, &mut side_steps);
        let player =
            |side| record.tag(side).filter(|name| tags::is_known(name)).map(|name| digest(name.to_lowercase()));
        let players = player("White").zip(player("Black")).map(<[u64; 2]>::from);
        Sketch { meaning: meaning::of_record(record), tags, players, start, moves, side_steps }
    }

    /// Whether it has other players, and moves that don't prove it the same game.
    pub fn is_stranger_to(&self, other: &Sketch) -> bool {
        let shares_no_player = |(own, others): ([u64; 2], [u64; 2])| !own.iter().any(|player| others.contains(player));
        let has_same_moves = !self.moves.is_empty() && self.moves == other.moves;
        let is_alike =
            || self.moves.len().min(other.moves.len()) >= LONG && overlap(&self.steps(), &other.steps()) >= 0.5;
        self.players.zip(other.players).is_some_and(shares_no_player) && !has_same_moves && !is_alike()
    }

    /// Each move with the one before it, sorted. A set-up counts as a first move.
    fn steps(&self) -> Vec<u64> {
        let mut steps: Vec<_> = steps_after(self.start.unwrap_or(0) as u32, self.moves.iter().copied()).collect();
        steps.extend(self.start);
        steps.sort_unstable();
        steps
    }

    fn all_steps(&self) -> Vec<u64> {
        let mut steps = [self.steps(), self.side_steps.clone()].concat();
        steps.sort_unstable();
        steps
    }

    fn features(&self) -> Vec<u64> {
        let wholes = [digest(&self.tags), digest((self.start, &self.moves)), digest((self.start, self.moves.first()))];
        // Single steps recur in every game of an archive, but runs of them don't.
        let runs = self.moves.windows(6).map(digest);
        let mut features: Vec<_> =
            self.tags.iter().copied().chain(self.all_steps()).chain(runs).chain(wholes).collect();
        features.sort_unstable();
        features.dedup();
        features
    }
}

fn steps_after(first: u32, moves: impl Iterator<Item = u32>) -> impl Iterator<Item = u64> {
    moves.scan(first, |before, turn| Some(u64::from(std::mem::replace(before, turn)) << 32 | u64::from(turn)))
}

fn add_side_steps(line: &Line, first: u32, game: Option<Game>, steps: &mut Vec<u64>) {
    let ends = |turn: &Move| Key::of(turn, game).ends as u32;
    for (index, turn) in line.moves.iter().enumerate().filter(|(_, turn)| !turn.variations().is_empty()) {
        let before = index.checked_sub(1).map_or(first, |last| ends(&line.moves[last]));
        for variation in turn.variations() {
            steps.extend(steps_after(before, variation.moves.iter().map(ends)));
            add_side_steps(variation, before, game, steps);
        }
    }
}

/// How much of two sorted lists is shared, from 0 to 1. Two empty lists are alike.
fn overlap(one: &[u64], other: &[u64]) -> f64 {
    let mut rest = other;
    let is_shared = |item: &&u64| {
        rest = &rest[rest.partition_point(|other| other < item)..];
        rest.first() == Some(item) && rest.split_off_first().is_some()
    };
    let shared = one.iter().filter(is_shared).count();
    if one.is_empty() && other.is_empty() { 1.0 } else { 2.0 * shared as f64 / (one.len() + other.len()) as f64 }
}

/// How alike two records are, if they may be one. `has_own_tags` says that no other record has the old one's.
fn likeness(old: &Sketch, new: &Sketch, has_own_tags: bool) -> Option<f64> {
    let mut moves = overlap(&old.steps(), &new.steps());
    if !old.side_steps.is_empty() || !new.side_steps.is_empty() {
        moves = moves.max(overlap(&old.all_steps(), &new.all_steps()));
    }
    let tags = overlap(&old.tags, &new.tags);
    let shortest = old.moves.len().min(new.moves.len());
    let has_play = shortest > 0 || old.start.is_some();
    let goes_on = old.start == new.start && old.moves[..shortest] == new.moves[..shortest];
    let tags_agree = tags >= 0.5 || old.tags.is_empty() || new.tags.is_empty();
    let is_one = match (old.tags == new.tags, old.tags.is_empty()) {
        (true, false) => has_own_tags || goes_on || moves >= 0.25,
        _ if goes_on && old.moves.len() == new.moves.len() => has_play || tags_agree,
        _ => moves >= 0.75 && shortest >= LONG || tags_agree && (moves >= 0.5 || goes_on && has_play),
    };
    // Many games share a few opening moves, so there the tags tell more.
    let is_told_by_tags = has_own_tags && old.tags == new.tags && old.start == new.start && old.moves.len() < LONG;
    is_one.then_some(2.0 * moves + tags + f64::from(goes_on) / 4.0 + 2.0 * f64::from(is_told_by_tags))
}

/// For each old record, the new one that it has become. Only those that are `Some` take part.
pub(super) fn pair(old: &[Option<&Sketch>], new: &[Option<&Sketch>]) -> Vec<Option<usize>> {
    let (mut partners, mut is_taken) = (vec![None; old.len()], vec![false; new.len()]);
    let mut unchanged = HashMap::<u64, Vec<usize>>::new();
    present(new).rev().for_each(|(y, sketch)| unchanged.entry(sketch.meaning).or_default().push(y));
    // Of two copies of a game, the one that stayed where it was is the one that didn't change.
    for (x, _) in present(old)
        .filter(|(x, sketch)| new.get(*x).copied().flatten().is_some_and(|new| new.meaning == sketch.meaning))
    {
        (partners[x], is_taken[x]) = (Some(x), true);
    }
    for (x, sketch) in present(old) {
        let copies = unchanged.get_mut(&sketch.meaning).filter(|_| partners[x].is_none());
        if let Some(y) = copies.and_then(|copies| std::iter::from_fn(|| copies.pop()).find(|&y| !is_taken[y])) {
            (partners[x], is_taken[y]) = (Some(y), true);
        }
    }
    let mut tag_sets = HashMap::<&[u64], [usize; 2]>::new();
    for (side, sketches) in [old, new].into_iter().enumerate() {
        present(sketches).for_each(|(_, sketch)| tag_sets.entry(&sketch.tags).or_default()[side] += 1);
    }
    // Once some have paired, what was common to many may be rare among the rest.
    const ROUNDS: usize = 4;
    for _ in 0..ROUNDS {
        let mut index = HashMap::<u64, Vec<usize>>::new();
        for (y, sketch) in present(new).filter(|(y, _)| !is_taken[*y]) {
            sketch.features().into_iter().for_each(|feature| index.entry(feature).or_default().push(y));
        }
        let mut found = Vec::new();
        for (x, sketch) in present(old).filter(|(x, _)| partners[*x].is_none() && !index.is_empty()) {
            let has_own_tags = tag_sets[&sketch.tags[..]] == [1, 1];
            found.extend(
                candidates(sketch, x, &index).filter_map(|y| Some((likeness(sketch, new[y]?, has_own_tags)?, x, y))),
            );
        }
        if found.is_empty() {
            break;
        }
        found.sort_by(|one, other| {
            other.0.total_cmp(&one.0).then(one.1.abs_diff(one.2).cmp(&other.1.abs_diff(other.2)))
        });
        for (_, x, y) in found {
            if partners[x].is_none() && !is_taken[y] {
                (partners[x], is_taken[y]) = (Some(y), true);
            }
        }
    }
    partners
}

/// Pairs all records of two editions. Where each has only one, it is the same one, however changed.
pub(super) fn pair_editions(old: &[Sketch], new: &[Sketch]) -> Vec<Option<usize>> {
    if old.len() == 1 && new.len() == 1 { vec![Some(0)] } else { pair(&all(old), &all(new)) }
}

/// Like [`pair_editions`], but a lone record may have been replaced by another game.
pub(super) fn pair_for_merge(old: &[Sketch], new: &[Sketch]) -> Vec<Option<usize>> {
    match (old, new) {
        ([one], [other]) if one.is_stranger_to(other) => pair(&all(old), &all(new)),
        _ => pair_editions(old, new),
    }
}

fn all(sketches: &[Sketch]) -> Vec<Option<&Sketch>> {
    sketches.iter().map(Some).collect()
}

/// For each new record, the old one that it was.
pub(super) fn inverse(partners: &[Option<usize>], length: usize) -> Vec<Option<usize>> {
    let mut inverse = vec![None; length];
    partners.iter().enumerate().for_each(|(x, y)| y.iter().for_each(|&y| inverse[y] = Some(x)));
    inverse
}

fn present<'a>(sketches: &[Option<&'a Sketch>]) -> impl DoubleEndedIterator<Item = (usize, &'a Sketch)> {
    sketches.iter().enumerate().filter_map(|(index, sketch)| Some((index, (*sketch)?)))
}

/// The records that share the most of this one's rare features, and those with all its moves that lie near it.
fn candidates(sketch: &Sketch, place: usize, index: &HashMap<u64, Vec<usize>>) -> impl Iterator<Item = usize> {
    let mut votes = HashMap::<usize, usize>::new();
    for sharers in
        sketch.features().iter().filter_map(|feature| index.get(feature)).filter(|sharers| sharers.len() <= COMMON)
    {
        sharers.iter().for_each(|&sharer| *votes.entry(sharer).or_default() += COMMON / sharers.len());
    }
    let mut votes: Vec<_> = votes.into_iter().collect();
    votes.sort_unstable_by_key(|&(sharer, votes)| (std::cmp::Reverse(votes), sharer.abs_diff(place), sharer));
    let copies = index.get(&digest((sketch.start, &sketch.moves))).map_or(&[][..], Vec::as_slice);
    let near = &copies[copies.partition_point(|&copy| copy < place).saturating_sub(2)..];
    votes.into_iter().take(CANDIDATES).map(|(sharer, _)| sharer).chain(near.iter().copied().take(4))
}
