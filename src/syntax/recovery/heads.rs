//! Where tags start a record, and where words in brackets are only words.

use super::prose;
use super::tag::{MISBRACKETED, any_tag, unopened_tag};
use crate::diagnostic::{Code, Span};
use crate::syntax::chars;
use crate::syntax::grammar::tag::{Shape, Tag};
use crate::syntax::grammar::terminals::skip_space;
use crate::syntax::parser::{Parser, Phase};
use crate::syntax::token::Token;

/// No more tags than this are compared, so that the cost follows the size.
const MOST_TAGS: usize = 64;

/// The tags that are tags even without quotes and on their own.
const USUAL_NAMES: [&str; 10] = [
    "Event", "Site", "Date", "Round", "White", "Black", "Result", "Game", "GameType", "FEN",
];

fn has_blank_line(gap: &[u8]) -> bool {
    chars::count_line_ends(gap) > 1
}

impl<'a> Parser<'a, '_> {
    pub fn starts_line(&self, span: Span) -> bool {
        let mut before = self.text.as_bytes()[..span.start as usize].iter().rev();
        before
            .find(|byte| !b" \t".contains(byte))
            .is_none_or(|&byte| chars::is_line_end(byte))
    }

    /// What follows the heading that starts here. Each line is judged once.
    #[inline]
    pub fn after_heading(&mut self) -> Option<&'a [u8]> {
        if self.phase == Phase::Moves
            || matches!(self.rest[0], b'[' | b'{' | b'%')
            || self.offset() < self.no_heading_before
        {
            return None;
        }
        let has_setup = self.phase == Phase::Tags && self.has_fen_tag();
        let found = prose::heading(self.rest, self.phase, has_setup);
        if let Err(rest) = found {
            self.no_heading_before = self.text.len() - rest.len();
        }
        found.ok()
    }

    pub fn has_fen_tag(&self) -> bool {
        let mut tags = self.own_tags().iter().take(MOST_TAGS);
        tags.any(|tag| tag.name.of(self.text).eq_ignore_ascii_case("FEN"))
    }

    /// A tag that has lost its `[`, at the start of a line or right after another tag.
    #[inline]
    pub fn tag_without_opening(&self) -> Option<(&'a [u8], Tag<'a>)> {
        if !self.rest[0].is_ascii_uppercase() && self.rest[0].is_ascii() {
            return None;
        }
        let before = self.text.as_bytes()[..self.offset()].trim_ascii_end();
        let follows_tag = self.phase == Phase::Tags && before.ends_with(b"\"]");
        if !follows_tag && !self.starts_line(Span::new(self.offset(), self.offset())) {
            return None;
        }
        unopened_tag(self.rest).ok()
    }

    /// Adds a second `]` to the tag that it follows. False for any other text.
    pub fn doubles_bracket(&mut self, span: Span) -> bool {
        if self.phase == Phase::Tags
            && span.of(self.text) == "]"
            && let Some(tag) = self.out.tags.last_mut()
            && tag.span.end == span.start
        {
            tag.span = tag.span.to(span);
            self.report(Code::TagQuotes, span, MISBRACKETED);
            return true;
        }
        false
    }

    /// What brackets are that hold no quoted value.
    pub fn unquoted_tag(&self, tag: Tag<'a>, span: Span) -> Token<'a> {
        let is_closed = tag.shape != Shape::Unclosed;
        if self.phase == Phase::Moves && !self.starts_line(span) {
            return if is_closed && !tag.value.contains(&b'}') {
                Token::Word
            } else {
                Token::OpenBracket
            };
        }
        let next = skip_space(self.rest);
        let is_in_head = self.phase == Phase::Tags
            || USUAL_NAMES
                .iter()
                .any(|name| name.as_bytes().eq_ignore_ascii_case(tag.name))
            || any_tag(next).is_ok()
            || prose::opens_game(next);
        if is_closed && (tag.value.is_empty() || !is_in_head) {
            Token::Word
        } else {
            Token::Tag(tag)
        }
    }

    /// Whether the tags that start here are another record's, although this one has had no moves.
    /// They are if a blank line or a remark sets them apart, and they give its tags other values.
    #[cold]
    pub fn starts_second_head(&self) -> bool {
        let text = self.text.as_bytes();
        let own = self.own_tags();
        let Some(last) = own.last() else { return false };
        let gap = &text[last.span.end as usize..self.offset()];
        if own.len() > MOST_TAGS || !has_blank_line(gap) && skip_space(gap).is_empty() {
            return false;
        }
        let (mut rest, mut repeated) = (self.rest, Vec::new());
        let (mut starts_alike, mut differs) = (false, false);
        for index in 0..MOST_TAGS {
            let Ok((after, tag)) = any_tag(rest) else {
                break;
            };
            if let Some(twin) = own
                .iter()
                .position(|own| text[own.name.range()].eq_ignore_ascii_case(tag.name))
            {
                starts_alike |= index == 0 && twin == 0;
                differs |= text[own[twin].value.range()] != *tag.value;
                if !repeated.contains(&twin) {
                    repeated.push(twin);
                }
            }
            rest = skip_space(after);
            // If the next head starts at all, it is at a later gap.
            if repeated.is_empty() && has_blank_line(&after[..after.len() - rest.len()]) {
                return false;
            }
        }
        differs && (starts_alike || repeated.len() > 1)
    }
}
