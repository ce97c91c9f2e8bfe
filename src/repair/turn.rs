//! A written move that owns its squares, so that it can be tried in many positions.

use crate::syntax::{self, Name, StoredLeg, Written};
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

    /// Whether both name the same squares, however they are spelled.
    pub fn repeats(&self, other: &Turn) -> bool {
        self.legs.is_some() && self.names == other.names
    }
}
