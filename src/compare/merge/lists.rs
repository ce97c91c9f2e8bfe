//! What becomes of each record when two lists are merged: it is kept, dropped or joined.

use super::kin::{self, Fate, Kin};
use super::settle::{Preference, Take};
use super::three_way::{Winner, choose};
use super::{ConflictKind, Mark, Merger};
use crate::compare::flatten::flatten;
use crate::compare::pairing::Doubt;
use crate::compare::{RecordList, meaning};
use crate::record::{Comment, Record};

/// More pairs in doubt than this are only counted.
const MOST_DOUBTS_NAMED: usize = 5;

#[derive(Clone, Copy)]
pub(crate) struct Lists<'a> {
    pub base: Option<&'a dyn RecordList>,
    /// Ours and theirs.
    pub sides: [&'a dyn RecordList; 2],
    pub preference: Preference,
}

/// One record of the result.
pub(crate) struct MergedRecord {
    pub provenance: Provenance,
    /// A conflict to mark before it.
    pub mark: Option<Comment>,
}

pub(crate) enum Provenance {
    /// One side's record by its index, as it stands there.
    Kept(Winner, usize),
    Joined(Box<Record>),
}

impl<'a> Lists<'a> {
    /// Every record that either side has, in the order of the result, and those that may be there
    /// twice.
    pub fn find_kin(self) -> (Vec<Kin>, Vec<Doubt>) {
        kin::find(self.base, self.sides)
    }

    /// The records that `kin` becomes, which are at most two, and the number of conflicts in them.
    pub fn merge(self, kin: Kin) -> (Vec<MergedRecord>, usize) {
        let mut merger = Merger {
            preference: self.preference,
            ..Merger::default()
        };
        let records = match kin.sides {
            [Some(x), Some(y)] => merger.of_both(self, kin, [x, y]),
            [Some(x), None] => Vec::from_iter(merger.of_one(self, kin, Winner::Ours, x)),
            [None, Some(y)] => Vec::from_iter(merger.of_one(self, kin, Winner::Theirs, y)),
            [None, None] => Vec::new(),
        };
        (records, merger.conflicts)
    }

    fn side(self, side: Winner) -> &'a dyn RecordList {
        side.of(self.sides[0], self.sides[1])
    }
}

impl MergedRecord {
    fn kept(side: Winner, index: usize) -> MergedRecord {
        MergedRecord {
            provenance: Provenance::Kept(side, index),
            mark: None,
        }
    }

    fn marked(self, mark: Comment) -> MergedRecord {
        MergedRecord {
            mark: Some(mark),
            ..self
        }
    }

    pub fn into_record(self, lists: Lists) -> Record {
        let mut record = match self.provenance {
            Provenance::Kept(side, index) => lists.side(side).record(index),
            Provenance::Joined(record) => *record,
        };
        if let Some(mark) = self.mark {
            if let Some(text) = &mut record.verbatim {
                text.insert_str(0, &format!("{{{}}}\n", mark.text()));
            }
            record.preamble.insert(0, mark);
        }
        record
    }
}

impl Merger {
    /// A record that only `side` has. `None` if the other side removed it.
    fn of_one(
        &mut self,
        lists: Lists,
        kin: Kin,
        side: Winner,
        index: usize,
    ) -> Option<MergedRecord> {
        let kept = MergedRecord::kept(side, index);
        let mark = match lists.base.zip(kin.base) {
            None if kin.fate == Some(Fate::Replaced) => Mark::new(
                ConflictKind::TwoRecords,
                "Both replaced one record, perhaps by the same game. This is ours; theirs is kept too.",
            ),
            None if kin.fate.is_none() => return Some(kept),
            Some((base, old)) if base.meanings()[old] == lists.side(side).meanings()[index] => {
                return None;
            }
            _ if let Some(take) = self.preference.others => {
                return take
                    .side()
                    .is_none_or(|taken| taken == side)
                    .then_some(kept);
            }
            None => {
                let why = side.of(
                    "They removed a record, and this may be our edit of it.",
                    "We removed a record, and this may be their edit of it.",
                );
                Mark::new(ConflictKind::RemovedRecord, why).with_side(side)
            }
            Some(_) => {
                let why = side.of(
                    "They removed this record, and we changed it.",
                    "We removed this record, and they changed it.",
                );
                Mark::new(ConflictKind::RemovedRecord, why).with_side(side)
            }
        };
        Some(kept.marked(self.conflict(mark)))
    }

    /// A record that both sides have, at these indexes.
    fn of_both(&mut self, lists: Lists, kin: Kin, [x, y]: [usize; 2]) -> Vec<MergedRecord> {
        let (base, [ours, theirs]) = (lists.base.zip(kin.base), lists.sides);
        let kept = |side: Winner| MergedRecord::kept(side, side.of(x, y));
        let by_text = ours
            .source(x)
            .zip(theirs.source(y))
            .and_then(|(ours, theirs)| {
                choose(base.and_then(|(base, old)| base.source(old)), ours, theirs)
            });
        let old_meaning = base.map(|(base, old)| base.meanings()[old]);
        let by_meaning = choose(old_meaning, ours.meanings()[x], theirs.meanings()[y]);
        if let Some(winner) = by_text.or(by_meaning) {
            return vec![kept(winner)];
        }
        let (ours, theirs) = (flattened(ours, x), flattened(theirs, y));
        if ours.verbatim.is_some() || theirs.verbatim.is_some() {
            if let Some(side) = self.preference.others.and_then(Take::side) {
                return vec![kept(side)];
            }
            let why = "Both changed this record, and one can't be read whole. Ours comes first, then theirs.";
            return vec![
                kept(Winner::Ours).marked(self.conflict(Mark::new(ConflictKind::TwoRecords, why))),
                kept(Winner::Theirs),
            ];
        }
        let [our_meaning, their_meaning] = [&ours, &theirs].map(meaning::of_record);
        let joined = self.record(base.map(|(base, old)| flattened(base, old)), ours, theirs);
        let joined_meaning = meaning::of_record(&joined);
        let record = if joined_meaning == our_meaning {
            kept(Winner::Ours)
        } else if joined_meaning == their_meaning {
            kept(Winner::Theirs)
        } else {
            MergedRecord {
                provenance: Provenance::Joined(joined.into()),
                mark: None,
            }
        };
        vec![record]
    }
}

fn flattened(list: &dyn RecordList, index: usize) -> Record {
    let mut record = list.record(index);
    flatten(&mut record.main);
    record
}

/// Warnings of the pairs that were left apart in the two lists with these names.
pub(crate) fn doubts_in_words(doubts: &[Doubt], [ours, theirs]: [&str; 2]) -> Vec<String> {
    let mut warnings = Vec::new();
    for Doubt { records, reason } in doubts.iter().take(MOST_DOUBTS_NAMED) {
        let [x, y] = records.map(|index| index + 1);
        warnings.push(format!(
            "record {x} of {ours} and record {y} of {theirs} may be one game, but {reason}; both are kept"
        ));
    }
    if doubts.len() > MOST_DOUBTS_NAMED {
        warnings.push(format!("in all, {} such pairs are kept", doubts.len()));
    }
    warnings
}
