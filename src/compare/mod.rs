//! Records compared and joined by their meaning.

mod align;
mod diff;
mod edition;
mod key;
mod meaning;
pub(crate) mod merge;
mod pairing;

pub(crate) use diff::{Change, ChangeKind, Parting, RecordDiff, compare};
pub(crate) use edition::Edition;
