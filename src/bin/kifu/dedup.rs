//! `kifu dedup`

use super::output::Output;
use super::{Common, Console, Outcome, tidy};
use clap::{Args, ValueEnum};
use kifu::diagnostic::words::{count, grouped, printable};
use kifu::document::WriteOptions;
use kifu::{Duplicate, Origin};
use serde::Serialize;
use std::path::PathBuf;

/// How many lines are printed at a time.
const LINES: usize = 1000;

/// Print each game once, with what all its copies say
#[derive(Args)]
#[command(
    after_help = "Examples:\n  kifu dedup old.pdn new.pdn --list\n  kifu dedup old.pdn new.pdn -o all.pdn"
)]
pub(super) struct Dedup {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
    /// Write to this file, which may be an input
    #[arg(short, long, value_name = "FILE", conflicts_with = "list")]
    output: Option<PathBuf>,
    /// Print the pairs of records that are one game, instead of the games
    #[arg(long)]
    list: bool,
    /// How to print the pairs [default: text]
    #[arg(long, value_enum, requires = "list")]
    format: Option<Format>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// For people
    #[value(alias = "human")]
    Text,
    /// A line for each pair
    Json,
}

#[derive(Serialize)]
struct JsonPair<'a> {
    version: u32,
    kept: JsonOrigin<'a>,
    dropped: JsonOrigin<'a>,
    reason: &'a str,
}

#[derive(Serialize)]
struct JsonOrigin<'a> {
    file: &'a str,
    record: usize,
}

impl JsonOrigin<'_> {
    fn of(origin: &Origin) -> JsonOrigin<'_> {
        JsonOrigin {
            file: origin.file(),
            record: origin.number(),
        }
    }
}

impl Dedup {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let target = common.target(self.output.as_deref(), &self.paths);
        let mut output = Output::new(target, WriteOptions::default(), console)?;
        let options = output.options();
        let (games, found) =
            tidy::read(&self.paths, &options, common, console, |tidying, reader| {
                tidying.dedup(reader)
            })?;
        if self.list {
            for pairs in found.dropped().chunks(LINES) {
                let mut lines = Vec::new();
                pairs.iter().for_each(|pair| self.write(pair, &mut lines));
                console.print(lines)?;
            }
        } else {
            for pair in found.dropped() {
                output.writer.note_origin(pair.copy());
            }
            output.write_all(games.records(), console)?;
        }
        for pair in found.in_doubt() {
            console.warn(format_args!(
                "{} and {} may be one game, but {}; both are kept",
                named(pair.kept()),
                named(pair.copy()),
                pair.reason()
            ));
        }
        let (games, copies) = (games.texts().len(), found.dropped().len());
        console.note(format_args!(
            "{}: {} kept, {}, {} in doubt",
            count(games + copies, "record"),
            grouped(games),
            count(copies, "duplicate"),
            count(found.in_doubt().len(), "pair")
        ));
        Ok(())
    }

    fn write(&self, pair: &Duplicate, out: &mut Vec<u8>) {
        match self.format.unwrap_or(Format::Text) {
            Format::Text => {
                let (copy, kept) = (named(pair.copy()), named(pair.kept()));
                let line = format!("{copy} repeats {kept}: {}", pair.reason());
                out.extend(printable(&line).bytes().chain([b'\n']));
            }
            Format::Json => {
                let pair = JsonPair {
                    version: 1,
                    kept: JsonOrigin::of(pair.kept()),
                    dropped: JsonOrigin::of(pair.copy()),
                    reason: pair.reason(),
                };
                kifu::record::write_json_line(out, &pair);
            }
        }
    }
}

fn named(origin: &Origin) -> String {
    format!("record {} of {}", origin.number(), origin.file())
}
