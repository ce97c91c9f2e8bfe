//! Text to records and back, with no disk: the reader, the writer, and whole files in memory.
//!
//! The crate's root has the names that most programs need. These are for a program that writes in
//! parallel, or compares and merges whole files, as the `kifu` command does.

pub(crate) mod compare;
pub(crate) mod edit;
pub(crate) mod input;
pub(crate) mod read;
pub(crate) mod tidy;
pub(crate) mod write;

pub use compare::{Edition, MergedFile};
pub use edit::{TagEdit, TagError};
pub use input::describe;
pub use read::{
    Batch, DrawReport, Folded, GamesRead, NO_RECORD, game_by_file_name, unreadable_json_line,
};
pub use tidy::{Part, Tidying};
pub use write::{AddedGameTags, FormatCheck, WriteOptions, Writer, Written, WrittenBatch};
