//! Bytes to text: files, archives, encodings, and the cut into pieces of whole records.

mod archive;
mod compression;
mod cut;
mod decode;
mod encoding;
mod json_cut;
mod legacy;
mod packing;
mod sniff;
mod source;
mod stamp;
mod table;
mod tar;
mod text;
mod western;
mod zip;

pub use crate::syntax::lines::{Lines, Point};
pub use cut::{Body, Chunk, Cutter};
pub use encoding::{Encoding, ParseEncodingError};
pub use json_cut::Value;
pub use packing::{is_packed_name, unpacked_name};
pub use source::{Progress, Source, SourceName, Sources, describe};
pub use stamp::Stamp;
pub use text::{Encoder, Text, Unencodable};

/// How much is read at a time. Every read fills a block, so a pipe is cut exactly as a file is.
const BLOCK: usize = 64 << 10;
