//! The habits of printed books: punctuation, labels, asides in brackets and results in words.

use super::boundary;
use crate::board::Side;
use crate::diagnostic::{Code, Span};
use crate::syntax::chars::{self, is_line_end};
use crate::syntax::grammar::terminals::{blanks, digits, like, rest_of_line, skip_space, word_end};
use crate::syntax::grammar::turn::leg;
use crate::syntax::grammar::{Parse, whole};
use crate::syntax::parser::{Parser, Phase};
use crate::syntax::token::{Token, token};
use crate::syntax::{EventKind, Score};
use nom::Parser as _;
use nom::branch::alt;
use nom::bytes::complete::{is_a, tag_no_case};
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{not, opt, recognize, value};
use nom::sequence::{preceded, terminated};

/// The most bytes in an aside, or in the rest of a result's line.
const LONGEST_ASIDE: usize = 2048;

/// A number after one of these is no move's.
const LABELS: [&str; 8] = [
    "variation",
    "var",
    "game",
    "note",
    "no",
    "problem",
    "diagram",
    "ballot",
];

/// `Drawn`, or the winner in `B. wins` or `WW`.
pub(super) fn result_in_words(input: &[u8]) -> Parse<'_, Option<Side>> {
    let side = || {
        let black = alt((
            tag_no_case("black"),
            tag_no_case("red"),
            tag_no_case("b"),
            tag_no_case("r"),
        ));
        let white = alt((tag_no_case("white"), tag_no_case("w")));
        alt((value(Side::Black, black), value(Side::White, white)))
    };
    let verb = |words| (opt(char('.')), blanks, tag_no_case(words));
    let outcome = alt((
        terminated(side(), alt((verb("wins"), verb("won")))).map(Some),
        terminated(side(), verb("resigns")).map(|loser| Some(loser.opponent())),
        terminated(side(), char('W')).map(Some),
        value(None, alt((tag_no_case("drawn"), tag_no_case("draw")))),
    ));
    terminated(outcome, word_end).parse_complete(input)
}

/// The winner that a terminator such as `B. wins` names. Which score that is depends on the game.
pub fn winner_in_words(text: &str) -> Option<Side> {
    whole(result_in_words, text.as_bytes())?
}

/// `Var. 1` or `Game No. 12`.
fn numbered_label(input: &[u8]) -> Parse<'_, &[u8]> {
    let name = |input| {
        let mut found = LABELS
            .iter()
            .map(|&name| tag_no_case(name).parse_complete(input));
        found
            .find(Result::is_ok)
            .unwrap_or(Err(nom::Err::Error(())))
    };
    let word = || (name, opt(char('.')), blanks);
    let label = recognize((word(), opt(word()), opt(char('#')), digits::<4>));
    let ends = not(like(|byte| {
        byte.is_ascii_alphanumeric() || b"-:/".contains(&byte)
    }));
    terminated(
        label,
        alt((value((), (one_of(".:-"), like(chars::is_space))), ends)),
    )
    .parse_complete(input)
}

/// Whether the text is a comma or the like, which parts moves as a space does.
pub(super) fn is_separator(text: &str) -> bool {
    text == "||" || whole(like(|byte| b",;.|".contains(&byte)), text.as_bytes()).is_some()
}

/// `x` is a mark.
fn note_letter(input: &[u8]) -> Parse<'_, &[u8]> {
    recognize(satisfy(|c| c.is_ascii_alphabetic() && !"xX".contains(c))).parse_complete(input)
}

fn dash(input: &[u8]) -> Parse<'_, ()> {
    value((), like(|byte| byte == b'-')).parse_complete(input)
}

impl Parser<'_, '_> {
    /// Reads the text at `span`, which no rule matched, if it is one of the habits.
    pub fn book_habit(&mut self, span: Span, opens_sentence: bool) -> bool {
        self.punctuation(span)
            || self.ends_in_words(span)
            || self.label(span, opens_sentence)
            || self.labelled_move(span)
    }

    fn bytes_from(&self, span: Span) -> &[u8] {
        &self.text.as_bytes()[span.start as usize..]
    }

    fn punctuation(&mut self, span: Span) -> bool {
        let text = span.of(self.text);
        let is_rule = text.contains("---")
            && text.bytes().all(|byte| b"-:+".contains(&byte))
            && self.rest.trim_ascii_start().starts_with(b"|");
        let is_punctuation = is_rule || is_separator(text);
        if is_punctuation {
            self.skip_punctuation(span);
        }
        is_punctuation
    }

    pub fn skip_punctuation(&mut self, span: Span) {
        self.report_once(
            Code::Punctuation,
            span,
            "punctuation between moves is read as space",
        );
    }

    fn ends_in_words(&mut self, span: Span) -> bool {
        if self.phase != Phase::Moves || !self.open.is_empty() {
            return false;
        }
        let text = self.text;
        let Ok((rest, winner)) = result_in_words(&text.as_bytes()[span.start as usize..]) else {
            return false;
        };
        let words = Span::new(span.start as usize, text.len() - rest.len());
        let stop: Parse<&[u8]> = is_a(".!,;").parse_complete(rest);
        let rest = stop.map_or(rest, |(rest, _)| rest);
        if self.is_within_a_sentence(span) || !self.moves_end_before(rest) {
            return false;
        }
        self.rest = rest;
        let (score, meaning) = match winner {
            Some(side) => (None, format!("a win for {side}")),
            None => (Some(Score::Draw), "a draw".to_owned()),
        };
        self.report(
            Code::OddResult,
            words,
            format!("this is read as the result, {meaning}"),
        );
        self.out.push(EventKind::End(score), words);
        self.phase = Phase::After;
        true
    }

    /// As in `not a draw`.
    fn is_within_a_sentence(&self, span: Span) -> bool {
        self.own_events().last().is_some_and(|last| {
            let words = last.span.of(self.text).trim_end_matches('.');
            let gap = &self.text[last.span.end as usize..span.start as usize];
            last.kind == EventKind::Stray
                && !gap.contains(['\n', '\r'])
                && words.len() > 1
                && !["and", "etc", "&c"].contains(&words)
        })
    }

    /// Whether nothing of the game comes after a result in words. A name may follow a dash or stand
    /// in parentheses.
    fn moves_end_before(&self, rest: &[u8]) -> bool {
        let Ok((_, line)) = rest_of_line(&rest[..rest.len().min(LONGEST_ASIDE)]) else {
            return false;
        };
        let credit = skip_space(line);
        let is_credit = (dash(credit).is_ok() || credit.starts_with(b"("))
            && !credit
                .iter()
                .any(|byte| byte.is_ascii_digit() || *byte == b'*');
        let next = skip_space(if is_credit { &rest[line.len()..] } else { rest });
        if boundary::record_ends_here(next) {
            return true;
        }
        let has_bracketed_tags = self
            .own_tags()
            .first()
            .is_some_and(|tag| tag.span.of(self.text).starts_with('['));
        let goes_on = matches!(
            token(next, &mut Vec::new()).1,
            Token::Result(_) | Token::Star | Token::Comment
        );
        (credit.is_empty() || is_credit)
            && !has_bracketed_tags
            && !goes_on
            && !self.game_goes_on(next)
    }

    /// `Var. 1`, `A` or `A-`.
    fn label(&mut self, span: Span, opens_sentence: bool) -> bool {
        let start = span.start as usize;
        let letter = terminated(note_letter, opt(alt((dash, value((), char('.'))))));
        let (end, length) = if let Ok((rest, label)) = numbered_label(self.bytes_from(span)) {
            (self.text.len() - rest.len(), label.len())
        } else if whole(letter, span.of(self.text).as_bytes()).is_some()
            && !self.follows_stray()
            && !self.is_glued_to_move(span)
            && !opens_sentence
        {
            (span.end as usize, 1)
        } else {
            return false;
        };
        // A heading is kept whole.
        if end < span.end as usize {
            return false;
        }
        self.go_to(end);
        self.stray(Span::new(start, start + length), Code::Label);
        true
    }

    /// `A-11-15`, `11-15-A` or `11-15a`. In `32-2B` the letter may be a slip for a digit.
    fn labelled_move(&mut self, span: Span) -> bool {
        let text = span.of(self.text).trim_end_matches('.').as_bytes();
        let (start, end) = (span.start as usize, span.start as usize + text.len());
        let is_numbered = |text: &[u8]| text.first().is_some_and(u8::is_ascii_digit);
        if let Ok((rest, _)) = (note_letter, dash).parse_complete(text)
            && is_numbered(rest)
            && whole(leg, rest).is_some()
        {
            self.stray(Span::new(start, start + 1), Code::Label);
            self.go_to(end - rest.len());
            return true;
        }
        let Ok((note, found)) = leg(text) else {
            return false;
        };
        let turn = &text[..text.len() - note.len()];
        let has_room_for_digit = !matches!(turn, [.., b'0'..=b'9', b'0'..=b'9']);
        if !is_numbered(text)
            || self.phase == Phase::After
            || whole(preceded(opt(dash), note_letter), note).is_none()
            || note.len() == 1 && has_room_for_digit
        {
            return false;
        }
        let leg = found.store(&mut self.out.names);
        self.begin(
            EventKind::Move { leg, bonus: 0 },
            Span::new(start, start + turn.len()),
        );
        self.stray(Span::new(end - 1, end), Code::Label);
        true
    }

    /// What follows the words in square brackets that start here, if they are an aside and no tag.
    pub fn after_bracketed_aside(&self) -> Option<usize> {
        let sample = &self.rest[1..self.rest.len().min(LONGEST_ASIDE)];
        let length = sample.iter().position(|byte| b"[]{}".contains(byte))?;
        let words = sample[..length].trim_ascii();
        let start = self.offset();
        let may_be_tag = self.starts_line(Span::new(start, start))
            && !words.first()?.is_ascii_digit()
            && !words.iter().copied().any(is_line_end);
        let is_word = |three: &[u8]| {
            three
                .iter()
                .all(|c| c.is_ascii_alphabetic() || !c.is_ascii())
        };
        let is_aside = sample[length] == b']'
            && !may_be_tag
            && !words.starts_with(b"%")
            && !matches!(token(self.rest, &mut Vec::new()).1, Token::Tag(tag) if tag.quoted)
            && !words.ends_with(b"\"")
            && words.iter().copied().any(chars::is_space)
            && words.windows(3).any(is_word);
        is_aside.then_some(start + length + 2)
    }
}
