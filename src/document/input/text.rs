//! Decoded text that remembers its encodings, so that it can be written back byte for byte.

use crate::syntax::Splice;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::ops::Range;

/// From `start` on, until the next run, the text came from this encoding.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub start: usize,
    pub encoding: &'static Encoding,
    /// Why the text may have been misread.
    pub doubt: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Text {
    pub string: String,
    /// Text before the first run is UTF-8.
    runs: Vec<Run>,
    /// A byte-order mark came before the text.
    pub bom: bool,
}

/// Why text can't be written back in its file's encoding.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Unencodable {
    #[error("{} has no `{}`", .1.name(), .0)]
    Character(char, &'static Encoding),
    #[error("some of its bytes are not in the encoding {}, and would be lost", .0.name())]
    Damaged(&'static Encoding),
}

impl From<String> for Text {
    fn from(string: String) -> Text {
        Text {
            string,
            ..Text::default()
        }
    }
}

impl Text {
    /// Text that is to be written in this encoding.
    pub fn in_encoding(string: String, encoding: &'static Encoding) -> Text {
        let mut text = Text::default();
        text.switch(encoding, None);
        Text { string, ..text }
    }

    /// Text that is pushed from now on comes from this encoding.
    pub(super) fn switch(&mut self, encoding: &'static Encoding, doubt: Option<String>) {
        let current = self
            .runs
            .last()
            .map_or((UTF_8, &None), |run| (run.encoding, &run.doubt));
        if current != (encoding, &doubt) {
            self.runs.push(Run {
                start: self.string.len(),
                encoding,
                doubt,
            });
        }
    }

    /// Takes the text before `at`.
    pub(super) fn take_front(&mut self, at: usize) -> Text {
        let mut rest = String::with_capacity(self.string.len() - at + super::BLOCK + 8);
        rest.push_str(&self.string[at..]);
        self.string.truncate(at);
        let straddling = self
            .runs
            .partition_point(|run| run.start <= at)
            .saturating_sub(1);
        let runs = self.runs[straddling..]
            .iter()
            .map(|run| Run {
                start: run.start.saturating_sub(at),
                ..run.clone()
            })
            .collect();
        self.runs.retain(|run| run.start < at);
        std::mem::replace(
            self,
            Text {
                string: rest,
                runs,
                bom: false,
            },
        )
    }

    /// Joins the next piece of the same file to this one.
    pub fn append(&mut self, next: &Text) {
        self.bom |= next.bom;
        self.append_range(next, 0..next.string.len());
    }

    /// A copy of a piece, with its encodings.
    pub fn slice(&self, range: Range<usize>) -> Text {
        let mut slice = Text::default();
        slice.append_range(self, range);
        slice
    }

    fn append_range(&mut self, from: &Text, range: Range<usize>) {
        for (piece, encoding, doubt) in from.pieces(range) {
            self.switch(encoding, doubt.map(str::to_owned));
            self.string.push_str(&from.string[piece]);
        }
    }

    fn pieces(
        &self,
        range: Range<usize>,
    ) -> impl Iterator<Item = (Range<usize>, &'static Encoding, Option<&str>)> {
        let first = self.runs.partition_point(|run| run.start <= range.start);
        let bounds = move |index: usize| self.runs.get(index).map_or(usize::MAX, |run| run.start);
        let pieces = (first..=self.runs.len()).map(move |index| {
            let run = index.checked_sub(1).map(|index| &self.runs[index]);
            let start = run.map_or(0, |run| run.start).max(range.start);
            (
                start..bounds(index).min(range.end),
                run.map_or(UTF_8, |run| run.encoding),
                run.and_then(|run| run.doubt.as_deref()),
            )
        });
        pieces
            .take_while(move |(piece, ..)| piece.start < range.end)
            .filter(|(piece, ..)| !piece.is_empty())
    }

    /// The first character in `range` that may have been misread, and why.
    #[inline]
    pub fn doubt(&self, range: Range<usize>) -> Option<(usize, &str)> {
        if self.runs.is_empty() {
            return None;
        }
        self.pieces(range).find_map(|(piece, _, doubt)| {
            doubt.and_then(|why| Some((self.first_accent(piece)?, why)))
        })
    }

    /// The first character outside ASCII that came from this encoding.
    pub fn first_from(&self, encoding: &'static Encoding) -> Option<usize> {
        self.pieces(0..self.string.len())
            .filter(|piece| piece.1 == encoding)
            .find_map(|(piece, ..)| self.first_accent(piece))
    }

    fn first_accent(&self, range: Range<usize>) -> Option<usize> {
        Some(range.start + self.string[range].find(|c: char| !c.is_ascii())?)
    }

    /// The encodings in which the text holds more than ASCII, or that aren't a superset of it.
    pub fn encodings(&self) -> Vec<&'static Encoding> {
        let mut encodings = Vec::new();
        for (piece, encoding, _) in self.pieces(0..self.string.len()) {
            if !(encodings.contains(&encoding)
                || encoding.is_ascii_compatible() && self.string[piece].is_ascii())
            {
                encodings.push(encoding);
            }
        }
        encodings
    }

    /// The encoding in which new text belongs.
    pub fn encoding(&self) -> &'static Encoding {
        let encoding = self.encodings().first().copied().unwrap_or(UTF_8);
        // Text with a mark is UTF-8 or UTF-16, whatever stray bytes it has.
        if self.bom && encoding.is_ascii_compatible() {
            UTF_8
        } else {
            encoding
        }
    }

    /// A piece with `splices` made in it. They are in order, and their text is in `encoding`.
    pub fn spliced(
        &self,
        range: Range<usize>,
        splices: &[Splice],
        encoding: &'static Encoding,
    ) -> Text {
        let (mut new, mut from) = (Text::default(), range.start);
        for (old, replacement) in splices {
            new.append_range(self, from..old.start.max(from));
            new.switch(encoding, None);
            new.string += replacement;
            from = from.max(old.end);
        }
        new.append_range(self, from..range.end.max(from));
        new
    }

    /// Appends the bytes that the text came in.
    pub fn encode(&self, out: &mut Vec<u8>) -> Result<(), Unencodable> {
        self.require_undamaged()?;
        self.pieces(0..self.string.len())
            .try_for_each(|(piece, encoding, _)| encode(&self.string[piece], encoding, out))
    }

    /// An error if some bytes couldn't be decoded.
    pub fn require_undamaged(&self) -> Result<(), Unencodable> {
        for (piece, encoding, doubt) in self.pieces(0..self.string.len()) {
            if doubt.is_some() && self.string[piece].contains(char::REPLACEMENT_CHARACTER) {
                return Err(Unencodable::Damaged(encoding));
            }
        }
        Ok(())
    }
}

/// The line end that a text uses first.
pub fn line_end_of(text: &str) -> Option<&'static str> {
    Some(match &text.as_bytes()[text.find(['\n', '\r'])?..] {
        [b'\r', b'\n', ..] => "\r\n",
        [b'\r', ..] => "\r",
        _ => "\n",
    })
}

pub fn encode(
    text: &str,
    encoding: &'static Encoding,
    out: &mut Vec<u8>,
) -> Result<(), Unencodable> {
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let to_bytes = if encoding == UTF_16LE {
            u16::to_le_bytes
        } else {
            u16::to_be_bytes
        };
        out.extend(text.encode_utf16().flat_map(to_bytes));
        return Ok(());
    }
    let (bytes, _, lossy) = encoding.encode(text);
    let is_lacking = |character: &char| encoding.encode(character.encode_utf8(&mut [0; 4])).2;
    if lossy && let Some(character) = text.chars().find(is_lacking) {
        return Err(Unencodable::Character(character, encoding));
    }
    out.extend_from_slice(&bytes);
    Ok(())
}
