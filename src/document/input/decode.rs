//! A stream of bytes to text, whatever its encoding.

use super::guess::guess_encoding;
use super::{BLOCK, Text, describe, sniff};
use crate::syntax::boundary;
use encoding_rs::{CoderResult, Encoding, UTF_8, WINDOWS_1252};
use std::io::Read;

enum Mode {
    /// Nothing has been read yet. The user may have named the encoding.
    Undecided(Option<&'static Encoding>),
    /// UTF-8 wherever it is valid, record by record.
    Detect,
    Fixed(encoding_rs::Decoder),
}

pub(super) struct Decoder<'a> {
    reader: Box<dyn Read + Send + 'a>,
    mode: Mode,
    /// Bytes that are read but not decoded yet.
    bytes: Vec<u8>,
    /// The encoding of the records that are not UTF-8, once one has come.
    pub guess: Option<&'static Encoding>,
    /// What the user has named for the records that are not UTF-8.
    named: Option<&'static Encoding>,
    has_seen_utf8: bool,
    pub at_end: bool,
    /// Why the stream ended early.
    pub trouble: Option<String>,
}

impl<'a> Decoder<'a> {
    pub fn new(reader: Box<dyn Read + Send + 'a>, encoding: Option<&'static Encoding>) -> Self {
        Decoder {
            reader,
            mode: Mode::Undecided(encoding),
            bytes: Vec::new(),
            guess: None,
            named: None,
            has_seen_utf8: false,
            at_end: false,
            trouble: None,
        }
    }

    /// Ends the stream early.
    pub fn give_up(&mut self, trouble: impl Into<String>) {
        (self.at_end, self.trouble) = (true, Some(trouble.into()));
    }

    /// Adds about a block of text.
    pub fn fill(&mut self, text: &mut Text) {
        self.bytes.reserve(BLOCK);
        let mut block = self.reader.by_ref().take(BLOCK as u64);
        match block.read_to_end(&mut self.bytes) {
            Ok(length) => self.at_end = length < BLOCK,
            Err(error) => self.give_up(describe(&error)),
        }
        if let Mode::Undecided(given) = self.mode {
            self.decide(given, text);
        }
        let used = match &mut self.mode {
            Mode::Fixed(decoder) => decode_fixed(decoder, &self.bytes, self.at_end, text),
            _ => self.detect(text),
        };
        self.bytes.drain(..used);
    }

    fn decide(&mut self, given: Option<&'static Encoding>, text: &mut Text) {
        // A mark overrules an older encoding that the user names, and the byte order of UTF-16.
        let bom = Encoding::for_bom(&self.bytes).filter(|&(marked, _)| {
            given.is_none_or(|given| {
                given == marked || given.is_single_byte() || is_wide(given) && is_wide(marked)
            })
        });
        let encoding = bom
            .map(|(marked, _)| marked)
            .or(given)
            .or_else(|| sniff::utf16(&self.bytes));
        if let Some(what) = sniff::binary(&self.bytes, encoding.is_some_and(is_wide)) {
            self.give_up(format!("this is {what}, not a game record"));
            self.bytes.clear();
        } else if let Some((_, length)) = bom {
            text.bom = true;
            self.bytes.drain(..length);
        }
        self.has_seen_utf8 = text.bom;
        // One flag serves all inputs, so it must not garble those that are UTF-8.
        self.named = given
            .filter(|_| !encoding.is_some_and(is_wide))
            .filter(|encoding| encoding.is_single_byte());
        let is_fixed =
            |&encoding: &_| self.named.is_none() && (encoding != UTF_8 || given.is_some());
        self.mode = match encoding.filter(is_fixed) {
            Some(encoding) => Mode::Fixed(encoding.new_decoder_without_bom_handling()),
            None => Mode::Detect,
        };
    }

    /// Returns how many bytes it used.
    fn detect(&mut self, text: &mut Text) -> usize {
        let bytes = std::mem::take(&mut self.bytes);
        let used = match simdutf8::compat::from_utf8(&bytes) {
            Ok(valid) => self.push_utf8(valid, text),
            Err(error) if error.error_len().is_none() && !self.at_end => self.push_utf8(
                simdutf8::basic::from_utf8(&bytes[..error.valid_up_to()]).unwrap_or_default(),
                text,
            ),
            Err(_) => self.push_records(&bytes, text),
        };
        self.bytes = bytes;
        used
    }

    fn push_utf8(&mut self, valid: &str, text: &mut Text) -> usize {
        if !valid.is_ascii() {
            self.has_seen_utf8 = true;
            text.switch(UTF_8, None);
        }
        text.string.push_str(valid);
        valid.len()
    }

    fn push_records(&mut self, bytes: &[u8], text: &mut Text) -> usize {
        let mut records = Vec::new();
        let mut rest = bytes;
        while let Some(head) = rest.get(1..).and_then(boundary::next_record) {
            let record;
            (record, rest) = rest.split_at(head + 1);
            records.push(record);
        }
        // The last record waits for its end, unless it is a very long one.
        if self.at_end || rest.len() > BLOCK {
            let length = if self.at_end {
                rest.len()
            } else {
                rest.iter()
                    .rposition(u8::is_ascii)
                    .map_or(rest.len(), |at| at + 1)
            };
            records.push(&rest[..length]);
        }
        if self.named.or(self.guess).is_none() && !records.iter().all(|one| self.is_utf8(one)) {
            match guess_encoding(bytes, &mut self.reader) {
                Ok(guess) => self.guess = Some(guess),
                Err(error) => self.give_up(describe(&error)),
            }
        }
        for record in &records {
            self.push_record(record, text);
        }
        records.iter().map(|record| record.len()).sum()
    }

    /// Whether a record is UTF-8. With no encoding named, it may have a few stray bytes.
    fn is_utf8(&self, bytes: &[u8]) -> bool {
        let (mut valid, mut invalid) = (0, 0);
        for chunk in bytes.utf8_chunks() {
            valid += chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
            invalid += usize::from(!chunk.invalid().is_empty());
        }
        match self.named {
            Some(_) => invalid == 0,
            None => valid >= invalid,
        }
    }

    fn push_mostly_utf8(&mut self, bytes: &[u8], text: &mut Text) {
        const DOUBT: &str =
            "this byte is not UTF-8 like the text around it; it is read as windows-1252";
        for chunk in bytes.utf8_chunks() {
            self.push_utf8(chunk.valid(), text);
            if !chunk.invalid().is_empty() {
                text.switch(WINDOWS_1252, Some(DOUBT.to_owned()));
                text.string += &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0;
            }
        }
    }

    fn push_record(&mut self, bytes: &[u8], text: &mut Text) {
        let Some(encoding) = self.named.or(self.guess).filter(|_| !self.is_utf8(bytes)) else {
            return self.push_mostly_utf8(bytes, text);
        };
        let (decoded, is_damaged) = encoding.decode_without_bom_handling(bytes);
        let name = encoding.name();
        let doubt = if self.has_seen_utf8 && self.named.is_none() {
            Some(format!(
                "this record is not UTF-8 like others in the file; it is read as {name}"
            ))
        } else {
            is_damaged
                .then(|| format!("some of these bytes are not {name}, and are read as U+FFFD"))
        };
        text.switch(encoding, doubt);
        text.string.push_str(&decoded);
    }
}

/// Whether it has other bytes for ASCII, as UTF-16 has.
fn is_wide(encoding: &'static Encoding) -> bool {
    !encoding.is_ascii_compatible()
}

fn decode_fixed(
    decoder: &mut encoding_rs::Decoder,
    bytes: &[u8],
    last: bool,
    text: &mut Text,
) -> usize {
    let mut decoded = String::with_capacity(
        decoder
            .max_utf8_buffer_length(bytes.len())
            .unwrap_or(4 * BLOCK),
    );
    let (result, used, damaged) = decoder.decode_to_string(bytes, &mut decoded, last);
    debug_assert_eq!(result, CoderResult::InputEmpty);
    let encoding = decoder.encoding();
    if !damaged {
        if !decoded.is_empty() {
            text.switch(encoding, None);
            text.string.push_str(&decoded);
        }
        return used;
    }
    for piece in decoded.split_inclusive(char::REPLACEMENT_CHARACTER) {
        let sound = piece.strip_suffix(char::REPLACEMENT_CHARACTER);
        text.switch(encoding, None);
        text.string.push_str(sound.unwrap_or(piece));
        if sound.is_some() {
            let doubt = format!(
                "these bytes are not {}, and are read as U+FFFD",
                encoding.name()
            );
            text.switch(encoding, Some(doubt));
            text.string.push(char::REPLACEMENT_CHARACTER);
        }
    }
    used
}

#[cfg(test)]
mod tests {
    use super::*;
    use encoding_rs::{UTF_16BE, WINDOWS_1251};

    fn decode(bytes: &[u8], encoding: Option<&'static Encoding>) -> Text {
        let mut decoder = Decoder::new(Box::new(bytes), encoding);
        let mut text = Text::default();
        while !decoder.at_end {
            decoder.fill(&mut text);
        }
        assert_eq!(decoder.trouble, None);
        text
    }

    fn written_back(text: &Text) -> Result<Vec<u8>, crate::document::input::Unencodable> {
        let mut bytes = Vec::new();
        if text.bom {
            crate::document::input::encode("\u{feff}", text.encoding(), &mut bytes)?;
        }
        text.encode(&mut bytes).map(|()| bytes)
    }

    fn first_doubt(text: &Text) -> Option<usize> {
        text.doubt(0..text.string.len()).map(|(at, _)| at)
    }

    #[test]
    fn a_character_may_lie_across_two_blocks() {
        for before in BLOCK - 3..=BLOCK {
            let source = " ".repeat(before) + "{武士} 1. e1xe3 *";
            let text = decode(source.as_bytes(), None);
            assert!(text.string == source);
            assert_eq!(first_doubt(&text), None);
        }
    }

    #[test]
    fn a_mark_decides_the_byte_order_and_is_written_back() {
        let source = "\u{feff}[White \"Иван\"] 1. c3-d4 *";
        let bytes: Vec<u8> = source.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let text = decode(&bytes, Some(encoding_rs::UTF_16LE));
        assert_eq!(Some(&*text.string), source.strip_prefix('\u{feff}'));
        assert_eq!(text.encoding(), UTF_16BE);
        assert_eq!(written_back(&text).unwrap(), bytes);
    }

    #[test]
    fn a_stray_byte_in_utf8_is_doubted_and_kept() {
        let bytes = ["{é é ".as_bytes(), b"\xe9} 1. 32-28 *"].concat();
        let text = decode(&bytes, None);
        assert_eq!(text.string, "{é é é} 1. 32-28 *");
        assert_eq!(first_doubt(&text), Some("{é é ".len()));
        assert_eq!(written_back(&text).unwrap(), bytes);
    }

    #[test]
    fn bytes_that_the_named_encoding_lacks_are_never_written_back() {
        let bytes = b"{\xc8\xe2\xe0\xed} 1. c3-d4 *";
        assert_eq!(
            decode(bytes, Some(WINDOWS_1251)).string,
            "{Иван} 1. c3-d4 *"
        );
        let damaged = decode(bytes, Some(UTF_8));
        assert_eq!(first_doubt(&damaged), Some(1));
        assert!(written_back(&damaged).is_err());
    }
}
