//! The draws of PDN's other result formats, in which one player gets more than the other.

use crate::diagnostic::{Code, Span};
use crate::syntax::EventKind;
use crate::syntax::chars::is_space;
use crate::syntax::grammar::terminals::{blanks, digits};
use crate::syntax::grammar::{Parse, whole};
use crate::syntax::parser::{self, Phase};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of};
use nom::combinator::{opt, recognize};

/// `1+ - 1-` (plus draw), `1 1/2 - 1/2` (Delfts) or `1.01-0.99` (Goes), either way round.
fn weighted_draw(input: &[u8]) -> Parse<'_, &[u8]> {
    let dash = || (blanks, char('-'), blanks);
    let half = || alt((tag("1/2"), tag("½")));
    let one_and_a_half = || (char('1'), blanks, half());
    let decimal = || (opt(char('-')), one_of("01"), one_of(".,"), digits::<2>);
    alt((
        recognize((tag("1+"), dash(), tag("1-"))),
        recognize((tag("1-"), dash(), tag("1+"))),
        recognize((one_and_a_half(), dash(), half())),
        recognize((half(), dash(), one_and_a_half())),
        recognize((decimal(), dash(), decimal())),
    ))
    .parse_complete(input)
}

pub fn is_weighted_draw(text: &str) -> bool {
    whole(weighted_draw, text.trim().as_bytes()).is_some()
        && crate::syntax::Score::parse(text).is_none()
}

impl parser::Parser<'_, '_> {
    /// Ends the record at a weighted draw, if one stands here and equals the `Result` tag.
    #[inline]
    pub fn ends_with_weighted_draw(&mut self) -> bool {
        let may_start_one = matches!(
            self.rest,
            [b'1', b'+' | b' ' | b'.' | b',' | 0xc2, ..]
                | [b'1', b'-', b' ' | b'-', ..]
                | [b'1', b'/', b'2', b' ', ..]
                | [b'1', b'/', b'2', b'-', b'1', b' ', ..]
                | [b'0', b'.' | b',', ..]
                | [b'-', b'0', ..]
                | [0xc2, ..]
        );
        may_start_one && self.phase == Phase::Moves && self.take_weighted_draw()
    }

    #[cold]
    fn take_weighted_draw(&mut self) -> bool {
        let Ok((rest, written)) = weighted_draw(self.rest) else {
            return false;
        };
        let text = self.text;
        let mut own_tags = self.own_tags().iter().take(parser::LOOKBACK);
        let is_tagged = own_tags
            .find(|tag| tag.name.of(text).eq_ignore_ascii_case("Result"))
            .map(|tag| tag.value.of(text).trim())
            .is_some_and(|value| value.as_bytes() == written && is_weighted_draw(value));
        let is_whole_word = rest.first().is_none_or(|&byte| is_space(byte));
        if !(is_tagged && is_whole_word && self.open.is_empty()) {
            return false;
        }
        let span = Span::new(self.offset(), self.offset() + written.len());
        self.out.push(EventKind::End(None), span);
        let message = "this is read as the result, since it equals the `Result` tag";
        self.report(Code::OddResult, span, message);
        (self.rest, self.phase) = (rest, Phase::After);
        true
    }
}
