//! Records written to a file or a stream, one at a time. A file is replaced through the guard.

use super::guard::{Original, Replacement, Rewrite, Target};
use crate::check::Overrides;
use crate::document::read::Batch;
use crate::document::write::{
    AddedGameTags, Ending, FileFormat, SaveError, WriteOptions, Writer, Written, WrittenBatch,
};
use crate::record::origin::SourceFile;
use crate::record::{Origin, Record};
use crate::render::Handout;
use std::io::Write;
use std::path::Path;
use std::sync::Arc;

/// How many bytes are gathered before they are written.
const BUFFER: usize = 64 << 10;

/// A file of records, written in flat memory. A new one is UTF-8. One that the records came from
/// keeps its encoding and line ends, unless they were read with a named encoding.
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
    options: WriteOptions,
    writer: Writer,
    sink: Sink,
    rewrite: Rewrite,
    /// Some of the input couldn't be read.
    lacks_input: bool,
    /// The warning for a JSON field that kifu doesn't know has been given.
    has_dropped_a_field: bool,
}

enum Sink {
    Stream(Box<dyn Write + Send + Sync>),
    File(Box<Replacement>),
}

impl RecordWriter {
    /// Starts a file that will be created or replaced.
    pub fn create(path: impl AsRef<Path>, format: FileFormat) -> Result<RecordWriter, SaveError> {
        RecordWriter::replacing(Target::new(path), WriteOptions::new(format))
    }

    /// As [`RecordWriter::create`]. With no format in `options`, a file that is an input keeps its
    /// own, and any other is record text.
    pub fn replacing(target: Target, options: WriteOptions) -> Result<RecordWriter, SaveError> {
        if target.is_input && !options.format.is_none_or(FileFormat::holds_records) {
            return Err(SaveError::Input);
        }
        let (is_input, keeps_format) = (target.is_input, options.format.is_none());
        let sink = Sink::File(Replacement::of(target)?.into());
        let mut writer = RecordWriter::of(sink, options.for_a_file());
        writer.rewrite.keeps_format = keeps_format;
        if is_input {
            writer.survey();
        }
        // The command hears of a refusal before it has read anything.
        let refusal = writer.rewrite.original.take_if(|read| read.is_err());
        refusal.transpose()?;
        Ok(writer)
    }

    /// Writes to a stream, in UTF-8. Nothing is read back.
    pub fn to_stream(
        stream: impl Write + Send + Sync + 'static,
        options: WriteOptions,
    ) -> RecordWriter {
        RecordWriter::of(Sink::Stream(Box::new(stream)), options)
    }

    fn of(sink: Sink, mut options: WriteOptions) -> RecordWriter {
        let format = *options.format.get_or_insert(FileFormat::Text);
        let mut writer = Writer::new(format, options.title.as_deref());
        if let Sink::File(replacement) = &sink {
            writer.will_be_read_as(&replacement.target.name, &Overrides::default());
        }
        RecordWriter {
            options,
            writer,
            sink,
            rewrite: Rewrite::default(),
            lacks_input: false,
            has_dropped_a_field: false,
        }
    }

    /// The options with which to make the records for [`RecordWriter::push_written`].
    pub fn options(&self) -> &WriteOptions {
        &self.options
    }

    /// Lets a file be replaced by only some of the records that came from it.
    pub fn force(&mut self) {
        self.rewrite.is_forced = true;
    }

    /// Lets a file that the records prove to come from keep its own format.
    pub fn keep_format(&mut self) {
        self.rewrite.keeps_format = true;
    }

    /// Adds a record, as `kifu fmt` or `kifu convert` writes it.
    pub fn push(&mut self, record: &Record) -> Result<(), SaveError> {
        // Its source may change the format.
        record.origin().inspect(|origin| self.note_origin(origin));
        let written = self.options.write_record(record);
        self.writer.warnings.extend_from_slice(written.warnings());
        self.push_written(&written)
    }

    /// Adds a record that was made ready on any thread.
    pub fn push_written(&mut self, record: &Written) -> Result<(), SaveError> {
        if let Some(origin) = &record.origin
            && self.is_target(&origin.file)
        {
            self.rewrite.kept.insert(origin.number);
            self.rewrite.oversize += usize::from(record.ending == Ending::Unfinished);
        }
        if let Some(warning) = record.unknown_field()
            && !record.format.is_json()
            && !std::mem::replace(&mut self.has_dropped_a_field, true)
        {
            self.writer.warnings.push(warning.to_owned());
        }
        self.writer.push(record)?;
        if self.writer.bytes_waiting() < BUFFER {
            Ok(())
        } else {
            self.flush()
        }
    }

    /// Adds what was made of a batch, or more of a record that is too large to read.
    pub fn push_batch(&mut self, batch: &Batch, written: &WrittenBatch) -> Result<(), SaveError> {
        self.writer.continue_with(batch)?;
        written
            .records
            .iter()
            .try_for_each(|record| self.push_written(record))?;
        if !written.json.is_empty() {
            // The writer gives only what stands before the JSON, which then needn't be copied.
            self.writer
                .push(&Written::new("", self.writer.layout.format))?;
        }
        self.flush()?;
        self.write(&written.json)
    }

    /// Says that the output stands for this record, although it isn't pushed with this origin: it
    /// has lost that on the way, or was joined with another.
    pub fn note_origin(&mut self, origin: &Origin) {
        if self.is_target(&origin.file) {
            self.rewrite.kept.insert(origin.number);
        }
    }

    /// As [`RecordWriter::note_origin`], where only the file is known.
    pub fn note_source(&mut self, file: &str) {
        self.rewrite.is_known_by_name |= self.is_target(&SourceFile::named(file).into());
    }

    /// Says that some of the input couldn't be read, so that an older file must stay.
    pub fn note_unread_input(&mut self) {
        self.lacks_input = true;
    }

    /// The problems that a handout has gathered, and what it had to leave out.
    pub fn handout(&self) -> &Handout {
        self.writer.handout()
    }

    /// Replaces the file, or leaves it as it is and says why.
    /// Returns what the user should know, such as a character that the notation couldn't hold.
    ///
    /// A file is not replaced by no records at all. Nor is one that records came from, if it has
    /// changed since, is packed or a table, or has anything that kifu can't read or isn't sure of.
    /// Unless that is [forced](RecordWriter::force), it is not replaced by some of its records.
    pub fn finish(self) -> Result<Vec<String>, SaveError> {
        let (mut warnings, added) = self.finish_with_count()?;
        warnings.extend(added.message());
        Ok(warnings)
    }

    /// As [`RecordWriter::finish`], but the game tags that were added are counted apart from the
    /// warnings, so that one message can cover several files.
    pub fn finish_with_count(mut self) -> Result<(Vec<String>, AddedGameTags), SaveError> {
        let (format, count) = (self.writer.layout.format, self.writer.count);
        let old = match &self.sink {
            Sink::File(replacement) => replacement.target.on_disk.stamp,
            Sink::Stream(_) => None,
        };
        match (count, self.lacks_input, old) {
            (_, true, Some(_)) => return Err(SaveError::InputUnread),
            (0, true, None) => return Ok(Default::default()),
            (0, ..) if format == FileFormat::Html => {
                return Err(SaveError::EmptyPage(
                    "no page was written, since there is no record to put on it",
                ));
            }
            (0, _, Some(old)) if old.length > 0 => {
                return Err(SaveError::because("there is no record to write"));
            }
            _ => self.writer.close()?,
        }
        self.flush()?;
        let added = self.writer.added_game_tags();
        let mut warnings = self.writer.warnings;
        if let Sink::File(replacement) = self.sink {
            warnings.extend(self.rewrite.finish(*replacement, format, count)?);
        }
        Ok((warnings, added))
    }

    fn flush(&mut self) -> Result<(), SaveError> {
        if let Sink::File(replacement) = &mut self.sink {
            replacement.expect(self.writer.digests.drain(..))?;
        }
        let bytes = self.writer.take_bytes();
        self.write(&bytes)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<(), SaveError> {
        match &mut self.sink {
            Sink::Stream(stream) => Ok(stream.write_all(bytes)?),
            Sink::File(replacement) => replacement.write(bytes),
        }
    }

    /// Whether records from this source come from the file that is written. The first that does
    /// makes the file an input.
    fn is_target(&mut self, source: &Arc<SourceFile>) -> bool {
        let Sink::File(replacement) = &mut self.sink else {
            return false;
        };
        let target = &mut replacement.target;
        let is_target = self.rewrite.is_read_from(source, &target.on_disk);
        if is_target && !std::mem::replace(&mut target.is_input, true) {
            target.options.encoding = source.encoding;
            self.survey();
        }
        is_target
    }

    /// Reads the file that has proved to be an input, and takes on its format.
    fn survey(&mut self) {
        if let Sink::File(file) = &self.sink
            && let Ok(original) = self.rewrite.original.insert(Original::survey(&file.target))
            && self.rewrite.keeps_format
            && self.writer.count == 0
        {
            self.writer.layout.format = original.layout.format;
            (self.options.format, self.options.is_rewrite) = (Some(original.layout.format), true);
        }
    }
}
