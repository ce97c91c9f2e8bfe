//! Receives a record's legal moves while it is checked.

use super::walk::Step;
use super::{Header, Played, Plays};
use crate::games::{Engine, Position};
use crate::syntax::ParsedRecord;

/// What checking passes on, for a record of any game.
pub trait Listener {
    /// Called before the first move, with no `start` if the tags have a fault. If an untagged record
    /// proves not to be of its file's game, it is called again, and the earlier calls don't count.
    fn begin(&mut self, _header: Header, _start: Option<&Position>) {}
    #[inline(always)]
    fn step<E: Engine>(&mut self, _record: &ParsedRecord, _step: &Step<E>) {}
    /// A set-up stands after `ply` plies.
    fn setup<E: Engine>(&mut self, _position: &E, _ply: usize) {}
    fn comment(&mut self, _text: &str) {}
    /// A variation starts after `ply` plies.
    fn enter_variation(&mut self, _ply: usize) {}
    fn leave_variation(&mut self) {}
}

/// For when only the verdict is wanted.
impl Listener for () {}

/// Collects what the tree is built from.
impl Listener for Plays {
    fn begin(&mut self, _: Header, _: Option<&Position>) {
        self.clear();
    }

    #[inline]
    fn step<E: Engine>(&mut self, _: &ParsedRecord, step: &Step<E>) {
        let play = step.before.describe(step.turn, Some(step.written));
        let position = step.after.clone().into();
        self.push((step.index, Played { play, position }));
    }
}
