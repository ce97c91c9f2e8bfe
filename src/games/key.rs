//! Hashes of positions. That of [`Position::key`](super::Position::key) may be stored, so it never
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
pub(super) const fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

/// Stirs a word into a hash, more quickly and less thoroughly than [`mix`].
#[inline(always)]
pub(super) fn stir(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word) * 0xd6e8_feb8_6659_fd93;
    product as u64 ^ (product >> 64) as u64
}
