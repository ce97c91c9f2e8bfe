//! PDN 3.0's grammar for writing, as a check on what `fmt` writes.

use crate::support::kifu;
use crate::trees::{Trees, jsonl};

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
