//! Drawing the screen.

mod board;
mod book;
mod disc;
mod footer;
mod material;
mod moves;
mod notes;
mod overlays;
mod setup;

use super::app::{App, Mode};
use super::dialog::Answer;
use super::setup::Tool;
use super::study::Scene;
use kifu::MovePath;
use kifu::Square;
use kifu::diagnostic::words::printable;
use kifu::record::Placing;
use kifu::render::Look;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::symbols::border;
use ratatui::text::Line;
use ratatui::widgets::{Block, Paragraph, Wrap};

const NARROWEST_PANEL: u16 = 30;
const WIDEST_PANEL: u16 = 72;

#[derive(Clone)]
pub(super) enum Target {
    Square(Square),
    Move(MovePath),
    Record(usize),
    Answer(Answer),
    Tool(Tool),
    BookMove(usize),
}

/// What can be clicked on. Later ones lie over earlier ones.
#[derive(Default)]
pub(super) struct Targets(Vec<(Rect, Target)>);

impl Targets {
    pub fn at(&self, column: u16, row: u16) -> Option<Target> {
        self.0
            .iter()
            .rfind(|(area, _)| area.contains(Position::new(column, row)))
            .map(|(_, target)| target.clone())
    }
}

pub(super) fn draw(frame: &mut Frame, app: &mut App) {
    let mut targets = Targets::default();
    let [header, body, bottom] = Layout::vertical([
        Constraint::Length(1),
        Constraint::Fill(1),
        Constraint::Length(footer::height(app, frame.area().width)),
    ])
    .areas(frame.area());
    frame.render_widget(heading(app), header);
    if let Mode::List(list) | Mode::SaveList(list, _) = &app.mode {
        overlays::list(frame, body, app, list, &mut targets);
    } else {
        // The board keeps its size when the footer grows.
        let room = Rect {
            height: frame.area().height.saturating_sub(2),
            ..body
        };
        study(frame, room, body.height, app, &mut targets);
    }
    match &app.mode {
        Mode::Help => overlays::help(frame, app),
        Mode::Menu(menu) => overlays::menu(frame, menu, app.look, &mut targets),
        _ => {}
    }
    footer::draw(frame, bottom, app);
    app.targets = targets;
}

fn heading(app: &App) -> Line<'static> {
    let record = &app.study.record;
    let unsaved = if app.open_file.has_unsaved_work() {
        " (unsaved)"
    } else {
        ""
    };
    let place = format!(
        "record {} of {}",
        app.study.index + 1,
        app.open_file.len().max(app.study.index + 1)
    );
    let name = app.open_file.name();
    let name = name
        .rsplit(std::path::is_separator)
        .next()
        .unwrap_or_default();
    let parts = [
        Some(format!(" {name}{unsaved}")),
        Some(place),
        record.game().map(|game| game.title().to_owned()),
        record.players(),
    ];
    Line::from(printable(&parts.into_iter().flatten().collect::<Vec<_>>().join(" | ")).into_owned())
        .reversed()
}

fn study(frame: &mut Frame, room: Rect, height: u16, app: &mut App, targets: &mut Targets) {
    let scene = match &app.mode {
        Mode::Setup(editor) => Some(Scene::of(editor.arrangement.board().clone())),
        Mode::Move(entry) if entry.placing == Placing::Instead => {
            Some(Scene::of(entry.position.clone()))
        }
        _ => app.study.scene(),
    };
    let fit = scene.as_ref().map(|scene| {
        board::Fit::largest(
            scene.position.game(),
            room.width.saturating_sub(NARROWEST_PANEL),
            room.height,
            app.look,
        )
    });
    if matches!(fit, Some(None)) {
        return frame.render_widget(
            Paragraph::new("The window is too small for the board.").wrap(Wrap { trim: true }),
            room,
        );
    }
    let board_width = fit.flatten().map_or(0, |fit| fit.width);
    let panel_width = (room.width - board_width).min(WIDEST_PANEL);
    let left = room.x + (room.width - board_width - panel_width) / 2;
    if let Some((scene, fit)) = scene.as_ref().zip(fit.flatten()) {
        board::draw(
            frame.buffer_mut(),
            Rect {
                x: left,
                width: board_width,
                ..room
            },
            fit,
            scene,
            app,
            targets,
        );
    }
    let panel = Rect {
        x: left + board_width,
        width: panel_width,
        height,
        ..room
    };
    if let Mode::Setup(editor) = &app.mode {
        return setup::draw(frame, panel, editor, app.look, targets);
    }
    let (tags, notes) = (notes::tags(app), notes::text(app, scene.as_ref()));
    // The book takes the place of the tags, since the heading names the players.
    let book = app.book.as_ref().filter(|_| !app.is_guessing);
    let book = book.zip(scene.as_ref());
    let is_entering = matches!(app.mode, Mode::Move(_));
    let top_height = match book {
        Some(_) => panel.height / 4 + 3,
        // In a low window, the moves so far matter more to whoever enters one.
        None if is_entering && panel.height < 30 => 0,
        None => (tags.len() as u16).min(panel.height / 5) + 2,
    };
    let wanted = notes::wrapped(&notes, panel.width.saturating_sub(2))
        .len()
        .min(200) as u16
        + 2;
    let below = panel.height.saturating_sub(top_height);
    let notes_height = match is_entering {
        true => below / 2,
        false => wanted.max(panel.height / 3).min(below.saturating_sub(5)),
    };
    let [top, middle, bottom] = Layout::vertical([
        Constraint::Length(top_height),
        Constraint::Fill(1),
        Constraint::Length(notes_height),
    ])
    .areas(panel);
    match book {
        Some((book, scene)) => book::draw(frame, top, book, &scene.position, app.look, targets),
        None => frame.render_widget(Paragraph::new(tags).block(framed("Tags", app.look)), top),
    }
    moves::draw(frame, middle, scene.as_ref(), app, targets);
    notes::draw(frame, bottom, &notes, app);
}

fn framed(title: &str, look: Look) -> Block<'static> {
    const ASCII: border::Set = border::Set {
        top_left: "+",
        top_right: "+",
        bottom_left: "+",
        bottom_right: "+",
        vertical_left: "|",
        vertical_right: "|",
        horizontal_top: "-",
        horizontal_bottom: "-",
    };
    let title = Line::from(format!(" {} ", printable(title)))
        .bold()
        .not_dim();
    Block::bordered()
        .border_set(if look.ascii { ASCII } else { border::ROUNDED })
        .border_style(Style::new().dim())
        .title(title)
}

fn tinted(colour: Color, look: Look) -> Style {
    if look.colour {
        Style::new().fg(colour)
    } else {
        Style::new()
    }
}
