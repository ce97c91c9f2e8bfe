//! The least that must change in a record's text for it to say what an edited tree says.

use crate::document::read::{Document, Options, with_events};
use crate::document::write::Digest;
use crate::record::{Record, Tag};
use crate::syntax::{Event, EventKind, ParsedRecord, Splice, spliced};
use similar::{Algorithm, DiffTag, capture_diff_slices};
use std::borrow::Cow;
use std::ops::Range;

/// The splices that turn `source`, the text of `old`, into a text of `new`, with the digest of
/// that. `None` if it must be written anew: they don't read back as `new`, or the text is canonical
/// and should stay so.
pub(crate) fn for_edit(
    source: &str,
    old: &Record,
    new: &Record,
    options: &Options,
) -> Option<(Vec<Splice>, Digest)> {
    if old.verbatim.is_none() && old.to_text().lines().eq(source.lines()) {
        return None;
    }
    let (tags, own, events) = with_events(source, |parsed| {
        let tags: Vec<_> = parsed.tags.iter().map(|tag| tag.span.range()).collect();
        (tags, stretches(parsed), parsed.events.to_vec())
    })?;
    // Comments after the terminator stay there. The canonical text has them before it.
    let has_postscript = own.last()?.end < source.trim_end().len() && old.closing == new.closing;
    let texts = [old, new].map(|record| {
        let mut record = Cow::Borrowed(record);
        if has_postscript {
            record.to_mut().closing.clear();
        }
        String::from_utf8(record.tree_text()).unwrap_or_default()
    });
    let has_new_result = old.score != new.score;
    let new_tags = if has_new_result {
        new.tags_to_write()
    } else {
        new.tags.as_slice().into()
    };
    let [old_tags, new_tags]: [Vec<String>; 2] =
        [&old.tags[..], &new_tags].map(|tags| tags.iter().map(Tag::on_one_line).collect());
    let is_one_line = tags
        .first()
        .is_some_and(|tag| source[tag.end..].starts_with(' '));
    let space = if is_one_line { " " } else { "\n" };
    let mut splices = changes(&tags, &old_tags, &new_tags, space)?;

    let [mut old_moves, new_moves] = texts.each_ref().map(|text| {
        let words = |range: Range<usize>| text[range].to_owned();
        with_events(text, |parsed| {
            stretches(parsed).into_iter().map(words).collect::<Vec<_>>()
        })
        .unwrap_or_default()
    });
    if has_new_result {
        // The source may give the old result in its terminator, where the canonical text has `*`.
        old_moves.last_mut()?.clear();
    }
    if old_moves != new_moves {
        // Nothing is known of where the moves of an unread text end.
        old.verbatim.is_none().then_some(())?;
        let mut in_moves = changes(&own, &old_moves, &new_moves, " ")?;
        // What comes right after the tags starts a line, as they do.
        if let Some((range, text)) = in_moves.first_mut()
            && tags.last().is_some_and(|tag| tag.end == range.start)
            && let Some(words) = text.strip_prefix(' ')
        {
            *text = [space, words].concat();
        }
        for splice in &mut in_moves {
            fit_to_what_precedes(splice, source, &events);
        }
        splices.extend(in_moves);
    }
    splices.sort_by_key(|(range, _)| range.start);

    let text = spliced(source, &splices);
    let (digest, mut edited) = Document::with_text(&text, old.game, options, Digest::of_checked)?;
    edited.naming = new.naming;
    let says_the_same =
        edited.tree_text() == new.tree_text() && edited.is_valid() == new.is_valid();
    says_the_same.then_some((splices, digest))
}

/// New text goes below a comment that runs to the line's end, and takes up a number that is waiting.
fn fit_to_what_precedes((range, text): &mut Splice, source: &str, events: &[Event]) {
    let earlier = events.partition_point(|event| (event.span.start as usize) < range.start);
    let (Some(last), Some(words)) = (events[..earlier].last(), text.strip_prefix(' ')) else {
        return;
    };
    let gap = source.get(last.span.end as usize..range.start);
    match last.kind {
        EventKind::LineComment if gap.is_none_or(|gap| !gap.contains(['\n', '\r'])) => {
            *text = ["\n", words].concat();
        }
        EventKind::Number { .. } => {
            if let Some(rest) = words
                .strip_prefix(last.span.of(source))
                .filter(|it| it.starts_with(' '))
            {
                *text = rest.to_owned();
            }
        }
        _ => {}
    }
}

/// The words that must be replaced to turn `old` into `new`.
pub(super) fn for_words(old: &str, new: &str) -> Vec<Splice> {
    let [old, new] = [old, new].map(words_and_spaces);
    let (mut start, mut splices) = (0, Vec::new());
    for change in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, removed, added) = change.as_tag_tuple();
        let end = start + old[removed].iter().map(|word| word.len()).sum::<usize>();
        if tag != DiffTag::Equal {
            splices.push((start..end, new[added].concat()));
        }
        start = end;
    }
    splices
}

/// Each word, and each run of white space, so that no splice cuts through a line end.
fn words_and_spaces(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while let Some(first) = text.chars().next() {
        let end = text.find(|sign: char| sign.is_whitespace() != first.is_whitespace());
        let (piece, rest) = text.split_at(end.unwrap_or(text.len()));
        pieces.push(piece);
        text = rest;
    }
    pieces
}

/// The text after the tags, in stretches: what stands before the first move, each move with its
/// number and all up to the next, and the terminator. The first and the last may be empty.
fn stretches(parsed: ParsedRecord) -> Vec<Range<usize>> {
    let mut starts = vec![parsed.tags.last().map_or(0, |tag| tag.span.end as usize)];
    let (mut number, mut end) = (None, None);
    for event in parsed.events {
        match event.kind {
            EventKind::Number { .. } => number = Some(event.span.start),
            EventKind::End(_) => end = Some(event.span.range()),
            EventKind::Open | EventKind::Close => number = None,
            kind if kind.is_turn() => {
                starts.push(number.take().unwrap_or(event.span.start) as usize)
            }
            _ => {}
        }
    }
    let end = end.unwrap_or(parsed.text.len()..parsed.text.len());
    starts.push(end.start);
    let without_space = |pair: &[usize]| {
        let text = parsed
            .text
            .get(pair[0]..pair[1])
            .unwrap_or_default()
            .trim_end();
        pair[0] + text.len() - text.trim_start().len()..pair[0] + text.len()
    };
    starts.windows(2).map(without_space).chain([end]).collect()
}

/// The splices that make the `old` items, which stand at `places`, into the `new`.
fn changes(
    places: &[Range<usize>],
    old: &[String],
    new: &[String],
    space: &str,
) -> Option<Vec<Splice>> {
    (places.len() == old.len()).then_some(())?;
    // The canonical text wraps its lines elsewhere once it is edited.
    let [old_words, new_words] = [old, new].map(|items| {
        items
            .iter()
            .map(|item| item.split_whitespace().collect::<Vec<_>>())
            .collect::<Vec<_>>()
    });
    let mut splices = Vec::new();
    for change in capture_diff_slices(Algorithm::Myers, &old_words, &new_words) {
        let (tag, removed, added) = change.as_tag_tuple();
        let mut text = String::new();
        for item in &new[added] {
            let is_glued = text.is_empty() || text.ends_with(['(', '\n']);
            let ends_in_line_comment = item
                .lines()
                .last()
                .is_some_and(|line| line.starts_with('%'));
            text.extend([
                if is_glued { "" } else { space },
                item,
                if ends_in_line_comment { "\n" } else { "" },
            ]);
        }
        // A `(` is glued to the move after it, which the new text may lack.
        if removed.end < old.len()
            && old[removed.clone()]
                .last()
                .is_some_and(|last| last.ends_with('('))
            && !text.is_empty()
            && !text.ends_with('(')
        {
            text.push(' ');
        }
        let before = removed.start.checked_sub(1).map(|index| places[index].end);
        // Nor is there a space after a `(` that is new.
        let next = places.get(removed.end).filter(|_| text.ends_with('('));
        let (range, text) = match (tag, before, &places[removed.clone()]) {
            (DiffTag::Equal, ..) => continue,
            (_, Some(before), []) => (before..before, [space, &text].concat()),
            (_, None, []) => (0..0, text + space),
            (DiffTag::Delete, Some(before), [.., last]) => (before..last.end, text),
            (DiffTag::Delete, None, [first, ..]) => {
                let end = places
                    .get(removed.end)
                    .map_or(places[removed.end - 1].end, |next| next.start);
                (first.start..end, text)
            }
            (_, _, [only]) if only.is_empty() => (only.clone(), [space, &text].concat()),
            (_, _, [first, ..]) => (first.start..places[removed.end - 1].end, text),
        };
        splices.push((range.start..next.map_or(range.end, |next| next.start), text));
    }
    Some(splices)
}
