//! Annotated files with brackets, quotes, line breaks and terminators out of place.

use crate::standard;
use crate::support::{Folder, kifu};
use crate::trees::{Trees, jsonl};
use fastrand::Rng;
use kifu::{Reader, Record};
use serde_json::Value;

/// What is dropped, doubled or added.
#[rustfmt::skip]
const MARKS: &[&str] = &["{", "}", "(", ")", "[", "]", "\"", "\n", "\n\n", "*", "0-0", "1-0", ";", "%", "()"];

/// Files of three annotated records each, in every game, with one to three marks out of place.
pub fn spoiled_files(seed: u64, count: usize) -> Vec<String> {
    const RECORDS: usize = 36;
    let mut trees = Trees::new(seed, false);
    let text = kifu("fmt", jsonl(&trees.records(RECORDS))).exits(0).out;
    let records: Vec<String> = text[1..]
        .split("\n\n[")
        .map(|rest| format!("[{rest}"))
        .collect();
    let rng = &mut trees.rng;
    let mut file = || {
        let clean: String = (0..3)
            .map(|_| records[rng.usize(..records.len())].trim_end().to_owned() + "\n\n")
            .collect();
        (0..rng.usize(1..4)).fold(clean, |text, _| spoil(&text, rng))
    };
    (0..count).map(|_| file()).collect()
}

/// The text with one mark dropped, doubled or added.
pub fn spoil(text: &str, rng: &mut Rng) -> String {
    let mark = MARKS[rng.usize(..MARKS.len())];
    let places = |part: &str| {
        text.match_indices(part)
            .map(|(at, _)| at)
            .collect::<Vec<_>>()
    };
    let mut spoiled = text.to_owned();
    match (rng.u32(..5), rng.choice(places(mark))) {
        (0 | 1, Some(at)) => spoiled.replace_range(at..at + mark.len(), ""),
        (2, Some(at)) => spoiled.insert_str(at, mark),
        (3, _) => spoiled.insert_str(text.floor_char_boundary(rng.usize(..=text.len())), mark),
        _ => {
            let gap = if rng.bool() { " " } else { "\n" };
            spoiled.insert_str(
                rng.choice(places(gap)).unwrap_or(0),
                &format!("{gap}{mark}"),
            );
        }
    }
    spoiled
}

/// What `fmt` must not change in a record.
#[derive(Debug, PartialEq)]
struct Substance {
    verdict: String,
    tags: Vec<String>,
    words: Vec<String>,
}

fn comments(value: &Value, found: &mut Vec<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| comments(item, found)),
        Value::Object(fields) => {
            for (name, field) in fields {
                if name.contains("comments") || name == "unread" {
                    let texts = field
                        .as_array()
                        .map_or(std::slice::from_ref(field), Vec::as_slice);
                    found.extend(
                        texts
                            .iter()
                            .flat_map(|text| text.as_str().unwrap().split_whitespace())
                            .map(Into::into),
                    );
                } else {
                    comments(field, found);
                }
            }
        }
        _ => {}
    }
}

fn substance(record: &Record) -> Substance {
    let json: Value = serde_json::from_str(&record.to_json()).unwrap();
    let mut words = Vec::new();
    comments(&json, &mut words);
    words.sort();
    let plies = record
        .main_line()
        .moves()
        .iter()
        .map_while(|turn| turn.position());
    let result = record.result().unwrap_or("*");
    // The game and the result may be written into their tags, and count in the verdict.
    let is_setting =
        |name: &str| ["game", "gametype", "result"].contains(&name.to_lowercase().as_str());
    let tags = record.tags().filter(|(name, _)| !is_setting(name));
    Substance {
        verdict: format!(
            "{} {result} {} {:?}",
            record.is_valid(),
            plies.clone().count(),
            plies.last()
        ),
        tags: tags
            .map(|(name, value)| format!("{}={value}", name.to_lowercase()))
            .collect(),
        words,
    }
}

fn read(text: &str) -> Vec<Record> {
    Reader::new(text.as_bytes()).map(Result::unwrap).collect()
}

/// `KIFU_SPOILED` asks for more files than the usual number.
#[test]
fn fmt_changes_no_verdict_record_tag_or_word_of_a_spoiled_file() {
    let count = std::env::var("KIFU_SPOILED").map_or(400, |count| count.parse().unwrap());
    let files = spoiled_files(1, count);
    let folder = Folder::new();
    let (mut faulty, mut failures) = (0, Vec::new());
    for text in &files {
        let run = folder.feed("fmt", text);
        let (before, after) = (read(text), read(&run.out));
        // What the notation can't hold is changed with a warning.
        let has_warned = run.err.contains("warning[replaced]");
        let mut pairs = before
            .iter()
            .map(substance)
            .zip(after.iter().map(substance));
        let changed =
            pairs.find(|(old, new)| old.verdict != new.verdict || old != new && !has_warned);
        let is_pdn = |record: &&Record| {
            record.is_valid() && record.game().is_some_and(|game| game.name() != "bushi")
        };
        let again: Vec<String> = after.iter().map(Record::to_text).collect();
        let failure = if before.len() != after.len() {
            format!("{} records became {}", before.len(), after.len())
        } else if let Some((old, new)) = changed {
            format!("{old:?} became {new:?}")
        } else if again.join("\n") != run.out {
            format!("formatted again, it is\n{}", again.join("\n"))
        } else if let Some(record) = before
            .iter()
            .filter(is_pdn)
            .find(|record| standard::games(&record.to_text()) != Ok(1))
        {
            format!("this is not PDN 3.0:\n{}", record.to_text())
        } else {
            faulty += usize::from(!before.iter().all(Record::is_valid));
            continue;
        };
        failures.push(format!(
            "{failure}\n--- from\n{text}\n--- to\n{}\n--- end",
            run.out
        ));
    }
    assert!(
        failures.is_empty(),
        "{} failed:\n{}",
        failures.len(),
        failures.join("\n")
    );
    assert!(
        (count / 4..count * 9 / 10).contains(&faulty),
        "{faulty} files have a fault"
    );
}
