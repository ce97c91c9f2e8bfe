//! `kifu check --draws`

use crate::support::kifu;
use kifu::{Game, PieceKind, PlayKind, Position};
use serde_json::{Value, json};
use std::collections::HashSet;

/// Which moves a stretch of play is made of. None of them captures.
#[derive(Clone, Copy, PartialEq)]
enum Moves {
    OfKings,
    /// Of kings, and Black's stay on the long diagonal.
    OnDiagonal,
    /// Of kings, and Black's end off the long diagonal.
    OffDiagonal,
}
use Moves::*;

/// A line of play in which no position comes back, except by [`Line::then`].
#[derive(Clone)]
struct Line {
    text: String,
    position: Position,
    seen: HashSet<u64>,
}

impl Line {
    fn new(game: &str, fen: &str) -> Line {
        let position = game.parse::<Game>().unwrap().position(fen).unwrap();
        Line {
            text: format!("[GameType \"{game}\"] [FEN \"{fen}\"]"),
            seen: HashSet::from([position.key()]),
            position,
        }
    }

    fn then(mut self, moves: &str) -> Line {
        for text in moves.split(' ') {
            self.position = self.position.play(text).unwrap();
            self.seen.insert(self.position.key());
            self.text += &format!(" {text}");
        }
        self
    }

    fn quiet(self, plies: usize, moves: Moves) -> Line {
        self.search(plies, moves).expect("there is such a line")
    }

    fn search(&self, plies: usize, moves: Moves) -> Option<Line> {
        let plays = self.position.legal_plays().unwrap();
        if plays.is_empty() || plays.iter().any(|play| play.kind() == PlayKind::Capture) {
            return None;
        }
        if plies == 0 {
            return Some(self.clone());
        }
        plays.iter().find_map(|play| {
            let (from, to) = (play.path()[0], *play.path().last()?);
            let piece = self.position.piece_at(from)?;
            let is_wanted = match (moves, piece.kind, piece.side) {
                (_, PieceKind::Man, _) => false,
                (OnDiagonal, _, kifu::Side::Black) => to.file() == to.rank(),
                (OffDiagonal, _, kifu::Side::Black) => to.file() != to.rank(),
                _ => true,
            };
            let next = self.clone().then(&self.position.spell(play));
            if !is_wanted || self.seen.contains(&next.position.key()) {
                return None;
            }
            next.search(plies - 1, moves)
        })
    }

    /// Asserts that `rule` isn't met by the line, and is by one more ply, which is number `ply`.
    fn meets_next(self, moves: Moves, rule: &str, ply: usize) {
        let ply_of = |line: &Line| {
            let draws = draws(&format!("{} *", line.text));
            let mut claims = draws.as_array().unwrap().iter();
            let claim = claims.find(|claim| claim["rule"] == rule)?;
            claim["ply"].as_u64()
        };
        assert_eq!(ply_of(&self), None, "{}", self.text);
        let line = self.quiet(1, moves);
        assert_eq!(ply_of(&line), Some(ply as u64), "{}", line.text);
    }

    fn meets(self, moves: Moves, rule: &str, ply: usize) {
        self.quiet(ply - 1, moves).meets_next(moves, rule, ply);
    }
}

fn draws(text: &str) -> Value {
    kifu("check --draws --format json", text).exits(0).lines()[0]["draws"].clone()
}

fn repetition(ply: usize) -> Value {
    json!([{"rule": "repetition", "ply": ply}])
}

const KINGS: &str = "[GameType \"21\"] [FEN \"B:WK32:BK1\"]";
const THERE_AND_BACK: &str = "1-5 32-28 5-1 28-32";

#[test]
fn the_third_occurrence_is_a_repetition_and_the_start_counts() {
    let bushi = ("[Game \"Bushi\"]", "d2-d3 d9-d8 d3-d2 d8-d9");
    for (tags, round) in [(KINGS, THERE_AND_BACK), bushi] {
        let (all_but_last, _) = round.rsplit_once(' ').unwrap();
        assert_eq!(
            draws(&format!("{tags} {round} {all_but_last} *")),
            json!([])
        );
        let twice = format!("{tags} {round} {round}");
        assert_eq!(draws(&format!("{twice} *")), repetition(8));
        assert_eq!(draws(&format!("{twice} {round} *")), repetition(8));
        assert_eq!(draws(&kifu("convert --to json", twice).out), repetition(8));
    }
}

#[test]
fn italian_draughts_needs_a_fourth_occurrence() {
    let after = |rounds| {
        format!(
            "[GameType \"22\"] [FEN \"B:WK32:BK1\"] {} *",
            [THERE_AND_BACK; 3][..rounds].join(" ")
        )
    };
    assert_eq!(draws(&after(2)), json!([]));
    assert_eq!(draws(&after(3)), repetition(12));
    kifu("check --draws", after(3)).says("for the fourth time");
}

#[test]
fn variations_do_not_count_and_a_set_up_starts_afresh() {
    let round = THERE_AND_BACK;
    let in_variation = format!("{KINGS} {round} (28-32 {round}) *");
    assert_eq!(draws(&in_variation), json!([]));
    let set_up = format!("{KINGS} {round} /FEN \"B:WK32:BK1\"/ {round} {round} *");
    assert_eq!(draws(&set_up), repetition(12));
}

#[test]
fn a_bushi_position_differs_once_a_jump_is_remembered() {
    let tags = "[Game \"Bushi\"] [FEN \"1M8/10/10/10/10/10/10/4P5/4g5/10 b\"]";
    let back = "e2xe4 b10-b9 e4-d3 b9-c10 d3-e2 c10-b10";
    let round = "e2-d2 b10-b9 d2-e2 b9-b10";
    let text = format!("{tags} {back} {round} {round} *");
    assert_eq!(draws(&text), repetition(14));
}

#[test]
fn king_moves_are_counted_from_the_last_move_of_a_man() {
    let small = "W:WKc1,Ke1,h2:BKd8,Kf8,a7";
    for (game, fen, opening, plies) in [
        (
            "international",
            "W:WK47,K48,45:BK2,K3,6",
            "47-36 2-16 45-40",
            50,
        ),
        ("english", "W:WK30,K31,28:BK2,K3,5", "30-25 2-7 28-24", 80),
        ("italian", "W:WK30,K31,25:BK2,K3,8", "30-27 2-6 25-21", 80),
        ("russian", small, "c1-b2 f8-h6 h2-g3", 30),
        ("brazilian", small, "c1-b2 f8-h6 h2-g3", 30),
    ] {
        Line::new(game, fen).meets(OfKings, "king-moves", plies);
        let line = Line::new(game, fen).then(opening);
        let line = line.quiet(plies - 1, OfKings);
        line.meets_next(OfKings, "king-moves", 3 + plies);
    }
}

#[test]
fn a_capture_restarts_the_king_moves() {
    let line = Line::new("international", "W:WK47,K48,45:BK2,K3,6,33");
    let line = line.then("47x29").quiet(49, OfKings);
    line.meets_next(OfKings, "king-moves", 51);
}

#[test]
fn each_ending_has_its_count() {
    for (game, fen, moves, plies) in [
        ("international", "W:WK47,45,50:BK2", OfKings, 32),
        ("international", "W:WK47,45:BK2", OfKings, 10),
        ("international", "B:WK47:BK2,K3", OfKings, 10),
        ("international", "W:WK47:BK2", OfKings, 10),
        ("russian", "W:WKc1,Ke1,Kg1:BKd8", OffDiagonal, 30),
        ("russian", "W:WKc1,h2,g1:BKh8", OnDiagonal, 10),
        ("brazilian", "W:WKc1,h2:BKd8", OfKings, 10),
        ("russian", "W:WKc1,h2,g1:BKd8", OffDiagonal, 60),
        ("russian", "W:WKc1,Ke1,h2:BKd8,a7", OfKings, 60),
        ("russian", "W:WKc1,Ke1,h2:BKd8,Kf8,a7", OfKings, 120),
        ("frisian", "W:WK46,K47:BK4", OfKings, 14),
        ("frisian", "W:WK46:BK4", OfKings, 4),
        ("frysk", "W:WK46,K47:BK4", OfKings, 14),
        ("frysk", "W:WK46:BK4", OfKings, 4),
    ] {
        Line::new(game, fen).meets(moves, "endgame", plies);
    }
}

#[test]
fn an_ending_is_counted_after_the_move_that_brings_it_about() {
    for (fen, first) in [("W:W6,45:BK4", "6-1"), ("W:WK47,45:BK3,33", "47x29")] {
        let line = Line::new("international", fen).then(first);
        line.quiet(9, OfKings).meets_next(OfKings, "endgame", 11);
    }
}

#[test]
fn a_second_king_does_not_restart_a_lone_kings_count() {
    let line = Line::new("international", "W:WK47,6:BK4").then("6-1");
    line.quiet(8, OfKings).meets_next(OfKings, "endgame", 10);
}

#[test]
fn leaving_the_long_diagonal_restarts_its_count() {
    let line = Line::new("russian", "W:WKc1,h2,g1:BKh8");
    let line = line.then("c1-a3 h8-f6 a3-c1 f6-d8 c1-a3 d8-f6");
    let line = line.quiet(9, OnDiagonal);
    line.meets_next(OnDiagonal, "endgame", 16);
}

#[test]
fn a_lone_king_that_shares_the_long_diagonal_does_not_hold_it() {
    let moves = "c1-d2 a1-b2 d2-e1 b2-a1 e1-f2 a1-b2 f2-g1 b2-a1 g1-h2 a1-b2";
    for game in ["russian", "brazilian"] {
        let line = Line::new(game, "W:WKh8,g7,Kc1:BKa1").then(moves);
        assert_eq!(draws(&format!("{} *", line.text)), json!([]));
    }
}

#[test]
fn a_crowning_restarts_the_russian_count_and_a_mans_move_does_not() {
    let line = Line::new("russian", "W:WKc1,h2,a7:BKd8,h6");
    let moved = line.clone().then("h2-g3").quiet(58, OfKings);
    moved.meets_next(OfKings, "endgame", 60);
    let crowned = line.then("a7-b8").quiet(59, OfKings);
    crowned.meets_next(OfKings, "endgame", 61);
}

#[test]
fn antidraughts_has_no_counts() {
    let line = Line::new("antidraughts", "W:WK47,K48:BK2").quiet(52, OfKings);
    assert_eq!(draws(&format!("{} *", line.text)), json!([]));
}

#[test]
fn people_are_told_the_rule_the_place_and_a_later_win() {
    let text = format!("{KINGS}\n{THERE_AND_BACK} {THERE_AND_BACK} 1-6 1-0\n");
    let out = kifu("check --draws --strict", &text).exits(0).out;
    for words in [
        "draw[repetition]: the position has occurred for the third time",
        "-:2:35 (record 1; White's move 4)",
        "Black won, though a draw could be claimed here; play went on for 1 ply",
    ] {
        assert!(out.contains(words), "{out}");
    }
    let drawn = kifu("check --draws", text.replace("1-0", "1/2-1/2"));
    assert!(!drawn.out.contains("won"), "{}", drawn.out);
    assert_eq!(kifu("check", &text).out, "");
    let plain = kifu("check --format json", &text).lines();
    assert!(plain[0].get("draws").is_none());
}
