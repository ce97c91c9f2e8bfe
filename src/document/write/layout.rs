//! What a file keeps when it is rewritten: its format, encoding and line ends.

use super::FileFormat;
use crate::document::input::{Unencodable, encode, line_end_of};
use crate::document::read::Document;
use encoding_rs::{Encoding, UTF_8};
use std::borrow::Cow;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub format: FileFormat,
    pub encoding: &'static Encoding,
    /// It starts with a byte-order mark.
    pub bom: bool,
    /// `None` leaves each text the line ends that it has.
    pub line_end: Option<&'static str>,
}

impl Layout {
    /// That of a new file.
    pub fn new(format: FileFormat) -> Layout {
        Layout {
            format,
            encoding: UTF_8,
            bom: false,
            line_end: None,
        }
    }

    pub fn of(document: &Document) -> Layout {
        Layout {
            format: document.file.format(),
            encoding: document.text.encoding(),
            bom: document.text.bom,
            line_end: line_end_of(&document.text.string).or(Some("\n")),
        }
    }

    pub fn in_utf8(self) -> Layout {
        Layout {
            encoding: UTF_8,
            bom: false,
            ..self
        }
    }

    /// Whether its encoding is one of those that only a guess or the user can tell.
    pub fn is_legacy(self) -> bool {
        self.encoding != UTF_8 && self.encoding.is_ascii_compatible()
    }

    /// What to tell the user when a file with this layout becomes UTF-8.
    pub fn note_on_conversion(self) -> Option<String> {
        let old = match (self.encoding == UTF_8, self.bom) {
            (true, false) => return None,
            (true, true) => "UTF-8 with a byte-order mark",
            (false, _) => self.encoding.name(),
        };
        Some(format!("changed from {old} to UTF-8"))
    }

    /// The bytes with which the file starts.
    pub fn start(self) -> Vec<u8> {
        let mut bytes = Vec::new();
        if self.bom {
            encode("\u{feff}", self.encoding, &mut bytes).expect("only Unicode has the mark");
        }
        bytes
    }

    pub fn with_line_ends(self, text: &str) -> Cow<'_, str> {
        match self.line_end {
            Some(line_end) if line_end != "\n" || text.contains('\r') => text
                .replace("\r\n", "\n")
                .replace('\r', "\n")
                .replace('\n', line_end)
                .into(),
            _ => text.into(),
        }
    }

    pub fn encode(self, text: &str, out: &mut Vec<u8>) -> Result<(), Unencodable> {
        encode(&self.with_line_ends(text), self.encoding, out)
    }
}
