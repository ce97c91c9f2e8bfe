//! Cells of a table that a spreadsheet shows as text, and never runs as a formula.

use std::borrow::Cow;

/// What a spreadsheet takes for "text follows".
const GUARD: char = '\'';

/// A spreadsheet that expects another delimiter than the comma starts a new cell after these.
const SEPARATORS: [char; 4] = [';', '\t', '\n', '\r'];

const FORMULA_SIGNS: [char; 4] = ['=', '+', '-', '@'];

/// `value` as a cell. A quote goes wherever a formula could start: before the value, or after a
/// semicolon, a tab or a line break in it.
pub fn text_cell(value: &str) -> Cow<'_, str> {
    let start = needs_guard(value).then_some(0);
    let mut places = start.into_iter().chain(inner_formulas(value)).peekable();
    if places.peek().is_none() {
        return Cow::Borrowed(value);
    }
    let (mut cell, mut copied) = (String::new(), 0);
    for at in places {
        cell += &value[copied..at];
        cell.push(GUARD);
        copied = at;
    }
    Cow::Owned(cell + &value[copied..])
}

/// The value that [`text_cell`] made this cell of.
pub fn cell_value(cell: &str) -> Cow<'_, str> {
    let (mut value, mut copied) = (String::new(), 0);
    for at in inner_formulas(cell).filter(|&at| cell[at..].starts_with(GUARD)) {
        value += &cell[copied..at];
        copied = at + GUARD.len_utf8();
    }
    let value = match copied {
        0 => Cow::Borrowed(cell),
        _ => Cow::Owned(value + &cell[copied..]),
    };
    match value.strip_prefix(GUARD) {
        Some(rest) if needs_guard(rest) => Cow::Owned(rest.to_owned()),
        _ => value,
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
    bare.starts_with(['\t', '\r']) || (word.len() > 1 && word.starts_with(FORMULA_SIGNS))
}

/// The offsets, each just after a separator, at which a formula would start. Quotes and spaces
/// before its sign are passed over.
fn inner_formulas(text: &str) -> impl Iterator<Item = usize> {
    let is_padding = |character: char| {
        [GUARD, '"'].contains(&character)
            || character.is_whitespace() && !SEPARATORS.contains(&character)
    };
    let starts = text.match_indices(SEPARATORS).map(|(at, _)| at + 1);
    starts.filter(move |&at| {
        let word = text[at..].trim_start_matches(is_padding);
        let after_sign = word.strip_prefix(FORMULA_SIGNS);
        after_sign.is_some_and(|rest| !rest.trim_start().is_empty())
    })
}

#[cfg(test)]
mod tests {
    use super::{cell_value, text_cell};

    #[test]
    fn only_what_could_be_a_formula_is_guarded() {
        for formula in ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\tx", "'=1"] {
            assert_eq!(text_cell(formula), format!("'{formula}"));
        }
        for separator in [";", "\t", "\n", "\r", "\r\n"] {
            for formula in ["=1+1", " @A1", "'-2", "\"+3\""] {
                let value = format!("a{separator}{formula}");
                assert_eq!(text_cell(&value), format!("a{separator}'{formula}"));
            }
        }
        for text in ["", "-", "1-0", "'t Hart", "a=b", "a; b", "a; -", "a;'t"] {
            assert_eq!(text_cell(text), text);
            assert_eq!(cell_value(text), text);
        }
    }

    #[test]
    fn every_value_comes_back_from_its_cell() {
        let characters: Vec<char> = "';\t\n\r =-\"aé".chars().collect();
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let length = rng.usize(..8);
            let value: String = (0..length)
                .filter_map(|_| rng.choice(&characters))
                .collect();
            assert_eq!(cell_value(&text_cell(&value)), value);
        }
    }
}
