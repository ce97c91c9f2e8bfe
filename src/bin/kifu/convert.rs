//! `kifu convert`

use super::common::is_same_file;
use super::export::{Export, Form, Joiner, Selection};
use super::{Common, Console, Failure, Outcome, Status, signals};
use clap::Args;
use kifu::files::guard::{Gist, Replacement};
use kifu::files::read::Step;
use kifu::unstable::count;
use std::path::{Path, PathBuf};

/// Write records as JSON, as canonical text, or as a web page
#[derive(Args)]
#[command(
    after_help = "Examples:\n  kifu convert games.pdn --to jsonl -o games.jsonl\n  kifu convert games.pdn --record 3 --to html -o game.html"
)]
pub(super) struct Convert {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
    #[arg(long, value_enum, value_name = "FORM")]
    to: Form,
    /// Replace this file, atomically, instead of printing
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Leave out the position after each move
    #[arg(long)]
    no_positions: bool,
    #[command(flatten)]
    selection: Selection,
}

impl Convert {
    pub fn run(self, common: &Common, console: &mut Console) -> Outcome {
        let export = Export {
            form: Some(self.to),
            selection: self.selection,
            no_positions: self.no_positions,
            is_guarded: self.output.is_some() && self.to != Form::Html,
            ..Export::default()
        };
        let faulty = write_all(
            &export,
            self.to,
            &self.paths,
            self.output.as_deref(),
            common,
            console,
        )?;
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

/// Writes the records of all paths as one output. Returns how many of them have a fault.
pub(super) fn write_all(
    export: &Export,
    form: Form,
    paths: &[PathBuf],
    output: Option<&Path>,
    common: &Common,
    console: &mut Console,
) -> Outcome<usize> {
    let output = output.filter(|path| path.as_os_str() != "-");
    let name = output.unwrap_or(Path::new("-")).display();
    let refused = |refusal| Failure::refused(&name, refusal);
    let mut replacement = None;
    if let Some(output) = output {
        signals::clean_up_on_termination();
        replacement =
            Some(Replacement::of(common.target(output, paths).in_utf8()).map_err(refused)?);
    }
    let mut write = |bytes: &[u8], gists: Vec<Gist>, console: &mut Console| match &mut replacement {
        Some(replacement) => replacement
            .write(bytes)
            .and_then(|()| replacement.expect(gists))
            .map_err(refused),
        None => console.print_records(bytes),
    };
    let mut joiner = Joiner::default();
    let mut had_trouble = false;
    common.run(
        paths,
        console,
        |loaded, exported| export.work(loaded, exported),
        |console, step| match step {
            Step::Batch(_, exported) => {
                let gists = std::mem::take(&mut exported.gists);
                write(joiner.join(exported, form, console), gists, console)
            }
            Step::End { file, trouble } => {
                let state = joiner.end_file(file, trouble.is_some(), &export.selection, console);
                had_trouble |= console.has_had_trouble();
                let is_output =
                    output.is_some_and(|output| is_same_file(output, Path::new(&file.origin.name)));
                if is_output && (state.is_lossy || state.is_doubtful) {
                    return Err(format!(
                        "{}: left as it is, since not all of it would be kept",
                        file.origin.name
                    )
                    .into());
                }
                Ok(())
            }
        },
    )?;
    if let Some(old) = output.filter(|output| had_trouble && output.is_file()) {
        return Err(format!(
            "{}: left as it is, since not all of the input could be read",
            old.display()
        )
        .into());
    }
    if joiner.written > 0 || !had_trouble {
        write(&joiner.closing(form), Vec::new(), console)?;
        match replacement {
            Some(page) if form == Form::Html => console.replaced(&name, page.finish_unread())?,
            Some(records) => console.replaced(&name, records.finish())?,
            None => {}
        }
    }
    Ok(joiner.faulty)
}
