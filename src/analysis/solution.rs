//! The answer to a position, and the verdict on a recorded answer.

use super::Fact;
use crate::diagnostic::words::count;
use crate::games::{Play, Played, Position};
use std::fmt;

/// What can be forced in a position. It displays as its [`Fact`], or says that none was found.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub(super) position: Position,
    pub(super) fact: Option<Fact>,
    pub(super) keys: Vec<Play>,
    pub(super) line: Vec<Played>,
    pub(super) depth: u8,
    pub(super) visited: u64,
    pub(super) verdict: Option<Verdict>,
}

/// What a [`Solution`] means for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// It wins the game.
    Win,
    /// It gains material, or rows in a race.
    Gain,
    /// The other side wins the game or gains material.
    Loss,
    /// Nothing was found, which doesn't show that there is nothing.
    None,
}

/// What the search makes of a record's own solution.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Verdict {
    /// The line forces what it reaches, and no other first move does as well.
    Holds,
    /// These other first moves do as well.
    Cooked(Vec<Play>),
    /// A defence spoils it. These are the recorded moves up to the one that fails, and then that
    /// defence.
    Refuted(Vec<Played>),
    /// The search didn't settle it.
    Unproven,
}

impl Outcome {
    /// `win`, `gain`, `loss` or `none`.
    pub fn name(self) -> &'static str {
        match self {
            Outcome::Win => "win",
            Outcome::Gain => "gain",
            Outcome::Loss => "loss",
            Outcome::None => "none",
        }
    }
}

impl Verdict {
    /// `holds`, `cooked`, `refuted` or `unproven`.
    pub fn name(&self) -> &'static str {
        match self {
            Verdict::Holds => "holds",
            Verdict::Cooked(_) => "cooked",
            Verdict::Refuted(_) => "refuted",
            Verdict::Unproven => "unproven",
        }
    }

    /// Whether the recorded solution is cooked or refuted.
    pub fn is_fault(&self) -> bool {
        matches!(self, Verdict::Cooked(_) | Verdict::Refuted(_))
    }
}

impl Solution {
    /// The position that was searched.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// What it means for the side to move.
    pub fn outcome(&self) -> Outcome {
        match self.fact {
            None => Outcome::None,
            Some(fact) if fact.side != self.position.side_to_move() => Outcome::Loss,
            Some(fact) if fact.wins_in().is_some() => Outcome::Win,
            Some(_) => Outcome::Gain,
        }
    }

    /// What was found.
    pub fn fact(&self) -> Option<Fact> {
        self.fact
    }

    /// The first moves that achieve a win or a gain, one for each position that they lead to. For
    /// an [exact](Fact::is_exact) win they are all that do.
    pub fn keys(&self) -> &[Play] {
        &self.keys
    }

    /// A best line, which starts with the first key, if there are any.
    pub fn line(&self) -> &[Played] {
        &self.line
    }

    /// The plies to which every line was tried for a win.
    pub fn depth(&self) -> usize {
        self.depth.into()
    }

    /// How many positions the search visited.
    pub fn visited(&self) -> u64 {
        self.visited
    }

    /// The verdict on the record's moves, if a record with moves was solved.
    pub fn verdict(&self) -> Option<&Verdict> {
        self.verdict.as_ref()
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.fact {
            Some(fact) => fact.fmt(f),
            None => write!(
                f,
                "nothing found at a depth of {}",
                count(self.depth(), "ply")
            ),
        }
    }
}
