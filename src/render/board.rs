//! A position as lines of text.

use super::board_view::DARK_SQUARE_COLOUR;
use super::{BoardView, Look, Paint};
use crate::games::{Piece, Side, Square};
use anstyle::{Ansi256Color, Style};

/// The colours of White's and Black's pieces, of the terminal's 256.
pub const PIECE_COLOURS: [u8; 2] = [231, 16];
/// The colour of what is drawn on an empty square.
pub const FAINT_COLOUR: u8 = 238;

/// The board with its labels. All lines are equally wide.
pub fn lines(view: BoardView, look: Look) -> Vec<String> {
    let rows = view.rows();
    let right_width = if view.is_numbered() { 3 } else { 0 };
    let mut lines = Vec::new();
    for row in &rows {
        let [left, right] = view.row_labels(row);
        let cells: String = row.iter().map(|&square| cell(view, square, look)).collect();
        let (left, right) = (format!("{left:>2} "), format!("{right:>right_width$}"));
        lines.push(format!(
            "{}{cells}{}",
            look.paint(Paint::Faint, left),
            look.paint(Paint::Faint, right)
        ));
    }
    if !view.is_numbered() {
        let files: String = rows[0]
            .iter()
            .map(|square| format!(" {} ", (b'a' + square.file) as char))
            .collect();
        lines.push(look.paint(Paint::Faint, format!("   {files}")));
    }
    lines
}

pub fn width(view: BoardView) -> usize {
    3 * usize::from(view.game().size().0) + if view.is_numbered() { 6 } else { 3 }
}

fn cell(view: BoardView, square: Square, look: Look) -> String {
    let role = view.role(square);
    let [left, right] = role.brackets();
    let text = String::from_iter([left, view.sign(square, look), right]);
    if !look.colour || !view.exists(square) {
        return text;
    }
    let side = view.position.piece_at(square).map(|piece| piece.side);
    painted(&text, side, view.background(square))
}

fn painted(text: &str, side: Option<Side>, background: u8) -> String {
    let foreground = side.map_or(FAINT_COLOUR, |side| PIECE_COLOURS[side as usize]);
    let style: Style = Ansi256Color(foreground).on(Ansi256Color(background));
    format!("{style}{text}{style:#}")
}

/// The board with a key to its pieces beside it.
pub fn with_key(view: BoardView, look: Look) -> Vec<String> {
    let sign = |side, kind| {
        let sign = look.sign(Piece { side, kind }).to_string();
        if look.colour {
            painted(&format!("{sign} "), Some(side), DARK_SQUARE_COLOUR)
        } else {
            sign
        }
    };

    let mut key = Vec::new();
    for side in [Side::White, Side::Black] {
        let pieces: Vec<_> = view
            .game()
            .piece_kinds()
            .map(|kind| format!("{} {}", sign(side, kind), kind.name()))
            .collect();
        key.push(format!("{side}: {}", pieces.join(" ")));
        let departed: Vec<_> = view
            .position
            .departed(side)
            .into_iter()
            .map(|kind| sign(side, kind))
            .collect();
        if !departed.is_empty() {
            let space = if look.colour { "" } else { " " };
            key.push(format!("  off: {}", departed.join(space)));
        }
    }
    let beside = |(line, key): (String, String)| format!("{line}   {key}").trim_end().to_owned();
    lines(view, look)
        .into_iter()
        .zip(key.into_iter().chain(std::iter::repeat(String::new())))
        .map(beside)
        .collect()
}
