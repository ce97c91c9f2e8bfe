use crate::support::{Folder, kifu};

const LOOSE: &str =
    "[event \"Loose\"] [Round 3] [GameType \"20\"] 1.32-28 19 - 23 2.28-19 ! 14X23 1-0";
const TIDY: &str = "[Event \"Loose\"]\n[Round \"3\"]\n[GameType \"20\"]\n[Result \"2-0\"]\n\n1. 32-28 19-23 2. 28x19! 14x23 *\n";

fn moves(arguments: &str, text: &str) -> String {
    kifu(&format!("fmt {arguments}"), text)
        .exits(0)
        .out
        .rsplit("\n\n")
        .next()
        .unwrap()
        .trim_end()
        .to_owned()
}

#[test]
fn it_writes_the_standard_form() {
    assert_eq!(kifu("fmt", LOOSE).exits(0).out, TIDY);
    assert_eq!(
        moves("", "[GameType \"25\"] 1. CD4 22-18"),
        "1. c3-d4 22-18 *"
    );
    assert_eq!(
        moves(
            "--notation numeric",
            "[GameType \"25\"] 1. c3-d4 b6-c5 d4xb6"
        ),
        "1. 22-18 9-14 2. 18:9 *"
    );
    assert_eq!(
        moves(
            "",
            "[GameType \"20\"] [FEN \"W:WK47:B14,19,29,31,42\"] 47x36 14-20"
        ),
        "1. 47x38x24x13x36 14-20 *"
    );
    assert_eq!(
        moves(
            "",
            "[GameType \"20\"] [FEN \"B:W28:B19\"] 35... 19-24 28-23"
        ),
        "35... 19-24 36. 28-23 *"
    );
}

#[test]
fn it_writes_no_guess() {
    assert_eq!(kifu("fmt", "1. 22-18 *").out, "1. 22-18 *\n");
    assert!(
        kifu("fmt --game italian", "1. 22-18 *")
            .out
            .starts_with("[GameType \"22\"]")
    );
    assert!(
        kifu("fmt", "1. e1:e3 *")
            .out
            .starts_with("[Game \"Bushi\"]")
    );
}

#[test]
fn it_strips_only_what_is_named() {
    let text = "[GameType \"20\"] 1. 32-28! {Words [%clk 0:01]} (1. 31-27) *";
    assert_eq!(
        moves("--strip comments", text),
        "1. 32-28! {[%clk 0:01]} (1. 31-27) *"
    );
    assert_eq!(
        moves("--strip commands,nags", text),
        "1. 32-28 {Words} (1. 31-27) *"
    );
    assert_eq!(
        moves("--strip comments,commands,variations", text),
        "1. 32-28! *"
    );
}

#[test]
fn check_names_what_would_change_and_write_changes_it() {
    let folder = Folder::with("loose.pdn", LOOSE);
    folder.put("tidy.pdn", TIDY);
    assert_eq!(
        folder.kifu("fmt --check loose.pdn tidy.pdn").exits(1).out,
        "loose.pdn\n"
    );
    assert_eq!(
        folder.kifu("fmt -w loose.pdn tidy.pdn").exits(0).err,
        "loose.pdn: formatted\n"
    );
    assert_eq!(folder.text("loose.pdn"), TIDY);
    folder.kifu("fmt --check .").exits(0);
}

#[test]
fn write_keeps_the_records_that_were_not_chosen() {
    let folder = Folder::with("a.pdn", format!("{LOOSE}\n{LOOSE}\n"));
    folder.kifu("fmt -w --record 2 a.pdn").exits(0);
    assert_eq!(folder.text("a.pdn"), format!("{LOOSE}\n\n{TIDY}"));
}

#[test]
fn write_keeps_json_as_json_unless_something_would_be_lost() {
    let folder = Folder::with(
        "a.json",
        "[{\"game\": \"english\", \"moves\": [\"11x15\"]}]",
    );
    folder.kifu("fmt -w a.json").exits(0);
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&folder.text("a.json")).unwrap()[0]["moves"][0]["text"],
        "11-15"
    );
    folder.kifu("fmt --check a.json").exits(0);
    for text in [
        "{\"game\": \"english\", \"moves\": [], \"mine\": [1]}\n",
        "{\"game\": \"english\", \"moves\": []}\n{\"game\": 7}\n",
    ] {
        folder.put("b.json", text).kifu("fmt -w b.json").exits(2);
        assert_eq!(folder.text("b.json"), text);
    }
}

#[test]
fn write_refuses_what_it_cannot_rewrite() {
    kifu("fmt -w", LOOSE).exits(2).says("standard input");
    kifu("fmt -w -", LOOSE).exits(2).says("standard input");
    Folder::with("a.pdn", LOOSE)
        .shell("gzip a.pdn && kifu fmt -w a.pdn.gz")
        .exits(2)
        .says("packed");
}

#[cfg(unix)]
#[test]
fn write_follows_a_link_and_keeps_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let folder = Folder::with("real/a.pdn", LOOSE);
    folder
        .shell("chmod 640 real/a.pdn && ln -s real/a.pdn link.pdn && kifu fmt -w link.pdn")
        .exits(0);
    assert!(folder.path("link.pdn").is_symlink() && folder.text("real/a.pdn") == TIDY);
    assert_eq!(
        folder
            .path("real/a.pdn")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file_whole_and_no_other() {
    let text = format!("{LOOSE}\n").repeat(500);
    let folder = Folder::with("a.pdn", &text);
    for command in ["fmt -w a.pdn", "convert --to json a.pdn -o a.pdn"] {
        folder
            .shell(&format!("ulimit -f 8; kifu {command}"))
            .exits(2)
            .says("can't write");
        assert!(
            folder.text("a.pdn") == text
                && std::fs::read_dir(folder.path("")).unwrap().count() == 1
        );
    }
}
