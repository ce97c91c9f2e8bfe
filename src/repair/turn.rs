//! A written move that owns its squares, so that it can be tried in many positions.

use crate::syntax::{self, Form, Mark, Name, Oddity, StoredLeg, Written};
use compact_str::CompactString;
use smallvec::SmallVec;

#[derive(Clone, Debug)]
pub(super) struct Turn {
    pub text: CompactString,
    names: SmallVec<[Name; 8]>,
    /// `None` if the text is no move.
    legs: Option<(StoredLeg, Option<StoredLeg>)>,
}

impl Turn {
    pub fn new(text: &str, scratch: &mut Vec<Name>) -> Turn {
        scratch.clear();
        let legs = syntax::whole_turn(text.as_bytes(), scratch);
        Turn { text: text.into(), names: SmallVec::from_slice(scratch), legs }
    }

    #[inline]
    pub fn written(&self) -> Option<Written<'_>> {
        let (main, bonus) = self.legs?;
        Some(Written { main: main.among(&self.names), bonus: bonus.map(|bonus| bonus.among(&self.names)) })
    }

    pub fn squares(&self) -> &[Name] {
        &self.names
    }

    /// Whether it has no mark, no first rank or a size letter: forms that few people write.
    pub fn is_unusual(&self) -> bool {
        let legs = self.legs.into_iter().flat_map(|(main, bonus)| [main].into_iter().chain(bonus));
        legs.map(|leg| leg.spelling).any(|spelling| {
            let is_unmarked = spelling.last_mark == Mark::Absent && spelling.form != Form::Pass;
            is_unmarked || spelling.piece_letter != 0 || spelling.has(Oddity::FileOnly)
        })
    }

    /// Whether both name the same squares, however they are spelled.
    pub fn repeats(&self, other: &Turn) -> bool {
        self.legs.is_some() && self.names == other.names
    }
}
