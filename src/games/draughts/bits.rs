//! Bitboards of either width, and the directions across them.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

/// A direction is the difference between the bits of two neighbours.
pub(super) type Direction = i8;
pub(super) const NORTH_WEST: Direction = 6;
pub(super) const NORTH_EAST: Direction = 7;
pub(super) const NORTH: Direction = 13;
pub(super) const EAST: Direction = 1;

pub(super) const DIRECTIONS: [Direction; 8] =
    [NORTH_WEST, NORTH_EAST, -NORTH_WEST, -NORTH_EAST, NORTH, -NORTH, EAST, -EAST];

pub(crate) trait Bits:
    Copy
    + Debug
    + Eq
    + Hash
    + 'static
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + BitXorAssign
{
    const NONE: Self;
    fn narrow(wide: u128) -> Self;
    fn at(bit: u8) -> Self;
    fn shift(self, by: i32) -> Self;
    fn lowest(self) -> u8;
    fn low_bits_from(self, bit: u8) -> usize;
    fn without_lowest(self) -> Self;
    fn count(self) -> u32;
    /// The first of these squares that a piece meets if it goes in this direction.
    fn nearest(self, direction: Direction) -> Self;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    fn has(self, bit: u8) -> bool {
        (self & Self::at(bit)).any()
    }

    #[inline(always)]
    fn only_if(self, condition: bool) -> Self {
        std::hint::select_unpredictable(condition, self, Self::NONE)
    }

    #[inline(always)]
    fn step(self, direction: Direction) -> Self {
        self.shift(direction.into())
    }

    /// These squares, and those that they reach by sliding over `empty` ones.
    #[inline(always)]
    fn flood(mut self, direction: Direction, mut empty: Self) -> Self {
        for distance in [1, 2, 4, 8] {
            self |= empty & self.shift(i32::from(direction) * distance);
            empty &= empty.shift(i32::from(direction) * distance);
        }
        self
    }

    #[inline(always)]
    fn bits(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let bit = self.any().then(|| self.lowest());
            self = self.without_lowest();
            bit
        })
    }
}

macro_rules! bits {
    ($($width:ty),*) => {$(
        impl Bits for $width {
            const NONE: Self = 0;

            #[inline(always)]
            fn narrow(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn at(bit: u8) -> Self {
                Self::wrapping_shl(1, bit.into())
            }

            #[inline(always)]
            fn shift(self, by: i32) -> Self {
                if by >= 0 { self.unbounded_shl(by as u32) } else { self.unbounded_shr(-by as u32) }
            }

            #[inline(always)]
            fn lowest(self) -> u8 {
                self.trailing_zeros() as u8
            }

            #[inline(always)]
            fn low_bits_from(self, bit: u8) -> usize {
                self.wrapping_shr(bit.into()) as usize
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn nearest(self, direction: Direction) -> Self {
                self & if direction > 0 { self.wrapping_neg() } else { Self::at((self | 1).ilog2() as u8) }
            }
        }
    )*};
}

bits!(u64, u128);

/// The union of `reach(direction, pieces)` over the directions that are in use. Only `up` pieces
/// go north and only `down` pieces south. The directions are constants once this is inlined.
#[inline(always)]
pub(super) fn fan<B: Bits>(diagonal: bool, orthogonal: bool, up: B, down: B, reach: impl Fn(Direction, B) -> B) -> B {
    let mut all = B::NONE;
    if diagonal {
        all |= reach(NORTH_WEST, up) | reach(NORTH_EAST, up) | reach(-NORTH_WEST, down) | reach(-NORTH_EAST, down);
    }
    if orthogonal {
        all |= reach(NORTH, up) | reach(-NORTH, down) | reach(EAST, up | down) | reach(-EAST, up | down);
    }
    all
}
