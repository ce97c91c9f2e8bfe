//! Telling the game from the moves, where no tag names it.

use super::Verdict;
use super::header::{Declared, Header, Overrides};
use super::probe::probe;
use crate::diagnostic::Code;
use crate::games::{Game, Notation, PerGame};
use crate::syntax::ParsedRecord;
use std::cmp::Reverse;

/// A record of another game fails within this many plies. A later fault is a mistake.
const EARLY: usize = 10;
/// One typo can let another variant go a ply or two further, so that alone is no evidence.
const MARGIN: usize = 2;

/// The game that a file's records without a game tag share.
#[derive(Clone, Copy, Debug)]
pub struct Guess {
    pub game: Game,
    /// The file's extension names it, so there is nothing to warn of.
    pub by_extension: bool,
}

/// The records from which a game is guessed.
#[derive(Default)]
pub struct Evidence<'a> {
    untagged: Vec<Header<'a>>,
    /// The games that the other records name, which settle ties.
    tagged: Vec<&'static str>,
}

impl<'a> Evidence<'a> {
    /// The most records without a tag that are tried.
    pub const ENOUGH: usize = 200;

    pub fn of(records: impl IntoIterator<Item = ParsedRecord<'a>>) -> Evidence<'a> {
        let mut evidence = Evidence::default();
        for header in records.into_iter().map(Header::of) {
            match header.declared(&Overrides::default()) {
                Declared::Game(game) if !evidence.tagged.contains(&game.name()) => {
                    evidence.tagged.push(game.name())
                }
                Declared::Nothing if evidence.untagged.len() < Evidence::ENOUGH => {
                    evidence.untagged.push(header)
                }
                _ => {}
            }
        }
        evidence
    }

    pub fn untagged(&self) -> &[Header<'a>] {
        &self.untagged
    }

    /// The games whose boards have the first record's squares, those that name them its way first.
    pub fn fitting_games(&self) -> impl Iterator<Item = Game> {
        self.untagged.first().into_iter().flat_map(|header| {
            let mut games: Vec<Game> = Game::all()
                .filter(|&game| !is_misfit(header.record, game))
                .collect();
            games.sort_by_key(|&game| !uses_notation(header.record, game));
            games
        })
    }

    /// The game under which most records are legal, and then the one with the most legal plies.
    pub fn guess(&self, overrides: &Overrides) -> Guess {
        let mut games: Vec<Game> = Game::all().collect();
        // Every game is written with numbers at times, but letters are rare where they aren't usual.
        let first_square = self
            .untagged
            .iter()
            .find_map(|header| squares(header.record).next());
        let has_letters = first_square.is_some_and(|name| !name.is_numeric());
        games.sort_by_key(|game| {
            let is_unusual = has_letters && game.notation() == Notation::Numeric;
            (!self.tagged.contains(&game.name()), is_unusual)
        });
        let mut best = (
            games[0],
            Tally {
                failures: usize::MAX,
                ..Tally::default()
            },
        );
        for game in games {
            if best.1.failures == 0 {
                break;
            }
            if let Some(tally) = self
                .tally(game, overrides, best.1.failures)
                .filter(|tally| tally.beats(best.1))
            {
                best = (game, tally);
            }
        }
        Guess::by_moves(best.0)
    }

    /// `None` as soon as more than `most_failures` records fail.
    fn tally(&self, game: Game, overrides: &Overrides, most_failures: usize) -> Option<Tally> {
        let mut tally = Tally::default();
        for &header in &self.untagged {
            let probe = probe(header, game, overrides);
            tally.plies += probe.plies;
            tally.legal_plies += probe.plies;
            if !probe.legal {
                tally.failures += 1;
                tally.off_board += squares(header.record)
                    .filter(|&name| game.rules.square(name).is_none())
                    .count();
                tally.misfits += usize::from(is_misfit(header.record, game));
                // Where every game fails at once, the way of naming squares is all there is to go
                // by.
                tally.plies += (MARGIN + 1)
                    * usize::from(probe.plies <= MARGIN && uses_notation(header.record, game));
            }
            if tally.failures > most_failures {
                return None;
            }
        }
        Some(tally)
    }
}

#[derive(Clone, Copy, Default)]
struct Tally {
    failures: usize,
    misfits: usize,
    /// With credit for naming squares as the game does.
    plies: usize,
    legal_plies: usize,
    /// The squares that the failures name and the board lacks.
    off_board: usize,
}

impl Tally {
    fn beats(self, earlier: Tally) -> bool {
        let key = |tally: Tally, margin| {
            (
                Reverse(tally.failures),
                Reverse(tally.misfits),
                tally.plies + margin,
            )
        };
        // A short record can't get far ahead, so the board or the very first move decides.
        let suits_better = self.off_board < earlier.off_board
            && self.legal_plies > earlier.legal_plies
            || earlier.legal_plies == 0 && self.legal_plies >= MARGIN;
        let is_level = (self.failures, self.misfits) == (earlier.failures, earlier.misfits);
        key(self, 0) > key(earlier, MARGIN) || is_level && suits_better
    }
}

fn squares(record: ParsedRecord<'_>) -> impl Iterator<Item = crate::syntax::SquareName> {
    let turns = (0..record.events.len()).filter_map(move |index| record.written(index));
    turns
        .take(200)
        .flat_map(|written| written.main.squares)
        .copied()
        .filter(|name| name.lone_file().is_none())
}

/// Whether more of the record's squares are missing from the game's board than slips would explain.
fn is_misfit(record: ParsedRecord, game: Game) -> bool {
    let (all, missing) = squares(record).fold((0, 0), |(all, missing), name| {
        (
            all + 1,
            missing + usize::from(game.rules.square(name).is_none()),
        )
    });
    missing >= 2 && missing * 20 > all
        || record
            .tag_value("FEN")
            .is_some_and(|fen| game.position(&fen.replace('?', "W")).is_err())
}

fn uses_notation(record: ParsedRecord, game: Game) -> bool {
    squares(record)
        .next()
        .is_some_and(|name| name.is_numeric() == (game.notation() == Notation::Numeric))
}

impl Guess {
    pub fn by_moves(game: Game) -> Guess {
        Guess {
            game,
            by_extension: false,
        }
    }

    /// The guess for a file whose name settles it. The name is without any `.gz` or the like.
    pub fn by_file_name(unpacked_name: &str) -> Option<Guess> {
        let extension = unpacked_name.rsplit_once('.')?.1;
        Game::by_extension(extension).map(|game| Guess {
            game,
            by_extension: true,
        })
    }

    /// The game of a record that is plainly not of its file's, since it fails after `plies`.
    #[cold]
    pub(super) fn exception(
        &self,
        record: ParsedRecord,
        overrides: &Overrides,
        plies: usize,
    ) -> Option<Game> {
        if plies >= EARLY {
            return None;
        }
        let own = Evidence::of([record]).guess(overrides).game;
        let there = probe(Header::of(record), own, overrides);
        let is_other_game = there.legal && there.plies > EARLY;
        let is_other_board = is_misfit(record, self.game)
            && !is_misfit(record, own)
            && there.plies > plies + usize::from(!there.legal);
        (own != self.game && (is_other_game || is_other_board)).then_some(own)
    }
}

/// The games besides `game` in which every line of a record is legal.
pub fn other_games(record: ParsedRecord<'_>, game: Option<Game>) -> impl Iterator<Item = Game> {
    let header = Header::of(record);
    let fits = move |other: &Game| probe(header, *other, &Overrides::default()).wholly_legal;
    Game::all()
        .filter(move |other| Some(other.name()) != game.map(Game::name))
        .filter(fits)
}

impl Verdict {
    /// The other games that `record` fits as well as the one that was guessed for it: its main line
    /// is legal at least as far in each. There are none if a tag, a flag or the extension of its file
    /// names the game. It replays the record in every game, so it is not for the plain paths.
    #[cold]
    pub fn rival_games(&self, record: ParsedRecord) -> Vec<Game> {
        self.rivals_among(Game::all(), record).collect()
    }

    /// Whether who won rests on the guess. In a rival game the other colour moves first, and so has
    /// the result's first figure, or the board bears out a result that it denies in this one.
    #[inline]
    pub fn is_winner_guessed(&self, record: ParsedRecord) -> bool {
        let (true, Some(guessed), Some(score)) = (self.assumed, self.game, self.ending.score)
        else {
            return false;
        };
        let is_denied = self.has_wrong_result();
        let has_other_winner = |game: Game| game.winner_by(score) != guessed.winner_by(score);
        let bears_out = |game| {
            !super::replay(
                record,
                &Overrides::default(),
                || Guess::by_moves(game),
                None,
            )
            .has_wrong_result()
        };
        let games = Game::all().filter(|&game| is_denied || has_other_winner(game));
        self.rivals_among(games, record)
            .any(|game| has_other_winner(game) || is_denied && bears_out(game))
    }

    fn has_wrong_result(&self) -> bool {
        self.diagnostics
            .iter()
            .any(|fault| fault.code == Code::WrongResult)
    }

    fn rivals_among(
        &self,
        games: impl Iterator<Item = Game>,
        record: ParsedRecord,
    ) -> impl Iterator<Item = Game> {
        let guessed = self.game.filter(|_| self.assumed && !self.by_extension);
        let header = Header::of(record);
        let rules = guessed.into_iter().flat_map(Game::stated_rules);
        let overrides = Overrides {
            game: None,
            rules: rules
                .map(|(key, value)| (key.into(), value.into()))
                .collect(),
        };
        games.filter_map(move |game| {
            let fits = game.name() != guessed?.name()
                && (self.start.is_none() || header.start_as(game, &overrides).is_some())
                && probe(header, game, &overrides).plies >= self.plies;
            fits.then(|| header.with_rules(game, &overrides).ok())?
        })
    }
}

/// The warning's text, made once, since every record of an archive may draw it.
pub(super) fn assumption(game: Game) -> &'static str {
    static MESSAGES: PerGame<String> = PerGame::new();
    let usual = Game::new(game.rules, Default::default());
    MESSAGES
        .get(usual, || {
            let (title, tag) = (usual.title(), usual.tag_line());
            format!("no tag names the game; read as {title} (`{tag}`)")
        })
        .as_str()
}
