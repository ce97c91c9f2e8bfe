//! What is known of a whole file from its start: its game, its form, and whether it is misread.

use super::{Batch, Options, Scratch};
use crate::check::{Evidence, Guess, read_records};
use crate::files::input::{Body, Chunk, SourceName, Stamp, unpacked_name};
use crate::games::Game;
use crate::repair::{self, Cause, Misfit, guess_game};
use crate::syntax::Events;
use std::sync::{Arc, OnceLock};

/// How much of a file's start is kept as evidence of its game.
pub(super) const WINDOW: usize = 384 << 10;
/// How many records show whether a file is read in the wrong way.
const ENOUGH_RECORDS: usize = 200;

/// What the batches of one source share.
pub struct File {
    pub origin: SourceName,
    /// How many files were opened before it.
    pub index: usize,
    pub options: Options,
    /// Its state when it was opened, if it can be rewritten.
    pub stamp: Option<Stamp>,
    pub(super) window: Vec<Arc<Chunk>>,
    pub(super) guess: OnceLock<Option<Guess>>,
    pub(super) misfit: OnceLock<Option<Misfit>>,
}

impl File {
    /// Text that comes from no source.
    pub(super) fn in_memory(name: &str, options: Options) -> File {
        File {
            origin: SourceName {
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
    pub(super) fn guess(&self) -> Option<&Guess> {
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
