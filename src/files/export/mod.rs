//! Writing records out again as they stream by, which is what `convert` and `fmt` both do.

mod form;
mod handout;
mod joiner;
mod numbers;
mod one_output;
mod rewrite;
mod table;
mod written;

pub use form::Form;
pub use joiner::FileSummary;
pub use numbers::RecordNumbers;
pub use rewrite::{RewriteMode, Rewritten};
pub use table::{CsvError, CsvRows};

use super::guard::SaveError;
use crate::games::Notation;
use crate::record::{Respellings, Strip};

/// Which records to write, and what of them.
#[derive(Clone, Default)]
pub struct Export {
    /// The numbers of the records to take from each file.
    pub numbers: Option<RecordNumbers>,
    /// Takes only the valid records, or only the others.
    pub only: Option<Validity>,
    /// How text names draughts squares, if not in the game's own way.
    pub notation: Option<Notation>,
    /// The kinds of annotation to leave out.
    pub strip: Strip,
    /// The players' names to change.
    pub names: Respellings,
    /// JSON lacks the position after each move.
    pub omits_positions: bool,
    /// The heading of a page.
    pub title: Option<String>,
}

/// Whether a record is free of errors.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[allow(missing_docs, reason = "clap would print them in the help")]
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
    /// A page has grown past this many megabytes. It comes once.
    HugePage(usize),
    /// A file has ended.
    End(&'a FileSummary<'a>),
    /// What has become of the file that has just ended.
    Rewritten(&'a str, Rewritten),
}

/// Why a file was left as it is.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// The guard or the system refused.
    #[error("{0}: {1}")]
    Save(String, SaveError),
    /// It has a record that can't be read, which rewriting would drop.
    #[error("{0}: left as it is, since not all of it could be read")]
    Unread(String),
    /// Its encoding is in doubt, or its JSON has fields that would be dropped.
    #[error("{0}: left as it is, for the reason above")]
    InDoubt(String),
    /// It is an input too, and the output lacks something of it.
    #[error("{0}: left as it is, since not all of it would be kept")]
    OwnInputLost(String),
    /// An older output is worth more than one that lacks some of the input.
    #[error("{0}: left as it is, since not all of the input could be read")]
    InputUnread(String),
    /// A page with no record would show nothing.
    #[error("no page was written, since there is no record to put on it")]
    EmptyPage,
}
