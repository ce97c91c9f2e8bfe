//! Asking `chardetng` for the encoding of text that is not UTF-8.

use super::{BLOCK, Failed, Stream};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use std::io::{self, Read, Seek, Write};

/// After so many letters outside ASCII, more don't change the answer.
const ENOUGH_LETTERS: usize = 32 << 10;

/// The encoding of `seen` and of the `rest` of its stream, which is read ahead and put back.
pub(super) fn guess_encoding(seen: &[u8], rest: &mut Stream) -> io::Result<&'static Encoding> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let (mut ahead, mut failure) = (spool(), None);
    let (mut bytes, mut letters) = (seen.to_vec(), 0);
    while letters < ENOUGH_LETTERS && !bytes.is_empty() {
        let unread = bytes.len();
        if failure.is_none() {
            failure = rest
                .by_ref()
                .take(BLOCK as u64)
                .read_to_end(&mut bytes)
                .err();
        }
        ahead.write_all(&bytes[unread..])?;
        // The detector is slow, so it gets only the words that need it. The last word waits for
        // its end.
        let last_space = bytes[unread..].iter().rposition(u8::is_ascii_whitespace);
        let end = last_space.map_or(unread, |at| unread + at + 1);
        let lines = bytes[..end]
            .split_inclusive(|&byte| byte == b'\n')
            .filter(|line| !line.is_ascii());
        for word in lines.flat_map(|line| line.split_inclusive(u8::is_ascii_whitespace)) {
            if str::from_utf8(word).is_err() {
                detector.feed(word, false);
                letters += word.iter().filter(|&&byte| byte >= 0xc0).count();
            }
        }
        bytes.drain(..end);
        // The stream may go on after a block that ends with a space.
        if bytes.is_empty() && end > unread {
            bytes.push(b'\n');
        }
    }
    ahead.rewind()?;
    let unread = std::mem::replace(rest, Box::new(io::empty()));
    *rest = Box::new(ahead.chain(failure.map_or(unread, |error| Box::new(Failed(error)))));
    Ok(detector.guess(Some(b"eu"), Utf8Detection::Deny))
}

/// Much text waits in a temporary file, so that memory stays flat.
#[cfg(not(target_family = "wasm"))]
fn spool() -> tempfile::SpooledTempFile {
    tempfile::spooled_tempfile(16 << 20)
}

#[cfg(target_family = "wasm")]
fn spool() -> io::Cursor<Vec<u8>> {
    io::Cursor::default()
}
