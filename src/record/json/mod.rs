//! kifu's JSON: `shape` says what it holds, and the others read and write it.

mod derived;
mod diagnostic;
mod encode;
mod movetext;
mod read;
#[cfg(test)]
mod schema;
mod shape;
mod write;

pub use diagnostic::DiagnosticJson;
pub use encode::{TagMap, write_line, write_value};
pub use read::{Imported, read};
pub use write::{Heading, OwnHeading};

/// The format that is written, and the latest that is read.
pub const VERSION: u32 = 1;
