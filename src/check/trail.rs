//! The way from a record's start to one of its events. Only faults need it, so it is worked out
//! afterwards and the hot loop keeps no history.

use super::lookahead::{self, Budget};
use crate::diagnostic::Diagnostic;
use crate::games::{Engine, Game, Reading, Side};
use crate::syntax::{EventKind, ParsedRecord};

/// The turns and set-ups that lead to the event at which a walk through a record stands.
#[derive(Default)]
pub struct Trail {
    /// Their events' indexes.
    pub steps: Vec<usize>,
    setups: usize,
    open: Vec<Branch>,
    next: usize,
}

struct Branch {
    /// How many steps it shares with its parent line, and how many of those are set-ups.
    shared: usize,
    setups: usize,
    /// The parent's steps that it replaces.
    replaced: Vec<usize>,
}

impl Trail {
    /// The trail to the event at `index`, itself included.
    pub fn to(record: ParsedRecord, index: usize) -> Trail {
        let mut trail = Trail::default();
        trail.walk_to(record, index);
        trail
    }

    fn walk_to(&mut self, record: ParsedRecord, index: usize) {
        let is_turn = |step: &usize| record.events[*step].kind.is_turn();
        for (at, event) in record
            .events
            .iter()
            .enumerate()
            .take(index + 1)
            .skip(self.next)
        {
            match event.kind {
                EventKind::Move { .. } | EventKind::Mistyped => self.steps.push(at),
                EventKind::Setup(_) => {
                    self.steps.push(at);
                    self.setups += 1;
                }
                EventKind::Open => {
                    let own = self.line_start();
                    let shared = own + self.steps[own..].iter().rposition(is_turn).unwrap_or(0);
                    let replaced = self.steps.split_off(shared);
                    let setups = self.setups;
                    self.setups -= replaced.iter().filter(|step| !is_turn(step)).count();
                    self.open.push(Branch {
                        shared,
                        setups,
                        replaced,
                    });
                }
                EventKind::Close => {
                    if let Some(branch) = self.open.pop() {
                        self.steps.truncate(branch.shared);
                        self.steps.extend(branch.replaced);
                        self.setups = branch.setups;
                    }
                }
                _ => {}
            }
        }
        self.next = self.next.max(index + 1);
    }

    /// How many of the steps come before the innermost line.
    pub fn line_start(&self) -> usize {
        self.open.last().map_or(0, |branch| branch.shared)
    }

    pub fn plies(&self) -> usize {
        self.steps.len() - self.setups
    }

    pub fn is_main_line(&self) -> bool {
        self.open.is_empty()
    }
}

/// The index of the event that starts at an offset.
pub fn event_at(record: ParsedRecord, offset: u32) -> Option<usize> {
    let index = record
        .events
        .partition_point(|event| event.span.start < offset);
    let mut here = record.events[index..]
        .iter()
        .take_while(|event| event.span.start == offset);
    here.position(|event| !matches!(event.kind, EventKind::Close | EventKind::Bonus(_)))
        .map(|skipped| index + skipped)
}

/// Gives each diagnostic on a move its ply and its variation. They are in the order of the text.
pub(super) fn count_plies(record: ParsedRecord, diagnostics: &mut [Diagnostic]) {
    let mut trail = Trail::default();
    let mut moves_to_copy: usize = 100_000;
    for diagnostic in diagnostics {
        let Some(index) = event_at(record, diagnostic.span.start) else {
            continue;
        };
        if !record.events[index].kind.is_turn()
            || diagnostic.code == crate::diagnostic::Code::AssumedGame
        {
            continue;
        }
        trail.walk_to(record, index);
        diagnostic.ply = Some(trail.plies());
        if let Some(branch) = trail.open.first() {
            let steps = &trail.steps[branch.shared..];
            let steps = &steps[steps.len().saturating_sub(moves_to_copy.max(1))..];
            moves_to_copy = moves_to_copy.saturating_sub(steps.len());
            let turns = steps
                .iter()
                .filter(|&&step| record.events[step].kind.is_turn());
            diagnostic.variation = turns.map(|&step| record.turn_text(step)).collect();
        }
    }
}

/// Plays the turns and set-ups that lead to the event at `index`. `None` if one has a fault.
fn follow<E: Engine>(
    record: ParsedRecord,
    start: &E,
    index: usize,
    mut visit: impl FnMut(usize, &E, Option<E::Turn>),
) -> Option<E> {
    let mut position = start.clone();
    let mut budget = Budget::default();
    for step in Trail::to(record, index)
        .steps
        .into_iter()
        .filter(|&step| step != index)
    {
        if let EventKind::Setup(fen) = record.events[step].kind {
            position = E::from_position(position.set_up(fen.of(record.text)).ok()?.0)?;
            visit(step, &position, None);
            continue;
        }
        let turn = match position.resolve(record.written(step)?) {
            Reading::One(turn) => turn,
            Reading::Several(turns) => {
                lookahead::choose(record, step, &position, &turns, &mut budget)?
            }
            Reading::Illegal => return None,
        };
        visit(step, &position, Some(turn));
        position.apply(turn);
    }
    Some(position)
}

pub fn position_before<E: Engine>(record: ParsedRecord, start: &E, index: usize) -> Option<E> {
    follow(record, start, index, |_, _, _| {})
}

/// Each turn that was played before the event at `index`, since the last set-up: its event, the
/// position before it, and the move.
pub(super) fn history<E: Engine>(
    record: ParsedRecord,
    start: &E,
    index: usize,
) -> Vec<(usize, (E, E::Turn))> {
    let mut history = Vec::new();
    follow(record, start, index, |step, position, turn| match turn {
        Some(turn) => history.push((step, (position.clone(), turn))),
        None => history.clear(),
    });
    history
}

/// What people call a record's plies.
#[derive(Clone, Copy)]
pub struct MoveNames {
    /// Twice the first move's number, plus one if it is a reply.
    first: usize,
    first_mover: Side,
}

impl MoveNames {
    pub fn of(record: ParsedRecord, game: Game, to_move: Side) -> MoveNames {
        let written = match record
            .events
            .iter()
            .find(|event| !event.kind.is_remark())
            .map(|event| event.kind)
        {
            Some(EventKind::Number { value, .. }) if record.tag("FEN").is_some() => value as usize,
            _ => 1,
        };
        MoveNames {
            first: 2 * written + usize::from(to_move != game.first_mover()),
            first_mover: game.first_mover(),
        }
    }

    /// The ply's move number, and whether it is a reply.
    pub fn count(self, ply: usize) -> (u32, bool) {
        let half_moves = self.first + ply - 1;
        ((half_moves / 2) as u32, half_moves % 2 == 1)
    }

    /// Such as `Black's move 30`.
    pub fn name(self, ply: usize) -> String {
        let (number, reply) = self.count(ply);
        format!(
            "{}'s move {number}",
            if reply {
                self.first_mover.opponent()
            } else {
                self.first_mover
            }
        )
    }
}
