//! A hidden file beside its target, which takes the target's place atomically or else is removed.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::NamedTempFile;

/// The staged files of this process, for a signal to remove.
static STAGED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn staged_paths() -> MutexGuard<'static, Vec<PathBuf>> {
    STAGED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every staged file, and lets none be staged or moved while `end_process` runs.
pub fn discard_staged_files(end_process: impl FnOnce()) {
    let paths = staged_paths();
    for path in paths.iter() {
        _ = fs::remove_file(path);
    }
    end_process();
}

pub(super) struct Staged {
    file: NamedTempFile,
    /// The file that it will replace, at the end of any symbolic links.
    pub target: PathBuf,
    _listing: Listing,
}

/// A staged file's place in `STAGED`.
struct Listing(PathBuf);

impl Drop for Listing {
    fn drop(&mut self) {
        staged_paths().retain(|path| *path != self.0);
    }
}

impl Staged {
    pub fn beside(path: &Path) -> io::Result<Staged> {
        let target = follow_links(path)?;
        // Opened as any new file is, so that the umask applies.
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let mut paths = staged_paths();
        let file = tempfile::Builder::new()
            .prefix(".kifu-")
            .suffix(".tmp")
            .make_in(folder_of(&target), create)?;
        paths.push(file.path().to_owned());
        drop(paths);
        let staged = Staged {
            _listing: Listing(file.path().to_owned()),
            file,
            target,
        };
        if let Ok(old) = fs::metadata(&staged.target) {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away, and others lose nothing by failing to.
                _ = fchown(staged.file.as_file(), Some(old.uid()), Some(old.gid()));
            }
            staged.file.as_file().set_permissions(old.permissions())?;
        }
        Ok(staged)
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.as_file_mut().write_all(bytes)
    }

    pub fn open(&self) -> io::Result<File> {
        File::open(self.file.path())
    }

    pub fn sync(&self) -> io::Result<()> {
        self.file.as_file().sync_all()
    }

    /// Whether the target holds these very bytes already.
    pub fn equals_target(&self) -> io::Result<bool> {
        use io::BufRead;
        let [mut new, mut old] = [self.open()?, File::open(&self.target)?].map(io::BufReader::new);
        loop {
            let (new_bytes, old_bytes) = (new.fill_buf()?, old.fill_buf()?);
            let length = new_bytes.len().min(old_bytes.len());
            if length == 0 || new_bytes[..length] != old_bytes[..length] {
                return Ok(new_bytes.is_empty() && old_bytes.is_empty());
            }
            new.consume(length);
            old.consume(length);
        }
    }

    pub fn replace(self) -> io::Result<()> {
        let _no_signal_meanwhile = staged_paths();
        Ok(self.file.persist(&self.target).map(drop)?)
    }

    /// As [`Staged::replace`], but it fails if the target has come to exist.
    pub fn create(self) -> io::Result<()> {
        let _no_signal_meanwhile = staged_paths();
        Ok(self.file.persist_noclobber(&self.target).map(drop)?)
    }
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// The file that a path leads to, which need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            return Ok(path);
        };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
