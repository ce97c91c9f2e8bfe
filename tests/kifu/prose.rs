//! Games as clubs and magazines print them, with sentences between the moves.

use crate::generate;
use crate::support::{check, codes, kifu, rewritten, verdicts};
use fastrand::Rng;
use kifu::{Game, Move, Record};

/// A game's tag, its first six plies, and two other moves that a sentence may mention.
#[rustfmt::skip]
const GAMES: [(&str, [&str; 8]); 3] = [
    ("[GameType \"20\"]", ["33-28", "18-23", "39-33", "12-18", "44-39", "7-12", "17-21", "31-27"]),
    ("[GameType \"25\"]", ["c3-b4", "f6-g5", "b4-a5", "g5-h4", "b2-c3", "g7-f6", "d6-e5", "e3-d4"]),
    ("[Game \"Bushi\"]", ["e1:e3", "d9-d8", "e3-e4", "d8-d7", "e4-e5", "d7-d6", "d9-c8", "d2-d3"]),
];

/// The text with moves for `<a>` to `<f>`, `<x>` and `<y>`.
fn with_moves(text: &str, moves: [&str; 8]) -> String {
    let pairs = "abcdefxy".chars().zip(moves);
    pairs.fold(text.to_owned(), |text, (name, turn)| {
        text.replace(&format!("<{name}>"), turn)
    })
}

fn unwrapped(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What `fmt -w` makes of the text. That is final, reads the same, and comes back from JSON.
#[track_caller]
fn formatted(text: &str) -> String {
    let written = rewritten(text);
    assert_eq!(verdicts(&check(&written)), verdicts(&check(text)));
    let json = kifu("convert --to jsonl", text).out;
    assert_eq!(kifu("convert --to text", json).out, written);
    written
}

/// In each game, each text is one record, which `fmt` writes as it does the one with braces.
#[track_caller]
fn assert_read_as(cases: &[(&str, &str)]) {
    let file = |texts: &[&str]| -> String {
        let records = GAMES.iter().flat_map(|(tag, moves)| {
            let record = move |text: &&str| format!("{tag}\n{}\n\n", with_moves(text, *moves));
            texts.iter().map(record)
        });
        records.collect()
    };
    let (printed, clean): (Vec<_>, Vec<_>) = cases.iter().copied().unzip();
    let (found, expected) = (formatted(&file(&printed)), kifu("fmt", file(&clean)).out);
    for (found, expected) in found.split("[Game").zip(expected.split("[Game")) {
        assert_eq!(unwrapped(found), unwrapped(expected));
    }
    assert_eq!(unwrapped(&found), unwrapped(&expected));
    assert_eq!(verdicts(&check(found)), verdicts(&check(expected)));
}

/// Each text has its sentences in braces, and reads the same without them.
#[track_caller]
fn assert_braces_are_needless(texts: &[&str]) {
    let bare = |text: &&str| text.replace(['{', '}'], "");
    let printed: Vec<String> = texts.iter().map(bare).collect();
    let cases = printed
        .iter()
        .map(String::as_str)
        .zip(texts.iter().copied());
    assert_read_as(&cases.collect::<Vec<_>>());
}

#[test]
fn a_sentence_keeps_its_marks_numbers_and_dashes() {
    assert_braces_are_needless(&[
        "1. <a> {Why not?} <b> {Bravo!} *",
        "1. <a>! {Pourquoi pas ?} <b> 2. <c> *",
        "1. <a> <b> {Black eyes square 36. So be it.}\n2. <c> *",
        "1. <a> {White eyes square 2.} <b> 2. <c> *",
        "1. <a> {White eyes square 23.} <b> *",
        "1. <a> <b> 2. <c> {White eyes square 2.} <d> *",
        "1. <a> <b> 2. <c> {a fair swap – as usual – here} 2... <d> *",
        "1. <a> {– a quiet move –} <b> {- so is this -} 2. <c> {-- and this --} <d> 3. <e> *",
        "1. <a> {В 1998 году Анна (чемпионка) выиграла 50% партий, см. [3]...} <b> *",
        "1. <a> {20 minutes went by; it was 20:15.} <b> {A *very* good reply :)} 2. <c> *",
        "1. <a> <b> {2. Platz für Anna!} 2. <c> <d> {3. White resigned} 0-1",
        "1. <a> <b> {White wins\na piece, and must pass e5 with} 2. <c> *",
        "1. <a> {See no. 5.} <b> {10% chance, by a footnote*}\n2. <c> *",
        "1. <a> <b> {36 Züge später.} 2. <c> {U20 champion Anna: a 100 % sure thing.} <d> 3. <e> *",
        "<a> <b>\n{Why not?} <c> {White eyes 18.} <d> *",
        "1. <a> <b> {Played in 1998, it lasted to move 36} 1-0",
    ]);
}

#[test]
fn a_score_within_a_sentence_is_not_the_result() {
    assert_braces_are_needless(&[
        "1. <a> <b> {Anna led 1-0 in the match} 2. <c> <d> 0-2",
        "1. <a> {Anna led 1-0\nin the match.} <b> {Soon it was 1-1}\n2. <c> 0-2",
        "1. <a> {Anna led 3-1 by then.} 0-2",
        "1. <a> <b> {1-0, the match score.} 2. <c> {A 2-0 lead loomed.} 1-1",
        "1. <a> <b> {The match stood at 1-1.}",
        "1. <a> <b> {White resigns} 0-1",
        "1. <a> <b> {White resigned.} 0-1 {Anna now led 2-0}",
        "1. <a> <b> 1-0 {on time}",
        "1. <a> <b> {The score? 1-0}\n2. <c> *",
        "1. <a> <b> {White resigned. Match score: 1-1.}",
        "1. <a> <b> {Anna won 1-0. Then came} 2. <c> <d> 0-2",
    ]);
    for (tag, moves) in GAMES {
        let text = "1. <a> <b> Both left 0-0\nThe next game: 1. <a> <b> 2. <c> *";
        let records = check(format!("{tag} {}", with_moves(text, moves)));
        assert_eq!([&records[0]["result"], &records[1]["result"]], ["0-0", "*"]);
    }
}

#[test]
fn a_result_stands_whatever_is_said_after_it() {
    assert_braces_are_needless(&[
        "1. <a> <b> 0-2 {White lost on time before 2. <c>.}",
        "1. <a> <b> {White resigns} 0-2\n{After 2. <c> he is lost.}",
    ]);
    assert_read_as(&[
        (
            "1. <a> <b> White resigned 0-2.",
            "<a> <b> {White resigned} 0-2",
        ),
        ("1. <a> <b> Wit geeft op 0-2.", "<a> <b> {Wit geeft op} 0-2"),
        ("1. <a> <b> Ничья 1:1.", "<a> <b> {Ничья} 1-1"),
    ]);
    for (tag, moves) in GAMES {
        let text = "1. <a> <b> 2. <c> <d>\n\nCor - Dirk 2-0\n1. <a> <b> 2. <c>";
        let records = check(format!("{tag} {}", with_moves(text, moves)));
        assert_eq!((records.len(), records[0]["result"].as_str()), (2, None));
    }
}

#[test]
fn the_numbers_tell_the_moves_that_are_played_from_those_that_are_mentioned() {
    let texts = [
        "1. <a> {Not <x> here.} <b> {Better than <x>.} 2. <c> *",
        "1. <a> {If <x> then 2. <y> wins.} <b> 2. <c> *",
        "1. <a> <b> {Now 2. <y> is bad.} 2. <c> *",
        "1. <a> <b> {Better was 1... <x> 2. <y> with an edge.} 2. <c> *",
        "1. <a> <b> {<x> was also possible.} 2. <c> {2. <y>? was not.} <d> 3. <e> *",
        "1. <a> <b> {and <y> is threatened. Better was 1... <x>.} 1-0",
        "1. <a> {Black answered} <b> {and White} <c> {and Black} <d> 3. <e> *",
        "1. <a> <b> {Then came} 2. <c> {and} <d> *",
        "1. <a> {Good.} <b> {Fine.} <c> <d> 1-0",
        "1. <a> <b> {Good.} 2 <c> <d> {Bad.} 3 <e> 1-0",
    ];
    assert_braces_are_needless(&texts);
    let text = with_moves(texts[0], GAMES[0].1).replace(['{', '}'], "");
    kifu("check", text).says("the moves in it are not played");
}

#[test]
fn a_dash_or_no_space_may_come_before_a_number() {
    assert_read_as(&[
        (
            "1. <a> – <b> — 2. <c> - <d> - 3. <e> *",
            "<a> <b> <c> <d> <e> *",
        ),
        (
            "1. <a> <b> Good.2.<c>—forced *",
            "<a> <b> {Good.} <c> {—forced} *",
        ),
        (
            "1. <a> <b>.Better now 2. <c> *",
            "<a> <b> {Better now} <c> *",
        ),
        (
            "1.<a>好棋！第36手，1-0领先。<b>。2.<c>，<d>；3.<e> 1-0",
            "<a> {好棋！第36手，1-0领先。} <b> <c> <d> <e> 1-0",
        ),
        (
            "1) <a> <b> good\n2) <c> <d> fine\n3 <e> *",
            "<a> <b> {good} <c> <d> {fine} <e> *",
        ),
        (
            "1. <a> – <b>—2. <c> – <d> Fine. *",
            "<a> <b> <c> <d> {Fine.} *",
        ),
        ("Board 1. 1. <a> *", "{Board 1.} <a> *"),
    ]);
    let problem = "[GameType \"20\"] [FEN \"B:W33:B18\"] Black to play and win 30... 18-23 *";
    assert!(formatted(problem).ends_with("{Black to play and win} 30... 18-23 *\n"));
    let hinted = problem.replace("and win", "but not 30... 18-22\n");
    assert!(formatted(&hinted).ends_with("18-22} 30... 18-23 *\n"));
}

#[test]
fn moves_that_are_due_are_played_wherever_a_semicolon_stands() {
    assert_read_as(&[
        (
            "1. <a>, <b>; 2. <c>, <d>; the usual way to start.",
            "<a> <b> <c> <d> {the usual way to start.} *",
        ),
        (
            "1. <a>; <b>; a very quiet start",
            "<a> <b> {a very quiet start} *",
        ),
        ("1. <a>; and then <b>\n2. <c> *", "<a> {and then} <b> <c> *"),
        (
            "1. <a> <b> ; so far so good 2. <c> *",
            "<a> <b> {so far so good} <c> *",
        ),
        (
            "1. <a>; quiet. <b>; 2. <c>; so on. 1-0",
            "<a> {quiet.} <b> <c> {so on.} 1-0",
        ),
    ]);
}

#[test]
fn a_semicolon_still_opens_a_comment_that_the_game_does_not_need() {
    assert_read_as(&[
        ("1. <a> ; expects <x>\n*", "<a> {expects <x>} *"),
        (
            "1. <a>; expects <x>\n<b> 2. <c> *",
            "<a> {expects <x>} <b> <c> *",
        ),
        (
            "1. <a> ; expects 1... <x>\n1... <b> *",
            "<a> {expects 1... <x>} <b> *",
        ),
        (
            "1. <a> ; if <x> then 2. <y>\n<b> *",
            "<a> {if <x> then 2. <y>} <b> *",
        ),
        (
            "1. <a> <b>\n; not 2. <y>\n; nor much else\n2. <c> *",
            "<a> <b> {not 2. <y>} {nor much else} <c> *",
        ),
        (
            "1. <a> ; Anna led 1-0\n1... <b> *",
            "<a> {Anna led 1-0} <b> *",
        ),
        ("1. <a> <b> ; not 2. <y>\n0-2", "<a> <b> {not 2. <y>} 0-2"),
        ("; like 1. <y>\n1. <a> *", "{like 1. <y>} <a> *"),
    ]);
}

#[test]
fn no_sentence_hides_a_fault() {
    for (tag, moves) in GAMES {
        let texts = [
            "1. <a>, <b>; 2. <a>, <d>; the usual way to start.",
            "1. <a>, <b>; 2. 3B-2Q, <d>; the usual way to start.",
            "1. <a> <b> Then came 2. <a> and White resigned. 0-1",
            "1. <a> <b> Then came 2. 3933 *",
            "1. <a> <b> A blot. 2. ?? <d> 3. <e> *",
            "1. <a> A blot. ?? 2. <c> *",
            "1. <a> Why not? 18_23 *",
            "1. <a> Why18-23 *",
            "1. <a> 1823 and White resigned. 0-1",
            "1. <a> <b> 2. 3933 wins 1-0",
            "1. <a> No reply is given. 2. <c> *",
            "1. <a> Black chose <b> instead of <x>. 2. <c> *",
            "1. <a> <b> and then 1. <y> <y> 2. <c> *",
        ];
        let records = texts.map(|text| format!("{tag}\n{}\n", with_moves(text, moves)));
        let found = check(formatted(&records.concat()));
        assert_eq!(found.len(), texts.len());
        for (record, text) in found.iter().zip(records) {
            assert_eq!(record["valid"], false, "{text}");
        }
    }
}

/// `#` is a number, and `@` a move of the game.
const SENTENCES: &[&str] = &[
    "Why not?",
    "A bold idea!",
    "White eyes square #.",
    "Anna led 1-0 in the match.",
    "The score was 2-0; then 1-1.",
    "It took # minutes – far too long – to see this.",
    "Here @ was also possible.",
    "Black wins a piece... or so it seems!",
    "Zwart dreigt @, maar wit (de kampioen van 1998) ziet het.",
    "Wat nu?!",
    "Après # minutes : pourquoi pas ?",
    "À 20:15, « tout va bien » !",
    "Im #. Zug stand es 3-1 für Köln.",
    "¿Por qué no? ¡Qué jugada!",
    "È il 50% dei casi - almeno.",
    "В # партиях белые вели 2:0 — и что же?",
    "Ход №#, 2-й тур.",
    "Γιατί όχι τώρα.",
    "白方第#手，1-0领先。",
    "لماذا لا؟",
];

/// A game as a magazine might print it, and the sentences in it.
fn printed(moves: &[String], rng: &mut Rng) -> (String, Vec<String>) {
    let (mut text, mut sentences) = (String::new(), Vec::new());
    let [within_pair, after_pair] = [["", ""], [",", ";"], [",", "."], ["", " –"]][rng.usize(..4)];
    let (dot, numbers_replies) = ([". ", "."][rng.usize(..2)], rng.bool());
    let mut is_interrupted = false;
    for (ply, turn) in moves.iter().enumerate() {
        let number = ply / 2 + 1;
        if ply % 2 == 0 {
            text += &format!("{number}{dot}");
        } else if is_interrupted && numbers_replies {
            text += &format!("{number}... ");
        }
        text += turn;
        is_interrupted = rng.u8(..3) == 0;
        let is_last = ply + 1 == moves.len();
        if !is_interrupted {
            text += [within_pair, after_pair][ply % 2];
        }
        for _ in 0..usize::from(is_interrupted) * rng.usize(1..3) {
            let sentence = SENTENCES[rng.usize(..SENTENCES.len())];
            // After the last move, no number tells a reply from a move that is mentioned.
            let mentioned = if is_last {
                "it"
            } else {
                &moves[rng.usize(..moves.len())]
            };
            // Nor can `square 7. 10-14.` be told from `better was 7. 10-14.` at the last move 7.
            let least = if ply + 2 == moves.len() {
                number + 1
            } else {
                1
            };
            let sentence = sentence.replace('#', &rng.usize(least..50).to_string());
            sentences.push(sentence.replace('@', mentioned));
            text += [" ", " ", "\n", "\n\n"][rng.usize(..4)];
            text += &sentences[sentences.len() - 1];
        }
        text += [" ", " ", "\n"][rng.usize(..3)];
    }
    (text, sentences)
}

#[test]
fn a_printed_game_has_the_moves_the_result_and_the_words_that_went_into_it() {
    let mut rng = Rng::with_seed(21);
    for name in ["bushi", "international", "english", "russian"] {
        let game = Game::named(name).unwrap();
        let lines = [(); 4].map(|()| generate::line(game.start(), 24, &mut rng));
        let head = Record::new(game).to_text().replace('*', "");
        for _ in 0..200 {
            let moves = &lines[rng.usize(..4)][..rng.usize(1..=20)];
            let (movetext, sentences) = printed(moves, &mut rng);
            let result = ["1-0", "0-1", "1/2-1/2", "*"][rng.usize(..4)];
            let text = format!("{head}{movetext}{result}\n");
            let record: Record = text.parse().unwrap_or_else(|_| panic!("{text}"));
            let clean: Record = format!("{head}{} {result}", moves.join(" "))
                .parse()
                .unwrap();
            let turns = record.main_line().moves();
            let played: Vec<_> = turns
                .iter()
                .map(|turn| (turn.text(), turn.marks()))
                .collect();
            let plain: Vec<_> = moves.iter().map(|turn| (&**turn, String::new())).collect();
            assert_eq!(played, plain, "{text}");
            assert!(record.is_valid(), "{text}");
            assert_eq!(record.result(), clean.result(), "{text}");
            let comments = turns.iter().flat_map(Move::all_comments);
            let words: Vec<_> = comments.map(|comment| comment.text()).collect();
            assert_eq!(
                unwrapped(&words.join(" ")),
                unwrapped(&sentences.join(" ")),
                "{text}"
            );
        }
    }
}

#[test]
fn what_parts_two_fields_on_a_line_is_in_neither() {
    for gap in [" - ", " – ", " — ", ", ", "; ", " / ", " | ", " vs. ", "\t"] {
        let records = check(format!(
            "White: A. Smit-Bos{gap}Black: B. Bos jr.\n1. 33-28 *"
        ));
        assert_eq!(
            records[0]["tags"],
            serde_json::json!({"White": "A. Smit-Bos", "Black": "B. Bos jr."})
        );
    }
}

#[test]
fn a_line_that_counts_from_one_is_a_game_even_if_it_could_follow_on() {
    let plies = |text: &str| -> Vec<_> {
        let records = check(formatted(text));
        records
            .iter()
            .map(|record| record["plies"].clone())
            .collect()
    };
    for [a, b, c, d] in [
        ["31-26 20-25", "36-31 15-20", "33-28 18-23", "39-33 12-18"],
        ["e1:e3 d9-d8", "e3-e4 d8-d7", "f2-f3 g9-g8", "f3-f4 g8-g7"],
    ] {
        assert_eq!(plies(&format!("1. {a} 2. {b}\n1. {c} 2. {d}\n")), [4, 4]);
        assert_eq!(plies(&format!("1. {a}\n1. {c}\n1. {a}\n")), [2, 2, 2]);
        assert_eq!(plies(&format!("1. {a} 2. {b}\n1. {c}\n")), [4, 2]);
        // Here the `1.` is a slip for `3.`.
        assert_eq!(plies(&format!("1. {a} 2. {b}\n1. {c} 4. {d}\n")), [8]);
        assert_eq!(plies(&format!("1. {a} 2. {b} 1. {c}\n")), [6]);
    }
}

#[test]
fn numbers_that_skip_are_kept() {
    for (tag, moves) in GAMES {
        let kept = [
            "1. <a> <b> 7. <c> <d> {see move 7} 8. <e> *",
            "5. <a> <b> 6. <c> *",
            "1. <a> <b> 2. <c> 3... <d> 4. <e> *",
            "1. <a> <b> 9. <c> <d> 3. <e> *",
            "1. <a> <b> 7. <c> (7. <y> <d> 12. <c>) (9. <y>) 7... <d> *",
            "1. <a> <b> 7. <c> <d> 8. <a> <f> 12. <e> *",
        ];
        let text: String = kept
            .map(|text| format!("{tag}\n\n{}\n\n", with_moves(text, moves)))
            .concat();
        assert_eq!(unwrapped(&formatted(&text)), unwrapped(&text));
        assert_eq!(codes(&check(&text)[0], "warning"), ["move-number"]);
    }
    assert_read_as(&[
        (
            "1. <a> 2. <b> 3. <c> 4. <d> 5. <e> *",
            "<a> <b> <c> <d> <e> *",
        ),
        (
            "1. <a> <b> <c> <d> 2. <e> <f> *",
            "<a> <b> <c> <d> <e> <f> *",
        ),
        (
            "1. <a> <b> 2. <c> (1. <y> <d> 2. <c>) *",
            "<a> <b> <c> (<y> <d> <c>) *",
        ),
    ]);
}

#[test]
fn numbers_that_skip_outlast_an_edit_until_the_gap_is_filled() {
    for (tag, moves @ [_, b, c, d, ..]) in GAMES {
        let read = |text| -> Record {
            format!("{tag} {}", with_moves(text, moves))
                .parse()
                .unwrap()
        };
        let mut record = read("1. <a> 99-98 7. <c> <d> *");
        record.edit(|main| main.moves_mut()[1].set_text(b));
        assert_eq!(record.to_text(), read("1. <a> <b> 7. <c> <d> *").to_text());
        assert!(record.to_text().contains(&format!("7. {c}")));

        let mut record = read("1. <a> <b> 3. <e> <f> *");
        record.edit(|main| drop(main.moves_mut().splice(2..2, [c, d].map(Move::new))));
        record.edit(|main| drop(main.moves_mut().drain(2..4)));
        assert!(!record.to_text().contains("3. "));
    }
}

#[test]
fn evaluations_and_double_marks_may_be_glued_to_a_move() {
    for sign in [
        "-+", "+-", "–+", "+–", "-/+", "+/-", "=", "+=", "=+", "±", "∓", "∞",
    ] {
        let glued = format!("1. <a>{sign} <b>!{sign} 2. <c> {sign} *");
        assert_read_as(&[(
            &glued,
            &format!("<a> {{{sign}}} <b>! {{{sign}}} <c> {{{sign}}} *"),
        )]);
    }
    assert_read_as(&[
        (
            "1. <a>‼ <b>⁇ 2. <c>⁉ <d> ⁈ 3. <e>！ <f>？ *",
            "<a>!! <b>?? <c>!? <d>?! <e>! <f>? *",
        ),
        (
            "1. <a> <b> 2. ⁇ <d> 3. <e> *",
            "1. <a> <b> 2. ?-? <d> 3. <e> *",
        ),
    ]);
}

#[test]
fn a_tag_may_run_over_several_lines() {
    for tag in [
        "[White\n\"A\"]",
        "[White \r\n  \"A\"]",
        "[\nWhite\n\"A\"\n]",
    ] {
        let records = check(format!("{tag}\n1. 33-28\n{tag} 1. e1:e3 *"));
        let names: Vec<_> = records
            .iter()
            .map(|record| &record["tags"]["White"])
            .collect();
        assert_eq!(names, ["A", "A"]);
    }
}

#[test]
fn look_alikes_are_read_in_squares_and_stay_letters_in_words() {
    for (game, typed, plain) in [
        (
            0,
            "1. ЗЗ-28 １８－２３ ２． З5-3О ２－０",
            "33-28 18-23 35-30 2-0",
        ),
        (
            1,
            "1. сЗ-ь4 ｆ６-ｇ５ 2. в4-α5 вез *",
            "c3-b4 f6-g5 b4-a5 {вез} *",
        ),
        (
            2,
            "1. Ε1:еЗ Зато так. ｄ９-ԁ8 *",
            "e1:e3 {Зато так.} d9-d8 *",
        ),
    ] {
        let [typed, plain] = [typed, plain].map(|moves| format!("{} {moves}", GAMES[game].0));
        assert_eq!(formatted(&typed), kifu("fmt", plain).out);
        assert!(codes(&check(typed)[0], "warning").contains(&"look-alike".to_owned()));
    }
}
