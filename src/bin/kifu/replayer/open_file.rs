//! The file that is open: a row for each record, the records that were edited, and saving.

use kifu::files::guard::{self, Gist, Refusal, Target};
use kifu::files::input::Text;
use kifu::files::read::{Batches, Document, Entry};
use kifu::record::json::OwnHeading;
use kifu::record::{Record, Tag, tags};
use kifu::unstable::printable;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) struct OpenFile {
    document: Document,
    /// Where it is saved. `None` for a pipe or a packed file.
    pub(super) target: Option<Target>,
    pub(super) rows: Vec<Row>,
    edited: BTreeMap<usize, Record>,
    /// Each edited record's text when it was last saved or read, and now.
    texts: BTreeMap<usize, [String; 2]>,
    /// The user has agreed to a change of encoding.
    pub(super) saves_as_utf8: bool,
}

/// A record as the list shows it.
pub(super) struct Row {
    /// Players, event, date and result.
    pub columns: [String; 4],
    pub is_valid: bool,
    /// What the filter looks in.
    words: String,
}

pub(super) enum SaveError {
    NoPath,
    ChangedOnDisk,
    Encoding(String),
    Other(String),
}

impl Row {
    fn new(all: &[Tag], game: Option<kifu::Game>, result: Option<&str>, is_valid: bool) -> Row {
        let tag = |name| tags::find(all, name).filter(|value| tags::is_known(value));
        let columns = [
            tags::players(all, game).as_deref(),
            tag("Event"),
            tag("Date"),
            result,
        ]
        .map(|text| printable(text.unwrap_or_default()).into_owned());
        let others = [
            game.map(|game| game.name()),
            result,
            (!is_valid).then_some("invalid"),
        ];
        let words: Vec<&str> = all
            .iter()
            .map(|tag| tag.value.as_str())
            .chain(others.into_iter().flatten())
            .collect();
        Row {
            columns,
            is_valid,
            words: words.join(" ").to_lowercase(),
        }
    }
}

impl OpenFile {
    /// `path` is the file that the batches come from. It need not exist yet.
    pub fn read(batches: Batches, path: Option<&Path>) -> Result<OpenFile, String> {
        let mut rows = Vec::new();
        let row = |entry: Entry| {
            rows.push(Row::new(
                entry.tag_list(),
                entry.verdict.game,
                entry.result(),
                entry.verdict.is_valid(),
            ))
        };
        let document = Document::read(batches, false, row)?;
        let path = document
            .file
            .origin
            .plain_file
            .as_deref()
            .or(path.filter(|path| !path.exists()));
        let target = path.map(|path| Target::input(path, &document.file));
        Ok(OpenFile {
            document,
            target,
            rows,
            edited: BTreeMap::new(),
            texts: BTreeMap::new(),
            saves_as_utf8: false,
        })
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    pub fn name(&self) -> String {
        self.target
            .as_ref()
            .map_or(self.document.name(), Target::name)
            .to_owned()
    }

    pub(super) fn record(&self, index: usize) -> Record {
        let read = |entry: Entry| entry.into_record();
        self.edited
            .get(&index)
            .cloned()
            .unwrap_or_else(|| self.document.with_entry(index, read))
    }

    /// Takes a record's new state. One past the last index adds it.
    pub(super) fn put(&mut self, index: usize, record: &Record) {
        let row = Row::new(
            &record
                .tags()
                .map(|(name, value)| Tag::new(name, value))
                .collect::<Vec<_>>(),
            record.game(),
            record.result(),
            record.is_valid(),
        );
        self.rows
            .splice(index..self.rows.len().min(index + 1), [row]);
        let original = (index < self.document.len()).then(|| self.document.record(index).to_text());
        let text = record.to_text();
        self.texts
            .entry(index)
            .or_insert_with(|| [original.clone().unwrap_or(text.clone()), String::new()])[1] =
            text.clone();
        // A record that is as it was keeps its bytes.
        if original == Some(text) {
            self.edited.remove(&index);
        } else {
            self.edited.insert(index, record.clone());
        }
    }

    pub(super) fn has_unsaved_work(&self) -> bool {
        self.texts.values().any(|[saved, current]| saved != current)
    }

    /// The records whose tags have every word of the filter.
    pub(super) fn matching(&self, filter: &str) -> Vec<usize> {
        let filter = filter.to_lowercase();
        let matches = |index: &usize| {
            filter
                .split_whitespace()
                .all(|word| self.rows[*index].words.contains(word) || word.parse() == Ok(index + 1))
        };
        (0..self.rows.len()).filter(matches).collect()
    }

    pub(super) fn save_as(&mut self, path: PathBuf) -> Result<Vec<String>, SaveError> {
        if path.exists() {
            return Err(SaveError::Other(format!(
                "{} exists already. Type another name.",
                path.display()
            )));
        }
        self.target = Some(Target::output(&path, self.document.file.options.clone()));
        self.save(false)
    }

    /// Returns any warnings. `overwrites` saves over what somebody else has written meanwhile.
    pub(super) fn save(&mut self, overwrites: bool) -> Result<Vec<String>, SaveError> {
        let mut target = self.target.clone().ok_or(SaveError::NoPath)?;
        if overwrites {
            target.accept_changes_on_disk();
        }
        if self.saves_as_utf8 {
            target = target.in_utf8();
        }
        let mut warnings = Vec::new();
        let edits: Vec<_> = self
            .edited
            .iter()
            .map(|(&index, record)| self.edit(index, record, &mut warnings))
            .collect();
        let plain = self
            .saves_as_utf8
            .then(|| Text::from(self.document.text.string.clone()));
        let bytes = plain
            .as_ref()
            .unwrap_or(&self.document.text)
            .splice(&edits)
            .map_err(|error| SaveError::Encoding(error.to_string()))?;
        let expected = (0..self.len()).map(|index| match self.edited.get(&index) {
            Some(record) => Gist::of(record),
            None => self.document.with_entry(index, Gist::of_entry).0,
        });
        match guard::replace(target.clone(), &bytes, expected) {
            Ok(more) => warnings.extend(more),
            Err(Refusal::ChangedOnDisk) => return Err(SaveError::ChangedOnDisk),
            Err(refusal) => {
                return Err(SaveError::Other(format!(
                    "Can't save {}: {refusal}.",
                    target.name()
                )));
            }
        }
        target.accept_changes_on_disk();
        self.target = Some(target);
        self.texts
            .values_mut()
            .for_each(|[saved, current]| saved.clone_from(current));
        Ok(warnings)
    }

    /// What is replaced in the file's text for one record, and with what.
    fn edit(
        &self,
        index: usize,
        record: &Record,
        warnings: &mut Vec<String>,
    ) -> (std::ops::Range<usize>, String) {
        let document = &self.document;
        let is_new = index >= document.len();
        let mut bytes = Vec::new();
        if document.file.is_json() {
            let heading =
                (!is_new).then(|| document.with_entry(index, |entry| entry.json_heading()));
            heading
                .unwrap_or(OwnHeading {
                    positions: true,
                    ..OwnHeading::default()
                })
                .rewrite(record.clone(), &mut bytes);
        } else {
            warnings.extend(record.write_text(None, &mut bytes));
        }
        let (text, whole) = (String::from_utf8_lossy(&bytes), &document.text.string);
        let end = whole.trim_end().len();
        let (range, before, after) = match document.len().checked_sub(1) {
            _ if !is_new => (document.range(index), "", ""),
            Some(last) if document.file.is_json_array() => (
                document.range(last).end..document.range(last).end,
                ",\n",
                "",
            ),
            None if document.file.is_json_array() => (0..whole.len(), "[\n", "\n]\n"),
            Some(_) if document.file.is_json() => (end..whole.len(), "\n", "\n"),
            Some(last) if !document.with_entry(last, |entry| entry.parsed.is_terminated()) => {
                (end..whole.len(), "\n*\n\n", "\n")
            }
            _ => (end..whole.len(), if end == 0 { "" } else { "\n\n" }, "\n"),
        };
        (
            range,
            [before, text.trim_end(), after]
                .concat()
                .replace('\n', document.text.line_end()),
        )
    }
}
