//! The library's way to read records.

use super::{Batches, NO_RECORD, Options, Portion, Scratch};
use crate::diagnostic::Diagnostic;
use crate::files::input::{Progress, Sources};
use crate::games::Game;
use crate::record::Record;
use std::collections::VecDeque;
use std::io::Read;
use std::path::Path;

/// Something that gave no record. An illegal move is not such a thing: see [`Record::diagnostics`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// A file couldn't be read to its end, or holds no game record.
    #[error("{file}: {reason}")]
    #[non_exhaustive]
    File {
        /// Its path, or `a.zip!b.pdn` for a member of an archive.
        file: String,
        /// Why, in plain words.
        reason: String,
    },
    /// One record is too large, or is JSON that can't be read. Reading goes on with the next.
    #[error("{file}:{diagnostic}")]
    #[non_exhaustive]
    Record {
        /// The file that it is in.
        file: String,
        /// The fault and its place.
        diagnostic: Box<Diagnostic>,
    },
}

/// The records of a file, a folder or a stream, one at a time and checked.
///
/// It reads record text and kifu's JSON, in any encoding, plain or packed with gzip, bzip2, xz,
/// zstd, zip or tar.
pub struct Reader<'a> {
    batches: Batches<'a>,
    scratch: Scratch,
    ready: VecDeque<Result<Record, ReadError>>,
    records_in_file: usize,
}

impl<'a> Reader<'a> {
    /// Reads a file, or the record files in a folder. If it can't be opened, the first item says why.
    pub fn open(path: impl AsRef<Path>) -> Reader<'a> {
        Reader::of(Sources::of_paths(
            vec![path.as_ref().to_owned()],
            Progress::default(),
        ))
    }

    /// Reads a stream, such as `text.as_bytes()`.
    pub fn new(stream: impl Read + Send + 'a) -> Reader<'a> {
        Reader::of(Sources::of_stream("-", stream))
    }

    fn of(sources: Sources<'a>) -> Reader<'a> {
        let batches = Batches::new(sources, Options::default());
        Reader {
            batches,
            scratch: Scratch::default(),
            ready: VecDeque::new(),
            records_in_file: 0,
        }
    }

    /// Reads every record as this game, whatever its tags say.
    ///
    /// An option that was set with [`Game::with_rule`], even to its default, overrules a `Rules` tag.
    /// The tag decides the others.
    pub fn with_game(mut self, game: Game) -> Reader<'a> {
        let overrides = &mut self.batches.options_mut().overrides;
        overrides.game = Some(game);
        overrides.rules = game
            .stated_rules()
            .map(|(key, value)| (key.to_owned(), value.to_owned()))
            .collect();
        self
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.batches.next()? {
                Portion::Batch(batch) => {
                    let mut loaded = batch.load(&mut self.scratch, self.records_in_file + 1);
                    self.records_in_file += loaded.len();
                    self.ready.extend((0..loaded.len()).map(|index| {
                        loaded.with_entry(index, true, |entry| match entry.loss() {
                            Some(diagnostic) => Err(ReadError::Record {
                                file: batch.file.origin.name.clone(),
                                diagnostic: diagnostic.into(),
                            }),
                            None => Ok(entry.into_full_record()),
                        })
                    }));
                }
                Portion::End { file, trouble } => {
                    let is_empty = std::mem::take(&mut self.records_in_file) == 0;
                    let reason = trouble.or(is_empty.then(|| NO_RECORD.to_owned()));
                    self.ready.extend(reason.map(|reason| {
                        Err(ReadError::File {
                            file: file.origin.name.clone(),
                            reason,
                        })
                    }));
                }
            }
        }
        self.ready.pop_front()
    }
}
