//! The forms of an output, and what stands around and between their records.

use super::CsvRows;
use crate::files::read::File;
use crate::games::Game;
use crate::render::html;

/// The form in which records are written.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Form {
    /// One array
    Json,
    /// A line for each record
    Jsonl,
    /// The canonical text, as `fmt` writes it
    #[cfg_attr(feature = "cli", value(alias = "pdn"))]
    Text,
    /// One page with a board, which needs no network
    Html,
    /// A page to print, with diagrams of the problems and then their solutions
    Handout,
    /// A table, with a row for each game or ply
    Csv,
    /// The table of plies, which `--rows` asks for
    #[cfg_attr(feature = "cli", value(skip))]
    CsvOfPlies,
}

impl Form {
    /// The form that a file has already.
    pub(super) fn of(file: &File) -> Form {
        if !file.is_json() {
            Form::Text
        } else if file.is_json_array() {
            Form::Json
        } else {
            Form::Jsonl
        }
    }

    /// Whether the guard reads the output back, and holds it to the records that were meant.
    pub(super) fn is_read_back(self) -> bool {
        matches!(self, Form::Json | Form::Jsonl | Form::Text)
    }

    /// Whether kifu can read the records out of it again.
    pub(super) fn holds_records(self) -> bool {
        self.is_read_back() || self == Form::Csv
    }

    pub(crate) fn separator(self) -> &'static str {
        match self {
            Form::Json | Form::Html => ",\n",
            Form::Jsonl | Form::Text => "\n",
            Form::Csv | Form::CsvOfPlies | Form::Handout => "",
        }
    }

    pub(crate) fn opening(self, title: Option<&str>) -> String {
        match self {
            Form::Json => "[\n".to_owned(),
            Form::Html => html::page_opening(title),
            Form::Csv => CsvRows::Games.header().to_owned(),
            Form::CsvOfPlies => CsvRows::Plies.header().to_owned(),
            Form::Jsonl | Form::Text | Form::Handout => String::new(),
        }
    }

    /// A page draws the boards of `games`.
    pub(crate) fn closing(self, games: &[Game]) -> Vec<u8> {
        match self {
            Form::Json => b"\n]\n".to_vec(),
            Form::Html => html::page_closing(games),
            Form::Jsonl => b"\n".to_vec(),
            Form::Text | Form::Csv | Form::CsvOfPlies | Form::Handout => Vec::new(),
        }
    }

    /// The whole of an output that has no record.
    pub(crate) fn empty(self) -> Vec<u8> {
        match self {
            Form::Json => b"[]\n".to_vec(),
            Form::Html | Form::Csv | Form::CsvOfPlies => {
                [self.opening(None).into_bytes(), self.closing(&[])].concat()
            }
            Form::Jsonl | Form::Text | Form::Handout => Vec::new(),
        }
    }
}
