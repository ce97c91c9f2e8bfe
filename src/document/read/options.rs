//! What the user says over what the files say.

use crate::check::Overrides;
use crate::diagnostic::words::{list, quoted};
use crate::diagnostic::{Code, Diagnostic};
use crate::games::Game;
use encoding_rs::Encoding;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub overrides: Overrides,
    /// What the rest of a file has shown the game of its untagged records to be.
    pub guess: Option<Game>,
    pub encoding: Option<&'static Encoding>,
    pub games_read: Option<super::GamesRead>,
}

impl Options {
    #[inline]
    pub(super) fn note_game(&self, game: Option<Game>) {
        if let (Some(games), Some(game)) = (&self.games_read, game) {
            games.add(game);
        }
    }
}

/// An error unless some game has this rule option, with this value.
pub(super) fn check_rule(key: &str, value: &str) -> Result<(), Box<Diagnostic>> {
    if let Some(game) = Game::all().find(|game| game.has_rule(key)) {
        return game.with_rule(key, value).map(drop);
    }
    let mut keys: Vec<_> = Game::all()
        .flat_map(Game::rules)
        .map(|(key, _)| quoted(key))
        .collect();
    keys.sort();
    keys.dedup();
    let message = format!("the rule options are {}", list(keys, "and"));
    Err(Diagnostic::unplaced(Code::BadRule, message).into())
}
