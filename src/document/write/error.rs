//! Why a file was not replaced.

use super::Difference;
use crate::document::input::{Unencodable, describe};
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
        /// The encoding was guessed. Once it is named, the file can become UTF-8.
        is_guess: bool,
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
    /// The file is an input, and the output is a page, a picture or a list.
    #[error("left as it is, since it is the input, whose records would be lost")]
    Input,
    /// The file is an input, and the output lacks some of its records.
    #[error(
        "left as it is, since it is an input, and only {kept} of its {} would stay", crate::diagnostic::words::count(*.records, "record"))]
    #[non_exhaustive]
    Selection {
        /// How many of them the output has.
        kept: usize,
        /// How many the file has.
        records: usize,
    },
    /// Some of the input couldn't be read, so an older output is worth more than the new one.
    #[error("left as it is, since not all of the input could be read")]
    InputUnread,
    /// Another program has held a lock on the file for too long.
    #[error("left as it is, since another program has it locked")]
    Locked,
    /// A page would show nothing.
    #[error("{0}")]
    EmptyPage(&'static str),
}

pub const IS_TABLE: &str = "it is a table; `kifu convert --to text` makes a file of its records";

impl SaveError {
    pub(crate) fn because(reason: impl Into<String>) -> SaveError {
        SaveError::Differs {
            reason: reason.into(),
        }
    }

    pub(crate) fn differs(record: &str, difference: Difference) -> SaveError {
        SaveError::because(format!("{record} {difference}"))
    }

    pub(crate) fn of_unknown_fields(number: usize) -> SaveError {
        SaveError::because(format!("record {number} has fields that kifu doesn't know"))
    }

    pub(crate) fn of_doubt(doubt: &str) -> SaveError {
        SaveError::Encoding {
            reason: format!("its encoding is in doubt: {doubt}"),
            is_guess: true,
        }
    }
}

impl From<Unencodable> for SaveError {
    fn from(error: Unencodable) -> SaveError {
        let reason = match error {
            Unencodable::Character(..) => format!("its encoding is a guess, and {error}"),
            Unencodable::Damaged(_) => error.to_string(),
        };
        SaveError::Encoding {
            reason,
            is_guess: matches!(error, Unencodable::Character(..)),
        }
    }
}
