//! The counts of moves after which a variant lets a draw be claimed.

use super::bits::Bits;
use super::position::{Draughts, Turn};
use crate::games::{DrawCount, DrawRule, Side};

/// Whose counts a variant uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Draws {
    RepetitionOnly,
    International,
    English,
    Italian,
    Russian,
    Frisian,
}

impl Draws {
    /// How often a position must occur.
    pub fn occurrences(self) -> usize {
        if self == Draws::Italian { 4 } else { 3 }
    }

    /// How many moves may be made by kings alone.
    fn king_moves(self) -> Option<usize> {
        match self {
            Draws::International => Some(25),
            Draws::English | Draws::Italian => Some(40),
            Draws::Russian => Some(15),
            Draws::Frisian | Draws::RepetitionOnly => None,
        }
    }
}

const fn endgame(moves: usize, state: &'static str) -> DrawCount {
    DrawCount {
        rule: DrawRule::Endgame,
        moves,
        state,
    }
}

const AGAINST_ONE_OR_TWO: DrawCount =
    endgame(5, "a lone king has held out against one or two pieces");
const AGAINST_THREE: DrawCount = endgame(16, "a lone king has held out against three pieces");
const AGAINST_THREE_KINGS: DrawCount =
    endgame(15, "a lone king has held out against three kings or more");
const ON_LONG_DIAGONAL: DrawCount = endgame(
    5,
    "a lone king has held the long diagonal against three pieces",
);
const FOUR_OR_FIVE_PIECES: DrawCount = endgame(
    30,
    "with four or five pieces left, nothing was taken or crowned",
);
const SIX_OR_SEVEN_PIECES: DrawCount = endgame(
    60,
    "with six or seven pieces left, nothing was taken or crowned",
);
const TWO_KINGS_TO_ONE: DrawCount = endgame(7, "two kings have faced one");
const ONE_KING_EACH: DrawCount = endgame(2, "one king has faced one");

/// A lone king, against a side that has a king too.
struct LoneKing {
    opposing_pieces: u32,
    opposing_kings: u32,
    /// It is the only piece on the long diagonal.
    holds_long_diagonal: bool,
}

impl LoneKing {
    /// The counts that run while the pieces stand so.
    fn counts(&self, draws: Draws) -> impl Iterator<Item = DrawCount> + use<> {
        let (pieces, kings) = (self.opposing_pieces, self.opposing_kings);
        let by_material = match (draws, pieces, kings) {
            (Draws::International | Draws::Russian, 1 | 2, _) => Some(AGAINST_ONE_OR_TWO),
            (Draws::International, 3, _) => Some(AGAINST_THREE),
            (Draws::Russian, _, 3..) => Some(AGAINST_THREE_KINGS),
            (Draws::Frisian, 2, 2) => Some(TWO_KINGS_TO_ONE),
            (Draws::Frisian, 1, 1) => Some(ONE_KING_EACH),
            _ => None,
        };
        let holds_diagonal = draws == Draws::Russian && pieces == 3 && self.holds_long_diagonal;
        by_material
            .into_iter()
            .chain(holds_diagonal.then_some(ON_LONG_DIAGONAL))
    }
}

impl<B: Bits> Draughts<B> {
    /// Adds the counts that go on through `turn`, which leads to `after`.
    pub(super) fn running_counts(&self, turn: Turn<B>, after: &Self, out: &mut Vec<DrawCount>) {
        let draws = self.variant.draws;
        let by_king = self.kings.has(turn.from);
        if by_king
            && !turn.is_capture()
            && let Some(moves) = draws.king_moves()
        {
            out.push(DrawCount {
                rule: DrawRule::KingMoves,
                moves,
                state: "only kings have moved, and nothing was taken,",
            });
        }
        // The move that brings an ending about is not part of its count.
        if let (Some(was), Some(is)) = (self.lone_king(), after.lone_king()) {
            for count in is.counts(draws) {
                if was.counts(draws).any(|earlier| earlier == count) {
                    out.push(count);
                }
            }
        }
        let crowns = turn.ends_as_king && !by_king;
        if draws == Draws::Russian && self.has_king_on_each_side() && !turn.is_capture() && !crowns
        {
            match (self.own | self.other).count() {
                4 | 5 => out.push(FOUR_OR_FIVE_PIECES),
                6 | 7 => out.push(SIX_OR_SEVEN_PIECES),
                _ => {}
            }
        }
    }

    fn has_king_on_each_side(&self) -> bool {
        (self.own & self.kings).any() && (self.other & self.kings).any()
    }

    fn lone_king(&self) -> Option<LoneKing> {
        if !self.has_king_on_each_side() {
            return None;
        }
        let side = [Side::White, Side::Black]
            .into_iter()
            .find(|&side| self.pieces_of(side).count() == 1)?;
        let is_on_long_diagonal = |bit| {
            let square = self.layout.square(bit);
            square.file == square.rank
        };
        let opposing = self.pieces_of(side.opponent());
        Some(LoneKing {
            opposing_pieces: opposing.count(),
            opposing_kings: (opposing & self.kings).count(),
            holds_long_diagonal: is_on_long_diagonal(self.pieces_of(side).lowest())
                && !opposing.bits().any(is_on_long_diagonal),
        })
    }
}
