//! Reading on a thread of its own, which never touches Python.

mod feed;
mod filter;
mod queue;
mod source;

pub use feed::Feed;
pub use filter::Filter;
pub use source::Source;
