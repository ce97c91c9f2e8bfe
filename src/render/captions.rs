//! The words that go with a board.

use crate::games::{Position, Side};
use crate::record::{Move, MoveNumber, Record};
use crate::syntax::Score;

/// Such as `12... 19-23!`.
pub fn caption(count: MoveNumber, turn: &Move) -> String {
    format!("{count} {}{}", turn.text(), turn.notes().spelled_marks())
}

/// The result with its meaning, since `1-0` is Black's win in some games and White's in others.
pub fn outcome(record: &Record) -> Option<String> {
    let result = record.result()?;
    Some(match (record.winner(), record.score) {
        (Some(winner), _) => format!("{result} ({winner} won)"),
        (_, Some(Score::Draw)) => format!("{result} (a draw)"),
        (_, Some(Score::DoubleForfeit)) => format!("{result} (both forfeit)"),
        (_, Some(Score::Unfinished)) => format!("{result} (unfinished)"),
        _ => result.to_owned(),
    })
}

/// Whose turn it is, or who has won.
pub fn state_of_play(position: &Position) -> String {
    match position.winner() {
        Some(winner) => format!("{winner} has won"),
        None => format!("{} to move", position.side_to_move()),
    }
}

/// For each side that has taken pieces off in a race, which.
pub(super) fn departures(position: &Position) -> Vec<String> {
    let mut lines = Vec::new();
    for side in [Side::White, Side::Black] {
        let kinds: Vec<_> = position
            .departed(side)
            .chunk_by(PartialEq::eq)
            .map(|same| format!("{} {}", same.len(), same[0].name()))
            .collect();
        if !kinds.is_empty() {
            lines.push(format!("{side} off: {}", kinds.join(", ")));
        }
    }
    lines
}

/// What the rules remember of earlier moves, which the board doesn't show.
pub(super) fn memories(position: &Position) -> Vec<String> {
    let memory = position.memory();
    if let Some(jumps) = memory.strip_prefix(' ') {
        return vec![format!("has jumped: {}", jumps.replace(',', ", "))];
    }
    // Each side has `+`, a count and its king's square.
    let runs = memory
        .split('+')
        .skip(1)
        .filter_map(|run| run.split_at_checked(1));
    runs.filter(|(_, king)| !king.is_empty())
        .map(|(moves, king)| format!("moves in a row by the king on {king}: {moves}"))
        .collect()
}
