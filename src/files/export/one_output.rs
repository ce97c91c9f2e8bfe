//! The records of all files as one output.

use super::joiner::Joiner;
use super::written::{BatchWriter, Destination, WrittenBatch};
use super::{Export, ExportError, ExportEvent, Form};
use crate::files::guard::{Replacement, Target, Warnings};
use crate::files::read::{Reader, Step};
use std::path::Path;

/// Some 5,000 games. A larger page is slow to open on a phone, and too large to send by mail.
const HUGE_PAGE_MEGABYTES: usize = 20;
const HUGE_PAGE: usize = HUGE_PAGE_MEGABYTES * 1_000_000;

impl Export {
    /// Writes to `target`, or else hands the bytes to `listen`, whose first error ends the run.
    /// Returns how many of the records have a fault, and what the guard warns of.
    pub fn write<E: From<ExportError> + Send>(
        &self,
        reader: Reader,
        form: Form,
        target: Option<Target>,
        mut listen: impl FnMut(ExportEvent) -> Result<(), E> + Send,
    ) -> Result<(usize, Warnings), E> {
        let target = target.map(Target::in_utf8);
        let name = target.as_ref().map_or("-", Target::name);
        let refused = |error| ExportError::Save(name.to_owned(), error);
        if let Some(target) = &target
            && !form.holds_records()
        {
            target.require_other_than_input().map_err(refused)?;
        }
        let replacement = target.clone().map(Replacement::of);
        let mut replacement = replacement.transpose().map_err(refused)?;
        let writer = BatchWriter {
            export: self,
            destination: Destination::OneOutput(form),
            is_guarded: target.is_some() && form.is_read_back(),
        };
        let mut joiner = Joiner::titled(self.title.clone());
        let mut size = 0;
        let mut had_trouble = false;
        let commit = |step: Step<WrittenBatch>| match step {
            Step::Batch(_, batch) => {
                joiner.join(batch, form, &mut listen)?;
                let was_huge = size > HUGE_PAGE;
                size = batch.bytes.len().saturating_add(size);
                if form == Form::Html && size > HUGE_PAGE && !was_huge {
                    listen(ExportEvent::HugePage(HUGE_PAGE_MEGABYTES))?;
                }
                let Some(replacement) = &mut replacement else {
                    return listen(ExportEvent::Output(&batch.bytes));
                };
                replacement.write(&batch.bytes).map_err(refused)?;
                Ok(replacement.expect(batch.gists.drain(..)).map_err(refused)?)
            }
            Step::End { file, trouble } => {
                let summary = joiner.end_file(file, trouble, self);
                listen(ExportEvent::End(&summary))?;
                had_trouble |= summary.is_lossy || summary.error.is_some();
                if (summary.is_lossy || summary.is_doubtful())
                    && let Some(target) = &target
                    && target.is_at(Path::new(summary.name))
                {
                    return Err(ExportError::OwnInputLost(summary.name.to_owned()).into());
                }
                Ok(())
            }
        };
        reader.run(|loaded, batch| writer.write(loaded, batch), commit)?;

        let has_old_file = target.as_ref().is_some_and(|old| old.path().is_file());
        if had_trouble && has_old_file {
            return Err(ExportError::InputUnread(name.to_owned()).into());
        }
        if had_trouble && joiner.written == 0 {
            return Ok((0, Warnings::new()));
        }
        if form == Form::Html && joiner.written == 0 {
            return Err(ExportError::EmptyPage.into());
        }
        let closing = joiner.closing(form);
        let Some(mut replacement) = replacement else {
            listen(ExportEvent::Output(&closing))?;
            return Ok((joiner.faulty, Warnings::new()));
        };
        replacement.write(&closing).map_err(refused)?;
        let warnings = if form.is_read_back() {
            replacement.finish()
        } else {
            replacement.finish_unread()
        };
        Ok((joiner.faulty, warnings.map_err(refused)?))
    }
}
