//! `kifu list`

use super::common::status_of;
use super::record_numbers::RecordNumbers;
use super::{Common, Console, Outcome, Status};
use clap::{Args, ValueEnum};
use kifu::diagnostic::words::{count, printable};
use kifu::document::Folded;
use kifu::record::write_json_line;
use kifu::render::write_row;
use kifu::{CheckedRecord, Game, Side, TagRole};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::PathBuf;
use unicode_width::UnicodeWidthStr;

/// The columns of `--format csv` that `--tags` replaces.
const USUAL_TAGS: [&str; 4] = ["white", "black", "event", "date"];
/// The width of a tag's column, for people.
const TAG_WIDTH: usize = 22;

/// Print a line for each record: number, game, players, event, date, result, plies
#[derive(Args)]
#[command(
    after_help = "Examples:\n  kifu list archive.pdn\n  kifu list archive.pdn --tags White,Black,Round --format csv"
)]
pub(super) struct List {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
    /// How to print the lines
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    /// Show these tags instead of the players, event and date
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    tags: Vec<String>,
    /// Only these records of each file, such as 1,5,9-12
    #[arg(long, value_name = "LIST")]
    record: Option<RecordNumbers>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Aligned columns
    Text,
    /// A table with a header
    Csv,
    /// A line of JSON for each record
    Json,
}

/// What one batch gave.
#[derive(Default)]
struct Listing {
    lines: Vec<u8>,
    records: usize,
    status: Status,
}

#[derive(Serialize)]
struct JsonLine<'a> {
    version: u32,
    file: &'a str,
    record: usize,
    game: Option<&'static str>,
    tags: BTreeMap<&'a str, Option<&'a str>>,
    result: Option<&'a str>,
    winner: Option<&'static str>,
    plies: usize,
    valid: bool,
}

impl List {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        if self.format == Format::Csv {
            let mut names = vec!["file", "record", "game"];
            names.extend(self.tag_names());
            names.extend(["result", "plies", "valid"]);
            let mut header = Vec::new();
            write_row(names, &mut header);
            console.print_records(&header)?;
        }
        let mut records = 0;
        let add = |record: CheckedRecord, listing: &mut Listing| self.add(&record, listing);
        common.read(&self.paths, console, |reader, console| {
            console.fold(reader, add, |console, folded| match folded {
                Folded::Records(_, listing) => {
                    records += std::mem::take(&mut listing.records);
                    console.raise(listing.status);
                    console.print_records(&std::mem::take(&mut listing.lines))
                }
                Folded::End { file, trouble, .. } => {
                    let records = std::mem::take(&mut records);
                    if let (Some(numbers), None) = (&self.record, trouble)
                        && let Err(missing) = numbers.require_in(file, records)
                    {
                        console.trouble(missing);
                    }
                    Ok(())
                }
            })
        })
    }

    fn tag_names(&self) -> Vec<&str> {
        if self.tags.is_empty() {
            return USUAL_TAGS.to_vec();
        }
        self.tags.iter().map(|name| name.trim()).collect()
    }

    fn add(&self, record: &CheckedRecord, listing: &mut Listing) {
        listing.records += 1;
        if let Some(numbers) = &self.record
            && !numbers.contains(record.number())
        {
            return;
        }
        listing.status = listing.status.max(status_of(record));
        let out = &mut listing.lines;
        match self.format {
            Format::Text => {
                if self.paths.len() > 1 || record.is_in_found_file() {
                    out.extend(printable(record.file()).bytes());
                    out.push(b' ');
                }
                out.extend(line(record, &self.tags).bytes());
            }
            Format::Csv => self.write_csv(record, out),
            Format::Json => self.write_json(record, out),
        }
    }

    fn write_csv(&self, record: &CheckedRecord, out: &mut Vec<u8>) {
        let (number, plies) = (record.number().to_string(), record.plies().to_string());
        let valid = record.is_valid().to_string();
        let mut cells = vec![record.file(), &number, record.game().map_or("", Game::name)];
        for name in self.tag_names() {
            cells.push(tag(record, name).unwrap_or_default());
        }
        cells.extend([record.result().unwrap_or_default(), &plies, &valid]);
        write_row(cells, out);
    }

    fn write_json(&self, record: &CheckedRecord, out: &mut Vec<u8>) {
        let mut tags = BTreeMap::new();
        if self.tags.is_empty() {
            for (name, value) in record.tags() {
                tags.entry(name).or_insert(Some(value));
            }
        } else {
            let names = self.tag_names().into_iter();
            tags.extend(names.map(|name| (name, tag(record, name))));
        }
        let line = JsonLine {
            version: 1,
            file: record.file(),
            record: record.number(),
            game: record.game().map(Game::name),
            tags,
            result: record.result(),
            winner: record.winner().map(Side::name),
            plies: record.plies(),
            valid: record.is_valid(),
        };
        write_json_line(out, &line);
    }
}

/// The tag of this name, or else the one that says the same in another language.
fn tag<'a>(record: &'a CheckedRecord, name: &str) -> Option<&'a str> {
    record
        .tag(name)
        .or_else(|| record.tag_for(TagRole::of(name)?))
}

pub(super) fn line(record: &CheckedRecord, tags: &[String]) -> String {
    let players = record.players();
    let result = record.result().map(|result| match record.winner() {
        Some(winner) => format!("{result} {winner}"),
        None => result.to_owned(),
    });
    let mut columns = vec![(record.game().map(Game::name), 13)];
    if tags.is_empty() {
        columns.extend([
            (players.as_deref(), 30),
            (record.tag_for(TagRole::Event), TAG_WIDTH),
            (record.tag_for(TagRole::Date), 10),
        ]);
    }
    columns.extend(
        tags.iter()
            .map(|name| (tag(record, name.trim()), TAG_WIDTH)),
    );
    columns.push((result.as_deref(), 9));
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
