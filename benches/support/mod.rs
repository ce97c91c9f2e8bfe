//! Their data, and timing whole processes.

#![allow(missing_docs, reason = "it is no part of the library")]

#[path = "../../tests/kifu/generate.rs"]
pub mod generate;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

/// For each real file, the game, the number of records and the most plies of its stand-in.
const STAND_INS: [(&str, &str, usize, usize); 4] = [
    ("OCA", "english", 22_000, 52),
    ("tinsley", "english", 700, 52),
    ("dammen", "international", 200, 110),
    (".bushi", "bushi", 120, 160),
];

/// A real archive, or generated games in its place, since the archives are no part of the project.
/// `KIFU_DATA` names another folder for them.
pub fn data(name: &str) -> PathBuf {
    let usual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let path = std::env::var_os("KIFU_DATA")
        .map_or(usual, PathBuf::from)
        .join(name);
    if path.exists() {
        return path;
    }
    let stand_in = STAND_INS.into_iter().find(|(part, ..)| name.contains(part));
    let (_, game, records, plies) = stand_in.unwrap_or(("", "russian", 200, 70));
    println!("({name} isn't here, so {records} generated games of {game} stand in for it)");
    let game = kifu::Game::named(game).unwrap();
    let mut rng = fastrand::Rng::with_seed(name.len() as u64);
    let record = |number: usize| {
        let mut record = generate::record(game, plies, &mut rng);
        record.set_tag("Event", Some(&format!("Generated {}", number / 20)));
        for side in ["Black", "White"] {
            record.set_tag(side, Some(&format!("{side} {}", rng.usize(..1000))));
        }
        record.to_text()
    };
    let text = (0..records).map(record).collect::<Vec<_>>().join("\n");
    write(name.replace('/', "-").trim_end_matches(".gz"), text)
}

/// Whether GNU time is here to tell the peak of memory. Says so if it isn't.
pub fn can_measure_memory() -> bool {
    let is_here = command("/usr/bin/time", "-f %M true", &[])
        .output()
        .is_ok_and(|run| run.status.success());
    if !is_here {
        println!("memory is not measured, since GNU time is not at /usr/bin/time");
    }
    is_here
}

/// The number in an environment variable, if it is set.
pub fn setting(name: &str, usual: usize) -> usize {
    std::env::var(name).map_or(usual, |number| number.parse().unwrap())
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn write(name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    std::fs::write(scratch(name), bytes).unwrap();
    scratch(name)
}

pub fn oca() -> String {
    let path = data("pdn/oca/OCA_2.0.pdn.gz");
    let file = std::fs::File::open(&path).unwrap();
    if path.extension().is_some_and(|extension| extension == "gz") {
        std::io::read_to_string(flate2::read::GzDecoder::new(file)).unwrap()
    } else {
        std::io::read_to_string(file).unwrap()
    }
}

pub fn command(program: impl AsRef<OsStr>, arguments: &str, paths: &[&Path]) -> Command {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).args(paths);
    command
}

pub fn kifu(arguments: &str, paths: &[&Path]) -> Command {
    command(env!("CARGO_BIN_EXE_kifu"), arguments, paths)
}

pub fn output(mut command: Command) -> String {
    String::from_utf8(command.output().unwrap().stdout).unwrap()
}

pub fn json_lines(command: Command) -> Vec<serde_json::Value> {
    output(command)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Each command's best time in seconds. They take turns, so that a busy moment hits all alike.
pub fn race<const N: usize>(mut commands: [Command; N], rounds: usize) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (command, best) in commands.iter_mut().zip(&mut best) {
            let started = Instant::now();
            let status = command
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .status()
                .unwrap();
            *best = best.min(started.elapsed().as_secs_f64());
            assert!(matches!(status.code(), Some(0 | 1)), "{command:?} failed");
        }
    }
    best
}
