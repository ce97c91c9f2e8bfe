//! Bushi, a race on a 10×10 board with three sizes of piece.

mod cell;
mod conventions;
mod fault;
mod fen;
mod moves;
mod position;
mod rules;

pub use position::Race;
pub use rules::Bushi;
