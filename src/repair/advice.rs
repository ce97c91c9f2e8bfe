//! From a fault to the search's question, and from its answers to words and edits.

use super::search::{Change, Origin, Repair, Rival, Search, Source};
use super::slip;
use super::turn::Turn;
use crate::check::MoveNumber;
use crate::check::trail::{self, Trail};
use crate::diagnostic::words::{count, list, quoted};
use crate::diagnostic::{Diagnostic, Edit, Related, Span, Suggestion, SuggestionKind};
use crate::games::{Dashes, Engine, Notation, Position, Side};
use crate::syntax::{EventKind, ParsedRecord, Score, command};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

const MOST_SUGGESTIONS: usize = 5;
/// How much of the likelihood the best repair must hold for `fix` to make it unasked.
const SURE: f64 = 0.85;
/// A rare kind of slip must be borne out by this many legal plies after it.
const PROOF: usize = 8;
/// A move that is put in or taken out must be borne out by this many plies after the fault.
const FEWEST_WITNESSES: usize = 2;
/// A line shorter than this fits too many positions to tell which one was meant.
const FEWEST_PLIES_FOR_SETUP: usize = 4;
const MOST_SURE_SLIPS: usize = 4;

pub(super) struct Case<'a> {
    pub record: ParsedRecord<'a>,
    pub score: Option<Score>,
    pub may_be_sure: bool,
}

/// The stretch of a line in which a slip may lie and which bears witness: from the line's start or
/// last set-up, to its end or next set-up.
struct Stretch<'a> {
    record: ParsedRecord<'a>,
    /// The event of each move.
    events: Vec<usize>,
    sources: Vec<Source>,
    first_ply: usize,
    /// The index of the move that failed.
    fault: usize,
    is_variation: bool,
    first_number: MoveNumber,
    first_mover: crate::games::Side,
    notation: Notation,
    /// The FEN from which the stretch descends, and how many plies come before it.
    fen: Option<(Span, usize)>,
}

impl Case<'_> {
    pub fn advise<E: Engine>(&self, start: &E, fault: &mut Diagnostic, budget: &mut usize) {
        let record = self.record;
        let Some(index) = trail::event_at(record, fault.span.start)
            .filter(|&index| record.events[index].kind.is_turn())
        else {
            return;
        };
        *budget = budget.saturating_sub(index / 4);
        if *budget == 0 {
            return;
        }
        let trail = Trail::to(record, index);
        let is_turn = |step: &usize| record.events[*step].kind.is_turn();
        let own = &trail.steps[trail.line_start()..];
        let mut events = own[own
            .iter()
            .rposition(|step| !is_turn(step))
            .map_or(0, |setup| setup + 1)..]
            .to_vec();
        // A mistyped move that follows another fault can't be judged yet.
        let Some(position) = trail::position_before(record, start, index)
            .and(trail::position_before(record, start, events[0]))
        else {
            return;
        };
        let (fault_at, first_ply) = (events.len() - 1, trail.plies() + 1 - events.len());
        let is_setup = |step: &usize| matches!(record.events[*step].kind, EventKind::Setup(_));
        events.extend(record.turns_from(index + 1));
        let is_pass = |step: &usize| {
            record
                .written(*step)
                .is_some_and(|written| written.main.squares.is_empty())
        };
        while E::DASHES == Dashes::UnknownMove
            && events.len() > fault_at + 1
            && events.last().is_some_and(is_pass)
        {
            events.pop();
        }
        // Too few repairs of a line this long could be tried to be worth its memory.
        if events.len() > *budget / 10 {
            return;
        }

        let game = start.game();
        let first_number = MoveNumber::first_in(record, game, start.side());
        let notation = record.first_square().map_or(game.notation(), Notation::of);
        let (fen, origin) = origin(record, start, &trail, &events).unzip();
        let stretch = Stretch {
            record,
            sources: sources(record, &events),
            events,
            first_ply,
            fault: fault_at,
            is_variation: !trail.is_main_line(),
            first_number,
            first_mover: game.first_mover(),
            notation,
            fen,
        };
        let ends_game =
            trail.is_main_line() && !record.rest_of_line(index).any(|step| is_setup(&step));
        let result = self.score.filter(|score| {
            ends_game && !matches!(score, Score::Unfinished | Score::DoubleForfeit)
        });
        let search = Search {
            start: position,
            origin,
            sources: &stretch.sources,
            may_win: [Side::White, Side::Black]
                .map(|side| result.is_none_or(|score| game.winner_by(score) == Some(side))),
            surplus: surplus(record, &stretch.events),
            notation,
            budget: Cell::new(*budget),
        };
        let mut repairs = search.run();
        *budget = search.budget.get();

        let is_sure = self.may_be_sure && !search.is_spent() && stretch.has_clear_best(&repairs);
        // Where another game fits, or nothing follows to choose among all the legal moves, a far-fetched repair is noise.
        let is_idle_guess = |repair: &Repair| {
            repair
                .changes
                .iter()
                .any(|change| change.cost > slip::HOP && change.at + 1 == stretch.sources.len())
        };
        let has_many = repairs
            .iter()
            .filter(|repair| is_idle_guess(repair))
            .count()
            > MOST_SUGGESTIONS;
        repairs.retain(|repair| {
            repair.cost <= slip::COMMON
                || fault.suggestions.is_empty() && !(has_many && is_idle_guess(repair))
        });
        // The one reading that changes no move or piece is never crowded out.
        if let Some(rank) = repairs
            .iter()
            .position(Repair::has_stood)
            .filter(|&rank| rank >= MOST_SUGGESTIONS)
        {
            repairs.swap(rank, MOST_SUGGESTIONS - 1);
        }
        let suggestions = repairs.iter().take(MOST_SUGGESTIONS).enumerate();
        let suggestions: Vec<_> = suggestions
            .map(|(rank, repair)| stretch.suggestion(repair, is_sure && rank == 0))
            .collect();
        let best = suggestions
            .first()
            .filter(|best| best.rest_legal && fault.suggestions.is_empty());
        for edit in best
            .into_iter()
            .flat_map(|best| &best.edits)
            .filter(|edit| edit.span.end < fault.span.start && !edit.found.is_empty())
        {
            let message = match edit.replacement.as_str() {
                _ if fen.is_some_and(|(span, _)| span == edit.span) => {
                    "the slip may be in this set-up".to_owned()
                }
                "" => "the slip may be here, where a move is one too many".to_owned(),
                meant => format!(
                    "the slip may be here: this is legal, but {} fits what follows",
                    quoted(meant)
                ),
            };
            fault.related.push(Related {
                span: edit.span,
                location: None,
                message,
            });
        }
        fault.suggestions.extend(suggestions);
    }
}

/// The last set-up before the moves at `events`: its FEN and the plies before it, and what the
/// search needs of it. A game's usual start is no slip, even where a FEN spells it out.
fn origin<E: Engine>(
    record: ParsedRecord,
    start: &E,
    trail: &Trail,
    events: &[usize],
) -> Option<((Span, usize), Origin<E>)> {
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
    let mut turn = |index: usize| Turn::new(&record.turn_text(index), &mut scratch);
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
    let plies = before[..steps_before]
        .iter()
        .filter(|&&step| record.events[step].kind.is_turn())
        .count();
    Some((
        (fen, plies),
        Origin {
            position: E::from_position(position)?,
            lead,
            own_line,
        },
    ))
}

fn number_before(record: ParsedRecord, index: usize) -> Option<(u32, bool, Span)> {
    let event = record.events[..index]
        .iter()
        .rfind(|event| !event.kind.is_remark())?;
    if let EventKind::Number { value, reply } = event.kind {
        Some((value, reply, event.span))
    } else {
        None
    }
}

/// How many more moves stand between the first number and the last than those numbers count.
fn surplus(record: ParsedRecord, events: &[usize]) -> isize {
    let mut leads = events
        .iter()
        .zip(0..)
        .filter_map(|(&index, moves): (_, isize)| {
            number_before(record, index)
                .map(|(value, reply, _)| moves - 2 * value as isize - isize::from(reply))
        });
    leads
        .next()
        .zip(leads.last())
        .map_or(0, |(first, last)| last - first)
}

pub(super) fn sources(record: ParsedRecord, events: &[usize]) -> Vec<Source> {
    let mut scratch = Vec::new();
    let mut last_number = None;
    let source = |&index: &usize| {
        let number = number_before(record, index).map(|(value, ..)| value);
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
        Source {
            turn: Turn::new(&record.turn_text(index), &mut scratch),
            skips_a_number,
            stray,
            variants: OnceCell::new(),
        }
    };
    events.iter().map(source).collect()
}

impl Stretch<'_> {
    fn has_clear_best(&self, repairs: &[Repair]) -> bool {
        let Some(best) = repairs.first().filter(|best| best.remaining == 0) else {
            return false;
        };
        let odds: f64 = repairs
            .iter()
            .map(|repair| (-f64::from(repair.cost - best.cost) / 10.0).exp())
            .sum();
        match best.rival.as_deref() {
            Some(Rival::Setup { slip, .. }) => {
                let fewest_plies = if slip.cost() <= slip::COMMON {
                    FEWEST_PLIES_FOR_SETUP
                } else {
                    PROOF
                };
                return odds * SURE <= 1.0 && self.sources.len() >= fewest_plies;
            }
            // Only a person can know what was played.
            Some(Rival::Stood(_)) => return false,
            None => {}
        }
        let is_borne_out = |change: &Change| {
            (change.cost <= slip::COMMON || self.sources.len() - change.at > PROOF)
                && (!self.adds_or_drops_move(change)
                    || self.witnesses(best, change) >= FEWEST_WITNESSES)
        };
        // Where hardly a move is right, the record may be something else altogether.
        let sound_moves =
            self.first_ply - 1 + self.sources.len().saturating_sub(best.changes.len());
        let is_mostly_sound = sound_moves >= 5 * best.changes.len() - 3;
        // Enough changes, or free enough ones, can make any record legal.
        let freest = if best.changes.len() == 1 {
            slip::OTHER_SQUARE
        } else {
            slip::HOP
        };
        let rewrites = |change: &Rc<Change>| {
            change.cost > freest && change.removed > 0 && !self.adds_bonus(change)
        };
        let is_modest = best.changes.len() <= MOST_SURE_SLIPS && !best.changes.iter().any(rewrites);
        // A slip in the set-up is only ever tried alone, so it may hide behind any one of several changes.
        let has_met_its_rivals = self.fen.is_none() || best.changes.len() == 1;
        odds * SURE <= 1.0
            && has_met_its_rivals
            && is_mostly_sound
            && is_modest
            && !self.lengthens_variation_start(best)
            && !best
                .changes
                .iter()
                .any(|change| self.swaps_annotated_move(change))
            && best.changes.iter().all(|change| is_borne_out(change))
    }

    fn adds_or_drops_move(&self, change: &Change) -> bool {
        let adds_turn = change.removed == 0 && !change.replaces_stray;
        let has_bonus = |turn: &Turn| {
            turn.written()
                .is_some_and(|written| written.bonus.is_some())
        };
        let old = &self.sources[change.at].turn;
        let changes_bonus = change.removed == 1
            && matches!(&change.inserted[..], [new] if old.written().is_some() && has_bonus(old) != has_bonus(new));
        adds_turn || change.inserted.is_empty() || changes_bonus
    }

    /// How many moves follow both a change and the fault, and are legal as they are written.
    fn witnesses(&self, repair: &Repair, change: &Change) -> usize {
        let first = (change.at + change.removed.max(1)).max(self.fault + 1);
        let is_changed = |at: &usize| {
            repair
                .changes
                .iter()
                .any(|other| (other.at..other.at + other.removed).contains(at))
        };
        (first..self.sources.len())
            .filter(|at| !is_changed(at))
            .count()
    }

    fn adds_bonus(&self, change: &Change) -> bool {
        let (old, new) = (
            self.sources[change.at].turn.squares(),
            change.inserted.first(),
        );
        change.removed == 1
            && new.is_some_and(|new| new.text.contains('+') && new.squares().starts_with(old))
    }

    /// Only a person can tell whether a remark belongs to the move or to its place. A clock stays.
    fn swaps_annotated_move(&self, change: &Change) -> bool {
        let is_annotated = |at: usize| {
            let after = self.record.events[self.events[at] + 1..].iter();
            let mut own = after.take_while(|event| {
                !event.kind.is_turn() && !matches!(event.kind, EventKind::Close | EventKind::End(_))
            });
            own.any(|&event| match event.kind {
                kind if kind.is_remark() => !command::keep(self.record.remark_text(event), true)
                    .trim()
                    .is_empty(),
                kind => matches!(
                    kind,
                    EventKind::Strength | EventKind::Nag(_) | EventKind::Open
                ),
            })
        };
        let is_swap = change.removed > 1 && change.removed == change.inserted.len();
        is_swap
            && [change.at, change.at + change.removed - 1]
                .into_iter()
                .any(is_annotated)
    }

    /// A variation that is out of turn from its start stands on the wrong move, and lacks none.
    fn lengthens_variation_start(&self, repair: &Repair) -> bool {
        self.is_variation && repair.changes[0].at == 0 && repair.changes[0].removed == 0
    }

    fn suggestion(&self, repair: &Repair, certain: bool) -> Suggestion {
        let (changes, edits, unchanged_from) = match repair.rival.as_deref() {
            Some(Rival::Setup { slip, meant, .. }) => {
                let edit = self.fen.map(|(span, ply)| {
                    let fen = slip.undone_in(span.of(self.record.text), meant, self.notation);
                    Edit {
                        ply,
                        ..self.edit(0, span, fen)
                    }
                });
                (
                    slip.in_words(meant.game(), self.notation),
                    edit.into_iter().collect(),
                    0,
                )
            }
            Some(Rival::Stood(moves)) => {
                let edits = moves
                    .iter()
                    .map(|(at, after)| self.setup_for(*at, after))
                    .collect::<Option<_>>();
                (
                    self.stood_in_words(moves),
                    edits.unwrap_or_default(),
                    moves.last().map_or(0, |(at, _)| at + 1),
                )
            }
            None => (
                list(
                    repair.changes.iter().map(|change| self.in_words(change)),
                    "and",
                ),
                repair
                    .changes
                    .iter()
                    .flat_map(|change| self.edits(change))
                    .collect(),
                repair
                    .changes
                    .last()
                    .map_or(0, |last| last.at + last.removed),
            ),
        };
        let after = (self.sources.len() - repair.remaining).saturating_sub(unchanged_from);
        let outcome = match (repair.remaining, after) {
            (0, 0) => "the line is legal".to_owned(),
            (0, 1) => "the ply after it is legal".to_owned(),
            (0, _) => format!("all {after} plies after it are legal"),
            _ => format!(
                "the line goes on for {} before another fault",
                count(after, "ply")
            ),
        };
        Suggestion {
            kind: if repair.has_stood() {
                SuggestionKind::Stood
            } else {
                SuggestionKind::Edit
            },
            message: format!("{changes}, {outcome}"),
            rest_legal: repair.remaining == 0,
            certain,
            edits,
        }
    }

    fn stood_in_words(&self, moves: &[(usize, Position)]) -> String {
        let played = list(
            moves
                .iter()
                .map(|(at, _)| quoted(&self.sources[*at].turn.text)),
            "and",
        );
        match moves {
            [(_, after)] => {
                let fen = after.fen_in(self.notation);
                format!("if {played} missed a capture and stood: with `/FEN \"{fen}\"/` for it")
            }
            _ => format!("if {played} missed captures and stood: with a `/FEN \"...\"/` for each"),
        }
    }

    /// PDN's way to record an illegal move that stood: the move in a comment, then the position
    /// after it. `None` if a glyph or a variation would pass to the move before.
    fn setup_for(&self, at: usize, after: &Position) -> Option<Edit> {
        let (record, index) = (self.record, self.events[at]);
        let mut span = record.turn_span(index);
        let mut played = self.sources[at].turn.text.to_string();
        for event in record.events[index + 1..]
            .iter()
            .take_while(|event| !event.kind.is_turn())
        {
            match event.kind {
                EventKind::Strength if event.span.start == span.end => {
                    span = span.to(event.span);
                    played += event.span.of(record.text);
                }
                EventKind::Strength | EventKind::Nag(_) | EventKind::Open => return None,
                EventKind::Close => break,
                _ => {}
            }
        }
        let fen = after.fen_in(self.notation);
        Some(self.edit(
            at,
            span,
            format!("{{{played} was played, and stood.}} /FEN \"{fen}\"/"),
        ))
    }

    fn in_words(&self, change: &Change) -> String {
        let old = &self.sources[change.at..change.at + change.removed];
        let found = quoted(
            &old.iter()
                .map(|source| source.turn.text.as_str())
                .collect::<Vec<_>>()
                .join(" "),
        );
        let meant = quoted(&text_of(change));
        let is_here = change.at == self.fault;
        let place = if is_here {
            "here".to_owned()
        } else {
            format!(
                "at {}",
                self.first_number
                    .at_ply(self.first_ply + change.at)
                    .in_words(self.first_mover)
            )
        };
        match (old, &change.inserted[..]) {
            ([], _) if change.replaces_stray => {
                format!(
                    "with {meant} for the stray text before {}",
                    quoted(&self.sources[change.at].turn.text)
                )
            }
            ([], _) => format!(
                "with {meant} put in before {}",
                quoted(&self.sources[change.at].turn.text)
            ),
            (_, []) => format!("without {found} {place}"),
            ([_], _) if is_here => format!("with {meant} here"),
            ([one, .., other], [_, _, ..]) => {
                format!(
                    "with {} and {} swapped",
                    quoted(&one.turn.text),
                    quoted(&other.turn.text)
                )
            }
            _ => format!("with {meant} for {found} {place}"),
        }
    }

    fn edit(&self, at: usize, span: Span, replacement: String) -> Edit {
        Edit {
            ply: self.first_ply + at,
            span,
            location: None,
            found: span.of(self.record.text).to_owned(),
            replacement,
        }
    }

    fn edits(&self, change: &Change) -> Vec<Edit> {
        let record = self.record;
        let at = change.at;
        if let Some((span, _)) = self.sources[at]
            .stray
            .as_ref()
            .filter(|_| change.replaces_stray)
        {
            return vec![self.edit(at, *span, text_of(change))];
        }
        if change.removed == 0 {
            let is_due_here = change.inserted.len() == 1
                && !self.first_number.at_ply(self.first_ply + at).is_reply();
            let next = number_before(record, self.events[at])
                .filter(|_| !is_due_here)
                .map_or(record.turn_span(self.events[at]), |(.., span)| span);
            let next = self.variation_numbered_as(at).unwrap_or(next);
            return vec![self.edit(
                at,
                Span {
                    end: next.start,
                    ..next
                },
                text_of(change) + " ",
            )];
        }
        let is_joined = change.removed == 2
            && change.inserted.len() == 1
            && self.events[at + 1] == self.events[at] + 1;
        if is_joined {
            return vec![
                self.edit(
                    at,
                    record
                        .turn_span(self.events[at])
                        .to(record.turn_span(self.events[at + 1])),
                    text_of(change),
                ),
            ];
        }
        let meant = |offset: usize| match change.removed {
            1 => text_of(change),
            _ => change
                .inserted
                .get(offset)
                .map(|turn| turn.text.to_string())
                .unwrap_or_default(),
        };
        let changed = (0..change.removed)
            .filter(|&offset| meant(offset) != self.sources[at + offset].turn.text);
        changed
            .flat_map(|offset| self.respell(at + offset, meant(offset)))
            .collect()
    }

    /// The `(` of a variation whose number says that it belongs to a move left out before this one.
    fn variation_numbered_as(&self, at: usize) -> Option<Span> {
        let due = self.first_number.at_ply(self.first_ply + at);
        let (value, reply) = (due.number(), due.is_reply());
        let between = &self.record.events[self.events[at.checked_sub(1)?]..self.events[at]];
        let open = between
            .iter()
            .position(|event| event.kind == EventKind::Open)?;
        (between.get(open + 1)?.kind == EventKind::Number { value, reply })
            .then_some(between[open].span)
    }

    /// A comment between a move and its bonus stays where it is.
    fn respell(&self, at: usize, meant: String) -> Vec<Edit> {
        let (record, index) = (self.record, self.events[at]);
        let EventKind::Move {
            bonus: bonus @ 2.., ..
        } = record.events[index].kind
        else {
            return vec![self.edit(at, record.turn_span(index), meant)];
        };
        let (main, bonus_text) = meant.split_at(meant.find('+').unwrap_or(meant.len()));
        let bonus = index + usize::from(bonus);
        let has_plus = record.events[bonus].span.of(record.text).starts_with('+');
        let legs = [
            (index, main),
            (
                bonus,
                if has_plus {
                    bonus_text
                } else {
                    bonus_text.trim_start_matches('+')
                },
            ),
        ];
        let edits = legs
            .into_iter()
            .map(|(event, text)| self.edit(at, record.events[event].span, text.to_owned()));
        edits
            .filter(|edit| edit.found.split_whitespace().collect::<String>() != edit.replacement)
            .collect()
    }
}

fn text_of(change: &Change) -> String {
    change
        .inserted
        .iter()
        .map(|turn| turn.text.as_str())
        .collect::<Vec<_>>()
        .join(" ")
}
