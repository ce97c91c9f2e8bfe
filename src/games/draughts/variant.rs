//! The table of variants.

use super::draws::Draws;
use super::layout::Layout;
use crate::games::{Notation, Side};
use std::sync::OnceLock;

/// Which captures a player may choose among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Priority {
    Free,
    Most,
    Spanish,
    Czech,
    Italian,
    Frisian,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kings {
    Short,
    Flying,
    /// It flies, but lands right behind a piece that it takes, and may turn straight back.
    Thai,
}

/// The directions in which a man captures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MenTake {
    /// And sideways, where pieces go along ranks.
    Forward,
    AnyWay,
}

/// The lines along which pieces go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lines {
    Diagonal,
    /// Ranks and files, on every square of the board.
    Orthogonal,
    /// Diagonals, and for captures ranks and files too.
    Frisian,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// A player who can't move loses.
    Block,
    /// A player who can't move wins.
    GiveAway,
    /// The first king wins too.
    FirstKing,
}

pub struct Variant {
    pub(super) name: &'static str,
    pub(super) title: &'static str,
    pub(super) game_type: u8,
    pub(super) files: u8,
    pub(super) ranks: u8,
    pub(super) men: u8,
    pub(super) first: Side,
    pub(super) notation: Notation,
    /// The corner of the first square, as a long `GameType` gives it.
    pub(super) corner: u8,
    /// Play is on the colour that a1 doesn't have.
    pub(super) off_colour: bool,
    /// Square 1 is at White's end, and numbers run right to left and up.
    pub(super) numbered_from_white: bool,
    /// The board is turned round, so that Black's men start on rank 1.
    pub(super) is_turned: bool,
    pub(super) two_points: bool,
    pub(super) capture_mark: u8,
    pub(super) lines: Lines,
    pub(super) men_take: MenTake,
    pub(super) men_take_kings: bool,
    pub(super) kings: Kings,
    /// In tenths of a man, for counting gains.
    pub(super) king_worth: i32,
    pub(super) priority: Priority,
    /// A man that touches the far row in mid-capture goes on as a king.
    pub(super) crowns_in_passing: bool,
    pub(super) removes_at_once: bool,
    pub(super) goal: Goal,
    pub(super) draws: Draws,
    pub(super) layout: OnceLock<Layout>,
}

/// A row of the table: the rules of international draughts, but for its draws and the fields given.
macro_rules! variant {
    ($game_type:literal $name:literal $title:literal $(, $field:ident: $value:expr)*) => {{
        #[allow(unused_mut)]
        let mut variant = Variant {
            name: $name,
            title: $title,
            game_type: $game_type,
            files: 10,
            ranks: 10,
            men: 20,
            first: Side::White,
            notation: Notation::Numeric,
            corner: 2,
            off_colour: false,
            numbered_from_white: false,
            is_turned: false,
            two_points: true,
            capture_mark: b'x',
            lines: Lines::Diagonal,
            men_take: MenTake::AnyWay,
            men_take_kings: true,
            kings: Kings::Flying,
            king_worth: 35,
            priority: Priority::Most,
            crowns_in_passing: false,
            removes_at_once: false,
            goal: Goal::Block,
            draws: Draws::RepetitionOnly,
            layout: OnceLock::new(),
        };
        $(variant.$field = $value;)*
        variant
    }};
}

/// The same on the 8×8 board, where a win is one point.
macro_rules! small {
    ($game_type:literal $name:literal $title:literal $(, $field:ident: $value:expr)*) => {
        variant!($game_type $name $title, files: 8, ranks: 8, men: 12, two_points: false, king_worth: 30
            $(, $field: $value)*)
    };
}

macro_rules! pool {
    ($($field:ident: $value:expr)?) => {
        small!(23 "pool" "pool checkers", first: Side::Black, corner: 1, priority: Priority::Free $(, $field: $value)?)
    };
}

/// Pool checkers under `rank-1=black`, as in Jamaica.
pub(super) static TURNED_POOL: Variant = pool!(is_turned: true);

/// In the order in which ties between guesses are settled.
#[rustfmt::skip]
pub static VARIANTS: [Variant; 17] = {
    use Notation::Algebraic;
    use Priority::*;
    use Side::Black;
    [
        small!(21 "english" "English draughts", first: Black, corner: 1,
            men_take: MenTake::Forward, kings: Kings::Short, king_worth: 15, priority: Free, draws: Draws::English),
        variant!(20 "international" "international draughts", draws: Draws::International),
        small!(25 "russian" "Russian draughts", notation: Algebraic, corner: 0, capture_mark: b':',
            priority: Free, crowns_in_passing: true, draws: Draws::Russian),
        small!(22 "italian" "Italian draughts", off_colour: true,
            men_take: MenTake::Forward, men_take_kings: false, kings: Kings::Short, priority: Italian,
            king_worth: 15, draws: Draws::Italian),
        pool!(),
        small!(24 "spanish" "Spanish draughts", corner: 1, off_colour: true, numbered_from_white: true,
            men_take: MenTake::Forward, priority: Spanish),
        small!(26 "brazilian" "Brazilian draughts", notation: Algebraic, corner: 0, draws: Draws::Russian),
        variant!(27 "canadian" "Canadian draughts", files: 12, ranks: 12, men: 30),
        small!(28 "portuguese" "Portuguese draughts", corner: 1, off_colour: true, numbered_from_white: true,
            men_take: MenTake::Forward, priority: Spanish),
        small!(29 "czech" "Czech draughts", notation: Algebraic, corner: 0,
            men_take: MenTake::Forward, priority: Czech),
        small!(30 "turkish" "Turkish draughts", men: 16, notation: Algebraic, corner: 0,
            lines: Lines::Orthogonal, men_take: MenTake::Forward, removes_at_once: true),
        small!(31 "thai" "Thai draughts", men: 8, first: Black, numbered_from_white: true, capture_mark: b'-',
            men_take: MenTake::Forward, kings: Kings::Thai, priority: Free, removes_at_once: true),
        variant!(40 "frisian" "Frisian draughts", two_points: false, lines: Lines::Frisian, priority: Frisian,
            king_worth: 20, draws: Draws::Frisian),
        variant!(41 "spantsiretti" "Spantsiretti draughts", ranks: 8, men: 15, two_points: false,
            notation: Algebraic, corner: 0, capture_mark: b':', priority: Free, crowns_in_passing: true),
        variant!(96 "breakthrough" "breakthrough draughts", goal: Goal::FirstKing),
        variant!(97 "frysk" "Frysk!", men: 5, lines: Lines::Frisian, priority: Frisian,
            king_worth: 20, draws: Draws::Frisian),
        variant!(98 "antidraughts" "antidraughts", goal: Goal::GiveAway),
    ]
};

impl Variant {
    /// A number that tells its positions from those of any other row.
    #[inline]
    pub(super) fn id(&self) -> u8 {
        self.game_type | u8::from(self.is_turned) << 7
    }

    #[inline]
    pub(super) fn layout(&self) -> &Layout {
        self.layout.get_or_init(|| Layout::of(self))
    }
}
