//! Where each square of a variant's board lies in a bitboard.
//!
//! A board that uses one colour is laid out 13 files wide, with the index halved. A direction is
//! then the same shift on every such board, a step over the edge lands on a bit that is no square,
//! and 10×10 just fits in 64 bits. The Turkish board uses every square, and so every one of the 64.

use super::bits::Bits;
use super::listing::Listing;
use super::variant::{Lines, Variant};
use super::way::{Direction, Way, fan, slot};
use crate::games::{Notation, PlayKind, Square};
use crate::syntax::SquareName;
use compact_str::CompactString;
use std::sync::OnceLock;

const STRIDE: u8 = 13;
const NEAR_ROWS: u8 = 3;
/// A bit that is on no board.
pub(super) const NOWHERE: u8 = u8::MAX;
const NAMES: usize = SquareName::algebraic(12, 0).index();

/// The text of each slide and capture from one square, by the bit on which it ends.
type Spellings = [[OnceLock<CompactString>; 2]; 128];

pub(super) struct Layout {
    pub board: u128,
    /// Each side's far row, and the men with which it starts.
    pub far_row: [u128; 2],
    pub men: [u128; 2],
    /// Each side's far row and the rows before it, from which a man is soon crowned.
    pub near_far_row: [u128; 2],
    /// The squares' bits in the order of their numbers.
    pub by_number: Vec<u8>,
    /// From each bit, the neighbours to which a man of each side moves.
    pub steps: [[u128; 2]; 128],
    /// From each bit, the squares in each direction, by its [`slot`].
    rays: Box<[[u128; 8]; 128]>,
    listings: [OnceLock<Listing>; 2],
    spellings: [[OnceLock<Box<Spellings>>; 2]; 128],
    bit_of_name: [u8; NAMES],
    squares: [Square; 128],
    numbers: [u8; 128],
}

impl Layout {
    pub fn of(variant: &Variant) -> Layout {
        let every_square = variant.lines == Lines::Orthogonal;
        let mut layout = Layout {
            board: 0,
            far_row: [0; 2],
            men: [0; 2],
            near_far_row: [0; 2],
            by_number: Vec::new(),
            steps: [[0; 2]; 128],
            rays: Box::new([[0; 8]; 128]),
            listings: Default::default(),
            spellings: std::array::from_fn(|_| Default::default()),
            bit_of_name: [NOWHERE; NAMES],
            squares: [Square::default(); 128],
            numbers: [0; 128],
        };
        for rank in (0..variant.ranks).rev() {
            for file in (0..variant.files)
                .filter(|file| every_square || ((file + rank) % 2 == 1) == variant.off_colour)
            {
                let bit = if every_square {
                    rank * variant.files + file
                } else {
                    (rank * STRIDE + file) / 2
                };
                layout.board |= 1 << bit;
                layout.far_row[0] |= u128::from(rank == variant.ranks - 1) << bit;
                layout.far_row[1] |= u128::from(rank == 0) << bit;
                layout.near_far_row[0] |= u128::from(rank + NEAR_ROWS >= variant.ranks) << bit;
                layout.near_far_row[1] |= u128::from(rank < NEAR_ROWS) << bit;
                let square = if variant.is_turned {
                    Square::new(variant.files - 1 - file, variant.ranks - 1 - rank)
                } else {
                    Square::new(file, rank)
                };
                layout.squares[bit as usize] = square;
                let name = SquareName::algebraic(square.file, square.rank + 1);
                layout.bit_of_name[name.index()] = bit;
                layout.by_number.push(bit);
            }
        }
        // Turkish men leave the back row empty.
        let skipped = if every_square {
            variant.files as usize
        } else {
            0
        };
        let men = |bits: &mut dyn Iterator<Item = &u8>| {
            bits.skip(skipped)
                .take(variant.men.into())
                .map(|bit| 1 << bit)
                .sum()
        };
        layout.men = [
            men(&mut layout.by_number.iter().rev()),
            men(&mut layout.by_number.iter()),
        ];
        if variant.numbered_from_white {
            layout.by_number.reverse();
        }
        for (&bit, number) in layout.by_number.iter().zip(1..) {
            layout.numbers[bit as usize] = number;
            layout.bit_of_name[number as usize] = bit;
        }
        for &bit in &layout.by_number {
            let steps = |up, down| fan::<u128>(variant.lines.of_slides(), up, down, Way::step);
            layout.steps[bit as usize] = [steps(1 << bit, 0), steps(0, 1 << bit)];
            for &direction in variant.lines.directions() {
                let reach = Way::new(direction, variant.lines).flood(1 << bit, layout.board);
                layout.rays[bit as usize][slot(direction)] = reach ^ 1 << bit;
            }
        }
        layout
    }

    /// The squares from `bit` to the edge.
    #[inline(always)]
    pub fn ray<B: Bits>(&self, bit: u8, direction: Direction) -> B {
        B::narrow(self.rays[usize::from(bit) % 128][slot(direction)])
    }

    #[inline]
    pub fn listing(&self, notation: Notation) -> &Listing {
        self.listings[notation as usize].get_or_init(|| Listing::new(self, notation))
    }

    /// Where a move's text is kept, since copying it is much quicker than spelling it again.
    #[inline]
    pub fn spelling(
        &self,
        notation: Notation,
        from: u8,
        to: u8,
        kind: PlayKind,
    ) -> &OnceLock<CompactString> {
        let row = &self.spellings[usize::from(from) % 128][notation as usize];
        &row.get_or_init(|| Box::new(std::array::from_fn(|_| Default::default())))
            [usize::from(to) % 128][usize::from(kind == PlayKind::Capture)]
    }

    #[inline]
    pub fn bit(&self, name: SquareName) -> Option<u8> {
        self.bit_of_name
            .get(name.index())
            .copied()
            .filter(|&bit| bit != NOWHERE)
    }

    #[inline]
    pub fn bit_at(&self, square: Square) -> Option<u8> {
        (square.file < 12 && square.rank < 12)
            .then(|| self.bit(SquareName::algebraic(square.file, square.rank + 1)))?
    }

    #[inline]
    pub fn square(&self, bit: u8) -> Square {
        self.squares[bit as usize % 128]
    }

    #[inline]
    pub fn name(&self, bit: u8, notation: Notation) -> SquareName {
        let square = self.square(bit);
        match notation {
            Notation::Numeric => SquareName::numeric(self.numbers[bit as usize % 128].into()),
            Notation::Algebraic => SquareName::algebraic(square.file, square.rank + 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::variant::VARIANTS;
    use super::*;

    #[test]
    fn each_square_has_one_bit_under_both_its_names() {
        for layout in VARIANTS.iter().map(Variant::layout) {
            assert_eq!(layout.by_number.len(), layout.board.count_ones() as usize);
            for &bit in &layout.by_number {
                assert_eq!(layout.bit(layout.name(bit, Notation::Numeric)), Some(bit));
                assert_eq!(layout.bit_at(layout.square(bit)), Some(bit));
            }
        }
    }

    #[test]
    fn a_step_does_not_wrap_round_the_edge() {
        for layout in VARIANTS.iter().map(Variant::layout) {
            for &bit in &layout.by_number {
                let [white, black] = layout.steps[usize::from(bit)];
                for next in ((white | black) & layout.board).bits() {
                    let (from, to) = (layout.square(bit), layout.square(next));
                    assert!(from.file.abs_diff(to.file) <= 1 && from.rank.abs_diff(to.rank) <= 1);
                }
            }
        }
    }
}
