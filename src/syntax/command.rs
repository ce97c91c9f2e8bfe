//! Commands embedded in comments, such as `[%clk 1:55:21]`.

use super::grammar::comment::command;
use crate::diagnostic::words::single_spaced;
use std::ops::Range;

/// The command with which a merge marks what it could not settle.
pub const CONFLICT: &str = "conflict";

/// The command that keeps a record faulty once the text that couldn't be read is in a comment.
pub const UNREAD: &str = "unread";

/// The command that keeps what was written before a repair.
pub const TRACE: &str = "was";

/// The trace of `old` text, which is empty where a move was put in. Nothing in it can close the
/// command or its comment.
pub fn trace(old: &str) -> String {
    let old = single_spaced(old).replace(['}', ']'], ")");
    format!(
        "[%{TRACE} {}]",
        if old.is_empty() { "inserted" } else { &old }
    )
}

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

/// Whether a comment marks a conflict.
pub fn has_conflict(comment: &str) -> bool {
    marks(comment).any(|name| name == CONFLICT)
}

/// Each [`CONFLICT`] and [`UNREAD`] in a comment. Other commands are passed over without being
/// parsed.
pub fn marks(comment: &str) -> impl Iterator<Item = &str> {
    memchr::memchr_iter(b'[', comment.as_bytes()).filter_map(|start| {
        let rest = &comment[start..];
        let name = rest.strip_prefix("[%")?;
        (name.starts_with(CONFLICT) || name.starts_with(UNREAD)).then_some(())?;
        let (_, (name, _)) = command(rest).ok()?;
        [CONFLICT, UNREAD].contains(&name).then_some(name)
    })
}

/// The comment without its commands.
pub fn words_of(comment: &str) -> String {
    let mut pieces = Vec::new();
    let mut from = 0;
    for command in commands(comment) {
        pieces.push(comment[from..command.range.start].trim());
        from = command.range.end;
    }
    pieces.push(comment[from..].trim());
    pieces.retain(|piece| !piece.is_empty());
    pieces.join(" ")
}

/// The comment without its words.
pub fn commands_of(comment: &str) -> String {
    let pieces: Vec<_> = commands(comment)
        .map(|command| &comment[command.range])
        .collect();
    pieces.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_opening_that_is_never_closed_is_words() {
        let comment = "Good [%open [%clk 1:55] move [%eval 3]";
        assert_eq!(words_of(comment), "Good [%open move");
        assert_eq!(commands_of(comment), "[%clk 1:55] [%eval 3]");
    }
}
