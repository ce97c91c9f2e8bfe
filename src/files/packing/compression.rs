//! Unpacking one compressed stream.

use crate::document::input::{BLOCK, Stream};
use flate2::bufread::GzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use std::io::{self, BufRead, BufReader, ErrorKind, Read};

/// A header may ask for 4 GiB. `xz -9` needs 65 MiB.
const MOST_XZ_MEMORY_MIB: u32 = 256;

#[derive(Clone, Copy, PartialEq)]
pub enum Compression {
    Bzip2,
    /// Zip's usual method. It has no signature.
    Deflate,
    Gzip,
    Xz,
    Zstd,
}

impl Compression {
    pub fn unpack(self, stream: Stream<'_>) -> Stream<'_> {
        let stream = BufReader::with_capacity(BLOCK, stream);
        match self {
            Compression::Bzip2 => explained("bzip2", bzip2::bufread::MultiBzDecoder::new(stream)),
            Compression::Deflate => {
                explained("deflate", flate2::bufread::DeflateDecoder::new(stream))
            }
            Compression::Gzip => {
                let member = Some(GzDecoder::new(stream));
                explained("gzip", Gzip { member })
            }
            Compression::Xz => {
                let allow_multiple_streams = true;
                let memory_kib = MOST_XZ_MEMORY_MIB << 10;
                explained(
                    "xz",
                    lzma_rust2::XzReader::new_mem_limit(stream, allow_multiple_streams, memory_kib),
                )
            }
            Compression::Zstd => Box::new(Zstd {
                stream,
                decoder: Box::default(),
                in_frame: false,
            }),
        }
    }
}

fn explained<'a>(format: &'static str, decoder: impl Read + Send + 'a) -> Stream<'a> {
    Box::new(Explained { format, decoder })
}

/// A decoder whose errors name its format.
struct Explained<R> {
    format: &'static str,
    decoder: R,
}

impl<R: Read> Read for Explained<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let format = self.format;
        self.decoder
            .read(buffer)
            .map_err(|error| match error.kind() {
                ErrorKind::InvalidData | ErrorKind::InvalidInput => {
                    io::Error::other(format!("the {format} data is damaged or cut off ({error})"))
                }
                ErrorKind::OutOfMemory => io::Error::other(format!(
                    "the {format} dictionary is too large, as kifu allows {MOST_XZ_MEMORY_MIB} MiB"
                )),
                _ => error,
            })
    }
}

/// Every member of a gzip stream. Zeros may follow each, as tapes and some servers pad to a block.
struct Gzip<'a> {
    member: Option<GzDecoder<BufReader<Stream<'a>>>>,
}

impl Read for Gzip<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const FIRST_BYTE: u8 = 0x1f;
        while let Some(member) = &mut self.member {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            match skip_zeros(member.get_mut())? {
                None => self.member = None,
                Some(FIRST_BYTE) => {
                    self.member = self
                        .member
                        .take()
                        .map(|ended| GzDecoder::new(ended.into_inner()))
                }
                Some(_) => {
                    return Err(io::Error::other(
                        "something else follows the gzip data, and is not read",
                    ));
                }
            }
        }
        Ok(0)
    }
}

/// Returns the byte after the zeros, and leaves it in the stream.
fn skip_zeros(stream: &mut impl BufRead) -> io::Result<Option<u8>> {
    loop {
        let bytes = stream.fill_buf()?;
        let zeros = bytes.iter().take_while(|&&byte| byte == 0).count();
        if zeros == 0 {
            return Ok(bytes.first().copied());
        }
        stream.consume(zeros);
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
                self.decoder
                    .decode_blocks(&mut self.stream, BlockDecodingStrategy::UptoBlocks(1))
                    .map_err(damaged)?;
                continue;
            }
            let stored = self
                .decoder
                .get_checksum_from_data()
                .filter(|_| self.in_frame);
            if stored.is_some() && stored != self.decoder.get_calculated_checksum() {
                return Err(io::Error::other("the zstd data fails its checksum"));
            }
            self.in_frame = false;
            if self.stream.fill_buf()?.is_empty() {
                return Ok(0);
            }
            match self.decoder.reset(&mut self.stream) {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                    length,
                    ..
                })) => {
                    let mut frame = self.stream.by_ref().take(length.into());
                    if io::copy(&mut frame, &mut io::sink())? < length.into() {
                        return Err(ErrorKind::UnexpectedEof.into());
                    }
                }
                Err(FrameDecoderError::WindowSizeTooBig { requested, max }) => {
                    let [requested, max] = [requested, max].map(|bytes| bytes.div_ceil(1 << 20));
                    return Err(io::Error::other(format!(
                        "the zstd window of {requested} MiB is too large, as kifu allows {max} MiB; \
                         `zstd -d --long=31` unpacks it"
                    )));
                }
                opened => self.in_frame = opened.map(|()| true).map_err(damaged)?,
            }
        }
    }
}
