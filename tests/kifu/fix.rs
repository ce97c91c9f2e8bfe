use crate::support::{Folder, check, first_error, fixture, kifu};
use encoding_rs::WINDOWS_1251;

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
    let bushi = [("d6xf8+f3-f4", "d6xf8 f3-f4"), ("e8:e6", "e8:r6"), ("e3-e4", "ee-e4"), ("e4-e5", "e4-e3")];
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
    let text = fixture("russian.pdn").replace("d4:f6", "d4:f5!").replace('\n', "\r\n");
    let bytes = WINDOWS_1251.encode(&text).0;
    let folder = Folder::with("a b.pdn", &bytes);
    folder.put("c.pdn", &bytes).kifu("fix -w c.pdn").exits(0);
    assert_eq!(folder.bytes("c.pdn"), *WINDOWS_1251.encode(&text.replace("d4:f5!", "d4:f6! {[%was d4:f5]}")).0);
    folder.shell("kifu fix 'a b.pdn' > patch; test $? = 1 && git apply --whitespace=nowarn patch").exits(0);
    assert_eq!(folder.bytes("a b.pdn"), folder.bytes("c.pdn"));
}

#[test]
fn a_slip_in_a_variation_is_mended_there() {
    let clean = fixture("international.pdn");
    assert_eq!(fixed(&clean.replace("30-25 {", "30-52 {").replace("37-32??", "37-332??"), 0), clean);
}

#[test]
fn what_is_not_clear_is_left_alone() {
    let two_readings = fixture("slip.pdn").replace("49-44", "49-43").replace("6-11", "7-11");
    let other_variant = fixture("russian.pdn").replace("\"25\"", "\"26\"");
    let other_rule =
        "[Game \"Bushi\"] [FEN \"1M8/10/10/10/10/10/10/4P5/4g5/10 b\"] 1. e2xe4 b10-b9 2. e4xe2 b9-b8 *".to_owned();
    let nonsense = "[GameType \"20\"] 1. 1-2 3-4 2. 5-6 7-8 3. 9-10 11-12 *".to_owned();
    for text in [&two_readings, &other_variant, &other_rule, &nonsense] {
        assert_eq!(fixed(text, 1), *text);
    }
    kifu("fix", &two_readings).exits(1).says("`6-11`").says("`1-7`");
    assert_eq!(first_error(&check(&other_rule)[0])["suggestions"][0]["kind"], "rule");
    assert_eq!(kifu("fix", fixture("english.pdn")).exits(0).out, "");
}

#[test]
fn interactive_makes_the_repair_that_is_chosen() {
    let text = fixture("slip.pdn").replace("49-44", "49-43").replace("6-11", "7-11");
    for (answer, expected, code) in
        [("2\n", text.replace("1-6", "1-7 {[%was 1-6]}"), 0), ("n\n", text.clone(), 1), ("", text.clone(), 1)]
    {
        let folder = Folder::with("a.pdn", &text);
        folder.feed("fix -i a.pdn", answer).exits(code);
        assert_eq!(folder.text("a.pdn"), expected);
    }
}

#[test]
fn json_stays_json() {
    let folder = Folder::with("a.jsonl", kifu("convert --to jsonl", fixture("slip.pdn")).out);
    folder.kifu("fix -w a.jsonl").exits(0);
    let record: serde_json::Value = serde_json::from_str(&folder.text("a.jsonl")).unwrap();
    assert_eq!([&record["moves"][26]["text"], &record["moves"][26]["commands"]["was"]], ["49-43", "49-44"]);
}

#[test]
fn moves_after_an_early_result_are_not_taken_for_a_slip() {
    let text = "1. 32-28 19-23 2. 28x19 1-0\n14x23 1-0\n";
    let tail = first_error(&check(text)[1]).clone();
    assert!(tail["notes"].to_string().contains("the end of the one before") && tail["suggestions"][0].is_null());
    assert_eq!(fixed(text, 1), text);
}

#[test]
fn a_repair_is_spelled_like_the_moves_around_it() {
    for (name, right, wrong) in [("russian.pdn", "a5-b6", "a5-6"), ("club.bushi", "e10:e8", "ee10:e8")] {
        assert_eq!(fixed(&fixture(name).replace(right, wrong), 0), fixture(name));
    }
}

#[test]
fn a_bonus_that_was_left_out_is_suggested() {
    let record = &check(fixture("club.bushi").replace("+f3-f4", "").replace("f4-f5 f6xf4", "f4-f5 d6-d5"))[0];
    assert!(first_error(record)["suggestions"].to_string().contains("d6xf8+f3-f4"), "{record}");
}

#[test]
fn a_move_that_was_left_out_goes_before_its_own_variation() {
    let clean = fixture("slip.pdn").replace("49-44", "49-43").replace("13-18", "13-18 (11... 13-19)");
    assert_eq!(fixed(&clean.replace("13-18 ", ""), 0), clean);
}

#[test]
fn a_swap_that_would_part_a_move_from_its_annotation_is_only_offered() {
    let swapped = |note: &str| fixture("english.pdn").replacen("15-18 22x15", &format!("22x15{note} 15-18"), 1);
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
    for ((clean, moves), slip) in cases.iter().flat_map(|case| [(case, "_"), (case, "*")]).chain([(&cases[0], " ")]) {
        let spoil = |text: String, right: &&str| text.replacen(right, &right.replace([':', 'x'], slip), 1);
        let spoilt = moves.iter().fold(clean.clone(), spoil);
        assert!(spoilt != *clean);
        assert_eq!(fixed(&spoilt, 0), *clean);
    }
}
