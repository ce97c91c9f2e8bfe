//! Diagnostics and suggestions as Python values.

use crate::values::{tuple_of, value};
use kifu::{Diagnostic, Edit, Related, Suggestion, SuggestionKind};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

pub fn diagnostic<'py>(
    py: Python<'py>,
    finding: &Diagnostic,
    file: Option<&str>,
    report: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let place = finding.place();
    value!(py, "Diagnostic",
        code: finding.code().name(),
        severity: finding.severity().name(),
        message: finding.message(),
        file: file,
        line: place.map(|place| place.line),
        column: place.map(|place| place.column),
        end_line: place.map(|place| place.end_line),
        end_column: place.map(|place| place.end_column),
        ply: finding.ply(),
        variation: PyTuple::new(py, finding.variation())?,
        notes: PyTuple::new(py, finding.notes())?,
        related: tuple_of(py, finding.related(), |other| related(py, other))?,
        suggestions: suggestions(py, finding.suggestions())?,
        report: report.trim_end(),
    )
}

pub fn suggestions<'py>(py: Python<'py>, all: &[Suggestion]) -> PyResult<Bound<'py, PyTuple>> {
    tuple_of(py, all, |suggestion| {
        value!(py, "Suggestion",
            kind: kind_name(suggestion.kind()),
            message: suggestion.message(),
            certain: suggestion.is_certain(),
            rest_legal: suggestion.is_rest_legal(),
            edits: tuple_of(py, suggestion.edits(), |change| edit(py, change))?,
        )
    })
}

fn kind_name(kind: SuggestionKind) -> &'static str {
    match kind {
        SuggestionKind::Stood => "stood",
        SuggestionKind::Rule => "rule",
        SuggestionKind::Game => "game",
        _ => "edit",
    }
}

fn edit<'py>(py: Python<'py>, edit: &Edit) -> PyResult<Bound<'py, PyAny>> {
    value!(py, "Edit",
        ply: edit.ply(),
        found: edit.found(),
        replacement: edit.replacement(),
        line: edit.place().map(|place| place.line),
        column: edit.place().map(|place| place.column),
    )
}

fn related<'py>(py: Python<'py>, other: &Related) -> PyResult<Bound<'py, PyAny>> {
    value!(py, "Related",
        message: other.message(),
        line: other.place().map(|place| place.line),
        column: other.place().map(|place| place.column),
    )
}
