//! The `[%match]` command: where it is written, and where a replayer finds it.

use super::scan::{Finding, Stop};
use crate::diagnostic::MovePath;
use crate::record::{Comment, CommentList, CommentPlace, Record};
use crate::syntax::{EventKind, ParsedRecord};

const MATCH_COMMAND: &str = "match";
/// The comment that marks a position which a search has found.
pub const MATCH_COMMENT: &str = "[%match]";

/// The offset in the record's text for each match that has no mark yet. A mark always names a
/// position, so that of a move stands where the move is still to be played.
pub fn mark_offsets(finding: &Finding, record: ParsedRecord) -> Vec<usize> {
    let events = record.events;
    let after_turn = |index: usize| {
        let end = record.turn_span(index).end;
        let own = events[index + 1..].iter().take_while(|event| {
            let is_mark = matches!(event.kind, EventKind::Strength | EventKind::Nag(_));
            is_mark || event.span.end <= end
        });
        own.map(|event| event.span.end).fold(end, u32::max)
    };
    let after_tags = record.tags.last().map(|tag| tag.span.end);
    let first = record.first_event().map(|event| event.span.start);
    let start = first.or(after_tags).unwrap_or_default();
    // The offsets of the positions before and after each turn, and after each set-up.
    let (mut turns, mut setups) = (Vec::new(), Vec::new());
    let (mut here, mut outer) = (start, Vec::new());
    for (index, event) in events.iter().enumerate() {
        match event.kind {
            kind if kind.is_turn() => {
                let before = std::mem::replace(&mut here, after_turn(index));
                turns.push((before, here));
            }
            EventKind::Setup(_) => {
                here = event.span.end;
                setups.push(here);
            }
            EventKind::Open => {
                outer.push(here);
                here = events.get(index + 1).map_or(here, |next| next.span.start);
            }
            EventKind::Close => here = outer.pop().unwrap_or(here),
            _ => {}
        }
    }
    let offset = |stop: Stop| match stop {
        Stop::Start => Some(start),
        Stop::Turn(index) if finding.is_of_moves => turns.get(index).map(|&(before, _)| before),
        Stop::Turn(index) => turns.get(index).map(|&(_, after)| after),
        Stop::Setup(index) => setups.get(index).copied(),
    };
    let mark = format!("{{{MATCH_COMMENT}}}");
    let is_marked = |at: usize| {
        record.text[at..].trim_start().starts_with(&mark)
            || record.text[..at].trim_end().ends_with(&mark)
    };
    let offsets = finding
        .matches
        .iter()
        .filter_map(|found| offset(found.stop));
    offsets
        .map(|at| at as usize)
        .filter(|&at| !is_marked(at))
        .collect()
}

/// The first place in the record's text that `kifu find --mark` has marked.
pub fn first_match(record: &Record) -> Option<MovePath> {
    let is_marked = |(place, comment): &(CommentPlace, &Comment)| {
        matches!(
            place.list,
            CommentList::Introduction | CommentList::AfterMove | CommentList::AfterSetup(_)
        ) && is_mark(comment)
    };
    let (place, _) = CommentPlace::all(record).into_iter().find(is_marked)?;
    Some(place.path)
}

/// Whether the comment holds the command that `kifu find --mark` writes.
pub fn is_mark(comment: &Comment) -> bool {
    comment.commands().any(|(name, _)| name == MATCH_COMMAND)
}
