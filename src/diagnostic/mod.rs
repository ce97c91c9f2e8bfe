//! What kifu has to say about a record: the vocabulary that every other module shares.

mod code;
mod move_path;
mod place;
mod related;
mod suggestion;
pub mod words;

pub use code::Code;
pub use move_path::MovePath;
pub use place::Place;
pub(crate) use place::{Location, Span};
pub use related::Related;
pub use suggestion::{Edit, Suggestion, SuggestionKind};

use crate::board::{Scene, Square};
use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

/// Whether a diagnostic makes its record invalid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Severity {
    /// The record is invalid.
    Error,
    /// The record is odd, but its meaning is clear.
    Warning,
}

impl Severity {
    /// `error` or `warning`.
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

crate::diagnostic::words::display_by_name!(Severity);

/// A fault or a warning, with its place and cause.
///
/// ```
/// use kifu::{Code, Severity};
///
/// let text = "[GameType \"20\"]\n1. 32-28 19-23 2. 37-32 *";
/// let record: kifu::Record = text.parse()?;
/// let fault = &record.diagnostics()[0];
/// assert_eq!((fault.code(), fault.severity()), (Code::MustCapture, Severity::Error));
/// assert_eq!(&text[fault.range().unwrap()], "37-32");
/// # Ok::<(), kifu::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub(crate) code: Code,
    pub(crate) severity: Severity,
    pub(crate) message: Cow<'static, str>,
    pub(crate) span: Span,
    pub(crate) location: Option<Location>,
    pub(crate) ply: Option<usize>,
    /// The moves from the main line to this one, when it is in a variation.
    pub(crate) variation: Vec<String>,
    pub(crate) path: Option<MovePath>,
    pub(crate) related: Vec<Related>,
    pub(crate) notes: Vec<String>,
    pub(crate) scene: Option<Box<Scene>>,
    pub(crate) suggestions: Vec<Suggestion>,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, span: Span, message: impl Into<Cow<'static, str>>) -> Self {
        Diagnostic {
            code,
            severity: code.severity(),
            message: message.into(),
            span,
            location: None,
            ply: None,
            path: None,
            variation: Vec::new(),
            related: Vec::new(),
            notes: Vec::new(),
            scene: None,
            suggestions: Vec::new(),
        }
    }

    /// A diagnostic whose span is not known yet, or that has none.
    pub(crate) fn unplaced(code: Code, message: impl Into<Cow<'static, str>>) -> Self {
        Diagnostic::new(code, Span::default(), message)
    }

    pub(crate) fn at(mut self, span: Span) -> Self {
        self.span = span;
        self
    }

    pub(crate) fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub(crate) fn with_related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push(Related {
            span,
            location: None,
            message: message.into(),
        });
        self
    }

    pub(crate) fn with_scene(mut self, board: impl Into<Scene>, marked: Vec<Square>) -> Self {
        self.scene = Some(Box::new(Scene {
            marked,
            ..board.into()
        }));
        self
    }

    /// Finds where each of its spans stands in the file.
    pub(crate) fn locate(&mut self, in_file: impl Fn(Span) -> Location) {
        self.location = Some(in_file(self.span));
        for related in &mut self.related {
            related.location = Some(in_file(related.span));
        }
        for suggestion in &mut self.suggestions {
            for edit in &mut suggestion.edits {
                edit.location = Some(in_file(edit.span));
            }
        }
    }

    /// The kind of fault or warning.
    pub fn code(&self) -> Code {
        self.code
    }

    /// Whether it makes the record invalid.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Makes a warning an error.
    pub fn deny(&mut self) {
        self.severity = Severity::Error;
    }

    /// What is wrong, in plain words. The wording may improve from one release to the next.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Where it stands in the text that was read. A record edited in memory has no places.
    pub fn place(&self) -> Option<Place> {
        Some(self.location?.place)
    }

    /// Its bytes in the whole text that was read, once that is unpacked and decoded to UTF-8.
    ///
    /// For a `&str` or a plain UTF-8 file these are its own offsets: line ends count as they are
    /// written, and a byte order mark counts as three bytes. In kifu's JSON, a move's range is that
    /// of its string. A record edited in memory has no ranges.
    pub fn range(&self) -> Option<Range<usize>> {
        self.location.map(Location::range)
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// More to know about it, in plain words.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Other places that bear on it.
    pub fn related(&self) -> &[Related] {
        &self.related
    }

    /// For a move in a variation, the written moves from the main line to it, that move last.
    pub fn variation(&self) -> &[String] {
        &self.variation
    }

    /// The squares to look at on the board where a move failed.
    pub fn squares(&self) -> &[Square] {
        self.scene.as_ref().map_or(&[], |scene| &scene.marked)
    }

    /// What may have been meant, the likeliest first.
    /// There are none until [`Record::suggest`](crate::Record::suggest) has searched for them.
    pub fn suggestions(&self) -> &[Suggestion] {
        &self.suggestions
    }

    /// The suggestion that is safe to apply unasked, if there is one.
    pub fn certain_suggestion(&self) -> Option<&Suggestion> {
        self.suggestions.first().filter(|best| best.certain)
    }

    /// The ply that it concerns, counted from 1.
    pub fn ply(&self) -> Option<usize> {
        self.ply
    }

    /// The move that it concerns, in the main line or in a variation.
    pub fn path(&self) -> Option<&MovePath> {
        self.path.as_ref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "{}:{}: ", place.line, place.column)?;
        }
        write!(
            f,
            "{}[{}]: {}",
            self.severity.name(),
            self.code,
            words::printable(&self.message)
        )
    }
}

impl std::error::Error for Diagnostic {}
