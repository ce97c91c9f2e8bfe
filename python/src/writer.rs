//! A file that is being written, for `kifu.write`.

use crate::failure::{Failure, Outcome};
use crate::reading::Source;
use crate::tree::Record;
use crate::work::guarded;
use kifu::document::WriteOptions;
use kifu::files::Target;
use kifu::{FileFormat, RecordWriter, SaveError};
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
    /// Unless `is_format_named`, a file that the records came from keeps its own.
    /// `source` is what they are read from, if that is known.
    #[new]
    fn new(
        path: PathBuf,
        format: &str,
        is_format_named: bool,
        force: bool,
        source: Option<&Source>,
    ) -> Outcome<Writer> {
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
        let target = match source {
            Some(source) => Target::for_output(&writer.path, &source.open(std::io::empty())?),
            None => Target::new(&writer.path),
        };
        let mut options = WriteOptions::new(format);
        options
            .format
            .take_if(|_| target.is_input() && !is_format_named);
        let created = RecordWriter::replacing(target, options);
        let mut created = created.map_err(|error| writer.refusal(error))?;
        if !is_format_named {
            created.keep_format();
        }
        if force {
            created.force();
        }
        writer.writer = Some(created);
        Ok(writer)
    }

    fn push(&mut self, py: Python, record: &Record) -> Outcome<()> {
        let (tree, mut writer) = (record.whole_tree()?, self.take()?);
        record
            .stands_for()?
            .iter()
            .for_each(|origin| writer.note_origin(origin));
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
            .ok_or_else(|| Failure::input("this writer is closed"))
    }

    fn refusal(&self, error: SaveError) -> Failure {
        Failure::refusal(&self.path.to_string_lossy(), error)
    }
}
