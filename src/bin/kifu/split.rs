//! `kifu split`

use super::output::Output;
use super::{Common, Console, Failure, Outcome, tidy};
use clap::{Args, ValueEnum};
use kifu::diagnostic::words::{count, quoted};
use kifu::document::{Part, WriteOptions};
use kifu::files::Target;
use kifu::{FileFormat, SplitKey};
use std::path::PathBuf;

/// Write a file for each event, player, year or variant
#[derive(Args)]
#[command(after_help = "Example:\n  kifu split archive.pdn --by year -o years/")]
pub(super) struct Split {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
    /// What the records of one file share
    #[arg(long, value_enum, value_name = "KEY")]
    by: Key,
    /// The folder for the files, which is made if need be
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Overwrite files of the same names
    #[arg(long)]
    force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Key {
    /// The tournament or match
    Event,
    /// Either player, so that a game goes into two files
    Player,
    /// The year of the date
    Year,
    /// The name of the game
    Variant,
}

impl Split {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        let key = match self.by {
            Key::Event => SplitKey::Event,
            Key::Player => SplitKey::Player,
            Key::Year => SplitKey::Year,
            Key::Variant => SplitKey::Variant,
        };
        let options = WriteOptions::new(FileFormat::Text).for_a_file();
        let parts = tidy::read(&self.paths, &options, common, console, |tidying, reader| {
            tidying.split(reader, key)
        })?;
        let mut targets = Vec::new();
        for part in &parts {
            let path = self.output.join(&part.file_name);
            // A link could lead out of the folder.
            let (obstacle, hint) = match path.symlink_metadata() {
                Ok(old) if !old.is_file() => ("this is no plain file", ""),
                Ok(_) if !self.force => ("this file exists", "; `--force` overwrites it"),
                _ => {
                    targets.extend(common.target(Some(&path), &self.paths));
                    continue;
                }
            };
            return Err(format!(
                "{}: {obstacle}, so nothing was written{hint}",
                path.display()
            )
            .into());
        }
        let folder = self.output.display();
        if !parts.is_empty() {
            std::fs::create_dir_all(&self.output)
                .map_err(|error| Failure::writing(&folder, &error))?;
        }
        // An input is replaced last, so that its other records are in their own files by then.
        let mut parts: Vec<_> = parts.iter().zip(targets).collect();
        parts.sort_by_key(|(_, target)| target.is_input());
        let mut written = 0;
        for (part, target) in parts {
            if part.is_numbered {
                console.warn(format_args!(
                    "{} is in {}, since another value has nearly the same name",
                    quoted(part.value.as_deref().unwrap_or_default()),
                    target.name()
                ));
            }
            if part.is_set_apart {
                console.warn(format_args!(
                    "{} has a record that leaves something open, and so could take in others; \
                     `kifu check` shows what",
                    target.name()
                ));
            }
            // After a refusal no file is overwritten, so an input keeps the records that are lacking.
            let outcome = write(part, target, console);
            written += usize::from(outcome.is_ok());
            console.go_on(outcome)?;
        }
        console.note(format_args!("{folder}: {} written", count(written, "file")));
        Ok(())
    }
}

fn write(part: &Part, target: Target, console: &Console) -> Outcome {
    let mut output = Output::new(Some(target), WriteOptions::default(), console)?;
    output.writer.force();
    output.write_all(part.records.records(), console)
}
