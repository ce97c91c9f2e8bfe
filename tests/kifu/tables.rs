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

#[test]
fn a_formula_inside_a_cell_is_guarded_and_reads_back() {
    for (tag, moves) in [("GameType \"20\"", "32-28"), ("Game \"Bushi\"", "e1:e3")] {
        let text = format!(
            "[{tag}] [White \"a;=A1\"] [Black \"b;'@B\"] [Event \"c; -1+1\"] [Note \"d;+D\"]\n\
             1. {moves} {{e;=E1}} % f\t=F1\n1-0"
        );
        for command in [
            "convert --to csv",
            "list --format csv",
            "stats --by player --format csv",
            "stats --by event --crosstable --format csv",
        ] {
            let table = kifu(command, &text).exits(0).says("a;'=A1").out;
            for piece in table.split([';', '\t', '\n']).skip(1) {
                let is_file_name = piece.starts_with("-,");
                assert!(
                    is_file_name || !piece.trim().starts_with(['=', '+', '-', '@']),
                    "{table}"
                );
            }
        }
        let folder = Folder::with("old", &text);
        folder.kifu("convert old --to csv -o new.csv").exits(0);
        assert_eq!(folder.kifu("diff old new.csv").exits(0).out, "");
    }
    kifu("fmt", "White,Moves\na;=A1,1. 32-28\n").says("[White \"a;=A1\"]");
}

/// kifu's table of one long game, with its cell of moves changed.
fn table_with_moves(record: &str, change: impl Fn(&str) -> String) -> String {
    let table = kifu("convert --to csv", record).out;
    let moves = rows(&table)[0].iter().next_back().unwrap().to_owned();
    table.replace(&moves, &change(&moves))
}

fn long_games(rounds: usize) -> [String; 2] {
    let kings = "[GameType \"20\"] [FEN \"W:WK1:BK4\"]";
    [
        format!("{kings} {}*", "1-12 4-9 12-1 9-4 ".repeat(rounds)),
        format!(
            "[Game \"Bushi\"] {}*",
            "d2-d3 {a} d9-d8 d3-d2 d8-d9 ".repeat(rounds)
        ),
    ]
}

#[test]
fn a_cell_that_was_cut_off_is_a_fault() {
    for (rounds, lengths) in [(20, 245..262), (1500, 32_767..32_768)] {
        for game in long_games(rounds) {
            for length in lengths.clone() {
                let table = table_with_moves(&game, |moves| moves[..length].to_owned());
                let record = check(&table).remove(0);
                // Cut from `1-12`, `1-1` looks like the result of a game that somebody shortened.
                if table.ends_with(" 1-1\n") && length != 255 {
                    assert!(codes(&record, "warning").contains(&"ply-count".into()));
                } else {
                    assert!(
                        codes(&record, "error").contains(&"cut-off".into()),
                        "{table}"
                    );
                }
            }
        }
    }
}

#[test]
fn a_game_that_was_cut_off_stays_faulty_wherever_it_goes() {
    for game in long_games(20) {
        let cut = |moves: &str| moves[..moves.find(" 5. ").unwrap()].to_owned();
        let folder = Folder::with("t.csv", table_with_moves(&game, cut));
        assert_eq!(codes(&check(folder.text("t.csv"))[0], "error"), ["cut-off"]);
        folder
            .kifu("fmt t.csv")
            .says("says 80, but its moves have 8");
        for command in [
            "convert --to text",
            "convert --to jsonl",
            "convert --to csv",
            "sort",
            "dedup",
        ] {
            folder.kifu(&format!("{command} t.csv -o new"));
            let record = check(folder.text("new")).remove(0);
            assert_eq!(
                json!([record["valid"], record["plies"]]),
                json!([false, 8]),
                "{command}"
            );
            std::fs::remove_file(folder.path("new")).unwrap();
        }
    }
}

#[test]
fn no_other_game_is_suggested_for_a_cut_off_cell() {
    let game = "[GameType \"20\"] 1. 32-28 19-23 2. 28x19 *";
    let record = check(table_with_moves(game, |_| "1. 32-28 19-23".into())).remove(0);
    assert_eq!(codes(&record, "error"), ["cut-off"]);
    assert!(!record.to_string().contains("suggestions\":[{"), "{record}");
}

#[test]
fn plies_that_differ_for_another_reason_are_no_fault() {
    let faulty = kifu("convert --to csv", fixture("slip.pdn")).out;
    assert_eq!(codes(&check(faulty)[0], "error"), ["unfinished-capture"]);
    let game = "[GameType \"20\"] 1. 32-28 19-23 *";
    for (moves, warnings) in [
        ("1. 32-28 19-23", &[][..]),
        ("1. 32-28 19-23 2. 28x19", &[]),
        ("1. 32-28 *", &["ply-count"]),
    ] {
        let record = check(table_with_moves(game, |_| moves.into())).remove(0);
        assert_eq!(record["valid"], true);
        assert_eq!(codes(&record, "warning"), warnings);
    }
    let search_depth = check("Game,Plies,Moves\ninternational,12,1. 32-28 19-23\n");
    assert_eq!(search_depth[0]["valid"], true);
    assert_eq!(codes(&search_depth[0], "warning"), ["ply-count"]);
    assert_eq!(search_depth[0]["tags"]["Plies"], "12");
}

#[test]
fn unknown_fields_are_tags_whatever_form_the_moves_have() {
    for (game, first) in [("english", "11-15"), ("bushi", "e1:e3")] {
        for moves in [
            json!(first),
            json!([first]),
            json!([{"text": first}]),
            json!([]),
            json!(null),
        ] {
            let line = json!({
                "game": game, "white": "Anna", "id": 7, "board": 3, "winner": "Anna", "moves": moves
            });
            let folder = Folder::with("a.jsonl", format!("{line}\n"));
            for _ in 0..2 {
                let record = check(folder.text("a.jsonl")).remove(0);
                let tags = ["White", "id", "board", "winner"].map(|name| &record["tags"][name]);
                assert_eq!(tags, ["Anna", "7", "3", "Anna"]);
                assert_eq!(record["diagnostics"], json!([]));
                folder.kifu("fmt -w a.jsonl").exits(0);
            }
        }
    }
}

/// The pointer of each object in a value.
fn objects(value: &serde_json::Value, pointer: String, found: &mut Vec<String>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        objects(item, format!("{pointer}/{index}"), found);
    }
    if let Some(fields) = value.as_object() {
        for (name, field) in fields {
            objects(field, format!("{pointer}/{name}"), found);
        }
        found.push(pointer);
    }
}

#[test]
fn rewriting_json_drops_no_field_at_any_depth() {
    let bushi = "[Game \"Bushi\"] [FEN \"10/10/10/10/10/4P5/4p5/10/1p8/10 b\"] 1. e4xe6+b2-a2 *";
    let draughts = "[GameType \"20\"] 1. 32-28 (/FEN \"W:W32:B19\"/ 1. 32-27) 19-23 2. 28x18 14x23 \
                    /FEN \"W:W32:B19\"/ *";
    for text in [bushi, draughts] {
        let record = kifu("convert --to jsonl", text).lines().remove(0);
        Folder::with("a.jsonl", record.to_string())
            .kifu("fmt -w a.jsonl")
            .exits(0);
        let mut pointers = Vec::new();
        objects(&record, String::new(), &mut pointers);
        for pointer in pointers {
            let mut record = record.clone();
            record.pointer_mut(&pointer).unwrap()["colour"] = json!("teal");
            let folder = Folder::with("a.jsonl", record.to_string());
            folder.kifu("fmt -w a.jsonl");
            assert!(folder.text("a.jsonl").contains("teal"), "{pointer}");
        }
    }
}

#[test]
fn a_guessed_game_comes_back_from_a_table_as_a_guess() {
    let table = kifu("convert --to csv", "1. c3-d4 f6-g5 *")
        .says(",russian,")
        .out;
    for (game, tag) in [("russian", ""), ("brazilian", "[GameType \"26\"]\n")] {
        let table = table.replace("russian", game);
        assert_eq!(check(&table)[0]["game"], game);
        assert_eq!(
            kifu("fmt", &table).exits(0).out,
            format!("{tag}1. c3-d4 f6-g5 *\n")
        );
    }
}

#[test]
fn the_positions_of_plies_keep_a_kings_run_of_moves() {
    let text = "[GameType \"40\"] [FEN \"W:WK46,50:B1\"] 46-41 1-6 41-47 6-11 47-42 11-16 50-45 *";
    let last = rows(&kifu("convert --to csv --rows plies", text).out)
        .pop()
        .unwrap();
    let legal = kifu(&format!("moves --game frisian --fen {}", &last[4]), "");
    assert_eq!(legal.exits(0).out, "50-44\n50-45\n");
}

#[test]
fn a_column_that_the_cell_of_moves_contradicts_is_pointed_out() {
    let table = |row| {
        format!(r#"White,Result,Moves{row},"[White ""Annie""] [Result ""2-0""] 1. 32-28 19-23""#)
    };
    kifu("fmt", table("\nAnn,2-0")).exits(0).says("`Ann`");
    kifu("fmt", table("\nAnnie,0-2")).exits(0).says("`0-2`");
    assert_eq!(kifu("fmt", table("\nAnnie,1-0")).exits(0).err, "");
}

#[test]
fn a_field_that_is_passed_on_is_kept_or_named() {
    let plain = json!({"game": "bushi", "white": "A", "black": "B", "moves": ["e1:e3"]});
    let mut noted = plain.clone();
    noted["meta"] = json!({"shelf": 3});
    let folder = Folder::with("a.jsonl", plain.to_string());
    folder.put("b.jsonl", noted.to_string());
    for command in [
        "sort",
        "dedup",
        "find --plies 0..",
        "split --by event -o parts",
    ] {
        let run = folder.kifu(&format!("{command} b.jsonl")).exits(0);
        run.says("the field `meta`");
    }
    folder.kifu("dedup a.jsonl b.jsonl -o a.jsonl").exits(0);
    assert!(folder.text("a.jsonl").contains("shelf"));
}
