//! All that touches the disk: paths, packing, encodings, threads and safe replacement.

pub(crate) mod compare;
pub mod export;
pub mod guard;
pub mod input;
mod mend;
pub mod read;
mod record_file;

pub use mend::{MendError, MendSummary, is_utf16};
pub use record_file::RecordFile;
