//! PDN 3.0: its grammar for writing, as a check on what `fmt` writes, and its game types.

use crate::support::{Folder, check, kifu};
use crate::trees::{Trees, jsonl};
use serde_json::json;

/// The text after the next token of a game's body, if it starts with one. Brackets are left to the
/// caller.
fn after_body_token(text: &str) -> Option<&str> {
    let is_digit = |character: char| character.is_ascii_digit();
    match text.chars().next()? {
        '{' => return text.split_once('}').map(|(_, rest)| rest),
        '/' => return text[1..].split_once('/').map(|(_, rest)| rest),
        '$' => {
            return text[1..]
                .strip_prefix(is_digit)
                .map(|rest| rest.trim_start_matches(is_digit));
        }
        _ => {}
    }
    let after_digits = text
        .strip_prefix(is_digit)
        .map(|rest| rest.trim_start_matches(is_digit));
    let after_number =
        after_digits.and_then(|rest| rest.strip_prefix("...").or(rest.strip_prefix('.')));
    let text = after_number.map_or(text, after_space);
    let rest = text.trim_start_matches(|character: char| {
        character.is_ascii_alphanumeric() || "-:".contains(character)
    });
    let turn = &text[..text.len() - rest.len()];
    let is_square = |square: &str| {
        matches!(
            square.as_bytes(),
            [b'a'..=b'l', b'1'..=b'9'] | [b'1'..=b'9'] | [b'1'..=b'9', b'0'..=b'9']
        )
    };
    if !turn.contains(['-', 'x', ':']) || !turn.split(['-', 'x', ':']).all(is_square) {
        return None;
    }
    let in_parentheses = rest.strip_prefix("(!").or(rest.strip_prefix("(?"));
    match in_parentheses {
        Some(rest) => rest.trim_start_matches(['!', '?']).strip_prefix(')'),
        None => Some(rest.trim_start_matches(['!', '?'])),
    }
}

fn after_space(mut text: &str) -> &str {
    while let Some(comment) = text.trim_ascii_start().strip_prefix('%') {
        text = comment.split_once('\n').map_or("", |(_, rest)| rest);
    }
    text.trim_ascii_start()
}

fn after_tag(text: &str) -> Option<&str> {
    let name = text
        .strip_prefix('[')?
        .strip_prefix(|first: char| first.is_ascii_uppercase())?;
    let value = name
        .trim_start_matches(|next: char| next.is_ascii_alphanumeric() || next == '_')
        .strip_prefix(" \"")?;
    let (end, _) = value
        .match_indices('"')
        .find(|&(at, _)| !value[..at].ends_with('\\'))?;
    value[end + 1..].strip_prefix(']')
}

/// The number of games in a file, or the text at which it leaves the grammar.
pub fn games(text: &str) -> Result<usize, &str> {
    let (mut rest, mut games) = (after_space(text), 0);
    while !rest.is_empty() {
        let start = rest.len();
        while let Some(after) = after_tag(rest) {
            rest = after_space(after);
        }
        let mut depth = 0;
        while depth > 0 || !rest.starts_with('*') || rest.len() == start {
            let after = match rest.chars().next() {
                Some('(') if !after_space(&rest[1..]).starts_with(')') => {
                    depth += 1;
                    &rest[1..]
                }
                Some(')') if depth > 0 => {
                    depth -= 1;
                    &rest[1..]
                }
                _ => after_body_token(rest).ok_or(rest)?,
            };
            rest = after_space(after);
        }
        rest = after_space(&rest[1..]);
        games += 1;
    }
    Ok(games)
}

#[test]
fn the_check_refuses_what_the_standard_refuses() {
    assert_eq!(
        games(
            "% a\n[A_1 \"\\\"\"] {b} 1. 32-28(?) $1 ({c}) /FEN \"B::\"/ 1... a3:c5! * [B \"\"] *"
        ),
        Ok(2)
    );
    let heads = [
        "{a} [A \"\"] *",
        "[a \"\"] *",
        "[A-B \"\"] *",
        "[A \"\\\"] *",
        "*",
    ];
    let bodies = [
        "1. {a} 32-28 *",
        "32-28 () *",
        "32-28 ! *",
        "32-28 * {a}",
        "06-11 *",
        "32-28 2-0",
        "1. *",
    ];
    for text in heads.into_iter().chain(bodies) {
        assert!(games(text).is_err(), "{text}");
    }
}

#[test]
fn fmt_writes_generated_records_within_the_grammar() {
    let mut records = Trees::new(5, true).records(90);
    records.retain(|record| record["game"] != "bushi");
    assert_eq!(
        games(&kifu("fmt", jsonl(&records)).exits(0).out),
        Ok(records.len())
    );
}

#[test]
fn fmt_brings_loose_records_within_the_grammar() {
    let cases = [
        (
            "{a} [Event \"x\"] {b} [Site \"y\"] 1. {c} 32-28 2-0 {d}",
            "[Result \"2-0\"] {a} {b} {c} 1. 32-28 {d} *",
        ),
        ("% a\n[Event \"x\"] 1. 32-28 *", "% a [Event"),
        (
            "1. 32-28 () (()) (% a\n) 19-23 () *",
            "1. 32-28 % a 1... 19-23 *",
        ),
        (
            "1. 32-28 ! ? 19-23 !!! (?) $3 *",
            "1. 32-28! $2 19-23!!! $3 {(?)} *",
        ),
        (
            "[white-elo \"1\"] [Белые \"2\"] [2nd \"3\"] [Résult \"4\"] 32-28",
            "[White_elo \"1\"] [Belye \"2\"] [Tag_2nd \"3\"] [Result_ \"4\"]",
        ),
        (
            "[Source \"C:\\games\\\"]\n[Site \"a \"b\" c\"]\n32-28",
            "[Source \"C:\\games\\ \"] [Site \"a \\\"b\\\" c\"]",
        ),
        ("01. 32 - 28 1. ... 19-23 2. 1:0", "1. 32-28 19-23 *"),
    ];
    for (text, part) in cases {
        let written = kifu("fmt --game international", text).exits(0).out;
        assert_eq!(games(&written), Ok(1), "{written}");
        assert!(
            written
                .split_whitespace()
                .collect::<Vec<_>>()
                .join(" ")
                .contains(part),
            "{written}"
        );
        assert_eq!(kifu("fmt", &written).transcript(), written + "[exit 0]");
    }
}

#[test]
fn every_type_of_the_standard_is_read_in_its_long_form() {
    for (tag, moves, first) in [
        ("20,W,10,10,N2,0", "32-28 19-23", "white"),
        ("21,B,8,8,N1,0", "11-15 23-19", "black"),
        ("22,W,8,8,N2,1", "22-19 11-15", "white"),
        ("23,B,8,8,N1,0", "11-15 23-19", "black"),
        ("23,W,8,8,A0,0", "c3-d4 f6-e5", "white"),
        ("23,B,8,8,A1,1", "c3-d4 f6-e5", "black"),
        ("23,W,8,8,A1,1", "c3-d4 f6-e5", "white"),
        ("24,W,8,8,N1,1", "11-15 23-19", "white"),
        ("25,W,8,8,A0,0", "c3-d4 f6-e5", "white"),
        ("26,W,8,8,A0,0", "c3-d4 f6-e5", "white"),
        ("27,W,12,12,N2,0", "43-37 25-31", "white"),
        ("28,W,8,8,N1,1", "11-15 23-19", "white"),
        ("29,W,8,8,A0,0", "c3-d4 f6-e5", "white"),
        ("30,W,8,8,A0,0", "c3-c4 f6-f5", "white"),
        ("31,B,8,8,N2,0", "26-22 7-11", "black"),
        ("40,W,10,10,N2,0", "32-28 19-23", "white"),
        ("41,W,10,8,A0,0", "i3-j4 f6-e5", "white"),
        ("100", "32-28 19-23", "white"),
    ] {
        let text = format!("[GameType \"{tag}\"] 1. {moves} 1-0");
        let json = kifu("convert --to jsonl", &text);
        let record = &json.lines()[0];
        assert_eq!(record["diagnostics"], json!([]), "{tag}");
        assert_eq!(record["winner"], first, "{tag}");
        kifu("fmt", &json.out).says(tag).says(moves);
    }
}

#[test]
fn in_jamaican_draughts_black_plays_up_from_rank_1() {
    let text = "[GameType \"23,B,8,8,A1,1\"] [FEN \"B:Wg7:Bf6,a1\"] 1. f6xh8 1-0";
    let record = &check(text)[0];
    assert_eq!(
        [&record["valid"], &record["final"]],
        [&json!(true), &json!("W:W:Ba1,Kh8")]
    );
    kifu(
        "fmt --game pool --rule rank-1=black --rule notation=algebraic",
        "1. c3-d4 *",
    )
    .says("[GameType \"23,B,8,8,A1,1\"]");
}

#[test]
fn a_long_tag_names_the_notation_of_the_moves_under_it() {
    for (letters, numbers) in [
        (["25,W,8,8,A0,0", "c3-d4"], ["25,W,8,8,N2,0", "22-18"]),
        (["20,W,10,10,A0,0", "d4-e5"], ["20,W,10,10,N2,0", "32-28"]),
        (["23,B,8,8,A1,1", "c3-d4"], ["23,B,8,8,N1,1", "11-15"]),
    ] {
        let [letters, numbers] = [letters, numbers]
            .map(|[tag, first]| format!("[GameType \"{tag}\"]\n\n1. {first} *\n"));
        let folder = Folder::with("a.pdn", &letters);
        for (notation, expected) in [("numeric", &numbers), ("algebraic", &letters)] {
            folder
                .kifu(&format!("fmt -w a.pdn --notation {notation}"))
                .exits(0);
            assert_eq!(&folder.text("a.pdn"), expected);
            folder.kifu("fmt --check a.pdn").exits(0);
        }
    }
    kifu("fmt", "[GameType \"25,W,0,0,N,0\"] 1. 22-18 *")
        .says("25,W,0,0,A0,0")
        .says("c3-d4");
    kifu("fmt --notation numeric", "[GameType \"25\"] 1. c3-d4 *").says("[GameType \"25\"]");
}

#[test]
fn a_game_that_the_other_side_starts_is_told_its_option_and_left_alone() {
    for (tag, moves, option, long_tag) in [
        (
            "31",
            "7-11 26-22 2. 6-10 27-23",
            "first=white",
            "31,W,8,8,N2,0",
        ),
        (
            "21",
            "22-18 11-15 2. 18x11 8x15",
            "first=white",
            "21,W,8,8,N1,0",
        ),
        (
            "25",
            "f6-g5 c3-d4 2. g7-f6 b2-c3",
            "first=black",
            "25,B,8,8,A0,0",
        ),
    ] {
        let text = format!("[GameType \"{tag}\"] 1. {moves} *");
        let folder = Folder::with("a.pdn", &text);
        folder
            .kifu("check a.pdn")
            .exits(1)
            .says(option)
            .says(long_tag);
        folder.kifu("fix -w a.pdn");
        assert_eq!(folder.text("a.pdn"), text);
        folder
            .kifu(&format!("check a.pdn --rule {option}"))
            .exits(0);
        kifu("check", format!("[GameType \"{long_tag}\"] 1. {moves} *")).exits(0);
    }
}
