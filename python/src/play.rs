//! A legal turn, and the ways in which Python may name one.

use crate::failure::{Failure, Outcome};
use crate::position::Position;
use crate::tree::Move;
use crate::values::{Reduced, tuple_of};
use crate::work::guarded;
use kifu::{PlayKind, Square};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};
use std::hash::{Hash, Hasher};

/// A legal move with its whole route, and its bonus if it has one.
///
/// `Position.legal_moves` lists them, and `Position.parse_move` reads one. Two are equal if they
/// are of one game and side and take the same route, whatever their positions.
#[pyclass(module = "kifu", frozen, eq, hash)]
#[derive(Clone)]
pub struct Play {
    before: kifu::Position,
    turn: kifu::Play,
    /// It stands for the bonus of `turn` alone.
    is_bonus: bool,
}

impl Play {
    pub fn new(before: kifu::Position, turn: kifu::Play) -> Play {
        Play {
            before,
            turn,
            is_bonus: false,
        }
    }

    fn own(&self) -> &kifu::Play {
        match self.turn.bonus() {
            Some(bonus) if self.is_bonus => bonus,
            _ => &self.turn,
        }
    }

    fn identity(&self) -> impl Eq + Hash {
        let play = self.own();
        let bonus = play.bonus().map(kifu::Play::path);
        let game = self.before.game().name();
        (game, play.side(), play.kind(), play.path(), bonus)
    }

    fn names<'py>(&self, py: Python<'py>, squares: &[Square]) -> PyResult<Bound<'py, PyTuple>> {
        let game = self.before.game();
        tuple_of(py, squares, |&square| Ok(game.square_name(square)))
    }
}

impl PartialEq for Play {
    fn eq(&self, other: &Play) -> bool {
        self.identity() == other.identity()
    }
}

impl Hash for Play {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

#[pymethods]
impl Play {
    /// The move as a record spells it, bonus included.
    #[getter]
    fn text(&self) -> String {
        self.before.spell(self.own())
    }

    /// Who moves: `"white"` or `"black"`.
    #[getter]
    fn side(&self) -> &'static str {
        self.own().side().name()
    }

    /// `"slide"`, `"jump"`, `"capture"`, `"leave"` or `"pass"`.
    #[getter]
    fn kind(&self) -> &'static str {
        self.own().kind().name()
    }

    /// The first square and each landing. One square for a piece that leaves, none for a pass.
    #[getter]
    fn path<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.names(py, self.own().path())
    }

    /// The squares of the pieces jumped, in order.
    #[getter]
    fn over<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.names(py, self.own().over())
    }

    /// The squares of the pieces taken, in order.
    #[getter]
    fn captured<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        self.names(py, self.own().captured())
    }

    /// Whether a man becomes a king.
    #[getter]
    fn crowns(&self) -> bool {
        self.own().crowns()
    }

    /// The bonus move that is made in the same turn, or None.
    #[getter]
    fn bonus(&self) -> Option<Play> {
        self.own().bonus()?;
        Some(Play {
            is_bonus: true,
            ..self.clone()
        })
    }

    #[getter]
    fn _before(&self) -> Position {
        Position(self.before.clone())
    }

    fn __str__(&self) -> String {
        self.text()
    }

    fn __repr__(&self) -> String {
        format!("<kifu.Play {}>", self.text())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        if self.is_bonus {
            let whole = Play::new(self.before.clone(), self.turn.clone());
            let getattr = py.import("builtins")?.getattr("getattr")?;
            return Ok((getattr, (whole, "bonus").into_pyobject(py)?));
        }
        let before = Bound::new(py, Position(self.before.clone()))?;
        let text = whole_route(&self.before, &self.turn);
        Ok((before.getattr("parse_move")?, (text,).into_pyobject(py)?))
    }
}

/// A text that reads back as just this play. A record leaves out the landings of most captures.
pub fn whole_route(before: &kifu::Position, play: &kifu::Play) -> String {
    if play.kind() != PlayKind::Capture {
        return before.spell(play);
    }
    let game = before.game();
    let names = play.path().iter();
    let names: Vec<_> = names.filter_map(|&at| game.square_name(at)).collect();
    names.join("x")
}

/// A move as an argument: its text, a `Play`, or a record's `Move`.
pub enum AnyMove {
    Text(String),
    Play(Box<Play>),
}

impl<'py> FromPyObject<'_, 'py> for AnyMove {
    type Error = PyErr;

    fn extract(object: Borrowed<'_, 'py, PyAny>) -> PyResult<AnyMove> {
        if object.is_instance_of::<PyString>() {
            return Ok(AnyMove::Text(object.extract()?));
        }
        if let Ok(play) = object.cast::<Play>() {
            return Ok(AnyMove::Play(play.get().clone().into()));
        }
        if let Ok(written) = object.cast::<Move>() {
            return Ok(match written.get().play()? {
                Some(play) => AnyMove::Play(play.into()),
                None => AnyMove::Text(written.get().text()?),
            });
        }
        let class = object.get_type().name()?;
        let message = format!("a move is a str, a Play or a Move, not {class}");
        Err(PyTypeError::new_err(message))
    }
}

impl AnyMove {
    /// What it means in a position, or why it is illegal there.
    pub fn judge(&self, position: &kifu::Position) -> Outcome<kifu::Play> {
        guarded(|| {
            let text = match self {
                AnyMove::Text(text) => text,
                AnyMove::Play(play) => &play.text_for(position)?,
            };
            position.read_play(text).map_err(Failure::IllegalMove)
        })
    }
}

impl Play {
    /// It may come from any position, where the same text may be another move.
    fn text_for(&self, position: &kifu::Position) -> Outcome<String> {
        let (own_game, game) = (self.before.game(), position.game());
        if own_game.name() != game.name() {
            return Err(Failure::NotPlayable(format!(
                "`{}` is a move of {}, and this is {}",
                self.text(),
                own_game.title(),
                game.title()
            )));
        }
        if *position != self.before || self.is_bonus {
            position.after(self.own()).map_err(Failure::IllegalMove)?;
        }
        Ok(whole_route(position, self.own()))
    }
}
