//! Bitboards of either width.

use super::way::Direction;
use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

pub trait Bits:
    Copy
    + Debug
    + Default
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
    fn widen(self) -> u128;
    /// The first of these squares that a piece meets if it goes in this direction.
    fn nearest(self, direction: Direction) -> Self;

    /// The set 64 bits at a time, the lowest first.
    #[inline(always)]
    fn words(self) -> impl Iterator<Item = u64> {
        (0..size_of::<Self>() / 8).map(move |word| (self.widen() >> (64 * word)) as u64)
    }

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
            fn widen(self) -> u128 {
                self.into()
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
