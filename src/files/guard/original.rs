//! What an input that is about to be rewritten holds, and whether it can be rewritten at all.

use super::Target;
use crate::document::input::Body;
use crate::document::read::{Folded, Loaded, NO_RECORD, Reader};
use crate::document::write::{FileFormat, Layout, SaveError};

/// An input that is written anew, in flat memory.
pub struct Original {
    pub layout: Layout,
    pub records: usize,
    /// How many of them are too large to read.
    pub oversize: usize,
}

impl Original {
    /// Reads the whole file. It is an error if a new text would lose something of it.
    pub fn survey(target: &Target) -> Result<Original, SaveError> {
        let mut reader = Reader::open(&target.path);
        (reader.batches.options, reader.threads) = (target.options.clone(), target.threads);
        let mut original = Original {
            layout: Layout::new(FileFormat::Text),
            records: 0,
            oversize: 0,
        };
        let mut encodings = Vec::new();
        let inspect = |loaded: &mut Loaded, found: &mut (usize, Option<SaveError>)| {
            *found = (loaded.len(), require_whole(loaded).err());
        };
        reader.run(inspect, |step| match step {
            Folded::Records(batch, (records, refusal)) => {
                let (file, chunk, layout) = (&batch.file, &batch.chunk, &mut original.layout);
                (layout.format, layout.line_end) = (file.format(), Some(file.line_end()));
                layout.bom |= chunk.text.bom;
                encodings.extend(chunk.text.encodings());
                encodings.dedup();
                original.records += *records;
                original.oversize +=
                    usize::from(matches!(chunk.body, Body::Oversize { first: true, .. }));
                refusal.take().map_or(Ok(()), Err)
            }
            Folded::End { trouble, .. } => match trouble {
                None | Some(NO_RECORD) => Ok(()),
                Some(trouble) => Err(unread(trouble)),
            },
        })?;
        match encodings[..] {
            [] => {}
            [only] => original.layout.encoding = only,
            _ if let Some(named) = target.options.encoding => original.layout.encoding = named,
            _ => {
                return Err(SaveError::of_doubt(
                    "some of its records are UTF-8, and some are not UTF-8",
                ));
            }
        }
        Ok(original)
    }
}

fn unread(reason: impl std::fmt::Display) -> SaveError {
    SaveError::because(format!("not all of it can be read: {reason}"))
}

fn require_whole(loaded: &mut Loaded) -> Result<(), SaveError> {
    let (file, text) = (&loaded.batch.file, &loaded.batch.chunk.text);
    if file.origin.plain_file.is_none() {
        return Err(SaveError::NoPath);
    }
    if file.is_table() {
        return Err(SaveError::Table);
    }
    text.require_undamaged()?;
    if let Some((_, doubt)) = text.doubt(0..text.string.len()) {
        return Err(SaveError::of_doubt(doubt));
    }
    for index in loaded.indices().filter(|_| file.is_json()) {
        loaded.with_tree(index, |record| match record.has_unknown_fields() {
            true => Err(SaveError::of_unknown_fields(record.number)),
            false => record.require_readable().map_err(unread),
        })?;
    }
    Ok(())
}
