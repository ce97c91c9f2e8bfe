//! Rebuilding moves that are marked as unknown, or that the move numbers show to be missing.
//!
//! `line` finds the gaps, `search` tries every way through them, `legible` and `demand` narrow
//! that search, and `wording` makes the suggestions.

mod demand;
mod legible;
mod line;
mod search;
mod wording;

use super::advice::FaultyRecord;
use super::line::FaultyLine;
use crate::check::trail::{self, Trail};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Code, Diagnostic, Edit, Suggestion, SuggestionKind};
use crate::games::Engine;
use line::{Gaps, LONGEST_GAP, Layout, Slot};
use search::{Filling, Search};

/// The work that one record's gaps may take.
pub(super) const BUDGET: usize = 10_000_000;
/// A longer line would take the budget just to be laid out.
const LONGEST_LINE: usize = 2_000;
const MOST_SUGGESTIONS: usize = 5;
/// Numbers may be wrong, so each ply that only they show must be borne out by this many after it.
const WITNESSES_A_MISSING_PLY: usize = 2;
/// A slip beside a gap must be borne out by this many plies after both.
const WITNESSES_OF_A_SLIP: usize = 8;

/// If the fault's line has gaps, puts what fills them before the suggestions that it has so far.
pub(super) fn advise<E: Engine>(
    case: &FaultyRecord,
    start: &E,
    fault: &mut Diagnostic,
    budget: &mut usize,
) -> Option<()> {
    let record = case.record;
    let index = trail::turn_of(record, fault)?;
    *budget = budget.checked_sub(record.events.len())?;
    let line = FaultyLine::new(record, start, &Trail::to(record, index), index);
    let gaps = Gaps::of(line, E::DASHES)?;
    if gaps.line.events.len() > LONGEST_LINE {
        return None;
    }
    let mut search = Search {
        gaps: &gaps,
        // An unknown move that follows another fault is dealt with there.
        start: gaps.line.position(start)?,
        may_win: gaps.line.may_win(case.score),
        budget: *budget,
    };
    let fillings = find(&mut search, fault);
    *budget = search.budget;

    if search.is_spent() {
        let note = "the gap can be filled in too many ways to try them all";
        fault.notes.push(note.to_owned());
        doubt(&mut fault.suggestions);
    } else if fillings.len() > 1 {
        let positions = fillings.len();
        let note = format!("the later moves don't settle the gap: {positions} readings fit");
        fault.notes.push(note);
    }
    let best = fillings.first()?;
    let is_sure = case.may_be_sure && !search.is_spent() && fillings.len() == 1;
    report(&gaps, &fillings, fault);
    let has_rival = fault.suggestions.len() > 1;
    fault.suggestions[0].certain = is_sure && !has_rival && is_borne_out(&best.layout);
    Some(())
}

/// Where no number shows it, a move is known to be missing by the repair that puts one in.
pub(super) fn name_move_left_out(fault: &mut Diagnostic) {
    let is_left_out = fault.suggestions.first().is_some_and(|best| {
        let is_before_fault = |edit: &Edit| edit.found.is_empty() && Some(edit.ply) == fault.ply;
        best.rest_legal && matches!(&best.edits[..], [edit] if is_before_fault(edit))
    });
    // A variation that is out of turn from its start stands on the wrong move, and lacks none.
    let starts_variation = fault.variation.len() == 1;
    if fault.code == Code::WrongSide
        && is_left_out
        && !starts_variation
        && !fault.message.contains("missing")
    {
        fault.message = "a move is missing before this one".into();
    }
}

/// The fillings under the simplest reading of the line that has any.
fn find<E: Engine>(search: &mut Search<E>, fault: &mut Diagnostic) -> Vec<Filling<E>> {
    let gaps = search.gaps;
    let Some(layouts) = gaps.layouts() else {
        fault.notes.push(format!(
            "moves are missing or unknown in this line; gaps of up to {LONGEST_GAP} plies are rebuilt"
        ));
        if !fault.suggestions.first().is_some_and(is_one_slip) {
            doubt(&mut fault.suggestions);
        }
        return Vec::new();
    };
    let mut found = fill(search, &layouts);
    // The numbers may merely skip.
    if found.is_empty() && gaps.has_marks() && !gaps.skips.is_empty() {
        found = fill(search, std::slice::from_ref(&gaps.as_written));
    }
    if found.is_empty() && fault.certain_suggestion().is_none() {
        for turn in 0..gaps.line.events.len() {
            if gaps.as_written[turn].is_open() || search.is_spent() {
                continue;
            }
            let doubted: Vec<Layout> = layouts.iter().map(|slots| doubting(slots, turn)).collect();
            found.extend(fill(search, &doubted));
        }
    }
    found.sort_by_key(|filling| filling.oddities);
    // A writer who is loose with marks tells little by one more.
    if found.first().is_some_and(|best| best.oddities == 0) {
        found.retain(|filling| filling.oddities == 0);
    }
    found
}

/// One filling for each position that the layouts lead to.
fn fill<E: Engine>(search: &mut Search<E>, layouts: &[Layout]) -> Vec<Filling<E>> {
    let shared = layouts.iter().map(|layout| witnesses(layout)).min();
    let mut found: Vec<Filling<E>> = Vec::new();
    let mut places = std::collections::HashMap::new();
    for layout in layouts {
        for filling in search.fillings(layout, shared.unwrap_or(0)) {
            let place = *places
                .entry(filling.position.clone())
                .or_insert(found.len());
            let Some(known) = found.get_mut(place) else {
                found.push(filling);
                continue;
            };
            if filling.oddities < known.oddities {
                *known = filling;
            }
            known.has_other_orders = true;
        }
    }
    // The meanings of an ambiguous written move are no choice of ours.
    found.dedup_by(|one, other| one.moves == other.moves && one.layout == other.layout);
    found
}

fn doubting(layout: &[Slot], turn: usize) -> Layout {
    let doubt = |&slot: &Slot| match slot {
        Slot::Written(other) if other == turn => Slot::Doubted(turn),
        _ => slot,
    };
    layout.iter().map(doubt).collect()
}

/// How many written plies follow the last open one.
fn witnesses(layout: &[Slot]) -> usize {
    let from_end = layout.iter().rev();
    from_end.take_while(|slot| !slot.is_open()).count()
}

fn is_borne_out(layout: &[Slot]) -> bool {
    let missing = layout.iter().filter(|slot| slot.is_missing()).count();
    let after_first = layout.iter().skip_while(|slot| !slot.is_missing());
    let has_slip = layout.iter().any(|slot| matches!(slot, Slot::Doubted(_)));
    after_first.filter(|slot| !slot.is_open()).count() >= WITNESSES_A_MISSING_PLY * missing
        && (!has_slip || witnesses(layout) >= WITNESSES_OF_A_SLIP)
}

/// Whether a repair changes one move or set-up, and so takes the numbers to merely skip.
fn is_one_slip(repair: &Suggestion) -> bool {
    let is_respelling = matches!(&repair.edits[..], [edit]
        if !edit.found.is_empty() && !edit.replacement.is_empty() && !edit.replacement.contains(' '));
    repair.rest_legal && is_respelling
}

fn doubt(suggestions: &mut [Suggestion]) {
    for suggestion in suggestions {
        suggestion.certain = false;
    }
}

/// Puts the fillings first. Other games and rules stay as rivals, and so does one slip.
fn report<E>(gaps: &Gaps, fillings: &[Filling<E>], fault: &mut Diagnostic) {
    fault.suggestions.retain(|other| match other.kind {
        SuggestionKind::Rule | SuggestionKind::Game => true,
        _ => !gaps.has_marks() && is_one_slip(other),
    });
    doubt(&mut fault.suggestions);
    fault
        .related
        .retain(|place| !place.message.starts_with("the slip may be"));
    if fault.suggestions.is_empty()
        && !gaps.as_written[gaps.line.fault].is_open()
        && fillings[0].layout.contains(&Slot::Written(gaps.line.fault))
        && let Some(missing) = gaps.missing_in_words(&fillings[0].layout)
    {
        let failed = quoted(gaps.text(gaps.line.fault));
        let message = format!("{missing}, so {failed} can't be played");
        let cause = std::mem::replace(&mut fault.message, message.into());
        if fault.code != Code::WrongSide {
            fault.notes.insert(0, format!("as it stands, {cause}"));
        }
    }
    let shown = fillings.iter().take(MOST_SUGGESTIONS);
    fault
        .suggestions
        .splice(0..0, shown.map(|filling| gaps.suggestion(filling)));
}
