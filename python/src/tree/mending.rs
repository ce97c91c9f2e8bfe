//! A record mended.

use super::Record;
use crate::failure::{Failure, Outcome};
use crate::findings;
use crate::values::value;
use crate::work::interruptibly;
use kifu::{Mending, Reader, Suggestion, Trace};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

/// A `Suggestion` that Python hands back. It is known by its edits, which outlast pickling.
pub struct Chosen {
    edits: Vec<ChosenEdit>,
}

impl<'py> FromPyObject<'_, 'py> for Chosen {
    type Error = PyErr;

    fn extract(suggestion: Borrowed<'_, 'py, PyAny>) -> PyResult<Chosen> {
        let Some(edits) = suggestion.getattr_opt("edits")? else {
            let message = "mend takes a Suggestion, as in record.diagnostics[0].suggestions[0]";
            return Err(PyTypeError::new_err(message));
        };
        Ok(Chosen {
            edits: edits.extract()?,
        })
    }
}

#[derive(FromPyObject)]
struct ChosenEdit {
    ply: usize,
    replacement: String,
}

impl Chosen {
    fn is(&self, suggestion: &Suggestion) -> bool {
        let own = self.edits.iter().map(|edit| (edit.ply, &*edit.replacement));
        let others = suggestion.edits().iter();
        own.eq(others.map(|edit| (edit.ply(), edit.replacement())))
    }

    fn make(&self, tree: &kifu::Record) -> Outcome<Mending> {
        if self.edits.is_empty() {
            return Err(Failure::input(
                "this suggestion edits nothing; read the record with `game=` or `rules=`",
            ));
        }
        let mut mending = tree.start_mending(Trace::Comment);
        for fault in tree.diagnostics() {
            if let Some(repair) = fault.suggestions().iter().find(|repair| self.is(repair))
                && mending.force_repair(fault, repair)
            {
                return Ok(mending);
            }
        }
        Err(Failure::input(
            "this suggestion can't be made in the record as it is now",
        ))
    }
}

pub fn mend<'py>(
    py: Python<'py>,
    record: &Record,
    chosen: Option<Chosen>,
) -> PyResult<Bound<'py, PyAny>> {
    let tree = record.searched_tree(py)?;
    // A pickled tree doesn't know that its file failed as a whole.
    let is_barred = record.kept()?.is_some_and(|kept| !kept.takes_repairs);
    let (mending, mended) = interruptibly(py, move || {
        let mending = match chosen {
            Some(chosen) => chosen.make(&tree)?,
            None if is_barred => tree.start_mending(Trace::Comment),
            None => tree.mend(),
        };
        let is_changed = !mending.repairs().is_empty();
        let mended = is_changed.then(|| read_again(mending.text(), &tree));
        Ok((mending, mended.transpose()?))
    })?;
    let mended = match mended {
        Some(tree) => record.with_tree(tree)?,
        None => record.copy()?,
    };
    value!(py, "Mending",
        record: mended,
        text: mending.text(),
        repairs: findings::suggestions(py, mending.repairs())?,
        faults_left: mending.faults_left(),
    )
}

/// Text from a record, as the same game. Alone it may lack what told the game in its file.
fn read_again(text: &str, original: &kifu::Record) -> Outcome<kifu::Record> {
    let first = |mut reader: Reader| reader.next().transpose().map_err(Failure::Read);
    let mut tree = first(Reader::from_text(text))?;
    if let Some(game) = original.game()
        && tree.as_ref().and_then(kifu::Record::game) != Some(game)
    {
        tree = first(crate::game::reader_for(text, game))?;
    }
    let mut tree = tree.ok_or_else(|| Failure::Panic("a mended text has no record".into()))?;
    // Replaying drops the places, which would be in the mended text rather than in the file.
    tree.edit(|_| {});
    Ok(tree)
}
