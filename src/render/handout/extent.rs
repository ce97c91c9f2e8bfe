//! Where the solution of a marked position ends. The rule looks at the moves, and searches nothing.

use crate::games::{Play, PlayKind};
use crate::record::Move;

/// The most plies from one forcing move to the next. A sacrifice is one quiet ply between captures.
const TO_FORCING_MOVE: usize = 2;
/// The same from a quiet first move, which may be a threat that is carried out a move later.
const FROM_THREAT: usize = 3;
/// The most plies to the next move that has an annotation or wins the game.
const TO_NOTED_MOVE: usize = 6;
/// A line that has no more plies than this after the combination is printed to its end.
const SHORT_REST: usize = 2;

/// How many of the moves that follow a mark are its solution.
pub(super) fn solution_length(moves: &[&Move]) -> usize {
    let is_slide = |turn: &&Move| turn.play().is_some_and(|it| it.kind() == PlayKind::Slide);
    let is_threat = moves.first().is_some_and(is_slide);
    let mut last = 0;
    for (index, turn) in moves.iter().enumerate().skip(1) {
        let distance = index - last;
        if distance > TO_NOTED_MOVE {
            break;
        }
        let reach = match is_threat && last == 0 {
            true => FROM_THREAT,
            false => TO_FORCING_MOVE,
        };
        if is_noted(turn) || distance <= reach && turn.play().is_some_and(is_forcing) {
            last = index;
        }
    }
    match moves.len() <= last + 1 + SHORT_REST {
        true => moves.len(),
        false => last + 1,
    }
}

fn is_forcing(play: &Play) -> bool {
    !play.captured().is_empty() || play.crowns() || play.bonus().is_some()
}

/// Whether a person has written something of the move, or it wins. A clock's time doesn't count.
fn is_noted(turn: &Move) -> bool {
    let notes = turn.notes();
    !(notes.nags.is_empty() && notes.marks.is_empty() && notes.variations.is_empty())
        || notes.all_comments().any(|it| !it.words().is_empty())
        || turn.position().is_some_and(|it| it.winner().is_some())
}
