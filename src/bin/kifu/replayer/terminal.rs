//! Taking over the terminal, and giving it back whatever happens.

use super::{App, view};
use ratatui::crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use ratatui::crossterm::{cursor, execute};
use signal_hook::consts::TERM_SIGNALS;
use std::io::{self, stdout};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

/// How long a signal or autoplay may have to wait.
const TICK: Duration = Duration::from_millis(50);

pub(crate) fn run(mut app: App) -> io::Result<()> {
    let signal = Arc::new(AtomicUsize::new(0));
    for &number in TERM_SIGNALS {
        signal_hook::flag::register_usize(number, signal.clone(), number as usize)?;
    }
    // ratatui's own hook leaves the screen, but knows nothing of the mouse.
    let mut terminal = ratatui::try_init().inspect_err(|_| restore())?;
    let report_panic = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        release_input();
        report_panic(panic);
    }));
    let mut serve = || {
        execute!(stdout(), EnableMouseCapture, EnableBracketedPaste)?;
        let mut has_changed = true;
        while !app.is_done && signal.load(Ordering::Relaxed) == 0 {
            // Keys that have piled up are dealt with before the next picture.
            if has_changed && !event::poll(Duration::ZERO)? {
                terminal.draw(|frame| view::draw(frame, &mut app))?;
                has_changed = false;
            }
            if event::poll(TICK)? {
                has_changed |= app.respond(event::read()?);
            }
            has_changed |= app.tick();
        }
        Ok(())
    };
    let outcome = serve();
    restore();
    match signal.load(Ordering::Relaxed) {
        0 => outcome,
        number => signal_hook::low_level::emulate_default_handler(number as i32),
    }
}

fn release_input() {
    // A terminal that is gone needs no restoring.
    let _ = execute!(
        stdout(),
        DisableMouseCapture,
        DisableBracketedPaste,
        cursor::Show
    );
}

fn restore() {
    release_input();
    let _ = ratatui::try_restore();
}
