//! The formats of an output, and what stands around and between their records.

use crate::render::html;

/// The format in which records are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileFormat {
    /// Record text.
    Text,
    /// One JSON array.
    Json,
    /// A line of JSON for each record.
    JsonLines,
    /// A table with a row for each game.
    Csv,
    /// A table with a row for each ply.
    CsvOfPlies,
    /// One page with a board, which needs no network.
    Html,
    /// A page to print, with diagrams of the problems and then their solutions.
    Handout,
}

impl FileFormat {
    pub(crate) fn is_json(self) -> bool {
        matches!(self, FileFormat::Json | FileFormat::JsonLines)
    }

    /// Whether the guard reads the output back, and compares it with the records that were meant.
    pub(crate) fn is_read_back(self) -> bool {
        self.is_json() || self == FileFormat::Text
    }

    /// Whether kifu can read the records again.
    pub(crate) fn holds_records(self) -> bool {
        self.is_read_back() || self == FileFormat::Csv
    }

    pub(super) fn opening(self, title: Option<&str>) -> String {
        match self {
            FileFormat::Json => "[\n".into(),
            FileFormat::Html => html::page_opening(title),
            FileFormat::Csv => {
                "file,record,game,event,site,date,round,white,black,result,fen,plies,tags,moves\n"
                    .into()
            }
            FileFormat::CsvOfPlies => "file,record,ply,side,before,move,after,result\n".into(),
            FileFormat::JsonLines | FileFormat::Text | FileFormat::Handout => String::new(),
        }
    }

    pub(crate) fn separator(self) -> &'static str {
        match self {
            FileFormat::Json | FileFormat::Html => ",\n",
            FileFormat::Text => "\n\n",
            FileFormat::JsonLines => "\n",
            FileFormat::Csv | FileFormat::CsvOfPlies | FileFormat::Handout => "",
        }
    }
}
