//! Files to checked records: the one way in for every command and for the library.

mod batch;
mod document;
mod entry;
mod parallel;
mod reader;

pub(crate) use batch::{Batch, Batches, File, Loaded, Piece, Scratch};
pub(crate) use document::Document;
pub(crate) use entry::Entry;
pub(crate) use parallel::{Step, run, thread};
pub use reader::{ReadError, Reader};

use crate::replay::Overrides;
use encoding_rs::Encoding;

/// What the user says over what the files say.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    pub overrides: Overrides,
    pub encoding: Option<&'static Encoding>,
}

/// What is said of a file that was read to its end and has no record.
pub(crate) const NO_RECORD: &str = "there is no game record here";
