//! A comment and the commands embedded in it.

use super::{Line, Move, Record};
use crate::syntax::command;

/// The text of one comment, with any embedded commands such as `[%clk 0:04:10]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    pub(crate) text: String,
    /// It is written after `%` rather than in braces.
    pub(crate) is_line: bool,
}

impl Comment {
    /// A comment with this text, less the space around it and at the ends of its lines.
    pub fn new(text: &str) -> Comment {
        let text = text.trim();
        let text = if text.contains(['\n', '\r']) {
            text.replace("\r\n", "\n")
                .split(['\n', '\r'])
                .map(str::trim_end)
                .collect::<Vec<_>>()
                .join("\n")
        } else {
            text.to_owned()
        };
        Comment {
            text,
            is_line: false,
        }
    }

    pub(crate) fn line(text: &str) -> Comment {
        Comment {
            is_line: true,
            ..Comment::new(text)
        }
    }

    /// What keeps a terminator that the `Result` tag contradicts.
    pub(crate) fn on_overruled_terminator(terminator: &str) -> Comment {
        Comment::new(&format!("The moves ended with {terminator}."))
    }

    /// The whole text, commands included.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The name and value of each embedded command.
    pub fn commands(&self) -> impl Iterator<Item = (&str, &str)> {
        command::commands(&self.text).map(|command| (command.name, command.value))
    }

    /// The text without its commands.
    pub fn words(&self) -> String {
        command::words_of(&self.text)
    }
}

/// A comment with `text`, and with each command of the `old` ones that `text` doesn't set itself.
fn in_place_of<'a>(old: impl IntoIterator<Item = &'a Comment>, text: &str) -> Vec<Comment> {
    let is_set = |name| command::commands(text).any(|command| command.name == name);
    let mut whole = text.trim().to_owned();
    for comment in old {
        for kept in command::commands(&comment.text).filter(|command| !is_set(command.name)) {
            whole.extend([" ", &comment.text[kept.range]]);
        }
    }
    Vec::from_iter((!whole.is_empty()).then(|| Comment::new(&whole)))
}

impl Move {
    /// Replaces the words of its comments. A command such as `[%clk 0:04]` stays, unless `text`
    /// has one of that name.
    ///
    /// ```
    /// let mut record: kifu::Record = "1. 32-28 {Dull. [%clk 0:04]} *".parse()?;
    /// record.edit(|line| line.moves_mut()[0].set_comment("Solid."));
    /// assert!(record.to_text().ends_with("{Solid. [%clk 0:04]} *\n"));
    /// # Ok::<(), kifu::ReadError>(())
    /// ```
    pub fn set_comment(&mut self, text: &str) {
        self.set_comments(in_place_of(self.all_comments(), text));
    }
}

impl Record {
    /// Visits every list of comments.
    pub(crate) fn each_comment_list(&mut self, visit: &mut impl FnMut(&mut Vec<Comment>)) {
        visit(&mut self.preamble);
        self.main.each_comment_list(visit);
        visit(&mut self.main.after);
        visit(&mut self.closing);
    }
}

impl Line {
    fn each_comment_list(&mut self, visit: &mut impl FnMut(&mut Vec<Comment>)) {
        visit(&mut self.comments);
        for setup in &mut self.setups {
            visit(&mut setup.comments);
        }
        for notes in self.moves.iter_mut().filter_map(|turn| turn.notes.as_mut()) {
            notes.comment_lists().for_each(&mut *visit);
            for variation in &mut notes.variations {
                variation.each_comment_list(visit);
            }
        }
    }

    /// As [`Move::set_comment`], for the comments before the first move.
    pub fn set_comment(&mut self, text: &str) {
        self.comments = in_place_of(&self.comments, text);
    }
}
