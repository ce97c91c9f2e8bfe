//! `kifu solve`, and the search behind it.

use crate::generate;
use crate::support::{Folder, Run, kifu};
use fastrand::Rng;
use insta::assert_snapshot;
use kifu::analysis::{Outcome, SolveError, Solver};
use kifu::{Game, Position, Side};
use serde_json::{Value, json};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// Only 19-23 wins.
const ENDING: &str = "[GameType \"21\"]\n[FEN \"W:WK19:BK31\"]\n";
/// 22-27 starts a combination.
const COMBINATION: &str = "[GameType \"20\"]\n[FEN \"B:W28,31-38,40-50:B1-17,19,20,22\"]\n";
/// Four first turns win in five plies.
const RACE: &str = "[Game \"Bushi\"]\n[FEN \"1mgg6/1gp7/p9/10/10/10/10/10/6M3/4P5 w\"]\n";
/// Black has a chain of three jumps.
const LADDER: &str = "[Game \"Bushi\"]\n[FEN \"1P6P1/10/10/4p5/10/4p5/10/4p5/4p5/10 b\"]\n";

/// These tests need little effort, and aren't optimised.
fn solve(arguments: &str, input: &str) -> Run {
    kifu(&format!("solve --effort 0.02 {arguments}"), input)
}

fn answer(input: &str) -> Value {
    solve("--format json", input).lines().remove(0)
}

/// Tries every line, with no pruning and no table.
fn wins_plainly(position: &Position, side: Side, plies: usize) -> bool {
    if position.winner().is_some() || plies == 0 {
        return position.winner() == Some(side);
    }
    let plays = position.legal_plays().unwrap().into_iter();
    let mut wins = plays.map(|play| wins_plainly(&position.after(&play).unwrap(), side, plies - 1));
    if position.side_to_move() == side {
        wins.any(|wins| wins)
    } else {
        wins.all(|wins| wins)
    }
}

/// Positions shortly before the end of a random game.
fn endings(game: Game, rng: &mut Rng) -> Vec<Position> {
    let mut position = match game.name() {
        "bushi" => game
            .position("2g7/5p4/10/10/10/10/10/4M5/10/7P2 w")
            .unwrap(),
        _ => game.start(),
    };
    let mut positions = Vec::new();
    while positions.len() < 300
        && let Some(mut turn) = generate::turn(&position, rng)
    {
        // Random Bushi pieces would wander for ever.
        let ground = |turn: &str| {
            position
                .play(turn)
                .unwrap()
                .ground_to_go(position.side_to_move())
        };
        for other in (0..4).filter_map(|_| generate::turn(&position, rng)) {
            turn = std::cmp::min_by_key(turn, other, |turn| ground(turn));
        }
        let next = position.play(&turn).unwrap();
        positions.push(std::mem::replace(&mut position, next));
    }
    positions.split_off(positions.len().saturating_sub(6))
}

#[test]
fn wins_and_their_keys_are_those_of_a_plain_search_in_every_game() {
    const PLIES: usize = 4;
    let (mut rng, solver) = (Rng::with_seed(22), Solver::new().effort(0.001).depth(PLIES));
    for game in Game::all() {
        let mut found = 0;
        for position in (0..4).flat_map(|_| endings(game, &mut rng)) {
            let (mover, solution) = (position.side_to_move(), solver.solve(&position).unwrap());
            let plies = (1..=PLIES).find(|&plies| wins_plainly(&position, mover, plies));
            let win = solution
                .fact()
                .filter(|_| solution.outcome() == Outcome::Win);
            assert_eq!(win.and_then(|fact| fact.wins_in()), plies, "{position:?}");
            let Some(plies) = plies else {
                if let Some(plies) = solution.fact().and_then(|fact| fact.wins_in()) {
                    assert!(
                        wins_plainly(&position, mover.opponent(), plies),
                        "{position:?}"
                    );
                }
                continue;
            };
            let after = |play: &kifu::Play| position.after(play).unwrap();
            let mut expected: Vec<_> = position.legal_plays().unwrap().iter().map(after).collect();
            expected.retain(|next| wins_plainly(next, mover, plies - 1));
            let fens = |positions: Vec<Position>| {
                positions
                    .iter()
                    .map(Position::full_fen)
                    .collect::<std::collections::BTreeSet<_>>()
            };
            let expected = fens(expected);
            assert_eq!(solution.keys().len(), expected.len(), "{position:?}");
            assert_eq!(fens(solution.keys().iter().map(after).collect()), expected);
            let line = solution.line();
            assert_eq!((line.len(), &line[0].play), (plies, &solution.keys()[0]));
            assert_eq!(line[plies - 1].position.winner(), Some(mover));
            found += 1;
        }
        assert!(found > 0, "{game:?}");
    }
}

#[test]
fn the_report_gives_the_fact_the_keys_and_a_line() {
    let lost = "[GameType \"21\"]\n[FEN \"B:WK23:BK31\"]\n";
    let records = [
        ENDING,
        COMBINATION,
        RACE,
        LADDER,
        lost,
        "[Game \"Bushi\"]\n",
    ];
    assert_snapshot!(solve("", &(records.join("*\n\n") + "*\n")).transcript());
}

#[test]
fn json_has_a_line_for_each_record() {
    let lines = solve(
        "--format json",
        &format!("{COMBINATION}*\n[GameType \"20\"] [FEN \"W:W:B1\"] *"),
    )
    .exits(2)
    .lines();
    let fields = ["outcome", "gain", "plies", "keys"].map(|name| &lines[0][name]);
    assert_eq!(json!(fields), json!(["gain", 1, 7, ["22-27"]]));
    assert_eq!(
        lines[1]["error"],
        "the game is already over, and Black has won"
    );
}

#[test]
fn an_even_exchange_is_no_gain() {
    let start = answer("[GameType \"20\"] [FEN \"W:W31-50:B1-20\"] *");
    assert_eq!(
        (&start["outcome"], &start["keys"]),
        (&json!("none"), &json!([]))
    );
    let exchange = answer("[GameType \"20\"] [FEN \"W:W28,31,33-50:B1-18,20,23\"] *");
    assert_eq!(exchange["outcome"], "none");
}

#[test]
fn a_recorded_solution_gets_a_verdict() {
    let cases = [
        (ENDING, "19-23 31-27 23x32", "holds"),
        (ENDING, "19-23", "holds"),
        (ENDING, "19-15 31-27 15-11", "refuted"),
        // Black needn't walk into this.
        (ENDING, "19-15 31-27 15-18 27-23 18x27", "refuted"),
        (ENDING, "19-15 31-27 1/2-1/2", "unproven"),
        (
            COMBINATION,
            "22-27 31x22 19-23 28x19 17x30 35x24 20x29 43-39 13x24",
            "holds",
        ),
        (COMBINATION, "22-27 31x22 16-21", "refuted"),
        (COMBINATION, "12-18 44-39 7-12", "refuted"),
        (RACE, "e1-off a8-a7 g2-f1 a7-a6 f1-off", "cooked"),
        (RACE, "g2-g3 a8-a7 g3-g4", "refuted"),
        (LADDER, "e2:e4:e6:e8", "holds"),
        (LADDER, "e2-d2", "refuted"),
    ];
    for (setup, moves, verdict) in cases {
        let run = kifu(
            "solve --effort 0.1 --format json",
            format!("{setup}{moves} *"),
        );
        let line = run
            .exits(i32::from(["cooked", "refuted"].contains(&verdict)))
            .lines()
            .remove(0);
        assert_eq!(line["recorded"], verdict, "{moves}: {line}");
        assert_eq!(line["cooks"].is_array(), verdict == "cooked");
        assert_eq!(line["refutation"].is_array(), verdict == "refuted");
    }
}

#[test]
fn bare_setups_become_a_book_whose_solutions_are_not_refuted() {
    let bare = [ENDING, COMBINATION, RACE, LADDER].join("{Mine.} *\n\n") + "*\n";
    let folder = Folder::with("a.pdn", &bare);
    let command = "solve --effort 0.02 a.pdn --format text -o a.pdn";
    folder.kifu(command).exits(0).says("Solved 4 of 4");
    let book = folder.text("a.pdn");
    assert_snapshot!(book);
    let verdicts = solve("--format json", &book)
        .lines()
        .into_iter()
        .map(|line| line["recorded"].clone());
    assert_eq!(
        verdicts.collect::<Vec<_>>(),
        ["holds", "holds", "cooked", "holds"]
    );
    folder.kifu(command).exits(1);
    assert_eq!(folder.text("a.pdn"), book);
    folder.kifu("check a.pdn --strict").exits(0);
}

#[test]
fn a_wrong_solution_stays_beside_the_right_one() {
    let text = solve("--format text", &format!("{ENDING}1... 19-15 {{Mine.}} *"))
        .exits(1)
        .out;
    assert_snapshot!(text);
    assert_eq!(solve("--format text", &text).out, text);
}

#[test]
fn a_position_in_a_game_is_solved_without_lengthening_the_game() {
    let game = "[GameType \"20\"]\n1. 33-28 18-22 2. 39-33 0-2\n";
    let line = solve("--ply 3 --format json", game)
        .exits(0)
        .lines()
        .remove(0);
    assert_eq!(
        (&line["keys"], &line["recorded"]),
        (&json!(["22-27"]), &Value::Null)
    );
    let record: kifu::Record = solve("--ply 3 --format text", game).out.parse().unwrap();
    assert_eq!(
        (record.plies(), record.result(), record.is_valid()),
        (3, Some("0-2"), true)
    );
    assert_eq!(
        record.main_line().moves()[2].variations()[0].moves()[1].text(),
        "22-27"
    );
    solve("--ply 4", game)
        .exits(2)
        .says("record 1: there is no ply 4, since it has 3 plies");
}

#[test]
fn what_cant_be_solved_gets_a_message() {
    let cases = [
        (
            "--game international --fen W:W77:B1",
            "no playing square 77",
        ),
        (
            "--game english --fen W:W:B1",
            "the game is already over, and Black has won",
        ),
        ("--game english --fen W:W21:B", "Black has no piece"),
        ("--fen W:W21:B1", "name the game"),
        (
            "--game international --fen W:WK46,K47,K48,31-40:BK3,K4,K5,11-20 --depth 40",
            "too large to try every line of 40 plies",
        ),
        (
            "--game bushi --fen start --depth 100",
            "100 is not in 1..=99",
        ),
    ];
    for (arguments, words) in cases {
        kifu(&format!("solve --effort 0.001 {arguments}"), "")
            .exits(2)
            .says(words);
    }
    kifu("solve --effort nan", ENDING)
        .exits(2)
        .says("the effort is a number");
    // The other records are still solved, and all are written.
    let mixed = format!("[GameType \"20\"] [FEN \"W:W77:B1\"] {{Kept.}} *\n\n{ENDING}*");
    solve("--format text", &mixed)
        .exits(2)
        .says("record 1: ")
        .says("{Kept.}")
        .says("19-23");
}

#[test]
fn a_run_that_answers_nothing_leaves_the_output_alone() {
    let folder = Folder::with("a.pdn", format!("{ENDING}*"));
    folder.put("out", "precious");
    for format in ["human", "json", "text"] {
        folder
            .kifu(&format!("solve a.pdn --ply 9 --format {format} -o out"))
            .exits(2);
    }
    assert_eq!(folder.text("out"), "precious");
}

#[test]
fn a_solution_with_an_illegal_move_is_a_fault() {
    solve("", &format!("{ENDING}19-23 31-27 23-24 *"))
        .exits(1)
        .says("unproven")
        .says("can't be played to the end");
}

#[test]
fn a_line_that_contradicts_the_result_is_only_told() {
    let text = solve("--format text", &format!("{ENDING}{{A draw.}} 1/2-1/2"))
        .exits(0)
        .out;
    kifu("check", &text).exits(0).says("0 plies");
    assert!(text.contains("{White wins in 3 plies, although"), "{text}");
    assert_eq!(solve("--format text", &text).out, text);
}

#[test]
fn men_that_are_taken_in_the_middle_of_a_combination_are_no_gain() {
    // White must take three men, and Black then takes more.
    let fen = "W:W25,29,30,31,32,33,35,37,40,45,47:B2,3,4,8,13,15,19,20,21,22,26";
    let line = answer(&format!("[GameType \"20\"] [FEN \"{fen}\"] *"));
    assert_ne!(line["outcome"], "gain");
}

#[test]
fn a_depth_misses_no_win_of_its_length_and_reports_no_longer_one() {
    let outcome = |depth| {
        let run = kifu(
            &format!("solve --effort 0.001 --depth {depth} --format json"),
            format!("{RACE}*"),
        );
        let line = run.lines().remove(0);
        (line["outcome"] == "win", line["depth"].clone())
    };
    assert_eq!(
        [4, 5, 9].map(outcome),
        [(false, json!(4)), (true, json!(5)), (true, json!(5))]
    );
}

#[test]
fn a_flag_stops_the_search() {
    let solver = Solver::new()
        .effort(1e6)
        .stop_when(Arc::new(AtomicBool::new(true)));
    let start = Game::named("international").unwrap().start();
    assert_eq!(solver.solve(&start), Err(SolveError::Stopped));
    assert_eq!(
        solver.clone().depth(40).solve(&start),
        Err(SolveError::Stopped)
    );
    let game = "[GameType \"20\"] 1. 32-28 *".parse().unwrap();
    assert_eq!(solver.analyze(&game), Err(SolveError::Stopped));
}
