//! Files to checked records: the one way in for every command and for the library.

mod accessors;
mod batch;
mod batches;
mod checked_record;
mod document;
mod draws;
mod error;
mod file;
mod fold;
mod inspect;
mod options;
mod parallel;
mod reader;
mod summaries;
mod walk;

pub use batch::{Batch, Keep, Loaded, Scratch};
pub use batches::{Batches, Portion};
pub use checked_record::CheckedRecord;
pub use document::{Document, Health};
pub use draws::DrawReport;
pub use error::{NO_RECORD, ReadError};
pub use file::{File, game_by_file_name};
pub use fold::{Folded, find_record, fold_in_order};
pub use inspect::{Inspect, unreadable_json_line};
pub use options::Options;
pub use parallel::{Step, run, thread};
pub use reader::Reader;
pub use summaries::{Replayed, encounter, replayed};
pub use walk::{RecordStart, Visit, Visitor};
