//! A line of text that is being typed.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

#[derive(Default)]
pub(super) struct Field {
    pub text: String,
    /// The byte before which typing goes.
    pub caret: usize,
}

impl Field {
    pub fn new(text: impl Into<String>) -> Field {
        let text = text.into();
        Field {
            caret: text.len(),
            text,
        }
    }

    pub fn insert(&mut self, text: &str) {
        self.text.insert_str(self.caret, text);
        self.caret += text.len();
    }

    pub fn press(&mut self, key: KeyEvent) {
        let before = self.text.floor_char_boundary(self.caret.saturating_sub(1));
        let after = self.text.ceil_char_boundary(self.caret + 1);
        let with_control = key.modifiers.contains(KeyModifiers::CONTROL);
        match (key.code, with_control) {
            (KeyCode::Char(character), false) => self.insert(character.encode_utf8(&mut [0; 4])),
            (KeyCode::Backspace, _) | (KeyCode::Char('h'), true) => self.remove(before, self.caret),
            (KeyCode::Delete, _) => self.remove(self.caret, after),
            (KeyCode::Char('u'), true) => self.remove(0, self.caret),
            (KeyCode::Char('w'), true) => self.remove(
                self.text[..self.caret]
                    .trim_end()
                    .rfind(' ')
                    .map_or(0, |space| space + 1),
                self.caret,
            ),
            (KeyCode::Left, _) => self.caret = before,
            (KeyCode::Right, _) => self.caret = after,
            (KeyCode::Home, _) | (KeyCode::Char('a'), true) => self.caret = 0,
            (KeyCode::End, _) | (KeyCode::Char('e'), true) => self.caret = self.text.len(),
            _ => {}
        }
    }

    fn remove(&mut self, from: usize, to: usize) {
        self.text.replace_range(from..to, "");
        self.caret = from;
    }
}
