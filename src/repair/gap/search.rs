//! Every position that the open plies of a line can reach and the written ones can follow.
//!
//! It goes breadth first, one layer for each open ply, and move orders that meet are one node.

use super::demand::Demands;
use super::legible;
use super::line::{Gaps, Slot};
use crate::games::{Counting, Engine, Reading};
use compact_str::CompactString;
use std::collections::HashMap;
use std::collections::hash_map::Entry;

/// The work of each step, where playing a written move is 1. The price of a node bounds the memory.
const TRY: usize = 3;
const LIST_MOVES: usize = 10;
const SPELL: usize = 20;
const NODE: usize = 30;
const READ_SLOT: usize = 2;

/// One way to play a line to its end.
pub(super) struct Filling<E> {
    pub layout: Vec<Slot>,
    /// The move for each open slot.
    pub moves: Vec<CompactString>,
    /// The position once the gaps are past.
    pub position: E,
    pub has_other_orders: bool,
    /// How many written marks it contradicts, and one more if it contradicts the result.
    pub oddities: usize,
}

/// A position in which an open ply is due, or in which the gaps are past.
struct Node<E: Engine> {
    position: E,
    /// Its parent's index in the layer before, and the open ply that was played there.
    way: Option<(usize, E::Turn)>,
    has_other_orders: bool,
    oddities: usize,
}

struct Layer<E: Engine> {
    nodes: Vec<Node<E>>,
    index: HashMap<E, usize>,
}

impl<E: Engine> Layer<E> {
    fn new() -> Self {
        Layer {
            nodes: Vec::new(),
            index: HashMap::new(),
        }
    }

    fn add(&mut self, node: Node<E>) {
        match self.index.entry(node.position.clone()) {
            Entry::Vacant(entry) => {
                entry.insert(self.nodes.len());
                self.nodes.push(node);
            }
            Entry::Occupied(entry) => {
                let known = &mut self.nodes[*entry.get()];
                let has_other_orders = known.has_other_orders || known.way != node.way;
                if node.oddities < known.oddities {
                    *known = node;
                }
                known.has_other_orders |= has_other_orders;
            }
        }
    }
}

pub(super) struct Search<'a, E> {
    pub gaps: &'a Gaps<'a>,
    pub start: E,
    /// Who may have won on the board at the line's end, by the result.
    pub may_win: [bool; 2],
    pub budget: usize,
}

impl<E: Engine> Search<'_, E> {
    pub fn is_spent(&self) -> bool {
        self.budget == 0
    }

    fn spend(&mut self, work: usize) {
        self.budget = self.budget.saturating_sub(work);
    }

    /// A filling for each position that may stand before the last `witnesses` plies, which are
    /// all written. Some may be lacking if the budget is spent.
    pub fn fillings(&mut self, layout: &[Slot], witnesses: usize) -> Vec<Filling<E>> {
        let (gaps, tail) = layout.split_at(layout.len() - witnesses);
        let open: Vec<usize> = (0..gaps.len()).filter(|&at| gaps[at].is_open()).collect();
        self.spend(layout.len());
        let Some(&first) = open.first() else {
            return Vec::new();
        };
        let mut reached = Vec::new();
        self.play(self.start.clone(), 0, &gaps[..first], &mut reached);
        let root = |(position, oddities)| Node {
            position,
            way: None,
            has_other_orders: false,
            oddities,
        };
        let mut layers: Vec<Vec<Node<E>>> = vec![reached.into_iter().map(root).collect()];
        for (depth, &at) in open.iter().enumerate() {
            let next = open.get(depth + 1).map_or(gaps.len(), |&next| next);
            layers.push(self.expand(&layers[depth], &layout[at..], next - at));
        }

        let mut fillings = Vec::new();
        for node in &layers[open.len()] {
            let mut ends = Vec::new();
            self.play(node.position.clone(), node.oddities, tail, &mut ends);
            let with_result = |(end, oddities): &(E, usize)| {
                let winner = end.winner();
                oddities + usize::from(winner.is_some_and(|side| !self.may_win[side as usize]))
            };
            if let Some(oddities) = ends.iter().map(with_result).min() {
                self.spend(SPELL * open.len() + layout.len());
                fillings.push(Filling {
                    layout: layout.to_vec(),
                    moves: self.moves_to(node, &layers[..open.len()]),
                    position: node.position.clone(),
                    has_other_orders: node.has_other_orders,
                    oddities,
                });
            }
        }
        fillings
    }

    /// The nodes after the first `length` of `slots`, of which only the first is open.
    fn expand(&mut self, parents: &[Node<E>], slots: &[Slot], length: usize) -> Vec<Node<E>> {
        let Some(first) = parents.first() else {
            return Vec::new();
        };
        self.spend(READ_SLOT * slots.len());
        let after_turn = first
            .position
            .with_side_to_move(first.position.side().opponent());
        let demands = Demands::of(&self.gaps.line, &slots[1..], &after_turn);
        let (mut layer, mut turns, mut reached) = (Layer::new(), Vec::new(), Vec::new());
        for (index, parent) in parents.iter().enumerate() {
            self.list_turns(&parent.position, slots[0], &mut turns);
            if self.is_spent() {
                break;
            }
            for &turn in &turns {
                let child = parent.position.after(turn);
                if !demands.can_be_met(&child) {
                    continue;
                }
                reached.clear();
                self.play(child, parent.oddities, &slots[1..length], &mut reached);
                if reached.is_empty() || !self.admits(slots[0], &parent.position, turn) {
                    continue;
                }
                for (position, oddities) in reached.drain(..) {
                    self.spend(NODE);
                    layer.add(Node {
                        position,
                        way: Some((index, turn)),
                        has_other_orders: parent.has_other_orders,
                        oddities,
                    });
                }
            }
        }
        layer.nodes
    }

    fn list_turns(&mut self, position: &E, slot: Slot, turns: &mut Vec<E::Turn>) {
        turns.clear();
        match slot {
            Slot::Doubted(turn) if !self.gaps.text(turn).contains('+') => {
                position.legal_moves(Counting::Outcomes, turns);
            }
            _ => position.legal_turns(Counting::Outcomes, turns),
        }
        self.spend(LIST_MOVES + TRY * turns.len());
        // There are too many to list, so no answer can be complete.
        if turns.is_empty() && position.winner().is_none() {
            self.budget = 0;
        }
    }

    /// Whether a legal turn agrees with what is written in its slot.
    fn admits(&mut self, slot: Slot, position: &E, legal: E::Turn) -> bool {
        let (gaps, line) = (self.gaps, &self.gaps.line);
        match slot {
            Slot::Unknown(turn) if gaps.text(turn).contains(char::is_alphanumeric) => {
                self.spend(SPELL);
                let play = position.describe(legal, None);
                legible::fits(gaps.text(turn), &play, line.game, line.notation)
            }
            Slot::Doubted(turn) => {
                self.spend(SPELL);
                let unmarked = |text: &str| text.replace(['x', ':'], "-");
                let meant = unmarked(&self.spelled(position, legal));
                strsim::osa_distance(&meant, &unmarked(gaps.text(turn))) == 1
            }
            _ => true,
        }
    }

    /// Adds each position that written moves lead to, with its oddities. An ambiguous move forks.
    fn play(&mut self, start: E, oddities: usize, slots: &[Slot], out: &mut Vec<(E, usize)>) {
        let line = &self.gaps.line;
        let (mut forks, mut next) = (Vec::new(), Some((start, oddities, 0)));
        while let Some((mut position, oddities, at)) = next.take().or_else(|| forks.pop()) {
            let Some(slot) = slots.get(at) else {
                out.push((position, oddities));
                continue;
            };
            self.spend(1);
            let written = line.record.written(line.events[slot.turn()]);
            let (Some(written), false) = (written, self.is_spent()) else {
                return;
            };
            match position.resolve(written) {
                Reading::One(turn) => {
                    let is_odd = !position.is_well_spelled(written, turn);
                    position.apply(turn);
                    next = Some((position, oddities + usize::from(is_odd), at + 1));
                }
                Reading::Several(turns) => {
                    self.spend(NODE * turns.len());
                    let fork = |&turn| (position.after(turn), oddities, at + 1);
                    forks.extend(turns.iter().map(fork));
                }
                Reading::Illegal => {}
            }
        }
    }

    fn moves_to(&self, last: &Node<E>, layers: &[Vec<Node<E>>]) -> Vec<CompactString> {
        let (mut moves, mut way) = (Vec::new(), last.way);
        for layer in layers.iter().rev() {
            let Some((parent, turn)) = way else { break };
            moves.push(self.spelled(&layer[parent].position, turn));
            way = layer[parent].way;
        }
        moves.reverse();
        moves
    }

    fn spelled(&self, position: &E, turn: E::Turn) -> CompactString {
        let play = position.describe(turn, None);
        play.text_in(self.gaps.line.game, self.gaps.line.notation)
    }
}
