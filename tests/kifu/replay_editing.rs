//! Settling, mending and annotating in a pseudo-terminal.

use crate::replay::Terminal;
use crate::support::{Folder, fixture};

const CLEAR: &str = "\x15";

fn words(folder: &Folder, name: &str) -> String {
    let text = folder.text(name);
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn save_and_quit(terminal: &mut Terminal) {
    assert!(terminal.press("s").sees("Saved").press("q").ends());
}

#[test]
fn a_git_conflict_is_settled_with_a_key_for_each() {
    let games = [
        ("a.pdn", "[GameType \"20\"]", ["32-28", "19-23", "18-22"]),
        ("a.bushi", "[Game \"Bushi\"]", ["e1:e3", "e10:e8", "d10:f8"]),
    ];
    for (name, game, [first, our_reply, their_reply]) in games {
        let record = |round: u8, rest: &str| {
            format!("{game}\n[White \"Ada\"]\n[Black \"Bo\"]\n[Round \"{round}\"]\n{rest}\n\n")
        };
        let edition = |site: &str, notes: &str, end: &str, second: Option<&str>| {
            let one = record(1, &format!("[Site \"{site}\"]\n1. {first}{notes} {end}"));
            let two = second.map(|mark| record(2, &format!("1. {first}{mark} *")));
            one + &two.unwrap_or_default() + &record(3, "*")
        };
        let folder = Folder::with(name, edition("Hall", " {Dull.}", "*", Some("")));
        let start = "git init -qb main && kifu setup-git && git add . && git commit -qm first";
        folder
            .shell(&format!("{start} && git checkout -qb other"))
            .exits(0);
        folder.put(
            name,
            edition("Inn", "? {Calm.}", &format!("{their_reply} 0-1"), None),
        );
        folder
            .shell("git commit -qam theirs && git checkout -q main")
            .exits(0);
        folder.put(
            name,
            edition("Club", "! {Sharp.}", &format!("{our_reply} 1-0"), Some("!")),
        );
        folder
            .shell("git commit -qam ours && git merge other")
            .exits(1);

        let mut terminal = Terminal::replay(&folder, name);
        terminal.sees("<conflict>").sees("Conflict 1 of 5");
        terminal.press("B").sees("Kept both. 4 conflicts left");
        terminal.press("B").sees("only one of these");
        terminal.press("T").sees("3 conflicts left");
        terminal
            .press("n")
            .sees("Ours: Sharp.")
            .sees("Theirs: Calm.");
        terminal.press("T").sees("Our mark is !");
        terminal.press("o").sees("1 conflict left");
        terminal.press("no").sees("next record's");
        terminal.press("uT").sees("Took theirs");
        terminal
            .press("n")
            .sees("record 2 of 3")
            .sees("They removed this record");
        terminal.press("T").sees("left out");
        terminal.press("u").sees("is back");
        terminal.press("Tn").sees("has no conflict");
        save_and_quit(&mut terminal);

        let saved = words(&folder, name);
        let moves = format!("1. {first}! {{Calm.}} 1... {their_reply} ");
        assert!(saved.contains("0-2") || saved.contains("0-1"), "{saved}");
        assert!(
            saved.contains(&moves) && saved.contains("\"Club / Inn\""),
            "{saved}"
        );
        assert!(
            !saved.contains("conflict") && !saved.contains("Round \"2\""),
            "{saved}"
        );
        assert!(folder.text(name).contains(record(3, "*").trim()));
        folder.shell("git commit -qam merged").exits(0);
    }
}

#[test]
fn a_record_that_cannot_be_read_whole_loses_only_its_mark() {
    let record = "[Game \"Bushi\"]\n1. e1:e3 {never closed\n";
    for (mark, key) in [
        ("{[%conflict] [%kind removed-record] [%side theirs]}\n", "T"),
        (
            "{[%conflict] We removed this record, and they changed it.}\n",
            "B",
        ),
    ] {
        let folder = Folder::with("a.bushi", [mark, record].concat());
        let mut terminal = Terminal::replay(&folder, "a.bushi");
        save_and_quit(terminal.press(key).sees("No conflict is left"));
        assert_eq!(folder.text("a.bushi"), record);
    }
}

#[test]
fn records_are_removed_from_json_too() {
    let folder = Folder::with("a.pdn", fixture("slip.pdn").repeat(3));
    folder.put("a.json", folder.kifu("convert a.pdn --to json").out);
    let mut terminal = Terminal::replay(&folder, "a.json");
    save_and_quit(terminal.press("Xy]]Xy").sees("record 3 of 3"));
    let saved: Vec<serde_json::Value> = serde_json::from_str(&folder.text("a.json")).unwrap();
    assert_eq!(saved.len(), 1);
}

#[test]
fn suggestions_are_applied_from_fault_to_fault() {
    let bushi = fixture("club.bushi").replace("e3-e4", "e3-e9");
    let folder = Folder::with(
        "a.pdn",
        [fixture("english.pdn"), fixture("slip.pdn"), bushi].join("\n"),
    );
    let mut terminal = Terminal::replay(&folder, "a.pdn");
    terminal.press("a").sees("no fault here");
    for (record, faulty) in [("record 2 of", "help:"), ("record 3 of", "e3-e9:")] {
        terminal.press("N").sees(record).sees(faulty);
        for _ in 0..2 {
            terminal.press("a").sees(" ");
            if terminal.text().contains("Apply which") {
                terminal.press("1");
            }
            terminal
                .sees("Repaired")
                .press("u")
                .sees("Undone")
                .sees(faulty);
        }
        terminal.press("U").sees("Redone");
    }
    save_and_quit(terminal.press("N").sees("has no fault"));
    folder.kifu("check a.pdn").exits(0);
    assert!(words(&folder, "a.pdn").contains("3. e3-e4 {[%was e3-e9]}"));
}

#[test]
fn any_comment_marks_and_tags_are_edited() {
    let moves = "1. e1:e3 $16 {First words} {Second} (1. d1:f3) {Third} *";
    let folder = Folder::with(
        "a.bushi",
        format!("[Game \"Bushi\"]\n[Site \"Hall\"]\n{moves}\n"),
    );
    Terminal::replay(&folder, "a.bushi --ascii").sees("e1:e3 +/- First words");
    let mut terminal = Terminal::replay(&folder, "a.bushi");
    terminal.sees("e1:e3 ± First words");
    terminal.press("l").sees("White is better");
    terminal.press("c").sees("Edit which comment?");
    terminal.press("\r here\r").sees("First words here");
    terminal.press(&format!("cjj\r{CLEAR}Last\r")).sees("Last");
    terminal.press("!").sees("Marks: ±");
    terminal
        .press(&format!("{CLEAR}good\r"))
        .sees("Type marks such as");
    terminal.press(&format!("{CLEAR}!?-+\r")).sees("e1:e3!? -+");
    terminal.press("tSite\r").sees("Site: Hall");
    save_and_quit(terminal.press(" 2\r").sees("Site is set"));
    let saved = words(&folder, "a.bushi");
    let wanted = "1. e1:e3!? $19 {First words here} {Second} (1. d1:f3) {Last} *";
    assert!(
        saved.contains(wanted) && saved.contains("\"Hall 2\""),
        "{saved}"
    );
}
