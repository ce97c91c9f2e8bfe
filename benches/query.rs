//! `find` against `check`, and against pgn-extract searching chess games, all on one thread.

/// What the benchmarks share. Each uses a part of it.
pub mod support;

use std::path::Path;
use support::{command, json_lines, kifu, output, race, scratch, write};

const ROUNDS: usize = 7;
const PGN_EXTRACT: &str = "/usr/games/pgn-extract";
/// After 11-15 23-19 8-11 22-17.
const OLD_FOURTEENTH: &str = "B:W17,19,21,24-32:B1-7,9-12,15";
/// After 1. e4 e5 2. Nf3 Nc6.
const CHESS_POSITION: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 2 3";
const GIGABYTE: usize = 1 << 30;

fn main() {
    let text = support::oca();
    let oca = write("find.pdn", text.repeat(4));
    let bushi = kifu::Game::named("bushi").unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let games: String = (0..100)
        .map(|_| support::generate::record(bushi, 160, &mut rng).to_text())
        .collect();
    let bushi = write("find.bushi", games.repeat(200));

    let by_position = format!("--position {OLD_FOURTEENTH}");
    let seconds = against_check(
        "English draughts",
        &oca,
        &by_position,
        "--pattern W19,K10:B12:E16",
    );
    against_check(
        "Bushi",
        &bushi,
        "--after e1:e3,e10:e8",
        "--pattern BGe5,d6:We7",
    );
    against_pgn_extract(plies(&oca) / seconds);
    memory(&text, &by_position);
}

/// Returns the seconds of the search by position.
fn against_check(name: &str, path: &Path, by_position: &str, by_pattern: &str) -> f64 {
    let find = |filter| kifu(&format!("find --threads 1 {filter}"), &[path]);
    let commands = [
        kifu("check --threads 1", &[path]),
        find(by_position),
        find(by_pattern),
    ];
    let [check, position, pattern] = race(commands, ROUNDS);
    println!(
        "{name}: find takes {:.2} times as long as check by position, and {:.2} times by pattern",
        position / check,
        pattern / check
    );
    position
}

fn plies(path: &Path) -> f64 {
    let records = json_lines(kifu("check --format json", &[path]));
    records
        .iter()
        .filter_map(|record| record["plies"].as_f64())
        .sum()
}

fn against_pgn_extract(own_rate: f64) {
    if !Path::new(PGN_EXTRACT).exists() {
        println!("pgn-extract is not measured, since it is not at {PGN_EXTRACT}");
        return;
    }
    let manifest = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/chess/Cargo.toml");
    let mut build = command(
        "cargo",
        "build --quiet --release --manifest-path",
        &[&manifest],
    );
    build.arg("--target-dir").arg(scratch("chess"));
    assert!(build.status().unwrap().success());
    let yardstick = scratch("chess/release/chess-yardstick");
    let chess = write(
        "chess.pgn",
        output(command(&yardstick, "generate 1160000", &[])),
    );
    let plies = output(command(&yardstick, "check", &[&chess]));
    let criteria = write("position.txt", format!("FEN \"{CHESS_POSITION}\"\n"));
    let mut search = command(PGN_EXTRACT, "--quiet", &[]);
    search.arg(format!("-t{}", criteria.display())).arg(chess);
    let [seconds] = race([search], ROUNDS);
    let rate = plies.trim().parse::<f64>().unwrap() / seconds;
    println!(
        "million plies a second, by position: find {:.1}, pgn-extract {:.1}, a ratio of {:.1}",
        own_rate / 1e6,
        rate / 1e6,
        own_rate / rate
    );
}

fn memory(text: &str, filter: &str) {
    if !support::can_measure_memory() {
        return;
    }
    let large = write("find-large.pdn", text.repeat(GIGABYTE.div_ceil(text.len())));
    let mut timed = command(
        "/usr/bin/time",
        "-f %M",
        &[Path::new(env!("CARGO_BIN_EXE_kifu"))],
    );
    timed
        .args(["find", "--threads", "1"])
        .args(filter.split(' '))
        .arg(&large);
    let run = timed.stdout(std::process::Stdio::null()).output().unwrap();
    std::fs::remove_file(large).unwrap();
    let report = String::from_utf8(run.stderr).unwrap();
    let kilobytes: f64 = report.lines().last().unwrap().parse().unwrap();
    println!("find on 1 GB: {:.1} MB at the peak", kilobytes / 1024.0);
}
