//! Real files and their right answers, from `../shared/data`. Run these with `--ignored`.

mod answers;
mod duplicates;
mod misreadings;
mod round_trips;
mod rules;
mod tactics;
#[cfg(unix)]
mod wrong_by_default;

use crate::support::project;
use std::collections::HashMap;
use std::path::PathBuf;

fn data(path: &str) -> PathBuf {
    let path = project("../shared/data").join(path);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

fn text(path: &str) -> String {
    std::fs::read_to_string(data(path)).unwrap()
}

fn table(path: &str) -> Vec<HashMap<String, String>> {
    let text = text(path);
    let mut rows = text
        .lines()
        .map(|line| line.split('\t').map(str::to_owned).collect::<Vec<_>>());
    let names = rows.next().unwrap();
    rows.map(|row| names.iter().cloned().zip(row).collect())
        .collect()
}

/// Every record file's name and bytes.
fn record_files() -> Vec<(String, Vec<u8>)> {
    let draughts = table("pdn/totals.tsv")
        .into_iter()
        .map(|row| format!("pdn/{}", row["file"]));
    let bushi = ["dagaz", "faults", "forms", "readings"].map(|name| format!("bushi/{name}.bushi"));
    draughts
        .chain(bushi)
        .map(|name| (name.clone(), std::fs::read(data(&name)).unwrap()))
        .collect()
}
