//! The flags that all commands take, and the reading that they set up.

use super::{Console, Outcome, Status};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use kifu::unstable::{Folded, Inspect, Progress, Target, count, find_record, fold_in_order};
use kifu::{CheckedRecord, Encoding, Game, Position, Reader};
use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

#[derive(Args)]
#[command(next_help_heading = "Options of all commands")]
pub(super) struct Common {
    /// Read every record as this game, whatever its tags say
    #[arg(long, global = true, value_name = "NAME", ignore_case = true, value_parser = game_parser())]
    pub game: Option<Game>,
    /// Play under this rule option, such as repeat-jump=free, whatever the tags say
    #[arg(long = "rule", global = true, value_name = "KEY=VALUE", value_delimiter = ',', value_parser = parse_rule)]
    rules: Vec<(String, String)>,
    /// Read text in this encoding, such as windows-1251, instead of detecting it
    #[arg(long, global = true, value_name = "LABEL")]
    encoding: Option<Encoding>,
    /// How many threads to use [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// When to use colour; NO_COLOR is honoured
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: clap::ColorChoice,
    /// Draw boards in plain ASCII
    #[arg(long, global = true)]
    pub ascii: bool,
}

pub(super) fn game_parser() -> impl TypedValueParser<Value = Game> {
    PossibleValuesParser::new(Game::all().map(Game::name))
        .try_map(|name| Game::named(&name).ok_or("no such game"))
}

fn parse_rule(text: &str) -> Result<(String, String), String> {
    let (key, value) = text
        .split_once('=')
        .ok_or("a rule option is written KEY=VALUE, such as repeat-jump=free")?;
    let (key, value) = (key.trim(), value.trim());
    // A reader refuses an option that no game has.
    Reader::from_text("")
        .with_rule(key, value)
        .map_err(|fault| fault.message().to_owned())?;
    Ok((key.to_owned(), value.to_owned()))
}

impl Common {
    pub fn threads(&self) -> usize {
        const MOST: usize = 256;
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, |threads| threads.get().min(MOST))
    }

    /// `game` under the rule options that were given.
    pub fn ruled(&self, game: Game) -> Outcome<Game> {
        let game = self
            .rules
            .iter()
            .try_fold(game, |game, (key, value)| game.with_rule(key, value));
        game.map_err(|fault| fault.message().into())
    }

    /// The position that `--game` and `--fen` give.
    pub fn position(&self, fen: Option<&str>) -> Outcome<Position> {
        let game = self.ruled(
            self.game
                .ok_or("name the game with `--game`, such as `--game international`")?,
        )?;
        match fen.filter(|fen| !fen.eq_ignore_ascii_case("start")) {
            Some(fen) => game
                .position(fen)
                .map_err(|fault| format!("{} [{}]", fault.message(), fault.code()).into()),
            None => Ok(game.start()),
        }
    }

    /// Reads the paths as the flags say.
    pub fn reader(&self, paths: &[impl AsRef<Path>]) -> Reader<'static> {
        let mut reader = self.reader_by_tags(paths);
        if let Some(game) = self.game {
            reader = reader.with_game(game);
        }
        for (key, value) in &self.rules {
            reader = reader
                .with_rule(key, value)
                .expect("`parse_rule` has accepted it");
        }
        reader
    }

    /// As [`Common::reader`], but each record keeps its own game and rules.
    pub fn reader_by_tags(&self, paths: &[impl AsRef<Path>]) -> Reader<'static> {
        let mut reader = Reader::open_all(paths);
        if let Some(threads) = self.threads {
            reader = reader.with_threads(threads.get());
        }
        if let Some(encoding) = self.encoding {
            reader = reader.with_encoding(encoding);
        }
        reader
    }

    /// The file that `-o` names. Make this before the inputs are read.
    pub fn target(&self, output: &Path, inputs: &[impl AsRef<Path>]) -> Target {
        Target::for_output(output, inputs, &self.reader(inputs))
    }

    /// Does a job with a reader of the paths, or else of standard input, under a progress bar.
    pub fn read<T>(
        &self,
        paths: &[PathBuf],
        console: &mut Console,
        job: impl FnOnce(Reader, &mut Console) -> Outcome<T>,
    ) -> Outcome<T> {
        let paths = or_standard_input(paths, console);
        let reader = self.reader(&paths);
        console.begin_work(paths, Progress::of(&reader));
        let outcome = job(reader, console);
        console.end_work();
        outcome
    }

    /// Works through the records of some paths. `receive` gets each batch's result in order, and
    /// each file's end. What is wrong with a whole file is reported here.
    pub fn fold<S: Default + Send>(
        &self,
        paths: &[PathBuf],
        console: &mut Console,
        add: impl Fn(CheckedRecord, &mut S) + Sync,
        mut receive: impl FnMut(&mut Console, Folded<S>) -> Outcome + Send,
    ) -> Outcome {
        self.read(paths, console, |reader, console| {
            fold_in_order(reader, add, |folded| {
                if let Folded::End {
                    file,
                    trouble: Some(trouble),
                    ..
                } = folded
                {
                    console.trouble(format_args!("{file}: {trouble}"));
                }
                console.show_progress();
                receive(console, folded)
            })
        })
    }

    /// Finds one record, and reads no further.
    pub fn with_record<T: Send>(
        &self,
        path: Option<&Path>,
        number: usize,
        console: &mut Console,
        visit: impl Fn(CheckedRecord) -> T + Sync,
    ) -> Outcome<T> {
        let path = path.map(one_file).transpose()?;
        self.read(path.as_slice(), console, |reader, console| {
            let show_progress = || console.show_progress();
            Ok(find_record(reader, number, visit, show_progress)?)
        })
    }
}

pub(super) fn no_such_record(file: &str, number: usize, records: usize) -> String {
    format!(
        "{file}: there is no record {number}; it has {}",
        count(records, "record")
    )
}

pub(super) fn or_standard_input(paths: &[PathBuf], console: &Console) -> Vec<PathBuf> {
    if !paths.is_empty() {
        return paths.to_vec();
    }
    if std::io::stdin().is_terminal() {
        console.note("No path was given, so kifu reads what you type. Ctrl-D ends it.");
    }
    vec!["-".into()]
}

pub(super) fn one_file(path: &Path) -> Outcome<PathBuf> {
    if path.is_dir() {
        Err(format!("{}: this is a folder; name one file", path.display()).into())
    } else {
        Ok(path.to_owned())
    }
}

pub(super) fn parse_record_number(text: &str) -> Result<usize, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|&number| number > 0)
        .ok_or("records are counted from 1")
}

/// What a record means for the exit code.
#[inline]
pub(super) fn status_of(record: &CheckedRecord) -> Status {
    if record.is_valid() {
        Status::Well
    } else if record.is_foreign_json() {
        Status::Trouble
    } else {
        Status::Faults
    }
}

/// False for `-`, which stands for standard input or output.
pub(crate) fn names_a_file(path: &Path) -> bool {
    path.as_os_str() != "-"
}

/// Whether `output` exists, and one of the inputs leads to it.
pub(crate) fn is_an_input(output: &Path, inputs: &[PathBuf]) -> bool {
    let Ok(own) = output.canonicalize() else {
        return false;
    };
    inputs
        .iter()
        .any(|input| input.canonicalize().is_ok_and(|input| input == own))
}

/// Warns if a selection of records is about to take the place of a file that it is made from.
pub(crate) fn warn_if_selecting_in_place(output: &Path, inputs: &[PathBuf], console: &Console) {
    if is_an_input(output, inputs) {
        console.warn(format_args!(
            "{} is an input too; once it is replaced, it has only the chosen records",
            output.display()
        ));
    }
}
