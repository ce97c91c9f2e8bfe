//! Which game the tags `Game`, `GameType` and `Variant` name between them.

use super::{GAME_TAG, GAME_TYPE_TAG, Game};

/// Names a game in words, as lidraughts and playstrategy do.
pub const VARIANT_TAG: &str = "Variant";

/// What sites call a game beside its own name, and its `GameType`. Their pool has White first.
const OTHER_NAMES: [(&str, &str); 11] = [
    ("american", "21"),
    ("americanenglish", "21"),
    ("englishamerican", "21"),
    ("polish", "20"),
    ("pool", "23,W,8,8,A0,0"),
    ("americanpool", "23"),
    ("portuguesespanish", "28"),
    ("spanishportuguese", "24"),
    ("shashki", "25"),
    ("fries", "40"),
    ("anti", "98"),
];

/// The values of `Variant` that say only that the rules are the site's usual ones.
const USUAL_RULES: [&str; 2] = ["standard", "fromposition"];

/// Each game that a `Variant` tag may turn into another, and those others.
const REFINEMENTS: [(&str, &[&str]); 2] = [
    (
        "international",
        &["frisian", "frysk", "antidraughts", "breakthrough"],
    ),
    ("frisian", &["frysk"]),
];

/// Games whose records look like ours. Only a list tells `Konane` from a title such as `Final`.
#[rustfmt::skip]
const FOREIGN_GAMES: &[&str] = &[
    "abalone", "alquerque", "amazons", "antichess", "armenian", "arimaa", "ataxx", "atomic",
    "backgammon", "bashni", "camelot", "chess", "chess960", "chinese", "clobber", "crazyhouse",
    "croda", "damath", "dameo", "fanorona", "flipello", "go", "gomoku", "gothic", "halma", "hex",
    "hnefatafl", "horde", "janggi", "kingofthehill", "konane", "lasca", "laska", "linesofaction",
    "makruk", "mancala", "ninemensmorris", "othello", "oware", "racingkings", "renju", "reversi",
    "shogi", "surakarta", "tablut", "threecheck", "xiangqi", "yote", "zamma",
];

/// The known values of the tags that may name a game.
#[derive(Clone, Copy)]
pub struct GameTags<'a> {
    pub game: Option<&'a str>,
    pub game_type: Option<&'a str>,
    pub variant: Option<&'a str>,
}

impl GameTags<'_> {
    /// A game's own tag counts first, and then a name in words.
    #[inline]
    pub fn game(self) -> Option<Game> {
        if let Some(game) = self.game.and_then(|value| Game::tagged(GAME_TAG, value)) {
            return Some(game);
        }
        let variant = self.variant.and_then(Game::in_words);
        let Some(game_type) = self.game_type else {
            return variant.or_else(|| Game::in_words(self.game?));
        };
        let game = Game::tagged(GAME_TYPE_TAG, game_type)?;
        match variant {
            Some(variant) if variant.refines(game) => Some(Game::new(variant.rules, game.settings)),
            _ => Some(game),
        }
    }

    /// lidraughts' usual game, if the tags say no more than that the rules are the usual ones.
    #[inline]
    pub fn usual_game(self) -> Option<Game> {
        if self.game_type.is_none() && USUAL_RULES.contains(&bare_name(self.variant?).as_str()) {
            Game::named("international")
        } else {
            None
        }
    }
}

impl Game {
    /// The game that words such as `Frysk!` or `Russian draughts` name.
    pub(crate) fn in_words(words: &str) -> Option<Game> {
        let name = bare_name(words);
        match OTHER_NAMES.iter().find(|(other, _)| *other == name) {
            Some((_, game_type)) => Game::tagged(GAME_TYPE_TAG, game_type),
            None => Game::named(&name).or_else(|| Game::tagged(GAME_TAG, &name)),
        }
    }

    /// The game with its usual first mover, if it has another.
    pub(crate) fn with_usual_starter(self) -> Option<Game> {
        let usual = self.rules.first_mover(Default::default());
        if usual == self.first_mover() {
            return None;
        }
        let game = self.with_rule("first", usual.name()).ok()?;
        Some(Game::new(game.rules, game.settings))
    }

    fn refines(self, general: Game) -> bool {
        REFINEMENTS
            .iter()
            .any(|(name, special)| *name == general.name() && special.contains(&self.name()))
    }
}

/// Whether the words name a game that kifu can't play.
pub fn is_foreign_game(words: &str) -> bool {
    FOREIGN_GAMES.contains(&bare_name(words).as_str())
}

/// The letters and digits in lower-case ASCII, less a last `draughts` or `checkers`.
fn bare_name(words: &str) -> String {
    let mut name = crate::tags::fold_to_ascii(words);
    name.retain(|character| character.is_ascii_alphanumeric());
    if name.ends_with("draughts") || name.ends_with("checkers") {
        name.truncate(name.len() - "draughts".len());
    }
    name
}
