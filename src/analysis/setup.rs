//! Whether a position is one that can be solved.

use super::SolveError;
use crate::diagnostic::Code;
use crate::diagnostic::words::count;
use crate::games::Position;
use crate::record::Record;

/// Why nobody could be asked to solve the position that a record's moves start from.
pub(crate) fn flaw(record: &Record) -> Option<String> {
    match position_after(record, 0) {
        Ok(position) => flaw_of_position(&position),
        Err(error) => Some(error.to_string()),
    }
}

pub(super) fn flaw_of_position(position: &Position) -> Option<String> {
    let other = position.side_to_move().opponent();
    if position.pieces().next().is_none() {
        Some("the board is empty".into())
    } else if let Some(winner) = position.winner() {
        Some(format!("the game is already over, and {winner} has won"))
    } else {
        let is_alone = position.pieces().all(|piece| piece.side != other);
        is_alone.then(|| format!("{other} has no piece"))
    }
}

/// The position after so many plies of the main line, and after any set-up there.
pub(super) fn position_after(record: &Record, plies: usize) -> Result<Position, SolveError> {
    let (line, diagnostics) = (record.main_line(), record.diagnostics());
    let with_code = |code| diagnostics.iter().find(|found| found.code() == code);
    if plies > line.moves().len() {
        let length = count(line.moves().len(), "ply");
        return Err(SolveError::Position(format!(
            "there is no ply {plies}, since it has {length}"
        )));
    }
    if record.plies() == 0 && with_code(Code::AssumedSide).is_some() {
        return Err(SolveError::Position(
            "the position doesn't say whose turn it is".into(),
        ));
    }
    line.position_before(plies, record.start()).ok_or_else(|| {
        let first_error = || diagnostics.iter().find(|found| found.is_error());
        let cause = with_code(Code::BadFen).or_else(first_error);
        SolveError::Position(
            cause
                .map_or("its position is unknown", |fault| fault.message())
                .into(),
        )
    })
}
