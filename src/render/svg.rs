//! A position as SVG. The HTML page draws the same pieces.

use super::BoardView;
use crate::diagnostic::words::printable;
use crate::games::{Piece, PieceLook, PlayKind, Side, Square};
use std::fmt::Write;

pub(super) const CELL: i32 = 60;
const MARGIN: i32 = 28;
const MOVE_COLOUR: &str = "#15803d";
const BONUS_COLOUR: &str = "#1d4ed8";
const JUMP_COLOUR: &str = "#c81e1e";
/// What a king wears.
pub(super) const STAR: &str =
    "M0-17 3-7 12-12 7-3 17 0 7 3 12 12 3 7 0 17-3 7-12 12-7 3-17 0-7-3-12-12-3-7Z";

/// Text for an element or an attribute of XML or HTML.
pub(super) fn escape(text: &str) -> String {
    let text = printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;");
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}

/// A whole picture, with lines of text above and below the board.
pub(super) fn document(view: BoardView, title: &str, below: &[String]) -> String {
    const LINE: i32 = 24;
    let (width, height) = size(view);
    let fitted = |text: &str| {
        let most = (width / 9) as usize;
        let text: String = text
            .chars()
            .take(most)
            .chain(text.chars().nth(most).map(|_| '…'))
            .collect();
        escape(&text)
    };
    let top = 40;
    let total = top + height + LINE * below.len() as i32 + 14;
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {width} {total}\" width=\"{width}\" height=\"{total}\" \
         font-family=\"sans-serif\" role=\"img\">\n<title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fffdf8\"/>\n\
         <text x=\"{}\" y=\"27\" font-size=\"16\" font-weight=\"bold\" text-anchor=\"middle\">{}</text>\n\
         <g transform=\"translate(0 {top})\">\n{}\n",
        escape(title),
        width / 2,
        fitted(title),
        squares(view),
    );
    svg.extend(placed_pieces(view, piece).map(|group| group + "\n"));
    for &square in view.marked {
        let (x, y) = centre(view, square);
        let _ = writeln!(
            svg,
            "<path class=\"mark\" d=\"M{} {}h56v56h-56z\" fill=\"{JUMP_COLOUR}\" opacity=\".4\"/>",
            x - 28,
            y - 28
        );
    }
    // The labels come last, so that no arrow hides a number.
    let _ = writeln!(svg, "{}\n{}\n</g>", route(view), labels(view));
    for (line, index) in below.iter().zip(1..) {
        let (x, y) = (width / 2, top + height + LINE * index);
        let _ = writeln!(
            svg,
            "<text x=\"{x}\" y=\"{y}\" font-size=\"15\" text-anchor=\"middle\">{}</text>",
            fitted(line)
        );
    }
    svg + "</svg>\n"
}

pub(super) fn size(view: BoardView) -> (i32, i32) {
    let (files, ranks) = view.game().size();
    (
        CELL * i32::from(files) + 2 * MARGIN,
        CELL * i32::from(ranks) + 2 * MARGIN,
    )
}

pub(super) fn centre(view: BoardView, square: Square) -> (i32, i32) {
    let (width, height) = size(view);
    let along = |index: u8| MARGIN + CELL * i32::from(index) + CELL / 2;
    let (x, y) = (along(square.file), height - along(square.rank));
    if view.flipped {
        (width - x, height - y)
    } else {
        (x, y)
    }
}

/// Each piece of the position on its square, drawn by `shape`.
pub(super) fn placed_pieces(
    view: BoardView,
    shape: fn(Piece) -> String,
) -> impl Iterator<Item = String> {
    view.game().squares().filter_map(move |square| {
        let (shapes, (x, y)) = (shape(view.position.piece_at(square)?), centre(view, square));
        Some(format!("<g transform=\"translate({x} {y})\">{shapes}</g>"))
    })
}

fn squares(view: BoardView) -> String {
    let (width, height) = size(view);
    let mut svg =
        format!("<rect width=\"{width}\" height=\"{height}\" rx=\"8\" fill=\"#5b4030\"/>");
    let rows = view.rows();
    for &square in rows.iter().flatten().filter(|&&square| view.exists(square)) {
        let (x, y) = centre(view, square);
        let fill = if view.is_dark(square) {
            "#a9774d"
        } else {
            "#ecd5ac"
        };
        let _ = write!(
            svg,
            "<rect x=\"{}\" y=\"{}\" width=\"{CELL}\" height=\"{CELL}\" fill=\"{fill}\"/>",
            x - CELL / 2,
            y - CELL / 2
        );
    }
    svg
}

/// The names of the squares. Their dark outline keeps them legible on top of an arrow.
pub(super) fn labels(view: BoardView) -> String {
    let (_, height) = size(view);
    let mut labels = String::new();
    let mut label = |x: i32, y: i32, size: i32, text: &str| {
        let _ = write!(
            labels,
            "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\">{text}</text>"
        );
    };
    if view.is_numbered() {
        for square in view.game().squares() {
            let (x, y) = centre(view, square);
            let number = view.game().square_name(square).unwrap_or_default();
            label(x - CELL / 2 + 9, y - CELL / 2 + 8, 11, &number);
        }
    } else {
        let rows = view.rows();
        for row in &rows {
            label(
                MARGIN / 2,
                centre(view, row[0]).1,
                15,
                &view.row_labels(row)[0],
            );
        }
        for &square in &rows[0] {
            label(
                centre(view, square).0,
                height - MARGIN / 2,
                15,
                &char::from(b'a' + square.file).to_string(),
            );
        }
    }
    format!(
        "<g fill=\"#fff8ea\" stroke=\"#5b4030\" stroke-width=\"3\" stroke-linejoin=\"round\" \
         paint-order=\"stroke\" text-anchor=\"middle\" dominant-baseline=\"central\">{labels}</g>"
    )
}

/// A piece around the origin. It looks the same upside down.
pub(super) fn piece(piece: Piece) -> String {
    let (fill, edge, ring) = match piece.side {
        Side::White => ("#fbf8f1", "#3d3229", "#9a8f80"),
        Side::Black => ("#26221f", "#000000", "#a39a90"),
    };
    let PieceLook {
        radius,
        rings,
        crown,
        ..
    } = PieceLook::of(piece.kind);
    let mut svg =
        format!("<circle r=\"{radius}\" fill=\"{fill}\" stroke=\"{edge}\" stroke-width=\"1.5\"/>");
    svg.extend(rings.iter().map(|radius| {
        format!("<circle r=\"{radius}\" fill=\"none\" stroke=\"{ring}\" stroke-width=\"1.5\"/>")
    }));
    if crown.is_some() {
        let _ = write!(svg, "<path d=\"{STAR}\" fill=\"#e0a800\"/>");
    }
    svg
}

/// The last move: an arrow for each hop, and a mark on each piece jumped.
pub(super) fn route(view: BoardView) -> String {
    let mut svg = String::new();
    let legs = std::iter::successors(view.last, |play| play.bonus());
    for (play, colour) in legs.zip([MOVE_COLOUR, BONUS_COLOUR]) {
        for &square in play.over() {
            let (x, y) = centre(view, square);
            let shape = match play.kind() {
                // A ring, since a diagonal arrow would hide half of a cross.
                PlayKind::Capture => format!("M{} {y}a18 18 0 0 0 36 0a18 18 0 0 0-36 0", x - 18),
                _ => format!("M{} {}h56v56h-56z", x - 28, y - 28),
            };
            let _ = write!(
                svg,
                "<path d=\"{shape}\" fill=\"none\" stroke=\"{JUMP_COLOUR}\" stroke-width=\"4\"/>"
            );
        }
        let mut points: Vec<_> = play
            .path()
            .iter()
            .map(|&square| centre(view, square))
            .collect();
        if let [(x, y)] = points[..] {
            // A piece that leaves goes over the nearest edge.
            points.push((
                x,
                if y < size(view).1 / 2 {
                    2
                } else {
                    size(view).1 - 2
                },
            ));
        }
        svg.extend(points.windows(2).map(|hop| arrow(hop[0], hop[1], colour)));
    }
    svg
}

fn arrow(from: (i32, i32), to: (i32, i32), colour: &str) -> String {
    let (across, down) = (f64::from(to.0 - from.0), f64::from(to.1 - from.1));
    let (tip, degrees) = (
        across.hypot(down).round() - 8.0,
        down.atan2(across).to_degrees().round(),
    );
    let neck = tip - 18.0;
    format!(
        "<path class=\"arrow\" d=\"M0-4H{neck}V-11L{tip} 0L{neck} 11V4H0Z\" transform=\"translate({} {}) rotate({degrees})\" \
         fill=\"{colour}\" stroke=\"#fff\" opacity=\".88\"/>",
        from.0, from.1
    )
}
