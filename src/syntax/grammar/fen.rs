//! Positions as text, in both kinds of FEN.
//!
//! These rules read any text. What is wrong in a part is kept in that part, so that the game can
//! name the first fault, whether it is one of syntax or a square that its board doesn't have.

use super::{ParseStr, whole};
use crate::board::Side;
use crate::syntax::SquareName;
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{take_till, take_while};
use nom::character::complete::{char, digit1, one_of, satisfy, u32};
use nom::combinator::{consumed, eof, opt, value};
use nom::multi::{fold_many0, separated_list1};
use nom::sequence::preceded;
use smallvec::SmallVec;

/// The text between two separators, and its meaning if it is well formed.
#[derive(Clone, Debug, PartialEq)]
pub struct Part<'a, T> {
    pub text: &'a str,
    pub value: Option<T>,
}

/// The text up to a separator, as `rule` reads it.
fn part<'a, T>(
    is_separator: impl Fn(char) -> bool,
    rule: impl Fn(&'a str) -> ParseStr<'a, T>,
) -> impl Parser<&'a str, Output = Part<'a, T>, Error = ()> {
    take_till(is_separator).map(move |text| Part {
        text,
        value: whole(&rule, text),
    })
}

fn fen_side(input: &str) -> ParseStr<'_, Side> {
    alt((
        value(Side::White, one_of("Ww")),
        value(Side::Black, one_of("Bb")),
    ))
    .parse_complete(input)
}

/// The square that stands before one of `separators`.
fn fen_square<'a>(
    separators: &[char],
) -> impl Parser<&'a str, Output = Option<SquareName>, Error = ()> {
    take_till(|character| separators.contains(&character)).map(SquareName::parse)
}

/// `W:W21,22,K30:B1-4`
#[derive(Debug, PartialEq)]
pub struct DraughtsFen<'a> {
    pub side: Part<'a, Side>,
    pub fields: Vec<Part<'a, Field<'a>>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Field<'a> {
    Pieces(Side, Vec<PieceRange<'a>>),
    /// A list with nothing in it, not even its side.
    Empty,
    Counter,
    /// Black's and White's.
    KingMoves([KingMoves; 2]),
}

/// How many plain moves in a row a Frisian king has made, and where it stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KingMoves {
    pub moves: u8,
    pub king: Option<SquareName>,
}

/// `21`, `K30` or `1-4`. A square that can't be read is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PieceRange<'a> {
    pub text: &'a str,
    pub is_king: bool,
    pub first: Option<SquareName>,
    pub last: Option<SquareName>,
}

/// The input has no white space.
pub fn draughts_fen(input: &str) -> ParseStr<'_, DraughtsFen<'_>> {
    let is_colon = |character| character == ':';
    let fields = separated_list1(char(':'), part(is_colon, fen_field));
    (part(is_colon, fen_side), opt(preceded(char(':'), fields)))
        .map(|(side, fields)| DraughtsFen {
            side,
            fields: fields.unwrap_or_default(),
        })
        .parse_complete(input)
}

fn fen_field(input: &str) -> ParseStr<'_, Field<'_>> {
    alt((
        piece_list,
        value(Field::Counter, counter),
        (king_moves, king_moves).map(|(black, white)| Field::KingMoves([black, white])),
        value(Field::Empty, eof),
    ))
    .parse_complete(input)
}

fn piece_list(input: &str) -> ParseStr<'_, Field<'_>> {
    (fen_side, separated_list1(char(','), piece_range))
        .map(|(side, mut ranges)| {
            ranges.retain(|range| !range.text.is_empty());
            Field::Pieces(side, ranges)
        })
        .parse_complete(input)
}

fn piece_range(input: &str) -> ParseStr<'_, PieceRange<'_>> {
    let last = preceded(char('-'), fen_square(&[',']));
    consumed((opt(one_of("Kk")), fen_square(&[',', '-']), opt(last)))
        .map(|(text, (king, first, last))| PieceRange {
            text,
            is_king: king.is_some(),
            first,
            last: last.unwrap_or(first),
        })
        .parse_complete(input)
}

/// lidraughts adds the half-move clock and the move number.
fn counter(input: &str) -> ParseStr<'_, u32> {
    preceded((one_of("HFhf"), opt(char('+'))), u32).parse_complete(input)
}

fn king_moves(input: &str) -> ParseStr<'_, KingMoves> {
    let count = satisfy(|digit| digit.is_ascii_digit()).map(|digit| digit as u8 - b'0');
    (char('+'), count, opt(digit1.map_opt(SquareName::parse)))
        .map(|(_, moves, king)| KingMoves { moves, king })
        .parse_complete(input)
}

/// Whether the field counts something, and so lists no pieces.
pub fn is_counter(field: &str) -> bool {
    matches!(
        whole(fen_field, field),
        Some(Field::Counter | Field::KingMoves(_))
    )
}

/// The ranks from the top, the side to move, and the jumps that are remembered.
#[derive(Debug, PartialEq)]
pub struct BushiFen<'a> {
    pub ranks: Vec<Rank>,
    pub side: Option<Side>,
    /// The rest of the text, for [`jump_memory`].
    pub memory: &'a str,
}

pub type Rank = SmallVec<[RankItem; 10]>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RankItem {
    /// So many empty squares. A larger count is `u8::MAX`.
    Empty(u8),
    /// Which letters are pieces is for the game to say.
    Piece(char),
}

/// `c7`, or `c7>c6`. A square that can't be read is `None`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Jump {
    By(Option<SquareName>),
    Over(Option<SquareName>, Option<SquareName>),
}

pub fn bushi_fen(input: &str) -> ParseStr<'_, BushiFen<'_>> {
    let space = || take_while(char::is_whitespace);
    let ranks = preceded(space(), separated_list1(char('/'), fen_rank));
    let side = preceded(space(), part(char::is_whitespace, fen_side));
    (ranks, side, nom::combinator::rest)
        .map(|(ranks, side, memory)| BushiFen {
            ranks,
            side: side.value,
            memory,
        })
        .parse_complete(input)
}

fn fen_rank(input: &str) -> ParseStr<'_, Rank> {
    let empty = digit1.map(|count: &str| RankItem::Empty(count.parse().unwrap_or(u8::MAX)));
    let piece = satisfy(|letter| letter != '/' && !letter.is_whitespace()).map(RankItem::Piece);
    let add = |mut rank: Rank, item| {
        rank.push(item);
        rank
    };
    fold_many0(alt((empty, piece)), Rank::new, add).parse_complete(input)
}

/// Each jump with its text. The input has no white space.
pub fn jump_memory(input: &str) -> ParseStr<'_, Vec<(&str, Jump)>> {
    separated_list1(char(','), consumed(jump)).parse_complete(input)
}

fn jump(input: &str) -> ParseStr<'_, Jump> {
    (
        fen_square(&[',', '>']),
        opt(preceded(char('>'), fen_square(&[',']))),
    )
        .map(|(jumper, jumped)| match jumped {
            Some(jumped) => Jump::Over(jumper, jumped),
            None => Jump::By(jumper),
        })
        .parse_complete(input)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draughts_fen_keeps_what_is_wrong_in_its_part() {
        let fen = whole(draughts_fen, "b:WK1-4,,2x:Q5::H0").unwrap();
        assert_eq!(fen.side.value, Some(Side::Black));
        let [first, last] = ["1", "4"].map(SquareName::parse);
        let kings = PieceRange {
            text: "K1-4",
            is_king: true,
            first,
            last,
        };
        let slip = PieceRange {
            text: "2x",
            is_king: false,
            first: None,
            last: None,
        };
        let pieces = Field::Pieces(Side::White, vec![kings, slip]);
        let fields: Vec<_> = fen.fields.into_iter().map(|field| field.value).collect();
        assert_eq!(
            fields,
            [Some(pieces), None, Some(Field::Empty), Some(Field::Counter)]
        );
    }

    #[test]
    fn a_bushi_fen_has_ranks_a_side_and_a_memory() {
        let fen = whole(bushi_fen, " 10/2g//999 w c7>c6").unwrap();
        let ranks: Vec<&[RankItem]> = fen.ranks.iter().map(Rank::as_slice).collect();
        let [ten, two, many] = [10, 2, u8::MAX].map(RankItem::Empty);
        assert_eq!(
            ranks,
            [&[ten][..], &[two, RankItem::Piece('g')], &[], &[many]]
        );
        assert_eq!((fen.side, fen.memory), (Some(Side::White), " c7>c6"));
        let square = SquareName::parse;
        let jumps = vec![
            ("c7>?", Jump::Over(square("c7"), None)),
            ("d4", Jump::By(square("d4"))),
        ];
        assert_eq!(whole(jump_memory, "c7>?,d4"), Some(jumps));
    }

    #[test]
    fn any_text_is_read_to_its_end() {
        let mut rng = fastrand::Rng::with_seed(1);
        let characters: Vec<char> = "WBKHg1a:,-/> é".chars().collect();
        for _ in 0..5000 {
            let text: String = (0..rng.u8(..12))
                .map(|_| characters[rng.usize(..characters.len())])
                .collect();
            assert!(whole(draughts_fen, &text).is_some(), "{text:?}");
            assert!(whole(bushi_fen, &text).is_some(), "{text:?}");
            assert!(whole(jump_memory, &text).is_some(), "{text:?}");
        }
    }
}
