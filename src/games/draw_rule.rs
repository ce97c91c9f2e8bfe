//! The rules under which a draw can be claimed. Each game's folder says which of them it has.

/// A ground on which a player may claim a draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum DrawRule {
    /// A position occurs for the third time, or in Italian draughts the fourth, with the same side
    /// to move.
    Repetition,
    /// Only kings have moved for a number of moves, and nothing was taken.
    KingMoves,
    /// An ending with few pieces has lasted a number of moves.
    Endgame,
}

impl DrawRule {
    /// `repetition`, `king-moves` or `endgame`.
    pub fn name(self) -> &'static str {
        match self {
            DrawRule::Repetition => "repetition",
            DrawRule::KingMoves => "king-moves",
            DrawRule::Endgame => "endgame",
        }
    }
}

crate::diagnostic::words::display_by_name!(DrawRule);

/// A state of play that meets a rule once it has lasted so many moves on end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DrawCount {
    pub rule: DrawRule,
    /// A move is one by each player.
    pub moves: usize,
    /// The state, in words that `for 5 moves` can follow.
    pub state: &'static str,
}
