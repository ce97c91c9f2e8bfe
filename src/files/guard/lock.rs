//! Keeping other writers out, from the last look at a file until it is replaced.

use super::staged::Staged;
use crate::document::write::SaveError;
use std::fs::File;
use std::io;
use std::time::{Duration, Instant};

/// It holds no file if there is nothing to lock, or the file system has no locks.
pub(super) struct Lock {
    _files: Vec<File>,
}

impl Lock {
    pub fn take(staged: &Staged) -> Result<Lock, SaveError> {
        const PATIENCE: Duration = Duration::from_secs(10);
        let started = Instant::now();
        loop {
            match try_lock(staged)? {
                Some(_files) => return Ok(Lock { _files }),
                None if started.elapsed() > PATIENCE => return Err(SaveError::Locked),
                None => std::thread::sleep(Duration::from_millis(2)),
            }
        }
    }
}

/// `None` while another writer has the lock.
#[cfg(not(windows))]
fn try_lock(staged: &Staged) -> io::Result<Option<Vec<File>>> {
    use crate::record::origin::Stamp;
    use std::fs::TryLockError;
    // The new file is locked too, so that nobody replaces it before its state is noted.
    let new = staged.open()?;
    _ = new.try_lock();
    let identity = || Stamp::of(&staged.target).map(|stamp| stamp.identity);
    let before = identity();
    let Ok(old) = File::options().read(true).append(true).open(&staged.target) else {
        return Ok(Some(vec![new]));
    };
    Ok(match old.try_lock() {
        Ok(()) if identity() == before => Some(vec![old, new]),
        Err(TryLockError::Error(_)) => Some(vec![new]),
        _ => None,
    })
}

/// Windows replaces no file that is open. So the lock is a file beside it, which only one writer can
/// have open, and which goes when that closes it.
#[cfg(windows)]
fn try_lock(staged: &Staged) -> io::Result<Option<Vec<File>>> {
    use std::os::windows::fs::OpenOptionsExt;
    const DELETE_ON_CLOSE: u32 = 0x0400_0000;
    // A file that is being deleted gives the first.
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    let opened = File::options()
        .append(true)
        .create(true)
        .share_mode(0)
        .custom_flags(DELETE_ON_CLOSE)
        .open(staged.target.with_file_name(".kifu-lock"));
    match opened {
        Ok(file) => Ok(Some(vec![file])),
        Err(error) => match error.raw_os_error() {
            Some(ACCESS_DENIED | SHARING_VIOLATION) => Ok(None),
            _ => Err(error),
        },
    }
}
