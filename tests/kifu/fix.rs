use crate::generate;
use crate::support::{Folder, check, first_error, fixture, kifu};
use encoding_rs::WINDOWS_1251;
use fastrand::Rng;
use kifu::Game;

/// The file after `fix -w --no-trace`.
fn fixed(text: &str, code: i32) -> String {
    let folder = Folder::with("a.pdn", text);
    folder.kifu("fix -w --no-trace a.pdn").exits(code);
    folder.text("a.pdn")
}

#[test]
fn each_kind_of_slip_is_undone_to_the_byte() {
    let english = [
        ("26-22 4.", "26-23 4."),
        ("17x10", "17x1O"),
        ("15-18", "15-8"),
        ("15-18", "1518"),
        ("15-18", "15 18"),
        ("15-18", "15-188"),
        ("15-18", "51-18"),
        ("15-18", "18-15"),
        ("24-20", "9-13"),
        ("15-18 22x15", "15-1822x15"),
        ("15-18 22x15", "22x15 15-18"),
        ("15-18 22x15", "15-18"),
        ("15-18 22x15", "22x15"),
        ("15-18 22x15", "15-18 15-18 22x15"),
        ("4. 15-18 22x15 ", ""),
        (
            "2. 11-15 17x10 3. 7x14 26-22 4. 15-18 22x15 5. 12-16 31-26",
            "2. 11-55 17x10 3. 7x14 26-22 4. 15-18 22x15 5. 12-16 31-2",
        ),
    ];
    let bushi = [
        ("d6xf8+f3-f4", "d6xf8 f3-f4"),
        ("e8:e6", "e8:r6"),
        ("e3-e4", "ee-e4"),
        ("d1:f3", "d1:d3"),
    ];
    for (name, slips) in [("english.pdn", &english[..]), ("club.bushi", &bushi)] {
        let clean = fixture(name);
        for (right, wrong) in slips {
            assert!(clean.contains(right));
            assert_eq!(fixed(&clean.replacen(right, wrong, 1), 0), clean, "{wrong}");
        }
    }
}

#[test]
fn numbers_that_a_lost_move_shifted_are_put_right() {
    let shifted = "[GameType \"21\"]\n1. 10-14 22-17 2. 11-15 7x14 3. 26-22 15-18 4. 22x15 12-16 5. 31-26 2-7 6. 26-22 8-11 7. 15x8 *";
    let right = "[GameType \"21\"]\n1. 10-14 22-17 2. 11-15 17x10 3. 7x14 26-22 4. 15-18 22x15 5. 12-16 31-26 6. 2-7 26-22 7. 8-11 15x8 *";
    assert_eq!(fixed(shifted, 0), right);
}

#[test]
fn the_patch_applies_and_equals_what_write_makes() {
    let text = fixture("russian.pdn")
        .replace("d4:f6", "d4:f5!")
        .replace('\n', "\r\n");
    let bytes = WINDOWS_1251.encode(&text).0;
    let folder = Folder::with("a b.pdn", &bytes);
    folder.put("c.pdn", &bytes).kifu("fix -w c.pdn").exits(0);
    assert_eq!(
        folder.bytes("c.pdn"),
        *WINDOWS_1251
            .encode(&text.replace("d4:f5!", "d4:f6! {[%was d4:f5]}"))
            .0
    );
    folder
        .shell("kifu fix 'a b.pdn' > patch; test $? = 1 && git apply --whitespace=nowarn patch")
        .exits(0);
    assert_eq!(folder.bytes("a b.pdn"), folder.bytes("c.pdn"));
}

#[test]
fn a_slip_in_a_variation_is_mended_there() {
    let clean = fixture("international.pdn");
    assert_eq!(
        fixed(
            &clean
                .replace("30-25 {", "30-52 {")
                .replace("37-32??", "37-332??"),
            0
        ),
        clean
    );
}

#[test]
fn what_is_not_clear_is_left_alone() {
    let two_readings = fixture("slip.pdn")
        .replace("49-44", "49-43")
        .replace("6-11", "7-11");
    let other_variant = fixture("russian.pdn").replace("\"25\"", "\"26\"");
    let other_rule =
        "[Game \"Bushi\"] [FEN \"1M8/10/10/10/10/10/10/4P5/4g5/10 b\"] 1. e2xe4 b10-b9 2. e4xe2 b9-b8 *".to_owned();
    let nonsense = "[GameType \"20\"] 1. 1-2 3-4 2. 5-6 7-8 3. 9-10 11-12 *".to_owned();
    for text in [&two_readings, &other_variant, &other_rule, &nonsense] {
        assert_eq!(fixed(text, 1), *text);
    }
    kifu("fix", &two_readings)
        .exits(1)
        .says("`6-11`")
        .says("`1-7`");
    assert_eq!(
        first_error(&check(&other_rule)[0])["suggestions"][0]["kind"],
        "rule"
    );
    assert_eq!(kifu("fix", fixture("english.pdn")).exits(0).out, "");
}

#[test]
fn interactive_makes_the_repair_that_is_chosen() {
    let text = fixture("slip.pdn")
        .replace("49-44", "49-43")
        .replace("6-11", "7-11");
    for (answer, expected, code) in [
        ("2\n", text.replace("1-6", "1-7 {[%was 1-6]}"), 0),
        ("n\n", text.clone(), 1),
        ("", text.clone(), 1),
    ] {
        let folder = Folder::with("a.pdn", &text);
        folder.feed("fix -i a.pdn", answer).exits(code);
        assert_eq!(folder.text("a.pdn"), expected);
    }
}

#[test]
fn json_stays_json() {
    let folder = Folder::with(
        "a.jsonl",
        kifu("convert --to jsonl", fixture("slip.pdn")).out,
    );
    folder.kifu("fix -w a.jsonl").exits(0);
    let record: serde_json::Value = serde_json::from_str(&folder.text("a.jsonl")).unwrap();
    assert_eq!(
        [
            &record["moves"][26]["text"],
            &record["moves"][26]["commands"]["was"]
        ],
        ["49-43", "49-44"]
    );
}

#[test]
fn moves_after_an_early_result_are_not_taken_for_a_slip() {
    let text = "1. 32-28 19-23 2. 28x19 1-0\n14x23 1-0\n";
    let tail = first_error(&check(text)[1]).clone();
    assert!(
        tail["notes"]
            .to_string()
            .contains("the end of the one before")
            && tail["suggestions"][0].is_null()
    );
    assert_eq!(fixed(text, 1), text);
}

#[test]
fn a_repair_is_spelled_like_the_moves_around_it() {
    for (name, right, wrong) in [
        ("russian.pdn", "a5-b6", "a5-6"),
        ("club.bushi", "e10:e8", "ee10:e8"),
    ] {
        assert_eq!(
            fixed(&fixture(name).replace(right, wrong), 0),
            fixture(name)
        );
    }
}

#[test]
fn a_bonus_that_was_left_out_is_suggested() {
    let record = &check(
        fixture("club.bushi")
            .replace("+f3-f4", "")
            .replace("f4-f5 f6xf4", "f4-f5 d6-d5"),
    )[0];
    assert!(
        first_error(record)["suggestions"]
            .to_string()
            .contains("d6xf8+f3-f4"),
        "{record}"
    );
}

#[test]
fn a_move_that_was_left_out_goes_before_its_own_variation() {
    let clean = fixture("slip.pdn")
        .replace("49-44", "49-43")
        .replace("13-18", "13-18 (11... 13-19)");
    assert_eq!(fixed(&clean.replace("13-18 ", ""), 0), clean);
}

#[test]
fn a_swap_that_would_part_a_move_from_its_annotation_is_only_offered() {
    let swapped = |note: &str| {
        fixture("english.pdn").replacen("15-18 22x15", &format!("22x15{note} 15-18"), 1)
    };
    for note in ["!", " $14", " {Forced.}"] {
        assert_eq!(fixed(&swapped(note), 1), swapped(note));
        kifu("check", swapped(note)).says("swapped");
    }
    assert!(fixed(&swapped(" {[%clk 1:00]}"), 0).contains("15-18 {[%clk 1:00]} 22x15"));
}

#[test]
fn a_spoilt_mark_becomes_the_one_that_the_record_uses() {
    let cases = [
        (fixture("russian.pdn"), &["d4:f6"][..]),
        (fixture("russian.pdn").replace(':', "x"), &["d4xf6"]),
        (fixture("english.pdn"), &["17x10", "22x15"]),
        (fixture("club.bushi"), &["e8:e6", "d6xf8"]),
    ];
    for ((clean, moves), slip) in cases
        .iter()
        .flat_map(|case| [(case, "_"), (case, "*")])
        .chain([(&cases[0], " ")])
    {
        let spoil =
            |text: String, right: &&str| text.replacen(right, &right.replace([':', 'x'], slip), 1);
        let spoilt = moves.iter().fold(clean.clone(), spoil);
        assert!(spoilt != *clean);
        assert_eq!(fixed(&spoilt, 0), *clean);
    }
}

#[test]
fn the_patch_applies_however_the_path_is_spelled() {
    for path in [".", "./d/a.pdn", "d//a.pdn", "d/./a.pdn", "./d/"] {
        let folder = Folder::new();
        folder.shell("mkdir d").exits(0);
        folder.put("d/a.pdn", fixture("slip.pdn"));
        folder
            .shell(&format!("kifu fix --no-trace {path} | git apply -p0"))
            .exits(0);
        assert_eq!(
            folder.text("d/a.pdn"),
            fixture("slip.pdn").replace("49-44", "49-43"),
            "{path}"
        );
    }
}

const ENDING: &str = "[GameType \"20\"]\n[FEN \"W:W31-33,37,K46:B10,12,14,18,19:H0:F1\"]\n\
    1. 32-28 19-23 2. 28x19 14x23 3. 46-41 12-17 4. 41-47 17-21 5. 31-27 21x41 6. 47x15 23-28 7. 33x22 *\n";
const RACE: &str = "[Game \"Bushi\"]\n[FEN \"10/10/4G5/4P5/10/10/4m5/4g5/10/10 b\"]\n\
    1. e3:e5 e8:e6 2. e4-d5 e6xe4 3. d5-d6 e7-e6 4. e5xe7 e4-e3 *\n";

#[test]
fn a_slip_in_a_setup_is_mended_there() {
    let slips = [
        (ENDING, "14,18", "13,18"),
        (ENDING, "K46", "46"),
        (ENDING, "W:W", "B:W"),
        (RACE, "10/4m5", "3m6/10"),
        (RACE, "4g5", "4G5"),
        (RACE, "10 b", "10 w"),
    ];
    for (clean, right, wrong) in slips {
        kifu("check", clean).exits(0);
        assert_eq!(fixed(&clean.replace(right, wrong), 0), clean, "{wrong}");
    }
    let midway = ENDING
        .replace("[FEN", "1. 33-29 17-22 /FEN")
        .replace("F1\"]", "F1\"/");
    assert_eq!(fixed(&midway.replace("14,18", "13,18"), 0), midway);
}

#[test]
fn a_mended_setup_leaves_a_trace_and_can_be_json() {
    let spoilt = ENDING.replace("14,18", "13,18");
    let folder = Folder::with("a.pdn", &spoilt);
    folder.put("a.jsonl", kifu("convert --to jsonl", &spoilt).out);
    folder
        .kifu("fix -w a.pdn a.jsonl")
        .exits(0)
        .says("the set-up's black man on 14 instead of 13");
    let trace = "\n{[%was FEN W:W31-33,37,K46:B10,12,13,18,19:H0:F1]} 1. ";
    assert_eq!(folder.text("a.pdn"), ENDING.replace("\n1. ", trace));
    assert_eq!(
        check(folder.text("a.jsonl"))[0]["final"],
        check(ENDING)[0]["final"]
    );
}

#[test]
fn a_move_is_not_rewritten_where_the_setup_may_be_wrong() {
    let draughts =
        "[GameType \"20\"] [FEN \"W:W33:B1\"] 1. 32-28 1-6 2. 28-23 6-11 3. 23-19 11-16 *";
    let variation =
        "[GameType \"20\"] [FEN \"W:W33,50:B1\"] 1. 50-45 1-6 2. 45-40 (2. 32-28 6-11 3. 28-23) *";
    let bushi = "[Game \"Bushi\"] [FEN \"10/4G5/10/10/10/10/10/3g6/10/10 b\"] 1. e3-e4 e9-e8 2. e4-e5 e8-e7 *";
    for text in [draughts, variation, bushi] {
        assert_eq!(fixed(text, 1), text);
        kifu("check", text).says("the set-up's").says("'s move ");
    }
}

#[test]
fn two_slips_in_a_setup_are_not_taken_for_two_in_the_moves() {
    let moves = "1. e3-e4 e9-e8 2. h3-h4 e8-e7 3. e4-e5 e7-d7 4. h4-h5 d7-c7 5. h5-h6 c7-b7 *";
    let text = format!("[Game \"Bushi\"] [FEN \"10/4G5/10/10/10/10/10/3g4m1/10/10 b\"] {moves}");
    assert_eq!(fixed(&text, 1), text);
}

#[test]
fn a_missed_capture_is_offered_a_setup_and_never_rewritten() {
    let plain_move =
        "[GameType \"20\"]\n1. 32-28 19-23 2. 37-32! 23-29 3. 33x24 20x29 4. 34x23 18x29 *\n";
    let twice =
        "[GameType \"20\"]\n1. 32-28 19-23 2. 31-27 17-21 3. 36-31 23-29 4. 33x24 20x29 *\n";
    let lesser = "[GameType \"20\"] [FEN \"W:W32,35:B1,19,27,30\"] 1. 32x21 1-6 2. 35x13 6-11 *\n";
    let cut_short = "[GameType \"21\"] [FEN \"B:W14,23,32:B9\"] 1. 9x18 23x14 *\n";
    for text in [plain_move, twice, lesser, cut_short] {
        assert_eq!(fixed(text, 1), text);
        let record = &check(text)[0];
        let suggestions = first_error(record)["suggestions"].as_array().unwrap();
        let mut repairs = suggestions.iter().filter(|it| it["kind"] == "edit");
        let rank = repairs
            .position(|it| it["message"].as_str().unwrap().contains("and stood"))
            .unwrap();
        let folder = Folder::with("a.pdn", text);
        folder
            .feed("fix -i --no-trace a.pdn", format!("{}\n", rank + 1))
            .exits(0)
            .says("/FEN");
        folder.kifu("check --strict a.pdn").exits(0);
        assert!(
            folder
                .text("a.pdn")
                .contains(" was played, and stood.} /FEN \"")
        );
    }
}

#[test]
fn a_move_is_put_in_or_taken_out_only_if_later_moves_bear_it_out() {
    let english = |moves| format!("[GameType \"21\"] 1. 10-14 22-17 2. 11-15 {moves} *");
    let bushi = fixture("club.bushi").replace("f6xf4", "f6xf4 f6xf4");
    for text in [english("7x14"), english("17x10 3. 7x14 7x14"), bushi] {
        assert_eq!(fixed(&text, 1), text);
    }
    assert_eq!(
        fixed(&english("3. 7x14 26-22 4. 15-18"), 0),
        english("17x10 3. 7x14 26-22 4. 15-18")
    );
}

/// Twelve random games, whose moves `spoil` has changed.
fn games(name: &str, tags: &str, spoil: impl Fn(&mut Vec<String>)) -> String {
    let mut rng = Rng::with_seed(11);
    let record = |_| {
        let mut moves = generate::line(Game::named(name).unwrap().start(), 16, &mut rng);
        spoil(&mut moves);
        format!("[Event \"?\"]\n{tags}\n{} *\n\n", moves.join(" "))
    };
    (0..12).map(record).collect()
}

fn renumber(moves: &mut [String], new: impl Fn(u8) -> u8) {
    for turn in moves {
        let runs = turn
            .as_bytes()
            .chunk_by(|one, other| one.is_ascii_digit() == other.is_ascii_digit());
        let runs = runs.map(|run| str::from_utf8(run).unwrap());
        *turn = runs
            .map(|run| {
                run.parse()
                    .map_or(run.to_owned(), |number| new(number).to_string())
            })
            .collect();
    }
}

#[test]
fn a_file_that_fails_as_a_whole_is_told_so_once_and_left_alone() {
    let (english, bushi) = ("[GameType \"21\"]", "[Game \"Bushi\"]");
    let files = [
        (
            games("english", "", |moves| renumber(moves, |square| square - 1)),
            "numbered in another way",
        ),
        (
            games("english", english, |moves| {
                renumber(moves, |square| 33 - square)
            }),
            "under first=white",
        ),
        (
            games("bushi", bushi, |moves| renumber(moves, |rank| 11 - rank)),
            "under first=white",
        ),
        (
            games("international", "[GameType \"20\"]", |moves| {
                renumber(moves, |square| 51 - square)
            }),
            "records tried fail",
        ),
        (
            games("international", english, |_| {}),
            "`--game international`",
        ),
        (games("bushi", english, |_| {}), "`--game bushi`"),
    ];
    for (text, reason) in files {
        let run = kifu("check", &text).exits(1).says(reason);
        assert_eq!(
            [
                run.out.matches("error[").count(),
                run.err.matches(reason).count()
            ],
            [1, 1]
        );
        let records = check(&text);
        assert_eq!(records.len(), 12);
        assert!(
            records
                .iter()
                .map(first_error)
                .all(|fault| fault.is_object() && fault["suggestions"][0].is_null())
        );
        let folder = Folder::with("a.pdn", &text);
        folder
            .kifu("fix -w a.pdn")
            .exits(1)
            .says("left as it is")
            .says(reason);
        assert_eq!(folder.text("a.pdn"), text);
    }
}

#[test]
fn a_file_with_a_slip_in_every_record_is_mended() {
    for (name, tag) in [
        ("english", "[GameType \"21\"]"),
        ("bushi", "[Game \"Bushi\"]"),
    ] {
        let spoilt = games(name, tag, |moves| moves.insert(2, moves[2].clone()));
        assert_eq!(fixed(&spoilt, 0), games(name, tag, |_| {}));
    }
}

#[test]
fn a_setup_that_a_slip_made_unreadable_is_mended() {
    let slips = [
        (ENDING, "14,18", "74,18"),
        (ENDING, "10,12", "10,32"),
        (ENDING, "14,18", "12,18"),
        (ENDING, "14,18", "1418"),
        (ENDING, "14,18", "l4,18"),
        (RACE, "4m5", "5m5"),
        (RACE, "4m5/4g5", "4m54g5"),
    ];
    for (clean, right, wrong) in slips {
        assert_eq!(fixed(&clean.replace(right, wrong), 0), clean, "{wrong}");
    }
    kifu("check", ENDING.replace("31-33", "31-32")).says("with `W31-33` for the set-up's `W31-32`");
    kifu("check", ENDING.replace("14,18", "74,18"))
        .says("with `14` for the set-up's `74`, all 13 plies after it are legal");
    let midway = ENDING
        .replace("[FEN", "1. 33-29 17-22 /FEN")
        .replace("F1\"]", "F1\"/");
    assert_eq!(fixed(&midway.replace("14,18", "74,18"), 0), midway);
}

#[test]
fn a_piece_that_no_move_locates_is_not_guessed() {
    let draughts = "[GameType \"20\"] [FEN \"W:W32,K97:B1\"] 1. 32-28 1-6 2. 28-23 6-11 *";
    let bushi = RACE.replace("\"10/", "\"3P5/");
    for text in [draughts, &bushi] {
        assert_eq!(fixed(text, 1), text);
        kifu("check", text).says("for the set-up's");
    }
}

#[test]
fn a_variation_tells_which_setup_was_meant() {
    let problem = |square: &str, variation: &str| {
        format!(
            "[GameType \"20\"] [FEN \"W:W{square}:B1\"] 1. 32-28 1-6 2. 28-23 {variation} 6-11 *"
        )
    };
    for wrong in ["32,97", "32,K97"] {
        assert_eq!(fixed(&problem(wrong, ""), 1), problem(wrong, ""));
    }
    let variation = "(2. 47-42)";
    assert_eq!(
        fixed(&problem("32,97", variation), 0),
        problem("32,47", variation)
    );
    // The main line lets the man on 32 come from 31 or from 33, and the variation needs one of
    // them.
    for (variation, spare, needed) in [("(2. 31-27)", "33", "31"), ("(2. 33-29)", "31", "33")] {
        let run = kifu("check", problem("31,33", variation)).says(&format!(
            "with the set-up's white man on 32 instead of {spare}"
        ));
        assert!(!run.out.contains(&format!("instead of {needed}")));
    }
}

#[test]
fn a_result_from_the_wrong_side_is_turned_round() {
    let draughts = "[GameType \"20\"] [FEN \"W:W32:B28\"] [Result \"0-2\"]\n1. 32x23 0-2\n";
    let bushi = "[Game \"Bushi\"] [FEN \"4g5/10/10/10/4G5/10/10/10/10/10 b\"] [Result \"0-1\"]\n\
        1. e10-off 0-1\n";
    for (text, wrong, right) in [(draughts, "0-2", "2-0"), (bushi, "0-1", "1-0")] {
        let folder = Folder::with("a.pdn", text);
        folder.put("a.jsonl", kifu("convert --to jsonl", text).out);
        folder.kifu("fix -w a.pdn a.jsonl").exits(0);
        folder.kifu("check a.pdn a.jsonl").exits(0);
        let traced = format!(" {{[%was Result {wrong}]}} {right}\n");
        let mended = text.replace(wrong, right);
        assert_eq!(
            folder.text("a.pdn"),
            mended.replace(&format!(" {right}\n"), &traced)
        );
        let open = |text: &str, result| text.replace(&format!(" {result}\n"), " *\n");
        assert_eq!(fixed(&open(text, wrong), 0), open(&mended, right));

        let drawn = text.replace(wrong, "1/2-1/2");
        assert_eq!(fixed(&drawn, 1), drawn);
        kifu("check", drawn).says(&format!("with `{right}` for the result `1/2-1/2`"));
    }
}

#[test]
fn suggestions_and_traces_stand_alone() {
    let english = fixture("english.pdn");
    let slips = [
        (
            english.replacen("15-18", "15-81", 1),
            "with `15-18` for `15-81` at Black's move 4",
        ),
        (
            fixture("club.bushi").replace("e8:e6", "e8:r6"),
            "with `e8:e6` for `e8:r6` at White's move",
        ),
        (
            "[GameType \"21\"] 10-14 22-17 11-15 7x14 26-22 15-18 22x15 *".to_owned(),
            "with `17x10` inserted at White's move 2, before `7x14`",
        ),
    ];
    for (text, message) in &slips {
        kifu("check --format short", text).says(message);
    }
    kifu("fix", &slips[2].0).says("17x10 {[%was inserted]} ");
}

#[test]
fn a_jump_over_two_adjacent_pieces_says_so() {
    kifu(
        "check",
        "[GameType \"20\"] [FEN \"W:W32:B23,28\"] 1. 32x19 *",
    )
    .says("can't jump two adjacent pieces at once, the man on 28 and the man on 23");
    kifu(
        "check",
        "[Game \"Bushi\"] [FEN \"10/10/10/10/10/4P5/4P5/4g5/10/10 b\"] 1. e3xe6 *",
    )
    .says("can't jump two adjacent pieces at once, on e4 and e5");
}

#[test]
fn one_move_does_not_outweigh_the_tag_that_names_the_game() {
    let text = "[GameType \"25\"] 1. a3-a4 *";
    assert!(!kifu("check", text).exits(1).out.contains("Turkish"));
    assert_eq!(fixed(text, 1), text);
    let record = &check("[GameType \"25\"] 1. a3-a4 h6-h5 2. b3-b4 g6-g5 *")[0];
    assert_eq!(first_error(record)["suggestions"][0]["kind"], "game");
}
