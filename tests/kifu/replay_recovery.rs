//! Unsaved work that outlasts its replayer.

use crate::replay::Terminal;
use crate::support::{Folder, fixture};

const OFFER: &str = "There is unsaved work";

/// Comments on the second game and removes the third, and is then killed.
fn interrupted() -> Folder {
    let folder = Folder::with("a.bushi", fixture("league.bushi"));
    Terminal::replay(&folder, "a.bushi --record 3")
        .press("Xy[lcA fine start.\r")
        .sees("A fine start.")
        .kill();
    assert_eq!(folder.text("a.bushi"), fixture("league.bushi"));
    folder
}

fn take_back_and_save(folder: &Folder, name: &str, words: &str) -> String {
    let mut terminal = Terminal::replay(folder, name);
    terminal
        .sees(OFFER)
        .press("\r")
        .sees(words)
        .press("s")
        .sees("Saved")
        .press("q");
    assert!(terminal.ends());
    folder.text(name)
}

#[test]
fn work_finds_its_records_although_they_have_moved() {
    let folder = interrupted();
    let first = "[Game \"Bushi\"]\n1.d2-d3   *\n\n";
    folder.put("a.bushi", format!("{first}{}", fixture("league.bushi")));
    let saved = take_back_and_save(&folder, "./a.bushi", "Your work is back");
    assert!(
        saved.starts_with(first) && !saved.contains("[Black \"Cleo\"]"),
        "{saved}"
    );
    assert!(saved.contains("1. e1:e3 {A fine start.} 1... e10:e8 2. d1:f3 d9-d8 0-1"));
    Terminal::replay(&folder, "a.bushi")
        .sees("? keys")
        .lacks(&[OFFER]);
}

#[test]
fn a_record_that_has_changed_since_is_not_overwritten() {
    let folder = interrupted();
    folder.put(
        "a.bushi",
        fixture("league.bushi").replace("d9-d8 0-1", "d9-d8 {Theirs.} 0-1"),
    );
    let saved = take_back_and_save(&folder, "a.bushi", "added at its end");
    assert!(saved.contains("{Theirs.}") && saved.contains("{A fine start.}"));
}

#[test]
fn work_stays_until_it_is_taken_back_or_thrown_away() {
    let folder = interrupted();
    folder.put("b.bushi", fixture("league.bushi"));
    Terminal::replay(&folder, "b.bushi")
        .sees("? keys")
        .lacks(&[OFFER]);
    assert!(
        Terminal::replay(&folder, "a.bushi")
            .sees(OFFER)
            .press("qq")
            .ends()
    );
    Terminal::replay(&folder, "--new a.bushi")
        .sees(OFFER)
        .press("\r")
        .sees("is back")
        .kill();
    assert!(
        Terminal::replay(&folder, "a.bushi")
            .sees(OFFER)
            .press("jj\rq")
            .ends()
    );
    Terminal::replay(&folder, "a.bushi")
        .sees("? keys")
        .lacks(&[OFFER]);
}

#[test]
fn the_work_of_a_running_replayer_is_not_offered_nor_what_was_given_up() {
    let folder = Folder::with("a.pdn", fixture("english.pdn"));
    let mut first = Terminal::replay(&folder, "a.pdn");
    first.press("cMine.\r").sees("(unsaved)");
    Terminal::replay(&folder, "a.pdn")
        .sees("? keys")
        .lacks(&[OFFER]);
    assert!(first.press("qn").ends());
    Terminal::replay(&folder, "a.pdn")
        .sees("? keys")
        .lacks(&[OFFER]);
}

#[test]
fn a_closed_terminal_keeps_the_work_in_json_too() {
    let folder = Folder::with("a.bushi", fixture("club.bushi"));
    folder.kifu("convert a.bushi --to json -o a.json").exits(0);
    let mut terminal = Terminal::replay(&folder, "a.json");
    terminal.press("cA {brace}.\r").sees("(unsaved)");
    folder
        .shell(&format!("kill -HUP {}", terminal.process()))
        .exits(0);
    assert!(!terminal.ends());
    assert!(take_back_and_save(&folder, "a.json", "is back").contains("A {brace}."));
}
