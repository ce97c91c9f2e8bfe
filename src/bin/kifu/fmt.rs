//! `kifu fmt`

use super::export::{Export, Exported, Selection};
use super::output::Output;
use super::{Common, Console, Failure, Outcome, Status};
use clap::{Args, ValueEnum};
use kifu::diagnostic::words::printable;
use kifu::document::{FormatCheck, WriteOptions};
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
            let mut output = Output::new(None, self.options(), console)?;
            let (_, is_all_read) =
                self.export(output.options())
                    .write(&self.paths, &mut output, common, console)?;
            return output.finish(!is_all_read, console);
        }
        if self.write && self.paths.is_empty() {
            return Err(
                "`-w` rewrites files, so name one; standard input can't be rewritten".into(),
            );
        }
        for path in self.changed_files(common, console)? {
            match self.rewrite(path, common, console) {
                Err(Failure::Message(message)) => console.trouble(message),
                other => other?,
            }
        }
        Ok(())
    }

    /// Names the files that would change, or with `-w` returns them.
    fn changed_files(&self, common: &Common, console: &mut Console) -> Outcome<Vec<PathBuf>> {
        let (mut check, mut changed) = (Ok(FormatCheck::default()), Vec::new());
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
                Exported::Batch(batch, written) => {
                    if let Ok(Err(error)) = check
                        .as_mut()
                        .map(|check| check.push_batch(batch, &written.records))
                    {
                        check = Err(error);
                    }
                    return Ok(());
                }
            };
            let would_change = std::mem::replace(&mut check, Ok(FormatCheck::default()))
                .and_then(FormatCheck::finish);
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
            if let Failure::Message(message) = Failure::refused(name, refusal) {
                console.trouble(message);
            }
            Ok(())
        })?;
        Ok(changed)
    }

    fn rewrite(&self, path: PathBuf, common: &Common, console: &mut Console) -> Outcome {
        let paths = [path];
        let mut output = Output::new(
            common.target(Some(&paths[0]), &paths),
            self.options(),
            console,
        )?;
        let (_, is_all_read) =
            self.export(output.options())
                .write(&paths, &mut output, common, console)?;
        output.finish(!is_all_read, console)?;
        console.note(format_args!("{}: formatted", paths[0].display()));
        Ok(())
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
