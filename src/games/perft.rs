//! Counting the lines from a position.

use super::{Counting, Engine, Position, with_engine};
use std::collections::HashMap;

/// About how much memory the remembered counts may take.
const MEMORY: usize = 32 << 20;

struct Counter<E: Engine> {
    counting: Counting,
    /// The turns that are open at each ply of the current line.
    turns: Vec<E::Move>,
    /// Most positions are reached in several orders, and need counting only once.
    known: HashMap<(E, u32), u128>,
}

impl<E: Engine> Counter<E> {
    fn lines(&mut self, engine: E, depth: u32) -> Option<u128> {
        if depth < 2 {
            return self.count(&engine, depth);
        }
        let key = (engine, depth);
        if let Some(&lines) = self.known.get(&key) {
            return Some(lines);
        }
        let lines = self.count(&key.0, depth)?;
        if self.known.len() * size_of::<((E, u32), u128)>() > MEMORY {
            self.known.clear();
        }
        self.known.insert(key, lines);
        Some(lines)
    }

    fn count(&mut self, engine: &E, depth: u32) -> Option<u128> {
        if depth == 0 {
            return Some(1);
        }
        let first = self.turns.len();
        engine.legal_turns(self.counting, &mut self.turns);
        let mut open = first..self.turns.len();
        let lines = match depth {
            1 => Some(open.len() as u128),
            _ => open.try_fold(0_u128, |sum, index| {
                sum.checked_add(self.lines(engine.after(self.turns[index]), depth - 1)?)
            }),
        };
        self.turns.truncate(first);
        lines
    }
}

impl Position {
    /// The number of lines of `depth` plies, unless there are too many for 128 bits.
    pub(crate) fn perft(&self, depth: u32, counting: Counting) -> Option<u128> {
        with_engine!(self, engine => Counter { counting, turns: Vec::new(), known: HashMap::new() }.count(engine, depth))
    }
}
