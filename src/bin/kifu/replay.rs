//! `kifu replay`

use super::common::{no_such_record, one_file, parse_record_number};
use super::show::Show;
use super::{Common, Console, Outcome};
use crate::replayer::{self, App, OpenFile};
use clap::Args;
use kifu::unstable::{Look, NO_RECORD, describe, game_by_file_name};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

/// Step through, annotate and record games in the terminal; `?` there lists the keys
#[derive(Args)]
#[command(
    after_help = "Examples:\n  kifu replay games.pdn --record 3\n  kifu replay --new club.bushi"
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
    /// Add a new record to the file, which need not exist yet
    #[arg(long, requires = "path", conflicts_with_all = ["record", "ply"])]
    new: bool,
}

impl Replay {
    pub fn run(self, common: &Common, console: &mut Console) -> Outcome {
        let path = self
            .path
            .as_deref()
            .map(one_file)
            .transpose()?
            .filter(|path| path.as_os_str() != "-");
        if !console.is_terminal && self.new {
            return Err("recording a game needs a terminal".into());
        }
        if !console.is_terminal {
            return Show::all_from(path, self.record, self.ply).run(common, console);
        }
        if path.is_none() && std::io::stdin().is_terminal() {
            return Err("name a file to replay".into());
        }
        let look = Look {
            ascii: console.look.ascii || lacks_unicode(),
            ..console.look
        };
        let app = match &path {
            Some(path) if self.new => new_record(path, common, look)?,
            _ => self.open(path.as_deref(), common, look)?,
        };
        super::signals::clean_up_on_hangup();
        replayer::run(app)
            .map_err(|error| format!("can't use the terminal: {}", describe(&error)).into())
    }

    fn open(&self, path: Option<&Path>, common: &Common, look: Look) -> Outcome<App> {
        let open_file = OpenFile::read(common.reader(&[path.unwrap_or(Path::new("-"))]))?;
        match open_file.len() {
            0 => Err(format!("{}: {NO_RECORD}", open_file.name()).into()),
            records if records < self.record => {
                Err(no_such_record(&open_file.name(), self.record, records).into())
            }
            _ => App::open(open_file, self.record - 1, self.ply, look).ok_or(
                format!(
                    "record {} has no ply {}",
                    self.record,
                    self.ply.unwrap_or(0)
                )
                .into(),
            ),
        }
    }
}

fn new_record(path: &Path, common: &Common, look: Look) -> Outcome<App> {
    let name = path.display().to_string();
    let game = common
        .game
        .or(game_by_file_name(&name))
        .map(|game| common.ruled(game))
        .transpose()?;
    let open_file = if path.exists() {
        // The flags are for the new record. The file's others keep their own games.
        OpenFile::read(common.reader_by_tags(&[path]))?
    } else {
        OpenFile::new(path)
    };
    Ok(App::record(open_file, game, look))
}

/// A locale that is set, and is not UTF-8, means a terminal that may show nothing else.
fn lacks_unicode() -> bool {
    let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
    locale.is_some_and(|locale| !locale.to_lowercase().contains("utf"))
}
