//! Telling people's words from moves where no braces mark them.

use super::boundary;
use crate::syntax::alphabet;
use crate::syntax::chars::{self, is_line_end};
use crate::syntax::grammar::movetext::WrittenNumber;
use crate::syntax::grammar::terminals::{blanks, rest_of_line, skip_space, written_line_ends};
use crate::syntax::grammar::turn::leg;
use crate::syntax::parser::Phase;
use crate::syntax::token::{Token, move_number, token};
use crate::syntax::{Form, SquareName};

/// How many bytes are enough to tell words from moves.
const SAMPLE: usize = 256;

/// The number of the move that starts `text`, if it has a move number and something that stands for
/// a move.
fn numbered_move(text: &[u8]) -> Option<u32> {
    let (rest, WrittenNumber { value, .. }) = move_number(text).ok()?;
    let rest = skip_space(rest);
    // Its start tells a word from a move, however long that is.
    let rest = &rest[..rest.len().min(SAMPLE)];
    let is_word = !rest.is_empty() && matches!(token(rest, &mut Vec::new()).1, Token::Word);
    (!is_word).then_some(value)
}

/// The move number that comes after exactly so many moves and before another: twice its value,
/// plus one for a reply.
pub(super) fn count_after(mut text: &[u8], moves: u32) -> Option<u32> {
    for _ in 0..moves {
        (text, _) = leg(skip_space(text)).ok()?;
    }
    let (rest, WrittenNumber { value, reply }) = move_number(skip_space(text)).ok()?;
    leg(skip_space(rest)).ok()?;
    Some(2 * value + u32::from(reply))
}

/// Whether a word has a move glued to its end, as in `Resigns14x23`.
pub fn ends_with_move(word: &str) -> bool {
    let Some((before, to)) = word.rsplit_once(alphabet::is_mark_char) else {
        return false;
    };
    let letters = before.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let has_from =
        (1..=2).contains(&(before.len() - letters.len())) && letters.ends_with(char::is_alphabetic);
    has_from && SquareName::parse(to).is_some()
}

/// Whether `text` starts with the first move of a game, numbered.
pub(super) fn opens_game(text: &[u8]) -> bool {
    (text.starts_with(b"1.") || text.starts_with(b"01.")) && numbered_move(text) == Some(1)
}

/// Where a heading or a remark ends, if one starts here: a line with more words than moves,
/// outside the moves of any record. It stops at a comment, a tag or a game's first move, and
/// after tags at the terminator of a record with no moves.
pub fn heading(input: &[u8], phase: Phase) -> Option<&[u8]> {
    if numbered_move(input).is_some() {
        return None;
    }
    let (mut words, mut moves) = (0, 0);
    let (mut rest, mut end) = (input, input);
    let mut names = Vec::new();
    while rest
        .first()
        .is_some_and(|&byte| !is_line_end(byte) && byte != b'{')
        && written_line_ends(rest).is_err()
    {
        let (after, found) = token(rest, &mut names);
        match found {
            Token::Tag(tag) if tag.quoted => break,
            Token::Number(_) if opens_game(rest) && after.len() < input.len() => break,
            Token::Star | Token::Result(_)
                if phase == Phase::Tags && matches!(skip_space(after), [] | [b'[', ..]) =>
            {
                break;
            }
            // What follows a move in parentheses is its variation or its remark.
            Token::Open if moves > words => break,
            Token::Word => words += 1,
            Token::Move(leg) if leg.spelling.form == Form::Pass => {}
            // A line that starts with a move is given the benefit of the doubt.
            Token::Move(_) if rest.len() == input.len() => moves += 3,
            Token::Move(_) => moves += 1,
            _ => {}
        }
        end = after;
        rest = blanks(after).map_or(after, |(rest, _)| rest);
        if rest
            .first()
            .is_some_and(|&byte| chars::is_space(byte) && !is_line_end(byte))
        {
            rest = &rest[1..];
        }
    }
    (words > 0 && words >= moves).then_some(end)
}

/// Where the comment ends that the `;` at the start of `input` opens. It opens one if words follow
/// it on its line, and is punctuation otherwise. The result that ends a record is no part of it.
pub(super) fn aside(input: &[u8]) -> Option<&[u8]> {
    let (_, sample) = rest_of_line(&input[1..input.len().min(SAMPLE)]).ok()?;
    let (mut words, mut moves, mut names) = (0, 0, Vec::new());
    let mut rest = skip_space(sample);
    while !rest.is_empty() && !rest.starts_with(b"{") && (words == 0 || moves > 0) {
        let (after, found) = token(rest, &mut names);
        match found {
            Token::Word => words += 1,
            Token::Move(_) | Token::Mistyped => moves += 1,
            Token::Open | Token::Close | Token::Tag(_) => break,
            _ => {}
        }
        rest = skip_space(after);
    }
    if words <= moves {
        return None;
    }
    let (after, line) = rest_of_line(input).ok()?;
    if boundary::ends_with_result(line) && boundary::record_ends_here(after) {
        return line
            .trim_ascii_end()
            .iter()
            .rposition(|&byte| chars::is_space(byte))
            .map(|at| &input[at..]);
    }
    Some(after)
}

/// The length of the parenthesis that starts `text`, if it closes within its record.
pub(super) fn parenthesis_length(text: &[u8]) -> Option<usize> {
    let text = &text[..text.len().min(boundary::LOOKAHEAD)];
    let (mut depth, mut in_comment) = (0, false);
    for (at, byte) in text.iter().enumerate() {
        match byte {
            b'{' | b'}' => in_comment = *byte == b'{',
            b'(' if !in_comment => depth += 1,
            b')' if !in_comment && depth == 1 => {
                return boundary::next_head(&text[..at]).is_none().then_some(at + 1);
            }
            b')' if !in_comment => depth -= 1,
            _ => {}
        }
    }
    None
}

/// Whether a comment seems to have lost its `}` and run over moves into the next comment.
pub fn swallows_moves(comment: &[u8]) -> bool {
    let Some(brace) = memchr::memchr(b'{', comment) else {
        return false;
    };
    let last_word = comment[..brace]
        .trim_ascii_end()
        .rsplit(|&byte| chars::is_space(byte))
        .next();
    last_word.is_some_and(|word| {
        !word.is_empty()
            && matches!(
                token(word, &mut Vec::new()).1,
                Token::Move(_) | Token::Number(_) | Token::Nag(_)
            )
    })
}
