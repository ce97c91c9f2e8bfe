//! The search against `check`, on one thread.

/// What the benchmarks share. Each uses a part of it.
pub mod support;

use kifu::analysis::Solver;
use kifu::{Reader, Record};
use std::path::Path;
use std::time::Instant;
use support::{command, data, kifu, race, setting, write};

const ROUNDS: usize = 4;
/// `check` is timed on so many plies, lest its start count.
const CHECKED_PLIES: usize = 3_000_000;

fn main() {
    let games = setting("KIFU_GAMES", 40);
    let archives = [
        ("International draughts", "pdn/dammen/wk2007.pdn"),
        ("English draughts", "pdn/checkerboard/tinsley.pdn"),
        ("Bushi", "bushi/dagaz.bushi"),
    ];
    for (name, path) in archives {
        let records: Vec<Record> = Reader::open(data(path)).take(games).flatten().collect();
        against_check(name, &records);
    }
    if support::can_measure_memory() {
        let archive = write("analysis-large.pdn", support::oca().repeat(4));
        println!(
            "analyze needs {} MB for four copies of OCA",
            megabytes(&archive)
        );
    }
}

fn against_check(name: &str, records: &[Record]) {
    let plies: usize = records.iter().map(Record::plies).sum();
    let text: String = records
        .iter()
        .map(|record| record.to_text() + "\n")
        .collect();
    let copies = CHECKED_PLIES.div_ceil(plies);
    let repeated = write("analysis-check.pdn", text.repeat(copies));
    // Each takes its best time, and they take turns, so that a busy moment hits neither.
    let (mut check, mut times, mut visited) =
        (f64::INFINITY, vec![f64::INFINITY; records.len()], 0);
    for _ in 0..ROUNDS {
        check = check.min(race([kifu("check --threads 1", &[&repeated])], ROUNDS)[0]);
        visited = 0;
        for (record, best) in records.iter().zip(&mut times) {
            let started = Instant::now();
            visited += Solver::new().analyze(record).unwrap().visited();
            *best = best.min(started.elapsed().as_secs_f64());
        }
    }
    let seconds: f64 = times.iter().sum();
    let checked_plies = seconds / check * (copies * plies) as f64;
    println!(
        "{name}: the search visits {:.2} positions in the time of a checked ply; \
         an analysed ply costs {:.0} checked ones, and a game {:.2} s",
        visited as f64 / checked_plies,
        checked_plies / plies as f64,
        seconds / records.len() as f64
    );
}

/// With little effort, so that it ends soon. The tables are a quarter of a megabyte at the usual one.
fn megabytes(archive: &Path) -> u64 {
    let mut timed = command("/usr/bin/time", "-f %M", &[]);
    timed.args([
        env!("CARGO_BIN_EXE_kifu"),
        "analyze",
        "--effort",
        "0.001",
        "--format",
        "text",
    ]);
    let run = timed
        .arg(archive)
        .stdout(std::process::Stdio::null())
        .output()
        .unwrap();
    let report = String::from_utf8(run.stderr).unwrap();
    report.lines().last().unwrap().parse::<u64>().unwrap() >> 10
}
