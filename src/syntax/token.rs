//! The next token of a record: the rule of the grammar that matches there, or else what recovery
//! makes of the text. A token is known from its own text, whatever came before.

use super::alphabet::BONUS;
use super::grammar::comment::remark;
use super::grammar::movetext::{self, WrittenNumber, dots, nag, set_up, strength};
use super::grammar::result::{self, WrittenResult};
use super::grammar::tag::Tag;
use super::grammar::terminals::like;
use super::grammar::turn::{ParsedLeg, bonus, leg};
use super::grammar::{NO_MATCH, Parse, whole};
use super::recovery::illegible::after_illegible_move;
use super::recovery::tag::any_tag;
use super::recovery::words::{self, may_follow_move, word};
use super::{EventKind, Score, SquareName, StoredLeg};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::char;
use nom::combinator::{not, peek, value, verify};
use nom::sequence::terminated;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Tag(Tag<'a>),
    Number(WrittenNumber),
    Move(StoredLeg),
    Bonus(StoredLeg),
    Result(WrittenResult),
    /// `*`, which is a result unless it marks a forced move.
    Star,
    Strength,
    Nag(u32),
    Comment,
    LineComment,
    Open,
    Close,
    Setup(&'a [u8]),

    // The rest are found by recovery.
    /// Dots with no number.
    Dots,
    /// A comment that is never closed, up to the next record.
    OpenComment,
    /// A `[` among the moves that is never closed, and what it runs over.
    OpenBracket,
    /// A `;` and the words after it on its line.
    Aside,
    /// Words in square brackets among the moves.
    Bracketed,
    /// A line with which git marks a conflict.
    ConflictMarker,
    /// A dash in the place of a move that nobody knows.
    Placeholder,
    /// Digits alone: a move number without its dot, or half a move.
    Digits(u32),
    /// Digits and one more character: a move number with a slip for its dot, or half a move.
    DigitsAndSlip(u32),
    Mistyped,
    Word,
    Stray,
}

/// The token at the start of `input`, which is neither empty nor a space. The squares of a move
/// are added to `names`.
pub(super) fn token<'a>(input: &'a [u8], names: &mut Vec<SquareName>) -> (&'a [u8], Token<'a>) {
    if let Some(rest) = after_illegible_move(input) {
        return (rest, Token::Mistyped);
    }
    let found = match input[0] {
        b'[' => any_tag.map(Token::Tag).parse_complete(input),
        b'{' | b'%' => remark
            .map(|kind| match kind {
                EventKind::Comment => Token::Comment,
                _ => Token::LineComment,
            })
            .parse_complete(input),
        b'(' | b')' | b'!' | b'?' => alt((
            value(Token::Strength, strength),
            value(Token::Open, char('(')),
            value(Token::Close, char(')')),
        ))
        .parse_complete(input),
        b'*' => value(Token::Star, lone_star).parse_complete(input),
        b'$' => nag.map(Token::Nag).parse_complete(input),
        b'/' => set_up.map(Token::Setup).parse_complete(input),
        BONUS => whole_word(bonus)
            .map(|leg| Token::Bonus(leg.store(names)))
            .parse_complete(input),
        b'a'..=b'z' | b'A'..=b'Z' => whole_word(leg)
            .map(|leg| Token::Move(leg.store(names)))
            .parse_complete(input),
        _ => alt((
            move_number.map(Token::Number),
            terminator.map(Token::Result),
            value(Token::Dots, dots),
            value(Token::Strength, strength),
            value(Token::Placeholder, dash_before_number),
            whole_word(leg).map(|leg| Token::Move(leg.store(names))),
            value(Token::Stray, like(|byte| b"}],;".contains(&byte))),
        ))
        .parse_complete(input),
    };
    found.unwrap_or_else(|_| words::unmatched(input))
}

/// A `number` that is not the start of a figure such as `0.35` or `12.03.1998`.
pub(super) fn move_number(input: &[u8]) -> Parse<'_, WrittenNumber> {
    let (rest, number) = movetext::number(input)?;
    if rest.first().is_some_and(u8::is_ascii_digit) {
        let word = words::start_of_word(input);
        let runs_on = word.len() > input.len() - rest.len();
        if runs_on && (number.value == 0 || words::is_figure(word)) {
            return Err(NO_MATCH);
        }
    }
    Ok((rest, number))
}

/// A long dash with a move number glued to it.
pub(super) fn dash_before_number(input: &[u8]) -> Parse<'_, ()> {
    let long_dash = verify(like(|byte| byte == b'-'), |dash| dash.is_look_alike);
    value((), (long_dash, peek(move_number))).parse_complete(input)
}

/// A `result`, or `1/2` alone, that is not the start of a move.
fn terminator(input: &[u8]) -> Parse<'_, WrittenResult> {
    let draw = WrittenResult {
        score: Score::Draw,
        is_standard: false,
    };
    let (rest, result) = alt((result::result, value(draw, tag("1/2")))).parse_complete(input)?;
    // `1- 1...` is half a move and the next one's number.
    if !may_follow_move(rest) || rest.starts_with(b"..") {
        return Err(NO_MATCH);
    }
    Ok((rest, result))
}

/// A `*` that is neither one of a row nor a slip for a square, as in `*-28`.
fn lone_star(input: &[u8]) -> Parse<'_, WrittenResult> {
    let (rest, star) = terminated(result::result, not(char('*'))).parse_complete(input)?;
    if words::starts_with_hop(rest) {
        return Err(NO_MATCH);
    }
    Ok((rest, star))
}

/// What `rule` reads, unless it is the first part of a longer, mistyped word.
fn whole_word<'a>(
    rule: impl Fn(&'a [u8]) -> Parse<'a, ParsedLeg>,
) -> impl Fn(&'a [u8]) -> Parse<'a, ParsedLeg> {
    move |input| {
        let (rest, leg) = rule(input)?;
        if may_follow_move(rest) {
            return Ok((rest, leg));
        }
        // In `32-28 -2B` the slip lies past a space, and what is before that is sound.
        let (first_word, after) = input.split_at(word(&input[..input.len() - rest.len()]).len());
        if after.len() > rest.len()
            && let Some(leg) = whole(&rule, first_word)
        {
            return Ok((after, leg));
        }
        Err(NO_MATCH)
    }
}
