//! The tokens of a record. Each is recognised from its own text, whatever came before.

use super::chars::{self, blanks, like};
use super::event::StoredLeg;
use super::tag::{self, Tag};
use super::{NO_MATCH, Parse, Score, SquareName, UNKNOWN_MOVE, boundary, moves, score};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag as literal, tag_no_case, take_while1};
use nom::character::complete::char;
use nom::combinator::{not, opt, value};
use nom::multi::fold_many1;
use nom::sequence::{delimited, preceded};

#[derive(Clone, Copy, Debug)]
pub(super) enum Token<'a> {
    Tag(Tag<'a>),
    Number {
        value: u32,
        reply: bool,
    },
    /// Dots with no number.
    Dots,
    Move(StoredLeg),
    Bonus(StoredLeg),
    Result {
        score: Score,
        standard: bool,
    },
    Star,
    Strength,
    Nag(u32),
    Comment,
    /// A comment that is never closed, up to the next record.
    OpenComment,
    /// A `[` among the moves that is never closed, and what it runs over.
    OpenBracket,
    LineComment,
    /// A `;` and the words after it on its line.
    Aside,
    /// A line with which git marks a conflict.
    ConflictMarker,
    Open,
    Close,
    Setup(&'a [u8]),
    /// A dash in the place of a move that nobody knows.
    Placeholder,
    /// Digits and at most one more character: a move number with a slip, if it comes in turn.
    Digits {
        value: u32,
        bare: bool,
    },
    Mistyped,
    Word,
    Stray,
}

/// The token at the start of `input`, which is neither empty nor a space.
pub(super) fn token<'a>(input: &'a [u8], names: &mut Vec<SquareName>) -> (&'a [u8], Token<'a>) {
    let found = match input[0] {
        b'[' => {
            alt((tag::tag.map(Token::Tag), value(Token::Stray, bracketed))).parse_complete(input)
        }
        b'{' => Ok(comment(&input[1..])),
        b'%' => value(Token::LineComment, chars::rest_of_line).parse_complete(input),
        b'(' | b'!' | b'?' => alt((
            value(Token::Strength, strength),
            value(Token::Open, char('(')),
        ))
        .parse_complete(input),
        b')' => Ok((&input[1..], Token::Close)),
        b'*' if goes_on_as_a_move(&input[1..], false) => Err(NO_MATCH),
        b'*' => value(Token::Star, (char('*'), not(char('*')))).parse_complete(input),
        b'$' => preceded(char('$'), moves::digits::<9>)
            .map(Token::Nag)
            .parse_complete(input),
        b'/' => setup.map(Token::Setup).parse_complete(input),
        b'}' | b']' | b',' | b';' => Ok((&input[1..], Token::Stray)),
        b'+' => whole_leg(input, names, moves::bonus).map(|(rest, leg)| (rest, Token::Bonus(leg))),
        _ => alt((number, result, value(Token::Dots, dots)))
            .parse_complete(input)
            .or_else(|_| {
                whole_leg(input, names, moves::leg).map(|(rest, leg)| (rest, Token::Move(leg)))
            }),
    };
    found.unwrap_or_else(|_| unknown(input))
}

fn comment(body: &[u8]) -> (&[u8], Token<'_>) {
    match boundary::comment_length(body) {
        Ok(length) => (&body[length + 1..], Token::Comment),
        Err(length) => (&body[length..], Token::OpenComment),
    }
}

/// An embedded command that has strayed out of its comment.
fn bracketed(input: &[u8]) -> Parse<'_, &[u8]> {
    let inside = take_while1(|byte| !b"[]{\n\r".contains(&byte));
    delimited(literal("[%"), inside, char(']')).parse_complete(input)
}

fn strength(input: &[u8]) -> Parse<'_, &[u8]> {
    let marks = || take_while1(|byte| byte == b'!' || byte == b'?');
    not(literal(UNKNOWN_MOVE)).parse_complete(input)?;
    alt((marks(), delimited(char('('), marks(), char(')')))).parse_complete(input)
}

fn setup(input: &[u8]) -> Parse<'_, &[u8]> {
    let quote = || like(|byte| byte == b'"');
    let (start, _) =
        (char('/'), blanks, tag_no_case("FEN"), blanks, quote()).parse_complete(input)?;
    let mut rest = start;
    while quote()(rest).is_err() {
        (rest, _) = nom::combinator::verify(chars::any, |&c| !matches!(c, '[' | '\n' | '\r'))
            .parse_complete(rest)?;
    }
    let position = &start[..start.len() - rest.len()];
    value(position, (quote(), blanks, char('/'))).parse_complete(rest)
}

/// How many dots there are.
fn dots(input: &[u8]) -> Parse<'_, usize> {
    let dot = alt((value(1, char('.')), value(3, literal("…"))));
    fold_many1(dot, || 0, |sum, count| sum + count).parse_complete(input)
}

pub(super) fn number(input: &[u8]) -> Parse<'_, Token<'_>> {
    let (rest, (value, count)) = (moves::digits::<9>, dots).parse_complete(input)?;
    // `0.35` and `12.03.1998` are not move numbers.
    if rest.first().is_some_and(u8::is_ascii_digit) && (value == 0 || is_figure(word(input))) {
        return Err(NO_MATCH);
    }
    let (rest, more) = opt(dots)
        .parse_complete(chars::skip_space(rest))
        .map(|(after, more)| match more {
            Some(more) if more > 1 => (after, more),
            _ => (rest, 0),
        })?;
    Ok((
        rest,
        Token::Number {
            value,
            reply: count + more > 1,
        },
    ))
}

fn result(input: &[u8]) -> Parse<'_, Token<'_>> {
    let half = value((Score::Draw, false), literal("1/2"));
    let (rest, (score, standard)) = alt((score::figures, half)).parse_complete(input)?;
    // `1- 1...` is half a move and the next one's number.
    if !may_follow_move(rest) || rest.starts_with(b"..") {
        return Err(NO_MATCH);
    }
    Ok((rest, Token::Result { score, standard }))
}

/// A leg that is not the first part of a longer, mistyped word.
fn whole_leg<'a>(
    input: &'a [u8],
    names: &mut Vec<SquareName>,
    parser: fn(&'a [u8], &mut Vec<SquareName>) -> Parse<'a, StoredLeg>,
) -> Parse<'a, StoredLeg> {
    let (rest, leg) = parser(input, names)?;
    if may_follow_move(rest) {
        return Ok((rest, leg));
    }
    names.truncate(leg.first as usize);
    // In `32-28 -2B` the slip lies past a space, and what is before that is sound.
    let first_word = word(input);
    if first_word.len() < input.len() - rest.len() {
        if let Ok(([], leg)) = parser(first_word, names) {
            return Ok((&input[first_word.len()..], leg));
        }
        names.truncate(leg.first as usize);
    }
    Err(NO_MATCH)
}

fn may_follow_move(rest: &[u8]) -> bool {
    let glued = word(rest);
    let letters = || {
        String::from_utf8_lossy(glued)
            .chars()
            .take_while(|c| c.is_alphabetic())
            .count()
    };
    match glued {
        [] | [b'+', ..] => true,
        [b'-' | b':' | b'x' | b'X', ..] => false,
        _ if like(|byte| byte == b'-' || byte == b'x')(glued).is_ok() => false,
        _ => letters() >= 3 || !String::from_utf8_lossy(glued).contains(char::is_alphanumeric),
    }
}

/// The text up to the next space, or the next character that has a meaning of its own.
pub(super) fn word(input: &[u8]) -> &[u8] {
    let mut rest = input;
    let ends_word = like(|byte| chars::is_space(byte) || b"{}()[]!?*$%,;".contains(&byte));
    while ends_word(rest).is_err() && !rest.is_empty() {
        rest = &rest[1..];
    }
    &input[..input.len() - rest.len()]
}

/// A date or a decimal, which no slip makes of a move.
fn is_figure(word: &[u8]) -> bool {
    let word = word.strip_suffix(b".").unwrap_or(word);
    let unsigned = word.strip_prefix(b"+").or(word.strip_prefix(b"-"));
    let groups: Vec<_> = unsigned
        .unwrap_or(word)
        .splitn(4, |byte| b"./-".contains(byte))
        .collect();
    let all_digits = groups
        .iter()
        .all(|group| !group.is_empty() && group.iter().all(u8::is_ascii_digit));
    let is_decimal =
        groups.len() == 2 && word.contains(&b'.') && (unsigned.is_some() || groups[0] == b"0");
    all_digits && (is_date(&groups) || is_decimal)
}

/// Two moves that have run together, such as `11-1522-18`, have three groups of digits too.
fn is_date(groups: &[&[u8]]) -> bool {
    let figure = |group| {
        moves::digits::<4>(group)
            .ok()
            .filter(|(rest, _)| rest.is_empty())
            .map(|(_, figure)| figure)
    };
    let [first, middle, last] = groups else {
        return false;
    };
    let (year, one, other) = if first.len() == 4 {
        (first, middle, last)
    } else {
        (last, first, middle)
    };
    let [Some(year), Some(one), Some(other)] = [year, one, other].map(|group| figure(group)) else {
        return false;
    };
    (1500..2100).contains(&year) && one.min(other) <= 12 && one.max(other) <= 31
}

/// The length of a word, or of a move such as `28*19`, whose star must not end the record.
fn unknown_length(input: &[u8]) -> usize {
    let is_square = |word| str::from_utf8(word).is_ok_and(|word| SquareName::parse(word).is_some());
    let mut length = word(input).len();
    let starts_with_square = is_square(&input[..length]);
    while let [b'*', rest @ ..] = &input[length..]
        && (starts_with_square || length == 0)
        && goes_on_as_a_move(rest, starts_with_square)
    {
        length += 1 + word(rest).len();
    }
    length
}

fn goes_on_as_a_move(rest: &[u8], after_square: bool) -> bool {
    match rest {
        [b'-' | b'x' | b':', digit, ..] => digit.is_ascii_digit(),
        [b'a'..=b'l', digit, ..] | [digit, ..] => {
            after_square && digit.is_ascii_digit() && number(rest).is_err()
        }
        [] => false,
    }
}

/// Sorts what is not notation. Whatever could be a slip in a move is `Mistyped`, so that being
/// lenient with words never hides one.
fn unknown(input: &[u8]) -> (&[u8], Token<'_>) {
    if let Some(rest) = input.strip_prefix(UNKNOWN_MOVE.as_bytes()) {
        return (rest, Token::Mistyped);
    }
    let same = input.iter().take_while(|&&byte| byte == input[0]).count();
    let length = Some(unknown_length(input))
        .filter(|&length| length > 0)
        .unwrap_or(same);
    let (bytes, rest) = input.split_at(length);
    let text: String = String::from_utf8_lossy(bytes)
        .chars()
        .take(64)
        .map(chars::plain)
        .collect();
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let runs = text.split(|c: char| !c.is_alphabetic());
    let letters = runs
        .filter(|run| !run.eq_ignore_ascii_case("off"))
        .map(|run| run.chars().count())
        .max();
    let letters = letters.unwrap_or(0);
    let turn = text.trim_start_matches('+');
    let starts_with_square = {
        let head = turn.split(['-', ':', 'x']).next().unwrap_or_default();
        let has_rank = turn.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
        head.len() < turn.len() && SquareName::parse(head).is_some()
            || has_rank && turn.ends_with("off")
    };
    let token = match moves::digits::<3>(text.as_bytes()) {
        _ if text == "-" => Token::Placeholder,
        _ if is_figure(bytes) => Token::Word,
        Ok(([], value)) => Token::Digits { value, bare: true },
        Ok(([slip], value)) if !b"-:x".contains(slip) => Token::Digits { value, bare: false },
        // What is left of a bonus move.
        _ if text.starts_with('+') && (1..=3).contains(&letters) => Token::Mistyped,
        _ if digits == 0 && letters >= 2 => Token::Word,
        _ if digits == 0 => Token::Stray,
        Ok((b"st" | b"nd" | b"rd" | b"th", _)) => Token::Word,
        _ if letters >= 4 && !(starts_with_square && letters == 4) => Token::Word,
        _ if letters == 3 && !starts_with_square && digits == 1 && text.len() > 4 => Token::Word,
        _ => Token::Mistyped,
    };
    (rest, token)
}
