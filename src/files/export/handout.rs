//! The problems of all files, gathered for one handout.

use super::joiner::Joiner;
use super::written::{BatchWriter, Destination, WrittenBatch};
use super::{Export, ExportError, ExportEvent, Form};
use crate::files::guard::Target;
use crate::files::read::{Reader, Step};
use crate::render::Handout;
use std::path::Path;

impl Export {
    /// The handout, and how many of its records have a fault. Nothing is written, but it is an
    /// error if `target` is an input, or is an older output and some of the input can't be read.
    pub fn handout<E: From<ExportError> + Send>(
        &self,
        reader: Reader,
        target: Option<&Target>,
        mut listen: impl FnMut(ExportEvent) -> Result<(), E> + Send,
    ) -> Result<(Handout, usize), E> {
        let writer = BatchWriter {
            export: self,
            destination: Destination::OneOutput(Form::Handout),
            is_guarded: false,
        };
        let (mut handout, mut joiner) = (Handout::default(), Joiner::default());
        let mut had_trouble = false;
        let commit = |step: Step<WrittenBatch>| match step {
            Step::Batch(_, batch) => {
                handout.append(std::mem::take(&mut batch.handout));
                joiner.join(batch, Form::Handout, &mut listen)
            }
            Step::End { file, trouble } => {
                let summary = joiner.end_file(file, trouble, self);
                had_trouble |= summary.is_lossy || summary.error.is_some();
                if target.is_some_and(|target| target.is_at(Path::new(summary.name))) {
                    return Err(ExportError::OwnInputLost(summary.name.to_owned()).into());
                }
                listen(ExportEvent::End(&summary))
            }
        };
        reader.run(|loaded, batch| writer.write(loaded, batch), commit)?;
        match target {
            Some(old) if had_trouble && old.path().is_file() => {
                Err(ExportError::InputUnread(old.name().to_owned()).into())
            }
            _ => Ok((handout, joiner.faulty)),
        }
    }
}
