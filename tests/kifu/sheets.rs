//! Score sheets and books as people type them.

use crate::support::{check, codes, first_error, kifu, rewritten, verdicts};

const INTERNATIONAL: &str = "[GameType \"20\"]\n";
const RUSSIAN: &str = "[GameType \"25\"]\n";
const BUSHI: &str = "[Game \"Bushi\"]\n";

/// What `fmt -w` makes of the text, on one line. It and JSON keep every verdict and error.
#[track_caller]
fn formatted(text: &str) -> String {
    let written = rewritten(text);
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
        format!("{BUSHI}1. e1:e3 d9-d8 2. e1?:g10:i8 d8-d7 *"),
        format!("{BUSHI}1. e1:e3 d9-d8 2. e1?-off d8-d7 *"),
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
        ("1. 33-28 ? 7. 18-23 *", 2),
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

const ENGLISH: &str = "[GameType \"21\"]\n";

#[track_caller]
fn assert_read_as(text: &str, clean: &str) -> String {
    let (records, expected) = (check(text), check(clean));
    assert!(
        expected.iter().all(|record| record["valid"] == true),
        "{clean}"
    );
    assert_eq!(verdicts(&records), verdicts(&expected), "{text}");
    for (record, expected) in records.iter().zip(&expected) {
        if expected["result"] != "*" {
            assert_eq!(record["result"], expected["result"], "{text}");
        }
    }
    formatted(text)
}

#[test]
fn punctuation_is_space_and_is_reported_once() {
    let text =
        "10-14, 24-19; 6-10,22-17. 9-13 - 28-24 [or 25-22, as\n\nsome play]. Drawn.\n".repeat(3);
    let clean = "10-14 24-19 6-10 22-17 9-13 28-24 1/2-1/2\n".repeat(3);
    let written = assert_read_as(&text, &clean);
    assert_eq!(written.matches('{').count(), 3, "{written}");
    assert_eq!(kifu("check", &text).out.matches("[punctuation]").count(), 1);
    let written = assert_read_as(
        &format!("{BUSHI}e1:e3, d9-d8; e3-e4."),
        &format!("{BUSHI}e1:e3 d9-d8 e3-e4 *"),
    );
    assert!(!written.contains('{'), "{written}");
}

#[test]
fn labels_are_comments() {
    let text = "10-14 24-19-A 6-10b Var. 1 22-17 C D-9-13 E- 28-24 *";
    let written = assert_read_as(text, "10-14 24-19 6-10 22-17 9-13 28-24 *");
    for label in ["{A}", "{b Var. 1}", "{E}"] {
        assert!(written.contains(label), "{written}");
    }
}

#[test]
fn a_result_in_words_names_the_winner_in_any_game() {
    for (moves, words, result) in [
        ("10-14 24-19", "B. wins.", "1-0"),
        ("10-14 24-19", "and White wins. (Ames)", "0-1"),
        ("10-14 24-19", "Black resigns", "0-1"),
        ("33-28 18-23", "Black wins", "0-2"),
        ("c3-d4 f6-g5", "WW", "1-0"),
        ("e1:e3 d9-d8", "Drawn", "1/2-1/2"),
    ] {
        let twice = |end| format!("{moves} {end}\n").repeat(2);
        assert_read_as(&twice(words), &twice(result));
    }
    for words in [
        "Draw offered 6-10",
        "not a draw",
        "White wins\n2. 6-10",
        "Drawn 1-0",
    ] {
        let records = check(format!("1. 10-14 24-19 {words}"));
        assert_eq!(records.len(), 1, "{words}");
        assert!(
            !codes(&records[0], "warning").contains(&"odd-result".into()),
            "{words}"
        );
    }
}

#[test]
fn an_opening_book_has_a_game_to_a_line() {
    let lines = ["10-14 24-19 6-10", "9-13 22-18 6-9", "12-16 21-17 9-13"];
    let clean = lines.join(" *\n") + " *";
    for title in ["#. ", "#) ", "00# ", "Var. # ", "Game #: ", "Some name "] {
        let numbered = lines.iter().zip(1..);
        let book: String = numbered
            .map(|(line, number)| format!("{}{line}\n", title.replace('#', &number.to_string())))
            .collect();
        assert_read_as(&book, &clean);
    }
    let pairs = [
        "10-14 24-19",
        "9-13 22-18",
        "12-16 21-17",
        "9-14 23-19",
        "11-15 24-20",
    ];
    assert_read_as(&pairs.join("\n"), &(pairs.join(" *\n") + " *"));
    assert_eq!(check("10-14 24-19\n10-14 22-17\n6-10 17-13").len(), 1);
}

#[test]
fn a_table_is_a_record() {
    for [a, b, c] in [["33-28", "18-23", "39-33"], ["e1:e3", "d9-d8", "e3-e4"]] {
        for rows in [
            format!("1)\t{a}\t{b}\n2)\t{c}\n"),
            format!("1: {a} {b}\n2: {c}\nResult: *\n"),
            format!("|---|---|---|\n| 1 | {a} | {b} |\n|2|{c}||\n"),
            format!("1,{a},{b}\n2,{c},\n"),
        ] {
            let sheet =
                format!("White: Ann Lee  Black: Bo\nDate: 2020.01.02\n\n{rows}\n").repeat(2);
            let written = assert_read_as(&sheet, &format!("{a} {b} {c} *\n").repeat(2));
            assert!(
                written.starts_with("[White \"Ann Lee\"] [Black \"Bo\"] [Date"),
                "{written}"
            );
            assert!(!written.contains('{'), "{written}");
        }
    }
    let problem = check("White: 21, K22\nBlack: 1, 2\n1. 10-14 *");
    assert_eq!(problem[0]["tags"], serde_json::json!({}));
}

#[test]
fn moves_may_have_no_marks_if_none_has() {
    assert_read_as(
        "1. 913 2218 2. 69 2622 3. 16 *",
        "9-13 22-18 6-9 26-22 1-6 *",
    );
    assert!(formatted("1. 3328 1823 2. 3934 3934 3. 4439 *").contains("3. 44-39"));
    assert_read_as("1. cd4 fe5 2. d : f6 g: e5 *", "c3-d4 f6-e5 d4:f6 g7:e5 *");
}

#[test]
fn near_misses_stay_errors() {
    for moves in [
        "1. 1014 24-19 2. 610 *",
        "1. 10-14 2419 2. 610 2217 *",
        "1. 10-1A 24-19 *",
        "1. 10-14x 24-19 *",
        "1. 10,14 24-19 *",
        "1. 10|14 24-19 *",
        "1. A-14 24-19 *",
        "1. 10-14 Var. 24-1B *",
        "1. 10-14 [24-19\n2. 6-10] *",
        "1. 10-14 (1... 24-21) 24-19 *",
        "1. 10-14 (1... 24-19) *",
    ] {
        assert_eq!(
            check(format!("{ENGLISH}{moves}"))[0]["valid"],
            false,
            "{moves}"
        );
    }
}

#[test]
fn a_variation_may_stand_before_the_move_that_its_number_names() {
    for [a, b, other, c] in [
        ["33-28", "18-23", "17-21", "39-33"],
        ["e1:e3", "d9-d8", "d9-c8", "e3-e4"],
    ] {
        let written = formatted(&format!("1. {a} (1... {other} 2. {c}) 1... {b} 2. {c} *"));
        assert!(
            written.contains(&format!("{b} (1... {other} 2. {c})")),
            "{written}"
        );
    }
    assert!(formatted("1. 33-28 ({Or} 1... 17-21) 18-23 *").contains("18-23 ({Or} 1... 17-21)"));
    // Here the number is the slip.
    assert!(formatted("1. 33-28 (1... 32-28) 18-23 *").contains("33-28 (1. 32-28)"));
    let faulty = check("1. 33-28 (1... 17-21 2. 39-30) 18-23 *");
    assert_eq!(first_error(&faulty[0])["ply"], 3);
}

#[test]
fn a_short_faulty_game_is_of_the_board_that_has_its_squares() {
    for (moves, game) in [
        ("1. 34-30 20-26 *", "international"),
        ("1. 32-28 19-23 2. 31-27 *", "international"),
        ("1. 11-15 23-39 *", "english"),
    ] {
        assert_eq!(check(moves)[0]["game"], game, "{moves}");
    }
}
