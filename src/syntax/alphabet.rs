//! The characters of which moves are made, in any game.
//!
//! A record is parsed before its game is known, so this is the union of what the games use, and
//! each game refuses what is not its own. A game that needs another character adds it here: the
//! grammar, the quick way and recovery all read this table.

use super::Mark;

/// What may stand between two squares.
pub const MARKS: [(u8, Mark); 3] = [(b'-', Mark::Dash), (b':', Mark::Colon), (b'x', Mark::Cross)];

/// Joins a second move to the one that earned it: `c3:e5+d4-d3`.
pub const BONUS: u8 = b'+';

/// Stands in the place of a square for a piece that leaves the board: `e10-off`.
pub const OFF: &str = "off";

/// A pass in letters. Two dashes are one too.
pub const PASS: &str = "pass";

/// The last file of the widest board.
pub const LAST_FILE: u8 = b'l';

const MARK_OF_BYTE: [Mark; 256] = {
    let mut marks = [Mark::Absent; 256];
    let mut index = 0;
    while index < MARKS.len() {
        marks[MARKS[index].0 as usize] = MARKS[index].1;
        index += 1;
    }
    marks
};

/// The mark that a byte is, or `Mark::Absent`.
#[inline(always)]
pub fn mark_of(byte: u8) -> Mark {
    MARK_OF_BYTE[usize::from(byte)]
}

#[inline(always)]
pub fn is_mark(byte: u8) -> bool {
    mark_of(byte) != Mark::Absent
}

pub fn is_mark_char(character: char) -> bool {
    u8::try_from(character).is_ok_and(is_mark)
}

/// Whether a letter can name a file or a piece. Which of them exist is for the game to say.
#[inline]
pub fn is_name_letter(byte: u8) -> bool {
    byte.is_ascii_alphabetic() && !is_mark(byte.to_ascii_lowercase())
}

/// Whether some board has a file with this letter.
#[inline(always)]
pub const fn is_board_file(byte: u8) -> bool {
    matches!(byte, b'a'..=LAST_FILE)
}

/// Whether a byte can be part of a move as programs write it.
pub fn is_in_plain_move(byte: u8) -> bool {
    byte.is_ascii_digit()
        || is_board_file(byte)
        || is_mark(byte)
        || byte == BONUS
        || OFF.as_bytes().contains(&byte)
}
