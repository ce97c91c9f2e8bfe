//! Which plies of a game go into an opening tree.

use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::quoted;
use crate::games::{Game, PerGame, Play, Position};
use std::collections::HashSet;

/// The position at which a tree begins. It is read anew for each game of a mixed archive.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TreeRoot {
    /// The position in which a game starts.
    Start,
    /// The position that this FEN describes.
    Fen(String),
    /// The position after these moves, such as `1. 11-15 23-19`.
    After(String),
}

impl TreeRoot {
    /// The position in one game, or why that game has none such.
    pub fn position(&self, game: Game) -> Result<Position, Box<Diagnostic>> {
        match self {
            TreeRoot::Start => Ok(game.start()),
            TreeRoot::Fen(fen) => game.position(fen),
            TreeRoot::After(moves) => after(game, moves),
        }
    }
}

fn after(game: Game, moves: &str) -> Result<Position, Box<Diagnostic>> {
    let mut position = game.start();
    for word in moves.split(|letter: char| letter.is_whitespace() || letter == ',') {
        let text = match word.split_once('.') {
            Some((number, rest)) if number.bytes().all(|byte| byte.is_ascii_digit()) => {
                rest.trim_start_matches('.')
            }
            _ => word,
        };
        if !text.is_empty() {
            position = position.play(text).map_err(|fault| {
                let (text, game, why) = (quoted(text), game.title(), fault.message());
                let message = format!("{text} can't be played in {game}: {why}");
                Box::new(Diagnostic::unplaced(fault.code(), message))
            })?;
        }
    }
    Ok(position)
}

/// The part of each game that a tree takes. The threads of a walk share it.
#[derive(Debug, Default)]
pub(crate) struct Scope {
    /// The root and the plies from it. `None` takes whole games.
    pub(super) limit: Option<(TreeRoot, usize)>,
    /// The root's key in each game that has been met, so that it is worked out once.
    keys: PerGame<Option<u64>>,
}

impl Scope {
    pub(super) fn below(root: TreeRoot, depth: usize) -> Scope {
        Scope {
            limit: Some((root, depth)),
            keys: PerGame::new(),
        }
    }
}

/// A position that a game was in, and the move that it made there with the key after it.
pub(super) struct Stop {
    pub key: u64,
    pub next: Option<(Play, u64)>,
}

/// One game's way through a tree. It is told the main line, ply by ply.
#[derive(Default)]
pub(crate) struct Route {
    pub(super) game: Option<Game>,
    pub(super) stops: Vec<Stop>,
    /// The root's key, until the game reaches it.
    awaited: Option<u64>,
    plies_left: usize,
}

impl Route {
    pub fn new(scope: &Scope, start: &Position) -> Route {
        let game = start.game();
        let mut route = Route {
            game: Some(game),
            ..Route::default()
        };
        match &scope.limit {
            None => route.plies_left = usize::MAX,
            Some((root, depth)) => {
                let key = || root.position(game).ok().map(|position| position.key());
                route.awaited = *scope.keys.get(game, key);
                if route.awaited.is_some() {
                    route.plies_left = (*depth).max(1);
                }
            }
        }
        route.arrive(start.key());
        route
    }

    /// Whether any later ply can matter.
    #[inline]
    pub fn is_open(&self) -> bool {
        self.plies_left > 0
    }

    /// The game is in this position, by a move or by a set-up.
    #[inline]
    pub fn arrive(&mut self, key: u64) {
        if self.is_open() && self.awaited.is_none_or(|root| root == key) {
            self.awaited = None;
            self.stops.push(Stop { key, next: None });
        }
    }

    /// A move leads to the position with this key. `play` is called only if the tree takes it.
    #[inline]
    pub fn step(&mut self, key: u64, play: impl FnOnce() -> Play) {
        if self.is_open()
            && let Some(last) = self.stops.last_mut()
        {
            last.next = Some((play(), key));
            self.plies_left -= 1;
        }
        self.arrive(key);
    }

    /// Forgets each return to a position, since a game counts by its first visit.
    pub fn keep_first_visits(&mut self) {
        /// Up to this many stops, comparing them all is quicker than hashing them.
        const FEW: usize = 32;
        let is_new = |index: usize| {
            let (earlier, key) = (&self.stops[..index], self.stops[index].key);
            earlier.iter().all(|stop| stop.key != key)
        };
        if self.stops.len() > FEW || !(1..self.stops.len()).all(is_new) {
            let mut seen = HashSet::with_capacity(self.stops.len());
            self.stops.retain(|stop| seen.insert(stop.key));
        }
    }
}
