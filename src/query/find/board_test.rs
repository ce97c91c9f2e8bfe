//! What a filter asks of a position, in the squares and pieces of one game.

use super::parse_counts;
use crate::diagnostic::words::{list, quoted};
use crate::games::{
    Conventions, Engine, Game, Piece, PieceKind, PieceLook, Position, Side, Square,
};
use std::ops::RangeInclusive;

#[derive(Clone, Debug)]
pub(super) enum BoardTest {
    ToMove(Side),
    /// This piece, or none, is on the square.
    Holds(Square, Option<Piece>),
    /// A piece of any kind is on the square.
    HeldBy(Square, Side),
    Count(Piece, RangeInclusive<usize>),
}

impl BoardTest {
    #[inline(always)]
    pub fn passes(&self, board: &impl Engine) -> bool {
        match self {
            BoardTest::Holds(square, piece) => board.piece_at(*square) == *piece,
            BoardTest::HeldBy(square, side) => board
                .piece_at(*square)
                .is_some_and(|piece| piece.side == *side),
            BoardTest::Count(piece, counts) => counts.contains(&board.piece_count(*piece)),
            BoardTest::ToMove(side) => board.side() == *side,
        }
    }

    /// The tests that fail most often come first, so that most plies cost one.
    pub fn order(&self, start: &impl Engine) -> (bool, bool) {
        let is_common = matches!(self, BoardTest::Holds(_, None) | BoardTest::ToMove(_));
        (is_common, self.passes(start))
    }

    /// The test with the colours swapped and the board turned.
    pub fn turned(&self, game: Game) -> BoardTest {
        let swapped = |piece: Piece| Piece::new(piece.side.opponent(), piece.kind);
        match self.clone() {
            BoardTest::ToMove(side) => BoardTest::ToMove(side.opponent()),
            BoardTest::Holds(at, piece) => BoardTest::Holds(turned(at, game), piece.map(swapped)),
            BoardTest::HeldBy(at, side) => BoardTest::HeldBy(turned(at, game), side.opponent()),
            BoardTest::Count(piece, counts) => BoardTest::Count(swapped(piece), counts),
        }
    }
}

/// Which squares the tests want occupied, and which empty. One comparison rules out most positions.
#[derive(Clone, Copy, Default)]
pub(super) struct Occupancy {
    /// The squares that any test names.
    named: u128,
    /// Those of them that must have a piece.
    occupied: u128,
}

impl Occupancy {
    /// `board` is any position of the game.
    pub fn of(tests: &[BoardTest], board: &impl Engine) -> Occupancy {
        let (mut named, mut occupied) = (0, 0);
        for test in tests {
            match *test {
                BoardTest::Holds(square, None) => named |= board.square_bit(square),
                BoardTest::Holds(square, Some(_)) | BoardTest::HeldBy(square, _) => {
                    occupied |= board.square_bit(square);
                }
                BoardTest::ToMove(_) | BoardTest::Count(..) => {}
            }
        }
        Occupancy {
            named: named | occupied,
            occupied,
        }
    }

    #[inline(always)]
    pub fn fits(&self, board: &impl Engine) -> bool {
        board.occupied_bits() & self.named == self.occupied
    }
}

pub(super) fn turned(square: Square, game: Game) -> Square {
    let (files, ranks) = game.size();
    Square::new(files - 1 - square.file, ranks - 1 - square.rank)
}

pub(super) fn square(name: &str, game: Game) -> Result<Square, String> {
    game.square(name)
        .ok_or_else(|| format!("{} has no square {}", game.title(), quoted(name)))
}

/// Every square and the side to move, and nothing that the rules remember.
pub(super) fn of_position(position: &Position) -> Vec<BoardTest> {
    let squares = position.game().squares();
    squares
        .map(|square| BoardTest::Holds(square, position.piece_at(square)))
        .chain([BoardTest::ToMove(position.side_to_move())])
        .collect()
}

/// Reads `W27,K32:B19:E22,23`.
pub(super) fn of_pattern(text: &str, game: Game) -> Result<Vec<BoardTest>, String> {
    let (mut tests, mut named) = (Vec::new(), Vec::new());
    for part in text.split(':') {
        let (side, items) = match part.trim().strip_prefix(['E', 'e']) {
            Some(items) => (None, items),
            None => side_of(part, "`W`, `B` or `E`").map(|(side, items)| (Some(side), items))?,
        };
        for item in items.split(',').map(str::trim) {
            if item.is_empty() {
                return Err(format!("a square is missing in {}", quoted(part)));
            }
            let (kind, squares) = pattern_item(item, game)?;
            for square in squares {
                if named.contains(&square) {
                    return Err(format!(
                        "{} names a square for the second time",
                        quoted(item)
                    ));
                }
                named.push(square);
                tests.push(match (side, kind.or_else(|| plain_kind(game))) {
                    (Some(side), Some(kind)) => {
                        BoardTest::Holds(square, Some(Piece::new(side, kind)))
                    }
                    (Some(side), None) => BoardTest::HeldBy(square, side),
                    (None, _) if kind.is_none() => BoardTest::Holds(square, None),
                    (None, _) => return Err(format!("{} is no empty square", quoted(item))),
                });
            }
        }
    }
    Ok(tests)
}

/// A kind's letter may be a file's too, so the item is squares alone only if it reads no other way.
fn pattern_item(item: &str, game: Game) -> Result<(Option<PieceKind>, Vec<Square>), String> {
    let mut letters = item.chars();
    let first = letters.next().unwrap_or_default();
    match (kind_of(first, game), squares_of(letters.as_str(), game)) {
        (Ok(kind), Ok(squares)) => Ok((Some(kind), squares)),
        (Ok(_), Err(reason)) => Ok((None, squares_of(item, game).or(Err(reason))?)),
        (Err(reason), Ok(_)) if first.is_ascii_uppercase() => {
            Ok((None, squares_of(item, game).or(Err(reason))?))
        }
        (Err(_), _) => Ok((None, squares_of(item, game)?)),
    }
}

/// One square, or a run of numbers such as `31-35`.
fn squares_of(text: &str, game: Game) -> Result<Vec<Square>, String> {
    let ends = text.split_once('-');
    match ends.map(|(first, last)| (first.parse::<u8>(), last.parse::<u8>())) {
        Some((Ok(first), Ok(last))) if first <= last => (first..=last)
            .map(|number| square(&number.to_string(), game))
            .collect(),
        _ => Ok(vec![square(text, game)?]),
    }
}

/// Reads `W2M1K:B4+M`.
pub(super) fn of_material(text: &str, game: Game) -> Result<Vec<BoardTest>, String> {
    let (mut tests, mut sides) = (Vec::new(), Vec::new());
    for part in text.split(':') {
        let (side, items) = side_of(part, "`W` or `B`")?;
        if sides.contains(&side) {
            return Err(format!("{side} is named twice"));
        }
        sides.push(side);
        let mut named = Vec::new();
        for item in items.split_inclusive(char::is_alphabetic) {
            let (kind, counts) = material_item(item.trim_start_matches([',', ' ']), game)?;
            if named.iter().any(|(other, _)| *other == kind) {
                return Err(format!("{} counts one kind twice", quoted(part)));
            }
            named.push((kind, counts));
        }
        if named.is_empty() {
            return Err(format!("{} counts nothing", quoted(part)));
        }
        for look in Conventions::of(game).pieces {
            let found = named.iter().find(|(kind, _)| *kind == look.kind);
            let counts = found.map_or(0..=0, |(_, counts)| counts.clone());
            tests.push(BoardTest::Count(Piece::new(side, look.kind), counts));
        }
    }
    Ok(tests)
}

fn material_item(item: &str, game: Game) -> Result<(PieceKind, RangeInclusive<usize>), String> {
    let misspelt = || format!("{} is not a count and a kind of piece", quoted(item));
    let mut characters = item.chars();
    let letter = characters.next_back().filter(|last| last.is_alphabetic());
    let counts = parse_counts(&characters.as_str().replace('+', ".."));
    match (letter, counts) {
        (Some(letter), Ok(counts)) if !item.starts_with('+') => {
            Ok((kind_of(letter, game)?, counts))
        }
        _ => Err(misspelt()),
    }
}

fn side_of<'a>(part: &'a str, expected: &str) -> Result<(Side, &'a str), String> {
    match part.trim().split_at_checked(1) {
        Some(("W" | "w", rest)) => Ok((Side::White, rest)),
        Some(("B" | "b", rest)) => Ok((Side::Black, rest)),
        _ => Err(format!("{} doesn't start with {expected}", quoted(part))),
    }
}

fn letter_of(look: &PieceLook) -> char {
    match look.kind {
        PieceKind::Man => 'M',
        _ => look.crown.unwrap_or(look.letters[0]),
    }
}

fn kind_of(letter: char, game: Game) -> Result<PieceKind, String> {
    let looks = Conventions::of(game).pieces;
    let found = looks
        .iter()
        .find(|look| letter_of(look).eq_ignore_ascii_case(&letter));
    found.map(|look| look.kind).ok_or_else(|| {
        let known = list(
            looks.iter().map(|look| format!("`{}`", letter_of(look))),
            "and",
        );
        let letter = quoted(&letter.to_string());
        format!("{} has no piece {letter}, only {known}", game.title())
    })
}

/// The kind that a square with no letter means, if the game's FEN has just one such.
fn plain_kind(game: Game) -> Option<PieceKind> {
    let looks = Conventions::of(game).pieces.iter();
    let mut plain = looks.filter(|look| look.fen_prefix.is_empty());
    match (plain.next(), plain.next()) {
        (Some(look), None) => Some(look.kind),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::with_engine;

    #[test]
    fn the_occupancy_fits_just_when_the_named_squares_are_filled_or_empty_as_asked() {
        let mut rng = fastrand::Rng::with_seed(1);
        for game in Game::all() {
            let (mut position, squares) = (game.start(), Vec::from_iter(game.squares()));
            for _ in 0..60 {
                let Some(play) = rng.choice(position.legal_plays().unwrap()) else {
                    break;
                };
                let next = position.after(&play).unwrap();
                let named = rng.choose_multiple(squares.iter().copied(), 8);
                let test = |&square: &Square| match position.piece_at(square) {
                    Some(piece) if rng.bool() => BoardTest::HeldBy(square, piece.side),
                    piece => BoardTest::Holds(square, piece),
                };
                let tests = Vec::from_iter(named.iter().map(test));
                let occupancy = with_engine!(game.start(), start => Occupancy::of(&tests, start));
                let is_alike = |&square: &Square| {
                    position.piece_at(square).is_some() == next.piece_at(square).is_some()
                };
                let fits = [&position, &next]
                    .map(|board| with_engine!(board, board => occupancy.fits(board)));
                assert_eq!(fits, [true, named.iter().all(is_alike)], "{tests:?}");
                position = next;
            }
        }
    }
}
