//! Sorting text that no rule matches into slips, words and stray signs.

use super::boundary;
use crate::syntax::SquareName;
use crate::syntax::alphabet::{self, BONUS, OFF};
use crate::syntax::chars;
use crate::syntax::grammar::Parse;
use crate::syntax::grammar::movetext::strength_mark;
use crate::syntax::grammar::terminals::{any, digits, like, written_line_ends};
use crate::syntax::grammar::turn::leg;
use crate::syntax::grammar::whole;
use crate::syntax::token::{Token, dash_before_number, move_number};
use nom::Parser;
use nom::bytes::complete::{is_not, tag};
use nom::character::complete::char;
use nom::sequence::delimited;

/// How many characters of a word are enough to sort it.
const SAMPLE: usize = 64;

/// The token at the start of `input`, where no rule of the grammar matches.
pub fn unmatched(input: &[u8]) -> (&[u8], Token<'_>) {
    if let [b'{', body @ ..] = input {
        return match boundary::comment_length(body) {
            Ok(length) => (&body[length + 1..], Token::Comment),
            Err(length) => (&body[length..], Token::OpenComment),
        };
    }
    if let Ok((rest, _)) = stray_command(input) {
        return (rest, Token::Stray);
    }
    unknown(input)
}

/// A command that has strayed out of its comment.
fn stray_command(input: &[u8]) -> Parse<'_, &[u8]> {
    delimited(tag("[%"), is_not("[]{\n\r"), char(']')).parse_complete(input)
}

/// Whether a move may end before `rest`: what is glued to it is a bonus, a word or punctuation.
pub fn may_follow_move(rest: &[u8]) -> bool {
    let glued = start_of_word(rest);
    if matches!(glued, [] | [BONUS, ..]) || dash_before_number(rest).is_ok() {
        return true;
    }
    let text = String::from_utf8_lossy(glued);
    let is_mark = |sign| alphabet::is_mark_char(chars::plain(sign).to_ascii_lowercase());
    let words = text.trim_start_matches(|sign: char| !sign.is_alphanumeric());
    if words.is_empty() {
        // `-+` is an evaluation, but `-` is the start of another square.
        return !text.starts_with(is_mark) || text.contains(['+', '=']);
    }
    let letters = words.chars().take_while(|c| c.is_alphabetic()).count();
    let may_be_square =
        text.starts_with(is_mark) && (words.starts_with(OFF) || words.contains(char::is_numeric));
    letters >= 3 && !words.starts_with(is_mark) && !may_be_square
        || words.starts_with(chars::is_caseless)
        || text.starts_with('—') && !text.contains(char::is_numeric)
}

/// As much of a [`word`] as tells what it is. A long one may hold many tokens, which each ask.
pub fn start_of_word(input: &[u8]) -> &[u8] {
    word(&input[..input.len().min(SAMPLE)])
}

/// The text up to the next space, or the next character that has a meaning of its own.
pub fn word(input: &[u8]) -> &[u8] {
    let mut rest = input;
    while !ends_word(rest) {
        rest = &rest[1..];
    }
    &input[..input.len() - rest.len()]
}

#[inline]
fn ends_word(rest: &[u8]) -> bool {
    rest.is_empty()
        || like(|byte| chars::is_space(byte) || b"{}()[]*$%,;|".contains(&byte))(rest).is_ok()
        || strength_mark(rest).is_ok()
        || rest.starts_with("。".as_bytes())
        || written_line_ends(rest).is_ok()
}

/// A date or a decimal, which no slip makes of a move.
pub fn is_figure(word: &[u8]) -> bool {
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
    let [first, middle, last] = groups else {
        return false;
    };
    let (year, one, other) = if first.len() == 4 {
        (first, middle, last)
    } else {
        (last, first, middle)
    };
    let [Some(year), Some(one), Some(other)] =
        [year, one, other].map(|group| whole(digits::<4>, *group))
    else {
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
        && (starts_with_hop(rest) || starts_with_square && starts_like_square(rest))
    {
        length += 1 + word(rest).len();
    }
    length
}

/// The length of the words at the start of `input`, if a number or a move is glued to their end, as
/// in `Good.2.` or in a language that has no spaces.
fn words_before_play(input: &[u8]) -> Option<usize> {
    let (mut rest, mut letters, mut has_digit) = (input, 0, false);
    while !ends_word(rest) {
        let last;
        (rest, last) = any(rest).ok()?;
        letters += usize::from(last.is_alphabetic());
        has_digit |= last.is_numeric();
        let is_joint = chars::is_caseless(last)
            || letters > 1 && !has_digit && matches!(last, '.' | '…' | '–' | '—' | '：');
        if is_joint
            && rest.first().is_some_and(u8::is_ascii_alphanumeric)
            && (move_number(rest).is_ok() || leg(rest).is_ok_and(|(rest, _)| may_follow_move(rest)))
        {
            return Some(input.len() - rest.len());
        }
    }
    None
}

/// Sorts what is not notation. Whatever could be a slip in a move is `Mistyped`, so that being
/// lenient with words never hides one.
fn unknown(input: &[u8]) -> (&[u8], Token<'_>) {
    if let Some(length) = words_before_play(input) {
        return (&input[length..], Token::Word);
    }
    let length = match unknown_length(input) {
        0 => input.iter().take_while(|&&byte| byte == input[0]).count(),
        length => length,
    };
    let (bytes, rest) = input.split_at(length);
    let text: String = String::from_utf8_lossy(bytes)
        .chars()
        .take(SAMPLE)
        .map(chars::plain)
        .collect();
    let digit_count = text.bytes().filter(u8::is_ascii_digit).count();
    let runs = text.split(|c: char| !c.is_alphabetic());
    let letters = runs
        .filter(|run| !run.eq_ignore_ascii_case(OFF))
        .map(|run| run.chars().count())
        .max();
    let letters = letters.unwrap_or(0);
    let turn = text.trim_start_matches(char::from(BONUS));
    let starts_with_square = {
        let head = turn
            .split(alphabet::is_mark_char)
            .next()
            .unwrap_or_default();
        let has_rank = turn.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
        head.len() < turn.len() && SquareName::parse(head).is_some()
            || has_rank && turn.ends_with(OFF)
    };
    let token = match digits::<3>(text.as_bytes()) {
        _ if text == "-" => Token::Placeholder,
        _ if is_figure(bytes) || text.matches(chars::is_caseless).count() >= 2 => Token::Word,
        Ok(([], value)) => Token::Digits(value),
        Ok(([slip], value)) if !alphabet::is_mark(*slip) => Token::DigitsAndSlip(value),
        // What is left of a bonus move.
        _ if text.starts_with(char::from(BONUS)) && (1..=3).contains(&letters) => Token::Mistyped,
        _ if digit_count == 0 && letters >= 2 => Token::Word,
        _ if digit_count == 0 => Token::Stray,
        Ok((b"st" | b"nd" | b"rd" | b"th", _)) => Token::Word,
        _ if letters >= 4 && !(starts_with_square && letters == 4) => Token::Word,
        _ if letters == 3 && !starts_with_square && digit_count == 1 && text.len() > 4 => {
            Token::Word
        }
        _ => Token::Mistyped,
    };
    (rest, token)
}

/// Whether `rest` starts with a mark and a digit.
pub fn starts_with_hop(rest: &[u8]) -> bool {
    matches!(*rest, [mark, b'0'..=b'9', ..] if alphabet::is_mark(mark))
}

/// Whether `rest` starts like a square, and not with a move number.
fn starts_like_square(rest: &[u8]) -> bool {
    let rank = match rest {
        [file, rank @ ..] if alphabet::is_board_file(*file) => rank,
        _ => rest,
    };
    rank.first().is_some_and(u8::is_ascii_digit) && move_number(rest).is_err()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::token::token;

    fn assert_all_are(expected: Token, texts: &[&str]) {
        for text in texts {
            assert_eq!(
                token(text.as_bytes(), &mut Vec::new()),
                (&b""[..], expected),
                "{text}"
            );
        }
    }

    #[test]
    fn what_could_be_a_slip_is_never_a_word() {
        assert_all_are(
            Token::Mistyped,
            &[
                "32-2B",
                "28*19",
                "*-28",
                "11-1522-18x",
                "e10-of",
                "+d4-",
                "?-?",
            ],
        );
    }

    #[test]
    fn words_dates_and_decimals_are_no_moves() {
        assert_all_are(
            Token::Word,
            &["resigns", "2nd", "12.03.1998", "0.35", "+1.5"],
        );
        assert_all_are(Token::Stray, &["***", "[%clk 1:55]", "="]);
    }
}
