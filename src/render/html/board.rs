//! A game's board, as the page's script draws it.

use crate::games::Game;
use crate::render::{BoardView, Look, svg};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Serialize)]
pub(super) struct PageBoard {
    /// From the top: `d` for a dark square, `l` for a light one and a space for a cut corner.
    rows: Vec<String>,
    /// The column, row and name of each playing square. Moves name a square by its place here.
    squares: Vec<(u8, u8, String)>,
    numbered: bool,
    /// The picture for each letter.
    pieces: BTreeMap<char, String>,
}

impl PageBoard {
    /// The name by which a record asks for its board.
    pub fn name(game: Game) -> String {
        format!("{game:?}")
    }

    pub fn of(game: Game) -> PageBoard {
        let start = game.start();
        let view = BoardView::of(&start);
        let shade = |&square| match (view.exists(square), view.is_dark(square)) {
            (false, _) => ' ',
            (true, true) => 'd',
            (true, false) => 'l',
        };
        let (_, ranks) = game.size();
        let squares = game.squares().map(|square| {
            let name = game.square_name(square).unwrap_or_default();
            (square.file, ranks - 1 - square.rank, name)
        });

        let rows = view.rows();
        PageBoard {
            rows: rows
                .iter()
                .map(|row| row.iter().map(shade).collect())
                .collect(),
            squares: squares.collect(),
            numbered: view.is_numbered(),
            pieces: game
                .pieces()
                .map(|piece| (Look::ASCII.sign(piece), svg::piece(piece)))
                .collect(),
        }
    }
}
