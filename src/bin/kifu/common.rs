//! The flags that all commands take, and the reading that they set up.

use super::{Console, Failure, Outcome, Status};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;
use kifu::check::Overrides;
use kifu::files::guard::Target;
use kifu::files::input::{Origin, Progress, Sources};
use kifu::files::read::{self, Batches, Entry, Loaded, Options, Step};
use kifu::unstable::{count, list, quoted};
use kifu::{Game, Position};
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
    #[arg(long, global = true, value_name = "LABEL", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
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

fn game_parser() -> impl TypedValueParser<Value = Game> {
    PossibleValuesParser::new(Game::all().map(Game::name))
        .try_map(|name| Game::named(&name).ok_or("no such game"))
}

fn parse_rule(text: &str) -> Result<(String, String), String> {
    let (key, value) = text
        .split_once('=')
        .ok_or("a rule option is written KEY=VALUE, such as repeat-jump=free")?;
    let (key, value) = (key.trim(), value.trim());
    let has_key = |game: &Game| {
        game.rules()
            .any(|(known, _)| known.eq_ignore_ascii_case(key))
    };
    let Some(game) = Game::all().find(has_key) else {
        let mut keys: Vec<_> = Game::all()
            .flat_map(Game::rules)
            .map(|(key, _)| quoted(key))
            .collect();
        keys.sort();
        keys.dedup();
        return Err(format!("the rule options are {}", list(keys, "and")));
    };
    game.with_rule(key, value)
        .map_err(|fault| fault.message().to_owned())?;
    Ok((key.to_owned(), value.to_owned()))
}

fn parse_encoding(label: &str) -> Result<&'static Encoding, &'static str> {
    let labels = [
        label.to_owned(),
        label.replace(['-', '_'], ""),
        label.replace('_', "-"),
        label.replace("16", "-16"),
    ];
    let encoding = labels
        .iter()
        .find_map(|label| Encoding::for_label_no_replacement(label.as_bytes()));
    encoding.ok_or("labels are those of the web, such as utf-8, utf-16le, windows-1251, windows-1252 and cp866")
}

impl Common {
    pub fn options(&self) -> Options {
        Options {
            overrides: Overrides {
                game: self.game,
                rules: self.rules.clone(),
            },
            encoding: self.encoding,
        }
    }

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

    pub fn batches(&self, paths: Vec<PathBuf>, progress: Progress) -> Batches<'static> {
        Batches::new(Sources::of_paths(paths, progress), self.options())
    }

    /// The file that `-o` names. Make this before the inputs are read.
    pub fn target(&self, output: &Path, inputs: &[impl AsRef<Path>]) -> Target {
        let target = Target::output(output, self.options()).with_threads(self.threads());
        if inputs
            .iter()
            .any(|input| is_same_file(input.as_ref(), output))
        {
            target.also_input()
        } else {
            target
        }
    }

    /// The records of a path that must hold one file of them.
    pub fn batches_of_one_file(&self, path: &Path) -> Outcome<Batches<'static>> {
        Ok(Batches::new(
            Sources::of_one_file(one_file(path)?),
            self.options(),
        ))
    }

    /// Works through the records of some paths. `commit` gets each batch's result in order, and
    /// each file's end. What is wrong with a whole file is reported here.
    pub fn run<S: Default + Send>(
        &self,
        paths: &[PathBuf],
        console: &mut Console,
        work: impl Fn(&mut Loaded, &mut S) + Sync,
        mut commit: impl FnMut(&mut Console, Step<S>) -> Outcome + Send,
    ) -> Outcome {
        let paths = or_standard_input(paths, console);
        let progress = console.begin_work(&paths);
        let outcome = read::run(
            self.batches(paths, progress),
            || self.threads(),
            work,
            |step| {
                if let Step::End {
                    file,
                    trouble: Some(trouble),
                } = step
                {
                    console.trouble(format_args!("{}: {trouble}", file.origin.name));
                }
                console.show_progress();
                commit(console, step)
            },
        );
        console.end_work();
        outcome
    }

    /// Finds one record, and reads no further.
    pub fn with_record<T: Send>(
        &self,
        path: Option<&Path>,
        number: usize,
        console: &mut Console,
        visit: impl Fn(Entry) -> T + Sync,
    ) -> Outcome<T> {
        let paths: Vec<_> = path.map(one_file).transpose()?.into_iter().collect();
        let (mut found, mut records) = (None, 0);
        let work = |loaded: &mut Loaded, (value, length): &mut (Option<T>, usize)| {
            *length = loaded.len();
            *value = number
                .checked_sub(loaded.first_number)
                .filter(|index| index < length)
                .map(|index| loaded.with_entry(index, true, &visit));
        };
        let outcome = self.run(&paths, console, work, |_, step| match step {
            Step::Batch(_, (value, length)) => {
                (found, records) = (value.take(), records + *length);
                if found.is_some() {
                    Err(Failure::Done)
                } else {
                    Ok(())
                }
            }
            Step::End {
                trouble: Some(_), ..
            } => Err(Failure::Done),
            Step::End { file, .. } => {
                Err(no_such_record(&file.origin.name, number, records).into())
            }
        });
        found.ok_or_else(|| outcome.err().unwrap_or(Failure::Done))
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

pub(super) fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize()
        .is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// The path at which `-w` can write.
pub(super) fn rewritable(origin: &Origin) -> Outcome<&Path> {
    let what = if origin.name == "-" {
        "standard input"
    } else {
        "a packed file or a pipe"
    };
    origin
        .plain_file
        .as_deref()
        .ok_or_else(|| format!("{}: {what} can't be rewritten in place", origin.name).into())
}

pub(super) fn parse_record_number(text: &str) -> Result<usize, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|&number| number > 0)
        .ok_or("records are counted from 1")
}

/// What a record means for the exit code.
pub(super) fn status_of(entry: &Entry) -> Status {
    // JSON that isn't kifu's can't be judged at all.
    let is_bad_json = |fault: &kifu::Diagnostic| fault.code() == kifu::Code::BadJson;
    if entry.verdict.is_valid() {
        Status::Well
    } else if entry.is_lost && entry.verdict.diagnostics.iter().any(is_bad_json) {
        Status::Trouble
    } else {
        Status::Faults
    }
}
