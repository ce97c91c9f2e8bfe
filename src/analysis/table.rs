//! What a search remembers of the positions that it has seen.

use super::goal::{Goal, Limit};

/// The best turn is the first that was listed, until another proves better.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    key: u64,
    forced_within: Limit,
    escaped_within: Limit,
    /// The index of the turn that last decided the matter, among the legal ones.
    pub best: Option<u8>,
}

impl Entry {
    const fn new(key: u64) -> Entry {
        Entry {
            key,
            forced_within: Limit {
                plies: Limit::NONE,
                depth: Limit::NONE,
            },
            escaped_within: Limit { plies: 0, depth: 0 },
            best: None,
        }
    }

    /// Whether the goal is forced within `limit`, if that is known.
    #[inline(always)]
    pub fn answer(&self, limit: Limit) -> Option<bool> {
        if self.forced_within.is_within(limit) {
            Some(true)
        } else {
            limit.is_within(self.escaped_within).then_some(false)
        }
    }
}

/// A newer entry always takes the place of an older one.
pub(super) struct Table(Box<[Entry]>);

impl Table {
    pub fn new(entries: usize) -> Table {
        Table(vec![Entry::new(0); entries.next_power_of_two()].into())
    }

    /// One position has another key for each goal.
    #[inline(always)]
    pub fn key(state_hash: u64, goal: Goal) -> u64 {
        let test = goal.test.map_or(0, |depth| u64::from(depth) + 1);
        let goal = u64::from(goal.lead as u32) << 16 | test << 1 | goal.attacker as u64;
        state_hash ^ goal.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline(always)]
    fn slot(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Entry {
        let entry = self.0[self.slot(key)];
        if entry.key == key {
            entry
        } else {
            Entry::new(key)
        }
    }

    #[inline(always)]
    pub fn put(&mut self, mut entry: Entry, limit: Limit, is_forced: bool) {
        if is_forced {
            entry.forced_within = limit;
        } else {
            entry.escaped_within = limit;
        }
        self.0[self.slot(entry.key)] = entry;
    }
}
