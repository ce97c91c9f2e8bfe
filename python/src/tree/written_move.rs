//! One ply of a record.

use super::contents::{Handle, Spot};
use super::editing::{Comments, texts_of};
use super::line::fens_of;
use super::{Line, Record};
use crate::failure::{Failure, Outcome};
use crate::play::{AnyMove, Play};
use crate::position::{Position, for_notebook, svg};
use crate::values::{Reduced, quoted, read_only, tuple_of};
use kifu::Diagram;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMappingProxy, PyTuple};
use std::hash::{DefaultHasher, Hash, Hasher};

/// One ply as it stands in a record, legal or not, with its annotations.
///
/// Editing it edits the record. It stays the same move when others are put in, taken out or
/// promoted. Two are equal if they have the same ply, text and position, in whatever records, so an
/// edit that changes those changes its hash.
#[pyclass(module = "kifu", frozen)]
pub struct Move(pub(super) Handle);

impl Move {
    fn read<T>(&self, read: impl FnOnce(&kifu::Move) -> T) -> Outcome<T> {
        self.0.with(|contents, address| {
            let found = address.written_move(&contents.tree);
            found.map(read).ok_or(Failure::Removed)
        })
    }

    fn edit<T>(&self, edit: impl FnOnce(&mut kifu::Move) -> T) -> Outcome<T> {
        self.0
            .with(|contents, address| contents.edit_move(address, edit))
    }

    /// Whether it is written so, or `other` would have the same effect in its place.
    pub(super) fn is_meant_by(&self, other: &AnyMove) -> Outcome<bool> {
        let Some((before, after)) = self.position_before()?.zip(self.position()?) else {
            let own = self.text()?;
            return Ok(matches!(other, AnyMove::Text(text) if *text == own));
        };
        let play = other.judge(&before.0).ok();
        Ok(play.and_then(|play| before.0.after(&play).ok()) == Some(after.0))
    }

    /// `None` once it is removed.
    fn identity(&self) -> Option<impl Eq + Hash> {
        let position = self.position().ok()?.map(|at| at.0);
        Some((self.ply().ok()?, self.text().ok()?, position))
    }
}

#[pymethods]
impl Move {
    /// The canonical spelling of a legal move. From a fault onward, the text as it was written.
    /// Setting it puts another legal move in its place, and keeps the annotations.
    #[getter]
    pub fn text(&self) -> Outcome<String> {
        self.read(|own| own.text().to_owned())
    }

    #[setter]
    fn set_text(&self, new: AnyMove) -> Outcome<()> {
        self.0.with(|contents, at| contents.replace(at, new))
    }

    /// The `Position` after the move. None from a fault onward.
    #[getter]
    fn position(&self) -> Outcome<Option<Position>> {
        self.read(|own| own.position().cloned().map(Position))
    }

    /// The `Position` in which it is played. None after a fault.
    #[getter]
    fn position_before(&self) -> Outcome<Option<Position>> {
        self.0
            .with(|contents, at| Ok(at.position_before(&contents.tree).map(Position)))
    }

    /// Its route, captures and bonus, as a `Play`. None from a fault onward.
    #[getter]
    pub fn play(&self) -> Outcome<Option<Play>> {
        let turn = self.read(|own| own.play().cloned())?;
        let known = self.position_before()?.zip(turn);
        Ok(known.map(|(before, turn)| Play::new(before.0, turn)))
    }

    /// Who moves: `"white"` or `"black"`. None from a fault onward.
    #[getter]
    fn side(&self) -> Outcome<Option<&'static str>> {
        self.read(|own| own.play().map(|play| play.side().name()))
    }

    /// Which ply it is, counted from 1 at the record's start, in a variation too.
    #[getter]
    fn ply(&self) -> Outcome<usize> {
        self.0.with(|_, address| Ok(address.ply()))
    }

    /// The number that it is written with: `"12."`, or `"12..."` for the reply.
    #[getter]
    fn number(&self) -> Outcome<String> {
        let number = self.0.with(|contents, at| Ok(at.number(&contents.tree)))?;
        Ok(number.ok_or(Failure::Removed)?.to_string())
    }

    /// Its comments and their commands, joined by spaces. Setting it replaces the words, and
    /// keeps each command, such as `[%clk]`, that the new text doesn't set. `comments` replaces all.
    #[getter]
    fn comment(&self) -> Outcome<String> {
        self.read(|own| texts_of(own.all_comments()).join(" "))
    }

    #[setter]
    fn set_comment(&self, text: Option<String>) -> Outcome<()> {
        self.edit(|own| own.set_comment(text.as_deref().unwrap_or_default()))
    }

    /// Each comment on the move, wherever around it it stands. It can be set.
    #[getter]
    fn comments<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.read(|own| texts_of(own.all_comments()))?)
    }

    #[setter]
    fn set_comments(&self, texts: Comments) -> Outcome<()> {
        self.edit(|own| own.set_comments(texts.into_list()))
    }

    /// The first value of each command in its comments: `[%clk 0:04]` gives `{"clk": "0:04"}`.
    #[getter]
    fn commands<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        let comments: Vec<_> = self.read(|own| own.all_comments().cloned().collect())?;
        let commands = PyDict::new(py);
        for (name, value) in comments.iter().flat_map(kifu::Comment::commands) {
            if !commands.contains(name)? {
                commands.set_item(name, value)?;
            }
        }
        Ok(read_only(commands))
    }

    /// Its marks and glyphs as a record has them, such as `"!? $14"`. It can be set.
    #[getter]
    fn marks(&self) -> Outcome<String> {
        self.read(|own| own.marks().trim_start().to_owned())
    }

    #[setter]
    fn set_marks(&self, text: Option<&str>) -> Outcome<()> {
        let text = text.unwrap_or_default();
        // Tried apart first, so that a refusal leaves the record as it was read.
        let mut trial = kifu::Move::new("");
        trial.set_marks(text).map_err(Failure::input)?;
        self.edit(|own| own.set_marks(text))?
            .map_err(Failure::input)
    }

    /// Its numeric annotation glyphs. 1 to 6 are `!`, `?`, `!!`, `??`, `!?` and `?!`.
    #[getter]
    fn nags<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.read(|own| own.nags().to_vec())?)
    }

    /// The FEN of each set-up after the move, from which play goes on.
    #[getter]
    fn setups<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.read(|own| fens_of(own.setups()))?)
    }

    /// The `Line`s that could have been played instead of this move.
    #[getter]
    fn variations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (spot, count) = self.0.with(|contents, at| {
            let own = at.written_move(&contents.tree).ok_or(Failure::Removed)?;
            Ok((Spot::new(contents, at.clone()), own.variations().len()))
        })?;
        tuple_of(py, 0..count, |index| {
            Ok(Line(self.0.to(py, spot.child(index))))
        })
    }

    /// The `Line` that it is in.
    #[getter]
    fn line(&self, py: Python) -> Outcome<Line> {
        let spot = self.0.with(|contents, at| {
            let (line, _) = at.parent().ok_or(Failure::Removed)?;
            Ok(Spot::new(contents, line))
        })?;
        Ok(Line(self.0.to(py, spot)))
    }

    /// The `Record` that it is in.
    #[getter]
    fn record(&self, py: Python) -> Py<Record> {
        self.0.record.clone_ref(py)
    }

    /// Adds a line that could have been played instead of this move, and returns it.
    #[pyo3(signature = (r#move, *more))]
    fn add_variation(&self, py: Python, r#move: AnyMove, more: Vec<AnyMove>) -> Outcome<Line> {
        let moves: Vec<_> = std::iter::once(r#move).chain(more).collect();
        let spot = self.0.with(|contents, at| {
            let added = contents.add_variation(at, &moves)?;
            Ok(Spot::new(contents, added))
        })?;
        Ok(Line(self.0.to(py, spot)))
    }

    /// The board after the move as an SVG document, with its route and its comments.
    /// None from a fault onward.
    #[pyo3(signature = (*, flipped=false))]
    fn to_svg(&self, flipped: bool) -> Outcome<Option<String>> {
        let number = self.number()?;
        self.read(|own| {
            let (position, play) = own.position().zip(own.play())?;
            let caption = format!("{number} {}{}", own.text(), own.marks());
            let comments: Vec<_> = own.all_comments().cloned().collect();
            let diagram = Diagram::new(position)
                .with_last_play(play)
                .with_caption(&caption)
                .with_comments(&comments);
            Some(svg(diagram, flipped))
        })?
        .transpose()
    }

    fn _repr_svg_(&self, py: Python) -> PyResult<Option<String>> {
        for_notebook(py, self.to_svg(false)?)
    }

    fn __str__(&self) -> Outcome<String> {
        self.text()
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        match self.read(|own| format!("{}{}", own.text(), own.marks())) {
            Err(Failure::Removed) => Ok("<kifu.Move, removed>".into()),
            text => Ok(format!(
                "<kifu.Move {} {}>",
                self.number()?,
                quoted(py, &text?)?
            )),
        }
    }

    fn __eq__(&self, other: &Move) -> bool {
        let own = self.identity();
        std::ptr::eq(self, other) || own.is_some() && own == other.identity()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.identity().hash(&mut hasher);
        hasher.finish()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        self.0.reduce(py)
    }
}
