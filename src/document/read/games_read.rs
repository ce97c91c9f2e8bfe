//! Which games the records of an input were of.

use super::Reader;
use crate::games::Game;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// The games that some readers have met. Its clones share them.
///
/// ```
/// let read = kifu::document::GamesRead::default();
/// kifu::Reader::from_text("1. e1:e3 *").noting_games(&read).count();
/// assert_eq!(read.games(), ["bushi".parse()?]);
/// # Ok::<(), kifu::ParseNameError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct GamesRead(Arc<AtomicU64>);

impl GamesRead {
    /// Each of them, under its default rules.
    pub fn games(&self) -> Vec<Game> {
        let bits = self.0.load(Ordering::Relaxed);
        let all = Game::all().enumerate();
        all.filter_map(|(index, game)| (bits >> index & 1 == 1).then_some(game))
            .collect()
    }

    #[cold]
    pub(super) fn add(&self, game: Game) {
        if let Some(index) = Game::all().position(|known| known.name() == game.name()) {
            self.0.fetch_or(1 << index, Ordering::Relaxed);
        }
    }
}

impl Reader<'_> {
    /// Adds the game of each record that is replayed to `games`.
    pub fn noting_games(mut self, games: &GamesRead) -> Self {
        self.batches.options.games_read = Some(games.clone());
        self
    }
}
