//! Leaving out kinds of annotation.

use super::{Comment, Line, Record, Setup};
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
        if self != Strip::default() {
            self.comments(&mut record.preamble);
            self.comments(&mut record.closing);
            self.line(&mut record.main);
        }
    }

    fn line(self, line: &mut Line) {
        self.comments(&mut line.comments);
        self.comments(&mut line.after);
        self.setups(&mut line.setups);
        for notes in line.moves.iter_mut().filter_map(|turn| turn.notes.as_mut()) {
            if self.nags {
                notes.nags.clear();
                notes.marks.clear();
            }
            if self.variations {
                // What follows a variation's `)` is a comment of this line.
                notes.comments.extend(
                    notes
                        .variations
                        .drain(..)
                        .flat_map(|variation| variation.after),
                );
            }
            self.comments(&mut notes.before);
            self.comments(&mut notes.comments);
            self.setups(&mut notes.setups);
            for variation in &mut notes.variations {
                self.line(variation);
            }
        }
    }

    fn setups(self, setups: &mut [Setup]) {
        for setup in setups {
            self.comments(&mut setup.comments);
        }
    }

    fn comments(self, comments: &mut Vec<Comment>) {
        if self.comments && self.commands {
            comments.clear();
        } else if self.comments || self.commands {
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
