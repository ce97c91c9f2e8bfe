//! What covers the board: the list of records, the keys, and questions.

use super::{Target, Targets, framed, tinted};
use crate::replayer::app::App;
use crate::replayer::dialog::Menu;
use crate::replayer::keys::{GROUPS, IN_A_MOVE};
use crate::replayer::list::List;
use kifu::diagnostic::words::{count, grouped};
use kifu::render::Look;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Row, Table};
use unicode_width::UnicodeWidthStr;

/// Clears a box in the middle of the screen, and returns its inside.
fn window(frame: &mut Frame, title: &str, width: usize, height: usize, look: Look) -> Rect {
    let above_footer = Rect {
        height: frame.area().height.saturating_sub(1),
        ..frame.area()
    };
    let area = above_footer.centered(
        Constraint::Length(width as u16 + 2),
        Constraint::Length(height as u16 + 2),
    );
    let block = framed(title, look);
    frame.render_widget(Clear, area);
    frame.render_widget(&block, area);
    block.inner(area)
}

/// The first row to show, so that the selected one is in view.
pub(super) fn top_row(selected: usize, rows: usize, height: u16) -> usize {
    selected
        .saturating_sub(usize::from(height) / 2)
        .min(rows.saturating_sub(height.into()))
}

pub(super) fn list(frame: &mut Frame, area: Rect, app: &App, list: &List, targets: &mut Targets) {
    let (matching, selected) = (&list.matching, list.selected);
    let block = framed(
        &format!(
            "{} of {}",
            grouped(matching.len()),
            count(app.open_file.len(), "record")
        ),
        app.look,
    );
    let inner = block.inner(area);
    let top = top_row(selected, matching.len(), inner.height);
    let rows =
        matching
            .iter()
            .enumerate()
            .skip(top)
            .zip(inner.rows())
            .map(|((place, &index), line)| {
                let row = &app.open_file.rows[index];
                targets.0.push((line, Target::Record(index)));
                let number = format!(
                    "{}{:>5}",
                    if place == selected { '>' } else { ' ' },
                    index + 1
                );
                let shows_fault = !row.is_valid && !app.is_guessing;
                let style = if shows_fault {
                    tinted(Color::Red, app.look)
                } else {
                    Style::new()
                };
                let [players, event, date, mut result] = row.columns.clone();
                if app.is_guessing {
                    result.clear();
                }
                let cells = [number, players, event, date, result]
                    .into_iter()
                    .chain(shows_fault.then(|| "fault".to_owned()));
                Row::new(cells).style(if place == selected {
                    style.reversed()
                } else {
                    style
                })
            });
    let widths = [
        Constraint::Length(7),
        Constraint::Fill(3),
        Constraint::Fill(2),
        Constraint::Length(10),
        Constraint::Length(7),
        Constraint::Length(5),
    ];
    frame.render_widget(Table::new(rows, widths).block(block), area);
}

pub(super) fn help(frame: &mut Frame, app: &App) {
    let look = app.look;
    let groups = if app.held_entry.is_some() {
        IN_A_MOVE
    } else {
        GROUPS
    };
    let groups = groups.map(|(title, bindings)| {
        let of_use = bindings.iter().filter(|binding| app.has_use_for(binding));
        (title, of_use.collect::<Vec<_>>())
    });
    let height = groups.iter().map(|(_, bindings)| bindings.len()).max();
    let inner = window(frame, "Keys", 76, height.unwrap_or(0) + 1, look);
    for ((title, bindings), column) in groups
        .iter()
        .zip(Layout::horizontal([Constraint::Fill(1); 2]).areas::<2>(inner))
    {
        let lines = bindings.iter().map(|binding| {
            Line::from(vec![
                Span::styled(format!(" {:12}", binding.label), tinted(Color::Cyan, look)),
                binding.meaning.into(),
            ])
        });
        frame.render_widget(
            Paragraph::new(
                [Line::from(format!(" {title}")).bold()]
                    .into_iter()
                    .chain(lines)
                    .collect::<Vec<_>>(),
            ),
            column,
        );
    }
}

pub(super) fn menu(frame: &mut Frame, menu: &Menu, look: Look, targets: &mut Targets) {
    let width = menu
        .choices
        .iter()
        .map(|(_, text, _)| text.width() + 6)
        .chain(
            menu.details
                .iter()
                .chain([&menu.question])
                .map(|text| text.width() + 2),
        )
        .max()
        .unwrap_or(0);
    let height = menu.details.len() + menu.choices.len();
    let whole = window(frame, &menu.question, width, height, look);
    let heights = [
        Constraint::Length(menu.details.len() as u16),
        Constraint::Fill(1),
    ];
    let [above, inner] = Layout::vertical(heights).areas(whole);
    let details = menu
        .details
        .iter()
        .map(|line| Line::from(format!(" {line}")));
    frame.render_widget(Paragraph::new(details.collect::<Vec<_>>()), above);
    let top = top_row(menu.selected, menu.choices.len(), inner.height);
    for ((index, (key, text, answer)), row) in
        menu.choices.iter().enumerate().skip(top).zip(inner.rows())
    {
        let line = Line::from(format!(
            "{} {key}  {text}",
            if index == menu.selected { '>' } else { ' ' }
        ));
        frame.render_widget(
            if index == menu.selected {
                line.reversed()
            } else {
                line
            },
            row,
        );
        targets.0.push((row, Target::Answer(*answer)));
    }
}
