//! The one writer. [`WriteOptions`] turn each record into a [`Written`], on any thread, and a
//! [`Writer`] joins those so that none changes how its neighbour reads.

mod digest;
mod error;
mod format;
mod format_check;
mod frame;
mod game_tags;
mod layout;
mod options;
mod own_text;
mod pages;
pub(crate) mod seam;
mod table;
mod writer;
mod written;

pub use digest::{Difference, Digest, name_record};
pub use error::{IS_TABLE, SaveError};
pub use format::FileFormat;
pub use format_check::FormatCheck;
pub use frame::{Assembled, Frame, Reencoding};
pub use game_tags::AddedGameTags;
pub use layout::Layout;
pub use options::WriteOptions;
pub use pages::{handout, web_page};
pub use table::{CsvError, CsvRows};
pub use writer::Writer;
pub use written::{Ending, Written, WrittenBatch};
