//! Where a record was read from.

use std::fmt;
use std::sync::Arc;

/// A record's file, and its number there. It displays as `games.pdn: record 3`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Origin {
    pub(crate) file: Arc<str>,
    pub(crate) number: usize,
}

impl Origin {
    /// The file's path, `a.zip!b.pdn` for a member of an archive, or `-` for a stream or text.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The record's number in its file, counted from 1.
    pub fn number(&self) -> usize {
        self.number
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: record {}", self.file, self.number)
    }
}

impl super::Record {
    /// Where it was read from. `None` for a record that a program has made.
    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }
}
