//! Cells of a table that a spreadsheet shows as text, and never runs as a formula.

use std::borrow::Cow;

/// What a spreadsheet takes for "text follows".
const GUARD: char = '\'';

/// `value` as a cell. Where it could start a formula, a quote goes before it.
pub fn text_cell(value: &str) -> Cow<'_, str> {
    if needs_guard(value) {
        return Cow::Owned(format!("{GUARD}{value}"));
    }
    Cow::Borrowed(value)
}

/// The value that [`text_cell`] made this cell of.
pub fn cell_value(cell: &str) -> &str {
    match cell.strip_prefix(GUARD) {
        Some(value) if needs_guard(value) => value,
        _ => cell,
    }
}

/// Appends a line of CSV, with each value as [`text_cell`] writes it.
pub fn write_row<'a>(values: impl IntoIterator<Item = &'a str>, out: &mut Vec<u8>) {
    const USUAL_ROW: usize = 512;
    let mut builder = csv::WriterBuilder::new();
    let mut writer = builder.buffer_capacity(USUAL_ROW).from_writer(out);
    let cells = values
        .into_iter()
        .map(|value| text_cell(value).into_owned());
    writer.write_record(cells).expect("memory takes any row");
}

/// Quotes of the value's own are passed over, so that `'=1` is guarded too and reads back whole.
/// A lone sign, as archives write an unknown value, is no formula.
fn needs_guard(value: &str) -> bool {
    let bare = value.trim_start_matches(GUARD);
    let word = bare.trim();
    bare.starts_with(['\t', '\r']) || (word.len() > 1 && word.starts_with(['=', '+', '-', '@']))
}

#[cfg(test)]
mod tests {
    use super::{cell_value, text_cell};

    #[test]
    fn only_what_could_be_a_formula_is_guarded() {
        for formula in ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\tx", "'=1"] {
            assert_eq!(text_cell(formula), format!("'{formula}"));
            assert_eq!(cell_value(&text_cell(formula)), formula);
        }
        for text in ["", "-", "1-0", "'t Hart", "a=b"] {
            assert_eq!(text_cell(text), text);
        }
    }
}
