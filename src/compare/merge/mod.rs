//! Joining two people's work on the same records, with or without the edition that both started
//! from.

mod annotators;
mod comments;
mod conflict;
mod conflict_kind;
mod copies;
mod faults;
mod kin;
mod lines;
mod lists;
mod mark;
mod notes;
mod record;
mod removals;
mod sentences;
mod settle;
mod settle_moves;
mod sheets;
mod stretch;
mod three_way;

pub(crate) use annotators::join_annotators;
pub use conflict::Conflict;
pub use conflict_kind::ConflictKind;
pub(crate) use kin::Kin;
pub(crate) use lists::{Lists, MergedRecord, Provenance, doubts_in_words};
pub use settle::{Preference, Settled, Take, Unsettled};
pub(super) use sheets::known_keys;

use super::list::{InMemory, RecordList};
use super::pairing::Doubt;
use crate::games::Game;
use crate::record::{Comment, Record};
use mark::Mark;
use std::slice;

/// The result of [`merge`] or [`merge_all`].
#[derive(Clone, Debug)]
pub struct Merged {
    records: Vec<Record>,
    conflicts: usize,
    warnings: Vec<String>,
}

impl Merged {
    /// The records, in order.
    pub fn records(&self) -> &[Record] {
        &self.records
    }

    /// The records, to keep.
    pub fn into_records(self) -> Vec<Record> {
        self.records
    }

    /// At how many places the sides disagree. Each has a comment that starts with `[%conflict]`,
    /// and keeps what both sides say.
    pub fn conflicts(&self) -> usize {
        self.conflicts
    }

    /// For people: which records were both kept although they may be one game.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

/// Joins two editions of one record. With the `base` that both started from, what either side
/// removed is removed; without it, all is kept.
///
/// The result is one record, or both sides' if they differ and one can't be read whole. They are
/// joined whether or not they are the [`same_game`](crate::same_game).
///
/// ```
/// use kifu::Record;
///
/// let record = |moves: &str| format!("[GameType \"20\"] {moves} *").parse::<Record>();
/// let base = record("1. 32-28 {Dull.} 19-23")?;
/// let ours = record("1. 32-28 19-23")?;
/// let theirs = record("1. 32-28 {Dull.} 19-23! 2. 28x19")?;
/// let merged = kifu::merge(Some(&base), &ours, &theirs);
/// assert_eq!(merged.conflicts(), 0);
/// assert!(merged.records()[0].to_text().ends_with("1. 32-28 19-23! 2. 28x19 *\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn merge(base: Option<&Record>, ours: &Record, theirs: &Record) -> Merged {
    let kin = Kin {
        base: base.map(|_| 0),
        sides: [Some(0); 2],
        fate: None,
    };
    let sides = [ours, theirs].map(slice::from_ref);
    merge_in_memory(base.map(slice::from_ref), sides, |_| {
        (vec![kin], Vec::new())
    })
}

/// Finds which records of two lists are one game, and joins each such pair as [`merge`] does.
/// A record that only one side has is kept, unless the other side removed it from `base`.
///
/// ```
/// use kifu::{Reader, Record};
///
/// let base: Vec<Record> = Reader::open("fixtures/international.pdn").collect::<Result<_, _>>()?;
/// let (mut ours, mut theirs) = (base.clone(), base.clone());
/// ours[0].set_tag("Annotator", Some("Ada"));
/// theirs.pop();
/// let merged = kifu::merge_all(Some(&base), &ours, &theirs);
/// assert_eq!(merged.records().len(), base.len() - 1);
/// assert_eq!(merged.records()[0].tag("Annotator"), Some("Ada"));
/// # Ok::<(), kifu::ReadError>(())
/// ```
pub fn merge_all(base: Option<&[Record]>, ours: &[Record], theirs: &[Record]) -> Merged {
    merge_in_memory(base, [ours, theirs], |lists| lists.find_kin())
}

fn merge_in_memory(
    base: Option<&[Record]>,
    sides: [&[Record]; 2],
    find_kin: impl FnOnce(Lists) -> (Vec<Kin>, Vec<Doubt>),
) -> Merged {
    let (base, [ours, theirs]) = (base.map(InMemory::new), sides.map(InMemory::new));
    let lists = Lists {
        base: base.as_ref().map(|base| base as &dyn RecordList),
        sides: [&ours, &theirs],
        preference: Preference::default(),
    };
    let (all_kin, doubts) = find_kin(lists);
    let mut merged = Merged {
        records: Vec::new(),
        conflicts: 0,
        warnings: doubts_in_words(&doubts, ["ours", "theirs"]),
    };
    for kin in all_kin {
        let (records, conflicts) = lists.merge(kin);
        merged.conflicts += conflicts;
        for record in records {
            let is_marked = record.mark.is_some();
            let mut record = record.into_record(lists);
            // The mark is a diagnostic too. A fault in unread text would not be found again.
            if is_marked && record.verbatim.is_none() {
                record.recheck();
            }
            merged.records.push(record);
        }
    }
    merged
}

/// The state while the editions of one record are joined.
#[derive(Default)]
struct Merger {
    game: Option<Game>,
    conflicts: usize,
    preference: Preference,
}

impl Merger {
    fn conflict(&mut self, mark: Mark) -> Comment {
        self.conflicts += 1;
        mark.into_comment()
    }
}
