//! A draughts position, and its implementation of [`Engine`].

use super::bits::Bits;
use super::fen::Setup;
use super::layout::{Layout, NOWHERE};
use super::variant::{Goal, Variant};
use crate::diagnostic::Diagnostic;
use crate::games::{
    Ambiguity, Dashes, DrawCount, Engine, Game, Notation, Outline, Piece, PieceKind, Play, Reading,
    Settings, Side, Square, Wrapped, key,
};
use crate::syntax::{Mark, SquareName, WrittenMove};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::hint::select_unpredictable;

/// How often in a row one king has made a plain move. Only Frisian rules count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Streak {
    pub king: u8,
    pub moves: u8,
}

impl Streak {
    pub const NONE: Streak = Streak {
        king: NOWHERE,
        moves: 0,
    };
    pub const LIMIT: u8 = 3;
}

#[derive(Clone)]
pub struct Draughts<B> {
    /// The pieces of the side to move.
    pub(super) own: B,
    pub(super) other: B,
    pub(super) kings: B,
    pub(super) side: Side,
    pub(super) streaks: [Streak; 2],
    pub(super) settings: Settings,
    pub(super) variant: &'static Variant,
    pub(super) layout: &'static Layout,
}

/// One outcome of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn<B> {
    pub(super) captured: B,
    pub(super) from: u8,
    pub(super) to: u8,
    pub(super) ends_as_king: bool,
}

impl<B: Bits> Turn<B> {
    #[inline]
    pub(super) fn is_capture(self) -> bool {
        self.captured.any()
    }
}

impl<B: Bits> Draughts<B> {
    pub(super) fn new(variant: &'static Variant, settings: Settings, setup: Setup) -> Self {
        let Setup {
            side,
            pieces,
            kings,
            streaks,
        } = setup;
        Draughts {
            own: B::narrow(pieces[side as usize]),
            other: B::narrow(pieces[side.opponent() as usize]),
            kings: B::narrow(kings),
            side,
            streaks,
            settings,
            variant,
            layout: variant.layout(),
        }
    }

    #[inline(always)]
    pub(super) fn empty(&self) -> B {
        B::narrow(self.layout.board) & !(self.own | self.other)
    }

    #[inline(always)]
    pub(super) fn far_row(&self) -> B {
        B::narrow(self.layout.far_row[self.side as usize])
    }

    pub(super) fn pieces_of(&self, side: Side) -> B {
        if side == self.side {
            self.own
        } else {
            self.other
        }
    }

    /// Whether a king has ended a game that the first king wins.
    #[inline(always)]
    pub(super) fn is_broken_through(&self) -> bool {
        self.variant.goal == Goal::FirstKing && self.kings.any()
    }

    fn state(&self) -> (B, B, B, Side, [Streak; 2], u8) {
        (
            self.own,
            self.other,
            self.kings,
            self.side,
            self.streaks,
            self.variant.id(),
        )
    }
}

impl<B: Bits> Engine for Draughts<B>
where
    Self: Wrapped,
{
    const AMBIGUITY: Ambiguity = Ambiguity::IsAFault;
    const DASHES: Dashes = Dashes::UnknownMove;

    fn game(&self) -> Game {
        Game::new(self.variant, self.settings)
    }

    fn with_side_to_move(&self, side: Side) -> Self {
        let (own, other) = (self.pieces_of(side), self.pieces_of(side.opponent()));
        Draughts {
            own,
            other,
            side,
            ..*self
        }
    }

    fn piece_at(&self, square: Square) -> Option<Piece> {
        let bit = self.layout.bit_at(square)?;
        let side = [Side::White, Side::Black]
            .into_iter()
            .find(|&side| self.pieces_of(side).has(bit))?;
        Some(Piece {
            side,
            kind: if self.kings.has(bit) {
                PieceKind::King
            } else {
                PieceKind::Man
            },
        })
    }

    #[inline(always)]
    fn occupied_bits(&self) -> u128 {
        (self.own | self.other).widen()
    }

    fn square_bit(&self, square: Square) -> u128 {
        self.layout.bit_at(square).map_or(0, u128::at)
    }

    #[inline]
    fn piece_count(&self, piece: Piece) -> usize {
        let of_kind = match piece.kind {
            PieceKind::Man => !self.kings,
            PieceKind::King => self.kings,
            _ => return 0,
        };
        (self.pieces_of(piece.side) & of_kind).count() as usize
    }

    fn write_fen(&self, notation: Notation, out: &mut Vec<u8>) {
        super::fen::write(self, notation, out);
    }

    fn write_fen_counters(&self, out: &mut String) {
        super::fen::write_king_moves(self, out);
    }

    #[inline]
    fn key(&self) -> u64 {
        let sets = [self.own, self.other, self.kings];
        let words = sets.into_iter().flat_map(Bits::words);
        key::of(self.variant.id().into(), self.side, words)
    }

    fn as_in_fen(&self) -> Self {
        Draughts {
            streaks: [Streak::NONE; 2],
            ..self.clone()
        }
    }

    fn occurrences_for_a_draw(&self) -> usize {
        self.variant.draws.occurrences()
    }

    fn draw_counts(&self, turn: Turn<B>, after: &Self, out: &mut Vec<DrawCount>) {
        self.running_counts(turn, after, out);
    }

    fn with_piece(&self, square: Square, piece: Piece) -> Option<Self> {
        let (mut position, bit) = (self.clone(), B::at(self.layout.bit_at(square)?));
        let pieces = if piece.side == self.side {
            &mut position.own
        } else {
            &mut position.other
        };
        *pieces |= bit;
        position.kings |= bit.only_if(piece.kind == PieceKind::King);
        Some(position)
    }

    fn without_piece(&self, square: Square) -> Self {
        let rest = !self.layout.bit_at(square).map_or(B::NONE, B::at);
        Draughts {
            own: self.own & rest,
            other: self.other & rest,
            kings: self.kings & rest,
            ..self.clone()
        }
    }

    fn resolve_as_played(&self, written: WrittenMove) -> Option<Turn<B>> {
        self.read_ignoring_duty(written)
    }

    #[inline(always)]
    fn resolve(&self, written: WrittenMove) -> Reading<Turn<B>> {
        self.read(written)
    }

    #[inline(always)]
    fn is_simple(&self) -> bool {
        self.has_simple_moves()
    }

    #[inline(always)]
    fn resolve_simple(&self, from: SquareName, mark: Mark, to: SquareName) -> Option<Turn<B>> {
        self.read_simple(from, mark, to)
    }

    #[inline(always)]
    fn is_well_spelled(&self, written: WrittenMove, turn: Turn<B>) -> bool {
        let spelling = written.main.spelling;
        let wrong_for_capture = if self.variant.capture_mark == b'-' {
            0
        } else {
            Mark::Dash as u8
        };
        let wrong_marks = select_unpredictable(
            turn.is_capture(),
            wrong_for_capture,
            Mark::Cross as u8 | Mark::Colon as u8,
        );
        (spelling.earlier_marks | spelling.last_mark as u8) & wrong_marks | spelling.oddities == 0
    }

    #[inline]
    fn outline(&self, turn: Turn<B>) -> Outline {
        Outline {
            from: Some(self.layout.square(turn.from)),
            to: Some(self.layout.square(turn.to)),
            crowns: turn.ends_as_king && !self.kings.has(turn.from),
            has_bonus: false,
        }
    }

    #[inline]
    fn jumps(&self, turn: Turn<B>, _: WrittenMove) -> usize {
        turn.captured.count() as usize
    }

    fn remarks(&self, written: WrittenMove, turn: Turn<B>) -> Vec<Diagnostic> {
        super::fault::remarks(self, written, turn)
    }

    fn why_not(&self, written: WrittenMove) -> Diagnostic {
        super::fault::why_not(self, written)
    }

    #[inline(always)]
    fn describe(&self, turn: Turn<B>, written: Option<WrittenMove>) -> Play {
        self.play_of(turn, written)
    }

    fn capture_routes(&self) -> Option<Vec<(Turn<B>, Play)>> {
        let capturers = self.capturers();
        if self.is_broken_through() || !capturers.any() {
            return None;
        }
        let routes = self.legal_routes(capturers).unwrap_or_default();
        let described = |route| (self.outcome(route), self.play_spelled_whole(route));
        Some(routes.iter().map(described).collect())
    }
}

impl<B: Bits> PartialEq for Draughts<B> {
    fn eq(&self, other: &Self) -> bool {
        self.state() == other.state()
    }
}

impl<B: Bits> Eq for Draughts<B> {}

impl<B: Bits> Hash for Draughts<B> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.state().hash(hasher);
    }
}

impl<B: Bits> fmt::Debug for Draughts<B> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.state().fmt(f)
    }
}
