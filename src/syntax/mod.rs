//! Text to events with spans. One parser reads the records of every game, and knows no rules.

pub(crate) mod boundary;
pub(crate) mod chars;
pub(crate) mod command;
mod event;
mod fragment;
pub(crate) mod markers;
mod moves;
mod null_move;
mod parser;
mod plain;
mod prose;
pub(crate) mod score;
mod tag;
mod token;
mod written;

pub(crate) use event::{Event, Events, Kind, Parsed, StoredLeg, TagEvent};
pub(crate) use fragment::{is_mistyped_move, is_move, is_strength};
pub(crate) use moves::whole_turn;
pub(crate) use null_move::null_move;
pub(crate) use parser::{conflict, parse_all, parse_record, parse_span, refuse_oversize, too_deep};
pub(crate) use score::Score;
pub(crate) use tag::{is_name_char as is_tag_name_char, unescape as unescape_tag};
pub(crate) use written::{Form, Leg, Mark, Name, Oddity, Spelling, Written};

/// The most bytes in one record.
pub(crate) const RECORD_LIMIT: usize = 16 << 20;
/// The deepest nesting of variations.
pub(crate) const NESTING_LIMIT: usize = 200;

/// Stands for a move whose text can't be written. It is read as a mistyped one.
pub(crate) const UNKNOWN_MOVE: &str = "?-?";

type Parse<'a, T> = nom::IResult<&'a [u8], T, ()>;

const NO_MATCH: nom::Err<()> = nom::Err::Error(());
