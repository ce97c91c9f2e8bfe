//! End-to-end tests, by command. They are one program, so that they are linked once.

#![cfg(feature = "cli")]

mod analyzing;
mod boundaries;
mod check;
mod convert;
mod dates;
mod diff;
mod docs;
mod draws;
mod duplicates;
mod encodings;
mod exercise;
mod find;
mod fix;
mod fmt;
mod gaps;
mod generate;
mod grammar;
mod guard;
mod guessed_game;
mod handout;
mod hostile;
mod large_records;
mod library;
mod mending;
mod merge;
mod merge_within;
mod nothing_lost;
#[cfg(unix)]
mod packed;
mod page;
mod pairing;
mod prose;
mod reader;
mod reading;
mod record_writer;
mod released;
#[cfg(unix)]
mod replay;
#[cfg(unix)]
mod replay_editing;
#[cfg(unix)]
mod replay_guessing;
mod replay_recording;
mod replay_recovery;
#[cfg(unix)]
mod replay_setups;
#[cfg(unix)]
mod replay_solving;
mod results;
mod rules;
mod settling;
mod shared;
mod sheets;
mod show;
mod solving;
mod spoiled;
mod standard;
mod stood;
mod summaries;
mod support;
mod tables;
mod tag;
mod tag_dialects;
mod tag_sense;
mod thin_evidence;
mod tidying;
mod tournaments;
mod trees;
mod two_sheets;
mod undamaged;
mod walk;
mod windows;
mod writing;
