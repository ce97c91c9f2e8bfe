//! `kifu find`

mod filters;

use super::{Common, Console, Failure, Outcome, Status, list, signals};
use crate::common::{is_an_input, names_a_file};
use clap::{Args, ValueEnum};
use filters::Filters;
use kifu::unstable::{
    ExportError, Extent, Finding, Inspect, Passage, PassedRecord, RecordSink, Target, count,
    grouped, marked, printable, search, write_json_value,
};
use kifu::{CheckedRecord, FilterError, ReadError};
use serde::Serialize;
use std::path::{Path, PathBuf};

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
    /// Put a comment at each ply that matches, where `replay` and the page open
    #[arg(long)]
    mark: bool,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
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
    Record(PassedRecord),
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
        let read_as = common.game.map(|game| common.ruled(game).unwrap_or(game));
        let filter = self
            .filters
            .filter(read_as)
            .map_err(|error| error.to_string())?;
        let output = self.output.as_deref().filter(|path| names_a_file(path));
        let (record_file, line_file) = self.targets(output, common)?;
        if let Some(output) = output {
            crate::common::warn_if_selecting_in_place(output, &self.paths, console);
        }
        let mut sink = RecordSink::new(record_file)?;
        let passage = sink.passage();
        let extent = if self.mark || self.format == Format::Json {
            Extent::All
        } else {
            Extent::First
        };
        let (mut tally, mut lines) = (Tally::default(), Vec::new());
        common.read(&self.paths, console, |reader, console| {
            let map = |record: CheckedRecord, finding: Finding| Searched {
                entry: (finding.passes != self.invert)
                    .then(|| self.entry(record, &finding, passage)),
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
                        sink.write(&record, |bytes| console.print_records(bytes))?;
                    }
                    Ok(Some(Entry::Line(line))) => lines.extend(line),
                    Err(error) => {
                        console.trouble(error);
                        sink.note_unread_input();
                    }
                }
                if line_file.is_none() && lines.len() >= BUFFER {
                    console.print(std::mem::take(&mut lines))?;
                }
                Ok(())
            };
            search(reader, &filter, extent, map, receive)
        })?;

        if let Some(misfit) = &tally.first_misfit
            && tally.fitting == 0
        {
            return Err(misfit.to_string().into());
        }
        if self.count {
            lines = format!("{}\n", tally.found).into_bytes();
        }
        match (output, line_file) {
            (Some(path), _) if tally.found == 0 && !self.count && path.is_file() => {
                console.note(format_args!(
                    "{}: left as it is, since no record passes",
                    path.display()
                ));
            }
            (_, Some(target)) => write_lines(target, &lines, console)?,
            (_, None) => {
                console.print(lines)?;
                let warnings = sink.finish::<Failure>(|bytes| console.print_records(bytes))?;
                console.replaced(output.unwrap_or(Path::new("-")).display(), Ok(warnings))?;
            }
        }
        console.note(tally.summary());
        if tally.found == 0 {
            console.raise(Status::Faults);
        }
        Ok(())
    }

    /// The file for records, or the one for lines about them.
    fn targets(
        &self,
        output: Option<&Path>,
        common: &Common,
    ) -> Outcome<(Option<Target>, Option<Target>)> {
        if self.mark && self.format != Format::Text {
            return Err(
                "`--mark` writes into a record's text, so it goes with `--format text`".into(),
            );
        }
        let Some(output) = output else {
            return Ok((None, None));
        };
        signals::clean_up_on_termination();
        if self.format == Format::Text && !self.count {
            return Ok((Some(common.target(output, &self.paths)), None));
        }
        if is_an_input(output, &self.paths) {
            return Err(ExportError::OwnInputLost(output.display().to_string()).into());
        }
        Ok((None, Some(Target::for_other_text(output))))
    }

    fn entry(&self, record: CheckedRecord, finding: &Finding, passage: Passage) -> Entry {
        match self.format {
            _ if self.count => Entry::Counted,
            Format::Text if self.mark => Entry::Record(marked(record, finding, passage)),
            Format::Text => Entry::Record(PassedRecord::of(record, passage)),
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
                write_json_value(&mut line, &found);
                line.push(b'\n');
                Entry::Line(line)
            }
        }
    }
}

fn write_lines(target: Target, lines: &[u8], console: &mut Console) -> Outcome {
    let name = target.name().to_owned();
    if console.has_had_trouble() && Path::new(&name).is_file() {
        return Err(ExportError::InputUnread(name).into());
    }
    console.replaced(name, target.write_other_text(lines))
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
