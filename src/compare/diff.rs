//! The changes between two editions of some records.

use super::align::{self, Course, Segment};
use super::variations::pair_variations;
use super::way::Way;
use super::{Edition, meaning, pairing};
use crate::games::{Game, Position};
use crate::record::{Comment, Count, Line, Move, Record, Setup, Strip, tags};
use std::collections::{BTreeSet, HashMap};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeKind {
    RecordAdded,
    RecordRemoved,
    Tag,
    Game,
    Rules,
    Start,
    Result,
    Move,
    Number,
    Nag,
    Comment,
    Command,
    VariationAdded,
    VariationRemoved,
    VariationPromoted,
}

impl ChangeKind {
    pub fn name(self) -> &'static str {
        match self {
            ChangeKind::RecordAdded => "record-added",
            ChangeKind::RecordRemoved => "record-removed",
            ChangeKind::Tag => "tag",
            ChangeKind::Game => "game",
            ChangeKind::Rules => "rules",
            ChangeKind::Start => "start",
            ChangeKind::Result => "result",
            ChangeKind::Move => "move",
            ChangeKind::Number => "number",
            ChangeKind::Nag => "nag",
            ChangeKind::Comment => "comment",
            ChangeKind::Command => "command",
            ChangeKind::VariationAdded => "variation-added",
            ChangeKind::VariationRemoved => "variation-removed",
            ChangeKind::VariationPromoted => "variation-promoted",
        }
    }
}

pub struct Change {
    pub kind: ChangeKind,
    /// A tag's or a command's.
    pub name: Option<String>,
    pub spot: Spot,
    pub old: Option<String>,
    pub new: Option<String>,
    pub parting: Option<Parting>,
}

/// Where in the new record a change is.
#[derive(Clone, Default)]
pub struct Spot {
    pub ply: Option<usize>,
    /// The moves from the main line to here, if it is in a variation.
    pub variation: Way,
    /// For people: `12... 19-23`, `after the result`.
    pub label: String,
}

/// The moves in which two lines differ.
pub struct Parting {
    pub count: Count,
    /// The old and the new position before them.
    pub before: [Option<Position>; 2],
    pub old: Vec<Move>,
    pub new: Vec<Move>,
    /// They end in the same position.
    pub rejoins: bool,
}

/// A record that differs. Its numbers count from 1.
pub struct RecordDiff {
    pub old: Option<usize>,
    pub new: Option<usize>,
    pub title: Option<String>,
    pub changes: Vec<Change>,
}

/// The records that differ, in the order of the new edition, with the removed ones first.
pub fn compare<'a>(
    old: &'a Edition,
    new: &'a Edition,
    ignored: Strip,
    ignores_tags: bool,
) -> impl Iterator<Item = RecordDiff> {
    let partners = pairing::pair_editions(old, new);
    let added_or_kept = pairing::inverse(&partners, new.meanings.len())
        .into_iter()
        .enumerate()
        .map(|(y, x)| (x, Some(y)));
    let removed = partners
        .into_iter()
        .enumerate()
        .filter(|(_, y)| y.is_none())
        .map(|(x, _)| (Some(x), None));
    let may_differ = |pair: &(Option<usize>, Option<usize>)| {
        pair.0
            .zip(pair.1)
            .is_none_or(|(x, y)| old.meanings[x] != new.meanings[y])
    };
    let differences = removed
        .chain(added_or_kept)
        .filter(may_differ)
        .map(move |(x, y)| {
            let read = |edition: &Edition, index| {
                let mut record = edition.document.record(index);
                ignored.apply(&mut record);
                record
            };
            let (before, after) = (x.map(|x| read(old, x)), y.map(|y| read(new, y)));
            let latest = after.as_ref().or(before.as_ref());
            let title = latest.and_then(|record| tags::title(&record.tags, record.game));
            let mut differ = Differ {
                game: latest.and_then(|record| record.game),
                changes: Vec::new(),
            };
            match (before, after) {
                (Some(before), Some(after)) => differ.record(before, after, ignores_tags),
                (None, after) => differ.note(
                    ChangeKind::RecordAdded,
                    None,
                    &Spot::default(),
                    None,
                    after.map(|record| record.to_text()),
                ),
                (before, None) => differ.note(
                    ChangeKind::RecordRemoved,
                    None,
                    &Spot::default(),
                    before.map(|record| record.to_text()),
                    None,
                ),
            }
            RecordDiff {
                old: x.map(|x| x + 1),
                new: y.map(|y| y + 1),
                title,
                changes: differ.changes,
            }
        });
    differences.filter(|difference| !difference.changes.is_empty())
}

struct Differ {
    game: Option<Game>,
    changes: Vec<Change>,
}

/// Where a line starts.
#[derive(Clone, Copy)]
struct Origin<'a> {
    ply: usize,
    count: Count,
    /// The moves from the main line to the start of a variation.
    way: Option<&'a Way>,
    /// The old and the new position there.
    positions: &'a [Option<Position>; 2],
}

impl Origin<'_> {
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

    fn record(&mut self, mut old: Record, mut new: Record, ignores_tags: bool) {
        let (old_tags, new_tags) = (meaning::plain_tags(&old), meaning::plain_tags(&new));
        for key in old_tags
            .keys()
            .chain(new_tags.keys())
            .collect::<BTreeSet<_>>()
            .into_iter()
            .filter(|_| !ignores_tags)
        {
            let (before, after) = (old_tags.get(key), new_tags.get(key));
            let [before_values, after_values] =
                [before, after].map(|tag| tag.map_or(&[][..], |(_, values)| values));
            self.values(
                ChangeKind::Tag,
                after.or(before).map_or("", |(name, _)| name),
                &Spot::default(),
                before_values,
                after_values,
            );
        }
        let mut setting = |kind, differs: bool, shown: &dyn Fn(&Record) -> Option<String>| {
            if differs {
                self.note(kind, None, &Spot::default(), shown(&old), shown(&new));
            }
        };
        // Two guesses differ only because something else does.
        let is_said = !(meaning::is_guessed(&old) && meaning::is_guessed(&new));
        let is_other_game = meaning::game(&old) != meaning::game(&new);
        setting(ChangeKind::Game, is_other_game && is_said, &|record| {
            something(meaning::game(record).to_owned())
        });
        setting(
            ChangeKind::Rules,
            meaning::rules(&old) != meaning::rules(&new),
            &|record| something(meaning::rules(record)),
        );
        let start = |record: &Record| {
            record
                .start
                .as_ref()
                .map(|start| start.fen())
                .or_else(|| meaning::start(record))
        };
        setting(
            ChangeKind::Start,
            meaning::start(&old) != meaning::start(&new),
            &start,
        );
        setting(
            ChangeKind::Result,
            meaning::result(&old) != meaning::result(&new),
            &|record| Some(record.result().unwrap_or("*").to_owned()),
        );

        meaning::agree_on_game([&mut old, &mut new]);
        self.game = new.game;
        // Squares of different boards can be compared only as they are written.
        if old.game.map(Game::size) != new.game.map(Game::size) {
            self.game = None;
            [&mut old, &mut new]
                .into_iter()
                .for_each(|record| record.main.each_move_mut(&mut |turn| turn.played = None));
        }
        // That `fmt` moves comments to where the grammar allows them is no change.
        Record::settle_alike([&mut old, &mut new]);
        for record in [&mut old, &mut new] {
            align::flatten(&mut record.main);
            record.main.comments.splice(0..0, record.preamble.drain(..));
        }
        let origin = Origin {
            ply: 1,
            count: Count::first(&new),
            way: None,
            positions: &[old.start.clone(), new.start.clone()],
        };
        self.line(&mut old.main, &mut new.main, origin);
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

    fn line(&mut self, old: &mut Line, new: &mut Line, origin: Origin) {
        let counts: Vec<Count> = origin
            .count
            .along(&new.moves)
            .map(|(count, _)| count)
            .collect();
        let count_at = |index: usize| {
            counts
                .get(index)
                .copied()
                .or(counts.last().map(|last| last.next()))
                .unwrap_or(origin.count)
        };
        let way = origin
            .way
            .map_or(Way::default(), |way| way.entering(&new.moves));
        let spot_at = |moves: &[Move], index: usize| Spot {
            ply: Some(origin.ply + index),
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
        opening.ply = Some(origin.ply - usize::from(origin.way.is_none()));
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
                    origin.position_before(old, before.start, 0),
                    origin.position_before(new, after.start, 1),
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
                        .map_or(origin.count, |last| counts[last].next());
                    self.number(&spot, due, &old.moves[x], &new.moves[y]);
                    self.annotations(&spot, &old.moves[x], &new.moves[y]);
                }
                let positions = &[
                    origin.position_before(old, x, 0),
                    origin.position_before(new, y, 1),
                ];
                let branch = Origin {
                    ply: origin.ply + y,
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
    fn number(&mut self, spot: &Spot, due: Count, old: &Move, new: &Move) {
        let (before, after) = (due.of(old).number, due.of(new).number);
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

    fn variations(&mut self, spot: &Spot, old: &mut [Line], new: &mut [Line], origin: Origin) {
        let partners = pair_variations(&*old, &*new, self.game);
        let game = self.game;
        let text = |line: &Line| Some(line.movetext(origin.count, game));
        for (line, _) in old
            .iter()
            .zip(&partners)
            .filter(|(_, partner)| partner.is_none())
        {
            self.note(ChangeKind::VariationRemoved, None, spot, text(line), None);
        }
        for (partner, line) in pairing::inverse(&partners, new.len()).into_iter().zip(new) {
            match partner {
                Some(partner) => self.line(&mut old[partner], line, origin),
                None => self.note(ChangeKind::VariationAdded, None, spot, None, text(line)),
            }
        }
    }
}
