//! Setting and removing tags, with no other byte of the file changed.

use super::{Change, RecordFile, splices};
use crate::diagnostic::Span;
use crate::diagnostic::words::quoted;
use crate::document::read::{Document, with_events};
use crate::document::write::{Digest, Ending, Frame, SaveError, Written};
use crate::query::find::{Extent, Filter, Plans, Scan};
use crate::record::tags::{self, Tag};
use crate::repair::replay_as;
use crate::syntax::{EventKind, ParsedRecord, Score, Splice, is_name_char, spliced};

/// A change to the tags of a record. See [`RecordFile::retag`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TagEdit {
    name: String,
    /// `None` removes the tag.
    value: Option<String>,
}

/// A name or a value that no tag can have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct TagError(String);

impl TagEdit {
    /// Gives a tag this value, as [`Record::set_tag`](crate::Record::set_tag) does.
    pub fn set(name: &str, value: &str) -> Result<TagEdit, TagError> {
        if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_name_char) {
            let name = quoted(name);
            return Err(TagError(format!("{name} is no tag's name, as `Event` is")));
        }
        if value.contains(char::is_control) {
            let why = "a tag's value can't hold a line break or another control character";
            return Err(TagError(why.to_owned()));
        }
        Ok(TagEdit {
            value: Some(value.to_owned()),
            ..TagEdit::remove(name)
        })
    }

    /// Removes every tag of this name, in any letter case.
    pub fn remove(name: &str) -> TagEdit {
        TagEdit {
            name: name.to_owned(),
            value: None,
        }
    }

    /// The name of the tag.
    pub fn name(&self) -> &str {
        &self.name
    }

    fn splices(&self, record: ParsedRecord) -> Vec<Splice> {
        let Some(value) = &self.value else {
            let named = record.tags.iter();
            let named =
                named.filter(|tag| tag.name.of(record.text).eq_ignore_ascii_case(&self.name));
            return removals(record.text, named.map(|tag| tag.span));
        };
        let translated = tags::translated_name(&Tag::all_of(record), &self.name);
        let own = match record.tag(translated.as_deref().unwrap_or(&self.name)) {
            Some(tag) if record.value_of(tag) == *value => return Vec::new(),
            Some(tag) if is_quoted(record.text, tag.value) => {
                (tag.value.range(), tags::escaped(value).into())
            }
            Some(tag) => {
                let new = Tag::new(tag.name.of(record.text), value);
                (tag.span.range(), new.on_one_line())
            }
            None => addition(record, Tag::new(&self.name, value).on_one_line()),
        };
        let is_result = self.name.eq_ignore_ascii_case("Result");
        let terminator = is_result.then(|| new_terminator(record, value)).flatten();
        [own].into_iter().chain(terminator).collect()
    }
}

fn is_quoted(text: &str, value: Span) -> bool {
    text[..value.start as usize].ends_with('"') && text[value.end as usize..].starts_with('"')
}

/// Each tag goes with its line if it is alone there, and else with the spaces that part it from
/// its neighbour.
fn removals(text: &str, tags: impl Iterator<Item = Span>) -> Vec<Splice> {
    const BLANK: [char; 2] = [' ', '\t'];
    let mut done = 0;
    let removal = |tag: Span| {
        let before = text[..tag.start as usize].trim_end_matches(BLANK);
        let after = text[tag.end as usize..].trim_start_matches(BLANK);
        let next_line = ["\r\n", "\n", "\r"]
            .iter()
            .find_map(|end| after.strip_prefix(end));
        let (start, rest) = match next_line {
            Some(next) if before.is_empty() || before.ends_with(['\n', '\r']) => {
                (before.len(), next)
            }
            Some(_) => (before.len(), &text[tag.end as usize..]),
            None => (tag.start as usize, after),
        };
        let range = start.max(done)..text.len() - rest.len();
        done = range.end;
        (range, String::new())
    };
    tags.map(removal).collect()
}

/// A new tag comes after the last, and is parted from it as that is from the others.
fn addition(record: ParsedRecord, tag: String) -> Splice {
    let Some(last) = record.tags.last() else {
        return (0..0, tag + "\n");
    };
    let end = last.span.end as usize;
    let gap = match record.tags {
        [.., before, _] => &record.text[before.span.end as usize..last.span.start as usize],
        _ => record.text[end..]
            .lines()
            .next()
            .filter(|rest| !rest.trim().is_empty())
            .unwrap_or("\n"),
    };
    let space = if gap.contains(['\n', '\r']) {
        "\n"
    } else {
        " "
    };
    (end..end, [space, &tag].concat())
}

/// A result after the moves must not contradict the new tag.
fn new_terminator(record: ParsedRecord, value: &str) -> Option<Splice> {
    let new = Score::parse(value)?;
    let mut ends = record.events.iter().rev();
    let end = ends.find(|event| matches!(event.kind, EventKind::End(_)))?;
    let old = Score::parse(end.span.of(record.text))?;
    (old != new && old != Score::Unfinished).then(|| (end.span.range(), value.trim().to_owned()))
}

/// The text of all that a record has but its tags and its result.
fn annotated_moves(record: ParsedRecord) -> Vec<String> {
    let events = record.events.iter();
    events
        .filter(|event| !matches!(event.kind, EventKind::End(_)))
        .map(|event| event.span.of(record.text).to_owned())
        .collect()
}

impl RecordFile {
    /// The indexes of the records that pass a filter, as they were read.
    pub fn passing(&self, filter: &Filter) -> Vec<usize> {
        let (plans, overrides) = (Plans::of(filter), &self.document.file.options.overrides);
        let passes = |&index: &usize| {
            self.with_original(index, |record| {
                let mut scan = Scan::new(&plans, Extent::First, record.batch.day_order);
                if self.document.file.is_json() {
                    record.replay_json(&mut scan);
                } else {
                    replay_as(record.parsed, record.game(), overrides, &mut scan);
                }
                scan.end(record.parsed, &record.verdict).passes
            })
        };
        (0..self.document.len()).filter(passes).collect()
    }

    /// Changes the tags of the record at `index`, and returns whether they differ now. In record
    /// text, nothing else changes but a result after the moves that contradicts a new `Result` tag.
    /// Panics if there is no such record.
    ///
    /// ```
    /// use kifu::document::TagEdit;
    ///
    /// let mut file = kifu::RecordFile::from_text("[Event  \"Club\"]\n1.e1e3   *")?;
    /// file.retag(0, &[TagEdit::set("Event", "Club night")?]);
    /// assert_eq!(file.to_bytes()?, b"[Event  \"Club night\"]\n1.e1e3   *");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn retag(&mut self, index: usize, edits: &[TagEdit]) -> bool {
        let old = match self.changes.get(&index) {
            _ if self.document.file.is_json() || index >= self.document.len() => None,
            None => Some(self.document.source(index)),
            Some(Change::Retagged(text)) => Some(text.as_str()),
            Some(_) => None,
        };
        let Some(old) = old else {
            return self.retag_tree(index, edits);
        };
        let new = edits.iter().fold(old.to_owned(), |text, edit| {
            let splices = with_events(&text, |record| edit.splices(record));
            spliced(&text, &splices.unwrap_or_default())
        });
        let differs = new != old;
        if differs {
            self.changes.insert(index, Change::Retagged(new));
        }
        differs
    }

    /// The record at `index` with `text` for its own.
    pub(super) fn retagged(
        &self,
        frame: &Frame,
        index: usize,
        text: &str,
    ) -> Result<Written, SaveError> {
        let (source, options) = (self.document.source(index), &self.document.file.options);
        let game = self.document.guess(index);
        let read = Document::with_text(text, game, options, |record| {
            (
                record.guess(),
                Ending::of(&record),
                Digest::of_checked(record).0,
            )
        });
        let is_intact = with_events(text, annotated_moves) == with_events(source, annotated_moves);
        let Some((guess, ending, digest)) = read.filter(|_| is_intact) else {
            return Err(SaveError::because(format!(
                "with these tags, the rest of record {} would be read differently",
                index + 1
            )));
        };
        Ok(Written {
            guess,
            ending,
            ..self.spliced(frame, index, splices::for_words(source, text), digest)
        })
    }

    fn retag_tree(&mut self, index: usize, edits: &[TagEdit]) -> bool {
        let mut record = self.record(index);
        let old = record.tags.clone();
        for edit in edits {
            record.set_tag(&edit.name, edit.value.as_deref());
        }
        let differs = record.tags != old;
        if differs {
            self.replace(index, record);
        }
        differs
    }
}
