use crate::support::{Folder, fixture};
use crate::trees::{self, Trees, jsonl};
use insta::assert_snapshot;
use serde_json::{Value, json};

fn changes(old: &str, new: &str, flags: &str) -> Vec<Value> {
    let run = Folder::with("old", old)
        .put("new", new)
        .kifu(&format!("diff old new --format json {flags}"));
    assert_eq!(run.code, i32::from(!run.out.is_empty()), "{}", run.err);
    run.lines()
}

fn kinds(old: &str, new: &str) -> Vec<String> {
    changes(old, new, "")
        .iter()
        .map(|change| change["change"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn people_see_words_and_boards() {
    let old = fixture("international.pdn");
    let new = old
        .replace("\"A\"", "\"C\"")
        .replace("Too early", "Far too early")
        .replace("1:19:41", "1:19:40")
        .replace("37-32??", "37-32?");
    let new = new
        .replace("44-39 18-23", "43-38 18-23")
        .replace("13. 43-38", "13. 44-39")
        .replace("(3... 7-11)", "");
    assert_snapshot!(
        Folder::with("old.pdn", old)
            .put("new.pdn", new)
            .kifu("diff old.pdn new.pdn")
            .transcript()
    );
}

#[test]
fn spelling_makes_no_difference() {
    let bushi = "[Game \"Bushi\"] [FEN \"1M8/10/10/10/6m3/10/5p4/4g5/10/10 b\"] ";
    let same = [
        (format!("{bushi} e3:g7 *"), format!("{bushi} 1. E3-G5-G7")),
        (
            "[GameType \"25\"] [A \"1\"] [B \"2\"] c3-d4 {a  b} 1-0".into(),
            "[b \"2\"] [A \"1\"] [Result \"2-0\"] [GameType \"25\"] 22-18 {a} {b} *".into(),
        ),
        (
            "[FEN \"W:W28:B13,23\"] [GameType \"20\"] 28x8!".into(),
            "[GameType \"20\"] [FEN \"W:B23,13:W28.\"] 28x19x8 $1".into(),
        ),
        (
            "32-28 (31-27 (33-28)) *".into(),
            "32-28 (33-28) (31-27) *".into(),
        ),
    ];
    for (old, new) in same {
        assert_eq!(kinds(&old, &new), [""; 0], "{new}");
    }
}

#[test]
fn settings_are_compared_as_such() {
    let old = "[Game \"Bushi\"] 1. e1:e3 *";
    assert_eq!(
        kinds(old, "[Game \"Bushi\"] [Rules \"win=across\"] 1. e1:e3 1-0"),
        ["rules", "result"]
    );
    assert_eq!(
        kinds(
            "[GameType \"25\"] c3-d4 *",
            "[GameType \"26\"] [FEN \"W:Wc3:Bh8\"] c3-d4 *"
        ),
        ["game", "start"]
    );
    assert_eq!(kinds("", old), ["record-added"]);
    assert_eq!(kinds(old, ""), ["record-removed"]);
}

#[test]
fn one_corrected_move_is_one_change() {
    let (slip, english) = (fixture("slip.pdn"), fixture("english.pdn"));
    let found = changes(&slip, &slip.replace("49-44", "49-43"), "");
    assert_eq!(
        found
            .iter()
            .map(|change| json!([
                change["change"],
                change["ply"],
                change["old"],
                change["new"]
            ]))
            .collect::<Vec<_>>(),
        [json!(["move", 27, "49-44", "49-43"])]
    );
    for wrong in ["15-1B", "", "15-18 15-18", "15-19"] {
        assert_eq!(
            kinds(
                &english.replace("15-18", wrong),
                &english.replace("20x2", "20x11x2 {Two.}")
            ),
            ["move", "comment"],
            "{wrong}"
        );
    }
}

#[test]
fn annotations_are_compared_again_after_a_transposition() {
    let found = changes(
        "32-28 17-21 37-32 21-26 41-37 {a} *",
        "32-28 17-21 {b} 37-32 21-26 41-37 {a} *",
        "--ignore comments",
    );
    assert!(found.is_empty());
    let found = changes(
        "32-28 17-21 34-30 21-26 37-32 {old} *",
        "34-30 17-21 32-28 21-26 37-32 {new} *",
        "",
    );
    assert_eq!(
        json!([
            found[0]["rejoin_ply"],
            found[1]["change"],
            found[1]["ply"],
            found.len()
        ]),
        json!([3, "comment", 5, 2])
    );
}

#[test]
fn duplicates_pair_one_to_one() {
    let game = fixture("english.pdn");
    assert_eq!(kinds(&game.repeat(2), &game.repeat(3)), ["record-added"]);
    assert_eq!(
        kinds(
            &game.repeat(3),
            &(game.repeat(2) + &game.replace("\"A\"", "\"C\""))
        ),
        ["tag"]
    );
}

#[test]
fn k_edits_are_k_changes_however_the_records_are_ordered() {
    for seed in 0..4 {
        let mut trees = Trees::new(seed, false);
        let old = trees.records(40);
        let mut new = old.clone();
        trees.rng.shuffle(&mut new);
        let mut expected = Vec::new();
        for (record, number) in new.iter_mut().zip(1..) {
            if trees.rng.bool() {
                record["tags"]["White"] = trees.word().into();
                expected.push(json!([number, null, "tag"]));
            }
            let length = record["moves"].as_array().unwrap().len();
            for index in (0..length).step_by(trees.rng.usize(3..12)) {
                expected.push(json!([
                    number,
                    index + 1,
                    trees::edit(record, index, &mut trees)
                ]));
            }
        }
        let found = changes(&jsonl(&old), &jsonl(&new), "");
        assert_eq!(
            found
                .iter()
                .map(|change| json!([change["new_record"], change["ply"], change["change"]]))
                .collect::<Vec<_>>(),
            expected
        );
    }
}

#[test]
fn a_variation_that_became_the_main_line_is_one_change() {
    let old = Trees::new(5, false).records(60);
    let mut new = old.clone();
    let mut promoted = 0;
    for record in &mut new {
        let is_plain = |turn: &Value| turn["variations"][0]["comments"] == json!([]);
        if let Some(index) = record["moves"]
            .as_array()
            .unwrap()
            .iter()
            .position(is_plain)
        {
            trees::promote(record, index);
            promoted += 1;
        }
    }
    assert!(promoted > 30);
    assert_eq!(
        kinds(&jsonl(&old), &jsonl(&new)),
        vec!["variation-promoted"; promoted]
    );
}

#[test]
fn what_cannot_be_read_is_exit_code_2() {
    let folder = Folder::with("a.pdn", "1. 32-28 *");
    folder
        .put("b.pdn", "Only words.")
        .kifu("diff a.pdn b.pdn")
        .exits(2)
        .says("no game record");
    folder
        .kifu("diff a.pdn missing.pdn")
        .exits(2)
        .says("missing.pdn");
}

#[test]
fn a_record_stays_paired_when_a_tag_changes_and_its_first_variation_is_promoted() {
    let (main, other) = (
        "33-29 17-22 34-30 11-17 29-24 20x29",
        fixture("english.pdn"),
    );
    let old = format!(
        "[White \"A\"] [Black \"B\"] [Event \"1\"] [GameType \"20\"] {} *\n{other}",
        main.replacen(' ', " (32-28) ", 1)
    );
    let new = format!(
        "[White \"A\"] [Black \"B\"] [Event \"2\"] [GameType \"20\"] 32-28 ({main}) *\n{other}"
    );
    let changes = Folder::with("old", old)
        .put("new", new)
        .kifu("diff old new --format json")
        .lines();
    assert_eq!(
        changes
            .iter()
            .map(|change| &change["change"])
            .collect::<Vec<_>>(),
        ["tag", "variation-promoted"]
    );
}
