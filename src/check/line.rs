//! Playing through the lines of a record.

use super::header::{Header, Overrides};
use super::lookahead::{self, Budget};
use super::numbering::DueNumber;
use super::{MoveNumber, Played, Plays, trail};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::games::{Dashes, Engine, Game, Position, Reading, ambiguous, with_engine};
use crate::syntax::{EventKind, Form, ParsedRecord, WrittenMove};

/// Past this many diagnostics in one record, only the main line's fault is still explained.
const MOST_DIAGNOSTICS: usize = 500;

/// How far a record is legal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Probe {
    /// The main line's legal plies.
    pub plies: usize,
    /// The main line is legal to its end.
    pub legal: bool,
    /// So is every variation.
    pub wholly_legal: bool,
}

/// Tries a record as `game`, without asking why a move fails.
pub fn probe(header: Header, game: Game, overrides: &Overrides) -> Probe {
    let mut ignored = Vec::new();
    let start = header
        .with_rules(game, overrides)
        .ok()
        .and_then(|game| header.start(game, &mut ignored));
    let Some(start) = start else {
        return Probe::default();
    };
    with_engine!(start, engine => Replayer::new(header.record, engine, None, None).run(header).1)
}

#[inline]
pub(super) fn replay<E: Engine>(
    header: Header,
    start: &E,
    diagnostics: &mut Vec<Diagnostic>,
    plays: Option<&mut Plays>,
) -> (Position, Probe) {
    let (end, probe) = Replayer::new(header.record, start, Some(diagnostics), plays).run(header);
    (end.into(), probe)
}

/// The hot loop: plays on while there is nothing to say of a move or its number. Returns the plies.
#[inline(never)]
fn sprint<E: Engine>(
    record: ParsedRecord,
    index: &mut usize,
    position: &mut E,
    numbering: &mut DueNumber,
) -> usize {
    // Copies that nothing else can reach stay in registers.
    let (mut next, mut board, mut due, mut plies) = (*index, position.clone(), *numbering, 0);
    while let Some(event) = record.events.get(next) {
        let at = next
            + usize::from(
                matches!(event.kind, EventKind::Number { value, reply } if due.expects(MoveNumber::from_parts(value, reply))),
            );
        let Some(written) = record.events.get(at).and_then(|_| record.written(at)) else {
            break;
        };
        match board.resolve(written) {
            Reading::One(turn) if board.is_well_spelled(written, turn) => board.apply(turn),
            _ => break,
        }
        let has_bonus_next = matches!(record.events[at].kind, EventKind::Move { bonus: 1, .. });
        next = at + 1 + usize::from(has_bonus_next);
        plies += 1;
        due.advance();
    }
    (*index, *position, *numbering) = (next, board, due);
    plies
}

struct Replayer<'a, E> {
    record: ParsedRecord<'a>,
    start: &'a E,
    /// Without this, nothing is explained.
    diagnostics: Option<&'a mut Vec<Diagnostic>>,
    plays: Option<&'a mut Plays>,
    budget: Budget,
    faults: usize,
    depth: usize,
}

struct LineEnd<E> {
    position: E,
    plies: usize,
    legal: bool,
    /// The index of the event after the line.
    next: usize,
}

impl<'a, E: Engine> Replayer<'a, E> {
    fn new(
        record: ParsedRecord<'a>,
        start: &'a E,
        diagnostics: Option<&'a mut Vec<Diagnostic>>,
        plays: Option<&'a mut Plays>,
    ) -> Self {
        Replayer {
            record,
            start,
            diagnostics,
            plays,
            budget: Budget::default(),
            faults: 0,
            depth: 0,
        }
    }

    fn run(mut self, header: Header) -> (E, Probe) {
        let numbering = match header.fen {
            Some(_) if self.start.side() != self.start.game().first_mover() => DueNumber::ANY_TWO,
            Some(_) => DueNumber::ANY,
            None => DueNumber::START,
        };
        let end = self.line(0, self.start.clone(), numbering);
        (
            end.position,
            Probe {
                plies: end.plies,
                legal: end.legal,
                wholly_legal: self.faults == 0,
            },
        )
    }

    fn line(&mut self, mut index: usize, mut position: E, mut numbering: DueNumber) -> LineEnd<E> {
        let record = self.record;
        // A variation replaces the move before it, so it starts from here.
        let mut before = position.clone();
        let mut plies = 0;
        let needs_only_the_end = !record.has_variations && self.plays.is_none();
        loop {
            if needs_only_the_end {
                plies += sprint(record, &mut index, &mut position, &mut numbering);
            }
            let Some(event) = record.events.get(index) else {
                break;
            };
            match event.kind {
                EventKind::Move { .. } | EventKind::Mistyped => {
                    if record.has_variations {
                        before = position.clone();
                    }
                    if !self.turn(index, &mut position) {
                        let next = self.abandon(index, &position, numbering);
                        return LineEnd {
                            position,
                            plies,
                            legal: next.1,
                            next: next.0,
                        };
                    }
                    plies += 1;
                    numbering.advance();
                }
                EventKind::Number { value, reply } => {
                    let before_move = record
                        .events
                        .get(index + 1)
                        .is_some_and(|next| next.kind.is_turn());
                    if !(before_move && numbering.expects(MoveNumber::from_parts(value, reply))) {
                        self.odd_number(index, value, reply, &mut numbering);
                    }
                }
                EventKind::Open => {
                    index = self.variation(
                        index,
                        &before,
                        if plies > 0 {
                            numbering.before_last_move()
                        } else {
                            numbering
                        },
                    );
                    continue;
                }
                EventKind::Close => {
                    return LineEnd {
                        position,
                        plies,
                        legal: true,
                        next: index + 1,
                    };
                }
                EventKind::Setup(fen) => {
                    if !self.set_up(fen, &mut position) {
                        return LineEnd {
                            position,
                            plies,
                            legal: false,
                            next: self.end_of_line(index),
                        };
                    }
                    if plies == 0 {
                        before = position.clone();
                    }
                    numbering = DueNumber::ANY_TWO;
                }
                _ => {}
            }
            index += 1;
        }
        LineEnd {
            position,
            plies,
            legal: true,
            next: index,
        }
    }

    /// Plays the turn at an event. False if it is illegal.
    #[inline(always)]
    fn turn(&mut self, index: usize, position: &mut E) -> bool {
        let Some(written) = self.record.written(index) else {
            return false;
        };
        let turn = match position.resolve(written) {
            Reading::One(turn) => turn,
            Reading::Several(turns) => {
                match lookahead::choose(self.record, index, position, &turns, &mut self.budget) {
                    Some(turn) => turn,
                    None => return false,
                }
            }
            Reading::Illegal => return false,
        };
        if !position.is_well_spelled(written, turn) {
            self.remark(index, position, turn);
        }
        if self.plays.is_some() {
            self.keep(index, position, turn);
        }
        position.apply(turn);
        true
    }

    #[inline(never)]
    fn keep(&mut self, index: usize, position: &E, turn: E::Turn) {
        if let Some(plays) = &mut self.plays {
            let play = position.describe(turn, self.record.written(index));
            plays.push((
                index,
                Played {
                    play,
                    position: position.after(turn).into(),
                },
            ));
        }
    }

    #[cold]
    fn remark(&mut self, index: usize, position: &E, turn: E::Turn) {
        let (span, written) = (self.record.turn_span(index), self.record.written(index));
        if let (Some(diagnostics), Some(written)) = (self.room(), written) {
            diagnostics.extend(
                position
                    .remarks(written, turn)
                    .into_iter()
                    .map(|remark| remark.at(span)),
            );
        }
    }

    fn room(&mut self) -> Option<&mut Vec<Diagnostic>> {
        self.diagnostics
            .as_deref_mut()
            .filter(|diagnostics| diagnostics.len() < MOST_DIAGNOSTICS)
    }

    fn variation(&mut self, open: usize, position: &E, numbering: DueNumber) -> usize {
        self.depth += 1;
        let next = self.line(open + 1, position.clone(), numbering).next;
        self.depth -= 1;
        next
    }

    /// Ends a line at a turn that can't be played. The variations on that turn still can be.
    /// Returns the index after the line, and whether the line counts as legal after all.
    #[cold]
    fn abandon(&mut self, index: usize, position: &E, numbering: DueNumber) -> (usize, bool) {
        let record = self.record;
        let is_pass = |index| {
            record
                .written(index)
                .is_some_and(|written| written.main.spelling.form == Form::Pass)
        };
        let turns = || {
            record
                .rest_of_line(index)
                .filter(|&index| record.events[index].kind.is_turn())
        };
        if E::DASHES == Dashes::UnknownMove && turns().all(is_pass) {
            let span = record.events[index]
                .span
                .to(record.events[turns().last().unwrap_or(index)].span);
            let message = "these dashes stand for unknown moves, which are not plies";
            self.room().into_iter().for_each(|diagnostics| {
                diagnostics.push(Diagnostic::new(Code::UnknownMoves, span, message))
            });
            return (self.end_of_line(index), true);
        }
        self.faults += 1;
        if self.diagnostics.is_none() && self.depth == 0 {
            return (record.events.len(), false);
        }
        // The parser has reported a turn that it couldn't read.
        if let Some(written) = record.written(index).filter(|_| self.has_room_for_fault()) {
            let fault = self.explain(index, written, position);
            self.diagnostics
                .iter_mut()
                .for_each(|diagnostics| diagnostics.push(fault.clone()));
        }
        let mut next = index + 1;
        while let Some(event) = record
            .events
            .get(next)
            .filter(|event| !event.kind.is_turn() && event.kind != EventKind::Close)
        {
            next = if event.kind == EventKind::Open {
                self.variation(next, position, numbering)
            } else {
                next + 1
            };
        }
        (self.end_of_line(next), false)
    }

    fn has_room_for_fault(&self) -> bool {
        self.diagnostics.is_some() && (self.depth == 0 || self.faults <= MOST_DIAGNOSTICS / 5)
    }

    fn explain(&self, index: usize, written: WrittenMove, position: &E) -> Diagnostic {
        let record = self.record;
        let mut fault = match position.resolve(written) {
            Reading::Several(turns) => ambiguous(position, &record.turn_text(index), &turns),
            _ => position.why_not(written),
        };
        if fault.code == Code::RepeatJump {
            let (indexes, history): (Vec<_>, Vec<_>) = trail::history(record, self.start, index)
                .into_iter()
                .unzip();
            if let Some((earlier, message)) = position.blame(written, &history) {
                fault = fault.with_related(record.turn_span(indexes[earlier]), message);
            }
        }
        fault.at(record.turn_span(index))
    }

    /// The index after the `Close` of the line that `index` is in.
    fn end_of_line(&self, mut index: usize) -> usize {
        loop {
            match self.record.events.get(index).map(|event| event.kind) {
                None => return index,
                Some(EventKind::Close) => return index + 1,
                Some(EventKind::Open) => index = self.record.close_of(index) + 1,
                Some(_) => index += 1,
            }
        }
    }

    #[cold]
    fn set_up(&mut self, fen: Span, position: &mut E) -> bool {
        let (found, mut remarks) = match position.set_up(fen.of(self.record.text)) {
            Ok((found, warnings)) => (E::from_position(found), warnings),
            Err(fault) => (None, vec![*fault]),
        };
        self.faults += usize::from(found.is_none());
        remarks.iter_mut().for_each(|remark| remark.span = fen);
        if let Some(diagnostics) = self
            .diagnostics
            .as_deref_mut()
            .filter(|known| found.is_none() || known.len() < MOST_DIAGNOSTICS)
        {
            diagnostics.append(&mut remarks);
        }
        found.map(|found| *position = found).is_some()
    }

    #[cold]
    fn odd_number(&mut self, index: usize, value: u32, reply: bool, numbering: &mut DueNumber) {
        let record = self.record;
        let span = record.events[index].span;
        let next = record.events[index + 1..]
            .iter()
            .map(|event| event.kind)
            .find(|kind| !kind.is_remark());
        let warning = match next {
            // `1. ...` stands for the first player's move, and may stand alone.
            None | Some(EventKind::End(_) | EventKind::Close | EventKind::Number { .. })
                if reply =>
            {
                None
            }
            None | Some(EventKind::End(_) | EventKind::Close | EventKind::Number { .. }) => {
                Some((Code::LoneNumber, "no move follows this number".to_owned()))
            }
            _ => numbering
                .adopt(MoveNumber::from_parts(value, reply))
                .map(|due| {
                    (
                        Code::MoveNumber,
                        format!("the move here is `{due}` by count, not {value}"),
                    )
                }),
        };
        if let (Some((code, message)), Some(diagnostics)) = (warning, self.room()) {
            diagnostics.push(Diagnostic::new(code, span, message));
        }
    }
}
