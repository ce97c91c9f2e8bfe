//! The way from a record's start to one of its events. Only faults need it, so it is worked out
//! afterwards and the hot loop keeps no history.

use crate::diagnostic::{Code, Diagnostic, MovePath};
use crate::syntax::{Event, EventKind, ParsedRecord};

/// How many moves all of one record's diagnostics may quote, so that memory stays bounded.
const MOST_MOVES_COPIED: usize = 100_000;

/// The turns and set-ups that lead to the event at which a walk through a record stands.
#[derive(Default)]
pub struct Trail {
    /// Their events' indexes.
    pub steps: Vec<usize>,
    setups: usize,
    open: Vec<Branch>,
    next: usize,
    line: LineSoFar,
}

/// How much of a line has been passed.
#[derive(Clone, Copy, Default)]
struct LineSoFar {
    turns: usize,
    /// The variations on its last turn. Those before its first turn belong to that turn.
    variations: usize,
    /// The variations that wait for its next turn.
    early_variations: usize,
    /// It has a set-up or a comment, so the tree keeps it even if it has no turn.
    has_notes: bool,
}

struct Branch {
    parent: LineSoFar,
    /// It replaces its parent's next turn.
    is_early: bool,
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

    /// Goes on to the event at `index`, itself included.
    pub fn walk_to(&mut self, record: ParsedRecord, index: usize) {
        let is_turn = |step: &usize| record.events[*step].kind.is_turn();
        for (at, event) in record
            .events
            .iter()
            .enumerate()
            .take(index + 1)
            .skip(self.next)
        {
            match event.kind {
                EventKind::Move { .. } | EventKind::Mistyped => {
                    self.steps.push(at);
                    if self.line.turns > 0 {
                        self.line.variations = std::mem::take(&mut self.line.early_variations);
                    }
                    self.line.turns += 1;
                }
                EventKind::Setup(_) => {
                    self.steps.push(at);
                    self.setups += 1;
                    self.line.has_notes = true;
                }
                EventKind::Open => {
                    let own = self.line_start();
                    let is_early = self.line.turns > 0 && record.is_early_variation(at);
                    let shared = if is_early {
                        self.steps.len()
                    } else {
                        own + self.steps[own..].iter().rposition(is_turn).unwrap_or(0)
                    };
                    let replaced = self.steps.split_off(shared);
                    let setups = self.setups;
                    self.setups -= replaced.iter().filter(|step| !is_turn(step)).count();
                    self.open.push(Branch {
                        parent: std::mem::take(&mut self.line),
                        is_early,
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
                        let ended = std::mem::replace(&mut self.line, branch.parent);
                        if branch.is_early {
                            self.line.early_variations += 1;
                        } else {
                            self.line.variations += usize::from(ended.turns > 0 || ended.has_notes);
                        }
                    }
                }
                kind if kind.is_remark() => self.line.has_notes |= !is_line_comment(record, *event),
                _ => {}
            }
        }
        self.next = self.next.max(index + 1);
    }

    /// How many of the steps come before the innermost line.
    pub fn line_start(&self) -> usize {
        self.open.last().map_or(0, |branch| branch.shared)
    }

    /// The same place in the record's tree.
    pub fn path(&self) -> MovePath {
        let mut path = MovePath::START;
        for Branch {
            parent, is_early, ..
        } in &self.open
        {
            let (played, variation) = if *is_early {
                (parent.turns, parent.early_variations)
            } else {
                (parent.turns.saturating_sub(1), parent.variations)
            };
            path = path.with_played(played).into_variation(variation);
        }
        path.with_played(self.line.turns)
    }

    pub fn plies(&self) -> usize {
        self.steps.len() - self.setups
    }

    pub fn is_main_line(&self) -> bool {
        self.open.is_empty()
    }
}

/// Whether a remark is kept as a `%` comment, which PDN counts as space. Braces can't hold a `}`.
pub fn is_line_comment(record: ParsedRecord, remark: Event) -> bool {
    let has_percent =
        remark.kind == EventKind::LineComment && remark.span.of(record.text).starts_with('%');
    has_percent || record.remark_text(remark).contains('}')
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

/// The index of the turn that a diagnostic is about, if it is about one.
pub fn turn_of(record: ParsedRecord, diagnostic: &Diagnostic) -> Option<usize> {
    event_at(record, diagnostic.span.start).filter(|&index| record.events[index].kind.is_turn())
}

/// Gives each diagnostic on a move its ply, path and variation. They are in the order of the text.
pub(super) fn count_plies(record: ParsedRecord, diagnostics: &mut [Diagnostic]) {
    let mut trail = Trail::default();
    let mut moves_to_copy = MOST_MOVES_COPIED;
    for diagnostic in diagnostics {
        let Some(index) = turn_of(record, diagnostic) else {
            continue;
        };
        if diagnostic.code == Code::AssumedGame {
            continue;
        }
        trail.walk_to(record, index);
        diagnostic.ply = Some(trail.plies());
        diagnostic.path = Some(trail.path());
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
