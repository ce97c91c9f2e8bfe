//! What can go wrong in reading.

use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::count;

/// What is said of a file that was read to its end and has no record.
pub const NO_RECORD: &str = "there is no game record here";

/// Something that gave no record. An illegal move is not such a thing: see
/// [`Record::diagnostics`](crate::Record::diagnostics).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// A file couldn't be read to its end, or holds no game record.
    #[error("{file}: {reason}")]
    #[non_exhaustive]
    File {
        /// Its path, or `a.zip!b.pdn` for a member of an archive.
        file: String,
        /// Why, in plain words.
        reason: String,
    },
    /// One record is too large, or is JSON that can't be read. Reading goes on with the next.
    #[error("{file}:{diagnostic}")]
    #[non_exhaustive]
    Record {
        /// The file that it is in.
        file: String,
        /// Its number there, counted from 1.
        number: usize,
        /// The fault and its place.
        diagnostic: Box<Diagnostic>,
    },
    /// Text that was parsed as one record holds several.
    #[error("there is more than one record here")]
    SeveralRecords,
}

impl ReadError {
    /// The error for asking for the record `number` of a file that has only `records`.
    pub fn no_such_record(file: &str, number: usize, records: usize) -> ReadError {
        let has = count(records, "record");
        ReadError::of_file(file, &format!("there is no record {number}; it has {has}"))
    }

    pub(crate) fn of_file(file: &str, reason: &str) -> ReadError {
        ReadError::File {
            file: file.to_owned(),
            reason: reason.to_owned(),
        }
    }
}
