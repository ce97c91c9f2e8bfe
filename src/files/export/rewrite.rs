//! Each file written over itself, or only compared with what would be written.

use super::joiner::{FileSummary, Joiner};
use super::written::{BatchWriter, Destination, WrittenBatch};
use super::{Export, ExportError, ExportEvent, Form};
use crate::files::guard::{Gist, Replacement, SaveError, Target, Warnings};
use crate::files::input::Text;
use crate::files::read::{File, Reader, Step};
use encoding_rs::UTF_8;

/// Whether files are changed.
#[derive(Clone, Copy, PartialEq)]
pub enum RewriteMode {
    /// Finds the files that would change, and changes none.
    Check,
    /// Replaces the files that change, through the guard.
    Write,
}

/// What has become of a file, other than needing no change.
pub enum Rewritten {
    /// Writing would change it.
    WouldChange,
    /// It has its new text.
    Replaced {
        /// Those that it had, other than plain UTF-8.
        old_encodings: Vec<&'static str>,
        /// What the guard warns of.
        warnings: Warnings,
    },
    /// It is left as it is.
    Refused(ExportError),
}

impl Export {
    /// Rewrites each file in its own form. The records that aren't chosen keep their text.
    /// The first error of `listen` ends the run.
    pub fn rewrite<E: Send>(
        &self,
        reader: Reader,
        mode: RewriteMode,
        mut listen: impl FnMut(ExportEvent) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let writer = BatchWriter {
            export: self,
            destination: Destination::InPlace,
            is_guarded: mode == RewriteMode::Write,
        };
        let threads = reader.threads();
        let mut rewrite = Rewrite::new(mode, threads);
        let commit = |step: Step<WrittenBatch>| match step {
            Step::Batch(old, new) => {
                rewrite.joiner.join(new, Form::of(&old.file), &mut listen)?;
                rewrite.add_old(&old.chunk.text);
                rewrite.add_new(&new.bytes, &new.gists, &old.file);
                Ok(())
            }
            Step::End { file, trouble } => {
                let mut ended = std::mem::replace(&mut rewrite, Rewrite::new(mode, threads));
                let summary = ended.joiner.end_file(file, trouble, self);
                listen(ExportEvent::End(&summary))?;
                if trouble.is_none()
                    && let Some(outcome) = ended.finish(file, &summary)
                {
                    listen(ExportEvent::Rewritten(summary.name, outcome))?;
                }
                Ok(())
            }
        };
        reader.run(|loaded, batch| writer.write(loaded, batch), commit)
    }
}

/// One file's new text as it comes, held against the old so that neither need be kept.
struct Rewrite {
    mode: RewriteMode,
    threads: usize,
    joiner: Joiner,
    /// `None` until there is something to write. The first failure is kept for the file's end.
    replacement: Option<Result<Replacement, SaveError>>,
    /// What has been seen of either and not yet of the other.
    old: Vec<u8>,
    new: Vec<u8>,
    differs: bool,
    /// The file's encodings, other than plain UTF-8.
    old_encodings: Vec<&'static str>,
}

impl Rewrite {
    fn new(mode: RewriteMode, threads: usize) -> Rewrite {
        Rewrite {
            mode,
            threads,
            joiner: Joiner::default(),
            replacement: None,
            old: Vec::new(),
            new: Vec::new(),
            differs: false,
            old_encodings: Vec::new(),
        }
    }

    fn add_old(&mut self, text: &Text) {
        for encoding in text.encodings() {
            if encoding != UTF_8 {
                self.note_encoding(encoding.name());
            }
        }
        if text.bom && text.encoding() == UTF_8 {
            self.note_encoding("UTF-8 with a byte-order mark");
        }
        if !self.differs {
            self.old.extend_from_slice(text.string.as_bytes());
        }
    }

    fn note_encoding(&mut self, name: &'static str) {
        if !self.old_encodings.contains(&name) {
            self.old_encodings.push(name);
        }
    }

    fn add_new(&mut self, bytes: &[u8], gists: &[Gist], file: &File) {
        if !self.differs {
            self.new.extend_from_slice(bytes);
            let shared = self.old.len().min(self.new.len());
            self.differs = self.old[..shared] != self.new[..shared];
            self.old.drain(..shared);
            self.new.drain(..shared);
        }
        if self.mode == RewriteMode::Write {
            self.replacement = Some(self.stage(bytes, gists, file));
        }
    }

    fn stage(
        &mut self,
        bytes: &[u8],
        gists: &[Gist],
        file: &File,
    ) -> Result<Replacement, SaveError> {
        let mut replacement = match self.replacement.take() {
            Some(begun) => begun?,
            None => {
                let path = file.origin.plain_file.as_deref().ok_or(SaveError::NoPath)?;
                let target = Target::input(path, file);
                Replacement::of(target.in_utf8().with_threads(self.threads))?
            }
        };
        replacement.write(bytes)?;
        replacement.expect(gists.iter().copied())?;
        Ok(replacement)
    }

    /// `None` if the file needs no change, or if it can't be told whether it does.
    fn finish(mut self, file: &File, summary: &FileSummary) -> Option<Rewritten> {
        if file.is_table() {
            let refusal = ExportError::Save(summary.name.to_owned(), SaveError::Table);
            return Some(Rewritten::Refused(refusal));
        }
        self.add_new(&self.joiner.closing(Form::of(file)), &[], file);
        let is_changed = self.differs || self.old != self.new || !self.old_encodings.is_empty();
        let Some(replacement) = self.replacement else {
            return (is_changed && !summary.is_lossy).then_some(Rewritten::WouldChange);
        };
        let name = summary.name.to_owned();
        let refusal = match replacement {
            Err(error) if is_changed || matches!(error, SaveError::NoPath) => {
                ExportError::Save(name, error)
            }
            _ if summary.is_lossy => ExportError::Unread(name),
            _ if summary.is_doubtful() => ExportError::InDoubt(name),
            Ok(replacement) if is_changed => match replacement.finish() {
                Ok(warnings) => {
                    return Some(Rewritten::Replaced {
                        old_encodings: self.old_encodings,
                        warnings,
                    });
                }
                Err(error) => ExportError::Save(name, error),
            },
            _ => return None,
        };
        Some(Rewritten::Refused(refusal))
    }
}
