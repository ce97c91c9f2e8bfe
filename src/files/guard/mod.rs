//! The one way to replace a file: the new text is staged, read back, and moved into place only if
//! it says what was meant.

mod lock;
mod original;
mod read_back;
mod replacement;
mod rewrite;
mod staged;
mod target;

pub(super) use original::Original;
pub(super) use replacement::Replacement;
pub(super) use rewrite::Rewrite;
pub use staged::discard_staged_files;
pub use target::Target;

/// What the user should know of a replacement that was made.
pub type Warnings = Vec<String>;

#[cfg(test)]
mod tests;
