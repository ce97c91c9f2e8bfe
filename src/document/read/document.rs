//! A whole file in memory, for the commands that go back and forth in it or rewrite parts of it.

use super::{
    Batch, Batches, CheckedRecord, File, Input, Keep, NO_RECORD, Options, ReadError, Scratch,
};
use crate::diagnostic::Span;
use crate::document::input::{Body, Chunk, Point, Source, SourceFile, Text};
use crate::document::write::Ending;
use crate::games::Game;
use crate::record::Record;
use crate::tags::DayOrder;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

/// A chunk is copied out of the text each time that one of its records is needed. That would cost
/// too much for one with more than these bytes and records, which keeps a copy of its own.
const LARGE_CHUNK: usize = 256 << 10;
const MANY_RECORDS: usize = 8;

/// It keeps the text, and builds a record's tree only when asked.
pub struct Document {
    pub file: Arc<File>,
    /// The text of all batches.
    pub text: Text,
    slots: Vec<Slot>,
    chunks: Vec<StoredChunk>,
    day_order: DayOrder,
    /// The games that were guessed for its records.
    guesses: Vec<Game>,
    /// The batch that was needed last, with its index.
    recent: Mutex<Option<(usize, Batch)>>,
}

enum StoredChunk {
    Whole(Arc<Chunk>),
    /// Its text is a range of the document's.
    InText {
        range: Range<usize>,
        start: Point,
        body: Body,
    },
}

struct Slot {
    chunk: u32,
    /// Its index in the chunk, and where it stands there.
    index: u32,
    span: Span,
    /// Where it stands in the whole text, without the space around it.
    range: Range<usize>,
    health: Health,
    ending: Ending,
    /// Its index in `guesses`, if its game is a guess.
    guess: Option<u8>,
}

/// What checking a record found.
#[derive(Clone, Copy, PartialEq)]
pub enum Health {
    Valid,
    /// It has an error, but none that stops its main line.
    Faulty,
    Failing,
}

impl Health {
    fn of(record: &CheckedRecord) -> Health {
        if record.is_valid() {
            Health::Valid
        } else if crate::repair::fails(record.parsed, &record.verdict) {
            Health::Failing
        } else {
            Health::Faulty
        }
    }
}

impl Document {
    /// A file that is yet to be written.
    pub(crate) fn empty(name: &str) -> Document {
        Document {
            file: File::new(SourceFile::named(name), Options::default()).into(),
            text: Text::default(),
            slots: Vec::new(),
            chunks: Vec::new(),
            day_order: DayOrder::Unknown,
            guesses: Vec::new(),
            recent: Mutex::default(),
        }
    }

    /// Reads the first source, and calls `visit` with each record.
    /// A file with no record is no error here, unless it holds something else.
    pub fn read(
        batches: impl Iterator<Item = Input>,
        keep: Keep,
        mut visit: impl FnMut(CheckedRecord),
    ) -> Result<Document, ReadError> {
        let (mut document, mut scratch) = (Document::empty("-"), Scratch::default());
        for input in batches {
            match input {
                Input::Batch(batch) => document.add(&batch, &mut scratch, keep, &mut visit),
                Input::End { file, trouble } => {
                    if let Some(trouble) = trouble {
                        return Err(ReadError::of_file(&file.origin.name, &trouble));
                    }
                    for slot in &mut document.slots {
                        slot.range = without_space(&document.text.string, slot.range.clone());
                    }
                    return Ok(Document { file, ..document });
                }
            }
        }
        Err(ReadError::of_file("-", NO_RECORD))
    }

    fn add(
        &mut self,
        batch: &Batch,
        scratch: &mut Scratch,
        keep: Keep,
        mut visit: impl FnMut(CheckedRecord),
    ) {
        let offset = self.text.string.len();
        self.day_order = batch.day_order;
        self.text.append(&batch.chunk.text);
        let mut loaded = batch.load(scratch, self.len() + 1);
        for index in loaded.indices() {
            loaded.with_record(index, keep, |checked| {
                let guess = checked.guess().map(|game| {
                    let known = self.guesses.iter().position(|&known| known == game);
                    self.guesses.extend(known.is_none().then_some(game));
                    known.unwrap_or(self.guesses.len() - 1) as u8
                });
                self.slots.push(Slot {
                    guess,
                    ending: Ending::of(&checked),
                    chunk: self.chunks.len() as u32,
                    index: index as u32,
                    span: checked.span,
                    health: Health::of(&checked),
                    range: offset + checked.span.start as usize..offset + checked.span.end as usize,
                });
                visit(checked);
            });
        }
        let Chunk { start, body, .. } = &*batch.chunk;
        let range = offset..self.text.string.len();
        if let (Body::Oversize { first: false, .. }, Some(slot)) = (body, self.slots.last_mut()) {
            slot.range.end = range.end;
        }
        let stored = if range.len() > LARGE_CHUNK && loaded.len() > MANY_RECORDS {
            StoredChunk::Whole(batch.chunk.clone())
        } else {
            let (start, body) = (*start, body.clone());
            StoredChunk::InText { range, start, body }
        };
        self.chunks.push(stored);
    }

    /// Reads text that holds exactly one record, of `game` if no tag names another.
    pub fn with_text<T>(
        text: &str,
        game: Option<Game>,
        options: &Options,
        visit: impl FnOnce(CheckedRecord) -> T,
    ) -> Option<T> {
        let (batch, mut scratch) = (Batch::of_text(text, game, options), Scratch::default());
        let mut loaded = batch.load(&mut scratch, 1);
        (loaded.len() == 1).then(|| loaded.with_tree(0, visit))
    }

    /// As [`Document::with_text`], but the text may be JSON too.
    pub fn read_alone(
        text: &str,
        is_json: bool,
        game: Option<Game>,
        options: &Options,
    ) -> Option<Record> {
        if !is_json {
            return Document::with_text(text, game, options, |checked| checked.into_tree());
        }
        let options = Options {
            encoding: None,
            ..options.clone()
        };
        let batches = Batches::new(Source::only("-", text.as_bytes()), options);
        let mut record = None;
        let keep_tree = |checked: CheckedRecord| record = Some(checked.into_tree());
        Document::read(batches, Keep::Moves, keep_tree).ok()?;
        record
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn name(&self) -> &str {
        &self.file.origin.name
    }

    pub fn health(&self, index: usize) -> Health {
        self.slots[index].health
    }

    /// The last record that starts at or before a byte. A byte-order mark counts as three.
    pub fn index_at(&self, offset: usize) -> Option<usize> {
        let bom = if self.text.bom { "\u{feff}".len() } else { 0 };
        let offset = offset.checked_sub(bom)?;
        self.slots
            .partition_point(|slot| slot.range.start <= offset)
            .checked_sub(1)
    }

    pub fn ending(&self, index: usize) -> Ending {
        self.slots[index].ending
    }

    /// The record's game, if that is a guess.
    pub fn guess(&self, index: usize) -> Option<Game> {
        Some(self.guesses[usize::from(self.slots[index].guess?)])
    }

    pub fn range(&self, index: usize) -> Range<usize> {
        self.slots[index].range.clone()
    }

    pub fn source(&self, index: usize) -> &str {
        &self.text.string[self.range(index)]
    }

    pub fn with_record<T>(&self, index: usize, visit: impl FnOnce(CheckedRecord) -> T) -> T {
        let slot = &self.slots[index];
        self.batch(slot.chunk as usize)
            .with_one(slot.index as usize, slot.span, index + 1, visit)
    }

    fn batch(&self, index: usize) -> Batch {
        let mut recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((recent_index, batch)) = &*recent
            && *recent_index == index
        {
            return batch.clone();
        }
        let chunk = match &self.chunks[index] {
            StoredChunk::Whole(chunk) => chunk.clone(),
            StoredChunk::InText { range, start, body } => Arc::new(Chunk {
                text: self.text.slice(range.clone()),
                start: *start,
                body: body.clone(),
            }),
        };
        let batch = Batch {
            file: self.file.clone(),
            chunk,
            day_order: self.day_order,
            first_guess: None,
            share: None,
        };
        *recent = Some((index, batch.clone()));
        batch
    }

    pub fn record(&self, index: usize) -> Record {
        self.with_record(index, |checked| {
            let whole = checked.is_oversize().then(|| self.source(index).to_owned());
            let record = checked.into_record_for_text();
            Record {
                verbatim: whole.or(record.verbatim),
                ..record
            }
        })
    }
}

/// The range without the white space at its ends. It is empty if that is all it holds.
fn without_space(text: &str, range: Range<usize>) -> Range<usize> {
    let from_start = text[range.clone()].trim_start();
    let start = range.end - from_start.len();
    start..start + from_start.trim_end().len()
}
