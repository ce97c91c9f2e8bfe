//! What can be forced: solving problems, and finding the shots and blunders in games.
//!
//! ```
//! use kifu::analysis::Solver;
//!
//! let position = "english".parse::<kifu::Game>()?.position("W:WK19:BK31")?;
//! let solution = Solver::new().solve(&position)?;
//! assert_eq!(solution.to_string(), "White wins in 3 plies");
//! assert_eq!(position.spell(&solution.keys()[0]), "19-23");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! One search serves every game. It has no opinion of a position: it only asks whether one side can
//! force a win or a gain, whatever the other does.

mod annotate;
mod course;
mod deepening;
mod fact;
mod finding;
mod goal;
mod json;
mod judge;
mod leads;
mod lines;
mod problems;
mod review;
mod rows;
mod search;
mod setup;
mod solution;
mod solve;
mod solver;
mod table;

pub use fact::Fact;
pub use finding::{Finding, FindingKind, Review};
pub use solution::{Outcome, Solution, Verdict};
pub use solver::{SolveError, Solver};

pub(crate) use setup::flaw;
