//! The rows of some whole records, and how they get to Python.

use super::arrays::Arrays;
use super::columns::{self, Cells, Column};
use crate::failure::{Failure, Outcome};
use crate::tree::Record;
use crate::work::guarded;
use arrow_array::ffi_stream::FFI_ArrowArrayStream;
use arrow_array::{RecordBatch, RecordBatchIterator};
use pyo3::prelude::*;
use pyo3::types::{PyCapsule, PyDict};
use std::ffi::CStr;

/// The name that the Arrow PyCapsule interface gives a stream.
const ARROW_STREAM: &CStr = c"arrow_array_stream";

/// What is known of a record apart from its tree.
pub struct Heading {
    pub file: Option<String>,
    pub number: Option<usize>,
    pub is_valid: bool,
}

impl Heading {
    pub fn as_read(tree: &kifu::Record) -> Heading {
        Heading {
            file: tree.origin().map(|origin| origin.file().to_owned()),
            number: tree.origin().map(kifu::Origin::number),
            is_valid: tree.is_valid(),
        }
    }
}

/// What to make of records.
#[pyclass(module = "kifu._native", frozen)]
#[derive(Clone)]
pub struct Layout {
    /// `None` for arrays.
    columns: Option<Vec<Column>>,
    /// A chunk ends with the record that brings it to this many rows.
    #[pyo3(get)]
    rows: usize,
}

#[pymethods]
impl Layout {
    #[staticmethod]
    fn of_columns(names: Vec<String>, tags: Vec<String>, rows: usize) -> Outcome<Layout> {
        let columns = Some(columns::choose(&names, tags)?);
        Ok(Layout { columns, rows })
    }

    #[staticmethod]
    fn of_arrays(rows: usize) -> Layout {
        let columns = None;
        Layout { columns, rows }
    }

    #[getter]
    fn names(&self) -> Vec<String> {
        let columns = self.columns.iter().flatten();
        columns.map(|column| column.name.clone()).collect()
    }

    /// One chunk of records that are in memory.
    fn chunk_of(&self, py: Python, records: Vec<Bound<Record>>) -> Outcome<Chunk> {
        let mut trees = Vec::new();
        for record in records.iter().map(Bound::get) {
            let heading = Heading {
                file: record.file()?,
                number: record.number()?,
                is_valid: record.valid()?,
            };
            trees.push((record.tree()?, heading));
        }
        let make = || {
            let rows_of = |(tree, heading): (std::sync::Arc<_>, _)| self.rows_of(&tree, heading);
            Ok(self.join(trees.into_iter().map(rows_of).collect()))
        };
        py.detach(|| guarded(make))
    }
}

/// The rows of one record.
pub struct Rows {
    count: usize,
    is_valid: bool,
    values: Values,
}

enum Values {
    Cells(Cells),
    Arrays(Arrays),
}

impl Layout {
    pub fn rows_of(&self, tree: &kifu::Record, heading: Heading) -> Rows {
        Rows {
            count: steps(tree).count(),
            is_valid: heading.is_valid,
            values: match &self.columns {
                Some(columns) => Values::Cells(Cells::of(tree, heading, columns)),
                None => Values::Arrays(Arrays::of(tree, &heading)),
            },
        }
    }

    fn join(&self, records: Vec<Rows>) -> Chunk {
        let mut chunk = Chunk {
            records: records.len(),
            ..Chunk::default()
        };
        let mut cells = Vec::new();
        for (index, rows) in records.into_iter().enumerate() {
            chunk.rows += rows.count;
            chunk.invalid += usize::from(!rows.is_valid);
            match rows.values {
                Values::Cells(more) => cells.push(more),
                Values::Arrays(more) => chunk.arrays.append(more, index),
            }
        }
        let columns = self.columns.as_ref();
        chunk.batch = columns.map(|columns| columns::batch(columns, &cells));
        chunk
    }
}

/// One legal ply of a main line.
pub(super) struct Step<'a> {
    pub index: usize,
    pub written: &'a kifu::Move,
    pub play: &'a kifu::Play,
    pub after: &'a kifu::Position,
    /// The position before it, where that isn't the one after the step before.
    pub set_up: Option<kifu::Position>,
}

pub(super) fn steps(tree: &kifu::Record) -> impl Iterator<Item = Step<'_>> {
    let line = tree.main_line();
    let moves = line.moves();
    moves.iter().enumerate().map_while(move |(index, written)| {
        let follows_on = index > 0 && moves[index - 1].setups().is_empty();
        Some(Step {
            index,
            written,
            play: written.play()?,
            after: written.position()?,
            set_up: if follows_on {
                None
            } else {
                Some(line.position_before(index, tree.start())?)
            },
        })
    })
}

/// Collects records until they make a chunk.
pub struct Gatherer<'a> {
    layout: &'a Layout,
    records: Vec<Rows>,
    rows: usize,
}

impl<'a> Gatherer<'a> {
    pub fn new(layout: &'a Layout) -> Gatherer<'a> {
        Gatherer {
            layout,
            records: Vec::new(),
            rows: 0,
        }
    }

    pub fn add(&mut self, record: Rows) -> Option<Chunk> {
        // Records with no moves take memory too.
        self.rows += record.count.max(1);
        self.records.push(record);
        if self.rows < self.layout.rows {
            return None;
        }
        self.rest()
    }

    pub fn rest(&mut self) -> Option<Chunk> {
        self.rows = 0;
        let records = std::mem::take(&mut self.records);
        (!records.is_empty()).then(|| self.layout.join(records))
    }
}

#[pyclass(module = "kifu._native", frozen)]
#[derive(Default)]
pub struct Chunk {
    #[pyo3(get)]
    pub rows: usize,
    #[pyo3(get)]
    records: usize,
    #[pyo3(get)]
    invalid: usize,
    batch: Option<RecordBatch>,
    arrays: Arrays,
}

#[pymethods]
impl Chunk {
    /// The bytes of each array, by its name.
    fn arrays<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        self.arrays.to_dict(py)
    }

    /// Each array of text by its name: its values, and how many rows in a row have each.
    fn runs(&self) -> [(&'static str, Vec<String>, Vec<usize>); 2] {
        let named = [
            ("rules", &self.arrays.rules),
            ("memory", &self.arrays.memory),
        ];
        named.map(|(name, runs)| (name, runs.values.clone(), runs.lengths.clone()))
    }

    /// Each game that the arrays have rows of, and the first record of it.
    fn games(&self) -> Vec<(&'static str, String)> {
        self.arrays.games.clone()
    }

    /// One column as Python objects.
    fn column<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        columns::to_list(py, self.batch()?, name)
    }
}

impl Chunk {
    fn batch(&self) -> Outcome<&RecordBatch> {
        let batch = self.batch.as_ref();
        batch.ok_or_else(|| Failure::input("this chunk has no columns"))
    }
}

/// Chunks of one layout as a stream of the Arrow C interface, which shares their memory.
#[pyfunction]
pub fn arrow_stream<'py>(
    py: Python<'py>,
    first: &Chunk,
    others: Vec<Bound<Chunk>>,
) -> PyResult<Bound<'py, PyCapsule>> {
    let mut batches = Vec::new();
    for chunk in std::iter::once(first).chain(others.iter().map(Bound::get)) {
        batches.push(Ok(chunk.batch()?.clone()));
    }
    let reader = RecordBatchIterator::new(batches, first.batch()?.schema());
    PyCapsule::new_with_value(
        py,
        FFI_ArrowArrayStream::new(Box::new(reader)),
        ARROW_STREAM,
    )
}
