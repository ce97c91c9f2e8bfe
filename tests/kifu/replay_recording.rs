//! Recording a game at the table: typing moves, and putting them right.

use crate::replay::Terminal;
use crate::support::{Folder, fixture};
use insta::assert_snapshot;

const ESC: &str = "\x1b";
const LEFT: &str = "\x1b[D";

fn moves_in(folder: &Folder, name: &str) -> String {
    let text = folder.text(name);
    let (_, moves) = text.rsplit_once("\n\n").unwrap_or(("", &text));
    moves.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_game_with_a_bonus_a_slip_and_a_move_that_stood_outlives_a_kill() {
    let folder = Folder::new();
    let mut terminal = Terminal::replay(&folder, "--new club.bushi --color never");
    terminal
        .press("Ann\rBob\r")
        .sees("twice in a game?")
        .press("\r");
    // Black's first move was e1:e3, and d1:f3 is a slip for g1:g3.
    terminal
        .press("e1:e3\rd9-d8\rd1:f3\rd8-d7\re3-e4\rd7-d6\re4-e5\rg9-g7\r")
        .sees("press Enter")
        .press("\r")
        .sees("Was g9-g7 played, and did it stand?")
        .press("y")
        .sees("<set-up>")
        .press("e5xc7\r")
        .sees("Enter a bonus move")
        .press("d2-d3\r")
        .sees("e5xc7+d2-d3");
    assert_snapshot!(terminal.text());
    terminal
        .press(ESC)
        .sees("? keys")
        .press(&LEFT.repeat(5))
        .press("R")
        .sees("Replace with")
        .press("g1:g3\r")
        .sees("5 moves, all legal")
        .kill();
    assert!(!folder.path("club.bushi").exists());

    let mut terminal = Terminal::replay(&folder, "club.bushi --color never");
    terminal
        .sees("Ann - Bob, up to 5. e5xc7+d2-d3")
        .press("\r")
        .sees("Your work is back")
        .press("g7-g6\r\x13")
        .sees("Who won?")
        .press("b")
        .sees("Saved")
        .press("q");
    assert!(terminal.ends());
    let today = chrono::Local::now().format("%Y.").to_string();
    assert!(
        folder
            .text("club.bushi")
            .contains(&format!("[Date \"{today}"))
    );
    assert_eq!(
        moves_in(&folder, "club.bushi"),
        "1. e1:e3 d9-d8 2. g1:g3 d8-d7 3. e3-e4 d7-d6 4. e4-e5 {g9-g7 was played, and stood.} \
         /FEN \"1MMGGGGMM1/4PP4/10/6P3/3P6/4g5/10/6g3/3pppp3/1mmg1g1mm1 b\"/ \
         5. e5xc7+d2-d3 g7-g6 1-0"
    );
    folder.kifu("check --strict club.bushi").exits(0);
    assert_eq!(
        folder
            .path(".state/kifu/unsaved")
            .read_dir()
            .unwrap()
            .count(),
        0
    );
}

#[test]
fn a_move_that_is_typed_straight_in_is_a_move_whatever_its_first_letter() {
    let bushi = "[Game \"Bushi\"]\n[FEN \"10/10/1PPPPMMMM1/10/10/10/10/ppppmmmmgg/10/10 b\"]";
    let bushi_moves = ('a'..='j').map(|file| format!("{file}3-{file}4"));
    let russian = "[GameType \"25\"]\n[FEN \"W:Wa1,b2,c3,d2,e3,f2,g3,h2,a3:Bb8,h8\"]";
    let russian_moves = ["a3-b4", "c3-d4", "E3-F4", "G3-H4"].map(String::from);
    let cases = [
        (
            bushi,
            "1. a3-a2 (1. b3-b2) 1... b8-b7",
            bushi_moves.collect(),
        ),
        (
            russian,
            "1. c3-b4 (1. e3-d4) 1... b8-a7",
            Vec::from(russian_moves),
        ),
    ];
    for (tags, moves, typed) in cases {
        let folder = Folder::with("a.pdn", format!("{tags}\n\n{moves} *\n"));
        let mut terminal = Terminal::replay(&folder, "a.pdn");
        for text in &typed {
            terminal.press(&format!("\x1b[H{text}\r"));
        }
        terminal.press("s").sees("Saved");
        let (first, reply) = moves.split_once(" 1...").unwrap();
        let added: String = typed
            .iter()
            .map(|text| format!(" (1. {})", text.to_lowercase()))
            .collect();
        let saved = moves_in(&folder, "a.pdn");
        assert_eq!(saved, format!("{first}{added} 1...{reply} *"));
    }
}

#[test]
fn a_letter_that_has_edited_the_record_is_taken_back_and_words_stay_a_comment() {
    let text = "[GameType \"25\"]\n\n1. c3-d4 f6-g5 2. g3-g4 g7-f6 3. h2-g3 g5-h4 4. g1-h2 *\n";
    let folder = Folder::with("a.pdn", text);
    Terminal::replay(&folder, "a.pdn --ply 2")
        .sees("help:")
        .press("a")
        .press("3")
        .sees("Move: a3")
        .lacks(&["unsaved"])
        .press(ESC)
        .sees("? keys")
        .press("c2nd best\r")
        .sees("(unsaved)")
        .press("s")
        .sees("Saved");
    assert!(folder.text("a.pdn").contains("f6-g5 {2nd best} 2. g3-g4"));
}

#[test]
fn nothing_is_deleted_unasked() {
    let folder = Folder::with("a.bushi", fixture("club.bushi"));
    let mut terminal = Terminal::replay(&folder, "a.bushi --ply 2");
    for (keys, question) in [
        ("jld", "Delete this variation of 1 move?"),
        ("bD", "Delete 13 moves, from 2. d1:f3 on?"),
        ("x", "Take out which?"),
        ("X", "Remove this record"),
    ] {
        terminal
            .press(keys)
            .sees(question)
            .press("\r")
            .sees("? keys");
        terminal.lacks(&["unsaved"]);
    }
}

#[test]
fn moves_are_put_in_and_taken_out_and_the_rest_stays() {
    let folder = Folder::with(
        "a.pdn",
        "[GameType \"20\"]\n\n1. 32-28 17-21 2. 34-30 {Here.} 21-26 *\n",
    );
    let mut terminal = Terminal::replay(&folder, "a.pdn --ply 2");
    terminal
        .press("I37-32\r")
        .sees("Put in the reply too")
        .press("11-17\r")
        .sees("2 moves, all legal")
        .press("s")
        .sees("Saved");
    let longer = "1. 32-28 17-21 2. 37-32 11-17 3. 34-30 {Here.} 3... 21-26 *";
    assert_eq!(
        folder.kifu("fmt a.pdn").exits(0).out.lines().last(),
        Some(longer)
    );
    folder.kifu("check --strict a.pdn").exits(0);
    terminal
        .press("hxt")
        .sees("`11-17` is illegal now")
        .press("xi")
        .sees("2 moves, all legal")
        .press("s")
        .sees("Saved");
    assert!(
        folder
            .text("a.pdn")
            .ends_with("1. 32-28 17-21 2. 34-30 {Here.} 21-26 *\n")
    );
}

#[test]
fn a_missed_capture_stands_and_its_setup_is_taken_out_again() {
    let text = "[GameType \"20\"]\n\n1. 32-28 19-23 *\n";
    let folder = Folder::with("a.pdn", text);
    let mut terminal = Terminal::replay(&folder, "a.pdn --ply 2");
    terminal.press("31-26\r\ry23x32\rs").sees("Saved");
    assert!(
        folder
            .text("a.pdn")
            .contains("{31-26 was played, and stood.}")
    );
    folder.kifu("check --strict a.pdn").exits(0);
    terminal.press("xtxss").sees("Saved");
    assert_eq!(folder.text("a.pdn"), text);
}

#[test]
fn white_may_start_a_new_game() {
    let folder = Folder::new();
    let mut terminal = Terminal::replay(&folder, "--new a.bushi");
    terminal
        .press("Ann\rBob\rne10:e8\r\r")
        .sees("Does White start this game?")
        .press("ye1:e3\r\x13w")
        .sees("Saved");
    let record = &folder.kifu("convert a.bushi --to jsonl").exits(0).lines()[0];
    assert_eq!(record["rules"]["first"], "white");
    assert_eq!(record["rules"]["repeat-jump"], "pair");
    assert_eq!(record["winner"], "white");
    assert_eq!(moves_in(&folder, "a.bushi"), "1. e10:e8 e1:e3 1-0");
}

#[test]
fn a_rule_on_the_command_line_is_not_asked_for_and_narrows_the_games() {
    Terminal::replay(&Folder::new(), "--new a.txt --rule repeat-jump=once")
        .sees("Who plays Black")
        .press("\r\r")
        .sees("Legal:");
}

#[test]
fn the_help_shows_the_keys_that_apply() {
    let folder = Folder::with("a.bushi", "1. e1:e3 *");
    Terminal::replay(&folder, "a.bushi")
        .press("?")
        .sees("replace this move")
        .lacks(&["conflict", "book", "fault", "promote", "records"])
        .press(" d2?")
        .sees("go through legal moves")
        .press(" ")
        .sees("Move: d2");
}
