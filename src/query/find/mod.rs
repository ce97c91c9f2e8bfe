//! Which records pass a filter, and at which plies.

mod board_test;
mod dates;
mod error;
mod filter;
mod marks;
mod move_test;
mod plan;
mod range;
mod scan;
mod tag_test;
mod words;

pub use error::FilterError;
pub use filter::Filter;
pub use marks::{MATCH_COMMENT, first_match, is_mark, mark_offsets};
pub use plan::Plans;
pub use range::parse_counts;
pub use scan::{Extent, Finding, Scan};
