//! No command that writes loses a record, a move, a tag's value or a word unasked.

#![cfg(unix)]

use crate::generate;
use crate::support::{Folder, kifu};
use fastrand::Rng;
use kifu::{Game, Line, Reader, Record};
use std::collections::BTreeMap;

/// Each way in which a command writes records. `OUT` is the input, or a new file.
const WRITERS: [&str; 18] = [
    "fmt -w IN",
    "fix -w IN",
    "convert IN --to text -o OUT",
    "convert IN --to jsonl -o OUT",
    "convert IN --to csv -o OUT",
    "find IN --plies 0.. -o OUT",
    "find IN --plies 0.. --mark -o OUT",
    "analyze --effort 0.001 -w IN",
    "analyze --effort 0.001 IN --format text -o OUT",
    "solve --effort 0.001 IN --ply 1 --format text -o OUT",
    "tag -w IN --set Site=Paris",
    "tag IN --white z --set Site=Paris -o OUT",
    "sort IN --by white -o OUT",
    "dedup IN -o OUT",
    "split IN --by variant -o parts",
    "merge IN other.pdn -o OUT",
    "merge other.pdn IN -o OUT",
    "git-merge base.pdn IN other.pdn",
];

/// They write something else than records, or only what the user types.
const WRITE_NO_RECORDS: [&str; 14] = [
    "check",
    "list",
    "tree",
    "stats",
    "show",
    "moves",
    "replay",
    "diff",
    "git-diff",
    "setup-git",
    "explain",
    "completions",
    "man",
    "help",
];

#[test]
fn every_command_is_either_tried_or_writes_no_records() {
    // The completion script has every command that clap knows, the hidden ones too.
    let script = kifu("completions bash", "").out;
    let commands: Vec<_> = script
        .lines()
        .filter_map(|line| line.trim().strip_prefix("kifu,")?.strip_suffix(')'))
        .collect();
    assert!(commands.contains(&"git-merge"));
    for command in commands {
        let is_tried = WRITERS
            .iter()
            .any(|writer| writer.split(' ').next() == Some(command));
        assert_ne!(is_tried, WRITE_NO_RECORDS.contains(&command), "{command}");
    }
}

/// A word that no other part of the file has.
fn word(rng: &mut Rng) -> String {
    let letters = std::iter::repeat_with(|| rng.lowercase()).take(7);
    format!("Zq{}é", letters.collect::<String>())
}

fn spoiled_record(rng: &mut Rng) -> String {
    let game = Game::named(rng.choice(["bushi", "international", "english"]).unwrap()).unwrap();
    let mut parts = vec![
        Record::new(game)
            .to_text()
            .lines()
            .next()
            .unwrap()
            .to_owned(),
    ];
    parts.extend(["White", "Black", "Event"].map(|tag| format!("[{tag} \"{}\"]", word(rng))));
    let moves = generate::line(game.start(), rng.usize(2..14), rng);
    for (index, text) in moves.iter().enumerate() {
        parts.extend((index % 2 == 0).then(|| format!("{}.", index / 2 + 1)));
        parts.push(text.clone());
        parts.extend(match rng.u8(..50) {
            0..5 => Some(format!("{{{} [%clk 0:01]}}", word(rng))),
            5 => Some(format!("{{{}", word(rng))),
            6 => Some(format!("{}}}", word(rng))),
            7 => Some(format!("% {}\n", word(rng))),
            8 => Some(word(rng)),
            9 => Some(format!("({text} {{{}}})", word(rng))),
            10 => Some(format!("({text}")),
            11 => Some(text.clone()),
            _ => None,
        });
    }
    parts.push(match rng.u8(..6) {
        0 => String::new(),
        1 => format!("* {{{}}}", word(rng)),
        _ => "*".to_owned(),
    });
    parts.join(" ") + "\n\n"
}

/// The bytes of a text as some program would save it.
fn saved(text: &str, rng: &mut Rng) -> Vec<u8> {
    let text = text.replace('\n', rng.choice(["\n", "\r\n"]).unwrap());
    match rng.u8(..4) {
        0 => encoding_rs::WINDOWS_1252.encode(&text).0.into(),
        1 => format!("\u{feff}{text}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        2 => format!("\u{feff}{text}").into(),
        _ => text.into(),
    }
}

/// What tells a file's format, encoding and line ends.
fn layout(bytes: &[u8]) -> impl PartialEq + std::fmt::Debug + use<> {
    let ascii: Vec<u8> = bytes
        .iter()
        .copied()
        .filter(|&byte| (1..128).contains(&byte))
        .collect();
    let line_ends = [b'\r', b'\n'].map(|end| ascii.iter().filter(|&&byte| byte == end).count());
    let is_json = ascii.trim_ascii_start().starts_with(b"{\"")
        || ascii.starts_with(b"[\r")
        || ascii.starts_with(b"[\n");
    let mark = encoding_rs::Encoding::for_bom(bytes);
    (
        is_json,
        mark,
        str::from_utf8(bytes).is_ok(),
        line_ends[0] == line_ends[1],
        line_ends[0] == 0,
    )
}

/// For each record, by its first player: how many moves it has, and its own words.
fn contents(folder: &Folder, name: &str) -> BTreeMap<String, (usize, Vec<String>)> {
    fn moves(line: &Line) -> usize {
        line.moves()
            .iter()
            .map(|turn| 1 + turn.variations().iter().map(moves).sum::<usize>())
            .sum()
    }
    let content = |record: Record| {
        let text = record.to_text();
        let words = text
            .split("Zq")
            .skip(1)
            .map(|word| word.chars().take(7).collect());
        let mut words: Vec<String> = words.collect();
        words.sort();
        words.dedup();
        // A repair may take out a move that was written twice, which its trace then names.
        let count = moves(record.main_line()) + text.matches("[%was").count();
        (
            record
                .tag("White")
                .unwrap_or_default()
                .chars()
                .take(9)
                .collect(),
            (count, words),
        )
    };
    Reader::open(folder.path(name))
        .map(|record| content(record.unwrap()))
        .collect()
}

#[test]
fn no_writer_loses_anything() {
    let mut rng = Rng::with_seed(20);
    let mut written = BTreeMap::<_, usize>::new();
    for round in 0..24 {
        let text: String = (0..rng.usize(1..5))
            .map(|_| spoiled_record(&mut rng))
            .collect();
        let text = match ["text", "json", "text", "jsonl", "text", "csv"][round % 6] {
            "text" => text,
            format => kifu(&format!("convert --to {format}"), &text).out,
        };
        let (old, other) = (
            saved(&text, &mut rng),
            spoiled_record(&mut rng).replace('é', "e"),
        );
        for (writer, out) in WRITERS
            .into_iter()
            .flat_map(|writer| [(writer, "in.pdn"), (writer, "new.pdn")])
        {
            let out = match writer {
                _ if writer.contains("OUT") => out,
                _ if out == "new.pdn" => continue,
                _ if writer.contains("parts") => "parts",
                _ => "in.pdn",
            };
            let folder = Folder::with("in.pdn", &old);
            folder.put("other.pdn", &other).put("base.pdn", "");
            let mut before = contents(&folder, "in.pdn");
            if writer.contains("other") {
                before.extend(contents(&folder, "other.pdn"));
            }
            let command = writer.replace("IN", "in.pdn").replace("OUT", out);
            let run = folder.kifu(&command);
            let context = format!("{command}: {}\n{text}\n{other}", run.err);
            if run.code == 2 || out != "in.pdn" {
                assert_eq!(folder.bytes("in.pdn"), old, "{context}");
            }
            if run.code == 2 {
                continue;
            }
            let after = contents(&folder, out);
            assert_eq!(after.len(), before.len(), "{context}");
            for (player, (moves, words)) in &before {
                assert!(
                    after[player].0 >= *moves && after[player].1 == *words,
                    "{player} in {context}"
                );
            }
            if out == "in.pdn" && !writer.contains("convert") {
                assert_eq!(layout(&folder.bytes(out)), layout(&old), "{context}");
            }
            *written.entry((writer, out)).or_default() += 1;
        }
    }
    // A refusal loses nothing either, so it must not be the usual answer.
    assert_eq!(written.len(), 30);
    assert!(written.values().all(|&count| count >= 10), "{written:?}");
}
