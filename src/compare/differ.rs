//! Finding the changes between two editions of one record.

use super::align::{self, Course, Segment};
use super::variations::pair_variations;
use super::way::Way;
use super::{Change, ChangeKind, Ignored, Parting, Spot, meaning, pairing};
use crate::games::{Game, Position};
use crate::record::{Comment, Line, Move, MoveNumber, Record, Setup};
use std::collections::{BTreeSet, HashMap};

pub(super) fn changes(old: Record, new: Record, ignored: Ignored) -> Vec<Change> {
    let mut differ = Differ {
        game: new.game,
        changes: Vec::new(),
    };
    if !ignored.tags {
        differ.tags(&old, &new);
    }
    differ.settings(&old, &new);
    differ.movetext(old, new);
    differ.changes
}

struct Differ {
    game: Option<Game>,
    changes: Vec<Change>,
}

/// Where a line starts.
#[derive(Clone, Copy)]
struct LineStart<'a> {
    ply: usize,
    count: MoveNumber,
    /// The moves from the main line to the start of a variation.
    way: Option<&'a Way>,
    /// The old and the new position there.
    positions: &'a [Option<Position>; 2],
}

impl LineStart<'_> {
    fn position_before(&self, line: &Line, index: usize, side: usize) -> Option<Position> {
        line.position_before(index, self.positions[side].as_ref())
    }
}

fn something(text: String) -> Option<String> {
    (!text.is_empty()).then_some(text)
}

/// What is left of `values` when each of `others` has taken away one that equals it.
fn without<'a, T: AsRef<str>>(values: &'a [T], others: &[T]) -> Vec<&'a str> {
    let mut counts = HashMap::<&str, usize>::new();
    for other in others {
        *counts.entry(other.as_ref()).or_default() += 1;
    }
    let mut left = Vec::new();
    for value in values.iter().map(T::as_ref) {
        match counts.get_mut(value) {
            Some(count @ 1..) => *count -= 1,
            _ => left.push(value),
        }
    }
    left
}

impl Differ {
    fn note(
        &mut self,
        kind: ChangeKind,
        name: Option<&str>,
        spot: &Spot,
        old: Option<String>,
        new: Option<String>,
    ) {
        self.changes.push(Change {
            kind,
            name: name.map(str::to_owned),
            spot: spot.clone(),
            old,
            new,
            parting: None,
        });
    }

    fn tags(&mut self, old: &Record, new: &Record) {
        let (old_tags, new_tags) = (meaning::plain_tags(old), meaning::plain_tags(new));
        let keys: BTreeSet<_> = old_tags.keys().chain(new_tags.keys()).collect();
        for key in keys {
            let (before, after) = (old_tags.get(key), new_tags.get(key));
            let name = after.or(before).map_or("", |(name, _)| name);
            let [before, after] =
                [before, after].map(|tag| tag.map_or(&[][..], |(_, values)| values));
            self.values(ChangeKind::Tag, name, &Spot::default(), before, after);
        }
    }

    /// The game, the rules, the start and the result.
    fn settings(&mut self, old: &Record, new: &Record) {
        let mut note = |kind, shown: fn(&Record) -> Option<String>| {
            self.changes.push(Change::new(kind, shown(old), shown(new)));
        };
        // Two guesses differ only because something else does.
        let is_said = !(meaning::is_guessed(old) && meaning::is_guessed(new));
        if is_said && meaning::game(old) != meaning::game(new) {
            note(ChangeKind::Game, |record| {
                something(meaning::game(record).to_owned())
            });
        }
        if meaning::rules(old) != meaning::rules(new) {
            note(ChangeKind::Rules, |record| {
                something(meaning::rules(record))
            });
        }
        if meaning::start(old) != meaning::start(new) {
            note(ChangeKind::Start, |record| match &record.start {
                Some(start) => Some(start.fen()),
                None => meaning::start(record),
            });
        }
        if meaning::result(old) != meaning::result(new) {
            note(ChangeKind::Result, |record| {
                Some(record.result().unwrap_or("*").to_owned())
            });
        }
    }

    fn movetext(&mut self, mut old: Record, mut new: Record) {
        meaning::agree_on_game([&mut old, &mut new]);
        self.game = new.game;
        // Squares of different boards can be compared only as they are written.
        if old.game.map(Game::size) != new.game.map(Game::size) {
            self.game = None;
            for record in [&mut old, &mut new] {
                record.main.each_move_mut(&mut |turn| turn.played = None);
            }
        }
        // That `fmt` moves comments to where the grammar allows them is no change.
        Record::settle_alike([&mut old, &mut new]);
        for record in [&mut old, &mut new] {
            align::flatten(&mut record.main);
            record.main.comments.splice(0..0, record.preamble.drain(..));
        }
        let start = LineStart {
            ply: 1,
            count: MoveNumber::first(&new),
            way: None,
            positions: &[old.start.clone(), new.start.clone()],
        };
        self.line(&mut old.main, &mut new.main, start);
        let spot = Spot {
            label: "after the result".to_owned(),
            ..Spot::default()
        };
        self.comments(&spot, old.closing.iter(), new.closing.iter());
        let (before, after) = (meaning::unread(&old), meaning::unread(&new));
        if before != after && self.changes.is_empty() {
            self.note(
                ChangeKind::Comment,
                None,
                &Spot {
                    label: "the text, which has a fault".to_owned(),
                    ..spot
                },
                before,
                after,
            );
        }
    }

    /// Compares the values that one name has. Their order counts for a tag, and not for a command.
    fn values<T: AsRef<str> + PartialEq>(
        &mut self,
        kind: ChangeKind,
        name: &str,
        spot: &Spot,
        old: &[T],
        new: &[T],
    ) {
        if old == new {
            return;
        }
        let (mut gone, mut come) = (without(old, new), without(new, old));
        if kind == ChangeKind::Tag && gone.is_empty() && come.is_empty() {
            let moved = old.iter().zip(new).filter(|(old, new)| old != new);
            (gone, come) = moved.map(|(old, new)| (old.as_ref(), new.as_ref())).unzip();
        }
        for index in 0..gone.len().max(come.len()) {
            let [old, new] =
                [&gone, &come].map(|values| values.get(index).map(|&value| value.to_owned()));
            self.note(kind, Some(name), spot, old, new);
        }
    }

    fn comments<'c>(
        &mut self,
        spot: &Spot,
        old: impl Iterator<Item = &'c Comment> + Clone,
        new: impl Iterator<Item = &'c Comment> + Clone,
    ) {
        let (before, after) = (meaning::words(old.clone()), meaning::words(new.clone()));
        if before != after {
            self.note(
                ChangeKind::Comment,
                None,
                spot,
                something(before),
                something(after),
            );
        }
        let (before, after) = (meaning::commands(old), meaning::commands(new));
        for name in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
            let [old, new] =
                [&before, &after].map(|commands| commands.get(name).map_or(&[][..], Vec::as_slice));
            self.values(ChangeKind::Command, name, spot, old, new);
        }
    }

    fn setups(&mut self, spot: &Spot, old: &[Setup], new: &[Setup]) {
        if meaning::setups(old, self.game) != meaning::setups(new, self.game) {
            let [old, new] = [old, new].map(|setups| {
                setups
                    .iter()
                    .map(|setup| setup.fen.as_str())
                    .collect::<Vec<_>>()
                    .join(" ")
            });
            self.note(
                ChangeKind::Start,
                None,
                spot,
                something(old),
                something(new),
            );
        }
    }

    fn line(&mut self, old: &mut Line, new: &mut Line, start: LineStart) {
        let counts: Vec<MoveNumber> = start
            .count
            .along(&new.moves)
            .map(|(count, _)| count)
            .collect();
        let count_at = |index: usize| {
            counts
                .get(index)
                .copied()
                .or(counts.last().map(|last| last.next()))
                .unwrap_or(start.count)
        };
        let way = start
            .way
            .map_or(Way::default(), |way| way.entering(&new.moves));
        let spot_at = |moves: &[Move], index: usize| Spot {
            ply: Some(start.ply + index),
            variation: way.through(index + 1),
            label: format!(
                "{} {}",
                count_at(index),
                moves.get(index).map_or("", Move::text)
            )
            .trim_end()
            .to_owned(),
        };
        let mut opening = spot_at(&new.moves, 0);
        opening.label = if new.moves.is_empty() {
            "at the start".to_owned()
        } else {
            format!("before {}", opening.label)
        };
        opening.ply = Some(start.ply - usize::from(start.way.is_none()));
        self.comments(
            &opening,
            meaning::introduction(old),
            meaning::introduction(new),
        );
        self.setups(&opening, &old.setups, &new.setups);

        let mut segments = align::align(&old.moves, &new.moves, self.game);
        let mut next = 0;
        while let Some(Segment {
            old: before,
            new: after,
            course,
            mut pairs,
        }) = segments.get(next).cloned()
        {
            let firsts = old.moves[before.clone()]
                .first()
                .zip(new.moves[after.clone()].first())
                .filter(|_| course != Course::Same);
            let first_texts = [&old.moves[before.clone()], &new.moves[after.clone()]]
                .map(|moves| moves.first().map(|turn| turn.text().to_owned()));
            let [old_text, new_text] = first_texts;
            if let Some(variation) = firsts.and_then(|(first, _)| {
                align::variation_like(first, &new.moves[after.start..], self.game)
            }) {
                self.note(
                    ChangeKind::VariationPromoted,
                    None,
                    &spot_at(&new.moves, after.start),
                    old_text,
                    new_text,
                );
                old.promote(before.start, variation);
                let rest = align::align(
                    &old.moves[before.start..],
                    &new.moves[after.start..],
                    self.game,
                );
                segments.splice(
                    next..,
                    rest.into_iter()
                        .map(|segment| segment.shifted(before.start, after.start)),
                );
                continue;
            }
            let has_both_firsts = firsts.is_some();
            if course != Course::Same {
                let [old_moves, new_moves] =
                    [&old.moves[before.clone()], &new.moves[after.clone()]]
                        .map(|moves| moves.iter().map(Move::bare).collect());
                let positions = [
                    start.position_before(old, before.start, 0),
                    start.position_before(new, after.start, 1),
                ];
                let parting = Parting {
                    count: count_at(after.start),
                    before: positions,
                    old: old_moves,
                    new: new_moves,
                    rejoins: course == Course::Transposed,
                };
                let spot = spot_at(&new.moves, after.start);
                self.changes.push(Change {
                    kind: ChangeKind::Move,
                    name: None,
                    spot,
                    old: old_text,
                    new: new_text,
                    parting: Some(parting),
                });
            }
            // Where lines part for good, only the alternatives to their first moves are comparable.
            pairs.extend(
                (course == Course::Parted && has_both_firsts)
                    .then_some((before.start, after.start)),
            );
            for (x, y) in pairs {
                if old.moves[x].notes.is_none() && new.moves[y].notes.is_none() {
                    continue;
                }
                let (spot, way) = (spot_at(&new.moves, y), way.through(y));
                if course != Course::Parted {
                    let due = y
                        .checked_sub(1)
                        .map_or(start.count, |last| counts[last].next());
                    self.number(&spot, due, &old.moves[x], &new.moves[y]);
                    self.annotations(&spot, &old.moves[x], &new.moves[y]);
                }
                let positions = &[
                    start.position_before(old, x, 0),
                    start.position_before(new, y, 1),
                ];
                let branch = LineStart {
                    ply: start.ply + y,
                    count: count_at(y),
                    way: Some(&way),
                    positions,
                };
                self.variations(
                    &spot,
                    old.moves[x].variations_mut(),
                    new.moves[y].variations_mut(),
                    branch,
                );
            }
            next += 1;
        }
        let closing = Spot {
            label: format!("after the variation {}", spot_at(&new.moves, 0).label),
            ..opening
        };
        self.comments(&closing, old.after.iter(), new.after.iter());
    }

    /// After a set-up the count may start anywhere. Writing out the number that is due changes nothing.
    fn number(&mut self, spot: &Spot, due: MoveNumber, old: &Move, new: &Move) {
        let (before, after) = (due.of(old).number(), due.of(new).number());
        if old.notes().number != new.notes().number && before != after {
            self.note(
                ChangeKind::Number,
                None,
                spot,
                Some(before.to_string()),
                Some(after.to_string()),
            );
        }
    }

    fn annotations(&mut self, spot: &Spot, old: &Move, new: &Move) {
        let (before, after) = (meaning::marks(old), meaning::marks(new));
        if before != after {
            self.note(
                ChangeKind::Nag,
                None,
                spot,
                something(before.join(" ")),
                something(after.join(" ")),
            );
        }
        self.comments(spot, meaning::comments(old), meaning::comments(new));
        self.setups(spot, &old.notes().setups, &new.notes().setups);
    }

    fn variations(&mut self, spot: &Spot, old: &mut [Line], new: &mut [Line], start: LineStart) {
        let partners = pair_variations(&*old, &*new, self.game);
        let game = self.game;
        let text = |line: &Line| Some(line.movetext(start.count, game));
        for (line, _) in old
            .iter()
            .zip(&partners)
            .filter(|(_, partner)| partner.is_none())
        {
            self.note(ChangeKind::VariationRemoved, None, spot, text(line), None);
        }
        for (partner, line) in pairing::inverse(&partners, new.len()).into_iter().zip(new) {
            match partner {
                Some(partner) => self.line(&mut old[partner], line, start),
                None => self.note(ChangeKind::VariationAdded, None, spot, None, text(line)),
            }
        }
    }
}
