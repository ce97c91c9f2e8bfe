//! Why a filter makes no sense.

use crate::diagnostic::words::quoted;

/// A part of a [`Filter`](crate::Filter) that makes no sense. Its message shows the right form.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FilterError {
    /// There is no letter or digit to look for.
    #[error("{} has no word to look for; write it as `tinsley m`", quoted(.0))]
    NoWords(String),
    /// A range of numbers is misspelt, or runs backwards.
    #[error("{0}; write a range as `20..40`, `20..`, `..40` or `20`")]
    Range(String),
    /// A range of dates is misspelt, or runs backwards.
    #[error("{0}; write dates as `1950..1959`, `1950-06..` or `1950-06-21`")]
    Date(String),
    /// A FEN is no position.
    #[error("{0}; write a position as `W:W27,K32:B19`, or as `kifu show` prints its FEN")]
    Position(String),
    /// Moves can't be played from the start.
    #[error("{0}; write the moves from the start, as `11-15 23-19` or `1. e1:e3 e10:e8`")]
    Moves(String),
    /// A pattern is misspelt, or names a square or a piece that the game lacks.
    #[error("{0}; write a pattern as `W27,K32:B19:E22,23` or `BGe5,d6`")]
    Pattern(String),
    /// Material is misspelt, or names a piece that the game lacks.
    #[error("{0}; write material as `W3K:B2K`, `W2M1K:B4+M` or `W1G2P`")]
    Material(String),
    /// A move is misspelt, or names a square that the game lacks.
    #[error("{0}; write a move as `32-28`, `46x?` or `?:e3`")]
    Move(String),
    /// Each part suits some game, but no game suits them all.
    #[error(
        "the filters are for different games; write all squares and pieces as one game has them"
    )]
    NoCommonGame,
}
