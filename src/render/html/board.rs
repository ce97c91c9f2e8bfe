//! A game's board, as the page's script draws it.

use crate::games::{Arrangement, Game, Piece, Play, PlayKind, Position, Side, Square};
use crate::render::{BoardView, Look, state_of_play, svg};
use serde::Serialize;
use std::collections::BTreeMap;

/// A game's board, for `drawBoard` in `src/render/html/board.js`.
#[derive(Serialize)]
pub struct PageBoard {
    /// From the top: `d` for a dark square, `l` for a light one and a space for a cut corner.
    rows: Vec<String>,
    /// The column, row and name of each playing square. Moves name a square by its place here.
    squares: Vec<(u8, u8, String)>,
    numbered: bool,
    /// The picture for each letter.
    pieces: BTreeMap<char, String>,
    /// In a race, what lies beyond the top row and beyond the bottom row.
    homes: Vec<Home>,
}

/// Where one side's pieces go when they leave the board.
#[derive(Serialize)]
struct Home {
    side: String,
    /// A letter for each of the side's pieces, the largest first.
    set: String,
}

impl PageBoard {
    /// The name by which a record asks for its board.
    pub fn name(game: Game) -> String {
        format!("{game:?}")
    }

    /// The place of each square in the board's list.
    pub fn numbers(squares: &[Square], game: Game) -> Vec<usize> {
        let number = |&square: &Square| game.squares().position(|other| other == square);
        squares.iter().filter_map(number).collect()
    }

    /// The board of a game.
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

        let mut empty = Arrangement::of(&start);
        empty.clear();
        let home = |side: Side| {
            let kinds = empty.board().departed(side).into_iter();
            Home {
                side: side.to_string(),
                set: kinds
                    .map(|kind| Look::ASCII.sign(Piece::new(side, kind)))
                    .collect(),
            }
        };
        let homes = [Side::Black, Side::White].map(home).into_iter();
        let rows = view.rows();
        PageBoard {
            rows: rows
                .iter()
                .map(|row| row.iter().map(shade).collect())
                .collect(),
            squares: squares.collect(),
            homes: homes.filter(|home| !home.set.is_empty()).collect(),
            numbered: view.is_numbered(),
            pieces: game
                .pieces()
                .map(|piece| (Look::ASCII.sign(piece), svg::piece(piece)))
                .collect(),
        }
    }
}

/// A position and the move that led to it, for `drawBoard`.
#[derive(Serialize)]
pub struct PageView {
    /// The letter of the piece on each playing square, or nothing.
    pieces: Vec<String>,
    legs: Vec<PageLeg>,
    state: String,
    fen: String,
}

/// A move without its bonus, or a bonus. Its squares are numbered as a [`PageBoard`] lists them.
#[derive(Serialize)]
pub struct PageLeg {
    captures: bool,
    leaves: bool,
    path: Vec<usize>,
    over: Vec<usize>,
}

impl PageView {
    /// A position, with the route of the `last` play if there is one.
    pub fn of(position: &Position, last: Option<&Play>) -> PageView {
        let game = position.game();
        let letter = |square| {
            position
                .piece_at(square)
                .map(|piece| Look::ASCII.sign(piece))
        };
        let legs = std::iter::successors(last, |play| play.bonus());
        PageView {
            pieces: (game.squares().map(letter))
                .map(|sign| sign.into_iter().collect())
                .collect(),
            legs: legs
                .filter(|leg| !leg.path().is_empty())
                .map(|leg| PageLeg::of(leg, game))
                .collect(),
            state: state_of_play(position),
            fen: position.fen(),
        }
    }
}

impl PageLeg {
    /// The first leg of a play.
    pub fn of(play: &Play, game: Game) -> PageLeg {
        PageLeg {
            captures: play.kind() == PlayKind::Capture,
            leaves: play.kind() == PlayKind::Leave,
            path: PageBoard::numbers(play.path(), game),
            over: PageBoard::numbers(play.over(), game),
        }
    }
}
