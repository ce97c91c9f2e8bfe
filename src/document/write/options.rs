//! What to write of a record, and in which format.

use super::written::Ending;
use super::{Digest, FileFormat, Written, WrittenBatch, table};
use crate::diagnostic::Code;
use crate::diagnostic::words::printable;
use crate::document::read::{CheckedRecord, Job, ReadError};
use crate::games::Notation;
use crate::record::json::{Heading, OwnHeading};
use crate::record::{Naming, Record, Respellings, Strip};
use crate::render::html;

/// How records are written. The default writes each in its own format, as `kifu fmt -w` does.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct WriteOptions {
    /// `None` keeps the format that a file has.
    pub format: Option<FileFormat>,
    /// How text names draughts squares, if not in the game's own way.
    pub notation: Option<Notation>,
    /// The kinds of annotation to leave out.
    pub strip: Strip,
    /// The players' names to change.
    pub names: Respellings,
    /// JSON lacks the position after each move.
    pub omits_positions: bool,
    /// The heading of a page or a handout.
    pub title: Option<String>,
    /// The records will replace a file, so the guard needs a digest of each.
    pub(crate) is_guarded: bool,
    /// `format` is that of the file that is rewritten, so its JSON keeps its own headings.
    pub(crate) is_rewrite: bool,
}

impl WriteOptions {
    /// For whole records in this format.
    pub fn new(format: FileFormat) -> WriteOptions {
        WriteOptions {
            format: Some(format),
            ..WriteOptions::default()
        }
    }

    /// The same, for records that go to a file by a writer that is made later.
    pub fn for_a_file(self) -> WriteOptions {
        WriteOptions {
            is_guarded: true,
            ..self
        }
    }

    pub(super) fn format_for(&self, record: &CheckedRecord) -> FileFormat {
        self.format.unwrap_or_else(|| record.batch.file.format())
    }

    /// Writes a record anew, as `kifu fmt` and `kifu convert` do. It is an error if the record
    /// can't be read, but one that is only too large stays as it is in record text.
    pub fn write(&self, mut record: CheckedRecord) -> Result<Written, ReadError> {
        let format = self.format_for(&record);
        if record.is_oversize() && format == FileFormat::Text {
            return Ok(self.copy(record));
        }
        record.require_readable()?;
        record.require_room(match format {
            FileFormat::Text | FileFormat::Csv => Job::Read,
            _ => Job::Convert,
        })?;
        let is_conversion = self.format.is_some() && !self.is_rewrite;
        if format == FileFormat::Html || format.is_json() && is_conversion {
            record.suggest();
            record.locate_all();
        }
        let (origin, lines, start) = (record.origin(), record.lines, record.span.start);
        let heading = (format.is_json() && !is_conversion).then(|| record.json_heading());
        let parsed = record.parsed;
        let (mut digest, mut tree) = if self.is_guarded && format.is_read_back() {
            Digest::of_checked(record)
        } else {
            (Digest::default(), record.into_tree())
        };
        if matches!(format, FileFormat::Text | FileFormat::Csv) {
            tree.prove_game(parsed);
        }
        // A record that is partly unread is written as it came.
        if (self.strip != Strip::default() || !self.names.is_empty()) && tree.verbatim.is_none() {
            self.strip.apply(&mut tree);
            self.names.apply(&mut tree);
            if self.is_guarded {
                let mut changed = tree.clone();
                if self.strip.variations && !tree.is_valid() {
                    // The fault may have been in a variation.
                    changed.recheck();
                }
                digest = Digest::of(&changed);
            }
        }
        let (file, number) = (origin.file(), origin.number());
        let mut written = match heading {
            Some(heading) => json(format, |out| heading.rewrite(tree, out)),
            None => self.of_tree(&tree, format, Some(file), Some(number)),
        };
        for warning in written
            .extras
            .iter_mut()
            .flat_map(|extras| &mut extras.warnings)
        {
            let (line, code) = (lines.point(start as usize).line, Code::Replaced);
            *warning = format!(
                "{}:{line}: warning[{code}]: {}",
                printable(file),
                printable(warning)
            );
        }
        (written.digest, written.origin) = (digest, Some(origin));
        Ok(written)
    }

    /// As [`WriteOptions::write`], at the end of a batch.
    pub fn write_into(
        &self,
        mut record: CheckedRecord,
        batch: &mut WrittenBatch,
    ) -> Result<(), ReadError> {
        let is_plain = !self.is_guarded && self.strip == Strip::default() && self.names.is_empty();
        let Some(format) = self.format.filter(|format| format.is_json() && is_plain) else {
            return self
                .write(record)
                .map(|written| batch.records.push(written));
        };
        record.require_readable()?;
        record.require_room(Job::Convert)?;
        record.suggest();
        record.locate_all();
        if !batch.json.is_empty() {
            batch.json.extend(format.separator().bytes());
        }
        let file = Some(record.batch.file.origin.name.as_str().into());
        let heading = Heading {
            file,
            number: Some(record.number),
            positions: !self.omits_positions,
        };
        record.into_tree().write_json(&heading, &mut batch.json);
        Ok(())
    }

    /// Writes a record that a program holds. With no format, it is record text.
    pub fn write_record(&self, record: &Record) -> Written {
        let format = self.format.unwrap_or(FileFormat::Text);
        self.write_as(record, format, self.is_rewrite)
    }

    /// With `is_rewrite`, JSON gets the heading of a record that is added to a file.
    pub(super) fn write_as(
        &self,
        record: &Record,
        format: FileFormat,
        is_rewrite: bool,
    ) -> Written {
        let origin = record.origin().filter(|_| !format.is_json());
        let (file, number) = origin
            .map(|origin| (origin.file(), origin.number()))
            .unzip();
        let mut written = match format.is_json() && is_rewrite {
            true => json(format, |out| OwnHeading::NEW.rewrite(record.clone(), out)),
            false => self.of_tree(record, format, file, number),
        };
        if self.is_guarded {
            written.digest = Digest::of(record);
        }
        (written.origin, written.day_order) = (record.origin.clone(), record.day_order);
        written
    }

    #[inline]
    pub(super) fn of_tree(
        &self,
        tree: &Record,
        format: FileFormat,
        file: Option<&str>,
        number: Option<usize>,
    ) -> Written {
        /// Enough for most moves, so that the text seldom needs to grow.
        const BYTES_OF_A_PLY: usize = 12;
        if format.is_json() {
            let heading = Heading {
                file: file.map(Into::into),
                number,
                positions: !self.omits_positions,
            };
            return json(format, |out| tree.write_json(&heading, out));
        }
        let mut out = Vec::with_capacity(256 + BYTES_OF_A_PLY * tree.plies);
        let mut written = Written::new("", format);
        let (file, number) = (file.unwrap_or("-"), number.unwrap_or(1));
        match format {
            FileFormat::Csv => table::write_game(tree, file, number, &mut out),
            FileFormat::CsvOfPlies => table::write_plies(tree, file, number, &mut out),
            FileFormat::Handout => written.extras_mut().handout.add(tree, file, number),
            FileFormat::Html => {
                written.extras_mut().board = tree.start().map(|start| start.game());
                html::write_page_record(tree, number, &mut out);
            }
            _ => {
                let warnings = tree.write_text(self.notation, &mut out);
                out.truncate(out.trim_ascii_end().len());
                if !warnings.is_empty() {
                    written.extras_mut().warnings = warnings;
                }
                if tree.verbatim.is_some() {
                    written.ending = Ending::Open;
                }
            }
        }
        if matches!(format, FileFormat::Text | FileFormat::Csv) {
            written.note_naming(tree, matches!(tree.naming, Naming::Proven(_)));
        }
        written.text = text_of(out);
        written
    }
}

pub(super) fn json(format: FileFormat, write: impl FnOnce(&mut Vec<u8>)) -> Written {
    let mut out = Vec::with_capacity(4 << 10);
    write(&mut out);
    out.truncate(out.trim_ascii_end().len());
    Written::new(text_of(out), format)
}

fn text_of(bytes: Vec<u8>) -> Box<str> {
    String::from_utf8(bytes)
        .expect("the writers make UTF-8")
        .into()
}
