//! Where something stands: in bytes for the program, in lines and columns for people.

use std::ops::Range;

/// A range of bytes in a piece of decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Text is handled in pieces far below 4 GiB, so the offsets fit.
    #[inline]
    pub fn new(start: usize, end: usize) -> Span {
        Span {
            start: start as u32,
            end: end as u32,
        }
    }

    /// The empty span at an offset.
    pub fn empty(at: u32) -> Span {
        Span { start: at, end: at }
    }

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    #[inline]
    pub fn of(self, text: &str) -> &str {
        &text[self.range()]
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span {
            start: self.start,
            end: last.end,
        }
    }

    /// The first place within this span that holds `needle`, or else its start.
    pub fn find(self, text: &str, needle: &str) -> Span {
        let start = self.start as usize;
        self.of(text)
            .find(needle)
            .map_or(Span::new(start, start), |at| {
                Span::new(start + at, start + at + needle.len())
            })
    }

    pub fn len(self) -> usize {
        (self.end - self.start) as usize
    }
}

/// A stretch of a file. Lines and columns count from 1, columns in Unicode scalar values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line of the first character.
    pub line: u64,
    /// The column of the first character.
    pub column: u64,
    /// The line of the last character.
    pub end_line: u64,
    /// The column just after the last character.
    pub end_column: u64,
}

/// Where a span stands in the whole of its file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Location {
    pub place: Place,
    /// Offsets in the file's decoded text.
    pub start: usize,
    pub end: usize,
}

impl Location {
    pub fn range(self) -> Range<usize> {
        self.start..self.end
    }
}
