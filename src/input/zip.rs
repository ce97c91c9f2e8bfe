//! The members of a zip archive, each as a stream of its own.

use super::packing::{peek, unpack};
use super::source::{Counted, Stream, is_record_name};
use super::{Origin, Progress, Source, describe};
use flate2::CrcReader;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use zip::{CompressionMethod, ZipArchive};

/// Members are read one after another, so they can share the file's position.
pub(super) struct Members {
    name: String,
    archive: ZipArchive<File>,
    file: File,
    wanted: std::vec::IntoIter<(usize, String)>,
    progress: Progress,
}

impl Members {
    /// A zip's index is at its end, so one that comes from a pipe is put in a temporary file.
    pub fn of(origin: &Origin, path: Option<&Path>, mut stream: Stream, progress: Progress) -> Result<Members, String> {
        let spool = || tempfile::tempfile().and_then(|mut file| io::copy(&mut stream, &mut file).map(|_| file));
        let file = path.map_or_else(spool, File::open).map_err(|error| describe(&error))?;
        let handle = file.try_clone().map_err(|error| describe(&error))?;
        let archive =
            ZipArchive::new(handle).map_err(|error| format!("this zip archive is damaged or cut off: {error}"))?;
        let names =
            (0..archive.len()).filter_map(|index| Some((index, archive.name_for_index(index)?.ok()?.into_owned())));
        let is_hidden =
            |name: &str| name.split('/').any(|part| part.starts_with('.') && part != "." || part == "__MACOSX");
        let mut wanted: Vec<_> = names.filter(|(_, name)| !name.ends_with('/') && !is_hidden(name)).collect();
        // An archive of one file, named on its own, is read whatever that file is called.
        if wanted.len() > 1 || origin.found {
            wanted.retain(|(_, name)| is_record_name(name, false));
        }
        if wanted.is_empty() && !origin.found {
            return Err("this archive has no .pdn or .bushi file".to_owned());
        }
        wanted.sort_by(|one, other| one.1.cmp(&other.1));
        Ok(Members { name: origin.name.clone(), archive, file, wanted: wanted.into_iter(), progress })
    }

    fn open<'a>(&mut self, index: usize) -> io::Result<Stream<'a>> {
        let member = self.archive.by_index_raw(index).map_err(io::Error::other)?;
        if member.encrypted() {
            return Err(io::Error::other("this member is encrypted"));
        }
        let mut file = self.file.try_clone()?;
        file.seek(SeekFrom::Start(member.data_start().unwrap_or_default()))?;
        let packed = Counted(file.take(member.compressed_size()), self.progress.clone());
        let stream: Stream = match member.compression() {
            CompressionMethod::STORE => Box::new(packed),
            CompressionMethod::DEFLATE => Box::new(flate2::read::DeflateDecoder::new(packed)),
            _ => return Err(io::Error::other("this member is packed with a method other than deflate")),
        };
        let (packing, stream) = peek(Box::new(Verified { stream: CrcReader::new(stream), expected: member.crc32() }))?;
        Ok(unpack(packing, stream))
    }
}

impl Iterator for Members {
    type Item = Source<'static>;

    fn next(&mut self) -> Option<Source<'static>> {
        let (index, member) = self.wanted.next()?;
        let origin = Origin { name: format!("{}!{member}", self.name), plain_file: None, found: true };
        Some(Source { origin, stream: self.open(index).map_err(|error| describe(&error)) })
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
