//! What a FEN that can't be read may be a slip for. The moves choose among the texts that can.

use super::fen_text::{self, Lists};
use super::line::legal_to_the_end;
use super::retrial::{self, Retrial};
use super::setup;
use super::slip::{self, Cost};
use crate::diagnostic::words::count;
use crate::diagnostic::{Span, Suggestion, SuggestionKind};
use crate::games::{Game, Position};
use crate::syntax::ParsedRecord;
use std::collections::HashSet;

/// More readings than this, none of which makes the record legal, are noise.
const MOST_SUGGESTIONS: usize = 5;
/// What reading one text counts for against the budget, in moves.
const READING_WORK: usize = 10;

struct Reading {
    fen: String,
    position: Position,
    cost: Cost,
    /// The slip is a common one. Enough rare ones make a position of any text.
    is_common: bool,
}

/// The likeliest repairs of the FEN at `span`. The first is certain if the moves single it out.
pub(super) fn suggestions(
    record: ParsedRecord,
    game: Game,
    span: Span,
    budget: &mut usize,
) -> Vec<Suggestion> {
    let written = span.of(record.text);
    let edit = |reading: &Reading| retrial::edit_of_setup(record, span, &reading.fen);
    let mut tried: Vec<(Reading, Retrial)> = Vec::new();
    for mut reading in readings(written, game, budget) {
        let Some(retrial) = Retrial::of(record, game, &[edit(&reading)], budget) else {
            return Vec::new();
        };
        reading.cost += retrial.cost();
        tried.push((reading, retrial));
    }
    // Where a second slip stops every reading, those that get furthest are the best there are.
    let furthest = tried.iter().map(|(_, retrial)| retrial.plies).max();
    tried.retain(|(_, retrial)| Some(retrial.plies) == furthest);
    tried.sort_by_key(|(reading, _)| reading.cost);
    let Some((best, retrial)) = tried.first() else {
        return Vec::new();
    };
    let plies = retrial::plies_after(record, span);
    if retrial.faults > 0 && tried.len() > MOST_SUGGESTIONS {
        return Vec::new();
    }
    let is_sure = retrial.faults == 0
        && best.is_common
        && plies >= setup::FEWEST_PLIES
        && !retrial.denies_result
        && slip::is_clear_best(tried.iter().map(|(reading, _)| reading.cost));
    let suggestion = |(rank, (reading, retrial)): (usize, &(Reading, Retrial))| {
        let outcome = match (retrial.faults, plies) {
            (0, 0) => "it is a position".to_owned(),
            (0, _) => legal_to_the_end(plies),
            (faults, _) => format!(
                "it is a position, but the record still has {}",
                count(faults, "fault")
            ),
        };
        Suggestion {
            reading: None,
            kind: SuggestionKind::Edit,
            message: format!(
                "{}, {outcome}",
                setup::retyped_in_words(written, &reading.fen)
            ),
            rest_legal: retrial.faults == 0,
            certain: is_sure && rank == 0,
            edits: vec![edit(reading)],
        }
    };
    let best_few = tried.iter().take(MOST_SUGGESTIONS);
    best_few.enumerate().map(suggestion).collect()
}

/// Each position that is one slip away, in its likeliest spelling.
fn readings(written: &str, game: Game, budget: &mut usize) -> Vec<Reading> {
    let mut readings = Vec::new();
    let mut read = |fen: String, cost: Cost| {
        *budget = budget.saturating_sub(READING_WORK);
        if *budget > 0
            && let Ok((position, warnings)) = game.read_fen(&fen)
        {
            let is_common = cost <= slip::COMMON;
            let cost = cost + Lists::of(&fen).disorder() + slip::ODD_SETUP * warnings.len() as Cost;
            readings.push(Reading {
                fen,
                position,
                cost,
                is_common,
            });
        }
    };
    let alphabet = fen_text::alphabet(game, written);
    fen_text::retypings(written, 0..written.len(), &alphabet, &mut read);
    for fen in fen_text::without_each_item(written) {
        read(fen, slip::PIECE_MISCOUNTED);
    }
    readings.sort_by_key(|reading| (reading.cost, reading.fen.len()));
    let mut seen = HashSet::new();
    readings.retain(|reading| seen.insert(reading.position.fen()));
    readings
}
