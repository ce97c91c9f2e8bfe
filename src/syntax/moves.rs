//! The grammar of one move: squares and the marks between them.

use super::chars::{self, blanks, like};
use super::event::StoredLeg;
use super::{Form, Mark, NO_MATCH, Oddity, Parse, Spelling, SquareName};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::combinator::{not, opt, value};
use nom::sequence::terminated;

/// A run of at most `MOST` digits that no digit follows.
#[inline(always)]
pub(super) fn digits<const MOST: usize>(input: &[u8]) -> Parse<'_, u32> {
    let mut number = 0;
    let mut length = 0;
    while let Some(digit) = input
        .get(length)
        .map(|byte| byte.wrapping_sub(b'0'))
        .filter(|&d| d < 10)
    {
        if length == MOST {
            return Err(NO_MATCH);
        }
        number = number * 10 + u32::from(digit);
        length += 1;
    }
    if length == 0 {
        Err(NO_MATCH)
    } else {
        Ok((&input[length..], number))
    }
}

/// A parsed item, and the set of `Oddity` bits in how it was typed.
type Typed<T> = (T, u8);

fn oddity_if(condition: bool, oddity: Oddity) -> u8 {
    if condition { oddity as u8 } else { 0 }
}

/// A file's letter. `x` is always a mark.
fn file(input: &[u8]) -> Parse<'_, Typed<u8>> {
    let is_file = |byte: u8| byte.is_ascii_alphabetic() && !byte.eq_ignore_ascii_case(&b'x');
    let (rest, (letter, fancy)) = like(is_file)(input)?;
    let oddities = oddity_if(letter.is_ascii_uppercase(), Oddity::UpperCase)
        | oddity_if(fancy, Oddity::LookAlike);
    Ok((rest, (letter.to_ascii_lowercase() - b'a', oddities)))
}

fn algebraic(input: &[u8]) -> Parse<'_, Typed<SquareName>> {
    (file, digits::<2>)
        .map(|((file, oddities), rank)| (SquareName::algebraic(file, rank as u8), oddities))
        .parse_complete(input)
}

fn numeric(input: &[u8]) -> Parse<'_, Typed<SquareName>> {
    digits::<3>
        .map(|number| (SquareName::numeric(number as u16), 0))
        .parse_complete(input)
}

pub(super) fn whole_square(input: &[u8]) -> Option<SquareName> {
    match alt((numeric, algebraic)).parse_complete(input) {
        Ok(([], (name, _))) => Some(name),
        _ => None,
    }
}

fn mark(input: &[u8]) -> Parse<'_, Typed<Mark>> {
    let (rest, (byte, fancy)) = like(|byte| matches!(byte, b'-' | b':' | b'x' | b'X'))(input)?;
    let mark = match byte {
        b'-' => Mark::Dash,
        b':' => Mark::Colon,
        _ => Mark::Cross,
    };
    let cyrillic = fancy && matches!(input[0], 0xd0 | 0xd1);
    let oddities = oddity_if(cyrillic, Oddity::LookAlike)
        | oddity_if(fancy && !cyrillic, Oddity::Typography)
        | oddity_if(byte == b'X', Oddity::UpperCase);
    Ok((rest, (mark, oddities)))
}

/// A mark with the space around it.
#[derive(Clone, Copy, Default)]
struct Joint {
    mark: Mark,
    space_before: bool,
    space_after: bool,
    oddities: u8,
}

fn joint(input: &[u8]) -> Parse<'_, Joint> {
    let (at_mark, odd_before) = blanks(input)?;
    let (after_mark, (mark, oddities)) = mark(at_mark)?;
    // Mail programs wrap lines at a hyphen.
    let (rest, (odd_after, _)) =
        (blanks, opt((chars::line_end, blanks))).parse_complete(after_mark)?;
    Ok((
        rest,
        Joint {
            mark,
            space_before: at_mark.len() < input.len(),
            space_after: rest.len() < after_mark.len(),
            oddities: oddities | oddity_if(odd_before || odd_after, Oddity::Typography),
        },
    ))
}

/// The next square of a route. After a space it must not be the start of something else:
/// `32- 19-23` is a mistyped move and a reply, not a chain.
fn hop(
    input: &[u8],
    is_numeric: bool,
    previous: Option<Joint>,
) -> Parse<'_, (Joint, Typed<SquareName>)> {
    let Ok((at_square, joint)) = joint(input) else {
        let unmarked = !is_numeric && previous.is_none_or(|joint| joint.mark == Mark::Absent);
        let (rest, square) = if unmarked {
            algebraic(input)?
        } else {
            return Err(NO_MATCH);
        };
        return Ok((rest, (Joint::default(), square)));
    };
    let (rest, square) = if is_numeric {
        numeric(at_square)?
    } else {
        algebraic(at_square)?
    };
    if joint.space_after {
        let padded_digit = at_square.len() - rest.len() == 1 && joint.mark != Mark::Dash;
        let starts_a_move = mark(rest).is_ok() && !joint.space_before && !padded_digit;
        let starts_a_number = is_numeric && matches!(rest.first(), Some(b'.' | b'/'));
        let is_lone_dash = joint.mark == Mark::Dash
            && joint.space_before
            && previous
                .is_some_and(|previous| previous.mark != Mark::Dash || !previous.space_before);
        if starts_a_move || starts_a_number || is_lone_dash {
            return Err(NO_MATCH);
        }
    }
    Ok((rest, (joint, square)))
}

fn word_end(input: &[u8]) -> Parse<'_, ()> {
    not(like(|byte| byte.is_ascii_alphanumeric())).parse_complete(input)
}

fn off(input: &[u8]) -> Parse<'_, Joint> {
    let joint = alt((joint, value(Joint::default(), blanks)));
    terminated(joint, (tag_no_case("off"), word_end)).parse_complete(input)
}

/// What follows a first square.
fn journey<'a>(
    mut input: &'a [u8],
    first: Typed<SquareName>,
    names: &mut Vec<SquareName>,
) -> Parse<'a, Spelling> {
    let mut spelling = Spelling {
        oddities: first.1,
        ..Spelling::default()
    };
    let is_numeric = first.0.is_numeric();
    names.push(first.0);
    if !is_numeric && let Ok((rest, joint)) = off(input) {
        let oddities = spelling.oddities | joint.oddities;
        return Ok((
            rest,
            Spelling {
                form: Form::Leave,
                last_mark: joint.mark,
                oddities,
                ..spelling
            },
        ));
    }
    let mut previous = None;
    while let Ok((rest, (joint, (name, oddities)))) = hop(input, is_numeric, previous) {
        names.push(name);
        spelling.earlier_marks |= spelling.last_mark as u8;
        spelling.last_mark = joint.mark;
        spelling.oddities |= oddities | joint.oddities;
        previous = Some(joint);
        input = rest;
    }
    previous.map(|_| (input, spelling)).ok_or(NO_MATCH)
}

fn pass(input: &[u8]) -> Parse<'_, Spelling> {
    let dash = || like(|byte| byte == b'-');
    let long_dash = nom::combinator::verify(dash(), |&(_, fancy)| fancy);
    let sign = alt((
        value((), tag_no_case("pass")),
        value((), (dash(), dash())),
        value((), long_dash),
    ));
    let spelling = Spelling {
        form: Form::Pass,
        ..Spelling::default()
    };
    value(spelling, (sign, word_end, not(dash()))).parse_complete(input)
}

fn spelling<'a>(input: &'a [u8], names: &mut Vec<SquareName>) -> Parse<'a, Spelling> {
    if let Ok((rest, first)) = alt((numeric, algebraic)).parse_complete(input) {
        return journey(rest, first, names);
    }
    if let Ok(found) = pass(input) {
        return Ok(found);
    }
    let (rest, (letter, letter_oddities)) = file(input)?;
    let before = names.len();
    if let Ok((rest, first)) = algebraic(rest)
        && let Ok((rest, spelling)) = journey(rest, first, names)
    {
        return Ok((
            rest,
            Spelling {
                piece_letter: b'A' + letter,
                ..spelling
            },
        ));
    }
    names.truncate(before);
    let (rest, (mark, (to, oddities))) = (opt(mark), algebraic).parse_complete(rest)?;
    let (last_mark, mark_oddities) = mark.unwrap_or_default();
    names.extend([SquareName::file_only(letter), to]);
    let oddities = oddities | letter_oddities | mark_oddities | Oddity::FileOnly as u8;
    Ok((
        rest,
        Spelling {
            last_mark,
            oddities,
            ..Spelling::default()
        },
    ))
}

/// A move or a bonus move in any accepted spelling. Its squares are added to `names`.
pub(super) fn leg<'a>(input: &'a [u8], names: &mut Vec<SquareName>) -> Parse<'a, StoredLeg> {
    let first = names.len();
    let (rest, spelling) = spelling(input, names).inspect_err(|_| names.truncate(first))?;
    Ok((
        rest,
        StoredLeg {
            first: first as u32,
            count: (names.len() - first) as u32,
            spelling,
        },
    ))
}

/// `+` and a move. No game with numbered squares has a bonus, so there `+` is an annotation.
pub(super) fn bonus<'a>(input: &'a [u8], names: &mut Vec<SquareName>) -> Parse<'a, StoredLeg> {
    let rest = chars::skip_space(input.strip_prefix(b"+").ok_or(NO_MATCH)?);
    not(numeric).parse_complete(rest)?;
    leg(rest, names)
}

/// A turn that is the whole of `input`.
pub fn whole_turn(
    input: &[u8],
    names: &mut Vec<SquareName>,
) -> Option<(StoredLeg, Option<StoredLeg>)> {
    let (rest, main) = leg(chars::skip_space(input), names).ok()?;
    let (rest, bonus) = opt(|input| bonus(input, names))
        .parse_complete(chars::skip_space(rest))
        .ok()?;
    chars::skip_space(rest).is_empty().then_some((main, bonus))
}
