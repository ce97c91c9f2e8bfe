//! Whose moves stand in each stretch of a line, and whether that is a conflict.

use super::lines::LineKind;
use super::three_way::Winner;
use super::{ConflictKind, Mark};
use crate::compare::align::{LONGEST_DETOUR, Relation, Segment, align, variation_like};
use crate::compare::key::Key;
use crate::compare::meaning;
use crate::games::{Game, Position};
use crate::record::{Line, Move};
use crate::syntax::is_move;
use std::cell::LazyCell;
use std::collections::HashSet;
use std::ops::Range;

pub(super) const THEIRS_IS_A_VARIATION: &str = "This is our move. Theirs is a variation on it.";

/// How one side's moves come from the base's.
pub(super) struct Ancestry {
    /// For each move, the base's move whose annotations it carries on.
    pub ancestors: Vec<Option<usize>>,
    /// The stretches that differ from the base, in order. The base is their old line.
    changes: Vec<Segment>,
}

impl Ancestry {
    pub fn of(base: Option<&Line>, side: &Line, game: Option<Game>) -> Ancestry {
        let mut ancestry = Ancestry {
            ancestors: vec![None; side.moves.len()],
            changes: Vec::new(),
        };
        for segment in align(base.map_or(&[], Line::moves), &side.moves, game) {
            for &(old, new) in &segment.pairs {
                ancestry.ancestors[new] = Some(old);
            }
            if segment.relation != Relation::Same {
                ancestry.changes.push(segment);
            }
        }
        ancestry
    }

    fn changes_at(&self, moves: &Range<usize>) -> impl Iterator<Item = &Segment> {
        let first = self
            .changes
            .partition_point(|change| change.new.end < moves.start);
        let touching = self.changes[first..]
            .iter()
            .take_while(|change| change.new.start <= moves.end);
        touching.filter(|Segment { new: changed, .. }| {
            changed.is_empty()
                || moves.is_empty()
                || changed.start < moves.end && moves.start < changed.end
        })
    }
}

/// Ours and theirs of one line, while they are joined. Their annotations move into the result.
pub(super) struct LineEditions<'a> {
    pub base: &'a mut [Move],
    pub sides: [Vec<Move>; 2],
    pub ancestries: [Ancestry; 2],
    pub kind: LineKind,
}

impl LineEditions<'_> {
    fn ancestor(&self, side: usize, index: usize) -> Option<&Move> {
        self.ancestries[side].ancestors[index].map(|ancestor| &self.base[ancestor])
    }

    /// The moves with their annotations. Only the bare moves stay behind.
    pub fn take(&mut self, side: usize, range: Range<usize>) -> Vec<Move> {
        self.sides[side][range]
            .iter_mut()
            .map(|turn| Move {
                notes: turn.notes.take(),
                ..turn.bare()
            })
            .collect()
    }
}

/// Whether a move has a comment or a mark that none of the `others` has.
fn says_more<'a>(turn: &Move, others: impl Iterator<Item = &'a Move>) -> bool {
    let remarks = |turn: &Move| -> Vec<_> {
        let comments = meaning::comments(turn).map(meaning::wording);
        comments.chain(meaning::marks(turn)).collect()
    };
    let known: HashSet<_> = others.flat_map(remarks).collect();
    remarks(turn).iter().any(|remark| !known.contains(remark))
}

/// A segment of our line, as its old one, and of theirs.
pub(super) struct Stretch<'a> {
    pub segment: &'a Segment,
    /// The side whose moves stand: 0 for ours, 1 for theirs.
    pub leader: usize,
    pub follower: usize,
    /// The moves differ, and the base doesn't show that only one side changed them.
    pub is_disputed: bool,
}

impl<'a> Stretch<'a> {
    pub fn of(segment: &'a Segment, editions: &LineEditions) -> Stretch<'a> {
        let differs = segment.relation != Relation::Same;
        let has_changed = |side: usize, range| {
            differs && editions.ancestries[side].changes_at(range).next().is_some()
        };
        let (we_changed, they_changed) =
            (has_changed(0, &segment.old), has_changed(1, &segment.new));
        let is_disputed = differs && we_changed == they_changed;
        // Where both changed the moves, ours stand, unless only theirs has any.
        let they_lead = if is_disputed {
            segment.old.is_empty()
        } else {
            they_changed
        };
        Stretch {
            segment,
            leader: usize::from(they_lead),
            follower: usize::from(!they_lead),
            is_disputed,
        }
    }

    pub fn range(&self, side: usize) -> Range<usize> {
        [&self.segment.old, &self.segment.new][side].clone()
    }

    pub fn differs(&self) -> bool {
        self.segment.relation != Relation::Same
    }

    pub fn leading_side(&self) -> Winner {
        [Winner::Ours, Winner::Theirs][self.leader]
    }

    /// The indexes of our move and theirs, wherever their annotations belong together. What is said
    /// of a move passes to another only if that one mends a fault.
    pub fn pairs_to_join(&self, editions: &LineEditions, game: Option<Game>) -> Vec<[usize; 2]> {
        let mends_fault = LazyCell::new(|| self.mends_fault(editions));
        let belong_together = |pair: &[usize; 2]| {
            let [new, old] =
                [self.leader, self.follower].map(|side| &editions.sides[side][pair[side]]);
            let ancestor = editions.ancestor(self.follower, pair[self.follower]);
            !self.differs()
                || Key::of(old, game).matches(Key::of(new, game))
                || !self.is_disputed
                    && (!says_more(old, ancestor.into_iter().chain([new]))
                        || !is_move(old.text())
                        || *mends_fault)
        };
        let pairs = self.segment.pairs.iter().map(|&(x, y)| [x, y]);
        pairs.filter(belong_together).collect()
    }

    /// Whether the follower's line has a fault, and the leader's would have one with these moves
    /// of the follower's that it doesn't have with its own.
    fn mends_fault(&self, editions: &LineEditions) -> bool {
        let [new, old] = [self.leader, self.follower].map(|side| &editions.sides[side]);
        let [changed, replaced] = [self.leader, self.follower].map(|side| self.range(side));
        let is_legal = |moves: &[Move]| moves.last().is_none_or(|last| last.play().is_some());
        if is_legal(old) || !is_legal(&new[..changed.end]) {
            return false;
        }
        let play = |position: Position, turn: &Move| position.play(turn.text()).ok();
        let after = match new[..changed.start].last().and_then(Move::position) {
            Some(before) => old[replaced].iter().try_fold(before.clone(), play),
            None => old[..replaced.end].last().and_then(Move::position).cloned(),
        };
        // No fault shows beyond a set-up.
        let rest = new[changed.end.saturating_sub(1)..]
            .windows(2)
            .take(LONGEST_DETOUR);
        let rest = rest.take_while(|pair| pair[0].setups().is_empty() && pair[1].play().is_some());
        after.is_none_or(|after| rest.map(|pair| &pair[1]).try_fold(after, play).is_none())
    }

    /// Whether the leader goes on with a variation of the base that the follower has removed.
    pub fn promotes_removed(&self, editions: &LineEditions, game: Option<Game>) -> bool {
        if !self.differs() || self.is_disputed || !self.segment.has_moves_on_both_sides() {
            return false;
        }
        let promoted = &editions.sides[self.leader][self.range(self.leader).start..];
        let knows = |turn: &Move| variation_like(turn, promoted, game).is_some();
        let first = self.range(self.follower).start;
        editions.ancestor(self.follower, first).is_some_and(knows)
            && !knows(&editions.sides[self.follower][first])
    }

    /// Whether the follower's `moves` still carry annotations that the base doesn't have.
    pub fn has_new_notes(
        &self,
        moves: &[Move],
        editions: &LineEditions,
        game: Option<Game>,
    ) -> bool {
        moves
            .iter()
            .zip(self.range(self.follower))
            .any(|(turn, index)| {
                let is_changed =
                    |old| meaning::of_notes(old, game) != meaning::of_notes(turn, game);
                !turn.notes().is_empty()
                    && editions
                        .ancestor(self.follower, index)
                        .is_none_or(is_changed)
            })
    }

    /// The conflict in a disputed stretch. `None` if one side only adds to the other.
    pub fn dispute(&self, editions: &LineEditions) -> Option<Mark> {
        let has_old_moves = |side| {
            self.range(side)
                .any(|index| editions.ancestor(side, index).is_some())
        };
        let followers = self.range(self.follower);
        if followers.is_empty() {
            let mut changes = editions.ancestries[self.follower].changes_at(&followers);
            let was_removed =
                has_old_moves(self.leader) || changes.any(|change| change.new.is_empty());
            let side = self.leading_side();
            let why = side.of(
                "We changed the moves from here, and they removed them.",
                "They changed the moves from here, and we removed them.",
            );
            return was_removed.then(|| Mark::new(ConflictKind::RemovedMoves, why).with_side(side));
        }
        // Analysis that goes two ways is just more analysis, unless one side took away what the
        // other kept.
        let is_analysis = editions.kind == LineKind::Variation
            && self.segment.relation == Relation::Parted
            && !has_old_moves(self.leader)
            && !has_old_moves(self.follower);
        (!is_analysis).then(|| Mark::new(ConflictKind::Moves, THEIRS_IS_A_VARIATION))
    }
}
