use crate::generate;
use crate::support::{check, codes, first_error, kifu};
use kifu::{Game, Position};

fn position(game: &str, fen: &str) -> Position {
    Game::named(game).unwrap().position(fen).unwrap()
}

fn moves(game: &str, fen: &str) -> Vec<String> {
    let mut moves = crate::generate::legal_moves(&position(game, fen));
    moves.sort();
    moves
}

#[test]
fn the_rulebooks_example_2_jumps_two_own_pieces_and_ends_the_turn() {
    let start = position("bushi", "1M8/10/10/10/6m3/10/5p4/4g5/10/10 b");
    assert_eq!(
        start.play("e3:g5:g7").unwrap().fen(),
        "1M8/10/10/6g3/6m3/10/5p4/10/10/10 w"
    );
    assert_eq!(
        start.play("e3:g5:g7+f4-f5").unwrap_err().code().name(),
        "no-bonus"
    );
}

#[test]
fn the_rulebooks_example_3_earns_a_bonus_for_another_piece() {
    let start = position("bushi", "1M8/10/10/10/2P7/3m6/3p6/2g7/10/10 b");
    assert_eq!(
        start.play("c3:e5:c5xc7+d4-d3").unwrap().fen(),
        "1M8/10/10/2g7/2P7/3m6/10/3p6/10/10 w c7>c6"
    );
    for loose in ["C3 x C7 + D4–D3", "Gc3-e5-c5-c7+Pd4d3", "c3:c7+d4-d3"] {
        assert_eq!(
            start.play(loose).unwrap(),
            start.play("c3:e5:c5xc7+d4-d3").unwrap(),
            "{loose}"
        );
    }
    assert_eq!(
        start.play("c3:e5:c5xc7+c7-c8").unwrap_err().code().name(),
        "bonus-same-piece"
    );
}

#[test]
fn each_bushi_option_changes_what_is_legal() {
    let cases = [
        (
            "repeat-jump=free",
            "1M8/10/10/10/10/10/10/4P5/4g5/10 b",
            "e2xe4 b10-b9 e4xe2",
            true,
        ),
        (
            "repeat-jump=once",
            "1M8/10/10/10/10/4P5/10/4P5/4g5/10 b",
            "e2xe4 b10-b9 e4xe6",
            false,
        ),
        (
            "bonus=forward",
            "1M8/10/10/10/10/10/4g5/4P5/7p2/10 b",
            "e4xe2+h2-h3",
            false,
        ),
        (
            "far-row=frozen",
            "4p5/10/10/10/4P5/10/10/10/10/10 b",
            "e10-d10",
            false,
        ),
        (
            "win=across",
            "10/4p5/10/10/4P5/10/10/10/10/10 b",
            "e9-e10 e6-e5",
            false,
        ),
    ];
    for (rule, fen, moves, is_legal) in cases {
        let text = format!("[Game \"Bushi\"] [FEN \"{fen}\"] {moves} *");
        assert_eq!(check(&text)[0]["valid"], !is_legal, "{rule}");
        assert_eq!(
            check(format!("[Rules \"{rule}\"] {text}"))[0]["valid"],
            is_legal,
            "{rule}"
        );
        kifu(&format!("check --rule {rule}"), &text).exits((!is_legal).into());
    }
}

#[test]
fn each_variant_has_its_special_rule() {
    assert_eq!(moves("brazilian", "W:Wb6:Bf6,c7"), ["b6xd8"]);
    assert_eq!(moves("russian", "W:Wb6:Bf6,c7"), ["b6:g5", "b6:h4"]);
    assert_eq!(moves("frisian", "W:W28:B18,27"), ["28x26", "28x8"]);
    assert_eq!(moves("thai", "W:WK15:B11,22"), ["15-25", "15-8"]);
    assert_eq!(moves("international", "W:W28,32,48:B13,23,43"), ["28x8"]);
    assert_eq!(moves("turkish", "W:Wd4:Bd5,e6"), ["d4xf6"]);
    assert_eq!(moves("italian", "W:W22:BK18"), ["22-19"]);
    assert_eq!(
        moves("czech", "W:Wa3,Kg1:Bb4,f2"),
        ["g1xa7", "g1xb6", "g1xc5", "g1xd4", "g1xe3"]
    );
    assert_eq!(
        position("antidraughts", "W:W:B1").winner(),
        Some(kifu::Side::White)
    );
    assert_eq!(
        position("breakthrough", "W:W6:B20")
            .play("6-1")
            .unwrap()
            .winner(),
        Some(kifu::Side::White)
    );
}

#[test]
fn a_capture_is_known_by_its_squares() {
    let start = position("international", "W:WK47:B14,19,29,31,42");
    assert_eq!(start.play("47x36").unwrap_err().code().name(), "ambiguous");
    for spelling in ["47x33x24x13x36", "47x24x36", "47-24-36"] {
        assert_eq!(
            start.play(spelling).unwrap(),
            start.play("47x38x24x13x36").unwrap()
        );
    }
    // Only one of its meanings leaves the man on 14.
    let records = check("[GameType \"20\"] [FEN \"W:WK47:B14,19,29,31,42\"] 47x36 14-20 *");
    assert_eq!(records[0]["final"], "W:WK36:B20");
}

#[test]
fn a_capture_fault_lists_the_captures_that_were_due() {
    for turn in ["28-22", "48x39", "28x19"] {
        let records = check(format!(
            "[GameType \"20\"] [FEN \"W:W28,32,48:B13,23,43\"] {turn} *"
        ));
        assert!(
            first_error(&records[0])["message"]
                .as_str()
                .unwrap()
                .contains("`28x19x8`"),
            "{turn}"
        );
    }
}

#[test]
fn perft_matches_the_published_counts() {
    for (game, depth, lines) in [
        ("english", 6, "36768"),
        ("international", 5, "27117"),
        ("russian", 6, "37986"),
    ] {
        assert_eq!(
            kifu(&format!("moves --game {game} --depth {depth}"), "")
                .out
                .trim(),
            lines
        );
    }
}

#[test]
fn no_turkish_move_goes_over_the_side_of_the_board() {
    let moves = |fen: &str| {
        kifu(&format!("moves --game turkish --fen {fen}"), "")
            .exits(0)
            .out
            .replace('\n', " ")
    };
    assert_eq!(moves("W:Wg4:Bh4"), "g4-f4 g4-g5 ");
    assert_eq!(moves("W:Wh4:Ba5"), "h4-g4 h4-h5 ");
    assert_eq!(moves("W:Wa4:Bh3"), "a4-a5 a4-b4 ");
    assert_eq!(moves("W:WKe4:Bg4,b5"), "e4xh4 ");
    assert_eq!(moves("W:WKh1:Bh2,h3,b2").matches('-').count(), 7);
}

#[test]
fn a_count_too_large_to_hold_is_refused() {
    let run = kifu("moves --game english --fen B:WK1:BK32 --depth 200", "").exits(2);
    assert!(run.err.contains("too many lines to count to depth 200") && run.out.is_empty());
}

#[test]
fn every_generated_game_is_accepted_and_every_position_reads_back() {
    let mut rng = fastrand::Rng::with_seed(1);
    let bushi = Game::named("bushi").unwrap();
    let readings = [
        ("repeat-jump", "once"),
        ("bonus", "forward"),
        ("far-row", "frozen"),
        ("win", "across"),
    ];
    let games =
        Game::all().chain(readings.map(|(key, value)| bushi.with_rule(key, value).unwrap()));
    let records: Vec<_> = games
        .flat_map(|game| [game; 3])
        .map(|game| generate::record(game, 150, &mut rng))
        .collect();
    let checked = check(
        records
            .iter()
            .map(|record| record.to_text())
            .collect::<String>(),
    );
    assert_eq!(checked.len(), records.len());
    for (record, checked) in records.iter().zip(checked) {
        let moves = record.main_line().moves();
        assert!(
            codes(&checked, "error").is_empty() && codes(&checked, "warning").is_empty(),
            "{checked}"
        );
        assert_eq!(
            checked["final"],
            moves.last().unwrap().position().unwrap().fen()
        );
        for position in moves.iter().step_by(7).map(|turn| turn.position().unwrap()) {
            let read_back = position.game().position(&position.fen()).unwrap();
            // A FEN doesn't count a Frisian king's moves.
            assert!(
                read_back == *position || position.game().name().starts_with("fr"),
                "{position:?}"
            );
        }
    }
}

#[test]
fn a_search_for_moves_that_gives_up_says_so() {
    let squares = (0..8).flat_map(|file| (1..9).map(move |rank| (file, rank)));
    let men = squares.filter(|&(file, rank)| (file + rank) % 2 == 0 && rank > 1);
    let men: Vec<_> = men
        .map(|(file, rank)| format!("{}{rank}", (b'a' + file) as char))
        .collect();
    let fen = format!("W:WKa1:B{}", men.join(","));
    for flags in [
        "",
        "--routes",
        "--format json",
        "--depth 1",
        "--depth 2 --routes",
    ] {
        let run = kifu(&format!("moves --game turkish --fen {fen} {flags}"), "");
        assert_eq!(run.exits(2).says("too many ways to capture").out, "");
    }
    let crowded = position("turkish", &fen);

    assert_eq!(crowded.legal_plays().unwrap_err().code(), kifu::Code::Limit);
    assert!(crowded.winner().is_none());
    assert_eq!(
        kifu("moves --game english --fen W:W:B1", "").exits(0).out,
        ""
    );
    assert_eq!(
        kifu("moves --game english --fen W:W:B1 --depth 1", "")
            .exits(0)
            .out,
        "0\n"
    );
}

#[test]
fn every_legal_play_is_played_and_spelled_as_it_is_read() {
    let mut rng = fastrand::Rng::with_seed(2);
    let (mut keys, mut bonuses) = (std::collections::HashMap::new(), 0);
    for game in Game::all() {
        let record = generate::record(game, 90, &mut rng);
        for turn in record.main_line().moves().iter().step_by(3) {
            let position = turn.position().unwrap();
            for play in position.legal_plays().unwrap() {
                let (text, after) = (position.spell(&play), position.after(&play).unwrap());
                assert_eq!(position.play(&text).unwrap(), after, "{position:?} {text}");
                assert_eq!(
                    position.read_play(&text).unwrap().captured().len(),
                    play.captured().len()
                );
                bonuses += usize::from(play.bonus().is_some());
                // Bushi's third field is the jump memory, which a key leaves out.
                let board: String = after.fen().split(' ').take(2).collect();
                let board = (game, board);
                assert_eq!(*keys.entry(after.key()).or_insert(board.clone()), board);
            }
        }
    }
    let boards: std::collections::HashSet<_> = keys.values().collect();
    assert_eq!(boards.len(), keys.len());
    assert!(bonuses > 0 && keys.len() > 3000, "{bonuses} {}", keys.len());
}

#[test]
fn a_play_from_another_position_is_refused() {
    let capture = position("russian", "W:WKa1:Bc3")
        .read_play("a1:e5")
        .unwrap();
    for fen in ["W:WKa1:Bd4", "W:WKa1:Bh2", "B:Wc3:BKa1"] {
        assert!(position("russian", fen).after(&capture).is_err(), "{fen}");
    }
    let bushi = Game::named("bushi").unwrap().start();
    let slide = bushi.read_play("d2-d3").unwrap();
    assert!(bushi.after(&slide).unwrap().after(&slide).is_err());
    assert!(bushi.after(&capture).is_err());
    assert!(position("russian", "W:WKa1:Bc3").after(&slide).is_err());
}

#[test]
fn keys_never_change() {
    let keys = ["english", "international", "canadian", "bushi"]
        .map(|name| format!("{:016x}", Game::named(name).unwrap().start().key()));
    assert_eq!(
        keys,
        [
            "2a8968c0885d3582",
            "2fcb737e17e9756f",
            "7892bf5419d90b2c",
            "9e7a08af09c9e60b"
        ]
    );
    let [remembering, forgetting] = [" c7>c6", ""].map(|memory| {
        position(
            "bushi",
            &format!("1M8/10/10/2g7/2P7/3m6/10/3p6/10/10 w{memory}"),
        )
    });
    assert!(remembering != forgetting && remembering.key() == forgetting.key());
}

#[test]
fn names_read_back() {
    use kifu::{Code, Score, Side};
    for game in Game::all() {
        assert_eq!(game.to_string().parse(), Ok(game));
        let score = game.score_for(Side::Black);
        assert_eq!(game.spell_score(score).parse(), Ok(score));
    }
    assert_eq!(Score::Draw.to_string().parse(), Ok(Score::Draw));
    assert_eq!(Side::Black.to_string().parse(), Ok(Side::Black));
    assert_eq!(Code::Limit.to_string().parse(), Ok(Code::Limit));
    let error = "go".parse::<Game>().unwrap_err();
    assert_eq!(error.to_string(), "\"go\" is no game that kifu knows");
}
