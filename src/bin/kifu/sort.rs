//! `kifu sort`

use super::output::Output;
use super::{Common, Console, Outcome, tidy};
use clap::Args;
use kifu::SortKey;
use kifu::diagnostic::words::count;
use kifu::document::WriteOptions;
use std::path::PathBuf;

/// Print records in order of date, event, round or other keys
#[derive(Args)]
#[command(after_help = "Example:\n  kifu sort games.pdn --by event,round -o games.pdn")]
pub(super) struct Sort {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
    /// Any of date, event, site, round, black, white, result, plies, variant and tag:NAME
    #[arg(
        long,
        value_name = "KEYS",
        value_delimiter = ',',
        default_value = "date,event,round"
    )]
    by: Vec<SortKey>,
    /// Write to this file, which may be an input
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Sort {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let target = common.target(self.output.as_deref(), &self.paths);
        let output = Output::new(target, WriteOptions::default(), console)?;
        let options = output.options();
        let (records, guesses) =
            tidy::read(&self.paths, &options, common, console, |tidying, reader| {
                tidying.sort(reader, &self.by)
            })?;
        if guesses > 0 {
            console.warn(format_args!(
                "in {}, nothing tells the day from the month; the day is taken to come first",
                count(guesses, "date")
            ));
        }
        output.write_all(records.records(), console)
    }
}
