//! `kifu split`

use super::{Common, Console, Failure, Outcome, signals, tidy};
use clap::Args;
use kifu::SplitKey;
use kifu::unstable::{Overwrite, Passage, RecordSink, count, quoted};
use std::path::PathBuf;

/// Write a file for each event, player, year or variant
#[derive(Args)]
#[command(after_help = "Example:\n  kifu split archive.pdn --by year -o years/")]
pub(super) struct Split {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
    /// What the records of one file share
    #[arg(long, value_enum, value_name = "KEY")]
    by: SplitKey,
    /// The folder for the files, which is made if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Overwrite files of the same names
    #[arg(long)]
    force: bool,
}

impl Split {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let parts = tidy::read(
            &self.paths,
            Passage::File,
            common,
            console,
            |tidying, reader| tidying.split(reader, self.by),
        )?;
        let overwrite = if self.force {
            Overwrite::PlainFiles
        } else {
            Overwrite::Never
        };
        let mut targets = Vec::new();
        for part in &parts {
            let path = part
                .path_in(&self.output, overwrite)
                .map_err(|error| error.to_string())?;
            targets.push(common.target(&path, &self.paths).with_threads(1));
        }
        let folder = self.output.display();
        if !parts.is_empty() {
            std::fs::create_dir_all(&self.output)
                .map_err(|error| Failure::writing(&folder, &error))?;
        }
        signals::clean_up_on_termination();
        for (part, target) in parts.iter().zip(targets) {
            if part.is_numbered {
                console.warn(format_args!(
                    "{} is in {}, since another value has nearly the same name",
                    quoted(part.value.as_deref().unwrap_or_default()),
                    target.name()
                ));
            }
            tidy::write(RecordSink::new(Some(target))?, &part.records, console)?;
        }
        console.note(format_args!(
            "{folder}: {} written",
            count(parts.len(), "file")
        ));
        Ok(())
    }
}
