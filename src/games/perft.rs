//! Counting the lines from a position.

use super::{Counting, Engine, Position, with_engine};
use std::collections::HashMap;

/// About how much memory the remembered counts may take.
const MEMORY: usize = 32 << 20;

/// Why [`Position::perft`] can't count the lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PerftError {
    /// The count needs more than 128 bits.
    #[error("there are too many lines")]
    TooManyLines,
    /// A set-up has more ways to capture than kifu searches.
    #[error("a position has too many ways to capture")]
    TooManyCaptures,
}

struct Counter<E: Engine> {
    counting: Counting,
    /// The turns that are open at each ply of the current line.
    turns: Vec<E::Turn>,
    /// Most positions are reached in several orders, and need counting only once.
    known: HashMap<(E, u32), u128>,
}

impl<E: Engine> Counter<E> {
    fn lines(&mut self, engine: E, depth: u32) -> Result<u128, PerftError> {
        if depth < 2 {
            return self.count(&engine, depth);
        }
        let key = (engine, depth);
        if let Some(&lines) = self.known.get(&key) {
            return Ok(lines);
        }
        let lines = self.count(&key.0, depth)?;
        if self.known.len() * size_of::<((E, u32), u128)>() > MEMORY {
            self.known.clear();
        }
        self.known.insert(key, lines);
        Ok(lines)
    }

    fn count(&mut self, engine: &E, depth: u32) -> Result<u128, PerftError> {
        if depth == 0 {
            return Ok(1);
        }
        let first = self.turns.len();
        engine.legal_turns(self.counting, &mut self.turns);
        let mut open = first..self.turns.len();
        let lines = match depth {
            _ if open.is_empty() && engine.winner().is_none() => Err(PerftError::TooManyCaptures),
            1 => Ok(open.len() as u128),
            _ => open.try_fold(0_u128, |sum, index| {
                sum.checked_add(self.lines(engine.after(self.turns[index]), depth - 1)?)
                    .ok_or(PerftError::TooManyLines)
            }),
        };
        self.turns.truncate(first);
        lines
    }
}

impl Position {
    /// The number of lines of `depth` plies, where a move is one turn alone and another with each
    /// bonus.
    ///
    /// ```
    /// use kifu::{Counting, Game};
    ///
    /// let start = "english".parse::<Game>()?.start();
    /// assert_eq!(start.perft(4, Counting::Outcomes)?, 1469);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn perft(&self, depth: u32, counting: Counting) -> Result<u128, PerftError> {
        with_engine!(self, engine => Counter { counting, turns: Vec::new(), known: HashMap::new() }.count(engine, depth))
    }
}
