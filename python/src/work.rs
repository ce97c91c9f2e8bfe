//! Running the library's code so that Python can interrupt it, and never sees a panic.

use crate::failure::{Failure, Outcome};
use pyo3::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

/// How long a waiting thread goes without looking for Ctrl-C.
pub const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// Enough for the most deeply nested record, even in a debug build.
const STACK_BYTES: usize = 8 << 20;

/// Turns a panic into a failure.
pub fn guarded<T>(work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let message = match panic.downcast::<String>() {
            Ok(message) => *message,
            Err(other) => (*other.downcast_ref::<&str>().unwrap_or(&"a panic")).to_owned(),
        };
        Err(Failure::Panic(message))
    })
}

pub fn spawn(work: impl FnOnce() + Send + 'static) -> std::io::Result<()> {
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    thread.name("kifu".into()).spawn(work).map(drop)
}

/// Waits for `work` without the GIL. After Ctrl-C it runs to its end unheeded, so it must change
/// nothing that Python can see.
pub fn interruptibly<T: Send + 'static>(
    py: Python,
    work: impl FnOnce() -> Outcome<T> + Send + 'static,
) -> PyResult<T> {
    let (sender, mut receiver) = mpsc::channel();
    spawn(move || _ = sender.send(guarded(work)))?;
    loop {
        let waiting = &mut receiver;
        match py.detach(move || waiting.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(outcome) => return Ok(outcome?),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(Failure::Panic("a thread ended with no answer".into()).into());
            }
        }
    }
}

/// Lets a test see what becomes of a panic, since no input is known to cause one.
#[cfg(debug_assertions)]
#[pyfunction(name = "_provoke_panic")]
pub fn provoke_panic(py: Python) -> PyResult<()> {
    interruptibly(py, || panic!("provoked"))
}
