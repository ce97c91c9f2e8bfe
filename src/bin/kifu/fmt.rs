//! `kifu fmt`

use super::common::rewritable;
use super::export::{Export, Form, Joiner, Selection};
use super::{Common, Console, Failure, Outcome, Status, convert, signals};
use clap::{Args, ValueEnum};
use encoding_rs::UTF_8;
use kifu::Notation;
use kifu::files::guard::{Gist, Replacement, Target};
use kifu::files::input::Text;
use kifu::files::read::{File, Step};
use kifu::record::Strip;
use kifu::unstable::{list, printable};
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
            is_guarded: self.write,
        };
        if export.form.is_some() {
            return convert::write_all(&export, Form::Text, &self.paths, None, common, console)
                .map(drop);
        }
        if self.write && self.paths.is_empty() {
            return Err(
                "`-w` rewrites files, so name one; standard input can't be rewritten".into(),
            );
        }
        if self.write {
            signals::clean_up_on_termination();
        }
        let mut rewrite = Rewrite::default();
        common.run(
            &self.paths,
            console,
            |loaded, exported| export.work(loaded, exported),
            |console, step| match step {
                Step::Batch(batch, exported) => {
                    let gists = std::mem::take(&mut exported.gists);
                    let new = rewrite
                        .joiner
                        .join(exported, Form::of(&batch.file), console);
                    rewrite.note_old(&batch.chunk.text);
                    rewrite.note_new(new);
                    if self.write {
                        rewrite.stage(new, gists, &batch.file, common);
                    }
                    Ok(())
                }
                Step::End { file, trouble } => self.finish(
                    std::mem::take(&mut rewrite),
                    file,
                    trouble.is_some(),
                    common,
                    console,
                ),
            },
        )
    }

    fn finish(
        &self,
        mut rewrite: Rewrite,
        file: &File,
        had_trouble: bool,
        common: &Common,
        console: &mut Console,
    ) -> Outcome {
        let name = &file.origin.name;
        let state = rewrite
            .joiner
            .end_file(file, had_trouble, &self.selection, console);
        let closing = rewrite.joiner.closing(Form::of(file));
        rewrite.note_new(&closing);
        if self.write {
            rewrite.stage(&closing, Vec::new(), file, common);
        }
        let is_changed = rewrite.differs
            || !rewrite.old.is_empty()
            || !rewrite.new.is_empty()
            || !rewrite.encodings.is_empty();
        if had_trouble || self.check && state.is_lossy {
            return Ok(());
        }
        if self.check && is_changed {
            console.raise(Status::Faults);
            console.print(format!("{}\n", printable(name)))?;
        }
        match rewrite.replacement {
            None => {}
            Some(Err(Failure::Message(message)))
                if is_changed || file.origin.plain_file.is_none() =>
            {
                console.trouble(message)
            }
            Some(_) if state.is_lossy => console.trouble(format_args!(
                "{name}: left as it is, since not all of it could be read"
            )),
            Some(_) if state.is_doubtful => {
                console.trouble(format_args!("{name}: left as it is, for the reason above"))
            }
            Some(Ok(replacement)) if is_changed => {
                match console.replaced(name, replacement.finish()) {
                    Err(Failure::Message(message)) => console.trouble(message),
                    Err(done) => return Err(done),
                    Ok(()) if rewrite.encodings.is_empty() => {
                        console.note(format_args!("{name}: formatted"))
                    }
                    Ok(()) => console.note(format_args!(
                        "{name}: formatted, and changed from {} to UTF-8",
                        list(&rewrite.encodings, "and")
                    )),
                }
            }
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
        let others = text
            .encodings()
            .into_iter()
            .filter(|&encoding| encoding != UTF_8)
            .map(|encoding| encoding.name());
        for name in others
            .chain((text.bom && text.encoding() == UTF_8).then_some("UTF-8 with a byte-order mark"))
        {
            if !self.encodings.contains(&name) {
                self.encodings.push(name);
            }
        }
        if !self.differs {
            self.old.extend_from_slice(text.string.as_bytes());
        }
    }

    fn note_new(&mut self, bytes: &[u8]) {
        if !self.differs {
            self.new.extend_from_slice(bytes);
            let shared = self.old.len().min(self.new.len());
            self.differs =
                self.old.drain(..shared).as_slice() != self.new.drain(..shared).as_slice();
        }
    }

    /// Adds to the file's replacement. The first failure is kept for the file's end.
    fn stage(&mut self, bytes: &[u8], gists: Vec<Gist>, file: &File, common: &Common) {
        let refused = |refusal| Failure::refused(&file.origin.name, refusal);
        let begin = || {
            let target = Target::input(rewritable(&file.origin)?, file);
            Replacement::of(target.in_utf8().with_threads(common.threads())).map_err(refused)
        };
        self.replacement = Some(self.replacement.take().unwrap_or_else(begin).and_then(
            |mut replacement| {
                replacement.write(bytes).map_err(refused)?;
                replacement.expect(gists).map_err(refused)?;
                Ok(replacement)
            },
        ));
    }
}
