//! Telling a table from record text, and what its columns hold.

use super::row::{Row, first_line};
use crate::record::Tag;
use crate::render::cells::cell_value;
use crate::syntax::{self, Score};
use std::borrow::Cow;

const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// How many lines may stand above the header.
const MOST_TITLE_LINES: usize = 10;
/// How many rows must bear the header out.
const SAMPLE_ROWS: usize = 8;

/// In lower-case ASCII letters. The singular heads a score sheet's move numbers, and so isn't here.
#[rustfmt::skip]
const NAMES_OF_MOVES: &[&str] = &[
    "moves", "movetext", "movelist", "gamemoves", "pdn", "pgn", "notation", "mosse", "coups",
    "zetten", "notatie", "zuge", "zuege", "jugadas", "movimientos", "lances", "jogadas", "khody",
];

pub enum Column {
    Moves,
    Tag(String),
    /// In kifu's own table, the tags that have no column.
    OtherTags,
    /// In kifu's own table, what is worked out again rather than read.
    Derived,
}

pub struct Header {
    pub delimiter: char,
    pub columns: Vec<Column>,
    /// The index of the column of moves.
    pub moves: usize,
    /// The index of a column that may count each row's plies.
    pub plies: Option<usize>,
    /// kifu wrote the table.
    pub is_own: bool,
    /// The bytes before the first row.
    pub length: usize,
}

impl Header {
    /// The header of the table with which `text` starts, if it is a table.
    pub fn find(text: &str) -> Option<Header> {
        let mut delimiters = DELIMITERS.to_vec();
        let mut at = 0;
        for _ in 0..=MOST_TITLE_LINES {
            let line = first_line(&text[at..]);
            if is_record_text(line) {
                return None;
            }
            if let Some(named) = named_delimiter(line) {
                delimiters = vec![named];
            }
            let headers = delimiters.iter();
            let headers = headers.filter_map(|&delimiter| Header::at(text, at, delimiter));
            if let Some(header) = headers.max_by_key(|header| header.columns.len()) {
                return Some(header);
            }
            at += line.len();
        }
        None
    }

    fn at(text: &str, start: usize, delimiter: char) -> Option<Header> {
        let row = Row::first(&text[start..], delimiter);
        let (names, length) = (row.cells?, start + row.length);
        let moves = (0..names.len()).find(|&index| {
            is_name_of_moves(&names[index])
                && is_borne_out(&text[length..], delimiter, names.len(), index)
        })?;
        let has = |wanted| names.iter().any(|name| name == wanted);
        let is_own = has("record") && has("plies");
        let column = |(index, name): (usize, &Cow<str>)| match cell_value(name).trim() {
            _ if index == moves => Column::Moves,
            "tags" if is_own => Column::OtherTags,
            "file" | "record" | "plies" if is_own => Column::Derived,
            "" => Column::Tag(format!("Column{}", index + 1)),
            name => Column::Tag(Tag::new(name, "").written_name().into_owned()),
        };
        Some(Header {
            delimiter,
            columns: names.iter().enumerate().map(column).collect(),
            moves,
            plies: names.iter().position(|name| is_name_of_plies(name)),
            is_own,
            length,
        })
    }
}

/// Excel's `sep=;`.
fn named_delimiter(line: &str) -> Option<char> {
    let line = line.trim_start_matches('"');
    let named = line.strip_prefix("sep=").or(line.strip_prefix("SEP="))?;
    let delimiter = named.chars().next()?;
    (!"\"\r\n".contains(delimiter)).then_some(delimiter)
}

fn is_record_text(line: &str) -> bool {
    let line = line.trim_start();
    line.starts_with(['[', '{', '%']) || line.starts_with("1.") || line.contains("\"]")
}

fn is_name_of_moves(name: &str) -> bool {
    let mut name = crate::tags::fold_to_ascii(name);
    name.retain(|character| character.is_ascii_alphanumeric());
    NAMES_OF_MOVES.contains(&name.as_str())
}

fn is_name_of_plies(name: &str) -> bool {
    name.trim().eq_ignore_ascii_case("plies")
}

/// Whether the lines under a header are its rows. A title such as `Names, moves` has none.
fn is_borne_out(mut text: &str, delimiter: char, width: usize, moves: usize) -> bool {
    let (mut rows, mut fitting) = (0, 0);
    while rows < SAMPLE_ROWS && !text.is_empty() {
        let row = Row::first(text, delimiter);
        let is_tag_line = text.starts_with('[') && first_line(text).contains("\"]");
        text = &text[row.length..];
        let cells = row.cells.as_deref().unwrap_or_default();
        let lacks_moves = cells.len() == width && cells[moves].trim().is_empty();
        if is_tag_line {
            return false;
        }
        if !row.is_blank() && !lacks_moves {
            rows += 1;
            fitting += usize::from(fits(cells, width, moves));
        }
    }
    if width == 1 {
        rows > 0 && fitting == rows
    } else {
        fitting * 2 >= rows
    }
}

fn fits(cells: &[Cow<str>], width: usize, moves: usize) -> bool {
    let Some(text) = cells.get(moves).map(|cell| cell.trim()) else {
        return false;
    };
    if width == 1 {
        // Only its first number tells a row from the next line of one game.
        return cells.len() == 1 && text.starts_with("1.");
    }
    let is_count = text.bytes().all(|byte| byte.is_ascii_digit());
    let has_moves = text == "*" || (!is_count && text.contains(|c: char| c.is_ascii_digit()));
    has_moves && cells.len() > 1 && !is_cut_from_moves(cells, moves)
}

/// Whether the delimiter is only punctuation in a line of moves.
fn is_cut_from_moves(cells: &[Cow<str>], moves: usize) -> bool {
    let is_move = |word: &str| syntax::is_move(word) && Score::parse(word).is_none();
    let first = cells[0].trim_start();
    if moves > 0 {
        let after_number = first.trim_start_matches(|c: char| c.is_ascii_digit());
        let is_numbered =
            after_number.starts_with('.') && after_number.split(['.', ' ']).any(is_move);
        return is_numbered || (is_move(first) && is_move(cells[moves].trim()));
    }
    first.matches('{').count() != first.matches('}').count()
        || cells[1].split_whitespace().take(2).any(is_move)
}
