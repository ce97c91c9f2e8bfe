//! From byte offsets to lines and columns.

use super::chars::count_line_ends;
use crate::diagnostic::{Location, Place, Span};
use std::cell::OnceCell;

/// A spot in a file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// In the bytes of the decoded text.
    pub offset: usize,
    pub line: u64,
    pub column: u64,
}

impl Point {
    pub const START: Point = Point {
        offset: 0,
        line: 1,
        column: 1,
    };

    /// The point after `text[from..to]`, if this is the point before it.
    pub fn after(self, text: &str, from: usize, to: usize) -> Point {
        let bytes = text.as_bytes();
        // A CR counts once its LF has been passed too.
        let splits_pair = to > from && bytes[to - 1] == b'\r' && bytes.get(to) == Some(&b'\n');
        let passed = &bytes[from..to - usize::from(splits_pair)];
        let characters =
            |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count() as u64;
        let offset = self.offset + (to - from);
        match memchr::memrchr2(b'\n', b'\r', passed) {
            Some(last) => Point {
                offset,
                line: self.line + count_line_ends(passed) as u64,
                column: 1 + characters(&passed[last + 1..]),
            },
            None => Point {
                offset,
                column: self.column + characters(passed),
                ..self
            },
        }
    }
}

/// A piece of a file that can say where its offsets are. Only diagnostics ask.
pub struct Lines<'a> {
    text: &'a str,
    start: Point,
    milestones: OnceCell<Vec<Point>>,
}

impl<'a> Lines<'a> {
    const STRIDE: usize = 512;

    pub fn new(text: &'a str, start: Point) -> Self {
        Lines {
            text,
            start,
            milestones: OnceCell::new(),
        }
    }

    pub fn text(&self) -> &'a str {
        self.text
    }

    pub fn start(&self) -> Point {
        self.start
    }

    pub fn point(&self, offset: usize) -> Point {
        let milestones = self.milestones.get_or_init(|| {
            let mut points = vec![self.start];
            for end in (Self::STRIDE..=self.text.len()).step_by(Self::STRIDE) {
                points.push(points[points.len() - 1].after(self.text, end - Self::STRIDE, end));
            }
            points
        });
        let offset = offset.min(self.text.len());
        milestones[offset / Self::STRIDE].after(self.text, offset - offset % Self::STRIDE, offset)
    }

    pub fn locate(&self, span: Span) -> Location {
        let start = self.point(span.start as usize);
        let end = self.point(span.end as usize);
        Location {
            place: Place {
                line: start.line,
                column: start.column,
                end_line: end.line,
                end_column: end.column,
            },
            start: start.offset,
            end: end.offset,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_cut_anywhere_locates_as_the_whole_does() {
        let text = "é\r\nab\rc\n".repeat(100) + "öx";
        let last = |text: &str| Span::new(text.len() - 1, text.len());
        let whole = Lines::new(&text, Point::START);
        let expected = whole.locate(last(&text));
        assert_eq!((expected.place.line, expected.place.column), (301, 2));
        assert_eq!(&text[expected.range()], "x");
        for (cut, _) in text.char_indices() {
            let piece = Lines::new(&text[cut..], whole.point(cut));
            assert_eq!(piece.locate(last(piece.text())), expected);
        }
    }
}
