//! The small trait by which a game is played, and what a search may ask beside it.

use super::Side;

/// Whether two ways to the same position are two moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Counting {
    /// They are one move.
    Outcomes,
    /// They are two moves in draughts. A Bushi chain is always known by its outcome.
    Routes,
}

/// A position from which play can go on. It knows nothing of notation.
pub trait Playable: Clone + Eq {
    /// A legal turn, in as few bytes as playing it takes.
    type Turn: Copy + PartialEq;

    fn side(&self) -> Side;
    /// Adds the legal moves, without bonuses: all of them, or none if there are too many to find.
    fn legal_moves(&self, counting: Counting, out: &mut Vec<Self::Turn>);
    /// Adds `turn` once with each bonus that it may have.
    fn with_bonuses(&self, _turn: Self::Turn, _out: &mut Vec<Self::Turn>) {}
    fn apply(&mut self, turn: Self::Turn);
    /// Who has won on the board.
    fn winner(&self) -> Option<Side>;
    /// A hash of the pieces, the side to move and all that the rules remember. It is never stored.
    fn state_hash(&self) -> u64;

    #[inline(always)]
    fn after(&self, turn: Self::Turn) -> Self {
        let mut next = self.clone();
        next.apply(turn);
        next
    }

    /// Adds every legal turn: each move without a bonus, and with each bonus that it may have.
    #[inline(always)]
    fn legal_turns(&self, counting: Counting, out: &mut Vec<Self::Turn>) {
        let first = out.len();
        self.legal_moves(counting, out);
        for index in first..out.len() {
            self.with_bonuses(out[index], out);
        }
    }
}

/// What a side can gain, short of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stake {
    /// Material, in which a man counts [`MAN`].
    Men,
    /// Ground in a race.
    Rows,
    /// Nothing, as where the pieces are to be given away.
    Nothing,
}

/// A man's worth in a lead.
pub const MAN: i32 = 10;

/// What lets a search count gains, and spare itself work.
pub trait Tactics: Playable {
    /// Which pieces can capture.
    type Duty: Copy + Default + PartialEq;

    fn stake(&self) -> Stake;
    /// Adds every legal turn. Returns the extra work that it took, counted in positions.
    fn add_turns(&self, duty: Self::Duty, out: &mut Vec<Self::Turn>) -> u32;
    /// Every legal turn, in a list of its own.
    fn turns(&self) -> Vec<Self::Turn> {
        let mut turns = Vec::new();
        self.add_turns(self.duty(), &mut turns);
        turns
    }
    /// How far the side to move is ahead in material or in ground.
    fn lead(&self) -> i32;
    /// The least rise in a lead that counts as a gain of material.
    fn least_gain(&self) -> i32 {
        MAN
    }
    /// What a turn adds to the mover's lead.
    fn gain(&self, turn: Self::Turn) -> i32;
    /// Finds the duty to capture, which is the default if there is none.
    fn duty(&self) -> Self::Duty {
        Default::default()
    }
    #[inline(always)]
    fn must_capture(&self) -> bool {
        self.duty() != Default::default()
    }
    /// Whether the other side would have to capture, if it were to move.
    fn is_attacked(&self) -> bool {
        false
    }
    /// Whether a man comes near to being crowned.
    fn is_run(&self, _turn: Self::Turn) -> bool {
        false
    }
    /// Whether a turn from another position is legal here, where no capture is due. It may say no
    /// to one that is.
    fn allows(&self, turn: Self::Turn) -> bool;
    /// A number that like turns share.
    fn likeness(turn: Self::Turn) -> u16;
    /// `side` can't win with fewer turns of its own than this, unless it has won.
    fn fewest_turns_to_win(&self, side: Side) -> u8;
}
