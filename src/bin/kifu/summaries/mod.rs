//! `kifu tree` and `kifu stats`, and what they share.

mod players;
pub(super) mod stats;
mod table;
pub(super) mod tree;

use crate::{Console, Outcome};
use kifu::diagnostic::words::{count, grouped};
use kifu::render::write_row;
use kifu::{ReadError, Replayed, Results, Side};
use serde::Serialize;

const JSON_VERSION: u32 = 1;

/// How many records were read, for the summary.
#[derive(Default)]
struct Reading {
    records: usize,
    in_part: usize,
}

impl Reading {
    /// Takes note of one record, or reports why there is none. The run goes on.
    fn note(&mut self, read: Result<Replayed, ReadError>, console: &mut Console) -> Outcome {
        /// Asking the clock for every record would cost more than counting it.
        const RECORDS_PER_PROGRESS: usize = 64;
        let replayed = match read {
            Ok(replayed) => replayed,
            Err(error) => {
                console.trouble(error);
                return Ok(());
            }
        };
        self.records += 1;
        self.in_part += usize::from(replayed == Replayed::InPart);
        if self.records.is_multiple_of(RECORDS_PER_PROGRESS) {
            console.show_progress();
        }
        Ok(())
    }

    fn summary(&self) -> String {
        let records = count(self.records, "record");
        match self.in_part {
            0 => format!("{records} read"),
            some => format!(
                "{records} read, {} only in part (`kifu check` says why)",
                grouped(some)
            ),
        }
    }
}

#[derive(Serialize)]
struct ResultsJson {
    games: usize,
    black: usize,
    white: usize,
    draws: usize,
}

impl From<Results> for ResultsJson {
    fn from(results: Results) -> ResultsJson {
        ResultsJson {
            games: results.games(),
            black: results.wins(Side::Black),
            white: results.wins(Side::White),
            draws: results.draws(),
        }
    }
}

/// A row of texts, and then of figures or their headings.
fn push_csv(out: &mut Vec<u8>, texts: &[&str], figures: &[impl ToString]) {
    let figures: Vec<String> = figures.iter().map(ToString::to_string).collect();
    let figures = figures.iter().map(String::as_str);
    write_row(texts.iter().copied().chain(figures), out);
}
