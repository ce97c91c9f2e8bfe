//! Reading an archive so that each game is there once.

use super::{Collection, Tidying};
use crate::check::Ply;
use crate::compare::duplicates::{Finding, Sketch, SketchedLine, Store, join_copies};
use crate::files::pass_on::{Passage, PassedRecord};
use crate::files::read::{
    CheckedRecord, Document, Options, ReadError, Reader, RecordStart, Visit, Visitor,
};
use crate::record::{Origin, Record};
use std::sync::Arc;

/// What [`Collection::deduplicated`] found.
#[derive(Clone, Debug)]
pub struct Duplicates {
    dropped: Vec<Duplicate>,
    in_doubt: Vec<Duplicate>,
}

/// Two records that are one game, or may be.
#[derive(Clone, Debug)]
pub struct Duplicate {
    records: [Origin; 2],
    reason: &'static str,
}

impl Duplicates {
    /// Each record that was left out, with the one that stands for it.
    pub fn dropped(&self) -> &[Duplicate] {
        &self.dropped
    }

    /// The pairs that may be one game. Both records are kept.
    pub fn in_doubt(&self) -> &[Duplicate] {
        &self.in_doubt
    }
}

impl Duplicate {
    /// The record that is kept.
    pub fn kept(&self) -> &Origin {
        &self.records[0]
    }

    /// Its copy, which is dropped unless the pair is in doubt.
    pub fn copy(&self) -> &Origin {
        &self.records[1]
    }

    /// For people: why they are one game, or why that is in doubt.
    pub fn reason(&self) -> &str {
        self.reason
    }
}

struct Sketcher {
    passage: Passage,
    line: SketchedLine,
    depth: usize,
}

impl Visitor for Sketcher {
    type Output = (PassedRecord, Sketch, Origin);

    fn begin(&mut self, _: &RecordStart) -> Visit {
        Visit::AllLines
    }

    #[inline]
    fn ply(&mut self, ply: &Ply) {
        if self.depth == 0 {
            self.line.add(ply);
        }
    }

    fn begin_variation(&mut self) {
        self.depth += 1;
        self.line.note_variation();
    }

    fn end_variation(&mut self) {
        self.depth -= 1;
    }

    fn end(self, record: CheckedRecord) -> Self::Output {
        let origin = Origin {
            file: record.file().into(),
            number: record.number(),
        };
        let mut sketch = Sketch::new(record.tag_list(), record.start(), self.line);
        let is_valid = record.is_valid();
        let passed = PassedRecord::of(record, self.passage);
        if !is_valid && let Some(tree) = tree_of(&passed) {
            sketch = Sketch::of(&tree);
        }
        (passed, sketch, origin)
    }
}

fn tree_of(record: &PassedRecord) -> Option<Record> {
    Document::with_text(record.text(), None, &Options::default(), |checked| {
        checked.into_tree()
    })
}

struct Texts {
    records: Vec<PassedRecord>,
    passage: Passage,
}

impl Store for Texts {
    fn text(&self, index: u32) -> &str {
        self.records[index as usize].text()
    }

    fn record(&self, index: u32) -> Option<Record> {
        tree_of(&self.records[index as usize])
    }

    fn replace(&mut self, index: u32, record: &Record) {
        self.records[index as usize].revise(record, self.passage);
    }
}

impl Tidying<'_> {
    /// As [`Collection::deduplicated`].
    pub fn dedup(self, reader: Reader) -> Result<(Collection, Duplicates), ReadError> {
        let passage = self.passage;
        let (mut records, mut sketches, mut origins) =
            (Vec::new(), Vec::new(), Vec::<Origin>::new());
        let sketcher = || Sketcher {
            passage,
            line: SketchedLine::default(),
            depth: 0,
        };
        reader.walk(sketcher, |read| {
            (self.listen)(read.map(|(record, sketch, mut origin)| {
                // A file's records share its name.
                if let Some(last) = origins.last().filter(|last| last.file == origin.file) {
                    origin.file = Arc::clone(&last.file);
                }
                records.push(record);
                sketches.push(sketch);
                origins.push(origin);
            }))
        })?;
        let mut texts = Texts { records, passage };
        let found = join_copies(sketches, &mut texts);

        let mut is_kept = vec![true; origins.len()];
        for copy in &found.copies {
            is_kept[copy.records[1] as usize] = false;
        }
        let (mut records, mut is_kept) = (texts.records, is_kept.into_iter());
        records.retain(|_| is_kept.next() == Some(true));
        let placed = |finding: Finding| Duplicate {
            records: finding.records.map(|index| origins[index as usize].clone()),
            reason: finding.reason,
        };
        let duplicates = Duplicates {
            dropped: found.copies.into_iter().map(placed).collect(),
            in_doubt: found.doubts.into_iter().map(placed).collect(),
        };
        Ok((Collection { records }, duplicates))
    }
}
