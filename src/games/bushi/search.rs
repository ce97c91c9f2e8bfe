//! Finding the chains of jumps, and with them every move of a position.

use super::cell::{Cell, Cells};
use super::moves::{Journey, MayJump, Part};
use super::position::Position;
use smallvec::{SmallVec, smallvec};

type Route = SmallVec<[Cell; 16]>;

/// A legal chain of jumps: the cells that the piece stands on, and the opposing piece that ends it.
#[derive(Clone, Debug)]
pub(super) struct Chain {
    pub cells: Route,
    pub opponent: Option<Cell>,
}

impl Chain {
    pub fn journey(&self) -> Journey {
        Journey {
            from: self.cells[0],
            to: self.cells.last().copied(),
            opponent: self.opponent,
            well_spelled: false,
        }
    }
}

fn extended(route: &[Cell], to: Cell) -> Route {
    let mut route = Route::from_slice(route);
    route.push(to);
    route
}

impl Position {
    /// Visits one chain for each outcome of the piece on `from`: the shortest, and among equals
    /// the first by file and rank. No chain lands on `avoid` before its end.
    fn each_chain(
        &self,
        from: Cell,
        avoid: Option<Cell>,
        may_jump: MayJump,
        mut visit: impl FnMut(&[Cell], Cell, Option<Cell>),
    ) {
        let Some(piece) = self.at(from) else { return };
        let mut queue: SmallVec<[Route; 8]> = smallvec![smallvec![from]];
        let mut reached = Cells::default();
        let mut next = 0;
        while let Some(path) = queue.get(next).map(|path| Route::from_slice(path)) {
            next += 1;
            let at = path[path.len() - 1];
            if self.is_frozen(at) {
                continue;
            }
            for to in at.around(2).filter(|&to| self.at(to).is_none()) {
                match self.jump(piece, at.reach(to).over, may_jump) {
                    Ok(None) if reached.insert(to) => {
                        visit(&path, to, None);
                        if Some(to) != avoid {
                            queue.push(extended(&path, to));
                        }
                    }
                    Ok(Some(over)) if !path.contains(&to) => visit(&path, to, Some(over)),
                    Ok(Some(over)) if avoid.is_none() => {
                        // The shortest way here crosses the landing, but a longer one may not.
                        let chains = self.chains_between(from, to, may_jump);
                        if let Some(chain) =
                            chains.iter().find(|chain| chain.opponent == Some(over))
                        {
                            visit(&chain.cells[..chain.cells.len() - 1], to, Some(over));
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    /// One chain for each outcome with these ends, best first.
    pub(super) fn chains_between(&self, from: Cell, to: Cell, may_jump: MayJump) -> Vec<Chain> {
        let mut chains = Vec::new();
        self.each_chain(from, Some(to), may_jump, |path, landing, opponent| {
            if landing == to {
                chains.push(Chain {
                    cells: extended(path, to),
                    opponent,
                });
            }
        });
        chains
    }

    /// Visits each outcome of the side to move, or each bonus after the piece on `earner` moved.
    pub(super) fn each_journey(&self, earner: Option<Cell>, mut visit: impl FnMut(Journey)) {
        let may_jump = earner.map_or(Part::Alone, Part::Bonus).may_jump();
        for (from, _) in self
            .pieces()
            .filter(|&(cell, piece)| piece.side() == self.side && Some(cell) != earner)
        {
            let journey = |to, opponent| Journey {
                from,
                to,
                opponent,
                well_spelled: true,
            };
            if from.is_far_for(self.side) {
                visit(journey(None, None));
            }
            if !self.is_frozen(from) {
                for to in from.around(1).filter(|&to| self.at(to).is_none()) {
                    visit(journey(Some(to), None));
                }
                self.each_chain(from, None, may_jump, |_, to, opponent| {
                    visit(journey(Some(to), opponent))
                });
            }
        }
    }

    #[cold]
    pub(super) fn can_move(&self) -> bool {
        let mut found = false;
        self.each_journey(None, |_| found = true);
        found
    }
}
