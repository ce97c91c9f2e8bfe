//! `kifu dedup` and `kifu sort` on one thread: against `check`, on ten times the records, and in
//! memory.

/// What the benchmarks share. Each uses a part of it.
pub mod support;

use std::path::Path;
use support::{kifu, race, write};

const JOBS: [&str; 2] = ["dedup --threads 1", "sort --threads 1"];
const SHORT_GAMES: usize = 10_000;
const ANNOTATED_COPIES: usize = 2_000;

/// The archive again in other years, so that the copies are other games with the same moves.
fn in_other_years(archive: &str, times: usize) -> String {
    let copy = |number: usize| {
        archive.replace("[Event ", &format!("[Date \"{}\"]\n[Event ", 1000 + number))
    };
    (0..times).map(copy).collect()
}

fn short_games(count: usize) -> String {
    let game = |round| {
        format!(
            "[GameType \"21\"] [Black \"Ada\"] [White \"Bo\"] [Round \"{round}\"] 1. 11-15 23-19 *\n\n"
        )
    };
    (0..count).map(game).collect()
}

/// Copies of one game, each with a note and a source of its own.
fn annotated_copies(count: usize) -> String {
    let copy = |number| {
        format!(
            "[GameType \"21\"] [Black \"Ada\"] [White \"Bo\"] [Source \"Issue {number}\"] \
             1. 11-15 {{Note {number}.}} 23-19 *\n\n"
        )
    };
    (0..count).map(copy).collect()
}

fn growth(name: &str, small: &Path, large: &Path) {
    for job in JOBS {
        let [small, large] = race([kifu(job, &[small]), kifu(job, &[large])], 3);
        println!(
            "{job}, {name}: {:.1} times the time for ten times the records",
            large / small
        );
    }
}

fn memory(input: &Path) {
    if !support::can_measure_memory() {
        return;
    }
    let size = std::fs::metadata(input).unwrap().len() as f64;
    for job in JOBS {
        let command = kifu(job, &[input]);
        let mut timed = support::command("/usr/bin/time", "-f %M", &[]);
        timed.arg(command.get_program()).args(command.get_args());
        let run = timed.stdout(std::process::Stdio::null()).output().unwrap();
        let report = String::from_utf8(run.stderr).unwrap();
        let kibibytes: f64 = report.lines().last().unwrap().parse().unwrap();
        println!(
            "{job}: {:.1} times its input in memory",
            kibibytes * 1024.0 / size
        );
    }
}

fn main() {
    let archive = support::oca();
    let oca = write("tidying-oca.pdn", &archive);
    let tinsley = support::data("pdn/checkerboard/tinsley.pdn");
    for job in JOBS {
        let commands = ["check --threads 1", job].map(|job| kifu(job, &[&oca, &tinsley]));
        let [check, time] = race(commands, 5);
        println!("{job}: {:.1} times the time of check", time / check);
    }

    let [small, large] = [1, 10].map(|times| {
        write(
            &format!("tidying-{times}.pdn"),
            in_other_years(&archive, times),
        )
    });
    growth("archive", &small, &large);
    memory(&large);
    let [small, large] = [1, 10].map(|times| {
        write(
            &format!("tidying-short-{times}.pdn"),
            short_games(times * SHORT_GAMES),
        )
    });
    growth("one short game in every round", &small, &large);
    let [small, large] = [1, 10].map(|times| {
        write(
            &format!("tidying-notes-{times}.pdn"),
            annotated_copies(times * ANNOTATED_COPIES),
        )
    });
    growth("annotated copies of one game", &small, &large);
}
