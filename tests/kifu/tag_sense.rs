//! Tags that contradict themselves, each other or the moves.

use crate::support::{Folder, check, codes, kifu};

const DRAUGHTS: &str = "[GameType \"20\"] 1. 32-28 19-23 (1... 18-23 2. 33-29) *";
const BUSHI: &str = "[Game \"Bushi\"] 1. d2-d3 d9-d8 *";

fn warnings(tags: &str, rest: &str) -> Vec<String> {
    codes(&check(format!("{tags} {rest}"))[0], "warning")
}

#[test]
fn an_impossible_date_is_reported_with_its_reason() {
    for (date, reason) in [
        ("2020.13.01", "there is no month 13"),
        ("2020-13-??", "there is no month 13"),
        ("2020.02.30", "February 2020 has 29 days"),
        ("1900/2/29", "February 1900 has 28 days"),
        ("????.04.31", "April has no day 31"),
        ("2020.??.32", "no month has 32 days"),
        ("30-02-2021", "February 2021 has 28 days"),
        ("02/30/2021", "February 2021 has 28 days"),
        ("13.13.2021", "there is no month 13"),
        ("31.06.98", "June has no day 31"),
        ("31 April 1999", "April has no day 31"),
        ("Feb 30, 1999", "February 1999 has 28 days"),
        ("2001.06.29 - 2001.06.31", "June has no day 31"),
    ] {
        for rest in [DRAUGHTS, BUSHI] {
            let text = format!("[Date \"{date}\"] {rest}");
            let out = kifu("check --format short", text).exits(0).out;
            let expected = format!("-:1:8: warning[bad-date]: `{date}` is no date: {reason}\n");
            assert_eq!(out, expected);
        }
    }
}

#[test]
fn a_possible_date_and_free_text_are_let_be() {
    let dates = "|?|????.??.??|1913|1998/99|2012-13|2000.02.29|19??.02.29|2020.00.00|2020.12.31|\
                 31.12.2020|12/31/2020|98.06.30|28-30 June|5-7 June 1999|spring 1913|год 13 13";
    for date in dates.split('|') {
        let found = warnings(&format!("[Date \"{date}\"]"), DRAUGHTS);
        assert!(found.is_empty(), "{date}: {found:?}");
    }
}

#[test]
fn ply_count_is_that_of_the_main_line() {
    for rest in [DRAUGHTS, BUSHI] {
        assert_eq!(warnings("[PlyCount \"3\"]", rest), ["ply-count"]);
        assert_eq!(warnings("[plycount \"1\"]", rest), ["ply-count"]);
        assert!(warnings("[PlyCount \"2\"]", rest).is_empty());
        assert!(warnings("[PlyCount \"?\"]", rest).is_empty());
    }
    assert!(
        warnings("[PlyCount \"1\"]", "[GameType \"29\"] 0-2")
            .iter()
            .all(|code| code != "ply-count")
    );
    let faulty = "[GameType \"20\"] 1. 32-28 19-25 2. 28x19 *";
    assert!(warnings("[PlyCount \"3\"]", faulty).is_empty());
}

#[test]
fn fix_keeps_ply_count_true_when_it_inserts_a_move() {
    let moves = "1. 32-28 19-23 2. 14x23 3. 37-32 10-14 4. 41-37 5-10 5. 46-41 14-19 \
                 6. 32-28 23x32 7. 37x28 *";
    for (stated, kept) in [(12, 13), (13, 13), (40, 40)] {
        let text = format!("[GameType \"20\"]\n[PlyCount \"{stated}\"]\n{moves}\n");
        let folder = Folder::with("a.pdn", text);
        folder.kifu("fix -w a.pdn").exits(0);
        let mended = folder.text("a.pdn");
        assert!(mended.contains("28x19"), "{mended}");
        assert!(
            mended.contains(&format!("[PlyCount \"{kept}\"]")),
            "{mended}"
        );
    }
}

#[test]
fn set_up_agrees_with_the_fen() {
    for rest in [DRAUGHTS, BUSHI] {
        assert_eq!(warnings("[SetUp \"1\"]", rest), ["setup-differs"]);
        assert!(warnings("[SetUp \"0\"]", rest).is_empty());
    }
    let ending = "[GameType \"20\"] [FEN \"W:W32:B19\"] *";
    assert_eq!(warnings("[SetUp \"0\"]", ending), ["setup-differs"]);
    assert!(warnings("[SetUp \"1\"]", ending).is_empty());
    let usual = "[GameType \"20\"] [FEN \"W:W31-50:B1-20\"] *";
    assert!(warnings("[SetUp \"0\"]", usual).is_empty());
}
