//! `kifu find`

mod filters;

use super::output::Output;
use super::{Common, Console, Failure, Outcome, Status, list};
use clap::{Args, ValueEnum};
pub(super) use filters::Filters;
use kifu::diagnostic::words::{count, grouped, printable};
use kifu::document::{WriteOptions, Written};
use kifu::query::{Extent, Finding};
use kifu::record::write_json_line;
use kifu::{CheckedRecord, FilterError, ReadError, SaveError};
use serde::Serialize;
use std::path::PathBuf;

/// How many bytes of lines are gathered before they are printed.
const BUFFER: usize = 16 << 10;
const JSON_VERSION: u32 = 1;

/// Print the records that pass every filter: by tags, position, pattern, material or move
#[derive(Args)]
#[command(after_help = "\
Examples:
  kifu find archive.pdn --player tinsley --date 1950..1959 --format list
  kifu find archive.pdn --material W3K:B2K --either-side --mark | kifu replay
  kifu find club.bushi --pattern BGe5,d6 --count

It exits with 1 if no record passes.")]
pub(super) struct Find {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
    /// What to print of each record
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Print only how many records pass
    #[arg(long, conflicts_with = "mark")]
    count: bool,
    /// Take the records that don't pass
    #[arg(long, conflicts_with = "mark")]
    invert: bool,
    /// Put a comment at each position that matches, or before each move, where `replay` and the page open
    #[arg(long)]
    mark: bool,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let `-o` replace an input with only some of its records
    #[arg(long, requires = "output")]
    force: bool,
    #[command(flatten)]
    filters: Filters,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Its own text
    #[value(alias = "pdn")]
    Text,
    /// Its line of `kifu list`
    List,
    /// A line with its file, its number and the plies that match
    Json,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    version: u32,
    file: &'a str,
    record: usize,
    plies: Vec<usize>,
}

/// What one record adds to the output.
enum Entry {
    Counted,
    Record(Written),
    Line(Vec<u8>),
}

struct Searched {
    entry: Option<Entry>,
    is_partial: bool,
    fit: Option<Result<(), Box<FilterError>>>,
}

#[derive(Default)]
struct Tally {
    records: usize,
    found: usize,
    partial: usize,
    /// How many records are of a game that the filter fits, and how many of another.
    fitting: usize,
    unfitting: usize,
    first_misfit: Option<Box<FilterError>>,
}

impl Find {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let filter = self.filters.filter(common)?;
        if self.mark && self.format != Format::Text {
            return Err(
                "`--mark` writes into a record's text, so it goes with `--format text`".into(),
            );
        }
        let mut line_file = common.target(self.output.as_deref(), &self.paths);
        let record_file = line_file.take_if(|_| self.format == Format::Text && !self.count);
        if let Some(input) = line_file.as_ref().filter(|target| target.is_input()) {
            return Err(Failure::refused(input.name(), SaveError::Input));
        }
        let mut output = Output::new(record_file, WriteOptions::default(), console)?;
        if self.force {
            output.writer.force();
        }
        let options = output.options();
        let extent = if self.mark || self.format == Format::Json {
            Extent::All
        } else {
            Extent::First
        };
        let (mut tally, mut lines) = (Tally::default(), Vec::new());
        common.read(&self.paths, console, |reader, console| {
            let map = |record: CheckedRecord, finding: Finding| Searched {
                entry: (finding.passes != self.invert)
                    .then(|| self.entry(record, &finding, &options)),
                is_partial: finding.is_partial,
                fit: finding
                    .fit
                    .map(|fit| fit.map_err(|misfit| misfit.clone().into())),
            };
            let receive = |searched: Result<Searched, ReadError>| -> Outcome {
                console.show_progress();
                match searched.map(|searched| tally.add(searched)) {
                    Ok(None | Some(Entry::Counted)) => {}
                    Ok(Some(Entry::Record(record))) => {
                        output.write(|writer| writer.push_written(&record))?;
                    }
                    Ok(Some(Entry::Line(line))) => lines.extend(line),
                    Err(error) => console.trouble(error),
                }
                if line_file.is_none() && lines.len() >= BUFFER {
                    console.print(std::mem::take(&mut lines))?;
                }
                Ok(())
            };
            reader.search(&filter, extent, map, receive)
        })?;

        if let Some(misfit) = &tally.first_misfit
            && tally.fitting == 0
        {
            return Err(misfit.to_string().into());
        }
        if self.count {
            lines = format!("{}\n", tally.found).into_bytes();
        }
        match (&self.output, line_file) {
            (Some(path), _) if tally.found == 0 && !self.count && path.is_file() => {
                console.note(format_args!(
                    "{}: left as it is, since no record passes",
                    path.display()
                ));
            }
            (_, Some(target)) => console.write_file(target, &lines)?,
            (_, None) => {
                console.print(lines)?;
                output.finish(console)?;
            }
        }
        console.note(tally.summary());
        if tally.found == 0 {
            console.raise(Status::Faults);
        }
        Ok(())
    }

    fn entry(&self, record: CheckedRecord, finding: &Finding, options: &WriteOptions) -> Entry {
        match self.format {
            _ if self.count => Entry::Counted,
            Format::Text if self.mark => Entry::Record(options.pass_on_marked(record, finding)),
            Format::Text => Entry::Record(options.pass_on(record)),
            Format::List if self.paths.len() > 1 || record.is_in_found_file() => Entry::Line(
                format!("{} {}", printable(record.file()), list::line(&record, &[])).into(),
            ),
            Format::List => Entry::Line(list::line(&record, &[]).into()),
            Format::Json => {
                let found = JsonLine {
                    version: JSON_VERSION,
                    file: record.file(),
                    record: record.number(),
                    plies: finding.plies(),
                };
                let mut line = Vec::new();
                write_json_line(&mut line, &found);
                Entry::Line(line)
            }
        }
    }
}

impl Tally {
    fn add(&mut self, searched: Searched) -> Option<Entry> {
        self.records += 1;
        self.found += usize::from(searched.entry.is_some());
        self.partial += usize::from(searched.is_partial);
        match searched.fit {
            Some(Ok(())) => self.fitting += 1,
            Some(Err(misfit)) => {
                self.unfitting += 1;
                self.first_misfit.get_or_insert(misfit);
            }
            None => {}
        }
        searched.entry
    }

    fn summary(&self) -> String {
        let mut summary = format!(
            "Found {} of {}",
            grouped(self.found),
            count(self.records, "record")
        );
        if self.partial > 0 {
            summary += &format!(
                "; {} searched only in part, up to a fault",
                grouped(self.partial)
            );
        }
        if self.unfitting > 0 {
            summary += &format!(
                "; {} of a game that the filters don't fit",
                grouped(self.unfitting)
            );
        }
        summary + "."
    }
}
