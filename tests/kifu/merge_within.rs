//! Diff and merge within one record, above all a faulty one.

use crate::support::{Folder, Run, check, kifu, verdicts};
use crate::trees::{Trees, jsonl};
use kifu::{Reader, Record};
use std::collections::BTreeMap;

const DRAUGHTS: &str = "[GameType \"20\"]";
const BUSHI: &str = "[Game \"Bushi\"]";

fn merge([base, ours, theirs]: [&str; 3]) -> Run {
    Folder::with("base", base)
        .put("ours", ours)
        .put("theirs", theirs)
        .kifu("merge ours theirs --base base")
}

fn diff(old: &str, new: &str, format: &str) -> Run {
    Folder::with("old", old)
        .put("new", new)
        .kifu(&format!("diff old new --format {format}"))
}

fn kinds(old: &str, new: &str) -> Vec<String> {
    diff(old, new, "json")
        .lines()
        .iter()
        .map(|change| change["change"].as_str().unwrap().to_owned())
        .collect()
}

/// The results of merging in either order.
#[track_caller]
fn both_ways(head: &str, texts: [&str; 3], code: i32) -> [String; 2] {
    let [base, ours, theirs] = texts.map(|text| format!("{head} {text} *\n"));
    [
        merge([&base, &ours, &theirs]).exits(code).out,
        merge([&base, &theirs, &ours]).exits(code).out,
    ]
}

/// `diff` reports just this change, and `merge` keeps it beside one that the other side made.
#[track_caller]
fn assert_seen_and_kept(head: &str, [old, new]: [&str; 2], kind: &str) {
    assert_eq!(
        kinds(&format!("{head} {old} *"), &format!("{head} {new} *")),
        [kind],
        "{new}"
    );
    for merged in both_ways(head, [old, new, &format!("[Site \"Here\"] {old}")], 0) {
        assert_eq!(
            kinds(&merged, &format!("{head} [Site \"Here\"] {new} *")),
            [""; 0],
            "{merged}"
        );
    }
}

/// Writes moves for both games: `A` to `D` are a line, and `b` and `c` could stand for its `B` and
/// `C`.
fn in_both_games(texts: [&str; 3], code: i32) -> Vec<String> {
    let games = [
        (
            DRAUGHTS,
            ["32-28", "17-21", "37-32", "21-26", "16-21", "38-32"],
        ),
        (
            BUSHI,
            ["e2-e3", "e9-e8", "e3-e4", "e8-e7", "f9-f8", "f2-f3"],
        ),
    ];
    let merged = games.into_iter().flat_map(|(head, moves)| {
        let spell = |letter: char| {
            "ABCDbc"
                .find(letter)
                .map_or(letter.to_string(), |index| moves[index].to_owned())
        };
        let texts = texts.map(|text| text.chars().map(spell).collect::<String>());
        both_ways(head, texts.each_ref().map(String::as_str), code)
    });
    merged.collect()
}

#[test]
fn a_repair_that_keeps_the_ends_of_a_move_is_a_change() {
    let two_men = "[GameType \"20\"] [FEN \"W:W43:B39,29,1\"]";
    assert_seen_and_kept(two_men, ["1. 43x32x23 1-6", "1. 43x23 1-6"], "move");
    assert_seen_and_kept(two_men, ["1. 43x23 1-6", "1. 43x32x23 1-6"], "move");
    let bushi = "[Game \"Bushi\"] [FEN \"1M8/10/10/10/6m3/10/5p4/4g5/10/10 b\"]";
    assert_seen_and_kept(bushi, ["1. e3:e5:g7", "1. e3:g5:g7"], "move");
    assert_seen_and_kept(bushi, ["1. Me3:g5:g7", "1. e3:g5:g7"], "move");
}

#[test]
fn a_repair_of_an_ambiguous_capture_is_a_change() {
    let head = "[GameType \"21\"] [FEN \"B:W6,7,14,15:B2\"]";
    assert_seen_and_kept(head, ["1. 2x18", "1. 2x9x18"], "move");
}

#[test]
fn a_move_that_a_repair_makes_playable_is_no_change() {
    let head = "[GameType \"20\"] [FEN \"B:W43:B33,29,1\"]";
    for capture in ["43x23", "43x34x23"] {
        assert_seen_and_kept(
            head,
            [&format!("33-38 {capture}"), &format!("33-39 {capture}")],
            "move",
        );
        assert_seen_and_kept(
            head,
            [&format!("33-49 {capture}"), &format!("33-39 {capture}")],
            "move",
        );
    }
}

#[test]
fn a_new_fault_is_a_conflict_beside_an_old_one() {
    let games = [
        (
            DRAUGHTS,
            "32-28 16-21 37-32 20-24 41-37 1-2",
            ["16-21", "17-21"],
            ["20-24", "20-24 (21-26 41-37 11-16)"],
        ),
        (
            BUSHI,
            "e2-e3 e9-e8 f2-f3 c9-c8 f3-f4 a1-a9",
            ["e9-e8", "f9-f8"],
            ["c9-c8", "c9-c8 (e8-e7)"],
        ),
    ];
    for (head, base, [slip, correction], [turn, with_variation]) in games {
        let (ours, theirs) = (
            base.replace(slip, correction),
            base.replace(turn, with_variation),
        );
        assert!(both_ways(head, [base, &ours, &theirs], 1)[0].contains("make a fault"));
        // One fault is mended as another is made.
        let mended = ours.rsplit_once(' ').unwrap().0;
        both_ways(head, [base, mended, &theirs], 1);
    }
    in_both_games(["A B C A", "A {x} B C A", "A B (A) C A"], 0);
}

#[test]
fn a_line_that_one_side_cut_and_the_other_promoted_is_a_conflict() {
    for cut in ["A", "A B", "A B (b)"] {
        for promoted in ["A b (B) C {x}", "A b C {x}"] {
            for merged in in_both_games(["A B (b C {x})", cut, promoted], 1) {
                assert_eq!(merged.matches("{x}").count(), 1, "{merged}");
                assert_eq!(check(&merged)[0]["plies"], 3, "{merged}");
            }
        }
    }
}

#[test]
fn analysis_conflicts_only_where_one_side_took_away_what_the_other_kept() {
    in_both_games(["A B (b)", "A B (b C D)", "A B (b c)"], 0);
    in_both_games(["A B (b C D)", "A B (b C D A)", "A B (b c)"], 1);
}

#[test]
fn what_both_sides_say_of_a_faulty_move_is_said_once() {
    let cases = [
        (
            [
                "A D {x} (B {y}) C",
                "A B {x} (B {y}) C",
                "A b {x} (B {y}) C",
            ],
            1,
        ),
        (
            [
                "A B (D {x}) C {y}",
                "A B (b {x}) C {y}",
                "A B (D! {x}) C {y}",
            ],
            0,
        ),
        (["A D {z}", "A D {x} {y} {z}", "A D {x} {y} {z w}"], 0),
        (["A D {z}", "A D {y} {x} {z}", "A D {x} {z w}"], 0),
        (["A B D {x} A {y}", "A D {x} A {y}", "A B C {x} A {y}"], 1),
        (
            [
                "A (D B C {x}) B {y}",
                "A (D B A {x}) B {y}",
                "A (D D B C {x}) B {y}",
            ],
            1,
        ),
        (
            ["A B {x} C {y}", "A B (b) {x} C {y}", "A B (D) {x} C {y}"],
            0,
        ),
    ];
    for (texts, code) in cases {
        for merged in in_both_games(texts, code) {
            assert_eq!(
                ["{x}", "{y}"].map(|comment| merged.matches(comment).count()),
                [1, 1],
                "{merged}"
            );
        }
    }
}

#[test]
fn a_renumbering_is_a_change() {
    let bushi = "[Game \"Bushi\"] [FEN \"1M8/10/10/10/6m3/10/5p4/4g5/10/10 b\"]";
    for (head, turn, other) in [
        ("[GameType \"20\"] [FEN \"W:W43:B1\"]", "43-38", "43-39"),
        (bushi, "e3-e4", "e3-d4"),
    ] {
        let [first, twelfth, thirtieth] =
            [1, 12, 30].map(|number| format!("{number}. {turn} ({other})"));
        assert_seen_and_kept(head, [&first, &twelfth], "number");
        assert_seen_and_kept(head, [&twelfth, &first], "number");
        assert_seen_and_kept(
            head,
            [&twelfth, &format!("12. {other} ({turn})")],
            "variation-promoted",
        );
        both_ways(head, [&first, &twelfth, &thirtieth], 1);
    }
    let resumed = |number| format!("1. 32-28 19-23 /FEN \"W:W43:B1\"/ {number} 43-38");
    assert_seen_and_kept(DRAUGHTS, [&resumed("2."), &resumed("40.")], "number");
    assert!(
        kinds(
            &format!("{DRAUGHTS} {} *", resumed("")),
            &format!("{DRAUGHTS} {} *", resumed("2."))
        )
        .is_empty()
    );
}

#[test]
fn a_paragraph_break_is_a_change_and_wrapping_is_none() {
    assert_seen_and_kept(
        DRAUGHTS,
        ["32-28 {One. Two.}", "32-28 {One.\n\nTwo.}"],
        "comment",
    );
    assert_seen_and_kept(
        BUSHI,
        [
            "e2-e3 {One.\n \n[%clk 1] Two.}",
            "e2-e3 {One. [%clk 1] Two.}",
        ],
        "comment",
    );
    assert!(
        kinds(
            "32-28 {One two.\n\nThree.} *",
            "32-28 {One\ntwo.\r\n\r\n\r\n  Three.} *"
        )
        .is_empty()
    );
    diff("32-28 {One. Two.} *", "32-28 {One.\n\nTwo.} *", "human").says("One. {+¶+} Two.");
    for merged in in_both_games(["A {x y z}", "A {x\n\ny z}", "A {x y w}"], 0) {
        assert!(merged.contains("{x\n\ny w}"), "{merged}");
    }
    Folder::with("a", "32-28 {x y} *")
        .put("b", "32-28 {x\n\ny} *")
        .kifu("merge a b")
        .exits(0)
        .says("{x\n\ny}");
}

#[test]
fn a_change_to_a_repeated_tag_is_a_change() {
    for (head, turn) in [(DRAUGHTS, "32-28"), (BUSHI, "e2-e3")] {
        let twice =
            |name, first, second| format!("[{name} \"{first}\"] [{name} \"{second}\"] {turn}");
        assert_seen_and_kept(
            head,
            [&twice("Result", "*", "*"), &twice("Result", "*", "0-0")],
            "tag",
        );
        assert_seen_and_kept(
            head,
            [&twice("Note", "a", "b"), &twice("Note", "a", "c")],
            "tag",
        );
        let [old, swapped] = [twice("White", "a", "b"), twice("White", "b", "a")];
        assert_eq!(
            kinds(&format!("{head} {old} *"), &format!("{head} {swapped} *")),
            ["tag"; 2]
        );
        let [merged, _] = both_ways(
            head,
            [&old, &twice("White", "c", "b"), &twice("White", "a", "d")],
            0,
        );
        assert!(merged.contains("[White \"c\"]\n[White \"d\"]"), "{merged}");
    }
}

#[test]
fn hundreds_of_variations_on_one_move_find_their_partners() {
    let variations = |note: &str| {
        (0..600)
            .map(|index| format!("(31-27 {index}-1 {note})"))
            .collect::<String>()
    };
    let texts = ["", "{x}", "$9"].map(|note| format!("32-28 {}", variations(note)));
    let [merged, _] = both_ways(DRAUGHTS, texts.each_ref().map(String::as_str), 0);
    assert_eq!(
        ["31-27", "{x}", "$9"].map(|text| merged.matches(text).count()),
        [600; 3]
    );
}

/// How often each generated word stands in some text.
fn word_counts(text: &str) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    for word in text
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| word.starts_with('w') && word.ends_with('z'))
    {
        *counts.entry(word).or_default() += 1;
    }
    counts
}

/// A spoilt record, with our edits, with theirs, and with both.
fn spoilt_editions(text: &str, trees: &mut Trees) -> [String; 4] {
    const LITTER: &[&str] = &[
        "(", ")", "{", "}", "[", "]", "\"", "\n", "\n\n", "*", "1-0", "1-2", "a1-a9", "3B-2",
    ];
    /// Edits this far apart leave `merge` in no doubt of what belongs to which.
    const SPACING: usize = 5;
    let (head, moves) = text.split_at(text.find("\"]\n\n").unwrap());
    let mut tokens: Vec<_> = moves
        .split_inclusive(' ')
        .map(|token| [(); 4].map(|()| token.to_owned()))
        .collect();
    let (mut is_in_comment, mut spoils, mut side) = (false, 2, 1);
    let length = tokens.len();
    for (index, editions) in tokens.iter_mut().enumerate() {
        let token = editions[0].clone();
        let is_move = !is_in_comment
            && !token.contains(['{', '(', ')', '.', '\n'])
            && token.contains(['-', 'x', ':']);
        // A comment is one sentence, which only one side may change.
        if !is_in_comment {
            side = trees.rng.usize(1..3);
        }
        is_in_comment = token
            .rfind(['{', '}'])
            .map_or(is_in_comment, |brace| token[brace..].starts_with('{'));
        if index == 0 || index % SPACING > 0 || index + 1 == length {
            continue;
        }
        let mut put = |which: &[usize], text: String| {
            which
                .iter()
                .for_each(|&edition| editions[edition] = text.clone())
        };
        match trees.rng.u32(..12) {
            0 if spoils > 0 && !is_in_comment && trees.rng.u32(..3) == 0 => {
                spoils -= 1;
                put(
                    &[0, 1, 2, 3],
                    format!("{token}{} ", trees.rng.choice(LITTER).unwrap()),
                );
            }
            // A slip that we mend, or that nobody does.
            1..=3 if is_move && spoils > 0 => {
                spoils -= 1;
                put(
                    if side == 1 { &[0, 2] } else { &[0, 1, 2, 3] },
                    "a1-a9 ".to_owned(),
                );
            }
            4..=9 if is_move => put(&[side, 3], format!("{token}{{{}}} ", trees.word())),
            4..=6 if is_in_comment => put(&[side, 3], format!("{token}{} ", trees.word())),
            7 if is_in_comment => put(&[side, 3], format!("{token}\n\n")),
            _ => {}
        }
    }
    let editions = [0, 1, 2, 3].map(|edition| {
        let moves: String = tokens.iter().map(|token| &token[edition][..]).collect();
        format!("{head}{moves}\n")
    });
    let is_one_tree = |text: &String| {
        let records: Vec<Record> = Reader::new(text.as_bytes()).map(Result::unwrap).collect();
        matches!(&records[..], [record] if !record.to_json().contains("\"unread\""))
    };
    if editions.iter().all(is_one_tree) {
        return editions;
    }
    // A record that can't be read whole is a conflict if both sides change it.
    let [base, ours, ..] = editions;
    [base.clone(), ours.clone(), base, ours]
}

#[track_caller]
fn assert_merges_to(editions: [&str; 3], due: &str) {
    let merged = merge(editions);
    assert_eq!(diff(due, &merged.out, "human").out, "", "{}", merged.err);
    let merged = merged.exits(0).out;
    assert_eq!(word_counts(&merged), word_counts(due));
    assert_eq!(verdicts(&check(&merged)), verdicts(&check(due)));
}

#[test]
fn spoilt_records_lose_and_double_nothing() {
    for seed in 0..3 {
        let mut trees = Trees::new(seed, false);
        let sound = kifu("fmt", jsonl(&trees.records(30))).out;
        let texts = Reader::new(sound.as_bytes()).map(|record| record.unwrap().to_text());
        let records: Vec<_> = texts
            .map(|text| spoilt_editions(&text, &mut trees))
            .collect();
        let [base, ours, theirs, both] = [0, 1, 2, 3].map(|edition| {
            records
                .iter()
                .map(|record| &record[edition][..])
                .collect::<String>()
        });
        assert_merges_to([&base, &ours, &theirs], &both);
        assert_merges_to([&base, &theirs, &ours], &both);
        assert_merges_to([&base, &ours, &both], &both);
        assert_eq!(merge([&base, &ours, &base]).exits(0).out, ours);
        assert_eq!(merge([&base, &ours, &ours]).exits(0).out, ours);
    }
}
