//! What the benchmarks share: their data, and timing whole processes.

#![allow(dead_code, reason = "each benchmark uses a part")]

#[path = "../../tests/kifu/generate.rs"]
pub mod generate;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

/// The real archives, which are not part of the project. `KIFU_DATA` names another place for them.
pub fn data(path: &str) -> PathBuf {
    let usual = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let path = std::env::var_os("KIFU_DATA")
        .map_or(usual, PathBuf::from)
        .join(path);
    assert!(
        path.exists(),
        "{} is missing; docs/performance.md says where to get it",
        path.display()
    );
    path
}

pub fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

pub fn write(name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    std::fs::write(scratch(name), bytes).unwrap();
    scratch(name)
}

pub fn oca() -> String {
    let packed = std::fs::File::open(data("pdn/oca/OCA_2.0.pdn.gz")).unwrap();
    std::io::read_to_string(flate2::read::GzDecoder::new(packed)).unwrap()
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
