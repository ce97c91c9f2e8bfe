//! CSV and TSV, turned into record text row by row. Each row stays on its own lines, so that a
//! diagnostic's line is the table's.

mod cut_off;
mod header;
mod row;

pub use header::Header;
pub use row::Row;

use super::Text;
use crate::diagnostic::words::{count, quoted};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::games::{GAME_TAG, Game};
use crate::record::{Tag, tags};
use crate::render::cells::cell_value;
use crate::syntax::chars::count_line_ends;
use crate::syntax::{Events, ParsedRecord, Score, parse_record};
use cut_off::Shortfall;
use encoding_rs::UTF_8;
use header::Column;
use std::borrow::Cow;

/// Where a row stands in the text that was made of it.
#[derive(Clone, Default)]
pub struct RowText {
    pub span: Span,
    /// Why its cells can't be told apart. Its text is then the table's own.
    pub fault: Option<String>,
    /// Its game, if kifu wrote the table and had only guessed that.
    pub guess: Option<Game>,
    shortfall: Option<Shortfall>,
    /// The warning for a column that a tag in the cell of moves contradicts.
    overruled: Option<String>,
}

impl RowText {
    /// Whether its text says all that is known of it.
    pub fn is_plain(&self) -> bool {
        self.fault.is_none()
            && self.guess.is_none()
            && self.shortfall.is_none()
            && self.overruled.is_none()
    }

    /// Adds the row's own problems to the record that was last read into `events`, which is its own.
    pub fn report(&self, text: &str, events: &mut Events) {
        self.report_shortfall(text, events);
        if let Some(message) = &self.overruled {
            let span = Span::empty(self.span.start);
            add_problem(
                events,
                Diagnostic::new(Code::Overruled, span, message.clone()),
            );
        }
    }

    fn report_shortfall(&self, text: &str, events: &mut Events) {
        let Some(shortfall) = &self.shortfall else {
            return;
        };
        // The mark would only say the same in vaguer words.
        let mut end = self.span.end as usize;
        let mark = shortfall.mark();
        if let Some(at) = mark.and_then(|mark| self.span.of(text).rfind(&mark)) {
            end = self.span.start as usize + at;
            events
                .problems
                .pop_if(|last| last.code == Code::Unclosed && last.span.start as usize >= end);
        }
        let message = shortfall.message.clone();
        add_problem(
            events,
            Diagnostic::new(shortfall.code, Span::new(end, end), message),
        );
    }
}

/// Adds a problem to the record that was read last.
fn add_problem(events: &mut Events, problem: Diagnostic) {
    if let Some(record) = events.records.last_mut() {
        events.problems.push(problem);
        record.problems.end = events.problems.len();
    }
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
        let mut added = RowText::default();
        let text = match header.cells_of(row) {
            Ok(cells) => header.record_text(cells, &mut added),
            Err(fault) => {
                added.fault = Some(fault);
                source.trim_end().to_owned()
            }
        };
        let out = &mut self.text.string;
        added.span = Span::new(out.len(), out.len() + text.len());
        *out += &text;
        let lines = count_line_ends(source.as_bytes());
        let lines_left = lines.saturating_sub(count_line_ends(text.as_bytes()));
        *out += &"\n".repeat(lines_left.max(1));
        self.rows.push(added);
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

    /// Notes in `row` what the text can't say.
    fn record_text(&self, cells: &[Cow<str>], row: &mut RowText) -> String {
        let moves = cell_value(&cells[self.moves]);
        let (moves, mut events) = (moves.trim_end(), Events::default());
        // The cell may hold a whole record, with tags and a terminator.
        let record = first_record(moves, &mut events);
        let own_tags = record.map(Tag::all_of).unwrap_or_default();
        row.shortfall = Shortfall::of(self, cells, record);
        let (mut tags, mut other_tags) = (Vec::new(), Vec::new());
        for (column, cell) in self.columns.iter().zip(cells) {
            let value = cell_value(cell);
            let value = value.trim();
            match column {
                Column::Tag(name) if !value.is_empty() => tags.push(Tag::new(name, value)),
                Column::OtherTags => other_tags.extend(read_other_tags(value)),
                _ => {}
            }
        }
        tags.append(&mut other_tags);
        row.overruled = tags.iter().find_map(|tag| contradiction(tag, &own_tags));
        tags.retain(|tag| tags::find(&own_tags, &tag.name).is_none());
        let mut columns = self.columns.iter();
        match take_game(&mut tags, &own_tags) {
            // kifu's own table has the tag of a game that was stated.
            Some(game) if columns.any(|it| matches!(it, Column::OtherTags)) => {
                row.guess = Some(game)
            }
            Some(game) => tags::name_game(&mut tags, game),
            None => {}
        }

        let mut text: String = tags.iter().map(|tag| tag.on_one_line() + " ").collect();
        for cell in &cells[..self.moves] {
            text += &"\n".repeat(count_line_ends(cell.as_bytes()));
        }
        text += moves;
        if !record.is_some_and(|record| record.broken) {
            text.extend(row.shortfall.as_ref().and_then(Shortfall::mark));
            if !record.map_or(moves.ends_with('*'), |record| record.is_terminated()) {
                text += " *";
            }
        }
        text
    }
}

/// The warning if the cell of moves has a column's tag with another value.
fn contradiction(column: &Tag, own_tags: &[Tag]) -> Option<String> {
    let own = tags::find(own_tags, &column.name)?;
    let says_the_same = |tag: &Tag| {
        let is_same_score =
            Score::parse(&tag.value).is_some_and(|it| Score::parse(&column.value) == Some(it));
        tag.is(&column.name)
            && (is_same_score || tag.value.trim().eq_ignore_ascii_case(column.value.trim()))
    };
    (tags::is_known(&column.value) && !own_tags.iter().any(says_the_same)).then(|| {
        let [name, value, own] = [&*column.name, &*column.value, own].map(quoted);
        format!("the column {name} says {value}, but a tag among the moves says {own} and counts")
    })
}

fn first_record<'a>(text: &'a str, events: &'a mut Events) -> Option<ParsedRecord<'a>> {
    parse_record(text, 0, false, events)?;
    Some(events.record(text, 0))
}

/// Words that somebody has typed in the place of tags are kept as one.
fn read_other_tags(cell: &str) -> Vec<Tag> {
    let mut events = Events::default();
    let tags = first_record(cell, &mut events).map_or(Vec::new(), Tag::all_of);
    if tags.is_empty() && !cell.is_empty() {
        return vec![Tag::new("Tags", cell)];
    }
    tags
}

/// Takes out a column that names the game in words, unless a tag contradicts it. Returns that game
/// if no tag names it.
fn take_game(tags: &mut Vec<Tag>, own_tags: &[Tag]) -> Option<Game> {
    let index = tags.iter().position(|tag| tag.is(GAME_TAG))?;
    let game = Game::named(&tags[index].value)?;
    let column = tags.remove(index);
    match tags::named_game(&[tags, own_tags].concat()) {
        None => return Some(game),
        Some(tagged) if tagged.name() == game.name() => {}
        Some(_) => tags.insert(index, column),
    }
    None
}
