//! The last tests of a repair that its own line singles out. It stays certain only if it helps the
//! whole record, leaves no room for a second slip in a FEN, and doesn't rest on a guessed game.

use super::apply::{self, Trace};
use super::fen_text::{self, Lists};
use super::retrial::{self, Retrial};
use super::{BUDGET, ReadAs};
use crate::check::Verdict;
use crate::diagnostic::{Diagnostic, Edit, Suggestion};
use crate::games::Game;
use crate::syntax::ParsedRecord;

/// A FEN has some hundreds of ways to get one digit wrong. No more than these may go unnoticed.
const MOST_UNNOTICED: usize = 3;

/// Takes the certainty from each repair that fails a test, and says why in a note.
pub(super) fn confirm(record: ParsedRecord, verdict: &mut Verdict) {
    let is_sure = |fault: &Diagnostic| fault.certain_suggestion().is_some();
    if !verdict.diagnostics.iter().any(is_sure) {
        return;
    }
    let rivals = rival_readings(record, verdict);
    let mut budget = 10 * BUDGET;
    for index in 0..verdict.diagnostics.len() {
        let doubt = verdict.diagnostics[index]
            .certain_suggestion()
            .and_then(|repair| doubt_of(repair, record, verdict, &rivals, &mut budget));
        if let Some(note) = doubt {
            let fault = &mut verdict.diagnostics[index];
            fault.suggestions[0].certain = false;
            fault.notes.push(note);
        }
    }
}

fn doubt_of(
    repair: &Suggestion,
    record: ParsedRecord,
    verdict: &Verdict,
    rivals: &[Verdict],
    budget: &mut usize,
) -> Option<String> {
    let game = verdict.game?;
    if let Some(rival) = rivals.iter().find(|rival| !makes(rival, repair)) {
        let other = rival.game?;
        return Some(format!(
            "the game is a guess, and as {} (`{}`) the record would not be mended in this way",
            other.title(),
            other.tag_line()
        ));
    }
    if !leaves_fewer_errors(repair, record, verdict, game) {
        return Some("the likeliest repair brings another fault to light".to_owned());
    }
    let hides_slip = |edit: &Edit| may_hide_second_slip(edit, record, game, budget);
    repair.edits.iter().any(hides_slip).then(|| {
        "the set-up may have a second slip, since the moves don't confirm enough of it".to_owned()
    })
}

fn errors(verdict: &Verdict) -> impl Iterator<Item = &Diagnostic> {
    verdict.diagnostics.iter().filter(|fault| fault.is_error())
}

/// The record with its repairs in each other game that fits it with as little mending.
fn rival_readings(record: ParsedRecord, verdict: &Verdict) -> Vec<Verdict> {
    let reading = |game: Game| {
        let mut rival = ReadAs::exactly(game).check(record);
        super::search_faults(record, &mut rival);
        rival
    };
    let rivals = verdict.rival_games(record).into_iter().map(reading);
    rivals
        .filter(|rival| mending_needed(rival) <= mending_needed(verdict))
        .collect()
}

/// How many faults no repair undoes, and how many edits the others take.
fn mending_needed(verdict: &Verdict) -> (usize, usize) {
    errors(verdict).fold((0, 0), |(left, edits), fault| {
        let mut repairs = fault.suggestions.iter();
        match repairs.find(|repair| repair.rest_legal && !repair.edits.is_empty()) {
            Some(best) => (left, edits + best.edits.len()),
            None => (left + 1, edits),
        }
    })
}

/// Whether the same repair is certain under this reading. Games differ in their mark for a capture.
fn makes(reading: &Verdict, repair: &Suggestion) -> bool {
    let change = |edit: &Edit| (edit.span, edit.replacement.replace(':', "x"));
    errors(reading)
        .filter_map(Diagnostic::certain_suggestion)
        .any(|other| {
            other
                .edits
                .iter()
                .map(change)
                .eq(repair.edits.iter().map(change))
        })
}

/// A repair of the main line that breaks a variation, or denies the result, may not be what was
/// meant.
fn leaves_fewer_errors(
    repair: &Suggestion,
    record: ParsedRecord,
    verdict: &Verdict,
    game: Game,
) -> bool {
    let first_number = apply::first_number(record, game, verdict);
    let text = apply::apply(record, first_number, &repair.edits, Trace::Omit);
    Retrial::of_text(&text, game).is_some_and(|retrial| retrial.errors() < errors(verdict).count())
}

/// Whoever got one square of a FEN wrong may have got another wrong. A repair would then make a
/// false position look sound, so the moves and the order of the lists must rule that out.
fn may_hide_second_slip(edit: &Edit, record: ParsedRecord, game: Game, budget: &mut usize) -> bool {
    if !retrial::is_fen(record, edit.span)
        || fen_text::has_same_squares(&edit.found, &edit.replacement)
    {
        return false;
    }
    let oddness = |fen: &str| Some((Lists::of(fen).disorder(), game.read_fen(fen).ok()?.1.len()));
    let mut errors_with = |fen: &str| {
        let edit = retrial::edit_of_setup(record, edit.span, fen);
        Retrial::of(record, game, &[edit], budget).map(|retrial| retrial.errors())
    };
    let (own_oddness, own_errors) = (oddness(&edit.replacement), errors_with(&edit.replacement));
    // A piece more or less may be one whose square is wrong twice over.
    let is_as_long = Lists::of(&edit.found).count() == Lists::of(&edit.replacement).count();
    let most = if is_as_long { MOST_UNNOTICED } else { 0 };
    let mut unnoticed = 0;
    for fen in fen_text::with_another_digit(&edit.replacement) {
        let oddness = oddness(&fen);
        if oddness.is_none() || oddness > own_oddness || errors_with(&fen) > own_errors {
            continue;
        }
        unnoticed += 1;
        if oddness < own_oddness || unnoticed > most {
            return true;
        }
    }
    false
}
