//! The main line or a variation, as a Python sequence.

use super::Move;
use super::contents::{Handle, Spot};
use super::editing::{Comments, texts_of};
use crate::failure::{Failure, Outcome};
use crate::play::AnyMove;
use crate::values::{Reduced, quoted};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PySlice, PyString, PyTuple};

/// How many moves a `repr` shows.
const MOST_SHOWN: usize = 8;

/// The main line of a record, or a variation: a sequence of `Move`s.
///
/// Editing it edits the record, which is then replayed. A move that is put in must be legal where
/// it goes, or `IllegalMoveError` is raised and nothing changes. The moves after it may become
/// illegal, which `Record.valid` tells. A `Move` that is put in comes without its annotations, and
/// a variation that is left with nothing in it is removed.
#[pyclass(module = "kifu", frozen, sequence)]
pub struct Line(pub(super) Handle);

impl Line {
    fn read<T>(&self, read: impl FnOnce(&kifu::Line) -> T) -> Outcome<T> {
        self.0.with(|contents, address| {
            let line = address.line(&contents.tree);
            line.map(read).ok_or(Failure::Removed)
        })
    }

    /// Where it is now, and how many moves it has.
    fn extent(&self) -> Outcome<(Spot, usize)> {
        self.0.with(|contents, address| {
            let spot = Spot::new(contents, address.clone());
            Ok((spot, contents.length(address)?))
        })
    }

    pub(super) fn to_list<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let (spot, length) = self.extent()?;
        let moves = (0..length).map(|index| Move(self.0.to(py, spot.child(index))));
        PyList::new(py, moves)
    }

    fn indexes_of(&self, item: &Bound<PyAny>) -> PyResult<Vec<usize>> {
        let wanted = if item.is_instance_of::<Move>() {
            None
        } else {
            item.extract::<AnyMove>().ok()
        };
        let mut indexes = Vec::new();
        for (index, own) in self.to_list(item.py())?.iter().enumerate() {
            let is_wanted = match &wanted {
                Some(wanted) => own.cast::<Move>()?.get().is_meant_by(wanted)?,
                None => own.eq(item)?,
            };
            if is_wanted {
                indexes.push(index);
            }
        }
        Ok(indexes)
    }
}

/// The index that Python means, which may count from the end.
fn resolve(index: isize, length: usize) -> Outcome<usize> {
    let resolved = match usize::try_from(index) {
        Ok(index) => Some(index),
        Err(_) => length.checked_add_signed(index),
    };
    resolved
        .filter(|&index| index < length)
        .ok_or(Failure::NoSuchMove)
}

#[pymethods]
impl Line {
    /// The comments before the first move, joined by spaces. Setting it keeps their commands.
    #[getter]
    fn comment(&self) -> Outcome<String> {
        self.read(|line| texts_of(line.comments()).join(" "))
    }

    #[setter]
    fn set_comment(&self, text: Option<String>) -> Outcome<()> {
        let text = text.unwrap_or_default();
        self.0
            .with(|contents, at| contents.edit_comments(at, |line| line.set_comment(&text)))
    }

    /// Each comment before the first move. It can be set.
    #[getter]
    fn comments<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.read(|line| texts_of(line.comments()))?)
    }

    #[setter]
    fn set_comments(&self, texts: Comments) -> Outcome<()> {
        self.0.with(|contents, line| {
            contents.edit_comments(line, |line| *line.comments_mut() = texts.into_list())
        })
    }

    /// The FEN of each set-up before the first move.
    #[getter]
    fn setups<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.read(|line| fens_of(line.setups()))?)
    }

    /// The `Move` that this variation is played instead of. None for the main line.
    #[getter]
    fn replaces(&self, py: Python) -> Outcome<Option<Move>> {
        let spot = self.0.with(|contents, address| {
            Ok(address.parent().map(|(at, _)| Spot::new(contents, at)))
        })?;
        Ok(spot.map(|spot| Move(self.0.to(py, spot))))
    }

    /// Plays a move or its text at the end, and returns the new `Move`.
    fn append(&self, py: Python, r#move: AnyMove) -> Outcome<Move> {
        self.insert(py, isize::MAX, r#move)
    }

    /// Plays several moves at the end: all of them, or none if one is illegal.
    fn extend(&self, moves: &Bound<PyAny>) -> PyResult<()> {
        if moves.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err(
                "extend takes a list of moves, as in text.split(); append takes one",
            ));
        }
        let moves = moves.try_iter()?.map(|item| item?.extract());
        let moves: Vec<AnyMove> = moves.collect::<PyResult<_>>()?;
        Ok(self
            .0
            .with(|contents, line| contents.append(line, &moves))?)
    }

    /// Puts a move before the one at `index`, and returns the new `Move`.
    fn insert(&self, py: Python, index: isize, r#move: AnyMove) -> Outcome<Move> {
        let spot = self.0.with(|contents, line| {
            let length = contents.length(line)?;
            let index = match usize::try_from(index) {
                Ok(index) => index.min(length),
                Err(_) => length.saturating_add_signed(index),
            };
            if index == length {
                contents.append(line, &[r#move])?;
            } else {
                contents.insert(line, index, r#move)?;
            }
            Ok(Spot::new(contents, line.child(index)))
        })?;
        Ok(Move(self.0.to(py, spot)))
    }

    /// Takes out the move at `index`, and returns its text.
    #[pyo3(signature = (index=-1))]
    fn pop(&self, index: isize) -> Outcome<String> {
        self.0.with(|contents, line| {
            let index = resolve(index, contents.length(line)?)?;
            let written = line.child(index).written_move(&contents.tree);
            let text = written.ok_or(Failure::Removed)?.text().to_owned();
            contents.remove_moves(line, index..index + 1)?;
            Ok(text)
        })
    }

    /// Takes out every move.
    fn clear(&self) -> Outcome<()> {
        self.0
            .with(|contents, line| contents.remove_moves(line, 0..contents.length(line)?))
    }

    /// The index of the first move that is this `Move`, or that this `Play` or text means.
    fn index(&self, r#move: &Bound<PyAny>) -> PyResult<usize> {
        let first = self.indexes_of(r#move)?.first().copied();
        first.ok_or_else(|| PyValueError::new_err("the line has no such move"))
    }

    /// How many moves are this `Move`, or are meant by this `Play` or text.
    fn count(&self, r#move: &Bound<PyAny>) -> PyResult<usize> {
        Ok(self.indexes_of(r#move)?.len())
    }

    pub(super) fn __contains__(&self, item: &Bound<PyAny>) -> PyResult<bool> {
        Ok(self.count(item)? > 0)
    }

    /// Lets this variation's moves change places with those that it replaces. It then holds those.
    fn promote(&self) -> Outcome<()> {
        self.0.with(|contents, line| contents.promote(line))
    }

    /// Takes this variation out of its record.
    fn discard(&self) -> Outcome<()> {
        self.0
            .with(|contents, line| contents.remove_variation(line))
    }

    pub(super) fn __len__(&self) -> Outcome<usize> {
        self.read(|line| line.moves().len())
    }

    pub(super) fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.to_list(py)?.try_iter()
    }

    pub(super) fn __getitem__<'py>(
        &self,
        index: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = index.py();
        if index.is_instance_of::<PySlice>() {
            return self.to_list(py)?.into_any().get_item(index);
        }
        let index = index.extract()?;
        let (spot, length) = self.extent()?;
        Move(self.0.to(py, spot.child(resolve(index, length)?))).into_bound_py_any(py)
    }

    fn __setitem__(&self, index: isize, new: AnyMove) -> Outcome<()> {
        self.0.with(|contents, line| {
            let index = resolve(index, contents.length(line)?)?;
            contents.replace(&line.child(index), new)
        })
    }

    fn __delitem__(&self, index: &Bound<PyAny>) -> PyResult<()> {
        let length = self.__len__()?;
        let range = if let Ok(slice) = index.cast::<PySlice>() {
            let slice = slice.indices(length as isize)?;
            if slice.step != 1 {
                return Err(PyValueError::new_err("only a run of moves can be deleted"));
            }
            slice.start as usize..slice.start as usize + slice.slicelength
        } else {
            let index = resolve(index.extract()?, length)?;
            index..index + 1
        };
        Ok(self.0.with(|contents, line| {
            // Another thread may have shortened the line meanwhile.
            if range.end > contents.length(line)? {
                return Err(Failure::NoSuchMove);
            }
            contents.remove_moves(line, range)
        })?)
    }

    fn __eq__(&self, py: Python, other: &Line) -> PyResult<bool> {
        self.to_list(py)?.eq(other.to_list(py)?)
    }

    fn __str__(&self) -> Outcome<String> {
        self.read(|line| joined(line.moves()))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let shown = self.read(|line| match line.moves().split_at_checked(MOST_SHOWN) {
            Some((first, [_, ..])) => (joined(first) + " ...", line.moves().len()),
            _ => (joined(line.moves()), line.moves().len()),
        });
        match shown {
            Err(Failure::Removed) => Ok("<kifu.Line, removed>".into()),
            shown => {
                let (moves, length) = shown?;
                Ok(format!("<kifu.Line of {length}: {}>", quoted(py, &moves)?))
            }
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        self.0.reduce(py)
    }
}

fn joined(moves: &[kifu::Move]) -> String {
    let texts: Vec<_> = moves.iter().map(kifu::Move::text).collect();
    texts.join(" ")
}

pub(super) fn fens_of(setups: &[kifu::Setup]) -> Vec<String> {
    setups.iter().map(|setup| setup.fen().to_owned()).collect()
}
