use super::{data, table};
use crate::support::{Folder, check, codes, first_error, kifu};
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::collections::HashMap;

fn checked(path: &str) -> Vec<Value> {
    Folder::new()
        .kifu(&format!("check --format json {}", data(path).display()))
        .lines()
}

#[test]
#[ignore = "reads ../shared"]
fn every_bushi_record_has_its_verdict() {
    let mut files = HashMap::new();
    let rows = table("bushi/expected.tsv");
    assert!(rows.len() > 300);
    for row in rows {
        let records = files
            .entry(row["file"].clone())
            .or_insert_with(|| checked(&format!("bushi/{}", row["file"])));
        let record = &records[row["record"].parse::<usize>().unwrap() - 1];
        let verdict = first_error(record)["code"].as_str().unwrap_or("legal");
        let found = [
            verdict,
            &record["plies"].to_string(),
            record["final"].as_str().unwrap(),
        ];
        assert_eq!(
            found,
            [&row["verdict"], &row["plies"], &row["final"]],
            "{row:?}"
        );
    }
}

#[test]
#[ignore = "reads ../shared"]
fn every_decided_draughts_record_has_its_verdict() {
    let mut files = HashMap::new();
    let mut wrong = Vec::new();
    let rows = table("pdn/expected.tsv");
    assert!(rows.len() > 5000);
    for row in rows.iter().filter(|row| row["verdict"] != "open") {
        let records = files
            .entry(&row["file"])
            .or_insert_with(|| checked(&format!("pdn/{}", row["file"])));
        let record = records
            .get(row["record"].parse::<usize>().unwrap() - 1)
            .unwrap_or(&Value::Null);
        let verdict = if record["valid"] == true {
            "ok"
        } else {
            "illegal"
        };
        let text = |field: &str| record[field].as_str().unwrap_or("null");
        let found = [
            text("game"),
            verdict,
            &record["plies"].to_string(),
            text("final"),
        ];
        if found != [&row["game"], &row["verdict"], &row["plies"], &row["final"]] {
            wrong.push(format!("{} {}: {found:?}", row["file"], row["record"]));
        }
    }
    assert!(
        wrong.is_empty(),
        "{} are wrong:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(30)].join("\n")
    );
}

#[test]
#[ignore = "reads ../shared"]
fn every_file_has_its_totals() {
    let rows = table("pdn/expected.tsv");
    let is_open = |file: &str, record: &Value| {
        rows.iter()
            .filter(|row| row["verdict"] == "open")
            .any(|row| {
                row["file"] == file && record["record"] == row["record"].parse::<u64>().unwrap()
            })
    };
    for row in table("pdn/totals.tsv") {
        let records = checked(&format!("pdn/{}", row["file"]));
        assert_eq!(records.len().to_string(), row["records"], "{}", row["file"]);
        let has_open = rows
            .iter()
            .any(|other| other["file"] == row["file"] && other["verdict"] == "open");
        let decided: Vec<_> = records
            .iter()
            .filter(|record| !has_open || !is_open(&row["file"], record))
            .collect();
        let plies: u64 = decided
            .iter()
            .map(|record| record["plies"].as_u64().unwrap())
            .sum();
        let finals: Vec<_> = decided
            .iter()
            .filter(|record| record["valid"] == true)
            .map(|record| record["final"].as_str().unwrap())
            .collect();
        let digest: String = Sha256::digest(finals.join("\n"))
            .iter()
            .take(6)
            .map(|byte| format!("{byte:02x}"))
            .collect();
        assert_eq!(
            [&finals.len().to_string(), &plies.to_string(), &digest],
            [&row["valid"], &row["plies"], &row["finals"]],
            "{}",
            row["file"]
        );
    }
}

#[test]
#[ignore = "reads ../shared"]
fn strict_fails_what_the_standard_fails() {
    for file in std::fs::read_dir(data("pdn/standard/fail")).unwrap() {
        kifu(
            "check --strict --allow assumed-game",
            std::fs::read(file.unwrap().path()).unwrap(),
        )
        .exits(1);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_syntax_that_the_standard_accepts_draws_no_warning() {
    let about_syntax = [
        "stray-text",
        "glued-text",
        "prose",
        "tag-quotes",
        "odd-result",
        "forced-mark",
        "unknown-moves",
        "nested-comment",
    ];
    for file in std::fs::read_dir(data("pdn/standard/succeed"))
        .unwrap()
        .map(|file| file.unwrap().path())
    {
        for code in check(std::fs::read(&file).unwrap())
            .iter()
            .flat_map(|record| codes(record, "warning"))
        {
            assert!(
                !about_syntax.contains(&code.as_str()),
                "{}: {code}",
                file.display()
            );
        }
    }
}

#[test]
#[ignore = "reads ../shared"]
fn old_encodings_read_like_their_twins() {
    let twins = [
        ("abatsiev-cp1251", "fail/abatsiev", "windows-1251"),
        ("ussr1947-cp866", "succeed/ussr1947", "IBM866"),
        (
            "Campionato_Assoluto_2005-latin1",
            "succeed/Campionato_Assoluto_2005",
            "windows-1252",
        ),
    ];
    for (old, twin, encoding) in twins {
        let [old, twin] = [
            format!("pdn/encodings/{old}.pdn"),
            format!("pdn/standard/{twin}.pdn"),
        ]
        .map(|path| kifu("fmt", std::fs::read(data(&path)).unwrap()));
        let guess =
            format!("-: not UTF-8, so read as {encoding}; `--encoding` overrides that guess\n");
        let is_about_tags = |line: &&str| line.contains("a tag for the game was added");
        let others = old
            .err
            .split_inclusive('\n')
            .filter(|line| !is_about_tags(line));
        assert_eq!(others.collect::<String>(), guess);
        assert!(!old.out.is_ascii() && twin.out.starts_with(&old.out));
    }
}

#[test]
#[ignore = "reads ../shared"]
fn antidraughts_without_its_tag_keeps_its_results() {
    let text = super::text("pdn/lidraughts/antidraughts.pdn").replace("[GameType \"98\"]", "");
    let folder = Folder::with("a.pdn", &text);
    folder.kifu("fix -w a.pdn");
    assert_eq!(check(&text).len(), 13);
    assert_eq!(folder.text("a.pdn"), text);
}
