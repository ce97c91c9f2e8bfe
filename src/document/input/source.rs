//! A named stream of bytes, wherever it comes from.

use super::SourceFile;
use std::io::{self, Read};

/// The extensions of one compressed file. Those that kifu can't unpack are here so that it names
/// them.
const COMPRESSED: [&str; 9] = [
    ".gz", ".bz2", ".xz", ".zst", ".br", ".lz", ".lz4", ".lzma", ".z",
];

pub type Stream<'a> = Box<dyn Read + Send + 'a>;
pub type Sources<'a> = Box<dyn Iterator<Item = Source<'a>> + Send + 'a>;

pub struct Source<'a> {
    pub origin: SourceFile,
    /// The bytes, or why they can't be read.
    pub stream: Result<Stream<'a>, String>,
}

impl<'a> Source<'a> {
    /// One stream, which is not packed.
    pub fn only(name: &str, stream: impl Read + Send + 'a) -> Sources<'a> {
        let (origin, stream) = (SourceFile::named(name), Ok(Box::new(stream) as Stream));
        Box::new(std::iter::once(Source { origin, stream }))
    }
}

/// A file's name in lower case, without the extensions of compression.
pub fn unpacked_name(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    let mut stem = name.as_str();
    while let Some(shorter) = COMPRESSED
        .iter()
        .find_map(|extension| stem.strip_suffix(extension))
    {
        stem = shorter;
    }
    stem.to_owned()
}

/// An error in plain words, without the system's number for it.
pub fn describe(error: &io::Error) -> String {
    if error.kind() == io::ErrorKind::UnexpectedEof {
        return "the packed data ends early; the file was cut off".to_owned();
    }
    let text = error.to_string();
    let mut words = text.split(" (os error").next().unwrap_or_default().chars();
    words
        .next()
        .into_iter()
        .flat_map(char::to_lowercase)
        .chain(words)
        .collect()
}

/// The rest of a stream that has failed.
pub struct Failed(pub io::Error);

impl Read for Failed {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(self.0.kind(), self.0.to_string()))
    }
}
