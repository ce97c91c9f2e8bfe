//! Tables out and in, lists for scripts, and lists of records.

use crate::support::{Folder, check, codes, first_error, fixture, kifu, verdicts};
use serde_json::json;

const FIXTURES: [&str; 6] = [
    "club.bushi",
    "international.pdn",
    "english.pdn",
    "russian.pdn",
    "canadian.pdn",
    "slip.pdn",
];

const TABLE: &str = "White,Game,Moves,Event\n\
    Müller,international,\"1. 32-28 {good, \"\"very\"\"}\n19-23\",\"Open; 1\"\n\
    '=Eve,Bushi,1. e1:e3,Club\n";

fn rows(table: &str) -> Vec<csv::StringRecord> {
    let mut reader = csv::Reader::from_reader(table.as_bytes());
    reader.records().map(Result::unwrap).collect()
}

#[test]
fn a_table_of_games_reads_back_as_the_same_games() {
    let odd = "% Above\n[Event \"=1+1\"] [White \"'-a, \\\"b\\\"\"] [Site \"\"] [Note \"x\"] [Note \"y\"]\n\
        [GameType \"20\"]\n1. 32-28 % to the end\n19-23! (1... 18-23 {or; \"so\"}) 2-0\n";
    for text in FIXTURES.map(fixture).into_iter().chain([odd.to_owned()]) {
        let folder = Folder::with("old", &text);
        folder.kifu("convert old --to csv -o new.csv");
        assert_eq!(folder.kifu("diff old new.csv").exits(0).out, "");
        assert_eq!(
            verdicts(&check(folder.text("new.csv"))),
            verdicts(&check(&text))
        );
    }
}

#[test]
fn a_row_of_a_ply_has_the_positions_around_it() {
    for name in FIXTURES {
        let text = fixture(name);
        let table = kifu("convert --to csv --rows plies", &text).out;
        assert!(table.starts_with("file,record,ply,side,before,move,after,result\n"));
        let mut rows = rows(&table).into_iter();
        for record in kifu("convert --to jsonl", &text).lines() {
            let mut before = &record["start"];
            let moves = record["moves"].as_array().unwrap().iter();
            for turn in moves.take_while(|turn| turn["position"].is_string()) {
                let row = rows.next().unwrap();
                assert_eq!(row[1], record["record"].to_string());
                assert_eq!(row[2], turn["ply"].to_string());
                assert_eq!(
                    json!([&row[3], &row[4], &row[5], &row[6]]),
                    json!([turn["side"], before, turn["text"], turn["position"]])
                );
                before = &turn["position"];
            }
        }
        assert!(rows.next().is_none());
    }
}

#[test]
fn no_cell_is_a_formula() {
    let text = "[GameType \"20\"] [White \"=A1\"] [Black \"@B\"] [Event \"+1\"] 1. 32-28 *";
    for command in ["convert --to csv", "list --format csv"] {
        let row = rows(&kifu(command, text).exits(0).out).remove(0);
        for guarded in ["'=A1", "'@B", "'+1"] {
            assert!(row.iter().any(|cell| cell == guarded), "{row:?}");
        }
    }
}

#[test]
fn a_table_is_read_however_a_spreadsheet_saved_it() {
    let with = |delimiter| {
        TABLE
            .replace(", ", "\0")
            .replace(',', delimiter)
            .replace('\0', ", ")
    };
    let wide = format!("\u{feff}{}", with("\t"));
    let forms: [Vec<u8>; 9] = [
        TABLE.into(),
        with(";").into(),
        format!("sep=|\n{}", with("|")).into(),
        format!("\u{feff}{}", TABLE.replace('\n', "\r\n")).into(),
        TABLE.replace('\n', "\r").into(),
        TABLE.trim_end().into(),
        format!("Our games,,,\n\n{TABLE},,,\n").into(),
        wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        TABLE.chars().map(|character| character as u8).collect(),
    ];
    let expected = "[White \"Müller\"]\n[Event \"Open; 1\"]\n[GameType \"20\"]\n\n\
        1. 32-28 {good, \"very\"} 1... 19-23 *\n\n\
        [White \"=Eve\"]\n[Event \"Club\"]\n[Game \"Bushi\"]\n\n1. e1:e3 *\n";
    for form in forms {
        assert_eq!(kifu("fmt", form).exits(0).out, kifu("fmt", expected).out);
    }
}

#[test]
fn a_bad_row_is_reported_on_its_line_and_takes_no_other() {
    let good = "\"A\nB\",english,\"1. 11-15\n23-19\"\n";
    for (bad, code, line) in [
        ("C,english,\"1. 11-15\n", "bad-row", 0),
        ("C, D,english,1. 11-15\n", "bad-row", 0),
        ("C\n", "bad-row", 0),
        ("C,english,1. 11-15 {open\n", "unclosed", 0),
        (
            "\"C\nD\",english,\"1. 11-15\n23-19 2. 8-12\"\n",
            "occupied",
            2,
        ),
    ] {
        // The longer table is cut into several chunks.
        for before in [2, 2500] {
            let table = ["White,Game,Moves\n", &good.repeat(before), bad, good].concat();
            let records = check(table);
            assert_eq!(records.len(), before + 2, "{bad}");
            assert_eq!(
                records
                    .iter()
                    .filter(|record| record["valid"] == false)
                    .count(),
                1
            );
            assert_eq!(codes(&records[before], "error"), [code]);
            assert_eq!(first_error(&records[before])["line"], 2 + 3 * before + line);
        }
    }
}

#[test]
fn a_table_is_never_rewritten() {
    let table = "Game,Moves\ninternational,1. 32-28 19-23 2. 28x18 14x23 3. 37-32 10-14\n";
    let folder = Folder::with("t.csv", table);
    for command in [
        "fmt -w t.csv",
        "fmt --check t.csv",
        "fix -w t.csv",
        "fix t.csv",
    ] {
        folder.kifu(command).exits(2).says("it is a table");
        assert_eq!(folder.text("t.csv"), table);
    }
}

#[test]
fn record_text_is_never_taken_for_a_table() {
    for title in ["Moves", "Names, moves", "Moves, notes", "Moves; notes"] {
        for text in [
            "[GameType \"20\"]\n[White \"A, B\"]\n1. 32-28 19-23 2. 28x19 14x23 *\n",
            "1. 32-28 19-23\n2. 28x19 14x23 *\n",
            "1. 32-28, 19-23\n2. 28x19, 14x23 *\n",
            "1. 32-28 {a, b} 19-23 2. 28x19 14x23 *\n",
        ] {
            let records = check(format!("{title}\n{text}"));
            let plain = check(format!("Our games\n{text}"));
            assert_eq!(verdicts(&records), verdicts(&plain), "{title}\n{text}");
        }
    }
}

#[test]
fn json_may_have_its_moves_in_one_string() {
    for (game, tag, moves) in [
        (
            "english",
            "GameType \"21\"",
            "1. 11-15 {a} 23-19 (1... 22-18) 1-0",
        ),
        ("bushi", "Game \"Bushi\"", "1. e1:e3"),
    ] {
        let json = json!({"White": "A", "game": game, "moves": moves}).to_string();
        let text = format!("[White \"A\"] [{tag}] {moves}");
        assert_eq!(kifu("fmt", json).exits(0).out, kifu("fmt", text).out);
    }
    let records = check(r#"{"game": "english", "moves": "11-15 23-19 8-12"}"#);
    assert_eq!(codes(&records[0], "error"), ["occupied"]);
    kifu("check", r#"{"moves": "11-15 {open"}"#)
        .exits(2)
        .says("isn't closed");
}

#[test]
fn records_are_chosen_by_a_list() {
    let text = "[Game \"Bushi\"] [Wit \"A\"] 1. e1:e3 *\n[GameType \"20\"] 1. 32-28 *\n".repeat(4);
    for command in ["convert --to jsonl", "list --format json"] {
        let lines = kifu(&format!("{command} --record 7-,1,3-4"), &text)
            .exits(0)
            .lines();
        let numbers: Vec<_> = lines.iter().map(|line| &line["record"]).collect();
        assert_eq!(numbers, [1, 3, 4, 7, 8]);
        kifu(&format!("{command} --record 1,9"), &text)
            .exits(2)
            .says("no record 9");
        kifu(&format!("{command} --record 1,,2"), &text)
            .exits(2)
            .says("1,5,9-12");
    }
    assert_eq!(
        kifu("list --format csv --tags White,X --record 1", &text).out,
        "file,record,game,White,X,result,plies,valid\n-,1,bushi,A,,*,1,true\n"
    );
    assert_eq!(kifu("convert --to pdn", &text).out, kifu("fmt", &text).out);
}

#[test]
fn moves_takes_a_file_and_a_ply_as_show_does() {
    for (name, game) in [("english.pdn", "english"), ("club.bushi", "bushi")] {
        let folder = Folder::with(name, fixture(name));
        for when in ["--ply 0", "--ply 3", "--move 1..."] {
            let fen = folder.kifu(&format!("show {name} {when} --format fen")).out;
            let by_fen = folder.shell(&format!("kifu moves --game {game} --fen '{}'", fen.trim()));
            let by_file = folder.kifu(&format!("moves {name} {when}"));
            assert_eq!(by_file.exits(0).out, by_fen.exits(0).out);
        }
        folder
            .kifu(&format!("moves {name} --ply 999"))
            .exits(2)
            .says("no such ply");
    }
    assert_eq!(kifu("moves -", fixture("slip.pdn")).exits(1).out, "");
}
