//! Sources to a stream of batches, with the end of each source.

use super::file::WINDOW;
use super::{Batch, File, Options};
use crate::document::input::{Chunk, Cutter, Encoding, Sources};
use crate::tags::DayOrderEvidence;
use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

/// How much text is read ahead for a date that tells the order of day and month.
const MOST_AHEAD_FOR_A_DATE: usize = 32 << 20;

/// What comes next in the stream.
pub enum Input {
    Batch(Batch),
    /// The end of a source, and why it came early.
    End {
        file: Arc<File>,
        trouble: Option<String>,
    },
}

/// A batch with what was made of it, or the end of a source. They come in the order of the input.
pub enum Step<'a, S> {
    Batch(&'a Batch, &'a mut S),
    /// `trouble` says why the source is no good, or wasn't read to its end.
    End {
        file: &'a File,
        trouble: Option<&'a str>,
    },
}

/// Is told a file's name and the encoding that was guessed for it.
pub(super) type OnGuess<'a> = Box<dyn FnMut(&str, Encoding) + Send + 'a>;

pub struct Batches<'a> {
    sources: Sources<'a>,
    pub(crate) options: Options,
    /// What to call the sources instead of their own names.
    pub(super) name: Option<String>,
    pub(super) on_guess: Option<OnGuess<'a>>,
    /// How many records of the current file have been taken from its batches.
    pub(crate) records_read: usize,
    files_opened: usize,
    current: Option<(Arc<File>, Chunks<'a>)>,
}

/// The chunks of one source, of which some are read ahead.
struct Chunks<'a> {
    cutter: Cutter<'a>,
    ahead: VecDeque<Arc<Chunk>>,
    bytes_ahead: usize,
    dates: DayOrderEvidence,
}

impl Chunks<'_> {
    /// False at the end of the source.
    fn read_ahead(&mut self) -> bool {
        let Some(chunk) = self.cutter.next() else {
            return false;
        };
        self.dates.add(&chunk.text.string);
        self.bytes_ahead += chunk.text.string.len();
        self.ahead.push_back(chunk.into());
        true
    }

    fn next(&mut self) -> Option<Arc<Chunk>> {
        while (self.ahead.is_empty()
            || self.dates.wants_more() && self.bytes_ahead < MOST_AHEAD_FOR_A_DATE)
            && self.read_ahead()
        {}
        let chunk = self.ahead.pop_front()?;
        self.bytes_ahead -= chunk.text.string.len();
        Some(chunk)
    }
}

impl<'a> Batches<'a> {
    pub fn new(sources: Sources<'a>, options: Options) -> Self {
        Batches {
            sources,
            options,
            name: None,
            on_guess: None,
            records_read: 0,
            files_opened: 0,
            current: None,
        }
    }

    pub(super) fn skip_begun_file(&mut self) {
        (self.current, self.records_read) = (None, 0);
    }
}

impl Iterator for Batches<'_> {
    type Item = Input;

    fn next(&mut self) -> Option<Input> {
        if self.current.is_none() {
            let mut source = self.sources.next()?;
            source.origin.name = self.name.clone().unwrap_or(source.origin.name);
            source.origin.encoding = self.options.encoding;
            let mut file = File {
                origin: source.origin.into(),
                index: self.files_opened,
                options: self.options.clone(),
                window: Vec::new(),
                guess: OnceLock::new(),
                misfit: OnceLock::new(),
            };
            self.files_opened += 1;
            let mut chunks = match source.stream {
                Ok(stream) => Chunks {
                    cutter: Cutter::new(stream, self.options.encoding),
                    ahead: VecDeque::new(),
                    bytes_ahead: 0,
                    dates: DayOrderEvidence::default(),
                },
                Err(trouble) => {
                    return Some(Input::End {
                        file: file.into(),
                        trouble: Some(trouble),
                    });
                }
            };
            while chunks.bytes_ahead < WINDOW && chunks.read_ahead() {}
            file.window = chunks.ahead.clone().into();
            self.current = Some((file.into(), chunks));
        }
        let (file, chunks) = self.current.as_mut()?;
        let chunk = chunks.next();
        if let Some(guess) = chunks.cutter.guess()
            && file.origin.guess.set(guess).is_ok()
            && let Some(tell) = &mut self.on_guess
        {
            tell(&file.origin.name, Encoding(guess));
        }
        if let Some(chunk) = chunk {
            let (file, day_order) = (file.clone(), chunks.dates.order());
            return Some(Input::Batch(Batch {
                file,
                chunk,
                day_order,
            }));
        }
        let (file, mut chunks) = self.current.take()?;
        Some(Input::End {
            file,
            trouble: chunks.cutter.trouble(),
        })
    }
}

/// Works through the batches on the caller's thread, as `files::threads::run` does on several.
#[cfg(target_family = "wasm")]
pub(super) fn run<S: Default, E>(
    batches: Batches,
    _threads: Option<usize>,
    work: impl Fn(&mut super::Loaded, &mut S),
    mut commit: impl FnMut(Step<S>) -> Result<(), E>,
) -> Result<(), E> {
    let (mut scratch, mut state) = (super::Scratch::default(), S::default());
    let mut records = batches.records_read;
    for input in batches {
        match input {
            Input::Batch(batch) => {
                let mut loaded = batch.load(&mut scratch, records + 1);
                records += loaded.len();
                work(&mut loaded, &mut state);
                commit(Step::Batch(&batch, &mut state))?;
            }
            Input::End { file, trouble } => {
                let no_record = (std::mem::take(&mut records) == 0).then_some(super::NO_RECORD);
                commit(Step::End {
                    file: &file,
                    trouble: trouble.as_deref().or(no_record),
                })?;
            }
        }
    }
    Ok(())
}
