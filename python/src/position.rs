//! A position of any game.

use crate::failure::{Failure, Outcome};
use crate::game::{self, Rules};
use crate::play::{AnyMove, Play};
use crate::tables::board_cells;
use crate::values::{Reduced, read_only, tuple_of, value};
use crate::work::guarded;
use kifu::{Diagram, Piece, Side, Square};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyByteArray, PyDict, PyMappingProxy, PyTuple};

/// The pieces on a board, whose turn it is, and whatever else the rules must remember.
///
/// `game` is one of `kifu.GAMES`. With no `fen`, it is the position in which that game starts.
/// `rules` changes rule options, as in `{"repeat-jump": "free"}` or `"repeat-jump=free"`.
///
/// A position never changes: `play` returns a new one.
#[pyclass(module = "kifu", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Position(pub kifu::Position);

/// A square's name. A numbered one may be an `int`.
#[derive(FromPyObject)]
pub enum SquareName {
    #[pyo3(annotation = "str")]
    Text(String),
    #[pyo3(annotation = "int")]
    Number(i64),
}

impl Position {
    fn square(&self, name: SquareName) -> Outcome<Square> {
        let name = match name {
            SquareName::Text(text) => text,
            SquareName::Number(number) => number.to_string(),
        };
        let game = self.0.game();
        game.square(&name)
            .ok_or_else(|| Failure::Input(format!("{} has no square {name:?}", game.title())))
    }

    fn plays<'py>(&self, py: Python<'py>, turns: Vec<kifu::Play>) -> PyResult<Bound<'py, PyAny>> {
        static PLAYS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let play = |turn| Play::new(self.0.clone(), turn);
        let plays: Vec<Play> = turns.into_iter().map(play).collect();
        PLAYS.import(py, "kifu._plays", "Plays")?.call1((plays,))
    }
}

#[pymethods]
impl Position {
    #[new]
    #[pyo3(signature = (game, fen=None, rules=None))]
    pub fn new(game: &str, fen: Option<&str>, rules: Option<Rules>) -> Outcome<Position> {
        let game = game::named(game, rules)?;
        guarded(|| match fen {
            Some(fen) => game.position(fen).map_err(Failure::Refused),
            None => Ok(game.start()),
        })
        .map(Position)
    }

    /// The game's name, one of `kifu.GAMES`.
    #[getter]
    fn game(&self) -> &'static str {
        self.0.game().name()
    }

    /// Each rule option of the game, and its value.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        game::rules(py, self.0.game()).map(read_only)
    }

    /// The canonical FEN. In Frisian draughts it leaves out a king's run of moves; `repr` has that.
    #[getter]
    fn fen(&self) -> String {
        self.0.fen()
    }

    /// Whose turn it is: `"white"` or `"black"`.
    #[getter]
    fn turn(&self) -> &'static str {
        self.0.side_to_move().name()
    }

    /// Who has won on the board, or None.
    #[getter]
    fn winner(&self) -> Outcome<Option<&'static str>> {
        guarded(|| Ok(self.0.winner().map(Side::name)))
    }

    /// A 64-bit hash of the game, the pieces and the turn, the same on every machine and in every
    /// release. It leaves out the rule options and what the rules remember of earlier moves.
    #[getter]
    fn key(&self) -> u64 {
        self.0.key()
    }

    /// The `Piece` on each square that has one, by the square's name.
    #[getter]
    fn pieces<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let pieces = PyDict::new(py);
        for (square, name) in game::squares(self.0.game()) {
            if let Some(found) = self.0.piece_at(square) {
                pieces.set_item(name, piece(py, found)?)?;
            }
        }
        Ok(pieces)
    }

    /// For each playing square's name, its rank and file from 0: its index in `to_array()`.
    #[getter]
    fn squares<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let squares = PyDict::new(py);
        for (square, name) in game::squares(self.0.game()) {
            squares.set_item(name, (square.rank(), square.file()))?;
        }
        Ok(squares)
    }

    /// The pieces that have been brought home and off the board, as in Bushi.
    #[getter]
    fn departed<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let pieces = [Side::White, Side::Black].into_iter().flat_map(|side| {
            let kinds = self.0.departed(side).into_iter();
            kinds.map(move |kind| Piece::new(side, kind))
        });
        tuple_of(py, pieces, |departed| piece(py, departed))
    }

    /// The `Piece` on a square such as `32` or `"c3"`, or None.
    fn piece_at<'py>(
        &self,
        py: Python<'py>,
        square: SquareName,
    ) -> PyResult<Option<Bound<'py, PyAny>>> {
        let found = self.0.piece_at(self.square(square)?);
        found.map(|found| piece(py, found)).transpose()
    }

    /// Every legal turn, one for each outcome. In Bushi that is each move alone, and then with each
    /// bonus that it may have, unless `bonuses` is false.
    #[pyo3(signature = (*, bonuses=true))]
    fn legal_moves<'py>(&self, py: Python<'py>, bonuses: bool) -> PyResult<Bound<'py, PyAny>> {
        let mut turns = guarded(|| self.0.legal_plays().map_err(Failure::Refused))?;
        turns.retain(|turn| bonuses || turn.bonus().is_none());
        self.plays(py, turns)
    }

    /// The move once with each bonus that it may have. Empty if it earns none, or has one already.
    fn bonus_moves<'py>(&self, py: Python<'py>, r#move: AnyMove) -> PyResult<Bound<'py, PyAny>> {
        let turn = r#move.judge(&self.0)?;
        self.plays(py, guarded(|| Ok(self.0.bonus_plays(&turn)))?)
    }

    /// The `Play` that a move means here, in any spelling that a record may use.
    /// Raises `IllegalMoveError` with the reason if it means none.
    fn parse_move(&self, r#move: AnyMove) -> Outcome<Play> {
        Ok(Play::new(self.0.clone(), r#move.judge(&self.0)?))
    }

    /// Whether `play` would take the move.
    fn is_legal(&self, r#move: AnyMove) -> Outcome<bool> {
        match r#move.judge(&self.0) {
            Ok(_) => Ok(true),
            Err(Failure::IllegalMove(_) | Failure::NotPlayable(_)) => Ok(false),
            Err(other) => Err(other),
        }
    }

    /// The position after a move or its text. Raises `IllegalMoveError` with the reason.
    fn play(&self, r#move: AnyMove) -> Outcome<Position> {
        let turn = r#move.judge(&self.0)?;
        guarded(|| self.0.after(&turn).map_err(Failure::IllegalMove)).map(Position)
    }

    /// The board as a NumPy array of `int8`, as `Arrays.boards` has it.
    fn to_array<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (files, ranks) = self.0.game().size();
        let cells = board_cells(&self.0);
        py.import("numpy")?
            .call_method1("frombuffer", (PyByteArray::new(py, &cells), "int8"))?
            .call_method1("reshape", (ranks, files))
    }

    /// The board as an SVG document, seen from the other side if `flipped`.
    #[pyo3(signature = (*, flipped=false))]
    fn to_svg(&self, flipped: bool) -> Outcome<String> {
        svg(Diagram::new(&self.0), flipped)
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<Option<String>> {
        for_notebook(py, Some(self.to_svg(false)?))
    }

    fn __str__(&self) -> Outcome<String> {
        guarded(|| Ok(Diagram::new(&self.0).to_text().trim_end().to_owned()))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let mut arguments = format!("'{}', '{}'", self.game(), self.0.full_fen());
        let rules = game::chosen_rules(py, self.0.game())?;
        if !rules.is_empty() {
            arguments += &format!(", rules={}", rules.repr()?);
        }
        Ok(format!("kifu.Position({arguments})"))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let rules = game::chosen_rules(py, self.0.game())?;
        let arguments = (self.game(), self.0.full_fen(), rules).into_pyobject(py)?;
        Ok((py.get_type::<Position>().into_any(), arguments))
    }
}

fn piece(py: Python, piece: Piece) -> PyResult<Bound<PyAny>> {
    value!(py, "Piece", side: piece.side.name(), kind: piece.kind.name())
}

pub fn svg(diagram: Diagram, flipped: bool) -> Outcome<String> {
    let diagram = if flipped { diagram.flipped() } else { diagram };
    guarded(|| Ok(diagram.to_svg()))
}

pub fn for_notebook(py: Python, svg: Option<String>) -> PyResult<Option<String>> {
    let notebook = py.import("kifu._notebook")?;
    notebook.call_method1("shrunk", (svg,))?.extract()
}
