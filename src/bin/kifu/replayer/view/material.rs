//! How the sides stand: their material or, in a race, the ground that each has to go.

use kifu::diagnostic::words::count;
use kifu::{Piece, PieceKind, Position, Side, Square};

/// Its fullest wording that has at most `width` columns.
pub(super) fn caption(position: &Position, width: usize) -> String {
    let first = position.game().first_mover();
    let sides = [first, first.opponent()];
    let [full, brief] = match sides.map(|side| Some((side, position.ground_to_go(side)?))) {
        [Some(one), Some(other)] => {
            let both = [one, other].map(|(side, rows)| format!("{side} {rows}"));
            [
                format!("Rows to go: {}", both.join(", ")),
                format!("To go: {}", both.join(" ")),
            ]
        }
        _ => {
            let [one, other] = sides.map(|side| material(position, side));
            [0, 1].map(|wording| format!("{}, {}", one[wording], other[wording]))
        }
    };
    if full.len() <= width { full } else { brief }
}

/// Such as `White 5 men + 1 king`, and in brief `White 5+1K`.
fn material(position: &Position, side: Side) -> [String; 2] {
    let (files, ranks) = position.game().size();
    let [men, kings] = [PieceKind::Man, PieceKind::King].map(|kind| {
        let squares =
            (0..files).flat_map(|file| (0..ranks).map(move |rank| Square::new(file, rank)));
        squares
            .filter(|&square| position.piece_at(square) == Some(Piece::new(side, kind)))
            .count()
    });
    let noun = if men == 1 { "man" } else { "men" };
    match (men, kings) {
        (_, 0) => [format!("{men} {noun}"), men.to_string()],
        (0, _) => [count(kings, "king"), format!("{kings}K")],
        _ => [
            format!("{men} {noun} + {}", count(kings, "king")),
            format!("{men}+{kings}K"),
        ],
    }
    .map(|pieces| format!("{side} {pieces}"))
}
