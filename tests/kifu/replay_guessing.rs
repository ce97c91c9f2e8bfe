//! Guessing the hidden moves in a pseudo-terminal.

use crate::replay::Terminal;
use crate::support::Folder;
use insta::assert_snapshot;

const DRAUGHTS: &str = r#"[GameType "20"]
[Event "Club"]
[Result "2-0"]
[PlyCount "4"]
[Opening "Exchange"]

{Watch the exchange.} 1. 32-28 (1. 33-28 18-23) 19-23?! {Invites a capture.}
(1... 17-21 2. 37-32) 2. 28x19 14x23 {Even again.} *
"#;

const BUSHI: &str = r#"[Game "Bushi"]
[Result "1-0"]

1. e1:e3 d9-d8 2. e3-e4 d8-d7 3. e4-e5 d7-d6 {Allows a jump.} 4. e5xc7+d2-d3 g9-g8 1-0
"#;

#[test]
fn nothing_on_the_screen_tells_what_comes() {
    let folder = Folder::with("a.pdn", DRAUGHTS);
    let mut terminal = Terminal::replay(&folder, "a.pdn --book a.pdn --color never");
    terminal.sees("Book").press("H").sees("rest is hidden");
    terminal.lacks(&["32-28", "33-28", "xchange", "2-0", "PlyCount", "Book"]);
    assert_snapshot!(terminal.press("ll").sees("╭ 1... 19-23 ").text());
    terminal.press("/").sees("1 of 1 record").lacks(&["2-0"]);
    terminal.press("\rH").sees("14x23").sees("Book");
}

#[test]
fn a_guess_is_judged_and_changes_nothing() {
    let folder = Folder::with("a.pdn", DRAUGHTS);
    let mut terminal = Terminal::replay(&folder, "a.pdn --hide");
    terminal
        .press("31-27\r")
        .sees("31-27 wasn't played")
        .press("33-28\r")
        .sees("33-28 is a variation, but wasn't played")
        .sees("╭ Start")
        .lacks(&["32-28", "unsaved"])
        .press("32-28\r")
        .sees("Yes, 32-28 was played")
        .lacks(&["19-23"]);
    // After the last move there is nothing left to hide.
    terminal
        .press("ll14x23\r")
        .sees("Even again.")
        .sees("White won")
        .press("33-28\r")
        .sees("no next move")
        .press("h")
        .sees("rest is hidden")
        .lacks(&["14x23", "White won", "unsaved"]);
    assert!(terminal.press("q").ends());
    assert_eq!(folder.text("a.pdn"), DRAUGHTS);
}

#[test]
fn a_bushi_guess_includes_its_bonus() {
    let folder = Folder::with("a.bushi", BUSHI);
    let mut terminal = Terminal::replay(&folder, "a.bushi --hide --ply 6");
    terminal
        .lacks(&["c7", "Allows", "1-0", "hop"])
        .press(".")
        .sees("╭ Hop 1 ─")
        .press(",me5c7\r")
        .sees("Enter a bonus move")
        .press("\x1b")
        .sees("e5xc7 starts right, but the bonus differs")
        .press("me5c7\rg2g3\r")
        .sees("e5xc7+g2-g3 starts right")
        .press("me5c7\rd2d3\r")
        .sees("Yes, e5xc7+d2-d3 was played")
        .lacks(&["g9-g8", "unsaved"]);
    assert!(terminal.press("q").ends());
}

#[test]
fn keys_that_would_tell_or_edit_are_refused() {
    let folder = Folder::with("a.pdn", DRAUGHTS);
    let mut terminal = Terminal::replay(&folder, "a.pdn --hide --ply 2 --book a.pdn");
    for key in "cC!trpdDeEXwWnNaoTBuUjk".chars() {
        terminal
            .press(&key.to_string())
            .sees("Not while the moves are hidden")
            .press("f")
            .sees("m guess");
    }
    assert!(terminal.sees("╭ 1... 19-23 ").press("q").ends());
}

#[test]
fn leaving_a_variation_keeps_the_main_move_hidden() {
    let folder = Folder::with("a.pdn", DRAUGHTS);
    let mut terminal = Terminal::replay(&folder, "a.pdn --ply 1");
    terminal
        .press("jlH")
        .sees("rest is hidden")
        .sees("│ 1... 17-21")
        .lacks(&["19-23", "37-32"])
        .press("b")
        .sees("╭ 1. 32-28")
        .lacks(&["19-23", "17-21"])
        .press("HjlHhl")
        .sees("╭ 1... 19-23");
}

#[test]
fn a_fault_ahead_is_not_shown() {
    let folder = Folder::with("a.pdn", "[GameType \"20\"]\n1. 32-28 19-25 *");
    Terminal::replay(&folder, "a.pdn --hide --ply 1")
        .lacks(&["19-25", "fault", "apply", "help:"])
        .press("l")
        .sees("next move is illegal")
        .press("H")
        .sees("19-25");
}

#[test]
fn a_problem_keeps_its_task_unless_that_names_a_move() {
    let problem = |comment: &str| {
        format!("[GameType \"20\"]\n[FEN \"W:W32,37:B22\"]\n{{{comment}}} 1. 32-28 22x33 *\n\n")
    };
    let text = problem("White gives a man.") + &problem("Solved by 1.32-28!");
    Terminal::replay(&Folder::with("a.pdn", text), "a.pdn --hide")
        .sees("White gives a man.")
        .press("]")
        .sees("record 2 of 2")
        .lacks(&["Solved", "32-28"]);
}

#[test]
fn without_a_screen_nothing_is_printed() {
    Folder::with("a.pdn", DRAUGHTS)
        .kifu("replay a.pdn --hide")
        .exits(2)
        .says("needs a terminal");
}
