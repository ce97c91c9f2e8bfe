//! Finding the records in a JSON array or in JSON lines, without parsing them.

use crate::diagnostic::Span;
use crate::syntax::{NESTING_LIMIT, RECORD_LIMIT};

/// JSON spells out routes and positions, so a record may be larger than its text may.
const SIZE_LIMIT: usize = 4 * RECORD_LIMIT;
/// Each variation is a list of objects in a list of objects.
const DEPTH_LIMIT: usize = 4 * NESTING_LIMIT + 8;

/// What stands where a record should.
#[derive(Clone, Copy, Debug)]
pub enum Value {
    Text(Span),
    TooLarge(Span),
    TooDeep(Span),
    /// Not a record, but a fault in what surrounds them.
    Fault(Span, &'static str),
}

#[derive(Default)]
pub(super) struct JsonCutter {
    /// How far the text has been scanned.
    at: usize,
    values: Vec<Value>,
    current: Option<Current>,
    in_array: bool,
    saw_array: bool,
    needs_comma: bool,
}

#[derive(Clone, Copy, Default)]
struct Current {
    start: usize,
    depth: usize,
    deepest: usize,
    in_string: bool,
    lines: usize,
    /// It has been refused, and is only being skipped.
    refused: bool,
}

impl JsonCutter {
    pub fn is_array(&self) -> bool {
        self.saw_array
    }

    /// The length of a chunk and its values, once there is one. `text` starts after the last chunk.
    pub fn cut(&mut self, text: &str, at_end: bool) -> Option<(usize, Vec<Value>)> {
        // Telling a new line's record from a nested object takes a few bytes of lookahead.
        let limit = if at_end {
            text.len()
        } else {
            text.len().saturating_sub(16)
        };
        while self.at < limit {
            match self.current {
                Some(current) => self.scan_value(text.as_bytes(), limit, current),
                None => self.scan_gap(text.as_bytes()[self.at]),
            }
        }
        if at_end {
            if let Some(current) = self.current {
                self.finish(current, text.trim_end().len().max(current.start));
            } else if self.in_array {
                self.values.push(Value::Fault(
                    Span::new(text.len(), text.len()),
                    "the file ends before the array's `]`",
                ));
            }
            self.in_array = false;
        }
        if let Some(current) = self
            .current
            .as_mut()
            .filter(|current| !current.refused && self.at - current.start > SIZE_LIMIT)
        {
            self.values
                .push(Value::TooLarge(Span::new(current.start, current.start)));
            current.refused = true;
        }
        let end = match self.current {
            _ if at_end => text.len(),
            Some(current) if !current.refused => current.start,
            _ => text.floor_char_boundary(self.at),
        };
        if end == 0 && self.values.is_empty() {
            return None;
        }
        self.at = self.at.saturating_sub(end);
        self.current
            .iter_mut()
            .for_each(|current| current.start = 0);
        Some((end, std::mem::take(&mut self.values)))
    }

    fn scan_gap(&mut self, byte: u8) {
        let here = Span::new(self.at, self.at);
        match byte {
            b' ' | b'\t' | b'\n' | b'\r' => {}
            b'[' if !self.in_array => {
                (self.in_array, self.saw_array, self.needs_comma) = (true, true, false)
            }
            b']' if self.in_array => self.in_array = false,
            b',' if self.in_array && self.needs_comma => self.needs_comma = false,
            _ => {
                if self.in_array && self.needs_comma && byte == b'{' {
                    self.values
                        .push(Value::Fault(here, "a `,` is missing before this record"));
                }
                let depth = usize::from(byte == b'{' || byte == b'[');
                self.current = Some(Current {
                    start: self.at,
                    depth,
                    in_string: byte == b'"',
                    ..Current::default()
                });
            }
        }
        self.at += 1;
    }

    fn scan_value(&mut self, text: &[u8], limit: usize, mut current: Current) {
        while self.at < limit {
            let byte = text[self.at];
            self.at += 1;
            match byte {
                b'\n' => {
                    // A line that was cut short must not take the next record with it.
                    let next = &text[self.at..];
                    let is_new_record = next.starts_with(b"{\"version\"")
                        || next.starts_with(b"{") && current.lines == 0 && !self.in_array;
                    if current.depth == 0 || is_new_record {
                        self.finish(current, self.at - 1);
                        self.needs_comma = false;
                        return;
                    }
                    current.in_string = false;
                    current.lines += 1;
                }
                b'\\' if current.in_string => {
                    self.at += usize::from(matches!(text.get(self.at), Some(b'"' | b'\\')))
                }
                b'"' => current.in_string = !current.in_string,
                _ if current.in_string => {}
                b'{' | b'[' => {
                    current.depth += 1;
                    current.deepest = current.deepest.max(current.depth);
                }
                b'}' | b']' if current.depth == 1 => return self.finish(current, self.at),
                b'}' | b']' if current.depth > 1 => current.depth -= 1,
                b',' | b']' if current.depth == 0 && self.in_array => {
                    self.at -= 1;
                    return self.finish(current, self.at);
                }
                _ => {}
            }
        }
        self.current = Some(current);
    }

    fn finish(&mut self, current: Current, end: usize) {
        let span = Span::new(current.start, end);
        if !current.refused {
            self.values.push(if current.deepest > DEPTH_LIMIT {
                Value::TooDeep(span)
            } else {
                Value::Text(span)
            });
        }
        self.current = None;
        self.needs_comma = true;
    }
}
