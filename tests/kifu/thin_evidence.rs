//! `fix` changes nothing that the later moves, or a guess at the game, leave in doubt.

use crate::generate;
use crate::support::{Folder, check, first_error, fixture, kifu};
use fastrand::Rng;
use kifu::{Game, Record};
use serde_json::Value;

fn fixed(text: &str) -> String {
    let folder = Folder::with("a.pdn", text);
    folder.kifu("fix -w --no-trace a.pdn");
    folder.text("a.pdn")
}

fn suggestions(text: &str) -> Vec<Value> {
    let records = check(text);
    let suggestions = first_error(&records[0])["suggestions"].as_array();
    suggestions.unwrap().clone()
}

/// The record has candidates, and neither the command, its JSON nor the library is sure of one.
#[track_caller]
fn assert_only_offered(text: &str, note: &str) {
    assert_eq!(fixed(text), text);
    kifu("fix", text).exits(1).says("help: ").says(note);
    assert!(suggestions(text).iter().all(|it| it["certain"] == false));
    let record: Record = text.parse().unwrap();
    assert!(record.mend().repairs().is_empty());
}

const THIN: &str = "too few moves follow";
const OPENING: &str = "[GameType \"20\"] 1. 34-30 17-22 2. 40-34 11-17 3. 45-40 6-11 \
    4. 50-45 20-25 5. 32-28 15-20 6. 37-32 22-27 7. 31x22 18x27 8. 32x21 17x26";

#[test]
fn a_right_move_is_not_rewritten_where_a_pair_of_moves_may_be_missing() {
    assert_only_offered(&format!("{OPENING} 9. 33x24 19x30 *"), THIN);
    // The piece on e5 may have come from e4, or by a move that is left out.
    assert_only_offered(&fixture("club.bushi").replace("e4-e5", "e4-e3"), THIN);
}

#[test]
fn the_last_move_is_mended_only_if_no_other_move_can_stand_there() {
    assert_only_offered(&format!("{OPENING} 9. 41-17 *"), THIN);
    assert_only_offered("[Game \"Bushi\"] 1. e1:e3 e10:e8 2. e3-e9 *", "");
    let forced = "[GameType \"20\"] 1. 32-28 19-23 2. 28x19 *";
    assert_eq!(fixed(&forced.replace("28x19", "28x49")), forced);
}

#[test]
fn text_that_is_no_move_is_mended_at_the_end_too() {
    let clean = format!("{OPENING} 9. 41-37 *");
    for slip in ["41_37", "41 37"] {
        assert_eq!(fixed(&clean.replace("41-37", slip)), clean, "{slip}");
    }
}

#[test]
fn a_setup_is_not_blamed_for_a_last_move_that_may_be_garbled() {
    let text = "[GameType \"20\"] [FEN \"W:W32,50:B1\"] 1. 32-28 1-6 2. 28-23 6-11 3. 17-12 *";
    assert_eq!(fixed(text), text);
}

#[test]
fn games_with_a_pair_left_out_or_a_garbled_last_move_are_left_alone() {
    let mut rng = Rng::with_seed(21);
    for name in ["international", "russian", "bushi"] {
        let game = Game::named(name).unwrap();
        let head = Record::new(game).to_text();
        let head = head.split("\n\n").next().unwrap();
        let record = |moves: &[String]| format!("{head}\n{} *\n\n", moves.join(" "));
        let (mut text, mut faulty) = (String::new(), 0);
        for _ in 0..8 {
            let moves = generate::line(game.start(), 14, &mut rng);
            let mut without_pair = moves.clone();
            let at = moves.len() - rng.usize(3..=6);
            without_pair.drain(at..at + 2);
            let mut garbled = moves.clone();
            *garbled.last_mut().unwrap() = moves[1].clone();
            for spoilt in [record(&without_pair), record(&garbled)] {
                faulty += usize::from(!spoilt.parse::<Record>().unwrap().is_valid());
                // The sound records keep the file from failing as a whole.
                text += &(spoilt + &record(&moves));
            }
        }
        assert!(faulty >= 8, "{name}: {faulty}");
        assert_eq!(fixed(&text), text);
    }
}

#[test]
fn a_fen_is_not_mended_while_a_second_wrong_digit_could_go_unnoticed() {
    let problem = |fen: &str| {
        format!("[GameType \"20\"] [FEN \"{fen}\"] 1. 32-28 1-6 2. 28-23 6-11 3. 47-42 11-16 *")
    };
    assert_eq!(fixed(&problem("W:W32,97:B1")), problem("W:W32,47:B1"));
    // The man on 5 never moves, and might as well stand on 2, 3 or 4.
    assert_only_offered(&problem("W:W32,97:B1,5"), "a second slip");
    // With 49 for 19, the list would be in order.
    assert_only_offered(&problem("W:W32,97,48,19,50:B1"), "a second slip");
    // A lost comma casts no doubt on the digits.
    assert_eq!(fixed(&problem("W:W3247:B1,5")), problem("W:W32,47:B1,5"));
}

#[test]
fn a_bushi_fen_that_takes_more_than_a_small_slip_is_left_alone() {
    let race = |fen: &str| {
        format!(
            "[Game \"Bushi\"] [FEN \"10/{fen}/10/10 b\"] 1. e3-e4 e9-e8 2. e4-e5 e8-d8 \
             3. e5-f5 d8-c8 4. f5-g5 c8-b8 5. g5-h5 b8-b7 *"
        )
    };
    kifu("check", race("4G5/10/10/10/10/10/4g5")).exits(0);
    // A pair of moves would bring both pieces there. The far piece may be another one.
    for fen in ["3G6/10/10/10/10/10/3g6", "4G5/10/10/10/10/10/g9"] {
        assert_eq!(fixed(&race(fen)), race(fen));
    }
}

#[test]
fn a_piece_on_no_square_is_not_taken_out() {
    let text = "[GameType \"22\"] [FEN \"W:W21,93,22:B1\"] 1. 21-17 1-5 2. 22-18 5-9 *";
    assert_eq!(fixed(text), text);
}

#[test]
fn a_result_is_not_turned_round_on_a_guess() {
    for text in [
        "[Result \"1-0\"] [FEN \"W:W22,27:B18\"] 1. 22x15 1-0",
        "[FEN \"W:W42:B37\"] 1. 42x31 0-2",
    ] {
        assert_only_offered(text, "the game is a guess");
    }
    let tagged = "[GameType \"20\"] [FEN \"W:W42:B37\"] 1. 42x31 0-2";
    assert_eq!(fixed(tagged), tagged.replace("0-2", "2-0"));
    // Only Bushi has such a position.
    let bushi = "[FEN \"4g5/10/10/10/4G5/10/10/10/10/10 b\"] 1. e10-off 0-1";
    assert_eq!(fixed(bushi), bushi.replace("0-1", "1-0"));
}

#[test]
fn a_move_that_depends_on_the_guess_is_not_rebuilt() {
    // Brazilian rules force the longer capture. Russian ones allow both.
    let problem = |tags: &str| format!("{tags}[FEN \"W:Wa1,h2:Bb2,d4,g3,b8\"] 1. ?-? b8-a7 *");
    let brazilian = problem("[GameType \"26\"] ");
    assert!(!fixed(&brazilian).contains("?-?"));
    assert_eq!(fixed(&problem("")), problem(""));
    // In Frisian draughts the capture goes on along the row, to 31.
    let slip = "[FEN \"W:W42,50:B1,32,38\"] 1. 42x34 1-6 2. 50-45 6-11 *";
    assert_only_offered(slip, "the game is a guess");
    let tagged = format!("[GameType \"20\"] {slip}");
    assert_eq!(fixed(&tagged), tagged.replace("42x34", "42x33"));
}

#[test]
fn a_repair_that_every_fitting_game_agrees_on_is_made() {
    for (name, right, wrong) in [
        ("slip.pdn", "49-43", "49-44"),
        ("russian.pdn", "d4:f6", "d4:f5"),
        ("club.bushi", "e8:e6", "e8:r6"),
    ] {
        let clean = fixture(name).replace(wrong, right);
        let untagged = clean.lines().filter(|line| !line.starts_with("[Game"));
        let untagged = untagged.collect::<Vec<_>>().join("\n");
        assert!(untagged.contains(right));
        assert_eq!(fixed(&untagged.replacen(right, wrong, 1)), untagged);
    }
}

#[test]
fn json_says_which_suggestion_fix_makes() {
    let certain = |text: &str| -> Vec<Value> {
        let suggestions = suggestions(text).into_iter();
        suggestions.map(|it| it["certain"].clone()).collect()
    };
    let slip = fixture("slip.pdn");
    let flags = certain(&slip);
    assert!(flags[0] == true && flags[1..].iter().all(|flag| *flag == false));
    let record = &kifu("convert --to jsonl", &slip).lines()[0];
    assert_eq!(first_error(record)["suggestions"][0]["certain"], true);
    // This repair would leave as many faults as it found.
    let variation = "[GameType \"20\"] 1. 32-28 19-23 2. 28x19 14x32 3. 37-32 (3. 1-50) 10-14 *";
    assert_only_offered(variation, "another fault");
}

#[test]
fn a_fen_in_json_is_weighed_as_in_record_text() {
    let text = "[GameType \"20\"] [FEN \"W:W32,97:B1\"] 1. 32-28 1-6 2. 28-23 6-11 3. 47-42 *";
    for (text, code) in [(text.to_owned(), 0), (text.replace("B1", "B1,5"), 1)] {
        let folder = Folder::with("a.jsonl", kifu("convert --to jsonl", text).out);
        folder.kifu("fix -w a.jsonl").exits(code).says("`47`");
    }
}

#[test]
fn no_move_is_invented_where_the_other_side_may_have_started() {
    for text in [
        "[GameType \"31\"] 1. 7-11 26-22 2. 6-10 27-23 *",
        "[GameType \"20\"] 1. 19-23 32-28 2. 23x32 37x28 3. 14-19 41-37 *",
    ] {
        assert_eq!(fixed(text), text);
        let run = kifu("check", text);
        assert!(run.out.contains("under first=") && !run.out.contains("inserted"));
    }
    // The later moves need a man on 28, but no number says that a move is missing.
    let text = "[GameType \"20\"] 19-23 28x19 14x23 37-32 10-14 *";
    assert_eq!(fixed(text), text);
    let numbered = "[GameType \"20\"] 1... 19-23 2. 28x19 14x23 3. 37-32 10-14 *";
    assert!(fixed(numbered).contains("1. 32-28 "));
}
