//! Working through batches on several threads, with the results in the order of the input.
//!
//! Each thread takes the next batch, parses it, waits its turn to number the records, does the
//! work, and hands the result in. One that is early leaves it for the thread before it to commit,
//! so that a fast core need not keep step with a slow one.
//!
//! From a batch on that may need all the memory, the first thread works alone. Taking turns wouldn't
//! do, since the allocator keeps for each thread much of what that has freed.

use crate::document::read::{Batches, Folded, Input, Loaded, NO_RECORD, Scratch};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::Scope;

/// A thread whose stack is deep enough for the most deeply nested record, even in a debug build.
pub fn thread() -> std::thread::Builder {
    std::thread::Builder::new().stack_size(8 << 20)
}

/// Each thread holds a batch and a deep stack, so a mistyped count must not start thousands.
pub const MOST_THREADS: usize = 256;

/// How many finished batches may wait for an earlier one.
const MOST_PARKED: usize = 3;
/// The same for single records, whose outputs are small and whose times differ widely.
const MOST_PARKED_SHARES: usize = 256;

/// `work` fills an `S` and `commit` empties it, to be used again. The first error ends the run.
/// With no count of `threads`, there is one for each core.
pub fn run<S: Default + Send, E: Send>(
    batches: Batches,
    threads: Option<usize>,
    work: impl Fn(&mut Loaded, &mut S) + Sync,
    commit: impl FnMut(Folded<S>) -> Result<(), E> + Send,
) -> Result<(), E> {
    let cores =
        || std::thread::available_parallelism().map_or(1, |cores| cores.get().min(MOST_THREADS));
    let threads = || threads.unwrap_or_else(cores);
    let workers = Workers {
        most_parked: if batches.shares.is_some() {
            MOST_PARKED_SHARES
        } else {
            MOST_PARKED
        },
        numbering: InOrder::new(batches.records_read),
        input: Mutex::new(Queue {
            batches,
            tickets: 0,
            is_for_one_thread: false,
            put_back: None,
        }),
        threads: &threads,
        output: InOrder::new(Output {
            commit,
            outcome: Ok(()),
            parked: Vec::new(),
            spare: Vec::new(),
        }),
        stopped: AtomicBool::new(false),
        work,
    };
    std::thread::scope(|scope| workers.serve(Some(scope)));
    workers
        .output
        .state
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner)
        .outcome
}

struct Workers<'a, 't, W, C, S, E> {
    input: Mutex<Queue<'a>>,
    threads: &'t (dyn Fn() -> usize + Sync),
    /// How many records the current file has had.
    numbering: InOrder<usize>,
    output: InOrder<Output<C, S, E>>,
    most_parked: usize,
    stopped: AtomicBool,
    work: W,
}

struct Queue<'a> {
    batches: Batches<'a>,
    tickets: usize,
    is_for_one_thread: bool,
    /// What another thread has left for the first.
    put_back: Option<Input>,
}

struct Output<C, S, E> {
    commit: C,
    outcome: Result<(), E>,
    /// Work that was finished before its turn, with its ticket.
    parked: Vec<(usize, Input, S)>,
    spare: Vec<S>,
}

impl<C: FnMut(Folded<S>) -> Result<(), E>, S, E> Output<C, S, E> {
    /// Commits what is parked from ticket `next` on, as far as a gap, and returns the ticket of
    /// that.
    fn commit_from(&mut self, mut next: usize) -> usize {
        while self.outcome.is_ok()
            && let Some(index) = self.parked.iter().position(|(ticket, ..)| *ticket == next)
        {
            let (_, input, mut state) = self.parked.swap_remove(index);
            self.outcome = (self.commit)(input.folded(&mut state));
            self.spare.push(state);
            next += 1;
        }
        next
    }
}

impl<W, C, S: Default + Send, E: Send> Workers<'_, '_, W, C, S, E>
where
    W: Fn(&mut Loaded, &mut S) + Sync,
    C: FnMut(Folded<S>) -> Result<(), E> + Send,
{
    /// The first thread starts the others, once it sees that there is more than one batch,
    /// or slow work.
    fn serve<'s>(&'s self, mut starter: Option<&'s Scope<'s, '_>>) {
        let is_first = starter.is_some();
        let _guard = StopOnExit(self);
        let (mut scratch, mut state) = (Scratch::default(), S::default());
        while let Some((ticket, mut input, is_alone)) = self.take(is_first) {
            match &mut input {
                Input::Batch(batch) => {
                    if (ticket > 0 || batch.share.is_some())
                        && !is_alone
                        && let Some(scope) = starter.take()
                    {
                        for _ in 1..(self.threads)() {
                            // With fewer threads than were asked for, the job still gets done.
                            let _ = thread().spawn_scoped(scope, || self.serve(None));
                        }
                    }
                    let mut loaded = batch.load(&mut scratch, 0);
                    let number = |records: &mut usize| loaded.number_after(records);
                    if self.numbering.pass(ticket, &self.stopped, number).is_none() {
                        return;
                    }
                    (self.work)(&mut loaded, &mut state);
                }
                Input::End { trouble, .. } => {
                    let Some(records) = self.numbering.pass(ticket, &self.stopped, std::mem::take)
                    else {
                        return;
                    };
                    if records == 0 {
                        trouble.get_or_insert_with(|| NO_RECORD.to_owned());
                    }
                }
            }
            let Some(spare) = self.hand_in(ticket, input, state) else {
                return self.stop();
            };
            state = spare;
            if is_alone {
                // Cutting the next batch takes memory too.
                (scratch, state) = Default::default();
            }
        }
    }

    /// The next input with its ticket, and whether the other threads have stopped taking any.
    fn take(&self, is_first: bool) -> Option<(usize, Input, bool)> {
        let queue = &mut *self.input.lock().ok()?;
        if self.stopped.load(Ordering::Acquire) || queue.is_for_one_thread && !is_first {
            return None;
        }
        let input = queue.put_back.take().or_else(|| queue.batches.next())?;
        queue.is_for_one_thread |=
            matches!(&input, Input::Batch(batch) if batch.needs_all_memory(self.threads));
        if queue.is_for_one_thread && !is_first {
            queue.put_back = Some(input);
            return None;
        }
        queue.tickets += 1;
        Some((queue.tickets - 1, input, queue.is_for_one_thread))
    }

    /// Returns a state for the next batch, unless the run is over.
    fn hand_in(&self, ticket: usize, input: Input, state: S) -> Option<S> {
        let is_near = |next| ticket <= next + self.most_parked;
        self.output.enter(is_near, &self.stopped, |output, next| {
            output.parked.push((ticket, input, state));
            *next = output.commit_from(*next);
            output
                .outcome
                .is_ok()
                .then(|| output.spare.pop().unwrap_or_default())
        })?
    }
}

impl<W, C, S, E> Workers<'_, '_, W, C, S, E> {
    fn stop(&self) {
        self.stopped.store(true, Ordering::Release);
        self.numbering.wake();
        self.output.wake();
    }
}

/// If a thread panics, the others must not wait for its turn.
struct StopOnExit<'c, 'a, 't, W, C, S, E>(&'c Workers<'a, 't, W, C, S, E>);

impl<W, C, S, E> Drop for StopOnExit<'_, '_, '_, W, C, S, E> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.stop();
        }
    }
}

/// State that threads get at in the order of their tickets.
struct InOrder<T> {
    next: AtomicUsize,
    state: Mutex<T>,
    moved: Condvar,
}

impl<T> InOrder<T> {
    fn new(state: T) -> Self {
        InOrder {
            next: AtomicUsize::new(0),
            state: Mutex::new(state),
            moved: Condvar::new(),
        }
    }

    fn lock(&self) -> MutexGuard<'_, T> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Acts when it is this ticket's turn. `None` if the run was stopped.
    fn pass<R>(
        &self,
        ticket: usize,
        stopped: &AtomicBool,
        act: impl FnOnce(&mut T) -> R,
    ) -> Option<R> {
        self.enter(
            |next| next == ticket,
            stopped,
            |state, next| {
                *next += 1;
                act(state)
            },
        )
    }

    /// Acts once `admits` holds of the ticket whose turn it is. `act` may move that on.
    fn enter<R>(
        &self,
        admits: impl Fn(usize) -> bool,
        stopped: &AtomicBool,
        act: impl FnOnce(&mut T, &mut usize) -> R,
    ) -> Option<R> {
        // Most waits are shorter than falling asleep and being woken.
        const POLLS: usize = 200;
        let must_wait =
            || !admits(self.next.load(Ordering::Acquire)) && !stopped.load(Ordering::Acquire);
        for _ in 0..POLLS {
            if !must_wait() {
                break;
            }
            std::thread::yield_now();
        }
        let mut state = self
            .moved
            .wait_while(self.lock(), |_| must_wait())
            .unwrap_or_else(PoisonError::into_inner);
        let mut next = self.next.load(Ordering::Acquire);
        if stopped.load(Ordering::Acquire) {
            return None;
        }
        let value = act(&mut state, &mut next);
        self.next.store(next, Ordering::Release);
        drop(state);
        self.moved.notify_all();
        Some(value)
    }

    fn wake(&self) {
        drop(self.lock());
        self.moved.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::document::input::Source;
    use crate::document::read::Options;

    /// Enough for a dozen batches.
    const RECORDS: usize = 4000;

    fn archive() -> String {
        let comment = "word ".repeat(40);
        let pair = format!(
            "[Game \"Bushi\"]\n{{{comment}}}\n1. e1xe3 *\n\n\
             [GameType \"20\"]\n{{{comment}}}\n1. 32-28 *\n\n"
        );
        pair.repeat(RECORDS / 2)
    }

    fn batches(text: &str) -> Batches<'_> {
        Batches::new(Source::only("-", text.as_bytes()), Options::default())
    }

    fn numbers(loaded: &mut Loaded, numbers: &mut Vec<usize>) {
        numbers.extend(loaded.indices().map(|index| loaded.first_number + index));
    }

    #[test]
    fn results_come_in_order_although_a_later_batch_is_done_first() {
        let later_done = AtomicUsize::new(0);
        let is_holding = AtomicBool::new(false);
        // The other threads are started at the second batch, which waits here for one of them.
        let work = |loaded: &mut Loaded, state: &mut Vec<usize>| {
            numbers(loaded, state);
            if loaded.first_number == 1 {
                return;
            }
            if is_holding.swap(true, Ordering::AcqRel) {
                later_done.fetch_add(1, Ordering::AcqRel);
            }
            while later_done.load(Ordering::Acquire) == 0 {
                std::thread::yield_now();
            }
        };
        let (mut all, mut ends) = (Vec::new(), Vec::new());
        let commit = |step: Folded<Vec<usize>>| {
            match step {
                Folded::Records(_, numbers) => all.append(numbers),
                Folded::End { trouble, .. } => ends.push((all.len(), trouble.is_some())),
            }
            Ok::<(), ()>(())
        };
        run(batches(&archive()), Some(4), work, commit).unwrap();
        assert!(all.into_iter().eq(1..=RECORDS));
        assert_eq!(ends, [(RECORDS, false)]);
    }

    #[test]
    fn nothing_is_committed_after_an_error() {
        let mut commits = 0;
        let commit = |_: Folded<Vec<usize>>| {
            commits += 1;
            if commits == 3 { Err("enough") } else { Ok(()) }
        };
        assert_eq!(
            run(batches(&archive()), Some(4), numbers, commit),
            Err("enough")
        );
        assert_eq!(commits, 3);
    }

    #[test]
    #[should_panic]
    fn a_panic_on_one_thread_leaves_no_other_waiting() {
        let work = |loaded: &mut Loaded, _: &mut ()| {
            let numbers = loaded.first_number..loaded.first_number + loaded.len();
            assert!(!numbers.contains(&(RECORDS / 3)));
        };
        _ = run(batches(&archive()), Some(4), work, |_| Ok::<(), ()>(()));
    }
}
