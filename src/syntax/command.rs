//! Commands embedded in comments, such as `[%clk 1:55:21]`.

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
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let opening = from + comment[from..].find("[%")?;
            let end = opening + comment[opening..].find(']')?;
            // An opening that is never closed is text.
            let start = opening + comment[opening..end].rfind("[%")?;
            from = end + 1;
            let body = &comment[start + 2..end];
            let (name, value) = body.split_once(char::is_whitespace).unwrap_or((body, ""));
            if !name.is_empty() {
                return Some(Command {
                    name,
                    value: value.trim(),
                    range: start..from,
                });
            }
        }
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
