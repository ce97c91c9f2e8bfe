//! `sort`, `split` and `fmt --names`.

use crate::support::{Folder, check, kifu};
use kifu::{Reader, Record};

fn records(text: &str) -> Vec<Record> {
    Reader::from_text(text).map(Result::unwrap).collect()
}

fn values(text: &str, tag: &str) -> Vec<String> {
    let value = |record: &Record| record.tag(tag).unwrap_or_default().to_owned();
    records(text).iter().map(value).collect()
}

fn files(folder: &Folder, name: &str) -> Vec<String> {
    let entries = std::fs::read_dir(folder.path(name)).unwrap();
    let mut names: Vec<_> = entries
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn sorting_is_natural_and_stable() {
    let sorted = |tag: &str, key: &str, expected: &[&str]| {
        let record = |value: &&str| format!("[Game \"Bushi\"] [{tag} \"{value}\"] 1. e1:e3 *\n");
        let text: String = expected.iter().rev().map(record).collect();
        assert_eq!(
            values(&kifu(&format!("sort --by {key}"), text).exits(0).out, tag),
            expected
        );
    };
    sorted(
        "Ronde",
        "round",
        &["2", "09", "9.2", "9.10", "10", "Final", "?"],
    );
    sorted(
        "Date",
        "date",
        &[
            "1899",
            "1946.??.??",
            "1946.5.??",
            "2.5.1946",
            "1946-11-01",
            "????.??.??",
        ],
    );
    sorted(
        "White",
        "white",
        &["de Haas", "Émile", "Ezra", "Борис", "Вера", "Глеб"],
    );
    sorted("Board", "tag:board", &["2", "11"]);

    let text = "[Event \"b\"] [Site \"1\"]   1. 32-28 *\n[Event \"A\"] [Site \"2\"] 1. 32-28 *\n\
                [Event \"B\"] [Site \"0\"] 1. 32-28 *\n";
    let folder = Folder::with("a.pdn", text);
    folder.kifu("sort a.pdn -o a.pdn").exits(0);
    assert_eq!(values(&folder.text("a.pdn"), "Site"), ["2", "1", "0"]);
    assert!(
        folder
            .text("a.pdn")
            .contains("*\n\n[Event \"b\"] [Site \"1\"]   1.")
    );
    kifu("sort --by dat", "").exits(2).says("the keys are date");
}

#[test]
fn a_file_is_not_replaced_if_some_input_is_missing() {
    let text = "[GameType \"20\"] 1. 32-28 *";
    let folder = Folder::with("a.pdn", text);
    for command in ["sort", "dedup"] {
        folder
            .kifu(&format!("{command} a.pdn gone.pdn -o a.pdn"))
            .exits(2);
        assert_eq!(folder.text("a.pdn"), text);
    }
}

#[test]
fn a_value_makes_a_harmless_name_of_its_own() {
    let long = "я".repeat(300);
    let events = [
        "../up", "/abs", ".hidden", "con", "Open", "OPEN", "Open (2)", "?", "-rf", &long,
    ];
    let record = |event: &&str| format!("[GameType \"20\"] [Event \"{event}\"] 1. 32-28 *\n");
    let folder = Folder::with("a.pdn", events.iter().map(record).collect::<String>());
    folder
        .kifu("split a.pdn --by event -o out")
        .exits(0)
        .says("nearly the same name");
    let short = "я".repeat(60);
    let names = [
        "OPEN",
        "Open (2) (2)",
        "Open (2)",
        "_abs",
        "_con",
        "_up",
        "hidden",
        "rf",
        "unknown",
        &short,
    ];
    assert_eq!(
        files(&folder, "out"),
        names.map(|name| format!("{name}.pdn"))
    );
    assert_eq!(files(&folder, "."), ["a.pdn", "out"]);
}

#[test]
fn splitting_overwrites_only_when_asked() {
    let text = "[Game \"Bushi\"] [Wit \"A\"] [Zwart \"B\"] [Datum \"1.2.2003\"] 1. e1:e3 *\n\
                [GameType \"20\"] [White \"B\"] 1. 32-28 *\n";
    let folder = Folder::with("a.pdn", text);
    for (key, names) in [
        ("player", ["A.bushi", "B.pdn"]),
        ("year", ["2003.bushi", "unknown.pdn"]),
        ("variant", ["bushi.bushi", "international.pdn"]),
    ] {
        folder
            .kifu(&format!("split a.pdn --by {key} -o {key}"))
            .exits(0);
        assert_eq!(files(&folder, key), names);
    }
    folder.put("out/B.pdn", "mine");
    folder
        .kifu("split a.pdn --by player -o out")
        .exits(2)
        .says("--force");
    assert_eq!(files(&folder, "out"), ["B.pdn"]);
    assert_eq!(folder.text("out/B.pdn"), "mine");
    folder
        .kifu("split a.pdn --by player -o out --force")
        .exits(0);
    assert_eq!(check(folder.text("out/B.pdn")).len(), 2);
}

#[cfg(unix)]
#[test]
fn splitting_needs_few_descriptors_and_follows_no_link() {
    let record = |event| format!("[GameType \"20\"] [Event \"{event}\"] 1. 32-28 *\n");
    let folder = Folder::with("a.pdn", (0..100).map(record).collect::<String>());
    folder
        .shell("ulimit -n 32 && kifu split a.pdn --by event -o out")
        .exits(0);
    assert_eq!(files(&folder, "out").len(), 100);
    folder
        .put("mine", "mine")
        .shell("ln -sf ../mine out/7.pdn")
        .exits(0);
    folder
        .kifu("split a.pdn --by event -o out --force")
        .exits(2)
        .says("no plain file");
    assert_eq!(folder.text("mine"), "mine");
}

#[test]
fn a_table_respells_players_and_nothing_else() {
    let text = "[Game \"Bushi\"] [Event \"A\"] [Wit \"A\"] [Black \"B\"] 1. e1:e3 {A} *\n\
                [GameType \"20\"] [White \"AB\"] [Black \"A\"] 1. 32-28 *\n";
    let folder = Folder::with("a.pdn", text);
    folder.put(
        "names.tsv",
        "\u{feff}# Old and new\r\nA\tB\r\n\r\nB\t\"Bé, C.\"\r\n",
    );
    folder.put("a.json", folder.kifu("convert a.pdn --to json").out);
    folder
        .kifu("fmt --names names.tsv -w a.pdn a.json")
        .exits(0);
    for name in ["a.pdn", "a.json"] {
        let text = folder.text(name);
        assert_eq!(values(&text, "Wit"), ["B", ""]);
        assert_eq!(values(&text, "Black"), ["Bé, C.", "B"]);
        assert_eq!(values(&text, "White"), ["", "AB"]);
        assert_eq!(values(&text, "Event"), ["A", ""]);
    }
    for (table, why) in [
        ("A\tB\nC D\n", "line 2: a line has"),
        ("A\tB\nA\tC\n", "another new name"),
    ] {
        folder
            .put("bad.tsv", table)
            .kifu("fmt --names bad.tsv a.pdn")
            .exits(2)
            .says(why);
    }
}
