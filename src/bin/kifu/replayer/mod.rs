//! The terminal replayer: step through, annotate and record games.

mod annotating;
mod app;
mod book;
mod conflicts;
mod correcting;
mod cursor;
mod dialog;
mod editing;
mod faults;
mod field;
mod guessing;
mod journal;
mod keyboard;
mod keys;
mod list;
mod move_entry;
mod new_record;
mod open_file;
mod recovery;
mod respond;
mod setup;
mod solving;
mod study;
mod terminal;
mod typed_move;
mod view;

pub(crate) use app::App;
pub(crate) use journal::Journal;
pub(crate) use open_file::OpenFile;
pub(crate) use terminal::run;
