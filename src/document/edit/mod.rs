//! A whole file in memory, whose records are edited while all its other bytes stay.

mod mend;
mod plain_text;
mod record_file;
mod retag;
pub(super) mod splices;

pub use mend::{MendError, MendSummary};
pub(crate) use record_file::Change;
pub use record_file::RecordFile;
pub use retag::{TagEdit, TagError};
