//! Bushi, a race on a 10×10 board with three sizes of piece.

mod cell;
mod conventions;
mod describe;
mod fault;
mod fen;
mod moves;
mod playing;
mod position;
mod rules;
mod search;
mod stood;
mod tactics;

pub use position::Position;
pub use rules::Bushi;
