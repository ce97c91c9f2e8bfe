//! Commands embedded in comments, such as `[%clk 1:55:21]`.

use super::grammar::comment::command;
use std::ops::Range;

/// The command with which a merge marks what it could not settle.
pub const CONFLICT: &str = "conflict";

#[derive(Clone, Debug, PartialEq)]
pub struct Command<'a> {
    pub name: &'a str,
    pub value: &'a str,
    /// Where it stands in the comment, brackets included.
    pub range: Range<usize>,
}

/// The commands in a comment's text, in order.
pub fn commands(comment: &str) -> impl Iterator<Item = Command<'_>> {
    memchr::memchr_iter(b'[', comment.as_bytes()).filter_map(|start| {
        let (rest, (name, value)) = command(&comment[start..]).ok()?;
        Some(Command {
            name,
            value,
            range: start..comment.len() - rest.len(),
        })
    })
}

/// The comment with only its words, or only its commands.
pub fn keep(comment: &str, words: bool) -> String {
    let mut pieces = Vec::new();
    let mut from = 0;
    for command in commands(comment) {
        let piece = if words {
            from..command.range.start
        } else {
            command.range.clone()
        };
        pieces.push(comment[piece].trim());
        from = command.range.end;
    }
    if words {
        pieces.push(comment[from..].trim());
    }
    pieces.retain(|piece| !piece.is_empty());
    pieces.join(" ")
}
