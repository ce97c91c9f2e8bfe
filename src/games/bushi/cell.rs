//! The 96 squares of the board.

use crate::games::{Side, Square};
use crate::syntax::Name;
use std::fmt;

/// A square, numbered so that cells sort by file and then rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Cell(u8);

/// How two cells lie to each other.
pub(super) enum Reach {
    Adjacent,
    /// Two apart in a line, with this cell between them.
    Across(Cell),
    Apart,
}

impl Cell {
    pub const COUNT: usize = 100;

    #[inline]
    pub fn new(file: u8, rank: u8) -> Option<Cell> {
        let is_corner = (file == 0) | (file == 9) && (rank == 0) | (rank == 9);
        (file < 10 && rank < 10 && !is_corner).then(|| Cell(file * 10 + rank))
    }

    #[inline]
    pub fn named(name: Name) -> Option<Cell> {
        let (file, rank) = name.file_and_rank()?;
        Cell::new(file, rank.wrapping_sub(1))
    }

    pub fn all() -> impl Iterator<Item = Cell> {
        (0..Cell::COUNT as u8).filter_map(|index| Cell::new(index / 10, index % 10))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn square(self) -> Square {
        Square::new(self.0 / 10, self.0 % 10)
    }

    #[inline]
    pub fn rank(self) -> u8 {
        self.0 % 10
    }

    pub fn name(self) -> Name {
        Name::algebraic(self.0 / 10, self.rank() + 1)
    }

    #[inline]
    pub fn is_far_for(self, side: Side) -> bool {
        self.rank() == if side == Side::Black { 9 } else { 0 }
    }

    #[inline]
    pub fn reach(self, to: Cell) -> Reach {
        match ((self.0 / 10).abs_diff(to.0 / 10), self.rank().abs_diff(to.rank())) {
            (0, 0) => Reach::Apart,
            (0 | 1, 0 | 1) => Reach::Adjacent,
            (0 | 2, 0 | 2) => Reach::Across(Cell(self.0.midpoint(to.0))),
            _ => Reach::Apart,
        }
    }

    /// The cells `distance` away in the eight directions, in order.
    #[inline]
    pub fn around(self, distance: i8) -> impl Iterator<Item = Cell> {
        const DIRECTIONS: [(i8, i8); 8] = [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)];
        let Square { file, rank } = self.square();
        DIRECTIONS.into_iter().filter_map(move |(files, ranks)| {
            Cell::new(file.wrapping_add_signed(files * distance), rank.wrapping_add_signed(ranks * distance))
        })
    }

    #[inline]
    pub fn between(self, other: Cell) -> Cell {
        Cell(self.0.midpoint(other.0))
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
        self.0 |= 1 << cell.0;
        self.0 != before
    }
}
