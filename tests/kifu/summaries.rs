//! `kifu tree` and `kifu stats`.

use crate::generate;
use crate::support::{Folder, kifu};
use fastrand::Rng;
use kifu::{Game, Line, Move, OpeningTree, Position, Reader, Record, Score, Side};
use serde_json::Value;
use std::collections::BTreeMap;

/// Games, Black's wins, White's wins and draws, by move.
type Counts = BTreeMap<String, [u64; 4]>;

/// Games of a few moves in any order, so that they transpose, and in Bushi go back and forth.
fn archive(game: Game, rng: &mut Rng) -> Vec<Record> {
    let mut records = Vec::new();
    for _ in 0..25 {
        let (mut position, mut moves) = (game.start(), Vec::<String>::new());
        for _ in 0..rng.usize(..9) {
            let back = moves.iter().rev().nth(1).and_then(|text| {
                let (from, to) = text.split_once('-')?;
                Some(format!("{to}-{from}"))
            });
            let mut choices = crate::generate::legal_moves(&position);
            choices.truncate(2);
            choices.extend(back.filter(|text| position.play(text).is_ok()));
            let Some(text) = rng.choice(choices) else {
                break;
            };
            position = position.play(&text).unwrap();
            moves.push(text);
        }
        moves.extend(generate::line(position, rng.usize(..4), rng));
        if rng.usize(..8) == 0 {
            moves.push("a1-a1".into());
        }
        let mut record = Record::new(game);
        record.edit(|main| {
            main.moves_mut()
                .extend(moves.iter().map(|text| Move::new(text)))
        });
        let scores = [
            Score::FirstWins,
            Score::SecondWins,
            Score::Draw,
            Score::Unfinished,
        ];
        record.set_score(rng.choice(scores).unwrap());
        records.push(record);
    }
    records
}

fn positions(record: &Record) -> Vec<&Position> {
    let after = record.main_line().moves().iter().map_while(Move::position);
    record.start().into_iter().chain(after).collect()
}

fn plain_walk(records: &[Record], wanted: &Position) -> Counts {
    let mut counts = Counts::new();
    for record in records {
        let positions = positions(record);
        let first = positions.iter().position(|at| at.key() == wanted.key());
        if let Some(ply) = first.filter(|ply| ply + 1 < positions.len()) {
            let text = record.main_line().moves()[ply].text();
            let count = counts.entry(text.into()).or_default();
            count[0] += 1;
            count[1] += u64::from(record.winner() == Some(Side::Black));
            count[2] += u64::from(record.winner() == Some(Side::White));
            count[3] += u64::from(record.score() == Some(Score::Draw));
        }
    }
    counts
}

fn in_library(tree: &OpeningTree, position: &Position) -> Counts {
    let mut counts = Counts::new();
    for branch in tree.moves(position) {
        let results = branch.results();
        let wins = |side| results.wins(side);
        let figures = [
            results.games(),
            wins(Side::Black),
            wins(Side::White),
            results.draws(),
        ];
        counts.insert(
            position.spell(branch.play()),
            figures.map(|figure| figure as u64),
        );
    }
    counts
}

fn in_json(lines: &[Value], game: Game) -> Counts {
    let of_game = lines.iter().filter(|line| line["game"] == game.name());
    let figures = |line: &Value| {
        ["games", "black", "white", "draws"].map(|name| line[name].as_u64().unwrap())
    };
    of_game
        .map(|line| (line["move"].as_str().unwrap().into(), figures(line)))
        .collect()
}

fn size(line: &Line) -> usize {
    let variations = line.moves().iter().flat_map(Move::variations);
    line.moves().len() + variations.map(size).sum::<usize>()
}

#[test]
fn the_tree_is_a_plain_walk_over_the_positions_in_every_game() {
    let mut rng = Rng::with_seed(14);
    let archives: Vec<_> = Game::all()
        .map(|game| (game, archive(game, &mut rng)))
        .collect();
    let all = archives.iter().flat_map(|(_, records)| records);
    let text = all.map(Record::to_text).collect::<Vec<_>>().join("\n");
    let folder = Folder::with("all.pdn", &text);
    let mut walked = OpeningTree::new();
    Reader::from_text(&text)
        .add_to_tree(&mut walked, |read| read.map(drop))
        .unwrap();
    for (game, records) in &archives {
        let mut added = OpeningTree::new();
        for record in records {
            added.add(record);
        }
        for position in records.iter().flat_map(positions) {
            let expected = plain_walk(records, position);
            assert_eq!(in_library(&walked, position), expected, "{position:?}");
            assert_eq!(in_library(&added, position), expected, "{position:?}");
        }
        let record = records.iter().find(|record| record.plies() > 4).unwrap();
        let ply = rng.usize(1..5);
        let position = positions(record)[ply];
        let moves: Vec<_> = record.main_line().moves()[..ply]
            .iter()
            .map(Move::text)
            .collect();
        for root in [
            format!("--fen '{position}'"),
            format!("--after '{}'", moves.join(" ")),
        ] {
            let lines = folder
                .shell(&format!("kifu tree all.pdn --format json {root}"))
                .exits(0)
                .lines();
            assert_eq!(
                in_json(&lines, *game),
                plain_walk(records, position),
                "{game} {root}"
            );
        }
    }
    let book = folder
        .kifu("tree all.pdn --format text --depth 9")
        .exits(0)
        .out;
    let books: Vec<Record> = Reader::from_text(&book).map(Result::unwrap).collect();
    assert!(books.iter().all(Record::is_valid), "{book}");
    assert_eq!(
        books
            .iter()
            .map(|book| size(book.main_line()))
            .sum::<usize>(),
        folder
            .kifu("tree all.pdn --format json --depth 9")
            .lines()
            .len()
    );
}

const CLUB: &str = r#"[Event "Cup"] [Date "1950.01.02"] [Black "Tinsley, M."] [White "山田"] [GameType "21"]
1. 11-15 23-19 2. 9-13 22-18 1-0
[Event "Cup"] [Date "1950.01.03"] [Black "山田"] [White "Marion Tinsley"] [GameType "21"]
1. 9-13 23-19 2. 11-15 22-18 1/2-1/2
[Evento "=1+1"] [Data "3/4/1949"] [Nero "Wyllie, J."] [Bianco "Wylie, J."] [GameType "21"]
1. 11-15 24-20 2. 1-32 0-1
[Event "Cup"] [Black "Tinsley, M."] [White "NN"] [Game "Bushi"]
1. e1:e3 e10:e8 1-0
[Game "Bushi"]
1. d2-d3 d9-d8 2. d3-d2 d8-d9 3. e1:e3 *
"#;

#[test]
fn tables_for_people_and_rows_for_programs() {
    let mut all = String::new();
    for arguments in [
        "tree --depth 4",
        "tree --ascii --depth 2 --min-games 2",
        "tree --format text",
        "tree --after 1.9-13,23-19,2.11-15 --format json",
        "tree --after 11-15 --format text",
        "stats",
        "stats --by player",
        "stats --by player --format json",
        "stats --by year --ascii",
        "stats --by opening --depth 1",
        "stats --by opening --format json",
        "stats --by event --format csv",
        "stats --crosstable",
        "stats --crosstable --by event --format csv",
    ] {
        all += &format!(
            "$ kifu {arguments}\n{}\n",
            kifu(arguments, CLUB).exits(0).transcript()
        );
    }
    insta::assert_snapshot!(all);
}

#[test]
fn a_position_of_no_game_in_the_archive_shows_the_right_form() {
    kifu("tree --fen W:W99", CLUB)
        .exits(2)
        .says("the form is `--fen 'B:W21");
    kifu("tree --after 11-19", CLUB)
        .exits(2)
        .says("`11-19` can't be played in Bushi");
    kifu("stats --by year --crosstable", CLUB)
        .exits(2)
        .says("--by event");
}

#[test]
fn only_a_fault_of_the_main_line_leaves_a_record_read_in_part() {
    for (moves, summary) in [
        ("1. 11-15 (1. 1-32) 23-19 *", "1 record read;"),
        ("1. 11-15 1-32 *", "1 only in part"),
        ("1. 11-15 {open 23-19 *", "1 only in part"),
    ] {
        kifu("tree", format!("[GameType \"21\"]\n{moves}"))
            .exits(0)
            .says(summary);
    }
}

#[test]
fn a_name_never_reaches_the_terminal_as_a_command() {
    let text =
        "[Game \"Bushi\"] [Event \"\x1b[2J\"] [Black \"\x1b[2J\"] [White \"B\"] 1. e1:e3 1-0";
    for arguments in ["--by player", "--by event", "--by event --crosstable"] {
        let out = kifu(&format!("stats {arguments}"), text).exits(0).out;
        assert!(out.contains("␛[2J") && !out.contains('\x1b'), "{out}");
    }
}
