//! Results, on either scale and in their common spellings.

use super::Parse;
use super::terminals::{blanks, like};
use crate::syntax::{Score, chars};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::char;
use nom::combinator::{consumed, value};
use nom::sequence::separated_pair;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WrittenResult {
    pub score: Score,
    /// It is spelled as the standard says.
    pub is_standard: bool,
}

impl WrittenResult {
    pub const STAR: WrittenResult = WrittenResult {
        score: Score::Unfinished,
        is_standard: true,
    };
}

pub fn result(input: &[u8]) -> Parse<'_, WrittenResult> {
    let figures = consumed(score).map(|(text, score)| WrittenResult {
        score,
        is_standard: is_standard(text),
    });
    alt((figures, value(WrittenResult::STAR, char('*')))).parse_complete(input)
}

/// Plain figures and a plain dash, with no ordinary space.
fn is_standard(text: &[u8]) -> bool {
    let is_other_blank =
        |character: char| character != ' ' && matches!(chars::plain(character), ' ' | '\t');
    String::from_utf8_lossy(text)
        .chars()
        .all(|character| matches!(character, '0'..='2' | '/' | '-') || is_other_blank(character))
}

fn score(input: &[u8]) -> Parse<'_, Score> {
    let separator = (blanks, like(|byte| byte == b'-' || byte == b':'), blanks);
    separated_pair(points, separator, points)
        .map_opt(|points| match points {
            (Points::One | Points::Two, Points::Zero) => Some(Score::FirstWins),
            (Points::Zero, Points::One | Points::Two) => Some(Score::SecondWins),
            (Points::Half, Points::Half) | (Points::One, Points::One) => Some(Score::Draw),
            (Points::Zero, Points::Zero) => Some(Score::DoubleForfeit),
            _ => None,
        })
        .parse_complete(input)
}

#[derive(Clone, Copy)]
enum Points {
    Zero,
    Half,
    One,
    Two,
}

fn points(input: &[u8]) -> Parse<'_, Points> {
    alt((
        value(
            Points::Half,
            alt((tag("1/2"), tag("½"), tag("0.5"), tag("0,5"))),
        ),
        value(Points::Zero, like(|byte| byte == b'0')),
        value(Points::One, like(|byte| byte == b'1')),
        value(Points::Two, like(|byte| byte == b'2')),
    ))
    .parse_complete(input)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::grammar::whole;

    #[test]
    fn other_spellings_are_read_and_noted() {
        for (text, score, is_standard) in [
            ("2-0", Score::FirstWins, true),
            ("1/2-1/2", Score::Draw, true),
            ("*", Score::Unfinished, true),
            ("½–½", Score::Draw, false),
            ("0.5-0.5", Score::Draw, false),
            ("0:1", Score::SecondWins, false),
            ("0 - 0", Score::DoubleForfeit, false),
        ] {
            let expected = WrittenResult { score, is_standard };
            assert_eq!(whole(result, text.as_bytes()), Some(expected), "{text}");
        }
    }

    #[test]
    fn points_that_no_game_gives_are_no_result() {
        assert!(result(b"2-1").is_err());
        assert!(result(b"1/2-0").is_err());
    }
}
