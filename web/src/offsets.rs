//! kifu counts a text's bytes, and JavaScript its UTF-16 units.

/// How many bytes lie between two places whose counts are kept.
const STRIDE: usize = 256;

pub struct Offsets<'a> {
    text: &'a str,
    /// A place in bytes and in units, about every `STRIDE` bytes.
    known: Vec<(usize, usize)>,
}

fn units_in(text: &str) -> usize {
    match text.is_ascii() {
        true => text.len(),
        false => text.chars().map(char::len_utf16).sum(),
    }
}

impl<'a> Offsets<'a> {
    pub fn of(text: &'a str) -> Offsets<'a> {
        let (mut known, mut bytes, mut units) = (vec![(0, 0)], 0, 0);
        while bytes < text.len() {
            let end = text.ceil_char_boundary(bytes + STRIDE);
            (units, bytes) = (units + units_in(&text[bytes..end]), end);
            known.push((bytes, units));
        }
        Offsets { text, known }
    }

    pub fn in_units(&self, bytes: usize) -> usize {
        let bytes = self.text.floor_char_boundary(bytes);
        let (start, units) = self.known[self.known.partition_point(|it| it.0 <= bytes) - 1];
        units + units_in(&self.text[start..bytes])
    }

    pub fn in_bytes(&self, units: usize) -> usize {
        let (start, mut passed) = self.known[self.known.partition_point(|it| it.1 <= units) - 1];
        let found = self.text[start..].char_indices().find(|(_, character)| {
            passed += character.len_utf16();
            passed > units
        });
        found.map_or(self.text.len(), |(at, _)| start + at)
    }
}
