//! One row split into cells. The `csv` crate would let an unclosed quote take the rows after it.

use std::borrow::Cow;

const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub struct Row<'a> {
    /// `None` if a quote is left open. The row is then its first line alone.
    pub cells: Option<Vec<Cow<'a, str>>>,
    /// In bytes, with its line end.
    pub length: usize,
    /// More text could change how it is read.
    pub may_go_on: bool,
}

impl Row<'_> {
    /// The row with which `text` starts.
    pub fn first(text: &str, delimiter: char) -> Row<'_> {
        let mut cells = Vec::new();
        let mut rest = text;
        loop {
            let (cell, after) = match first_cell(rest, delimiter) {
                Ok(found) => found,
                Err(open) => {
                    return Row {
                        cells: None,
                        length: first_line(text).len(),
                        may_go_on: open == OpenQuote::ToTheEnd,
                    };
                }
            };
            cells.push(cell);
            let Some(next) = after.strip_prefix(delimiter) else {
                let length = text.len() - after.len() + first_line(after).len();
                return Row {
                    cells: Some(cells),
                    length,
                    may_go_on: length == text.len(),
                };
            };
            rest = next;
        }
    }

    pub fn is_blank(&self) -> bool {
        let cells = self.cells.as_ref();
        cells.is_some_and(|cells| cells.iter().all(|cell| cell.trim().is_empty()))
    }
}

#[derive(PartialEq)]
enum OpenQuote {
    ToTheEnd,
    /// The next quote is on a later line, and ends no cell.
    ToAnotherRow,
}

/// With its line end.
pub fn first_line(text: &str) -> &str {
    match text.find(LINE_ENDS) {
        Some(at) if text[at..].starts_with("\r\n") => &text[..at + 2],
        Some(at) => &text[..=at],
        None => text,
    }
}

/// A cell's value, and the text from its delimiter or line end on.
fn first_cell(text: &str, delimiter: char) -> Result<(Cow<'_, str>, &str), OpenQuote> {
    let ends = [delimiter, '\n', '\r'];
    if let Some(quoted) = text.trim_start_matches(' ').strip_prefix('"') {
        let close = closing_quote(quoted).ok_or(OpenQuote::ToTheEnd)?;
        let after = quoted[close + 1..].trim_start_matches(' ');
        if after.is_empty() || after.starts_with(ends) {
            return Ok((quoted[..close].replace("\"\"", "\"").into(), after));
        }
        if quoted[..close].contains(LINE_ENDS) {
            return Err(OpenQuote::ToAnotherRow);
        }
        // The quotes of `"Big" Open` are the value's own.
    }
    let (cell, after) = text.split_at(text.find(ends).unwrap_or(text.len()));
    Ok((cell.into(), after))
}

fn closing_quote(text: &str) -> Option<usize> {
    let mut at = 0;
    loop {
        at += text[at..].find('"')?;
        if !text[at + 1..].starts_with('"') {
            return Some(at);
        }
        at += 2;
    }
}
