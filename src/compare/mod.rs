//! Records compared and joined by their meaning.

mod align;
mod candidates;
mod descent;
mod diff;
mod edition;
mod identity;
mod key;
mod label;
mod meaning;
pub mod merge;
mod pairing;
mod variations;
mod way;

pub use diff::{Change, ChangeKind, Parting, RecordDiff, Spot, compare};
pub use edition::Edition;
