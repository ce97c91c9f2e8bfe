//! The hash behind [`Position::key`](super::Position::key). Keys may be stored, so it never
//! changes.

use super::Side;

/// The key of a position whose pieces are given by `words`. Each game has a number of its own.
#[inline]
pub(super) fn of(game: u64, side_to_move: Side, words: impl Iterator<Item = u64>) -> u64 {
    let start = mix(game << 1 | side_to_move as u64);
    words.fold(start, |key, word| mix(key ^ word))
}

/// One step of SplitMix64. It is one-to-one, and each bit that goes in bears on each that comes
/// out.
#[inline]
fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}
