//! What a signal does: it leaves no staged file behind, and no terminal in the replayer's modes.

#[cfg(unix)]
use signal_hook::consts::{
    SIGALRM, SIGCONT, SIGHUP, SIGQUIT, SIGTSTP, SIGTTIN, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ,
};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use signal_hook::low_level::emulate_default_handler;
use std::io;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

#[cfg(unix)]
const ENDINGS: [i32; 8] = [
    SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU,
];
#[cfg(not(unix))]
const ENDINGS: [i32; 2] = [SIGINT, SIGTERM];

/// The signal that has asked a command which replaces files to end, or 0.
static ENDING: OnceLock<Arc<AtomicUsize>> = OnceLock::new();

/// For a command that is about to replace files. If a handler can't be set, it still does its job.
///
/// A handler may do no more than set a flag, and Windows has no pipe for it to wake a thread by. So
/// a thread looks at the flag.
pub(super) fn clean_up_on_termination() {
    const PAUSE: Duration = Duration::from_millis(10);
    ENDING.get_or_init(|| {
        let ending = Arc::<AtomicUsize>::default();
        survive_size_limit();
        let watch = std::thread::Builder::new().spawn(|| {
            loop {
                std::thread::sleep(PAUSE);
                end_if_terminated();
            }
        });
        for signal in ENDINGS
            .into_iter()
            .filter(|&signal| watch.is_ok() && !is_ignored(signal))
        {
            _ = flag::register_usize(signal, ending.clone(), signal as usize);
        }
        ending
    });
}

/// Removes the staged files and ends the process, if a signal has asked for that.
pub(super) fn end_if_terminated() {
    if let Some(signal @ 1..) = ENDING.get().map(|ending| ending.load(SeqCst)) {
        kifu::files::discard_staged_files(|| _ = emulate_default_handler(signal as i32));
    }
}

/// Notes signals for the replayer, which heeds them once it has given the terminal back.
#[derive(Default)]
pub(super) struct Watch {
    /// The signal that asked for the end, or 0.
    ending: Arc<AtomicUsize>,
    is_asked_to_stop: Arc<AtomicBool>,
    has_continued: Arc<AtomicBool>,
    /// There is nothing to restore, so a signal ends the process at once.
    is_aside: Arc<AtomicBool>,
}

/// What is to be stopped.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    Process,
    /// Also the script or the pipeline that it runs in.
    Job,
}

impl Watch {
    pub fn new() -> io::Result<Watch> {
        let watch = Watch::default();
        watch.stand_aside(None);
        for signal in ENDINGS {
            if is_ignored(signal) {
                continue;
            }
            flag::register_conditional_default(signal, watch.is_aside.clone())?;
            flag::register_usize(signal, watch.ending.clone(), signal as usize)?;
        }
        #[cfg(unix)]
        {
            survive_size_limit();
            flag::register(SIGCONT, watch.has_continued.clone())?;
            if !is_ignored(SIGTSTP) {
                flag::register(SIGTSTP, watch.is_asked_to_stop.clone())?;
            }
        }
        Ok(watch)
    }

    pub fn is_asked_to_end(&self) -> bool {
        self.ending.load(SeqCst) != 0
    }

    /// Ends the process as the signal would have.
    pub fn end_if_asked(&self) -> io::Result<()> {
        match self.ending.load(SeqCst) {
            0 => Ok(()),
            signal => emulate_default_handler(signal as i32),
        }
    }

    pub fn take_stop(&self) -> bool {
        self.is_asked_to_stop.swap(false, SeqCst)
    }

    pub fn take_continuation(&self) -> bool {
        self.has_continued.swap(false, SeqCst)
    }

    /// The terminal has been given back. With a `stop`, this returns after `fg` or `bg`.
    pub fn stand_aside(&self, stop: Option<Reach>) {
        self.is_aside.store(true, SeqCst);
        _ = self.end_if_asked();
        if let Some(reach) = stop {
            stop_now(reach);
        }
    }

    /// The terminal has been taken.
    pub fn step_in(&self) {
        self.is_aside.store(false, SeqCst);
        self.has_continued.store(false, SeqCst);
    }
}

/// SIGTSTP has a handler, so SIGTTIN stands in. Unlike SIGSTOP, it does nothing where there is no
/// shell to say `fg`.
#[cfg(unix)]
fn stop_now(reach: Reach) {
    use rustix::process::{Signal, kill_current_process_group};
    if reach == Reach::Process || kill_current_process_group(Signal::TTIN).is_err() {
        _ = signal_hook::low_level::raise(SIGTTIN);
    }
}

#[cfg(not(unix))]
fn stop_now(_: Reach) {}

/// A limit on file size is then an error, like a full disk.
#[cfg(unix)]
fn survive_size_limit() {
    _ = flag::register(SIGXFSZ, Arc::default());
}

#[cfg(not(unix))]
fn survive_size_limit() {}

#[cfg(not(unix))]
fn is_ignored(_: i32) -> bool {
    false
}

/// Whether the command was started with this signal ignored, as `nohup` does.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    use std::io::IsTerminal;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    match mask {
        Some(mask) => mask >> (signal - 1) & 1 == 1,
        // Only Linux tells without unsafe code. Elsewhere, `nohup` shows by taking the terminal
        // away.
        None => signal == SIGHUP && !std::io::stderr().is_terminal(),
    }
}
