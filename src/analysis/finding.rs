//! What the analysis of a game has to say of its moves.

use super::Fact;
use crate::games::{Played, Position};
use std::fmt;

/// The findings in one game, from [`Solver::analyze`](super::Solver::analyze).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Review {
    pub(super) findings: Vec<Finding>,
    pub(super) visited: u64,
}

/// A fact about one move of a game. It displays as a sentence without its full stop.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub(super) ply: usize,
    pub(super) kind: FindingKind,
    pub(super) fact: Fact,
    pub(super) position: Position,
    pub(super) line: Vec<Played>,
}

/// What a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum FindingKind {
    /// It turns a position in which nothing was lost by force into one in which the game or
    /// material is.
    Loses,
    /// It starts a combination: a sacrifice that wins or gains by force. In a race, it gains far
    /// more than any turn of another piece.
    Shot,
    /// It passes over a forced win or gain.
    Missed,
}

impl FindingKind {
    /// `loses`, `shot` or `missed`.
    pub fn name(self) -> &'static str {
        match self {
            FindingKind::Loses => "loses",
            FindingKind::Shot => "shot",
            FindingKind::Missed => "missed",
        }
    }
}

impl Review {
    /// In the order of the game.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// How many positions the search visited.
    pub fn visited(&self) -> u64 {
        self.visited
    }
}

impl Finding {
    /// Which move it is about, counted from 1.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// What the move does.
    pub fn kind(&self) -> FindingKind {
        self.kind
    }

    /// What can be forced in [`Finding::position`].
    pub fn fact(&self) -> Fact {
        self.fact
    }

    /// Where the line starts: after a move that loses, and before any other.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How many plies of the game lead to [`Finding::position`].
    pub fn plies_before_line(&self) -> usize {
        self.ply - usize::from(self.kind != FindingKind::Loses)
    }

    /// The line that shows the fact.
    pub fn line(&self) -> &[Played] {
        &self.line
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (fact, first) = (self.fact, self.position.spell(&self.line[0].play));
        match self.kind {
            FindingKind::Loses => write!(f, "Now {fact}"),
            FindingKind::Shot => write!(f, "A shot: {fact}"),
            FindingKind::Missed => write!(f, "With {first} instead, {fact}"),
        }
    }
}
