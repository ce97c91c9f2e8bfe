//! A turn: squares, the marks between them, and a bonus.

use super::terminals::{Blanks, blanks, like, line_end, space, square_digits, word_end};
use super::{NO_MATCH, Parse};
use crate::syntax::alphabet::{self, BONUS, OFF, PASS};
use crate::syntax::{Form, Mark, Oddity, Spelling, SquareName, StoredLeg};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, one_of};
use nom::combinator::{consumed, not, opt, value, verify};
use nom::sequence::{delimited, preceded, terminated};
use smallvec::{SmallVec, smallvec};

/// A leg that owns its squares.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ParsedLeg {
    squares: SmallVec<[SquareName; 8]>,
    spelling: Spelling,
}

impl ParsedLeg {
    #[inline]
    fn starting_at((square, oddities): Typed<SquareName>) -> ParsedLeg {
        ParsedLeg {
            squares: smallvec![square],
            spelling: Spelling {
                oddities,
                ..Spelling::default()
            },
        }
    }

    #[inline]
    fn push(&mut self, (joint, (square, oddities)): Hop) {
        self.squares.push(square);
        self.spelling.earlier_marks |= self.spelling.last_mark as u8;
        self.spelling.last_mark = joint.mark;
        self.spelling.oddities |= oddities | joint.oddities;
    }

    /// Adds the squares to `names`.
    #[inline]
    pub fn store(&self, names: &mut Vec<SquareName>) -> StoredLeg {
        let first = names.len() as u32;
        names.extend_from_slice(&self.squares);
        StoredLeg {
            first,
            count: self.squares.len() as u32,
            spelling: self.spelling,
        }
    }
}

/// Something read, and the set of `Oddity` bits in how it was typed.
type Typed<T> = (T, u8);

/// The next square of a route, and what joins it to the last.
type Hop = (Joint, Typed<SquareName>);

/// A mark with the space around it. By default it is nothing, as in `c3d4`.
#[derive(Clone, Copy, Default)]
struct Joint {
    mark: Mark,
    space_before: bool,
    space_after: bool,
    oddities: u8,
}

#[inline]
pub fn turn(input: &[u8]) -> Parse<'_, (ParsedLeg, Option<ParsedLeg>)> {
    (leg, opt(preceded(opt(space), bonus))).parse_complete(input)
}

#[inline]
pub fn leg(input: &[u8]) -> Parse<'_, ParsedLeg> {
    let (rest, leg) = alt((numbered, lettered)).parse_complete(input)?;
    // Look-alikes alone may spell a word, such as the Russian `вез`.
    let text = &input[..input.len() - rest.len()];
    if leg.spelling.has(Oddity::LookAlike)
        && !String::from_utf8_lossy(text).contains(char::is_numeric)
    {
        return Err(NO_MATCH);
    }
    Ok((rest, leg))
}

/// No game with numbered squares has a bonus, so there `+` is an annotation.
pub fn bonus(input: &[u8]) -> Parse<'_, ParsedLeg> {
    // `+–` is an evaluation.
    let turn = verify(lettered, |leg| {
        leg.spelling.form != Form::Pass || input[1].is_ascii()
    });
    preceded((char(BONUS.into()), opt(space)), turn).parse_complete(input)
}

fn numbered(input: &[u8]) -> Parse<'_, ParsedLeg> {
    let (rest, first) = square_number(input)?;
    chain(rest, first, |input, previous| {
        hop(input, square_number, previous)
    })
}

fn lettered(input: &[u8]) -> Parse<'_, ParsedLeg> {
    let sized = (size, journey).map(|(letter, mut leg)| {
        leg.spelling.piece_letter = letter;
        leg
    });
    alt((journey, pass, sized, short_move)).parse_complete(input)
}

fn journey(input: &[u8]) -> Parse<'_, ParsedLeg> {
    let (rest, first) = square(input)?;
    alt((|rest| leave(rest, first), |rest| route(rest, first))).parse_complete(rest)
}

/// Squares may follow each other without a mark until the first mark.
fn route(input: &[u8], first: Typed<SquareName>) -> Parse<'_, ParsedLeg> {
    chain(input, first, |input, previous| {
        let marked = |input| hop(input, square, previous);
        let unmarked = verify(square, |_| {
            previous.is_none_or(|joint| joint.mark == Mark::Absent)
        });
        alt((marked, unmarked.map(|square| (Joint::default(), square)))).parse_complete(input)
    })
}

/// One hop or more, like `many1`, but each is told the joint of the one before.
#[inline]
fn chain<'a>(
    mut input: &'a [u8],
    first: Typed<SquareName>,
    hop: impl Fn(&'a [u8], Option<Joint>) -> Parse<'a, Hop>,
) -> Parse<'a, ParsedLeg> {
    let mut leg = ParsedLeg::starting_at(first);
    let mut previous = None;
    while let Ok((rest, (joint, square))) = hop(input, previous) {
        leg.push((joint, square));
        previous = Some(joint);
        input = rest;
    }
    if previous.is_some() {
        Ok((input, leg))
    } else {
        Err(NO_MATCH)
    }
}

/// A mark and a square. After a space, the square must not be the start of something else:
/// `32- 19-23` is a mistyped move and a reply, not a chain.
#[inline]
fn hop<'a>(
    input: &'a [u8],
    square: impl Fn(&'a [u8]) -> Parse<'a, Typed<SquareName>>,
    previous: Option<Joint>,
) -> Parse<'a, Hop> {
    let (rest, (joint, (text, square))) = (joint, consumed(square)).parse_complete(input)?;
    if joint.space_after {
        let is_padded_digit = text.len() == 1 && joint.mark != Mark::Dash;
        let starts_a_move = mark(rest).is_ok() && !joint.space_before && !is_padded_digit;
        let starts_a_number = square.0.is_numeric() && matches!(rest, [b'.' | b'/', ..]);
        let is_spaced_dash = |joint: Joint| joint.mark == Mark::Dash && joint.space_before;
        let is_lone_dash =
            is_spaced_dash(joint) && previous.is_some_and(|previous| !is_spaced_dash(previous));
        if starts_a_move || starts_a_number || is_lone_dash {
            return Err(NO_MATCH);
        }
    }
    // In `19-23—2.` the long dash parts a move from the next number.
    let is_long = |joint: Joint| joint.oddities & Oddity::Typography as u8 != 0;
    let is_first_long_dash = joint.mark == Mark::Dash
        && is_long(joint)
        && previous.is_some_and(|previous| !is_long(previous));
    if is_first_long_dash && square.0.is_numeric() && rest.starts_with(b".") {
        return Err(NO_MATCH);
    }
    Ok((rest, (joint, square)))
}

/// A line may end after the mark, because mail programs wrap lines at a hyphen.
#[inline]
fn joint(input: &[u8]) -> Parse<'_, Joint> {
    (blanks, mark, blanks, opt((line_end, blanks)))
        .map(|(before, (mark, oddities), after, line_break)| Joint {
            mark,
            space_before: before != Blanks::None,
            space_after: after != Blanks::None || line_break.is_some(),
            oddities: oddities
                | Oddity::Typography.bit_if(before.max(after) == Blanks::Typographic),
        })
        .parse_complete(input)
}

fn leave(input: &[u8], first: Typed<SquareName>) -> Parse<'_, ParsedLeg> {
    let optional_joint = alt((joint, value(Joint::default(), blanks)));
    terminated(optional_joint, (tag_no_case(OFF), word_end))
        .map(|joint| {
            let mut leg = ParsedLeg::starting_at(first);
            leg.spelling.form = Form::Leave;
            leg.spelling.last_mark = joint.mark;
            leg.spelling.oddities |= joint.oddities;
            leg
        })
        .parse_complete(input)
}

fn short_move(input: &[u8]) -> Parse<'_, ParsedLeg> {
    // Only a capture may have spaces: `A- c3` is a label and a square.
    let spaced = verify(delimited(blanks, mark, blanks), |(mark, _)| {
        *mark != Mark::Dash
    });
    (file_letter, opt(alt((spaced, mark))), square)
        .map(|((file, file_oddities), mark, to)| {
            let from = (
                SquareName::file_only(file),
                file_oddities | Oddity::FileOnly as u8,
            );
            let (mark, oddities) = mark.unwrap_or_default();
            let mut leg = ParsedLeg::starting_at(from);
            leg.push((
                Joint {
                    mark,
                    oddities,
                    ..Joint::default()
                },
                to,
            ));
            leg
        })
        .parse_complete(input)
}

/// A word processor makes one long dash of the two.
fn pass(input: &[u8]) -> Parse<'_, ParsedLeg> {
    let dash = || like(|byte| byte == b'-');
    let sign = alt((
        value((), tag_no_case(PASS)),
        value((), (dash(), dash())),
        // `–+` is an evaluation.
        value(
            (),
            (verify(dash(), |dash| dash.is_look_alike), not(one_of("+/"))),
        ),
    ));
    let spelling = Spelling {
        form: Form::Pass,
        ..Spelling::default()
    };
    (sign, word_end, not(dash()))
        .map(|_| ParsedLeg {
            squares: SmallVec::new(),
            spelling,
        })
        .parse_complete(input)
}

/// A square of either kind.
#[inline]
pub fn square_name(input: &[u8]) -> Parse<'_, SquareName> {
    alt((square_number, square))
        .map(|(name, _)| name)
        .parse_complete(input)
}

#[inline]
fn square_number(input: &[u8]) -> Parse<'_, Typed<SquareName>> {
    consumed(square_digits::<3>)
        .map(|(text, number)| (SquareName::numeric(number as u16), look_alike_in(text)))
        .parse_complete(input)
}

#[inline]
fn square(input: &[u8]) -> Parse<'_, Typed<SquareName>> {
    (file_letter, consumed(square_digits::<2>))
        .map(|((file, oddities), (text, rank))| {
            let name = SquareName::algebraic(file, rank as u8);
            (name, oddities | look_alike_in(text))
        })
        .parse_complete(input)
}

#[inline]
fn look_alike_in(digits: &[u8]) -> u8 {
    Oddity::LookAlike.bit_if(!digits.is_ascii())
}

/// The piece's letter, in upper case.
fn size(input: &[u8]) -> Parse<'_, u8> {
    file_letter
        .map(|(letter, _)| b'A' + letter)
        .parse_complete(input)
}

#[inline]
fn mark(input: &[u8]) -> Parse<'_, Typed<Mark>> {
    like(|byte| alphabet::is_mark(byte.to_ascii_lowercase()))
        .map(|found| {
            // The first byte of a Cyrillic letter, which tells `х` from `×`.
            let is_cyrillic = matches!(input, [0xd0 | 0xd1, ..]);
            let oddities = Oddity::LookAlike.bit_if(is_cyrillic)
                | Oddity::Typography.bit_if(found.is_look_alike && !is_cyrillic)
                | Oddity::UpperCase.bit_if(found.ascii.is_ascii_uppercase());
            (
                alphabet::mark_of(found.ascii.to_ascii_lowercase()),
                oddities,
            )
        })
        .parse_complete(input)
}

/// The file, counted from 0.
#[inline]
fn file_letter(input: &[u8]) -> Parse<'_, Typed<u8>> {
    like(alphabet::is_name_letter)
        .map(|letter| {
            let oddities = Oddity::UpperCase.bit_if(letter.ascii.is_ascii_uppercase())
                | Oddity::LookAlike.bit_if(letter.is_look_alike);
            (letter.ascii.to_ascii_lowercase() - b'a', oddities)
        })
        .parse_complete(input)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::grammar::whole;

    /// The squares of the leg that starts `text`, and what is left.
    fn read(text: &str) -> Option<(String, &str)> {
        let (rest, leg) = leg(text.as_bytes()).ok()?;
        let squares: Vec<_> = leg.squares.iter().map(SquareName::to_string).collect();
        Some((squares.join(" "), str::from_utf8(rest).unwrap()))
    }

    #[test]
    fn every_form_gives_its_squares() {
        for (text, squares) in [
            ("47x38x24", "47 38 24"),
            ("32 -\n28", "32 28"),
            ("c3:e5:c5xc7", "c3 e5 c5 c7"),
            ("c3d4e5:f6", "c3 d4 e5 f6"),
            ("Gc3-d4", "c3 d4"),
            ("ed4", "e d4"),
            ("e10 OFF", "e10"),
            ("—", ""),
        ] {
            assert_eq!(read(text), Some((squares.to_owned(), "")), "{text}");
        }
    }

    #[test]
    fn a_chain_does_not_run_into_what_follows_it() {
        assert_eq!(read("32- 19-23"), None);
        assert_eq!(read("32- 2. 28x19"), None);
        assert_eq!(read("32-28 - 19"), Some(("32 28".to_owned(), " - 19")));
        assert_eq!(read("c3-d4e5"), Some(("c3 d4".to_owned(), "e5")));
    }

    #[test]
    fn look_alikes_are_noted() {
        let oddities = |text: &str| whole(leg, text.as_bytes()).unwrap().spelling.oddities;
        assert_eq!(oddities("28×19"), Oddity::Typography as u8);
        assert_eq!(oddities("28х19"), Oddity::LookAlike as u8);
        assert_eq!(oddities("C3-d4"), Oddity::UpperCase as u8);
    }

    #[test]
    fn only_a_lettered_move_is_a_bonus() {
        assert!(whole(turn, &b"c3xe5 + d4-d3"[..]).unwrap().1.is_some());
        assert_eq!(whole(turn, &b"28x19+14-20"[..]), None);
    }
}
