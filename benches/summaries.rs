//! `kifu tree` and `kifu stats` against `kifu check` on one thread, and the memory of `tree`.

/// What the benchmarks share. Each uses a part of it.
pub mod support;

use std::path::Path;
use support::{can_measure_memory, command, generate, kifu, oca, race, write};

const JOBS: [&str; 8] = [
    "tree",
    "tree --depth 6",
    "stats",
    "stats --by player",
    "stats --by event",
    "stats --by year",
    "stats --by opening",
    "stats --by event --crosstable",
];
const ROUNDS: usize = 5;

fn bushi() -> String {
    let game = kifu::Game::named("bushi").unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let mut text = String::new();
    for _ in 0..100 {
        let mut record = generate::record(game, 160, &mut rng);
        for side in ["Black", "White"] {
            record.set_tag(side, Some(&format!("Player {}", rng.usize(..20))));
        }
        text += &(record.to_text() + "\n");
    }
    text.repeat(50)
}

fn peak_kilobytes(path: &Path) -> String {
    let mut time = command("/usr/bin/time", "-f %M", &[]);
    time.arg(env!("CARGO_BIN_EXE_kifu"));
    let run = time.args(["tree", "--threads", "1"]).arg(path).output();
    let said = String::from_utf8(run.unwrap().stderr).unwrap();
    said.lines().last().unwrap().to_owned()
}

fn main() {
    let english = oca() + "\n";
    let archives = [
        ("English", write("summaries.pdn", &english), "11-15 23-19"),
        ("Bushi", write("summaries.bushi", bushi()), "e1:e3 e10:e8"),
    ];
    for (name, path, opening) in &archives {
        let run = |job: &str| kifu(&format!("{job} --threads 1"), &[path]);
        let mut after = run("tree");
        after.args(["--after", opening]);
        let jobs = JOBS.map(|job| (job, run(job))).into_iter();
        for (job, command) in jobs.chain([("tree --after", after)]) {
            let [check, own] = race([run("check"), command], ROUNDS);
            println!(
                "{name:8} {job:30} {own:.3} s, {:.2} times check",
                own / check
            );
        }
    }
    if can_measure_memory() {
        for copies in [1, 20] {
            let path = write("summaries-large.pdn", english.repeat(copies));
            let megabytes = english.len() * copies / 1_000_000;
            println!("tree on {megabytes} MB: {} kB", peak_kilobytes(&path));
        }
    }
}
