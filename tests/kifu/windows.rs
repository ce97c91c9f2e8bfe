//! What kifu does for Windows, tried here.

use crate::support::Folder;

const BUSHI: &str = "[Game \"Bushi\"]\n\n1. e1:e3 *\n";

fn files_checked(folder: &Folder, arguments: &str) -> Vec<String> {
    let run = folder.kifu(&format!("check --format json {arguments}"));
    let file = |line: &serde_json::Value| line["file"].as_str().unwrap().to_owned();
    run.exits(0).lines().iter().map(file).collect()
}

#[test]
fn wildcards_that_no_shell_has_expanded_name_files() {
    let folder = Folder::new();
    for name in [
        "b.bushi",
        "a.bushi",
        "-c.bushi",
        ".hidden.bushi",
        "club[1]/r1.bushi",
        "club[1]/r10.bushi",
    ] {
        folder.put(name, BUSHI);
    }
    assert_eq!(
        files_checked(&folder, "*.bushi"),
        ["./-c.bushi", "a.bushi", "b.bushi"]
    );
    assert_eq!(
        files_checked(&folder, "b.bushi club[1]/r?.bushi"),
        ["b.bushi", "club[1]/r1.bushi"]
    );
    folder.kifu("check *.pdn").exits(2).says("*.pdn");
}

#[test]
fn only_paths_to_read_are_expanded() {
    let folder = Folder::with("a.bushi", BUSHI);
    folder.kifu("tag -w --set Event=*.bushi *.bushi").exits(0);
    assert!(folder.text("a.bushi").contains("[Event \"*.bushi\"]"));

    let before = folder.text("a.bushi");
    folder.kifu("convert a.bushi --to json -o *.bushi");
    assert_eq!(folder.text("a.bushi"), before);
}

#[test]
fn a_flag_keeps_a_value_that_is_also_given_as_a_wildcard() {
    let folder = Folder::with("a", BUSHI);
    folder.put("b", BUSHI.replace("e1:e3", "d2-d3"));
    folder.kifu("convert --to text ? -o ?").exits(2).says("?");
    assert_eq!(folder.text("a"), BUSHI);
}

#[test]
fn a_file_whose_name_has_a_wildcard_is_taken_as_it_is() {
    let folder = Folder::with("what?.bushi", BUSHI);
    folder.put("whats.bushi", BUSHI);
    assert_eq!(files_checked(&folder, "what?.bushi"), ["what?.bushi"]);
}

#[cfg(unix)]
#[test]
fn a_character_typed_with_alt_gr_is_a_key_like_any_other() {
    let folder = Folder::with("a.bushi", format!("{BUSHI}\n[Event \"Second\"]\n{BUSHI}"));
    let mut terminal = crate::replay::Terminal::replay(&folder, "a.bushi --record 1");
    // A terminal's way to report `]`, and then `@`, with Ctrl and Alt.
    terminal.sees("? keys").press("\x1b[93;7u").sees("Second");
    terminal.press("ca\x1b[64;7ub\rs").sees("Saved");
    assert!(folder.text("a.bushi").contains("{a@b}"));
}
