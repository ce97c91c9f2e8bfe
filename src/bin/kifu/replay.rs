//! `kifu replay`

use super::common::{names_a_file, one_file, parse_record_number};
use super::show::Show;
use super::{Common, Console, Outcome};
use crate::replayer::{self, App, Journal, OpenFile};
use clap::Args;
use kifu::document::{NO_RECORD, describe, game_by_file_name};
use kifu::render::Look;
use kifu::{Game, OpeningTree, ReadError, Reader};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

/// Step through, annotate and record games in the terminal; `?` there lists the keys
#[derive(Args)]
#[command(
    after_help = "Examples:\n  kifu replay games.pdn --record 3\n  kifu replay problems.pdn --hide\n  kifu replay --new club.bushi\n  kifu replay --new problems.pdn --fen W:W32,37:B22\n  kifu replay mine.pdn --book archive/"
)]
pub(super) struct Replay {
    /// A file [default: standard input]
    path: Option<PathBuf>,
    /// Which record to open, counted from 1
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_record_number)]
    record: usize,
    /// Start after this many plies [default: at the first mark of `find --mark`, or else 0]
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Start with the coming moves hidden, to guess them
    #[arg(long, conflicts_with = "new")]
    hide: bool,
    /// Add a new record to the file, which need not exist yet
    #[arg(long, requires = "path", conflicts_with_all = ["record", "ply"])]
    new: bool,
    /// Start the new record in this position
    #[arg(long, requires = "new")]
    fen: Option<String>,
    /// Show what the games of this file or folder played in each position; may be repeated
    #[arg(long, value_name = "PATH")]
    book: Vec<PathBuf>,
}

impl Replay {
    pub fn run(self, common: &Common, console: &mut Console) -> Outcome {
        let path = self
            .path
            .as_deref()
            .map(one_file)
            .transpose()?
            .filter(|path| names_a_file(path));
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        let has_screen = console.is_terminal() && !is_dumb;
        if !has_screen && self.new {
            return Err("recording a game needs a terminal that can draw a screen".into());
        }
        if !has_screen && self.hide {
            return Err("guessing the moves needs a terminal that can draw a screen".into());
        }
        if !has_screen {
            if !self.book.is_empty() {
                console.note("The book is shown only on a screen. `kifu tree` prints its moves.");
            }
            return Show::all_from(path, self.record, self.ply).run(common, console);
        }
        if path.is_none() && std::io::stdin().is_terminal() {
            return Err("name a file to replay".into());
        }
        let look = Look {
            ascii: console.look.ascii || lacks_unicode(),
            ..console.look
        };
        let journal = Journal::of(path.as_deref());
        let app = match &path {
            Some(path) if self.new => new_record(path, journal, self.fen.as_deref(), common, look)?,
            // The game may have been cut short before it was ever saved.
            Some(path) if !path.exists() && journal.has_work_to_offer() => {
                App::blank(OpenFile::new(path), journal, look)
            }
            _ => self.open(path.as_deref(), journal, common, look)?,
        };
        let app = app.with_book(self.read_book(common, console)?);
        replayer::run(app.with_moves_hidden(self.hide))
            .map_err(|error| format!("can't use the terminal: {}", describe(&error)).into())
    }

    fn read_book(&self, common: &Common, console: &mut Console) -> Outcome<Option<OpeningTree>> {
        if self.book.is_empty() {
            return Ok(None);
        }
        let reader = if self.new {
            common.by_tags(Reader::open_all(&self.book))
        } else {
            common.reader(&self.book)
        };
        let mut tree = OpeningTree::new();
        console.begin_work(vec![reader.progress()]);
        let outcome = reader.add_to_tree(&mut tree, |read| {
            console.show_progress();
            read.map(drop)
        });
        console.end_work();
        outcome?;
        Ok(Some(tree))
    }

    fn open(
        &self,
        path: Option<&Path>,
        journal: Journal,
        common: &Common,
        look: Look,
    ) -> Outcome<App> {
        let open_file = OpenFile::read(common.reader(&[path.unwrap_or(Path::new("-"))]))?;
        common.require_rules_fit()?;
        match open_file.len() {
            0 if journal.has_work_to_offer() => Ok(App::blank(open_file, journal, look)),
            0 => Err(format!("{}: {NO_RECORD}", open_file.name()).into()),
            records if records < self.record => {
                Err(ReadError::no_such_record(open_file.name(), self.record, records).into())
            }
            _ => App::open(open_file, journal, self.record - 1, self.ply, look).ok_or_else(|| {
                let ply = self.ply.unwrap_or(0);
                format!("record {} has no ply {ply}", self.record).into()
            }),
        }
    }
}

fn new_record(
    path: &Path,
    journal: Journal,
    fen: Option<&str>,
    common: &Common,
    look: Look,
) -> Outcome<App> {
    let fen = fen.filter(|fen| !fen.eq_ignore_ascii_case("start"));
    let fitting = |game: Game| -> Outcome<Game> {
        let game = common.ruled(game)?;
        fen.map(|fen| game.position(fen)).transpose()?;
        Ok(game)
    };
    let games = match common
        .game
        .or(game_by_file_name(&path.display().to_string()))
    {
        Some(game) => vec![fitting(game)?],
        None => Game::all().filter_map(|game| fitting(game).ok()).collect(),
    };
    if games.is_empty() {
        let cause = match fen {
            Some(_) => "the FEN is no position of any game",
            None => "no game has all these rule options",
        };
        return Err(format!("{cause}; name one with `--game` to see why").into());
    }
    let open_file = if path.exists() {
        // The flags are for the new record. The file's others keep their own games.
        OpenFile::read(common.by_tags(Reader::open(path)))?
    } else {
        OpenFile::new(path)
    };
    Ok(App::blank(open_file, journal, look).with_new_record(games, fen))
}

/// A locale that is set, and is not UTF-8, means a terminal that may show nothing else.
fn lacks_unicode() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    locale.is_some_and(|locale| !locale.to_lowercase().contains("utf"))
}
