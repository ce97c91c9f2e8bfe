//! The directions across a bitboard.

use super::bits::Bits;
use super::variant::Lines;

/// A direction is the difference between the bits of two neighbours.
pub(super) type Direction = i8;
pub(super) const NORTH_WEST: Direction = 6;
pub(super) const NORTH_EAST: Direction = 7;
const NORTH: Direction = 13;
/// North on a board that uses every square.
const FULL_NORTH: Direction = 8;
const EAST: Direction = 1;

const DIRECTIONS: [Direction; 8] = [
    NORTH_WEST,
    NORTH_EAST,
    -NORTH_WEST,
    -NORTH_EAST,
    NORTH,
    -NORTH,
    EAST,
    -EAST,
];
const FULL_DIRECTIONS: [Direction; 4] = [FULL_NORTH, -FULL_NORTH, EAST, -EAST];
const FULL_FIRST_FILE: u128 = 0x0101_0101_0101_0101;

impl Lines {
    #[inline(always)]
    pub(super) fn directions(self) -> &'static [Direction] {
        match self {
            Lines::Diagonal => &DIRECTIONS[..4],
            Lines::Orthogonal => &FULL_DIRECTIONS,
            Lines::Frisian => &DIRECTIONS,
        }
    }

    /// The lines of plain moves.
    #[inline(always)]
    pub(super) fn of_slides(self) -> Lines {
        if self == Lines::Orthogonal {
            self
        } else {
            Lines::Diagonal
        }
    }
}

/// A number below 8 that tells the directions of one board apart.
#[inline(always)]
pub(super) fn slot(direction: Direction) -> usize {
    const SLOTS: [u8; 16] = {
        let mut slots = [0; 16];
        slots[NORTH_EAST as usize] = 2;
        slots[NORTH as usize] = 4;
        slots[FULL_NORTH as usize] = 4;
        slots[EAST as usize] = 6;
        slots
    };
    (usize::from(SLOTS[usize::from(direction.unsigned_abs()) % 16]) + usize::from(direction < 0))
        % 8
}

/// A direction, for moving many squares at once.
#[derive(Clone, Copy)]
pub(super) struct Way {
    pub direction: Direction,
    /// A step over the side would come back on the other, since the board has no spare bits.
    wraps: bool,
}

impl Way {
    pub fn new(direction: Direction, lines: Lines) -> Way {
        Way {
            direction,
            wraps: lines == Lines::Orthogonal && direction.abs() == EAST,
        }
    }

    #[inline(always)]
    pub fn back(self) -> Way {
        Way {
            direction: -self.direction,
            ..self
        }
    }

    #[inline(always)]
    fn unwrapped<B: Bits>(self, squares: B) -> B {
        let beyond = FULL_FIRST_FILE << if self.direction > 0 { 0 } else { 7 };
        if self.wraps {
            squares & !B::narrow(beyond)
        } else {
            squares
        }
    }

    #[inline(always)]
    pub fn step<B: Bits>(self, squares: B) -> B {
        self.unwrapped(squares.step(self.direction))
    }

    /// These squares, and those that they reach by sliding over `empty` ones.
    #[inline(always)]
    pub fn flood<B: Bits>(self, mut squares: B, empty: B) -> B {
        let mut empty = self.unwrapped(empty);
        for distance in [1, 2, 4, 8] {
            squares |= empty & squares.shift(i32::from(self.direction) * distance);
            empty &= empty.shift(i32::from(self.direction) * distance);
        }
        squares
    }
}

/// The union of `reach(way, pieces)` over the ways along `lines`. Only `up` pieces go north and
/// only `down` pieces south. The ways are constants once this is inlined.
#[inline(always)]
pub(super) fn fan<B: Bits>(lines: Lines, up: B, down: B, reach: impl Fn(Way, B) -> B) -> B {
    let way = |direction| Way {
        direction,
        wraps: false,
    };
    let sideways = up | down;
    if lines == Lines::Orthogonal {
        let (north, east) = (
            way(FULL_NORTH),
            Way {
                direction: EAST,
                wraps: true,
            },
        );
        return reach(north, up)
            | reach(north.back(), down)
            | reach(east, sideways)
            | reach(east.back(), sideways);
    }
    let (left, right) = (way(NORTH_WEST), way(NORTH_EAST));
    let mut all =
        reach(left, up) | reach(right, up) | reach(left.back(), down) | reach(right.back(), down);
    if lines == Lines::Frisian {
        let (north, east) = (way(NORTH), way(EAST));
        all |= reach(north, up)
            | reach(north.back(), down)
            | reach(east, sideways)
            | reach(east.back(), sideways);
    }
    all
}
