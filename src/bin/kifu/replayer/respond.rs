//! What a key or a click means in each mode.

use super::app::{App, Mode};
use super::dialog::{Answer, Menu, Topic};
use super::field::Field;
use super::keyboard::without_alt_gr;
use super::keys::{self, Action};
use super::move_entry::{MoveEntry, Progress};
use super::view::Target;
use ratatui::crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

impl App {
    /// Whether the picture may have changed.
    pub(super) fn respond(&mut self, event: Event) -> bool {
        let place = (self.study.index, self.study.cursor.clone());
        if matches!(event, Event::Paste(_))
            || event
                .as_mouse_event()
                .is_some_and(|mouse| mouse.kind.is_down())
        {
            self.letter = None;
        }
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(without_alt_gr(key)),
            Event::Mouse(MouseEvent {
                kind: MouseEventKind::Down(MouseButton::Left),
                column,
                row,
                ..
            }) => self.click(column, row),
            Event::Mouse(MouseEvent {
                kind: kind @ (MouseEventKind::ScrollUp | MouseEventKind::ScrollDown),
                ..
            }) => {
                let [back, forward] = match self.mode {
                    Mode::Board => [KeyCode::Left, KeyCode::Right],
                    Mode::List(..) | Mode::Menu(_) => [KeyCode::Up, KeyCode::Down],
                    _ => return false,
                };
                let is_up = kind == MouseEventKind::ScrollUp;
                self.press(if is_up { back } else { forward }.into());
            }
            // Pasted text is never taken for commands.
            Event::Paste(text) => match &mut self.mode {
                Mode::Prompt(_, field) => field.insert(&text),
                Mode::Move(entry) => entry.field.insert(text.trim()),
                Mode::SaveList(_, name) => name.insert(text.trim()),
                Mode::List(..) => {
                    for character in text.trim().chars() {
                        self.press(KeyCode::Char(character).into());
                    }
                }
                _ => {}
            },
            Event::Resize(..) => {}
            _ => return false,
        }
        if place != (self.study.index, self.study.cursor.clone()) {
            self.scroll = 0;
        }
        true
    }

    fn press(&mut self, key: KeyEvent) {
        self.status = Ok(String::new());
        let control = |letter| {
            key.modifiers.contains(KeyModifiers::CONTROL) && key.code == KeyCode::Char(letter)
        };
        // Esc and a key that come close together arrive as that key with Alt.
        if key.modifiers.contains(KeyModifiers::ALT)
            && !key.modifiers.contains(KeyModifiers::CONTROL)
        {
            self.press(KeyCode::Esc.into());
            return self.press(key.code.into());
        }
        if let (Some(letter), KeyCode::Char(digit @ '1'..='9')) = (self.letter.take(), key.code) {
            return self.begin_move_with(letter, digit);
        }
        // The board shows a move as made while its bonus is asked for, so leaving declines only the
        // bonus.
        let leaves = key.code == KeyCode::Esc || control('c') || control('s');
        if leaves
            && let Mode::Move(entry) = &self.mode
            && let Some(earner) = entry.earner()
        {
            self.enter(&earner, entry.placing);
        }
        match std::mem::replace(&mut self.mode, Mode::Board) {
            Mode::Menu(menu)
                if control('c')
                    && menu
                        .choices
                        .iter()
                        .any(|(.., answer)| *answer == Answer::QuitWithoutSaving) =>
            {
                self.is_done = true
            }
            _ if control('c') => {
                self.held_entry = None;
                self.act(Action::Quit)
            }
            Mode::Board | Mode::Move(_) if control('s') => self.act(Action::Save),
            Mode::Board if key.modifiers.contains(KeyModifiers::CONTROL) => {}
            Mode::Board if key.code == KeyCode::Esc && self.is_searching() => self.stop_search(),
            Mode::Board if matches!(key.code, KeyCode::Char('1'..='9')) => {
                self.begin_move();
                if matches!(self.mode, Mode::Move(_)) {
                    self.press(key);
                }
            }
            Mode::Board => {
                if let KeyCode::Char(letter) = key.code {
                    self.note_letter(letter);
                }
                if let Some(action) = keys::action(key.code) {
                    self.act(action);
                }
            }
            Mode::Help => self.answer(Answer::BackToMove),
            Mode::Menu(menu) => self.press_in_menu(menu, key),
            Mode::SaveList(list, name) => self.press_in_save_list(list, name, key),
            Mode::Prompt(Topic::Player(..), _) if key.code == KeyCode::Esc => self.is_done = true,
            _ if key.code == KeyCode::Esc => {}
            Mode::Setup(editor) => self.press_in_setup(editor, key),
            Mode::List(list) if control('s') => self.ask_where_to_save_list(list),
            Mode::List(list) => self.press_in_list(list, key),
            Mode::Prompt(topic, field) => self.press_in_prompt(topic, field, key),
            Mode::Move(entry) => self.press_in_move(entry, key),
        }
    }

    fn press_in_menu(&mut self, mut menu: Menu, key: KeyEvent) {
        let length = menu.choices.len();
        match key.code {
            KeyCode::Esc => return self.answer(menu.on_escape),
            KeyCode::Enter => return self.answer(menu.choices[menu.selected].2),
            KeyCode::Char(typed)
                if let Some(choice) = menu
                    .choices
                    .iter()
                    .find(|(key, ..)| *key == typed && typed != ' ') =>
            {
                return self.answer(choice.2);
            }
            KeyCode::Char('q') => return self.answer(menu.on_escape),
            KeyCode::Up | KeyCode::Char('k') => {
                menu.selected = (menu.selected + length - 1) % length
            }
            KeyCode::Down | KeyCode::Char('j') | KeyCode::Tab => {
                menu.selected = (menu.selected + 1) % length
            }
            _ => {}
        }
        self.mode = Mode::Menu(menu);
    }

    fn press_in_prompt(&mut self, mut topic: Topic, mut field: Field, key: KeyEvent) {
        let tags: Vec<_> = self.study.record.tags().collect();
        match (key.code, topic) {
            (KeyCode::Enter, _) => return self.submit(topic, field),
            (KeyCode::Tab, Topic::Tag(next)) if !tags.is_empty() => {
                let (name, _) = tags[next % tags.len()];
                topic = Topic::Tag(next + 1);
                field = Field::new(name);
            }
            _ => field.press(key),
        }
        self.mode = Mode::Prompt(topic, field);
    }

    fn press_in_move(&mut self, mut entry: Box<MoveEntry>, key: KeyEvent) {
        let way = if self.flipped { -1 } else { 1 };
        let mut progress = Progress::Going;
        match (key.code, entry.pointer) {
            (KeyCode::Char('?'), _) => {
                self.held_entry = Some(entry);
                return self.act(Action::Help);
            }
            (KeyCode::Char('q'), _) if entry.field.text.is_empty() => {
                return self.act(Action::Quit);
            }
            (KeyCode::Enter, _) => progress = entry.confirm(),
            (KeyCode::Char(' '), Some(square)) => progress = entry.pick(square),
            (KeyCode::Tab, _) => entry.complete(),
            (KeyCode::Left, _) => entry.point(-way, 0),
            (KeyCode::Right, _) => entry.point(way, 0),
            (KeyCode::Up, _) => entry.point(0, way),
            (KeyCode::Down, _) => entry.point(0, -way),
            _ => {
                entry.field.press(key);
                entry.typed();
                if self.turn_into_comment(&entry) {
                    return;
                }
            }
        }
        self.advance(entry, progress);
    }

    pub(super) fn advance(&mut self, entry: Box<MoveEntry>, progress: Progress) {
        match progress {
            Progress::Going => self.mode = Mode::Move(entry),
            Progress::Refused(why) => (self.status, self.mode) = (Err(why), Mode::Move(entry)),
            Progress::Illegal(why) => self.refuse(entry, why),
            Progress::Done(choice) => {
                self.enter(&choice, entry.placing);
                self.go_on_after(&entry);
            }
        }
    }

    fn click(&mut self, column: u16, row: u16) {
        let Some(target) = self.targets.at(column, row) else {
            return;
        };
        (self.status, self.autoplay) = (Ok(String::new()), None);
        if matches!((&self.mode, &target), (Mode::Board, Target::Square(_))) {
            self.begin_move();
        }
        match (std::mem::replace(&mut self.mode, Mode::Board), target) {
            (Mode::Move(mut entry), Target::Square(square)) => {
                let progress = entry.pick(square);
                self.advance(entry, progress);
            }
            (Mode::Board | Mode::Move(_), Target::Move(cursor)) => self.study.go(cursor),
            (Mode::Setup(editor), Target::Square(square)) => self.click_in_setup(editor, square),
            (Mode::Setup(editor), Target::Tool(tool)) => self.use_tool(editor, tool),
            (Mode::Board | Mode::Move(_), Target::BookMove(index)) => self.follow_book(Some(index)),
            (Mode::List(..), Target::Record(index)) => self.switch_to(index),
            (Mode::Menu(_), Target::Answer(answer)) => self.answer(answer),
            (Mode::Help, _) => self.answer(Answer::BackToMove),
            (mode, _) => self.mode = mode,
        }
    }
}
