//! Decoded text that remembers its encodings, so that it can be written back byte for byte.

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
    #[error("some of its bytes are not {}, and would be lost", .0.name())]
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
        self.pieces(range)
            .find_map(|(piece, _, doubt)| {
                Some((
                    doubt?,
                    self.string[piece.clone()].find(|c: char| !c.is_ascii())? + piece.start,
                ))
            })
            .map(|(doubt, at)| (at, doubt))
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

    /// The line end that the text uses first.
    pub fn line_end(&self) -> &'static str {
        match self
            .string
            .find(['\n', '\r'])
            .map(|at| &self.string.as_bytes()[at..])
        {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        }
    }

    /// The bytes from which the text was read, with `edits` made. They are in order and don't
    /// overlap.
    pub fn splice(&self, edits: &[(Range<usize>, String)]) -> Result<Vec<u8>, Unencodable> {
        let mut encoder = self.encoder();
        let mut from = 0;
        for (range, replacement) in edits {
            encoder.copy(from..range.start)?;
            encoder.add(replacement)?;
            from = range.end;
        }
        encoder.copy(from..self.string.len())?;
        Ok(encoder.bytes)
    }

    pub fn encoder(&self) -> Encoder<'_> {
        let mut encoder = Encoder {
            encoding: Some(self.encoding()),
            ..self.utf8_encoder()
        };
        if self.bom {
            // Only the encodings of Unicode have the mark, so this can't fail.
            let _ = encoder.add("\u{feff}");
        }
        encoder
    }

    /// An encoder that writes everything in UTF-8, and so never fails.
    pub fn utf8_encoder(&self) -> Encoder<'_> {
        Encoder {
            text: self,
            encoding: None,
            bytes: Vec::with_capacity(self.string.len()),
        }
    }
}

/// Makes a file of pieces of a text, each in the bytes that it came in, and of new text.
pub struct Encoder<'a> {
    text: &'a Text,
    /// That of new text. `None` turns the pieces into UTF-8 too.
    encoding: Option<&'static Encoding>,
    pub bytes: Vec<u8>,
}

impl Encoder<'_> {
    pub fn copy(&mut self, range: Range<usize>) -> Result<(), Unencodable> {
        if self.encoding.is_none() {
            return self.add(&self.text.string[range]);
        }
        for (piece, encoding, doubt) in self.text.pieces(range) {
            let piece = &self.text.string[piece];
            if doubt.is_some() && piece.contains(char::REPLACEMENT_CHARACTER) {
                return Err(Unencodable::Damaged(encoding));
            }
            encode(piece, encoding, &mut self.bytes)?;
        }
        Ok(())
    }

    pub fn add(&mut self, text: &str) -> Result<(), Unencodable> {
        encode(text, self.encoding.unwrap_or(UTF_8), &mut self.bytes)
    }
}

fn encode(text: &str, encoding: &'static Encoding, out: &mut Vec<u8>) -> Result<(), Unencodable> {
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
