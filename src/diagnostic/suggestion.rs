//! What was probably meant, in a form that a tool can apply.

use super::{Place, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SuggestionKind {
    /// Change the moves or the set-up.
    Edit,
    /// Put a set-up for each illegal move that stood.
    Stood,
    /// Read the record under another rule option.
    Rule,
    /// Read the record as another game.
    Game,
}

impl SuggestionKind {
    pub fn name(self) -> &'static str {
        match self {
            SuggestionKind::Edit | SuggestionKind::Stood => "edit",
            SuggestionKind::Rule => "rule",
            SuggestionKind::Game => "game",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Suggestion {
    pub kind: SuggestionKind,
    pub message: String,
    /// The line is then legal to its end.
    pub rest_legal: bool,
    /// Clearly the best reading, so that `fix` may apply it unasked.
    pub certain: bool,
    pub edits: Vec<Edit>,
}

/// A replacement of text. An insertion finds nothing, and a removal puts nothing back.
#[derive(Clone, Debug)]
pub struct Edit {
    pub ply: usize,
    pub span: Span,
    pub place: Option<Place>,
    pub found: String,
    pub replacement: String,
}
