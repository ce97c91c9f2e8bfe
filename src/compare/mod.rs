//! Records compared and joined by their meaning.

mod align;
mod candidates;
mod change;
mod descent;
mod diff;
mod differ;
pub(crate) mod duplicates;
mod flatten;
mod identity;
mod key;
mod label;
mod lead_in;
mod list;
mod meaning;
pub(crate) mod merge;
mod move_agreement;
mod namesakes;
mod pairing;
mod partners;
mod summary;
mod variations;

pub use change::{Change, ChangeKind};
pub(crate) use change::{Divergence, Spot};
pub(crate) use diff::diff_lists;
pub use diff::{Diff, Ignored, diff, diff_all};
pub use identity::same_game;
pub(crate) use label::is_nobody;
pub(crate) use list::RecordList;
pub(crate) use meaning::{of_record as meaning_of, result as plain_result};
pub use merge::{
    Conflict, ConflictKind, Merged, Preference, Settled, Take, Unsettled, merge, merge_all,
};
pub(crate) use namesakes::namesakes;
pub(crate) use summary::Summary;
