//! The file that is open: a row for each record, and which records have unsaved work.

use super::journal::Draft;
use kifu::diagnostic::words::printable;
use kifu::document::WriteOptions;
use kifu::files::Target;
use kifu::tags::{fold, is_known};
use kifu::{
    CheckedRecord, Code, Diagnostic, Game, ReadError, Reader, Record, RecordFile, RecordWriter,
    SaveError, TagRole,
};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

pub(crate) struct OpenFile {
    pub(super) file: RecordFile,
    pub(super) rows: Vec<Row>,
    /// The records that have been edited, by their index.
    edits: BTreeMap<usize, Edit>,
    /// The records that the last save left out.
    removed_on_disk: BTreeSet<usize>,
    /// How many records there were when the file was last saved or read.
    saved_length: usize,
    /// What is unsaved may have changed since the journal was written.
    pub(super) is_touched: bool,
}

/// A record's text when it was last saved or read, and now.
struct Edit {
    saved: String,
    current: String,
}

/// A record as the list shows it.
pub(super) struct Row {
    /// Players, event, date and result.
    pub columns: [String; 4],
    pub is_valid: bool,
    pub has_conflict: bool,
    /// What the filter looks in.
    words: String,
}

/// What a row is made from, which a tree and a checked record both have.
struct Facts<'a> {
    tags: Vec<(&'a str, &'a str)>,
    players: Option<String>,
    game: Option<Game>,
    result: Option<&'a str>,
    has_conflict: bool,
    is_valid: bool,
}

fn is_conflict(found: &Diagnostic) -> bool {
    found.code() == Code::Conflict
}

impl Row {
    fn of_checked(record: &CheckedRecord) -> Row {
        Row::new(Facts {
            tags: record.tags().collect(),
            players: record.players(),
            game: record.game(),
            result: record.result(),
            has_conflict: record.diagnostics().any(|found| is_conflict(&found)),
            is_valid: record.is_valid(),
        })
    }

    fn of_record(record: &Record) -> Row {
        Row::new(Facts {
            tags: record.tags().collect(),
            players: record.players(),
            game: record.game(),
            result: record.result(),
            has_conflict: record.diagnostics().iter().any(is_conflict),
            is_valid: record.is_valid(),
        })
    }

    fn new(facts: Facts) -> Row {
        let tag = |wanted| {
            let mut known = facts.tags.iter().filter(|(_, value)| is_known(value));
            let (_, value) = known.find(|(name, _)| TagRole::of(name) == Some(wanted))?;
            Some(*value)
        };
        let columns = [
            facts.players.as_deref(),
            tag(TagRole::Event),
            tag(TagRole::Date),
            facts.result,
        ];
        let mut words: Vec<&str> = facts.tags.iter().map(|(_, value)| *value).collect();
        words.extend(facts.game.map(Game::name));
        words.extend(facts.result);
        if !facts.is_valid {
            words.push("invalid");
        }
        Row {
            columns: columns.map(|text| printable(text.unwrap_or_default()).into_owned()),
            is_valid: facts.is_valid,
            has_conflict: facts.has_conflict,
            words: fold(&words.join(" ")),
        }
    }
}

impl OpenFile {
    /// Opens the reader's first file, which a reader of one path always has.
    pub fn read(mut reader: Reader) -> Result<OpenFile, ReadError> {
        let mut rows = Vec::new();
        let file = reader
            .next_file(|record| rows.push(Row::of_checked(&record)))
            .expect("a path gives a file or an error")?;
        Ok(OpenFile::with_rows(file, rows))
    }

    /// A file that doesn't exist yet.
    pub fn new(path: &Path) -> OpenFile {
        OpenFile::with_rows(RecordFile::new(path), Vec::new())
    }

    fn with_rows(file: RecordFile, rows: Vec<Row>) -> OpenFile {
        OpenFile {
            saved_length: rows.len(),
            is_touched: false,
            file,
            rows,
            edits: BTreeMap::new(),
            removed_on_disk: BTreeSet::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn name(&self) -> &str {
        self.file.name()
    }

    pub(super) fn record(&self, index: usize) -> Record {
        self.file.record(index)
    }

    /// Takes a record's new state. One past the last index adds it.
    pub(super) fn put(&mut self, index: usize, record: &Record) {
        if index == self.len() {
            self.rows.push(Row::of_record(record));
            self.file.push(record.clone());
        }
        let edit = self.edits.entry(index).or_insert_with(|| Edit {
            saved: self.file.record(index).to_text(),
            current: String::new(),
        });
        edit.current = record.to_text();
        self.rows[index] = Row::of_record(record);
        self.file.replace(index, record.clone());
        self.is_touched = true;
    }

    pub(super) fn set_removed(&mut self, index: usize, is_removed: bool) {
        if is_removed {
            self.file.leave_out(index);
        } else {
            self.file.bring_back(index);
        }
        self.is_touched = true;
    }

    /// Each record that saving would change.
    pub(super) fn drafts(&self) -> Vec<Draft> {
        let edited = self
            .edits
            .iter()
            .filter(|(_, edit)| edit.saved != edit.current);
        let removed = self
            .file
            .left_out()
            .symmetric_difference(&self.removed_on_disk);
        let indexes: BTreeSet<usize> = edited
            .map(|(index, _)| index)
            .chain(removed)
            .copied()
            .collect();
        let draft = |index: usize| {
            let record = self.record(index);
            let is_on_disk = index < self.saved_length && !self.removed_on_disk.contains(&index);
            let saved = || {
                self.edits
                    .get(&index)
                    .map_or_else(|| record.to_text(), |edit| edit.saved.clone())
            };
            Draft {
                index,
                before: is_on_disk.then(saved),
                after: (!self.is_removed(index)).then(|| self.file.draft_of(&record)),
                game: record.game().map(|game| game.name().to_owned()),
            }
        };
        let drafts = indexes.into_iter().map(draft);
        drafts
            .filter(|draft| draft.before.is_some() || draft.after.is_some())
            .collect()
    }

    /// The record with this canonical text, which is likeliest to be at `index`.
    pub(super) fn find(&self, text: &str, index: usize) -> Option<usize> {
        let has_text = |&index: &usize| {
            index < self.len() && !self.is_removed(index) && self.record(index).to_text() == text
        };
        [index].into_iter().chain(0..self.len()).find(has_text)
    }

    /// Puts a draft's record in a place, or else at the end, and returns its index. With no record,
    /// it removes the one in that place.
    pub(super) fn restore(
        &mut self,
        place: Option<usize>,
        record: Option<Record>,
    ) -> Option<usize> {
        let Some(record) = record else {
            self.set_removed(place?, true);
            return place;
        };
        // It may have been saved just before the end came.
        let place = place.or_else(|| self.find(&record.to_text(), 0));
        let index = place.unwrap_or(self.len());
        self.put(index, &record);
        if let Some(edit) = self.edits.get_mut(&index).filter(|_| place.is_none()) {
            edit.saved.clear();
        }
        Some(index)
    }

    pub(super) fn is_removed(&self, index: usize) -> bool {
        self.file.left_out().contains(&index)
    }

    /// The next such record after `index`. The search goes round the file, and ends with that one.
    pub(super) fn next(&self, index: usize, is_wanted: fn(&Row) -> bool) -> Option<usize> {
        let mut round = (1..=self.len()).map(|step| (index + step) % self.len());
        round.find(|&index| is_wanted(&self.rows[index]) && !self.is_removed(index))
    }

    pub(super) fn has_unsaved_work(&self) -> bool {
        *self.file.left_out() != self.removed_on_disk
            || self.edits.values().any(|edit| edit.saved != edit.current)
    }

    /// The records whose tags have every word of the filter.
    pub(super) fn matching(&self, filter: &str) -> Vec<usize> {
        let filter = fold(filter);
        let matches = |index: &usize| {
            filter
                .split_whitespace()
                .all(|word| self.rows[*index].words.contains(word) || word.parse() == Ok(index + 1))
        };
        (0..self.rows.len()).filter(matches).collect()
    }

    /// Saves to its own file, or else to a new one. Returns any warnings.
    pub(super) fn save(&mut self, new_file: Option<&Path>) -> Result<Vec<String>, SaveError> {
        let warnings = match new_file {
            Some(path) => self.file.save_as(path)?,
            None => self.file.save()?,
        };
        for edit in self.edits.values_mut() {
            edit.saved.clone_from(&edit.current);
        }
        self.removed_on_disk.clone_from(self.file.left_out());
        (self.saved_length, self.is_touched) = (self.len(), true);
        Ok(warnings)
    }

    /// Writes these records to a new file, with their edits. Returns any warnings.
    pub(super) fn save_some(&self, indices: &[usize], path: &Path) -> Result<Vec<String>, String> {
        // Made first, so that the guard notices a file that appears after the look.
        let target = Target::new(path);
        if path.exists() {
            return Err(name_is_taken(path));
        }
        let write = || {
            let mut writer = RecordWriter::replacing(target, WriteOptions::default())?;
            let options = writer.options().clone();
            for &index in indices {
                writer.push_written(&match self.edits.contains_key(&index) {
                    true => options.pass_on_record(&self.record(index)),
                    false => self
                        .file
                        .with_original(index, |record| options.pass_on(record)),
                })?;
            }
            writer.finish()
        };
        write().map_err(|error| format!("Not saved: {error}."))
    }
}

pub(super) fn name_is_taken(path: &Path) -> String {
    format!("{} exists already. Type another name.", path.display())
}
