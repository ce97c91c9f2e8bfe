//! A written move that owns its squares, so that it can be tried in many positions.

use crate::games::{Engine, Reading};
use crate::syntax::{self, Oddity, SquareName, StoredLeg, WrittenMove};
use compact_str::CompactString;
use smallvec::SmallVec;

#[derive(Clone, Debug)]
pub(super) struct MoveText {
    pub text: CompactString,
    names: SmallVec<[SquareName; 8]>,
    /// `None` if the text is no move.
    legs: Option<(StoredLeg, Option<StoredLeg>)>,
}

impl MoveText {
    pub fn new(text: &str, scratch: &mut Vec<SquareName>) -> MoveText {
        scratch.clear();
        let legs = syntax::whole_turn(text.as_bytes(), scratch);
        MoveText {
            text: text.into(),
            names: SmallVec::from_slice(scratch),
            legs,
        }
    }

    #[inline]
    pub fn written(&self) -> Option<WrittenMove<'_>> {
        Some(WrittenMove::among(self.legs?, &self.names))
    }

    /// What it means in a position. Text that is no move is illegal.
    #[inline(always)]
    pub fn resolve<E: Engine>(&self, position: &E) -> Reading<E::Turn> {
        match self.written() {
            Some(written) => position.resolve(written),
            None => Reading::Illegal,
        }
    }

    pub fn squares(&self) -> &[SquareName] {
        &self.names
    }

    /// Whether it lacks a mark or its first rank, or has a size letter: forms that few people
    /// write.
    pub fn is_unusual(&self) -> bool {
        let lacks_mark = self
            .text
            .as_bytes()
            .windows(2)
            .any(|pair| matches!(pair, [b'0'..=b'9', b'a'..=b'w' | b'A'..=b'W']));
        let mut legs = self
            .legs
            .into_iter()
            .flat_map(|(main, bonus)| [main].into_iter().chain(bonus));
        lacks_mark
            || legs.any(|leg| leg.spelling.piece_letter != 0 || leg.spelling.has(Oddity::FileOnly))
    }

    /// Whether its marks don't suit `legal`, the turn that it stands for, as `-` on a capture.
    pub fn has_odd_mark<E: Engine>(&self, position: &E, legal: E::Turn) -> bool {
        self.written()
            .is_some_and(|written| !position.is_well_spelled(written, legal))
    }

    /// Whether both name the same squares, however they are spelled.
    pub fn repeats(&self, other: &MoveText) -> bool {
        self.legs.is_some() && self.names == other.names
    }
}

#[cfg(test)]
mod tests {
    use super::MoveText;

    fn read(text: &str) -> MoveText {
        MoveText::new(text, &mut Vec::new())
    }

    #[test]
    fn a_move_repeats_another_with_the_same_squares_however_it_is_marked() {
        assert!(read("28x19").repeats(&read("28-19")));
        assert!(!read("28x19").repeats(&read("19x28")));
        assert!(!read("what").repeats(&read("what")));
    }

    #[test]
    fn a_move_without_its_mark_or_first_rank_is_unusual() {
        assert!(read("c3d4").is_unusual() && read("cd4").is_unusual());
        assert!(!read("c3-d4").is_unusual() && !read("d6xf8+f3-f4").is_unusual());
    }
}
