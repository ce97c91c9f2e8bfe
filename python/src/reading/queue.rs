//! What the reading thread has made, waiting for Python. It is bounded, so memory stays flat.

use crate::work::SIGNAL_INTERVAL;
use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// About how many plies may wait. The reading thread rests until half of them are taken, since
/// waking it for each record would cost more than the record does.
const MOST_WAITING: usize = 8192;

/// Python has dropped its end.
pub struct Closed;

pub enum Taken<T> {
    Item(T),
    NothingYet,
    End,
}

pub struct Queue<T> {
    state: Mutex<State<T>>,
    has_item: Condvar,
    has_room: Condvar,
    limit: usize,
}

struct State<T> {
    items: VecDeque<(T, usize)>,
    weight: usize,
    is_resting: bool,
    takers_waiting: usize,
    is_finished: bool,
    is_closed: bool,
}

impl<T> Queue<T> {
    pub fn bounded() -> Queue<T> {
        Queue::with_limit(MOST_WAITING)
    }

    /// For a thread that fills the queue and then empties it itself.
    pub fn unbounded() -> Queue<T> {
        Queue::with_limit(usize::MAX)
    }

    fn with_limit(limit: usize) -> Queue<T> {
        Queue {
            state: Mutex::new(State {
                items: VecDeque::new(),
                weight: 0,
                is_resting: false,
                takers_waiting: 0,
                is_finished: false,
                is_closed: false,
            }),
            has_item: Condvar::new(),
            has_room: Condvar::new(),
            limit,
        }
    }

    fn lock(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds an item, and waits if the queue is then full.
    pub fn put(&self, item: T, weight: usize) -> Result<(), Closed> {
        let mut state = self.lock();
        if state.is_closed {
            return Err(Closed);
        }
        state.items.push_back((item, weight));
        state.weight += weight;
        if state.takers_waiting > 0 && state.items.len() == 1 {
            self.has_item.notify_all();
        }
        state.is_resting = state.weight > self.limit;
        let must_wait = |state: &mut State<T>| state.is_resting && !state.is_closed;
        drop(self.has_room.wait_while(state, must_wait));
        Ok(())
    }

    pub fn require_open(&self) -> Result<(), Closed> {
        if self.lock().is_closed {
            return Err(Closed);
        }
        Ok(())
    }

    /// No more items will come.
    pub fn finish(&self) {
        self.lock().is_finished = true;
        self.has_item.notify_all();
    }

    /// No more items are wanted.
    pub fn close(&self) {
        let mut state = self.lock();
        state.is_closed = true;
        state.items.clear();
        self.has_room.notify_all();
        self.has_item.notify_all();
    }

    pub fn take(&self) -> Taken<T> {
        let mut state = self.lock();
        let Some((item, weight)) = state.items.pop_front() else {
            let has_ended = state.is_finished || state.is_closed;
            return if has_ended {
                Taken::End
            } else {
                Taken::NothingYet
            };
        };
        state.weight -= weight;
        if state.is_resting && state.weight <= self.limit / 2 {
            state.is_resting = false;
            self.has_room.notify_all();
        }
        Taken::Item(item)
    }

    /// Returns when there may be something to take, or it is time to look for Ctrl-C.
    pub fn wait(&self) {
        let mut state = self.lock();
        if state.items.is_empty() && !state.is_finished && !state.is_closed {
            state.takers_waiting += 1;
            let woken = self.has_item.wait_timeout(state, SIGNAL_INTERVAL);
            let (mut state, _) = woken.unwrap_or_else(PoisonError::into_inner);
            state.takers_waiting -= 1;
        }
    }
}
