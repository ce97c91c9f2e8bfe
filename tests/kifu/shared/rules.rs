use super::text;
use crate::support::{Folder, binary};
use serde_json::Value;
use std::process::Command;

fn moves(game: &str, fen: &Value, more: &str) -> crate::support::Run {
    let mut command = Command::new(binary());
    command
        .args(["moves", "--game", game, "--fen", fen.as_str().unwrap()])
        .args(more.split_whitespace());
    Folder::new().run(&mut command, b"").exits(0)
}

fn rows(path: &str) -> Vec<Value> {
    let rows: Vec<Value> = text(path)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert!(rows.len() > 1000);
    rows
}

fn sorted(mut items: Vec<String>) -> Vec<String> {
    items.sort();
    items
}

#[test]
#[ignore = "reads ../shared"]
fn perft_tables_hold() {
    let check = |table: &Value| {
        let routes = if table["counting"] == "routes" {
            "--routes"
        } else {
            ""
        };
        for (lines, depth) in table["depths"].as_array().unwrap().iter().zip(1..) {
            let counted = moves(
                table["variant"].as_str().unwrap(),
                &table["fen"],
                &format!("--depth {depth} {routes}"),
            );
            assert_eq!(
                counted.out.trim(),
                lines.to_string(),
                "depth {depth} of {table}"
            );
        }
    };
    let tables: Vec<Value> = serde_json::from_str(&text("perft.json")).unwrap();
    assert!(tables.len() > 30);
    std::thread::scope(|scope| {
        tables
            .chunks(4)
            .for_each(|some| _ = scope.spawn(|| some.iter().for_each(check)))
    });
}

#[test]
#[ignore = "reads ../shared"]
fn draughts_routes_and_outcomes_are_the_listed_ones() {
    for row in rows("draughts-moves.jsonl") {
        let (game, listed) = (
            row["variant"].as_str().unwrap(),
            row["moves"].as_array().unwrap(),
        );
        let route = |turn: &Value, after: &str| {
            let captured = sorted(
                turn["captured"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(Value::to_string)
                    .collect(),
            );
            format!("{} {captured:?} {}", turn["path"], turn[after])
        };
        let routes = moves(game, &row["fen"], "--format json --routes")
            .lines()
            .iter()
            .map(|turn| route(turn, "position"))
            .collect();
        assert_eq!(
            sorted(routes),
            sorted(listed.iter().map(|turn| route(turn, "after")).collect()),
            "{game} {}",
            row["fen"]
        );

        // The library gives the list that the command prints, and spares a process for each row.
        let mut outcomes = sorted(
            listed
                .iter()
                .map(|turn| turn["after"].as_str().unwrap().to_owned())
                .collect(),
        );
        outcomes.dedup();
        let position = kifu::Game::named(game)
            .unwrap()
            .position(row["fen"].as_str().unwrap())
            .unwrap();
        let after = |text: &str| position.play(text).unwrap().fen();
        assert_eq!(
            sorted(
                crate::generate::legal_moves(&position)
                    .iter()
                    .map(|text| after(text))
                    .collect()
            ),
            outcomes,
            "{game} {}",
            row["fen"]
        );
    }
}

#[test]
#[ignore = "reads ../shared"]
fn bushi_moves_are_those_of_dagaz() {
    for row in rows("bushi/dagaz-moves.jsonl") {
        let bonus = row["bonus_after"]
            .as_str()
            .map(|square| format!("--bonus-after {square}"))
            .unwrap_or_default();
        let found = moves(
            "bushi",
            &row["fen"],
            &format!("--format json --rule repeat-jump=free --rule far-row=frozen {bonus}"),
        );
        let outcome = |turn: &Value| {
            let last = |field: &str| {
                turn[field]
                    .as_array()
                    .unwrap()
                    .last()
                    .unwrap()
                    .as_str()
                    .unwrap()
            };
            let from = turn["path"][0].as_str().unwrap();
            match turn["kind"].as_str().unwrap() {
                "leave" => format!("{from}>off"),
                _ if turn["text"].as_str().unwrap().contains('x') => {
                    format!("{from}>{}/{}", last("path"), last("over"))
                }
                _ => format!("{from}>{}", last("path")),
            }
        };
        let listed = row["moves"]
            .as_str()
            .unwrap()
            .split_whitespace()
            .map(str::to_owned)
            .collect();
        assert_eq!(
            sorted(found.lines().iter().map(outcome).collect()),
            sorted(listed),
            "{}",
            row["fen"]
        );
    }
}
