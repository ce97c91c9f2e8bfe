//! What `solve` and `analyze` share: searching each record, and writing what was found.

pub(super) mod analyze;
pub(super) mod solve;

use crate::export::{Export, Exported, Pace, Selection};
use crate::output::Output;
use crate::{Common, Console, Failure, Outcome, Status};
use clap::Args;
use kifu::analysis::Solver;
use kifu::diagnostic::words::{count, grouped};
use kifu::document::{WriteOptions, WrittenBatch};
use kifu::files::Target;
use kifu::render::Look;
use kifu::{CheckedRecord, ReadError, Record, SaveError};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The flags of both commands.
#[derive(Args)]
struct Flags {
    /// Visit this many times the usual number of positions
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_effort)]
    effort: f64,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let `-o` replace an input with only some of its records
    #[arg(long, requires = "output")]
    force: bool,
}

impl Flags {
    fn solver(&self) -> Solver {
        Solver::new().effort(self.effort)
    }
}

/// A report has colour only on standard output.
fn look_for(target: Option<&Target>, console: &Console) -> Look {
    Look {
        colour: console.look.colour && target.is_none(),
        ..console.look
    }
}

fn parse_effort(text: &str) -> Result<f64, String> {
    let (least, most) = Solver::EFFORTS.into_inner();
    let effort = text.trim().parse().ok();
    effort
        .filter(|effort| Solver::EFFORTS.contains(effort))
        .ok_or(format!("the effort is a number from {least} to {most}"))
}

/// What is written.
#[derive(Clone, Copy, PartialEq)]
enum Product {
    /// Lines for people or programs.
    Report,
    /// The records that were searched, with what the search has added.
    Annotated,
    /// Other records.
    NewRecords,
}

/// What the search of some records gave.
#[derive(Default)]
struct Found {
    report: String,
    new_records: Vec<Record>,
    errors: Vec<String>,
    counts: Counts,
}

/// How often each kind of result has come up, by its name.
#[derive(Default)]
struct Counts(BTreeMap<&'static str, usize>);

impl Counts {
    const SEARCHED: &str = "searched";
    const EDITED: &str = "edited";
    const GUESSED: &str = "guessed";
    const FAILED: &str = "failed";
    const FAULTY: &str = "faulty";

    fn add(&mut self, name: &'static str, number: usize) {
        *self.0.entry(name).or_default() += number;
    }

    fn absorb(&mut self, other: Counts) {
        other
            .0
            .into_iter()
            .for_each(|(name, number)| self.add(name, number));
    }

    fn of(&self, name: &str) -> usize {
        self.0.get(name).copied().unwrap_or(0)
    }

    /// Such as `3 wins, 1 loss`, from each name with its words for one and for several.
    fn listed(&self, kinds: &[[&str; 3]]) -> String {
        let words = |&[name, one, several]: &[&str; 3]| match self.of(name) {
            0 => None,
            1 => Some(format!("1 {one}")),
            number => Some(format!("{} {several}", grouped(number))),
        };
        kinds
            .iter()
            .filter_map(words)
            .collect::<Vec<_>>()
            .join(", ")
    }
}

/// One run through some files, with one output.
struct Run<'a> {
    paths: &'a [PathBuf],
    selection: &'a Selection,
    product: Product,
    target: Option<Target>,
    /// The target is the only path. It keeps all its records, and stays if none is edited.
    is_in_place: bool,
    /// The target may be an input, and lose the records that aren't chosen.
    is_forced: bool,
}

impl Run<'_> {
    /// `search` returns whether it has edited the record.
    fn search_each(
        self,
        search: impl Fn(&mut Record, &mut Found) -> bool + Sync,
        common: &Common,
        console: &mut Console,
    ) -> Outcome<Counts> {
        let has_file = self.target.is_some();
        let (mut report_file, product) = (self.target, self.product);
        let record_file = report_file.take_if(|_| product != Product::Report);
        for target in [&report_file, &record_file].into_iter().flatten() {
            if product != Product::Annotated && target.is_input() {
                return Err(Failure::refused(target.name(), SaveError::Input));
            }
        }
        let rewrites_input = record_file.as_ref().is_some_and(Target::is_input);
        let mut output = Output::new(record_file, WriteOptions::default(), console)?;
        if self.is_forced {
            output.writer.force();
        }
        let export = Export {
            selection: self.selection,
            options: output.options(),
            keeps_others: self.is_in_place,
            is_quiet: false,
        };
        let write = |record: CheckedRecord,
                     written: &mut WrittenBatch,
                     found: &mut Found|
         -> Result<(), ReadError> {
            let mut search = |tree: &mut Record| {
                let is_guess = tree.has_doubtful_game();
                found.counts.add(Counts::GUESSED, is_guess.into());
                // What is forced in one game may be wrong, or illegal, in another.
                if is_guess && rewrites_input {
                    return false;
                }
                found.counts.add(Counts::SEARCHED, 1);
                let is_edited = search(tree, found);
                found.counts.add(Counts::EDITED, is_edited.into());
                is_edited
            };
            if product == Product::Annotated {
                written
                    .records
                    .push(export.options.pass_on_edited(record, search)?);
            } else {
                search(&mut record.try_into_record()?);
            }
            Ok(())
        };
        let (mut counts, mut report) = (Counts::default(), String::new());
        let receive = |exported: Exported<Found>, console: &mut Console| match exported {
            Exported::Batch(batch, written, found) => {
                found.errors.iter().for_each(|error| console.error(error));
                counts.add(Counts::FAILED, found.errors.len());
                counts.absorb(found.counts);
                report += &found.report;
                if report_file.is_none() {
                    console.print(std::mem::take(&mut report))?;
                }
                output.write(|writer| {
                    found
                        .new_records
                        .iter()
                        .try_for_each(|record| writer.push(record))?;
                    writer.push_batch(batch, written)
                })
            }
            Exported::End { is_whole, .. } => {
                if !is_whole {
                    output.writer.note_unread_input();
                }
                Ok(())
            }
        };
        let faulty = export.run_with(self.paths, Pace::Slow, write, common, console, receive)?;
        counts.add(Counts::FAULTY, faulty);
        let failed = counts.of(Counts::FAILED);
        match report_file {
            _ if has_file && failed > 0 && failed == counts.of(Counts::SEARCHED) => {
                console.note("no file is written, since no record has an answer");
            }
            Some(target) => console.write_file(target, report.as_bytes())?,
            None if self.is_in_place && counts.of(Counts::EDITED) == 0 => {}
            None => output.close(console)?,
        }
        if failed > 0 {
            console.raise(Status::Trouble);
        }
        if counts.of(Counts::GUESSED) > 0 {
            let records = count(counts.of(Counts::GUESSED), "record");
            let effect = if rewrites_input {
                ", so nothing is added there"
            } else {
                ""
            };
            console.warn(format_args!(
                "the game of {records} is a guess, since no tag names it{effect}; `--game` settles it"
            ));
        }
        Ok(counts)
    }
}
