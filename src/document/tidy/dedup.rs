//! Reading an archive so that each game is there once.

use super::{Collection, Tidying};
use crate::check::Ply;
use crate::compare::duplicates::{Finding, Sketch, SketchedLine, Store, join_copies};
use crate::document::read::{CheckedRecord, ReadError, Reader, RecordStart, Visit, Visitor};
use crate::document::write::{WriteOptions, Written};
use crate::record::{Origin, Record};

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

struct Sketcher<'a> {
    options: &'a WriteOptions,
    line: SketchedLine,
    depth: usize,
}

impl Visitor for Sketcher<'_> {
    type Output = (Written, Sketch);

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
        let mut sketch = Sketch::new(record.tag_list(), record.start(), self.line);
        let is_valid = record.is_valid();
        let written = self.options.pass_on(record);
        if !is_valid && let Some(tree) = written.read() {
            sketch = Sketch::of(&tree);
        }
        (written, sketch)
    }
}

struct Texts<'a> {
    records: Vec<Written>,
    options: &'a WriteOptions,
}

impl Store for Texts<'_> {
    fn text(&self, index: u32) -> &str {
        &self.records[index as usize].text
    }

    fn record(&self, index: u32) -> Option<Record> {
        let record = &self.records[index as usize];
        // A tree has no place for a field that the output would otherwise keep.
        let keeps_a_field = record.format.is_json() && record.unknown_field().is_some();
        (record.has_room_to_merge() && !keeps_a_field).then(|| record.read())?
    }

    fn replace(&mut self, index: u32, record: &Record) {
        let old = &mut self.records[index as usize];
        let new = self.options.pass_on_record(record);
        *old = Written {
            origin: old.origin.take(),
            day_order: old.day_order,
            ..new
        };
    }
}

impl Texts<'_> {
    /// Joins the copies of each game. Returns which records stay.
    fn dedup(&mut self, sketches: Vec<Sketch>) -> (Vec<bool>, Duplicates) {
        let with_field = |(index, record): (usize, &Written)| {
            Some((index as u32, record.unknown_field()?.to_owned()))
        };
        let unknown_fields: Vec<_> = self
            .records
            .iter()
            .enumerate()
            .filter_map(with_field)
            .collect();
        let found = join_copies(sketches, self);
        // A field that the output can't hold is named, also if its record is dropped or written anew.
        for (index, warning) in unknown_fields {
            let copy = found
                .copies
                .binary_search_by_key(&index, |copy| copy.records[1]);
            let kept = copy.map_or(index, |at| found.copies[at].records[0]);
            self.records[kept as usize]
                .extras_mut()
                .unknown_field
                .get_or_insert(warning);
        }
        let mut is_kept = vec![true; self.records.len()];
        for copy in &found.copies {
            is_kept[copy.records[1] as usize] = false;
        }
        let origin = |index: u32| {
            let origin = self.records[index as usize].origin.clone();
            origin.unwrap_or_else(|| Origin::new("-", index as usize + 1))
        };
        let placed = |finding: Finding| Duplicate {
            records: finding.records.map(origin),
            reason: finding.reason,
        };
        let duplicates = Duplicates {
            dropped: found.copies.into_iter().map(placed).collect(),
            in_doubt: found.doubts.into_iter().map(placed).collect(),
        };
        (is_kept, duplicates)
    }
}

impl Tidying<'_> {
    /// As [`Collection::deduplicated`].
    pub fn dedup(self, reader: Reader) -> Result<(Collection, Duplicates), ReadError> {
        let (options, mut sketches) = (self.options, Vec::new());
        let mut texts = Texts {
            records: Vec::new(),
            options,
        };
        let sketcher = || Sketcher {
            options,
            line: SketchedLine::default(),
            depth: 0,
        };
        reader.walk(sketcher, |read| {
            (self.listen)(read.map(|(record, sketch)| {
                texts.records.push(record);
                sketches.push(sketch);
            }))
        })?;
        let (is_kept, duplicates) = texts.dedup(sketches);
        let (mut records, mut is_kept) = (texts.records, is_kept.into_iter());
        records.retain(|_| is_kept.next() == Some(true));
        Ok((Collection { records }, duplicates))
    }
}

/// As [`Collection::deduplicated`], for records that are in memory. One with no origin is called
/// record N of `-`, by its place among them.
///
/// ```
/// let record: kifu::Record = "[Game \"Bushi\"] [White \"Sato\"] 1. e1:e3 *".parse()?;
/// let (games, duplicates) = kifu::dedup(vec![record.clone(), record]);
/// assert_eq!((games.len(), duplicates.dropped().len()), (1, 1));
/// # Ok::<(), kifu::ReadError>(())
/// ```
pub fn dedup(records: Vec<Record>) -> (Vec<Record>, Duplicates) {
    let options = &WriteOptions::default();
    let written = |record| options.pass_on_record(record);
    let mut texts = Texts {
        records: records.iter().map(written).collect(),
        options,
    };
    let (is_kept, duplicates) = texts.dedup(records.iter().map(Sketch::of).collect());
    let joined = |((record, text), is_kept): ((Record, Written), bool)| match is_kept {
        true if text.text == options.pass_on_record(&record).text => Some(record),
        true => text.read(),
        false => None,
    };
    let games = records
        .into_iter()
        .zip(texts.records)
        .zip(is_kept)
        .filter_map(joined)
        .collect();
    (games, duplicates)
}
