//! The other places that a diagnostic points to.

use super::{Location, Place, Span};
use std::ops::Range;

/// Another place that bears on a diagnostic, such as the legal move in which the slip may lie.
///
/// ```
/// let mut record = kifu::Reader::open("fixtures/slip.pdn").next().unwrap()?;
/// record.suggest();
/// let fault = &record.diagnostics()[0];
/// let slip = &fault.related()[0];
/// assert!(slip.message().starts_with("the slip may be here"));
/// assert!(slip.place().unwrap().line < fault.place().unwrap().line);
/// # Ok::<(), kifu::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Related {
    pub(crate) span: Span,
    pub(crate) location: Option<Location>,
    pub(crate) message: String,
}

impl Related {
    /// What this place has to do with the diagnostic.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Its lines and columns.
    pub fn place(&self) -> Option<Place> {
        Some(self.location?.place)
    }

    /// Its bytes, counted as for [`Diagnostic::range`](super::Diagnostic::range).
    pub fn range(&self) -> Option<Range<usize>> {
        self.location.map(Location::range)
    }
}
