//! Whether there is memory for a record's tree. Without a tree, any record within the limit on size
//! can be checked, listed and searched.

use super::{Batch, CheckedRecord, ReadError, with_events};
use crate::diagnostic::words::grouped;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::document::write::Written;
use crate::memory::gigabytes;
use crate::record::{Record, Tag};
use crate::syntax::{EventKind, ParsedRecord};

/// What a tree is wanted for. Each job needs up to twice the memory of the one before.
#[derive(Clone, Copy)]
pub enum Job {
    /// To be read, or written as text.
    Read,
    /// To be written in a larger form, or compared with another.
    Convert,
    /// To be joined with one or two others.
    Merge,
}

impl Job {
    /// How many tags, moves, marks, comments, set-ups and parentheses fit into a gigabyte.
    fn items_in_a_gigabyte(self) -> usize {
        match self {
            Job::Read => 1_000_000,
            Job::Convert => 500_000,
            Job::Merge => 250_000,
        }
    }

    /// The fault of a record that is too large for this job.
    #[inline]
    pub fn refusal(self, record: ParsedRecord) -> Option<Diagnostic> {
        if record.tags.len() + record.events.len() <= self.items_in_a_gigabyte() {
            return None;
        }
        let events = record.events.iter();
        let numbers = events.filter(|event| matches!(event.kind, EventKind::Number { .. }));
        let items = record.tags.len() + record.events.len() - numbers.count();
        let start = record.span.end as usize - record.span.of(record.text).trim_start().len();
        self.refusal_of(items, start)
    }

    /// The same for the record of JSON at `span`, before it is parsed.
    pub fn refusal_of_json(self, text: &str, span: Span) -> Option<Diagnostic> {
        if span.len() <= self.items_in_a_gigabyte() {
            return None;
        }
        self.refusal_of(items_of_json(span.of(text)), span.start as usize)
    }

    #[cold]
    fn refusal_of(self, items: usize, at: usize) -> Option<Diagnostic> {
        let needed = items.div_ceil(self.items_in_a_gigabyte());
        if needed <= 1 || needed <= gigabytes() {
            return None;
        }
        let message = format!(
            "this record has {} moves, annotations and tags; this job may need {needed} GB of memory \
             for those, and has {} GB",
            grouped(items),
            gigabytes()
        );
        Some(Diagnostic::new(Code::Limit, Span::new(at, at), message))
    }
}

/// About as many items as the record's text would have: the members of its lists and of `tags`, but
/// for the squares of moves.
fn items_of_json(json: &str) -> usize {
    /// A move and a space.
    const SHORTEST_ITEM: usize = 4;
    // For each list or object that is open, whether its members count.
    let mut open: Vec<bool> = Vec::new();
    let (mut items, mut name, mut rest) = (0, "", json);
    while let Some(at) = rest.find(['"', '[', '{', ']', '}', ',']) {
        let sign = rest.as_bytes()[at];
        rest = &rest[at + 1..];
        match sign {
            b'"' => {
                let (string, after) = rest.split_at(string_length(rest));
                if open.len() == 1 && ["moves", "unread"].contains(&name) {
                    items += string.len() / SHORTEST_ITEM;
                }
                (name, rest) = (string, after.get(1..).unwrap_or_default());
                continue;
            }
            b'[' | b'{' => {
                let counts = match sign {
                    b'[' => !["path", "over", "captured"].contains(&name),
                    _ => open.is_empty() || ["tags", "commands"].contains(&name),
                };
                items += usize::from(counts && !rest.starts_with([']', '}']));
                open.push(counts);
            }
            b',' => items += usize::from(open.last() == Some(&true)),
            _ => _ = open.pop(),
        }
        name = "";
    }
    items
}

/// The bytes before the quote that closes a string.
fn string_length(text: &str) -> usize {
    let mut is_escaped = false;
    let is_end = |byte| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    };
    text.bytes().position(is_end).unwrap_or(text.len())
}

impl Batch {
    /// Whether memory could run out if each of `threads` worked on a batch of this size.
    pub(crate) fn needs_all_memory(&self, threads: impl FnOnce() -> usize) -> bool {
        const USUAL_LENGTH: usize = 256 << 10;
        const SHORTEST_ITEM: usize = 2;
        let length = self.chunk.text.string.len();
        let room = || gigabytes() * Job::Convert.items_in_a_gigabyte();
        length > USUAL_LENGTH && length / SHORTEST_ITEM * threads() > room()
    }
}

impl Written {
    /// Whether there is memory to join it with a copy.
    pub(crate) fn has_room_to_merge(&self) -> bool {
        let (job, text) = (Job::Merge, &*self.text);
        let refusal = match self.format.is_json() {
            true => job.refusal_of_json(text, Span::new(0, text.len())),
            false if text.len() <= job.items_in_a_gigabyte() => None,
            false => with_events(text, |record| job.refusal(record)).flatten(),
        };
        refusal.is_none()
    }
}

impl CheckedRecord<'_> {
    /// An error if there isn't memory for its tree.
    pub fn require_room_for_tree(&self) -> Result<(), ReadError> {
        self.require_room(Job::Read)
    }

    #[inline]
    pub(crate) fn require_room(&self, job: Job) -> Result<(), ReadError> {
        let Some(mut fault) = job.refusal(self.parsed) else {
            return Ok(());
        };
        self.locate(&mut fault);
        Err(ReadError::Record {
            file: self.file().to_owned(),
            number: self.number,
            diagnostic: fault.into(),
        })
    }

    /// What stands in for a tree that there is no memory for: the tags, the fault and the text.
    #[inline]
    pub(super) fn stand_in(&self) -> Option<Record> {
        let mut fault = Job::Read.refusal(self.parsed)?;
        self.locate(&mut fault);
        Some(Record {
            tags: Tag::all_of(self.parsed),
            game: self.verdict.game,
            verbatim: Some(self.text().to_owned()),
            diagnostics: vec![fault],
            ..Record::default()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::items_of_json;

    #[test]
    fn json_has_about_as_many_items_as_its_text() {
        let items = |moves: &str| items_of_json(&format!("{{\"moves\": {moves}}}"));
        let turn = r#"{"text": "a,\"[", "path": ["1", "6"], "nags": [1], "comments": []}"#;
        assert_eq!(items(&format!("[{turn}, {turn}]")), 1 + 4);
        assert_eq!(items(r#"["1-6", "4-9", "6-1"]"#), 1 + 3);
        assert_eq!(items(r#""1-6 4-9 6-1 ""#), 1 + 3);
    }
}
