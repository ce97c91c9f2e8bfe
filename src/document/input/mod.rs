//! Bytes to text, and the cut into pieces of whole records.

mod cut;
mod decode;
mod encoding;
mod guess;
mod json_cut;
mod sniff;
mod source;
mod table;
mod text;

pub(crate) use crate::record::origin::SourceFile;
pub use crate::syntax::lines::{Lines, Point};
pub use cut::{Body, Chunk, Cutter};
pub use encoding::{Encoding, ParseEncodingError};
pub use json_cut::Value;
pub use source::{Failed, Source, Sources, Stream, describe, unpacked_name};
pub use text::{Text, Unencodable, encode, line_end_of};

/// How much is read at a time. Every read fills a block, so a pipe is cut exactly as a file is.
pub const BLOCK: usize = 64 << 10;
