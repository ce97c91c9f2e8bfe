//! Settling each kind of conflict: with `merge --prefer`, and from the marks in a file.

use crate::support::Folder;
use kifu::compare::{Conflict, ConflictKind, Settled, Take, Unsettled};
use kifu::{Reader, Record};
use std::collections::BTreeSet;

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
    (DRAUGHTS, ["[FEN \"W:W31:B1\"] 5. 31-26 *", "[FEN \"W:W31:B1\"] 1. 31-26 *", "[FEN \"W:W31:B1\"] 7. 31-26 *"]),
    (DRAUGHTS, ["1. 32-28 *", "1. 32-28 19-23 (1... 18-22) *", "1. 32-28 18-22 (1... 19-23) *"]),
    (DRAUGHTS, ["[Città \"A\"] 1. 32-28 *", "[Città \"B\"] 1. 32-28 *", "[Città \"C\"] 1. 32-28 *"]),
    (DRAUGHTS, ["1. 32-28 17-21 (1... 20-25) 2. 37-32 11-17 3. 41-37 *", "1. 32-28 17-21 2. 37-32 11-17 3. 41-37 *", "1. 32-28 20-25 2. 37-32 11-17 3. 41-37 *"]),
    (DRAUGHTS, ["1. 32-28 {not good} *", "1. 32-28 {good} *", "1. 32-28 {not bad} *"]),
    (DRAUGHTS, ["1. 32-28 {Old.} 19-23 *", "1. 32-28 19-23 {Old.} *", "1. 32-28 19-23 *"]),
    (DRAUGHTS, ["1. 32-28? 19-23 *", "1. 32-28 19-23? *", "1. 32-28 19-23 *"]),
    (DRAUGHTS, ["1. 32-28 (1. 31-27) 19-23 2. 28x19 14x23 3. 37-32 *", "1. 32-28 19-23 2. 28x19 14x23 3. 37-32 (3. 31-27) *", "1. 32-28 19-23 2. 28x19 14x23 3. 37-32 *"]),
    (BUSHI, ["1. e1:e3 e10:e8 2. g2-g3 d9-d8 3. e3-e4 d8-d7 *", "1. e1:e3 e10:e8 2. g2-h3 d9-d8 3. e3-e4 d8-d7 *", "1. e1:e3 e10:e8 2. g2-g3? {Blocks g3.} d9-d8 3. e3-e4 d8-d7 *"]),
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
    let old = "{A} {[%conflict] Our comment is before this, and theirs after it. \
               [%kind comments] [%ours 1] [%theirs 1]} {B}";
    let texts = ["", "!", "?"].map(|mark| format!("{BUSHI} 1. e1xe3 {old} e10xe8{mark} *\n"));
    let folder = editions(texts.each_ref().map(String::as_str));
    let run = folder.kifu("merge ours theirs --base base --prefer theirs");
    assert_same(&record(&run.exits(0).out), &texts[2], "");
}

#[test]
fn a_mark_names_its_kind_and_needs_no_words() {
    let mut kinds = BTreeSet::new();
    for (tags, texts) in DISPUTES {
        let [base, ours, theirs] = texts.map(|text| format!("{tags} {text}\n"));
        let merged = kifu::merge(Some(&record(&base)), &record(&ours), &record(&theirs));
        let mut text = merged.records()[0].to_text().replace('\n', " ");
        for conflict in Conflict::all_in(&record(&text)) {
            kinds.insert(conflict.kind().name());
            text = text.replace(&conflict.words(), "");
        }
        let mut marked = record(&text);
        while let Some(conflict) = Conflict::all_in(&marked).first() {
            assert_eq!(conflict.words(), "");
            conflict.settle(&mut marked, Take::Theirs).unwrap();
        }
        assert_same(&marked, &theirs, &text);
    }
    assert_eq!(
        Vec::from_iter(kinds).join(" "),
        "annotated-moves comments main-line marks moves number removed-line removed-marks removed-moves \
         removed-variation setups tags"
    );
}

#[test]
fn any_tag_value_comes_back_from_its_mark_after_text_and_json() {
    #[rustfmt::skip]
    let pieces = [
        "a", "Лион", " ", "  ", "\t", "\u{a0}", "{", "}", "[", "]", "%", "%41", "\"", "\"\"", "\\n", ".",
        "[%kind moves]", "[%theirs Site X]", ", and theirs ", "[Event \"x\"] 1. e1xe3 ", "long-long-long-long",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let [base, ours, theirs] = ["", "x", "y"].map(|end| {
            let value: String = (0..rng.usize(..12))
                .map(|_| rng.choice(pieces).unwrap())
                .collect();
            let mut edition = record(&format!("{BUSHI} 1. e1xe3 *"));
            edition.set_tag("Site", Some(&format!("{value}{end}")));
            edition
        });
        let merged = kifu::merge(Some(&base), &ours, &theirs).into_records();
        let json = record(&merged[0].to_text()).to_json();
        let read = Reader::new(json.as_bytes()).next().unwrap().unwrap();
        let text = read.to_text();
        for (take, wanted) in [(Take::Ours, &ours), (Take::Theirs, &theirs)] {
            let mut marked = record(&text);
            let conflicts = Conflict::all_in(&marked);
            assert_eq!(conflicts[0].kind(), ConflictKind::Tags, "{text}");
            conflicts[0].settle(&mut marked, take).unwrap();
            assert_same(&marked, &wanted.to_text(), &text);
        }
    }
}

#[test]
fn a_mark_with_no_known_kind_can_only_be_removed() {
    for mark in [
        "{[%conflict] This is our move. Theirs is a variation on it. [%plies 1] [%rival 33-28]}",
        "{[%conflict] Ours has Round \"1\", and theirs Round \"2\".}",
        "{[%conflict] [%kind yet-to-come] [%side ours]}",
    ] {
        let text = |mark| format!("{DRAUGHTS} 1. 32-28 {mark} (1. 33-28) *");
        let folder = Folder::with("a.pdn", text(mark));
        folder.kifu("check a.pdn").says("warning[conflict]");
        let mut marked = record(&text(mark));
        let conflict = &Conflict::all_in(&marked)[0];
        assert_eq!(conflict.kind(), ConflictKind::Unknown);
        for take in [Take::Ours, Take::Theirs] {
            assert_eq!(
                conflict.settle(&mut marked, take),
                Err(Unsettled::SidesUnknown)
            );
        }
        conflict.settle(&mut marked, Take::Both).unwrap();
        assert_same(&marked, &text(""), mark);
    }
}
