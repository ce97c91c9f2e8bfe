//! What `dedup` takes for one game, and what it keeps of a copy.

use crate::generate;
use crate::support::{Folder, kifu};
use fastrand::Rng;
use kifu::{Game, Reader, Record};

const GAMES: [&str; 3] = ["english", "international", "bushi"];
const PLAYERS: &str = r#"[Black "Tinsley, M.F."] [White "Long, Asa"]"#;
const RESPELLED: &str = r#"[Zwart "MF Tinsley"] [Wit "A. Long"]"#;

/// The tag that names a game, and thirty of its moves.
fn line(game: &str, seed: u64) -> (String, Vec<String>) {
    let game = Game::named(game).unwrap();
    let (name, value) = Record::new(game)
        .tags()
        .map(|(a, b)| (a.to_owned(), b.to_owned()))
        .next()
        .unwrap();
    let moves = generate::line(game.start(), 30, &mut Rng::with_seed(seed));
    (format!("[{name} \"{value}\"]"), moves)
}

fn records(text: &str) -> Vec<Record> {
    Reader::from_text(text).map(Result::unwrap).collect()
}

#[test]
fn the_fullest_copy_gets_what_the_others_have() {
    for game in GAMES {
        let (tag, moves) = line(game, 1);
        let (start, end) = (moves[..22].join(" "), moves[22..].join(" "));
        let text = format!(
            "{tag} {RESPELLED} [Site \"Petal\"] [Date \"1985.05.12\"] {start}? {{Short. [%clk 0:01:00]}} *\n\n\
             {tag} {PLAYERS} [Date \"1985.??.??\"] {start}! {{Long. [%clk 0:02:00]}} {end} *\n\n\
             {tag} {PLAYERS} [Annotator \"Ada\"] {start} {end} {{Last.}} 1/2-1/2\n"
        );
        let folder = Folder::with("a.pdn", text);
        let pairs = folder
            .kifu("dedup a.pdn --list --format json")
            .exits(0)
            .lines();
        assert_eq!(pairs.len(), 2);
        assert_eq!(
            pairs[0]["kept"],
            serde_json::json!({"file": "a.pdn", "record": 2})
        );
        assert_eq!(pairs[0]["dropped"]["record"], 1);

        folder
            .kifu("dedup a.pdn -o a.pdn")
            .exits(0)
            .says("1 kept, 2 duplicates");
        let text = folder.text("a.pdn");
        for part in [
            "Short.",
            "Long.",
            "Last.",
            "Petal",
            "Ada",
            "1985",
            "MF Tinsley",
        ] {
            assert_eq!(text.matches(part).count(), 1, "{part} in {text}");
        }
        assert!(
            !text.contains("conflict") && !text.contains("Zwart"),
            "{text}"
        );
        let [record] = &records(&text)[..] else {
            panic!("{text}")
        };
        assert_eq!(record.tag("Date"), Some("1985.05.12"));
        assert!(
            record.is_valid() && record.plies() == 30 && record.result() != Some("*"),
            "{text}"
        );
        assert_eq!(folder.kifu("dedup a.pdn").says("0 duplicates").out, text);
    }
}

#[test]
fn a_miswritten_copy_leaves_its_comments_and_a_trace() {
    for game in GAMES {
        let (tag, moves) = line(game, 2);
        let mut slipped = moves.clone();
        slipped[12] = format!("{} {{On the slip.}}", moves[11]);
        slipped[20] += " {After it.}";
        let [moves, slipped] = [moves, slipped].map(|moves| moves.join(" "));
        let run = kifu(
            "dedup",
            format!("{tag} {PLAYERS} {slipped} *\n{tag} {RESPELLED} {moves} *\n"),
        );
        let run = run
            .says("1 duplicate")
            .says("On the slip.")
            .says("After it.")
            .says("[%was ");
        assert!(
            records(&run.out)[0].is_valid() && !run.out.contains("conflict"),
            "{}",
            run.out
        );
    }
}

#[test]
fn equal_moves_do_not_make_one_game() {
    let reversed = r#"[White "Tinsley, M.F."] [Black "Long, Asa"]"#;
    let with = |tags: &str| format!("{PLAYERS} {tags}");
    let pairs = [
        (with(""), reversed.to_owned()),
        (with(""), PLAYERS.replace("Long", "Case")),
        (with(r#"[Round "3"]"#), with(r#"[Round "17"]"#)),
        (with(r#"[Game "3"]"#), with(r#"[Game "17"]"#)),
        (
            with(r#"[Event "Match, game 3"]"#),
            with(r#"[Event "Match, game 17"]"#),
        ),
        (
            with(r#"[Event "Match, game 3"]"#),
            with(r#"[Event "Match"] [Round "17"]"#),
        ),
        (with(r#"[Date "1950"]"#), with(r#"[Date "1951"]"#)),
    ];
    for game in GAMES {
        let (tag, moves) = line(game, 3);
        let moves = moves.join(" ");
        for (one, other) in &pairs {
            let text = format!("{tag} {one} {moves} *\n\n{tag} {other} {moves} *\n");
            assert_eq!(kifu("dedup", &text).exits(0).out, text);
        }
    }
}

#[test]
fn pairs_in_doubt_are_kept_and_named() {
    let (tag, moves) = line("english", 4);
    let game =
        |tags: &str, result: &str| format!("{tag} {PLAYERS} {tags} {} {result}\n", moves.join(" "));
    let rounds = [
        game("[Round \"3\"]", "*"),
        game("", "*"),
        game("[Round \"17\"]", "*"),
    ];
    let results = [game("", "1-0"), game("", "0-1")];
    let replays = [
        "11-15 23-19 8-11 22-17 4-8",
        "11-15 22-17 8-11 23-19 4-8 17-13",
    ];
    let replays = replays.map(|moves| format!("{tag} {PLAYERS} {moves} *\n"));
    for (text, why) in [
        (rounds.join("\n"), "also passes for another game"),
        (
            results.join("\n"),
            "record 1 of - and record 2 of - may be one game, but the results differ",
        ),
        (replays.join("\n"), "the moves differ"),
    ] {
        assert_eq!(kifu("dedup", &text).exits(0).says(why).out, text);
    }
}

#[test]
fn copies_are_found_among_many_games_with_the_same_moves() {
    let game = |players: &str, round: usize, note: &str| {
        format!("[GameType \"21\"] {players} [Round \"{round}\"] 1. 11-15 23-19 {note} *\n")
    };
    let mut text: String = (1..=300).map(|round| game(PLAYERS, round, "")).collect();
    text.extend((1..=300).map(|note| game(RESPELLED, 7, &format!("{{Note {note}.}}"))));
    text.extend((1..=300).map(|round| game(RESPELLED, round, "")));
    let run = kifu("dedup", text).says("300 kept, 600 duplicates");
    assert_eq!(run.out.matches("{Note").count(), 300);
    kifu("dedup", run.out).says(" 0 duplicates");
}

#[test]
fn the_lines_of_an_opening_book_are_no_duplicates() {
    let books = [
        (
            "[GameType \"20\"]",
            "1. 32-28 17-21 2. 37-32 11-17",
            "37-32",
            "38-32",
        ),
        (
            "[Game \"Bushi\"]",
            "1. e1:e3 e10:e8 2. d2-d3 d9-d8",
            "d2-d3",
            "d2-c3",
        ),
    ];
    for (tag, moves, one, other) in books {
        let line = format!("{tag} [Event \"Openings\"] {moves} *\n");
        let book = format!("{line}{}", line.replace(one, other));
        kifu("check", &book).exits(0);
        assert_eq!(records(&kifu("dedup", &book).out).len(), 2);
    }
}

/// Two legal orders of the same opening, and the moves that follow either.
const TRANSPOSED: [(&str, [&str; 2], &str); 2] = [
    (
        "[GameType \"20\"]",
        ["32-28 17-21 34-30", "34-30 17-21 32-28"],
        "21-26 38-32 11-17",
    ),
    (
        "[Game \"Bushi\"]",
        ["d2-d3 d9-d8 g2-g3", "g2-g3 d9-d8 d2-d3"],
        "g9-g8 d3-d4 d8-d7",
    ),
];

/// What `dedup` says of two records that it must leave as they are.
#[track_caller]
fn assert_both_stay(one: &str, other: &str) -> String {
    let text = format!("{one}\n\n{other}\n");
    let run = kifu("dedup", &text).exits(0);
    assert_eq!(run.out, text);
    run.err
}

#[track_caller]
fn joined(one: &str, other: &str) -> Record {
    let out = kifu("dedup", format!("{one}\n\n{other}\n")).exits(0).out;
    assert_eq!(kifu("dedup", &out).out, out);
    let Ok([record]) = <[_; 1]>::try_from(records(&out)) else {
        panic!("{out}")
    };
    record
}

#[test]
fn two_legal_lines_are_one_game_only_if_their_tags_tie_them() {
    for (tag, orders, rest) in TRANSPOSED {
        let both = |tags: &str| orders.map(|order| format!("{tag} {tags} {order} {rest} *"));
        for loose in [
            r#"[Event "Match"]"#,
            r#"[Date "1946.05.??"]"#,
            r#"[Round "Final"]"#,
            r#"[Event "Practice game 1947"] [Round "1947"]"#,
            r#"[EventId "7"]"#,
        ] {
            let [one, other] = both(&format!("{PLAYERS} {loose}"));
            assert!(assert_both_stay(&one, &other).contains("1 pair in doubt"));
        }
        for tie in [
            r#"[Round "3"]"#,
            r#"[Event "Match, game 3"]"#,
            r#"[GameNumber "3"]"#,
            r#"[Date "1946.05.13"]"#,
            r#"[GameId "a7"]"#,
        ] {
            let [one, other] = both(&format!("{PLAYERS} {tie}"));
            let record = joined(&one, &other);
            assert_eq!(record.main_line().moves()[0].variations().len(), 1);
            let [one, other] = both(tie);
            assert_both_stay(&one, &other);
        }
        let [one, other] = both(&format!("{PLAYERS} [Round \"3\"]"));
        assert_both_stay(&one, &other.replace("\"3\"", "\"3.1\""));
    }
}

#[test]
fn a_shorter_line_is_a_copy_only_if_the_same_players_have_it() {
    for game in GAMES {
        let (tag, moves) = line(game, 5);
        let record =
            |tags: &str, plies: usize| format!("{tag} {tags} {} *", moves[..plies].join(" "));
        for plies in [1, 24] {
            for tags in ["", r#"[Event "Openings"]"#, r#"[Black "Ito"] [White "NN"]"#] {
                assert_both_stay(&record(tags, plies), &record(tags, 30));
            }
            assert_both_stay(&record("", plies), &record(PLAYERS, 30));
            assert_eq!(
                joined(&record(RESPELLED, plies), &record(PLAYERS, 30)).plies(),
                30
            );
        }
    }
}

#[test]
fn an_id_a_link_or_a_title_that_differs_makes_two_records() {
    let pairs = [
        (r#"[GameId "1001"]"#, r#"[GameId "1002"]"#),
        (r#"[ID "aB"]"#, r#"[Game_Id "Ab"]"#),
        (
            r#"[Site "https://example.org/aB"]"#,
            r#"[Site "https://example.org/Ab"]"#,
        ),
        (
            r#"[Site "example.org/a"]"#,
            r#"[Link "https://example.org/b"]"#,
        ),
        (
            r#"[Site "https://example.org"] [Link "https://example.org/a"]"#,
            r#"[Site "https://example.org"] [Link "https://example.org/b"]"#,
        ),
    ];
    for game in GAMES {
        let (tag, moves) = line(game, 6);
        let record = |tags: &str| format!("{tag} {tags} {} *", moves.join(" "));
        let played = |tags| record(&format!("{PLAYERS} {tags}"));
        for (one, other) in pairs {
            assert!(assert_both_stay(&played(one), &played(other)).contains("0 pairs in doubt"));
        }
        joined(
            &played(r#"[Site "http://www.example.org/a/"]"#),
            &played(r#"[Link "https://example.org/a"]"#),
        );
        let [one, other] = [r#"[Opening "Centre"]"#, r#"[Opening "Centre, exchange"]"#];
        assert_both_stay(&record(one), &record(other));
        joined(&played(one), &played(other));
    }
}

#[test]
fn a_long_game_under_other_names_or_in_another_event_is_in_doubt() {
    let first = r#"[White "Chizhov, A."] [Black "Georgiev, A."] [Event "Open"] [Site "Open"]"#;
    let others = [
        (
            first
                .replace("Chizhov", "Tchizov")
                .replace("Georgiev", "Gueorguiev"),
            "names differ",
        ),
        (first.replace("Chizhov, A.", "Чижов, Б."), "names differ"),
        (
            first.replace("White", "Zwart").replace("Black", "Wit"),
            "colours are reversed",
        ),
        (
            first.replace("[Event \"Open", "[Event \"Open Blitz"),
            "events differ",
        ),
    ];
    for game in GAMES {
        let (tag, moves) = line(game, 7);
        let record =
            |tags: &str, plies: usize| format!("{tag} {tags} {} *", moves[..plies].join(" "));
        for (other, why) in &others {
            for plies in [26, 30] {
                let said = assert_both_stay(&record(first, 30), &record(other, plies));
                assert!(said.contains(why), "{other}: {said}");
            }
        }
        let short = assert_both_stay(&record(first, 6), &record(&others[0].0, 6));
        assert!(short.contains("0 pairs in doubt"));
    }
}

#[test]
fn whatever_only_the_dropped_copy_says_stays() {
    for game in GAMES {
        let (tag, moves) = line(game, 8);
        let moves = moves.join(" ");
        let one = format!(
            r#"{tag} {PLAYERS} [WhiteElo "2100"] [Source "Club book"] [Date "1946.??.??"] [A "1"] [B "1"] [C "1"] {moves} *"#
        );
        let other = format!(
            r#"{tag} {RESPELLED} [WhiteElo "2250"] [Source "Evening }} paper"] [Source "Letter"] [Date "1946.05.13"] {moves} *"#
        );
        let record = joined(&one, &other);
        let expected = [
            ("WhiteElo", Some("2100")),
            ("WhiteElo_Copy", Some("2250")),
            ("Source_Copy", Some("Evening } paper")),
            ("Source_Copy2", Some("Letter")),
            ("Black_Copy", Some("MF Tinsley")),
            ("Date", Some("1946.05.13")),
            ("Date_Copy", None),
        ];
        assert_eq!(expected.map(|(name, _)| (name, record.tag(name))), expected);
        for copy in [&one, &other] {
            assert_eq!(joined(&record.to_text(), copy).to_text(), record.to_text());
        }
    }
}

#[test]
fn the_kept_copy_gets_the_game_that_only_the_other_names() {
    let untagged = format!("{PLAYERS} 1. c3-d4 f6-g5 2. b2-c3 {{Usual.}} *");
    let record = joined(
        &untagged,
        &format!("[GameType \"26\"] {PLAYERS} 1. c3-d4 *"),
    );
    assert_eq!((record.tag("GameType"), record.plies()), (Some("26"), 3));
}

#[test]
fn two_score_sheets_make_one_game() {
    for game in GAMES {
        let (tag, moves) = line(game, 9);
        let sheet = |gap: std::ops::Range<usize>, blank: &str| {
            let pairs = moves.chunks(2).zip(1..).filter_map(|(pair, number)| {
                let written = |ply: usize| match gap.contains(&(2 * (number - 1) + ply)) {
                    true => blank,
                    false => &pair[ply],
                };
                let pair = format!("{} {}", written(0), written(1));
                (pair != " ").then(|| format!("{number}. {pair}"))
            });
            format!("{tag} {PLAYERS} {} *", pairs.collect::<Vec<_>>().join(" "))
        };
        for (one, other) in [(2..4, 16..18), (0..12, 12..26), (22..28, 4..14)] {
            for blank in ["?-?", "??", ""] {
                let record = joined(&sheet(one.clone(), blank), &sheet(other.clone(), blank));
                assert!(record.is_valid() && record.plies() == 30, "{record}");
            }
        }
        let overlapping = joined(&sheet(4..10, "?-?"), &sheet(8..16, "?-?")).to_text();
        assert_eq!(overlapping.matches("?-?").count(), 2, "{overlapping}");
    }
}

#[test]
fn no_game_of_a_long_match_is_taken_for_another() {
    for game in ["english", "bushi"] {
        let (tag, mut rng) = (line(game, 0).0, Rng::with_seed(10));
        let start = Game::named(game).unwrap().start();
        let lines: std::collections::BTreeSet<_> = (0..400)
            .map(|_| generate::line(start.clone(), rng.usize(2..9), &mut rng).join(" "))
            .collect();
        let record = |moves| format!("{tag} {PLAYERS} {moves} 1/2-1/2\n");
        let text: String = lines
            .iter()
            .chain(lines.iter().step_by(20))
            .map(record)
            .collect();
        assert_eq!(
            records(&kifu("dedup", text).exits(0).out).len(),
            lines.len()
        );
    }
}

#[test]
fn a_copy_with_a_mistyped_move_number_is_a_copy() {
    for (tag, [opening, _], rest) in TRANSPOSED {
        let (reply, rest) = rest.split_once(' ').unwrap();
        let numbered = |number| format!("{tag} {PLAYERS} 1. {opening} {reply} {number}. {rest} *");
        for (one, other) in [(3, 8), (8, 3)] {
            assert_eq!(joined(&numbered(one), &numbered(other)).plies(), 6);
        }
    }
}

#[test]
fn gaps_and_forfeits_are_no_evidence() {
    for game in GAMES {
        let (tag, moves) = line(game, 11);
        let [a, b, c, d] = [0, 1, 2, 3].map(|ply| &moves[ply]);
        let pairs = [
            [
                format!("1. {a} ?-? 2. ?-? {d} 1-0"),
                format!("1. ?-? {b} 2. {c} *"),
            ],
            ["{Neither came.} 0-0".to_owned(), format!("1. {a} {b} *")],
        ];
        for pair in pairs {
            let [one, other] = pair
                .each_ref()
                .map(|moves| format!("{tag} {PLAYERS} {moves}"));
            assert!(assert_both_stay(&one, &other).contains("1 pair in doubt"));
            let [one, other] = [one, other].map(|record| format!("[Round \"1\"] {record}"));
            joined(&one, &other);
        }
    }
}

#[test]
fn a_gap_that_neither_sheet_fills_stays() {
    for (tag, [opening, _], rest) in TRANSPOSED {
        let moves: Vec<_> = opening.split(' ').chain(rest.split(' ')).collect();
        let sheet = |moves: String| format!("{tag} {PLAYERS} [Round \"1\"] {moves} *");
        let whole = sheet(format!(
            "1. {} {} 2. {} {}",
            moves[0], moves[1], moves[2], moves[3]
        ));
        let skipping = sheet(format!(
            "1. {} {} 4. {} {}",
            moves[0], moves[1], moves[4], moves[5]
        ));
        let text = joined(&whole, &skipping).to_text();
        assert!(
            text.contains(&format!("2. {} {} 4. {}", moves[2], moves[3], moves[4])),
            "{text}"
        );
    }
}

#[test]
fn queries_for_the_last_move_of_a_sheet_are_no_verdict() {
    for (tag, [opening, _], rest) in TRANSPOSED {
        let moves: Vec<_> = opening.split(' ').chain(rest.split(' ')).collect();
        let sheet = |reply: &str, last: &str| {
            format!(
                "{tag} {PLAYERS} [Round \"1\"] 1. {} {reply} 2. {} {last} 1-0",
                moves[0], moves[2]
            )
        };
        let text = joined(&sheet(moves[1], "??"), &sheet("??", moves[3])).to_text();
        assert!(
            text.contains(&format!("{} {} {{[%was ??]}}", moves[2], moves[3])),
            "{text}"
        );
    }
}

#[test]
fn a_json_field_that_only_the_dropped_copy_has_is_kept_or_named() {
    let record = |more: &str| format!("{{\"game\": \"bushi\", \"moves\": [\"e1:e3\"]{more}}}\n");
    let folder = Folder::with("a.jsonl", record("") + &record(", \"shelf\": [3]"));
    folder
        .kifu("dedup a.jsonl")
        .says("1 duplicate")
        .says("`shelf`");
    folder.kifu("dedup a.jsonl -o a.jsonl").exits(2);
    assert!(folder.text("a.jsonl").contains("\"shelf\""));
}
