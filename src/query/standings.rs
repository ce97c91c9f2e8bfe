//! Each player's results, in all and against each opponent.

use super::bye::is_bye;
use super::results::Finish;
use crate::board::Side;
use crate::compare::{is_nobody, namesakes};
use crate::games::Game;
use crate::record::Record;
use crate::syntax::{Score, TagRole};
use compact_str::CompactString;
use std::cmp::Reverse;
use std::collections::HashMap;

/// The players of some games and how they scored: a league table and a cross-table.
///
/// Each spelling of a name is a player of its own. See [`Standings::namesakes`].
///
/// ```
/// let mut standings = kifu::Standings::new();
/// for record in kifu::Reader::open("fixtures/club.bushi") {
///     standings.add(&record?);
/// }
/// assert_eq!(standings.players()[0].0, "A");
/// assert_eq!(standings.between("B", "A").losses(), 1);
/// # Ok::<(), kifu::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Standings {
    numbers: HashMap<CompactString, usize>,
    players: Vec<Player>,
    guessed: usize,
    /// Whether a game has been met in which a win is one point, and one in which it is two.
    scales: [bool; 2],
}

#[derive(Clone, Debug)]
struct Player {
    name: CompactString,
    total: Performance,
    /// By the opponent's number.
    against: HashMap<usize, Performance>,
}

/// How one player's games ended. A game with no result is no win, draw or loss, and a double
/// forfeit is a loss.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Performance {
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
    guessed: usize,
}

impl Performance {
    /// How many games there are, with a result or not.
    pub fn games(self) -> usize {
        self.games
    }

    /// How many the player won.
    pub fn wins(self) -> usize {
        self.wins
    }

    /// How many were drawn.
    pub fn draws(self) -> usize {
        self.draws
    }

    /// How many the player lost.
    pub fn losses(self) -> usize {
        self.losses
    }

    /// In how many the winner rests on a guess: no tag names the game, and in another that fits the
    /// moves the result would mean something else.
    pub fn guessed(self) -> usize {
        self.guessed
    }

    /// One for a win and a half for a draw, in every game.
    pub fn points(self) -> f64 {
        self.half_points() as f64 / 2.0
    }

    fn half_points(self) -> usize {
        2 * self.wins + self.draws
    }

    fn add(&mut self, side: Side, finish: Finish, is_guessed: bool) {
        self.games += 1;
        self.guessed += usize::from(is_guessed);
        match finish {
            Finish::Won(winner) if winner == side => self.wins += 1,
            Finish::Won(_) | Finish::LostByBoth => self.losses += 1,
            Finish::Drawn => self.draws += 1,
            Finish::Open => {}
        }
    }
}

/// Who played one game, as far as its tags say, and how it ended.
pub struct Encounter {
    pub(super) black: Option<CompactString>,
    pub(super) white: Option<CompactString>,
    finish: Finish,
    is_guessed: bool,
    /// Whether a win is two points. `None` if the record doesn't tell.
    scores_two: Option<bool>,
}

impl Encounter {
    pub(crate) fn new<'a>(
        tag_for: impl Fn(TagRole) -> Option<&'a str>,
        plies: usize,
        finish: Finish,
        is_guessed: bool,
    ) -> Self {
        let mut has_bye = false;
        let [black, white] = [TagRole::Black, TagRole::White].map(|role| {
            let name = tag_for(role)?.trim();
            let is_bye = is_bye(name, plies);
            has_bye |= is_bye;
            (!is_bye && !is_nobody(name)).then(|| name.into())
        });
        // A bye that gives no point is no loss.
        let is_void = has_bye && finish == Finish::LostByBoth;
        Encounter {
            black,
            white,
            finish: if is_void { Finish::Open } else { finish },
            is_guessed,
            scores_two: None,
        }
    }

    /// Notes the scale of its game. With `None`, as for a bare result, the `Result` tag tells it.
    pub(crate) fn scored_as(mut self, game: Option<Game>, result: Option<&str>) -> Self {
        let is_written_as_two = |text: &str| {
            let score = Score::parse(text).filter(|score| score.spell(true) != score.spell(false));
            score.map(|score| score.spell(true) == text.trim())
        };
        self.scores_two = game
            .map(|game| game.rules.scores_two_points())
            .or_else(|| result.and_then(is_written_as_two));
        self
    }

    /// Counts the game for each player that it names.
    pub fn add_to(self, standings: &mut Standings) {
        let is_named = self.black.is_some() || self.white.is_some();
        standings.guessed += usize::from(self.is_guessed && is_named);
        if let Some(scores_two) = self.scores_two.filter(|_| is_named) {
            standings.scales[usize::from(scores_two)] = true;
        }
        let black = self.black.map(|name| standings.number_of(name));
        let white = self.white.map(|name| standings.number_of(name));
        for (side, own, other) in [(Side::Black, black, white), (Side::White, white, black)] {
            let Some(own) = own else { continue };
            let player = &mut standings.players[own];
            player.total.add(side, self.finish, self.is_guessed);
            if let Some(other) = other {
                player
                    .against
                    .entry(other)
                    .or_default()
                    .add(side, self.finish, self.is_guessed);
            }
        }
    }
}

impl Standings {
    /// No games yet.
    pub fn new() -> Standings {
        Standings::default()
    }

    /// Counts a record for each player that it names.
    pub fn add(&mut self, record: &Record) {
        let finish = Finish::of(record.winner(), record.result());
        let (plies, is_guessed) = (record.plies(), record.is_winner_guessed());
        let game = record
            .game()
            .filter(|_| plies > 0 || !record.is_game_guessed());
        Encounter::new(|role| record.tag_for(role), plies, finish, is_guessed)
            .scored_as(game, record.tag("Result"))
            .add_to(self);
    }

    /// How many of its games have a winner that is [a guess](Performance::guessed).
    pub fn guessed(&self) -> usize {
        self.guessed
    }

    fn number_of(&mut self, name: CompactString) -> usize {
        *self.numbers.entry(name).or_insert_with_key(|name| {
            self.players.push(Player {
                name: name.clone(),
                total: Performance::default(),
                against: HashMap::new(),
            });
            self.players.len() - 1
        })
    }

    /// Every player: the most points first, then the fewest games, then by name.
    pub fn players(&self) -> Vec<(&str, Performance)> {
        let players = self.players.iter();
        let mut rows: Vec<_> = players.map(|one| (one.name.as_str(), one.total)).collect();
        rows.sort_by_key(|&(name, total)| (Reverse(total.half_points()), total.games, name));
        rows
    }

    /// What a win is worth in a cross-table: 2 if all the games are scored 2-1-0, and else 1.
    pub fn points_for_a_win(&self) -> f64 {
        if self.scales == [false, true] {
            2.0
        } else {
            1.0
        }
    }

    /// Every player with their Sonneborn-Berger score: for each opponent, the points taken from
    /// them times their own total, on the scale of [`Standings::points_for_a_win`]. That score
    /// breaks the ties in the order of [`Standings::players`].
    pub fn ranking(&self) -> Vec<(&str, Performance, f64)> {
        let quarters = |name: &str| -> usize {
            let own = self.numbers[name];
            let opponents = self.players[own].against.iter();
            opponents
                .filter(|&(&other, _)| other != own)
                .map(|(&other, taken)| {
                    taken.half_points() * self.players[other].total.half_points()
                })
                .sum()
        };
        let players = self.players().into_iter();
        let mut rows: Vec<_> = players
            .map(|(name, total)| (name, total, quarters(name)))
            .collect();
        rows.sort_by_key(|&(_, total, quarters)| Reverse((total.half_points(), quarters)));
        let unit = self.points_for_a_win().powi(2) / 4.0;
        let scaled = |(name, total, quarters)| (name, total, quarters as f64 * unit);
        rows.into_iter().map(scaled).collect()
    }

    /// How a player did against each opponent, in the order of their names.
    pub fn opponents(&self, player: &str) -> Vec<(&str, Performance)> {
        let mut rows = Vec::new();
        if let Some(&number) = self.numbers.get(player) {
            for (&other, &performance) in &self.players[number].against {
                rows.push((self.players[other].name.as_str(), performance));
            }
        }
        rows.sort_by_key(|&(name, _)| name);
        rows
    }

    /// How a player did against one opponent.
    pub fn between(&self, player: &str, opponent: &str) -> Performance {
        let find = || {
            let player = &self.players[*self.numbers.get(player)?];
            player.against.get(self.numbers.get(opponent)?).copied()
        };
        find().unwrap_or_default()
    }

    /// The pairs of names that look like one person's, in order. Two who have met are two.
    pub fn namesakes(&self) -> Vec<[&str; 2]> {
        let names: Vec<&str> = self.players.iter().map(|one| one.name.as_str()).collect();
        let mut pairs = Vec::new();
        for (one, other) in namesakes(&names) {
            if !self.players[one].against.contains_key(&other) {
                let (one, other) = (names[one], names[other]);
                pairs.push([one.min(other), one.max(other)]);
            }
        }
        pairs.sort_unstable();
        pairs
    }
}
