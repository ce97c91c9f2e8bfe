//! Making the keys of a Windows console like those of other terminals.

use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

/// AltGr arrives as Ctrl with Alt. On a plain letter, those are Esc and then Ctrl with that letter.
pub(super) fn without_alt_gr(mut key: KeyEvent) -> KeyEvent {
    let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
    if matches!(key.code, KeyCode::Char(typed) if !typed.is_ascii_alphabetic())
        && key.modifiers.contains(alt_gr)
    {
        key.modifiers -= alt_gr;
    }
    key
}

/// Tells pastes from typing, where a paste arrives as keys.
#[derive(Default)]
pub(super) struct PasteFinder {
    is_key_down: bool,
}

impl PasteFinder {
    /// Takes events that came faster than anyone types. Two characters or more are a paste.
    pub fn join(&mut self, burst: Vec<Event>) -> Vec<Event> {
        let presses = burst.into_iter().filter_map(|event| self.as_press(event));
        let mut events: Vec<Event> = presses.collect();
        let keys = events.iter().filter_map(Event::as_key_event);
        let text: String = keys.filter_map(character_of).collect();
        if text.chars().count() < 2 {
            return events;
        }
        events.retain(|event| event.as_key_event().and_then(character_of).is_none());
        events.insert(0, Event::Paste(text));
        events
    }

    /// A character that the keyboard lacks is pasted as a release with no press before it.
    fn as_press(&mut self, event: Event) -> Option<Event> {
        let Event::Key(key) = event else {
            return Some(event);
        };
        if key.kind != KeyEventKind::Release {
            self.is_key_down = true;
            return Some(event);
        }
        let is_foreign = matches!(key.code, KeyCode::Char(typed) if !typed.is_ascii());
        (!std::mem::take(&mut self.is_key_down) && is_foreign).then(|| Event::Key(key.code.into()))
    }
}

fn character_of(key: KeyEvent) -> Option<char> {
    let is_command =
        (without_alt_gr(key).modifiers).intersects(KeyModifiers::CONTROL | KeyModifiers::ALT);
    match key.code {
        KeyCode::Char(character) if !is_command => Some(character),
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn event(code: KeyCode, modifiers: KeyModifiers, kind: KeyEventKind) -> Event {
        Event::Key(KeyEvent::new_with_kind(code, modifiers, kind))
    }

    fn stroke(code: KeyCode, modifiers: KeyModifiers) -> Vec<Event> {
        let kinds = [KeyEventKind::Press, KeyEventKind::Release];
        kinds.map(|kind| event(code, modifiers, kind)).into()
    }

    #[test]
    fn a_paste_runs_no_command() {
        let burst = [
            stroke(KeyCode::Char('D'), KeyModifiers::SHIFT),
            stroke(KeyCode::Char('y'), KeyModifiers::NONE),
            vec![event(
                KeyCode::Char('ж'),
                KeyModifiers::NONE,
                KeyEventKind::Release,
            )],
            stroke(KeyCode::Char('é'), KeyModifiers::NONE),
            stroke(
                KeyCode::Char('{'),
                KeyModifiers::CONTROL | KeyModifiers::ALT,
            ),
            stroke(KeyCode::Enter, KeyModifiers::NONE),
        ];
        let joined = PasteFinder::default().join(burst.concat());
        assert_eq!(joined, [Event::Paste("Dyжé{\n".into())]);
    }

    #[test]
    fn one_key_and_keys_that_write_nothing_stay_keys() {
        for (code, times) in [
            (KeyCode::Char('é'), 1),
            (KeyCode::Enter, 1),
            (KeyCode::Right, 3),
        ] {
            let burst = vec![stroke(code, KeyModifiers::NONE); times].concat();
            let joined = PasteFinder::default().join(burst);
            assert_eq!(joined, vec![Event::Key(code.into()); times]);
        }
    }
}
