//! The comment that marks a conflict: words for people, and then commands for programs.
//!
//! Each command holds a list of values. They are percent-encoded, so that they can't end the
//! command or the comment, and wrapping can't change them.

use super::ConflictKind;
use super::three_way::Winner;
use crate::diagnostic::words::single_spaced;
use crate::record::Comment;
use crate::syntax::command::{CONFLICT, has_conflict};

/// `[%kind tags]`: the name of the [`ConflictKind`].
pub(super) const KIND: &str = "kind";
/// `[%side ours]`: the side that changed what the other removed or annotated.
pub(super) const SIDE: &str = "side";
/// `[%ours 2] [%theirs 1]`: what each side has there. The kind says how to read it.
pub(super) const VERSIONS: [&str; 2] = ["ours", "theirs"];
/// `[%plies 3]`: how many plies from the marked move on only one side has.
pub(super) const PLIES: &str = "plies";
/// `[%rival 32-28]`: the first move of the variation that holds the other side's moves.
pub(super) const RIVAL: &str = "rival";
/// `[%shared 1 3]`: which of those plies have annotations of the other side too.
pub(super) const SHARED: &str = "shared";
/// `[%marks ! $14]`: the marks that one side removed.
pub(super) const MARKS: &str = "marks";

/// How an empty value is written.
const EMPTY: &str = "\"\"";

/// A mark that is being written.
pub(super) struct Mark(String);

impl Mark {
    pub fn new(kind: ConflictKind, words: &str) -> Mark {
        // The words may quote a tag, whose brackets could end the comment or start a command.
        let words = words.replace(['{', '['], "(").replace(['}', ']'], ")");
        let words = single_spaced(&words);
        Mark(format!("[%{CONFLICT}] {words}")).with(KIND, [kind])
    }

    pub fn with(mut self, name: &str, values: impl IntoIterator<Item = impl ToString>) -> Mark {
        self.0.extend([" [%", name]);
        for value in values {
            self.0.extend([" ", &encode(&value.to_string())]);
        }
        self.0.push(']');
        self
    }

    pub fn with_side(self, side: Winner) -> Mark {
        self.with(SIDE, [side.of("ours", "theirs")])
    }

    pub fn with_versions(self, [ours, theirs]: [impl IntoIterator<Item: ToString>; 2]) -> Mark {
        self.with(VERSIONS[0], ours).with(VERSIONS[1], theirs)
    }

    pub fn into_comment(self) -> Comment {
        Comment::new(&self.0)
    }
}

/// The kind of conflict that a comment marks, if it marks one.
pub(super) fn kind(comment: &Comment) -> Option<ConflictKind> {
    has_conflict(comment.text()).then(|| {
        let name = values(comment, KIND).and_then(|names| names.into_iter().next());
        ConflictKind::named(&name.unwrap_or_default())
    })
}

/// The values of a mark's command. `None` if it is missing or one can't be decoded.
pub(super) fn values(mark: &Comment, name: &str) -> Option<Vec<String>> {
    let (_, values) = mark.commands().find(|(own, _)| *own == name)?;
    values.split_whitespace().map(decode).collect()
}

fn encode(value: &str) -> String {
    let mut encoded = String::from(if value.is_empty() { EMPTY } else { "" });
    for character in value.chars() {
        if character.is_whitespace() || character.is_control() || "%[]{}\"\\".contains(character) {
            let bytes = character.to_string().into_bytes();
            encoded.extend(bytes.iter().map(|byte| format!("%{byte:02X}")));
        } else {
            encoded.push(character);
        }
    }
    encoded
}

fn decode(word: &str) -> Option<String> {
    let mut pieces = if word == EMPTY { "" } else { word }.split('%');
    let mut bytes = Vec::from(pieces.next()?);
    for piece in pieces {
        let (digits, rest) = piece.split_at_checked(2)?;
        bytes.push(u8::from_str_radix(digits, 16).ok()?);
        bytes.extend(rest.bytes());
    }
    String::from_utf8(bytes).ok()
}
