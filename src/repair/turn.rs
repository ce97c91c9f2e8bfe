//! A written move that owns its squares, so that it can be tried in many positions.

use crate::syntax::{self, Oddity, SquareName, StoredLeg, WrittenMove};
use compact_str::CompactString;
use smallvec::SmallVec;

#[derive(Clone, Debug)]
pub(super) struct Turn {
    pub text: CompactString,
    names: SmallVec<[SquareName; 8]>,
    /// `None` if the text is no move.
    legs: Option<(StoredLeg, Option<StoredLeg>)>,
}

impl Turn {
    pub fn new(text: &str, scratch: &mut Vec<SquareName>) -> Turn {
        scratch.clear();
        let legs = syntax::whole_turn(text.as_bytes(), scratch);
        Turn {
            text: text.into(),
            names: SmallVec::from_slice(scratch),
            legs,
        }
    }

    #[inline]
    pub fn written(&self) -> Option<WrittenMove<'_>> {
        let (main, bonus) = self.legs?;
        Some(WrittenMove {
            main: main.among(&self.names),
            bonus: bonus.map(|bonus| bonus.among(&self.names)),
        })
    }

    pub fn squares(&self) -> &[SquareName] {
        &self.names
    }

    /// Whether it lacks a mark or its first rank, or has a size letter: forms that few people write.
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

    /// Whether both name the same squares, however they are spelled.
    pub fn repeats(&self, other: &Turn) -> bool {
        self.legs.is_some() && self.names == other.names
    }
}
