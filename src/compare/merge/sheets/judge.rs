//! Which sheet is right where two disagree, by playing every game that the two can make together.

use super::columns::Column;
use super::plies::Ply;
use crate::diagnostic::Code;
use crate::games::Position;

/// With more games than this in play, judging ends.
const MOST_READINGS: usize = 64;
/// A fault in a move that both sheets have may stem from a disagreement this many plies before.
const WITNESSES: usize = 8;

/// A bit for each disagreement, for each sheet: whether it was followed there.
type Choices = [u128; 2];

/// A position that the sheets can lead to, and the choices on all the ways to it.
struct Reading {
    position: Position,
    choices: Choices,
}

/// For each column, the sheet that every legal game follows there, if the two disagree.
///
/// A game counts as legal if it gets as far as any: to the end, to a move that neither sheet knows,
/// or to a fault that no choice avoids.
pub(super) fn winners(columns: &mut [Column], start: Position) -> Vec<Option<usize>> {
    let mut readings = vec![Reading {
        position: start,
        choices: [0; 2],
    }];
    // The columns that have a bit, and the choices that are still open before each column.
    let (mut disputes, mut open) = (Vec::new(), vec![[0; 2]]);
    for at in 0..columns.len() {
        place_lone_move(&mut columns[at..], &readings[0].position);
        let column = &columns[at];
        let known = column.iter().flatten().filter(|ply| ply.is_known());
        let is_full = readings.len() > MOST_READINGS || disputes.len() == u128::BITS as usize;
        if known.clone().count() == 0 || is_full {
            break;
        }
        let is_disputed;
        (readings, is_disputed) = play(&readings, column, 1 << disputes.len());
        if readings.is_empty() {
            if matches!(column, [Some(x), Some(y)] if x.confirms(y)) {
                open.truncate(open.len().saturating_sub(WITNESSES));
            }
            break;
        }
        disputes.extend(is_disputed.then_some(at));
        let choices = readings.iter().map(|reading| reading.choices);
        open.push(choices.fold([0; 2], union));
    }

    let open = open.last().copied().unwrap_or_default();
    let mut winners = vec![None; columns.len()];
    for (bit, at) in disputes.into_iter().enumerate() {
        winners[at] = match open.map(|choices| choices >> bit & 1) {
            [1, 0] => Some(0),
            [0, 1] => Some(1),
            _ => None,
        };
    }
    winners
}

fn union(one: Choices, other: Choices) -> Choices {
    [one[0] | other[0], one[1] | other[1]]
}

/// The readings after a column, and whether it matters which sheet is followed. If so, `bit`
/// records the choice.
fn play(readings: &[Reading], column: &Column, bit: u128) -> (Vec<Reading>, bool) {
    let plies = || column.iter().flatten();
    let setups = plies().map(|ply| ply.turn.setups());
    let setups = setups.max_by_key(|setups| setups.len()).unwrap_or_default();
    let set_up = |position| {
        let mut fens = setups.iter().map(|setup| setup.fen());
        fens.try_fold(position, |position: Position, fen| {
            position.after_setup(fen)
        })
    };
    let follow = |side: usize, position: &Position| match &column[side] {
        None => vec![position.clone()],
        Some(own) => {
            let known = plies().find(|ply| !own.is_known() && ply.is_known());
            let after = position.after_each_reading(known.unwrap_or(own).turn.text());
            after.into_iter().filter_map(set_up).collect()
        }
    };
    let ways: Vec<_> = readings
        .iter()
        .map(|reading| [0, 1].map(|side| follow(side, &reading.position)))
        .collect();
    let is_disputed = ways.iter().any(|[one, other]| one != other);

    let mut next: Vec<Reading> = Vec::new();
    for (reading, ways) in readings.iter().zip(ways) {
        for (side, positions) in ways.into_iter().enumerate() {
            let mut choices = reading.choices;
            choices[side] |= if is_disputed { bit } else { 0 };
            for position in positions {
                match next.iter_mut().find(|other| other.position == position) {
                    Some(other) => other.choices = union(other.choices, choices),
                    None => next.push(Reading { position, choices }),
                }
            }
        }
    }
    (next, is_disputed)
}

/// Moves a lone move in the first column to the next, if it is the other player's.
fn place_lone_move(columns: &mut [Column], position: &Position) {
    let [column, next, ..] = columns else { return };
    let is_early = |ply: &Ply| {
        let after = || position.play(ply.turn.text());
        ply.is_lone && after().is_err_and(|fault| fault.code == Code::WrongSide)
    };
    for (ply, later) in column.iter_mut().zip(next) {
        if ply.as_ref().is_some_and(is_early) && later.as_ref().is_some_and(|ply| ply.is_missing) {
            std::mem::swap(ply, later);
            later.iter_mut().for_each(|ply| ply.is_lone = false);
        }
    }
}
