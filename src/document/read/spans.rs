//! Where each move of a record stands in its file's text.

use super::CheckedRecord;
use crate::check::trail::is_line_comment;
use crate::diagnostic::MovePath;
use crate::syntax::EventKind;
use std::ops::Range;

/// A line whose `)` is yet to come.
struct OpenLine {
    /// The place after its last move so far.
    path: MovePath,
    /// How many variations its last move has, and how many stand before its next.
    variations: [usize; 2],
    /// It holds more than `%` comments, and so is a line of the tree.
    is_real: bool,
    is_early: bool,
}

impl CheckedRecord<'_> {
    /// Each move's path and its bytes, in the order of the text. The bytes are counted as for
    /// [`Diagnostic::range`](crate::Diagnostic::range).
    ///
    /// ```
    /// let text = "[Game \"Bushi\"] 1. e1:e3 (1. d2-d3) *";
    /// let file = kifu::RecordFile::from_text(text)?;
    /// let spans = file.with_original(0, |record| record.move_spans());
    /// assert_eq!(&text[spans[1].1.clone()], "d2-d3");
    /// assert!(!spans[1].0.is_main_line());
    /// # Ok::<(), kifu::ReadError>(())
    /// ```
    pub fn move_spans(&self) -> Vec<(MovePath, Range<usize>)> {
        let open = |path, is_early| OpenLine {
            path,
            variations: [0; 2],
            is_real: false,
            is_early,
        };
        let (mut spans, mut outer) = (Vec::new(), Vec::new());
        let mut line = open(MovePath::START, false);
        for (index, &event) in self.parsed.events.iter().enumerate() {
            match event.kind {
                EventKind::Open => {
                    let played = line.path.played();
                    let is_early = played == 0 || self.parsed.is_early_variation(index);
                    let replaced = line.path.with_played(played - usize::from(!is_early));
                    let path = replaced.into_variation(line.variations[usize::from(is_early)]);
                    outer.push(std::mem::replace(
                        &mut line,
                        open(path.with_played(0), is_early),
                    ));
                }
                EventKind::Close => {
                    let Some(parent) = outer.pop() else { break };
                    let closed = std::mem::replace(&mut line, parent);
                    line.variations[usize::from(closed.is_early)] += usize::from(closed.is_real);
                }
                kind if kind.is_turn() => {
                    line.path = line.path.with_played(line.path.played() + 1);
                    (line.variations, line.is_real) = ([line.variations[1], 0], true);
                    let location = self.locate_span(self.parsed.turn_span(index));
                    spans.push((line.path.clone(), location.range()));
                }
                EventKind::Setup(_) => line.is_real = true,
                kind => line.is_real |= kind.is_remark() && !is_line_comment(self.parsed, event),
            }
        }
        spans
    }
}
