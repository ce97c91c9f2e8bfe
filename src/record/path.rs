//! What stands at a [`MovePath`].

use super::{Line, Move, Record};
use crate::diagnostic::MovePath;
use crate::games::Position;

impl Record {
    /// The innermost line of a path, if the record has it.
    pub fn line_at(&self, path: &MovePath) -> Option<&Line> {
        let mut line = &self.main;
        for &(index, variation) in path.branches() {
            line = line.moves.get(index)?.variations().get(variation)?;
        }
        Some(line)
    }

    pub(crate) fn line_at_mut(&mut self, path: &MovePath) -> Option<&mut Line> {
        let mut line = &mut self.main;
        for &(index, variation) in path.branches() {
            let turn = line.moves.get_mut(index)?;
            line = turn.variations_mut().get_mut(variation)?;
        }
        Some(line)
    }

    /// The move that was played last at a path. There is none at the start.
    pub fn move_at(&self, path: &MovePath) -> Option<&Move> {
        self.line_at(path)?.moves.get(path.played().checked_sub(1)?)
    }

    /// The position at a path, after any set-up that stands there. `None` from a fault onward.
    pub fn position_at(&self, path: &MovePath) -> Option<Position> {
        let (mut line, mut start) = (&self.main, self.start.clone());
        for &(index, variation) in path.branches() {
            let inner = line.moves.get(index)?.variations().get(variation)?;
            start = line.position_before(index, start.as_ref());
            line = inner;
        }
        if path.played() > line.moves.len() {
            return None;
        }
        line.position_before(path.played(), start.as_ref())
    }
}
