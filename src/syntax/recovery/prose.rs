//! Telling people's words from moves where no braces mark them.

use super::boundary;
use crate::syntax::alphabet;
use crate::syntax::chars::{self, is_line_end};
use crate::syntax::grammar::movetext::WrittenNumber;
use crate::syntax::grammar::terminals::{blanks, skip_space, written_line_ends};
use crate::syntax::grammar::turn::leg;
use crate::syntax::parser::Phase;
use crate::syntax::token::{Token, move_number, token};
use crate::syntax::{Form, NESTING_LIMIT, SquareName};

/// How many bytes are enough to tell words from moves.
const SAMPLE: usize = 256;

/// A longer line is judged in parts, since many records may stand on it.
const HEADING_TOKENS: usize = 48;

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
    (text.starts_with(b"1.") || text.starts_with(b"01."))
        && move_number(text).is_ok_and(|(_, number)| !number.reply)
        && numbered_move(text).is_some()
}

/// Whether `text` starts with a numbered move, and not with a number that ends a sentence.
fn starts_play(text: &[u8]) -> bool {
    let Ok((rest, _)) = move_number(text) else {
        return false;
    };
    let next = skip_space(rest);
    numbered_move(text).is_some() && !opens_game(next)
}

/// Whether a move follows a number, and the next line doesn't start with that number again.
fn is_first_move(number: WrittenNumber, rest: &[u8]) -> bool {
    let mut sample = rest.iter().take(SAMPLE);
    let next_line = sample
        .position(|&byte| is_line_end(byte))
        .map(|at| skip_space(&rest[at..]));
    leg(skip_space(rest)).is_ok() && next_line.and_then(numbered_move) != Some(number.value)
}

/// What follows the heading or the remark that starts here: a line with more words than moves,
/// outside the moves of any record. It stops at a comment, a tag or a game's first move, and
/// after tags at the terminator of a record with no moves. After a set-up, the first move may have
/// any number.
///
/// If there is none, the error is what follows the text that was judged.
pub fn heading(input: &[u8], phase: Phase, has_setup: bool) -> Result<&[u8], &[u8]> {
    if numbered_move(input).is_some() {
        return Err(input);
    }
    let (mut words, mut moves, mut tokens) = (0, 0, 0);
    let (mut rest, mut end) = (input, input);
    let mut names = Vec::new();
    while rest
        .first()
        .is_some_and(|&byte| !is_line_end(byte) && byte != b'{')
        && written_line_ends(rest).is_err()
    {
        tokens += 1;
        let may_be_heading = words > 0 && words >= moves;
        if tokens > HEADING_TOKENS * if may_be_heading { 8 } else { 1 } {
            break;
        }
        let (after, found) = token(rest, &mut names);
        match found {
            Token::Tag(tag) if tag.quoted => break,
            Token::Number(number) if number.value == 1 && starts_play(rest) => break,
            Token::Number(number) if has_setup && is_first_move(number, after) => break,
            Token::Star | Token::Result(_)
                if phase == Phase::Tags && matches!(skip_space(after), [] | [b'[', ..]) =>
            {
                break;
            }
            // What follows a move in parentheses is its variation or its remark.
            Token::Open if moves > words => break,
            Token::Word if tokens > HEADING_TOKENS => break,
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
    if words > 0 && words >= moves {
        Ok(end)
    } else {
        Err(end)
    }
}

/// The length of the parenthesis that starts `text`, if it closes within its record.
pub(super) fn parenthesis_length(text: &[u8]) -> Option<usize> {
    let text = &text[..text.len().min(boundary::LOOKAHEAD)];
    let (mut depth, mut in_comment) = (0, false);
    for (at, byte) in text.iter().enumerate() {
        match byte {
            b'{' | b'}' => in_comment = *byte == b'{',
            b'(' if depth > NESTING_LIMIT => return None,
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
