//! Records passed on in their own words, as `find`, `sort`, `split` and `dedup` write them.

use super::compare::seam::{self, Seam, TERMINATOR};
use super::export::ExportError;
use super::guard::{Gist, Replacement, SaveError, Target, Warnings};
use super::read::CheckedRecord;
use crate::check::{Declared, Header, Overrides};
use crate::diagnostic::Code;
use crate::games::Game;
use crate::record::{Record, tags};
use crate::syntax::{Events, ParsedRecord, parse_all};
use std::ops::Range;
use std::path::Path;

/// How many bytes a sink gathers before it writes them.
const BUFFER: usize = 64 << 10;

/// Where passed records go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passage {
    /// Standard output.
    Stream,
    /// A file. The guard must know what each record says, which costs a tree.
    File,
}

/// A record's own text, which reads the same away from its file.
#[derive(Clone, Debug)]
pub struct PassedRecord {
    text: Box<str>,
    pub(super) gist: Gist,
    /// Something in it is never closed, and may take in what follows.
    is_open: bool,
    /// Its file, if its encoding is in doubt or its JSON has fields that the text lacks.
    doubtful_file: Option<Box<str>>,
}

/// New text for a range of the text that a record's spans point into.
type Splice = (Range<usize>, String);

impl PassedRecord {
    /// The record's text with a terminator, and a tag for its game if it had none. JSON, and a
    /// record that is read against its tags, are written as `convert` writes them.
    pub fn of(record: CheckedRecord, passage: Passage) -> PassedRecord {
        PassedRecord::with_comments(record, passage, "", |_| Vec::new())
    }

    /// As [`PassedRecord::of`], with `comment` at each offset that `places` gives.
    pub(crate) fn with_comments(
        record: CheckedRecord,
        passage: Passage,
        comment: &str,
        places: impl Fn(ParsedRecord) -> Vec<usize>,
    ) -> PassedRecord {
        let mut codes = record.verdict.diagnostics.iter().map(|fault| fault.code);
        let is_doubtful = codes.any(|code| matches!(code, Code::Encoding | Code::UnknownField));
        let doubtful_file = is_doubtful.then(|| record.file().into());
        let comments = |parsed: ParsedRecord| -> Vec<Splice> {
            let splice = |at: usize| {
                if parsed.text[..at].ends_with(|last: char| !last.is_whitespace()) {
                    (at..at, format!(" {{{comment}}}"))
                } else {
                    (at..at, format!("{{{comment}}} "))
                }
            };
            places(parsed).into_iter().map(splice).collect()
        };
        let (mut passed, added) = if keeps_text(&record) {
            let added = comments(record.parsed);
            let count = added.len();
            (PassedRecord::of_text(record, passage, added), count)
        } else {
            let mut passed = PassedRecord::of_tree(&record.into_record_for_text(), passage);
            let mut events = Events::default();
            parse_all(&passed.text, false, &mut events);
            let added = events.records(&passed.text).next().map(comments);
            let added = added.unwrap_or_default();
            passed.text = spliced(&passed.text, 0..passed.text.len(), &added).into();
            (passed, added.len())
        };
        for _ in 0..added {
            passed.gist.add_words(comment);
        }
        PassedRecord {
            doubtful_file,
            ..passed
        }
    }

    fn of_text(record: CheckedRecord, passage: Passage, mut splices: Vec<Splice>) -> PassedRecord {
        let parsed = record.parsed;
        let tag = record.game().and_then(|game| naming_tag(parsed, game));
        splices.splice(0..0, tag.clone());
        let mut text = spliced(parsed.text, record.span.range(), &splices);
        if !parsed.is_terminated() {
            text += TERMINATOR;
        }
        let mut gist = Gist::default();
        if passage == Passage::File {
            gist = Gist::of_checked(record).0;
            // Every word of a record that is partly unread counts, its tags' too.
            if parsed.broken
                && let Some((old, new)) = tag
            {
                gist.remove_words(&parsed.text[old]);
                gist.add_words(&new);
            }
        }
        PassedRecord {
            text: text.into(),
            gist,
            is_open: parsed.broken,
            doubtful_file: None,
        }
    }

    /// The canonical text of a record that was changed, with a tag for its game if it had none.
    pub fn of_tree(record: &Record, passage: Passage) -> PassedRecord {
        let mut text = record.to_text();
        let mut events = Events::default();
        parse_all(&text, false, &mut events);
        let parsed = events.records(&text).next();
        let is_open = parsed.is_some_and(|parsed| parsed.broken);
        let tag = parsed.and_then(|parsed| naming_tag(parsed, record.game?));
        let mut gist = match passage {
            Passage::File => Gist::of(record),
            Passage::Stream => Gist::default(),
        };
        if is_open && let Some((old, new)) = &tag {
            gist.remove_words(&text[old.clone()]);
            gist.add_words(new);
        }
        text = spliced(&text, 0..text.len(), tag.as_slice());
        PassedRecord {
            text: text.into(),
            gist,
            is_open,
            doubtful_file: None,
        }
    }

    /// Takes the text of a changed record in place of its own.
    pub(crate) fn revise(&mut self, record: &Record, passage: Passage) {
        *self = PassedRecord {
            doubtful_file: self.doubtful_file.take(),
            ..PassedRecord::of_tree(record, passage)
        };
    }

    /// The text, with no line end after it.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// Whether the record is text, and no flag has it read against its tags.
fn keeps_text(record: &CheckedRecord) -> bool {
    let overrides = &record.batch.file.options.overrides;
    if record.batch.file.is_json() || !overrides.rules.is_empty() {
        return false;
    }
    overrides.game.is_none_or(|chosen| {
        match Header::of(record.parsed).declared(&Overrides::default()) {
            Declared::Game(tagged) => tagged.name() == chosen.name(),
            Declared::Unknown(_) => false,
            Declared::Nothing => true,
        }
    })
}

/// The tag that names `game`, if the record has none and has something to play.
fn naming_tag(parsed: ParsedRecord, game: Game) -> Option<Splice> {
    let header = Header::of(parsed);
    let has_play = header.fen.is_some() || parsed.events.iter().any(|event| event.kind.is_turn());
    if !has_play || !matches!(header.declared(&Overrides::default()), Declared::Nothing) {
        return None;
    }
    if let Some(blank) = parsed.tag(game.rules.tag_name())
        && !tags::is_known(blank.value.of(parsed.text))
    {
        return Some((blank.span.range(), game.tag_line()));
    }
    let own = parsed.span.of(parsed.text);
    let start = parsed.span.end as usize - own.trim_start().len();
    let at = parsed
        .tags
        .first()
        .map_or(start, |tag| tag.span.start as usize);
    let line_end = if own.contains("\r\n") { "\r\n" } else { "\n" };
    Some((at..at, game.tag_line() + line_end))
}

/// A range of `text` with the splices made, less the white space around it.
fn spliced(text: &str, range: Range<usize>, splices: &[Splice]) -> String {
    let mut ordered: Vec<&Splice> = splices.iter().collect();
    ordered.sort_by_key(|(old, _)| old.start);
    let mut out = String::with_capacity(range.len());
    let mut from = range.end - text[range.clone()].trim_start().len();
    for (old, new) in ordered {
        out += &text[from..old.start.max(from)];
        out += new;
        from = from.max(old.end);
    }
    out += &text[from..range.end.max(from)];
    out.truncate(out.trim_end().len());
    out
}

/// Writes passed records one after another: to a file through the guard, or else to `print`.
/// Dropping it leaves the file as it was.
pub struct RecordSink {
    file: Option<(Target, Replacement)>,
    buffer: String,
    /// The last record's text, if something in it is never closed.
    open_text: Option<Box<str>>,
    written: usize,
    has_lost_input: bool,
    warnings: Warnings,
}

impl RecordSink {
    /// A sink for a file, or for standard output if there is no `target`.
    pub fn new(target: Option<Target>) -> Result<RecordSink, ExportError> {
        let open = |target: Target| match Replacement::of(target.clone()) {
            Ok(replacement) => Ok((target, replacement)),
            Err(error) => Err(refusal(&target, error)),
        };
        Ok(RecordSink {
            file: target.map(Target::in_utf8).map(open).transpose()?,
            buffer: String::new(),
            open_text: None,
            written: 0,
            has_lost_input: false,
            warnings: Warnings::new(),
        })
    }

    /// What this sink's records must be made for.
    pub fn passage(&self) -> Passage {
        match self.file {
            Some(_) => Passage::File,
            None => Passage::Stream,
        }
    }

    /// Some of the input couldn't be read, so that the output must not replace an older file.
    pub fn note_unread_input(&mut self) {
        self.has_lost_input = true;
    }

    /// Adds a record. `print` is called only if there is no file.
    pub fn write<E: From<ExportError>>(
        &mut self,
        record: &PassedRecord,
        print: impl FnOnce(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        if let Some((target, replacement)) = &mut self.file {
            if let Some(file) = &record.doubtful_file
                && target.is_at(Path::new(&**file))
            {
                return Err(ExportError::OwnInputLost(file.to_string()).into());
            }
            let expected = replacement.expect([record.gist]);
            expected.map_err(|error| refusal(target, error))?;
        }
        self.close_before(record);
        if self.written > 0 {
            self.buffer.push('\n');
        }
        self.buffer += &record.text;
        self.buffer.push('\n');
        self.written += 1;
        self.open_text = record.is_open.then(|| record.text.clone());
        if self.buffer.len() < BUFFER {
            return Ok(());
        }
        self.flush(print)
    }

    /// Keeps what the last record left open from taking in the next.
    fn close_before(&mut self, next: &PassedRecord) {
        let Some(open) = self.open_text.take() else {
            return;
        };
        match seam::between(&open, &next.text) {
            Some(Seam::Plain) => {}
            Some(Seam::Terminated) => self.buffer += "*\n",
            None => {
                self.buffer += "} *\n";
                self.warnings.push(format!(
                    "a `}}` was added to record {} of the output, whose open comment would take in the next",
                    self.written
                ));
            }
        }
    }

    fn flush<E: From<ExportError>>(
        &mut self,
        print: impl FnOnce(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        match &mut self.file {
            Some((target, replacement)) => replacement
                .write(self.buffer.as_bytes())
                .map_err(|error| refusal(target, error))?,
            None => print(self.buffer.as_bytes())?,
        }
        self.buffer.clear();
        Ok(())
    }

    /// Writes the rest, and replaces the file if it reads back as the records that were passed.
    pub fn finish<E: From<ExportError>>(
        mut self,
        print: impl FnOnce(&[u8]) -> Result<(), E>,
    ) -> Result<Warnings, E> {
        self.flush(print)?;
        if let Some((target, replacement)) = self.file {
            if self.has_lost_input && target.path().is_file() {
                return Err(ExportError::InputUnread(target.name().to_owned()).into());
            }
            let warnings = replacement.finish();
            self.warnings
                .extend(warnings.map_err(|error| refusal(&target, error))?);
        }
        Ok(self.warnings)
    }
}

fn refusal(target: &Target, error: SaveError) -> ExportError {
    ExportError::Save(target.name().to_owned(), error)
}
