//! The lists of squares in a FEN. JSON has a FEN for every ply, so each rank's text is made ahead.

use super::bits::Bits;
use super::layout::Layout;
use crate::games::Notation;

/// The text of one rank's men, with a comma after each. Its last byte is its length.
type Padded = [u8; 32];

pub(super) struct Listing {
    /// In the order in which they are listed.
    ranks: Vec<Rank>,
    notation: Notation,
}

struct Rank {
    /// Its squares' bits, in the order in which they are listed. They are next to each other.
    bits: Vec<u8>,
    lowest: u8,
    /// For each set of its squares.
    men: Vec<Padded>,
}

impl Listing {
    pub fn new(layout: &Layout, notation: Notation) -> Listing {
        let mut order = layout.by_number.clone();
        if notation == Notation::Algebraic {
            order.sort_by_key(|&bit| (layout.square(bit).rank, layout.square(bit).file));
        }
        let rank = |bits: &[u8]| {
            let lowest = bits.iter().copied().min().unwrap_or_default();
            let text = |set: u128| {
                let (mut text, mut padded) = (Vec::new(), Padded::default());
                write_squares(bits, set << lowest, 0, layout, notation, &mut text);
                padded[..text.len()].copy_from_slice(&text);
                padded[31] = text.len() as u8;
                padded
            };
            Rank {
                bits: bits.to_vec(),
                lowest,
                men: (0..1 << bits.len()).map(text).collect(),
            }
        };
        let ranks =
            order.chunk_by(|one, other| layout.square(*one).rank == layout.square(*other).rank);
        Listing {
            ranks: ranks.map(rank).collect(),
            notation,
        }
    }

    #[inline]
    pub fn write<B: Bits>(&self, pieces: B, kings: B, layout: &Layout, out: &mut Vec<u8>) {
        for rank in &self.ranks {
            let on_rank = |set: B| set.low_bits_from(rank.lowest) & (rank.men.len() - 1);
            if on_rank(pieces & kings) != 0 {
                write_squares(&rank.bits, pieces, kings, layout, self.notation, out);
                continue;
            }
            // A copy of fixed length needs no call.
            let text = &rank.men[on_rank(pieces)];
            let end = out.len() + usize::from(text[31]);
            out.extend_from_slice(text);
            out.truncate(end);
        }
        out.pop_if(|last| *last == b',');
    }
}

fn write_squares<B: Bits>(
    bits: &[u8],
    pieces: B,
    kings: B,
    layout: &Layout,
    notation: Notation,
    out: &mut Vec<u8>,
) {
    for &bit in bits.iter().filter(|&&bit| pieces.has(bit)) {
        if kings.has(bit) {
            out.push(b'K');
        }
        for &byte in layout.name(bit, notation).text().as_bytes() {
            out.push(byte);
        }
        out.push(b',');
    }
}
