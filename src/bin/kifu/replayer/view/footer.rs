//! The bottom of the screen: the keys that matter now, a message, or the text being typed.

use super::{notes, tinted};
use crate::replayer::app::{App, Mode};
use crate::replayer::dialog::Topic;
use crate::replayer::field::Field;
use kifu::diagnostic::words::printable;
use kifu::record::Placing;
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph};
use unicode_width::UnicodeWidthStr;

/// The message, unless the move's own panel shows it.
fn message(app: &App, width: u16) -> Vec<Line<'static>> {
    let note = match &app.status {
        Err(_) if matches!(app.mode, Mode::Move(_)) => return Vec::new(),
        Err(why) => (why.clone(), tinted(Color::Red, app.look).bold()),
        Ok(done) => (done.clone(), tinted(Color::Green, app.look)),
    };
    notes::wrapped(&vec![note], width)
        .into_iter()
        .take(3)
        .collect()
}

fn is_typing(app: &App) -> bool {
    matches!(
        app.mode,
        Mode::List(..) | Mode::Prompt(..) | Mode::Move(_) | Mode::Setup(_) | Mode::SaveList(..)
    )
}

pub(super) fn height(app: &App, width: u16) -> u16 {
    (message(app, width).len() as u16 + u16::from(is_typing(app))).max(1)
}

pub(super) fn draw(frame: &mut Frame, area: Rect, app: &App) {
    let message = message(app, area.width);
    frame.render_widget(Clear, area);
    let last_row = area.rows().next_back().unwrap_or(area);
    let mut prompt = |label, text: &Field, hint: &str| field(frame, last_row, label, text, hint);
    match &app.mode {
        Mode::List(list) => prompt(
            "Filter",
            &list.filter,
            "Enter opens, Ctrl-S saves these, Esc goes back",
        ),
        Mode::SaveList(_, name) => {
            prompt("Save these as", name, "the name of a new file; Esc cancels")
        }
        Mode::Setup(editor) => prompt(
            "Square",
            &Field::new(&editor.typed),
            "or click, or arrows; Space puts the piece",
        ),
        Mode::Prompt(topic, text) => {
            let (mut label, hint) = topic.wording();
            if *topic == Topic::TagValue {
                label = &app.study.asked_tag;
            }
            prompt(label, text, &format!("{hint}; Esc cancels"))
        }
        Mode::Move(entry) => prompt(
            match entry.placing {
                _ if app.is_guessing => "Guess",
                Placing::Next => "Move",
                Placing::Instead => "Replace with",
                Placing::Before => "Put in",
            },
            &entry.field,
            "or click; Tab completes; ? keys; Esc",
        ),
        _ if message.is_empty() => frame.render_widget(hints(app, area.width), last_row),
        _ => {}
    }
    frame.render_widget(Paragraph::new(message), area);
}

fn hints(app: &App, width: u16) -> Line<'static> {
    let study = &app.study;
    let hints = [
        (app.is_searching(), "Esc", "stop searching"),
        (app.autoplay.is_some(), "Space", "stop"),
        (true, "h l", "step"),
        (app.book.is_some(), "w W", "book"),
        (
            app.open_file
                .next(study.index, |row| row.has_conflict)
                .is_some(),
            "n",
            "conflict",
        ),
        (!study.suggestions().is_empty(), "a", "apply"),
        (
            app.open_file
                .next(study.index, |row| !row.is_valid)
                .is_some(),
            "N",
            "fault",
        ),
        (study.continuations().len() > 1, "Up Down", "choose"),
        (study.hops_ahead() > 1, ".", "hop"),
        (!study.cursor.is_main_line(), "b", "back out"),
        (app.open_file.has_unsaved_work(), "s", "save"),
        (app.open_file.len() > 1, "/", "records"),
        (true, "m", "move"),
        (
            app.is_recording() && study.cursor.played() > 0,
            "R",
            "replace",
        ),
        (true, "c", "comment"),
        (!app.is_searching(), "F", "solve"),
        (true, "H", "hide"),
        (true, "f", "flip"),
    ];
    let guessing = [
        (app.autoplay.is_some(), "Space", "stop"),
        (true, "m", "guess"),
        (true, "h l", "step"),
        (true, "H", "show the moves"),
        (app.open_file.len() > 1, "[ ]", "records"),
        (true, "f", "flip"),
    ];
    let hints: Vec<_> = match app.mode {
        Mode::Help => vec![("Any key", "goes back")],
        Mode::Menu(_) => vec![
            ("Up Down", "choose"),
            ("Enter", "confirm"),
            ("Esc", "cancel"),
        ],
        _ if app.is_guessing => that_fit(&guessing, width),
        _ => that_fit(&hints, width),
    };
    hints
        .into_iter()
        .flat_map(|(key, meaning)| {
            [
                Span::styled(format!(" {key}"), tinted(Color::Cyan, app.look).bold()),
                format!(" {meaning} ").into(),
            ]
        })
        .collect()
}

/// As many of the hints that apply as there is room for, and then the two that are always shown.
fn that_fit<'a>(hints: &[(bool, &'a str, &'a str)], width: u16) -> Vec<(&'a str, &'a str)> {
    const ALWAYS: [(&str, &str); 2] = [("?", "keys"), ("q", "quit")];
    let columns = |(key, meaning): &(&str, &str)| key.len() + meaning.len() + 3;
    // The last one's closing space needs no room.
    let mut used = ALWAYS.iter().map(columns).sum::<usize>() - 1;
    hints
        .iter()
        .filter_map(|&(applies, key, meaning)| applies.then_some((key, meaning)))
        .take_while(|hint| {
            used += columns(hint);
            used <= width.into()
        })
        .chain(ALWAYS)
        .collect()
}

fn field(frame: &mut Frame, area: Rect, label: &str, field: &Field, hint: &str) {
    let label = format!(" {label}: ");
    let room = usize::from(area.width).saturating_sub(label.len() + 1);
    let (before, after) = field.text.split_at(field.caret);
    // The end of a long text scrolls into view.
    let nearby =
        printable(&before[before.ceil_char_boundary(before.len().saturating_sub(4 * room))..]);
    let shown = nearby
        .char_indices()
        .map(|(at, _)| &nearby[at..])
        .find(|tail| tail.width() <= room)
        .unwrap_or_default();
    let caret = label.len() + shown.width();
    if caret + after.width() + hint.len() + 3 < area.width.into() {
        frame.render_widget(Line::from(format!("{hint} ").dim()).right_aligned(), area);
    }
    frame.render_widget(
        Line::from(vec![label.bold(), shown.into(), printable(after).into()]),
        area,
    );
    frame.set_cursor_position((area.x + caret as u16, area.y));
}
