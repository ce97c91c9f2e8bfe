//! The rules that every writer shares.

#![cfg(unix)]

use crate::support::{Folder, check, codes, kifu};
use kifu::{Comment, Record, RecordFile};

const GAMES: [&str; 2] = [
    "[GameType \"20\"] 1. 32-28 *\n",
    "[Game \"Bushi\"] 1. e1:e3 *\n",
];

#[test]
fn an_open_comment_takes_in_no_other_file() {
    let nexts = [
        "1. 31-27 {x} 19-23 *",
        "31-27 19-23 *",
        "[Game \"Bushi\"] 1. d2-d3 *\n[Game \"Bushi\"] 1. e1:e3 stray} *",
    ];
    for next in nexts {
        let folder = Folder::with("a.pdn", "[White \"A\"] [GameType \"20\"] 1. 32-28 {open");
        let apart = folder
            .put("b.pdn", next)
            .kifu("check --format json a.pdn b.pdn")
            .lines();
        for command in ["fmt", "sort", "find --plies 0..", "dedup", "merge"] {
            let joined = check(folder.kifu(&format!("{command} a.pdn b.pdn")).out);
            let [apart, joined] = [&apart, &joined].map(|records| {
                let mut verdicts: Vec<_> = records
                    .iter()
                    .map(|record| format!("{} {}", record["valid"], record["plies"]))
                    .collect();
                verdicts.sort();
                verdicts
            });
            assert_eq!(apart, joined, "{command} {next}");
        }
    }
}

#[test]
fn a_last_comment_stays_with_its_record() {
    for game in GAMES {
        let text = format!("[Round \"2\"] {game}\n[Round \"1\"] {game}\n{{On round one.}}\n");
        let first = kifu("fmt --record 1", kifu("sort", text).out);
        first.says("[Round \"1\"]").says("On round one.");
    }
}

#[test]
fn untagged_files_of_two_games_keep_their_games() {
    let folder = Folder::with("a.pdn", "1. 32-28 19-23 *");
    folder.put("b.pdn", "1. 22-18 11-15 *");
    let game_of = |text: String| check(text).pop().unwrap()["game"].clone();
    let joined = folder
        .kifu("fmt a.pdn b.pdn")
        .says("a tag for the game was added to 1 record");
    assert_eq!(game_of(joined.out), game_of(folder.text("b.pdn")));
}

#[test]
fn an_input_is_known_however_it_was_reached() {
    let scripts = [
        "kifu convert f --to html -o f/a.pdn",
        "kifu convert f --to handout -o f/a.pdn",
        "kifu find f --plies 0.. --format list -o f/a.pdn",
        "kifu convert --to html -o f/a.pdn < f/a.pdn",
        "kifu show --format svg -o f/a.pdn < f/a.pdn",
        "ln -s f/a.pdn soft; kifu convert soft --to csv --rows plies -o f/a.pdn",
        "ln f/a.pdn hard; kifu convert hard --to html -o f/a.pdn",
    ];
    for (script, game) in scripts.iter().zip(GAMES.iter().cycle()) {
        let folder = Folder::with("f/a.pdn", game);
        folder
            .put("f/b.pdn", game)
            .shell(script)
            .exits(2)
            .says("whose records would be lost");
        assert_eq!(folder.text("f/a.pdn"), *game, "{script}");
    }
    Folder::with("f/a.pdn", GAMES[0])
        .shell("kifu fmt f >> f/a.pdn")
        .exits(2)
        .says("is one of the inputs");
}

#[test]
fn a_selection_replaces_its_input_only_by_force() {
    for command in ["convert --to text --record 2", "find --variant bushi"] {
        let folder = Folder::with("f/a.pdn", GAMES.concat());
        let command = format!("{command} f -o f/a.pdn");
        folder
            .kifu(&command)
            .exits(2)
            .says("only 1 of its 2 records")
            .says("--force");
        assert_eq!(folder.text("f/a.pdn"), GAMES.concat());
        folder
            .put("b.bushi", GAMES[1].repeat(3))
            .put("c.pdn", GAMES[0]);
        folder
            .kifu("find c.pdn b.bushi --variant bushi -o c.pdn")
            .exits(2)
            .says("only 0 of its 1 record");
        folder.kifu(&format!("{command} --force")).exits(0);
        assert_eq!(check(folder.text("f/a.pdn")).len(), 1);
    }
}

#[test]
fn two_writers_never_both_succeed_with_one_lost() {
    let folder = Folder::with("x.pdn", format!("[White \"Anna\"] {}", GAMES[0]));
    folder.put("y.pdn", format!("[White \"Bo\"] {}", GAMES[1]));
    let script = r#"set -e; for round in $(seq 150); do
        echo '[GameType "20"] [White "Cleo"] 1. 33-28 *' > all.pdn; rm -f x.ok y.ok
        kifu merge all.pdn x.pdn -o all.pdn && touch x.ok &
        kifu merge all.pdn y.pdn -o all.pdn && touch y.ok &
        wait
        test -e x.ok || test -e y.ok
        if [ -e x.ok ]; then grep -q Anna all.pdn; fi
        if [ -e y.ok ]; then grep -q Bo all.pdn; fi
    done"#;
    folder.shell(script).exits(0);
}

#[test]
fn a_file_keeps_its_format() {
    let json = "{\"game\": \"english\", \"tags\": {\"Round\": \"2\"}, \"moves\": [\"11-15\"]}";
    let bushi = "{\"game\": \"bushi\", \"tags\": {\"Round\": \"1\"}, \"moves\": [\"e1:e3\"]}";
    let folder = Folder::with("a.jsonl", format!("{json}\n{bushi}\n"));
    folder.kifu("sort a.jsonl -o a.jsonl").exits(0);
    assert_eq!(folder.text("a.jsonl"), format!("{bushi}\n{json}\n"));
    for command in ["sort", "dedup", "merge", "find --plies 0.. --mark"] {
        folder
            .put("a.json", format!("[{json}]"))
            .put("b.pdn", GAMES[1]);
        folder
            .kifu(&format!("{command} b.pdn a.json -o a.json"))
            .exits(0);
        let records: Vec<serde_json::Value> = serde_json::from_str(&folder.text("a.json")).unwrap();
        assert_eq!(records.len(), 2, "{command}");

        let table = "Club archive\nWhite,Black,Moves\nA,B,1. 11-15 23-19\n";
        folder
            .put("a.csv", table)
            .kifu(&format!("{command} b.pdn a.csv -o a.csv"))
            .exits(2)
            .says("is a table");
        assert_eq!(folder.text("a.csv"), table);
    }
}

#[test]
fn a_file_keeps_its_line_ends_and_its_mark() {
    for game in GAMES {
        let tidy = format!(
            "\u{feff}{}",
            kifu("fmt", game.repeat(2)).out.replace('\n', "\r\n")
        );
        let folder = Folder::with("a.pdn", &tidy);
        folder.kifu("fmt --check a.pdn").exits(0);
        folder.put(
            "a.pdn",
            format!("\u{feff}{}", game.repeat(2).replace('\n', "\r\n")),
        );
        folder.kifu("fmt -w a.pdn").exits(0);
        assert_eq!(folder.text("a.pdn"), tidy);
    }
}

#[test]
fn an_edit_leaves_a_broken_record_broken() {
    for head in ["[GameType \"20\"] 1. 32-28", "[Game \"Bushi\"] 1. e1:e3"] {
        for rest in [
            "{open 2. 1-6 *",
            "(1. 33-28 *",
            ") *",
            "[Site \"open *",
            "\n<<<<<<< ours\n*",
            "3Z-28 *",
        ] {
            let old = RecordFile::from_text(&format!("{head} {rest}"))
                .unwrap()
                .record(0);
            let (mut tagged, mut annotated) = (old.clone(), old.clone());
            tagged.set_tag("Round", Some("3"));
            annotated.edit(|line| line.comments_mut().push(Comment::new("New.")));
            for edited in [tagged, annotated] {
                for text in [edited.to_text(), edited.to_json()] {
                    let is_valid = codes(&check(&text)[0], "error").is_empty();
                    assert_eq!([edited.is_valid(), is_valid], [old.is_valid(); 2], "{text}");
                }
            }
        }
    }
}

#[test]
fn an_edit_in_a_file_changes_no_other_byte() {
    let records = [
        "[event  \"Club\"]\r\n[Bianco \"A\"]\r\n[GameType \"20\"]\r\n1.32-28  19 - 23\r\n2.28x19 ( 2.37-32 ) 14X23 2-0\r\n",
        "[Bianco \"A\"] [Game \"Bushi\"]  1.e1xe3  e10xe8\r\n2.d2-d3 ( 2.d1:f3 ) d9-d8   1-0\r\n",
    ];
    for text in records {
        let edited = |edit: &dyn Fn(&mut Record)| {
            let mut file = RecordFile::from_text(text).unwrap();
            let mut record = file.record(0);
            edit(&mut record);
            file.replace(0, record);
            String::from_utf8(file.to_bytes().unwrap()).unwrap()
        };
        assert_eq!(
            edited(&|record| record.set_tag("White", Some("B"))),
            text.replace("\"A\"", "\"B\"")
        );
        let added = edited(&|record| record.set_tag("Round", Some("3")));
        assert_eq!(
            added
                .replace("\r\n[Round \"3\"]", "")
                .replace(" [Round \"3\"]", ""),
            text
        );
        assert_ne!(added, text);
        let marked = edited(&|record| record.edit(|line| line.moves_mut()[3].nags_mut().push(1)));
        let (start, _) = text.split_once(") ").unwrap();
        assert!(
            marked.starts_with(start) && marked.contains('!'),
            "{marked}"
        );
    }
}

#[test]
fn a_new_last_move_fits_in_with_how_the_record_ends() {
    for (old, new) in [
        (" 1-0  {On time.}\n", " 2. d2-d3 1-0  {On time.}\n"),
        (
            " {Even.} * {Adjourned.}",
            " {Even.} 2. d2-d3 * {Adjourned.}",
        ),
        (" ; usual\n*\n", " ; usual\n2. d2-d3\n*\n"),
        (" ; usual\n", " ; usual\n2. d2-d3\n"),
        ("\n% usual\n*", "\n% usual\n2. d2-d3\n*"),
        (" 2.", " 2. d2-d3"),
    ] {
        let start = "[Game \"Bushi\"]\n1.e1:e3   e10:e8";
        let mut file = RecordFile::from_text(&[start, old].concat()).unwrap();
        let (mut record, end) = (file.record(0), kifu::MovePath::main_line(2));
        let play = record
            .position_at(&end)
            .unwrap()
            .read_play("d2-d3")
            .unwrap();
        record
            .enter(&end, &play, kifu::record::Placing::Next)
            .unwrap();
        file.replace(0, record);
        let text = String::from_utf8(file.to_bytes().unwrap()).unwrap();
        assert_eq!(text, [start, new].concat());
    }
}

#[test]
fn every_move_is_found_by_its_offset() {
    let text = "\u{feff}[Game \"Bushi\"] {é} 1. e1:e3 (%\n) (1. d2-d3 d9-d8 (1... e10:e8)) ({Words.}) (1. f2-f3) e10:e8 *\n\
                [GameType \"20\"] (1. 31-27) 1. 32-28 (1. 33-28) 19-23 *";
    let json = kifu("convert --to json", text).out;
    for text in [text, &json] {
        let (file, mut moves) = (RecordFile::from_text(text).unwrap(), 0);
        for index in 0..file.len() {
            for (path, span) in file.with_original(index, |record| record.move_spans()) {
                assert_eq!(
                    text[span.clone()].trim_matches('"'),
                    file.record(index).move_at(&path).unwrap().text()
                );
                assert_eq!(file.move_at(span.start + 2), Some((index, path.clone())));
                assert_eq!(file.span_of(index, &path), Some(span));
                moves += 1;
            }
        }
        assert_eq!((moves, file.move_at(4)), (10, None));
    }
}

#[test]
fn saving_a_file_with_comments_and_no_record_keeps_the_comments() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("notes.pdn");
    let notes = "{Games to enter:\r\nAnn - Ben}\r\n";
    std::fs::write(&path, notes).unwrap();
    let mut file = RecordFile::open(&path).unwrap();
    assert!(file.is_empty());
    file.save().unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), notes);

    file.push(GAMES[0].parse().unwrap());
    file.leave_out(0);
    file.save().unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), notes);
}
