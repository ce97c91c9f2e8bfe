//! `kifu solve`

use super::{Counts, Flags, Found, Product, Run, look_for};
use crate::export::Selection;
use crate::output::Output;
use crate::record_numbers::RecordNumbers;
use crate::{Common, Console, Outcome, Status};
use clap::{Args, ValueEnum};
use kifu::Record;
use kifu::analysis::{Solution, Solver};
use kifu::diagnostic::words::count;
use kifu::document::WriteOptions;
use kifu::render::{Look, solution_report};
use std::path::PathBuf;

const ILLEGAL: &str = "illegal";

/// Say what can be forced in each record's set-up, and judge its recorded solution
#[derive(Args)]
#[command(after_help = "\
Examples:
  kifu solve problems.pdn
  kifu solve bare.pdn --format text -o book.pdn
  kifu solve games.pdn --record 3 --ply 40
  kifu solve --game english --fen W:WK19:BK31

It exits with 1 if a recorded solution is cooked, refuted or illegal.")]
pub(crate) struct Solve {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
    /// A position of `--game`, in the place of a record
    #[arg(long, conflicts_with_all = ["paths", "record", "ply"])]
    fen: Option<String>,
    /// Only these records of each file, such as 1,5,9-12
    #[arg(long, value_name = "LIST")]
    record: Option<RecordNumbers>,
    /// The position after this many plies, in the place of the set-up
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Try every line of this many plies, so that no win of that length is missed
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u8).range(1..=Solver::MOST_PLIES as i64))]
    depth: Option<u8>,
    /// What to write
    #[arg(long, value_enum, default_value = "human")]
    format: Format,
    #[command(flatten)]
    flags: Flags,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// The outcome, the first moves that achieve it, and a best line
    Human,
    /// A line for each record
    Json,
    /// The records, with the solutions added
    #[value(alias = "pdn")]
    Text,
}

impl Solve {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let mut solver = self.flags.solver();
        if let Some(plies) = self.depth {
            solver = solver.depth(plies.into());
        }
        let target = common.target(self.flags.output.as_deref(), &self.paths);
        let look = look_for(target.as_ref(), console);
        if let Some(fen) = &self.fen {
            let position = common.position(Some(fen))?;
            let solution = solver.solve(&position).map_err(|error| error.to_string())?;
            let report = match self.format {
                Format::Human => solution_report(&solution, None, look),
                Format::Json => solution.to_json(None),
                Format::Text => {
                    let mut output = Output::new(target, WriteOptions::default(), console)?;
                    output.write(|writer| writer.push(&solution.to_record()))?;
                    return output.finish(console);
                }
            };
            return match target {
                Some(target) => console.write_file(target, report.as_bytes()),
                None => console.print(report),
            };
        }
        let run = Run {
            paths: &self.paths,
            selection: &Selection::of_numbers(self.record.clone()),
            product: if self.format == Format::Text {
                Product::Annotated
            } else {
                Product::Report
            },
            target,
            is_in_place: false,
            is_forced: self.flags.force,
        };
        let counts = run.search_each(
            |record, found| self.solve(&solver, record, found, look),
            common,
            console,
        )?;
        if counts.of("cooked") + counts.of("refuted") + counts.of(ILLEGAL) > 0 {
            console.raise(Status::Faults);
        }
        if counts.of(Counts::SEARCHED) > 1 || self.format == Format::Text {
            console.note(summary(&counts));
        }
        if counts.of(ILLEGAL) > 0 {
            let solutions = count(counts.of(ILLEGAL), "recorded solution");
            console.note(format_args!(
                "{solutions} can't be played to the end; `kifu check` explains"
            ));
        }
        Ok(())
    }

    /// Returns whether it has edited the record.
    fn solve(&self, solver: &Solver, record: &mut Record, found: &mut Found, look: Look) -> bool {
        let solved = match self.ply {
            Some(plies) => solver.solve_after(record, plies),
            None => solver.solve_record(record),
        };
        let solution: Solution = match solved {
            Ok(solution) => solution,
            Err(error) => {
                let origin = record.origin().map(ToString::to_string).unwrap_or_default();
                found.errors.push(format!("{origin}: {error}"));
                if self.format == Format::Json {
                    found.report += &error.to_json(record.origin());
                }
                return false;
            }
        };
        found.counts.add(solution.outcome().name(), 1);
        if let Some(verdict) = solution.verdict() {
            found.counts.add(verdict.name(), 1);
            found.counts.add(
                ILLEGAL,
                (record.plies() < record.main_line().moves().len()).into(),
            );
        }
        let plies = self.ply.unwrap_or(0);
        found.report += &match self.format {
            Format::Human => solution_report(&solution, Some((record, plies)), look),
            Format::Json => solution.to_json(record.origin()),
            Format::Text => return solution.annotate(record, plies),
        };
        false
    }
}

fn summary(counts: &Counts) -> String {
    let outcomes = [
        ["win", "win", "wins"],
        ["gain", "gain", "gains"],
        ["loss", "loss", "losses"],
    ];
    let solved: usize = outcomes.iter().map(|[name, ..]| counts.of(name)).sum();
    let mut summary = format!(
        "Solved {solved} of {}",
        count(counts.of(Counts::SEARCHED), "record")
    );
    if solved > 0 {
        summary += &format!(" ({})", counts.listed(&outcomes));
    }
    match counts.listed(&[
        ["holds", "holds", "hold"],
        ["cooked"; 3],
        ["refuted"; 3],
        ["unproven"; 3],
    ]) {
        verdicts if verdicts.is_empty() => summary + ".",
        verdicts => format!("{summary}. Recorded solutions: {verdicts}."),
    }
}
