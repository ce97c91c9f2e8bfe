//! Files as people really save them.

use crate::generate;
use crate::support::{Folder, check, codes, first_error, fixture, kifu, verdicts};
use encoding_rs::{IBM866, WINDOWS_1251, WINDOWS_1252};
use kifu::Game;
use std::io::Write;

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

fn zip(members: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in members {
        archive
            .start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The ways of saving a record that keep every character of it.
fn saved(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let wide =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let mut ways = vec![
        ("a byte-order mark", format!("\u{feff}{text}").into_bytes()),
        (
            "UTF-16LE",
            wide(&format!("\u{feff}{text}"), u16::to_le_bytes),
        ),
        (
            "UTF-16BE",
            wide(&format!("\u{feff}{text}"), u16::to_be_bytes),
        ),
        ("UTF-16 with no mark", wide(text, u16::to_le_bytes)),
        ("CRLF", text.replace('\n', "\r\n").into_bytes()),
        ("CR", text.replace('\n', "\r").into_bytes()),
        ("a DOS end mark", format!("{text}\x1a").into_bytes()),
        ("gzip", gzip(text)),
        (
            "zstd",
            ruzstd::encoding::compress_to_vec(
                text.as_bytes(),
                ruzstd::encoding::CompressionLevel::Fastest,
            ),
        ),
        ("zip", zip(&[("a.pdn", text)])),
    ];
    let encoded = [WINDOWS_1252, WINDOWS_1251, IBM866]
        .map(|encoding| (encoding.name(), encoding.encode(text)));
    ways.extend(
        encoded
            .into_iter()
            .filter(|(_, (.., lossy))| !lossy)
            .map(|(name, (bytes, ..))| (name, bytes.into_owned())),
    );
    ways
}

/// The ways of typing it.
fn typed(text: &str) -> Vec<(&'static str, String)> {
    let (tags, moves) = text.split_once("\n\n").unwrap();
    let in_moves = |change: &dyn Fn(&str) -> String| format!("{tags}\n\n{}", change(moves));
    vec![
        ("upper case", text.to_uppercase()),
        ("lower case", text.to_lowercase()),
        ("non-breaking spaces", text.replace(' ', "\u{a0}")),
        ("tabs", text.replace(' ', "\t")),
        ("dashes", text.replace('-', "–")),
        ("quotes", text.replace(" \"", " “").replace("\"]", "”]")),
        (
            "multiplication signs",
            in_moves(&|moves| moves.replace('x', "×")),
        ),
        (
            "Cyrillic letters",
            in_moves(&|moves| {
                moves
                    .replace('a', "а")
                    .replace('c', "с")
                    .replace('e', "е")
                    .replace('x', "х")
            }),
        ),
        (
            "a title",
            format!("Club championship 2024, rounds 1-3\n=====\n\n{text}"),
        ),
        (
            "no terminator",
            text.trim_end()
                .rsplit_once([' ', '\n'])
                .unwrap()
                .0
                .to_owned(),
        ),
        ("no tags", moves.to_owned()),
        ("one line", text.replace('\n', " ")),
        ("no space after numbers", text.replace(". ", ".")),
        ("blank lines", text.replace('\n', "\n\n")),
    ]
}

#[test]
fn however_a_record_is_saved_it_reads_like_the_clean_one() {
    for text in ["club.bushi", "english.pdn", "russian.pdn"]
        .map(fixture)
        .map(|text| text.replace("\"A\"", "\"René Müller\""))
    {
        for (way, bytes) in saved(&text) {
            assert_eq!(
                kifu("fmt", &bytes).exits(0).out,
                kifu("fmt", &text).out,
                "{way}"
            );
        }
        let clean = check(&text);
        assert_eq!(clean[0]["valid"], true);
        for (way, text) in typed(&text) {
            assert_eq!(verdicts(&check(&text)), verdicts(&clean), "{way}: {text}");
        }
    }
}

#[test]
fn one_bad_byte_does_not_garble_the_other_records() {
    let russian = fixture("russian.pdn");
    let records = check(
        [
            russian.as_bytes(),
            b"[Event \"Caf\xe9\"]\n1. c3-d4 *\n",
            russian.as_bytes(),
        ]
        .concat(),
    );
    assert_eq!(
        records
            .iter()
            .map(|record| record["tags"]["Event"].as_str().unwrap())
            .collect::<Vec<_>>(),
        ["Образец", "Café", "Образец"]
    );
}

#[test]
fn leniency_never_hides_a_mistyped_move() {
    let draughts = [
        "32-2B", "32-", "3228", "-28", "32--28", "32_28", "3Z-28", "32-28-", "32,28", "32.28",
        "32 28",
    ]
    .map(|turn| ("20", turn));
    for (game, turn) in draughts
        .into_iter()
        .chain(["e3-e", "e3", "e-3d4", "3-d4", "ee-d4"].map(|turn| ("25", turn)))
    {
        let records = check(format!("[GameType \"{game}\"]\n1. {turn} 19-23 2. 33-29 *"));
        let fault = first_error(&records[0]);
        assert_eq!(
            (&fault["code"], &fault["line"], records.len()),
            (&"syntax".into(), &2.into(), 1),
            "{turn}"
        );
    }
}

#[test]
fn no_slip_of_one_character_makes_a_move_vanish() {
    let bushi = "[Game \"Bushi\"] [FEN \"1M2g5/10/10/10/2P7/3m6/3p6/2g7/10/10 b\"]";
    let turns = [
        (bushi, "e10-off"),
        (bushi, "c3:e5:c5xc7+e10-off"),
        ("[GameType \"21\"]", "9-13"),
        ("[GameType \"25\"]", "c3-d4"),
    ];
    for (head, turn) in turns {
        let typos = [
            "", "0", "7", "c", "o", "x", "z", "O", "-", ":", "+", "_", ".", ",", " ",
        ];
        let edits = (0..turn.len()).flat_map(|at| [(at, at), (at, at + 1)]);
        let slips: Vec<_> = edits
            .flat_map(|(from, to)| typos.map(|typo| [&turn[..from], typo, &turn[to..]].concat()))
            .collect();
        let records = check(
            slips
                .iter()
                .map(|slip| format!("{head}\n1. {slip} *\n"))
                .collect::<String>(),
        );
        assert_eq!(records.len(), slips.len());
        let right = &check(format!("{head} {turn} *"))[0]["final"];
        for (record, slip) in records
            .iter()
            .zip(&slips)
            .filter(|(record, _)| record["valid"] == true)
        {
            let is_another_move =
                record["plies"] == 1 && !record["diagnostics"].to_string().contains("-text");
            assert!(record["final"] == *right || is_another_move, "{slip}");
        }
    }
}

#[test]
fn no_word_bracket_or_result_swallows_a_move() {
    let cases = [
        ("32-28 [bad move} 19-23 2. 28x19", "unclosed"),
        ("32-28 [19-23 2. 28x19\n", "unclosed"),
        ("32-28 (1. 31 27) 19-23", "syntax"),
        ("32-28 Resigns19-23", "syntax"),
        ("32-28Resigns19-23", "syntax"),
        ("32-28 １９-２Ｂ", "syntax"),
        ("32-28 1-0 2. 28x19", "syntax"),
        ("2-0 19-23 2. 28x19", "syntax"),
    ];
    for (moves, code) in cases {
        let records = check(format!("[GameType \"20\"]\n1. {moves} *"));
        assert_eq!(
            (first_error(&records[0])["code"].as_str(), records.len()),
            (Some(code), 1),
            "{moves}"
        );
    }
}

#[test]
fn words_in_the_place_of_the_moves_leave_the_record_its_result() {
    let records = check(
        "[White \"A\"]\n\nNot played 0-1\n\n[White \"B\"]\n\nA title with a score, 1-0\n1. 11-15 1-0",
    );
    let found: Vec<_> = records
        .iter()
        .map(|record| (record["result"].as_str(), record["plies"].as_u64()))
        .collect();
    assert_eq!(found, [(Some("0-1"), Some(0)), (Some("1-0"), Some(1))]);
}

#[test]
fn half_typed_moves_do_not_make_a_file_chess() {
    for text in [
        "[Game \"Bushi\"] 1. e1;e3 d9;d8 *",
        "1. c3-d4 b6-c5 2. d4;b6 *",
    ] {
        kifu("check", text).exits(1).says("error[syntax]");
    }
}

#[test]
fn a_comment_may_stand_on_either_side_of_the_plus() {
    let clean = fixture("club.bushi");
    let commented = clean.replace("d6xf8+f3-f4", "d6xf8 {a} + {b} f3-f4");
    assert_eq!(
        kifu("fmt", commented).out,
        kifu("fmt", clean.replace("+f3-f4", "+f3-f4 {a} {b}")).out
    );
    for slip in ["+ff", "+e10-offf", "+e10aoff"] {
        kifu("check", clean.replace("+f3-f4", slip))
            .exits(1)
            .says("error[syntax]");
    }
}

#[test]
fn a_tag_with_a_sign_after_its_name_has_its_plain_value() {
    let records = check("[Event: \"a\"]\n[Site=\"b\"]\n[White Player \"c\"]\n1. 32-28 *");
    assert_eq!(
        records[0]["tags"],
        serde_json::json!({"Event": "a", "Site": "b", "White Player": "c"})
    );
}

#[test]
fn something_left_open_spoils_only_its_own_record() {
    for (open, column) in [
        ("1. 32-28 {open 19-23 *", 10),
        ("1. 32-28 (1. 31-27 19-23 *", 10),
        ("[Site \"open\n1. 32-28 *", 1),
    ] {
        let records = check(format!(
            "[Event \"First\"]\n{open}\n\n{}",
            fixture("international.pdn")
        ));
        let fault = first_error(&records[0]);
        assert_eq!(
            [&fault["code"], &fault["line"], &fault["column"]],
            [&"unclosed".into(), &serde_json::json!(2), &column.into()],
            "{open}"
        );
        assert_eq!(
            verdicts(&records[1..]),
            verdicts(&check(fixture("international.pdn"))),
            "{open}"
        );
    }
}

#[test]
fn unnumbered_moves_with_much_prose_are_no_heading() {
    let records = check(
        "[Event \"A\"]\n9-13 22-18 (Many more words than there are moves in this line.) 11-16\n[Event \"B\"]\n11-15 *",
    );
    assert_eq!(
        records
            .iter()
            .map(|record| record["plies"].as_u64().unwrap())
            .collect::<Vec<_>>(),
        [3, 1]
    );
}

#[test]
fn a_set_up_in_mid_game_is_read_in_every_game() {
    let records = check(
        "[Game \"Bushi\"] 1. e1:e3 /FEN \"1M8/10/10/10/6m3/10/5p4/4g5/10/10 b\"/ e3:g5:g7 *\n[GameType \"20\"] 1. 32-28 /FEN \"B:W28:B19\"/ 19-24 *",
    );
    assert_eq!(
        [&records[0]["final"], &records[1]["final"]],
        ["1M8/10/10/6g3/6m3/10/5p4/10/10/10 w", "W:W28:B24"]
    );
}

#[test]
fn the_moves_tell_the_game() {
    // The others play like one of these for too long, or for ever.
    let distinct = [
        "english",
        "international",
        "russian",
        "italian",
        "pool",
        "spanish",
        "canadian",
        "czech",
        "turkish",
        "thai",
        "frisian",
        "spantsiretti",
        "frysk",
        "bushi",
    ];
    let mut rng = fastrand::Rng::with_seed(3);
    for name in distinct {
        let game = Game::named(name).unwrap();
        let text: String = (0..5)
            .map(|_| generate::line(game.start(), 70, &mut rng).join(" ") + " *\n")
            .collect();
        for record in check(text) {
            assert_eq!(
                (&record["game"], codes(&record, "warning")),
                (&name.into(), vec!["assumed-game".to_owned()])
            );
        }
    }
}

#[test]
fn one_typo_does_not_tip_a_record_into_another_variant() {
    // A man captures backwards, as it may in pool.
    let slip = "1. 11-15 22-18 2. 15x22 25x18 3. 10-14 18-15 4. 7-11 29-25 5. 11x18 24-20 6. 18-22 25x9 *\n";
    let english = fixture("english.pdn").replace("[GameType \"21\"]\n", "");
    let text = format!(
        "{english}1. 9-14 22-17 2. 14-18 23x14 3. 5-9 14x5 4. 10-14 17x10 5. 7x14 26-22 6. 14-18 22-17 7. 18-14 *\n{slip}"
    );
    assert!(check(text).iter().all(|record| record["game"] == "english"));
}

#[test]
fn a_lone_game_is_told_in_spite_of_a_slip_in_its_second_move() {
    for name in ["italian", "russian", "frisian", "spanish"] {
        let record = crate::generate::record(
            kifu::Game::named(name).unwrap(),
            80,
            &mut fastrand::Rng::with_seed(1),
        );
        let mut moves: Vec<_> = record
            .main_line()
            .moves()
            .iter()
            .map(|turn| turn.text())
            .collect();
        moves.insert(1, moves[1]);
        assert_eq!(check(moves.join(" "))[0]["game"], name);
    }
}

#[test]
fn a_wrong_tag_names_the_game_that_fits() {
    let records = check(fixture("russian.pdn").replace("\"25\"", "\"20\""));
    let best = &first_error(&records[0])["suggestions"][0];
    assert!(
        best["kind"] == "game" && best["message"].as_str().unwrap().contains("russian"),
        "{best}"
    );
    assert_eq!(
        kifu(
            "check --game russian --format json",
            fixture("russian.pdn").replace("\"25\"", "\"20\"")
        )
        .exits(0)
        .lines()[0]["plies"],
        30
    );
}

#[test]
fn the_long_game_type_says_who_starts() {
    assert_eq!(
        check("[GameType \"23,W,8,8,A0,0\"] 1. c3-d4 *")[0]["valid"],
        true
    );
    assert_eq!(check("[GameType \"23\"] 1. c3-d4 *")[0]["valid"], false);
}

#[test]
fn folders_are_walked_in_name_order() {
    let (folder, game) = (Folder::new(), "1. 32-28 *\n");
    folder
        .put("d/b.PDN", game)
        .put("d/a.pdn.gz", gzip(game))
        .put("d/.hidden/c.pdn", game)
        .put("d/notes.txt", game);
    folder.put(
        "d/c/z.zip",
        zip(&[
            ("y.pdn", game),
            ("x.bushi", "1. e1:e3 *"),
            ("readme.txt", "hello"),
        ]),
    );
    let records = folder.kifu("check --format json d").exits(0).lines();
    let files: Vec<_> = records
        .iter()
        .map(|record| record["file"].as_str().unwrap())
        .collect();
    assert_eq!(
        files,
        [
            "d/a.pdn.gz",
            "d/b.PDN",
            "d/c/z.zip!x.bushi",
            "d/c/z.zip!y.pdn"
        ]
    );
}

#[test]
fn a_packed_file_that_was_cut_off_says_so() {
    let bytes = gzip(&fixture("english.pdn").repeat(50));
    kifu("check", &bytes[..bytes.len() - 20])
        .exits(2)
        .says("cut off");
}

#[test]
fn moves_that_have_run_together_are_no_date() {
    for glued in [
        "11-1522-18",
        "10-1420-24",
        "32-2819-23",
        "37-32-1014",
        "1115-22-18",
        "9-13-2218",
    ] {
        for text in [
            format!("1. {glued} 2. 15x22 *"),
            format!("1. 9-14 24-20 2. {glued} *"),
        ] {
            assert_eq!(
                first_error(&check(format!("[GameType \"21\"] {text}"))[0])["code"],
                "syntax",
                "{text}"
            );
        }
    }
    for date in ["12.03.1998", "1998-03-12", "3/25/2001", "1998.00.00"] {
        assert_eq!(
            check(format!("[GameType \"21\"] 1. 9-14 {date} 24-20 *"))[0]["plies"],
            2,
            "{date}"
        );
    }
}

#[test]
fn a_star_or_a_dot_within_a_move_is_one_slip_and_is_kept() {
    for slip in ["28*19", "28*x19", "2*x19", "*x19", "28*19*10", "28.19"] {
        let text =
            format!("[GameType \"20\"]\n\n1. 32-28 19-23 2. {slip} 14x23 3. 37-32 10-14 *\n");
        let records = check(&text);
        assert_eq!(
            (codes(&records[0], "error"), records.len()),
            (vec!["syntax".to_owned()], 1),
            "{slip}"
        );
        assert_eq!(kifu("fmt", &text).out, text.replace("14x23", "2... 14x23"));
    }
    let dotted = "[GameType \"20\"]\n\n1. 32.28 19.23 2. 28.19 14.23 *\n";
    assert!(
        kifu("fmt", dotted)
            .out
            .contains("1. 32.28 1... 19.23 2. 28.19 2... 14.23 *")
    );
    assert_eq!(check("[GameType \"20\"] 1. 32-28 *1. 31-27 *").len(), 2);
}

#[test]
fn a_second_pair_of_players_and_a_mistyped_result_are_pointed_out() {
    let warnings = |tags: &str| {
        codes(
            &check(format!("[GameType \"20\"] {tags} 1. 32-28 *"))[0],
            "warning",
        )
    };
    assert_eq!(
        warnings("[White \"A\"] [Black \"B\"]\n[White \"A\"] [Black \"C\"]"),
        ["tag-differs"]
    );
    assert_eq!(warnings("[Result \"2-O\"]"), ["unknown-result"]);
    for tags in [
        "[White \"A\"] [White \"B\"] [Black \"C\"]",
        "[Result \"4-6\"]",
        "[Result \"?\"]",
    ] {
        assert!(warnings(tags).is_empty(), "{tags}");
    }
}
