//! Finding the chains of jumps, and with them every move of a position.

use super::cell::{Cell, Cells};
use super::moves::{Journey, MayJump, Part};
use super::position::Position;
use smallvec::SmallVec;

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

/// A jumper stays on every second file and rank, so it can stand on no more cells than this.
const MOST_LANDINGS: usize = 25;

/// The cells that a piece reaches over its own side's pieces, the nearest first.
struct Landings {
    /// Each cell, with the index of the one from which it is reached. The first is the start.
    cells: [(Cell, u8); MOST_LANDINGS],
    count: usize,
}

impl Landings {
    /// The way to the cell at `index`, backwards.
    #[inline]
    fn way_back(&self, index: usize) -> impl Iterator<Item = Cell> {
        let earlier = |&index: &usize| (index > 0).then(|| self.cells[index].1.into());
        std::iter::successors(Some(index), earlier).map(|index| self.cells[index].0)
    }
}

impl Position {
    /// Visits the last jump of each chain from `from`, with the index of the landing that it starts
    /// from. That is reached by the shortest way, and among equals the first by file and rank. No
    /// chain lands on `avoid` before its end.
    #[inline(always)]
    fn each_last_jump(
        &self,
        from: Cell,
        avoid: Option<Cell>,
        may_jump: MayJump,
        mut visit: impl FnMut(&Landings, usize, Journey),
    ) {
        let Some(piece) = self.at(from) else { return };
        let jumpable = match may_jump {
            MayJump::AnyPiece => self.occupied(),
            MayJump::OwnPieces => self.held[self.side as usize],
        };
        let mut landings = Landings {
            cells: [(from, 0); _],
            count: 1,
        };
        let (mut reached, mut index) = (Cells::default(), 0);
        while index < landings.count {
            let (at, _) = landings.cells[index];
            let jumpable = if self.is_frozen(at) {
                Cells::default()
            } else {
                jumpable
            };
            for (over, to) in at.jumps_over(jumpable) {
                if self.at(to).is_some() {
                    continue;
                }
                let Ok(opponent) = self.jump(piece, Some(over), may_jump) else {
                    continue;
                };
                if opponent.is_none() && !reached.insert(to) {
                    continue;
                }
                visit(
                    &landings,
                    index,
                    Journey {
                        from,
                        to: Some(to),
                        opponent,
                        well_spelled: true,
                    },
                );
                if opponent.is_none() && Some(to) != avoid {
                    landings.cells[landings.count] = (to, index as u8);
                    landings.count += 1;
                }
            }
            index += 1;
        }
    }

    /// One chain for each outcome with these ends, best first.
    pub(super) fn chains_between(&self, from: Cell, to: Cell, may_jump: MayJump) -> Vec<Chain> {
        let mut chains = Vec::new();
        self.each_last_jump(from, Some(to), may_jump, |landings, index, journey| {
            if journey.to == Some(to) {
                let mut cells: Route = [to].into_iter().chain(landings.way_back(index)).collect();
                cells.reverse();
                chains.push(Chain {
                    cells,
                    opponent: journey.opponent,
                });
            }
        });
        chains
    }

    /// Visits each outcome of the chains of the piece on `from`.
    #[inline(always)]
    pub(super) fn each_jump(&self, from: Cell, may_jump: MayJump, mut visit: impl FnMut(Journey)) {
        self.each_last_jump(from, None, may_jump, |landings, index, journey| {
            let crosses_its_end = journey.opponent.is_some()
                && landings
                    .way_back(index)
                    .any(|cell| Some(cell) == journey.to);
            if !crosses_its_end || self.has_way_around(journey) {
                visit(journey);
            }
        });
    }

    /// Whether a chain can end as `journey` does without landing on its last cell before.
    #[cold]
    fn has_way_around(&self, journey: Journey) -> bool {
        let mut is_found = false;
        self.each_last_jump(
            journey.from,
            journey.to,
            MayJump::AnyPiece,
            |_, _, other| is_found |= other == journey,
        );
        is_found
    }

    /// Visits each outcome of the side to move, or each bonus after the piece on `earner` moved.
    #[inline(always)]
    pub(super) fn each_journey(&self, earner: Option<Cell>, mut visit: impl FnMut(Journey)) {
        let may_jump = earner.map_or(Part::Alone, Part::Bonus).may_jump();
        let movers =
            self.held[self.side as usize].without(earner.map(Cells::of).unwrap_or_default());
        for from in movers {
            let plain = |to| Journey {
                from,
                to,
                opponent: None,
                well_spelled: true,
            };
            if from.is_far_for(self.side) {
                visit(plain(None));
            }
            if !self.is_frozen(from) {
                for to in from.neighbours().without(self.occupied()) {
                    visit(plain(Some(to)));
                }
                self.each_jump(from, may_jump, &mut visit);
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
