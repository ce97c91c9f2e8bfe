//! Any bytes through the reader, the replayer, the repair search and both writers.

#![no_main]

#[path = "../../tests/kifu/exercise.rs"]
mod exercise;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| exercise::exercise(bytes));
