//! Working through batches on several threads, with the results in the order of the input.
//!
//! Each thread takes the next batch, parses it, waits its turn to number the records, does the
//! work, and waits its turn to hand the result in. So memory is one batch a thread.

use super::{Batch, Batches, File, Loaded, NO_RECORD, Piece, Scratch};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::Scope;

/// A thread whose stack is deep enough for the most deeply nested record, even in a debug build.
pub(crate) fn thread() -> std::thread::Builder {
    std::thread::Builder::new().stack_size(8 << 20)
}

/// What is handed in, in the order of the input.
pub(crate) enum Step<'a, S> {
    Batch(&'a Batch, &'a mut S),
    /// A source has ended. `trouble` says why it is no good, or wasn't read to its end.
    End {
        file: &'a File,
        trouble: Option<&'a str>,
    },
}

/// Each thread has one `S`, which `work` fills and `commit` empties. The first error ends the run.
pub(crate) fn run<S: Default, E: Send>(
    batches: Batches,
    threads: impl Fn() -> usize + Sync,
    work: impl Fn(&mut Loaded, &mut S) + Sync,
    commit: impl FnMut(Step<S>) -> Result<(), E> + Send,
) -> Result<(), E> {
    let crew = Crew {
        input: Mutex::new((batches, 0)),
        numbering: Turnstile::new(0),
        output: Turnstile::new((commit, Ok(()))),
        stopped: AtomicBool::new(false),
        work,
    };
    std::thread::scope(|scope| crew.serve(Some((scope, &threads))));
    crew.output.state.into_inner().unwrap_or_else(PoisonError::into_inner).1
}

struct Crew<'a, W, C, E> {
    input: Mutex<(Batches<'a>, usize)>,
    /// How many records the current file has had.
    numbering: Turnstile<usize>,
    output: Turnstile<(C, Result<(), E>)>,
    stopped: AtomicBool,
    work: W,
}

impl<W: Sync, C: Send, E: Send> Crew<'_, W, C, E> {
    /// The first thread hires the others, once it sees that there is more than one batch.
    fn serve<'s, S: Default>(&'s self, mut hiring: Option<(&'s Scope<'s, '_>, &dyn Fn() -> usize)>)
    where
        W: Fn(&mut Loaded, &mut S),
        C: FnMut(Step<S>) -> Result<(), E>,
    {
        let _guard = StopOnExit(self);
        let (mut scratch, mut state) = (Scratch::default(), S::default());
        while let Some((ticket, piece)) = self.take() {
            let handed_in = match piece {
                Piece::Batch(batch) => {
                    if let Some((scope, threads)) = hiring.take_if(|_| ticket > 0) {
                        for _ in 1..threads() {
                            // With fewer threads than were asked for, the job still gets done.
                            let _ = thread().spawn_scoped(scope, || self.serve(None));
                        }
                    }
                    let mut loaded = batch.load(&mut scratch, 0);
                    let count = |records: &mut usize| std::mem::replace(records, *records + loaded.len());
                    let Some(before) = self.numbering.pass(ticket, &self.stopped, count) else { return };
                    loaded.first_number = before + 1;
                    (self.work)(&mut loaded, &mut state);
                    self.hand_in(ticket, Step::Batch(&batch, &mut state))
                }
                Piece::End { file, trouble } => {
                    let Some(records) = self.numbering.pass(ticket, &self.stopped, std::mem::take) else { return };
                    let trouble = trouble.as_deref().or((records == 0).then_some(NO_RECORD));
                    self.hand_in(ticket, Step::End { file: &file, trouble })
                }
            };
            if !handed_in {
                return;
            }
        }
    }

    fn take(&self) -> Option<(usize, Piece)> {
        let (batches, tickets) = &mut *self.input.lock().ok()?;
        let piece = if self.stopped.load(Ordering::Acquire) { None } else { batches.next() }?;
        *tickets += 1;
        Some((*tickets - 1, piece))
    }

    fn hand_in<S>(&self, ticket: usize, step: Step<S>) -> bool
    where
        C: FnMut(Step<S>) -> Result<(), E>,
    {
        let went_well = self.output.pass(ticket, &self.stopped, |(commit, outcome)| {
            if outcome.is_ok() {
                *outcome = commit(step);
            }
            outcome.is_ok()
        });
        if went_well == Some(false) {
            self.stop();
        }
        went_well == Some(true)
    }
}

impl<W, C, E> Crew<'_, W, C, E> {
    fn stop(&self) {
        self.stopped.store(true, Ordering::Release);
        self.numbering.wake();
        self.output.wake();
    }
}

/// If a thread panics, the others must not wait for its turn.
struct StopOnExit<'c, 'a, W, C, E>(&'c Crew<'a, W, C, E>);

impl<W, C, E> Drop for StopOnExit<'_, '_, W, C, E> {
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
        Turnstile { next: AtomicUsize::new(0), state: Mutex::new(state), moved: Condvar::new() }
    }

    fn lock(&self) -> MutexGuard<'_, T> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// `None` if the run was stopped.
    fn pass<R>(&self, ticket: usize, stopped: &AtomicBool, act: impl FnOnce(&mut T) -> R) -> Option<R> {
        // Most waits are shorter than falling asleep and being woken.
        const POLLS: usize = 200;
        let must_wait = || self.next.load(Ordering::Acquire) != ticket && !stopped.load(Ordering::Acquire);
        (0..POLLS).take_while(|_| must_wait()).for_each(|_| std::thread::yield_now());
        let mut state = self.moved.wait_while(self.lock(), |_| must_wait()).unwrap_or_else(PoisonError::into_inner);
        let value = (!stopped.load(Ordering::Acquire)).then(|| act(&mut state))?;
        self.next.store(ticket + 1, Ordering::Release);
        drop(state);
        self.moved.notify_all();
        Some(value)
    }

    fn wake(&self) {
        drop(self.lock());
        self.moved.notify_all();
    }
}
