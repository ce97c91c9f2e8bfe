//! Taking over the terminal, and giving it back whatever happens.

use super::keyboard::PasteFinder;
use super::{App, view};
use crate::signals::{Reach, Watch};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
    Event, KeyCode, KeyModifiers,
};
use ratatui::crossterm::terminal::{
    EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode,
};
use ratatui::crossterm::{cursor, execute};
use std::io::{self, IsTerminal, Stdout, Write, stdout};
use std::mem::ManuallyDrop;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// How long a signal or autoplay may have to wait.
const TICK: Duration = Duration::from_millis(50);

type Screen = Terminal<CrosstermBackend<Stdout>>;

pub(crate) fn run(mut app: App) -> io::Result<()> {
    let watch = Watch::new()?;
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        give_back();
        report_panic(panic);
    }));
    app.offer_work();
    let outcome = serve(&mut app, &watch);
    app.keep_work();
    give_back();
    watch.end_if_asked()?;
    outcome
}

/// Signals are heeded between keys, so none cuts a save short.
fn serve(app: &mut App, watch: &Watch) -> io::Result<()> {
    // Dropping it panics if the terminal is gone, and `give_back` does all that it would.
    let mut screen = ManuallyDrop::new(Terminal::new(CrosstermBackend::new(stdout()))?);
    take(&mut screen, watch)?;
    let events = read_events()?;
    let mut has_changed = true;
    while !app.is_done && !watch.is_asked_to_end() {
        if !stdout().is_terminal() {
            return Err(io::Error::other("it was closed"));
        }
        // Keys that have piled up are dealt with before the next picture.
        let patience = if has_changed { Duration::ZERO } else { TICK };
        let mut stop = watch.take_stop().then_some(Reach::Process);
        match events.recv_timeout(patience).ok().transpose()? {
            Some(burst) => {
                for event in burst {
                    match is_ctrl_z(&event) {
                        true => stop = Some(Reach::Job),
                        false => has_changed |= app.respond(event),
                    }
                }
            }
            None if has_changed => {
                app.keep_work();
                screen.draw(|frame| view::draw(frame, app))?;
                has_changed = false;
            }
            None => {}
        }
        // A shell may have used the terminal during a stop that couldn't be caught.
        if stop.is_some() || watch.take_continuation() {
            give_back();
            watch.stand_aside(stop);
            take(&mut screen, watch)?;
            has_changed = true;
        }
        has_changed |= app.tick();
    }
    Ok(())
}

/// Raw mode makes it a key like any other.
fn is_ctrl_z(event: &Event) -> bool {
    let is_z = |key: event::KeyEvent| {
        key.code == KeyCode::Char('z') && key.modifiers == KeyModifiers::CONTROL
    };
    cfg!(unix) && event.as_key_press_event().is_some_and(is_z)
}

/// On a thread of its own, because crossterm never returns from reading a terminal that is closed.
fn read_events() -> io::Result<Receiver<io::Result<Vec<Event>>>> {
    let (sender, events) = channel();
    let mut pastes = PasteFinder::default();
    let mut next = move || match cfg!(windows) {
        true => read_burst().map(|burst| pastes.join(burst)),
        false => event::read().map(|event| vec![event]),
    };
    std::thread::Builder::new().spawn(move || while sender.send(next()).is_ok() {})?;
    Ok(events)
}

/// The next event, and the keys that follow it faster than anyone types.
fn read_burst() -> io::Result<Vec<Event>> {
    const LONGEST_GAP: Duration = Duration::from_millis(10);
    let mut burst = vec![event::read()?];
    while burst.last().is_some_and(Event::is_key) && event::poll(LONGEST_GAP)? {
        burst.push(event::read()?);
    }
    Ok(burst)
}

fn enter_modes(out: &mut impl Write) -> io::Result<()> {
    execute!(out, EnterAlternateScreen, EnableMouseCapture)?;
    // An old Windows console has no such mode.
    _ = execute!(out, EnableBracketedPaste);
    Ok(())
}

fn leave_modes(out: &mut impl Write) {
    // A terminal that is gone needs no restoring.
    _ = execute!(out, DisableBracketedPaste);
    _ = execute!(out, DisableMouseCapture, LeaveAlternateScreen, cursor::Show);
}

fn take(screen: &mut Screen, watch: &Watch) -> io::Result<()> {
    // In the background, this waits for `fg`.
    enable_raw_mode()?;
    watch.step_in();
    enter_modes(&mut stdout())?;
    // Unlike `clear`, this forgets the last picture without asking the terminal for its cursor.
    let size = screen.size()?;
    screen.resize(size.into())
}

fn give_back() {
    leave_modes(&mut stdout());
    _ = disable_raw_mode();
}

#[cfg(test)]
mod tests {
    use super::*;

    /// It refuses bracketed paste, as crossterm does on an old Windows console.
    #[derive(Default)]
    struct OldConsole(String);

    impl Write for OldConsole {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            let text = String::from_utf8_lossy(bytes);
            if text.contains("?2004") {
                return Err(io::ErrorKind::Unsupported.into());
            }
            self.0 += &text;
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn a_console_without_bracketed_paste_is_taken_and_given_back() {
        let mut console = OldConsole::default();
        enter_modes(&mut console).unwrap();
        assert!(console.0.contains("?1049h"));
        leave_modes(&mut console);
        assert!(console.0.contains("?1049l") && console.0.ends_with("?25h"));
    }
}
