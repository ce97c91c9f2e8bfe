//! What was meant: the likeliest small change under which the rest of a line is legal.
//!
//! `slip` and `setup` list what a written move or set-up may be a slip for, `search` tries those
//! against the rest of the line, `advice` puts the best into words and edits, and `apply` makes the
//! edits. `gap` rebuilds unknown and missing moves, `unreadable` mends a FEN that is no position,
//! and `result` a result that the board denies. `confirm` decides which repairs stay certain, and
//! `mending` judges the text after each. `misfit` tells when a whole file fails for a reason that
//! is no slip.

mod advice;
mod apply;
mod confirm;
mod fen_text;
mod game;
mod gap;
mod line;
mod mending;
mod misfit;
mod move_text;
mod read_as;
mod readings;
mod result;
mod retrial;
mod search;
mod setup;
mod slip;
mod unreadable;

pub use apply::Trace;
pub use game::guess_game;
pub use mending::Mending;
pub use misfit::{Cause, Misfit, fails};
pub use read_as::{ReadAs, replay_as};

use crate::check::Verdict;
use crate::diagnostic::{Code, Diagnostic};
use crate::games::with_engine;
use crate::syntax::{EventKind, ParsedRecord};

/// What follows an illegal move in the comment before the set-up that stands for it.
pub const STOOD: &str = " was played, and stood.";
/// How many moves may be tried for one record. It is work, not time, so every machine agrees.
const BUDGET: usize = 1_500_000;
/// How many of a record's faults get suggestions.
const MOST_FAULTS: usize = 32;

/// Adds suggestions to a record's faults.
#[cold]
pub fn suggest(record: ParsedRecord, verdict: &mut Verdict) {
    search_faults(record, verdict);
    confirm::confirm(record, verdict);
}

/// Adds the suggestions, each judged by its own line and in the verdict's game alone.
fn search_faults(record: ParsedRecord, verdict: &mut Verdict) {
    let mut other_readings = readings::that_fit(record, verdict);
    // A record that is whole under other rules may be no slip at all.
    let may_be_sure = other_readings.is_empty() && !record.broken;
    let mut unlikely_games = readings::take_far_fetched(&mut other_readings, record, verdict);
    let mut result_repair = result::suggestion(record, verdict);
    let (mut budget, mut gap_budget) = (BUDGET, gap::BUDGET);
    let is_about_play = |fault: &&mut Diagnostic| {
        fault.is_error() && !matches!(fault.code, Code::Unclosed | Code::Limit | Code::CutOff)
    };
    for fault in verdict
        .diagnostics
        .iter_mut()
        .filter(is_about_play)
        .take(MOST_FAULTS)
    {
        if fault.code == Code::WrongResult {
            fault.suggestions.extend(result_repair.take());
            continue;
        }
        fault.suggestions = std::mem::take(&mut other_readings);
        if let (Code::BadFen, Some(game)) = (fault.code, verdict.game) {
            for mut repair in unreadable::suggestions(record, game, fault.span, &mut budget) {
                repair.certain &= may_be_sure;
                fault.suggestions.push(repair);
            }
        } else if let Some(start) = &verdict.start {
            let case = advice::FaultyRecord {
                record,
                score: verdict.ending.score,
                may_be_sure,
            };
            with_engine!(start, engine => {
                case.advise(engine, fault, &mut budget);
                gap::advise(&case, engine, fault, &mut gap_budget);
            });
            gap::name_move_left_out(fault);
        }
        fault.suggestions.append(&mut unlikely_games);
    }
}

/// Says so if a record that follows another may be only that one's end, cut off by an early result.
#[cold]
pub fn note_stray_tail(record: ParsedRecord, diagnostics: &mut [Diagnostic]) {
    const FEWEST_WITNESSES: usize = 3;
    let first = record.first_event().map(|event| event.kind);
    let has_head =
        !record.tags.is_empty() || matches!(first, Some(EventKind::Number { value: 1, .. }));
    let is_at_start =
        |fault: &&mut Diagnostic| !has_head && fault.is_error() && fault.ply == Some(1);
    let Some(fault) = diagnostics.iter_mut().find(is_at_start) else {
        return;
    };
    let note =
        "moves after a result are read as a new record; these may be the end of the one before";
    fault.notes.push(note.to_owned());
    if record.turn_count() < FEWEST_WITNESSES {
        fault.suggestions.clear();
    }
}
