//! A game that was guessed is not written as a fact.

use crate::generate;
use crate::support::{Folder, Run, kifu};
use fastrand::Rng;
use kifu::{FileFormat, Game, Reader, RecordWriter};
use std::collections::BTreeMap;

/// Legal in Russian, Brazilian and Czech draughts.
const SHORT: &str = "1. c3-d4 f6-g5 *";

fn untagged(name: &str, game: &str, plies: usize, rng: &mut Rng) -> String {
    let moves = generate::line(Game::named(game).unwrap().start(), plies, rng).join(" ");
    let round = rng.usize(..50);
    format!("[Event \"{name}\"] [Round \"{round}\"]\n{moves} *\n\n")
}

/// The game, the verdict and the last position of each record, by its event.
fn readings(folder: &Folder, paths: &str) -> BTreeMap<String, String> {
    let records = folder.kifu(&format!("convert --to jsonl {paths}")).lines();
    let reading = |record: &serde_json::Value| {
        let last = record["moves"]
            .as_array()
            .unwrap()
            .last()
            .map(|last| &last["position"]);
        let [game, valid, winner] = ["game", "valid", "winner"].map(|field| &record[field]);
        (
            record["tags"]["Event"].to_string(),
            format!("{game} {valid} {winner} {last:?}"),
        )
    };
    records.iter().map(reading).collect()
}

fn tags_in(text: &str) -> usize {
    text.matches("[GameType ").count() + text.matches("[Game ").count()
}

fn messages(run: &Run) -> usize {
    run.err.matches("a tag for the game was added").count()
}

#[test]
fn no_command_writes_a_guess_as_a_tag() {
    let text = format!("[White \"A\"] [Event \"E\"] {SHORT}\n\n[White \"B\"] 1. g3-h4 *\n");
    let folder = Folder::with("a.pdn", &text);
    folder.put("b.pdn", "[White \"C\"] 1. e3-f4 *\n");
    for command in [
        "kifu sort a.pdn b.pdn",
        "kifu find a.pdn --plies 1..",
        "kifu find a.pdn --move c3-d4 --mark",
        "kifu dedup a.pdn a.pdn b.pdn",
        "kifu merge a.pdn b.pdn",
        "kifu fmt a.pdn b.pdn",
        "kifu split a.pdn --by player -o parts && cat parts/*",
        "kifu convert a.pdn --to json | kifu sort",
        "kifu convert a.pdn --to jsonl | kifu convert --to text",
        "kifu convert a.pdn --to csv | kifu convert --to text",
        "kifu convert a.pdn --to csv | kifu convert --to json | kifu fmt",
    ] {
        let run = folder.shell(command).exits(0).says("c3-d4");
        assert_eq!((tags_in(&run.out), messages(&run)), (0, 0), "{command}");
    }
}

#[test]
fn a_game_that_the_user_names_is_no_guess() {
    kifu("sort --game brazilian", SHORT).says("[GameType \"26\"]");
}

#[test]
fn a_record_that_one_game_alone_allows_gets_its_tag_with_one_message() {
    for (moves, tag) in [
        ("1. e1:e3 *", "[Game \"Bushi\"]"),
        ("1. 43-37 25-31 *", "[GameType \"27\"]"),
    ] {
        let text: String = (0..3)
            .map(|index| format!("[Event \"{index}\"] {moves}\n\n"))
            .collect();
        let folder = Folder::with("a.pdn", text);
        for command in [
            "kifu sort a.pdn",
            "kifu fmt a.pdn",
            "kifu split a.pdn --by event -o parts && cat parts/*",
        ] {
            let run = folder
                .shell(command)
                .says("added to 3 records, which no other game allows");
            assert_eq!(
                (run.out.matches(tag).count(), messages(&run)),
                (3, 1),
                "{command}"
            );
        }
    }
}

#[test]
fn brazilian_games_get_a_tag_only_where_they_would_be_taken_for_russian() {
    let rng = &mut Rng::with_seed(21);
    let is_russian = |text: &String| {
        let text = format!("[GameType \"25\"] {text}");
        text.parse::<kifu::Record>().unwrap().is_valid()
    };
    let mut games = std::iter::repeat_with(|| untagged("telling", "brazilian", 60, rng));
    let telling = games.find(|text| !is_russian(text)).unwrap();
    let folder = Folder::with("a.pdn", format!("[Event \"short\"] {SHORT}\n\n{telling}"));
    let before = readings(&folder, "a.pdn");
    assert!(before.values().all(|reading| reading.contains("brazilian")));

    let sorted = folder.kifu("sort a.pdn --by event").exits(0);
    assert!(
        sorted.out.starts_with("[Event \"short\"]"),
        "{}",
        sorted.out
    );
    let split = folder.kifu("split a.pdn --by event -o parts");
    split.says("to 1 record, which would otherwise read differently");
    assert!(
        folder
            .text("parts/short.pdn")
            .starts_with("[GameType \"26\"]")
    );
    assert_eq!(readings(&folder, "parts"), before);
}

#[test]
fn a_tie_goes_to_a_game_that_is_written_with_letters_if_the_record_is() {
    // English draughts allows the first record too, and would make its result Black's win.
    let text = "[Event \"a\"] [FEN \"W:Wc3:Bh8\"] 1. c3-d4 1-0\n\n[Event \"b\"] [FEN \"W:Wc3:Bb2\"] 1. c3xa1 *";
    let folder = Folder::with("a.pdn", text);
    let run = folder.shell("kifu split a.pdn --by event -o parts && cat parts/*");
    assert_eq!((tags_in(&run.out), messages(&run)), (0, 0));
    assert_eq!(readings(&folder, "parts"), readings(&folder, "a.pdn"));
}

#[test]
fn a_record_that_is_cut_off_in_a_move_is_passed_on_as_it_is() {
    let folder = Folder::with("a.pdn", "[Event \"E\"] 1. 11-15 2");
    folder.put("b.pdn", "[Event \"F\"] 1. 11-15 *");
    folder.kifu("sort a.pdn -o alone.pdn").exits(0);
    assert_eq!(folder.text("alone.pdn"), folder.text("a.pdn") + "\n");
    folder.kifu("sort a.pdn b.pdn -o both.pdn").exits(0);
    assert_eq!(
        readings(&folder, "both.pdn"),
        readings(&folder, "a.pdn b.pdn")
    );
}

#[test]
fn a_result_with_no_moves_keeps_its_winner() {
    let forfeit = "[Event \"forfeit\"] [Result \"1-0\"] *\n\n";
    for (name, play, is_tagged) in [
        ("a.pdn", "1. 32-28 19-23 *", true),
        ("a.pdn", "1. 11-15 23-19 *", false),
        ("a.bushi", "1. e1:e3 *", false),
    ] {
        let folder = Folder::with(name, format!("{forfeit}{play}"));
        let winner = |path: &str| {
            folder.kifu(&format!("convert --to jsonl {path}")).lines()[0]["winner"].clone()
        };
        folder
            .kifu(&format!("find {name} --event forfeit -o b.pdn"))
            .exits(0);
        assert_eq!(winner("b.pdn"), winner(name));
        assert_eq!(tags_in(&folder.text("b.pdn")) == 1, is_tagged, "{play}");
    }
}

#[test]
fn a_tag_in_the_output_or_its_name_can_make_another_necessary() {
    let folder = Folder::with("a.pdn", format!("[Event \"a\"] {SHORT}"));
    folder.put("b.pdn", format!("[Event \"b\"] [GameType \"29\"] {SHORT}"));
    let before = readings(&folder, "a.pdn b.pdn");
    for output in ["c.pdn", "c.bushi"] {
        let run = folder
            .kifu(&format!("sort a.pdn b.pdn -o {output}"))
            .exits(0);
        assert_eq!(
            (readings(&folder, output), messages(&run)),
            (before.clone(), 1)
        );
    }
}

#[test]
fn records_of_any_two_games_read_the_same_wherever_they_are_written() {
    let (rng, games) = (&mut Rng::with_seed(4), Game::all().collect::<Vec<_>>());
    for index in 0..games.len() {
        let folder = Folder::new();
        for (name, game) in [("a", games[index]), ("b", games[rng.usize(..games.len())])] {
            let record = |number| {
                untagged(
                    &format!("{name}{number}"),
                    game.name(),
                    1 + rng.usize(..24),
                    rng,
                )
            };
            folder.put(
                &format!("{name}.pdn"),
                (0..4).map(record).collect::<String>(),
            );
        }
        let before = readings(&folder, "a.pdn b.pdn");
        for command in [
            "sort a.pdn b.pdn --by round -o sorted.pdn",
            "convert a.pdn b.pdn --to text -o joined.pdn",
            "convert a.pdn b.pdn --to csv -o table.csv",
            "split a.pdn b.pdn --by event -o parts",
        ] {
            let run = folder.kifu(command).exits(0);
            let output = command.rsplit(' ').next().unwrap();
            assert_eq!(readings(&folder, output), before, "{command}: {}", run.err);
        }
    }
}

#[test]
fn records_beyond_the_start_of_a_large_output_read_the_same() {
    let padding = format!("{{{}}}", "word ".repeat(2000));
    let many = |tags: &str, moves: &str| -> String {
        let record = |index| format!("{tags}[Event \"{moves} {index}\"] {padding} {moves}\n\n");
        (0..60).map(record).collect()
    };
    let folder = Folder::with("english.pdn", many("", "1. 11-15 *"));
    folder.put("tagged.pdn", many("[GameType \"20\"] ", "1. 32-28 *"));
    folder.put("russian.pdn", many("", SHORT));
    for (paths, added) in [
        ("english.pdn", 0),
        ("english.pdn russian.pdn", 60),
        ("tagged.pdn russian.pdn", 0),
    ] {
        folder
            .kifu(&format!("convert {paths} --to text -o out.pdn"))
            .exits(0);
        assert_eq!(readings(&folder, "out.pdn"), readings(&folder, paths));
        let stated = 60 * usize::from(paths.starts_with("tagged"));
        assert_eq!(tags_in(&folder.text("out.pdn")), stated + added, "{paths}");
    }
}

#[test]
fn a_program_that_saves_a_record_among_others_is_told_of_its_tag() {
    let folder = Folder::with("a.pdn", "1. 11-15 23-19 *\n");
    let russian = Reader::from_text(SHORT).next().unwrap().unwrap();
    let mut writer = RecordWriter::create(folder.path("alone.pdn"), FileFormat::Text).unwrap();
    writer.push(&russian).unwrap();
    assert_eq!(writer.finish().unwrap(), [""; 0]);

    let mut file = kifu::RecordFile::open(folder.path("a.pdn")).unwrap();
    file.push(russian.clone());
    let warnings = file.save().unwrap();
    assert!(
        warnings[0].contains("would otherwise read differently"),
        "{warnings:?}"
    );
    let games = Reader::open(folder.path("a.pdn")).map(|record| record.unwrap().game());
    assert_eq!(
        games.collect::<Vec<_>>(),
        [Game::named("english"), russian.game()]
    );
}

#[test]
fn stats_says_when_the_winner_depends_on_the_guess() {
    let record = |rest: &str| format!("[White \"A\"] [Black \"B\"] {rest}");
    for (name, rest, is_guessed) in [
        // Black starts in English draughts, and White in Spanish.
        ("a.pdn", "1. 11-15 23-19 1-0", true),
        ("a.pdn", "[Result \"2-0\"] *", true),
        // That is White's win on the board, but Black's in antidraughts.
        ("a.pdn", "[FEN \"W:W48:B43\"] 1. 48x39 0-2", true),
        ("a.pdn", "1. 11-15 23-19 1/2-1/2", false),
        ("a.pdn", "1. 32-28 19-23 2-0", false),
        ("a.pdn", "[FEN \"W:W48:B43\"] 1. 48x39 2-0", false),
        ("a.pdn", "[GameType \"21\"] 1. 11-15 23-19 1-0", false),
        ("a.pdn", "1. e1:e3 1-0", false),
        ("a.bushi", "[Result \"1-0\"] *", false),
    ] {
        let folder = Folder::with(name, record(rest));
        for flags in ["", "--by player", "--crosstable", "--by opening"] {
            let run = folder
                .kifu(&format!("stats {name} {flags} --format json"))
                .exits(0);
            assert_eq!(
                run.err.contains("1 record rests on a guess"),
                is_guessed,
                "{rest}"
            );
            assert_eq!(run.lines()[0]["guessed"] == 1, is_guessed, "{rest}");
        }
        let mut standings = kifu::Standings::new();
        standings.add(&Reader::open(folder.path(name)).next().unwrap().unwrap());
        assert_eq!(standings.guessed() == 1, is_guessed, "{rest}");
        let named = folder.kifu(&format!("stats {name} --game english"));
        assert!(!named.err.contains("guess"), "{}", named.err);
    }
}
