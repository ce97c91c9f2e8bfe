//! `kifu fmt`

use super::export::{Selection, tell, write_all};
use super::{Common, Console, Outcome, signals};
use clap::{Args, ValueEnum};
use kifu::Notation;
use kifu::unstable::{Export, Form, RewriteMode, Strip};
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
        let export = self.export();
        let mode = if self.check {
            RewriteMode::Check
        } else if self.write {
            RewriteMode::Write
        } else {
            return write_all(&export, Form::Text, &self.paths, None, common, console).map(drop);
        };
        if mode == RewriteMode::Write {
            if self.paths.is_empty() {
                return Err(
                    "`-w` rewrites files, so name one; standard input can't be rewritten".into(),
                );
            }
            signals::clean_up_on_termination();
        }
        common.read(&self.paths, console, |reader, console| {
            export.rewrite(reader, mode, |event| tell(event, &export, console))
        })
    }

    fn export(&self) -> Export {
        let strips = |kind| self.strip.contains(&kind);
        Export {
            notation: self.notation.map(|names| match names {
                SquareNames::Numeric => Notation::Numeric,
                SquareNames::Algebraic => Notation::Algebraic,
            }),
            strip: Strip {
                comments: strips(Annotation::Comments),
                commands: strips(Annotation::Commands),
                variations: strips(Annotation::Variations),
                nags: strips(Annotation::Nags),
            },
            names: self.names.clone().unwrap_or_default(),
            ..self.selection.export()
        }
    }
}
