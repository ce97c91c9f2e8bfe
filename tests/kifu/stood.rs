//! What `check` says of a move that stood, of marks, and of a game that White starts.

use crate::support::{Folder, check, first_error, kifu};

fn suggestions(moves: &str) -> Vec<String> {
    let record = &check(format!("[Game \"Bushi\"]\n{moves}"))[0];
    let all = first_error(record)["suggestions"]
        .as_array()
        .unwrap()
        .iter();
    all.map(|one| one["message"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn an_illegal_bushi_move_that_stood_is_offered_as_a_setup_and_never_made_unasked() {
    for (moves, illegal) in [
        ("1. d2-d4 d9-d8 2. d4-d5 d8-d7 3. d5-d6 *", "d2-d4"),
        (
            "1. e1:e3 d9-d8 2. e2:e4 d8-d7 3. e4-e5 d7-d6 4. e3-e4 *",
            "e2:e4",
        ),
        (
            "1. e1:e3+d2-d3 d9-d8 2. d3-d4 d8-d7 3. e3-e4 *",
            "e1:e3+d2-d3",
        ),
    ] {
        let found = suggestions(moves);
        let stood = found
            .iter()
            .find(|one| one.starts_with(&format!("if `{illegal}`")));
        let (_, setup) = stood
            .unwrap_or_else(|| panic!("{found:?}"))
            .split_once("with `")
            .unwrap();
        let (setup, _) = setup.split_once('`').unwrap();
        kifu("check --game bushi", moves.replace(illegal, setup)).exits(0);
        let folder = Folder::with("a.bushi", moves);
        folder.kifu("fix -w a.bushi");
        assert!(!folder.text("a.bushi").contains("FEN"));
    }
}

#[test]
fn a_suggestion_has_the_marks_of_the_move_that_it_names() {
    for (moves, meant) in [
        ("1. e1-e4 d9-d8 2. e3-e4 d8-d7 3. e4-e5 *", "`e1:e3`"),
        ("1. e2:e5 d9-d8 2. e3-e4 d8-d7 3. e4-e5 *", "`e2-e3`"),
    ] {
        let found = suggestions(moves);
        assert!(
            found
                .iter()
                .any(|one| one.starts_with(&format!("with {meant}"))),
            "{found:?}"
        );
        assert!(!found.concat().contains("`e1-e3`") && !found.concat().contains("`e2:e3`"));
    }
}

#[test]
fn a_game_that_white_starts_is_told_so_and_gets_no_invented_move() {
    let whole = "1. e10:e8 e1:e3 2. d9-d8 d2-d3 3. d8-d7 d3-d4 1-0";
    assert_eq!(
        suggestions(whole),
        [
            "the whole record is legal under first=white: `[Rules \"first=white\"]`; \
          its result then says that White won"
        ]
    );
    for moves in [whole, &whole.replace("d8-d7", "d8-d6")] {
        assert!(!suggestions(moves).concat().contains("inserted"));
        kifu("check", moves).exits(1).says("first=white");
    }
    let tagged = format!("[Game \"Bushi\"]\n[Rules \"first=white\"]\n\n{whole}\n");
    kifu("check --strict", &tagged).exits(0);
    assert_eq!(
        kifu("fmt", kifu("convert --to json", &tagged).out).out,
        tagged
    );
    kifu("check --game bushi --rule first=white", whole).exits(0);
    kifu("check --rule first=black", &tagged).exits(1);
}

#[test]
fn a_rule_that_fits_no_record_is_an_error_and_nothing_is_written() {
    let text = "[GameType \"20\"]\n1.32-28 19-23 2.28x19 14x23 3.37-33 10-14 4.32-28 23x32 *\n";
    for command in [
        "check a.pdn",
        "list a.pdn",
        "show a.pdn",
        "moves a.pdn",
        "replay a.pdn",
        "tree a.pdn",
        "stats a.pdn",
        "find a.pdn -o new",
        "convert a.pdn --to json -o new",
        "fmt -w a.pdn",
        "fix -w a.pdn",
        "tag -w a.pdn --set A=b",
        "sort a.pdn --by date -o new",
        "dedup a.pdn -o new",
        "split a.pdn --by event -o new",
        "diff a.pdn a.pdn",
        "merge a.pdn a.pdn -o new",
        "solve a.pdn --effort 0.001",
        "analyze -w a.pdn --effort 0.001",
        "moves --game english",
    ] {
        let folder = Folder::with("a.pdn", text);
        let run = folder.kifu(&format!("{command} --rule repeat-jump=free"));
        assert!(
            run.code == 2 && run.err.contains("repeat-jump"),
            "{command}: {run:?}"
        );
        assert!(
            folder.text("a.pdn") == text && !folder.path("new").exists(),
            "{command}"
        );
    }
    let folder = Folder::with("a.pdn", "[GameType \"20\"] 1. 32-28 *");
    folder.put("b.bushi", "1. e1:e3 *");
    folder
        .kifu("fix -w a.pdn b.bushi --rule repeat-jump=free")
        .exits(0);
}
