//! A record, and the lines and moves in it.
//!
//! The record owns the tree. A line or a move is an address in it, which follows later edits.

mod access;
mod address;
mod contents;
mod editing;
mod line;
mod mending;
mod pickling;
mod record;
mod written_move;

pub use line::Line;
pub use record::Record;
pub use written_move::Move;
