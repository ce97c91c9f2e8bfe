//! Results, on either scale and in their common spellings.

use super::{NO_MATCH, Parse, chars};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::value;

/// How a game ended. The first figure of a result belongs to the player who moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Score {
    /// `1-0` or `2-0`.
    FirstWins,
    /// `0-1` or `0-2`.
    SecondWins,
    /// `1/2-1/2` or `1-1`.
    Draw,
    /// `0-0`.
    DoubleForfeit,
    /// `*`.
    Unfinished,
}

impl Score {
    /// The result in a tag, or anywhere else that it stands alone.
    pub(crate) fn parse(text: &str) -> Option<Score> {
        match text.trim() {
            "*" => Some(Score::Unfinished),
            "1/2" | "½" | "=" => Some(Score::Draw),
            text => match figures(text.as_bytes()) {
                Ok(([], (score, _))) => Some(score),
                _ => None,
            },
        }
    }

    /// The usual spelling, where a win is worth two points or one.
    pub(crate) fn spell(self, two_points: bool) -> &'static str {
        match (self, two_points) {
            (Score::FirstWins, true) => "2-0",
            (Score::FirstWins, false) => "1-0",
            (Score::SecondWins, true) => "0-2",
            (Score::SecondWins, false) => "0-1",
            (Score::Draw, true) => "1-1",
            (Score::Draw, false) => "1/2-1/2",
            (Score::DoubleForfeit, _) => "0-0",
            (Score::Unfinished, _) => "*",
        }
    }
}

/// One player's points in halves, and whether they are spelled as the standard says.
fn halves(input: &[u8]) -> Parse<'_, (u8, bool)> {
    alt((
        value((1, true), tag("1/2")),
        value((1, false), alt((tag("½"), tag("0.5"), tag("0,5")))),
        value((0, true), tag("0")),
        value((2, true), tag("1")),
        value((4, true), tag("2")),
    ))
    .parse_complete(input)
}

/// A result such as `1-0`, and whether it is spelled as the standard says.
pub(super) fn figures(input: &[u8]) -> Parse<'_, (Score, bool)> {
    let separator = chars::like(|byte| byte == b'-' || byte == b':');
    let (rest, ((first, plain_first), _, (mark, fancy), _, (second, plain_second))) =
        (halves, chars::blanks, separator, chars::blanks, halves).parse_complete(input)?;
    let score = match (first, second) {
        (2 | 4, 0) => Score::FirstWins,
        (0, 2 | 4) => Score::SecondWins,
        (1, 1) | (2, 2) => Score::Draw,
        (0, 0) => Score::DoubleForfeit,
        _ => return Err(NO_MATCH),
    };
    let spaced = input[..input.len() - rest.len()].contains(&b' ');
    Ok((
        rest,
        (
            score,
            plain_first && plain_second && mark == b'-' && !fancy && !spaced,
        ),
    ))
}

/// Whether the last word of `text` is a terminator.
pub(super) fn ends_with_result(text: &[u8]) -> bool {
    let text = text.trim_ascii_end();
    let tail = &text[text.len().saturating_sub(16)..];
    let word = tail
        .rsplit(|byte| chars::is_space(*byte) || b"})".contains(byte))
        .next();
    word.is_some_and(|word| word == b"*" || matches!(figures(word), Ok(([], _))))
}
