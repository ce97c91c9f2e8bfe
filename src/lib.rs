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
//! The names that most programs need are here. The modules have the rest of what the `kifu` command
//! uses, which has no other way into the library.
//!
//! The `cli` feature, on by default, builds that command. A library's user can turn it off. A
//! WebAssembly build leaves out `files`, and with it paths, packing and threads.

#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, reason = "some of the core serves only `files`")
)]

pub mod analysis;
mod board;
mod check;
pub mod compare;
pub mod diagnostic;
pub mod document;
#[cfg(not(target_family = "wasm"))]
pub mod files;
pub mod games;
mod memory;
pub mod query;
pub mod record;
pub mod render;
mod repair;
mod syntax;
pub mod tags;

pub use board::{ParseNameError, Piece, PieceKind, Side, Square};
pub use check::{DrawClaim, MoveNumber, ParseMoveNumberError, Ply};
pub use compare::{Change, ChangeKind, Diff, Merged, diff, diff_all, merge, merge_all, same_game};
pub use diagnostic::{
    Code, Diagnostic, Edit, MovePath, Place, Related, Severity, Suggestion, SuggestionKind,
};
pub use document::edit::{MendError, MendSummary, RecordFile};
pub use document::input::{Encoding, ParseEncodingError};
pub use document::read::{CheckedRecord, ReadError, Reader, RecordStart, Replayed, Visit, Visitor};
pub use document::tidy::{
    Collection, Duplicate, Duplicates, ParseSortKeyError, SortKey, SplitKey, dedup,
};
pub use document::write::{CsvError, CsvRows, FileFormat, SaveError, handout, web_page};
#[cfg(not(target_family = "wasm"))]
pub use files::RecordWriter;
pub use games::{Counting, DrawRule, Game, Notation, PerftError, Play, PlayKind, Position};
pub use query::{
    Branch, Filter, FilterError, Group, Grouping, OpeningTree, Performance, Results, Standings,
    Stats, TreeRoot,
};
pub use record::{
    Comment, Line, MarkError, Move, Origin, ParseRespellingsError, Record, Respellings, Setup,
};
pub use render::Diagram;
pub use repair::{Mending, Trace};
pub use syntax::{NESTING_LIMIT, Score, TagRole};
