//! Settling each kind of conflict: with `merge --prefer`, and from the marks in a file.

use crate::support::Folder;
use kifu::Record;
use kifu::compare::{Conflict, Settled, Take, Unsettled};

const DRAUGHTS: &str = "[GameType \"20\"] [White \"Ada\"] [Black \"Bo\"] [Round \"1\"]";
const BUSHI: &str = "[Game \"Bushi\"] [White \"Ada\"] [Black \"Bo\"] [Round \"1\"]";

/// The tags, and the base, ours and theirs. The sides differ only in what they disagree on.
#[rustfmt::skip]
const DISPUTES: &[(&str, [&str; 3])] = &[
    (DRAUGHTS, ["1. 32-28 {A} {Dull} {Z} *", "1. 32-28 {A} {Sharp} {Z} *", "1. 32-28 {A} {Calm} {Z} *"]),
    (DRAUGHTS, ["1. 32-28 {A} {Dull} {Z} *", "1. 32-28 {A} {Sharp} {Bold} {Z} *", "1. 32-28 {A} {Calm} {Z} *"]),
    (DRAUGHTS, ["1. 32-28 {A} {Dull} *", "1. 32-28 {A} *", "1. 32-28 {A} {Calm} *"]),
    (DRAUGHTS, ["1. 32-28 *", "1. 32-28! $14 *", "1. 32-28? $15 *"]),
    (DRAUGHTS, ["[Site \"A\"] 1. 32-28 *", "[Site \"B and C.\"] 1. 32-28 *", "[Site \"D \\\"E\\\" and F\"] 1. 32-28 *"]),
    (DRAUGHTS, ["[Site \"A\"] 1. 32-28 *", "1. 32-28 *", "[Site \"C\"] 1. 32-28 *"]),
    (DRAUGHTS, ["[Result \"*\"] 1. 32-28 *", "[Result \"2-0\"] 1. 32-28 2-0", "[Result \"1-1\"] 1. 32-28 1-1"]),
    (DRAUGHTS, ["1. 32-28 2-0", "1. 32-28 *", "1. 32-28 0-2"]),
    (DRAUGHTS, ["1. 32-28 *", "1. 32-28 19-23 2. 28x19 14x23 *", "1. 32-28 18-22 {Sharp} *"]),
    (DRAUGHTS, ["1. 32-28 17-21 {Edge} 2. 37-32 11-17 3. 41-37 7-11 *", "1. 32-28 16-21 {Edge} 2. 37-32 11-16 3. 41-37 7-11 *", "1. 32-28 17-22 {Edge} 2. 28x17 11x22 3. 37-32 7-11 *"]),
    (DRAUGHTS, ["1. 32-28 19-23 2. 28x19 14x23 *", "1. 32-28 19-23 *", "1. 32-28 19-23 2. 28x19 {Forced} 14x23 *"]),
    (DRAUGHTS, ["1. 32-28 19-23 2. 28x19 14x23 *", "1. 32-28 19-23 *", "1. 32-28 19-23 2. 28x19 13x24 *"]),
    (DRAUGHTS, ["1. 32-28 (1. 33-28 18-23) *", "1. 32-28 *", "1. 32-28 (1. 33-28 18-23 {Solid}) *"]),
    (DRAUGHTS, ["1. 32-28 19-23 (1... 18-22) *", "1. 32-28 19-23 *", "1. 32-28 18-22 (1... 19-23) *"]),
    (DRAUGHTS, ["1. 32-28 /FEN \"W:W31:B1\"/ *", "1. 32-28 /FEN \"W:W32:B1\"/ *", "1. 32-28 /FEN \"W:W33:B1\"/ *"]),
    (BUSHI, ["1. e1xe3 {Dull} *", "1. e1xe3! {Sharp} *", "1. e1xe3? {Calm} *"]),
    (BUSHI, ["1. e1xe3 e10xe8 *", "1. e1xe3 e10xe8 2. d1xf3 d10xf8 1-0", "1. e1xe3 e10xe8 2. f1xd3 0-1"]),
    (BUSHI, ["1. e1xe3 e10xe8 2. d1xf3 (2. f1xd3) *", "1. e1xe3 e10xe8 2. d1xf3 (2. f1xd3!) *", "1. e1xe3 e10xe8 2. d1xf3 *"]),
];

fn record(text: &str) -> Record {
    text.parse().unwrap()
}

fn editions([base, ours, theirs]: [&str; 3]) -> Folder {
    let folder = Folder::with("base", base);
    folder.put("ours", ours).put("theirs", theirs);
    folder
}

#[track_caller]
fn assert_same(found: &Record, wanted: &str, merged: &str) {
    let is_same = kifu::diff(found, &record(wanted)).is_empty();
    assert!(is_same, "{merged}\nbecame\n{found}\nand not\n{wanted}");
}

#[test]
fn taking_a_side_gives_that_sides_record() {
    for (tags, texts) in DISPUTES {
        let [base, one, other] = texts.map(|text| format!("{tags} {text}\n"));
        for [ours, theirs] in [[&one, &other], [&other, &one]] {
            let folder = editions([&base, ours, theirs]);
            let merged = folder.kifu("merge ours theirs --base base").exits(1).out;
            for (take, side, wanted) in
                [(Take::Ours, "ours", ours), (Take::Theirs, "theirs", theirs)]
            {
                let run = folder.kifu(&format!("merge ours theirs --base base --prefer {side}"));
                assert_same(&record(&run.exits(0).out), wanted, &merged);
                let mut marked = record(&merged);
                while let Some(conflict) = Conflict::all_in(&marked).first() {
                    assert_eq!(
                        conflict.settle(&mut marked, take),
                        Ok(Settled::Done),
                        "{merged}"
                    );
                }
                assert_same(&marked, wanted, &merged);
            }
        }
    }
}

#[test]
fn the_tags_are_settled_alone_and_check_says_what_is_left() {
    let texts = [("A", "Dull"), ("B", "Sharp"), ("C", "Calm")]
        .map(|(site, words)| format!("{BUSHI} [Site \"{site}\"] 1. e1xe3 {{{words}}} *\n"));
    let folder = editions(texts.each_ref().map(String::as_str));
    folder.kifu("merge ours theirs --base base -o all").exits(1);
    folder
        .kifu("check all")
        .says("Ours has Site \"B\", and theirs Site \"C\"");
    let run = folder.kifu("merge ours theirs --base base --prefer-tags theirs -o out");
    run.exits(1).says("1 conflict,");
    assert!(folder.text("out").contains("[Site \"C\"]"));
    folder.kifu("check out").says("Our comment is before this");
}

#[test]
fn a_removed_record_follows_the_preferred_side() {
    let first = format!("{BUSHI} 1. e1xe3 *\n\n");
    let second = |moves| format!("{first}{DRAUGHTS} {moves} *\n");
    let folder = editions([&second("1. 32-28"), &first, &second("1. 32-28!")]);
    let merge = |side| {
        folder.kifu(&format!(
            "merge ours theirs --base base --prefer {side} -o out"
        ))
    };
    merge("ours").exits(0);
    assert_eq!(folder.text("out").trim(), first.trim());
    merge("theirs").exits(0);
    assert_eq!(folder.text("out").trim(), second("1. 32-28!").trim());
}

#[test]
fn a_preference_leaves_the_marks_of_an_earlier_merge() {
    let old = "{A} {[%conflict] Our comment is before this, and theirs after it.} {B}";
    let texts = ["", "!", "?"].map(|mark| format!("{BUSHI} 1. e1xe3 {old} e10xe8{mark} *\n"));
    let folder = editions(texts.each_ref().map(String::as_str));
    let run = folder.kifu("merge ours theirs --base base --prefer theirs");
    assert_same(&record(&run.exits(0).out), &texts[2], "");
}

#[test]
fn marks_that_say_nothing_of_their_reach_are_settled_by_the_moves() {
    let mark = "{[%conflict] This is our move. Theirs is a variation on it.}";
    let rest = "2. 37-32 12-18 3. 41-37 7-12";
    let cases = [
        (format!("18-23 {mark} (1... 18-22) {rest}"), Take::Ours, format!("18-23 {rest}")),
        (format!("18-23 {mark} (1... 18-22) {rest}"), Take::Theirs, format!("18-22 {rest}")),
        (format!("18-23 {mark} (1... 18-22 2. 37-32)"), Take::Theirs, "18-22 2. 37-32".to_owned()),
        (format!("18-23 {mark} (1... 18-22) 2. 37-32"), Take::Theirs, "18-22 (1... 18-23 2. 37-32)".to_owned()),
        (
            "18-23 {[%conflict] We changed or removed the moves from here, and they annotated them.} {Hm}".to_owned(),
            Take::Ours,
            String::new(),
        ),
    ];
    let whole = |moves: &str| format!("{DRAUGHTS} 1. 32-28 {moves} *");
    for (marked, take, wanted) in cases {
        let mut settled = record(&whole(&marked));
        Conflict::all_in(&settled)[0]
            .settle(&mut settled, take)
            .unwrap();
        assert_same(&settled, &whole(&wanted), &marked);
    }

    let mark = "{[%conflict] One side removed this variation, and the other changed it.}";
    let mut settled = record(&whole(&format!("({mark} 1. 33-28)")));
    let conflict = &Conflict::all_in(&settled)[0];
    assert_eq!(
        conflict.settle(&mut settled, Take::Ours),
        Err(Unsettled::SidesUnknown)
    );
    conflict.settle(&mut settled, Take::Both).unwrap();
    assert_same(&settled, &whole("(1. 33-28)"), mark);
}
