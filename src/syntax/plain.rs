//! A move as programs write it, which is nearly every move. It reads as `moves::leg` would read
//! it, and leaves anything else to that.
//!
//! Whether a square has one digit or two can't be predicted, so nothing here branches on it.

use super::event::StoredLeg;
use super::{Form, Mark, NO_MATCH, Parse, Spelling, SquareName};
use std::hint::select_unpredictable;

/// Enough for two squares, their mark and what follows. With less text left, nothing matches.
type Window = [u8; 16];

const MARKS: [Mark; 256] = {
    let mut marks = [Mark::Absent; 256];
    marks[b'-' as usize] = Mark::Dash;
    marks[b':' as usize] = Mark::Colon;
    marks[b'x' as usize] = Mark::Cross;
    marks
};

/// What may follow a move and a space without being a part of the move.
const STARTS_TOKEN: [bool; 256] = {
    let mut starts = [false; 256];
    let mut byte = 0;
    while byte < 128 {
        starts[byte] =
            matches!(byte as u8, b'0'..=b'9' | b'a'..=b'l' | b'{' | b'(' | b'*' | b'\n' | b'\r');
        byte += 1;
    }
    starts
};

/// The square at an offset, the offset after it, and whether it is one.
#[inline(always)]
fn square<const LETTERED: bool>(window: &Window, at: usize) -> (SquareName, usize, bool) {
    let digits = at + usize::from(LETTERED);
    let [first, second] =
        [window[digits], window[digits + 1]].map(|byte| u16::from(byte.wrapping_sub(b'0')));
    let number = select_unpredictable(second < 10, 10 * first + second, first);
    let file = window[at].wrapping_sub(b'a');
    let name = if LETTERED {
        SquareName::algebraic(file, number as u8)
    } else {
        SquareName::numeric(number)
    };
    (
        name,
        digits + 1 + usize::from(second < 10),
        (first < 10) & (!LETTERED | (file < 12)),
    )
}

#[inline(always)]
fn ends_move(window: &Window, at: usize) -> bool {
    let is_spaced = (window[at] == b' ') & STARTS_TOKEN[usize::from(window[at + 1])];
    is_spaced | (window[at] == b'\n') | (window[at] == b'\r') | (window[at] == b'+')
}

/// Its squares are added to `names`.
#[inline(always)]
pub(super) fn leg<'a>(input: &'a [u8], names: &mut Vec<SquareName>) -> Parse<'a, StoredLeg> {
    let window = input.first_chunk().ok_or(NO_MATCH)?;
    if window[0] <= b'9' {
        route::<false>(input, window, names)
    } else {
        route::<true>(input, window, names)
    }
}

#[inline(always)]
fn route<'a, const LETTERED: bool>(
    input: &'a [u8],
    window: &Window,
    names: &mut Vec<SquareName>,
) -> Parse<'a, StoredLeg> {
    let (from, at_mark, has_from) = square::<LETTERED>(window, 0);
    let (to, end, has_to) = square::<LETTERED>(window, at_mark + 1);
    let mark = MARKS[usize::from(window[at_mark])];
    // `1-0` and its like are results.
    let is_result = !LETTERED & (from.index() | to.index() <= 3);
    if !(has_from & has_to & (mark != Mark::Absent) & !is_result) {
        return if LETTERED && has_from {
            leave(input, window, from, at_mark, names)
        } else {
            Err(NO_MATCH)
        };
    }
    let leg = StoredLeg {
        first: names.len() as u32,
        count: 2,
        spelling: Spelling::marked(mark),
    };
    names.extend_from_slice(&[from, to]);
    if ends_move(window, end) {
        Ok((&input[end..], leg))
    } else {
        further_hops::<LETTERED>(&input[end..], leg, names)
    }
}

#[inline]
fn leave<'a>(
    input: &'a [u8],
    window: &Window,
    from: SquareName,
    at: usize,
    names: &mut Vec<SquareName>,
) -> Parse<'a, StoredLeg> {
    if !(window[at..].starts_with(b"-off") && ends_move(window, at + 4)) {
        return Err(NO_MATCH);
    }
    names.push(from);
    let spelling = Spelling {
        form: Form::Leave,
        ..Spelling::marked(Mark::Dash)
    };
    Ok((
        &input[at + 4..],
        StoredLeg {
            first: names.len() as u32 - 1,
            count: 1,
            spelling,
        },
    ))
}

#[inline(always)]
fn further_hops<'a, const LETTERED: bool>(
    mut input: &'a [u8],
    mut leg: StoredLeg,
    names: &mut Vec<SquareName>,
) -> Parse<'a, StoredLeg> {
    while let Some(window) = input.first_chunk() {
        let mark = MARKS[usize::from(window[0])];
        let (next, end, is_square) = square::<LETTERED>(window, 1);
        if !(is_square & (mark != Mark::Absent)) {
            break;
        }
        names.push(next);
        leg.count += 1;
        leg.spelling.earlier_marks |= leg.spelling.last_mark as u8;
        leg.spelling.last_mark = mark;
        input = &input[end..];
        if ends_move(window, end) {
            return Ok((input, leg));
        }
    }
    names.truncate(leg.first as usize);
    Err(NO_MATCH)
}

/// `12.` before a space and a move.
#[inline(always)]
pub(super) fn number(input: &[u8]) -> Parse<'_, u32> {
    let window: &Window = input.first_chunk().ok_or(NO_MATCH)?;
    let (number, dot, is_number) = square::<false>(window, 0);
    let is_spaced =
        (window[dot + 1] == b' ') | (window[dot + 1] == b'\n') | (window[dot + 1] == b'\r');
    let next = window[dot + 2];
    if (window[dot] == b'.') & is_number
        && is_spaced
            & (next.is_ascii_alphanumeric()
                | (next == b'\n') & window[dot + 3].is_ascii_alphanumeric())
    {
        return Ok((&input[dot + 1..], number.index() as u32));
    }
    Err(NO_MATCH)
}
