//! The members of a zip archive.

use super::archive::{Content, Index, Member, is_hidden};
use super::compression::Compression;
use crate::document::input::Stream;
use flate2::CrcReader;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use zip::CompressionMethod;
use zip::read::{ArchiveOffset, Config, ZipFileEntry};
use zip::unstable::read::ZipIterable;

/// What the archive's index says of one member.
pub struct Entry {
    header_start: u64,
    packed_size: u64,
    compression: Option<Compression>,
    checksum: u32,
}

/// A zip's index is at its end, so one that comes from a pipe or is itself packed is put in a
/// temporary file.
pub fn spool(mut stream: Stream) -> io::Result<File> {
    let mut file = tempfile::tempfile()?;
    io::copy(&mut stream, &mut file)?;
    Ok(file)
}

pub fn index(file: File) -> io::Result<Index> {
    let damaged =
        |error| io::Error::other(format!("this zip archive is damaged or cut off: {error}"));
    // Left to search, the crate takes the index of an inner archive for that of one that was cut
    // off.
    let config = Config {
        archive_offset: ArchiveOffset::Known(0),
    };
    // `ZipArchive` would keep only the last of the members that share a name.
    let mut archive = ZipIterable::try_new(BufReader::new(&file), config).map_err(damaged)?;
    let mut members = Vec::new();
    for entry in archive.files().map_err(damaged)? {
        let entry = entry.map_err(damaged)?;
        let name = entry
            .name()
            .unwrap_or_else(|_| String::from_utf8_lossy(entry.name_raw()))
            .into_owned();
        if !entry.is_dir() && !is_hidden(&name) {
            members.push(Member {
                name,
                content: content(&entry),
            });
        }
    }
    Ok(Index {
        file,
        members,
        trouble: None,
    })
}

fn content(entry: &ZipFileEntry) -> Content {
    let unsupported = |method: &str| {
        Content::Refused(format!(
            "this member is packed with {method}, which kifu can't unpack"
        ))
    };
    let compression = match entry.compression() {
        _ if entry.encrypted() => return Content::Refused("this member is encrypted".to_owned()),
        _ if entry.is_symlink() => {
            return Content::Refused("this member is only a link".to_owned());
        }
        CompressionMethod::STORE => None,
        CompressionMethod::DEFLATE => Some(Compression::Deflate),
        CompressionMethod::BZIP2 => Some(Compression::Bzip2),
        CompressionMethod::XZ => Some(Compression::Xz),
        CompressionMethod::ZSTD => Some(Compression::Zstd),
        CompressionMethod::DEFLATE64 => return unsupported("Deflate64"),
        CompressionMethod::LZMA => return unsupported("LZMA"),
        _ => return unsupported("a rare method"),
    };
    Content::Zipped(Entry {
        header_start: entry.header_start(),
        packed_size: entry.compressed_size(),
        compression,
        checksum: entry.crc32(),
    })
}

impl Entry {
    /// The data follows a header of its own, which ends with the lengths of the two fields after
    /// it.
    pub fn seek_data(&self, file: &mut File) -> io::Result<()> {
        let mut header = [0; 30];
        file.seek(SeekFrom::Start(self.header_start))?;
        file.read_exact(&mut header)?;
        if !header.starts_with(b"PK\x03\x04") {
            return Err(io::Error::other("this member's header is damaged"));
        }
        let [.., name_low, name_high, extra_low, extra_high] = header;
        let [name, extra] =
            [[name_low, name_high], [extra_low, extra_high]].map(u16::from_le_bytes);
        file.seek_relative(i64::from(name) + i64::from(extra))
    }

    pub fn unpack(&self, data: impl Read + Send + 'static) -> Stream<'static> {
        let mut stream: Stream = Box::new(data.take(self.packed_size));
        if let Some(compression) = self.compression {
            stream = compression.unpack(stream);
        }
        Box::new(Verified {
            stream: CrcReader::new(stream),
            expected: self.checksum,
        })
    }
}

struct Verified<'a> {
    stream: CrcReader<Stream<'a>>,
    expected: u32,
}

impl Read for Verified<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.stream.read(buffer)? {
            0 if !buffer.is_empty() && self.stream.crc().sum() != self.expected => {
                Err(io::Error::other("this member fails its checksum"))
            }
            length => Ok(length),
        }
    }
}
