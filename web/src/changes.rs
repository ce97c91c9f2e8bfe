//! An edit as the editor takes it.

use crate::Outcome;
use crate::offsets::Offsets;
use kifu::RecordFile;
use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use std::ops::Range;

#[derive(Serialize, Deserialize)]
pub struct Change {
    pub from: usize,
    pub to: usize,
    pub insert: String,
}

#[derive(Default, Serialize)]
pub struct Edit {
    pub changes: Vec<Change>,
    /// Where the cursor goes, in the new text.
    pub cursor: Option<usize>,
    pub message: String,
}

/// The text of a file with all that has been done to it.
pub fn edited_text(file: &RecordFile) -> Outcome {
    Ok(String::from_utf8(file.to_bytes()?)?)
}

/// Small changes, so that the rest keeps its bytes when it is saved.
pub fn between(old: &str, new: &str) -> Vec<Change> {
    let [old_lines, new_lines] =
        [old, new].map(|text| text.split_inclusive('\n').collect::<Vec<_>>());
    let (offsets, mut start, mut changes) = (Offsets::of(old), 0, Vec::new());
    for operation in capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines) {
        let (tag, removed, added) = operation.as_tag_tuple();
        let end = start
            + old_lines[removed]
                .iter()
                .map(|line| line.len())
                .sum::<usize>();
        if tag != DiffTag::Equal {
            let (range, insert) = narrowed(old, start..end, &new_lines[added].concat());
            changes.push(Change {
                from: offsets.in_units(range.start),
                to: offsets.in_units(range.end),
                insert,
            });
        }
        start = end;
    }
    changes
}

/// A replacement in `text`, less what it leaves as it was at its two ends.
pub fn narrowed(text: &str, range: Range<usize>, new: &str) -> (Range<usize>, String) {
    fn shared(pairs: impl Iterator<Item = (char, char)>) -> usize {
        let same = pairs.take_while(|(one, other)| one == other);
        same.map(|(character, _)| character.len_utf8()).sum()
    }
    let old = &text[range.clone()];
    let front = shared(old.chars().zip(new.chars()));
    let back = shared(old[front..].chars().rev().zip(new[front..].chars().rev()));
    let rest = new[front..new.len() - back].to_owned();
    (range.start + front..range.end - back, rest)
}
