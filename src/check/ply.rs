//! One legal move, as a visitor sees it.

use super::MoveNumber;
use super::trail::Trail;
use super::walk::Step;
use crate::board::{Piece, Side, Square};
use crate::diagnostic::MovePath;
use crate::games::{Engine, Outline, Play, Position};
use crate::syntax::ParsedRecord;
use std::cell::RefCell;

/// A legal move and the position after it: what a [`Visitor`](crate::Visitor) is shown.
///
/// Nothing is worked out until it is asked for. [`Ply::play`], [`Ply::position`],
/// [`Ply::position_before`] and [`Ply::path`] build values that can be kept, and cost more than the
/// rest.
pub struct Ply<'a> {
    step: &'a dyn AnyStep,
    count: usize,
    number: MoveNumber,
    record: &'a ParsedRecord<'a>,
    /// Shared by a record's plies, so that each path starts from the one before.
    trail: &'a RefCell<Trail>,
}

impl<'a> Ply<'a> {
    #[inline(always)]
    pub(crate) fn new<E: Engine>(
        step: &'a Step<E>,
        number: MoveNumber,
        record: &'a ParsedRecord<'a>,
        trail: &'a RefCell<Trail>,
    ) -> Ply<'a> {
        Ply {
            step,
            count: step.ply,
            number,
            record,
            trail,
        }
    }

    /// Which ply it is, counted from 1 at the record's start, in a variation too.
    #[inline]
    pub fn count(&self) -> usize {
        self.count
    }

    /// The number that [`Record::to_text`](crate::Record::to_text) gives the move.
    #[inline]
    pub fn number(&self) -> MoveNumber {
        self.number
    }

    /// Who moves.
    #[inline]
    pub fn side(&self) -> Side {
        self.step.side()
    }

    /// The square that the piece starts on. `None` for a pass.
    #[inline]
    pub fn from(&self) -> Option<Square> {
        self.step.outline().from
    }

    /// The square that the piece ends on. `None` for a pass, or if it leaves the board.
    #[inline]
    pub fn to(&self) -> Option<Square> {
        self.step.outline().to
    }

    /// How many pieces it jumps, taken or not. Those that a bonus move jumps don't count.
    #[inline]
    pub fn jumps(&self) -> usize {
        self.step.jumps()
    }

    /// Whether a man becomes a king.
    #[inline]
    pub fn crowns(&self) -> bool {
        self.step.outline().crowns
    }

    /// Whether a bonus move is made in the same turn.
    #[inline]
    pub fn has_bonus(&self) -> bool {
        self.step.outline().has_bonus
    }

    /// The [`Position::key`] of the position after the move.
    #[inline]
    pub fn key(&self) -> u64 {
        self.step.key()
    }

    /// The piece on a square after the move.
    #[inline]
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.step.piece_at(square)
    }

    /// How many such pieces are on the board after the move.
    #[inline]
    pub fn piece_count(&self, piece: Piece) -> usize {
        self.step.piece_count(piece)
    }

    /// The move with its whole route and its bonus.
    pub fn play(&self) -> Play {
        self.step.play()
    }

    /// The position after the move.
    pub fn position(&self) -> Position {
        self.step.after()
    }

    /// The position in which the move is played.
    pub fn position_before(&self) -> Position {
        self.step.before()
    }

    /// Where the move is in the record's tree.
    pub fn path(&self) -> MovePath {
        let mut trail = self.trail.borrow_mut();
        trail.walk_to(*self.record, self.step.index());
        trail.path()
    }
}

/// A [`Step`] of any engine. Where a visitor is inlined into the walk, these calls are direct.
trait AnyStep {
    fn index(&self) -> usize;
    fn side(&self) -> Side;
    fn outline(&self) -> Outline;
    fn jumps(&self) -> usize;
    fn key(&self) -> u64;
    fn piece_at(&self, square: Square) -> Option<Piece>;
    fn piece_count(&self, piece: Piece) -> usize;
    fn play(&self) -> Play;
    fn before(&self) -> Position;
    fn after(&self) -> Position;
}

impl<E: Engine> AnyStep for Step<'_, E> {
    fn index(&self) -> usize {
        self.index
    }

    #[inline]
    fn side(&self) -> Side {
        self.before.side()
    }

    #[inline]
    fn outline(&self) -> Outline {
        self.before.outline(self.turn)
    }

    #[inline]
    fn jumps(&self) -> usize {
        self.before.jumps(self.turn, self.written)
    }

    #[inline]
    fn key(&self) -> u64 {
        self.after.key()
    }

    #[inline]
    fn piece_at(&self, square: Square) -> Option<Piece> {
        self.after.piece_at(square)
    }

    #[inline]
    fn piece_count(&self, piece: Piece) -> usize {
        self.after.piece_count(piece)
    }

    fn play(&self) -> Play {
        self.before.describe(self.turn, Some(self.written))
    }

    fn before(&self) -> Position {
        self.before.clone().into()
    }

    fn after(&self) -> Position {
        self.after.clone().into()
    }
}
