//! CSV and TSV, turned into record text row by row. Each row stays on its own lines, so that a
//! diagnostic's line is the table's.

mod header;
mod row;

pub use header::Header;
pub use row::Row;

use super::Text;
use crate::diagnostic::Span;
use crate::diagnostic::words::count;
use crate::games::{GAME_TAG, Game};
use crate::record::{Tag, tags};
use crate::render::cells::cell_value;
use crate::syntax::chars::count_line_ends;
use crate::syntax::{Events, parse_record};
use encoding_rs::UTF_8;
use header::Column;
use std::borrow::Cow;

/// Where a row stands in the text that was made of it.
#[derive(Clone)]
pub struct RowText {
    pub span: Span,
    /// Why its cells can't be told apart. Its text is then the table's own.
    pub fault: Option<String>,
}

/// The rows of one chunk.
#[derive(Default)]
pub struct Rows {
    pub text: Text,
    pub rows: Vec<RowText>,
}

impl Rows {
    /// Adds as many lines as `source` has, with nothing on them.
    pub fn skip(&mut self, source: &str) {
        self.text.string += &"\n".repeat(count_line_ends(source.as_bytes()));
    }

    /// Adds `row`, which is at `at` in `table`.
    pub fn add(&mut self, header: &Header, row: &Row, table: &Text, at: usize) {
        let range = at..at + row.length;
        let source = &table.string[range.clone()];
        if row.is_blank() {
            return self.skip(source);
        }
        let doubt = table.doubt(range).map(|(_, doubt)| doubt.to_owned());
        self.text.switch(UTF_8, doubt);
        let (text, fault) = match header.cells_of(row) {
            Ok(cells) => (header.record_text(cells), None),
            Err(fault) => (source.trim_end().to_owned(), Some(fault)),
        };
        let out = &mut self.text.string;
        let span = Span::new(out.len(), out.len() + text.len());
        *out += &text;
        let lines = count_line_ends(source.as_bytes());
        let lines_left = lines.saturating_sub(count_line_ends(text.as_bytes()));
        *out += &"\n".repeat(lines_left.max(1));
        self.rows.push(RowText { span, fault });
    }
}

impl Header {
    fn cells_of<'a>(&self, row: &'a Row) -> Result<&'a [Cow<'a, str>], String> {
        let Some(cells) = &row.cells else {
            return Err("a quote in this row is never closed".to_owned());
        };
        let width = self.columns.len();
        let has_more = cells.iter().skip(width).any(|cell| !cell.trim().is_empty());
        if has_more || cells.len() <= self.moves {
            let cells = count(cells.len(), "cell");
            return Err(format!("this row has {cells}, but the header has {width}"));
        }
        Ok(cells)
    }

    fn record_text(&self, cells: &[Cow<str>]) -> String {
        let moves = cell_value(&cells[self.moves]).trim_end();
        // The cell may hold a whole record, with tags and a terminator.
        let (own_tags, is_terminated) = tags_and_end(moves);
        let (mut tags, mut other_tags) = (Vec::new(), Vec::new());
        for (column, cell) in self.columns.iter().zip(cells) {
            let value = cell_value(cell).trim();
            match column {
                Column::Tag(name) if !value.is_empty() => tags.push(Tag::new(name, value)),
                Column::OtherTags => other_tags.extend(read_other_tags(value)),
                _ => {}
            }
        }
        tags.append(&mut other_tags);
        tags.retain(|tag| tags::find(&own_tags, &tag.name).is_none());
        settle_game(&mut tags, &own_tags);

        let mut text: String = tags.iter().map(|tag| tag.on_one_line() + " ").collect();
        for cell in &cells[..self.moves] {
            text += &"\n".repeat(count_line_ends(cell.as_bytes()));
        }
        text += moves;
        if !is_terminated {
            text += " *";
        }
        text
    }
}

fn tags_and_end(text: &str) -> (Vec<Tag>, bool) {
    let mut events = Events::default();
    if parse_record(text, 0, false, &mut events).is_none() {
        return (Vec::new(), text.ends_with('*'));
    }
    let record = events.record(text, 0);
    (Tag::all_of(record), record.is_terminated() || record.broken)
}

/// Words that somebody has typed in the place of tags are kept as one.
fn read_other_tags(cell: &str) -> Vec<Tag> {
    let (tags, _) = tags_and_end(cell);
    if tags.is_empty() && !cell.is_empty() {
        return vec![Tag::new("Tags", cell)];
    }
    tags
}

/// Turns a column that names the game in words into the game's own tag, unless the row has that.
fn settle_game(tags: &mut Vec<Tag>, own_tags: &[Tag]) {
    let Some(index) = tags.iter().position(|tag| tag.is(GAME_TAG)) else {
        return;
    };
    let Some(game) = Game::named(&tags[index].value) else {
        return;
    };
    let column = tags.remove(index);
    match tags::named_game(&[tags, own_tags].concat()) {
        None => tags::name_game(tags, game),
        Some(tagged) if tagged.name() == game.name() => {}
        Some(_) => tags.insert(index, column),
    }
}
