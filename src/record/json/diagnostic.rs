//! Diagnostics as `check` and `convert` print them.

use crate::diagnostic::{Diagnostic, Place, Suggestion, SuggestionKind};
use serde::Serialize;

/// An error or a warning.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Diagnostic"))]
pub struct DiagnosticJson<'a> {
    /// `error` or `warning`.
    severity: &'static str,
    /// A name that `kifu explain` takes.
    code: &'static str,
    message: &'a str,
    ply: Option<usize>,
    #[serde(flatten)]
    place: PlaceJson,
    /// The moves from the main line to a fault in a variation, the faulty one last.
    variation: &'a [String],
    related: Vec<RelatedJson<'a>>,
    notes: &'a [String],
    /// The best comes first.
    suggestions: Vec<SuggestionJson<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct PlaceJson {
    line: Option<u64>,
    /// In Unicode scalar values, from 1.
    column: Option<u64>,
    end_line: Option<u64>,
    /// The column just after the last character.
    end_column: Option<u64>,
}

/// Another place that bears on a diagnostic.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Related"))]
struct RelatedJson<'a> {
    message: &'a str,
    #[serde(flatten)]
    place: PlaceJson,
}

/// What may have been meant.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Suggestion"))]
struct SuggestionJson<'a> {
    /// `edit`, `rule` or `game`.
    kind: &'static str,
    message: &'a str,
    /// The line is then legal to its end.
    rest_legal: bool,
    /// It is so clearly the best reading that `kifu fix -w` makes it.
    #[cfg_attr(test, schemars(default))]
    certain: bool,
    edits: Vec<EditJson<'a>>,
}

/// A replacement of text. An insertion finds nothing, and a removal puts nothing back.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Edit"))]
struct EditJson<'a> {
    ply: usize,
    #[serde(flatten)]
    place: PlaceJson,
    found: &'a str,
    replacement: &'a str,
}

impl From<Option<Place>> for PlaceJson {
    fn from(place: Option<Place>) -> Self {
        PlaceJson {
            line: place.map(|place| place.line),
            column: place.map(|place| place.column),
            end_line: place.map(|place| place.end_line),
            end_column: place.map(|place| place.end_column),
        }
    }
}

impl<'a> From<&'a Suggestion> for SuggestionJson<'a> {
    fn from(suggestion: &'a Suggestion) -> Self {
        let edits = suggestion.edits.iter().map(|edit| EditJson {
            ply: edit.ply,
            place: edit.place().into(),
            found: &edit.found,
            replacement: &edit.replacement,
        });
        SuggestionJson {
            kind: match suggestion.kind {
                SuggestionKind::Edit | SuggestionKind::Stood => "edit",
                SuggestionKind::Rule => "rule",
                SuggestionKind::Game => "game",
            },
            message: &suggestion.message,
            rest_legal: suggestion.rest_legal,
            certain: suggestion.certain,
            edits: edits.collect(),
        }
    }
}

impl<'a> DiagnosticJson<'a> {
    pub fn all(diagnostics: &'a [Diagnostic]) -> Vec<Self> {
        diagnostics.iter().map(DiagnosticJson::of).collect()
    }

    fn of(diagnostic: &'a Diagnostic) -> Self {
        let related = diagnostic.related.iter();
        DiagnosticJson {
            severity: diagnostic.severity.name(),
            code: diagnostic.code.name(),
            message: &diagnostic.message,
            ply: diagnostic.ply,
            place: diagnostic.place().into(),
            variation: &diagnostic.variation,
            related: related
                .map(|related| RelatedJson {
                    message: &related.message,
                    place: related.place().into(),
                })
                .collect(),
            notes: &diagnostic.notes,
            suggestions: diagnostic
                .suggestions
                .iter()
                .map(SuggestionJson::from)
                .collect(),
        }
    }
}
