//! The merged records as one file, in the form, encoding and line ends of ours.

use super::layout::{PlacedRecord, PlacedText};
use super::seam::{SEPARATOR, TERMINATOR};
use crate::compare::merge::Winner;
use crate::files::input::{Encoder, Unencodable};
use crate::files::read::Document;
use std::ops::Range;

/// What the file is made of.
#[derive(Clone, Copy)]
pub(super) enum MergedContent<'a> {
    Records(&'a [PlacedRecord]),
    AllOfTheirs,
}

struct Assembly<'a> {
    ours: &'a Document,
    theirs: &'a Document,
    line_end: &'static str,
    their_line_end: &'static str,
    encoder: Encoder<'a>,
}

/// The file whose form and line ends the result has.
pub(super) fn frame<'a>(ours: &'a Document, theirs: &'a Document) -> &'a Document {
    if ours.text.string.trim().is_empty() {
        theirs
    } else {
        ours
    }
}

/// The bytes, and a warning if they can't be in our encoding.
pub(super) fn file(
    content: MergedContent,
    ours: &Document,
    theirs: &Document,
) -> (Vec<u8>, Option<String>) {
    let frame = frame(ours, theirs);
    let (line_end, their_line_end) = (frame.text.line_end(), theirs.text.line_end());
    let encode = |encoder| {
        let mut assembly = Assembly {
            ours,
            theirs,
            line_end,
            their_line_end,
            encoder,
        };
        match content {
            MergedContent::Records(records) => assembly.records(records, frame)?,
            MergedContent::AllOfTheirs => assembly.encoder.add(&theirs.text.string)?,
        }
        Ok::<_, Unencodable>(assembly.encoder.bytes)
    };
    match encode(ours.text.encoder()) {
        Ok(bytes) => (bytes, None),
        Err(reason) => (
            encode(ours.text.utf8_encoder()).expect("UTF-8 has every character"),
            Some(format!(
                "{}: {reason}, so the result is in UTF-8",
                ours.name()
            )),
        ),
    }
}

impl Assembly<'_> {
    fn add(&mut self, text: &str) -> Result<(), Unencodable> {
        self.encoder.add(
            &text
                .replace("\r\n", "\n")
                .replace('\r', "\n")
                .replace('\n', self.line_end),
        )
    }

    fn copy(&mut self, side: Winner, range: Range<usize>) -> Result<(), Unencodable> {
        match side {
            Winner::Ours => self.encoder.copy(range),
            Winner::Theirs if self.their_line_end == self.line_end => {
                self.encoder.add(&self.theirs.text.string[range])
            }
            Winner::Theirs => self.add(&self.theirs.text.string[range]),
        }
    }

    fn records(&mut self, records: &[PlacedRecord], frame: &Document) -> Result<(), Unencodable> {
        let (ours, theirs) = (self.ours, self.theirs);
        let (is_json, is_array) = (frame.file.is_json(), frame.file.is_json_array());
        let [opening, separator, closing] = match (is_json, is_array) {
            (true, true) => ["[\n", ",\n", "\n]\n"],
            (true, false) => ["", "\n", "\n"],
            _ => ["", SEPARATOR, "\n"],
        };
        if records.is_empty() && !is_array {
            return Ok(());
        }
        let last = ours.len().checked_sub(1);
        match last {
            Some(_) => self.copy(Winner::Ours, 0..ours.range(0).start)?,
            None => self.add(opening)?,
        }
        for (at, placed) in records.iter().enumerate() {
            match (at.checked_sub(1), &placed.text) {
                (None, _) => {}
                (Some(before), &PlacedText::Kept(side, index))
                    if !is_json && placed.follows(&records[before]) =>
                {
                    let document = side.of(ours, theirs);
                    self.copy(
                        side,
                        document.range(index - 1).end..document.range(index).start,
                    )?;
                }
                _ => self.add(separator)?,
            }
            self.add(&placed.mark)?;
            match &placed.text {
                &PlacedText::Kept(side, index) => {
                    self.copy(side, side.of(ours, theirs).range(index))?
                }
                PlacedText::New(text) => self.add(text)?,
            }
            if placed.is_terminated {
                self.add(TERMINATOR)?;
            }
        }
        match last {
            Some(last) => self.copy(Winner::Ours, ours.range(last).end..ours.text.string.len()),
            None => self.add(closing),
        }
    }
}
