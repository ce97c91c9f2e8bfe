use crate::support::{fixture, kifu};
use insta::assert_snapshot;

fn fen(arguments: &str) -> String {
    kifu(
        &format!("show --format fen {arguments}"),
        fixture("international.pdn"),
    )
    .exits(0)
    .out
}

#[test]
fn a_bushi_turn_shows_its_route_and_its_bonus() {
    let text = "[Game \"Bushi\"] [FEN \"1M8/10/10/10/2P7/3m6/3p6/2g7/10/10 b\"] 1. c3:e5:c5xc7+d4-d3 {Example 3.} 1-0";
    assert_snapshot!(kifu("show", text).transcript());
}

#[test]
fn a_capture_shows_what_it_took() {
    assert_snapshot!(kifu("show --move 9... --ascii", fixture("english.pdn")).transcript());
}

#[test]
fn plies_and_move_numbers_name_the_same_positions() {
    let all = fen("--all");
    let all: Vec<_> = all.split_inclusive('\n').collect();
    assert_eq!(all.len(), 41);
    assert_eq!(
        [fen("--ply 0"), fen("--move 3"), fen("--move 3..."), fen("")],
        [all[0], all[5], all[6], all[40]]
    );
    assert_eq!(fen("--record 2"), "W:WK36:B20\n");
    assert_eq!(
        kifu("show --game international --fen start --format fen", "").out,
        all[0]
    );
}

#[test]
fn what_is_not_there_is_exit_code_2() {
    for (arguments, words) in [
        ("--record 3", "no record 3"),
        ("--ply 41", "no such ply"),
        ("--move 21", "no such move"),
        ("--record 0", "from 1"),
    ] {
        kifu(&format!("show {arguments}"), fixture("international.pdn"))
            .exits(2)
            .says(words);
    }
    kifu("show --game english --fen W:W99:B1", "")
        .exits(2)
        .says("bad-fen");
    kifu("moves", "").exits(2).says("--game");
}

#[test]
fn a_fault_matters_only_before_the_ply_asked_for() {
    kifu("show --ply 37", fixture("slip.pdn")).exits(0);
    assert_eq!(
        kifu("show --ply 38 --format fen", fixture("slip.pdn"))
            .exits(1)
            .says("error[")
            .out,
        ""
    );
    assert_eq!(
        kifu("show --format fen", fixture("slip.pdn")).exits(1).out,
        kifu("show --ply 37 --format fen", fixture("slip.pdn")).out
    );
}

#[test]
fn moves_lists_a_bonus_apart() {
    let fen = "1M8/10/10/2g7/2P7/10/10/10/10/1p8_b".replace('_', " ");
    let folder = crate::support::Folder::new();
    assert_eq!(
        folder
            .shell(&format!(
                "kifu moves --game bushi --fen '{fen}' --bonus-after c7"
            ))
            .exits(0)
            .out,
        "b1-a2\nb1-b2\nb1-c1\nb1-c2\n"
    );
    // Seven slides and four, then the jump with no bonus and with each of four.
    assert_eq!(
        folder
            .shell(&format!("kifu moves --game bushi --fen '{fen}' --depth 1"))
            .out,
        "16\n"
    );
}

#[test]
fn an_svg_has_an_arrow_for_each_hop() {
    assert_eq!(
        kifu("show --format svg --move 8", fixture("international.pdn"))
            .exits(0)
            .out
            .matches("class=\"arrow\"")
            .count(),
        2
    );
}

#[test]
fn replay_without_a_terminal_prints_each_position() {
    assert_eq!(
        kifu("replay --ply 2", fixture("club.bushi"))
            .exits(0)
            .out
            .matches("\nAfter ")
            .count(),
        13
    );
}

const SPOILERS: [&str; 2] = [
    "[Event \"Shot\"] [GameType \"20\"] 1. 32-28 {Threat} 1... 19-23 2-0",
    "[Event \"Shot\"] [Game \"Bushi\"] 1. e1:e3 {Threat} 1... e10:e8 1-0",
];

#[test]
fn each_part_that_gives_the_answer_away_can_be_left_out() {
    let parts = [
        ("title", "Shot"),
        ("result", " won"),
        ("arrow", "class=\"arrow\""),
        ("move", "After 1."),
        ("comments", "Threat"),
    ];
    for text in SPOILERS {
        let svg = |flag: &str| kifu(&format!("show --format svg --ply 1 {flag}"), text).exits(0);
        let puzzle = svg("--puzzle").says(" to move").out;
        for (omitted, _) in parts {
            let picture = svg(&format!("--omit {omitted}")).out;
            for (part, sign) in parts {
                assert_eq!(picture.contains(sign), part != omitted, "{omitted} {part}");
                assert!(!puzzle.contains(sign), "{part}");
            }
        }
    }
}

#[test]
fn an_svg_goes_to_a_file_but_never_over_its_record() {
    for text in SPOILERS {
        let folder = crate::support::Folder::with("game.pdn", text);
        let show = |flags: &str| folder.kifu(&format!("show game.pdn {flags}"));
        assert_eq!(show("--format svg -o a.svg").exits(0).out, "");
        let picture = show("--format svg").out;
        assert_eq!(folder.text("a.svg"), picture);
        show("--format svg --ply 9 -o a.svg").exits(2);
        show("-o a.svg").exits(2).says("--format svg");
        assert_eq!(folder.text("a.svg"), picture);
        show("--format svg -o ./game.pdn").exits(2).says("input");
        assert_eq!(folder.text("game.pdn"), text);
    }
}

#[test]
fn square_numbers_are_drawn_over_the_arrows() {
    let svg = kifu("show --format svg", SPOILERS[0]).exits(0).out;
    let (_, on_top) = svg.rsplit_once("class=\"arrow\"").unwrap();
    assert!((1..=50).all(|number| on_top.contains(&format!(">{number}</text>"))));
}
