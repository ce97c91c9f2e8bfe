//! What was probably meant, in a form that a tool can apply.

use super::words::printable;
use super::{Location, Place, Span};
use std::fmt;
use std::ops::Range;

/// What a [`Suggestion`] would change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SuggestionKind {
    /// Change the moves, the set-up or the result.
    Edit,
    /// Put a set-up for each illegal move that stood.
    Stood,
    /// Read the record under another rule option.
    Rule,
    /// Read the record as another game.
    Game,
}

/// One reading of what a faulty record meant.
///
/// ```
/// let text = "[GameType \"20\"]\n1. 32-28 19-23 2. 28x19 14x32 3. 37-32 10-14 *";
/// let mut record: kifu::Record = text.parse()?;
/// record.suggest();
/// let best = &record.diagnostics()[0].suggestions()[0];
/// assert!(best.is_certain() && best.is_rest_legal());
/// assert!(best.message().starts_with("with `14x23` for `14x32` at Black's move 2"));
/// # Ok::<(), kifu::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Suggestion {
    pub(crate) kind: SuggestionKind,
    pub(crate) message: String,
    pub(crate) rest_legal: bool,
    pub(crate) certain: bool,
    pub(crate) edits: Vec<Edit>,
    /// The name and the options of the game that it would have the record read as.
    pub(crate) reading: Option<(&'static str, crate::board::Settings)>,
}

impl Suggestion {
    /// What it would change.
    pub fn kind(&self) -> SuggestionKind {
        self.kind
    }

    /// The change and its effect, in plain words. The wording may improve with a release.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Whether the line is then legal to its end.
    pub fn is_rest_legal(&self) -> bool {
        self.rest_legal
    }

    /// Whether it is so clearly the best reading that it may be applied unasked.
    pub fn is_certain(&self) -> bool {
        self.certain
    }

    /// Its changes to the text, in order. Another game or rule option needs none.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }
}

impl fmt::Display for Suggestion {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&printable(&self.message))
    }
}

/// A replacement in record text. An insertion finds nothing, and a removal puts nothing back.
///
/// ```
/// let text = "[GameType \"20\"]\n1. 32-28 19-23 2. 28x19 14x32 3. 37-32 10-14 *";
/// let mut record: kifu::Record = text.parse()?;
/// record.suggest();
/// let mut mended = text.to_owned();
/// for edit in record.diagnostics()[0].suggestions()[0].edits().iter().rev() {
///     mended.replace_range(edit.range().unwrap(), edit.replacement());
/// }
/// assert!(mended.contains("28x19 14x23"));
/// # Ok::<(), kifu::ReadError>(())
/// ```
///
/// A [`Mending`](crate::Mending) makes edits too. It also puts right the move numbers that they
/// shift, and works for a record that came from JSON or was edited in memory.
#[derive(Clone, Debug)]
pub struct Edit {
    pub(crate) ply: usize,
    pub(crate) span: Span,
    pub(crate) location: Option<Location>,
    pub(crate) found: String,
    pub(crate) replacement: String,
}

impl Edit {
    /// Replaces what `text` has at `span`.
    pub(crate) fn new(ply: usize, span: Span, text: &str, replacement: String) -> Edit {
        Edit {
            ply,
            span,
            location: None,
            found: span.of(text).to_owned(),
            replacement,
        }
    }

    /// The ply that it changes, counted from 1. For a set-up, the number of plies before it.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// The lines and columns of the text to replace.
    pub fn place(&self) -> Option<Place> {
        Some(self.location?.place)
    }

    /// The bytes to replace, counted as for [`Diagnostic::range`](super::Diagnostic::range).
    pub fn range(&self) -> Option<Range<usize>> {
        self.location.map(Location::range)
    }

    /// The text that stands there.
    pub fn found(&self) -> &str {
        &self.found
    }

    /// The text to put in its place.
    pub fn replacement(&self) -> &str {
        &self.replacement
    }
}
