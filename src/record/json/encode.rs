//! JSON values that are safe to print on a terminal.

use crate::diagnostic::words::is_unprintable;
use crate::record::Tag;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};
use std::collections::HashSet;
use std::io::{self, Write};

/// JSON must escape only the first 32 control characters, but a terminal obeys others too.
struct EscapeControls;

impl Formatter for EscapeControls {
    fn write_string_fragment<W: ?Sized + Write>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        if fragment.bytes().all(|byte| byte < 0x7f) {
            return out.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|character| match character {
            _ if is_unprintable(character) || matches!(character, '\u{2028}' | '\u{2029}') => {
                write!(out, "\\u{:04x}", u32::from(character))
            }
            _ => write!(out, "{character}"),
        })
    }
}

/// Appends JSON that is safe for a terminal.
pub fn write_value(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    value
        .serialize(&mut Serializer::with_formatter(out, EscapeControls))
        .expect("kifu's maps have strings for keys");
}

/// Appends a value as one line of JSON, with its control characters escaped.
pub fn write_line(out: &mut Vec<u8>, value: &impl Serialize) {
    write_value(out, value);
    out.push(b'\n');
}

/// Tags as an object that has the first value of each name.
#[derive(Default)]
pub struct TagMap<'a>(pub &'a [Tag]);

impl TagMap<'_> {
    pub fn firsts(&self) -> impl Iterator<Item = &Tag> {
        const FEW: usize = 32;
        let mut seen = None::<HashSet<String>>;
        let is_first = move |(index, tag): &(usize, &Tag)| match self.0.len() {
            ..FEW => !self.0[..*index].iter().any(|earlier| earlier.is(&tag.name)),
            _ => seen
                .get_or_insert_default()
                .insert(tag.name.as_str().to_ascii_lowercase()),
        };
        self.0
            .iter()
            .enumerate()
            .filter(is_first)
            .map(|(_, tag)| tag)
    }
}

impl Serialize for TagMap<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(
            self.firsts()
                .map(|tag| (tag.name.as_str(), tag.value.as_str())),
        )
    }
}
