use crate::support::{Folder, check, codes, first_error, fixture, kifu, project, verdicts};
use crate::trees::{Trees, jsonl, words};
use insta::assert_snapshot;
use serde_json::{Value, json};

/// One of everything that must not be lost.
pub const EVERYTHING: &str = r#"% A line above the tags.
{A comment above the tags.}
[Game "Bushi"]
[Whatever "one"]
[Whatever "two, with \"quotes\" and a \ backslash"]
[FEN "1M8/10/10/10/2P7/3m6/3p6/2g7/10/10 b"]
[Result "1-0"]

{Before the first move.} 30. {After its number.} c3xc7! {Before the bonus.} +d4-d3 $14 {One.} {Two [%clk 0:04:10] [%mine x].}
({Opens a variation.} 30. c3-c4!!! (30. c3-b4)) {After it.} % To the line's end.
b10-b9 /FEN "1M8/10/10/10/6m3/10/5p4/4g5/10/10 b"/ {Set up.} 1. e3:g7 b10-b5 {The fault.} 2. g7-g8?! 9x (stray words) 0-1 {After the result.}

{Between records.}
[Event "Open"]
1. 32-28 {never closed
"#;

#[test]
fn json_says_what_a_script_needs() {
    let mut record = kifu("convert --to jsonl", EVERYTHING)
        .exits(1)
        .lines()
        .remove(0);
    assert_eq!(record["board"]["squares"]["c3"], json!([2, 2]));
    record["board"]["squares"] = "...".into();
    record["diagnostics"] = "...".into();
    assert_snapshot!(serde_json::to_string_pretty(&record).unwrap());
}

#[test]
fn text_by_way_of_json_is_what_fmt_writes() {
    let formatted = kifu("fmt", EVERYTHING).exits(0).out;
    assert_snapshot!(formatted);
    for form in ["json", "jsonl"] {
        assert_eq!(
            kifu(
                "convert --to text",
                kifu(&format!("convert --to {form}"), EVERYTHING).out
            )
            .out,
            formatted
        );
    }
}

#[test]
fn generated_trees_lose_nothing() {
    let source = jsonl(&Trees::new(1, true).records(150));
    let text = kifu("convert --to text", &source).exits(0).out;
    assert_eq!(words(&text), words(&source.replace("\\n", " ")));
    assert!(kifu("fmt", &text).out == text);
    assert!(kifu("convert --to text", kifu("convert --to json", &text).out).out == text);
    assert!(verdicts(&check(&text)) == verdicts(&check(&source)));
    kifu("check --strict", &text).exits(0);
    assert_eq!(
        Folder::with("a.pdn", &text)
            .put("b.json", &source)
            .kifu("diff a.pdn b.json")
            .exits(0)
            .out,
        ""
    );
    let is_wrapped = |line: &str| {
        line.chars().count() <= 80 || line.starts_with(['%', '[']) || line.contains("/FEN \"")
    };
    assert_eq!(text.lines().find(|line| !is_wrapped(line)), None);
}

#[test]
fn variations_nest_up_to_the_limit_and_no_further() {
    let nested = |depth| {
        format!(
            "[GameType \"20\"]\n1. 32-28 {}{} *",
            "(1. 31-27 {deep} ".repeat(depth),
            ")".repeat(depth)
        )
    };
    let json = kifu("convert --to json", nested(200)).exits(0).out;
    assert_eq!(
        kifu("convert --to text", &json).exits(0).out,
        kifu("fmt", nested(200)).out
    );
    kifu("check", nested(201)).exits(1).says("error[limit]");
    let deep = format!(
        "{{\"game\":\"english\",\"moves\":[{}\"9-13\"{}]}}",
        "{\"text\":\"9-13\",\"variations\":[{\"moves\":[".repeat(201),
        "]}]}".repeat(201)
    );
    kifu("check", deep).exits(1).says("error[limit]");
}

#[test]
fn real_output_fits_the_schema() {
    fn forbid_unknown_fields(schema: &mut Value) {
        if schema["properties"].is_object() {
            schema["additionalProperties"] = false.into();
        }
        schema
            .as_object_mut()
            .into_iter()
            .flat_map(|object| object.values_mut())
            .for_each(forbid_unknown_fields);
    }
    let mut schema: Value =
        serde_json::from_slice(&std::fs::read(project("grammar/record.schema.json")).unwrap())
            .unwrap();
    forbid_unknown_fields(&mut schema);
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("record.json", schema).unwrap();
    let schema = compiler.compile("record.json", &mut schemas).unwrap();
    let generated = kifu("fmt", jsonl(&Trees::new(2, true).records(20))).out;
    let texts = [
        EVERYTHING,
        &fixture("english.pdn"),
        &fixture("slip.pdn"),
        "[GameType \"77\"] 1. 1-2 *",
        "1. 11-15 *",
        &generated,
    ];
    for record in texts
        .iter()
        .flat_map(|text| kifu("convert --to jsonl", text).lines())
    {
        schemas
            .validate(&record, schema)
            .unwrap_or_else(|error| panic!("{error:#}"));
    }
    assert!(
        schemas
            .validate(
                &json!({"game": "english", "moves": [{"text": "11-15", "path": [11]}]}),
                schema
            )
            .is_err()
    );
}

/// Whatever a release wrote must open in every later one.
#[test]
fn stored_version_1_still_opens() {
    let stored = std::fs::read(project("tests/stored/version-1.jsonl")).unwrap();
    assert_eq!(
        kifu("convert --to text", stored).out,
        kifu("fmt", EVERYTHING).out
    );
}

#[test]
fn game_rules_start_and_result_overrule_the_tags() {
    let record = json!({
        "game": "bushi", "rules": {"win": "across"}, "start": "10/4p5/10/10/4P5/10/10/10/10/10 b", "result": "1-0",
        "tags": {"GameType": "20", "Result": "0-1", "Round": 3}, "moves": [{"text": "e9e10!", "position": "stale"}],
    });
    let tags = "[Result \"1-0\"]\n[Round \"3\"]\n[Game \"Bushi\"]\n[Rules \"repeat-jump=pair bonus=any far-row=free win=across\"]\n";
    let expected = format!("{tags}[FEN \"10/4p5/10/10/4P5/10/10/10/10/10 b\"]\n\n1. e9-e10! 1-0\n");
    assert_eq!(
        kifu("convert --to text", record.to_string()).exits(0).out,
        expected
    );
}

#[test]
fn text_from_json_never_turns_into_syntax() {
    let attack = "x\"] 1-0\n[Event \"other\"] {\\ } 2. 9-13 *";
    let record = json!({"game": "english", "tags": {"Event": attack, "a b]": "c\\"}, "comments": [attack, "{ \n[Event \"x\"]\n{"], "moves": ["11-15", attack, "*"]});
    let run = kifu("convert --to text", record.to_string())
        .says("line break")
        .says("`%` comment")
        .says("`?-?`")
        .says("`A_b_`");
    let read_back = kifu("convert --to jsonl", &run.out).lines();
    assert_eq!(
        (
            read_back.len(),
            read_back[0]["moves"].as_array().unwrap().len()
        ),
        (1, 3)
    );
    assert_eq!(
        [
            &read_back[0]["tags"]["Event"],
            &read_back[0]["tags"]["A_b_"]
        ],
        [&attack.replace('\n', " "), "c\\ "]
    );
}

#[test]
fn bad_json_gets_its_place_and_spares_its_neighbours() {
    let good = "{\"game\": \"english\", \"moves\": [\"11-15\"]}\n";
    let cases = [
        (
            "{\"game\": \"english\", \"moves\": [\"11-15\" \"9-13\"]}",
            "bad-json",
            39,
        ),
        (
            "{\"version\": 2, \"game\": \"english\", \"moves\": []}",
            "bad-json",
            13,
        ),
        ("{\"game\": \"english\", \"moves\": [\"11-1", "bad-json", 35),
        ("{\"game\": \"chess\", \"moves\": []}", "unknown-game", 11),
        (
            "{\"game\": \"english\", \"moves\": [\"11-15\", \"11-16\"]}",
            "no-piece",
            41,
        ),
    ];
    for (bad, code, column) in cases {
        let records = check(format!("{good}{bad}\n{good}"));
        let fault = first_error(&records[1]);
        assert_eq!(
            json!([
                fault["code"],
                fault["line"],
                fault["column"],
                records[2]["valid"]
            ]),
            json!([code, 2, column, true]),
            "{bad}"
        );
    }
    kifu("convert --to text", cases[1].0)
        .exits(2)
        .says("-:1:13")
        .says("version 2");
}

#[test]
fn records_can_be_chosen() {
    let text = ["english.pdn", "slip.pdn", "club.bushi"]
        .map(fixture)
        .concat();
    let numbers = |flags: &str| {
        kifu(&format!("convert --to jsonl {flags}"), &text)
            .lines()
            .iter()
            .map(|record| record["record"].to_string())
            .collect::<String>()
    };
    assert_eq!(
        [
            "--record 2-3",
            "--record 1",
            "--only valid",
            "--only invalid"
        ]
        .map(numbers),
        ["23", "1", "13", "2"]
    );
    kifu("convert --to jsonl --record 4", &text)
        .exits(2)
        .says("no record 4");
    assert_eq!(
        kifu("convert --to json --only invalid", fixture("english.pdn"))
            .exits(0)
            .out,
        "[]\n"
    );
    assert!(
        !kifu("convert --to json --no-positions", &text)
            .out
            .contains("\"position\"")
    );
}

#[test]
fn the_output_may_be_the_input() {
    let folder = Folder::with("a.pdn", fixture("english.pdn"));
    folder.kifu("convert a.pdn --to json -o a.pdn").exits(0);
    folder.kifu("convert a.pdn --to text -o a.pdn").exits(0);
    folder
        .kifu("convert missing.pdn --to text -o a.pdn")
        .exits(2);
    assert_eq!(folder.text("a.pdn"), fixture("english.pdn"));
}

#[test]
fn an_old_output_is_kept_if_some_input_is_unreadable() {
    let folder = Folder::with("a.pdn", fixture("english.pdn"));
    folder
        .put("old.json", "old")
        .kifu("convert a.pdn missing.pdn --to json -o old.json")
        .exits(2)
        .says("left as it is");
    folder
        .kifu("convert a.pdn missing.pdn --to json -o new.json")
        .exits(2);
    assert!(folder.text("old.json") == "old" && folder.text("new.json").contains("10-14"));
}

#[test]
fn what_only_a_faulty_record_has_survives_json() {
    for text in [
        "[GameType \"20\"]\n[Game \"Bushi\"]\n\n1. e1:e3 *\n",
        "[GameType \"20\"]\n\n14. 49-43 23-28 *\n",
        "[GameType \"20\"]\n\n1. 32-28 1... 1-0 2. 28x19 *\n",
        "[Rules \"repeat-jump=free\"]\n\n1. e1:e3 e10:e8 2. d1:f3 d10-d4 *\n",
    ] {
        assert_eq!(
            kifu("convert --to text", kifu("convert --to jsonl", text).out).out,
            text
        );
        assert_eq!(kifu("fmt", text).out, text);
    }
}

#[test]
fn an_edit_that_a_field_overrules_is_pointed_out() {
    let json = kifu("convert --to jsonl", fixture("club.bushi")).out;
    assert!(codes(&check(&json)[0], "warning").is_empty());
    let edits = [
        (
            "\"tags\":{",
            "\"tags\":{\"FEN\":\"1M2g5/10/10/10/2P7/3m6/3p6/2g7/10/10 b\",",
        ),
        ("\"text\":\"d6xf8+f3-f4\"", "\"text\":\"d6xf8\""),
    ];
    let by_result = "{\"game\": \"english\", \"tags\": {\"Result\": \"0-1\"}, \"moves\": [], \"result\": \"1-0\"}";
    for edited in edits
        .map(|(old, new)| json.replacen(old, new, 1))
        .into_iter()
        .chain([by_result.to_owned()])
    {
        assert_eq!(codes(&check(&edited)[0], "warning"), ["overruled"]);
        kifu("fmt", &edited).exits(0).says("warning[overruled]");
    }
}

#[test]
fn bad_json_gets_no_advice_on_its_game() {
    let records = check("{\"game\": \"english\", \"moves\": 7}");
    assert_eq!(
        records[0]["diagnostics"][0]["suggestions"],
        Value::Array(Vec::new())
    );
}

#[test]
fn an_edit_to_json_with_unread_text_keeps_both() {
    for (tag, turn, other) in [
        ("[GameType \"20\"]", "32-28", "31-27"),
        ("[Game \"Bushi\"]", "e1:e3", "d1:f3"),
    ] {
        let text = format!("[Event \"old\"]\n{tag}\n\n1. {turn} {{left open *\n");
        let json = kifu("convert --to jsonl", &text).lines().remove(0);
        assert_eq!(kifu("fmt", json.to_string()).out, text);
        let edits = [
            ("/tags/Event", json!("new"), "[Event \"new\"]"),
            ("/moves/0/text", json!(other), other),
            ("/moves/0/commands", json!({"clk": "1:00"}), "[%clk 1:00]"),
            (
                "/unread",
                json!(text.replace("open *", "open} {mended} *")),
                "{mended}",
            ),
        ];
        for (field, value, written) in edits {
            let mut edited = json.clone();
            *edited.pointer_mut(field).unwrap() = value;
            let run = kifu("fmt", edited.to_string()).says("warning[replaced]");
            assert!(
                run.out.contains(written) && run.out.contains(&format!("% 1. {turn} {{left open")),
                "{}",
                run.out
            );
        }
    }
}

#[test]
fn unread_text_that_nobody_edited_comes_back_from_json_as_it_was() {
    let mut rng = fastrand::Rng::with_seed(11);
    for whole in [
        EVERYTHING.to_owned(),
        fixture("english.pdn"),
        fixture("russian.pdn"),
        fixture("club.bushi"),
    ] {
        let folder = Folder::new();
        for number in 0..150 {
            let mut text = whole.clone();
            for _ in 0..rng.usize(1..3) {
                let at = text.floor_char_boundary(rng.usize(..text.len()));
                text.insert(at, rng.choice(['{', '(', '[', '"', '\n']).unwrap());
            }
            folder.put(&format!("{number}.pdn"), text);
        }
        let json = folder.kifu("convert --to jsonl .").out;
        assert!(json.matches("\"unread\":").count() > 20);
        let back = kifu("fmt", json).out;
        assert!(
            !back.contains("was edited"),
            "{}",
            back.split("was edited").nth(1).unwrap()
        );
    }
}

#[test]
fn a_command_that_no_comment_has_is_added() {
    for (game, turn) in [("english", "11-15"), ("bushi", "e1:e3")] {
        let record = |comments: Value, commands: Value| {
            json!({"game": game, "moves": [{"text": turn, "comments": comments, "commands": commands}]}).to_string()
        };
        let added = kifu(
            "fmt",
            record(
                json!(["Good. [%eval 1]"]),
                json!({"clk": "0:04:10", "eval": 1}),
            ),
        );
        assert_eq!(
            added
                .exits(0)
                .says("{Good. [%eval 1]} {[%clk 0:04:10]}")
                .err,
            ""
        );
        kifu("fmt", record(json!(["[%eval 1]"]), json!({"eval": "2"})))
            .says("warning[overruled]")
            .says("[%eval 1]");
        kifu("fmt", record(json!([]), json!({"eval": "a]b"})))
            .exits(2)
            .says("`eval` can't be written");
    }
}
