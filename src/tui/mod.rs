//! The terminal replayer: step through, annotate and record games.

mod app;
mod cursor;
mod dialog;
mod editing;
mod field;
mod keys;
mod move_entry;
mod respond;
mod shelf;
mod study;
mod terminal;
mod view;

pub(crate) use app::App;
pub(crate) use shelf::Shelf;
pub(crate) use terminal::run;
