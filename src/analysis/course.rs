//! The positions of a game, and what either side could force in each.
//!
//! A quick search of each position finds most of what the side to move can force. Deeper ones then
//! ask whether the move that was played keeps it, and go back to the last move at which the
//! defender could have escaped.

use super::deepening::{LEAST_TEST, MARGIN, Proof};
use super::search::Search;
use crate::games::{Engine, Position, Side, Tactics};

/// A line of play in the engine's terms.
pub(super) struct Course<E: Tactics> {
    /// The position before each turn, and the one after the last.
    pub positions: Vec<E>,
    pub turns: Vec<E::Turn>,
}

/// What is known of one kind of goal in a position of the game.
#[derive(Clone, Copy, Default)]
pub(super) struct Known {
    /// What the side to move can force.
    pub chance: Option<Proof>,
    /// What the other side can force, whatever the side to move does.
    pub doom: Option<Proof>,
    /// The side to move can escape what the other side could force a ply earlier.
    pub is_let_off: bool,
    /// The side to move can escape what the other side can force a ply later.
    pub is_blunder: bool,
}

impl<E: Tactics + Engine> Course<E> {
    /// It ends early at a position with too many captures to list.
    pub fn new<'a>(start: &E, later: impl IntoIterator<Item = &'a Position>) -> Self {
        let (mut positions, mut turns) = (vec![start.clone()], Vec::new());
        for next in later
            .into_iter()
            .map_while(|position| E::from_position(position.clone()))
        {
            let Some(turn) = turn_between(&positions[turns.len()], &next) else {
                break;
            };
            positions.push(next);
            turns.push(turn);
        }
        Course { positions, turns }
    }

    /// Follows one kind of goal through the game. `wanted` gives a side's least lead in the position
    /// at an index, and `scan` is the quick search there. Each deeper one may visit `budget` positions.
    pub fn trace(
        &self,
        search: &mut Search<E>,
        wanted: impl Fn(usize, Side) -> i32,
        scan: impl Fn(&mut Search<E>, usize) -> Option<Proof>,
        budget: u64,
    ) -> Vec<Known> {
        let mut known = vec![Known::default(); self.positions.len()];
        let is_enough =
            |index: usize, proof: &Proof| proof.goal.lead >= wanted(index, proof.goal.attacker);
        for index in (0..known.len()).take_while(|&index| self.positions[index].winner().is_none())
        {
            let inherited = index.checked_sub(1).and_then(|before| known[before].doom);
            let chance = scan(search, index).or(inherited.filter(|doom| is_enough(index, doom)));
            known[index].chance = chance;
            if let (Some(chance), Some(next)) = (chance, known.get_mut(index + 1)) {
                (next.doom, next.is_let_off) =
                    escape(search, &self.positions[index + 1], chance, budget);
            }
        }
        for (index, &turn) in self.turns.iter().enumerate().rev() {
            let (position, next, here) =
                (&self.positions[index], known[index + 1], &mut known[index]);
            if let Some(Proof { goal, limit }) = next.doom.filter(|doom| is_enough(index, doom)) {
                let limit = limit.before(goal.cost_of(position, turn));
                here.chance.get_or_insert(Proof { goal, limit });
            }
            if let Some(chance) = next.chance.filter(|_| here.doom.is_none()) {
                let limit = chance.limit.before(0);
                (here.doom, here.is_blunder) = match here.chance {
                    Some(own) if own.goal.is_game() => (None, true),
                    _ => escape(search, position, Proof { limit, ..chance }, budget),
                };
            }
        }
        known
    }
}

/// Searches a position of the defender's for what was forced next to it. Gives the proof if it is
/// forced here too, and whether the defender has been shown to escape.
fn escape<E: Tactics>(
    search: &mut Search<E>,
    position: &E,
    Proof { goal, limit }: Proof,
    mut budget: u64,
) -> (Option<Proof>, bool) {
    let last = limit.reach() + MARGIN;
    // A lost game can be dragged out, so only a much later end shows an escape.
    let enough = if goal.is_game() { last } else { limit.reach() };
    let deepened = search.deepen(
        position,
        goal.tested(LEAST_TEST),
        limit.with_reach(0),
        last,
        &mut budget,
    );
    (deepened.proof(), deepened.escapes_within(enough))
}

/// The turn that leads from one position to the next.
fn turn_between<E: Tactics>(before: &E, after: &E) -> Option<E::Turn> {
    let mut turns = before.turns().into_iter();
    turns.find(|&turn| before.after(turn) == *after)
}
