//! Plies as Arrow columns.

use super::chunk::{Heading, steps};
use crate::failure::{Failure, Outcome};
use crate::game::rules_text;
use arrow_array::builder::LargeStringBuilder;
use arrow_array::cast::AsArray;
use arrow_array::types::Int64Type;
use arrow_array::{ArrayRef, BooleanArray, Int64Array, RecordBatch};
use kifu::{Game, Side, TagRole};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone)]
pub struct Column {
    pub name: String,
    field: Field,
}

#[derive(Clone, Copy, PartialEq)]
enum Field {
    File,
    Record,
    Game,
    Ply,
    Side,
    Before,
    Move,
    After,
    Marks,
    Comment,
    Result,
    Winner,
    Valid,
    Rules,
    /// An index into a record's chosen tags.
    Tag(usize),
}

const FIELDS: [(&str, Field); 14] = [
    ("file", Field::File),
    ("record", Field::Record),
    ("game", Field::Game),
    ("ply", Field::Ply),
    ("side", Field::Side),
    ("before", Field::Before),
    ("move", Field::Move),
    ("after", Field::After),
    ("marks", Field::Marks),
    ("comment", Field::Comment),
    ("result", Field::Result),
    ("winner", Field::Winner),
    ("valid", Field::Valid),
    ("rules", Field::Rules),
];

pub fn column_names() -> [&'static str; FIELDS.len()] {
    FIELDS.map(|(name, _)| name)
}

/// The columns with these names, and then one for each tag.
pub fn choose(names: &[String], tags: Vec<String>) -> Outcome<Vec<Column>> {
    let mut columns = Vec::new();
    for name in names {
        let Some(&(_, field)) = FIELDS.iter().find(|(known, _)| known == name) else {
            let known = column_names().join(", ");
            return Err(Failure::Input(format!(
                "there is no column {name:?}; there are {known}, and `tags=` adds any tag"
            )));
        };
        let name = name.clone();
        columns.push(Column { name, field });
    }
    for (index, name) in tags.into_iter().enumerate() {
        let field = Field::Tag(index);
        columns.push(Column { name, field });
    }
    for (index, column) in columns.iter().enumerate() {
        // Arrow's C interface ends a name at a NUL.
        if column.name.contains('\0') || columns[..index].iter().any(|it| it.name == column.name) {
            let message = format!("the column {:?} is named twice, or has a NUL", column.name);
            return Err(Failure::Input(message));
        }
    }
    if columns.is_empty() {
        return Err(Failure::input("a table needs a column"));
    }
    Ok(columns)
}

/// What one record gives to the columns.
pub struct Cells {
    heading: Heading,
    game: Option<&'static str>,
    rules: String,
    result: String,
    winner: Option<Side>,
    tags: Vec<Option<String>>,
    /// The text of all rows, so that a row needs no memory of its own.
    text: String,
    rows: Vec<Row>,
}

/// Ranges of its record's text. An empty one is a null.
struct Row {
    ply: usize,
    side: Side,
    before: Range<usize>,
    written: Range<usize>,
    after: Range<usize>,
    marks: Range<usize>,
    comment: Range<usize>,
}

impl Cells {
    pub fn of(tree: &kifu::Record, heading: Heading, columns: &[Column]) -> Cells {
        let tag_columns = columns
            .iter()
            .filter(|it| matches!(it.field, Field::Tag(_)));
        let mut cells = Cells {
            heading,
            game: tree.game().map(Game::name),
            rules: tree.game().map(rules_text).unwrap_or_default(),
            result: tree.result().unwrap_or("*").to_owned(),
            winner: tree.winner(),
            tags: tag_columns.map(|column| tag(tree, &column.name)).collect(),
            text: String::new(),
            rows: Vec::with_capacity(tree.plies()),
        };
        let is_fen = |column: &Column| matches!(column.field, Field::Before | Field::After);
        let needs_fens = columns.iter().any(is_fen);
        let mut after = 0..0;
        for step in steps(tree) {
            let mut before = after.clone();
            if needs_fens {
                if let Some(position) = &step.set_up {
                    before = cells.keep(&position.full_fen());
                    // Later FENs are seldom longer.
                    cells
                        .text
                        .reserve(before.len() * (tree.plies() - step.index));
                }
                after = cells.keep(&step.after.full_fen());
            }
            let comments: Vec<_> = step.written.all_comments().map(|it| it.text()).collect();
            let row = Row {
                ply: step.index + 1,
                side: step.play.side(),
                before,
                written: cells.keep(step.written.text()),
                after: after.clone(),
                marks: cells.keep(step.written.marks().trim_start()),
                comment: cells.keep(&comments.join(" ")),
            };
            cells.rows.push(row);
        }
        cells
    }

    fn keep(&mut self, text: &str) -> Range<usize> {
        let start = self.text.len();
        self.text.push_str(text);
        start..self.text.len()
    }

    fn text_at(&self, range: &Range<usize>) -> Option<&str> {
        (!range.is_empty()).then(|| &self.text[range.clone()])
    }
}

/// A standard name finds its translations too.
fn tag(tree: &kifu::Record, name: &str) -> Option<String> {
    let translated = || tree.tag_for(TagRole::of(name)?);
    tree.known_tag(name).or_else(translated).map(str::to_owned)
}

pub fn batch(columns: &[Column], records: &[Cells]) -> RecordBatch {
    let named = columns.iter().map(|column| {
        let may_be_null = true;
        (&column.name, array(column.field, records), may_be_null)
    });
    RecordBatch::try_from_iter_with_nullable(named).expect("every column has a cell for each row")
}

fn array(field: Field, records: &[Cells]) -> ArrayRef {
    match field {
        Field::File => record_texts(records, |record| record.heading.file.as_deref()),
        Field::Record => numbers(records, |record, _| record.heading.number),
        Field::Game => record_texts(records, |record| record.game),
        Field::Rules => record_texts(records, |record| Some(&record.rules)),
        Field::Ply => numbers(records, |_, row| Some(row.ply)),
        Field::Side => texts(records, |_, row| Some(row.side.name())),
        Field::Before => texts(records, |record, row| record.text_at(&row.before)),
        Field::Move => texts(records, |record, row| record.text_at(&row.written)),
        Field::After => texts(records, |record, row| record.text_at(&row.after)),
        Field::Marks => texts(records, |record, row| record.text_at(&row.marks)),
        Field::Comment => texts(records, |record, row| record.text_at(&row.comment)),
        Field::Result => record_texts(records, |record| Some(&record.result)),
        Field::Winner => record_texts(records, |record| record.winner.map(Side::name)),
        Field::Tag(index) => record_texts(records, |record| record.tags[index].as_deref()),
        Field::Valid => {
            let cells = rows(records).map(|(record, _)| record.heading.is_valid);
            Arc::new(BooleanArray::from(cells.collect::<Vec<_>>()))
        }
    }
}

fn rows(records: &[Cells]) -> impl Iterator<Item = (&Cells, &Row)> {
    records
        .iter()
        .flat_map(|record| record.rows.iter().map(move |row| (record, row)))
}

fn numbers(records: &[Cells], cell: impl Fn(&Cells, &Row) -> Option<usize>) -> ArrayRef {
    let mut builder = Int64Array::builder(row_count(records));
    for (record, row) in rows(records) {
        builder.append_option(cell(record, row).map(|number| number as i64));
    }
    Arc::new(builder.finish())
}

fn texts<'a>(records: &'a [Cells], cell: impl Fn(&'a Cells, &Row) -> Option<&'a str>) -> ArrayRef {
    let cells = || rows(records).map(|(record, row)| cell(record, row));
    let bytes = cells().flatten().map(str::len).sum();
    let mut builder = LargeStringBuilder::with_capacity(row_count(records), bytes);
    for text in cells() {
        builder.append_option(text);
    }
    Arc::new(builder.finish())
}

/// A column that is the same in all rows of a record.
fn record_texts<'a>(records: &'a [Cells], cell: impl Fn(&'a Cells) -> Option<&'a str>) -> ArrayRef {
    let bytes_of = |record: &'a Cells| cell(record).map_or(0, str::len) * record.rows.len();
    let bytes = records.iter().map(bytes_of).sum();
    let mut builder = LargeStringBuilder::with_capacity(row_count(records), bytes);
    for record in records {
        match cell(record) {
            Some(text) => builder.append_value_n(text, record.rows.len()),
            None => builder.append_nulls(record.rows.len()),
        }
    }
    Arc::new(builder.finish())
}

fn row_count(records: &[Cells]) -> usize {
    records.iter().map(|record| record.rows.len()).sum()
}

pub fn to_list<'py>(
    py: Python<'py>,
    batch: &RecordBatch,
    name: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let missing = || PyKeyError::new_err(name.to_owned());
    let column = batch.column_by_name(name).ok_or_else(missing)?;
    if let Some(numbers) = column.as_primitive_opt::<Int64Type>() {
        return Vec::from_iter(numbers).into_bound_py_any(py);
    }
    if let Some(flags) = column.as_boolean_opt() {
        return Vec::from_iter(flags).into_bound_py_any(py);
    }
    let texts = column.as_string_opt::<i64>().ok_or_else(missing)?;
    Vec::from_iter(texts).into_bound_py_any(py)
}
