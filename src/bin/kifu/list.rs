//! `kifu list`

use super::common::status_of;
use super::{Common, Console, Outcome, Status};
use clap::Args;
use kifu::unstable::{Folded, Inspect, count, printable};
use kifu::{CheckedRecord, Game, TagRole};
use std::path::PathBuf;
use unicode_width::UnicodeWidthStr;

/// Print a line for each record: number, game, players, event, date, result, plies
#[derive(Args)]
#[command(after_help = "Example:\n  kifu list archive.pdn | grep Tinsley")]
pub(super) struct List {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
}

/// What one batch gave.
#[derive(Default)]
struct Listing {
    lines: String,
    status: Status,
}

impl List {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let add = |record: CheckedRecord, listing: &mut Listing| {
            listing.status = listing.status.max(status_of(&record));
            if self.paths.len() > 1 || record.is_in_found_file() {
                listing.lines += &printable(record.file());
                listing.lines.push(' ');
            }
            listing.lines += &line(&record);
        };
        common.fold(&self.paths, console, add, |console, folded| {
            let Folded::Records(listing) = folded else {
                return Ok(());
            };
            console.raise(listing.status);
            console.print(std::mem::take(&mut listing.lines))
        })
    }
}

fn line(record: &CheckedRecord) -> String {
    let players = record.players();
    let result = record.result().map(|result| match record.winner() {
        Some(winner) => format!("{result} {winner}"),
        None => result.to_owned(),
    });
    let columns = [
        (record.game().map(Game::name), 13),
        (players.as_deref(), 30),
        (record.tag_for(TagRole::Event), 22),
        (record.tag_for(TagRole::Date), 10),
        (result.as_deref(), 9),
    ];
    let mut line = format!("{:>5}", record.number());
    for (text, width) in columns {
        let text = printable(text.unwrap_or("?"));
        let padding = usize::saturating_sub(width, text.width());
        line += &format!("  {text}{:padding$}", "");
    }
    line += &format!("  {:>9}", count(record.plies(), "ply"));
    if let Some(fault) = record.findings().iter().find(|fault| fault.is_error()) {
        line += &format!("  error[{}]", fault.code());
    }
    line + "\n"
}
