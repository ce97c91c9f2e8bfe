//! `kifu diff` on the OCA archive against a shuffled copy with 100 edits, and on a tenth of it.
//! Then the memory of `diff` and `merge` on 100 MB, and of `diff` on opening books of 6 MB.

/// What the benchmarks share. Each uses a part of it.
pub mod support;

use fastrand::Rng;
use kifu::{Comment, Game, Line, Move, Reader, Record};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use support::{json_lines, kifu, race, write};

const EDITS: usize = 100;

/// Returns the kind of change that `diff` should report.
fn edit(record: &mut Record, kind: usize, rng: &mut Rng) -> &'static str {
    let moves = record.main_line().moves();
    let ply = rng.usize(1..moves.len());
    let other = support::generate::legal_moves(moves[ply - 1].position().unwrap())
        .into_iter()
        .find(|other| other != moves[ply].text());
    match (kind, other) {
        (0, _) => {
            record.set_tag("Black", Some("Somebody else"));
            "tag"
        }
        (1, Some(other)) => record.edit(|line| {
            line.moves_mut()[ply] = Move::new(&other);
            "move"
        }),
        (2, Some(other)) => record.edit(|line| {
            line.moves_mut()[ply]
                .variations_mut()
                .push(Line::new([Move::new(&other)]));
            "variation-added"
        }),
        (3, _) => record.edit(|line| {
            line.moves_mut()[ply].nags_mut().push(2);
            "nag"
        }),
        _ => record.edit(|line| {
            line.moves_mut()[ply]
                .comments_mut()
                .push(Comment::new("Worth a look."));
            "comment"
        }),
    }
}

/// The records, and an edited copy of which `diff` has found just the edits.
fn pair(name: &str, mut records: Vec<Record>, edits: usize) -> [PathBuf; 2] {
    let mut rng = Rng::with_seed(1);
    let text = |records: &[Record]| {
        records
            .iter()
            .map(Record::to_text)
            .collect::<Vec<_>>()
            .join("\n")
    };
    let old = write(&format!("{name}-old.pdn"), text(&records));
    rng.shuffle(&mut records);
    let long_enough = records
        .iter_mut()
        .zip(1..)
        .filter(|(record, _)| record.main_line().moves().len() > 1);
    let made: Vec<(u64, &str)> = long_enough
        .take(edits)
        .map(|(record, number)| (number, edit(record, number as usize % 5, &mut rng)))
        .collect();
    let new = write(&format!("{name}-new.pdn"), text(&records));
    let changes = json_lines(kifu("diff --format json", &[&old, &new]));
    let found: Vec<_> = changes
        .iter()
        .map(|change| {
            (
                change["new_record"].as_u64().unwrap_or(0),
                change["change"].as_str().unwrap(),
            )
        })
        .collect();
    assert_eq!(found, made);
    println!(
        "{} records: found the {edits} edits and nothing else",
        records.len()
    );
    [old, new]
}

/// The most memory that a job holds, in bytes.
fn peak_memory(job: &Command) -> f64 {
    let mut timed = support::command("/usr/bin/time", "-f %M", &[]);
    timed.arg(job.get_program()).args(job.get_args());
    let report = String::from_utf8(timed.stdout(Stdio::null()).output().unwrap().stderr).unwrap();
    report.lines().last().unwrap().parse::<f64>().unwrap() * 1024.0
}

/// The opening book of some games, as `kifu tree` writes it, at the first depth that gives 6 MB.
fn book(games: &str) -> String {
    let games = write("book-games.pdn", games);
    let at_depth = |depth| {
        support::output(kifu(
            &format!("tree --format text --depth {depth}"),
            &[&games],
        ))
    };
    let mut books = (1..=100).map(at_depth);
    books
        .find(|book| book.len() >= 6_000_000)
        .expect("too few games for a book")
}

/// Compares a book with a copy that has one comment changed, with one that has all changed, and
/// with the book of other games.
fn memory_on_books(name: &str, games: &str, other_games: &str) {
    let old = book(games);
    let edited = old.replacen("{1 game", "{One game", 1);
    let path = write(&format!("{name}-book.pdn"), &old);
    for (what, new) in [
        ("edited", edited),
        ("reworded", old.replace(" game", " match")),
        ("other", book(other_games)),
    ] {
        let size = old.len().min(new.len()) as f64;
        let new = write(&format!("{name}-book-{what}.pdn"), new);
        for format in ["human", "json"] {
            let peak = peak_memory(&kifu(&format!("diff --format {format}"), &[&path, &new]));
            println!(
                "{name} book of {:.1} MB against the {what} one, as {format}: {:.0} MB, {:.0} times its size",
                size / 1e6,
                peak / 1e6,
                peak / size
            );
        }
    }
}

fn random_games(game: &str, seed: u64) -> String {
    let (game, mut rng) = (Game::named(game).unwrap(), Rng::with_seed(seed));
    let record = |_| support::generate::record(game, 24, &mut rng).to_text();
    (0..8000).map(record).collect::<Vec<_>>().join("\n")
}

fn memory_on_an_archive() {
    const SIZE: usize = 100_000_000;
    let archive = support::oca();
    let base = archive.repeat(SIZE.div_ceil(archive.len()));
    let [ours, theirs] = ["Ours", "Theirs"].map(|side| {
        write(
            &format!("{side}.pdn"),
            base.replacen("\n1. ", &format!("\n{{{side}.}} 1. "), EDITS),
        )
    });
    let (size, base, merged) = (
        base.len(),
        write("base.pdn", base),
        support::scratch("merged.pdn"),
    );
    let mut merge = kifu("merge", &[&ours, &theirs]);
    merge.arg("--base").arg(&base).arg("-o").arg(merged);
    for (name, job) in [("diff", kifu("diff", &[&base, &ours])), ("merge", merge)] {
        println!(
            "{name}: {:.1} times the size of one file in memory",
            peak_memory(&job) / size as f64
        );
    }
}

fn main() {
    let records: Vec<Record> = Reader::new(support::oca().as_bytes())
        .map(Result::unwrap)
        .collect();
    let [small_old, small_new] = pair("tenth", records[..records.len() / 10].to_vec(), EDITS / 10);
    let [old, new] = pair("whole", records, EDITS);
    let one_core =
        |job: &str, paths: &[&std::path::Path]| kifu(&format!("{job} --threads 1"), paths);
    let [check, whole, tenth] = race(
        [
            one_core("check", &[&old]),
            one_core("diff", &[&old, &new]),
            one_core("diff", &[&small_old, &small_new]),
        ],
        9,
    );
    println!(
        "on one core: {:.1} times the time of check, and {:.1} times that of a tenth",
        whole / check,
        whole / tenth
    );
    if support::can_measure_memory() {
        memory_on_an_archive();
        memory_on_books("english", &support::oca(), &random_games("english", 1));
        memory_on_books(
            "bushi",
            &random_games("bushi", 1),
            &random_games("bushi", 2),
        );
    }
}
