//! Seeded random games, for the tests and the benchmarks.

use fastrand::Rng;
use kifu::{Game, Move, Position, Record, Side};

/// The legal moves without their bonuses, as a record spells them.
pub fn legal_moves(position: &Position) -> Vec<String> {
    let moves = kifu::games::moves_without_bonus(position, kifu::Counting::Outcomes).unwrap();
    moves
        .iter()
        .map(|played| position.spell(&played.play))
        .collect()
}

/// A legal turn. In Bushi it tends forward, as players do, and takes its bonus.
pub fn turn(position: &Position, rng: &mut Rng) -> Option<String> {
    let moves = legal_moves(position);
    if position.game().name() != "bushi" || moves.is_empty() {
        return rng.choice(moves);
    }
    let main = forward(&moves, position.side_to_move(), rng);
    let with_bonus = |_| format!("{main}+{}", forward(&moves, position.side_to_move(), rng));
    let tries = if main.contains('x') { 6 } else { 0 };
    let turn = (0..tries)
        .map(with_bonus)
        .find(|turn| position.play(turn).is_ok());
    Some(turn.unwrap_or(main))
}

fn forward(moves: &[String], side: Side, rng: &mut Rng) -> String {
    let gain = |text: &&String| {
        let ranks: Vec<i32> = text
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(|rank| rank.parse().ok())
            .collect();
        match ranks[..] {
            [from, .., to] if side == Side::Black => to - from,
            [from, .., to] => from - to,
            _ => 2,
        }
    };
    (0..10)
        .map(|_| &moves[rng.usize(..moves.len())])
        .max_by_key(gain)
        .unwrap()
        .clone()
}

/// The moves from a position until the game ends, or there are `most`.
pub fn line(mut position: Position, most: usize, rng: &mut Rng) -> Vec<String> {
    let mut moves = Vec::new();
    while moves.len() < most
        && let Some(turn) = turn(&position, rng)
    {
        position = position.play(&turn).unwrap();
        moves.push(turn);
    }
    moves
}

pub fn record(game: Game, most: usize, rng: &mut Rng) -> Record {
    let mut record = Record::new(game);
    record.edit(|main| {
        main.moves_mut().extend(
            line(game.start(), most, rng)
                .iter()
                .map(|text| Move::new(text)),
        )
    });
    record
}
