//! Written batches joined into one output, in order.

use super::written::{OncePerFile, WrittenBatch};
use super::{Export, ExportEvent, Form};
use crate::files::read::{File, ReadError};
use crate::games::Game;

#[derive(Default)]
pub(super) struct Joiner {
    pub written: usize,
    pub faulty: usize,
    title: Option<String>,
    games: Vec<Game>,
    /// What has been met in the file that is being read.
    file: FileSummary<'static>,
    last_was_written: bool,
}

/// What was met in one file.
#[derive(Default)]
pub struct FileSummary<'a> {
    /// The file's name, as messages give it.
    pub name: &'a str,
    /// It wasn't read to its end, or lacks the first record that was asked for.
    pub error: Option<ReadError>,
    /// How many records it has.
    pub records: usize,
    /// How many records were left out for being valid or invalid.
    pub dropped: usize,
    /// How many records were read as another game than their tags name.
    pub relabelled: usize,
    /// The number and the tagged game of the first of those.
    pub first_relabelled: Option<(usize, Game)>,
    /// Some of its records are not in the output, although they were asked for.
    pub(super) is_lossy: bool,
    has_warned: [bool; OncePerFile::KINDS],
}

impl FileSummary<'_> {
    pub(super) fn is_doubtful(&self) -> bool {
        self.has_warned[OncePerFile::Doubt as usize]
    }
}

impl Joiner {
    pub fn titled(title: Option<String>) -> Joiner {
        Joiner {
            title,
            ..Joiner::default()
        }
    }

    /// Reports on a batch, and leaves in it the bytes that come next.
    pub fn join<E>(
        &mut self,
        batch: &mut WrittenBatch,
        form: Form,
        listen: &mut impl FnMut(ExportEvent) -> Result<(), E>,
    ) -> Result<(), E> {
        let file = &mut self.file;
        for (warning, has_warned) in batch.first_warnings.iter().zip(&mut file.has_warned) {
            if !*has_warned && let Some(warning) = warning {
                batch.reports += warning;
                *has_warned = true;
            }
        }
        listen(ExportEvent::Reports(&batch.reports))?;
        if batch.is_continuation {
            if !self.last_was_written {
                batch.bytes.clear();
            }
            return Ok(());
        }
        if batch.is_lossy {
            listen(ExportEvent::Loss)?;
            file.is_lossy = true;
        }
        if self.written == 0 && batch.written > 0 {
            let separator = ..form.separator().len();
            batch
                .bytes
                .splice(separator, form.opening(self.title.as_deref()).bytes());
        }
        file.records += batch.records;
        file.dropped += batch.dropped;
        file.relabelled += batch.relabelled.len();
        file.first_relabelled = file.first_relabelled.or(batch.relabelled.first().copied());
        self.written += batch.written;
        self.faulty += batch.faulty;
        self.last_was_written = batch.written > 0;
        batch.games.retain(|game| !self.games.contains(game));
        self.games.append(&mut batch.games);
        Ok(())
    }

    pub fn end_file<'a>(
        &mut self,
        file: &'a File,
        trouble: Option<&str>,
        export: &Export,
    ) -> FileSummary<'a> {
        let mut summary: FileSummary<'a> = std::mem::take(&mut self.file);
        summary.name = &file.origin.name;
        if let Some(trouble) = trouble {
            summary.error = Some(ReadError::of_file(summary.name, trouble));
            summary.is_lossy = true;
        } else if let Some(numbers) = &export.numbers
            && let Some(missing) = numbers.first_missing(summary.records)
        {
            let error = ReadError::no_such_record(summary.name, missing, summary.records);
            summary.error = Some(error);
        }
        summary
    }

    /// What ends the output.
    pub fn closing(&self, form: Form) -> Vec<u8> {
        if self.written == 0 {
            form.empty()
        } else {
            form.closing(&self.games)
        }
    }
}
