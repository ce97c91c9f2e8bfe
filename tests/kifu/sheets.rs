//! Score sheets and books as people type them.

use crate::support::{Folder, check, codes, first_error, kifu, verdicts};

const INTERNATIONAL: &str = "[GameType \"20\"]\n";
const RUSSIAN: &str = "[GameType \"25\"]\n";
const BUSHI: &str = "[Game \"Bushi\"]\n";

/// What `fmt -w` makes of the text, on one line. It and JSON keep every verdict and error.
#[track_caller]
fn formatted(text: &str) -> String {
    let folder = Folder::with("a.pdn", text);
    let run = folder.kifu("fmt -w a.pdn");
    let written = folder.text("a.pdn");
    assert_eq!(written, kifu("fmt", text).out, "{}", run.err);
    assert_eq!(written, kifu("fmt", &written).out);
    let records = check(text);
    for copy in [&written, &kifu("convert --to jsonl", text).out] {
        let copies = check(copy);
        assert_eq!(verdicts(&copies), verdicts(&records), "{copy}");
        for (copy, record) in copies.iter().zip(&records) {
            assert_eq!(codes(copy, "error"), codes(record, "error"), "{text}");
        }
    }
    written.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_unknown_at(text: &str, ply: u64) {
    let records = check(text);
    assert_eq!(codes(&records[0], "error"), ["unknown-move"], "{text}");
    assert_eq!(first_error(&records[0])["ply"], ply, "{text}");
}

#[test]
fn a_sign_where_a_move_is_due_is_an_unknown_move() {
    let games = [
        (INTERNATIONAL, ["33-28", "18-23", "39-33", "12-18", "44-39"]),
        (BUSHI, ["e1:e3", "d9-d8", "e3-e4", "d8-d7", "e4-e5"]),
    ];
    for (head, [a, b, c, d, e]) in games {
        for sign in ["??", "?", "...", "…", "-", "?-?", "???"] {
            for (moves, ply) in [
                (format!("1. {a} {b} 2. # {d} 3. {e} *"), 3),
                (format!("1. {a} {b} 2. {c} # 3. {e} *"), 4),
                (format!("1. {a} {b} 2. # # 3. {e} *"), 3),
                (format!("1. {a} # 2. # {d} 3. {e} *"), 2),
                (format!("1. {a} {b} 2. {c} {{Blot.}} 2... # 3. {e} *"), 4),
            ] {
                let text = format!("{head}{}", moves.replace('#', sign));
                assert_unknown_at(&text, ply);
                let written = formatted(&text);
                assert!(written.ends_with(&moves.replace('#', "?-?")), "{written}");
            }
        }
    }
}

#[test]
fn a_question_mark_within_a_move_is_an_illegible_part() {
    let numbered = ["39-3?", "3?-33", "?9-33", "39-?", "??-33", "39x?x?"];
    let cases = numbered.map(|turn| format!("{INTERNATIONAL}1. 33-28 18-23 2. {turn} 12-18 *"));
    let lettered = [
        format!("{RUSSIAN}1. c3-d4 f6-e5 2. d?:f6 g7:e5 *"),
        format!("{BUSHI}1. e1:e3 d9-d8 2. e3-?4 d8-d7 *"),
        format!("{BUSHI}1. e1:e3 d9-d8 2. e3xe5+d?-d3 d8-d7 *"),
    ];
    for text in cases.iter().chain(&lettered) {
        assert_unknown_at(text, 3);
        assert!(formatted(text).ends_with(text.lines().last().unwrap()));
    }
}

#[test]
fn marks_and_dots_stay_what_they_are_where_no_move_is_due() {
    for (moves, plies) in [
        ("1. 33-28 ?? 18-23 ? 2. 39-33 ? *", 3),
        ("1. ... 33-28 *", 1),
        ("1. 33-28 {Usual.} 1. ... 18-23 2. 39-33 *", 3),
        ("1. 33-28 ? 1... 18-23 2. 39-33 ... 12-18 3. 44-39 *", 5),
        ("1. 33-28 ? (1. 32-28 ?) 18-23 (1. ... 17-21) 2. 39-33 *", 3),
        ("[FEN \"B:W33:B18\"] 1. 18-23 ? 2. 33-29 *", 2),
        ("[FEN \"B:W33:B18\"] 1. - 18-23 2. 33-29 *", 2),
        ("[FEN \"W:WK23:B5\"] 1. 23-1? 5-10 *", 2),
    ] {
        let record = &check(format!("{INTERNATIONAL}{moves}"))[0];
        assert!(
            record["valid"] == true && record["plies"] == plies,
            "{moves}"
        );
    }
}

#[test]
fn unknown_moves_to_the_end_are_a_warning() {
    for start in [
        INTERNATIONAL.to_owned() + "1. 33-28",
        BUSHI.to_owned() + "1. e1:e3",
    ] {
        for end in ["?? 2. ?? ?? 3. ?", "- 2. - -", "?-?", "... 2. ... ..."] {
            let text = format!("{start} {end} *");
            let record = &check(&text)[0];
            assert!(record["valid"] == true && record["plies"] == 1, "{text}");
            assert_eq!(codes(record, "warning"), ["unknown-moves"], "{text}");
            assert!(!formatted(&text).contains("??"), "{text}");
        }
    }
}
