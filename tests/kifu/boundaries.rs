//! Where a record, a comment and a count end, and that `fmt` leaves them there.

use crate::generate;
use crate::support::{Folder, check, codes, first_error, kifu, verdicts};
use kifu::Game;

/// A game's tag and its first six plies.
fn openings() -> [(&'static str, Vec<String>); 3] {
    let tags = [
        ("bushi", "[Game \"Bushi\"]"),
        ("international", "[GameType \"20\"]"),
        ("russian", "[GameType \"25\"]"),
    ];
    tags.map(|(name, tag)| {
        (
            tag,
            generate::line(
                Game::named(name).unwrap().start(),
                6,
                &mut fastrand::Rng::with_seed(4),
            ),
        )
    })
}

fn numbered(moves: &[String]) -> String {
    moves
        .chunks(2)
        .zip(1..)
        .map(|(pair, number)| format!("{number}. {}", pair.join(" ")))
        .collect::<Vec<_>>()
        .join(" ")
}

/// Each record's legal plies, negative if it has an error. What `fmt` writes must read the same,
/// and be final.
#[track_caller]
fn plies(text: &str) -> Vec<i64> {
    let (records, written) = (check(text), kifu("fmt", text).out);
    assert_eq!(
        verdicts(&check(&written)),
        verdicts(&records),
        "{text}\nbecame\n{written}"
    );
    assert_eq!(kifu("fmt", &written).out, written);
    records
        .iter()
        .map(|record| {
            record["plies"].as_i64().unwrap() * if record["valid"] == true { 1 } else { -1 }
        })
        .collect()
}

fn unwrapped(text: &str) -> String {
    kifu("fmt", text)
        .out
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn a_game_that_was_not_played_keeps_its_own_tags() {
    for (tag, moves) in openings() {
        let head =
            |white: &str| format!("[Event \"Cup\"]\n[White \"{white}\"]\n[Black \"Z\"]\n{tag}\n");
        for gap in ["\n", "\n{Forfeit.}\n\n", "Not played\n"] {
            let text = format!(
                "{}{gap}{}{gap}{}\n{} *\n",
                head("A"),
                head("B"),
                head("C"),
                numbered(&moves)
            );
            for text in [text.replace('\n', "\r\n"), text.replace('\n', "\n\n"), text] {
                assert_eq!(plies(&text), [0, 0, 6], "{text}");
                assert!(codes(&check(&text)[0], "warning").contains(&"no-terminator".to_owned()));
            }
        }
        let one_head = format!(
            "{}\n[Annotator \"N\"]\n[White \"Partner\"]\n\n{} *",
            head("A"),
            numbered(&moves)
        );
        assert_eq!(plies(&one_head), [6]);
    }
}

#[test]
fn games_with_no_terminator_are_told_apart_by_the_rules() {
    for name in ["bushi", "english", "international", "russian"] {
        let mut rng = fastrand::Rng::with_seed(2);
        let games: Vec<_> = (0..5)
            .map(|_| generate::line(Game::named(name).unwrap().start(), 14, &mut rng))
            .collect();
        let joined = |spell: &dyn Fn(&[String]) -> String, gap: &str| {
            games
                .iter()
                .map(|game| spell(game))
                .collect::<Vec<_>>()
                .join(gap)
        };
        let wrapped = |game: &[String]| {
            game.chunks(4)
                .map(|line| line.join(" "))
                .collect::<Vec<_>>()
                .join("\n")
        };
        let texts = [
            joined(&numbered, "\n\n"),
            joined(&numbered, " "),
            joined(&|game| game.join(" "), "\n"),
            joined(&wrapped, "\n\n"),
        ];
        for text in texts {
            assert_eq!(plies(&text), [14; 5], "{text}");
            let folder = Folder::with("a.pdn", &text);
            assert_eq!(
                folder
                    .put("b.pdn", kifu("fmt", &text).out)
                    .kifu("diff a.pdn b.pdn")
                    .transcript(),
                "[exit 0]"
            );
        }
        let mut faulty = games.clone();
        faulty[2][4] = faulty[2][3].clone();
        for spell in [numbered, |game: &[String]| game.join(" ")] {
            let text = faulty
                .iter()
                .map(|game| spell(game) + "\n")
                .collect::<String>();
            assert_eq!(plies(&text), [14, 14, -4, 14, 14], "{text}");
        }
    }
}

#[test]
fn one_game_with_a_fault_stays_one_game() {
    let mut rng = fastrand::Rng::with_seed(6);
    for name in ["bushi", "english", "international", "russian"] {
        for width in 1..9 {
            let mut moves = generate::line(Game::named(name).unwrap().start(), 24, &mut rng);
            moves.remove(rng.usize(..20));
            let text = moves
                .chunks(width)
                .map(|line| line.join(" ") + "\n")
                .collect::<String>();
            assert_eq!(check(&text).len(), 1, "{text}");
        }
    }
    for (tag, moves) in openings() {
        let text = format!("{tag} {} *", numbered(&moves));
        assert_eq!(plies(&text.replace(" 3.", "\n1.")), [6]);
    }
    assert_eq!(
        plies("[GameType \"20\"] 1. 32-28 19-23 2. 28x19 14x23\n1. 32-28 10-14 4. 37-32 *"),
        [-4]
    );
}

#[test]
fn words_in_brackets_make_no_record() {
    for (tag, moves) in openings() {
        let (first, rest) = (&moves[0], moves[1..].join(" "));
        let text = format!(
            "[Start]\n{tag}\n[Blank ]\n1. {first}\n[Diagram]\n[see the bulletin]\n{rest} *\n\n[End]\n"
        );
        assert_eq!(plies(&text), [6]);
        let written = unwrapped(&text);
        assert!(
            ["{[Start]}", "[see the bulletin]", "{[End]}"]
                .iter()
                .all(|part| written.contains(part)),
            "{written}"
        );
    }
}

#[test]
fn conflict_markers_are_errors_that_fmt_leaves() {
    for (tag, moves) in openings() {
        let game = format!("{tag}\n\n{} *\n", numbered(&moves));
        let conflict = |ours: &str, theirs: &str| {
            format!("<<<<<<< HEAD\n{ours}||||||| base\n=======\n{theirs}>>>>>>> topic\n")
        };
        let texts = [
            conflict(&game.repeat(3), &game.repeat(2)),
            conflict("[Site \"a\"]\n", "[Site \"b\"]\n") + &game,
            game.replace(" 2.", &format!("\n{}2.", conflict("{a}\n", "{b}\n"))),
            game.replace(
                " 2.",
                &format!(" {{Long\n{}note}} 2.", conflict("a\n", "b\n")),
            ),
        ];
        for text in texts {
            plies(&text);
            assert!(
                first_error(&check(&text)[0])["message"]
                    .as_str()
                    .unwrap()
                    .contains("conflict"),
                "{text}"
            );
            assert_eq!(
                check(kifu("convert --to json", &text).out)[0]["valid"],
                false
            );
            let written = kifu("fmt", &text).out;
            assert!(
                ["<<<<<<< HEAD", "=======", ">>>>>>> topic"]
                    .iter()
                    .all(|marker| written.lines().any(|line| line == *marker)),
                "{written}"
            );
        }
        assert_eq!(plies(&format!("Title\n=======\n\n{game}")), [6]);
    }
}

#[test]
fn a_null_move_changes_the_turn_and_nothing_else() {
    let texts = [
        (
            "[GameType \"20\"] 1. 31-26 /FEN \"W::\"/ 2. 36-31 /FEN \"B::\"/ 2... 20-25 *",
            "W::",
        ),
        (
            "[Game \"Bushi\"] 1. e1:e3 /FEN \"b : :\"/ 2. e3-e4 /FEN \"B::\"/ 3. e4-e3 *",
            "B::",
        ),
    ];
    for (text, null) in texts {
        assert_eq!(plies(text), [3]);
        assert!(unwrapped(text).contains(&format!("/FEN \"{null}\"/ 2.")));
        assert_eq!(
            verdicts(&check(kifu("convert --to json", text).out)),
            verdicts(&check(text))
        );
    }
    assert_eq!(
        check(texts[0].0)[0]["final"],
        check("[GameType \"20\"] [FEN \"W:W26,31-35,37-50:B1-19,25\"] *")[0]["final"]
    );
}

#[test]
fn words_after_a_semicolon_are_a_comment() {
    for (tag, moves) in openings() {
        let [first, second, third, ..] = &moves[..] else {
            panic!()
        };
        let text = format!(
            "; A title (old\n{tag}\n1. {first} ; hoping for {second} {{here\n{second}; 2. {third} ;{second} was better 0-0\n"
        );
        assert_eq!(plies(&text), [3]);
        assert_eq!(check(&text)[0]["result"], "0-0");
        assert!(unwrapped(&text).contains(&format!("{{hoping for {second} {{here}}")));
    }
}

#[test]
fn from_a_fault_onward_the_numbers_stay_as_written() {
    for (tag, moves) in openings() {
        let [a, b, _, d, e, f] = &moves[..] else {
            panic!()
        };
        for tail in [
            format!("7. {d} {e} 8. {f}"),
            format!("2... {d} 3. {e} {f}"),
            format!("2. {d} 3. {e} {f} 9. {a}"),
        ] {
            let text = format!("{tag} 1. {a} {b} {tail} *");
            assert_eq!(plies(&text), [-2]);
            assert!(unwrapped(&text).contains(&tail), "{}", unwrapped(&text));
            assert_eq!(
                kifu("convert --to text", kifu("convert --to json", &text).out).out,
                kifu("fmt", &text).out
            );
        }
    }
}

#[test]
fn fmt_closes_no_open_comment() {
    for (tag, moves) in openings() {
        let open = format!("{tag}\n\n1. {} {{note {} 0-0\n\n", moves[0], moves[1]);
        let (game, rest) = (numbered(&moves), moves[1..].join(" "));
        for next in [
            format!("[Event \"B\"]\nwords\n{tag}\n{game} *"),
            format!("1. {{First.}} {} {rest} *", moves[0]),
            format!("{{Next.}}\n{tag} {game} *"),
        ] {
            assert_eq!(plies(&format!("{open}{next}")), [-1, 6], "{next}");
        }
    }
}
