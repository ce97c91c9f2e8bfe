//! `kifu convert`

use super::export::{Export, Selection};
use super::output::Output;
use super::{Common, Console, Outcome, Status};
use clap::{Args, ValueEnum};
use kifu::FileFormat;
use kifu::diagnostic::words::count;
use kifu::document::WriteOptions;
use kifu::render::Handout;
use std::path::PathBuf;

/// Write records as JSON, as canonical text, as a table, as a web page or as a handout
#[derive(Args)]
#[command(
    after_help = "Examples:\n  kifu convert games.pdn --to jsonl -o games.jsonl\n  kifu convert games.pdn --record 3 --to html -o game.html\n  kifu convert games.pdn --to csv --rows plies -o plies.csv"
)]
pub(super) struct Convert {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
    /// What to write; `pdn` means `text`
    #[arg(long, value_enum, value_name = "FORM")]
    to: Form,
    /// What each row of `--to csv` stands for [default: games]
    #[arg(long, value_enum)]
    rows: Option<Rows>,
    /// Replace this file, atomically, instead of printing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let `-o` replace an input with only some of its records
    #[arg(long, requires = "output")]
    force: bool,
    /// The heading of a page or a handout
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Leave out the position after each move
    #[arg(long)]
    no_positions: bool,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Clone, Copy, ValueEnum)]
enum Form {
    /// One array
    Json,
    /// A line for each record
    Jsonl,
    /// The canonical text, as `fmt` writes it
    #[value(alias = "pdn")]
    Text,
    /// One page with a board, which needs no network
    Html,
    /// A page to print, with diagrams of the problems and then their solutions
    Handout,
    /// A table, with a row for each game or ply
    Csv,
}

#[derive(Clone, Copy, ValueEnum)]
enum Rows {
    /// A record with its tags and annotated moves, which kifu can read back
    Games,
    /// A legal move of a main line, with the positions before and after it
    Plies,
}

impl Convert {
    pub fn run(self, common: &Common, console: &mut Console) -> Outcome {
        let format = match (self.to, self.rows) {
            (Form::Csv, Some(Rows::Plies)) => FileFormat::CsvOfPlies,
            (Form::Csv, _) => FileFormat::Csv,
            (_, Some(_)) => return Err("`--rows` goes with `--to csv`".into()),
            (Form::Json, _) => FileFormat::Json,
            (Form::Jsonl, _) => FileFormat::JsonLines,
            (Form::Text, _) => FileFormat::Text,
            (Form::Html, _) => FileFormat::Html,
            (Form::Handout, _) => FileFormat::Handout,
        };
        if self.title.is_some() && !matches!(format, FileFormat::Html | FileFormat::Handout) {
            return Err("`--title` goes with `--to html` or `--to handout`".into());
        }
        let mut options = WriteOptions::new(format);
        (options.title, options.omits_positions) = (self.title, self.no_positions);
        let target = common.target(self.output.as_deref(), &self.paths);
        let mut output = Output::new(target, options, console)?;
        if self.force {
            output.writer.force();
        }
        let export = Export {
            selection: &self.selection,
            options: output.options(),
            keeps_others: false,
            is_quiet: false,
        };
        let faulty = export.write(&self.paths, &mut output, common, console)?;
        if output.writer.handout().is_too_large() {
            return Err(
                "the handout is over the limit of 25,000 diagrams for each GB of memory; \
                        choose fewer positions with `--record` or `kifu find`"
                    .into(),
            );
        }
        tell_of_handout(output.writer.handout(), console);
        output.close(console)?;
        if faulty > 0 {
            console.raise(Status::Faults);
            console.note(format_args!(
                "{} with a fault; `kifu check` explains",
                count(faulty, "record")
            ));
        }
        Ok(())
    }
}

fn tell_of_handout(handout: &Handout, console: &Console) {
    const ADDING_SOLUTIONS: &str = "`kifu solve --format text` adds those that it finds";
    for warning in &handout.warnings {
        console.warn(warning);
    }
    if handout.bare_records > 0 {
        let records = count(handout.bare_records, "record");
        console.note(format_args!("{records} had no position to show"));
    }
    match handout.unsolved().len() {
        0 => {}
        unsolved if unsolved == handout.diagrams() => console.note(format_args!(
            "no solutions are recorded, so the handout has only the diagrams; {ADDING_SOLUTIONS}"
        )),
        unsolved => console.note(format_args!(
            "no solution is recorded for {unsolved} of {}; {ADDING_SOLUTIONS}",
            count(handout.diagrams(), "diagram")
        )),
    }
    if handout.lost_marks > 0 {
        let marks = count(handout.lost_marks, "mark");
        console.warn(format_args!(
            "left out {marks} after a fault, where the position is unknown"
        ));
    }
    if handout.guesses > 0 {
        let diagrams = count(handout.guesses, "diagram");
        console.warn(format_args!(
            "the game of {diagrams} is a guess, since no tag names it; `--game` settles it"
        ));
    }
}
