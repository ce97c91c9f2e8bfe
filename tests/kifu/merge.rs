mod evidence;

use crate::support::{Folder, Run, check, fixture, kifu};
use crate::trees::{self, Trees, jsonl, words};
use encoding_rs::WINDOWS_1252;
use fastrand::Rng;
use kifu::{Game, Line, Move, Position, Reader, Record};
use serde_json::Value;
use std::collections::HashSet;

fn merge(base: impl AsRef<[u8]>, ours: impl AsRef<[u8]>, theirs: impl AsRef<[u8]>) -> Run {
    Folder::with("base", base)
        .put("ours", ours)
        .put("theirs", theirs)
        .kifu("merge ours theirs --base base")
}

/// The merged moves, on one line.
fn moves([base, ours, theirs]: [&str; 3], code: i32) -> String {
    let [base, ours, theirs] =
        [base, ours, theirs].map(|moves| format!("[GameType \"20\"]\n\n{moves} *\n"));
    let merged = merge(base, ours, theirs).exits(code).out;
    assert_eq!(merged.contains("[%conflict]"), code == 1);
    merged
        .split_once("\n\n")
        .unwrap()
        .1
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

#[track_caller]
fn assert_same_meaning(one: &str, other: &str) {
    assert_eq!(
        Folder::with("one", one)
            .put("other", other)
            .kifu("diff one other")
            .exits(0)
            .out,
        ""
    );
}

#[test]
fn edits_to_different_sentences_of_a_comment_are_joined() {
    let texts = [
        "32-28 {A fine move. It is usual.}",
        "32-28 {A very fine move. It is usual.}",
        "32-28 {A fine move. It is rare. [%clk 1:00]}",
    ];
    assert_eq!(
        moves(texts, 0),
        "1. 32-28 {A very fine move. It is rare. [%clk 1:00]} *"
    );
    assert_eq!(
        moves(["32-28", "32-28 {Mine.}", "32-28 {Yours.}"], 0),
        "1. 32-28 {Mine.} {Yours.} *"
    );
}

#[test]
fn deletions_are_honoured_only_with_a_base() {
    let texts = [
        "32-28! {Old.} (31-27) 19-23",
        "32-28 {Old.} (31-27) 19-23 28x19",
        "32-28! 19-23",
    ];
    assert_eq!(moves(texts, 0), "1. 32-28 19-23 2. 28x19 *");
    let merged = Folder::with("ours", format!("{} *", texts[1]))
        .put("theirs", format!("{} *", texts[2]))
        .kifu("merge ours theirs");
    assert_eq!(
        merged.exits(0).out,
        "1. 32-28! {Old.} (1. 31-27) 1... 19-23 2. 28x19 *"
    );
}

#[test]
fn annotations_follow_a_correction_and_a_promotion() {
    assert_eq!(
        moves(
            [
                "32-28 19-2B 28x19",
                "32-28 19-23 28x19",
                "32-28 19-2B {Bold.} 28x19!"
            ],
            0
        ),
        "1. 32-28 19-23 {Bold.} 2. 28x19! *"
    );
    let texts = [
        "32-28 (31-27 19-23) 17-21",
        "31-27 (32-28 17-21) 19-23",
        "32-28 (31-27 19-23!) 17-21?",
    ];
    assert_eq!(moves(texts, 0), "1. 31-27 (1. 32-28 17-21?) 1... 19-23! *");
}

#[test]
fn a_variation_that_the_other_side_made_the_main_line_takes_nothing_from_it() {
    let cases = [
        (
            [
                "32-28 19-23",
                "1. 32-28 18-23 2. 33-29 23x32",
                "32-28 19-23 (18-23)",
            ],
            "1. 32-28 18-23 2. 33-29 23x32 *",
        ),
        (
            [
                "32-28 16-21 37-32 20-24 41-37",
                "32-28 17-21 37-32 20-24 41-37",
                "32-28 16-21 (17-21) 37-32 20-24! 41-37",
            ],
            "1. 32-28 17-21 2. 37-32 20-24! 3. 41-37 *",
        ),
    ];
    for ([base, ours, theirs], merged) in cases {
        assert_eq!(
            [
                moves([base, ours, theirs], 0),
                moves([base, theirs, ours], 0)
            ],
            [merged; 2]
        );
    }
}

#[test]
fn what_both_sides_promoted_is_still_merged_against_the_base() {
    let base = "32-28 19-23 {good move} (18-23) 28x19 14x23";
    let [ours, theirs] = [
        "1. 32-28 18-23 (19-23 {bad move} 28x19)",
        "32-28 18-23 (19-23 {good move} 28x19! 14x23)",
    ];
    assert_eq!(
        moves([base, ours, theirs], 0),
        "1. 32-28 18-23 (1... 19-23 {bad move} 2. 28x19!) *"
    );
}

#[test]
fn what_the_output_cannot_keep_is_said() {
    let record =
        |moves| format!("{{\"game\": \"international\", \"id\": [7], \"moves\": [{moves}]}}\n");
    merge(
        record("\"32-28\""),
        record("\"32-28\", \"19-23\""),
        record("\"32-28!\""),
    )
    .exits(0)
    .says("lack them");
    Folder::with("a", fixture("english.pdn"))
        .kifu("merge a a -o a.gz")
        .exits(2)
        .says("packed");
}

#[test]
fn changes_that_are_illegal_together_are_a_conflict() {
    let texts = [
        "32-28 16-21 37-32 20-24",
        "32-28 17-21 37-32 20-24",
        "32-28 16-21 37-32 20-24 (21-26 41-37 11-16)",
    ];
    assert!(moves(texts, 1).contains("(2... 21-26 3. 41-37 11-16)"));
}

#[test]
fn a_conflict_keeps_both_and_check_warns_of_it() {
    let conflicts = [
        ["32-28 {Good.}", "32-28 {mine}", "32-28 {yours}"],
        ["32-28 19-23", "32-28 18-23 {mine}", "32-28 17-21 {yours}"],
        [
            "32-28 (31-27) 19-23",
            "32-28 {mine} 19-23",
            "32-28 (31-27 {yours}) 19-23",
        ],
        ["32-28 19-23", "32-28 {mine}", "32-28 19-23 {yours}"],
        ["32-28", "32-28! {mine}", "32-28? {yours}"],
        ["32-28", "32-28 {[%eval mine]}", "32-28 {[%eval yours]}"],
    ];
    for [base, ours, theirs] in conflicts {
        for merged in [
            moves([base, ours, theirs], 1),
            moves([base, theirs, ours], 1),
        ] {
            assert!(
                merged.contains("mine") && merged.contains("yours"),
                "{merged}"
            );
            kifu("check", merged).exits(0).says("warning[conflict]");
        }
    }
    merge(
        "[A \"1\"] 32-28 *",
        "[A \"mine\"] 32-28 *",
        "[A \"yours\"] 32-28 *",
    )
    .exits(1)
    .says("mine")
    .says("yours");
}

#[test]
fn a_record_that_one_side_changed_keeps_that_sides_bytes() {
    let [one, two, three] = [
        "[Event \"1\"]  32-28  19-23 *",
        "[Event \"2\"]\n11-15   23-19",
        "[Event \"3\"] c3-d4 *",
    ];
    let (our_one, their_two, added) = (
        one.replace("19-23", "19-23  {é}"),
        two.replace("11-15", "11-15{b}"),
        "1.33-29  *",
    );
    let ours = WINDOWS_1252
        .encode(&format!("{our_one}\n{two}\n{three}\n"))
        .0
        .into_owned();
    let merged = merge(
        format!("{one}\n{two}\n{three}\n"),
        &ours,
        format!("{one}\n{their_two} *\n{added}\n"),
    )
    .exits(0);
    assert_eq!(
        merged.bytes,
        *WINDOWS_1252
            .encode(&format!("{our_one}\n\n{their_two} *\n{added}\n"))
            .0
    );
    merge(one, &ours, one.replace('*', "{ход} *"))
        .says("UTF-8")
        .says("{é} {ход}");
}

#[test]
fn generated_edits_to_different_places_merge_cleanly_in_either_order() {
    let mut trees = Trees::new(1, false);
    let base = trees.records(60);
    let [mut ours, mut theirs, mut both] = [(); 3].map(|()| base.clone());
    for number in 0..base.len() {
        for index in 0..base[number]["moves"].as_array().unwrap().len() {
            let side = [&mut ours, &mut theirs]
                .into_iter()
                .nth(trees.rng.usize(..5));
            if let Some(side) = side {
                trees::edit(&mut side[number], index, &mut trees);
                both[number]["moves"][index] = side[number]["moves"][index].clone();
            }
        }
    }
    let [base, ours, theirs, both] =
        [base, ours, theirs, both].map(|records| kifu("fmt", jsonl(&records)).out);
    assert_same_meaning(&merge(&base, &ours, &theirs).exits(0).out, &both);
    assert_same_meaning(&merge(&base, &theirs, &ours).exits(0).out, &both);
    assert!(
        merge(&base, &base, &theirs).exits(0).out == theirs
            && merge(&base, &ours, &base).exits(0).out == ours
    );
}

#[test]
fn no_added_word_is_ever_lost() {
    fn upset(records: &mut Vec<Value>, trees: &mut Trees) {
        records.retain(|_| trees.rng.u32(..10) > 0);
        for record in records.iter_mut() {
            let length = record["moves"].as_array().unwrap().len();
            (0..8).for_each(|_| _ = trees::edit(record, trees.rng.usize(..length), trees));
            let index = trees.rng.usize(..length);
            match trees.rng.u32(..7) {
                0 | 1 if record["moves"][index]["variations"][0].is_object() => {
                    trees::promote(record, index)
                }
                2 => record["moves"].as_array_mut().unwrap().truncate(index + 1),
                3 => record["moves"][index]["text"] = "1-2".into(),
                4 => record["moves"][index]["comments"] = vec![trees.word()].into(),
                5 => drop(record["moves"].as_array_mut().unwrap().remove(index)),
                _ => record["tags"]["White"] = trees.word().into(),
            }
        }
        records.extend(trees.records(2));
    }
    for seed in 0..4 {
        let mut trees = Trees::new(seed, false);
        let base = trees.records(50);
        let [ours, theirs] = [(); 2].map(|()| {
            let mut side = base.clone();
            upset(&mut side, &mut trees);
            kifu("fmt", jsonl(&side)).out
        });
        let base = jsonl(&base);
        let merged = merge(&base, &ours, &theirs).exits(1).out;
        let (old, kept) = (words(&base), words(&merged));
        assert_eq!(
            words(&ours)
                .union(&words(&theirs))
                .find(|word| !old.contains(*word) && !kept.contains(*word)),
            None
        );
        assert!(
            check(&merged)
                .iter()
                .flat_map(|record| crate::support::codes(record, "error"))
                .all(|code| code != "unclosed" && code != "syntax")
        );

        let merged = Folder::with("ours", &ours)
            .put("theirs", &theirs)
            .kifu("merge ours theirs")
            .out;
        assert_eq!(
            words(&ours)
                .union(&words(&theirs))
                .find(|word| !merged.contains(*word)),
            None
        );
    }
}

#[test]
fn git_diffs_and_merges_with_kifu() {
    let folder = Folder::with("a.pdn", fixture("international.pdn"));
    let commit = |branch: &str, from: &str, to: &str| {
        folder.shell(&format!("git checkout -q {branch}")).exits(0);
        folder
            .put("a.pdn", folder.text("a.pdn").replace(from, to))
            .shell("git commit -qam edit")
            .exits(0);
    };
    folder.shell("git init -qb main && kifu setup-git && kifu setup-git && git add . && git commit -qm first && git branch other").exits(0);
    assert_eq!(folder.text(".gitattributes").matches("*.pdn").count(), 1);
    commit("other", "Too early", "Much too early");
    commit("main", "cut off.", "cut off. It is lost.");
    folder.shell("git merge -q other -m merged").exits(0);
    assert!(
        folder
            .text("a.pdn")
            .replace('\n', " ")
            .contains("{Much too early: the man is cut off. It is lost.}")
    );
    folder
        .shell("git log -p --ext-diff")
        .exits(0)
        .says("[-Too-] {+Much too+} early")
        .says("+ [Event \"Sample\"]");

    commit("other", "is quieter", "is theirs");
    commit("main", "is quieter", "is ours");
    folder.shell("git merge other").exits(1).says("CONFLICT");
    folder
        .kifu("check a.pdn")
        .exits(0)
        .says("warning[conflict]");
    folder
        .shell("git commit -qam settled && git rm -q a.pdn && git diff --cached")
        .exits(0)
        .says("- [Event \"Sample\"]");
}

#[test]
fn git_falls_back_on_its_own_way_for_what_kifu_cannot_read() {
    let folder = Folder::with("a.pdn", "first\n\n\n\nlast\n");
    folder
        .shell("git init -qb main && kifu setup-git && git add . && git commit -qm first && git checkout -qb other")
        .exits(0);
    folder
        .put("a.pdn", "theirs\n\n\n\nlast\n")
        .shell("git diff")
        .exits(0)
        .says("-first\n+theirs");
    folder
        .shell("git commit -qam theirs && git checkout -q main")
        .exits(0);
    folder
        .put("a.pdn", "first\n\n\n\nours\n")
        .shell("git commit -qam ours && git merge -q other -m merged")
        .exits(0);
    assert_eq!(folder.text("a.pdn"), "theirs\n\n\n\nours\n");
}

/// Both sides choose among few moves, so that they often hit on the same ones in different roles.
#[test]
fn no_line_that_either_side_added_is_lost_in_silence() {
    fn line_from(mut position: Position, rng: &mut Rng) -> Vec<Move> {
        let step = |_| {
            let text = rng.choice(
                crate::generate::legal_moves(&position)
                    .into_iter()
                    .take(2)
                    .collect::<Vec<_>>(),
            )?;
            position = position.play(&text).unwrap();
            Some(Move::new(&text))
        };
        (0..4).map_while(step).collect()
    }
    fn edited(mut record: Record, rng: &mut Rng) -> Record {
        let at = rng.usize(1..record.main_line().moves().len());
        let mut new = line_from(
            record.main_line().moves()[at - 1]
                .position()
                .unwrap()
                .clone(),
            rng,
        );
        new.truncate(rng.usize(1..5));
        record.edit(|line| match rng.u8(..3) {
            0 => drop(line.moves_mut().splice(at.., new)),
            kind => {
                line.moves_mut()[at].variations_mut().push(Line::new(new));
                let last = line.moves()[at].variations().len() - 1;
                assert!(kind == 1 || line.promote(at, last));
            }
        });
        record
    }
    fn plies(line: &Line, first: usize) -> HashSet<(usize, String)> {
        let numbered = || line.moves().iter().zip(first..);
        let within = numbered().flat_map(|(turn, ply)| {
            turn.variations()
                .iter()
                .flat_map(move |line| plies(line, ply))
        });
        numbered()
            .map(|(turn, ply)| (ply, turn.text().to_owned()))
            .chain(within)
            .collect()
    }
    let (game, rng) = (Game::named("english").unwrap(), &mut Rng::with_seed(1));
    let triple = |number: usize| {
        let mut base = Record::new(game);
        base.set_tag("Round", Some(&number.to_string()));
        base.edit(|line| line.moves_mut().extend(line_from(game.start(), rng)));
        let base = edited(base, rng);
        [base.clone(), edited(base.clone(), rng), edited(base, rng)]
    };
    let triples: Vec<_> = (0..500).map(triple).collect();
    let [base, ours, theirs] = [0, 1, 2].map(|side| {
        triples
            .iter()
            .map(|all| all[side].to_text())
            .collect::<String>()
    });
    let merged: Vec<Record> = Reader::new(&merge(base, ours, theirs).bytes[..])
        .map(Result::unwrap)
        .collect();
    assert_eq!(merged.len(), triples.len());
    for (merged, triple) in merged
        .iter()
        .zip(&triples)
        .filter(|(merged, _)| !merged.to_text().contains("%conflict"))
    {
        let [base, ours, theirs] = triple.each_ref().map(|record| plies(record.main_line(), 1));
        let due = &(&(&ours | &theirs) - &base) | &(&ours & &theirs);
        let story: String = triple.iter().chain([merged]).map(Record::to_text).collect();
        assert!(
            merged.is_valid() && due.is_subset(&plies(merged.main_line(), 1)),
            "{story}"
        );
    }
}

#[test]
fn a_line_that_one_side_promoted_and_the_other_removed_keeps_its_annotations() {
    let base = "32-28 19-23 (18-23! {old} 33-29 23x32 {two} 37x28)";
    let [removed, promoted] = [
        "32-28 19-23",
        "32-28 18-23! {old} (19-23) 33-29 23x32 {two} 37x28",
    ];
    for merged in [
        moves([base, removed, promoted], 1),
        moves([base, promoted, removed], 1),
    ] {
        assert!(
            merged.starts_with("1. 32-28 18-23! {old}") && merged.contains("23x32 {two} 3. 37x28"),
            "{merged}"
        );
    }
}

#[test]
fn verdicts_conflict_only_with_those_of_their_kind() {
    assert!(moves(["32-28 $10", "32-28 $18", "32-28 $19"], 1).contains("$18 $19"));
    assert_eq!(
        moves(["32-28", "32-28!", "32-28 $14"], 0),
        "1. 32-28! $14 *"
    );
}

#[test]
fn games_of_other_players_are_not_joined() {
    let game = |[white, black]: [&str; 2], moves: &str| {
        format!(
            "[Event \"Club\"] [Round \"1\"] [GameType \"20\"] [White \"{white}\"] [Black \"{black}\"] {moves} *\n"
        )
    };
    let first = game(["A", "B"], "1. 32-28 19-23");
    let merged = merge("", &first, game(["C", "D"], "1. 32-28 19-23 2. 28x19"))
        .exits(0)
        .out;
    assert_eq!(check(merged).len(), 2);

    let (replaced, annotated) = (
        game(["C", "D"], "1. 31-27"),
        game(["A", "B"], "{Fine.} 1. 32-28 19-23"),
    );
    let merged = merge(&first, &replaced, &annotated).exits(1).out;
    assert!(
        merged.contains(&replaced) && merged.contains(annotated.trim_end()),
        "{merged}"
    );

    let renamed = game(["A", "C"], "1. 32-28 19-23");
    assert_eq!(
        check(merge(&first, renamed, annotated).exits(0).out).len(),
        1
    );
}
