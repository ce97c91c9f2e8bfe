//! A board for paper: black, white and one light grey, with the squares named around the edge.

use crate::games::{Piece, PieceLook, Position, Side};
use crate::render::BoardView;
use crate::render::svg::{CELL, STAR, centre, placed_pieces, size};
use std::fmt::Write;

/// From the centre of an outer square to the centre of its label.
const LABEL_DISTANCE: i32 = 57;
/// From the centre of a label to its baseline.
const BASELINE: i32 = 9;
/// The labels are larger than on a screen, and need this much more margin.
const EXTRA_MARGIN: i32 = 20;

pub(super) fn picture(position: &Position) -> String {
    let view = BoardView::of(position);
    let (width, height) = size(view);
    let mut svg = format!(
        "<svg viewBox=\"-{EXTRA_MARGIN} 0 {} {}\" role=\"img\" aria-label=\"{}\">",
        width + 2 * EXTRA_MARGIN,
        height + EXTRA_MARGIN,
        position.fen(),
    );
    svg += &squares(view);
    svg += &labels(view);
    svg.extend(placed_pieces(view, disc));
    svg + "</svg>"
}

/// The frame is what the filled squares leave of a thick outline, so it follows cut corners.
fn squares(view: BoardView) -> String {
    let (mut all, mut dark) = (String::new(), String::new());
    for square in view.rows().into_iter().flatten() {
        if !view.exists(square) {
            continue;
        }
        let (x, y) = centre(view, square);
        let (left, top) = (x - CELL / 2, y - CELL / 2);
        let outline = format!("M{left} {top}h{CELL}v{CELL}h-{CELL}z");
        all += &outline;
        if view.is_dark(square) {
            dark += &outline;
        }
    }
    format!(
        "<path d=\"{all}\" fill=\"#fff\" stroke=\"#000\" stroke-width=\"7\" paint-order=\"stroke\"/>\
         <path d=\"{dark}\" fill=\"#c8c8c8\"/>"
    )
}

fn labels(view: BoardView) -> String {
    let mut svg = String::new();
    let mut label = |x: i32, y: i32, text: &str| {
        if !text.is_empty() {
            let _ = write!(svg, "<text x=\"{x}\" y=\"{}\">{text}</text>", y + BASELINE);
        }
    };
    let rows = view.rows();
    for row in &rows {
        let [first, last] = view.row_labels(row);
        let ((left, y), (right, _)) = (centre(view, row[0]), centre(view, row[row.len() - 1]));
        label(left - LABEL_DISTANCE, y, &first);
        label(right + LABEL_DISTANCE, y, &last);
    }
    if !view.is_numbered() {
        for &square in &rows[rows.len() - 1] {
            let (x, y) = centre(view, square);
            let file = char::from(b'a' + square.file);
            label(x, y + LABEL_DISTANCE, &file.to_string());
        }
    }
    svg
}

fn disc(piece: Piece) -> String {
    let (fill, ink) = match piece.side {
        Side::White => ("#fff", "#000"),
        Side::Black => ("#000", "#fff"),
    };
    let look = PieceLook::of(piece.kind);
    let mut svg = format!(
        "<circle r=\"{}\" fill=\"{fill}\" stroke=\"#000\" stroke-width=\"3\"/>",
        look.radius
    );
    for radius in look.rings {
        let _ = write!(
            svg,
            "<circle r=\"{radius}\" fill=\"none\" stroke=\"{ink}\" stroke-width=\"1.5\"/>"
        );
    }
    if look.crown.is_some() {
        // At full size, the star would make a king look like one of the other side.
        let _ = write!(
            svg,
            "<path d=\"{STAR}\" fill=\"{ink}\" transform=\"scale(.75)\"/>"
        );
    }
    svg
}
