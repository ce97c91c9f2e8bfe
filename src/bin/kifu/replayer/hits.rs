//! Saving the records that pass the list's filter to a new file.

use super::app::{App, Mode};
use super::field::Field;
use kifu::diagnostic::words::count;
use ratatui::crossterm::event::{KeyCode, KeyEvent};

/// The list as it was, and the file's name as far as it has been typed.
pub(super) struct Hits {
    filter: Field,
    pub matching: Vec<usize>,
    pub selected: usize,
    pub name: Field,
}

impl App {
    pub(super) fn ask_where_hits_go(
        &mut self,
        filter: Field,
        matching: Vec<usize>,
        selected: usize,
    ) {
        if matching.is_empty() {
            self.status = Err("No record passes the filter.".to_owned());
            self.mode = Mode::List(filter, matching, selected);
            return;
        }
        self.mode = Mode::Hits(Hits {
            filter,
            matching,
            selected,
            name: Field::default(),
        });
    }

    pub(super) fn press_in_hits(&mut self, mut hits: Hits, key: KeyEvent) {
        let name = hits.name.text.trim();
        let is_done = match key.code {
            KeyCode::Esc => true,
            KeyCode::Enter if name.is_empty() => false,
            KeyCode::Enter => {
                let saved = self.open_file.save_some(&hits.matching, name.as_ref());
                let records = count(hits.matching.len(), "record");
                self.status = saved
                    .map(|warnings| format!("Saved {records} to {name}. {}", warnings.join("; ")));
                self.status.is_ok()
            }
            _ => {
                hits.name.press(key);
                false
            }
        };
        self.mode = if is_done {
            Mode::List(hits.filter, hits.matching, hits.selected)
        } else {
            Mode::Hits(hits)
        };
    }
}
