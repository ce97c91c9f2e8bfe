//! `kifu diff` and `kifu merge` on one record that is huge in some one way, and on a quarter of it.

/// What the benchmarks share. Each uses a part of it.
pub mod support;

use std::path::PathBuf;
use support::{kifu, race, write};

const ITEMS: usize = 80_000;
const HEAD: &str = "[GameType \"20\"]\n[FEN \"W:WK46:BK4\"]\n";
/// Two ways for the kings to go out and come back.
const ROUNDS: [&str; 2] = ["46-41 4-9 41-46 9-4 ", "46-37 4-13 37-46 13-4 "];
const DEPTH: usize = 200;

/// Writes a record from a word for each item.
type Shape = fn(&[String]) -> String;

const SHAPES: [(&str, Shape); 8] = [
    ("tags", |words| {
        each(words, |index, word| format!("[T{index} \"{word}\"]\n")) + "46-41"
    }),
    ("comments on a move", |words| {
        format!("46-41 {}", each(words, |_, word| format!("{{{word}}} ")))
    }),
    ("words in a comment", |words| {
        format!("46-41 {{{}}}", words.join(" "))
    }),
    ("commands in a comment", |words| {
        format!(
            "46-41 {{{}}}",
            each(words, |_, word| format!("[%note {word}]"))
        )
    }),
    ("variations on a move", |words| {
        format!(
            "46-41 {}",
            each(words, |_, word| format!("(46-37 {{{word}}}) "))
        )
    }),
    ("annotated moves in a variation", |words| {
        format!("46-37 ({})", annotated(words))
    }),
    ("transpositions", |words| {
        each(words, |_, word| {
            ROUNDS[usize::from(word.ends_with('!'))].to_owned()
        })
    }),
    ("moves nested 200 deep", |words| {
        let levels: String = words
            .chunks(words.len() / DEPTH)
            .map(|words| annotated(words) + "46-37 (")
            .collect();
        levels + "46-41" + &")".repeat(DEPTH)
    }),
];

fn each(words: &[String], write: impl Fn(usize, &str) -> String) -> String {
    words
        .iter()
        .enumerate()
        .map(|(index, word)| write(index, word))
        .collect()
}

fn annotated(words: &[String]) -> String {
    each(words, |_, word| format!("{}{{{word}}} ", ROUNDS[0]))
}

/// The base, ours and theirs. Each side has changed every fourth item.
fn editions(shape: Shape, items: usize) -> [PathBuf; 3] {
    [("base", None), ("ours", Some(0)), ("theirs", Some(2))].map(|(name, changed)| {
        let word = |index: usize| {
            format!(
                "w{index}{}",
                if Some(index % 4) == changed { "!" } else { "" }
            )
        };
        let words: Vec<_> = (0..items).map(word).collect();
        write(
            &format!("{name}-{items}.pdn"),
            format!("{HEAD}{} *\n", shape(&words)),
        )
    })
}

fn main() {
    println!("Time for four times the size");
    for (name, shape) in SHAPES {
        let sizes = [editions(shape, ITEMS / 4), editions(shape, ITEMS)];
        let diffs = race(
            sizes
                .each_ref()
                .map(|[base, ours, _]| kifu("diff", &[base, ours])),
            3,
        );
        let merges = race(
            sizes
                .each_ref()
                .map(|[base, ours, theirs]| kifu("merge --base", &[base, ours, theirs])),
            3,
        );
        println!(
            "{name}: diff {:.1}, merge {:.1}",
            diffs[1] / diffs[0],
            merges[1] / merges[0]
        );
    }
}
