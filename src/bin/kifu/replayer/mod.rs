//! The terminal replayer: step through, annotate and record games.

mod annotating;
mod app;
mod book;
mod conflicts;
mod cursor;
mod dialog;
mod editing;
mod faults;
mod field;
mod guessing;
mod keys;
mod list;
mod move_entry;
mod open_file;
mod respond;
mod setup;
mod solving;
mod study;
mod terminal;
mod view;

pub(crate) use app::App;
pub(crate) use open_file::OpenFile;
pub(crate) use terminal::run;
