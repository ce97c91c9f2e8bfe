//! Writing a program's records to a file, one at a time and through the guard.

use super::export::Form;
use super::guard::{Gist, Replacement, SaveError, Target, Warnings};
use super::pass_on::{Passage, PassedRecord};
use super::read::{CheckedRecord, Options, Reader};
use crate::diagnostic::Code;
use crate::record::Record;
use std::fs;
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
    /// The new text has a U+FFFD.
    has_lost_letters: bool,
    /// Some record has come from the file that is to be replaced.
    replaces_source: bool,
    last_source: String,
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
            has_lost_letters: false,
            replaces_source: false,
            last_source: String::new(),
            warnings: Warnings::new(),
        })
    }

    /// Adds a record. In text it gets a tag for its game, if that was told from its file.
    pub fn push(&mut self, record: &Record) -> Result<(), SaveError> {
        if let Some(origin) = record.origin() {
            self.note_source(origin.file());
        }
        let mut text = if self.has_records {
            self.form.separator().to_owned()
        } else {
            self.form.opening(None)
        };
        let gist = if self.form == Form::Text {
            self.warnings
                .extend(record.write_text(None, &mut Vec::new()));
            let passed = PassedRecord::of_tree(record, Passage::File);
            text += passed.text();
            passed.gist
        } else {
            text += record.to_json().trim_end();
            Gist::of(record)
        };
        self.has_records = true;
        self.has_lost_letters |= text.contains(char::REPLACEMENT_CHARACTER);
        self.replacement.write(text.as_bytes())?;
        self.replacement.expect([gist])
    }

    /// Says that records have come from this file, for those that have lost their
    /// [`origin`](Record::origin) on the way.
    pub fn note_source(&mut self, file: &str) {
        if self.replaces_source || self.last_source == file {
            return;
        }
        // A member of an archive is named `a.zip!b.pdn`.
        let archives = file.match_indices('!').map(|(end, _)| &file[..end]);
        let mut paths = archives.chain([file]).map(Path::new);
        self.replaces_source = paths.any(|path| self.target.is_at(path));
        file.clone_into(&mut self.last_source);
    }

    /// Replaces the file, or leaves it as it is and says why.
    /// Returns what the user should know, such as a character that the notation couldn't hold.
    ///
    /// A file is not replaced by no records at all. Nor is one that records came from, if it is
    /// packed or a table, or has anything that kifu can't read or isn't sure of.
    pub fn finish(mut self) -> Result<Vec<String>, SaveError> {
        let old = fs::metadata(self.target.path());
        if !self.has_records && old.is_ok_and(|old| old.len() > 0) {
            return Err(differs("there is no record to write"));
        }
        if self.replaces_source {
            self.require_nothing_unread()?;
        }
        let closing = if self.has_records {
            self.form.closing(&[])
        } else {
            self.form.empty()
        };
        self.replacement.write(&closing)?;
        self.warnings.extend(self.replacement.finish()?);
        Ok(self.warnings)
    }

    /// The old file is read again, since an edit drops a record's warnings and a filter the record.
    fn require_nothing_unread(&self) -> Result<(), SaveError> {
        let mut had_lost_letters = false;
        Reader::open(self.target.path()).map_in_order(
            |record| {
                require_whole(&record)?;
                Ok(record.text().contains(char::REPLACEMENT_CHARACTER))
            },
            |read: Result<Result<bool, SaveError>, _>| {
                let unread = |error| differs(&format!("not all of it can be read: {error}"));
                had_lost_letters |= read.map_err(unread)??;
                Ok::<(), SaveError>(())
            },
        )?;
        if self.has_lost_letters && !had_lost_letters {
            let reason = "some of its letters were lost in reading it in another encoding".into();
            return Err(SaveError::Encoding { reason });
        }
        Ok(())
    }
}

fn require_whole(record: &CheckedRecord) -> Result<(), SaveError> {
    let file = &record.batch.file;
    if file.origin.plain_file.is_none() {
        return Err(SaveError::NoPath);
    }
    if file.is_table() {
        return Err(SaveError::Table);
    }
    let mut warnings = record.verdict.diagnostics.iter();
    if let Some(doubt) = warnings.find(|warning| warning.code() == Code::Encoding) {
        let reason = format!("its encoding is in doubt: {}", doubt.message());
        return Err(SaveError::Encoding { reason });
    }
    if record.has_unknown_fields() {
        let number = record.number();
        return Err(differs(&format!(
            "record {number} has fields that kifu doesn't know"
        )));
    }
    Ok(())
}

fn differs(reason: &str) -> SaveError {
    let reason = reason.to_owned();
    SaveError::Differs { reason }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;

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

    /// Writes a file's readable records over it, each with an edit.
    fn rewrite(old: &[u8], encoding: Option<&str>) -> Result<String, String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.dat");
        fs::write(&path, old).unwrap();
        let mut reader = Reader::open(&path);
        if let Some(encoding) = encoding {
            reader = reader.with_encoding(encoding.parse().unwrap());
        }
        let mut writer = RecordWriter::create(&path, FileFormat::Text).unwrap();
        for mut record in reader.flatten() {
            record.set_tag("Round", Some("1"));
            writer.push(&record).unwrap();
        }
        match writer.finish() {
            Ok(_) => Ok(fs::read_to_string(&path).unwrap()),
            Err(refusal) => {
                assert_eq!(fs::read(&path).unwrap(), old);
                Err(refusal.to_string())
            }
        }
    }

    #[test]
    fn a_source_is_not_replaced_by_less_than_it_says() {
        const JSON: &str = r#"{"game": "bushi", "moves": ["e1:e3"]}"#;
        let latin = b"[Game \"Bushi\"] [White \"Ren\xe9\"] 1. e1:e3 *";
        let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
        gzip.write_all(latin).unwrap();
        let mut tar = tar::Builder::new(Vec::new());
        let mut header = tar::Header::new_gnu();
        header.set_size(latin.len() as u64);
        tar.append_data(&mut header, "b.bushi", &latin[..]).unwrap();
        let mixed = [
            &b"[Event \"\xd0\x9a\xd1\x83\xd0\xb1\xd0\xbe\xd0\xba\"] [Black \"\xcf\xe5\xf2\xf0\"] "
                [..],
            latin,
        ];
        let cases = [
            (JSON.replace('}', r#", "mine": [1]}"#).into(), "has fields"),
            (format!("{JSON}\n{{\"moves\": [7]}}\n").into(), "not all"),
            (b"Game,Moves\nbushi,1. e1:e3\n".to_vec(), "table"),
            (gzip.finish().unwrap(), "packed"),
            (tar.into_inner().unwrap(), "packed"),
            (mixed.concat(), "in doubt"),
            (b"notes".to_vec(), "no record"),
        ];
        for (old, reason) in cases {
            let refusal = rewrite(&old, None).unwrap_err();
            assert!(refusal.contains(reason), "{refusal}");
        }
        assert!(rewrite(latin, Some("utf-8")).unwrap_err().contains("lost"));
        assert!(rewrite(latin, None).unwrap().contains("René"));
    }

    #[test]
    fn a_game_that_was_told_from_the_file_is_named() {
        let text = rewrite(b"1. 32-28 19-23 *", None).unwrap();
        assert!(text.contains("[GameType \"20\"]"), "{text}");
    }
}
