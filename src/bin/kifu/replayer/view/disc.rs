//! Round pieces made of block characters, each of which has four pixels.

use kifu::PieceKind;
use kifu::games::PieceLook;

/// The most rows that a low square has.
const LOW_SQUARE: u16 = 3;
const QUADRANTS: [char; 16] = [
    ' ', '▘', '▝', '▀', '▖', '▌', '▞', '▛', '▗', '▚', '▐', '▜', '▄', '▙', '▟', '█',
];

/// The character at a column and row of a square that is `width` by `height` and holds a piece.
pub(super) fn character(
    kind: PieceKind,
    (width, height): (u16, u16),
    column: u16,
    row: u16,
) -> char {
    let [in_low_square, in_tall_square] = PieceLook::of(kind).terminal_sizes;
    let size = if height > LOW_SQUARE {
        in_tall_square
    } else {
        in_low_square
    };
    // In character widths, of which a row is two.
    let radius = f32::from(height) * size;
    // A disc that barely reaches a row of pixels would have a knob on top.
    let radius = if (0.5..0.75).contains(&radius.fract()) {
        radius.floor() + 0.49
    } else {
        radius
    };
    let is_inside = |pixel: &u16| {
        let across = f32::from(column) + 0.25 + 0.5 * f32::from(pixel % 2) - f32::from(width) / 2.0;
        let down = 2.0 * f32::from(row) + 0.5 + f32::from(pixel / 2) - f32::from(height);
        across.hypot(down) <= radius
    };
    QUADRANTS[(0..4)
        .filter(is_inside)
        .map(|pixel| 1 << pixel)
        .sum::<usize>()]
}
