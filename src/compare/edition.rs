//! One side of a comparison: a file, with a sketch of each record.

use super::pairing::Sketch;
use crate::read::{Batches, Document};
use crate::record::Record;

pub(crate) struct Edition {
    pub document: Document,
    pub(super) sketches: Vec<Sketch>,
    /// Its JSON has fields that writing a record again would drop.
    pub(super) has_unknown_fields: bool,
}

impl Edition {
    /// An empty file is zero records, but one that holds something else is an error.
    pub fn read(batches: Batches) -> Result<Edition, String> {
        let (mut sketches, mut loss, mut has_unknown_fields) = (Vec::new(), None, false);
        let document = Document::read(batches, true, |entry| {
            loss = loss.take().or_else(|| entry.loss().filter(|_| entry.is_lost));
            has_unknown_fields |= entry.has_unknown_fields();
            sketches.push((!entry.is_oversize()).then(|| Sketch::of(&entry.into_record())));
        })?;
        if let Some(loss) = loss {
            return Err(format!("{}:{loss}", document.name()));
        }
        let is_blank = document.text.string.trim().is_empty() || document.file.is_json();
        let document = if is_blank { document } else { document.with_records()? };
        let whole =
            |(index, sketch): (usize, Option<Sketch>)| sketch.unwrap_or_else(|| Sketch::of(&document.record(index)));
        Ok(Edition { sketches: sketches.into_iter().enumerate().map(whole).collect(), document, has_unknown_fields })
    }

    pub(super) fn record(&self, index: usize) -> Record {
        let mut record = self.document.record(index);
        super::align::flatten(&mut record.main);
        record
    }
}
