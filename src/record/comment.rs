//! A comment and the commands embedded in it.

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
