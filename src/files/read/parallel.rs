//! Working through batches on several threads, with the results in the order of the input.
//!
//! Each thread takes the next batch, parses it, waits its turn to number the records, does the
//! work, and hands the result in. One that is early leaves it for the thread before it to commit,
//! so that a fast core need not keep step with a slow one.

use super::{Batch, Batches, File, Loaded, NO_RECORD, Portion, Scratch};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::Scope;

/// A thread whose stack is deep enough for the most deeply nested record, even in a debug build.
pub fn thread() -> std::thread::Builder {
    std::thread::Builder::new().stack_size(8 << 20)
}

/// What is handed in, in the order of the input.
pub enum Step<'a, S> {
    Batch(&'a Batch, &'a mut S),
    /// A source has ended. `trouble` says why it is no good, or wasn't read to its end.
    End {
        file: &'a File,
        trouble: Option<&'a str>,
    },
}

/// How many finished batches may wait for an earlier one.
const MOST_PARKED: usize = 3;

/// `work` fills an `S` and `commit` empties it, to be used again. The first error ends the run.
pub fn run<S: Default + Send, E: Send>(
    batches: Batches,
    threads: impl Fn() -> usize + Sync,
    work: impl Fn(&mut Loaded, &mut S) + Sync,
    commit: impl FnMut(Step<S>) -> Result<(), E> + Send,
) -> Result<(), E> {
    let crew = Crew {
        numbering: Turnstile::new(batches.records_read),
        input: Mutex::new((batches, 0)),
        output: Turnstile::new(Output {
            commit,
            outcome: Ok(()),
            parked: Vec::new(),
            spare: Vec::new(),
        }),
        stopped: AtomicBool::new(false),
        work,
    };
    std::thread::scope(|scope| crew.serve(Some((scope, &threads))));
    crew.output
        .state
        .into_inner()
        .unwrap_or_else(PoisonError::into_inner)
        .outcome
}

struct Crew<'a, W, C, S, E> {
    input: Mutex<(Batches<'a>, usize)>,
    /// How many records the current file has had.
    numbering: Turnstile<usize>,
    output: Turnstile<Output<C, S, E>>,
    stopped: AtomicBool,
    work: W,
}

struct Output<C, S, E> {
    commit: C,
    outcome: Result<(), E>,
    /// Work that was finished before its turn, with its ticket.
    parked: Vec<(usize, Portion, S)>,
    spare: Vec<S>,
}

impl<C: FnMut(Step<S>) -> Result<(), E>, S, E> Output<C, S, E> {
    /// Commits what is parked from ticket `next` on, as far as a gap, and returns the ticket of that.
    fn commit_from(&mut self, mut next: usize) -> usize {
        while self.outcome.is_ok()
            && let Some(index) = self.parked.iter().position(|(ticket, ..)| *ticket == next)
        {
            let (_, piece, mut state) = self.parked.swap_remove(index);
            self.outcome = (self.commit)(match &piece {
                Portion::Batch(batch) => Step::Batch(batch, &mut state),
                Portion::End { file, trouble } => Step::End {
                    file,
                    trouble: trouble.as_deref(),
                },
            });
            self.spare.push(state);
            next += 1;
        }
        next
    }
}

impl<W, C, S: Default + Send, E: Send> Crew<'_, W, C, S, E>
where
    W: Fn(&mut Loaded, &mut S) + Sync,
    C: FnMut(Step<S>) -> Result<(), E> + Send,
{
    /// The first thread hires the others, once it sees that there is more than one batch.
    fn serve<'s>(&'s self, mut hiring: Option<(&'s Scope<'s, '_>, &dyn Fn() -> usize)>) {
        let _guard = StopOnExit(self);
        let (mut scratch, mut state) = (Scratch::default(), S::default());
        while let Some((ticket, mut piece)) = self.take() {
            match &mut piece {
                Portion::Batch(batch) => {
                    if let Some((scope, threads)) = hiring.take_if(|_| ticket > 0) {
                        for _ in 1..threads() {
                            // With fewer threads than were asked for, the job still gets done.
                            let _ = thread().spawn_scoped(scope, || self.serve(None));
                        }
                    }
                    let mut loaded = batch.load(&mut scratch, 0);
                    let count =
                        |records: &mut usize| std::mem::replace(records, *records + loaded.len());
                    let Some(before) = self.numbering.pass(ticket, &self.stopped, count) else {
                        return;
                    };
                    loaded.first_number = before + 1;
                    (self.work)(&mut loaded, &mut state);
                }
                Portion::End { trouble, .. } => {
                    let Some(records) = self.numbering.pass(ticket, &self.stopped, std::mem::take)
                    else {
                        return;
                    };
                    if records == 0 {
                        trouble.get_or_insert_with(|| NO_RECORD.to_owned());
                    }
                }
            }
            let Some(spare) = self.hand_in(ticket, piece, state) else {
                return self.stop();
            };
            state = spare;
        }
    }

    fn take(&self) -> Option<(usize, Portion)> {
        let (batches, tickets) = &mut *self.input.lock().ok()?;
        let piece = if self.stopped.load(Ordering::Acquire) {
            None
        } else {
            batches.next()
        }?;
        *tickets += 1;
        Some((*tickets - 1, piece))
    }

    /// Returns a state for the next batch, unless the run is over.
    fn hand_in(&self, ticket: usize, piece: Portion, state: S) -> Option<S> {
        let is_near = |next| ticket <= next + MOST_PARKED;
        self.output.enter(is_near, &self.stopped, |output, next| {
            output.parked.push((ticket, piece, state));
            *next = output.commit_from(*next);
            output
                .outcome
                .is_ok()
                .then(|| output.spare.pop().unwrap_or_default())
        })?
    }
}

impl<W, C, S, E> Crew<'_, W, C, S, E> {
    fn stop(&self) {
        self.stopped.store(true, Ordering::Release);
        self.numbering.wake();
        self.output.wake();
    }
}

/// If a thread panics, the others must not wait for its turn.
struct StopOnExit<'c, 'a, W, C, S, E>(&'c Crew<'a, W, C, S, E>);

impl<W, C, S, E> Drop for StopOnExit<'_, '_, W, C, S, E> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.stop();
        }
    }
}

/// State that threads get at in the order of their tickets.
struct Turnstile<T> {
    next: AtomicUsize,
    state: Mutex<T>,
    moved: Condvar,
}

impl<T> Turnstile<T> {
    fn new(state: T) -> Self {
        Turnstile {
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
        (0..POLLS)
            .take_while(|_| must_wait())
            .for_each(|_| std::thread::yield_now());
        let mut state = self
            .moved
            .wait_while(self.lock(), |_| must_wait())
            .unwrap_or_else(PoisonError::into_inner);
        let mut next = self.next.load(Ordering::Acquire);
        let value = (!stopped.load(Ordering::Acquire)).then(|| act(&mut state, &mut next))?;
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
