//! One side of a comparison: a file, with a digest of what each record means.

use crate::compare::{Diff, Ignored, RecordList, Summary, diff_lists, meaning_of};
use crate::document::read::{Document, Job, Keep, NO_RECORD, ReadError, Reader};
use crate::games::Game;
use crate::record::Record;
use std::sync::Mutex;

/// From this many bytes of text on, a record's tree is worth keeping.
const LARGE_RECORD: usize = 1 << 20;

/// A file that is compared or merged. It keeps the text, and builds one tree at a time.
pub struct Edition {
    pub(crate) document: Document,
    meanings: Vec<u64>,
    /// The index and tree of its only large record, until that is asked for. The memory that a reading
    /// thread frees isn't used by other threads, so building it again would need twice as much.
    large_tree: Mutex<Option<(usize, Record)>>,
    /// The game that was told from the file, if a record has no tag for it.
    pub(super) guessed_game: Option<Game>,
    /// The indexes of the records whose JSON has fields that writing them again would drop.
    pub(super) with_unknown_fields: Vec<usize>,
}

impl Edition {
    /// Reads the reader's first file. An empty one is zero records, but one that holds something
    /// else is an error.
    pub fn read(reader: Reader) -> Result<Edition, ReadError> {
        Edition::read_for(Job::Convert, reader)
    }

    /// As [`Edition::read`]. A merge needs more memory than a diff, so a very large record is
    /// refused sooner.
    pub fn read_to_merge(reader: Reader) -> Result<Edition, ReadError> {
        Edition::read_for(Job::Merge, reader)
    }

    /// Whether there is memory to read several files at once, whatever they hold.
    pub fn can_be_read_side_by_side() -> bool {
        crate::memory::gigabytes() >= 3
    }

    fn read_for(job: Job, reader: Reader) -> Result<Edition, ReadError> {
        let (mut meanings, mut oversize) = (Vec::new(), Vec::new());
        let (mut loss, mut guessed_game, mut with_unknown_fields) = (None, None, Vec::new());
        let (mut large_tree, mut large_records) = (None, 0);
        let document = Document::read(reader.batches, Keep::Moves, |checked| {
            if checked.is_lost && loss.is_none() {
                loss = checked.require_readable().err();
            }
            if loss.is_none() {
                loss = checked.require_room(job).err();
            }
            if loss.is_some() {
                return;
            }
            with_unknown_fields.extend(checked.has_unknown_fields().then_some(meanings.len()));
            if checked.is_oversize() {
                oversize.push(meanings.len());
            } else if checked.verdict.assumed {
                guessed_game = guessed_game.or(checked.verdict.game);
            }
            if checked.span.len() < LARGE_RECORD || checked.is_oversize() {
                return meanings.push(meaning_of(&checked.into_tree()));
            }
            (large_tree, large_records) = (None, large_records + 1);
            let (index, tree) = (meanings.len(), checked.into_record_for_text());
            meanings.push(meaning_of(&tree));
            large_tree = (large_records == 1).then_some((index, tree));
        })?;
        if let Some(loss) = loss {
            return Err(loss);
        }
        let is_blank = document.text.string.trim().is_empty() || document.file.is_json();
        if document.len() == 0 && !is_blank {
            return Err(ReadError::of_file(document.name(), NO_RECORD));
        }
        // Only the start of such a record was at hand above.
        for index in oversize {
            meanings[index] = meaning_of(&document.record(index));
        }
        Ok(Edition {
            document,
            meanings,
            large_tree: Mutex::new(large_tree),
            guessed_game,
            with_unknown_fields,
        })
    }

    /// The file's name, as messages give it.
    pub fn name(&self) -> &str {
        self.document.name()
    }

    /// The records that differ in `new`, as from [`diff_all`](crate::diff_all).
    pub fn diff<'a>(&'a self, new: &'a Edition, ignored: Ignored) -> impl Iterator<Item = Diff> {
        diff_lists(self, new, ignored)
    }
}

impl RecordList for Edition {
    fn meanings(&self) -> &[u64] {
        &self.meanings
    }

    fn record(&self, index: usize) -> Record {
        let kept = self
            .large_tree
            .lock()
            .ok()
            .and_then(|mut kept| kept.take_if(|(own, _)| *own == index));
        kept.map_or_else(|| self.document.record(index), |(_, tree)| tree)
    }

    fn source(&self, index: usize) -> Option<&str> {
        Some(self.document.source(index))
    }

    fn summary(&self, index: usize) -> Summary {
        self.document
            .with_record(index, |checked| Summary::of(&checked.into_tree()))
    }
}
