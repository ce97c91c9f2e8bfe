//! A batch of whole records, which can be parsed and replayed by itself.

use super::room::Job;
use super::{CheckedRecord, File, Options};
use crate::check::{self, Evidence, Guess, Listener, Overrides, Plays, read_records};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::document::input::{Body, Chunk, Lines, Point, SourceFile, Value};
use crate::games::Game;
use crate::record::json;
use crate::repair::guess_game;
use crate::syntax::{self, Events, ParsedRecord};
use crate::tags::DayOrder;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A piece of a file that holds whole records, or a piece of a record that is too large to read.
#[derive(Clone)]
pub struct Batch {
    pub(crate) file: Arc<File>,
    pub(crate) chunk: Arc<Chunk>,
    /// That of its file's dates, as far as the file had been read.
    pub(crate) day_order: DayOrder,
    /// Where its file is first read by a guessed encoding, if that is in this batch.
    pub(crate) first_guess: Option<usize>,
    /// The indexes of the records to work on, if other threads work on the rest.
    pub(crate) share: Option<Range<usize>>,
}

/// Lists that are filled again for each batch.
#[derive(Default)]
pub struct Scratch {
    events: Events,
    plays: Plays,
}

/// What is kept of replaying a record.
#[derive(Clone, Copy)]
pub enum Keep {
    Verdict,
    /// The moves too, so that building its tree needs no second replay.
    Moves,
}

/// A batch that has been parsed, so that its records are counted.
pub struct Loaded<'a> {
    pub batch: &'a Batch,
    /// The number in its file of the batch's first record.
    pub first_number: usize,
    /// The records before this index have been yielded already.
    pub(super) first_wanted: usize,
    parsed: ParsedBatch<'a>,
    plays: &'a mut Plays,
}

/// What the records of a parsed batch share.
pub(super) struct ParsedBatch<'a> {
    pub batch: &'a Batch,
    events: &'a Events,
    pub lines: Lines<'a>,
    /// From the batch's own records, if the file's start has no untagged ones.
    own_guess: OnceLock<Guess>,
}

impl ParsedBatch<'_> {
    /// The game of the record at `span`, if it is untagged. A row of kifu's table has its own.
    pub fn guess_for(&self, span: Span) -> Guess {
        if let Body::Table { rows } = &self.batch.chunk.body
            && let Some(row) = rows.get(rows.partition_point(|row| row.span.end < span.end))
            && let Some(game) = row.guess
        {
            return Guess::by_moves(game);
        }
        self.guess()
    }

    /// The game of the untagged records. It is worked out when first asked for.
    pub fn guess(&self) -> Guess {
        let Batch { file, chunk, .. } = self.batch;
        let own_guess = || {
            let evidence = Evidence::of(self.events.records(&chunk.text.string));
            guess_game(&evidence, &file.options.overrides)
        };
        *file
            .guess()
            .unwrap_or_else(|| self.own_guess.get_or_init(own_guess))
    }
}

impl Batch {
    /// Record text that is in memory already.
    pub(super) fn of_text(text: &str, game: Option<Game>, options: &Options) -> Batch {
        let mut file = File::new(SourceFile::named("-"), options.clone());
        file.guess = game.map(Guess::by_moves).into();
        let chunk = Chunk {
            text: text.to_owned().into(),
            start: Point::START,
            body: Body::Records { more: false },
        };
        Batch {
            file: file.into(),
            chunk: chunk.into(),
            day_order: DayOrder::Unknown,
            first_guess: None,
            share: None,
        }
    }

    /// Where the text of the record at `span` may have been misread, and why.
    #[inline]
    pub(super) fn encoding_warning(&self, span: Span) -> Option<(usize, String)> {
        if let Some((at, doubt)) = self.chunk.text.doubt(span.range()) {
            return Some((at, doubt.to_owned()));
        }
        let at = self.first_guess.filter(|at| span.range().contains(at))?;
        let guess = self.file.origin.guess.get()?.name();
        Some((
            at,
            format!("this is not UTF-8, so it is read as {guess}, which is a guess"),
        ))
    }

    pub(crate) fn load<'a>(&'a self, scratch: &'a mut Scratch, first_number: usize) -> Loaded<'a> {
        let events = &mut scratch.events;
        events.clear();
        parse(&self.chunk, &self.file.options.overrides, events);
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
        let (text, more) = match &self.chunk.body {
            Body::Records { more } if !may_need_others => (&text[..], *more),
            Body::Table { rows } if !may_need_others && rows.iter().all(|row| row.is_plain()) => {
                (&text[..span.end as usize], false)
            }
            _ => {
                let mut loaded = self.load(&mut scratch, number - index);
                return loaded.with_tree(index, visit);
            }
        };
        let overrides = &self.file.options.overrides;
        check::read_span(text, span, more, overrides, &mut scratch.events);
        Loaded::new(self, &mut scratch, number).with_tree(0, visit)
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
            plays,
            parsed: ParsedBatch {
                batch,
                events,
                lines: Lines::new(&batch.chunk.text.string, batch.chunk.start),
                own_guess: OnceLock::new(),
            },
        }
    }

    /// The indices of the records to work on.
    pub fn indices(&self) -> std::ops::Range<usize> {
        let share = self.batch.share.clone();
        share.unwrap_or(self.first_wanted..self.len())
    }

    /// Numbers its records, given how many its file has had, and adds them to that count.
    pub fn number_after(&mut self, records: &mut usize) {
        let indices = self.indices();
        self.first_number = *records + 1 - indices.start;
        *records += indices.len();
    }

    /// Replays one record, and keeps its moves for a tree.
    #[inline]
    pub fn with_tree<T>(&mut self, index: usize, visit: impl FnOnce(CheckedRecord) -> T) -> T {
        self.with_record(index, Keep::Moves, visit)
    }

    pub fn len(&self) -> usize {
        match &self.batch.chunk.body {
            Body::Json { values, .. } => values.len(),
            _ => self.parsed.events.records.len(),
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
        let Batch { file, chunk, .. } = self.batch;
        if matches!(chunk.body, Body::Json { .. }) {
            return self.with_record(index, Keep::Verdict, |record| {
                record.replay_json(&mut listener);
                visit(listener, record)
            });
        }
        let parsed = self.parsed.events.record(&chunk.text.string, index);
        let guess = || self.parsed.guess_for(parsed.span);
        let verdict = check::replay_to(parsed, &file.options.overrides, guess, &mut listener);
        let number = self.first_number + index;
        let record = CheckedRecord::of_text(&self.parsed, number, parsed, verdict, None);
        visit(listener, record)
    }

    /// Replays every record.
    #[inline]
    pub fn check_each(&mut self, keep: Keep, mut visit: impl FnMut(CheckedRecord)) {
        for index in self.indices() {
            self.with_record(index, keep, &mut visit);
        }
    }

    /// Replays one record.
    #[inline]
    pub fn with_record<T>(
        &mut self,
        index: usize,
        keep: Keep,
        visit: impl FnOnce(CheckedRecord) -> T,
    ) -> T {
        let Batch { file, chunk, .. } = self.batch;
        let (number, text) = (self.first_number + index, &chunk.text.string);
        if let Body::Json { values, .. } = &chunk.body {
            let (span, imported) = read_json(text, &values[index]);
            return CheckedRecord::with_json(&self.parsed, number, span, imported, visit);
        }
        self.plays.clear();
        let parsed = self.parsed.events.record(text, index);
        let mut plays = match keep {
            Keep::Moves if Job::Read.refusal(parsed).is_none() => Some(&mut *self.plays),
            _ => None,
        };
        let guess = || self.parsed.guess_for(parsed.span);
        let verdict = check::replay(parsed, &file.options.overrides, guess, plays.as_deref_mut());
        let record = CheckedRecord::of_text(&self.parsed, number, parsed, verdict, plays);
        visit(record)
    }
}

/// Reads a chunk's record text into `events`.
pub(super) fn parse(chunk: &Chunk, overrides: &Overrides, events: &mut Events) {
    let text = &chunk.text.string;
    match &chunk.body {
        Body::Records { more } => read_records(text, *more, overrides, events),
        Body::Oversize { first: true, .. } => syntax::refuse_oversize(text, events),
        Body::Table { rows } => {
            // Each row is read alone, so that nothing it leaves open reaches the next.
            for row in rows {
                let Range { start, end } = row.span.range();
                match row.fault.clone() {
                    Some(fault) => events.refuse(Diagnostic::new(Code::BadRow, row.span, fault)),
                    None => check::read_records_from(&text[..end], start, false, overrides, events),
                }
                row.report(text, events);
            }
        }
        _ => {}
    }
}

/// Calls `visit` with the first record of some record text, parsed and not replayed.
pub fn with_events<T>(text: &str, visit: impl FnOnce(ParsedRecord) -> T) -> Option<T> {
    let mut events = Events::default();
    syntax::parse_all(text, false, &mut events);
    events.records(text).next().map(visit)
}

/// Where a record of JSON stands, and the record or why it can't be read.
fn read_json(text: &str, value: &Value) -> (Span, Result<json::Imported, Box<Diagnostic>>) {
    let (span, fault) = match *value {
        Value::Text(span) => match Job::Convert.refusal_of_json(text, span) {
            None => return (span, json::read(text, span)),
            Some(fault) => (span, fault),
        },
        Value::TooLarge(span) => (
            span,
            Diagnostic::new(Code::Limit, span, "this record is too large"),
        ),
        Value::TooDeep(span) => {
            let start = span.start as usize;
            (span, syntax::too_deep(Span::new(start, start)))
        }
        Value::Fault(span, message) => (span, Diagnostic::new(Code::BadJson, span, message)),
    };
    (span, Err(fault.into()))
}
