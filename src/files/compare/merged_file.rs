//! Two files merged into the bytes of one.

use super::Edition;
use super::assemble::{self, MergedContent};
use super::layout::{Arrangement, KinIndex, PlacedRecord};
use crate::compare::RecordList;
use crate::compare::merge::{Kin, Lists, Preference, Provenance, doubts_in_words};
use crate::files::guard::{self, Gist, SaveError, Target, Warnings};
use crate::record::Record;

/// Two files merged as by [`merge_all`](crate::merge_all), in the form and encoding of ours.
pub struct MergedFile<'a> {
    /// The merged file.
    pub bytes: Vec<u8>,
    /// How many conflicts are marked in it.
    pub conflicts: usize,
    /// What the user should know of the merge.
    pub warnings: Vec<String>,
    lists: Lists<'a>,
    kin: Vec<Kin>,
    /// `None` if the result is all of theirs.
    placed: Option<Vec<PlacedRecord>>,
}

impl<'a> MergedFile<'a> {
    /// Merges the files in memory.
    pub fn new(base: Option<&'a Edition>, ours: &'a Edition, theirs: &'a Edition) -> Self {
        MergedFile::preferring(base, [ours, theirs], Preference::default())
    }

    /// As `new`, but settles the conflicts that `preference` covers.
    pub fn preferring(
        base: Option<&'a Edition>,
        [ours, theirs]: [&'a Edition; 2],
        preference: Preference,
    ) -> Self {
        let mut merged = MergedFile {
            bytes: Vec::new(),
            conflicts: 0,
            warnings: Vec::new(),
            lists: Lists {
                base: base.map(|base| base as &dyn RecordList),
                sides: [ours, theirs],
                preference,
            },
            kin: Vec::new(),
            placed: None,
        };
        let frame = assemble::frame(&ours.document, &theirs.document);
        let is_ours_unchanged =
            base.is_some_and(|base| base.document.text.string == ours.document.text.string);
        if is_ours_unchanged && theirs.document.file.is_json() == frame.file.is_json() {
            merged.assemble(MergedContent::AllOfTheirs, [ours, theirs]);
        } else {
            let arrangement = Arrangement::new(base, [ours, theirs], merged.lists, frame);
            merged.join(arrangement, [ours, theirs]);
        }
        for edition in [ours, theirs].into_iter().chain(base) {
            let text = &edition.document.text;
            if let Some((_, doubt)) = text.doubt(0..text.string.len()) {
                merged.warnings.push(format!("{}: {doubt}", edition.name()));
            }
        }
        merged
    }

    /// Replaces a file, if the bytes read back as the records that they are meant to hold.
    pub fn write(&self, target: Target) -> Result<Warnings, SaveError> {
        let expected = self.records().map(|record| Gist::of(&record));
        guard::replace(target, &self.bytes, expected)
    }

    fn join(&mut self, mut arrangement: Arrangement, sides: [&Edition; 2]) {
        let (all_kin, doubts) = self.lists.find_kin();
        let mut has_joined = false;
        for (kin, &own_kin) in all_kin.iter().enumerate() {
            let (records, conflicts) = self.lists.merge(own_kin);
            self.conflicts += conflicts;
            for (record, merged) in records.into_iter().enumerate() {
                has_joined |= matches!(merged.provenance, Provenance::Joined(_));
                arrangement.add(KinIndex { kin, record }, merged);
            }
        }
        let (placed, warnings) = arrangement.finish();
        self.warnings.extend(warnings);
        self.assemble(MergedContent::Records(&placed), sides);
        self.warnings
            .extend(doubts_in_words(&doubts, sides.map(Edition::name)));
        for side in sides {
            let is_converted = side.document.file.is_json() != sides[0].document.file.is_json();
            if side.has_unknown_fields && (has_joined || is_converted) {
                self.warnings.push(format!(
                    "{} has fields that kifu doesn't know; records that were rewritten lack them",
                    side.name()
                ));
            }
        }
        (self.kin, self.placed) = (all_kin, Some(placed));
    }

    fn assemble(&mut self, content: MergedContent, [ours, theirs]: [&Edition; 2]) {
        let (bytes, warning) = assemble::file(content, &ours.document, &theirs.document);
        self.bytes = bytes;
        self.warnings.extend(warning);
    }

    /// The records that `bytes` is meant to hold, each with the verdict that it had where it came
    /// from. They are joined again one at a time, to save the memory of all their trees.
    fn records(&self) -> impl Iterator<Item = Record> {
        let theirs = self.lists.sides[1];
        let count = self.placed.as_ref().map_or(theirs.len(), Vec::len);
        (0..count).map(move |index| {
            let Some(placed) = &self.placed else {
                return theirs.record(index);
            };
            let KinIndex { kin, record } = placed[index].from;
            let (mut records, _) = self.lists.merge(self.kin[kin]);
            placed[index].complete(records.swap_remove(record).into_record(self.lists))
        })
    }
}
