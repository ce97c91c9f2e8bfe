//! One game with its tags, moves and verdict.

use super::Line;
use super::contents::{Contents, Handle, Spot};
use super::editing::texts_of;
use super::mending::{self, Chosen};
use super::pickling;
use crate::failure::{Failure, Outcome, warn};
use crate::findings;
use crate::game::{self, Rules};
use crate::position::{Position, for_notebook, svg};
use crate::values::{Reduced, quoted, read_only, tuple_of, value};
use crate::work::guarded;
use kifu::{Diagram, Game, Origin, Side, TagRole};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyIterator, PyMappingProxy, PyString, PyTuple, PyType};
use std::sync::Mutex;

/// One game with its tags, moves, variations and comments, and what replaying it found.
///
/// `kifu.read` and `kifu.parse` give records. `Record(game)` makes one with no moves, and `fen` and
/// `rules` are as for a `Position`.
///
/// It is a sequence of its main line's moves, and `str` gives its text. Two of one game are equal
/// if `kifu.diff` finds no change. Since it can be edited, it has no hash.
#[pyclass(module = "kifu", frozen, sequence)]
pub struct Record(pub(super) Mutex<Contents>);

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (game, fen=None, rules=None))]
    fn new(game: &str, fen: Option<&str>, rules: Option<Rules>) -> Outcome<Record> {
        let start = Position::new(game, fen, rules)?.0;
        guarded(|| {
            let mut tree = kifu::Record::new(start.game());
            if fen.is_some() {
                tree.set_tag("FEN", Some(&start.full_fen()));
            }
            Ok(Record::of(tree))
        })
    }

    /// Whether it has no error. Warnings don't count.
    #[getter]
    pub fn valid(&self) -> Outcome<bool> {
        self.with(|contents| Ok(contents.is_valid()))
    }

    /// Its tags, as a mapping that can be edited.
    #[getter]
    fn tags<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        static TAGS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        TAGS.import(this.py(), "kifu._tags", "Tags")?.call1((this,))
    }

    /// The main line.
    #[getter]
    fn moves(this: &Bound<Self>) -> Line {
        Line(Handle {
            record: this.clone().unbind(),
            spot: Spot::default(),
        })
    }

    /// The game's name. None if the tags name one that kifu doesn't know.
    #[getter]
    fn game(&self) -> Outcome<Option<&'static str>> {
        self.read(|tree| tree.game().map(Game::name))
    }

    /// Each rule option of its game, and its value.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyMappingProxy>> {
        Ok(read_only(match self.read(kifu::Record::game)? {
            Some(known) => game::rules(py, known)?,
            None => PyDict::new(py),
        }))
    }

    /// The `Position` before the first move. None if the game or the set-up has a fault.
    #[getter]
    fn start(&self) -> Outcome<Option<Position>> {
        self.read(|tree| tree.start().cloned().map(Position))
    }

    /// The `Position` after the main line's legal moves. None if `start` is.
    #[getter]
    fn end(&self) -> Outcome<Option<Position>> {
        self.read(|tree| tree.end().cloned().map(Position))
    }

    /// How many plies of the main line are legal.
    #[getter]
    fn plies(&self) -> Outcome<usize> {
        self.read(kifu::Record::plies)
    }

    /// The result on the game's own scale, such as `"1-0"`, `"1-1"` or `"*"`. The first figure is
    /// the first mover's. It can be set.
    #[getter]
    fn result(&self) -> Outcome<String> {
        self.read(|tree| tree.result().unwrap_or("*").to_owned())
    }

    #[setter]
    fn set_result(&self, result: &str) -> Outcome<()> {
        let score = result.parse().map_err(Failure::input)?;
        self.with(|contents| contents.tree_mut().map(|tree| tree.set_score(score)))
    }

    /// Who won by the result: `"white"`, `"black"` or None.
    #[getter]
    fn winner(&self) -> Outcome<Option<&'static str>> {
        self.read(|tree| tree.winner().map(Side::name))
    }

    /// How the game ended, as an `Outcome`: by its result, and on the board.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let tree = self.tree()?;
        let (on_board, text) = guarded(|| {
            Ok((
                tree.end().and_then(kifu::Position::winner),
                kifu::render::outcome(&tree),
            ))
        })?;
        value!(py, "Outcome",
            result: tree.result().unwrap_or("*"),
            winner: tree.winner().map(Side::name),
            is_draw: tree.score() == Some(kifu::Score::Draw),
            winner_on_board: on_board.map(Side::name),
            text: text.as_deref().unwrap_or("*"),
        )
    }

    /// A `DrawClaim` for each draw rule that the main line meets, as `kifu check --draws` finds.
    #[getter]
    fn draws<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        tuple_of(py, self.read(kifu::Record::draws)?, |claim| {
            value!(py, "DrawClaim",
                rule: claim.rule().name(),
                ply: claim.ply(),
                number: claim.number().to_string(),
                reason: claim.reason(),
            )
        })
    }

    /// What people know it by, as in `"A - B, round 2"`, or else its event, or None.
    #[getter]
    fn title(&self) -> Outcome<Option<String>> {
        self.read(kifu::Record::title)
    }

    /// The file that it was read from: a path, `a.zip!b.pdn`, or `-` for text. None if it was made.
    #[getter]
    pub fn file(&self) -> Outcome<Option<String>> {
        self.read(|tree| tree.origin().map(|origin| origin.file().to_owned()))
    }

    /// Its number in that file, counted from 1.
    #[getter]
    pub fn number(&self) -> Outcome<Option<usize>> {
        self.read(|tree| tree.origin().map(Origin::number))
    }

    /// The encoding that was guessed for its file, such as `"windows-1251"`. None if there was no
    /// need to guess.
    #[getter]
    fn guessed_encoding(&self) -> Outcome<Option<&'static str>> {
        self.read(|tree| tree.origin()?.guessed_encoding())
    }

    /// The plies of the main line that matched when `kifu.find` last yielded it. The start is 0.
    #[getter]
    fn matches<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.with(|contents| Ok(contents.matches.clone()))?)
    }

    /// The comments above the tags.
    #[getter]
    fn comments_before<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.read(|tree| texts_of(tree.comments_before()))?)
    }

    /// The comments after the result.
    #[getter]
    fn comments_after<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.read(|tree| texts_of(tree.comments_after()))?)
    }

    /// Its errors and warnings, in the order of the text. The first use on a faulty record searches
    /// for what was meant. Once the record is edited, they have no lines and columns.
    #[getter]
    pub(super) fn diagnostics<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        if let Some(kept) = self.kept()? {
            return Ok(kept.diagnostics.bind(py).clone());
        }
        let (tree, file) = (self.searched_tree(py)?, self.file()?);
        tuple_of(py, tree.diagnostics(), |finding| {
            py.check_signals()?;
            let report = guarded(|| Ok(tree.report(finding)))?;
            findings::diagnostic(py, finding, file.as_deref(), &report)
        })
    }

    /// Raises `InputError` with the message and place of its first error, if it has one.
    fn validate(&self, py: Python) -> PyResult<()> {
        if !self.valid()? {
            let errors = py.import("kifu._errors")?;
            errors.call_method1("raise_first_error", (self.diagnostics(py)?,))?;
        }
        Ok(())
    }

    /// Makes the repairs that are certain, as `kifu fix` does, or else just the one `suggestion`
    /// from its diagnostics. Returns a `Mending`, and leaves this record as it is.
    #[pyo3(signature = (suggestion=None))]
    fn mend<'py>(
        &self,
        py: Python<'py>,
        suggestion: Option<Chosen>,
    ) -> PyResult<Bound<'py, PyAny>> {
        mending::mend(py, self, suggestion)
    }

    /// The canonical text, as `kifu fmt` writes it. Issues a `KifuWarning` for what the notation
    /// can't hold, such as a `}` in a comment.
    fn to_text(&self, py: Python) -> PyResult<String> {
        let tree = self.whole_tree()?;
        let (text, warnings) = guarded(|| Ok(tree.to_text_with_warnings()))?;
        for warning in warnings {
            warn(py, warning.message())?;
        }
        Ok(text)
    }

    /// One line of JSON, as `kifu convert --to jsonl` writes it, but with a null file and number.
    pub(super) fn to_json(&self, py: Python) -> PyResult<String> {
        let tree = self.searched_tree(py)?;
        Ok(guarded(|| Ok(tree.to_json().trim_end().to_owned()))?)
    }

    /// Its line of `kifu check --format json`, or with `draws` that of `--draws`.
    #[pyo3(signature = (*, draws=false))]
    fn to_check_json(&self, py: Python, draws: bool) -> PyResult<String> {
        let tree = self.searched_tree(py)?;
        Ok(guarded(|| {
            Ok(tree.to_check_json(draws).trim_end().to_owned())
        })?)
    }

    /// A web page on which to play through the record. It needs no network and no other file.
    fn to_html(&self, py: Python) -> PyResult<String> {
        let tree = self.searched_tree(py)?;
        Ok(guarded(|| Ok(kifu::web_page(std::slice::from_ref(&tree))))?)
    }

    fn _repr_html_(&self, py: Python) -> PyResult<Option<String>> {
        if self.start()?.is_none() {
            return Ok(None);
        }
        let notebook = py.import("kifu._notebook")?;
        let page = self.to_html(py)?;
        notebook.call_method1("framed", (page,))?.extract()
    }

    /// For viewers that run no scripts.
    fn _repr_svg_(&self, py: Python) -> PyResult<Option<String>> {
        let Some(end) = self.end()? else {
            return Ok(None);
        };
        let title = self.title()?;
        let title = title.as_deref().unwrap_or(end.0.game().title());
        let picture = svg(Diagram::new(&end.0).with_title(title), false)?;
        for_notebook(py, Some(picture))
    }

    fn _tag(&self, name: &str) -> Outcome<Option<String>> {
        self.read(|tree| tree.tag(name).map(str::to_owned))
    }

    /// The known value of a standard tag, under its name in any language.
    fn _translated_tag(&self, name: &str) -> Outcome<Option<String>> {
        self.read(|tree| tree.tag_for(TagRole::of(name)?).map(str::to_owned))
    }

    fn _tag_names(&self) -> Outcome<Vec<String>> {
        self.read(|tree| tree.tags().map(|(name, _)| name.to_owned()).collect())
    }

    fn _set_tag(&self, name: &str, value: Option<&str>) -> Outcome<()> {
        self.with(|contents| contents.tree_mut().map(|tree| tree.set_tag(name, value)))
    }

    fn __len__(this: &Bound<Self>) -> Outcome<usize> {
        Record::moves(this).__len__()
    }

    fn __iter__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyIterator>> {
        Record::moves(this).__iter__(this.py())
    }

    fn __getitem__<'py>(
        this: &Bound<Self>,
        index: &Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        if index.is_instance_of::<PyString>() {
            let message = "a record is indexed by its moves; its tags are in record.tags";
            return Err(PyTypeError::new_err(message));
        }
        Record::moves(this).__getitem__(index)
    }

    fn __contains__(this: &Bound<Self>, item: &Bound<PyAny>) -> PyResult<bool> {
        Record::moves(this).__contains__(item)
    }

    /// A record with no moves is still a record.
    fn __bool__(&self) -> bool {
        true
    }

    fn __eq__(&self, py: Python, other: &Record) -> PyResult<bool> {
        match (self.whole_tree(), other.whole_tree()) {
            (Ok(own), Ok(other)) => {
                let is_same =
                    || Ok(own.game() == other.game() && kifu::diff(&own, &other).is_empty());
                Ok(guarded(is_same)?)
            }
            (Err(_), Err(_)) => self.diagnostics(py)?.eq(other.diagnostics(py)?),
            _ => Ok(false),
        }
    }

    fn __str__(&self, py: Python) -> PyResult<String> {
        self.to_text(py)
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let mut parts = vec![self.game()?.unwrap_or("of no known game").to_owned()];
        if let Some(title) = self.title()? {
            parts.push(quoted(py, &title)?);
        }
        parts.push(match self.plies()? {
            1 => "1 ply".into(),
            plies => format!("{plies} plies"),
        });
        parts.push(quoted(py, &self.result()?)?);
        if !self.valid()? {
            parts.push("invalid".into());
        }
        Ok(format!("<kifu.Record {}>", parts.join(", ")))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        let restore = py.get_type::<Record>().getattr("_restore")?;
        Ok((restore, (pickling::state_of(py, self)?,).into_pyobject(py)?))
    }

    #[classmethod]
    fn _restore(_class: &Bound<PyType>, state: pickling::State) -> Outcome<Record> {
        pickling::restore(state)
    }

    /// A copy that can be edited apart from this record.
    pub fn copy(&self) -> Outcome<Record> {
        self.with(|contents| {
            Ok(Record::holding(Contents {
                shifts: Vec::new(),
                ..contents.clone()
            }))
        })
    }

    fn __copy__(&self) -> Outcome<Record> {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Outcome<Record> {
        self.copy()
    }
}
