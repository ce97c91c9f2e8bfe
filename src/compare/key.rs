//! What makes two moves the same move, however they are spelled.

use crate::games::{Game, Play, PlayKind, Square};
use crate::record::Move;
use crate::syntax::{self, Leg};
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key {
    /// The first and last squares. A move after a fault has these too.
    pub ends: u64,
    /// The pieces that a legal move takes or is remembered for, or else all the squares written.
    detail: u64,
    is_legal: bool,
}

pub(super) fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn code(square: Square) -> u64 {
    u64::from(square.file) << 4 | u64::from(square.rank)
}

fn ends(path: &[Square]) -> u64 {
    match path {
        [] => 0xffff,
        [only] => code(*only) << 8 | 0xff,
        [first, .., last] => code(*first) << 8 | code(*last),
    }
}

impl Key {
    #[inline]
    pub fn of(turn: &Move, game: Option<Game>) -> Key {
        turn.play().map_or_else(|| Key::of_text(turn.text(), game), Key::of_play)
    }

    pub fn all(moves: &[Move], game: Option<Game>) -> Vec<Key> {
        moves.iter().map(|turn| Key::of(turn, game)).collect()
    }

    #[inline]
    fn of_play(play: &Play) -> Key {
        let counted = match play.kind() {
            PlayKind::Jump if play.ends_over_opponent => &play.over[play.over.len() - 1..],
            _ => play.captured(),
        };
        // A sum, since the order in which pieces are taken changes nothing.
        let detail = counted.iter().map(|&square| digest(code(square))).fold(0, u64::wrapping_add);
        Key {
            ends: ends(play.path()) | play.bonus().map_or(0, |bonus| (1 + ends(bonus.path())) << 16),
            detail,
            is_legal: true,
        }
    }

    fn of_text(text: &str, game: Option<Game>) -> Key {
        let mut names = Vec::new();
        let legs = syntax::whole_turn(text.as_bytes(), &mut names);
        let path = |leg: Leg| leg.squares.iter().map(|&name| game?.rules.square(name)).collect::<Option<Vec<_>>>();
        let paths = legs.and_then(|(main, bonus)| {
            let bonus = bonus.map_or(Some(None), |bonus| path(bonus.among(&names)).map(Some))?;
            Some((path(main.among(&names))?, bonus))
        });
        match paths {
            Some((main, bonus)) => {
                let ends = ends(&main) | bonus.as_ref().map_or(0, |bonus| (1 + ends(bonus)) << 16);
                Key { ends, detail: digest((main, bonus)), is_legal: false }
            }
            None if legs.is_some() => Key { ends: digest(names), detail: 0, is_legal: false },
            None => Key { ends: digest(text), detail: 0, is_legal: false },
        }
    }

    /// A legal move is the same as one that follows a fault if their ends are.
    pub fn matches(self, other: Key) -> bool {
        self.ends == other.ends && (self.is_legal != other.is_legal || self.detail == other.detail)
    }
}
