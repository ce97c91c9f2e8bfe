//! A FEN as somebody typed it: the order of its lists, and the texts that are one character away.

use super::slip::{self, Cost};
use crate::games::{Game, PieceLook};
use crate::syntax::SquareName;
use std::ops::Range;

/// What each pair of squares in order tells of a writer's habit, and the most that all of them do.
const PAIR_IN_ORDER: Cost = 5;
const MOST_FOR_ORDER: Cost = 30;
/// A square that was misread from a diagram is listed in order too, so this never decides alone.
const MOST_FOR_DISORDER: Cost = 12;
/// A longer text is no position of any game.
const LONGEST_FEN: usize = 600;

/// A square in one of a FEN's lists of pieces.
struct Listed {
    name: SquareName,
    range: Range<usize>,
    list: usize,
    is_king: bool,
    bounds_a_range: bool,
}

/// The squares that a FEN lists. One that draws the board rank by rank has none.
pub(super) struct Lists(Vec<Listed>);

impl Lists {
    pub fn of(fen: &str) -> Lists {
        let mut squares = Vec::new();
        for (list, field) in fen.split(':').enumerate().skip(1) {
            let Some(items) = field.trim_start().strip_prefix(['W', 'B']) else {
                continue;
            };
            for item in items.split(',') {
                let item = item.trim().trim_end_matches('.');
                for text in item.trim_start_matches('K').split('-').map(str::trim) {
                    let start = text.as_ptr().addr() - fen.as_ptr().addr();
                    squares.extend(SquareName::parse(text).map(|name| Listed {
                        name,
                        range: start..start + text.len(),
                        list,
                        is_king: item.starts_with('K'),
                        bounds_a_range: item.contains('-'),
                    }));
                }
            }
        }
        Lists(squares)
    }

    /// How many squares are named.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Where a square is named.
    pub fn place_of(&self, name: SquareName) -> Option<Range<usize>> {
        let listed = self.0.iter().rfind(|listed| listed.name == name)?;
        Some(listed.range.clone())
    }

    fn neighbours(&self) -> impl Iterator<Item = (&Listed, &Listed)> {
        let pairs = self.0.iter().zip(self.0.iter().skip(1));
        pairs.filter(|(one, next)| one.list == next.list)
    }

    /// The neighbours that are out of order, under the usual order that leaves the fewest.
    /// Kings may be listed apart from men.
    fn out_of_order(&self) -> Vec<(&Listed, &Listed)> {
        type SortKey = fn(u8, u8) -> (u8, u8);
        let orders: [SortKey; 3] = [
            |file, rank| (file, rank),
            |file, rank| (rank, file),
            |file, rank| (u8::MAX - rank, file),
        ];
        let breaks = |order: fn(u8, u8) -> (u8, u8)| {
            let key = |name: SquareName| {
                let place = name.file_and_rank().map(|(file, rank)| order(file, rank));
                (place, name.index())
            };
            self.neighbours()
                .filter(|(one, next)| one.is_king == next.is_king)
                .filter(|(one, next)| key(one.name) >= key(next.name))
                .collect()
        };
        let fewest = orders.into_iter().map(breaks).min_by_key(Vec::len);
        fewest.unwrap_or_default()
    }

    fn is_repeated(&self, square: &Listed) -> bool {
        let namesakes = self.0.iter().filter(|other| other.name == square.name);
        namesakes.count() > 1
    }

    fn has_repeats(&self) -> bool {
        self.0.iter().any(|square| self.is_repeated(square))
    }

    /// The names in which one slip may have changed more than one piece's square: one that stands
    /// twice, the end of a range, or one at the only break in the order, which may lack a comma.
    pub fn suspects(&self) -> Vec<Range<usize>> {
        let breaks = self.out_of_order();
        let is_at_break = |square: &Listed| matches!(breaks[..], [(one, next)] if [&one.range, &next.range].contains(&&square.range));
        self.0
            .iter()
            .filter(|square| {
                square.bounds_a_range || self.is_repeated(square) || is_at_break(square)
            })
            .map(|square| square.range.clone())
            .collect()
    }

    /// What a square out of order or listed twice counts against these lists, beside others that
    /// have none.
    pub fn disorder(&self) -> Cost {
        let mut cost = 0;
        if !self.out_of_order().is_empty() {
            cost += self.habit().min(MOST_FOR_ORDER);
        }
        if self.has_repeats() {
            cost += slip::ODD_SETUP;
        }
        cost
    }

    /// The cost of breaking the order of the lists. Short ones may be in order by chance.
    fn habit(&self) -> Cost {
        PAIR_IN_ORDER * self.neighbours().count() as Cost
    }

    /// The cost of a slip that is undone in `mended`, adjusted for the order of the lists.
    pub fn weigh(&self, mended: &str, cost: Cost) -> Cost {
        let (before, after) = (self.disorder(), Lists::of(mended).disorder());
        if after > before {
            return cost + (after - before).min(MOST_FOR_DISORDER);
        }
        cost.saturating_sub(before - after)
    }
}

pub(super) fn replaced(fen: &str, range: Range<usize>, new: &str) -> String {
    [&fen[..range.start], new, &fen[range.end..]].concat()
}

/// The characters of a game's FEN, in the notation of `fen`.
pub(super) fn alphabet(game: Game, fen: &str) -> Vec<char> {
    let start = game.start().fen();
    let kinds = game.piece_kinds();
    let prefixes = kinds.flat_map(|kind| PieceLook::of(kind).fen_prefix.chars());
    let mut alphabet: Vec<char> = start.chars().chain('0'..='9').chain(prefixes).collect();
    let lists = Lists::of(fen);
    if lists.0.iter().any(|square| !square.name.is_numeric()) {
        alphabet.extend(('a'..='z').take(game.size().0.into()));
    }
    // The side to move, where it follows the ranks.
    if start.contains(' ') {
        alphabet.extend(['b', 'w']);
    }
    alphabet.sort_unstable();
    alphabet.dedup();
    alphabet
}

/// Calls `meant` with each text that `fen` may be a slip for, by one character within `range`.
pub(super) fn retypings(
    fen: &str,
    range: Range<usize>,
    alphabet: &[char],
    mut meant: impl FnMut(String, Cost),
) {
    if fen.len() > LONGEST_FEN {
        return;
    }
    // An empty item can be read, and so can `025`, but nobody means either.
    let odd_items = |fen: &str| {
        let pairs = fen.as_bytes().windows(2);
        let gaps = pairs.filter(|pair| matches!(pair, [b',' | b'W' | b'B', b','] | [b',', b':']));
        let triples = fen.as_bytes().windows(3);
        let long = triples.filter(|triple| triple.iter().all(u8::is_ascii_digit));
        gaps.count() + long.count() + usize::from(fen.ends_with(','))
    };
    let most_odd_items = odd_items(fen);
    let mut put = |range: Range<usize>, new: &[char], cost: Cost| {
        let text = replaced(fen, range, &String::from_iter(new));
        if text != fen && odd_items(&text) <= most_odd_items {
            meant(text, cost);
        }
    };
    let class = |character: char| (character.is_ascii_digit(), character.is_alphabetic());
    let mut previous = None;
    for (offset, old) in fen[range.clone()].char_indices() {
        let at = range.start + offset;
        let here = at..at + old.len_utf8();
        for &new in alphabet {
            let is_alike = class(old) == class(new) || slip::look_alike(old, new);
            let cost = if is_alike { slip::IN_SETUP } else { slip::HOP };
            put(here.clone(), &[new], cost);
        }
        put(here.clone(), &[], slip::EXTRA_CHARACTER);
        if let Some((start, before)) = previous.replace((at, old)) {
            let cost = if class(old) == class(before) {
                slip::IN_SETUP
            } else {
                slip::HOP
            };
            put(start..here.end, &[old, before], cost);
        }
    }
    for at in (range.start..=range.end).filter(|&at| fen.is_char_boundary(at)) {
        for &new in alphabet {
            let cost = if new.is_alphabetic() {
                slip::PIECE_MISCOUNTED
            } else {
                slip::IN_SETUP
            };
            put(at..at, &[new], cost);
        }
    }
}

/// `fen` with each digit of its listed squares changed to each other digit in turn.
pub(super) fn with_another_digit(fen: &str) -> impl Iterator<Item = String> {
    let places = Lists::of(fen).0.into_iter().flat_map(|square| square.range);
    let digits = places.filter(|&at| fen.as_bytes()[at].is_ascii_digit());
    digits.flat_map(move |at| {
        let others = ('0'..='9').filter(move |&new| !fen[at..].starts_with(new));
        others.map(move |new| replaced(fen, at..at + 1, new.encode_utf8(&mut [0; 4])))
    })
}

/// Whether two FENs name their squares with the same characters, in whatever order and lists.
pub(super) fn has_same_squares(one: &str, other: &str) -> bool {
    let characters = |fen: &str| {
        let mut characters = fen.as_bytes().to_vec();
        characters.retain(|byte| byte.is_ascii_digit() || byte.is_ascii_lowercase());
        characters.sort_unstable();
        characters
    };
    characters(one) == characters(other)
}

/// `fen` without each of its listed pieces in turn.
pub(super) fn without_each_item(fen: &str) -> Vec<String> {
    let without = |square: &Listed| {
        let (before, after) = (&fen[..square.range.start], &fen[square.range.end..]);
        let before = before.trim_end_matches('K');
        match before.trim_end().strip_suffix(',') {
            Some(before) => [before, after].concat(),
            None => [before, after.trim_start_matches(',')].concat(),
        }
    };
    if fen.len() > LONGEST_FEN {
        return Vec::new();
    }
    let lists = Lists::of(fen);
    let alone = lists.0.iter().filter(|square| !square.bounds_a_range);
    alone.map(without).collect()
}

/// The items of two FENs that differ: what was written, and what was meant.
pub(super) fn difference<'a>(written: &'a str, meant: &'a str) -> (&'a str, &'a str) {
    let is_separator = |byte: &u8| b",:/ ".contains(byte);
    let (old, new) = (written.as_bytes(), meant.as_bytes());
    let same = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let start = old[..same]
        .iter()
        .rposition(is_separator)
        .map_or(0, |at| at + 1);
    let tails = old[same..].iter().rev().zip(new[same..].iter().rev());
    let tail = &old[old.len() - tails.take_while(|(a, b)| a == b).count()..];
    let kept = tail.iter().skip_while(|byte| !is_separator(byte)).count();
    (
        &written[start..old.len() - kept],
        &meant[start..new.len() - kept],
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_difference_is_told_in_whole_items() {
        let told = |written| difference(written, "W:W21,22,K30:B1");
        assert_eq!(told("W:W21,22,K80:B1"), ("K80", "K30"));
        assert_eq!(told("W:W2122,K30:B1"), ("W2122", "W21,22"));
        assert_eq!(told("W:W21,2é,K30:B1"), ("2é", "22"));
    }

    #[test]
    fn a_repair_that_restores_the_order_is_the_likelier() {
        let lists = Lists::of("W:W21,42,23,24:B1,2,3");
        assert!(lists.weigh("W:W21,22,23,24:B1,2,3", 50) < 50);
        assert_eq!(lists.weigh("W:W21,32,23,24:B1,2,3", 50), 50);
    }
}
