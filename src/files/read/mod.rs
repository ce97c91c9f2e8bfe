//! Files to checked records: the one way in for every command and for the library.

mod batch;
mod document;
mod entry;
mod parallel;
mod reader;

pub use batch::{Batch, Batches, File, Loaded, Portion, Scratch};
pub use document::Document;
pub use entry::Entry;
pub use parallel::{Step, run, thread};
pub use reader::{ReadError, Reader};

use crate::check::Overrides;
use encoding_rs::Encoding;

/// What the user says over what the files say.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub overrides: Overrides,
    pub encoding: Option<&'static Encoding>,
}

/// What is said of a file that was read to its end and has no record.
pub const NO_RECORD: &str = "there is no game record here";
