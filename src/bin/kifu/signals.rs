//! Leaving no staged file behind when a signal ends the command.

#[cfg(unix)]
use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};

/// For a command that is about to replace files.
pub(super) fn clean_up_on_termination() {
    #[cfg(unix)]
    clean_up_on(&[SIGINT, SIGTERM, SIGHUP]);
}

/// For the replayer, which finishes saving before it heeds the other signals.
pub(super) fn clean_up_on_hangup() {
    #[cfg(unix)]
    clean_up_on(&[SIGHUP]);
}

/// If a handler can't be set, the command still does its job.
#[cfg(unix)]
fn clean_up_on(signals: &[i32]) {
    // A limit on file size is then an error, like a full disk.
    _ = signal_hook::flag::register(
        signal_hook::consts::SIGXFSZ,
        std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false)),
    );
    let heeded = signals.iter().filter(|&&signal| !is_ignored(signal));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(heeded) else {
        return;
    };
    _ = std::thread::Builder::new().spawn(move || {
        for signal in signals.forever() {
            kifu::unstable::discard_staged_files(|| {
                _ = signal_hook::low_level::emulate_default_handler(signal)
            });
        }
    });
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
        // Only Linux tells without unsafe code. Elsewhere, `nohup` shows by taking the terminal away.
        None => signal == SIGHUP && !std::io::stderr().is_terminal(),
    }
}
