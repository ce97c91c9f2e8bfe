//! How a file is packed. Its name says whether to look at it, and its content how to read it.

use super::compression::Compression;
use super::source::Stream;
use crate::games::Conventions;
use std::io::{self, Cursor, Read};

/// The extensions of one compressed file. Those that kifu can't unpack are here so that it names
/// them.
const COMPRESSED: [&str; 9] = [
    ".gz", ".bz2", ".xz", ".zst", ".br", ".lz", ".lz4", ".lzma", ".z",
];
const ARCHIVES: [&str; 14] = [
    ".zip", ".tar", ".tgz", ".tbz", ".tbz2", ".txz", ".tzst", ".7z", ".arj", ".cab", ".lha",
    ".lzh", ".rar", ".zipx",
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Packing {
    None,
    Compressed(Compression),
    Tar,
    Zip,
    /// What it is, such as `a rar archive`.
    Unsupported(&'static str),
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

pub fn is_packed_name(name: &str) -> bool {
    let unpacked = unpacked_name(name);
    unpacked.len() < name.len()
        || ARCHIVES
            .iter()
            .any(|extension| unpacked.ends_with(extension))
}

/// Whether a file in a folder or an archive is one to read.
pub(super) fn may_hold_records(name: &str) -> bool {
    let unpacked = unpacked_name(name);
    let is_of_a_game = |(_, extension)| Conventions::all_extensions().contains(&extension);
    unpacked.rsplit_once('.').is_some_and(is_of_a_game)
        || ARCHIVES
            .iter()
            .any(|extension| unpacked.ends_with(extension))
}

/// Tells the packing from the first bytes, and gives the stream back whole, with any error in its
/// place.
pub(super) fn peek(mut stream: Stream<'_>) -> (Packing, Stream<'_>) {
    let mut head = Vec::with_capacity(super::tar::BLOCK);
    if let Err(error) = stream
        .by_ref()
        .take(super::tar::BLOCK as u64)
        .read_to_end(&mut head)
    {
        stream = Box::new(Failed(error));
    }
    (packing_of(&head), Box::new(Cursor::new(head).chain(stream)))
}

fn packing_of(head: &[u8]) -> Packing {
    match head {
        // A tar archive starts with a file's name, which may look like any signature.
        _ if super::tar::is_header(head) => Packing::Tar,
        [0x1f, 0x8b, ..] => Packing::Compressed(Compression::Gzip),
        [b'B', b'Z', b'h', b'1'..=b'9', b'1' | 0x17, ..] => Packing::Compressed(Compression::Bzip2),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => Packing::Compressed(Compression::Xz),
        [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
            Packing::Compressed(Compression::Zstd)
        }
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] | [b'P', b'K', 7, 8, ..] => Packing::Zip,
        [b'R', b'a', b'r', b'!', 0x1a, ..] => Packing::Unsupported("a rar archive"),
        [b'7', b'z', 0xbc, 0xaf, ..] => Packing::Unsupported("a 7z archive"),
        [0x60, 0xea, _, 0, ..] => Packing::Unsupported("an arj archive"),
        [b'M', b'S', b'C', b'F', 0, ..] => Packing::Unsupported("a cab archive"),
        [_, _, b'-', b'l', b'h', b'0'..=b'7', b'-', ..] => Packing::Unsupported("an lha archive"),
        [0x04, 0x22, 0x4d, 0x18, ..] => Packing::Unsupported("an lz4 file"),
        [b'L', b'Z', b'I', b'P', 1, ..] => Packing::Unsupported("an lzip file"),
        [0x5d, 0, 0, ..] => Packing::Unsupported("an lzma file"),
        [0x1f, 0x9d, ..] => Packing::Unsupported("a file of `compress`"),
        _ => Packing::None,
    }
}

/// The rest of a stream that has failed.
struct Failed(io::Error);

impl Read for Failed {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::new(self.0.kind(), self.0.to_string()))
    }
}
