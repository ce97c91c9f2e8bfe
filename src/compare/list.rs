//! The records on one side of a comparison.

use super::meaning;
use super::summary::Summary;
use crate::record::Record;

/// Records that are built only when they are needed, since the trees of a large file take many
/// times the memory of its text.
pub(crate) trait RecordList {
    /// The [`meaning::of_record`] of each.
    fn meanings(&self) -> &[u64];

    fn record(&self, index: usize) -> Record;

    fn summary(&self, index: usize) -> Summary;

    /// The record's text as it was written, if that is kept.
    fn source(&self, index: usize) -> Option<&str>;

    fn len(&self) -> usize {
        self.meanings().len()
    }
}

/// Records whose trees are at hand.
pub(super) struct InMemory<'a> {
    records: &'a [Record],
    meanings: Vec<u64>,
}

impl InMemory<'_> {
    pub fn new(records: &[Record]) -> InMemory<'_> {
        InMemory {
            records,
            meanings: records.iter().map(meaning::of_record).collect(),
        }
    }
}

impl RecordList for InMemory<'_> {
    fn meanings(&self) -> &[u64] {
        &self.meanings
    }

    fn record(&self, index: usize) -> Record {
        self.records[index].clone()
    }

    fn summary(&self, index: usize) -> Summary {
        Summary::of(&self.records[index])
    }

    fn source(&self, _: usize) -> Option<&str> {
        None
    }
}
