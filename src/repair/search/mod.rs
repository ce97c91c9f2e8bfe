//! The search for the cheapest changes that make a line legal to its end.
//!
//! It tries every common slip at every move up to the fault. Where none takes the line to its end,
//! the few that take it furthest are searched again for the next slip.
//!
//! A new kind of slip needs a cost in `slip`, and a function in `propose` (at any move) or
//! `at_fault` (where the line fails) that hands its changes to `attempt` or `guess`. One that
//! changes no written move is a `Rival`.

mod at_fault;
mod attempt;
mod play;
mod propose;
mod rank;
mod rivals;
mod spelling;
mod unlikely;

pub(super) use rivals::{Rival, StartingSetup};

use super::move_text::MoveText;
use super::slip::{self, Cost};
use crate::diagnostic::Span;
use crate::games::{Engine, Notation};
use std::cell::{Cell, OnceCell};
use std::rc::Rc;

const MOST_SLIPS: usize = 8;
/// How many partial repairs are searched for a further slip.
const BEAM: usize = 4;
/// How many meanings of an ambiguous move are tried.
const MOST_MEANINGS: usize = 8;
/// How many whole repairs are compared.
const MOST_RIVALS: usize = 48;
/// A pair of moves that no number shows to be missing is tried at this many places before a fault.
const NEAR: usize = 6;
/// What one more legal ply is worth when partial repairs are compared.
const PLY_WORTH: Cost = 8;
/// A repair that costs this much more than the best is no rival to it.
const HOPELESS: Cost = 34;

/// A whole repair that costs no more than this spares the search for rare slips.
const EXPLAINS: Cost = slip::COMMON + 10;

/// A move of the line as it stands in the record.
pub(super) struct RecordedMove {
    pub turn: MoveText,
    /// Its move number is one more than was due.
    pub skips_a_number: bool,
    /// Stray text just before it, which may be what is left of a move.
    pub stray: Option<(Span, String)>,
    /// What it may be a slip for, worked out once.
    pub variants: OnceCell<Vec<(MoveText, Cost)>>,
}

/// One slip undone: `removed` moves from `at` on give way to `inserted`.
#[derive(Clone, Debug)]
pub(super) struct Change {
    pub at: usize,
    pub removed: usize,
    pub inserted: Vec<MoveText>,
    pub replaces_stray: bool,
    pub cost: Cost,
}

impl Change {
    fn new(at: usize, removed: usize, inserted: Vec<MoveText>, cost: Cost) -> Rc<Change> {
        Rc::new(Change {
            at,
            removed,
            inserted,
            replaces_stray: false,
            cost,
        })
    }

    /// Whether it puts in a move for which the record has no text.
    pub fn adds_move(&self) -> bool {
        self.removed == 0 && !self.replaces_stray
    }

    /// The moves that it puts in.
    pub fn text(&self) -> String {
        let texts: Vec<&str> = self
            .inserted
            .iter()
            .map(|meant| meant.text.as_str())
            .collect();
        texts.join(" ")
    }
}

/// One explanation of a fault, whole or partial.
#[derive(Clone, Default)]
pub(super) struct Repair {
    /// In the order of the line.
    pub changes: Vec<Rc<Change>>,
    /// What is to blame instead of the moves. There are then no changes.
    pub rival: Option<Rc<Rival>>,
    pub cost: Cost,
    /// How many moves are left, from the first illegal one on.
    pub remaining: usize,
}

impl Repair {
    pub fn has_stood(&self) -> bool {
        matches!(self.rival.as_deref(), Some(Rival::Stood(_)))
    }

    pub fn is_in_setup(&self) -> bool {
        matches!(self.rival.as_deref(), Some(Rival::Setup { .. }))
    }

    /// How many moves longer it makes the line.
    fn growth(&self) -> isize {
        self.changes
            .iter()
            .map(|change| change.inserted.len() as isize - change.removed as isize)
            .sum()
    }
}

pub(super) struct Search<'a, E> {
    pub start: E,
    pub starting_setup: Option<StartingSetup<E>>,
    pub recorded: &'a [RecordedMove],
    /// Who may have won on the board at the line's end, by the result.
    pub may_win: [bool; 2],
    /// How many more moves there are than the written numbers count.
    pub surplus: isize,
    pub notation: Notation,
    pub budget: Cell<usize>,
}

/// A move of a line under repair, and its index among the recorded moves if it is untouched.
type LineMove<'a> = (&'a MoveText, Option<usize>);

/// A line under some repair, played as far as it goes.
struct Trial<'a, E> {
    repair: &'a Repair,
    turns: Vec<LineMove<'a>>,
    /// The position before each move, up to the illegal one.
    positions: Vec<E>,
}

impl<E> Trial<'_, E> {
    fn fault(&self) -> usize {
        self.positions.len() - 1
    }
}

impl<E: Engine> Search<'_, E> {
    /// The whole repairs, cheapest first, or else those that help most.
    pub fn run(&self) -> Vec<Repair> {
        let root = self.unrepaired();
        if root.remaining == 0 {
            return self.meanings(&root);
        }
        let mut whole: Vec<Repair> = Vec::new();
        self.setup_slips(&mut whole);
        whole.extend(self.moves_that_stood());
        let mut partial = Vec::new();
        let mut beam = vec![root.clone()];
        let mut has_tried_rare_slips = false;
        for depth in 1..=MOST_SLIPS {
            let mut found = Vec::new();
            for repair in &beam {
                self.common_slips(&self.trial(repair), &mut found);
            }
            let is_explained = found
                .iter()
                .chain(&whole)
                .any(|repair| repair.remaining == 0 && repair.cost <= EXPLAINS);
            if !is_explained && !has_tried_rare_slips {
                has_tried_rare_slips = true;
                self.rare_slips(&self.trial(&root), &mut found);
            }
            found.sort_by_key(|repair| repair.cost + PLY_WORTH * repair.remaining as Cost);
            found.retain(|repair| {
                repair.cost
                    <= slip::OTHER_MOVE
                        + PLY_WORTH * (self.recorded.len() - repair.remaining) as Cost
            });
            whole.extend(found.extract_if(.., |repair| repair.remaining == 0));
            if depth == 1 {
                partial = found.iter().take(BEAM).cloned().collect();
            }
            let best = whole.iter().map(|repair| repair.cost).min();
            // Slips that lie this close together are not slips in a sound record.
            let is_sparse =
                |repair: &Repair| depth < 3 || self.recorded.len() - repair.remaining >= 3 * depth;
            found.retain(|repair| {
                is_sparse(repair)
                    && best.is_none_or(|best| repair.cost + slip::MISSING_PLUS < best + HOPELESS)
            });
            beam = self.distinct(found, BEAM);
            if beam.is_empty() || self.is_spent() {
                break;
            }
        }
        if whole.is_empty() {
            partial.retain(|repair| {
                root.remaining - repair.remaining > if repair.cost <= slip::COMMON { 1 } else { 5 }
            });
            return partial;
        }
        self.ranked(whole)
    }

    /// How many moves are still illegal once the most helpful common slip is undone.
    pub fn left_after_one_slip(&self) -> usize {
        let (root, mut found) = (self.unrepaired(), Vec::new());
        if root.remaining > 0 {
            self.common_slips(&self.trial(&root), &mut found);
        }
        found
            .iter()
            .map(|repair| repair.remaining)
            .fold(root.remaining, usize::min)
    }

    fn unrepaired(&self) -> Repair {
        Repair {
            remaining: self.remaining(self.start.clone(), &self.turns(&Repair::default()), 0),
            ..Repair::default()
        }
    }

    pub fn is_spent(&self) -> bool {
        self.budget.get() == 0
    }

    fn spend(&self, work: usize) {
        self.budget.set(self.budget.get().saturating_sub(work));
    }
}
