//! A file whose records can be replaced or added to, keeping all its other bytes.

use super::splices;
use crate::check::Header;
use crate::diagnostic::MovePath;
use crate::document::read::{CheckedRecord, Document, NO_RECORD, ReadError, Reader, with_events};
use crate::document::write::{
    Assembled, Difference, Digest, Frame, Reencoding, SaveError, Written, name_record,
};
use crate::games::Game;
use crate::record::Record;
use crate::syntax::Splice;
use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

/// One file of records, in memory, to be edited and saved.
///
/// Saving keeps the bytes of all that wasn't edited, and the file's encoding, line ends and format
/// (record text or JSON). The new text is read back first, and takes the file's place atomically
/// only if it says what was meant. [`Reader::next_file`] opens one with a game or an encoding.
///
/// ```
/// use kifu::RecordFile;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("club.bushi");
/// std::fs::write(&path, "[Game  \"Bushi\"]\n1.e1xe3 *\n\n[Game \"Bushi\"]\n1. e1xe3 *\n")?;
/// let mut file = RecordFile::open(&path)?;
/// let mut record = file.record(1);
/// record.set_tag("Event", Some("Club night"));
/// file.replace(1, record);
/// file.save()?;
///
/// let text = std::fs::read_to_string(&path)?;
/// assert!(text.starts_with("[Game  \"Bushi\"]\n1.e1xe3 *\n") && text.contains("Club night"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct RecordFile {
    pub(crate) document: Document,
    /// Where it is saved. `None` for a stream or a packed file.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) target: Option<crate::files::Target>,
    /// What has taken the place of the document's records, by their index.
    pub(crate) changes: BTreeMap<usize, Change>,
    added: Vec<Record>,
    /// The indexes of the records that saving leaves out.
    left_out: BTreeSet<usize>,
    pub(crate) reencoding: Reencoding,
}

pub(crate) enum Change {
    Replaced(Box<Record>),
    /// The record's text with repairs made in it. Saving changes only the words that differ. It is
    /// refused if a tag or a comment's word is lost, or if the file's encoding is in doubt.
    Mended(String),
    /// The record's text with other tags. Saving is refused if a move or a comment differs.
    Retagged(String),
}

impl RecordFile {
    /// The records of some text, to be edited with no disk. [`RecordFile::to_bytes`] gives the
    /// result.
    pub fn from_text(text: &str) -> Result<RecordFile, ReadError> {
        let file = Reader::from_text(text).next_file(|_| {});
        file.unwrap_or_else(|| Err(ReadError::of_file("-", NO_RECORD)))
    }

    pub(crate) fn of(document: Document) -> RecordFile {
        RecordFile {
            #[cfg(not(target_family = "wasm"))]
            target: crate::files::Target::of_document(&document),
            document,
            changes: BTreeMap::new(),
            added: Vec::new(),
            left_out: BTreeSet::new(),
            reencoding: Reencoding::IfNamed,
        }
    }

    /// Its path, `a.zip!b.pdn` for a member of an archive, or `-` for a stream.
    pub fn name(&self) -> &str {
        #[cfg(not(target_family = "wasm"))]
        if let Some(target) = &self.target {
            return target.name();
        }
        self.document.name()
    }

    /// How many records it has, with those that were added.
    pub fn len(&self) -> usize {
        self.document.len() + self.added.len()
    }

    /// Whether it has no record.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The record at `index`, counted from 0, as last replaced. See [`Record::is_whole`] before
    /// you replace it. Panics if there is no such record.
    pub fn record(&self, index: usize) -> Record {
        if let Some(added) = index.checked_sub(self.document.len()) {
            return self.added[added].clone();
        }
        let original = || self.with_original(index, |record| record.into_record());
        match self.changes.get(&index) {
            None => original(),
            Some(Change::Replaced(record)) => Record::clone(record),
            Some(Change::Mended(text) | Change::Retagged(text)) => {
                let old = original();
                self.read_alone(text, self.document.file.is_json(), &old)
                    .unwrap_or(old)
            }
        }
    }

    /// Calls `visit` with the record at `index` as it was read. Panics if there was no such record.
    pub fn with_original<T>(&self, index: usize, visit: impl FnOnce(CheckedRecord) -> T) -> T {
        self.document.with_record(index, visit)
    }

    /// The index of the record and the path of the move that stand at a byte of the text that was
    /// read. Bytes are counted as for [`Diagnostic::range`](crate::Diagnostic::range).
    ///
    /// ```
    /// let text = "[Game \"Bushi\"] 1. e1:e3 (1. d2-d3) *";
    /// let file = kifu::RecordFile::from_text(text)?;
    /// let (index, path) = file.move_at(text.find("-d3").unwrap()).unwrap();
    /// assert_eq!(file.record(index).move_at(&path).unwrap().text(), "d2-d3");
    /// assert_eq!(&text[file.span_of(index, &path).unwrap()], "d2-d3");
    /// # Ok::<(), kifu::ReadError>(())
    /// ```
    pub fn move_at(&self, offset: usize) -> Option<(usize, MovePath)> {
        let index = self.document.index_at(offset)?;
        let mut spans = self
            .with_original(index, |record| record.move_spans())
            .into_iter();
        let (path, _) = spans.find(|(_, span)| (span.start..=span.end).contains(&offset))?;
        Some((index, path))
    }

    /// The bytes of a move of the record at `index`, in the text that was read.
    pub fn span_of(&self, index: usize, path: &MovePath) -> Option<Range<usize>> {
        (index < self.document.len()).then_some(())?;
        let spans = self.with_original(index, |record| record.move_spans());
        spans
            .into_iter()
            .find_map(|(own, span)| (own == *path).then_some(span))
    }

    /// Puts a record in the place of the one at `index`. In record text, only the tags and moves
    /// that differ are rewritten. Panics if there is no such record.
    pub fn replace(&mut self, index: usize, record: Record) {
        if let Some(added) = index.checked_sub(self.document.len()) {
            self.added[added] = record;
            return;
        }
        let old = self.with_original(index, |old| old.into_record_for_text());
        if old.to_text() == record.to_text() {
            self.changes.remove(&index);
        } else {
            self.changes.insert(index, Change::Replaced(record.into()));
        }
    }

    /// Adds a record at the end.
    pub fn push(&mut self, record: Record) {
        self.added.push(record);
    }

    /// Has the record at `index` left out when the file is saved. Every record keeps its index.
    ///
    /// ```
    /// let mut file = kifu::RecordFile::open("fixtures/international.pdn")?;
    /// let whole = file.to_bytes()?;
    /// file.leave_out(0);
    /// assert!(file.to_bytes()?.len() < whole.len());
    /// file.bring_back(0);
    /// assert_eq!(file.to_bytes()?, whole);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn leave_out(&mut self, index: usize) {
        if index < self.len() {
            self.left_out.insert(index);
        }
    }

    /// Undoes [`RecordFile::leave_out`].
    pub fn bring_back(&mut self, index: usize) {
        self.left_out.remove(&index);
    }

    /// The indexes of the records that saving leaves out.
    pub fn left_out(&self) -> &BTreeSet<usize> {
        &self.left_out
    }

    /// Has it saved in UTF-8, as after [`SaveError::Encoding`].
    pub fn convert_to_utf8(&mut self) {
        self.reencoding = Reencoding::Always;
    }

    /// The bytes that saving would write.
    pub fn to_bytes(&self) -> Result<Vec<u8>, SaveError> {
        Ok(self.assemble(self.reencoding, false)?.bytes)
    }

    /// The file as it is edited. `is_guarded` adds what the guard needs.
    pub(crate) fn assemble(
        &self,
        reencoding: Reencoding,
        is_guarded: bool,
    ) -> Result<Assembled, SaveError> {
        let own = self.document.len();
        Frame::assemble(&self.document, reencoding, is_guarded, |frame, writer| {
            for index in (0..self.len()).filter(|index| !self.left_out.contains(index)) {
                let mut written = match index.checked_sub(own) {
                    Some(added) => frame.options.write_record(&self.added[added]),
                    None => self.edited(frame, index)?,
                };
                if index >= own && own > 0 {
                    // A file that lacks its last line end gets one with its new records.
                    writer.end_with_line_end();
                }
                writer.warnings.append(&mut written.extras_mut().warnings);
                writer.push(&written)?;
            }
            Ok(())
        })
    }

    /// One of the file's own records, with any edit or repair.
    fn edited(&self, frame: &Frame, index: usize) -> Result<Written, SaveError> {
        let (document, source) = (&self.document, self.document.source(index));
        let with_splices =
            |splices: Vec<Splice>, digest| self.spliced(frame, index, splices, digest);
        let new = match self.changes.get(&index) {
            None => return Ok(frame.keep(document, index, &[])),
            Some(Change::Mended(text)) => {
                let old = document.with_record(index, |record| record.into_tree());
                let record = name_record(index + 1, old.title().as_deref());
                let digest = self
                    .read_alone(text, document.file.is_json(), &old)
                    .ok_or(Difference::Missing)
                    .and_then(|new| Digest::of_mended(&old, &new))
                    .map_err(|difference| SaveError::differs(&record, difference))?;
                return Ok(with_splices(splices::for_words(source, text), digest));
            }
            Some(Change::Retagged(text)) => return self.retagged(frame, index, text),
            Some(Change::Replaced(new)) => &**new,
        };
        if new.is_partial {
            let number = index + 1;
            return Err(SaveError::because(format!(
                "record {number} has something that kifu can't read, which its edit would lose"
            )));
        }
        let with_edit = |splices, digest| {
            let mut written = with_splices(splices, digest);
            let has_tag = !document.file.is_json()
                && with_events(&written.text, |parsed| {
                    Header::of(parsed).tagged().is_some()
                }) == Some(true);
            written.note_naming(new, has_tag);
            written
        };
        let whole = |text: String| {
            let all = (0..source.len(), text.trim_end().to_owned());
            with_edit(vec![all], Digest::of(new))
        };
        if document.file.is_json() {
            let heading = document.with_record(index, |old| old.json_heading());
            let mut json = Vec::new();
            heading.rewrite(new.clone(), &mut json);
            return Ok(whole(String::from_utf8_lossy(&json).into_owned()));
        }
        let old = document.record(index);
        if let Some((splices, digest)) =
            splices::for_edit(source, &old, new, &document.file.options)
        {
            return Ok(with_edit(splices, digest));
        }
        let (text, warnings) = new.to_text_with_warnings();
        let mut written = whole(text);
        written
            .extras_mut()
            .warnings
            .extend(warnings.iter().map(|warning| warning.message().to_owned()));
        Ok(written)
    }

    /// One of the file's own records, with splices made in its text.
    pub(super) fn spliced(
        &self,
        frame: &Frame,
        index: usize,
        splices: Vec<Splice>,
        digest: Digest,
    ) -> Written {
        let start = self.document.range(index).start;
        let in_file = |(old, new): Splice| (start + old.start..start + old.end, new);
        let splices: Vec<_> = splices.into_iter().map(in_file).collect();
        Written {
            digest,
            ..frame.keep(&self.document, index, &splices)
        }
    }

    /// The text in which a record of this file is kept until it is saved.
    pub fn draft_of(&self, record: &Record) -> String {
        match self.document.file.is_json() {
            true => record.to_json(),
            false => record.to_text(),
        }
    }

    /// Reads what [`RecordFile::draft_of`] gave for a record of `game`.
    ///
    /// ```
    /// let file = kifu::RecordFile::from_text("{\"Well met.\"} 1. 32-28 *")?;
    /// let draft = file.draft_of(&file.record(0));
    /// assert_eq!(file.read_draft(&draft, None).unwrap().to_text(), draft);
    /// # Ok::<(), kifu::ReadError>(())
    /// ```
    pub fn read_draft(&self, draft: &str, game: Option<Game>) -> Option<Record> {
        let is_json = serde_json::from_str::<serde::de::IgnoredAny>(draft).is_ok();
        Document::read_alone(draft, is_json, game, &self.document.file.options)
    }

    /// Reads the new text of one record with the file's options, and in the place of `old`.
    pub(super) fn read_alone(&self, text: &str, is_json: bool, old: &Record) -> Option<Record> {
        let record = Document::read_alone(text, is_json, old.game, &self.document.file.options)?;
        Some(Record {
            origin: old.origin.clone(),
            day_order: old.day_order,
            ..record
        })
    }
}
