//! The book's panel: each move that was played here, and how its games ended.

use super::overlays::top_row;
use super::{Target, Targets, framed, tinted};
use crate::replayer::book::Book;
use kifu::diagnostic::words::{count, grouped};
use kifu::render::Look;
use kifu::{Position, Results, Side};
use ratatui::Frame;
use ratatui::layout::Rect;
use ratatui::style::{Color, Stylize};
use ratatui::text::Line;

/// Of the four columns of figures, where none is wider than its heading.
const HEADINGS: [&str; 4] = ["Games", "White", "Draw", "Black"];
/// The mark of the chosen move, and a plain move.
const NARROWEST_MOVE: usize = 6;

pub(super) fn draw(
    frame: &mut Frame,
    area: Rect,
    book: &Book,
    position: &Position,
    look: Look,
    targets: &mut Targets,
) {
    let moves = book.moves(position);
    let games = count(book.tree.results(position).games(), "game");
    let block = framed(&format!("Book: {games}"), look);
    let inner = block.inner(area);
    frame.render_widget(block, area);
    let mut rows = inner.rows();
    let Some(first_row) = rows.next() else { return };
    let Some((_, commonest)) = moves.first() else {
        return frame.render_widget(Line::from("No move was played here.").dim(), first_row);
    };
    let mut widths = HEADINGS.map(str::len);
    widths[0] = widths[0].max(grouped(commonest.games()).len());
    let figures_width = widths.iter().sum::<usize>() + widths.len() - 1;
    let longest = moves.iter().map(|(text, _)| text.len() + 1).max();
    let room = usize::from(inner.width).saturating_sub(figures_width);
    let move_width = longest.unwrap_or(0).max(NARROWEST_MOVE).min(room);
    let line = |text: &str, figures: [&str; 4]| {
        let cells = figures.iter().zip(widths);
        let cells: Vec<_> = cells
            .map(|(cell, width)| format!("{cell:>width$}"))
            .collect();
        let figures = cells.join(" ");
        // A long move takes the blanks before its count. Cut short, it could pass for another.
        let (figures, end) = (figures.trim_start(), move_width + figures_width);
        let width = end.saturating_sub(figures.len() + 1);
        let text = if text.len() > width {
            format!("{}..", &text[..width.saturating_sub(2)])
        } else {
            text.to_owned()
        };
        Line::from(format!("{text:width$} {figures}"))
    };
    frame.render_widget(line("", HEADINGS).dim(), first_row);
    let choice = book.choice(position);
    let top = top_row(choice, moves.len(), inner.height - 1);
    for ((index, (text, results)), row) in moves.iter().enumerate().skip(top).zip(rows) {
        let figures = figures(*results);
        let figures = figures.each_ref().map(String::as_str);
        let line = if index == choice {
            line(&format!(">{text}"), figures).style(tinted(Color::Green, look).bold())
        } else {
            line(&format!(" {text}"), figures)
        };
        frame.render_widget(line, row);
        targets.0.push((row, Target::BookMove(index)));
    }
}

/// The shares are of the games that have a result.
fn figures(results: Results) -> [String; 4] {
    let ends = [
        results.wins(Side::White),
        results.draws(),
        results.wins(Side::Black),
    ];
    let finished: usize = ends.iter().sum();
    let [white, draw, black] = ends.map(|games| match finished {
        0 => "-".to_owned(),
        _ => format!("{}%", (100 * games + finished / 2) / finished),
    });
    [grouped(results.games()), white, draw, black]
}
