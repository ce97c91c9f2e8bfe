//! `kifu sort`

use super::{Common, Console, Outcome, tidy};
use clap::Args;
use kifu::SortKey;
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
        let sink = tidy::sink(self.output.as_deref(), &self.paths, common)?;
        let records = tidy::read(
            &self.paths,
            sink.passage(),
            common,
            console,
            |tidying, reader| tidying.sort(reader, &self.by),
        )?;
        tidy::write(sink, &records, console)
    }
}
