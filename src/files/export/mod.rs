//! Writing records out again as they stream by, which is what `convert` and `fmt` both do.

mod form;
mod joiner;
mod one_output;
mod rewrite;
mod written;

pub use form::Form;
pub use joiner::FileSummary;
pub use rewrite::{RewriteMode, Rewritten};

use super::guard::SaveError;
use crate::games::Notation;
use crate::record::Strip;
use std::ops::RangeInclusive;

/// Which records to write, and what of them.
#[derive(Clone, Default)]
pub struct Export {
    /// The numbers of the records to take from each file.
    pub numbers: Option<RangeInclusive<usize>>,
    pub only: Option<Validity>,
    /// How text names draughts squares, if not in the game's own way.
    pub notation: Option<Notation>,
    pub strip: Strip,
    /// JSON lacks the position after each move.
    pub omits_positions: bool,
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Validity {
    Valid,
    Invalid,
}

/// What an export tells its caller, in the order of the input.
pub enum ExportEvent<'a> {
    /// Lines of diagnostics about some records. It comes for each batch, even if there are none.
    Reports(&'a str),
    /// A record that was asked for couldn't be read, and is not in the output.
    Loss,
    /// More of the output, if that doesn't go to a file.
    Output(&'a [u8]),
    End(&'a FileSummary<'a>),
    /// What has become of the file that has just ended.
    Rewritten(&'a str, Rewritten),
}

/// Why a file was left as it is.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("{0}: {1}")]
    Save(String, SaveError),
    #[error("{0}: left as it is, since not all of it could be read")]
    Unread(String),
    #[error("{0}: left as it is, for the reason above")]
    InDoubt(String),
    #[error("{0}: left as it is, since not all of it would be kept")]
    OwnInputLost(String),
    #[error("{0}: left as it is, since not all of the input could be read")]
    InputUnread(String),
}
