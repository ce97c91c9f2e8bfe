//! Sources to a stream of batches, with the end of each source.

use super::file::WINDOW;
use super::shares::Shares;
use super::{Batch, File, Folded, Options};
use crate::document::input::{Chunk, Cutter, Encoding, Sources};
use crate::tags::DayOrderEvidence;
use std::collections::VecDeque;
use std::sync::Arc;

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

impl Input {
    /// The input as it is handed over, with what was made of it.
    pub fn folded<'a, S>(&'a self, sum: &'a mut S) -> Folded<'a, S> {
        match self {
            Input::Batch(batch) => Folded::Records(batch, sum),
            Input::End { file, trouble } => Folded::End {
                file: &file.origin.name,
                path: file.origin.plain_file.as_deref(),
                trouble: trouble.as_deref(),
                misfit: file.known_misfit().map(|misfit| misfit.in_words()),
            },
        }
    }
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
    pub(crate) shares: Option<Shares<'a>>,
    current: Option<(Arc<File>, Chunks<'a>)>,
}

/// The chunks of one source, of which some are read ahead.
struct Chunks<'a> {
    cutter: Cutter<'a>,
    ahead: VecDeque<Arc<Chunk>>,
    bytes_ahead: usize,
    dates: DayOrderEvidence,
    has_met_guess: bool,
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
            shares: None,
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
        if let Some(share) = self.shares.as_mut().and_then(Shares::next) {
            return Some(share);
        }
        let input = self.next_whole()?;
        Some(match &mut self.shares {
            Some(shares) => shares.first_of(input),
            None => input,
        })
    }
}

impl Batches<'_> {
    fn next_whole(&mut self) -> Option<Input> {
        if self.current.is_none() {
            let mut source = self.sources.next()?;
            source.origin.name = self.name.clone().unwrap_or(source.origin.name);
            source.origin.encoding = self.options.encoding;
            let mut file = File::new(source.origin, self.options.clone());
            file.index = self.files_opened;
            self.files_opened += 1;
            let mut chunks = match source.stream {
                Ok(stream) => Chunks {
                    cutter: Cutter::new(stream, self.options.encoding),
                    ahead: VecDeque::new(),
                    bytes_ahead: 0,
                    dates: DayOrderEvidence::default(),
                    has_met_guess: false,
                },
                Err(trouble) => {
                    let (file, trouble) = (file.into(), Some(trouble));
                    return Some(Input::End { file, trouble });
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
            let guess = chunks.cutter.guess().filter(|_| !chunks.has_met_guess);
            let first_guess = guess.and_then(|guess| chunk.text.first_from(guess));
            chunks.has_met_guess |= first_guess.is_some();
            return Some(Input::Batch(Batch {
                file,
                chunk,
                day_order,
                first_guess,
                share: None,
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
    mut commit: impl FnMut(Folded<S>) -> Result<(), E>,
) -> Result<(), E> {
    let (mut scratch, mut state) = (super::Scratch::default(), S::default());
    let mut records = batches.records_read;
    for mut input in batches {
        match &mut input {
            Input::Batch(batch) => {
                let mut loaded = batch.load(&mut scratch, 0);
                loaded.number_after(&mut records);
                work(&mut loaded, &mut state);
            }
            Input::End { trouble, .. } => {
                if std::mem::take(&mut records) == 0 {
                    trouble.get_or_insert_with(|| super::NO_RECORD.to_owned());
                }
            }
        }
        commit(input.folded(&mut state))?;
    }
    Ok(())
}
