//! A record as a pickle holds it. Stored pickles must keep loading, so a new field needs a default.
//!
//! The tree travels as JSON, which every later release reads. That lacks the text in which the
//! diagnostics have their places, so the verdict travels beside it.

use super::Record;
use super::contents::{Contents, KeptVerdict};
use crate::failure::{Failure, Located, Outcome};
use crate::work::guarded;
use kifu::Trace;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::sync::Arc;

#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub struct State {
    /// `None` if there is a `loss`.
    json: Option<String>,
    loss: Option<Located>,
    origin: Option<(String, usize)>,
    matches: Vec<usize>,
    diagnostics: Py<PyTuple>,
    is_valid: bool,
    takes_repairs: bool,
}

pub fn state_of(py: Python, record: &Record) -> PyResult<State> {
    let contents = record.with(|contents| Ok(contents.clone()))?;
    let is_valid = contents.is_valid();
    let takes_repairs = match &contents.kept {
        Some(kept) => kept.takes_repairs,
        None if is_valid => false,
        None => record.read(|tree| tree.start_mending(Trace::Comment).takes_repairs())?,
    };
    let json = contents.loss.is_none().then(|| record.to_json(py));
    Ok(State {
        json: json.transpose()?,
        loss: contents.loss,
        origin: contents
            .tree
            .origin()
            .map(|origin| (origin.file().to_owned(), origin.number())),
        matches: contents.matches,
        diagnostics: record.diagnostics(py)?.unbind(),
        is_valid,
        takes_repairs,
    })
}

pub fn restore(state: State) -> Outcome<Record> {
    let tree = guarded(|| {
        let parsed = state.json.as_deref().map(str::parse);
        parsed.transpose().map_err(Failure::Read)
    })?;
    let mut tree: kifu::Record = tree.unwrap_or_default();
    tree.set_origin(
        state
            .origin
            .map(|(file, number)| kifu::Origin::new(&file, number)),
    );
    let kept = KeptVerdict {
        diagnostics: state.diagnostics,
        is_valid: state.is_valid,
        takes_repairs: state.takes_repairs,
    };
    Ok(Record::holding(Contents {
        tree: Arc::new(tree),
        kept: Some(Arc::new(kept)),
        loss: state.loss,
        matches: state.matches,
        ..Contents::default()
    }))
}
