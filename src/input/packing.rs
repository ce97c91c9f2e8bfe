//! gzip and zstd, told apart by content.

use super::source::Stream;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use std::io::{self, BufRead, BufReader, Cursor, Read};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Packing {
    None,
    Gzip,
    Zstd,
    Zip,
}

/// A file's name in lower case, without the extension of gzip or zstd.
pub(crate) fn unpacked_name(name: &str) -> String {
    let name = name.to_ascii_lowercase();
    [".gz", ".zst"].iter().find_map(|packing| name.strip_suffix(packing)).unwrap_or(&name).to_owned()
}

pub(crate) fn is_packed_name(name: &str) -> bool {
    let unpacked = unpacked_name(name);
    unpacked.len() < name.len() || unpacked.ends_with(".zip")
}

/// Tells the packing from the first bytes, and gives the stream back whole.
pub(super) fn peek(mut stream: Stream<'_>) -> io::Result<(Packing, Stream<'_>)> {
    let mut head = Vec::with_capacity(4);
    stream.by_ref().take(4).read_to_end(&mut head)?;
    let packing = match head[..] {
        [0x1f, 0x8b, ..] => Packing::Gzip,
        [0x28, 0xb5, 0x2f, 0xfd] | [0x50..=0x5f, 0x2a, 0x4d, 0x18] => Packing::Zstd,
        [b'P', b'K', 3, 4] | [b'P', b'K', 5, 6] => Packing::Zip,
        _ => Packing::None,
    };
    Ok((packing, Box::new(Cursor::new(head).chain(stream))))
}

pub(super) fn unpack(packing: Packing, stream: Stream<'_>) -> Stream<'_> {
    match packing {
        Packing::Gzip => Box::new(flate2::read::MultiGzDecoder::new(stream)),
        Packing::Zstd => Box::new(Zstd { stream: BufReader::new(stream), decoder: Box::default(), in_frame: false }),
        Packing::None | Packing::Zip => stream,
    }
}

/// Every frame of a zstd stream, one after another.
struct Zstd<'a> {
    stream: BufReader<Stream<'a>>,
    decoder: Box<FrameDecoder>,
    in_frame: bool,
}

impl Read for Zstd<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let damaged = |_| io::Error::other("the zstd data is damaged or cut off");
        loop {
            if self.in_frame && self.decoder.can_collect() > 0 {
                return self.decoder.read(buffer);
            }
            if self.in_frame && !self.decoder.is_finished() {
                self.decoder.decode_blocks(&mut self.stream, BlockDecodingStrategy::UptoBlocks(1)).map_err(damaged)?;
                continue;
            }
            let stored = self.decoder.get_checksum_from_data().filter(|_| self.in_frame);
            if stored.is_some() && stored != self.decoder.get_calculated_checksum() {
                return Err(io::Error::other("the zstd data fails its checksum"));
            }
            self.in_frame = false;
            if self.stream.fill_buf()?.is_empty() {
                return Ok(0);
            }
            match self.decoder.reset(&mut self.stream) {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame { length, .. })) => {
                    io::copy(&mut self.stream.by_ref().take(length.into()), &mut io::sink())?;
                }
                opened => self.in_frame = opened.map(|()| true).map_err(damaged)?,
            }
        }
    }
}
