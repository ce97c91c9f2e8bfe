//! The quick way through tags, numbers, moves, comments and results as programs write them, which
//! is nearly all text. It is only an optimisation: it reads what the grammar would read, and leaves
//! the rest.
//!
//! Whether a square has one digit or two can't be predicted, so nothing here branches on it.

use super::alphabet::{self, BONUS, LAST_FILE, OFF, mark_of};
use super::grammar::comment::comment;
use super::grammar::movetext::WrittenNumber;
use super::grammar::result::WrittenResult;
use super::grammar::tag::Tag;
use super::grammar::terminals::digits;
use super::grammar::{NO_MATCH, Parse};
use super::parser::{Parser, Phase};
use super::token::Token;
use super::{EventKind, Events, Form, Mark, Score, Spelling, SquareName, StoredLeg};
use crate::diagnostic::Span;
use nom::Parser as _;
use nom::bytes::complete::take_while1;
use nom::character::complete::char;
use std::hint::select_unpredictable;

impl Parser<'_, '_> {
    /// Reads on while the text is as programs write it. False if it read nothing.
    #[inline(always)]
    pub fn read_quickly(&mut self) -> bool {
        let before = self.rest.len();
        if self.phase < Phase::Moves {
            while let Ok((rest, tag)) = tag(self.rest) {
                let span = Span::new(self.offset(), self.text.len() - rest.len());
                self.push_tag(tag, span);
                self.rest = rest.trim_ascii_start();
                if !is_narrow(&rest[..rest.len() - self.rest.len()]) {
                    break;
                }
            }
        }
        if self.phase == Phase::Moves || self.rest.starts_with(b"1. ") && self.opens_plainly() {
            self.plain_moves();
            self.between_moves();
            self.plain_result();
        }
        self.rest.len() < before
    }

    /// Whether a plain move follows the `1. ` that the text starts with.
    fn opens_plainly(&mut self) -> bool {
        let names = self.out.names.len();
        let found = leg(&self.rest[3..], &mut self.out.names).is_ok();
        self.out.names.truncate(names);
        found
    }

    /// The hot loop: numbers and moves, as programs write them.
    #[inline(never)]
    fn plain_moves(&mut self) {
        let length = self.text.len();
        let mut rest = self.rest;
        self.phase = Phase::Moves;
        loop {
            if let Ok((after, value)) = number(rest) {
                self.out.push(
                    EventKind::Number {
                        value,
                        reply: false,
                    },
                    Span::new(length - rest.len(), length - after.len()),
                );
                self.count_number(value);
                rest = past_space(after);
            }
            let Ok((mut after, leg)) = leg(rest, &mut self.out.names) else {
                break;
            };
            let span = Span::new(length - rest.len(), length - after.len());
            if let [BONUS, plus @ ..] = after {
                let Ok((end, bonus)) = bonus(plus, &mut self.out.names) else {
                    break;
                };
                self.out.push(EventKind::Move { leg, bonus: 1 }, span);
                self.out.push(
                    EventKind::Bonus(bonus),
                    Span::new(length - after.len(), length - end.len()),
                );
                after = end;
            } else {
                self.out.push(EventKind::Move { leg, bonus: 0 }, span);
            }
            let is_numeric = rest[0] <= b'9';
            rest = past_space(after);
            if is_numeric {
                rest = simple_moves(length, rest, self.out, &mut self.last_number);
            }
        }
        self.rest = rest;
    }

    /// Reads a standard result, if one stands here.
    #[inline]
    fn plain_result(&mut self) {
        if let Ok((rest, result)) = result(self.rest) {
            let span = Span::new(self.offset(), self.text.len() - rest.len());
            self.rest = rest;
            self.take(Token::Result(result), span);
        }
    }

    /// Reads the comments that stand here, and the number of a reply.
    #[inline]
    fn between_moves(&mut self) {
        while self.rest.starts_with(b"{")
            && let Ok((rest, _)) = comment(self.rest)
        {
            self.comment(Span::new(self.offset(), self.text.len() - rest.len()));
            self.rest = rest.trim_ascii_start();
        }
        if let Ok((rest, number)) = reply_number(self.rest) {
            self.number(
                number,
                Span::new(self.offset(), self.text.len() - rest.len()),
            );
            self.rest = rest;
        }
    }
}

/// The hot part of [`Parser::plain_moves`]: reads on while each word is like `12.` or `32-28`, and
/// has one space and a digit after it. `rest` is the unread part of a text of `length` bytes.
#[inline(never)]
fn simple_moves<'a>(
    length: usize,
    mut rest: &'a [u8],
    out: &mut Events,
    last_number: &mut u32,
) -> &'a [u8] {
    let goes_on = |window: &Window, at: usize| {
        IS_GAP[usize::from(window[at])] && window[at + 1].is_ascii_digit()
    };
    if !rest.first().is_some_and(u8::is_ascii_digit) {
        return rest;
    }
    while let Some(window) = rest.first_chunk::<{ size_of::<Window>() }>() {
        let start = length - rest.len();
        // The length of a move number can be predicted, so it is worth a branch.
        let number = match *window {
            [ones, b'.', ..] => Some((b'0', ones, 2)),
            [tens, ones, b'.', ..] => Some((tens, ones, 3)),
            _ => None,
        };
        if let Some((tens, ones, end)) = number {
            if !ones.is_ascii_digit() || !goes_on(window, end) {
                break;
            }
            let value = 10 * digit(tens) + digit(ones);
            // A `1.` may start another game, which `count_number` must note.
            if value == 1 {
                break;
            }
            *last_number = value;
            out.push(
                EventKind::Number {
                    value,
                    reply: false,
                },
                Span::new(start, start + end),
            );
            rest = &rest[end + 1..];
            continue;
        }
        let (from, at_mark, _) = square::<false>(window, 0);
        let mark = mark_of(window[at_mark]);
        let (to, end, has_to) = square::<false>(window, at_mark + 1);
        if mark == Mark::Absent || !has_to || may_be_result(from, to) || !goes_on(window, end) {
            break;
        }
        let leg = two_squares(from, mark, to, &mut out.names);
        out.push(
            EventKind::Move { leg, bonus: 0 },
            Span::new(start, start + end),
        );
        rest = &rest[end + 1..];
    }
    rest
}

/// A turn as programs write it, if that is the whole of `input`. Its squares are added to `names`.
pub(super) fn lone_turn(
    input: &[u8],
    names: &mut Vec<SquareName>,
) -> Option<(StoredLeg, Option<StoredLeg>)> {
    const LONGEST: usize = 48;
    if input.len() > LONGEST {
        return None;
    }
    let mut padded = [b'\n'; LONGEST + size_of::<Window>()];
    padded[..input.len()].copy_from_slice(input);
    let known = names.len();
    let mut read = || match leg(&padded, names).ok()? {
        ([BONUS, after @ ..], main) => {
            let (rest, second) = bonus(after, names).ok()?;
            Some((rest, (main, Some(second))))
        }
        (rest, main) => Some((rest, (main, None))),
    };
    match read() {
        Some((rest, turn)) if rest.len() + input.len() == padded.len() => Some(turn),
        _ => {
            names.truncate(known);
            None
        }
    }
}

/// Whether the space after a tag is too short to hold a blank line.
#[inline]
fn is_narrow(gap: &[u8]) -> bool {
    gap.len() < 2 || gap == b"\r\n"
}

/// Skips the space after a plain token, which is nearly always one character.
#[inline(always)]
fn past_space(text: &[u8]) -> &[u8] {
    match text {
        [..=b' ', next, ..] if *next > b' ' => &text[1..],
        _ => text.trim_ascii_start(),
    }
}

/// A tag as programs write it, with no escape.
#[inline(always)]
pub(super) fn tag(input: &[u8]) -> Parse<'_, Tag<'_>> {
    let name = take_while1(|byte: u8| IS_IN_NAME[usize::from(byte)]);
    let (rest, (_, name, _, _)) = (char('['), name, char(' '), char('"')).parse_complete(input)?;
    let length = memchr::memchr3(b'"', b'\n', b'\r', rest).ok_or(NO_MATCH)?;
    match rest.split_at(length) {
        (value, [b'"', b']', rest @ ..]) if !value.ends_with(b"\\") => {
            Ok((rest, Tag::standard(name, value)))
        }
        _ => Err(NO_MATCH),
    }
}

/// Enough for two squares, their mark and what follows. With less text left, nothing matches.
type Window = [u8; 16];

/// A space or a line feed. Which of the two comes can't be predicted, so a table beats a branch.
const IS_GAP: [bool; 256] = {
    let mut gaps = [false; 256];
    (gaps[b' ' as usize], gaps[b'\n' as usize]) = (true, true);
    gaps
};

/// What a plain tag's name is made of.
const IS_IN_NAME: [bool; 256] = {
    let mut in_name = [false; 256];
    let mut byte = 0;
    while byte < 128 {
        in_name[byte] = (byte as u8).is_ascii_alphanumeric();
        byte += 1;
    }
    in_name
};

/// What may follow a move and a space without being a part of the move.
const STARTS_TOKEN: [bool; 256] = {
    let mut starts = [false; 256];
    let mut byte = 0;
    while byte < 128 {
        starts[byte] = alphabet::is_board_file(byte as u8)
            || matches!(
                byte as u8,
                b'0'..=b'9' | b'{' | b'(' | b')' | b'$' | b'*' | b'\n' | b'\r'
            );
        byte += 1;
    }
    starts
};

/// A digit's value. Any other byte gives 10 or more.
#[inline(always)]
fn digit(byte: u8) -> u32 {
    u32::from(byte).wrapping_sub(b'0'.into())
}

/// The square at an offset, the offset after it, and whether it is one.
#[inline(always)]
fn square<const LETTERED: bool>(window: &Window, at: usize) -> (SquareName, usize, bool) {
    let digits = at + usize::from(LETTERED);
    let (first, second) = (digit(window[digits]), digit(window[digits + 1]));
    let number = select_unpredictable(
        second < 10,
        first.wrapping_mul(10).wrapping_add(second),
        first,
    );
    let file = window[at].wrapping_sub(b'a');
    let name = if LETTERED {
        SquareName::algebraic(file, number as u8)
    } else {
        SquareName::numeric(number as u16)
    };
    (
        name,
        digits + 1 + usize::from(second < 10),
        (first < 10) & (!LETTERED | (file <= LAST_FILE - b'a')),
    )
}

#[inline(always)]
fn ends_move(window: &Window, at: usize) -> bool {
    match window[at] {
        b' ' => STARTS_TOKEN[usize::from(window[at + 1])],
        next => matches!(next, b'\n' | b'\r' | b')' | b'!' | BONUS),
    }
}

/// Its squares are added to `names`.
#[inline(always)]
fn leg<'a>(input: &'a [u8], names: &mut Vec<SquareName>) -> Parse<'a, StoredLeg> {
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
    let mark = mark_of(window[at_mark]);
    let is_result = !LETTERED & may_be_result(from, to);
    if !(has_from & has_to & (mark != Mark::Absent) & !is_result) {
        return if LETTERED && has_from {
            leave(input, window, from, at_mark, names)
        } else {
            Err(NO_MATCH)
        };
    }
    let leg = two_squares(from, mark, to, names);
    if ends_move(window, end) {
        Ok((&input[end..], leg))
    } else {
        further_hops::<LETTERED>(&input[end..], leg, names)
    }
}

/// Whether two numbers are so small that they could be a result, such as `1-0`.
#[inline(always)]
fn may_be_result(from: SquareName, to: SquareName) -> bool {
    from.index() | to.index() <= 3
}

/// Stores a move of two squares.
#[inline(always)]
fn two_squares(
    from: SquareName,
    mark: Mark,
    to: SquareName,
    names: &mut Vec<SquareName>,
) -> StoredLeg {
    let first = names.len() as u32;
    names.extend_from_slice(&[from, to]);
    StoredLeg {
        first,
        count: 2,
        spelling: Spelling::marked(mark),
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
    let end = at + 1 + OFF.len();
    if !(window[at] == b'-' && window[at + 1..end] == *OFF.as_bytes() && ends_move(window, end)) {
        return Err(NO_MATCH);
    }
    names.push(from);
    let spelling = Spelling {
        form: Form::Leave,
        ..Spelling::marked(Mark::Dash)
    };
    Ok((
        &input[end..],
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
        let mark = mark_of(window[0]);
        let (next, end, is_square) = square::<LETTERED>(window, 1);
        if !(is_square & (mark != Mark::Absent)) {
            // Moves that are lined up in columns have a second space between them.
            if window[..2] == *b"  " && STARTS_TOKEN[usize::from(window[2])] {
                return Ok((input, leg));
            }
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
fn number(input: &[u8]) -> Parse<'_, u32> {
    let window: &Window = input.first_chunk().ok_or(NO_MATCH)?;
    let (number, dot, is_number) = square::<false>(window, 0);
    let next = window[dot + 2];
    if (window[dot] == b'.') & is_number
        && matches!(window[dot + 1], b' ' | b'\n' | b'\r')
        && (next.is_ascii_alphanumeric()
            || next == b'\n' && window[dot + 3].is_ascii_alphanumeric())
    {
        return Ok((&input[dot + 1..], number.index() as u32));
    }
    Err(NO_MATCH)
}

/// `12...` before a space and a move.
#[inline]
fn reply_number(input: &[u8]) -> Parse<'_, WrittenNumber> {
    let (rest, value) = digits::<3>(input)?;
    match rest.strip_prefix(b"...") {
        Some(rest @ [b' ' | b'\n', next, ..]) if next.is_ascii_alphanumeric() => {
            Ok((rest, WrittenNumber { value, reply: true }))
        }
        _ => Err(NO_MATCH),
    }
}

/// The figures of a standard result, at the end of a line.
#[inline]
fn result(input: &[u8]) -> Parse<'_, WrittenResult> {
    let (rest, score) = match input {
        [b'1' | b'2', b'-', b'0', rest @ ..] => (rest, Score::FirstWins),
        [b'0', b'-', b'1' | b'2', rest @ ..] => (rest, Score::SecondWins),
        [b'1', b'-', b'1', rest @ ..] => (rest, Score::Draw),
        _ => (input.strip_prefix(b"1/2-1/2").ok_or(NO_MATCH)?, Score::Draw),
    };
    match rest {
        [b'\n' | b'\r', ..] => Ok((
            rest,
            WrittenResult {
                score,
                is_standard: true,
            },
        )),
        _ => Err(NO_MATCH),
    }
}

/// The move after a `+`.
#[inline(always)]
fn bonus<'a>(input: &'a [u8], names: &mut Vec<SquareName>) -> Parse<'a, StoredLeg> {
    route::<true>(input, input.first_chunk().ok_or(NO_MATCH)?, names)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::grammar;
    use crate::syntax::token::token;
    use fastrand::Rng;

    /// Plain text of either game, with up to two slips.
    fn nearly_plain(rng: &mut Rng) -> String {
        let square = |rng: &mut Rng, file: &str| {
            let most = [3, 12, 120][rng.usize(..3)];
            format!("{file}{}", rng.u8(..most))
        };
        let file = ["", "", "a", "l"][rng.usize(..4)];
        let mut text = match rng.u8(..7) {
            0 => format!("{}{}", rng.u8(..120), [".", "..."][rng.usize(..2)]),
            1 => "[Event \"a b\"]".to_owned(),
            2 => square(rng, file) + "-off",
            3 => ["1-0", "0-2", "1-1", "1/2-1/2"][rng.usize(..4)].to_owned(),
            _ => (0..rng.u8(1..4)).fold(square(rng, file), |text, _| {
                text + ["-", "x", ":"][rng.usize(..3)] + &square(rng, file)
            }),
        };
        text += [" ", "  ", "\n", "\r\n", "+", "+", ")", "!"][rng.usize(..8)];
        text += [
            "19-23", "c3-d4", "2.", "{a}", "...", "- 5", "off", "*", ")", "$1",
        ][rng.usize(..10)];
        let slips: Vec<char> = "019almxX-:+./ \n\\\"]!?×\u{a0}".chars().collect();
        let mut characters: Vec<char> = text.chars().collect();
        for _ in 0..rng.u8(..3) {
            let at = rng.usize(..characters.len());
            characters.splice(at..at + rng.usize(..2), rng.choice(slips.iter().copied()));
        }
        String::from_iter(characters) + " 20. 11-15 22-18 *"
    }

    #[test]
    fn whatever_the_quick_way_reads_the_combinators_read_alike() {
        let mut rng = Rng::with_seed(1);
        let [mut tags, mut numbers, mut replies] = [0; 3];
        let [mut legs, mut bonuses, mut results] = [0; 3];
        for _ in 0..100_000 {
            let text = nearly_plain(&mut rng);
            let input = text.as_bytes();
            let assert_token = |input, quick: (&[u8], Token), quick_names: &[SquareName]| {
                let mut names = Vec::new();
                assert_eq!(token(input, &mut names), quick, "{text:?}");
                assert_eq!(names, quick_names, "{text:?}");
            };
            if let Ok(found) = tag(input) {
                assert_eq!(grammar::tag::tag(input), Ok(found), "{text:?}");
                tags += 1;
            }
            if let Ok((rest, value)) = number(input) {
                assert_token(
                    input,
                    (
                        rest,
                        Token::Number(WrittenNumber {
                            value,
                            reply: false,
                        }),
                    ),
                    &[],
                );
                numbers += 1;
            }
            if let Ok((rest, number)) = reply_number(input) {
                assert_token(input, (rest, Token::Number(number)), &[]);
                replies += 1;
            }
            if let Ok((rest, found)) = result(input) {
                assert_token(input, (rest, Token::Result(found)), &[]);
                results += 1;
            }
            let word = text.split(' ').next().unwrap().as_bytes();
            let (mut names, mut slow_names) = (Vec::new(), Vec::new());
            if let Some(found) = lone_turn(word, &mut names) {
                let (rest, (main, bonus)) = grammar::turn::turn(word).unwrap();
                let main = main.store(&mut slow_names);
                let slow = (main, bonus.map(|bonus| bonus.store(&mut slow_names)));
                assert_eq!(
                    (rest, slow, slow_names),
                    (&b""[..], found, names),
                    "{text:?}"
                );
            }
            let mut names = Vec::new();
            if let Ok((rest, found)) = leg(input, &mut names) {
                // A move before a `+` is taken only with its bonus.
                if let [BONUS, after @ ..] = rest
                    && bonus(after, &mut Vec::new()).is_err()
                {
                    continue;
                }
                assert_token(input, (rest, Token::Move(found)), &names);
                legs += 1;
                names.clear();
                if let [BONUS, after @ ..] = rest
                    && let Ok((end, found)) = bonus(after, &mut names)
                {
                    assert_token(rest, (end, Token::Bonus(found)), &names);
                    bonuses += 1;
                }
            }
        }
        let counts = [tags, numbers, replies, legs, bonuses, results];
        assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
    }

    #[test]
    fn the_simplest_moves_are_read_as_the_combinators_read_them() {
        let mut rng = Rng::with_seed(1);
        let mut read = 0;
        for _ in 0..50_000 {
            let text = nearly_plain(&mut rng);
            let (input, mut out) = (text.as_bytes(), Events::default());
            let end = simple_moves(input.len(), input, &mut out, &mut 0);
            let (mut rest, mut names) = (input, Vec::new());
            for event in &out.events {
                let (after, found) = token(rest, &mut names);
                let kind = match found {
                    Token::Number(WrittenNumber { value, reply }) => {
                        EventKind::Number { value, reply }
                    }
                    Token::Move(leg) => EventKind::Move { leg, bonus: 0 },
                    _ => panic!("{found:?} in {text:?}"),
                };
                let span = Span::new(input.len() - rest.len(), input.len() - after.len());
                assert_eq!((event.kind, event.span), (kind, span), "{text:?}");
                rest = after.trim_ascii_start();
            }
            assert_eq!((end, out.names), (rest, names), "{text:?}");
            read += out.events.len();
        }
        assert!(read > 200, "{read}");
    }
}
