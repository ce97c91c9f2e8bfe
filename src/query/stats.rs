//! Games and results counted by a tag or by opening.

use super::results::{Finish, Results};
use crate::games::{Game, Play};
use crate::record::Record;
use crate::syntax::TagRole;
use crate::tags::{Date, DayOrder};
use compact_str::{CompactString, ToCompactString};
use std::cmp::Reverse;
use std::collections::HashMap;

/// What [`Stats`] counts games by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grouping {
    /// The game's [name](Game::name).
    Game,
    /// The event.
    Event,
    /// The year of the date.
    Year,
    /// The first so many plies. A shorter game has all of its own, and a set-up has no opening.
    Opening(usize),
}

/// Games and their results, in groups. [`Standings`](crate::Standings) counts by player.
///
/// ```
/// use kifu::{Grouping, Reader, Stats};
///
/// let mut stats = Stats::new(Grouping::Opening(1));
/// Reader::open("fixtures/club.bushi").add_to_stats(&mut stats, |read| read.map(drop))?;
/// let groups = stats.groups();
/// assert_eq!((groups[0].name(), groups[0].results().games()), (Some("e1:e3"), 1));
/// # Ok::<(), kifu::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stats {
    pub(crate) grouping: Grouping,
    /// Each with the number of its winners that are guesses.
    groups: HashMap<GroupKey, (Results, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct GroupKey {
    name: Option<CompactString>,
    /// Only an opening has one, since two games may spell different moves alike.
    game: Option<&'static str>,
}

/// The games that have one value of a [`Grouping`].
#[derive(Clone, Copy, Debug)]
pub struct Group<'a> {
    key: &'a GroupKey,
    results: Results,
    guessed: usize,
}

impl<'a> Group<'a> {
    /// The value. `None` for the records that don't say.
    pub fn name(&self) -> Option<&'a str> {
        self.key.name.as_deref()
    }

    /// The game that an opening is of.
    pub fn game(&self) -> Option<Game> {
        Game::named(self.key.game?)
    }

    /// How its games ended.
    pub fn results(&self) -> Results {
        self.results
    }

    /// In how many of them the winner is [a guess](crate::Performance::guessed).
    pub fn guessed(&self) -> usize {
        self.guessed
    }
}

impl Grouping {
    pub(crate) fn plies(self) -> usize {
        match self {
            Grouping::Opening(plies) => plies,
            _ => 0,
        }
    }

    pub(crate) fn key<'a>(
        self,
        game: Option<Game>,
        opening: &[Play],
        tag_for: impl Fn(TagRole) -> Option<&'a str>,
    ) -> GroupKey {
        let name = match self {
            Grouping::Game => game.map(Game::name),
            Grouping::Event => tag_for(TagRole::Event).map(str::trim),
            Grouping::Year => {
                // The year is the same in either order of day and month.
                let date =
                    tag_for(TagRole::Date).and_then(|date| Date::read(date, DayOrder::Unknown));
                let name = date
                    .and_then(Date::year)
                    .map(|year| year.to_compact_string());
                return GroupKey { name, game: None };
            }
            Grouping::Opening(_) => {
                return GroupKey {
                    name: game.and_then(|game| spelled(opening, game)),
                    game: game.map(Game::name),
                };
            }
        };
        GroupKey {
            name: name.map(CompactString::from),
            game: None,
        }
    }
}

/// In the game's usual notation, so that records in another share the group.
fn spelled(opening: &[Play], game: Game) -> Option<CompactString> {
    let usual = Game::new(game.rules, Default::default());
    let (first, rest) = opening.split_first()?;
    let mut text = first.text(usual);
    for play in rest {
        text.push(' ');
        text.push_str(&play.text(usual));
    }
    Some(text)
}

impl Stats {
    /// No games yet.
    pub fn new(grouping: Grouping) -> Stats {
        let groups = HashMap::new();
        Stats { grouping, groups }
    }

    /// Counts a record. For a whole file, [`Reader::add_to_stats`](crate::Reader::add_to_stats)
    /// is quicker.
    pub fn add(&mut self, record: &Record) {
        let mut opening = Vec::new();
        let line = record.main_line();
        let is_usual = |start: &crate::games::Position| start.key() == start.game().start().key();
        if record.start().is_some_and(is_usual) && line.setups().is_empty() {
            for turn in line.moves().iter().take(self.grouping.plies()) {
                opening.extend(turn.play().cloned());
                if !turn.setups().is_empty() {
                    break;
                }
            }
        }
        let key = self
            .grouping
            .key(record.game(), &opening, |role| record.tag_for(role));
        self.count(key, Finish::by_colour(record), record.is_winner_guessed());
    }

    pub(crate) fn count(&mut self, key: GroupKey, finish: Finish, is_guessed: bool) {
        let (results, guessed) = self.groups.entry(key).or_default();
        results.add(finish);
        *guessed += usize::from(is_guessed && finish != Finish::Open);
    }

    /// Years in order, and other groups the largest first. Those with no name come last.
    pub fn groups(&self) -> Vec<Group<'_>> {
        let mut groups = Vec::with_capacity(self.groups.len());
        for (key, &(results, guessed)) in &self.groups {
            groups.push(Group {
                key,
                results,
                guessed,
            });
        }
        groups.sort_by_key(|group| {
            let size = match self.grouping {
                Grouping::Year => 0,
                _ => group.results.games(),
            };
            (group.key.name.is_none(), Reverse(size), group.key)
        });
        groups
    }
}
