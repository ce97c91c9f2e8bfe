//! The 96 squares of the board.

use crate::games::{Side, Square};
use crate::syntax::SquareName;
use std::fmt;
use std::num::NonZeroU8;

/// A square, numbered so that cells sort by file and then rank. 0 would be a corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cell(NonZeroU8);

/// How two cells lie to each other.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// 1 for neighbours, 2 for cells two apart in a line, and otherwise 0.
    pub distance: u8,
    /// The cell between two that are two apart.
    pub over: Option<Cell>,
}

static CELLS_BY_NAME: [Option<Cell>; SquareName::algebraic(10, 0).index()] = {
    let (mut cells, mut index) = ([None; _], 0);
    while index < Cell::COUNT as u8 {
        cells[SquareName::algebraic(index / 10, index % 10 + 1).index()] =
            Cell::new(index / 10, index % 10);
        index += 1;
    }
    cells
};

/// For each cell, those that are one and two steps away in a line, by file and then rank.
static AROUND: [[[Option<Cell>; 8]; 2]; Cell::COUNT] = {
    const DIRECTIONS: [(i8, i8); 8] = [
        (-1, -1),
        (-1, 0),
        (-1, 1),
        (0, -1),
        (0, 1),
        (1, -1),
        (1, 0),
        (1, 1),
    ];
    let (mut around, mut index) = ([[[None; 8]; 2]; _], 0);
    while index < Cell::COUNT * 16 {
        let (cell, steps, direction) = (index / 16, index / 8 % 2 + 1, index % 8);
        let (files, ranks) = DIRECTIONS[direction];
        around[cell][steps - 1][direction] = Cell::new(
            (cell as u8 / 10).wrapping_add_signed(files * steps as i8),
            (cell as u8 % 10).wrapping_add_signed(ranks * steps as i8),
        );
        index += 1;
    }
    around
};

/// A table, since whether a move slides or jumps can't be predicted.
static REACHES: [Reach; Cell::COUNT * Cell::COUNT] = {
    let (mut reaches, mut index) = (
        [Reach {
            distance: 0,
            over: None,
        }; _],
        0,
    );
    while index < reaches.len() {
        let (from, to) = ((index / Cell::COUNT) as u8, (index % Cell::COUNT) as u8);
        let middle = from.midpoint(to);
        match ((from / 10).abs_diff(to / 10), (from % 10).abs_diff(to % 10)) {
            (0, 0) => {}
            (0 | 1, 0 | 1) => reaches[index].distance = 1,
            (0 | 2, 0 | 2) => {
                reaches[index] = Reach {
                    distance: 2,
                    over: Cell::new(middle / 10, middle % 10),
                }
            }
            _ => {}
        }
        index += 1;
    }
    reaches
};

impl Cell {
    pub const COUNT: usize = 100;

    #[inline]
    pub const fn new(file: u8, rank: u8) -> Option<Cell> {
        let is_corner = (file == 0) | (file == 9) && (rank == 0) | (rank == 9);
        match NonZeroU8::new(file.wrapping_mul(10).wrapping_add(rank)) {
            Some(index) if file < 10 && rank < 10 && !is_corner => Some(Cell(index)),
            _ => None,
        }
    }

    #[inline]
    pub fn named(name: SquareName) -> Option<Cell> {
        *CELLS_BY_NAME.get(name.index())?
    }

    pub fn all() -> impl Iterator<Item = Cell> {
        (0..Cell::COUNT as u8).filter_map(|index| Cell::new(index / 10, index % 10))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.get().into()
    }

    #[inline]
    pub fn square(self) -> Square {
        Square::new(self.0.get() / 10, self.0.get() % 10)
    }

    #[inline]
    pub fn rank(self) -> u8 {
        self.0.get() % 10
    }

    pub fn name(self) -> SquareName {
        SquareName::algebraic(self.0.get() / 10, self.rank() + 1)
    }

    #[inline]
    pub fn is_far_for(self, side: Side) -> bool {
        self.rank() == if side == Side::Black { 9 } else { 0 }
    }

    #[inline(always)]
    pub fn reach(self, to: Cell) -> Reach {
        REACHES[self.index() * Cell::COUNT + to.index()]
    }

    /// The cells `distance` away in the eight directions, in order.
    #[inline]
    pub fn around(self, distance: usize) -> impl Iterator<Item = Cell> {
        AROUND[self.index()][distance - 1].iter().flatten().copied()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name().fmt(f)
    }
}

/// A set of cells.
#[derive(Clone, Copy, Default)]
pub(super) struct Cells(u128);

impl Cells {
    /// False if the cell was there already.
    #[inline]
    pub fn insert(&mut self, cell: Cell) -> bool {
        let before = self.0;
        self.0 |= 1 << cell.index();
        self.0 != before
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cell(name: &str) -> Cell {
        Cell::named(SquareName::parse(name).unwrap()).unwrap()
    }

    #[test]
    fn the_corners_are_cut_off() {
        assert_eq!(Cell::all().count(), 96);
        assert_eq!(cell("b1").around(1).count(), 4);
        assert_eq!(cell("c3").around(2).count(), 7);
    }

    #[test]
    fn a_reach_does_not_wrap_round_the_edge() {
        assert_eq!(cell("b10").reach(cell("c1")).distance, 0);
        assert_eq!(cell("c3").reach(cell("d5")).distance, 0);
        assert_eq!(cell("c3").reach(cell("e5")).over, Some(cell("d4")));
    }
}
