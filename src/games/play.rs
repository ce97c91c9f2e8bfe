//! A legal move, with all that its text leaves out.

use super::{Game, Notation, Position, Side, Square};
use compact_str::CompactString;
use smallvec::SmallVec;

pub type Squares = SmallVec<[Square; 8]>;

/// What a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PlayKind {
    /// It jumps nothing.
    Slide,
    /// It jumps pieces and leaves them on the board.
    Jump,
    /// It jumps pieces and takes them.
    Capture,
    /// The piece leaves the board.
    Leave,
    /// Nothing moves.
    Pass,
}

impl PlayKind {
    /// `slide`, `jump`, `capture`, `leave` or `pass`.
    pub fn name(self) -> &'static str {
        match self {
            PlayKind::Slide => "slide",
            PlayKind::Jump => "jump",
            PlayKind::Capture => "capture",
            PlayKind::Leave => "leave",
            PlayKind::Pass => "pass",
        }
    }
}

/// A legal turn with its whole route, and its bonus if it has one.
///
/// A [`Position`] lists, reads, plays and spells them: see [`Position::legal_plays`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Play {
    pub(crate) side: Side,
    pub(crate) kind: PlayKind,
    pub(crate) path: Squares,
    pub(crate) over: Squares,
    /// The first and last square alone would name another move, or several.
    pub(crate) needs_route: bool,
    /// The last piece jumped is the opponent's.
    pub(crate) ends_over_opponent: bool,
    /// A man becomes a king.
    pub(crate) crowns: bool,
    pub(crate) bonus: Option<Box<Play>>,
}

/// A play and the position after it.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    /// The turn.
    pub play: Play,
    /// The position after it.
    pub position: Position,
}

impl Play {
    #[inline]
    pub(crate) fn new(side: Side, kind: PlayKind, path: Squares) -> Play {
        Play {
            side,
            kind,
            path,
            over: Squares::new(),
            needs_route: false,
            ends_over_opponent: false,
            crowns: false,
            bonus: None,
        }
    }

    /// Who moves.
    pub fn side(&self) -> Side {
        self.side
    }

    /// What the move does.
    pub fn kind(&self) -> PlayKind {
        self.kind
    }

    /// The first square and each landing. One square for a piece that leaves, none for a pass.
    pub fn path(&self) -> &[Square] {
        &self.path
    }

    /// The squares of the pieces jumped, in order.
    pub fn over(&self) -> &[Square] {
        &self.over
    }

    /// The squares of the pieces taken, in order.
    pub fn captured(&self) -> &[Square] {
        if self.kind == PlayKind::Capture {
            &self.over
        } else {
            &[]
        }
    }

    /// Whether a man becomes a king.
    pub fn crowns(&self) -> bool {
        self.crowns
    }

    /// The bonus move that was made in the same turn.
    pub fn bonus(&self) -> Option<&Play> {
        self.bonus.as_deref()
    }

    /// Whether both move the same piece to the same square over the same pieces, bonus and all.
    pub(crate) fn has_effect_of(&self, other: &Play) -> bool {
        let ends = |play: &Play| (play.path.first().copied(), play.path.last().copied());
        let has_same_bonus = match (self.bonus(), other.bonus()) {
            (Some(ours), Some(theirs)) => ours.has_effect_of(theirs),
            (ours, theirs) => ours == theirs,
        };
        (self.side, self.kind, ends(self)) == (other.side, other.kind, ends(other))
            && self.over.len() == other.over.len()
            && self.over.iter().all(|square| other.over.contains(square))
            && has_same_bonus
    }

    /// The move as a record of `game` spells it, bonus included.
    pub(crate) fn text(&self, game: Game) -> CompactString {
        self.text_in(game, game.notation())
    }

    pub(crate) fn text_in(&self, game: Game, notation: Notation) -> CompactString {
        game.rules.spell(self, notation)
    }
}

/// The start of a play, for showing it hop by hop. A piece that leaves, or a pass, takes one hop.
pub fn first_hops(play: &Play, hops: usize) -> Play {
    let own_hops = play.path.len().saturating_sub(1).max(1);
    let mut shown = play.clone();
    shown.path.truncate(hops + 1);
    shown.over.truncate(hops);
    shown.bonus = match play.bonus() {
        Some(bonus) if hops > own_hops => Some(first_hops(bonus, hops - own_hops).into()),
        _ => None,
    };
    shown
}
