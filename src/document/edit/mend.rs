//! Mending the records of a whole file, and showing the changes as a patch.

use super::{Change, RecordFile};
use crate::diagnostic::{Diagnostic, Suggestion};
use crate::document::read::{Document, Health};
use crate::document::write::{IS_TABLE, Layout, Reencoding, SaveError};
use crate::record::Record;
use crate::record::json::OwnHeading;
use crate::render::patch;
use crate::repair::{Cause, Mending, Misfit, Trace};

/// Why nothing in a file was mended.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MendError {
    /// Most of its records fail, and not by slips: it may be of another game, or number the squares
    /// in another way. Every repair would be false, however well it fitted its record.
    #[error("left as it is, since {reason}")]
    #[non_exhaustive]
    FailsAsAWhole {
        /// What was found and what to try, in plain words.
        reason: String,
    },
    /// It is a table, whose cells kifu doesn't rewrite.
    #[error("left as it is, since {IS_TABLE}")]
    Table,
}

/// What mending a file came to.
#[derive(Clone, Debug, Default)]
pub struct MendSummary {
    mended: Vec<(usize, Mending)>,
    faults_left: usize,
}

impl MendSummary {
    /// Each record that was changed: its index in the file, and its repairs.
    pub fn records(&self) -> impl Iterator<Item = (usize, &Mending)> {
        self.mended.iter().map(|(index, mending)| (*index, mending))
    }

    /// How many repairs were made.
    pub fn repairs_made(&self) -> usize {
        self.records()
            .map(|(_, mending)| mending.repairs().len())
            .sum()
    }

    /// How many errors the records that were looked at still have.
    pub fn faults_left(&self) -> usize {
        self.faults_left
    }
}

impl RecordFile {
    /// Makes the repairs that are certain, as `kifu fix` does. [`RecordFile::save`] writes them,
    /// and changes only the words that differ.
    ///
    /// It starts from each record as it was read, and passes over those that were replaced or
    /// added.
    ///
    /// ```
    /// let mut file = kifu::RecordFile::open("fixtures/slip.pdn")?;
    /// let summary = file.mend()?;
    /// assert_eq!((summary.repairs_made(), summary.faults_left()), (1, 0));
    /// assert!(file.record(0).is_valid());
    /// print!("{}", file.patch_text());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn mend(&mut self) -> Result<MendSummary, MendError> {
        self.mend_with(Trace::Comment, |record, mending| {
            mending.make_certain_repairs(record.diagnostics());
        })
    }

    /// As [`RecordFile::mend`], but `choose` makes the repairs. It is called with each faulty
    /// record in turn, whose errors have their suggestions.
    pub fn mend_with(
        &mut self,
        trace: Trace,
        mut choose: impl FnMut(&Record, &mut Mending),
    ) -> Result<MendSummary, MendError> {
        self.check_mendable()?;
        let mut summary = MendSummary::default();
        for index in 0..self.document.len() {
            let is_replaced = matches!(self.changes.get(&index), Some(Change::Replaced(_)));
            if self.document.health(index) == Health::Valid || is_replaced {
                continue;
            }
            let (heading, mut record) = self.document.with_record(index, |record| {
                (record.json_heading(), record.into_record())
            });
            record.suggest();
            let mut mending = record.start_mending(trace);
            choose(&record, &mut mending);
            summary.faults_left += mending.faults_left();
            if !mending.repairs().is_empty()
                && let Some(text) = self.in_own_form(mending.text(), &record, &heading)
            {
                self.changes.insert(index, Change::Mended(text));
                summary.mended.push((index, mending));
            }
        }
        Ok(summary)
    }

    /// The error that [`RecordFile::mend`] would give, found without mending anything.
    pub fn check_mendable(&self) -> Result<(), MendError> {
        if self.document.file.is_table() {
            return Err(MendError::Table);
        }
        match misfit(&self.document) {
            Some(misfit) => Err(MendError::FailsAsAWhole {
                reason: misfit.in_words(),
            }),
            None => Ok(()),
        }
    }

    /// A unified diff from the file as it was read to the file as edited, for `patch` or
    /// `git apply`. It is in the file's own encoding, and empty if nothing has changed.
    /// No patch can hold UTF-16, so such a file gets that of [`RecordFile::patch_text`].
    pub fn patch(&self) -> Result<Vec<u8>, SaveError> {
        if self.is_utf16() {
            return Ok(self.patch_text().into_bytes());
        }
        let mut old = Layout::of(&self.document).start();
        self.document.text.encode(&mut old)?;
        Ok(patch::unified(self.name(), &old, &self.to_bytes()?))
    }

    /// The same diff of the decoded text, for people to read.
    pub fn patch_text(&self) -> String {
        let old = self.document.text.string.as_bytes();
        let new = self.assemble(Reencoding::Always, false);
        let patch = patch::unified(self.name(), old, new.as_ref().map_or(old, |new| &new.bytes));
        String::from_utf8_lossy(&patch).into_owned()
    }

    /// One of its records with a suggestion made and traced. `None` if it can't be made.
    pub fn repaired(
        &self,
        record: &Record,
        fault: &Diagnostic,
        repair: &Suggestion,
    ) -> Option<Record> {
        let mut mending = record.start_mending(Trace::Comment);
        mending.force_repair(fault, repair).then_some(())?;
        self.read_alone(mending.text(), false, record)
    }

    /// Whether it was read as UTF-16, which no patch applies to.
    pub fn is_utf16(&self) -> bool {
        !self.document.text.encoding().is_ascii_compatible()
    }

    /// JSON is mended by way of record text, which is turned back here.
    fn in_own_form(&self, text: &str, old: &Record, heading: &OwnHeading) -> Option<String> {
        let file = &self.document.file;
        if !file.is_json() {
            return Some(text.to_owned());
        }
        let new = Document::with_text(text, old.game(), &file.options, |new| new.into_tree())?;
        let mut json = Vec::new();
        heading.rewrite(new, &mut json);
        String::from_utf8(json).ok()
    }
}

/// Why most of the file fails, if it does. The whole file is at hand, so more than its start
/// counts.
fn misfit(document: &Document) -> Option<Misfit> {
    let failing: Vec<usize> = (1..=document.len())
        .filter(|number| document.health(number - 1) == Health::Failing)
        .collect();
    if failing.is_empty() {
        return None;
    }
    let cause_of = |number: usize| {
        document.with_record(number - 1, |record| {
            Cause::of(record.parsed, record.verdict)
        })
    };
    Misfit::find(document.len(), &failing, cause_of).or_else(|| document.file.misfit().cloned())
}
