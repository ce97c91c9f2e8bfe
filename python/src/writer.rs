//! A file that is being written, for `kifu.write`.

use crate::failure::{Failure, Located, Outcome};
use crate::tree::Record;
use crate::work::guarded;
use kifu::{FileFormat, RecordWriter};
use pyo3::prelude::*;
use std::path::PathBuf;

#[pyclass(module = "kifu._native")]
pub struct Writer {
    path: PathBuf,
    /// `None` once it is finished or abandoned.
    writer: Option<RecordWriter>,
}

#[pymethods]
impl Writer {
    #[new]
    fn new(path: PathBuf, format: &str) -> Outcome<Writer> {
        let format = match format {
            "text" => FileFormat::Text,
            "json" => FileFormat::Json,
            "jsonl" => FileFormat::JsonLines,
            other => {
                let message = format!("{other:?} is no format; it is text, json or jsonl");
                return Err(Failure::Input(message));
            }
        };
        let mut writer = Writer { path, writer: None };
        let created = RecordWriter::create(&writer.path, format);
        writer.writer = Some(created.map_err(|error| writer.refusal(error))?);
        Ok(writer)
    }

    fn push(&mut self, py: Python, record: &Record) -> Outcome<()> {
        let (tree, mut writer) = (record.whole_tree()?, self.take()?);
        if let Some(file) = record.file()? {
            writer.note_source(&file);
        }
        py.detach(|| guarded(|| writer.push(&tree).map_err(|error| self.refusal(error))))?;
        self.writer = Some(writer);
        Ok(())
    }

    /// Ctrl-C waits for this, so that the file never changes after the call has raised.
    fn finish(&mut self, py: Python) -> Outcome<Vec<String>> {
        let writer = self.take()?;
        py.detach(|| guarded(|| writer.finish().map_err(|error| self.refusal(error))))
    }

    /// Removes the hidden file, if it is still there.
    fn abandon(&mut self) {
        self.writer = None;
    }
}

impl Writer {
    fn take(&mut self) -> Outcome<RecordWriter> {
        self.writer
            .take()
            .ok_or_else(|| self.refusal("it is closed"))
    }

    fn refusal(&self, reason: impl ToString) -> Failure {
        Failure::Write(Located {
            message: reason.to_string(),
            file: Some(self.path.display().to_string()),
            ..Located::default()
        })
    }
}
