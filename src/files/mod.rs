//! All that touches the disk: paths, packing, encodings, threads and safe replacement.

pub(crate) mod compare;
pub(crate) mod export;
pub(crate) mod find;
pub(crate) mod guard;
pub(crate) mod input;
mod mend;
pub(crate) mod pass_on;
pub(crate) mod read;
mod record_file;
mod record_writer;
pub(crate) mod tidy;

pub use mend::{MendError, MendSummary, is_utf16, repaired};
pub use record_file::RecordFile;
pub use record_writer::{FileFormat, RecordWriter};
