//! Searching for what can be forced in a pseudo-terminal.

use crate::replay::Terminal;
use crate::support::Folder;
use insta::assert_snapshot;

/// Only 19-23 wins.
const ENDING: &str = "[GameType \"21\"]\n[FEN \"W:WK19:BK31\"]\n";
const RACE: &str = "[Game \"Bushi\"]\n[FEN \"3mp5/10/10/10/10/10/10/10/4P5/10 w\"]\n";

/// The moves, once they have been saved.
fn saved(terminal: &mut Terminal, folder: &Folder, name: &str) -> String {
    terminal.press("s").sees("Saved");
    folder.kifu(&format!("check {name}")).exits(0);
    let text = folder.text(name);
    let moves = text.lines().filter(|line| !line.starts_with('['));
    moves.collect::<Vec<_>>().join(" ").trim().to_owned()
}

#[test]
fn a_key_shows_what_can_be_forced_and_adds_the_line() {
    let folder = Folder::with("a.pdn", format!("{ENDING}*\n"));
    let mut terminal = Terminal::replay(&folder, "a.pdn --color never");
    terminal
        .press("F")
        .sees("White wins in 3 plies. The line is added");
    assert_snapshot!(terminal.text());
    let moves = saved(&mut terminal, &folder, "a.pdn");
    assert_eq!(
        moves,
        "{White to play and win in 3 plies.} 1... 19-23 2. 31-26 23x30 *"
    );
    terminal.press("F").sees("The record has this line already");
    assert_eq!(saved(terminal.press("u"), &folder, "a.pdn"), "*");
}

#[test]
fn in_a_game_the_line_is_a_variation_which_the_next_step_takes() {
    let folder = Folder::with("a.bushi", format!("{RACE}1... e2-e3 *\n"));
    let mut terminal = Terminal::replay(&folder, "a.bushi --ply 0");
    terminal
        .press("F")
        .sees("White wins in 3 plies")
        .sees("As good:");
    terminal.press("l").sees("╭ 1... e2-d1");
    let moves = saved(&mut terminal, &folder, "a.bushi");
    assert!(
        moves.starts_with("1... e2-e3 (1... e2-d1 {White wins in 3 plies.}"),
        "{moves}"
    );
}

#[test]
fn the_keys_work_during_a_search_and_leaving_its_position_adds_nothing() {
    let text = "[GameType \"20\"]\n\n1. 32-28 19-23 *\n";
    let folder = Folder::with("a.pdn", text);
    let mut terminal = Terminal::replay(&folder, "a.pdn");
    terminal
        .press("Fl")
        .sees("╭ 1. 32-28")
        .lacks(&["Searching", "unsaved"]);
    assert!(terminal.press("q").ends());
    assert_eq!(folder.text("a.pdn"), text);
}

#[test]
fn a_game_that_is_over_gets_a_message() {
    let folder = Folder::with("a.pdn", format!("{ENDING}1... 19-23 2. 31-26 23x30 *\n"));
    let mut terminal = Terminal::replay(&folder, "a.pdn --ply 3");
    terminal
        .press("F")
        .sees("The game is already over, and White has won.");
}
