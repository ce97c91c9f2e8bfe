//! What a result counts for.

use crate::support::{Folder, check, codes, kifu};
use serde_json::{Value, json};

const OPENINGS: [(&str, &str); 3] = [
    ("[GameType \"20\"]", "1. 32-28 19-23"),
    ("[GameType \"21\"]", "1. 11-15 23-19"),
    ("[Game \"Bushi\"]", "1. e1:e3 e10:e8"),
];

/// The games, the wins of the first and the second mover, and the draws.
fn totals(text: &str) -> [u64; 4] {
    let row = &kifu("stats --format json", text).exits(0).lines()[0];
    let [first, second] = match row["game"] == "international" {
        true => ["white", "black"],
        false => ["black", "white"],
    };
    ["games", first, second, "draws"].map(|field| row[field].as_u64().unwrap())
}

#[test]
fn the_terminator_counts_if_the_tag_is_no_result_and_every_format_keeps_both() {
    for (game, moves) in OPENINGS {
        for (tag, end, expected) in [
            ("2-0 (time)", "2-0", [1, 1, 0, 0]),
            ("1-Jan", "1-1", [1, 0, 0, 1]),
            ("resigned", "0-1", [1, 0, 1, 0]),
            ("4-6", "0-2", [1, 0, 1, 0]),
            ("-/+", "*", [1, 0, 1, 0]),
            ("1-0 ff", "*", [1, 1, 0, 0]),
            ("1-Jan", "*", [1, 0, 0, 0]),
            ("1-0 or 0-1", "*", [1, 0, 0, 0]),
        ] {
            let text = format!("[Result \"{tag}\"] {game} {moves} {end}\n");
            assert_eq!(totals(&text), expected, "{text}");
            let folder = Folder::with("a.pdn", &text);
            folder.kifu("fmt -w a.pdn").exits(0);
            let written = folder.text("a.pdn");
            assert!(
                written.contains(&format!("[Result \"{tag}\"]")),
                "{written}"
            );
            assert_eq!(totals(&written), expected, "{written}");
            for format in ["json", "csv"] {
                let other = kifu(&format!("convert --to {format}"), &text).out;
                assert_eq!(kifu("fmt", &other).out, written, "{other}");
            }
        }
    }
}

#[test]
fn every_command_takes_that_result() {
    let table = "White,Black,Result,Game,Moves\nA,B,Feb-00,international,1. 32-28 19-23 2-0\n";
    kifu("list", table).says("2-0");
    kifu("find --winner white", table).exits(0).says("Feb-00");
    assert_eq!(kifu("tree --format json", table).lines()[0]["white"], 1);
    let record = &kifu("convert --to jsonl", table).lines()[0];
    assert_eq!([&record["result"], &record["winner"]], ["2-0", "white"]);
    assert_eq!(codes(&check(table)[0], "warning"), ["unknown-result"]);
}

#[test]
fn a_new_result_replaces_the_words_about_the_old_one() {
    let text = "[GameType \"20\"] [Result \"2-0 (time)\"] 1. 32-28 2-0";
    let mut record: kifu::Record = text.parse().unwrap();
    record.set_score(kifu::Score::FirstWins);
    assert_eq!(record.tag("Result"), Some("2-0 (time)"));
    record.set_score(kifu::Score::Draw);
    assert_eq!(record.tag("Result"), Some("1-1"));
}

/// Each player's name, games, wins and losses.
fn standings(text: &str) -> Value {
    let rows = kifu("stats --by player --format json", text).lines();
    let figures = |row: &Value| json!([row["player"], row["games"], row["wins"], row["losses"]]);
    rows.iter().map(figures).collect()
}

#[test]
fn a_double_forfeit_is_a_loss_for_both() {
    for (game, _) in OPENINGS {
        for ending in [
            "[Result \"0-0\"] *",
            "[Result \"-/-\"] *",
            "[Result \"0-0 ff\"] *",
            "0-0",
        ] {
            let text = format!("{game} [White \"A\"] [Black \"B\"] {ending}");
            assert_eq!(standings(&text), json!([["A", 1, 0, 1], ["B", 1, 0, 1]]));
            assert_eq!(totals(&text), [1, 0, 0, 0]);
            kifu("stats --crosstable", &text).says("A       x  0");
        }
    }
}

#[test]
fn a_bye_gives_its_points_and_is_no_player() {
    let record = |black: &str, rest: &str| {
        format!("[GameType \"20\"] [White \"A\"] [Black \"{black}\"] {rest}")
    };
    for bye in [
        "bye",
        "BYE",
        "(Bye)",
        "-bye-",
        "spielfrei",
        "Vrij",
        "exempt",
        "Свободен",
    ] {
        let text = record(bye, "[Result \"2-0\"] *");
        assert_eq!(standings(&text), json!([["A", 1, 1, 0]]), "{bye}");
        assert_eq!(totals(&text), [1, 0, 0, 0]);
        assert_eq!(kifu("stats --crosstable --format json", &text).out, "");
    }
    assert_eq!(standings(&record("bye", "0-0")), json!([["A", 1, 0, 0]]));
    let bushi = "[Game \"Bushi\"] [Black \"bye\"] [White \"A\"] 0-1";
    assert_eq!(standings(bushi), json!([["A", 1, 1, 0]]));
    for (name, rest) in [
        ("Bye, S.", "2-0"),
        ("Byers", "2-0"),
        ("Vrij", "1. 32-28 2-0"),
    ] {
        let expected = json!([["A", 1, 1, 0], [name, 1, 0, 1]]);
        assert_eq!(standings(&record(name, rest)), expected);
    }
}

#[test]
fn a_remark_in_the_result_is_compared_and_merged() {
    let record = |result| format!("[Game \"Bushi\"] [Result \"{result}\"] 1. e1:e3 1-0\n");
    let folder = Folder::with("plain", record("1-0"));
    folder.put("timed", record("1-0 (time)"));
    folder.kifu("diff plain timed").exits(1).says("(time)");
    for files in ["plain timed", "timed plain", "plain timed --base plain"] {
        folder
            .kifu(&format!("merge {files}"))
            .exits(0)
            .says("1-0 (time)");
    }
    folder
        .kifu("dedup plain timed")
        .says("1 duplicate")
        .says("1-0 (time)");
}
