//! Writing a program's records to a file, one at a time and through the guard.

use super::export::Form;
use super::guard::{Gist, Replacement, SaveError, Target, Warnings};
use super::read::Options;
use crate::diagnostic::Code;
use crate::record::Record;
use std::path::Path;

/// The form in which a [`RecordWriter`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileFormat {
    /// The canonical text.
    Text,
    /// One JSON array.
    Json,
    /// A line of JSON for each record.
    JsonLines,
}

/// A file of records in UTF-8, written in flat memory.
///
/// The records go to a hidden file. [`RecordWriter::finish`] reads that back, and moves it into
/// place only if it says what was meant. Until then an older file stays as it is, so it may be the
/// one that the records are read from.
///
/// ```
/// use kifu::{FileFormat, Reader, RecordWriter};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("league.jsonl");
/// let mut writer = RecordWriter::create(&path, FileFormat::JsonLines)?;
/// for record in Reader::open("fixtures/league.bushi") {
///     writer.push(&record?)?;
/// }
/// writer.finish()?;
/// assert_eq!(Reader::open(&path).count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct RecordWriter {
    target: Target,
    replacement: Replacement,
    form: Form,
    has_records: bool,
    warnings: Warnings,
}

impl RecordWriter {
    /// Starts a file that will be created or replaced.
    pub fn create(path: impl AsRef<Path>, format: FileFormat) -> Result<RecordWriter, SaveError> {
        let target = Target::output(path.as_ref(), Options::default());
        Ok(RecordWriter {
            replacement: Replacement::of(target.clone())?,
            target,
            form: match format {
                FileFormat::Text => Form::Text,
                FileFormat::Json => Form::Json,
                FileFormat::JsonLines => Form::Jsonl,
            },
            has_records: false,
            warnings: Warnings::new(),
        })
    }

    /// Adds a record. One that was read from this very file is refused if some of its text there
    /// would be lost.
    pub fn push(&mut self, record: &Record) -> Result<(), SaveError> {
        self.keep_source_of(record)?;
        let mut bytes = if self.has_records {
            self.form.separator().as_bytes().to_vec()
        } else {
            self.form.opening(None).into_bytes()
        };
        if self.form == Form::Text {
            self.warnings.extend(record.write_text(None, &mut bytes));
        } else {
            bytes.extend_from_slice(record.to_json().trim_end().as_bytes());
        }
        self.has_records = true;
        self.replacement.write(&bytes)?;
        self.replacement.expect([Gist::of(record)])
    }

    /// Replaces the file, or leaves it as it is and says why.
    /// Returns what the user should know, such as a character that the notation couldn't hold.
    pub fn finish(mut self) -> Result<Vec<String>, SaveError> {
        let closing = if self.has_records {
            self.form.closing(&[])
        } else {
            self.form.empty()
        };
        self.replacement.write(&closing)?;
        self.warnings.extend(self.replacement.finish()?);
        Ok(self.warnings)
    }

    fn keep_source_of(&self, record: &Record) -> Result<(), SaveError> {
        let mut diagnostics = record.diagnostics().iter();
        let doubt = diagnostics.find(|warning| warning.code() == Code::Encoding);
        let error = match (doubt, record.origin()) {
            (Some(doubt), _) => SaveError::Encoding {
                reason: format!("its encoding is in doubt: {}", doubt.message()),
            },
            (None, Some(origin)) if record.is_partial => SaveError::Differs {
                reason: format!("record {} has more than kifu could read", origin.number()),
            },
            _ => return Ok(()),
        };
        match record.origin() {
            Some(origin) if self.target.is_at(Path::new(origin.file())) => Err(error),
            _ => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Reader;
    use std::fs;

    fn copy(from: &Path, to: &Path, format: FileFormat) -> Result<Vec<String>, SaveError> {
        let mut writer = RecordWriter::create(to, format)?;
        for record in Reader::open(from) {
            writer.push(&record.unwrap())?;
        }
        writer.finish()
    }

    fn texts(path: &Path) -> Vec<String> {
        let records = Reader::open(path);
        records.map(|record| record.unwrap().to_text()).collect()
    }

    #[test]
    fn every_format_reads_back_as_the_records() {
        let folder = tempfile::tempdir().unwrap();
        let (fixtures, path) = (Path::new("fixtures"), folder.path().join("all"));
        for format in [FileFormat::Text, FileFormat::Json, FileFormat::JsonLines] {
            copy(fixtures, &path, format).unwrap();
            assert_eq!(texts(&path), texts(fixtures));
        }
    }

    #[test]
    fn a_writer_that_is_dropped_leaves_the_old_file_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old.bushi");
        fs::write(&path, "old").unwrap();
        let mut writer = RecordWriter::create(&path, FileFormat::Text).unwrap();
        writer.push(&"1. e1:e3 *".parse().unwrap()).unwrap();
        drop(writer);
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_source_is_not_replaced_by_less_than_it_says() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.json");
        let json = r#"{"game": "bushi", "moves": ["e1:e3"], "mine": [1]}"#;
        fs::write(&path, json).unwrap();
        let refusal = copy(&path, &path, FileFormat::Json).unwrap_err();
        assert!(refusal.to_string().contains("record 1 has more"));
        assert_eq!(fs::read_to_string(&path).unwrap(), json);
        copy(&path, &folder.path().join("b.json"), FileFormat::Json).unwrap();
    }
}
