//! `dedup`, `sort`, `split` and `fmt --names`.

use crate::generate;
use crate::support::{Folder, check, kifu};
use fastrand::Rng;
use kifu::{Game, Reader, Record};

const GAMES: [&str; 3] = ["english", "international", "bushi"];
const PLAYERS: &str = r#"[Black "Tinsley, M.F."] [White "Long, Asa"]"#;
const RESPELLED: &str = r#"[Zwart "MF Tinsley"] [Wit "A. Long"]"#;

/// The tag that names a game, and thirty of its moves.
fn line(game: &str, seed: u64) -> (String, Vec<String>) {
    let game = Game::named(game).unwrap();
    let (name, value) = Record::new(game)
        .tags()
        .map(|(a, b)| (a.to_owned(), b.to_owned()))
        .next()
        .unwrap();
    let moves = generate::line(game.start(), 30, &mut Rng::with_seed(seed));
    (format!("[{name} \"{value}\"]"), moves)
}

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
fn the_fullest_copy_gets_what_the_others_have() {
    for game in GAMES {
        let (tag, moves) = line(game, 1);
        let (start, end) = (moves[..22].join(" "), moves[22..].join(" "));
        let text = format!(
            "{tag} {RESPELLED} [Site \"Petal\"] [Date \"1985.05.12\"] {start}? {{Short. [%clk 0:01:00]}} *\n\n\
             {tag} {PLAYERS} [Date \"1985.??.??\"] {start}! {{Long. [%clk 0:02:00]}} {end} *\n\n\
             {tag} {PLAYERS} [Annotator \"Ada\"] {start} {end} {{Last.}} 1/2-1/2\n"
        );
        let folder = Folder::with("a.pdn", text);
        let pairs = folder
            .kifu("dedup a.pdn --list --format json")
            .exits(0)
            .lines();
        assert_eq!(pairs.len(), 2);
        assert_eq!(
            pairs[0]["kept"],
            serde_json::json!({"file": "a.pdn", "record": 2})
        );
        assert_eq!(pairs[0]["dropped"]["record"], 1);

        folder
            .kifu("dedup a.pdn -o a.pdn")
            .exits(0)
            .says("1 kept, 2 duplicates");
        let text = folder.text("a.pdn");
        for part in ["Short.", "Long.", "Last.", "Petal", "Ada", "1985.05.12"] {
            assert_eq!(text.matches(part).count(), 1, "{part} in {text}");
        }
        assert!(
            !text.contains("conflict") && !text.contains("Zwart"),
            "{text}"
        );
        let [record] = &records(&text)[..] else {
            panic!("{text}")
        };
        assert!(
            record.is_valid() && record.plies() == 30 && record.result() != Some("*"),
            "{text}"
        );
        assert_eq!(folder.kifu("dedup a.pdn").says("0 duplicates").out, text);
    }
}

#[test]
fn a_miswritten_copy_leaves_only_its_comments() {
    for game in GAMES {
        let (tag, moves) = line(game, 2);
        let mut slipped = moves.clone();
        slipped[12] = format!("{} {{On the slip.}}", moves[11]);
        slipped[20] += " {After it.}";
        let [moves, slipped] = [moves, slipped].map(|moves| moves.join(" "));
        let run = kifu(
            "dedup",
            format!("{tag} {PLAYERS} {slipped} *\n{tag} {RESPELLED} {moves} *\n"),
        );
        let run = run
            .says("1 duplicate")
            .says("On the slip.")
            .says("After it.");
        assert!(
            records(&run.out)[0].is_valid() && !run.out.contains("conflict"),
            "{}",
            run.out
        );
    }
}

#[test]
fn equal_moves_do_not_make_one_game() {
    let reversed = r#"[White "Tinsley, M.F."] [Black "Long, Asa"]"#;
    let with = |tags: &str| format!("{PLAYERS} {tags}");
    let pairs = [
        (with(""), reversed.to_owned()),
        (with(""), PLAYERS.replace("Long", "Case")),
        (with(r#"[Round "3"]"#), with(r#"[Round "17"]"#)),
        (with(r#"[Game "3"]"#), with(r#"[Game "17"]"#)),
        (
            with(r#"[Event "Match, game 3"]"#),
            with(r#"[Event "Match, game 17"]"#),
        ),
        (
            with(r#"[Event "Match, game 3"]"#),
            with(r#"[Event "Match"] [Round "17"]"#),
        ),
        (with(r#"[Date "1950"]"#), with(r#"[Date "1951"]"#)),
    ];
    for game in GAMES {
        let (tag, moves) = line(game, 3);
        let moves = moves.join(" ");
        for (one, other) in &pairs {
            let text = format!("{tag} {one} {moves} *\n\n{tag} {other} {moves} *\n");
            assert_eq!(kifu("dedup", &text).exits(0).out, text);
        }
    }
}

#[test]
fn pairs_in_doubt_are_kept_and_named() {
    let (tag, moves) = line("english", 4);
    let game =
        |tags: &str, result: &str| format!("{tag} {PLAYERS} {tags} {} {result}\n", moves.join(" "));
    let rounds = [
        game("[Round \"3\"]", "*"),
        game("", "*"),
        game("[Round \"17\"]", "*"),
    ];
    let results = [game("", "1-0"), game("", "0-1")];
    let replays = [
        "11-15 23-19 8-11 22-17 4-8",
        "11-15 22-17 8-11 23-19 4-8 17-13",
    ];
    let replays = replays.map(|moves| format!("{tag} {PLAYERS} {moves} *\n"));
    for (text, why) in [
        (rounds.join("\n"), "also passes for another game"),
        (
            results.join("\n"),
            "record 1 of - and record 2 of - may be one game, but the results differ",
        ),
        (replays.join("\n"), "in their moves and in their length"),
    ] {
        assert_eq!(kifu("dedup", &text).exits(0).says(why).out, text);
    }
}

#[test]
fn copies_are_found_among_many_games_with_the_same_moves() {
    let game = |players: &str, round: usize, note: &str| {
        format!("[GameType \"21\"] {players} [Round \"{round}\"] 1. 11-15 23-19 {note} *\n")
    };
    let mut text: String = (1..=300).map(|round| game(PLAYERS, round, "")).collect();
    text.extend((1..=300).map(|note| game(RESPELLED, 7, &format!("{{Note {note}.}}"))));
    text.extend((1..=300).map(|round| game(RESPELLED, round, "")));
    let run = kifu("dedup", text).says("300 kept, 600 duplicates");
    assert_eq!(run.out.matches("{Note").count(), 300);
    kifu("dedup", run.out).says(" 0 duplicates");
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
            .contains("[GameType \"20\"]\n[Event \"b\"] [Site \"1\"]   1.")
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

#[test]
fn the_lines_of_an_opening_book_are_no_duplicates() {
    let books = [
        (
            "[GameType \"20\"]",
            "1. 32-28 17-21 2. 37-32 11-17",
            "37-32",
            "38-32",
        ),
        (
            "[Game \"Bushi\"]",
            "1. e1:e3 e10:e8 2. d2-d3 d9-d8",
            "d2-d3",
            "d2-c3",
        ),
    ];
    for (tag, moves, one, other) in books {
        let line = format!("{tag} [Event \"Openings\"] {moves} *\n");
        let book = format!("{line}{}", line.replace(one, other));
        kifu("check", &book).exits(0);
        assert_eq!(records(&kifu("dedup", &book).out).len(), 2);
    }
}
