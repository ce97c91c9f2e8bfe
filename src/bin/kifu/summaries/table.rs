//! Aligned tables for people, with a bar for wins, draws and losses.

use kifu::diagnostic::words::{excerpt, grouped, printable};
use kifu::render::{Look, Paint};
use kifu::{Performance, Results, Side};
use unicode_width::UnicodeWidthStr;

const BAR_WIDTH: usize = 24;
const BAR_PAINTS: [Paint; 3] = [Paint::Added, Paint::Faint, Paint::Removed];

/// Text with its width on a terminal, which colour doesn't add to.
pub(super) struct Cell {
    text: String,
    width: usize,
    align: Align,
}

#[derive(Clone, Copy)]
enum Align {
    Left,
    Right,
}

impl Cell {
    /// Any text, made safe for a terminal.
    pub fn left(text: &str) -> Cell {
        let text = printable(text).into_owned();
        let (width, align) = (text.width(), Align::Left);
        Cell { text, width, align }
    }

    /// A tag's value. A long one is cut, since it would widen every row.
    pub fn name(text: &str) -> Cell {
        Cell::left(&excerpt(text))
    }

    pub fn right(text: &str) -> Cell {
        let align = Align::Right;
        Cell {
            align,
            ..Cell::left(text)
        }
    }

    pub fn number(number: usize) -> Cell {
        Cell::right(&grouped(number))
    }
}

pub(super) struct Table {
    look: Look,
    rows: Vec<Vec<Cell>>,
}

impl Table {
    pub fn new(look: Look, mut headings: Vec<Cell>) -> Table {
        for heading in &mut headings {
            heading.text = look.paint(Paint::Strong, &heading.text);
        }
        let rows = vec![headings];
        Table { look, rows }
    }

    /// A table whose rows are added with [`Table::push_results`].
    pub fn of_results(look: Look, headings: Vec<Cell>) -> Table {
        Table::with_bar(look, headings, ["Black", "Draws", "White"])
    }

    /// A table whose rows are added with [`Table::push_performance`].
    pub fn of_players(look: Look) -> Table {
        let headings = vec![
            Cell::left("Player"),
            Cell::right("Points"),
            Cell::right("Score"),
        ];
        Table::with_bar(look, headings, ["Wins", "Draws", "Losses"])
    }

    fn with_bar(look: Look, mut headings: Vec<Cell>, parts: [&str; 3]) -> Table {
        headings.push(Cell::right("Games"));
        headings.extend(parts.map(Cell::right));
        let mut table = Table::new(look, headings);
        let key = |part: usize| {
            let sign = look.paint(BAR_PAINTS[part], signs(look)[part]);
            format!("{sign} {}", parts[part])
        };
        table.rows[0].push(last_cell([0, 1, 2].map(key).join(" ")));
        table
    }

    pub fn push(&mut self, row: Vec<Cell>) {
        self.rows.push(row);
    }

    pub fn push_results(&mut self, row: Vec<Cell>, results: Results) {
        let parts = [
            results.wins(Side::Black),
            results.draws(),
            results.wins(Side::White),
        ];
        self.push_with_bar(row, results.games(), parts);
    }

    pub fn push_performance(&mut self, name: &str, total: Performance) {
        let parts = [total.wins(), total.draws(), total.losses()];
        let score = match parts.iter().sum::<usize>() {
            0 => "-".to_owned(),
            decided => format!("{:.0}%", 100.0 * total.points() / decided as f64),
        };
        let points = format!("{:.1}", total.points());
        let row = vec![Cell::name(name), Cell::right(&points), Cell::right(&score)];
        self.push_with_bar(row, total.games(), parts);
    }

    fn push_with_bar(&mut self, mut row: Vec<Cell>, games: usize, parts: [usize; 3]) {
        row.push(Cell::number(games));
        row.extend(parts.map(Cell::number));
        let mut bar = String::new();
        for (part, length) in bar_lengths(parts).into_iter().enumerate() {
            if length > 0 {
                bar += &self
                    .look
                    .paint(BAR_PAINTS[part], signs(self.look)[part].repeat(length));
            }
        }
        row.push(last_cell(bar));
        self.push(row);
    }

    pub fn to_text(&self) -> String {
        let mut widths = vec![0; self.rows[0].len()];
        for row in &self.rows {
            for (cell, width) in row.iter().zip(&mut widths) {
                *width = cell.width.max(*width);
            }
        }
        let mut text = String::new();
        for row in &self.rows {
            for (cell, width) in row.iter().zip(&widths) {
                let padding = " ".repeat(width - cell.width);
                text.extend(match cell.align {
                    Align::Left => [&cell.text, &padding, "  "],
                    Align::Right => [&padding, &cell.text, "  "],
                });
            }
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
        text
    }
}

/// Painted text at the end of a row, where its width doesn't matter.
fn last_cell(text: String) -> Cell {
    Cell {
        text,
        ..Cell::left("")
    }
}

/// They differ in shape, so that the bar reads without colour.
fn signs(look: Look) -> [&'static str; 3] {
    if look.ascii {
        ["#", "=", "."]
    } else {
        ["█", "▒", "░"]
    }
}

/// The bar shared out in proportion. A part with any game has a sign, and one with none has none.
fn bar_lengths(parts: [usize; 3]) -> [usize; 3] {
    let total: usize = parts.iter().sum();
    if total == 0 {
        return [0; 3];
    }
    let mut lengths = parts.map(|part| ((part * BAR_WIDTH + total / 2) / total).max(part.min(1)));
    let longest = (0..3).max_by_key(|&part| parts[part]).unwrap_or_default();
    lengths[longest] = lengths[longest] + BAR_WIDTH - lengths.iter().sum::<usize>();
    lengths
}

#[cfg(test)]
mod tests {
    use super::bar_lengths;

    #[test]
    fn a_bar_is_full_and_hides_no_part() {
        assert_eq!(bar_lengths([1, 1000, 0]), [1, 23, 0]);
        assert_eq!(bar_lengths([1, 2, 1]), [6, 12, 6]);
        assert_eq!(bar_lengths([0, 0, 0]), [0, 0, 0]);
    }
}
