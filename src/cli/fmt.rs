//! `kifu fmt`

use super::common::rewritable;
use super::export::{Export, Form, Joiner, Selection};
use super::{Common, Console, Failure, Outcome, Status, convert};
use crate::diagnostic::words::{list, printable};
use crate::games::Notation;
use crate::input::Text;
use crate::read::{File, Step};
use crate::record::Strip;
use crate::replacement::Replacement;
use clap::{Args, ValueEnum};
use encoding_rs::UTF_8;
use std::path::PathBuf;

/// Print records in their canonical text, or rewrite their files so
#[derive(Args)]
#[command(after_help = "Examples:\n  kifu fmt -w games/\n  kifu fmt games.pdn --record 3 --strip comments,variations")]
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
        let strips = |kind| self.strip.contains(&kind);
        let export = Export {
            form: (!self.check && !self.write).then_some(Form::Text),
            selection: self.selection.clone(),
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
            no_positions: false,
        };
        if export.form.is_some() {
            return convert::write_all(&export, Form::Text, &self.paths, None, common, console).map(drop);
        }
        if self.write && self.paths.is_empty() {
            return Err("`-w` rewrites files, so name one; standard input can't be rewritten".into());
        }
        let mut rewrite = Rewrite::default();
        common.run(
            &self.paths,
            console,
            |loaded, exported| export.work(loaded, exported),
            |console, step| match step {
                Step::Batch(batch, exported) => {
                    let new = rewrite.joiner.join(exported, Form::of(&batch.file), console);
                    rewrite.note_old(&batch.chunk.text);
                    rewrite.add_new(new, &batch.file, self.write);
                    Ok(())
                }
                Step::End { file, trouble } => {
                    self.finish(std::mem::take(&mut rewrite), file, trouble.is_some(), console)
                }
            },
        )
    }

    fn finish(&self, mut rewrite: Rewrite, file: &File, had_trouble: bool, console: &mut Console) -> Outcome {
        let name = &file.origin.name;
        let state = rewrite.joiner.end_file(file, had_trouble, &self.selection, console);
        rewrite.add_new(&rewrite.joiner.closing(Form::of(file)), file, self.write);
        let is_changed =
            rewrite.differs || !rewrite.old.is_empty() || !rewrite.new.is_empty() || !rewrite.encodings.is_empty();
        if had_trouble || self.check && state.is_lossy {
            return Ok(());
        }
        if self.check && is_changed {
            console.raise(Status::Faults);
            console.print(format!("{}\n", printable(name)))?;
        }
        match rewrite.replacement {
            None => {}
            Some(Err(Failure::Message(message))) if is_changed || file.origin.plain_file.is_none() => {
                console.trouble(message)
            }
            Some(_) if state.is_lossy => {
                console.trouble(format_args!("{name}: left as it is, since not all of it could be read"))
            }
            Some(_) if state.is_doubtful => {
                console.trouble(format_args!("{name}: left as it is, for the reason above"))
            }
            Some(Ok(replacement)) if is_changed => match replacement.finish() {
                Err(error) => console.trouble(format_args!("{name}: can't write: {}", crate::input::describe(&error))),
                Ok(()) if rewrite.encodings.is_empty() => console.note(format_args!("{name}: formatted")),
                Ok(()) => console.note(format_args!(
                    "{name}: formatted, and changed from {} to UTF-8",
                    list(&rewrite.encodings, "and")
                )),
            },
            Some(_) => {}
        }
        Ok(())
    }
}

/// One file's new text as it comes, held against the old so that neither need be kept.
#[derive(Default)]
struct Rewrite {
    joiner: Joiner,
    replacement: Option<Outcome<Replacement>>,
    /// What has been seen of either and not yet of the other.
    old: Vec<u8>,
    new: Vec<u8>,
    differs: bool,
    /// The file's encodings, other than plain UTF-8.
    encodings: Vec<&'static str>,
}

impl Rewrite {
    fn note_old(&mut self, text: &Text) {
        let others = text.encodings().into_iter().filter(|&encoding| encoding != UTF_8).map(|encoding| encoding.name());
        for name in others.chain((text.bom && text.encoding() == UTF_8).then_some("UTF-8 with a byte-order mark")) {
            if !self.encodings.contains(&name) {
                self.encodings.push(name);
            }
        }
        if !self.differs {
            self.old.extend_from_slice(text.string.as_bytes());
        }
    }

    fn add_new(&mut self, bytes: &[u8], file: &File, writes: bool) {
        if !self.differs {
            self.new.extend_from_slice(bytes);
            let shared = self.old.len().min(self.new.len());
            self.differs = self.old.drain(..shared).as_slice() != self.new.drain(..shared).as_slice();
        }
        if writes {
            let failure = |error| Failure::writing(&file.origin.name, &error);
            let replacement =
                self.replacement.take().unwrap_or_else(|| Replacement::of(rewritable(&file.origin)?).map_err(failure));
            self.replacement = Some(
                replacement.and_then(|mut replacement| replacement.write(bytes).map(|()| replacement).map_err(failure)),
            );
        }
    }
}
