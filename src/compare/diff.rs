//! The differences between two records, or two lists of them.

use super::change::{Change, ChangeKind};
use super::list::{InMemory, RecordList};
use super::partners::Partners;
use super::{differ, pairing};
use crate::record::{Record, Strip};

/// The changes in one record. It is displayed as `kifu diff` prints it.
#[derive(Clone, Debug)]
pub struct Diff {
    old_number: Option<usize>,
    new_number: Option<usize>,
    pub(crate) title: Option<String>,
    changes: Vec<Change>,
}

/// What is left out of a comparison.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ignored {
    /// They are taken out of both records first.
    pub annotations: Strip,
    /// All tags but those that give the game, the rules, the start and the result.
    pub tags: bool,
}

/// What `new` says that `old` doesn't, and the other way round. How a move is spelled, how a
/// comment is wrapped and the order of the tags are no changes.
///
/// ```
/// use kifu::{ChangeKind, Record};
///
/// let old: Record = "[GameType \"20\"] 1. 32-28 19-23 *".parse()?;
/// let new: Record = "[GameType \"20\"] 1. 32-28 {Solid.} 19-23 *".parse()?;
/// let diff = kifu::diff(&old, &new);
/// assert_eq!(diff.changes()[0].kind(), ChangeKind::Comment);
/// assert_eq!(diff.to_string(), "record 1\n  1. 32-28, comment: {+Solid.+}\n");
/// assert!(kifu::diff(&old, &old).is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn diff(old: &Record, new: &Record) -> Diff {
    Diff::between([0, 0], old.clone(), new.clone(), Ignored::default())
}

/// Finds which old record has become which new one, and gives a [`Diff`] for each that differs:
/// first those that were removed, then the others in their new order. Moving a record is no change.
///
/// ```
/// use kifu::{ChangeKind, Reader, Record};
///
/// let old: Vec<Record> = Reader::open("fixtures/international.pdn").collect::<Result<_, _>>()?;
/// let mut new = old.clone();
/// new[0].set_tag("Annotator", Some("Ada"));
/// new.reverse();
/// let diffs = kifu::diff_all(&old, &new);
/// assert_eq!(diffs.len(), 1);
/// assert_eq!((diffs[0].old_number(), diffs[0].new_number()), (Some(1), Some(new.len())));
/// assert_eq!(diffs[0].changes()[0].kind(), ChangeKind::Tag);
/// # Ok::<(), kifu::ReadError>(())
/// ```
pub fn diff_all(old: &[Record], new: &[Record]) -> Vec<Diff> {
    diff_lists(&InMemory::new(old), &InMemory::new(new), Ignored::default()).collect()
}

/// As [`diff_all`], with only one pair of trees in memory at a time.
pub(crate) fn diff_lists<'a>(
    old: &'a dyn RecordList,
    new: &'a dyn RecordList,
    ignored: Ignored,
) -> impl Iterator<Item = Diff> {
    let read = move |list: &dyn RecordList, index| {
        let mut record = list.record(index);
        ignored.annotations.apply(&mut record);
        record
    };
    let Partners { of_old, of_new } = pairing::pair_editions(old, new);
    let removed = (0..old.len())
        .filter(move |&x| of_old[x].is_none())
        .map(move |x| Diff::removed(x, &read(old, x)));
    let others = (0..new.len()).filter_map(move |y| {
        let Some(x) = of_new[y] else {
            return Some(Diff::added(y, &read(new, y)));
        };
        if old.meanings()[x] == new.meanings()[y] {
            return None;
        }
        let diff = Diff::between([x, y], read(old, x), read(new, y), ignored);
        (!diff.is_empty()).then_some(diff)
    });
    removed.chain(others)
}

impl Diff {
    fn between([x, y]: [usize; 2], old: Record, new: Record, ignored: Ignored) -> Diff {
        Diff {
            old_number: Some(x + 1),
            new_number: Some(y + 1),
            title: new.title(),
            changes: differ::changes(old, new, ignored),
        }
    }

    fn added(index: usize, record: &Record) -> Diff {
        let text = Some(record.to_text());
        Diff {
            old_number: None,
            new_number: Some(index + 1),
            title: record.title(),
            changes: vec![Change::new(ChangeKind::RecordAdded, None, text)],
        }
    }

    fn removed(index: usize, record: &Record) -> Diff {
        let text = Some(record.to_text());
        Diff {
            old_number: Some(index + 1),
            new_number: None,
            title: record.title(),
            changes: vec![Change::new(ChangeKind::RecordRemoved, text, None)],
        }
    }

    /// The record's number in the old list, from 1. `None` if it was added.
    pub fn old_number(&self) -> Option<usize> {
        self.old_number
    }

    /// The record's number in the new list, from 1. `None` if it was removed.
    pub fn new_number(&self) -> Option<usize> {
        self.new_number
    }

    /// The changes to the tags, and then those along the moves.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Whether the two records mean the same.
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }
}
