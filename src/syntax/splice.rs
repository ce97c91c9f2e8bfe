//! Replacing parts of a text.

use std::ops::Range;

/// A range of a text, and what takes its place.
pub type Splice = (Range<usize>, String);

/// The text with the splices made. They are in order.
pub fn spliced(text: &str, splices: &[Splice]) -> String {
    let (mut out, mut from) = (String::with_capacity(text.len()), 0);
    for (range, new) in splices {
        out.extend([&text[from..range.start.max(from)], new]);
        from = range.end.max(from);
    }
    out + &text[from..]
}
