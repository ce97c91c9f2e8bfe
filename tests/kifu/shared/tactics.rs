//! What can be forced, against a referee's endings and an engine's scores.

use super::{data, table, text};
use crate::support::{Folder, kifu};
use kifu::{Game, Position, Reader, Record};
use serde_json::Value;
use std::collections::HashSet;

/// Each case's position and keys, as the positions that they lead to, with what `solve` says of it.
fn solved(path: &str) -> Vec<(Value, Position, Value)> {
    let cases: Vec<Value> = text(path)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let record = |case: &Value| {
        let mut record =
            Record::new(Game::named(case["game"].as_str().unwrap_or("international")).unwrap());
        record.set_tag("FEN", case["fen"].as_str());
        record
    };
    let records: Vec<_> = cases.iter().map(record).collect();
    let input: String = records
        .iter()
        .map(|record| record.to_text() + "\n")
        .collect();
    let answers = kifu("solve --format json", input).exits(0).lines();
    assert_eq!(answers.len(), cases.len());
    let starts = records.iter().map(|record| record.start().unwrap().clone());
    cases
        .into_iter()
        .zip(starts)
        .zip(answers)
        .map(|((case, start), answer)| (case, start, answer))
        .collect()
}

/// Where the keys lead, since a move can be spelled in several ways.
fn after_keys(start: &Position, line: &Value) -> Vec<Position> {
    let keys = line["keys"].as_array().unwrap().iter();
    keys.map(|key| start.play(key.as_str().unwrap()).unwrap())
        .collect()
}

#[test]
#[ignore = "reads ../shared"]
fn every_ending_gets_its_exact_length_and_keys() {
    for (case, start, answer) in solved("tactics/wins.jsonl") {
        let [expected, found] = [&case, &answer].map(|line| after_keys(&start, line));
        if expected.is_empty() {
            let searched = answer["depth"].as_u64().unwrap()
                - u64::from(answer["exact"] == true && answer["outcome"] == "win");
            assert!(
                searched >= case["plies"].as_u64().unwrap(),
                "{case} {answer}"
            );
            continue;
        }
        assert!(
            answer["outcome"] == "win"
                && answer["exact"] == true
                && answer["plies"] == case["plies"],
            "{case} {answer}"
        );
        assert!(
            found.len() == expected.len() && expected.iter().all(|key| found.contains(key)),
            "{case} {answer}"
        );
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_first_key_of_a_combination_is_one_that_the_engine_has() {
    let cases = solved("tactics/combinations.jsonl");
    let is_right = |(case, start, answer): &&(Value, Position, Value)| {
        after_keys(start, answer)
            .first()
            .is_some_and(|key| after_keys(start, case).contains(key))
    };
    let right = cases.iter().filter(is_right).count();
    println!("{right} of {} first keys are right", cases.len());
    assert!(100 * right >= 98 * cases.len(), "{right}");
}

#[test]
#[ignore = "reads ../shared"]
fn the_engine_agrees_with_the_moves_that_are_marked_as_losing() {
    let path = data("pdn/dammen/wk2007.pdn");
    let findings = kifu("analyze --format json", std::fs::read(&path).unwrap())
        .exits(0)
        .lines();
    let number = |line: &Value, name: &str| line[name].as_u64().unwrap() as usize;
    let losing = findings.iter().filter(|line| line["kind"] == "loses");
    let marks: HashSet<_> = losing
        .map(|line| (number(line, "record"), number(line, "ply")))
        .collect();
    let (mut marked, mut agreed, mut drops, mut found) = (0, 0, 0, 0);
    for (record, row) in Reader::open(&path).zip(table("tactics/wk2007-scores.tsv")) {
        let (record, number) = (record.unwrap(), row["record"].parse().unwrap());
        let scores: Vec<i32> = row["scores"]
            .split(' ')
            .map(|score| score.parse().unwrap())
            .collect();
        let has_king = |plies| {
            record
                .main_line()
                .position_before(plies, record.start())
                .unwrap()
                .fen()
                .contains('K')
        };
        for ply in (1..scores.len()).filter(|&ply| !has_king(ply - 1) && !has_king(ply)) {
            let (before, after, is_marked) = (
                scores[ply - 1],
                -scores[ply],
                marks.contains(&(number, ply)),
            );
            let is_drop = before > -50 && after <= -100 && before - after >= 100;
            marked += usize::from(is_marked);
            agreed += usize::from(is_marked && after <= -40);
            drops += usize::from(is_drop);
            found += usize::from(is_drop && is_marked);
        }
    }
    println!(
        "the engine agrees with {agreed} of {marked} marks; {found} of its {drops} large drops are marked"
    );
    assert!(
        drops > 30 && 100 * agreed >= 85 * marked && 3 * found >= 2 * drops,
        "{agreed}/{marked} {found}/{drops}"
    );
}

#[test]
#[ignore = "reads ../shared"]
fn every_problem_from_real_games_holds() {
    let folder = Folder::new();
    for (path, records) in [
        ("pdn/dammen/wk2007.pdn", "1-60"),
        ("pdn/checkerboard/tinsley.pdn", "1-40"),
        ("pdn/lidraughts/frisian.pdn", "1-5"),
        ("bushi/dagaz.bushi", "1-20"),
    ] {
        folder.put("games", std::fs::read(data(path)).unwrap());
        let problems = folder
            .kifu(&format!(
                "analyze games --record {records} --format problems"
            ))
            .exits(0)
            .out;
        let answers = kifu("solve --format json", &problems).exits(0).lines();
        assert!(
            !answers.is_empty() && answers.iter().all(|answer| answer["recorded"] == "holds"),
            "{path}"
        );
    }
}

#[test]
#[ignore = "reads ../shared"]
fn a_beginners_book_is_mostly_solved_and_no_master_is_refuted() {
    let book =
        |name: &str| std::fs::read(data(&format!("pdn/standard/succeed/{name}.pdn"))).unwrap();
    let answers = kifu("solve --game english --format json", book("beginner")).lines();
    let solved = answers
        .iter()
        .filter(|answer| answer["outcome"] == "win" || answer["outcome"] == "gain")
        .count();
    println!("{solved} of {} are solved", answers.len());
    assert!(solved >= 40, "{solved}");
    let traps = book("Tricks_traps_and_shots");
    let answers = kifu("solve --game english --format json --record 1-40", traps).lines();
    let count = |verdict| {
        answers
            .iter()
            .filter(|answer| answer["recorded"] == verdict)
            .count()
    };
    assert!(count("holds") >= 10 && count("refuted") == 0);
}
