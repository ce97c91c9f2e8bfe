//! Reads, checks, edits and writes records of draughts and Bushi games.
//!
//! ```
//! use kifu::Reader;
//!
//! for record in Reader::open("fixtures/international.pdn") {
//!     let record = record?;
//!     for turn in record.main_line().moves() {
//!         if let Some(position) = turn.position() {
//!             println!("{} {}", turn.text(), position.fen());
//!         }
//!     }
//!     assert!(record.is_valid(), "{:?}", record.diagnostics());
//! }
//! # Ok::<(), kifu::ReadError>(())
//! ```
//!
//! A [`Reader`] yields a [`Record`] for each game, legal or not. A record is a tree of [`Line`]s
//! and [`Move`]s, which [`Record::edit`] changes and [`Record::to_text`] and [`Record::to_json`]
//! write. A [`Game`] and its [`Position`]s can be used without any record.
//!
//! The `cli` feature, on by default, builds the `kifu` command. A library's user can turn it off.

mod board;
mod check;
mod compare;
mod diagnostic;
mod files;
mod games;
mod query;
mod record;
mod render;
mod repair;
mod syntax;
#[doc(hidden)]
pub mod unstable;

pub use board::{ParseNameError, Piece, PieceKind, Side, Square};
pub use check::{DrawClaim, MoveNumber, ParseMoveNumberError, Ply};
pub use compare::{Change, ChangeKind, Diff, Merged, diff, diff_all, merge, merge_all, same_game};
pub use diagnostic::{
    Code, Diagnostic, Edit, MovePath, Place, Related, Severity, Suggestion, SuggestionKind,
};
pub use files::export::{CsvError, CsvRows};
pub use files::guard::SaveError;
pub use files::input::{Encoding, ParseEncodingError};
pub use files::read::Replayed;
pub use files::read::{CheckedRecord, ReadError, Reader, RecordStart, Visit, Visitor};
pub use files::tidy::{Collection, Duplicate, Duplicates, ParseSortKeyError, SortKey, SplitKey};
pub use files::{FileFormat, MendError, MendSummary, RecordFile, RecordWriter};
pub use games::{Counting, DrawRule, Game, Notation, PerftError, Play, PlayKind, Position};
pub use query::find::{Filter, FilterError};
pub use query::{
    Branch, Group, Grouping, OpeningTree, Performance, Results, Standings, Stats, TreeRoot,
};
pub use record::{Comment, Line, MarkError, Move, Origin, Record, Setup};
pub use record::{ParseRespellingsError, Respellings};
pub use render::{Diagram, handout, web_page};
pub use repair::{Mending, Trace};
pub use syntax::{Score, TagRole};
