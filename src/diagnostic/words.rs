//! Small helpers for wording messages.

use std::borrow::Cow;

/// `1 ply`, `2 plies`.
pub fn count(number: usize, noun: &str) -> String {
    match (number, noun) {
        (1, _) => format!("1 {noun}"),
        (_, "ply") => format!("{} plies", grouped(number)),
        _ => format!("{} {noun}s", grouped(number)),
    }
}

/// `3 records in 2 files: 2 valid, 1 invalid; 90 plies`. A single file isn't counted.
pub fn check_summary(files: usize, records: usize, valid: usize, plies: usize) -> String {
    let files = match files {
        0 | 1 => String::new(),
        _ => format!(" in {}", count(files, "file")),
    };
    let invalid = match records - valid {
        0 => String::new(),
        invalid => format!(", {} invalid", grouped(invalid)),
    };
    let (records, plies) = (count(records, "record"), count(plies, "ply"));
    format!(
        "{records}{files}: {} valid{invalid}; {plies}",
        grouped(valid)
    )
}

/// `22,621`
pub fn grouped(number: usize) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

/// `a`, `a or b`, `a, b or c`. A long list is cut short.
pub fn list(items: impl IntoIterator<Item = impl AsRef<str>>, conjunction: &str) -> String {
    const MOST: usize = 8;
    let mut items: Vec<String> = items
        .into_iter()
        .map(|item| item.as_ref().to_owned())
        .collect();
    if items.len() > MOST + 1 {
        let others = items.len() - MOST;
        items.truncate(MOST);
        items.push(format!("{others} more"));
    }
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// The start of a user's text, short enough for a message.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    const MOST: usize = 60;
    match text.char_indices().nth(MOST) {
        Some((cut, _)) => format!("{}...", &text[..cut]).into(),
        None => text.into(),
    }
}

/// The words of a text, one space apart.
pub(crate) fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A user's text in backquotes, on one line.
pub fn quoted(text: &str) -> String {
    format!("`{}`", excerpt(text).replace(['\n', '\r'], " "))
}

/// Whether a terminal would act on the character, or reorder the text around it.
pub fn is_unprintable(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// A user's text on one line, with a visible sign for each character that a terminal would obey.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    text.chars().map(printable_char).collect::<String>().into()
}

/// A visible sign for a control character, and any other character as it is.
pub fn printable_char(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match character {
        '\t' | '\n' | '\r' => ' ',
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + character as u32).unwrap_or('?'),
        _ if is_unprintable(character) => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// Displays a value as its `name()`.
macro_rules! display_by_name {
    ($type:ty) => {
        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}
pub(crate) use display_by_name;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_list_is_cut_short_but_never_by_one_item() {
        let numbers = |last: u32| list((1..=last).map(|number| number.to_string()), "or");
        assert_eq!(numbers(9), "1, 2, 3, 4, 5, 6, 7, 8 or 9");
        assert_eq!(numbers(10), "1, 2, 3, 4, 5, 6, 7, 8 or 2 more");
    }

    #[test]
    fn counts_are_grouped_in_thousands() {
        assert_eq!(count(1_002_030, "ply"), "1,002,030 plies");
    }

    #[test]
    fn what_a_terminal_would_obey_is_shown_instead() {
        assert_eq!(printable("a\x1b[2J\n\u{202e}"), "a␛[2J \u{fffd}");
    }
}
