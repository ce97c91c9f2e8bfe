//! The merged records as one file, in the form, encoding and line ends of ours.

use super::three_way::Winner;
use super::{Item, Source};
use crate::read::Document;
use crate::record::json::OwnHeading;
use std::ops::Range;

/// A piece of the file.
enum Piece {
    /// Text of ours, which keeps its bytes.
    Ours(Range<usize>),
    New(String),
}

struct Assembly<'a> {
    ours: &'a Document,
    theirs: &'a Document,
    is_json: bool,
    line_end: &'static str,
    pieces: Vec<Piece>,
    warnings: Vec<String>,
}

/// The bytes, and any warnings. If ours hasn't changed, theirs is the result.
pub(super) fn file(
    items: Vec<Item>,
    ours: &Document,
    theirs: &Document,
    ours_has_changed: bool,
) -> (Vec<u8>, Vec<String>) {
    let frame = if ours.text.string.trim().is_empty() { theirs } else { ours };
    let (is_json, line_end) = (frame.file.is_json(), frame.text.line_end());
    let mut assembly = Assembly { ours, theirs, is_json, line_end, pieces: Vec::new(), warnings: Vec::new() };
    if !ours_has_changed && theirs.file.is_json() == is_json {
        assembly.pieces.push(Piece::New(theirs.text.string.clone()));
    } else {
        assembly.records(items, frame.file.is_json_array());
    }
    let Assembly { pieces, mut warnings, .. } = assembly;
    let mut encoder = ours.text.encoder();
    let encoded = pieces.iter().try_for_each(|piece| match piece {
        Piece::Ours(range) => encoder.copy(range.clone()),
        Piece::New(text) => encoder.add(text),
    });
    let Err(reason) = encoded else { return (encoder.bytes, warnings) };
    warnings.push(format!("{}: {reason}, so the result is in UTF-8", ours.name()));
    let texts = pieces.iter().map(|piece| match piece {
        Piece::Ours(range) => &ours.text.string[range.clone()],
        Piece::New(text) => text,
    });
    (texts.collect::<String>().into_bytes(), warnings)
}

impl Assembly<'_> {
    fn add(&mut self, text: &str) {
        self.pieces.push(Piece::New(text.replace("\r\n", "\n").replace('\r', "\n").replace('\n', self.line_end)));
    }

    fn copy(&mut self, side: Winner, range: Range<usize>) {
        match side {
            Winner::Ours => self.pieces.push(Piece::Ours(range)),
            Winner::Theirs if self.theirs.text.line_end() == self.line_end => {
                self.pieces.push(Piece::New(self.theirs.text.string[range].to_owned()))
            }
            Winner::Theirs => self.add(&self.theirs.text.string[range]),
        }
    }

    fn records(&mut self, items: Vec<Item>, is_array: bool) {
        let ours = self.ours;
        let [opening, separator, closing] = match (self.is_json, is_array) {
            (true, true) => ["[\n", ",\n", "\n]\n"],
            (true, false) => ["", "\n", "\n"],
            _ => ["", "\n\n", "\n"],
        };
        if items.is_empty() && !is_array {
            return;
        }
        let last = ours.len().checked_sub(1);
        match last {
            Some(_) => self.copy(Winner::Ours, 0..ours.range(0).start),
            None => self.add(opening),
        }
        let mut previous = None;
        for (index, item) in items.into_iter().enumerate() {
            let kept = match item.source {
                Source::Kept(side, index)
                    if self.document(side).file.is_json() == self.is_json && !(self.is_json && item.mark.is_some()) =>
                {
                    Some((side, index))
                }
                _ => None,
            };
            match (previous, kept) {
                (Some((side, before)), Some(next))
                    if next == (side, before + 1) && item.mark.is_none() && !self.is_json =>
                {
                    self.copy(side, self.document(side).range(before).end..self.document(side).range(before + 1).start);
                }
                _ if index > 0 => {
                    previous.into_iter().for_each(|(side, before)| self.terminate(side, before));
                    self.add(separator);
                }
                _ => {}
            }
            previous = kept;
            self.record(item, kept);
        }
        match last {
            Some(last) => self.copy(Winner::Ours, ours.range(last).end..ours.text.string.len()),
            None => self.add(closing),
        }
    }

    fn document(&self, side: Winner) -> &Document {
        side.of(self.ours, self.theirs)
    }

    /// A record with no terminator would run into a new neighbour.
    fn terminate(&mut self, side: Winner, index: usize) {
        if !self.is_json && self.document(side).with_entry(index, |entry| !entry.parsed.is_terminated()) {
            self.add("\n*");
        }
    }

    fn record(&mut self, item: Item, kept: Option<(Winner, usize)>) {
        if let Some((side, index)) = kept {
            item.mark.iter().for_each(|mark| self.add(&format!("{{{}}}\n", mark.text())));
            return self.copy(side, self.document(side).range(index));
        }
        let record = item.into_record([self.ours, self.theirs]);
        let mut bytes = Vec::new();
        if self.is_json {
            OwnHeading { positions: true, ..OwnHeading::default() }.rewrite(record, &mut bytes);
        } else {
            self.warnings.extend(record.write_text(None, &mut bytes));
        }
        self.add(String::from_utf8_lossy(&bytes).trim_end());
    }
}
