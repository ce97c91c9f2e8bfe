//! A file whose records can be replaced or added to, keeping all its other bytes.

use super::guard::{self, Gist, SaveError, Target, Warnings};
use super::input::{Sources, Text};
use super::read::{CheckedRecord, Document, NO_RECORD, ReadError, Reader};
use crate::record::Record;
use crate::record::json::OwnHeading;
use similar::{Algorithm, DiffTag, capture_diff_slices};
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::ops::Range;
use std::path::Path;

/// A range of the file's text, and what takes its place.
type Splice = (Range<usize>, String);

/// One file of records, in memory, to be edited and saved.
///
/// Saving keeps the bytes of all that wasn't edited, and the file's encoding, line ends and form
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
    target: Option<Target>,
    /// What has taken the place of the document's records, by their index.
    replaced: BTreeMap<usize, Record>,
    /// The text of records in which repairs were made, by their index. None is also in `replaced`.
    mended: BTreeMap<usize, String>,
    added: Vec<Record>,
    /// The indexes of the records that saving leaves out.
    left_out: BTreeSet<usize>,
    saves_as_utf8: bool,
}

impl RecordFile {
    /// Reads a file. An empty one has zero records.
    pub fn open(path: impl AsRef<Path>) -> Result<RecordFile, ReadError> {
        let path = path.as_ref();
        let refused = |reason| Err(ReadError::of_file(&path.to_string_lossy(), reason));
        if path.is_dir() {
            return refused("this is a folder; name one file");
        }
        Reader::of(Sources::of_one_file(path.to_owned()))
            .next_file(|_| {})
            .unwrap_or_else(|| refused(NO_RECORD))
    }

    /// A file with no records, which [`RecordFile::save`] creates. One that exists is not replaced.
    pub fn new(path: impl AsRef<Path>) -> RecordFile {
        let path = path.as_ref();
        let document = Document::empty(&path.to_string_lossy());
        RecordFile {
            target: Some(Target::input(path, &document.file)),
            ..RecordFile::of(document)
        }
    }

    pub(super) fn of(document: Document) -> RecordFile {
        let path = document.file.origin.plain_file.as_deref();
        RecordFile {
            target: path.map(|path| Target::input(path, &document.file)),
            document,
            replaced: BTreeMap::new(),
            mended: BTreeMap::new(),
            added: Vec::new(),
            left_out: BTreeSet::new(),
            saves_as_utf8: false,
        }
    }

    /// Its path, `a.zip!b.pdn` for a member of an archive, or `-` for a stream.
    pub fn name(&self) -> &str {
        self.target
            .as_ref()
            .map_or(self.document.name(), Target::name)
    }

    /// Where [`RecordFile::save`] writes. `None` for a stream or a packed file.
    pub fn path(&self) -> Option<&Path> {
        self.target.as_ref().map(Target::path)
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
        if let Some(record) = self.replaced.get(&index) {
            return record.clone();
        }
        let original = self.with_original(index, |record| record.into_record());
        self.mended
            .get(&index)
            .and_then(|text| guard::read_alone(text, &original, &self.document))
            .unwrap_or(original)
    }

    /// Calls `visit` with the record at `index` as it was read. Panics if there was no such record.
    pub fn with_original<T>(&self, index: usize, visit: impl FnOnce(CheckedRecord) -> T) -> T {
        self.document.with_record(index, visit)
    }

    /// Puts a record in the place of the one at `index`. One that is as it was read keeps its
    /// bytes. Panics if there is no such record.
    pub fn replace(&mut self, index: usize, record: Record) {
        if let Some(added) = index.checked_sub(self.document.len()) {
            self.added[added] = record;
            return;
        }
        self.mended.remove(&index);
        if self.document.record(index).to_text() == record.to_text() {
            self.replaced.remove(&index);
        } else {
            self.replaced.insert(index, record);
        }
    }

    /// Takes the text of the record at `index` with repairs made in it, and changes only the words
    /// that differ. Saving refuses it if it has other tags or lacks words of its comments, or if
    /// the file's encoding is in doubt. Panics if there was no such record.
    pub(super) fn replace_with_mended(&mut self, index: usize, text: String) {
        assert!(index < self.document.len(), "no record at index {index}");
        self.replaced.remove(&index);
        self.mended.insert(index, text);
    }

    pub(super) fn is_replaced(&self, index: usize) -> bool {
        self.replaced.contains_key(&index)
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

    /// Has it saved in UTF-8, as after [`SaveError::Encoding`].
    pub fn convert_to_utf8(&mut self) {
        self.saves_as_utf8 = true;
    }

    /// Lets the next save write over what somebody else has written, as after
    /// [`SaveError::ChangedOnDisk`].
    pub fn accept_changes_on_disk(&mut self) {
        if let Some(target) = &mut self.target {
            target.accept_changes_on_disk();
        }
    }

    /// The bytes that saving would write.
    pub fn to_bytes(&self) -> Result<Vec<u8>, SaveError> {
        self.encode(&mut Warnings::new())
    }

    /// Replaces the file, or leaves it as it is and says why.
    /// Returns what the user should know, such as a character that the notation couldn't hold.
    pub fn save(&mut self) -> Result<Vec<String>, SaveError> {
        let mut target = self.target.clone().ok_or(SaveError::NoPath)?;
        if self.saves_as_utf8 {
            target = target.in_utf8();
        }
        let text = &self.document.text;
        if !self.mended.is_empty()
            && let Some((_, doubt)) = text.doubt(0..text.string.len())
        {
            let reason = format!("its encoding is in doubt: {doubt}");
            return Err(SaveError::Encoding { reason });
        }
        let mut warnings = Warnings::new();
        let bytes = self.encode(&mut warnings)?;
        warnings.extend(guard::replace(target, &bytes, self.gists()?)?);
        self.accept_changes_on_disk();
        Ok(warnings)
    }

    /// Saves to a file that doesn't exist yet. Later saves go there too, even if this one fails.
    pub fn save_as(&mut self, path: impl AsRef<Path>) -> Result<Vec<String>, SaveError> {
        let path = path.as_ref();
        if path.exists() {
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, "it exists already").into());
        }
        self.target = Some(Target::output(path, self.document.file.options.clone()));
        self.save()
    }

    /// What the saved file must say.
    fn gists(&self) -> Result<Vec<Gist>, SaveError> {
        let mut gists = guard::after_repairs(&self.document, &self.mended)?;
        for (&index, record) in &self.replaced {
            gists[index] = Gist::of(record);
        }
        gists.extend(self.added.iter().map(Gist::of));
        for &index in self.left_out.iter().rev() {
            gists.remove(index);
        }
        Ok(gists)
    }

    fn encode(&self, warnings: &mut Warnings) -> Result<Vec<u8>, SaveError> {
        let splices = self.splices(warnings);
        let text = &self.document.text;
        let bytes = if self.saves_as_utf8 {
            Text::from(text.string.clone()).splice(&splices)
        } else {
            text.splice(&splices)
        };
        bytes.map_err(|error| SaveError::Encoding {
            reason: error.to_string(),
        })
    }

    /// Every change to the file's text, in order.
    pub(crate) fn splices(&self, warnings: &mut Warnings) -> Vec<Splice> {
        let document = &self.document;
        let in_line_ends = |text: String| text.replace('\n', document.text.line_end());
        let mut splices = Vec::new();
        for (&index, record) in &self.replaced {
            let heading = document.with_record(index, |old| old.json_heading());
            let text = self.write(record, heading, warnings);
            splices.push((document.range(index), in_line_ends(text)));
        }
        for (&index, text) in &self.mended {
            let offset = document.range(index).start;
            splices.extend(changed_words(offset, document.source(index), text));
        }
        let cuts = self.cuts();
        splices.retain(|(range, _)| !cuts.iter().any(|cut| cut.contains(&range.start)));
        splices.extend(cuts.into_iter().map(|cut| (cut, String::new())));
        splices.sort_by_key(|(range, _)| range.start);
        if self.kept_additions().next().is_some() {
            let (range, text) = self.appendix(warnings);
            splices.push((range, in_line_ends(text)));
        }
        splices
    }

    /// The text of each record that is left out, with what parts it from a neighbour that stays.
    fn cuts(&self) -> Vec<Range<usize>> {
        let document = &self.document;
        let last_kept = (0..document.len()).rfind(|index| !self.left_out.contains(index));
        let cut = |&index: &usize| match index.checked_sub(1) {
            _ if Some(index) < last_kept => {
                document.range(index).start..document.range(index + 1).start
            }
            Some(before) => document.range(before).end..document.range(index).end,
            None => document.range(index),
        };
        self.left_out.range(..document.len()).map(cut).collect()
    }

    fn kept_additions(&self) -> impl Iterator<Item = &Record> {
        let indexed = self.added.iter().zip(self.document.len()..);
        indexed
            .filter(|(_, index)| !self.left_out.contains(index))
            .map(|(record, _)| record)
    }

    /// The added records, with what joins them to the file's own.
    fn appendix(&self, warnings: &mut Warnings) -> Splice {
        let document = &self.document;
        let whole = &document.text.string;
        let final_space = whole.trim_end().len()..whole.len();
        // A replaced record is written with its result.
        let is_open = |index| {
            !self.replaced.contains_key(&index)
                && !document.with_record(index, |record| record.parsed.is_terminated())
        };
        let (range, before, between, after) = match document.len().checked_sub(1) {
            Some(last) if document.file.is_json_array() => {
                let end = document.range(last).end;
                (end..end, ",\n", ",\n", "")
            }
            None if document.file.is_json_array() => (0..whole.len(), "[\n", ",\n", "\n]\n"),
            Some(_) if document.file.is_json() => (final_space, "\n", "\n", "\n"),
            Some(last) if is_open(last) => (final_space, "\n*\n\n", "\n\n", "\n"),
            _ if final_space.start == 0 => (final_space, "", "\n\n", "\n"),
            _ => (final_space, "\n\n", "\n\n", "\n"),
        };
        let mut texts = Vec::new();
        for record in self.kept_additions() {
            let heading = OwnHeading {
                positions: true,
                ..OwnHeading::default()
            };
            texts.push(self.write(record, heading, warnings));
        }
        (range, [before, &texts.join(between), after].concat())
    }

    /// A record in the file's form. Only JSON has a heading.
    fn write(&self, record: &Record, heading: OwnHeading, warnings: &mut Warnings) -> String {
        let mut bytes = Vec::new();
        if self.document.file.is_json() {
            heading.rewrite(record.clone(), &mut bytes);
        } else {
            warnings.extend(record.write_text(None, &mut bytes));
        }
        String::from_utf8_lossy(&bytes).trim_end().to_owned()
    }
}

/// The least that must be replaced to turn `old`, which stands at `offset`, into `new`.
fn changed_words(offset: usize, old: &str, new: &str) -> Vec<Splice> {
    let old: Vec<&str> = old.split_inclusive(char::is_whitespace).collect();
    let new: Vec<&str> = new.split_inclusive(char::is_whitespace).collect();
    let mut start = offset;
    let mut splices = Vec::new();
    for change in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, removed, added) = change.as_tag_tuple();
        let end = start + old[removed].iter().map(|word| word.len()).sum::<usize>();
        if tag != DiffTag::Equal {
            splices.push((start..end, new[added].concat()));
        }
        start = end;
    }
    splices
}
