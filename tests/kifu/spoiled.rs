//! Annotated files with brackets, quotes, line breaks and terminators out of place.

use crate::support::kifu;
use crate::trees::{Trees, jsonl};
use fastrand::Rng;

/// What is dropped, doubled or added.
#[rustfmt::skip]
const MARKS: &[&str] = &["{", "}", "(", ")", "[", "]", "\"", "\n", "\n\n", "*", "0-0", "1-0", ";", "%", "()"];

/// Files of three annotated records each, in every game, with one to three marks out of place.
pub fn spoiled_files(seed: u64, count: usize) -> Vec<String> {
    const RECORDS: usize = 36;
    let mut trees = Trees::new(seed, false);
    let text = kifu("fmt", jsonl(&trees.records(RECORDS))).exits(0).out;
    let records: Vec<String> = text.split("[Event ").skip(1).map(|rest| format!("[Event {rest}")).collect();
    let rng = &mut trees.rng;
    let mut file = || {
        let clean: String =
            (0..3).map(|_| records[rng.usize(..records.len())].trim_end().to_owned() + "\n\n").collect();
        (0..rng.usize(1..4)).fold(clean, |text, _| spoil(&text, rng))
    };
    (0..count).map(|_| file()).collect()
}

/// The text with one mark dropped, doubled or added.
pub fn spoil(text: &str, rng: &mut Rng) -> String {
    let mark = MARKS[rng.usize(..MARKS.len())];
    let places = |part: &str| text.match_indices(part).map(|(at, _)| at).collect::<Vec<_>>();
    let mut spoiled = text.to_owned();
    match (rng.u32(..5), rng.choice(places(mark))) {
        (0 | 1, Some(at)) => spoiled.replace_range(at..at + mark.len(), ""),
        (2, Some(at)) => spoiled.insert_str(at, mark),
        (3, _) => spoiled.insert_str(text.floor_char_boundary(rng.usize(..=text.len())), mark),
        _ => {
            let gap = if rng.bool() { " " } else { "\n" };
            spoiled.insert_str(rng.choice(places(gap)).unwrap_or(0), &format!("{gap}{mark}"));
        }
    }
    spoiled
}

#[test]
fn the_same_seed_spoils_the_same_way() {
    let files = spoiled_files(1, 20);
    assert_eq!(files, spoiled_files(1, 20));
    assert!(files.iter().any(|file| kifu("check", file).code == 1));
}
