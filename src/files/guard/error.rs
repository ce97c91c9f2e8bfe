//! Why a file was not replaced.

use super::Difference;
use crate::files::input::describe;
use std::io;

/// Why a file was left as it is.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The system refused.
    #[error("can't write: {}", describe(.0))]
    Io(#[from] io::Error),
    /// The records came from a stream or a packed file.
    #[error("a packed file or a pipe can't be rewritten in place")]
    NoPath,
    /// The file's permissions forbid it.
    #[error("left as it is, since it is read-only")]
    ReadOnly,
    /// Somebody else has written, created or removed the file meanwhile.
    #[error("left as it is, since it has changed on disk since it was read")]
    ChangedOnDisk,
    /// The file's encoding can't hold the text, or may have been misread.
    #[error("left as it is, since {reason}")]
    #[non_exhaustive]
    Encoding {
        /// Why, in plain words.
        reason: String,
    },
    /// The new text, read back, doesn't say what was meant.
    #[error("left as it is, since {reason}")]
    #[non_exhaustive]
    Differs {
        /// The first record that differs and how, in plain words.
        reason: String,
    },
    /// The new text can't be read back at all.
    #[error("left as it is, since the new text can't be read back: {reason}")]
    #[non_exhaustive]
    Unreadable {
        /// Why, in plain words.
        reason: String,
    },
    /// The records came from a table, which would be lost.
    #[error("left as it is, since {IS_TABLE}")]
    Table,
}

pub const IS_TABLE: &str = "it is a table; `kifu convert --to text` makes a file of its records";

impl SaveError {
    pub(super) fn differs(record: &str, difference: Difference) -> SaveError {
        SaveError::Differs {
            reason: format!("{record} {difference}"),
        }
    }
}
