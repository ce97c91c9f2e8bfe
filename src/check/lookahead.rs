//! A move with several meanings is the one under which its line stays legal longest.

use crate::games::{Ambiguity, Engine, Reading};
use crate::syntax::{EventKind, ParsedRecord, null_move};

/// The most readings that are followed at once.
const WIDTH: usize = 64;

/// How many more moves one record's searches may try.
pub(super) struct Budget(usize);

impl Default for Budget {
    fn default() -> Budget {
        Budget(200_000)
    }
}

/// The meaning of the move at `index`, or `None` if later moves leave it open.
#[cold]
pub(super) fn choose<E: Engine>(
    record: ParsedRecord,
    index: usize,
    position: &E,
    turns: &[E::Turn],
    budget: &mut Budget,
) -> Option<E::Turn> {
    // Each position that is still alive, with the meaning that led to it.
    let mut alive: Vec<(usize, E)> = turns
        .iter()
        .map(|&turn| position.after(turn))
        .enumerate()
        .collect();
    for later in record.rest_of_line(index + 1) {
        let kind = record.events[later].kind;
        if alive.iter().all(|(meaning, _)| *meaning == alive[0].0)
            || budget.0 == 0
            || kind == EventKind::Mistyped
        {
            break;
        }
        if let EventKind::Setup(fen) = kind {
            let fen = fen.of(record.text);
            if null_move(fen).is_none() {
                return Some(turns[alive[0].0]);
            }
            budget.0 = budget.0.saturating_sub(alive.len());
            for (_, position) in &mut alive {
                *position = E::from_position(position.set_up(fen).ok()?.0)?;
            }
        }
        let Some(written) = record.written(later) else {
            continue;
        };
        budget.0 = budget.0.saturating_sub(alive.len());
        let mut next: Vec<(usize, E)> = Vec::new();
        for (meaning, position) in &alive {
            let readings = match position.resolve(written) {
                Reading::One(turn) => vec![turn],
                Reading::Several(turns) => turns,
                Reading::Illegal => continue,
            };
            for after in readings.into_iter().map(|turn| position.after(turn)) {
                if next.len() < WIDTH && next.iter().all(|(_, known)| *known != after) {
                    next.push((*meaning, after));
                }
            }
        }
        if next.is_empty() {
            break;
        }
        alive = next;
    }
    let first = alive.first()?.0;
    (E::AMBIGUITY == Ambiguity::LikeliestStands
        || alive.iter().all(|(meaning, _)| *meaning == first))
    .then(|| turns[first])
}
