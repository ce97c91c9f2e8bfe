//! Draughts. A variant is a row of data, and one engine on bitboards plays them all.

mod bits;
mod capture;
mod conventions;
mod describe;
mod draws;
mod fault;
mod fen;
mod layout;
mod listing;
mod moves;
mod playing;
mod position;
mod rules;
mod simple;
mod tactics;
mod variant;
mod way;

pub use position::Draughts;
pub use variant::VARIANTS;
