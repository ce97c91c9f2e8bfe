//! The list of records: filtering it, and saving those that pass to a new file.

use super::app::{App, Mode};
use super::field::Field;
use kifu::diagnostic::words::count;
use ratatui::crossterm::event::{KeyCode, KeyEvent};

pub(super) struct List {
    pub filter: Field,
    /// The records that pass the filter.
    pub matching: Vec<usize>,
    /// An index into `matching`.
    pub selected: usize,
}

impl App {
    pub(super) fn press_in_list(&mut self, mut list: List, key: KeyEvent) {
        const PAGE: usize = 20;
        let selected = match key.code {
            KeyCode::Enter if let Some(&index) = list.matching.get(list.selected) => {
                return self.switch_to(index);
            }
            KeyCode::Up => list.selected.saturating_sub(1),
            KeyCode::Down => list.selected + 1,
            KeyCode::PageUp => list.selected.saturating_sub(PAGE),
            KeyCode::PageDown => list.selected + PAGE,
            KeyCode::Home => 0,
            KeyCode::End => usize::MAX,
            _ => {
                list.filter.press(key);
                list.matching = self.open_file.matching(&list.filter.text);
                // A record's own number goes straight to it.
                let is_named = |index: &usize| list.filter.text.trim().parse() == Ok(index + 1);
                list.matching.iter().position(is_named).unwrap_or(0)
            }
        };
        list.selected = selected.min(list.matching.len().saturating_sub(1));
        self.mode = Mode::List(list);
    }

    pub(super) fn ask_where_to_save_list(&mut self, list: List) {
        if list.matching.is_empty() {
            self.status = Err("No record passes the filter.".to_owned());
            self.mode = Mode::List(list);
        } else {
            self.mode = Mode::SaveList(list, Field::default());
        }
    }

    pub(super) fn press_in_save_list(&mut self, list: List, mut field: Field, key: KeyEvent) {
        let name = field.text.trim();
        let is_done = match key.code {
            KeyCode::Esc => true,
            KeyCode::Enter if name.is_empty() => false,
            KeyCode::Enter => {
                let saved = self.open_file.save_some(&list.matching, name.as_ref());
                let records = count(list.matching.len(), "record");
                self.status = saved
                    .map(|warnings| format!("Saved {records} to {name}. {}", warnings.join("; ")));
                self.status.is_ok()
            }
            _ => {
                field.press(key);
                false
            }
        };
        self.mode = if is_done {
            Mode::List(list)
        } else {
            Mode::SaveList(list, field)
        };
    }
}
