//! A move as it was written, which may or may not be legal.

use super::StoredLeg;
use super::grammar::turn::square_name;
use super::grammar::whole;
use std::fmt;
use std::hint::select_unpredictable;

/// A square as written: a number, or a file and a rank. It may be on no board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SquareName(u16);

impl SquareName {
    const FIRST_ALGEBRAIC: u16 = 1024;
    const RANKS: u16 = 128;
    const NO_RANK: u8 = 127;

    /// Numbers have at most three digits.
    #[inline]
    pub const fn numeric(number: u16) -> SquareName {
        SquareName(number)
    }

    /// `file` counts from 0 and `rank` from 1, as it is written.
    #[inline]
    pub const fn algebraic(file: u8, rank: u8) -> SquareName {
        SquareName(SquareName::FIRST_ALGEBRAIC + file as u16 * SquareName::RANKS + rank as u16)
    }

    /// The start of a short Russian move such as `ed4`.
    pub const fn file_only(file: u8) -> SquareName {
        SquareName::algebraic(file, SquareName::NO_RANK)
    }

    #[inline]
    pub fn is_numeric(self) -> bool {
        self.0 < SquareName::FIRST_ALGEBRAIC
    }

    #[inline]
    pub fn file_and_rank(self) -> Option<(u8, u8)> {
        let offset = self.0.checked_sub(SquareName::FIRST_ALGEBRAIC)?;
        Some((
            (offset / SquareName::RANKS) as u8,
            (offset % SquareName::RANKS) as u8,
        ))
    }

    /// The file, if the name has no rank.
    pub fn lone_file(self) -> Option<u8> {
        self.file_and_rank()
            .and_then(|(file, rank)| (rank == SquareName::NO_RANK).then_some(file))
    }

    /// A small number that is different for each name, for tables.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn text(self) -> NameText {
        let digit = |value: u16| b'0' + (value % 10) as u8;
        let (bytes, length) = match self.file_and_rank() {
            // One digit or two can't be predicted.
            None if self.0 < 100 => select_unpredictable(
                self.0 < 10,
                ([digit(self.0), 0, 0, 0], 1),
                ([digit(self.0 / 10), digit(self.0), 0, 0], 2),
            ),
            None => (
                [digit(self.0 / 100), digit(self.0 / 10), digit(self.0), 0],
                3,
            ),
            Some((file, SquareName::NO_RANK)) => ([b'a' + file, 0, 0, 0], 1),
            Some((file, rank @ ..10)) => ([b'a' + file, b'0' + rank, 0, 0], 2),
            Some((file, rank)) => ([b'a' + file, b'0' + rank / 10, b'0' + rank % 10, 0], 3),
        };
        NameText { bytes, length }
    }

    /// The name that is the whole of `text`.
    pub fn parse(text: &str) -> Option<SquareName> {
        whole(square_name, text.as_bytes())
    }
}

impl fmt::Display for SquareName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.text().as_str())
    }
}

/// A name's few characters, which need no allocation.
#[derive(Clone, Copy)]
pub struct NameText {
    bytes: [u8; 4],
    length: u8,
}

impl NameText {
    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length as usize]
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        std::str::from_utf8(self.as_bytes()).unwrap_or_default()
    }
}

/// What stands between two squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Mark {
    #[default]
    Absent = 0,
    Dash = 1,
    Colon = 2,
    Cross = 4,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    /// Two squares or more.
    #[default]
    Route = 0,
    /// One square, then `off`.
    Leave,
    Pass,
}

/// A way of typing a move that some games frown on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Oddity {
    UpperCase = 1,
    /// A long dash, `×`, or a space that is not a plain one.
    Typography = 2,
    /// A Cyrillic, Greek or full-width character in the place of a plain one.
    LookAlike = 4,
    /// The first square has no rank.
    FileOnly = 8,
}

impl Oddity {
    /// This oddity's bit if it is present, and otherwise the empty set.
    #[inline]
    pub(super) fn bit_if(self, is_present: bool) -> u8 {
        if is_present { self as u8 } else { 0 }
    }
}

/// Everything about a written move but its squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spelling {
    pub form: Form,
    pub last_mark: Mark,
    /// The marks before the last, as a set of `Mark` bits.
    pub earlier_marks: u8,
    /// A set of `Oddity` bits.
    pub oddities: u8,
    /// The upper-case letter before the first square, or 0.
    pub piece_letter: u8,
}

impl Spelling {
    #[inline]
    pub fn marked(last_mark: Mark) -> Spelling {
        Spelling {
            last_mark,
            ..Spelling::default()
        }
    }

    #[inline]
    pub fn has(self, oddity: Oddity) -> bool {
        self.oddities & oddity as u8 != 0
    }

    #[inline]
    pub fn uses(self, mark: Mark) -> bool {
        (self.earlier_marks | self.last_mark as u8) & mark as u8 != 0
    }
}

/// One piece's journey: a move without its bonus, or the bonus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg<'a> {
    pub squares: &'a [SquareName],
    pub spelling: Spelling,
}

/// A whole turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WrittenMove<'a> {
    pub main: Leg<'a>,
    pub bonus: Option<Leg<'a>>,
}

impl<'a> WrittenMove<'a> {
    /// A move and its bonus, whose squares are in `names`.
    #[inline]
    pub fn among((main, bonus): (StoredLeg, Option<StoredLeg>), names: &'a [SquareName]) -> Self {
        WrittenMove {
            main: main.among(names),
            bonus: bonus.map(|bonus| bonus.among(names)),
        }
    }
}
