//! `kifu convert`

use super::export::{Selection, write_all};
use super::{Common, Console, Outcome, Status, handout};
use clap::Args;
use kifu::CsvRows;
use kifu::unstable::{Export, Form, count};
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
    rows: Option<CsvRows>,
    /// Replace this file, atomically, instead of printing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The heading of a page or a handout
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// Leave out the position after each move
    #[arg(long)]
    no_positions: bool,
    #[command(flatten)]
    selection: Selection,
}

impl Convert {
    pub fn run(self, common: &Common, console: &mut Console) -> Outcome {
        let form = match (self.to, self.rows) {
            (Form::Csv, Some(CsvRows::Plies)) => Form::CsvOfPlies,
            (form @ Form::Csv, _) | (form, None) => form,
            _ => return Err("`--rows` goes with `--to csv`".into()),
        };
        if self.title.is_some() && !matches!(form, Form::Html | Form::Handout) {
            return Err("`--title` goes with `--to html` or `--to handout`".into());
        }
        let export = Export {
            title: self.title.clone(),
            omits_positions: self.no_positions,
            ..self.selection.export()
        };
        let (title, output) = (self.title.as_deref(), self.output.as_deref());
        let faulty = match form {
            Form::Handout => handout::write(&export, title, &self.paths, output, common, console)?,
            _ => write_all(&export, form, &self.paths, output, common, console)?,
        };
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
