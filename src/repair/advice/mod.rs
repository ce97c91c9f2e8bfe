//! Runs the search for slips at one fault, and turns its repairs into suggestions.

mod certainty;
mod edits;
mod wording;

use super::line::FaultyLine;
use super::move_text::MoveText;
use super::retrial::Retrial;
use super::search::{RecordedMove, Repair, Search, StartingSetup};
use super::slip::{self, Cost};
use crate::check::MoveNumber;
use crate::check::trail::{self, Trail};
use crate::diagnostic::words::quoted;
use crate::diagnostic::{Diagnostic, Related, Span, Suggestion};
use crate::games::{Engine, OptionsIn, Reading};
use crate::syntax::{EventKind, ParsedRecord, Score};
use std::cell::{Cell, OnceCell};

/// A line is searched only if the budget can play it this many times. Fewer tries aren't worth
/// the memory that a long line takes.
const FEWEST_TRIES: usize = 10;
const MOST_SUGGESTIONS: usize = 5;

/// A faulty record, and what holds for all of its faults.
pub(super) struct FaultyRecord<'a> {
    pub record: ParsedRecord<'a>,
    pub score: Option<Score>,
    pub may_be_sure: bool,
}

/// A faulty line, as the search for slips sees it.
struct Stretch<'a> {
    line: FaultyLine<'a>,
    recorded: Vec<RecordedMove>,
    /// The FEN from which the line descends.
    fen: Option<Span>,
}

impl FaultyRecord<'_> {
    pub fn advise<E: Engine>(&self, start: &E, fault: &mut Diagnostic, budget: &mut usize) {
        let record = self.record;
        let Some(index) = trail::turn_of(record, fault) else {
            return;
        };
        *budget = budget.saturating_sub(index / 4);
        if *budget == 0 {
            return;
        }
        let trail = Trail::to(record, index);
        let line = FaultyLine::new(record, start, &trail, index);
        if line.events.len() > *budget / FEWEST_TRIES {
            return;
        }
        // A mistyped move that follows another fault can't be judged yet.
        let Some(position) = line.position(start) else {
            return;
        };

        let (fen, starting_setup) = starting_setup(record, start, &trail, &line.events).unzip();
        let stretch = Stretch {
            recorded: recorded_moves(record, &line.events),
            line,
            fen,
        };
        let search = Search {
            start: position,
            starting_setup,
            recorded: &stretch.recorded,
            may_win: stretch.line.may_win(self.score),
            surplus: surplus(record, &stretch.line.events),
            notation: stretch.line.notation,
            budget: Cell::new(*budget),
        };
        let mut repairs = search.run();
        *budget = search.budget.get();
        stretch.charge_for_other_lines(&mut repairs, budget);

        let mut is_sure = self.may_be_sure && *budget > 0 && stretch.has_clear_best(&repairs);
        if is_sure {
            search.budget.set(*budget);
            let rivals = search.unrefuted_rivals(&repairs[0]);
            *budget = search.budget.get();
            is_sure = rivals.is_empty() && *budget > 0;
            if !rivals.is_empty() {
                let note = "too few moves follow to rule out other readings";
                fault.notes.push(note.to_owned());
                repairs.extend(rivals);
                repairs = search.distinct(repairs, MOST_SUGGESTIONS);
            }
        }
        let fits_other_rules = !fault.suggestions.is_empty();
        if fits_other_rules {
            let invents = |repair: &Repair| repair.changes.iter().any(|change| change.adds_move());
            let dearest = |repair: &Repair| match repair.has_stood() {
                true => slip::RULE_OVERLOOKED,
                false => slip::COMMON,
            };
            repairs.retain(|repair| repair.cost <= dearest(repair) && !invents(repair));
        }
        if stretch.is_started_by_the_other_side(&search.start) {
            repairs.retain(|repair| !certainty::adds_first_move(repair));
        }
        stretch.shortlist(&mut repairs);
        for repair in &mut repairs {
            search.correct_marks(repair);
        }
        let mut suggestions: Vec<_> = repairs
            .iter()
            .map(|repair| stretch.suggestion(repair))
            .collect();
        if let Some(best) = suggestions.first_mut() {
            best.certain = is_sure;
            if best.rest_legal && !fits_other_rules {
                fault
                    .related
                    .extend(stretch.earlier_slips(best, fault.span));
            }
        }
        fault.suggestions.extend(suggestions);
    }
}

impl Stretch<'_> {
    /// A set-up must fit all the lines that start from it, so each fault that a repair leaves in
    /// another line counts against that repair.
    fn charge_for_other_lines(&self, repairs: &mut [Repair], budget: &mut usize) {
        if !self.line.record.has_variations
            || repairs.len() < 2
            || !repairs.iter().any(Repair::is_in_setup)
        {
            return;
        }
        for repair in repairs.iter_mut() {
            let edits = self.suggestion(repair).edits;
            let retrial = Retrial::of(self.line.record, self.line.game, &edits, budget);
            // A repair that can't be judged stays a rival.
            repair.cost += retrial.map_or(0, |retrial| slip::COMMON * retrial.faults as Cost);
        }
        repairs.sort_by_key(|repair| repair.cost);
    }

    /// Whether the record opens with a move of the second player, in a game that lets either start.
    fn is_started_by_the_other_side<E: Engine>(&self, position: &E) -> bool {
        let (game, other) = (self.line.game, position.side().opponent());
        let first = || (self.recorded[0].turn).resolve(&position.with_side_to_move(other));
        game.options_in() == OptionsIn::RulesTag
            && !self.line.is_variation
            && position.clone().into() == game.start()
            && !matches!(first(), Reading::Illegal)
    }

    /// Keeps the few repairs that are worth showing.
    fn shortlist(&self, repairs: &mut Vec<Repair>) {
        // Where nothing follows to choose among all the legal moves, a far-fetched repair is noise.
        let is_idle_guess = |repair: &Repair| {
            repair
                .changes
                .iter()
                .any(|change| change.cost > slip::HOP && change.at + 1 == self.recorded.len())
        };
        if repairs
            .iter()
            .filter(|repair| is_idle_guess(repair))
            .count()
            > MOST_SUGGESTIONS
        {
            repairs.retain(|repair| repair.cost <= slip::COMMON || !is_idle_guess(repair));
        }
        // The reading in which the illegal moves stood is always shown.
        if let Some(rank) = repairs.iter().position(Repair::has_stood)
            && rank >= MOST_SUGGESTIONS
        {
            repairs.swap(rank, MOST_SUGGESTIONS - 1);
        }
        repairs.truncate(MOST_SUGGESTIONS);
    }

    /// The places before the fault that a suggestion would change.
    fn earlier_slips(&self, suggestion: &Suggestion, fault: Span) -> Vec<Related> {
        let mut places = Vec::new();
        for edit in &suggestion.edits {
            if edit.span.end >= fault.start || edit.found.is_empty() {
                continue;
            }
            let message = if self.fen == Some(edit.span) {
                "the slip may be in this set-up".to_owned()
            } else if edit.replacement.is_empty() {
                "the slip may be here, where a move is one too many".to_owned()
            } else {
                let meant = quoted(&edit.replacement);
                format!("the slip may be here: this is legal, but {meant} fits what follows")
            };
            places.push(Related {
                span: edit.span,
                location: None,
                message,
            });
        }
        places
    }
}

/// The last set-up before the moves at `events`: where its FEN is, and what the search needs of
/// it. A game's usual start is no slip, even where a FEN spells it out.
fn starting_setup<E: Engine>(
    record: ParsedRecord,
    start: &E,
    trail: &Trail,
    events: &[usize],
) -> Option<(Span, StartingSetup<E>)> {
    let before = &trail.steps[..trail.steps.iter().position(|&step| step == events[0])?];
    let last_setup =
        before
            .iter()
            .enumerate()
            .rev()
            .find_map(|(at, &step)| match record.events[step].kind {
                EventKind::Setup(fen) => Some((at, step, fen)),
                _ => None,
            });
    let (fen, position, steps_before, first_event) = match last_setup {
        Some((at, step, fen)) => (
            fen,
            start.game().position(fen.of(record.text)).ok()?,
            at + 1,
            step + 1,
        ),
        None => (record.tag("FEN")?.value, start.clone().into(), 0, 0),
    };
    if position == start.game().start() {
        return None;
    }
    let mut scratch = Vec::new();
    let mut turn = |index: usize| MoveText::new(&record.turn_text(index), &mut scratch);
    let lead = before[steps_before..]
        .iter()
        .map(|&step| turn(step))
        .collect();
    let is_own_line = record.turns_from(first_event).next() == Some(events[0]);
    let own_line = if is_own_line {
        Vec::new()
    } else {
        record.turns_from(first_event).map(turn).collect()
    };

    Some((
        fen,
        StartingSetup {
            position: E::from_position(position)?,
            fen: fen.of(record.text).to_owned(),
            lead,
            own_line,
        },
    ))
}

/// How many more moves stand between the first number and the last than those numbers count.
fn surplus(record: ParsedRecord, events: &[usize]) -> isize {
    let mut leads = events
        .iter()
        .zip(0..)
        .filter_map(|(&index, moves): (_, isize)| {
            MoveNumber::before(record, index)
                .map(|(number, _)| moves - number.half_moves() as isize)
        });
    leads
        .next()
        .zip(leads.last())
        .map_or(0, |(first, last)| last - first)
}

pub(super) fn recorded_moves(record: ParsedRecord, events: &[usize]) -> Vec<RecordedMove> {
    let mut scratch = Vec::new();
    let mut last_number = None;
    let original = |&index: &usize| {
        let number = MoveNumber::before(record, index).map(|(number, _)| number.number());
        let skips_a_number = number.is_some() && number == last_number.map(|last: u32| last + 2);
        last_number = number.or(last_number);
        let before = record.events[..index]
            .iter()
            .rev()
            .take(2)
            .find(|event| !matches!(event.kind, EventKind::Number { .. }));
        let stray = before
            .filter(|event| event.kind == EventKind::Stray)
            .map(|event| (event.span, event.span.of(record.text).to_owned()));
        RecordedMove {
            turn: MoveText::new(&record.turn_text(index), &mut scratch),
            skips_a_number,
            stray,
            variants: OnceCell::new(),
        }
    };
    events.iter().map(original).collect()
}
