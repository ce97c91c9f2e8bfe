//! Whether rewriting a file would change it, as `kifu fmt --check` asks.

use super::{Layout, SaveError, Writer, Written};
use crate::check::Overrides;
use crate::document::read::Batch;
use encoding_rs::UTF_8;
use std::hash::{DefaultHasher, Hasher};

/// Compares one file's text with what would be written in its place, and keeps neither.
#[derive(Default)]
pub struct FormatCheck {
    writer: Option<Writer>,
    old: DefaultHasher,
    new: DefaultHasher,
    is_table: bool,
    /// The first error in writing it.
    refusal: Option<SaveError>,
    /// Its encoding was named, and so it would become UTF-8.
    would_be_converted: bool,
}

impl FormatCheck {
    /// Takes the file's next batch, and what was written of that.
    pub fn push_batch(&mut self, batch: &Batch, records: &[Written]) {
        if self.refusal.is_none() {
            self.refusal = self.compare(batch, records).err();
        }
    }

    fn compare(&mut self, batch: &Batch, records: &[Written]) -> Result<(), SaveError> {
        let (file, text) = (&batch.file, &batch.chunk.text);
        let layout = || Layout {
            line_end: Some(file.line_end()),
            ..Layout::new(file.format())
        };
        let writer = self.writer.get_or_insert_with(|| {
            let mut writer = Writer::with_layout(layout());
            writer.will_be_read_as(&file.origin.name, &Overrides::default());
            writer
        });
        writer.continue_with(batch)?;
        records.iter().try_for_each(|record| writer.push(record))?;
        self.old.write(text.string.as_bytes());
        self.new.write(&writer.take_bytes());
        self.is_table = file.is_table();
        self.would_be_converted |= file.options.encoding.is_some()
            && (text.bom || text.encodings().iter().any(|&one| one != UTF_8));
        Ok(())
    }

    /// Whether the file would change. It is an error if it can't be rewritten.
    pub fn finish(mut self) -> Result<bool, SaveError> {
        if let Some(refusal) = self.refusal.or(self.is_table.then_some(SaveError::Table)) {
            return Err(refusal);
        }
        if let Some(mut writer) = self.writer {
            writer.close()?;
            self.new.write(&writer.take_bytes());
        }
        Ok(self.would_be_converted || self.old.finish() != self.new.finish())
    }
}
