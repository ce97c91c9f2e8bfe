//! Diff, merge and dedup.

use crate::failure::Outcome;
use crate::tree::Record;
use crate::values::{tuple_of, value};
use crate::work::{guarded, interruptibly};
use kifu::{Change, Diff, Duplicate, Merged, MovePath, Origin};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// The `Diff` of two records: what `new` says that `old` doesn't, and the other way round.
///
/// How a move is spelled, how a comment is wrapped and the order of the tags are no changes.
/// For files, there is `diff_all`.
#[pyfunction]
pub fn diff<'py>(py: Python<'py>, old: &Record, new: &Record) -> PyResult<Bound<'py, PyAny>> {
    let (old, new) = (old.whole_tree()?, new.whole_tree()?);
    diff_value(py, &interruptibly(py, move || Ok(kifu::diff(&old, &new)))?)
}

/// Finds which of the `old` records has become which of the `new`, and lists a `Diff` for each that
/// differs: first those that were removed, then the others in their new order.
#[pyfunction]
pub fn diff_all<'py>(
    old: &Bound<'py, PyAny>,
    new: &Bound<'py, PyAny>,
) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let py = old.py();
    let (old, new) = (Trees::of(old)?, Trees::of(new)?);
    let diffs = interruptibly(py, move || Ok(kifu::diff_all(&old.owned(), &new.owned())))?;
    diffs.iter().map(|diff| diff_value(py, diff)).collect()
}

/// Joins two editions of one record, and returns a `Merged`.
///
/// With the `base` that both started from, what either side removed is removed. Without it, all is
/// kept. They are joined whether or not they are the `same_game`.
#[pyfunction]
#[pyo3(signature = (ours, theirs, *, base=None))]
pub fn merge<'py>(
    py: Python<'py>,
    ours: &Record,
    theirs: &Record,
    base: Option<&Record>,
) -> PyResult<Bound<'py, PyAny>> {
    let (ours, theirs) = (ours.whole_tree()?, theirs.whole_tree()?);
    let base = base.map(Record::whole_tree).transpose()?;
    let sources = origins_of([&ours, &theirs]);
    let work = move || Ok(kifu::merge(base.as_deref(), &ours, &theirs));
    merged_value(py, interruptibly(py, work)?, sources)
}

/// Finds which records of two collections are one game, and joins each such pair as `merge` does.
///
/// A record that only one side has is kept, unless the other side removed it from `base`.
#[pyfunction]
#[pyo3(signature = (ours, theirs, *, base=None))]
pub fn merge_all<'py>(
    ours: &Bound<'py, PyAny>,
    theirs: &Bound<'py, PyAny>,
    base: Option<&Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let py = ours.py();
    let (ours, theirs) = (Trees::of(ours)?, Trees::of(theirs)?);
    let base = base.map(Trees::of).transpose()?;
    let sources = origins_of(ours.0.iter().chain(&theirs.0));
    let merged = interruptibly(py, move || {
        let base = base.map(Trees::owned);
        Ok(kifu::merge_all(
            base.as_deref(),
            &ours.owned(),
            &theirs.owned(),
        ))
    })?;
    merged_value(py, merged, sources)
}

/// Each game once, with what all its copies say, as `kifu dedup` finds them. Takes a path or any
/// records, and returns a `Deduplicated`.
#[pyfunction]
pub fn dedup<'py>(source: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let (py, trees) = (source.py(), Trees::of(source)?);
    let (games, found) = interruptibly(py, move || Ok(kifu::dedup(trees.owned())))?;
    let mut copies = HashMap::<_, Vec<Origin>>::new();
    for pair in found.dropped() {
        copies
            .entry(place_of(pair.kept()))
            .or_default()
            .push(pair.copy().clone());
    }
    let pair_value = |pair: &Duplicate| value!(py, "Duplicate", kept: place_of(pair.kept()), copy: place_of(pair.copy()), reason: pair.reason());
    value!(py, "Deduplicated",
        dropped: tuple_of(py, found.dropped(), pair_value)?,
        in_doubt: tuple_of(py, found.in_doubt(), pair_value)?,
        records: tuple_of(py, games, |tree| {
            let own = tree.origin().and_then(|origin| copies.remove(&place_of(origin)));
            Ok(Record::standing_for(tree, own.unwrap_or_default()))
        })?,
    )
}

/// Whether two records are of one and the same game, as `merge_all` would take them to be.
#[pyfunction]
pub fn same_game(one: &Record, other: &Record) -> Outcome<bool> {
    let (one, other) = (one.whole_tree()?, other.whole_tree()?);
    guarded(|| Ok(kifu::same_game(&one, &other)))
}

/// Trees that Python's records may still share. Copying them is left to the working thread.
struct Trees(Vec<Arc<kifu::Record>>);

impl Trees {
    /// From a path or any iterable of records.
    fn of(source: &Bound<PyAny>) -> PyResult<Trees> {
        let reading = source.py().import("kifu._reading")?;
        let mut trees = Vec::new();
        for record in reading.call_method1("records_of", (source,))?.try_iter()? {
            trees.push(record?.cast::<Record>()?.get().whole_tree()?);
        }
        Ok(Trees(trees))
    }

    fn owned(self) -> Vec<kifu::Record> {
        self.0.into_iter().map(Arc::unwrap_or_clone).collect()
    }
}

fn diff_value<'py>(py: Python<'py>, diff: &Diff) -> PyResult<Bound<'py, PyAny>> {
    value!(py, "Diff",
        old_number: diff.old_number(),
        new_number: diff.new_number(),
        changes: tuple_of(py, diff.changes(), |change| change_value(py, change))?,
        text: guarded(|| Ok(diff.to_string()))?.trim_end(),
    )
}

fn change_value<'py>(py: Python<'py>, change: &Change) -> PyResult<Bound<'py, PyAny>> {
    value!(py, "Change",
        kind: change.kind().name(),
        name: change.name(),
        ply: change.path().map(MovePath::ply),
        in_variation: change.path().is_some_and(|path| !path.is_main_line()),
        old: change.old_text(),
        new: change.new_text(),
    )
}

fn origins_of<'a>(trees: impl IntoIterator<Item = &'a Arc<kifu::Record>>) -> Vec<Origin> {
    trees
        .into_iter()
        .filter_map(|tree| tree.origin().cloned())
        .collect()
}

/// The first record stands for each of the `sources` that was joined or removed, so that the
/// result is no selection of its inputs.
fn merged_value(py: Python, merged: Merged, mut sources: Vec<Origin>) -> PyResult<Bound<PyAny>> {
    let kept: HashSet<_> = merged
        .records()
        .iter()
        .filter_map(|tree| tree.origin())
        .map(place_of)
        .collect();
    sources.retain(|source| !kept.contains(&place_of(source)));
    value!(py, "Merged",
        conflicts: merged.conflicts(),
        warnings: PyTuple::new(py, merged.warnings())?,
        records: tuple_of(py, merged.into_records(), |tree| {
            Ok(Record::standing_for(tree, std::mem::take(&mut sources)))
        })?,
    )
}

fn place_of(origin: &Origin) -> (String, usize) {
    (origin.file().to_owned(), origin.number())
}
