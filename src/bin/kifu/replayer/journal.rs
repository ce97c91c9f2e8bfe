//! Unsaved work on disk, in the user's state folder, where it outlasts a kill or a power cut.
//!
//! Each replayer writes a JSON file of its own, and holds a lock on a second file beside it. Work
//! whose lock is free has been left behind.

use etcetera::BaseStrategy;
use kifu::files::Target;
use serde::{Deserialize, Serialize};
use std::error::Error;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const VERSION: u32 = 1;

/// All that is unsaved in one file.
#[derive(Serialize, Deserialize)]
pub(super) struct Work {
    pub drafts: Vec<Draft>,
    /// The index of the record that was edited last.
    pub last_edited: usize,
    /// That record's title and last move.
    pub summary: String,
    pub is_recording: bool,
}

/// One record that differs from the file's.
#[derive(Serialize, Deserialize)]
pub(super) struct Draft {
    pub index: usize,
    /// The canonical text of the record in the file. `None` if it is new.
    pub before: Option<String>,
    /// `None` if it is removed.
    pub after: Option<String>,
    pub game: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    file: String,
    work: Work,
}

/// The two files of one replayer.
pub(super) struct Slot {
    path: PathBuf,
    lock: File,
}

/// Work that an earlier replayer has left behind.
pub(super) struct Found {
    pub work: Work,
    pub time: SystemTime,
    pub slot: Slot,
}

pub(crate) struct Journal {
    /// The full path of the file that the work is for, or `-` for standard input.
    file: String,
    own: Option<Slot>,
    /// The newest is last.
    pub(super) found: Vec<Found>,
}

fn folder() -> Result<PathBuf, etcetera::HomeDirError> {
    let folders = etcetera::choose_base_strategy()?;
    let state = folders.state_dir().unwrap_or_else(|| folders.data_dir());
    Ok(state.join("kifu").join("unsaved"))
}

/// The same for every way to name a file, even before it exists.
fn full_name(path: &Path) -> String {
    let in_real_folder = || {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    let full = path.canonicalize().ok().or_else(in_real_folder);
    full.as_deref().unwrap_or(path).to_string_lossy().into()
}

impl Slot {
    fn new() -> Result<Slot, Box<dyn Error>> {
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder()?)?;
        let mut names = tempfile::Builder::new();
        let lock = names
            .prefix("work-")
            .suffix(".lock")
            .tempfile_in(folder()?)?;
        let (lock, path) = lock.keep()?;
        lock.lock()?;
        let path = path.with_extension("json");
        Ok(Slot { path, lock })
    }

    /// `None` while its replayer runs.
    fn take_over(path: PathBuf) -> Option<Slot> {
        let lock = File::create(path.with_extension("lock")).ok()?;
        lock.try_lock().ok()?;
        Some(Slot { path, lock })
    }

    pub fn remove(self) {
        // What can't be removed is offered once more, and nothing is lost.
        _ = fs::remove_file(&self.path);
        drop(self.lock);
        _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

impl Found {
    fn at(path: PathBuf, file: &str) -> Option<Found> {
        (path.extension()? == "json").then_some(())?;
        let stored: Stored = serde_json::from_slice(&fs::read(&path).ok()?).ok()?;
        (stored.version == VERSION && stored.file == file).then_some(())?;
        Some(Found {
            work: stored.work,
            time: path.metadata().ok()?.modified().ok()?,
            slot: Slot::take_over(path)?,
        })
    }
}

impl Journal {
    /// The journal of a file, or else of standard input, with the work that was left for it.
    pub fn of(path: Option<&Path>) -> Journal {
        let file = path.map_or("-".to_owned(), full_name);
        let entries = folder().ok().and_then(|folder| folder.read_dir().ok());
        let paths = entries.into_iter().flatten().flatten();
        let mut found: Vec<_> = paths
            .filter_map(|entry| Found::at(entry.path(), &file))
            .collect();
        found.sort_by_key(|found| found.time);
        Journal {
            file,
            own: None,
            found,
        }
    }

    pub fn has_work_to_offer(&self) -> bool {
        !self.found.is_empty()
    }

    /// Later work is for this file, as after saving under another name.
    pub(super) fn move_to(&mut self, path: &Path) {
        self.file = full_name(path);
    }

    /// Returns once the work is on the disk.
    pub(super) fn write(&mut self, work: Work) -> Result<(), Box<dyn Error>> {
        let slot = match &mut self.own {
            Some(slot) => slot,
            none => none.insert(Slot::new()?),
        };
        let stored = Stored {
            version: VERSION,
            file: self.file.clone(),
            work,
        };
        Target::new(&slot.path).write_other_text(&serde_json::to_vec(&stored)?)?;
        Ok(())
    }

    pub(super) fn clear(&mut self) {
        self.own.take().into_iter().for_each(Slot::remove);
    }
}
