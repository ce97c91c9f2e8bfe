//! Plies as the bytes of NumPy arrays. `Arrays` in `package/kifu/_arrays.py` says what each one means.

use super::chunk::{Heading, steps};
use crate::failure::{Failure, Outcome};
use crate::game::{self, Rules};
use crate::work::guarded;
use kifu::games::Arrangement;
use kifu::{Game, Piece, PieceKind, Play, Position, Score, Side, Square};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict};

const NO_SQUARE: i16 = -1;

#[derive(Default)]
pub struct Arrays {
    /// Each game that has rows, and the first record of it.
    pub games: Vec<(&'static str, String)>,
    boards: Vec<u8>,
    turn: Vec<u8>,
    moves: Vec<u8>,
    outcome: Vec<u8>,
    ply: Vec<u8>,
    record_index: Vec<u8>,
    valid: Vec<u8>,
    /// The squares of all paths, one after the other, and how many each path has.
    path_squares: Vec<u8>,
    path_lengths: Vec<u8>,
    pub rules: Runs,
    pub memory: Runs,
}

/// A column of text that seldom changes: each value, and how many rows in a row have it.
#[derive(Clone, Default)]
pub struct Runs {
    pub values: Vec<String>,
    pub lengths: Vec<usize>,
}

impl Runs {
    fn push(&mut self, value: String, rows: usize) {
        match self.lengths.last_mut() {
            Some(length) if self.values.last() == Some(&value) => *length += rows,
            _ => {
                self.values.push(value);
                self.lengths.push(rows);
            }
        }
    }

    fn append(&mut self, more: Runs) {
        for (value, rows) in more.values.into_iter().zip(more.lengths) {
            self.push(value, rows);
        }
    }
}

impl Arrays {
    /// All but `record_index`, which `append` fills.
    pub fn of(tree: &kifu::Record, heading: &Heading) -> Arrays {
        let mut arrays = Arrays::default();
        let outcome = match tree.winner() {
            Some(side) => f32::from(sign(side)),
            None if tree.score() == Some(Score::Draw) => 0.0,
            None => f32::NAN,
        };
        let (mut board, mut memory) = (Vec::new(), String::new());
        for step in steps(tree) {
            let game = step.after.game();
            if step.index == 0 {
                arrays.games.push((game.name(), describe(heading)));
            }
            if let Some(position) = &step.set_up {
                (board, memory) = (board_cells(position), position.memory());
            }
            arrays
                .memory
                .push(std::mem::replace(&mut memory, step.after.memory()), 1);
            let path = step.play.path();
            arrays
                .path_lengths
                .extend((path.len() as i32).to_ne_bytes());
            for &square in path {
                arrays
                    .path_squares
                    .extend((index_of(square, game) as i16).to_ne_bytes());
            }
            arrays.boards.extend_from_slice(&board);
            // Looking at every square would take most of the time.
            for leg in std::iter::once(step.play).chain(step.play.bonus()) {
                for &square in leg.path().iter().chain(leg.captured()) {
                    board[index_of(square, game)] = cell(step.after, square);
                }
            }
            for square in [ends(Some(step.play)), ends(step.play.bonus())].as_flattened() {
                let index = square.map_or(NO_SQUARE, |square| index_of(square, game) as i16);
                arrays.moves.extend(index.to_ne_bytes());
            }
            arrays.turn.extend(sign(step.play.side()).to_ne_bytes());
            arrays.outcome.extend(outcome.to_ne_bytes());
            arrays.ply.extend((step.index as i32 + 1).to_ne_bytes());
            arrays.valid.push(heading.is_valid.into());
        }
        if let Some(game) = tree.game() {
            arrays
                .rules
                .push(game::rules_text(game), arrays.valid.len());
        }
        arrays
    }

    pub fn append(&mut self, record: Arrays, index: usize) {
        for (game, example) in record.games {
            if !self.games.iter().any(|(known, _)| *known == game) {
                self.games.push((game, example));
            }
        }
        let rows = record.valid.len();
        self.record_index
            .extend((index as i64).to_ne_bytes().repeat(rows));
        self.boards.extend(record.boards);
        self.turn.extend(record.turn);
        self.moves.extend(record.moves);
        self.outcome.extend(record.outcome);
        self.ply.extend(record.ply);
        self.valid.extend(record.valid);
        self.path_squares.extend(record.path_squares);
        self.path_lengths.extend(record.path_lengths);
        self.rules.append(record.rules);
        self.memory.append(record.memory);
    }

    pub fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let named = [
            ("boards", &self.boards),
            ("turn", &self.turn),
            ("moves", &self.moves),
            ("outcome", &self.outcome),
            ("ply", &self.ply),
            ("record_index", &self.record_index),
            ("valid", &self.valid),
            ("path_squares", &self.path_squares),
            ("path_lengths", &self.path_lengths),
        ];
        let arrays = PyDict::new(py);
        for (name, bytes) in named {
            arrays.set_item(name, PyBytes::new(py, bytes))?;
        }
        Ok(arrays)
    }
}

/// An `int8` for each square, rank by rank from a1.
pub fn board_cells(position: &Position) -> Vec<u8> {
    let (files, ranks) = position.game().size();
    (0..ranks)
        .flat_map(|rank| (0..files).map(move |file| cell(position, Square::new(file, rank))))
        .collect()
}

/// The position of one row of the arrays.
#[pyfunction]
pub fn position_of_row(
    game: &str,
    rules: Rules,
    board: &[u8],
    turn: i8,
    memory: &str,
) -> Outcome<crate::position::Position> {
    use PieceKind::{King, Large, Man, Medium, Small};
    let game = game::named(game, Some(rules))?;
    let kinds: &[PieceKind] = match game.name() {
        "bushi" => &[Small, Medium, Large],
        _ => &[Man, King],
    };
    let side_of = |value: i8| if value > 0 { Side::White } else { Side::Black };
    guarded(|| {
        let mut pieces = Arrangement::of(&game.start());
        pieces.clear();
        for (square, _) in game::squares(game) {
            let value = board
                .get(index_of(square, game))
                .map_or(0, |it| it.cast_signed());
            if let Some(&kind) = kinds
                .iter()
                .find(|&&it| strength(it) == value.saturating_abs())
            {
                let piece = Piece::new(side_of(value), kind);
                pieces.put(square, piece).map_err(Failure::Input)?;
            }
        }
        if pieces.board().side_to_move() != side_of(turn) {
            pieces.change_turn();
        }
        let position = game.position(&(pieces.board().fen() + memory));
        position
            .map(crate::position::Position)
            .map_err(Failure::Refused)
    })
}

fn cell(position: &Position, square: Square) -> u8 {
    let piece = position.piece_at(square);
    let value = piece.map_or(0, |piece| sign(piece.side) * strength(piece.kind));
    value.cast_unsigned()
}

fn index_of(square: Square, game: Game) -> usize {
    let (files, _) = game.size();
    usize::from(square.rank()) * usize::from(files) + usize::from(square.file())
}

fn sign(side: Side) -> i8 {
    match side {
        Side::White => 1,
        Side::Black => -1,
    }
}

fn strength(kind: PieceKind) -> i8 {
    match kind {
        PieceKind::King | PieceKind::Medium => 2,
        PieceKind::Large => 3,
        _ => 1,
    }
}

/// Where a move starts and ends, as far as that is on the board.
fn ends(play: Option<&Play>) -> [Option<Square>; 2] {
    match play.map_or(&[][..], Play::path) {
        [] => [None, None],
        &[from] => [Some(from), None],
        &[from, .., to] => [Some(from), Some(to)],
    }
}

fn describe(heading: &Heading) -> String {
    match (&heading.file, heading.number) {
        (Some(file), Some(number)) => format!("record {number} of {file}"),
        _ => "a record".to_owned(),
    }
}
