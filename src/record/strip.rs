//! Leaving out kinds of annotation.

use super::{Comment, Move, Record};
use crate::syntax::command;

/// The kinds of annotation to leave out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Strip {
    /// The words of comments. Their commands stay.
    pub comments: bool,
    /// Embedded commands such as `[%clk 0:04]`.
    pub commands: bool,
    /// Every line but the main one.
    pub variations: bool,
    /// Marks and glyphs.
    pub nags: bool,
}

impl Strip {
    /// Takes them out of a record, which isn't replayed.
    pub fn apply(self, record: &mut Record) {
        if self.nags || self.variations {
            record
                .main
                .each_move_mut(&mut |turn| self.annotations(turn));
        }
        if self.comments || self.commands {
            record.each_comment_list(&mut |comments| self.comments(comments));
        }
    }

    fn annotations(self, turn: &mut Move) {
        let Some(notes) = &mut turn.notes else { return };
        if self.nags {
            notes.nags.clear();
            notes.marks.clear();
        }
        if self.variations {
            // What follows a variation's `)` is a comment of this line.
            let after = notes.variations.drain(..).flat_map(|line| line.after);
            notes.comments.extend(after);
        }
    }

    fn comments(self, comments: &mut Vec<Comment>) {
        if self.comments && self.commands {
            comments.clear();
        } else {
            comments.retain_mut(|comment| {
                comment.text = if self.commands {
                    command::words_of(&comment.text)
                } else {
                    command::commands_of(&comment.text)
                };
                !comment.text.is_empty()
            });
        }
    }
}
