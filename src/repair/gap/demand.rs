//! What the later moves demand of the board: each needs a piece to start from.

use super::line::Slot;
use crate::games::{Engine, Side, Square};
use crate::repair::line::FaultyLine;
use std::collections::HashSet;

/// A square that a later move starts from, and that no written move reaches first.
struct Demand {
    square: Square,
    side: Side,
    /// How many pieces of that side the open plies before that move can shift.
    allowance: usize,
}

/// In the order of the moves.
pub(super) struct Demands(Vec<Demand>);

impl Demands {
    /// What `slots` demand of a position such as `position`, where the first of them is due.
    pub fn of<E: Engine>(line: &FaultyLine, slots: &[Slot], position: &E) -> Demands {
        let has_bonuses = position.bonuses_after(Square::default()).is_some();
        let pieces_a_turn = 1 + usize::from(has_bonuses);
        let (mut demands, mut named) = (Vec::new(), HashSet::new());
        let (mut side, mut allowances) = (position.side(), [0; 2]);
        for slot in slots {
            let allowance = &mut allowances[side as usize];
            if !slot.is_open()
                && let Some(written) = line.record.written(line.events[slot.turn()])
            {
                for leg in std::iter::once(written.main).chain(written.bonus) {
                    let [from, to] = [leg.squares.first(), leg.squares.last()]
                        .map(|name| line.game.rules.square(*name?));
                    if let Some(square) = from
                        && named.insert(square)
                    {
                        demands.push(Demand {
                            square,
                            side,
                            allowance: *allowance,
                        });
                    }
                    named.extend(to);
                }
            } else {
                *allowance += pieces_a_turn;
            }
            side = side.opponent();
        }
        Demands(demands)
    }

    /// False if more pieces are out of place than the open plies can bring there in time.
    pub fn can_be_met<E: Engine>(&self, position: &E) -> bool {
        let mut unmet = [0; 2];
        self.0.iter().all(|demand| {
            let piece = position.piece_at(demand.square);
            let unmet = &mut unmet[demand.side as usize];
            *unmet += usize::from(piece.is_none_or(|piece| piece.side != demand.side));
            *unmet <= demand.allowance
        })
    }
}
