//! Files to checked records: the one way in for every command and for the library.

mod batch;
mod checked;
mod document;
mod entry;
mod error;
mod options;
mod parallel;
mod reader;

pub use batch::{Batch, Batches, File, Loaded, Portion, Scratch};
pub use document::Document;
pub use entry::{CheckedRecord, CheckedRecord as Entry};
pub use error::{NO_RECORD, ReadError};
pub use options::Options;
pub use parallel::{Step, run, thread};
pub use reader::Reader;
