//! Text to events with spans. One parser reads the records of every game, and knows no rules.
//!
//! `grammar` has the notation's rules as nom combinators. `token` picks the rule that matches
//! next, and `parser` turns tokens into the events of a record. `recovery` deals with text that no
//! rule matches. `quick` is a faster way through the plainest text, which changes no result.

pub mod alphabet;
pub mod chars;
pub mod command;
mod event;
mod fragment;
mod grammar;
pub mod lines;

mod null_move;
mod parser;
mod quick;
mod recovery;
pub mod score;

mod splice;
mod tag_role;
mod token;
mod written;

pub use event::{Event, EventKind, Events, ParsedRecord, StoredLeg, TagEvent};
pub use fragment::{is_mistyped_move, is_move, is_strength, whole_turn};
pub use grammar::tag::{is_name_char, unescape as unescape_tag};
pub use grammar::{fen, whole};
pub use null_move::null_move;
pub use parser::{conflict, parse_all, parse_record, parse_span, unread};
pub use recovery::books::winner_in_words;
pub use recovery::illegible::{is_blank_move, is_unknown_move};
pub use recovery::limits::{refuse_oversize, too_deep};
pub use recovery::{boundary, fen_dialect, markers, weighted_draw::is_weighted_draw};
pub use score::Score;
pub use splice::{Splice, spliced};
pub use tag_role::TagRole;
pub use written::{Form, Leg, Mark, Oddity, Spelling, SquareName, WrittenMove};

/// The most bytes in one record.
pub const RECORD_LIMIT: usize = 16 << 20;
/// The deepest nesting of variations.
pub const NESTING_LIMIT: usize = 200;

/// How a move that nobody knows is written. It also stands in for text that can't be written.
pub const UNKNOWN_MOVE: &str = "?-?";
/// The stand-in at the end of a line, where an unknown move would be no fault.
pub const UNWRITABLE_LAST_MOVE: &str = "?-?-?";

/// How far ahead the parser looks for the end of a comment or a parenthesis.
pub const LOOKAHEAD: usize = 64 << 10;
