//! What to make of text that the grammar doesn't match, and where to go on after it.
//!
//! Whatever could be a slip in a move is reported as one, so that leniency never hides a fault.

pub(super) mod books;
pub mod boundary;
mod closing_words;
pub(super) mod count;
pub mod fen_dialect;
mod heads;
pub(super) mod illegible;
pub(super) mod limits;
mod line_ends;
pub mod markers;
mod numbers;
mod parentheses;
mod passage;
pub(super) mod prose;
mod semicolon;
mod sentence;
pub(super) mod stray;
mod tables;
pub(super) mod tag;
pub(super) mod unclosed;
pub mod weighted_draw;
pub(super) mod words;
