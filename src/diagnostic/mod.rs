//! What kifu has to say about a record: the vocabulary that every other module shares.

mod code;
mod move_path;
mod place;
mod suggestion;
pub mod words;

pub use code::Code;
pub use move_path::MovePath;
pub use place::Place;
pub use place::Span;
pub use suggestion::{Edit, Suggestion, SuggestionKind};

use crate::board::{Scene, Square};
use std::borrow::Cow;
use std::fmt;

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
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

/// A fault or a warning, with its place and cause.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    #[doc(hidden)]
    pub code: Code,
    #[doc(hidden)]
    pub severity: Severity,
    #[doc(hidden)]
    pub message: Cow<'static, str>,
    pub(crate) span: Span,
    pub(crate) place: Option<Place>,
    #[doc(hidden)]
    pub ply: Option<usize>,
    /// The moves from the main line to this one, when it is in a variation.
    #[doc(hidden)]
    pub variation: Vec<String>,
    pub(crate) path: Option<MovePath>,
    pub(crate) related: Vec<Related>,
    #[doc(hidden)]
    pub notes: Vec<String>,
    #[doc(hidden)]
    pub scene: Option<Box<Scene>>,
    #[doc(hidden)]
    pub suggestions: Vec<Suggestion>,
}

/// Another place that bears on a diagnostic.
#[derive(Clone, Debug)]
pub struct Related {
    pub span: Span,
    pub place: Option<Place>,
    pub message: String,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, span: Span, message: impl Into<Cow<'static, str>>) -> Self {
        Diagnostic {
            code,
            severity: code.severity(),
            message: message.into(),
            span,
            place: None,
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
    #[doc(hidden)]
    pub fn unplaced(code: Code, message: impl Into<Cow<'static, str>>) -> Self {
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
            place: None,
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

    /// Gives every span in the diagnostic its offsets, line and column in the file.
    pub(crate) fn locate(&mut self, in_file: impl Fn(Span) -> (Span, Place)) {
        let related = self
            .related
            .iter_mut()
            .map(|related| (&mut related.span, &mut related.place));
        let edits = self
            .suggestions
            .iter_mut()
            .flat_map(|suggestion| &mut suggestion.edits);
        let edits = edits.map(|edit| (&mut edit.span, &mut edit.place));
        for (span, place) in related
            .chain(edits)
            .chain([(&mut self.span, &mut self.place)])
        {
            let found = in_file(*span);
            (*span, *place) = (found.0, Some(found.1));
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

    /// What is wrong, in plain words. The wording may improve from one release to the next.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Where it stands in the text that was read. A record edited in memory has no places.
    pub fn place(&self) -> Option<Place> {
        self.place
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
        if let Some(place) = self.place {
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
