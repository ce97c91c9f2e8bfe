//! The flags that all commands take, and the reading that they set up.

use super::{Console, Outcome, Status};
use crate::console::Guesses;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use kifu::diagnostic::words::list;
use kifu::document::GamesRead;
use kifu::files::Target;
use kifu::{CheckedRecord, Encoding, Game, Position, Reader};
use std::io::IsTerminal;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread::available_parallelism;

#[derive(Args)]
#[command(next_help_heading = "Options of all commands")]
pub(super) struct Common {
    /// Read every record as this game, such as bushi, whatever its tags say; `kifu --help` lists them
    #[arg(long, global = true, value_name = "NAME", ignore_case = true, hide_possible_values = true, value_parser = game_parser())]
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
    #[arg(skip)]
    pub guesses: Guesses,
    /// They are noted only if a rule option is given.
    #[arg(skip)]
    games_read: GamesRead,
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
    pub fn has_one_thread(&self) -> bool {
        let threads = self.threads.or_else(|| available_parallelism().ok());
        threads.is_none_or(|threads| threads.get() == 1)
    }

    /// `game` under the rule options that were given.
    pub fn ruled(&self, game: Game) -> Outcome<Game> {
        let game = self
            .rules
            .iter()
            .try_fold(game, |game, (key, value)| game.with_rule(key, value));
        game.map_err(|fault| fault.message().into())
    }

    /// An error if records have been read, and none was of a game that has one of the options.
    pub fn require_rules_fit(&self) -> Outcome {
        let games = self.games_read.games();
        let fits_none = |(key, _): &&(String, String)| !games.iter().any(|game| game.has_rule(key));
        match self.rules.iter().find(fits_none) {
            Some((key, value)) if !games.is_empty() => Err(format!(
                "`--rule {key}={value}` fits no record: it is no option of {}",
                list(games.iter().map(|game| game.title().to_owned()), "or")
            )
            .into()),
            _ => Ok(()),
        }
    }

    /// As [`Common::require_rules_fit`], before a command changes the first of several files.
    pub fn require_rules_fit_files(&self, paths: &[PathBuf]) -> Outcome {
        if !self.rules.is_empty() && paths.iter().all(|path| is_on_disk(path)) {
            // The command's own reading reports what can't be read.
            _ = self
                .reader(paths)
                .map_in_order(|_| (), |_| Ok::<(), ()>(()));
        }
        self.require_rules_fit()
    }

    /// The position that `--game` and `--fen` give.
    pub fn position(&self, fen: Option<&str>) -> Outcome<Position> {
        let game = self.ruled(
            self.game
                .ok_or("name the game with `--game`, such as `--game international`")?,
        )?;
        match fen.filter(|fen| !fen.eq_ignore_ascii_case("start")) {
            Some(fen) => Ok(game.position(fen)?),
            None => Ok(game.start()),
        }
    }

    /// Reads the paths as the flags say.
    pub fn reader(&self, paths: &[impl AsRef<Path>]) -> Reader<'static> {
        self.configure(Reader::open_all(paths))
    }

    pub fn configure(&self, reader: Reader<'static>) -> Reader<'static> {
        let mut reader = self.by_tags(reader);
        if let Some(game) = self.game {
            reader = reader.with_game(game);
        }
        for (key, value) in &self.rules {
            reader = reader
                .with_rule(key, value)
                .expect("`parse_rule` has accepted it")
                .noting_games(&self.games_read);
        }
        reader
    }

    /// As [`Common::configure`], but each record keeps its own game and rules.
    pub fn by_tags(&self, reader: Reader<'static>) -> Reader<'static> {
        let guesses = self.guesses.clone();
        let mut reader = reader.on_guess(move |file, encoding| guesses.add(file, encoding));
        if let Some(threads) = self.threads {
            reader = reader.with_threads(threads.get());
        }
        if let Some(encoding) = self.encoding {
            reader = reader.with_encoding(encoding);
        }
        reader
    }

    /// The file that `-o` names, unless that is standard output. Make this before the inputs are
    /// read. With no path, the input is standard input.
    pub fn target(&self, output: Option<&Path>, inputs: &[impl AsRef<Path>]) -> Option<Target> {
        let output = output.filter(|path| names_a_file(path))?;
        crate::signals::clean_up_on_termination();
        let reader = if inputs.is_empty() {
            self.reader(&["-"])
        } else {
            self.reader(inputs)
        };
        Some(Target::for_output(output, &reader))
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
        // What is added to an input would be read again, without end.
        let is_appended_to = |path: &&Path| {
            path.metadata()
                .is_ok_and(|file| file.is_file() && file.len() > 0)
        };
        if Some(Path::new("/dev/stdout"))
            .filter(is_appended_to)
            .is_some_and(|path| Target::for_output(path, &reader).is_input())
        {
            return Err("standard output is one of the inputs; `-o` can replace an input".into());
        }
        console.begin_work(vec![reader.progress()]);
        let outcome = job(reader, console);
        console.end_work();
        outcome.and_then(|done| self.require_rules_fit().map(|()| done))
    }
}

pub(super) fn or_standard_input(paths: &[PathBuf], console: &Console) -> Vec<PathBuf> {
    if !paths.is_empty() {
        return paths.to_vec();
    }
    if std::io::stdin().is_terminal() {
        console.note(typing_hint(std::env::consts::FAMILY));
    }
    vec!["-".into()]
}

fn typing_hint(system: &str) -> String {
    let end = match system {
        "windows" => "Ctrl-Z and Enter, on a new line, end",
        _ => "Ctrl-D ends",
    };
    format!("No path was given, so kifu reads what you type. {end} it.")
}

/// For `-w`.
pub(super) fn require_paths(paths: &[PathBuf]) -> Outcome {
    if paths.is_empty() {
        return Err("`-w` rewrites files, so name one; standard input can't be rewritten".into());
    }
    Ok(())
}

/// False for what can be read only once, such as a pipe.
pub(super) fn is_on_disk(path: &Path) -> bool {
    names_a_file(path) && (path.is_file() || path.is_dir())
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

#[cfg(test)]
mod tests {
    use super::typing_hint;

    #[test]
    fn the_hint_names_the_keys_that_end_input_on_each_system() {
        assert!(typing_hint("windows").contains("Ctrl-Z and Enter"));
        assert!(typing_hint("unix").contains("Ctrl-D"));
    }
}
