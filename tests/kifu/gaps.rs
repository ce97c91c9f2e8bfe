//! Rebuilding moves that are unknown or missing.

use crate::generate;
use crate::support::{Folder, check, first_error};
use kifu::{Game, Record};

const GAME: &str = "[GameType \"20\"]\n1. 32-28 19-23 2. 28x19 14x23 3. 37-32 10-14 \
                    4. 41-37 5-10 5. 46-41 14-19 6. 32-28 23x32 7. 37x28 10-14 8. 41-37 *\n";

fn fixed(text: &str) -> String {
    let folder = Folder::with("game.pdn", text);
    folder.kifu("fix -w game.pdn");
    folder.text("game.pdn")
}

/// The game with `old` written as `new`, once `fix` has been over it.
fn fixed_with(old: &str, new: &str) -> String {
    fixed(&GAME.replacen(old, new, 1))
}

fn last_fen(text: &str) -> Option<String> {
    let record = text.parse::<Record>().ok().filter(Record::is_valid)?;
    Some(record.main_line().moves().last()?.position()?.fen())
}

#[test]
fn an_unknown_move_is_rebuilt_and_its_comments_stay() {
    let text = fixed_with("37-32", "{before} ?-? $1 {after}");
    assert!(text.contains("3. {before} 37-32 {[%was ?-?]} $1 {after} 10-14"));
}

#[test]
fn moves_that_only_the_numbers_show_are_named_and_put_in() {
    for (lost, words) in [
        ("37-32 ", "White's move 3 is missing"),
        (" 10-14", "Black's move 3 is missing"),
        (
            "3. 37-32 10-14 ",
            "White's move 3 and Black's move 3 are missing",
        ),
    ] {
        let text = GAME.replacen(lost, "", 1);
        let message = first_error(&check(&text)[0])["message"].to_string();
        assert!(message.contains(words), "{message}");
        let text = fixed(&text);
        assert_eq!(last_fen(&text), last_fen(GAME), "{text}");
        assert!(text.parse::<Record>().unwrap().diagnostics().is_empty());
    }
}

#[test]
fn a_move_left_out_of_a_line_without_numbers_is_missing_too() {
    let records = check("[GameType \"20\"] 32-28 19-23 28x19 37-32 10-14 *");
    assert_eq!(
        first_error(&records[0])["message"],
        "a move is missing before this one"
    );
}

#[test]
fn an_order_that_is_a_guess_is_said_to_be_one() {
    let text = "[GameType \"20\"]\n1. ?-? 20-25 2. ?-? 15-20 3. 26-21 17x26 4. 27-22 18x27 *\n";
    let text = fixed(text);
    assert!(last_fen(&text).is_some(), "{text}");
    assert!(text.contains("rebuilt: the position is sure, the order is not"));
}

#[test]
fn a_position_that_is_not_sure_is_left_unless_a_legible_part_settles_it() {
    let text = "[GameType \"20\"]\n1. ?-? 20-25 2. 27-22 18x27 *\n";
    assert_eq!(fixed(text), text);
    let records = check(text);
    let suggestions = first_error(&records[0])["suggestions"].as_array().unwrap();
    assert_eq!(suggestions.len(), 2);
    assert!(fixed(&text.replace("?-?", "31-?")).contains("1. 31-27 "));
}

#[test]
fn a_gap_and_a_slip_are_mended_together() {
    let text = GAME.replace("37-32", "?-?").replace("19-23", "19-33");
    assert_eq!(last_fen(&fixed(&text)), last_fen(GAME));
}

#[test]
fn numbers_that_merely_skip_and_a_gap_that_is_too_long_change_nothing() {
    let skipping = GAME.replace("7. ", "9. ").replace("8. ", "10. ");
    let long = GAME.replace(
        "2. 28x19 14x23 3. 37-32 10-14 4. 41-37 5-10 5. 46-41 14-19 ",
        "",
    );
    for text in [skipping, long] {
        assert_eq!(fixed(&text), text);
    }
}

#[test]
fn a_rebuilt_game_ends_where_it_did_in_bushi_and_in_draughts() {
    for (name, plies) in [("bushi", 2), ("english", 4), ("russian", 3)] {
        let game = Game::named(name).unwrap();
        let head = Record::new(game).to_text();
        let head = head.split("\n\n").next().unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        let mut rebuilt = 0;
        for _ in 0..4 {
            let mut moves = generate::line(game.start(), 120, &mut rng);
            let whole = format!("{head}\n{} *\n", moves.join(" "));
            moves[6..6 + plies].fill("?-?".to_owned());
            let text = format!("{head}\n{} *\n", moves.join(" "));
            let new = fixed(&text);
            if new != text {
                assert_eq!(last_fen(&new), last_fen(&whole), "{text}");
                rebuilt += 1;
            }
        }
        assert!(rebuilt >= 2, "{name}: {rebuilt}");
    }
}
