//! All that touches the disk: paths, packing, threads and safe replacement. A WebAssembly build
//! leaves it out.

mod guard;
mod open;
mod packing;
mod paths;
mod record_writer;
mod save;
mod stamp;
pub(crate) mod threads;

pub use guard::{Target, discard_staged_files};
pub use paths::Progress;
pub use record_writer::RecordWriter;
pub use threads::thread;
