//! Text to checked records: the one way in for every command and for the library.

mod accessors;
mod batch;
mod batches;
mod checked_record;
mod document;
mod draws;
mod error;
mod file;
mod find;
mod fold;
mod games_read;
mod options;
mod reader;
mod reports;
mod room;
mod shares;
mod spans;
mod summaries;
mod walk;

pub use batch::{Batch, Keep, Loaded, Scratch, with_events};
pub use batches::{Batches, Input};
pub use checked_record::{CheckedRecord, has_play};
pub use document::{Document, Health};
pub use draws::DrawReport;
pub use error::{NO_RECORD, ReadError};
pub use file::{File, WINDOW, game_by_file_name, guess_for_file};
pub use fold::Folded;
pub use games_read::GamesRead;
pub use options::Options;
pub use reader::Reader;
pub use reports::unreadable_json_line;
pub use room::Job;
pub use summaries::Replayed;
pub use walk::{RecordStart, Visit, Visitor};
