//! How a file is packed. Its name says whether to look at it, and its content how to read it.

mod archive;
mod compression;
pub(super) mod tar;
pub(super) mod zip;

pub(super) use archive::Archive;

use crate::document::input::{Failed, Stream, unpacked_name};
use crate::games::Conventions;
use compression::Compression;
use std::io::{Cursor, Read};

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

pub fn is_packed_name(name: &str) -> bool {
    let unpacked = unpacked_name(name);
    unpacked.len() < name.len() || is_archive_name(&unpacked)
}

fn is_archive_name(name: &str) -> bool {
    ARCHIVES.iter().any(|extension| name.ends_with(extension))
}

/// Whether a file in a folder or an archive is one to read.
pub(super) fn may_hold_records(name: &str) -> bool {
    let unpacked = unpacked_name(name);
    let is_of_a_game = |(_, extension)| Conventions::all_extensions().contains(&extension);
    unpacked.rsplit_once('.').is_some_and(is_of_a_game) || is_archive_name(&unpacked)
}

/// Tells the packing from the first bytes, and gives the stream back whole, with any error in its
/// place.
pub(super) fn peek(mut stream: Stream<'_>) -> (Packing, Stream<'_>) {
    let mut head = Vec::with_capacity(tar::BLOCK);
    if let Err(error) = stream
        .by_ref()
        .take(tar::BLOCK as u64)
        .read_to_end(&mut head)
    {
        stream = Box::new(Failed(error));
    }
    (packing_of(&head), Box::new(Cursor::new(head).chain(stream)))
}

fn packing_of(head: &[u8]) -> Packing {
    match head {
        // A tar archive starts with a file's name, which may look like any signature.
        _ if tar::is_header(head) => Packing::Tar,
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
