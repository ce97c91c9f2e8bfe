//! A whole file in memory, for the commands that go back and forth in it or rewrite parts of it.

use super::{Batch, Entry, File, NO_RECORD, Options, Piece, Scratch};
use crate::diagnostic::Span;
use crate::games::Game;
use crate::input::{Body, Text};
use crate::record::Record;
use std::ops::Range;
use std::sync::Arc;

/// It keeps the text, and builds a record's tree only when asked.
pub(crate) struct Document {
    pub file: Arc<File>,
    /// The text of all batches.
    pub text: Text,
    slots: Vec<Slot>,
    batches: Vec<Batch>,
}

struct Slot {
    batch: usize,
    /// Its index in the batch, and where it stands there.
    index: usize,
    span: Span,
    /// Where it stands in the whole text, without the space around it.
    range: Range<usize>,
}

impl Document {
    /// Reads the first source, and calls `visit` with each record. `for_tree` is as for an entry.
    /// A file with no record is no error here, unless it holds something else.
    pub fn read(
        batches: impl Iterator<Item = Piece>,
        for_tree: bool,
        mut visit: impl FnMut(Entry),
    ) -> Result<Document, String> {
        let (mut text, mut slots, mut kept) = (Text::default(), Vec::<Slot>::new(), Vec::new());
        let mut scratch = Scratch::default();
        for piece in batches {
            let batch = match piece {
                Piece::Batch(batch) => batch,
                Piece::End { file, trouble: Some(trouble) } => return Err(format!("{}: {trouble}", file.origin.name)),
                Piece::End { file, .. } => return Ok(Document { file, text, slots, batches: kept }),
            };
            let offset = text.string.len();
            text.append(&batch.chunk.text);
            let mut loaded = batch.load(&mut scratch, slots.len() + 1);
            for index in 0..loaded.len() {
                loaded.with_entry(index, for_tree, |entry| {
                    let own = entry.span.of(&batch.chunk.text.string);
                    let start = offset + entry.span.end as usize - own.trim_start().len();
                    slots.push(Slot {
                        batch: kept.len(),
                        index,
                        span: entry.span,
                        range: start..start + own.trim().len(),
                    });
                    visit(entry);
                });
            }
            if let (Body::Oversize { first: false, .. }, Some(slot)) = (&batch.chunk.body, slots.last_mut()) {
                slot.range.end = text.string.trim_end().len();
            }
            kept.push(batch);
        }
        Err("there is nothing to read".to_owned())
    }

    /// The document, unless it has no record.
    pub fn with_records(self) -> Result<Document, String> {
        if self.slots.is_empty() { Err(format!("{}: {NO_RECORD}", self.name())) } else { Ok(self) }
    }

    /// Reads text that holds exactly one record, of `game` if no tag names another.
    pub fn with_text<T>(
        text: &str,
        game: Option<Game>,
        options: &Options,
        visit: impl FnOnce(Entry) -> T,
    ) -> Option<T> {
        let (batch, mut scratch) = (Batch::of_text(text, game, options), Scratch::default());
        let mut loaded = batch.load(&mut scratch, 1);
        (loaded.len() == 1).then(|| loaded.with_entry(0, true, visit))
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn name(&self) -> &str {
        &self.file.origin.name
    }

    pub fn range(&self, index: usize) -> Range<usize> {
        self.slots[index].range.clone()
    }

    pub fn source(&self, index: usize) -> &str {
        &self.text.string[self.range(index)]
    }

    pub fn with_entry<T>(&self, index: usize, visit: impl FnOnce(Entry) -> T) -> T {
        let slot = &self.slots[index];
        self.batches[slot.batch].with_one(slot.index, slot.span, index + 1, visit)
    }

    pub fn record(&self, index: usize) -> Record {
        self.with_entry(index, |entry| {
            let whole = entry.is_oversize().then(|| self.source(index).to_owned());
            let record = entry.into_record_for_text();
            Record { verbatim: whole.or(record.verbatim), ..record }
        })
    }
}
