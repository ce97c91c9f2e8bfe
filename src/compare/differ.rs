//! Finding the changes between two editions of one record.

use super::align::{self, Relation, Segment};
use super::flatten::{FormerPaths, flatten};
use super::lead_in::LeadIn;
use super::variations::pair_variations;
use super::{Change, ChangeKind, Divergence, Ignored, Spot, meaning};
use crate::diagnostic::MovePath;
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
    count: MoveNumber,
    /// The moves from the main line to the start of a variation.
    lead_in: Option<&'a LeadIn>,
    /// The old and the new position there.
    positions: &'a [Option<Position>; 2],
}

/// Names the places along a line of the new record.
struct Spots<'a> {
    start: LineStart<'a>,
    paths: &'a FormerPaths,
    counts: Vec<MoveNumber>,
    lead_in: LeadIn,
}

impl<'a> Spots<'a> {
    fn along(line: &Line, start: LineStart<'a>, paths: &'a FormerPaths) -> Spots<'a> {
        let counts = start.count.along(&line.moves).map(|(count, _)| count);
        Spots {
            start,
            paths,
            counts: counts.collect(),
            lead_in: start
                .lead_in
                .map_or(LeadIn::default(), |outer| outer.entering(&line.moves)),
        }
    }

    /// The number that follows from the move before.
    fn due(&self, index: usize) -> MoveNumber {
        match index.checked_sub(1) {
            Some(last) => self.counts[last].next(),
            None => self.start.count,
        }
    }

    /// `index` may be one past the last move.
    fn count(&self, index: usize) -> MoveNumber {
        self.counts
            .get(index)
            .copied()
            .unwrap_or_else(|| self.due(index))
    }

    fn at(&self, line: &Line, index: usize) -> Spot {
        let count = self.count(index);
        Spot {
            path: Some(
                self.paths
                    .start
                    .with_played(line.moves.len().min(index + 1)),
            ),
            ply: Some(self.paths.start.ply() + index + 1),
            variation: self.lead_in.through(index + 1),
            label: match line.moves.get(index) {
                Some(turn) => format!("{count} {}", turn.text()),
                None => count.to_string(),
            },
        }
    }

    /// Before the first move.
    fn opening(&self, line: &Line) -> Spot {
        let first = self.at(line, 0);
        Spot {
            path: Some(self.paths.start.clone()),
            ply: if self.paths.start.is_main_line() {
                Some(0)
            } else {
                first.ply
            },
            label: if line.moves.is_empty() {
                "at the start".to_owned()
            } else {
                format!("before {}", first.label)
            },
            ..first
        }
    }

    /// After a variation's `)`.
    fn closing(&self, line: &Line) -> Spot {
        Spot {
            label: format!("after the variation {}", self.at(line, 0).label),
            ..self.opening(line)
        }
    }

    /// The old and the new position before the moves with these indexes.
    fn positions(&self, lines: [&Line; 2], indexes: [usize; 2]) -> [Option<Position>; 2] {
        [0, 1].map(|side| {
            lines[side].position_before(indexes[side], self.start.positions[side].as_ref())
        })
    }
}

fn first_text(moves: &[Move]) -> Option<String> {
    moves.first().map(|turn| turn.text().to_owned())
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
    fn note(&mut self, kind: ChangeKind, spot: &Spot, old: Option<String>, new: Option<String>) {
        self.changes.push(Change {
            spot: spot.clone(),
            ..Change::new(kind, old, new)
        });
    }

    /// Notes a change between two texts, of which an empty one is nothing.
    fn note_texts(&mut self, kind: ChangeKind, spot: &Spot, old: String, new: String) {
        self.note(kind, spot, something(old), something(new));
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
        let is_said = !(old.is_game_guessed() && new.is_game_guessed());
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
        let paths = FormerPaths::of(&new.main, MovePath::START);
        for record in [&mut old, &mut new] {
            flatten(&mut record.main);
            record.main.comments.splice(0..0, record.preamble.drain(..));
        }
        let start = LineStart {
            count: MoveNumber::first(&new),
            lead_in: None,
            positions: &[old.start.clone(), new.start.clone()],
        };
        self.line(
            &mut old.main,
            &new.main,
            &Spots::along(&new.main, start, &paths),
        );
        let spot = |label: &str| Spot {
            label: label.to_owned(),
            ..Spot::default()
        };
        self.comments(
            &spot("after the result"),
            old.closing.iter(),
            new.closing.iter(),
        );
        let (before, after) = (meaning::unread(&old), meaning::unread(&new));
        if before != after && self.changes.is_empty() {
            self.note(
                ChangeKind::Comment,
                &spot("the text, which has a fault"),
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
            self.changes.push(Change {
                name: Some(name.to_owned()),
                spot: spot.clone(),
                ..Change::new(kind, old, new)
            });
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
            self.note_texts(ChangeKind::Comment, spot, before, after);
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
            self.note_texts(ChangeKind::Start, spot, old, new);
        }
    }

    fn line(&mut self, old: &mut Line, new: &Line, spots: &Spots) {
        let opening = spots.opening(new);
        self.comments(
            &opening,
            meaning::introduction(old),
            meaning::introduction(new),
        );
        self.setups(&opening, &old.setups, &new.setups);

        let mut segments = align::align(&old.moves, &new.moves, self.game).into_iter();
        while let Some(segment) = segments.next() {
            let (x, y) = (segment.old.start, segment.new.start);
            if self.follow_promotion(old, new, &segment, spots) {
                let rest = align::align(&old.moves[x..], &new.moves[y..], self.game);
                let rest: Vec<_> = rest.into_iter().map(|rest| rest.shifted(x, y)).collect();
                segments = rest.into_iter();
                continue;
            }
            if segment.relation != Relation::Same {
                self.divergence(old, new, &segment, spots);
            }
            for &(x, y) in &segment.pairs {
                if old.moves[x].notes.is_some() || new.moves[y].notes.is_some() {
                    let spot = spots.at(new, y);
                    self.number(&spot, spots.due(y), &old.moves[x], &new.moves[y]);
                    self.annotations(&spot, &old.moves[x], &new.moves[y]);
                    self.variations(old, new, [x, y], spots);
                }
            }
            // Where lines part for good, only the alternatives to their first moves are comparable.
            if segment.relation == Relation::Parted && segment.has_moves_on_both_sides() {
                self.variations(old, new, [x, y], spots);
            }
        }
        self.comments(&spots.closing(new), old.after.iter(), new.after.iter());
    }

    /// If the new line goes on as a variation of the old one does, promotes that in `old` too.
    fn follow_promotion(
        &mut self,
        old: &mut Line,
        new: &Line,
        segment: &Segment,
        spots: &Spots,
    ) -> bool {
        if segment.relation == Relation::Same || !segment.has_moves_on_both_sides() {
            return false;
        }
        let (x, y) = (segment.old.start, segment.new.start);
        let Some(variation) = align::variation_like(&old.moves[x], &new.moves[y..], self.game)
        else {
            return false;
        };
        let (before, after) = (first_text(&old.moves[x..]), first_text(&new.moves[y..]));
        self.note(
            ChangeKind::VariationPromoted,
            &spots.at(new, y),
            before,
            after,
        );
        old.promote(x, variation);
        true
    }

    fn divergence(&mut self, old: &Line, new: &Line, segment: &Segment, spots: &Spots) {
        let (x, y) = (segment.old.start, segment.new.start);
        let (before, after) = (
            &old.moves[segment.old.clone()],
            &new.moves[segment.new.clone()],
        );
        self.changes.push(Change {
            spot: spots.at(new, y),
            divergence: Some(Divergence {
                count: spots.count(y),
                before: spots.positions([old, new], [x, y]),
                old: before.iter().map(Move::bare).collect(),
                new: after.iter().map(Move::bare).collect(),
                rejoins: segment.relation == Relation::Transposed,
            }),
            ..Change::new(ChangeKind::Move, first_text(before), first_text(after))
        });
    }

    /// After a set-up the count may start anywhere. Writing out the number that is due changes
    /// nothing.
    fn number(&mut self, spot: &Spot, due: MoveNumber, old: &Move, new: &Move) {
        let (before, after) = (due.of(old).number(), due.of(new).number());
        if old.notes().number != new.notes().number && before != after {
            self.note(
                ChangeKind::Number,
                spot,
                Some(before.to_string()),
                Some(after.to_string()),
            );
        }
    }

    fn annotations(&mut self, spot: &Spot, old: &Move, new: &Move) {
        let (before, after) = (meaning::marks(old), meaning::marks(new));
        if before != after {
            self.note_texts(ChangeKind::Nag, spot, before.join(" "), after.join(" "));
        }
        self.comments(spot, meaning::comments(old), meaning::comments(new));
        self.setups(spot, &old.notes().setups, &new.notes().setups);
    }

    /// Compares the variations on the old line's move `x` with those on the new line's move `y`.
    fn variations(&mut self, old: &mut Line, new: &Line, [x, y]: [usize; 2], spots: &Spots) {
        if old.moves[x].variations().is_empty() && new.moves[y].variations().is_empty() {
            return;
        }
        let (spot, game) = (spots.at(new, y), self.game);
        let start = LineStart {
            count: spots.count(y),
            lead_in: Some(&spots.lead_in.through(y)),
            positions: &spots.positions([old, new], [x, y]),
        };
        let (olds, news) = (old.moves[x].variations_mut(), new.moves[y].variations());
        let partners = pair_variations(&*olds, news, game);
        let text = |line: &Line| Some(line.movetext(start.count, game));
        for (line, partner) in olds.iter().zip(partners.of_old) {
            if partner.is_none() {
                self.note(ChangeKind::VariationRemoved, &spot, text(line), None);
            }
        }
        let ancestors = partners.of_new;
        for ((line, ancestor), paths) in
            news.iter().zip(ancestors).zip(spots.paths.variations_on(y))
        {
            match ancestor {
                Some(index) => self.line(&mut olds[index], line, &Spots::along(line, start, paths)),
                None => self.note(ChangeKind::VariationAdded, &spot, None, text(line)),
            }
        }
    }
}
