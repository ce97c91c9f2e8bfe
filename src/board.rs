//! Sides, squares and pieces, and a board as a diagnostic shows it.

use std::fmt;
use std::str::FromStr;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player with the light pieces.
    White,
    /// The player with the dark pieces.
    Black,
}

impl Side {
    /// The other player.
    #[inline]
    pub fn opponent(self) -> Side {
        match self {
            Side::White => Side::Black,
            Side::Black => Side::White,
        }
    }

    /// `white` or `black`.
    pub fn name(self) -> &'static str {
        match self {
            Side::White => "white",
            Side::Black => "black",
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Side::White => "White",
            Side::Black => "Black",
        })
    }
}

impl FromStr for Side {
    type Err = ParseNameError;

    /// Reads `white` or `black`, in any letter case.
    fn from_str(name: &str) -> Result<Side, ParseNameError> {
        [Side::White, Side::Black]
            .into_iter()
            .find(|side| side.name().eq_ignore_ascii_case(name.trim()))
            .ok_or_else(|| ParseNameError::new(name, "side"))
    }
}

/// The error of [`str::parse`] for a type whose values have names, such as a side or a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name:?} is no {noun} that kifu knows")]
pub struct ParseNameError {
    name: String,
    noun: &'static str,
}

impl ParseNameError {
    pub(crate) fn new(name: &str, noun: &'static str) -> ParseNameError {
        let name = name.to_owned();
        ParseNameError { name, noun }
    }
}

/// A place on a board. [`Game::square_name`](crate::Game::square_name) gives its name in a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square {
    pub(crate) file: u8,
    pub(crate) rank: u8,
}

impl Square {
    /// The squares on the straight line to `other`, without its ends. There are none if no rank,
    /// file or diagonal joins the two.
    pub(crate) fn between(self, other: Square) -> impl Iterator<Item = Square> {
        let (files, ranks) = (
            self.file.abs_diff(other.file),
            self.rank.abs_diff(other.rank),
        );
        let is_straight = files == 0 || ranks == 0 || files == ranks;
        let steps = if is_straight { files.max(ranks) } else { 0 };
        let towards =
            |from: u8, to: u8, step: u8| from.wrapping_add_signed(to.cmp(&from) as i8 * step as i8);
        (1..steps).map(move |step| {
            Square::new(
                towards(self.file, other.file, step),
                towards(self.rank, other.rank, step),
            )
        })
    }

    /// The square on a file and a rank, both counted from 0 at a1.
    pub const fn new(file: u8, rank: u8) -> Square {
        Square { file, rank }
    }

    /// The file, from 0 for `a`.
    pub fn file(self) -> u8 {
        self.file
    }

    /// The rank, from 0.
    pub fn rank(self) -> u8 {
        self.rank
    }
}

/// What a piece is, whoever owns it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum PieceKind {
    /// An uncrowned piece in draughts.
    Man,
    /// A crowned piece in draughts.
    King,
    /// Bushi's `P`.
    Small,
    /// Bushi's `M`.
    Medium,
    /// Bushi's `G`.
    Large,
}

impl PieceKind {
    /// `man`, `king`, `small`, `medium` or `large`.
    pub fn name(self) -> &'static str {
        match self {
            PieceKind::Man => "man",
            PieceKind::King => "king",
            PieceKind::Small => "small",
            PieceKind::Medium => "medium",
            PieceKind::Large => "large",
        }
    }
}

/// A piece on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Piece {
    /// Its owner.
    pub side: Side,
    /// What it is.
    pub kind: PieceKind,
}

impl Piece {
    /// A piece of a side.
    pub const fn new(side: Side, kind: PieceKind) -> Piece {
        Piece { side, kind }
    }
}

/// For each of a game's options, the index of the chosen value. All zeros are the defaults.
pub type Settings = [u8; 5];

/// The board on which a move failed, and the squares to look at. It knows no rules.
#[derive(Clone, Debug)]
pub struct Scene {
    /// The game's name. With the settings, it decides the board's shape and labels.
    pub game: &'static str,
    pub settings: Settings,
    pub side_to_move: Side,
    pub pieces: Vec<(Square, Piece)>,
    pub marked: Vec<Square>,
}
