//! `kifu fmt`

use super::common::require_paths;
use super::export::{Export, Exported, Selection};
use super::output::Output;
use super::{Common, Console, Failure, Outcome, Status};
use clap::{Args, ValueEnum};
use kifu::diagnostic::words::printable;
use kifu::document::{FormatCheck, WriteOptions};
use kifu::files::Target;
use kifu::record::Strip;
use kifu::{Notation, SaveError};
use std::path::PathBuf;

/// Print records in their canonical text, or rewrite their files so
#[derive(Args)]
#[command(
    after_help = "Examples:\n  kifu fmt -w games/\n  kifu fmt games.pdn --record 3 --strip comments,variations"
)]
pub(super) struct Fmt {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
    /// Name the files that would change, and change none
    #[arg(long, conflicts_with = "write")]
    check: bool,
    /// Rewrite the files in place, atomically
    #[arg(short, long)]
    write: bool,
    /// How to name draughts squares [default: the game's own way]
    #[arg(long, value_enum)]
    notation: Option<SquareNames>,
    /// Leave out these kinds of annotation
    #[arg(long, value_enum, value_name = "KINDS", value_delimiter = ',')]
    strip: Vec<Annotation>,
    /// Respell players by this table, whose lines have the old name, a tab and the new
    #[arg(long, value_name = "FILE.tsv", value_parser = super::names::read_table)]
    names: Option<kifu::Respellings>,
    #[command(flatten)]
    selection: Selection,
}

#[derive(Clone, Copy, ValueEnum)]
enum SquareNames {
    Numeric,
    Algebraic,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Annotation {
    Comments,
    Variations,
    Nags,
    Commands,
}

impl Fmt {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        if !self.check && !self.write {
            return self.write_to(None, &self.paths, common, console);
        }
        if self.write {
            require_paths(&self.paths)?;
        }
        for path in self.changed_files(common, console)? {
            let paths = [path];
            let target = common.target(Some(&paths[0]), &paths);
            let outcome = self.write_to(target, &paths, common, console);
            if outcome.is_ok() {
                console.note(format_args!("{}: formatted", paths[0].display()));
            }
            console.go_on(outcome)?;
        }
        Ok(())
    }

    /// Names the files that would change, or with `-w` returns them.
    fn changed_files(&self, common: &Common, console: &mut Console) -> Outcome<Vec<PathBuf>> {
        let (mut check, mut changed) = (FormatCheck::default(), Vec::new());
        let export = Export {
            is_quiet: self.write,
            ..self.export(self.options())
        };
        export.run(&self.paths, common, console, |exported, console| {
            let (name, path, is_whole) = match exported {
                Exported::End {
                    name,
                    path,
                    is_whole,
                } => (name, path, is_whole),
                Exported::Batch(batch, written, ()) => {
                    check.push_batch(batch, &written.records);
                    return Ok(());
                }
            };
            let would_change = std::mem::take(&mut check).finish();
            let refusal = match (would_change, path) {
                (Err(refusal), _) => refusal,
                _ if !is_whole && self.write => SaveError::InputUnread,
                (_, None) if self.write => SaveError::NoPath,
                (Ok(true), Some(path)) if self.write => {
                    changed.push(path.to_owned());
                    return Ok(());
                }
                (Ok(true), _) if is_whole => {
                    console.raise(Status::Faults);
                    return console.print(format!("{}\n", printable(name)));
                }
                _ => return Ok(()),
            };
            console.go_on(Err(Failure::refused(name, refusal)))
        })?;
        Ok(changed)
    }

    fn write_to(
        &self,
        target: Option<Target>,
        paths: &[PathBuf],
        common: &Common,
        console: &mut Console,
    ) -> Outcome {
        let mut output = Output::new(target, self.options(), console)?;
        let export = self.export(output.options());
        export.write(paths, &mut output, common, console)?;
        output.close(console)
    }

    fn export(&self, options: WriteOptions) -> Export<'_> {
        Export {
            selection: &self.selection,
            options,
            keeps_others: self.check || self.write,
            is_quiet: false,
        }
    }

    fn options(&self) -> WriteOptions {
        let strips = |kind| self.strip.contains(&kind);
        let mut options = WriteOptions::default();
        options.notation = self.notation.map(|names| match names {
            SquareNames::Numeric => Notation::Numeric,
            SquareNames::Algebraic => Notation::Algebraic,
        });
        options.strip = Strip {
            comments: strips(Annotation::Comments),
            commands: strips(Annotation::Commands),
            variations: strips(Annotation::Variations),
            nags: strips(Annotation::Nags),
        };
        options.names = self.names.clone().unwrap_or_default();
        options
    }
}
