//! Input that is meant to break things.

use crate::exercise::exercise;
use crate::support::{Folder, check, codes, fixture, kifu};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    " ", " ", "\n", "1.", "2...", "32-28", "19-23", "28x19", "11-15", "c3-d4", "e1:e3", "+d2-d3", "e10-off", "--", "-", "(", ")", "{", "}",
    "[", "]", "\"", "\\", "%", "$1", "!", "?", "*", "1-0", "x", "9", "é", "–", "\u{a0}", "words", "[GameType \"20\"]", "[Game \"Bushi\"]",
    "[FEN \"W:WK47:B14,19,29,31,42\"]", "47x36", "/FEN \"B:W28:B19\"/", "[Result \"4-6\"]", "4-6",
];

proptest! {
    #![proptest_config(Config { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn no_bytes_cause_a_panic(bytes in prop::collection::vec(any::<u8>(), 0..200)) {
        exercise(&bytes);
    }

    #[test]
    fn no_jumble_of_notation_causes_a_panic(pieces in prop::collection::vec(prop::sample::select(PIECES), 0..40)) {
        exercise(pieces.concat().as_bytes());
    }

    #[test]
    fn no_damage_to_a_record_causes_a_panic(
        name in prop::sample::select(&["club.bushi", "international.pdn", "russian.pdn"][..]),
        place in any::<prop::sample::Index>(),
        length in 0..6_usize,
        piece in prop::sample::select(PIECES),
    ) {
        let mut bytes = fixture(name).into_bytes();
        let at = place.index(bytes.len() - length);
        bytes.splice(at..at + length, piece.bytes());
        exercise(&bytes);
    }
}

#[test]
fn half_a_move_and_the_next_number_make_no_result() {
    exercise(b"1. 1- \"2 19-23 *");
}

#[test]
fn a_slip_after_a_space_does_not_spoil_the_move_before_it() {
    let text = "[GameType \"20\"] 1. 32-28 -2B *";
    exercise(text.as_bytes());
    assert_eq!(check(text)[0]["plies"], 1);
}

#[test]
fn a_record_past_a_limit_is_refused_and_the_next_is_still_checked() {
    let huge = [
        format!("1. 32-28 {{{}}} *", "a long comment ".repeat(1_200_000)),
        format!(
            "1. 32-28 {}{} *",
            "(1. 31-27 ".repeat(100_000),
            ")".repeat(100_000)
        ),
        format!("1. 32{} *", "x101x102".repeat(2_200_000)),
    ];
    for moves in huge {
        let folder = Folder::with(
            "a.pdn",
            format!("[Event \"Huge\"]\n\n{moves}\n\n{}", fixture("english.pdn")),
        );
        let records = folder.kifu("check --format json a.pdn").exits(1).lines();
        assert_eq!(
            (
                codes(&records[0], "error"),
                &records[1]["plies"],
                records.len()
            ),
            (vec!["limit".to_owned()], &40.into(), 2)
        );
        assert!(folder.kifu("fmt a.pdn").exits(0).bytes == folder.bytes("a.pdn"));
    }
}

#[test]
fn a_position_with_billions_of_routes_does_not_hang() {
    let men = (0..8).flat_map(|file| {
        (1..9)
            .filter(move |rank| (file + rank) % 2 == 0)
            .map(move |rank| format!("{}{rank}", (b'a' + file) as char))
    });
    let records = check(format!(
        "[GameType \"30\"] [FEN \"W:WKa1:B{}\"] a1xa1 *",
        men.collect::<Vec<_>>().join(",")
    ));
    assert_eq!(records.len(), 1);
}

/// If each sign searched the rest of its run, this would take hours.
#[test]
fn a_long_run_of_one_sign_takes_time_in_step_with_its_size() {
    #[rustfmt::skip]
    let signs = ["- ", "-\n", "* ", "?? ", "(", ")", ";", "; a", ", ", "$1", "A ", "+d2-d3", "ok.2.", "[Event \"x\n", "[Date \"2000.13.45\"]"];
    for sign in signs {
        let run = sign.repeat(10_000);
        let text =
            format!("[GameType \"20\"] 1. 32-28 *\n\n{run}\n\n[Game \"Bushi\"] 1. e1:e3 {run}");
        let found = kifu("check", &text);
        assert!(found.code < 2, "{sign}: {}", found.err);
        assert!(found.out.matches("-->").count() < 3000, "{sign}");
    }
}

#[test]
fn many_records_on_one_line_do_not_each_search_all_of_it() {
    for record in [
        "32-28 * ",
        "/FEN \"W::\"/ 1-0 ",
        "1. 32-28; then 1... 19-23 * ",
    ] {
        let listed = kifu("list --game international", record.repeat(10_000));
        assert_eq!(listed.out.lines().count(), 10_000, "{record}");
    }
}
