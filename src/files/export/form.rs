//! The forms of an output, and what stands around and between their records.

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
    Text,
    /// One page with a board, which needs no network
    Html,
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

    pub(super) fn separator(self) -> &'static str {
        match self {
            Form::Json | Form::Html => ",\n",
            Form::Jsonl | Form::Text => "\n",
        }
    }

    pub(super) fn opening(self) -> String {
        match self {
            Form::Json => "[\n".to_owned(),
            Form::Html => html::page_opening(),
            Form::Jsonl | Form::Text => String::new(),
        }
    }

    /// A page draws the boards of `games`.
    pub(super) fn closing(self, games: &[Game]) -> Vec<u8> {
        match self {
            Form::Json => b"\n]\n".to_vec(),
            Form::Html => html::page_closing(games),
            Form::Jsonl => b"\n".to_vec(),
            Form::Text => Vec::new(),
        }
    }

    /// The whole of an output that has no record.
    pub(super) fn empty(self) -> Vec<u8> {
        match self {
            Form::Json => b"[]\n".to_vec(),
            Form::Html => [self.opening().into_bytes(), self.closing(&[])].concat(),
            Form::Jsonl | Form::Text => Vec::new(),
        }
    }
}
