//! Replacing a file atomically: whatever happens, its path holds all of the old bytes or all of the new.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// New bytes for a file. Dropping it leaves the file as it was.
pub(crate) enum Replacement {
    Staged {
        new: NamedTempFile,
        target: PathBuf,
    },
    /// A device or a pipe has no old bytes to keep.
    Direct(File),
}

impl Replacement {
    pub fn of(path: &Path) -> io::Result<Replacement> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return File::options().write(true).open(path).map(Replacement::Direct);
        }
        if crate::input::is_packed_name(&path.to_string_lossy()) {
            return Err(io::Error::other("kifu doesn't write packed files"));
        }
        let target = follow_links(path)?;
        let folder = target.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Opened as any new file is, so that the umask applies.
        let create = |path: &Path| File::options().write(true).create_new(true).open(path);
        let new = tempfile::Builder::new().prefix(".kifu-").suffix(".tmp").make_in(folder, create)?;
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // A limit on file size is then an error, like a full disk, and the staged file is removed.
            static SURVIVE_SIZE_LIMIT: std::sync::Once = std::sync::Once::new();
            SURVIVE_SIZE_LIMIT.call_once(|| {
                _ = signal_hook::flag::register(
                    signal_hook::consts::SIGXFSZ,
                    std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false)),
                )
            });
            // Only root may give a file away, and others lose nothing by failing to.
            old.iter().for_each(|old| _ = fchown(new.as_file(), Some(old.uid()), Some(old.gid())));
        }
        if let Some(old) = old {
            new.as_file().set_permissions(old.permissions())?;
        }
        Ok(Replacement::Staged { new, target })
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Replacement::Staged { new, .. } => new.as_file_mut().write_all(bytes),
            Replacement::Direct(file) => file.write_all(bytes),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        if let Replacement::Staged { new, target } = self {
            new.as_file().sync_all()?;
            new.persist(target)?;
        }
        Ok(())
    }
}

pub(crate) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut replacement = Replacement::of(path)?;
    replacement.write(bytes)?;
    replacement.finish()
}

/// The file that a path leads to, which need not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
