//! Whether the best repair is so clearly the best that `fix` may make it unasked.

use super::Stretch;
use crate::repair::move_text::MoveText;
use crate::repair::search::{Change, Repair, Rival};
use crate::repair::{retrial, setup, slip};
use crate::syntax::{EventKind, command};
use std::rc::Rc;

/// A rare kind of slip needs this many legal plies after it.
const PROOF: usize = 8;
/// A move that is put in or taken out needs this many legal plies after the fault.
const FEWEST_WITNESSES: usize = 2;
const MOST_SURE_SLIPS: usize = 4;

impl Stretch<'_> {
    pub(super) fn has_clear_best(&self, repairs: &[Repair]) -> bool {
        let Some(best) = repairs.first().filter(|best| best.remaining == 0) else {
            return false;
        };
        let is_clear = slip::is_clear_best(repairs.iter().map(|repair| repair.cost));
        match best.rival.as_deref() {
            Some(Rival::Setup { fen, .. }) => {
                let fewest_plies = if fen.kind_cost <= slip::COMMON {
                    setup::FEWEST_PLIES
                } else {
                    PROOF
                };
                let plies = self
                    .fen
                    .map_or(0, |span| retrial::plies_after(self.line.record, span));
                return is_clear && plies >= fewest_plies && fen.kind_cost < slip::OTHER_SQUARE;
            }
            // Only a person can know what was played.
            Some(Rival::Stood(_)) => return false,
            None => {}
        }
        let is_borne_out = |change: &Change| {
            (change.cost <= slip::COMMON || self.recorded.len() - change.at > PROOF)
                && (!self.adds_or_drops_move(change)
                    || self.witnesses(best, change) >= FEWEST_WITNESSES)
        };
        // Where hardly a move is right, the record may be something else altogether.
        let sound_moves =
            self.line.first_ply - 1 + self.recorded.len().saturating_sub(best.changes.len());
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
        // A slip in the set-up is only ever tried alone, so it may hide behind any one of several
        // changes, or behind one of a pair of moves that are put in.
        let is_one_slip =
            matches!(&best.changes[..], [only] if !only.adds_move() || only.inserted.len() == 1);
        let setup_was_tried = self.fen.is_none() || is_one_slip;
        is_clear
            && setup_was_tried
            && is_mostly_sound
            && is_modest
            && !adds_first_move(best)
            && !best
                .changes
                .iter()
                .any(|change| self.swaps_annotated_move(change))
            && best.changes.iter().all(|change| is_borne_out(change))
    }

    fn adds_or_drops_move(&self, change: &Change) -> bool {
        let has_bonus = |turn: &MoveText| {
            turn.written()
                .is_some_and(|written| written.bonus.is_some())
        };
        let old = &self.recorded[change.at].turn;
        let changes_bonus = change.removed == 1
            && matches!(&change.inserted[..], [new] if old.written().is_some() && has_bonus(old) != has_bonus(new));
        change.adds_move() || change.inserted.is_empty() || changes_bonus
    }

    /// How many moves follow both a change and the fault, and are legal as they are written.
    fn witnesses(&self, repair: &Repair, change: &Change) -> usize {
        let first = (change.at + change.removed.max(1)).max(self.line.fault + 1);
        let is_changed = |at: &usize| {
            repair
                .changes
                .iter()
                .any(|other| (other.at..other.at + other.removed).contains(at))
        };
        (first..self.recorded.len())
            .filter(|at| !is_changed(at))
            .count()
    }

    fn adds_bonus(&self, change: &Change) -> bool {
        let (old, new) = (
            self.recorded[change.at].turn.squares(),
            change.inserted.first(),
        );
        change.removed == 1
            && new.is_some_and(|new| new.text.contains('+') && new.squares().starts_with(old))
    }

    /// Only a person can tell whether a remark belongs to the move or to its place. A clock stays.
    fn swaps_annotated_move(&self, change: &Change) -> bool {
        let is_annotated = |at: usize| {
            let after = self.line.record.events[self.line.events[at] + 1..].iter();
            let mut own = after.take_while(|event| {
                !event.kind.is_turn() && !matches!(event.kind, EventKind::Close | EventKind::End(_))
            });
            own.any(|&event| match event.kind {
                kind if kind.is_remark() => !command::words_of(self.line.record.remark_text(event))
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
}

/// A line that is out of turn from its start may lack no move: the other side may have started, or
/// a variation may stand on the wrong move.
pub(super) fn adds_first_move(repair: &Repair) -> bool {
    let first = repair.changes.first();
    first.is_some_and(|first| first.at == 0 && first.adds_move())
}
