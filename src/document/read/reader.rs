//! The way to read records: one at a time, on several threads, or a file at a time.

#[cfg(target_family = "wasm")]
use super::batches::run;
use super::shares::{IsSlow, Shares};
use super::{
    Batch, Batches, CheckedRecord, Document, Folded, Input, Keep, Loaded, NO_RECORD, Options,
    ReadError, Scratch,
};
use crate::diagnostic::Diagnostic;
use crate::document::edit::RecordFile;
use crate::document::input::{Encoding, Source, Sources};
#[cfg(not(target_family = "wasm"))]
use crate::files::threads::run;
use crate::games::Game;
use crate::record::Record;
use std::collections::VecDeque;
use std::str::FromStr;

/// The records of files, folders, a stream or some text, one at a time and checked.
///
/// It reads record text and kifu's JSON, in any encoding, plain or packed with gzip, bzip2, xz,
/// zstd, zip or tar. As an iterator it builds each record's tree. [`Reader::map_in_order`] builds
/// none, and uses all cores.
pub struct Reader<'a> {
    pub(crate) batches: Batches<'a>,
    /// `None` for as many as there are cores.
    pub(crate) threads: Option<usize>,
    /// The paths that it was opened with, and how far it has got in them.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) progress: crate::files::Progress,
    pub(super) keep: Keep,
    is_slow: Option<IsSlow<'a>>,
    /// What `with_rule` has set, which outlasts a later `with_game`.
    rules: Vec<(String, String)>,
    /// The source is a `&str`, which no encoding applies to.
    is_decoded: bool,
    scratch: Scratch,
    /// The batch that the iterator is in, and those of its records that are yet to be yielded.
    batch: Option<Batch>,
    ready: VecDeque<Result<Record, ReadError>>,
}

impl<'a> Reader<'a> {
    /// Reads bytes that are in memory, in any encoding. They are not unpacked.
    pub fn from_bytes(bytes: &'a [u8]) -> Reader<'a> {
        Reader::of(Source::only("-", bytes))
    }

    /// Reads text that is in memory.
    ///
    /// ```
    /// let text = "[Game \"Bushi\"]\n1. e1xe3 *\n\n[GameType \"20\"]\n1. 32-28 *\n";
    /// let records = kifu::Reader::from_text(text).collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(records[1].origin().unwrap().number(), 2);
    /// # Ok::<(), kifu::ReadError>(())
    /// ```
    pub fn from_text(text: &'a str) -> Reader<'a> {
        Reader {
            is_decoded: true,
            ..Reader::from_bytes(text.as_bytes())
        }
    }

    pub(crate) fn of(sources: Sources<'a>) -> Reader<'a> {
        Reader {
            batches: Batches::new(sources, Options::default()),
            threads: None,
            #[cfg(not(target_family = "wasm"))]
            progress: Default::default(),
            keep: Keep::Verdict,
            is_slow: None,
            rules: Vec::new(),
            is_decoded: false,
            scratch: Scratch::default(),
            batch: None,
            ready: VecDeque::new(),
        }
    }

    /// Reads every record as this game, whatever its tags say.
    ///
    /// An option that was set with [`Game::with_rule`], even to its default, overrules a `Rules`
    /// tag. The tag decides the others.
    pub fn with_game(mut self, game: Game) -> Reader<'a> {
        let overrides = &mut self.batches.options.overrides;
        overrides.game = Some(game);
        overrides.rules = game
            .stated_rules()
            .map(|(key, value)| (key.to_owned(), value.to_owned()))
            .chain(self.rules.iter().cloned())
            .collect();
        self
    }

    /// For a part of a file: takes this for the game of untagged records, as
    /// [`CheckedRecord::guessed_game`] gave it for the whole. It stays a guess.
    pub fn with_guess(mut self, game: Game) -> Reader<'a> {
        self.batches.options.guess = Some(game);
        self
    }

    /// Plays under this rule option in the games that have it, whatever the tags say.
    /// It is an error if no game has the option or the value.
    ///
    /// ```
    /// use kifu::Reader;
    ///
    /// let text = "[Game \"Bushi\"]\n1. e1xe3 *\n";
    /// let mut reader = Reader::from_text(text).with_rule("repeat-jump", "free").unwrap();
    /// let game = reader.next().unwrap()?.game().unwrap();
    /// assert!(game.rules().any(|rule| rule == ("repeat-jump", "free")));
    /// assert!(Reader::from_text(text).with_rule("repeat-jump", "often").is_err());
    /// # Ok::<(), kifu::ReadError>(())
    /// ```
    pub fn with_rule(mut self, key: &str, value: &str) -> Result<Reader<'a>, Box<Diagnostic>> {
        super::options::check_rule(key, value)?;
        let rule = (key.to_owned(), value.to_owned());
        self.rules.push(rule.clone());
        self.batches.options.overrides.rules.push(rule);
        Ok(self)
    }

    /// Reads bytes in this encoding, instead of detecting it.
    ///
    /// ```
    /// let bytes: &[u8] = b"[White \"\xc8\xe2\xe0\xed\"]\n[GameType \"25\"]\n1. c3-d4 *\n";
    /// let mut reader = kifu::Reader::new(bytes).with_encoding("windows-1251".parse()?);
    /// assert_eq!(reader.next().unwrap()?.tag("White"), Some("Иван"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_encoding(mut self, encoding: Encoding) -> Reader<'a> {
        if !self.is_decoded {
            self.batches.options.encoding = Some(encoding.0);
        }
        self
    }

    /// Calls the source by this name, whose extension may tell the game of untagged records.
    pub fn with_name(mut self, name: &str) -> Reader<'a> {
        self.batches.name = Some(name.to_owned());
        self
    }

    /// Calls `tell` once for each file whose encoding is guessed, with its name and the guess.
    ///
    /// ```
    /// let mut guess = String::new();
    /// let bytes = b"[Event \"\xd7\xe5\xec\xef\xe8\xee\xed\xe0\xf2\"] 1. c3-d4 *";
    /// let reader = kifu::Reader::from_bytes(bytes);
    /// reader.on_guess(|_, encoding| guess = encoding.to_string()).count();
    /// assert_eq!(guess, "windows-1251");
    /// ```
    pub fn on_guess(mut self, tell: impl FnMut(&str, Encoding) + Send + 'a) -> Reader<'a> {
        self.batches.on_guess = Some(Box::new(tell));
        self
    }

    /// Keeps the moves of each [`CheckedRecord`], for a caller that builds or writes most of them.
    /// That spares a second replay.
    pub fn keeping_moves(mut self) -> Reader<'a> {
        self.keep = Keep::Moves;
        self
    }

    /// For work that takes long on one record, such as a search. Each record whose number in its
    /// file `is_slow` goes to a thread by itself, so that a small file keeps all cores busy too.
    pub fn with_slow_records(mut self, is_slow: impl Fn(usize) -> bool + Send + 'a) -> Reader<'a> {
        self.is_slow = Some(Box::new(is_slow));
        self
    }

    /// Checks the records on several threads, and calls `map` with each there. `receive` gets the
    /// results in the order of the input, and the same errors as the iterator yields.
    /// The first error that it returns ends the run. Memory doesn't grow with the input.
    ///
    /// ```
    /// let mut plies = 0;
    /// kifu::Reader::open("fixtures/international.pdn").map_in_order(
    ///     |record| record.plies(),
    ///     |result| result.map(|more| plies += more),
    /// )?;
    /// assert!(plies > 0);
    /// # Ok::<(), kifu::ReadError>(())
    /// ```
    pub fn map_in_order<T: Send, E: Send>(
        self,
        map: impl Fn(CheckedRecord) -> T + Sync,
        receive: impl FnMut(Result<T, ReadError>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let keep = self.keep;
        let work = |loaded: &mut Loaded, results: &mut Vec<Result<T, ReadError>>| {
            loaded.check_each(keep, |record| {
                results.push(record.require_readable().map(|()| map(record)));
            });
        };
        self.run_in_order(work, receive)
    }

    /// Hands what `work` makes of each batch to `receive`, with the errors of whole files.
    pub(super) fn run_in_order<T: Send, E: Send>(
        self,
        work: impl Fn(&mut Loaded, &mut Vec<Result<T, ReadError>>) + Sync,
        mut receive: impl FnMut(Result<T, ReadError>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.run(work, |step| match step {
            Folded::Records(_, results) => results.drain(..).try_for_each(&mut receive),
            Folded::End { file, trouble, .. } => match trouble {
                Some(trouble) => receive(Err(ReadError::of_file(file, trouble))),
                None => Ok(()),
            },
        })
    }

    /// Reads the next file whole, to be edited, and calls `visit` with each record on the way.
    /// A file that the iterator has begun is passed over. An empty file has zero records.
    pub fn next_file(
        &mut self,
        visit: impl FnMut(CheckedRecord),
    ) -> Option<Result<RecordFile, ReadError>> {
        self.ready.clear();
        self.batches.skip_begun_file();
        let first = self.batches.next()?;
        let inputs = std::iter::once(first).chain(&mut self.batches);
        Some(Document::read(inputs, Keep::Verdict, visit).map(RecordFile::of))
    }

    /// Runs the thread pipeline over the records that haven't been yielded.
    pub(crate) fn run<S: Default + Send, E: Send>(
        mut self,
        work: impl Fn(&mut Loaded, &mut S) + Sync,
        mut commit: impl FnMut(Folded<S>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        if !self.ready.is_empty()
            && let Some(batch) = &self.batch
        {
            let mut loaded = batch.load(&mut self.scratch, 0);
            loaded.first_number = self.batches.records_read - loaded.len() + 1;
            loaded.first_wanted = loaded.len() - self.ready.len();
            let mut state = S::default();
            work(&mut loaded, &mut state);
            commit(Folded::Records(batch, &mut state))?;
        }
        let records = self.batches.records_read;
        self.batches.shares = self.is_slow.map(|is_slow| Shares::new(is_slow, records));
        run(self.batches, self.threads, work, commit)
    }

    fn build_records(&mut self, batch: Batch) {
        let mut loaded = batch.load(&mut self.scratch, self.batches.records_read + 1);
        self.batches.records_read += loaded.len();
        for index in loaded.indices() {
            self.ready
                .push_back(loaded.with_tree(index, |record| record.try_into_record()));
        }
        self.batch = Some(batch);
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.batches.next()? {
                Input::Batch(batch) => self.build_records(batch),
                Input::End { file, trouble } => {
                    let records = std::mem::take(&mut self.batches.records_read);
                    let no_record = (records == 0).then_some(NO_RECORD);
                    if let Some(reason) = trouble.as_deref().or(no_record) {
                        return Some(Err(ReadError::of_file(&file.origin.name, reason)));
                    }
                }
            }
        }
        self.ready.pop_front()
    }
}

/// Reads text that holds exactly one record, legal or not.
///
/// ```
/// let record: kifu::Record = "[Game \"Bushi\"]\n1. e1xe3 *".parse()?;
/// assert!(record.is_valid());
/// assert_eq!(record.to_string(), record.to_text());
/// # Ok::<(), kifu::ReadError>(())
/// ```
impl FromStr for Record {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Record, ReadError> {
        let mut reader = Reader::from_text(text);
        let record = reader
            .next()
            .unwrap_or_else(|| Err(ReadError::of_file("-", NO_RECORD)))?;
        match reader.next() {
            None => Ok(record),
            Some(_) => Err(ReadError::SeveralRecords),
        }
    }
}
