//! kifu's JSON: `shape` says what it holds, and the others read and write it.

mod diagnostic;
mod encode;
mod read;
#[cfg(test)]
mod schema;
mod shape;
mod write;

pub(crate) use diagnostic::DiagnosticJson;
pub(crate) use encode::{TagMap, write_value};
pub(crate) use read::{Imported, read};
pub(crate) use write::{Heading, OwnHeading};

/// The format that is written, and the latest that is read.
pub(crate) const VERSION: u32 = 1;
