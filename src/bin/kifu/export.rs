//! What `convert` and `fmt` share: choosing records, and telling the user how writing them goes.

use super::{Common, Console, Failure, Outcome, Status, signals};
use crate::common::names_a_file;
use clap::Args;
use kifu::unstable::{
    Export, ExportEvent, FileSummary, Form, RecordNumbers, Rewritten, Validity, count, list,
    printable,
};
use std::path::{Path, PathBuf};

/// Which records to write.
#[derive(Args, Clone, Default)]
pub(super) struct Selection {
    /// Only these records of each file, such as 1,5,9-12
    #[arg(long, value_name = "LIST")]
    record: Option<RecordNumbers>,
    /// Only the records without an error, or those with one
    #[arg(long, value_enum)]
    only: Option<Validity>,
}

impl Selection {
    /// An export of the chosen records as they are.
    pub fn export(&self) -> Export {
        Export {
            numbers: self.record.clone(),
            only: self.only,
            ..Export::default()
        }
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
    let output = output.filter(|path| names_a_file(path));
    if output.is_some() {
        signals::clean_up_on_termination();
    }
    if let Some(output) = output
        && (export.numbers.is_some() || export.only.is_some())
    {
        super::common::warn_if_selecting_in_place(output, paths, console);
    }
    let target = output.map(|output| common.target(output, paths));
    let (faulty, warnings) = common.read(paths, console, |reader, console| {
        export.write(reader, form, target, |event| tell(event, export, console))
    })?;
    if let Some(output) = output {
        console.replaced(output.display(), Ok(warnings))?;
    }
    Ok(faulty)
}

pub(super) fn tell(event: ExportEvent, export: &Export, console: &mut Console) -> Outcome {
    match event {
        ExportEvent::Reports(reports) => {
            console.show_progress();
            console.tell(reports);
        }
        ExportEvent::Loss => console.raise(Status::Trouble),
        ExportEvent::Output(bytes) => console.print_records(bytes)?,
        ExportEvent::HugePage(megabytes) => console.warn(format_args!(
            "the page will be over {megabytes} MB, and slow to open; \
             choose fewer records with `--record` or `kifu find`"
        )),
        ExportEvent::End(summary) => tell_of_file(summary, export, console),
        ExportEvent::Rewritten(name, outcome) => tell_of_rewrite(name, outcome, console)?,
    }
    Ok(())
}

fn tell_of_file(summary: &FileSummary, export: &Export, console: &mut Console) {
    let name = summary.name;
    if let Some(error) = &summary.error {
        console.trouble(error);
    }
    if let Some((number, game)) = summary.first_relabelled {
        console.warn(format_args!(
            "{name}: `--game` relabels {} whose tags name another game; \
             the first is record {number}, of {}",
            count(summary.relabelled, "record"),
            game.title()
        ));
    }
    if summary.dropped > 0 {
        let kind = match export.only {
            Some(Validity::Valid) => "invalid record",
            _ => "valid record",
        };
        console.note(format_args!(
            "{name}: `--only` left out {} of {}",
            count(summary.dropped, kind),
            summary.records
        ));
    }
}

fn tell_of_rewrite(name: &str, outcome: Rewritten, console: &mut Console) -> Outcome {
    match outcome {
        Rewritten::WouldChange => {
            console.raise(Status::Faults);
            console.print(format!("{}\n", printable(name)))?;
        }
        Rewritten::Replaced {
            old_encodings,
            warnings,
        } => {
            console.replaced(name, Ok(warnings))?;
            if old_encodings.is_empty() {
                console.note(format_args!("{name}: formatted"));
            } else {
                console.note(format_args!(
                    "{name}: formatted, and changed from {} to UTF-8",
                    list(&old_encodings, "and")
                ));
            }
        }
        Rewritten::Refused(error) => match Failure::from(error) {
            Failure::Message(message) => console.trouble(message),
            Failure::Done => return Err(Failure::Done),
        },
    }
    Ok(())
}
