//! What is known of a whole file from its start: its game, its form, and whether it is misread.

use super::{Batch, Batches, Input, Keep, Options, Scratch};
use crate::check::{Evidence, Guess, Overrides, read_records};
use crate::document::input::{Body, Chunk, Source, SourceFile, line_end_of, unpacked_name};
use crate::document::write::FileFormat;
use crate::games::Game;
use crate::repair::{self, Cause, Misfit, guess_game};
use crate::syntax::Events;
use std::sync::{Arc, OnceLock};

/// How much of a file's start is kept as evidence of its game.
pub const WINDOW: usize = 384 << 10;
/// A chunk of this size is one huge record, which is no sample of its file and is not parsed twice.
const HUGE_CHUNK: usize = 4 * WINDOW;
/// How many records show whether a file is read in the wrong way.
const ENOUGH_RECORDS: usize = 200;

/// What the batches of one source share.
pub struct File {
    pub origin: Arc<SourceFile>,
    /// How many files were opened before it.
    pub index: usize,
    pub options: Options,

    pub(super) window: Vec<Arc<Chunk>>,
    pub(super) guess: OnceLock<Option<Guess>>,
    pub(super) misfit: OnceLock<Option<Misfit>>,
}

impl File {
    pub(super) fn new(origin: SourceFile, options: Options) -> File {
        File {
            origin: origin.into(),
            index: 0,
            options,

            window: Vec::new(),
            guess: OnceLock::new(),
            misfit: OnceLock::new(),
        }
    }

    /// Why most records fail, if they do. It is judged by the file's start, when first asked for.
    #[cold]
    pub fn misfit(self: &Arc<File>) -> Option<&Misfit> {
        self.misfit.get_or_init(|| self.find_misfit()).as_ref()
    }

    fn find_misfit(self: &Arc<File>) -> Option<Misfit> {
        let batch_of = |chunk: &Arc<Chunk>| Batch {
            file: self.clone(),
            chunk: chunk.clone(),
            day_order: Default::default(),
            first_guess: None,
            share: None,
        };
        let mut scratch = Scratch::default();
        // Each record's chunk, and its index and span there.
        let mut places = Vec::new();
        let mut failing = Vec::new();
        for chunk in &self.window {
            if places.len() >= ENOUGH_RECORDS || chunk.text.string.len() >= HUGE_CHUNK {
                break;
            }
            let (batch, first_number) = (batch_of(chunk), places.len() + 1);
            batch
                .load(&mut scratch, first_number)
                .check_each(Keep::Verdict, |record| {
                    places.push((chunk, record.number - first_number, record.span));
                    if repair::fails(record.parsed, &record.verdict) {
                        failing.push(record.number);
                    }
                });
        }
        Misfit::find(places.len(), &failing, |number| {
            let (chunk, index, span) = places[number - 1];
            batch_of(chunk).with_one(index, span, number, |record| {
                Cause::of(record.parsed, record.verdict)
            })
        })
    }

    /// [`File::misfit`], if a faulty record has asked for it.
    pub fn known_misfit(&self) -> Option<&Misfit> {
        self.misfit.get()?.as_ref()
    }

    fn first_body(&self) -> Option<&Body> {
        self.window.first().map(|chunk| &chunk.body)
    }

    pub fn is_json(&self) -> bool {
        matches!(self.first_body(), Some(Body::Json { .. }))
    }

    pub fn is_table(&self) -> bool {
        matches!(self.first_body(), Some(Body::Table { .. }))
    }

    /// A table counts as text, since its rows are read as that.
    pub fn format(&self) -> FileFormat {
        let is_array = |chunk: &Arc<Chunk>| matches!(chunk.body, Body::Json { array: true, .. });
        match self.is_json() {
            true if self.window.iter().any(is_array) => FileFormat::Json,
            true => FileFormat::JsonLines,
            false => FileFormat::Text,
        }
    }

    /// The line end that its start uses first.
    pub fn line_end(&self) -> &'static str {
        let mut texts = self.window.iter().map(|chunk| &*chunk.text.string);
        texts.find_map(line_end_of).unwrap_or("\n")
    }

    /// The game of the records that have no tag for it, if the file's name or start tells.
    pub(super) fn guess(&self) -> Option<&Guess> {
        let by_name = || Guess::by_file_name(&unpacked_name(&self.origin.name));
        let given = self.options.guess.map(Guess::by_moves);
        self.guess
            .get_or_init(|| by_name().or(given).or_else(|| self.guess_by_moves()))
            .as_ref()
    }

    fn guess_by_moves(&self) -> Option<Guess> {
        let overrides = &self.options.overrides;
        let mut parsed: Vec<(&str, Events)> = Vec::new();
        let mut untagged = 0;
        for chunk in &self.window {
            let text = &chunk.text.string;
            let is_text = matches!(chunk.body, Body::Records { .. } | Body::Table { .. });
            if !is_text || text.len() >= HUGE_CHUNK {
                continue;
            }
            let mut events = Events::default();
            if self.is_table() {
                super::batch::parse(chunk, overrides, &mut events);
            } else {
                read_records(text, true, overrides, &mut events);
            }
            untagged += Evidence::of(events.records(text)).untagged().len();
            parsed.push((text, events));
            if untagged >= Evidence::ENOUGH {
                break;
            }
        }
        let records = parsed
            .iter()
            .flat_map(|(text, events)| events.records(text));
        (untagged > 0).then(|| guess_game(&Evidence::of(records), overrides))
    }
}

/// The game that the untagged records would share in a file with this name and this start.
pub fn guess_for_file(name: &str, text: &str, overrides: &Overrides) -> Option<Guess> {
    let options = Options {
        overrides: overrides.clone(),
        ..Options::default()
    };
    match Batches::new(Source::only(name, text.as_bytes()), options).next()? {
        Input::Batch(batch) => batch.file.guess().copied(),
        Input::End { .. } => None,
    }
}

/// The game that a file's name settles.
pub fn game_by_file_name(name: &str) -> Option<Game> {
    Guess::by_file_name(&unpacked_name(name)).map(|guess| guess.game)
}
