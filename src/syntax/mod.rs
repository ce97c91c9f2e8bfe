//! Text to events with spans. One parser reads the records of every game, and knows no rules.

pub mod boundary;
pub mod chars;
pub mod command;
mod event;
mod fragment;
pub mod lines;
pub mod markers;
mod moves;
mod null_move;
mod parser;
mod plain;
mod prose;
pub mod score;
mod tag;
mod token;
mod written;

pub use event::{Event, EventKind, Events, ParsedRecord, StoredLeg, TagEvent};
pub use fragment::{is_mistyped_move, is_move, is_strength};
pub use moves::whole_turn;
pub use null_move::null_move;
pub use parser::{conflict, parse_all, parse_record, parse_span, refuse_oversize, too_deep};
pub use score::Score;
pub use tag::{is_name_char as is_tag_name_char, unescape as unescape_tag};
pub use written::{Form, Leg, Mark, Oddity, Spelling, SquareName, WrittenMove};

/// The most bytes in one record.
pub const RECORD_LIMIT: usize = 16 << 20;
/// The deepest nesting of variations.
pub const NESTING_LIMIT: usize = 200;

/// Stands for a move whose text can't be written. It is read as a mistyped one.
pub const UNKNOWN_MOVE: &str = "?-?";

type Parse<'a, T> = nom::IResult<&'a [u8], T, ()>;

const NO_MATCH: nom::Err<()> = nom::Err::Error(());
