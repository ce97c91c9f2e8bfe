//! A file that is edited in place, for `kifu.edit`.

use crate::failure::{Failure, Outcome};
use crate::reading::Source;
use crate::tree::Record;
use crate::work::{guarded, interruptibly};
use kifu::{Reader, RecordFile};
use pyo3::prelude::*;
use std::path::PathBuf;

#[pyclass(module = "kifu._native")]
pub struct Document(RecordFile);

#[pymethods]
impl Document {
    #[new]
    fn new(py: Python, path: PathBuf, source: &Source) -> PyResult<Document> {
        let mut reader = source.configure(Reader::open_one(path))?;
        interruptibly(py, move || {
            let file = reader
                .next_file(|_| {})
                .expect("a path gives a file or an error");
            file.map(Document).map_err(Failure::Read)
        })
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn record(&self, index: usize) -> Outcome<Record> {
        guarded(|| Ok(Record::of(self.0.record(index))))
    }

    /// An index past the last adds the record.
    fn put(&mut self, index: usize, record: &Record) -> Outcome<()> {
        let tree = kifu::Record::clone(&*record.whole_tree()?);
        guarded(|| {
            if index < self.0.len() {
                self.0.replace(index, tree);
            } else {
                self.0.push(tree);
            }
            Ok(())
        })
    }

    fn leave_out(&mut self, index: usize) {
        self.0.leave_out(index);
    }

    /// Ctrl-C waits for this, so that the file never changes after the call has raised.
    fn save(&mut self, py: Python) -> Outcome<Vec<String>> {
        py.detach(|| {
            guarded(|| {
                self.0
                    .save()
                    .map_err(|error| Failure::refusal(self.0.name(), error))
            })
        })
    }
}
