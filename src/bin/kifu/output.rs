//! Where a command's records go: to the file that `-o` names, or to standard output.

use super::{Console, Failure, Outcome};
use kifu::document::{WriteOptions, Written};
use kifu::files::Target;
use kifu::{RecordWriter, SaveError};

/// A writer, and the name that its refusals are told under.
pub(super) struct Output {
    pub writer: RecordWriter,
    name: Option<String>,
}

impl Output {
    /// With no format in `options`, an input keeps its own, and any other output is record text.
    pub fn new(
        target: Option<Target>,
        options: WriteOptions,
        console: &Console,
    ) -> Outcome<Output> {
        let name = target.as_ref().map(|target| target.name().to_owned());
        let writer = match target {
            Some(target) => RecordWriter::replacing(target, options)
                .map_err(|error| refused(name.as_deref(), error))?,
            None => RecordWriter::to_stream(console.screen(), options),
        };
        Ok(Output { writer, name })
    }

    pub fn options(&self) -> WriteOptions {
        self.writer.options().clone()
    }

    pub fn write(
        &mut self,
        write: impl FnOnce(&mut RecordWriter) -> Result<(), SaveError>,
    ) -> Outcome {
        write(&mut self.writer).map_err(|error| refused(self.name.as_deref(), error))
    }

    /// Writes all these records, and finishes.
    pub fn write_all(mut self, records: &[Written], console: &Console) -> Outcome {
        self.write(|writer| {
            records
                .iter()
                .try_for_each(|record| writer.push_written(record))
        })?;
        self.finish(console)
    }

    /// Finishes the only output of a run, in which any trouble means that input is lacking.
    pub fn finish(mut self, console: &Console) -> Outcome {
        if console.has_had_trouble() {
            self.writer.note_unread_input();
        }
        self.close(console)
    }

    /// Finishes one of several outputs. Trouble with other files doesn't count against it.
    pub fn close(self, console: &Console) -> Outcome {
        let name = self.name.as_deref();
        let finished = self.writer.finish_with_count();
        let (warnings, added) = finished.map_err(|error| refused(name, error))?;
        console.count_game_tags(added);
        for warning in warnings {
            console.warn(name.map_or(warning.clone(), |name| format!("{name}: {warning}")));
        }
        Ok(())
    }
}

/// With no `name`, the output is standard output.
pub(super) fn refused(name: Option<&str>, error: SaveError) -> Failure {
    Failure::refused(name.unwrap_or("standard output"), error)
}
