//! What a file must say once some of its records are mended.

use super::read_back::name_record;
use super::{Difference, Gist, SaveError};
use crate::files::input::Sources;
use crate::files::read::{Batches, Document, Keep};
use crate::record::{Record, tags};
use std::collections::BTreeMap;

/// The gists of a document's records, given the new text of each one that was mended, by its index.
pub fn after_repairs(
    document: &Document,
    mended: &BTreeMap<usize, String>,
) -> Result<Vec<Gist>, SaveError> {
    let gist_at = |index: usize| {
        let (gist, old) = document.with_record(index, Gist::of_checked);
        let Some(text) = mended.get(&index) else {
            return Ok(gist);
        };
        let new = read_alone(text, &old, document).ok_or(Difference::Missing);
        new.and_then(|new| Gist::of_mended(&old, &new))
            .map_err(|difference| {
                SaveError::differs(
                    &name_record(index + 1, tags::title(&old.tags, old.game).as_deref()),
                    difference,
                )
            })
    };
    (0..document.len()).map(gist_at).collect()
}

pub(in crate::files) fn read_alone(
    text: &str,
    old: &Record,
    document: &Document,
) -> Option<Record> {
    let options = &document.file.options;
    if !document.file.is_json() {
        return Document::with_text(text, old.game, options, |checked| checked.into_tree());
    }
    let options = crate::files::read::Options {
        encoding: None,
        ..options.clone()
    };
    let mut record = None;
    let batches = Batches::new(
        Sources::of_stream(document.name(), text.as_bytes()),
        options,
    );
    Document::read(batches, Keep::Moves, |checked| {
        record = Some(checked.into_tree())
    })
    .ok()?;
    record
}
