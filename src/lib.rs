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

// The command uses more of the core than the library's face does.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod compare;
mod diagnostic;
mod games;
#[cfg(feature = "cli")]
mod guard;
mod input;
mod read;
mod record;
#[cfg(feature = "cli")]
mod render;
mod repair;
mod replay;
mod syntax;
#[cfg(feature = "cli")]
mod tui;

pub use diagnostic::{Code, Diagnostic, Place, Severity};
pub use games::{Game, Piece, PieceKind, Play, PlayKind, Position, Side, Square};
pub use read::{ReadError, Reader};
pub use record::{Comment, Line, Move, Record};

/// The `kifu` command. It is no part of the library's interface.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_command;
