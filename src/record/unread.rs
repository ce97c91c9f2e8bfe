//! Edits to a record whose tree doesn't hold all of its text. Neither the edit nor the text may be
//! lost.

use super::{Comment, Move, Record, Script};
use crate::check::{self, Overrides};
use crate::syntax::{self, Events};

const OLD_TEXT_HEADING: &str =
    "This record was edited. Its old text, which kifu couldn't read in full:";
pub(super) const EDITED_WARNING: &str = "this record was edited, but not all of its text could be read; \
                       that text is kept after it in `%` comments";

impl Record {
    /// Makes an edit, and replays the record.
    pub(crate) fn change<T>(&mut self, change: impl FnOnce(&mut Record) -> T) -> T {
        let before = self.verbatim.is_some().then(|| self.tree_text());
        let value = change(self);
        self.recheck();
        if let Some(before) = before {
            self.differs_from_verbatim |= before != self.tree_text();
        }
        value
    }

    /// Finds out whether a tree from JSON is the one that its unread text gives.
    pub(super) fn compare_with_verbatim(&mut self) {
        let Some(text) = &self.verbatim else { return };
        let mut events = Events::default();
        if syntax::parse_record(text, 0, false, &mut events).is_none() {
            self.differs_from_verbatim = true;
            return;
        }
        // Some of what the text means is settled by the rules, as it was in its file.
        let (span, overrides) = (events.record(text, 0).span, Overrides::default());
        events.clear();
        check::read_span(text, span, false, &overrides, &mut events);
        let original = Record::from_events(events.record(text, 0), self.game);
        self.differs_from_verbatim = original.tree_text() != self.tree_text();
    }

    /// The text of the tree alone, whether or not it has been replayed yet.
    pub(crate) fn tree_text(&self) -> Vec<u8> {
        let mut tree = Record {
            verbatim: None,
            ..self.clone()
        };
        Script::of(&tree).replay(&mut tree, &Overrides::default());
        tree.start = None;
        // JSON of older releases lacks the numbers that are written after a fault.
        tree.main.each_move_mut(&mut Move::forget_written_number);
        let mut text = Vec::new();
        tree.write_text(None, &mut text);
        text
    }

    /// The record as it is written once it is edited: the tree, and then the old text where no
    /// reader takes it for moves or tags.
    pub(crate) fn with_old_text_as_comments(&self) -> Option<Record> {
        if !self.differs_from_verbatim {
            return None;
        }
        let old = self.verbatim.as_ref()?;
        let mut tree = Record {
            verbatim: None,
            ..self.clone()
        };
        if !self.is_valid() {
            tree.closing
                .push(Comment::new(&format!("[%{}]", syntax::command::UNREAD)));
        }
        tree.closing.push(Comment::line(OLD_TEXT_HEADING));
        tree.closing.extend(
            old.split(['\n', '\r'])
                .filter(|line| !line.trim().is_empty())
                .map(Comment::line),
        );
        Some(tree)
    }
}
