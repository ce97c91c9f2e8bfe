//! A value that is worked out once for each game that is met.

use super::Game;
use std::sync::OnceLock;

/// Threads share it without a lock, since the list only grows.
#[derive(Debug, Default)]
pub struct PerGame<T>(OnceLock<Box<(Game, T, PerGame<T>)>>);

impl<T> PerGame<T> {
    pub const fn new() -> Self {
        PerGame(OnceLock::new())
    }

    /// The value for `game` and its rule options. `make` is called if there is none yet.
    pub fn get(&self, game: Game, make: impl Fn() -> T) -> &T {
        let entry = || Box::new((game, make(), PerGame::new()));
        let (known, value, rest) = &**self.0.get_or_init(entry);
        if *known == game {
            value
        } else {
            rest.get(game, make)
        }
    }
}
