//! A merge with no conflict says only what its sides said, of the moves that they said it of.

use super::merge;
use crate::generate;
use crate::support::Folder;
use fastrand::Rng;
use kifu::compare::{Conflict, Take};
use kifu::{Comment, Game, Line, Move, Position, Record};
use std::collections::HashSet;

const DRAUGHTS: &str = "[GameType \"20\"]";
const BUSHI: &str = "[Game \"Bushi\"]";

/// The merged moves as `fmt` numbers them.
fn moves(texts: [&str; 3], code: i32) -> String {
    let merged: Record = format!("{DRAUGHTS} {}", super::moves(texts, code))
        .parse()
        .unwrap();
    merged.to_text().replace(DRAUGHTS, "").trim().to_owned()
}

/// The results in either order, each on one line.
#[track_caller]
fn both_ways(head: &str, texts: [&str; 3], code: i32) -> [String; 2] {
    let [base, one, other] = texts.map(|text| format!("{head} {text} *\n"));
    [[&one, &other], [&other, &one]].map(|[ours, theirs]| {
        let merged = merge(&base, ours, theirs).exits(code).out;
        merged.split_whitespace().collect::<Vec<_>>().join(" ")
    })
}

/// The base, and the same with the last move changed and the line taken further. `@` is a note on
/// that move.
const REWRITTEN: [(&str, [&str; 2]); 2] = [
    (
        DRAUGHTS,
        ["32-27 20-25 34-29 @", "32-27 20-25 27-22 @ 17x28 33x22"],
    ),
    (
        BUSHI,
        ["e2-e3 e9-e8 e3-e4 @", "e2-e3 e9-e8 f2-f3 @ f9-f8 f3-f4"],
    ),
];

#[test]
fn a_removed_comment_stays_out_where_the_move_under_it_changed() {
    for (head, [base, rewritten]) in REWRITTEN {
        for note in ["{old}", "{[%eval old]}", "% old\n"] {
            let texts = [(base, note), (rewritten, note), (base, "")];
            let texts = texts.map(|(text, note)| text.replace('@', note));
            for merged in both_ways(head, texts.each_ref().map(String::as_str), 0) {
                assert!(!merged.contains("old"), "{merged}");
            }
        }
    }
    let texts = [
        "32-28 {Old. Kept.} 19-23",
        "32-28 (31-27) {Old. Kept.} 19-23",
        "32-28 19-23",
    ];
    assert_eq!(moves(texts, 0), "1. 32-28 (1. 31-27) 1... 19-23 *");
    let texts = [
        "32-28 {Old. One. Two.}",
        "32-28 {One. Two. Old.}",
        "32-28 {One. Two.}",
    ];
    assert_eq!(moves(texts, 0), "1. 32-28 {One. Two.} *");
}

#[test]
fn a_removed_mark_or_variation_on_a_changed_move_is_a_conflict() {
    for ((head, [base, rewritten]), variation) in REWRITTEN.into_iter().zip(["(31-26)", "(c2-c3)"])
    {
        for (note, kind) in [("$2", "removed-marks"), (variation, "removed-variation")] {
            let texts = [(base, note), (rewritten, note), (base, "")];
            let texts = texts.map(|(text, note)| text.replace('@', note));
            for merged in both_ways(head, texts.each_ref().map(String::as_str), 1) {
                assert!(merged.contains(kind), "{merged}");
            }
        }
    }
}

#[test]
fn a_mark_like_a_removed_one_is_no_conflict() {
    let texts = [
        "32-28! 19-23! 28x19",
        "32-28 19-23! 28x19",
        "32-28 19-23! 28x19!",
    ];
    assert_eq!(moves(texts, 0), "1. 32-28 19-23! 2. 28x19! *");
    let texts = [
        "32-28! {So.} 19-23",
        "32-28 19-23",
        "32-28! {So.} 19-23! {So.}",
    ];
    assert_eq!(moves(texts, 0), "1. 32-28 19-23! {So.} *");
}

#[test]
fn two_changes_to_one_sentence_are_a_conflict() {
    for texts in [
        ["{not good}", "{good}", "{not bad}"],
        [
            "{White wins here.}",
            "{Black wins here.}",
            "{White wins nowhere.}",
        ],
        [
            "{Not 2. 28x19 yet.}",
            "{Now 2. 28x19 yet.}",
            "{Not 2. 28x19 ever.}",
        ],
        ["{Good. It wins.}", "{Good.}", "{Good. Maybe It wins.}"],
        ["{Good.}", "{Good. Never}", "{Good. Wins}"],
        ["{Good, but risky.}", "{Good.}", "{Good. But risky.}"],
        [
            "% This is not\n% good.\n",
            "% This is\n% good.\n",
            "% This is not\n% bad.\n",
        ],
    ] {
        for (head, turn) in [(DRAUGHTS, "32-28"), (BUSHI, "e2-e3")] {
            let texts = texts.map(|comment| format!("{turn} {comment}"));
            both_ways(head, texts.each_ref().map(String::as_str), 1);
        }
    }
}

#[test]
fn changes_to_different_sentences_are_joined() {
    for [base, ours, theirs, due] in [
        ["One. Two.", "Uno. Two.", "One. Dos.", "Uno. Dos."],
        ["One. Two.", "Uno. Two.", "Uno. Dos.", "Uno. Dos."],
        ["One.", "Uno.", "Uno. Two.", "Uno. Two."],
        ["Why? Two.", "Two.", "Why? Dos!", "Dos!"],
        ["One.", "One. Two.", "One. Tres.", "One. Two. Tres."],
        ["One\n\nTwo", "Uno\n\nTwo", "One\n\nDos", "Uno Dos"],
        [
            "So [%clk 1] it is.",
            "So [%clk 2] it is.",
            "So [%clk 1] be it.",
            "So [%clk 2] be it.",
        ],
        [
            "好棋。白胜。",
            "坏棋。白胜。",
            "好棋。黑胜。",
            "坏棋。黑胜。",
        ],
    ] {
        let texts = [base, ours, theirs].map(|words| format!("32-28 {{{words}}}"));
        let merged = moves(texts.each_ref().map(String::as_str), 0);
        assert_eq!(merged, format!("1. 32-28 {{{due}}} *"));
    }
}

#[test]
fn settling_one_sentence_keeps_the_edits_to_others() {
    let [base, ours, theirs] = ["One. Two. Old.", "Uno. Two. Old.", "Eins. Two."]
        .map(|words| format!("{BUSHI} e2-e3 {{{words}}} *"));
    Folder::with("base", base)
        .put("ours", ours)
        .put("theirs", theirs)
        .kifu("merge ours theirs --base base --prefer ours")
        .exits(0)
        .says("{Uno. Two.}");
}

#[test]
fn a_comment_within_another_is_kept_unless_it_is_a_whole_sentence() {
    let joined = |ours, theirs| moves(["32-28", ours, theirs], 0);
    assert_eq!(
        joined("32-28 {good}", "32-28 {not good}"),
        "1. 32-28 {good} {not good} *"
    );
    assert_eq!(
        joined("32-28 {Good}", "32-28 {Good. Bold.}"),
        "1. 32-28 {Good. Bold.} *"
    );
}

#[test]
fn annotations_follow_a_changed_move_only_if_it_mends_a_fault() {
    let line = "32-28 17-21 37-32 @ 41-37 21-26 46-41 11-17";
    let bushi = "e2-e3 @ f2-f3 e8-e7 f3-f4 c9-c8";
    for (head, line, [old, new], code) in [
        (DRAUGHTS, line, ["20-24", "20-25"], 1),
        (DRAUGHTS, line, ["20-24", "20-29"], 1),
        (DRAUGHTS, &format!("{line} 1-2"), ["20-24", "20-25"], 1),
        (DRAUGHTS, line, ["20-29", "20-25"], 0),
        // These slips are legal where they stand.
        (DRAUGHTS, line, ["21-26", "20-25"], 0),
        (BUSHI, bushi, ["f9-f8", "e9-e8"], 0),
        (BUSHI, bushi, ["e9-e8", "f9-f8"], 1),
    ] {
        for note in ["$2", "{Weak.}"] {
            let texts = [old, new, &format!("{old} {note}")].map(|turn| line.replace('@', turn));
            for merged in both_ways(head, texts.each_ref().map(String::as_str), code) {
                let has_followed = [format!("{new}?"), format!("{new} {{Weak.}}")];
                let has_followed = has_followed.iter().any(|text| merged.contains(text));
                assert_eq!(has_followed, code == 0, "{merged}");
            }
        }
    }
}

#[test]
fn both_annotators_stay() {
    for [base, ours, theirs, due] in [
        ["", "Ann", "Anna", "Ann; Anna"],
        ["Old", "Ann", "Bo", "Ann; Bo"],
        ["Old", "Old; Ann", "Old; Bo", "Old; Ann; Bo"],
        ["Old; Gone", "Old", "Old; Gone; Bo", "Old; Bo"],
        ["", "Ann", "Ann and Bo", "Ann and Bo"],
    ] {
        let [base, ours, theirs] = [base, ours, theirs].map(|names| match names {
            "" => format!("{BUSHI} e2-e3 *"),
            _ => format!("{BUSHI} [Annotator \"{names}\"] e2-e3 *"),
        });
        merge(base, ours, theirs)
            .exits(0)
            .says(&format!("[Annotator \"{due}\"]"));
    }
}

#[test]
fn a_removed_record_that_the_other_side_corrected_and_moved_is_a_conflict() {
    let [first, second, third] = [
        ("A", "32-28 19-23"),
        ("B", "31-27 19-23"),
        ("C", "34-30 20-25"),
    ]
    .map(|(name, moves)| {
        format!("[White \"{name}\"] [Black \"Z\"] [Round \"1\"] {DRAUGHTS} {moves} *\n")
    });
    let corrected = first.replace("\"1\"", "\"2\"");
    let folder = Folder::with("base", format!("{first}{second}{third}"));
    folder
        .put("moved", format!("{second}{third}{corrected}"))
        .put("removed", format!("{second}{third}"));
    for (order, remover) in [("moved removed", "theirs"), ("removed moved", "ours")] {
        let merge = format!("merge {order} --base base");
        folder.kifu(&merge).exits(1).says("[%kind removed-record]");
        let settled = folder.kifu(&format!("{merge} --prefer {remover}")).exits(0);
        assert_eq!(settled.out, folder.text("removed"));
    }
}

/// Makes annotations that are each unlike any other.
struct Annotator {
    rng: Rng,
    count: u32,
    has_promoted: bool,
}

impl Annotator {
    fn number(&mut self) -> u32 {
        self.count += 1;
        self.count
    }

    fn sentence(&mut self) -> String {
        format!(
            "A{}a b{}b c{}c.",
            self.number(),
            self.number(),
            self.number()
        )
    }

    fn line(&mut self, position: Position, most: usize) -> Vec<Move> {
        let moves = generate::line(position, most, &mut self.rng);
        moves.iter().map(|text| Move::new(text)).collect()
    }

    fn add(&mut self, turn: &mut Move, before: &Position) {
        match self.rng.u8(..4) {
            0 => turn.nags_mut().push(100 + self.number()),
            1 => turn
                .comments_mut()
                .push(Comment::new(&format!("[%n{} 1]", self.number()))),
            2 => {
                let mut moves = self.line(before.clone(), 3);
                if self.rng.bool() {
                    moves[0].comments_mut().push(Comment::new(&self.sentence()));
                    moves[0].nags_mut().push(100 + self.number());
                }
                turn.variations_mut().push(Line::new(moves));
            }
            _ => {
                let text = [self.sentence(), self.sentence()].join(" ");
                turn.comments_mut().push(Comment::new(&text));
            }
        }
    }

    fn edit(&mut self, record: &mut Record) {
        let (start, length) = (record.start().cloned(), record.main_line().moves().len());
        let [at, to] = [(); 2].map(|()| self.rng.usize(..length));
        let Some(before) = record.main_line().position_before(at, start.as_ref()) else {
            return;
        };
        record.edit(|line| {
            let moves = line.moves_mut();
            let turn = &mut moves[at];
            match self.rng.u8(..11) {
                0 => self.add(turn, &before),
                // The annotations stay at their plies while the moves change under them.
                1 => {
                    let new = self.line(before, length - at);
                    for (turn, new) in moves[at..].iter_mut().zip(new) {
                        turn.set_text(new.text());
                    }
                }
                2..=5 => {
                    let comment = turn.comments_mut().pop();
                    let (nag, variation) = (turn.nags_mut().pop(), turn.variations_mut().pop());
                    if self.rng.bool() {
                        moves[to].comments_mut().extend(comment);
                        moves[to].nags_mut().extend(nag);
                        moves[to].variations_mut().extend(variation);
                    }
                }
                9 => moves.truncate(at + 1),
                10 => self.has_promoted |= line.promote(at, 0),
                kind => {
                    if let Some(comment) = turn.comments_mut().last_mut()
                        && let mut words = Vec::from_iter(comment.text().split(' '))
                        && words.len() == 6
                    {
                        let (first, new) =
                            (3 * self.rng.usize(..2), format!("D{}d", self.number()));
                        match kind {
                            6 => drop(words.drain(first..first + 3)),
                            _ => words[first + self.rng.usize(..2)] = &new,
                        }
                        *comment = Comment::new(&words.join(" "));
                    }
                }
            }
        });
    }
}

/// Every sentence, command and NAG of a line, and the moves of each variation.
fn annotations(line: &Line) -> HashSet<String> {
    let mut all = HashSet::new();
    for turn in line.moves() {
        all.extend(turn.variations().iter().flat_map(annotations));
        let sentences = turn
            .all_comments()
            .flat_map(|one| one.text().split_inclusive('.'));
        all.extend(sentences.map(|sentence| sentence.trim().to_owned()));
        all.extend(turn.nags().iter().map(u32::to_string));
        let text = |line: &Line| Vec::from_iter(line.moves().iter().map(Move::text)).join(" ");
        all.extend(
            turn.variations()
                .iter()
                .map(|line| format!("({})", text(line))),
        );
    }
    all
}

#[test]
fn nothing_removed_comes_back_and_every_sentence_was_written() {
    let mut annotator = Annotator {
        rng: Rng::with_seed(1),
        count: 0,
        has_promoted: false,
    };
    let mut clean = 0;
    for round in 0..400 {
        (annotator.count, annotator.has_promoted) = (0, false);
        let game = Game::named(["international", "english", "bushi"][round % 3]).unwrap();
        let mut base = generate::record(game, 5, &mut annotator.rng);
        for at in (0..8).map(|at| at % 5) {
            let before = base.main_line().position_before(at, base.start()).unwrap();
            base.edit(|line| annotator.add(&mut line.moves_mut()[at], &before));
        }
        let [ours, theirs] = [(); 2].map(|()| {
            let mut side = base.clone();
            (0..3).for_each(|_| annotator.edit(&mut side));
            side
        });
        let merged = kifu::merge(Some(&base), &ours, &theirs);
        let record = &merged.records()[0];
        let story = format!("{base}{ours}{theirs}{record}");
        assert_eq!(
            Conflict::all_in(record).len(),
            merged.conflicts(),
            "{story}"
        );
        if merged.conflicts() > 0 {
            for take in [Take::Ours, Take::Theirs] {
                let mut marked = record.clone();
                while let Some(conflict) = Conflict::all_in(&marked).pop()
                    && conflict.kind().name() != "fault"
                {
                    assert!(conflict.settle(&mut marked, take).is_ok(), "{story}");
                }
            }
            continue;
        }
        clean += 1;
        let [old, ours, theirs, found] =
            [&base, &ours, &theirs, record].map(|record| annotations(record.main_line()));
        for one in &found {
            let is_removed = old.contains(one) && !(ours.contains(one) && theirs.contains(one));
            let is_written = ours.contains(one) || theirs.contains(one) || one.starts_with('(');
            // A promoted variation is no longer one, though it wasn't removed.
            let is_excused = annotator.has_promoted && one.starts_with('(');
            assert!(is_written && (!is_removed || is_excused), "{one}\n{story}");
        }
        let added = &(&ours | &theirs) - &old;
        let lost = added.difference(&found).find(|one| !one.starts_with('('));
        assert_eq!(lost, None, "{story}");
    }
    assert!(clean > 100, "{clean}");
}
