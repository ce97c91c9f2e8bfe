//! Making a suggestion's edits in a record's text.

use super::{result, retrial};
use crate::check::{MoveNumber, Verdict};

use crate::diagnostic::{Edit, Span};
use crate::games::Game;
use crate::syntax::{EventKind, Events, ParsedRecord, Splice, command, parse_all, spliced};
use std::ops::Range;

/// Whether a mended record says what was written before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trace {
    /// A comment such as `{[%was 14x32]}` follows each change.
    #[default]
    Comment,
    /// The old text is dropped.
    Omit,
}

/// The number of a record's first move, which [`apply`] counts on from.
pub fn first_number(record: ParsedRecord, game: Game, verdict: &Verdict) -> MoveNumber {
    let start = verdict.start.as_ref();
    let to_move = start.map_or(game.first_mover(), |start| start.side_to_move());
    MoveNumber::first_in(record, game, to_move)
}

/// The record's text with the edits made, and the move numbers that they shift put right.
pub fn apply(
    record: ParsedRecord,
    first_number: MoveNumber,
    edits: &[Edit],
    trace: Trace,
) -> String {
    let (text, base) = (record.span.of(record.text), record.span.start as usize);
    let mut splices: Vec<Splice> = Vec::new();
    for edit in edits {
        let start = edit.span.start as usize - base;
        if result::places(record).any(|place| place == edit.span) {
            splices.push(splice(text, start, edit, Trace::Omit));
            if trace == Trace::Comment && edit.span == edits[0].span {
                splices.push(trace_of_result(record, edit));
            }
            continue;
        }
        let Some(first_move) = start_of_play_after_fen(record, edit.span) else {
            splices.push(splice(text, start, edit, trace));
            continue;
        };
        splices.push(splice(text, start, edit, Trace::Omit));
        if trace == Trace::Comment {
            let at = first_move as usize - base;
            splices.push((at..at, trace_comment(&format!("FEN {}", edit.found)) + " "));
        }
    }
    splices.sort_by_key(|(range, _)| (range.start, range.end));
    let mended = spliced(text, &splices);
    let mut events = Events::default();
    parse_all(&mended, false, &mut events);

    // A move more or less shifts the numbers after it.
    if let Some(new) = events.records(&mended).next()
        && new.turn_count() != record.turn_count()
        && let Some((first_change, _)) = splices.first()
    {
        return spliced(&mended, &renumbering(new, first_number, first_change.start));
    }
    mended
}

/// If `span` is a FEN, which can't hold a comment, where the moves after it start.
fn start_of_play_after_fen(record: ParsedRecord, span: Span) -> Option<u32> {
    if !retrial::is_fen(record, span) {
        return None;
    }
    let mut later = record
        .events
        .iter()
        .filter(|event| event.span.start > span.end);
    let first = later.find(|event| !event.kind.is_remark());
    Some(first.map_or(record.span.end, |event| event.span.start))
}

/// It stands before the terminator, or after the last move if there is none.
fn trace_of_result(record: ParsedRecord, edit: &Edit) -> Splice {
    let note = trace_comment(&format!("Result {}", edit.found));
    let last = record.event_before(record.events.len());
    let (at, text) = match last {
        Some(event) if matches!(event.kind, EventKind::End(_)) => (event.span.start, note + " "),
        Some(event) => (event.span.end, format!(" {note}")),
        None => (record.span.end, format!(" {note}")),
    };
    let at = (at - record.span.start) as usize;
    (at..at, text)
}

fn trace_comment(old: &str) -> String {
    format!("{{{}}}", command::trace(old))
}

fn splice(text: &str, start: usize, edit: &Edit, trace: Trace) -> Splice {
    let end = start + edit.span.len();
    // `!` stays glued to its move, so the trace comes after it.
    let marks = &text[end..text.len() - text[end..].trim_start_matches(['!', '?']).len()];
    let note = trace_comment(&edit.found);
    match (edit.replacement.as_str(), trace) {
        ("", Trace::Comment) => (start..end, note),
        ("", Trace::Omit) if text[end..].starts_with(' ') => (start..end + 1, String::new()),
        ("", Trace::Omit) => (
            text[..start].trim_end_matches(' ').len()..end,
            String::new(),
        ),
        (meant, Trace::Comment) if edit.found.trim().is_empty() => {
            // A comment may follow the moves that are put in.
            let (moves, comment) = meant.split_at(meant.find('{').unwrap_or(meant.len()));
            let traced = moves.split_whitespace().map(|new| format!("{new} {note} "));
            (start..end, traced.collect::<String>() + comment)
        }
        (meant, Trace::Comment) => (start..end + marks.len(), format!("{meant}{marks} {note}")),
        (meant, Trace::Omit) => (start..end, meant.to_owned()),
    }
}

/// What makes the numbers right from offset `from` on, as far as any set-up.
fn renumbering(record: ParsedRecord, first_number: MoveNumber, from: usize) -> Vec<Splice> {
    let mut splices = Vec::new();
    if !record
        .events
        .iter()
        .any(|event| matches!(event.kind, EventKind::Number { .. }))
    {
        return splices;
    }
    let remove = |range: Range<usize>| {
        let spaces = record.text[range.end..]
            .bytes()
            .take_while(|&byte| byte == b' ')
            .count();
        (range.start..range.end + spaces, String::new())
    };
    let (mut ply, mut outer_plies, mut line_start) = (1, Vec::new(), 1);
    let mut written: Option<(u32, bool, Range<usize>)> = None;
    for event in record.events {
        let is_shifted = event.span.start as usize >= from;
        match event.kind {
            EventKind::Number { value, reply } => {
                let unused = written.replace((value, reply, event.span.range()));
                if is_shifted && let Some((.., range)) = unused {
                    splices.push(remove(range));
                }
            }
            EventKind::Move { .. } | EventKind::Mistyped => {
                let due = first_number.at_ply(ply);
                let (number, is_reply) = (due.number(), due.is_reply());
                let at = event.span.start as usize;
                match written.take() {
                    _ if !is_shifted => {}
                    Some((value, reply, _)) if (value, reply) == (number, is_reply) => {}
                    Some((.., range)) if !is_reply => splices.push((range, format!("{number}."))),
                    Some((.., range)) if ply == line_start => {
                        splices.push((range, format!("{number}...")))
                    }
                    Some((.., range)) => splices.push(remove(range)),
                    None if !is_reply => splices.push((at..at, format!("{number}. "))),
                    None => {}
                }
                ply += 1;
            }
            EventKind::Open => {
                outer_plies.push((ply, line_start));
                ply = line_start.max(ply - 1);
                line_start = ply;
            }
            EventKind::Close | EventKind::End(_) => {
                if let Some((.., range)) = written.take()
                    && is_shifted
                {
                    splices.push(remove(range));
                }
                (ply, line_start) = outer_plies.pop().unwrap_or((ply, line_start));
            }
            EventKind::Setup(_) if is_shifted => break,
            EventKind::Setup(_) => return Vec::new(),
            _ => {}
        }
    }
    splices
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::Side;

    /// Puts `replacement` for the first `found` after the text `after`.
    fn edited(text: &str, after: &str, found: &str, replacement: &str, trace: Trace) -> String {
        let mut events = Events::default();
        parse_all(text, false, &mut events);
        let record = events.record(text, 0);
        let start = text.find(&[after, found].concat()).unwrap() + after.len();
        let edit = Edit {
            ply: 0,
            span: Span::new(start, start + found.len()),
            location: None,
            found: found.to_owned(),
            replacement: replacement.to_owned(),
        };
        let game = Game::named("international").unwrap();
        apply(
            record,
            MoveNumber::first_in(record, game, Side::White),
            &[edit],
            trace,
        )
    }

    #[test]
    fn a_mark_stays_glued_to_its_move_and_the_trace_follows_it() {
        let text = edited(
            "1. 32-82!? 19-23 *",
            "1. ",
            "32-82",
            "32-28",
            Trace::Comment,
        );
        assert_eq!(text, "1. 32-28!? {[%was 32-82]} 19-23 *");
    }

    #[test]
    fn a_move_less_shifts_the_numbers_after_it() {
        let text = "1. 32-28 32-28 2. 19-23 28x19 3. 14x23 *";
        let text = edited(text, "32-28 ", "32-28", "", Trace::Omit);
        assert_eq!(text, "1. 32-28 19-23 2. 28x19 14x23 *");
    }

    #[test]
    fn the_trace_of_a_set_up_stands_before_the_first_move() {
        let text = "[FEN \"W:W31:B1\"]\n1. 32-28 *";
        let text = edited(text, "\"", "W:W31:B1", "W:W32:B1", Trace::Comment);
        assert_eq!(text, "[FEN \"W:W32:B1\"]\n{[%was FEN W:W31:B1]} 1. 32-28 *");
    }
}
