//! Questions to an archive.

mod book;
mod bye;
pub(crate) mod find;
mod pairings;
mod results;
mod standings;
mod stats;
mod tree;
mod tree_scope;

pub use book::{Book, BookMove, DEEPEST_BOOK};
pub use find::{
    Extent, Filter, FilterError, Finding, MATCH_COMMENT, first_match, is_mark, parse_counts,
};
pub use pairings::{Pairings, Seat};
pub(crate) use results::Finish;
pub use results::Results;
pub use standings::{Encounter, Performance, Standings};
pub(crate) use stats::GroupKey;
pub use stats::{Group, Grouping, Stats};
pub use tree::{Branch, OpeningTree};
pub use tree_scope::TreeRoot;
pub(crate) use tree_scope::{Route, Scope};
