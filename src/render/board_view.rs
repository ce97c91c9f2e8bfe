//! What a picture of a position shows, whatever it is drawn with.

use super::Look;
use crate::games::{Game, Notation, Piece, PieceLook, Play, PlayKind, Position, Side, Square};

pub(super) const DARK_SQUARE_COLOUR: u8 = 137;

/// A position as it is drawn: the squares in rows, and the part that each has in the last move.
#[derive(Clone, Copy, Debug)]
pub struct BoardView<'a> {
    /// The position.
    pub position: &'a Position,
    /// The move that led here.
    pub last: Option<&'a Play>,
    /// Squares to look at.
    pub marked: &'a [Square],
    /// It is seen from the other side.
    pub flipped: bool,
    /// Where a move that is under way has put pieces, or taken them from. Of two entries for one
    /// square, the later holds.
    pub changes: &'a [(Square, Option<Piece>)],
}

/// The part that a square has in the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// It has no part.
    None,
    /// It is one to look at.
    Marked,
    /// The move started or touched down here.
    Passed,
    /// The move ended here.
    Landed,
    /// Its piece was jumped, and stays.
    Jumped,
    /// Its piece was taken.
    Captured,
    /// The bonus started or touched down here.
    BonusPassed,
    /// The bonus ended here.
    BonusLanded,
}

impl Role {
    /// What stands on either side of the square's piece, so that no colour is needed.
    pub fn brackets(self) -> [char; 2] {
        match self {
            Role::None | Role::Captured => [' ', ' '],
            Role::Marked | Role::Landed => ['[', ']'],
            Role::Passed => ['(', ')'],
            Role::Jumped => ['>', '<'],
            Role::BonusPassed | Role::BonusLanded => ['{', '}'],
        }
    }
}

impl<'a> BoardView<'a> {
    /// The position alone, the usual way up.
    pub fn of(position: &'a Position) -> BoardView<'a> {
        BoardView {
            position,
            last: None,
            marked: &[],
            flipped: false,
            changes: &[],
        }
    }

    /// The position's game.
    pub fn game(&self) -> Game {
        self.position.game()
    }

    /// The piece on a square, after the `changes`.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let changed = self.changes.iter().rfind(|(changed, _)| *changed == square);
        changed.map_or_else(|| self.position.piece_at(square), |(_, piece)| *piece)
    }

    /// Every square, as rows from the top of the picture.
    pub fn rows(&self) -> Vec<Vec<Square>> {
        let (files, ranks) = self.game().size();
        let square = |column, row| {
            if self.flipped {
                Square::new(files - 1 - column, row)
            } else {
                Square::new(column, ranks - 1 - row)
            }
        };
        (0..ranks)
            .map(|row| (0..files).map(|column| square(column, row)).collect())
            .collect()
    }

    /// Whether squares are named by numbers, and not by file and rank.
    pub fn is_numbered(&self) -> bool {
        self.game().notation() == Notation::Numeric
    }

    /// Whether a piece can stand on the square.
    pub fn is_playing(&self, square: Square) -> bool {
        self.game().name_of(square).is_some()
    }

    /// Whether the square is part of the board, which a cut corner is not.
    pub fn exists(&self, square: Square) -> bool {
        self.is_playing(square) || self.game().plays_on_one_colour()
    }

    /// Whether the square has the darker colour.
    pub fn is_dark(&self, square: Square) -> bool {
        if self.game().plays_on_one_colour() {
            self.is_playing(square)
        } else {
            (square.file + square.rank).is_multiple_of(2)
        }
    }

    /// Of several parts, a mark comes first, then the end of the move, then the bonus.
    pub fn role(&self, square: Square) -> Role {
        let role_in = |play: &Play, passed, landed| match play.path().split_last() {
            Some((&end, _)) if end == square && play.kind() != PlayKind::Leave => Some(landed),
            _ if play.path().contains(&square) => Some(passed),
            _ if play.captured().contains(&square) => Some(Role::Captured),
            _ => play.over().contains(&square).then_some(Role::Jumped),
        };
        let main = self
            .last
            .and_then(|play| role_in(play, Role::Passed, Role::Landed));
        let bonus = self
            .last
            .and_then(Play::bonus)
            .and_then(|bonus| role_in(bonus, Role::BonusPassed, Role::BonusLanded));
        match (main, bonus) {
            _ if self.marked.contains(&square) => Role::Marked,
            (Some(Role::Landed), _) => Role::Landed,
            _ => bonus.or(main).unwrap_or(Role::None),
        }
    }

    /// The labels at the left and right end of a row.
    pub fn row_labels(&self, row: &[Square]) -> [String; 2] {
        let mut names = row
            .iter()
            .filter_map(|&square| self.game().square_name(square));
        if self.is_numbered() {
            [names.next(), names.next_back()].map(Option::unwrap_or_default)
        } else {
            [(row[0].rank + 1).to_string(), String::new()]
        }
    }

    /// One character for what is on the square.
    pub fn sign(&self, square: Square, look: Look) -> char {
        let [in_ascii, in_unicode] = match (self.piece_at(square), self.role(square)) {
            (Some(piece), _) => return look.sign(piece),
            (None, Role::Captured) => ['x', '×'],
            (None, _) if self.is_playing(square) => ['.', '·'],
            (None, _) => return ' ',
        };
        if look.ascii { in_ascii } else { in_unicode }
    }

    /// The colour of the square, of the terminal's 256.
    pub fn background(&self, square: Square) -> u8 {
        match self.role(square) {
            Role::None if self.is_dark(square) => DARK_SQUARE_COLOUR,
            Role::None => 180,
            Role::Passed => 107,
            Role::Landed => 71,
            Role::Marked | Role::Jumped | Role::Captured => 167,
            Role::BonusPassed => 110,
            Role::BonusLanded => 68,
        }
    }
}

impl Look {
    /// One character for a piece. Where colour tells the sides apart, all shapes are filled.
    pub fn sign(self, piece: Piece) -> char {
        let PieceLook {
            letters, shapes, ..
        } = *PieceLook::of(piece.kind);
        let ([white_letter, black_letter], [hollow, filled]) = (letters, shapes);
        match (piece.side, self.ascii) {
            (Side::White, true) => white_letter,
            (Side::Black, true) => black_letter,
            (Side::White, false) if !self.colour => hollow,
            _ => filled,
        }
    }
}
