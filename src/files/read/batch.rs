//! Sources to batches of whole records, each of which can be worked on by itself.

use super::{CheckedRecord, Options};
use crate::check::{self, Evidence, Guess, Listener, Plays, read_records};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::files::input::{
    Body, Chunk, Cutter, Lines, Origin, Point, Progress, Sources, Stamp, Value, unpacked_name,
};
use crate::games::Game;
use crate::record::json;
use crate::repair::{self, Cause, Misfit, guess_game};
use crate::syntax::{self, Events, ParsedRecord};
use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

/// How much of a file's start is kept as evidence of its game.
const WINDOW: usize = 384 << 10;
/// How many records show whether a file is read in the wrong way.
const ENOUGH_RECORDS: usize = 200;

/// What the batches of one source share.
pub struct File {
    pub origin: Origin,
    /// How many files were opened before it.
    pub index: usize,
    pub options: Options,
    /// Its state when it was opened, if it can be rewritten.
    pub stamp: Option<Stamp>,
    window: Vec<Arc<Chunk>>,
    guess: OnceLock<Option<Guess>>,
    misfit: OnceLock<Option<Misfit>>,
}

impl File {
    /// Text that comes from no source.
    pub(super) fn in_memory(name: &str, options: Options) -> File {
        File {
            origin: Origin {
                name: name.to_owned(),
                plain_file: None,
                found: false,
            },
            index: 0,
            options,
            stamp: None,
            window: Vec::new(),
            guess: OnceLock::new(),
            misfit: OnceLock::new(),
        }
    }

    /// Why most records fail, if they do. It is judged by the file's start, when first asked for.
    #[cold]
    pub fn misfit(self: &Arc<File>) -> Option<&Misfit> {
        let judge = || {
            let (mut scratch, mut places, mut failing) =
                (Scratch::default(), Vec::new(), Vec::new());
            for chunk in &self.window {
                // A huge record is no sample of its file, and is not parsed twice.
                if places.len() >= ENOUGH_RECORDS || chunk.text.string.len() >= 4 * WINDOW {
                    break;
                }
                let (batch, first_number) = (
                    Batch {
                        file: self.clone(),
                        chunk: chunk.clone(),
                    },
                    places.len() + 1,
                );
                batch.load(&mut scratch, first_number).check_each(|entry| {
                    places.push((chunk, entry.number - first_number, entry.span));
                    if repair::fails(entry.parsed, &entry.verdict) {
                        failing.push(entry.number);
                    }
                });
            }
            Misfit::find(places.len(), &failing, |number| {
                let (chunk, index, span) = places[number - 1];
                let batch = Batch {
                    file: self.clone(),
                    chunk: chunk.clone(),
                };
                batch.with_one(index, span, number, |entry| {
                    Cause::of(entry.parsed, entry.verdict)
                })
            })
        };
        self.misfit.get_or_init(judge).as_ref()
    }

    /// [`File::misfit`], if a faulty record has asked for it.
    pub fn known_misfit(&self) -> Option<&Misfit> {
        self.misfit.get()?.as_ref()
    }

    pub fn is_json(&self) -> bool {
        self.window
            .first()
            .is_some_and(|chunk| matches!(chunk.body, Body::Json { .. }))
    }

    pub fn is_json_array(&self) -> bool {
        self.window
            .iter()
            .any(|chunk| matches!(chunk.body, Body::Json { array: true, .. }))
    }

    /// The game of the records that have no tag for it, if the file's name or start tells.
    fn guess(&self) -> Option<&Guess> {
        let by_moves = || {
            let mut parsed: Vec<(&str, Events)> = Vec::new();
            let mut untagged = 0;
            // A huge record is its own evidence, and is not parsed twice.
            let is_evidence = |chunk: &&Arc<Chunk>| {
                matches!(chunk.body, Body::Records { .. }) && chunk.text.string.len() < 4 * WINDOW
            };
            for chunk in self.window.iter().filter(is_evidence) {
                let mut events = Events::default();
                read_records(
                    &chunk.text.string,
                    true,
                    &self.options.overrides,
                    &mut events,
                );
                untagged += Evidence::of(events.records(&chunk.text.string))
                    .untagged()
                    .len();
                parsed.push((&chunk.text.string, events));
                if untagged >= Evidence::ENOUGH {
                    break;
                }
            }
            let records = parsed
                .iter()
                .flat_map(|(text, events)| events.records(text));
            (untagged > 0).then(|| guess_game(&Evidence::of(records), &self.options.overrides))
        };
        self.guess
            .get_or_init(|| {
                Guess::by_file_name(&unpacked_name(&self.origin.name)).or_else(by_moves)
            })
            .as_ref()
    }
}

/// The game that a file's name settles.
pub fn game_by_file_name(name: &str) -> Option<Game> {
    Guess::by_file_name(&unpacked_name(name)).map(|guess| guess.game)
}

#[derive(Clone)]
pub struct Batch {
    pub file: Arc<File>,
    pub chunk: Arc<Chunk>,
}

pub enum Portion {
    Batch(Batch),
    /// The end of a source, and why it came early.
    End {
        file: Arc<File>,
        trouble: Option<String>,
    },
}

pub struct Batches<'a> {
    sources: Sources<'a>,
    options: Options,
    /// What to call the sources instead of their own names.
    name: Option<String>,
    /// How many records of the current file have been taken from its batches.
    pub(super) records_read: usize,
    files_opened: usize,
    current: Option<(Arc<File>, VecDeque<Arc<Chunk>>, Cutter<'a>)>,
}

impl<'a> Batches<'a> {
    pub fn new(sources: Sources<'a>, options: Options) -> Self {
        Batches {
            sources,
            options,
            name: None,
            records_read: 0,
            files_opened: 0,
            current: None,
        }
    }

    pub fn named(self, name: Option<&str>) -> Self {
        Batches {
            name: name.map(str::to_owned),
            ..self
        }
    }

    pub(super) fn skip_begun_file(&mut self) {
        (self.current, self.records_read) = (None, 0);
    }

    /// Only the first source will be read, so an archive of several is refused.
    pub fn of_one_file(mut self) -> Self {
        self.sources.wants_one_file = true;
        self
    }

    pub fn progress(&self) -> Progress {
        self.sources.progress.clone()
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn options_mut(&mut self) -> &mut Options {
        &mut self.options
    }
}

impl Iterator for Batches<'_> {
    type Item = Portion;

    fn next(&mut self) -> Option<Portion> {
        if self.current.is_none() {
            let mut source = self.sources.next()?;
            source.origin.name = self.name.clone().unwrap_or(source.origin.name);
            let mut file = File {
                stamp: source.origin.plain_file.as_deref().and_then(Stamp::of),
                origin: source.origin,
                index: self.files_opened,
                options: self.options.clone(),
                window: Vec::new(),
                guess: OnceLock::new(),
                misfit: OnceLock::new(),
            };
            self.files_opened += 1;
            let mut cutter = match source.stream {
                Ok(stream) => Cutter::new(stream, self.options.encoding),
                Err(trouble) => {
                    return Some(Portion::End {
                        file: file.into(),
                        trouble: Some(trouble),
                    });
                }
            };
            let mut length = 0;
            while length < WINDOW
                && let Some(chunk) = cutter.next()
            {
                length += chunk.text.string.len();
                file.window.push(chunk.into());
            }
            let ahead = file.window.clone().into();
            self.current = Some((file.into(), ahead, cutter));
        }
        let (file, ahead, cutter) = self.current.as_mut()?;
        if let Some(chunk) = ahead.pop_front().or_else(|| cutter.next().map(Arc::new)) {
            return Some(Portion::Batch(Batch {
                file: file.clone(),
                chunk,
            }));
        }
        let (file, _, mut cutter) = self.current.take()?;
        Some(Portion::End {
            file,
            trouble: cutter.trouble(),
        })
    }
}

/// Lists that are filled again for each batch.
#[derive(Default)]
pub struct Scratch {
    events: Events,
    plays: Plays,
}

/// A batch that has been parsed, so that its records are counted.
pub struct Loaded<'a> {
    pub batch: &'a Batch,
    /// The number in its file of the batch's first record.
    pub first_number: usize,
    /// The records before this index have been yielded already.
    pub(super) first_wanted: usize,
    events: &'a Events,
    plays: &'a mut Plays,
    lines: Lines<'a>,
    guesser: Guesser<'a>,
}

/// Tells the game of a batch's untagged records, when first asked.
pub(super) struct Guesser<'a> {
    batch: &'a Batch,
    events: &'a Events,
    /// From the batch's own records, if the file's start has no untagged ones.
    own_guess: OnceLock<Guess>,
}

impl Guesser<'_> {
    pub(super) fn guess(&self) -> &Guess {
        let Batch { file, chunk } = self.batch;
        let own_guess = || {
            let evidence = Evidence::of(self.events.records(&chunk.text.string));
            guess_game(&evidence, &file.options.overrides)
        };
        file.guess()
            .unwrap_or_else(|| self.own_guess.get_or_init(own_guess))
    }
}

impl Batch {
    /// Record text that is in memory already.
    pub(super) fn of_text(text: &str, game: Option<Game>, options: &Options) -> Batch {
        let guess = game
            .map(|game| Guess {
                game,
                by_extension: false,
            })
            .into();
        let chunk = Chunk {
            text: text.to_owned().into(),
            start: Point::START,
            body: Body::Records { more: false },
        };
        Batch {
            file: File {
                guess,
                ..File::in_memory("-", options.clone())
            }
            .into(),
            chunk: chunk.into(),
        }
    }

    pub fn load<'a>(&'a self, scratch: &'a mut Scratch, first_number: usize) -> Loaded<'a> {
        let events = &mut scratch.events;
        let text = &self.chunk.text.string;
        events.clear();
        match self.chunk.body {
            Body::Records { more } => {
                read_records(text, more, &self.file.options.overrides, events)
            }
            Body::Oversize { first: true, .. } => syntax::refuse_oversize(text, events),
            _ => {}
        }
        Loaded::new(self, scratch, first_number)
    }

    /// Replays the record at `span` for its tree, and parses the others only if it needs them.
    pub(super) fn with_one<T>(
        &self,
        index: usize,
        span: Span,
        number: usize,
        visit: impl FnOnce(CheckedRecord) -> T,
    ) -> T {
        let (text, mut scratch) = (&self.chunk.text.string, Scratch::default());
        let may_need_others = self.file.guess.get().is_some_and(Option::is_none);
        match self.chunk.body {
            Body::Records { more } if !may_need_others => {
                syntax::parse_span(text, span, more, &mut scratch.events);
                Loaded::new(self, &mut scratch, number).with_tree(0, visit)
            }
            _ => self
                .load(&mut scratch, number - index)
                .with_tree(index, visit),
        }
    }
}

impl<'a> Loaded<'a> {
    /// `scratch` holds the batch's events.
    fn new(batch: &'a Batch, scratch: &'a mut Scratch, first_number: usize) -> Self {
        let Scratch { events, plays } = scratch;
        Loaded {
            batch,
            first_number,
            first_wanted: 0,
            events,
            plays,
            lines: Lines::new(&batch.chunk.text.string, batch.chunk.start),
            guesser: Guesser {
                batch,
                events,
                own_guess: OnceLock::new(),
            },
        }
    }

    /// The indices of the records to work on.
    pub fn indices(&self) -> std::ops::Range<usize> {
        self.first_wanted..self.len()
    }

    /// Replays one record, and keeps its moves for a tree.
    #[inline]
    pub fn with_tree<T>(&mut self, index: usize, visit: impl FnOnce(CheckedRecord) -> T) -> T {
        self.with_entry(index, true, visit)
    }

    pub fn len(&self) -> usize {
        match &self.batch.chunk.body {
            Body::Json { values, .. } => values.len(),
            _ => self.events.records.len(),
        }
    }

    /// Replays one record for a listener, which `visit` gets back.
    #[inline]
    pub(super) fn with_listener<L: Listener, T>(
        &mut self,
        index: usize,
        mut listener: L,
        visit: impl FnOnce(L, CheckedRecord) -> T,
    ) -> T {
        let Batch { file, chunk } = self.batch;
        if matches!(chunk.body, Body::Json { .. }) {
            return self.with_entry(index, false, |record| {
                record.replay_json(&mut listener);
                visit(listener, record)
            });
        }
        let parsed = self.events.record(&chunk.text.string, index);
        let guess = || self.guesser.guess();
        let verdict = check::replay_to(parsed, &file.options.overrides, guess, &mut listener);
        let number = self.first_number + index;
        visit(
            listener,
            CheckedRecord::of_verdict(
                self.batch,
                number,
                &self.lines,
                parsed,
                &self.guesser,
                verdict,
            ),
        )
    }

    /// Replays every record, and keeps no moves.
    #[inline]
    pub fn check_each(&mut self, mut visit: impl FnMut(CheckedRecord)) {
        for index in self.indices() {
            self.with_entry(index, false, &mut visit);
        }
    }

    /// Replays one record. `for_tree` keeps what [`CheckedRecord::into_record`] needs.
    #[inline]
    pub fn with_entry<T>(
        &mut self,
        index: usize,
        for_tree: bool,
        visit: impl FnOnce(CheckedRecord) -> T,
    ) -> T {
        let chunk = &self.batch.chunk;
        let (number, text) = (self.first_number + index, &chunk.text.string);
        self.plays.clear();
        let Body::Json { values, .. } = &chunk.body else {
            let parsed: ParsedRecord = self.events.record(text, index);
            return visit(CheckedRecord::of_text(
                self.batch,
                number,
                &self.lines,
                parsed,
                &self.guesser,
                for_tree.then_some(self.plays),
            ));
        };
        let (span, imported) = match values[index] {
            Value::Text(span) => (span, json::read(text, span)),
            Value::TooLarge(span) => (
                span,
                Err(Diagnostic::new(Code::Limit, span, "this record is too large").into()),
            ),
            Value::TooDeep(span) => (
                span,
                Err(syntax::too_deep(Span {
                    end: span.start,
                    ..span
                })
                .into()),
            ),
            Value::Fault(span, message) => (
                span,
                Err(Diagnostic::new(Code::BadJson, span, message).into()),
            ),
        };
        CheckedRecord::with_json(self.batch, number, &self.lines, span, imported, visit)
    }
}
