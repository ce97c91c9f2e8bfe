//! `kifu list`

use super::{Common, Console, Outcome, Status};
use clap::Args;
use kifu::Game;
use kifu::files::read::{Entry, Loaded, Step};
use kifu::record::tags;
use kifu::unstable::{count, printable};
use std::path::PathBuf;
use unicode_width::UnicodeWidthStr;

/// Print a line for each record: number, game, players, event, date, result, plies
#[derive(Args)]
#[command(after_help = "Example:\n  kifu list archive.pdn | grep Tinsley")]
pub(super) struct List {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
}

impl List {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let work = |loaded: &mut Loaded, (out, status): &mut (String, Status)| {
            let origin = &loaded.batch.file.origin;
            let file = (self.paths.len() > 1 || origin.found)
                .then(|| format!("{} ", printable(&origin.name)));
            loaded.check_each(|entry| {
                *status = crate::common::status_of(&entry).max(*status);
                out.extend([file.as_deref().unwrap_or_default(), &line(&entry)]);
            });
        };
        common.run(&self.paths, console, work, |console, step| {
            let Step::Batch(_, (out, status)) = step else {
                return Ok(());
            };
            console.raise(*status);
            console.print(std::mem::take(out))
        })
    }
}

fn line(entry: &Entry) -> String {
    let (verdict, all) = (&entry.verdict, entry.tag_list());
    let tag = |name| tags::find(&all, name).filter(|value| tags::is_known(value));
    let players = tags::players(&all, verdict.game);
    let winner = verdict
        .game
        .zip(verdict.ending.score)
        .and_then(|(game, score)| game.winner_by(score));
    let result = entry
        .result()
        .map(|result| winner.map_or(result.to_owned(), |winner| format!("{result} {winner}")));
    let columns = [
        (verdict.game.map(Game::name), 13),
        (players.as_deref(), 30),
        (tag("Event"), 22),
        (tag("Date"), 10),
        (result.as_deref(), 9),
    ];
    let mut line = format!("{:>5}", entry.number);
    for (text, width) in columns {
        let text = printable(text.unwrap_or("?"));
        line += &format!(
            "  {text}{:padding$}",
            "",
            padding = usize::saturating_sub(width, text.width())
        );
    }
    let fault = verdict
        .diagnostics
        .iter()
        .find(|diagnostic| diagnostic.is_error());
    format!(
        "{line}  {:>9}{}\n",
        count(verdict.plies, "ply"),
        fault
            .map(|fault| format!("  error[{}]", fault.code()))
            .unwrap_or_default()
    )
}
