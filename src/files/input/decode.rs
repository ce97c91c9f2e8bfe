//! A stream of bytes to text, whatever its encoding.

use super::legacy::Legacy;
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
    legacy: Option<Legacy>,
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
            legacy: None,
            has_seen_utf8: false,
            at_end: false,
            trouble: None,
        }
    }

    /// Adds about a block of text.
    pub fn fill(&mut self, text: &mut Text) {
        self.bytes.reserve(BLOCK);
        match self
            .reader
            .by_ref()
            .take(BLOCK as u64)
            .read_to_end(&mut self.bytes)
        {
            Ok(length) => self.at_end = length < BLOCK,
            Err(error) => (self.at_end, self.trouble) = (true, Some(describe(&error))),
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
        let bom = Encoding::for_bom(&self.bytes).filter(|(marked, _)| {
            given.is_none_or(|given| {
                given == *marked || !given.is_ascii_compatible() && !marked.is_ascii_compatible()
            })
        });
        let encoding = bom
            .map(|(marked, _)| marked)
            .or(given)
            .or_else(|| sniff::utf16(&self.bytes));
        let is_wide = encoding.is_some_and(|encoding| !encoding.is_ascii_compatible());
        if let Some(what) = sniff::binary(&self.bytes, is_wide) {
            (self.at_end, self.trouble) =
                (true, Some(format!("this is {what}, not a game record")));
            self.bytes.clear();
        } else if let Some((_, length)) = bom {
            text.bom = true;
            self.bytes.drain(..length);
        }
        self.has_seen_utf8 = text.bom;
        self.mode = match encoding.filter(|&encoding| encoding != UTF_8 || given.is_some()) {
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
        let legacy = self.legacy.get_or_insert_with(Legacy::new);
        records
            .iter()
            .filter(|record| !is_mostly_utf8(record))
            .for_each(|record| legacy.observe(record));
        for record in &records {
            self.push_record(record, text);
        }
        records.iter().map(|record| record.len()).sum()
    }

    fn push_record(&mut self, bytes: &[u8], text: &mut Text) {
        let Some(legacy) = self.legacy.as_ref().filter(|_| !is_mostly_utf8(bytes)) else {
            for chunk in bytes.utf8_chunks() {
                self.push_utf8(chunk.valid(), text);
                if !chunk.invalid().is_empty() {
                    text.switch(
                        WINDOWS_1252,
                        Some("this byte is not UTF-8 like the text around it; it is read as windows-1252".to_owned()),
                    );
                    text.string
                        .push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
                }
            }
            return;
        };
        let (encoding, mut doubt) = legacy.judge(bytes);
        if self.has_seen_utf8 {
            doubt = Some(format!(
                "this record is not UTF-8 like others in the file; it is read as {}",
                encoding.name()
            ));
        }
        text.switch(encoding, doubt);
        text.string
            .push_str(&encoding.decode_without_bom_handling(bytes).0);
    }
}

/// Text in an older encoding is valid UTF-8 only here and there, by chance.
fn is_mostly_utf8(bytes: &[u8]) -> bool {
    let (mut valid, mut invalid) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        valid += chunk.valid().bytes().filter(|&byte| byte >= 0xc0).count();
        invalid += usize::from(!chunk.invalid().is_empty());
    }
    valid >= invalid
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
    for piece in
        decoded.split_inclusive(|character| damaged && character == char::REPLACEMENT_CHARACTER)
    {
        let sound = piece
            .strip_suffix(char::REPLACEMENT_CHARACTER)
            .filter(|_| damaged);
        text.switch(encoding, None);
        text.string.push_str(sound.unwrap_or(piece));
        if sound.is_some() {
            text.switch(
                encoding,
                Some(format!(
                    "these bytes are not {}, and are read as U+FFFD",
                    encoding.name()
                )),
            );
            text.string.push(char::REPLACEMENT_CHARACTER);
        }
    }
    used
}
