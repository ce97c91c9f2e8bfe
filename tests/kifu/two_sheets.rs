//! Both players' score sheets of one game, merged.

use crate::generate;
use crate::support::{Folder, check};
use fastrand::Rng;
use kifu::{Game, Reader, Record};

const DRAUGHTS: &str = "[GameType \"20\"]";
const BUSHI: &str = "[Game \"Bushi\"]";
const GAME: &str = "1. 34-30 19-23 2. 39-34 17-22 3. 44-39 11-17 4. 50-44 6-11 5. 31-26 1-6 \
                    6. 30-25 14-19 7. 25x14 9x20 8. 32-28 23x32 9. 37x28 10-14 10. 41-37 16-21";
const DRAUGHTS_GAME: &str = "1. 33-29 17-22 2. 34-30 11-17 3. 29-24 20x29 4. 32-28 22x33 \
    5. 39x28 6-11 6. 28-23 19x28 7. 38-33 28x39 8. 43x23 18x29 9. 48-43 15-20 10. 30-24 20-25 \
    11. 24x33 13-18 12. 44-39 18-23";
const BUSHI_GAME: &str = "1. e1:e3 e10:e8 2. d1:f3 d10:f8 3. e3-e4 f8-e7 4. e4-e5 e8:e6 \
                          5. e5-d6 e6-f6";

/// Pieces of a game's text, and what a sheet has in their place.
type Edits<'a> = &'a [(&'a str, &'a str)];

fn sheet(head: &str, game: &str, edits: Edits) -> String {
    let edit = |text: String, (old, new): &(&str, &str)| {
        assert!(text.contains(old), "no {old} in {text}");
        text.replacen(old, new, 1)
    };
    format!("{head} {} *\n", edits.iter().fold(game.to_owned(), edit))
}

fn canonical(text: &str) -> String {
    let text = text.parse::<Record>().unwrap().to_text();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The results in either order, without a base and with each of these.
#[track_caller]
fn merged([one, other]: [&str; 2], bases: &[&str], code: i32) -> Vec<String> {
    let folder = Folder::with("one", one);
    folder.put("other", other);
    let mut results = Vec::new();
    for base in bases.iter().map(Some).chain([None]) {
        let flag = base.map_or("", |base| {
            folder.put("base", base);
            "--base base"
        });
        for order in ["one other", "other one"] {
            let run = folder.kifu(&format!("merge {order} {flag}"));
            let story = format!("{one}{other}{base:?}\n{}", run.out);
            assert_eq!(
                (run.code, Reader::from_text(&run.out).count()),
                (code, 1),
                "{story}"
            );
            results.push(canonical(&run.out));
        }
    }
    results
}

/// Two sheets of a game merge to the third, with no conflict.
#[track_caller]
fn assert_join(head: &str, game: &str, sheets: [Edits; 3]) {
    let [one, other, due] = sheets.map(|edits| sheet(head, game, edits));
    for result in merged([&one, &other], &[&format!("{head} *")], 0) {
        assert_eq!(result, canonical(&due), "{one}{other}");
    }
}

#[test]
fn every_spelling_of_an_unknown_move_agrees_with_the_move() {
    for blank in ["??", "?", "...", "-", "?-?", "--"] {
        let sheets: [Edits; 3] = [&[("39-34", blank)], &[("10-14", blank)], &[]];
        assert_join(DRAUGHTS, GAME, sheets);
    }
    for half in ["2?x14", "25x1?", "25x?", "?x14", "25x,", "x14"] {
        assert_join(DRAUGHTS, GAME, [&[("25x14", half)], &[("6-11", "??")], &[]]);
        let after_a_gap = [("39-34", "??"), ("25x14", half)];
        assert_join(DRAUGHTS, GAME, [&after_a_gap, &[("6-11", "??")], &[]]);
    }
    for half in ["??", "?-?", "e?-e4", "e3-?"] {
        let sheets: [Edits; 3] = [&[("e3-e4", half)], &[("e8:e6", "??")], &[]];
        assert_join(BUSHI, BUSHI_GAME, sheets);
    }
}

#[test]
fn a_question_mark_for_a_last_digit_is_no_verdict() {
    let game = "1. e2-e3 e10:e8 2. d2-d3 e8:e10 3. c2-c3 c9-c8";
    let sheets: [Edits; 3] = [
        &[("e2-e3", "??"), (":e10", ":e1?")],
        &[("d2-d3", "??")],
        &[],
    ];
    assert_join(BUSHI, game, sheets);
}

#[test]
fn half_legible_moves_add_up_or_leave_a_trace() {
    let join = |one, other, due| {
        let edits = [one, other, due].map(|text| [("31-26", text)]);
        assert_join(DRAUGHTS, GAME, edits.each_ref().map(|edits| &edits[..]));
    };
    join("3?-26", "31-?", "31-26");
    join("3?-?", "?-2?", "3?-2?");
    join("3?-26", "??", "3?-26");
    join("4?-26", "31-26", "31-26 {[%was 4?-26]}");
}

#[test]
fn skipped_numbers_place_a_gap() {
    let gaps: [Edits; 7] = [
        &[("1. 34-30 19-23 ", "")],
        &[("1. 34-30 19-23 2. 39-34 17-22 3. 44-39 ", "3... ")],
        &[("4. 50-44 6-11 5. 31-26 1-6 6. 30-25 14-19 ", "")],
        &[("5. 31-26 1-6 ", "")],
        &[("50-44 ", "")],
        &[("6-11 ", "")],
        &[("4. 50-44 6-11 5. 31-26 ", "5. ")],
    ];
    for gap in gaps {
        assert_join(DRAUGHTS, GAME, [gap, &[("10-14", "??")], &[]]);
        assert_join(DRAUGHTS, GAME, [gap, &[("8. 32-28 23x32 ", "")], &[]]);
    }
    // Each player wrote down only their own move.
    assert_join(DRAUGHTS, GAME, [&[("50-44 ", "")], &[("6-11 ", "")], &[]]);
    let gaps: [Edits; 3] = [&[("2. d1:f3 d10:f8 ", "")], &[("e4-e5 ", "")], &[]];
    assert_join(BUSHI, BUSHI_GAME, gaps);
}

#[test]
fn a_wrong_number_is_no_gap() {
    let sheets = [&[("39-34", "??"), ("7.", "17.")][..], &[("10-14", "??")]];
    let [one, other] = sheets.map(|edits| sheet(DRAUGHTS, GAME, edits));
    for result in merged([&one, &other], &[], 0) {
        let verdict = &check(result)[0];
        assert!(verdict["valid"] == true && verdict["plies"] == 20);
    }
}

#[test]
fn what_neither_knows_stays_unknown() {
    let one = [("44-39 11-17 4. 50-44", "?? ?? 4. ??"), ("10-14", "??")];
    let other = [("4. 50-44 6-11 5. 31-26 1-6 ", ""), ("9x20", "??")];
    assert_join(DRAUGHTS, GAME, [&one, &other, &[("50-44", "??")]]);
    let ends: [Edits; 3] = [
        &[("41-37 16-21", "?-? ?-?")],
        &[("39-34", "??"), (" 16-21", "")],
        &[("16-21", "?-?")],
    ];
    assert_join(DRAUGHTS, GAME, ends);
}

#[test]
fn short_moves_and_routes_agree_after_a_gap() {
    let game = "1. c3-d4 f6-g5 2. b2-c3 g7-f6 3. g3-h4 b6-a5 4. a1-b2 h8-g7";
    let short = "1. ?? fg5 2. bc3 gf6 3. gh4 ba5 4. ab2 hg7";
    let sheets: [Edits; 3] = [&[(game, short)], &[("g3-h4", "??")], &[]];
    assert_join("[GameType \"25\"]", game, sheets);
    let route = [("34-30", "??"), ("43x23", "43x34x23")];
    assert_join(DRAUGHTS, DRAUGHTS_GAME, [&route, &[("6-11", "??")], &[]]);
}

#[test]
fn annotations_stay_and_the_base_still_counts() {
    let gap = (
        "44-39 11-17 4. 50-44 6-11 5. 31-26 1-6 6. 30-25 14-19 7. 25x14 9x20",
        "?? ?? 4. ?? ?? 5. ?? ?? 6. ?? ?? 7. ?? ??",
    );
    let sheets: [Edits; 4] = [
        &[gap, ("37x28", "37x28 {Old.}"), ("10-14", "??")],
        &[gap, ("5. ??", "5. ?-? {Blot.}"), ("10-14", "10-14!")],
        &[("37x28", "37x28 {Old.}"), ("10-14", "?-? {Flag.}")],
        &[("31-26", "31-26 {Blot.}"), ("10-14", "10-14! {Flag.}")],
    ];
    let [base, one, other, due] = sheets.map(|edits| sheet(DRAUGHTS, GAME, edits));
    assert_eq!(
        merged([&one, &other], &[&base], 0)[..2],
        [canonical(&due), canonical(&due)]
    );
}

#[test]
fn the_only_legal_reading_counts_and_the_other_leaves_a_trace() {
    let slips = [
        ("28-23", "28-24", "28-23 {[%was 28-24]}"),
        ("28-23", "28-2B", "28-23 {[%was 28-2B]}"),
        ("28-23", "28-24! {Bold.}", "28-23! {[%was 28-24]} {Bold.}"),
        // It is legal where it stands, and shows only two plies later.
        ("15-20", "16-21", "15-20 {[%was 16-21]}"),
        ("18-23", "18-24", "18-23 {[%was 18-24]}"),
        ("19x28", "19x28 19x28", "19x28 {[%was 19x28]}"),
    ];
    for (right, wrong, traced) in slips {
        let one = [("34-30", "??"), (right, wrong)];
        let other = [("32-28", "??")];
        assert_join(DRAUGHTS, DRAUGHTS_GAME, [&one, &other, &[(right, traced)]]);
    }
    let neighbours: [Edits; 3] = [
        &[("d1:f3", "??"), ("e4-e5", "e4-e9")],
        &[("e3-e4", "??"), ("e8:e6", "a8:e6")],
        &[("e4-e5 e8:e6", "e4-e5 {[%was e4-e9]} e8:e6 {[%was a8:e6]}")],
    ];
    assert_join(BUSHI, BUSHI_GAME, neighbours);
    let left_out: [Edits; 3] = [
        &[("e3-e4 ", "")],
        &[("e1:e3", "?-?")],
        &[("e3-e4", "e3-e4 {[%was inserted]}")],
    ];
    let unnumbered: Vec<_> = BUSHI_GAME
        .split(' ')
        .filter(|word| !word.ends_with('.'))
        .collect();
    assert_join(BUSHI, &unnumbered.join(" "), left_out);
}

#[test]
fn two_legal_readings_or_none_are_a_conflict() {
    for [ours, theirs] in [["50-44", "49-44"], ["50-43", "50-42"]] {
        let one = sheet(DRAUGHTS, GAME, &[("39-34", "??"), ("50-44", ours)]);
        let other = sheet(DRAUGHTS, GAME, &[("50-44", theirs), ("9x20", "??")]);
        let [one, other] =
            [one, other].map(|text| text.split(" 8.").next().unwrap().to_owned() + " *");
        for result in merged([&one, &other.replace("??", "?-?")], &[], 1) {
            assert_eq!(result.matches("[%kind moves]").count(), 1, "{result}");
            assert!(result.contains(ours) && result.contains(theirs) && !result.contains("?-?"));
        }
    }
}

#[test]
fn a_line_that_parts_for_good_is_no_slip() {
    let one = sheet(DRAUGHTS, GAME, &[]);
    let other = format!("{DRAUGHTS} 1. 34-30 19-23 2. 32-28 23x32 3. 37x28 20-25 4. 1-2 *");
    let merged = kifu::merge(None, &one.parse().unwrap(), &other.parse().unwrap());
    assert_eq!(merged.conflicts(), 1);
    assert!(!merged.records()[0].to_text().contains("%was"));
}

#[test]
fn diff_shows_a_move_that_became_known() {
    Folder::with("old", sheet(DRAUGHTS, GAME, &[("39-34", "??")]))
        .put("new", sheet(DRAUGHTS, GAME, &[]))
        .kifu("diff old new")
        .exits(1)
        .says("[-?-?-] {+39-34+}");
}

/// A numbered sheet. `None` is left out, and a number then shows where the moves go on.
fn written(head: &str, plies: &[Option<String>]) -> Record {
    let mut text = head.to_owned();
    for (at, ply) in plies.iter().enumerate() {
        let Some(ply) = ply else { continue };
        let number = at / 2 + 1;
        text += &match at % 2 {
            0 => format!(" {number}. {ply}"),
            _ if plies[at - 1].is_none() => format!(" {number}... {ply}"),
            _ => format!(" {ply}"),
        };
    }
    (text + " *").parse().unwrap()
}

#[test]
fn generated_sheets_with_gaps_and_slips_make_their_game() {
    let rng = &mut Rng::with_seed(1);
    let games = ["international", "bushi", "english", "russian", "frisian"];
    for round in 0..200 {
        let game = Game::named(games[round % games.len()]).unwrap();
        let head = Record::new(game).to_text().replace('*', "");
        let moves = generate::line(game.start(), rng.usize(10..60), rng);
        let mut sheets = [(); 2].map(|()| moves.iter().cloned().map(Some).collect::<Vec<_>>());
        let (mut at, mut slips) = (rng.usize(..3), Vec::new());
        while at < moves.len() {
            let sheet = &mut sheets[rng.usize(..2)];
            let mut end = moves.len().min(at + rng.usize(1..14));
            match rng.u8(..4) {
                0 => sheet[at..end].fill(None),
                1 => sheet[at..end].fill(Some("?-?".to_owned())),
                // No piece can move to the square that it stands on without a jump.
                2 if moves[at].contains('-') && !moves[at].contains(['+', 'o']) => {
                    let square = moves[at].split('-').next().unwrap();
                    slips.push(format!("[%was {square}-{square}]"));
                    (sheet[at], end) = (Some(format!("{square}-{square}")), at + 1);
                }
                _ => {}
            }
            at = end + rng.usize(..4);
        }
        let [one, other] = sheets.map(|plies| written(&head, &plies));
        for (ours, theirs) in [(&one, &other), (&other, &one)] {
            let merged = kifu::merge(None, ours, theirs);
            let record = &merged.records()[0];
            let story = format!("{ours}{theirs}{record}");
            let found = record.main_line().moves();
            assert!(merged.conflicts() == 0 && record.is_valid(), "{story}");
            assert!(found.iter().map(|turn| turn.text()).eq(&moves), "{story}");
            let traces = found.iter().flat_map(|turn| turn.comments());
            assert!(traces.map(|trace| trace.text()).eq(&slips), "{story}");
        }
    }
}
