//! What a picture of a position shows, whatever it is drawn with.

use crate::games::{Game, Notation, Piece, PieceKind, Play, PlayKind, Position, Side, Square};
use crate::record::{Move, MoveNumber, Record};
use crate::syntax::Score;

#[derive(Clone, Copy)]
pub struct Diagram<'a> {
    pub position: &'a Position,
    /// The move that led here.
    pub last: Option<&'a Play>,
    /// Squares to look at.
    pub marked: &'a [Square],
    pub flipped: bool,
    /// Where a move that is under way has put pieces, or taken them from. The last word counts.
    pub changes: &'a [(Square, Option<Piece>)],
}

/// The part that a square has in the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    None,
    Marked,
    /// The move started or touched down here.
    Passed,
    Landed,
    Jumped,
    Captured,
    BonusPassed,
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

    /// The colour of a square with this role, of the terminal's 256.
    pub fn background(self, is_dark: bool) -> u8 {
        match self {
            Role::None if is_dark => 137,
            Role::None => 180,
            Role::Passed => 107,
            Role::Landed => 71,
            Role::Marked | Role::Jumped | Role::Captured => 167,
            Role::BonusPassed => 110,
            Role::BonusLanded => 68,
        }
    }
}

impl<'a> Diagram<'a> {
    pub fn of(position: &'a Position) -> Diagram<'a> {
        Diagram {
            position,
            last: None,
            marked: &[],
            flipped: false,
            changes: &[],
        }
    }

    pub fn game(&self) -> Game {
        self.position.game()
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let changed = self.changes.iter().rfind(|(changed, _)| *changed == square);
        changed.map_or_else(|| self.position.piece_at(square), |(_, piece)| *piece)
    }

    /// Every square, as rows from the top of the picture.
    pub fn rows(&self) -> Vec<Vec<Square>> {
        let (files, ranks) = self.game().size();
        let square = |column, row| match self.flipped {
            true => Square::new(files - 1 - column, row),
            false => Square::new(column, ranks - 1 - row),
        };
        (0..ranks)
            .map(|row| (0..files).map(|column| square(column, row)).collect())
            .collect()
    }

    pub fn is_numbered(&self) -> bool {
        self.game().notation() == Notation::Numeric
    }

    pub fn is_playing(&self, square: Square) -> bool {
        self.game().name_of(square).is_some()
    }

    /// Whether the square is part of the board, which a cut corner is not.
    pub fn exists(&self, square: Square) -> bool {
        self.is_playing(square) || self.game().plays_on_one_colour()
    }

    pub fn is_dark(&self, square: Square) -> bool {
        if self.game().plays_on_one_colour() {
            self.is_playing(square)
        } else {
            (square.file + square.rank).is_multiple_of(2)
        }
    }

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
        match self.is_numbered() {
            true => [
                names.next().unwrap_or_default(),
                names.next_back().unwrap_or_default(),
            ],
            false => [(row[0].rank + 1).to_string(), String::new()],
        }
    }

    /// One character for what is on the square. `solid` shapes leave the sides to their colours.
    pub fn sign(&self, square: Square, ascii: bool, solid: bool) -> char {
        match (self.piece_at(square), self.role(square)) {
            (Some(piece), _) => piece.sign(ascii, solid),
            (None, Role::Captured) => {
                if ascii {
                    'x'
                } else {
                    '×'
                }
            }
            (None, _) if !self.is_playing(square) => ' ',
            (None, _) => {
                if ascii {
                    '.'
                } else {
                    '·'
                }
            }
        }
    }
}

impl Piece {
    #[doc(hidden)]
    pub fn sign(self, ascii: bool, solid: bool) -> char {
        let [white_letter, black_letter, hollow, filled] = match self.kind {
            PieceKind::Man => ['w', 'b', '○', '●'],
            PieceKind::King => ['W', 'B', '♔', '♚'],
            PieceKind::Small => ['P', 'p', '△', '▲'],
            PieceKind::Medium => ['M', 'm', '○', '●'],
            PieceKind::Large => ['G', 'g', '□', '■'],
        };
        match (self.side, ascii) {
            (Side::White, true) => white_letter,
            (Side::Black, true) => black_letter,
            (Side::White, false) if !solid => hollow,
            _ => filled,
        }
    }
}

/// Such as `12... 19-23!`.
pub fn caption(count: MoveNumber, turn: &Move) -> String {
    format!("{count} {}{}", turn.text(), turn.notes().spelled_marks())
}

/// The result with its meaning, since `1-0` is Black's win in some games and White's in others.
pub fn outcome(record: &Record) -> Option<String> {
    let result = record.result()?;
    Some(match (record.winner(), record.score) {
        (Some(winner), _) => format!("{result} ({winner} won)"),
        (_, Some(Score::Draw)) => format!("{result} (a draw)"),
        (_, Some(Score::DoubleForfeit)) => format!("{result} (both forfeit)"),
        (_, Some(Score::Unfinished)) => format!("{result} (unfinished)"),
        _ => result.to_owned(),
    })
}

impl Position {
    /// Whose turn it is, or who has won.
    #[doc(hidden)]
    pub fn state(&self) -> String {
        self.winner().map_or_else(
            || format!("{} to move", self.side_to_move()),
            |winner| format!("{winner} has won"),
        )
    }

    /// For each side that has taken pieces off in a race, which.
    #[doc(hidden)]
    pub fn departures(&self) -> impl Iterator<Item = String> {
        [Side::White, Side::Black].into_iter().filter_map(|side| {
            let departed = self.departed(side);
            let kinds = departed
                .chunk_by(PartialEq::eq)
                .map(|same| format!("{} {}", same.len(), same[0].name()));
            (!departed.is_empty())
                .then(|| format!("{side} off: {}", kinds.collect::<Vec<_>>().join(", ")))
        })
    }
}
