//! The 96 squares of the board.

use crate::games::{Side, Square};
use crate::syntax::SquareName;
use std::fmt;
use std::num::{NonZeroU8, NonZeroU128};
use std::ops::{BitAnd, BitOr};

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

/// For each cell, its neighbours, and those of them that have a cell behind them to land on.
static AROUND: [[Cells; 2]; Cell::COUNT] = {
    let (mut around, mut index) = ([[Cells(0); 2]; _], 0);
    while index < Cell::COUNT * 9 {
        let (file, rank) = ((index / 90) as u8, (index / 9 % 10) as u8);
        let (files, ranks) = ((index % 9 / 3) as i8 - 1, (index % 3) as i8 - 1);
        let next = Cell::new(
            file.wrapping_add_signed(files),
            rank.wrapping_add_signed(ranks),
        );
        let behind = Cell::new(
            file.wrapping_add_signed(2 * files),
            rank.wrapping_add_signed(2 * ranks),
        );
        if let Some(next) = next
            && (files != 0 || ranks != 0)
        {
            around[index / 9][0].0 |= 1 << next.0.get();
            around[index / 9][1].0 |= (behind.is_some() as u128) << next.0.get();
        }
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

    #[cfg(test)]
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
        self.rows_to_go(side) == 0
    }

    /// How many rows lie between this cell and a side's far row.
    #[inline]
    pub fn rows_to_go(self, side: Side) -> u8 {
        if side == Side::Black {
            9 - self.rank()
        } else {
            self.rank()
        }
    }

    #[inline(always)]
    pub fn reach(self, to: Cell) -> Reach {
        REACHES[self.index() * Cell::COUNT + to.index()]
    }

    #[inline(always)]
    pub fn neighbours(self) -> Cells {
        AROUND[self.index()][0]
    }

    /// The cells of `pieces` that can be jumped from here, each with the cell behind it.
    #[inline(always)]
    pub fn jumps_over(self, pieces: Cells) -> impl Iterator<Item = (Cell, Cell)> {
        (AROUND[self.index()][1] & pieces).filter_map(move |over| {
            let behind = NonZeroU8::new(2 * over.0.get() - self.0.get())?;
            Some((over, Cell(behind)))
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name().fmt(f)
    }
}

/// A set of cells. It yields them by file and then rank.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cells(pub u128);

impl Cells {
    #[inline(always)]
    pub fn of(cell: Cell) -> Cells {
        /// A shift of 128 bits takes several instructions.
        static ALONE: [u128; 256] = {
            let (mut alone, mut index) = ([0; _], 0);
            while index < Cell::COUNT {
                alone[index] = 1 << index;
                index += 1;
            }
            alone
        };
        Cells(ALONE[cell.index()])
    }

    #[inline(always)]
    pub fn has(self, cell: Cell) -> bool {
        (self & Cells::of(cell)).0 != 0
    }

    /// False if the cell was there already.
    #[inline(always)]
    pub fn insert(&mut self, cell: Cell) -> bool {
        let is_new = !self.has(cell);
        *self = *self | Cells::of(cell);
        is_new
    }

    #[inline(always)]
    pub fn without(self, others: Cells) -> Cells {
        Cells(self.0 & !others.0)
    }
}

impl BitOr for Cells {
    type Output = Cells;

    #[inline(always)]
    fn bitor(self, other: Cells) -> Cells {
        Cells(self.0 | other.0)
    }
}

impl BitAnd for Cells {
    type Output = Cells;

    #[inline(always)]
    fn bitand(self, other: Cells) -> Cells {
        Cells(self.0 & other.0)
    }
}

impl Iterator for Cells {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        let lowest = NonZeroU128::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        NonZeroU8::new(lowest as u8).map(Cell)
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
        assert_eq!(cell("b1").neighbours().count(), 4);
        assert_eq!(cell("c3").jumps_over(Cells(u128::MAX)).count(), 7);
    }

    #[test]
    fn a_reach_does_not_wrap_round_the_edge() {
        assert_eq!(cell("b10").reach(cell("c1")).distance, 0);
        assert_eq!(cell("c3").reach(cell("d5")).distance, 0);
        assert_eq!(cell("c3").reach(cell("e5")).over, Some(cell("d4")));
    }
}
