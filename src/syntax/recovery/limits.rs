//! Records that are too large or too deeply nested to read.

use super::boundary::{self, TAG_SAMPLE};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::syntax::parser::{Checkpoint, Parser, Phase, span_in};
use crate::syntax::{Events, NESTING_LIMIT, RECORD_LIMIT, TagEvent, quick};

/// A record that is too large keeps so many of its tags, to be known by.
const TAGS_KEPT: usize = 64;

/// Makes one record of text that is too large to read, with the tags that it starts with.
pub fn refuse_oversize(text: &str, out: &mut Events) {
    let start = text.len() - text.trim_start().len();
    let mut rest = &text.as_bytes()[start..];
    while out.tags.len() < TAGS_KEPT
        && let Ok((after, tag)) = quick::tag(&rest[..rest.len().min(TAG_SAMPLE)])
    {
        let span = |part: &[u8]| span_in(text, part);
        let length = rest.len().min(TAG_SAMPLE) - after.len();
        out.tags.push(TagEvent {
            span: span(&rest[..length]),
            name: span(tag.name),
            value: span(tag.value),
        });
        rest = rest[length..].trim_ascii_start();
    }
    out.problems.push(too_large(start));
    out.close_record(Span::new(0, text.len()));
}

pub fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::new(
        Code::Limit,
        span,
        format!("variations are nested more than {NESTING_LIMIT} deep here"),
    )
}

fn too_large(start: usize) -> Diagnostic {
    let message = format!("this record is larger than {} MiB", RECORD_LIMIT >> 20);
    Diagnostic::new(Code::Limit, Span::new(start, start), message)
}

impl Parser<'_, '_> {
    pub fn refuse_for_depth(&mut self, span: Span) {
        self.broken = true;
        self.out.problems.push(too_deep(span));
        self.close_variations();
        self.rest = &self.rest[boundary::next_record(self.rest).unwrap_or(self.rest.len())..];
        self.phase = Phase::After;
    }

    pub fn refuse_for_size(&mut self) {
        let end = self.offset();
        let first_tags = self
            .own_tags()
            .iter()
            .take_while(|tag| tag.span.len() < TAG_SAMPLE)
            .take(TAGS_KEPT);
        self.rewind(Checkpoint {
            tags: self.start.tags + first_tags.count(),
            ..self.start
        });
        self.go_to(end);
        self.broken = true;
        let start = end - self.text[self.start.offset..end].trim_start().len();
        self.out.problems.push(too_large(start));
    }
}
