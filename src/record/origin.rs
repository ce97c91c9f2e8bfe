//! Where a record was read from.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::SystemTime;

/// A record's file, and its number there. It displays as `games.pdn: record 3`.
#[derive(Clone, Debug)]
pub struct Origin {
    pub(crate) file: Arc<SourceFile>,
    pub(crate) number: usize,
}

/// A file or a stream, as it was when it was read.
#[derive(Debug, Default)]
pub(crate) struct SourceFile {
    /// The name for people: a path, `-`, or `a.zip!b.pdn`.
    pub name: String,
    /// The file, if the text stands in it as it is and so can be rewritten.
    pub plain_file: Option<PathBuf>,
    /// It was found in a folder or an archive, rather than named.
    pub found: bool,
    /// The encoding that the user named for it.
    pub encoding: Option<&'static encoding_rs::Encoding>,
    /// The encoding that was guessed for it, once some of it has proved not to be UTF-8.
    pub guess: OnceLock<&'static encoding_rs::Encoding>,
    /// Saving over the file renews this, so that the same records can be saved again.
    pub on_disk: Mutex<OnDisk>,
}

/// What a writer needs to know of the file on disk that holds a source.
#[derive(Clone, Debug, Default)]
pub(crate) struct OnDisk {
    /// Its path with no links in it.
    pub path: Option<PathBuf>,
    pub stamp: Option<Stamp>,
    /// How many of its records were in the last save over it.
    pub saved_records: Option<usize>,
}

/// The state of a file at one moment, by which to tell later whether somebody has changed it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    pub length: u64,
    pub modified: Option<SystemTime>,
    /// The device and the inode, on Unix.
    pub identity: Option<(u64, u64)>,
    /// When the inode last changed. It shows an edit that kept the length and put the time back.
    pub changed: (i64, i64),
    pub links: u64,
}

impl SourceFile {
    pub fn named(name: impl ToString) -> SourceFile {
        SourceFile {
            name: name.to_string(),
            ..SourceFile::default()
        }
    }

    pub fn on_disk(&self) -> MutexGuard<'_, OnDisk> {
        self.on_disk.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Origin {
    /// The place of a record that was read earlier, such as one from a pickle.
    pub fn new(file: &str, number: usize) -> Origin {
        Origin {
            file: SourceFile::named(file).into(),
            number,
        }
    }

    /// The file's path, `a.zip!b.pdn` for a member of an archive, or `-` for a stream or text.
    pub fn file(&self) -> &str {
        &self.file.name
    }

    /// The record's number in its file, counted from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The name of the encoding that was guessed for the file, if that isn't UTF-8.
    pub fn guessed_encoding(&self) -> Option<&'static str> {
        self.file.guess.get().map(|encoding| encoding.name())
    }
}

impl PartialEq for Origin {
    fn eq(&self, other: &Origin) -> bool {
        (self.file(), self.number) == (other.file(), other.number)
    }
}

impl Eq for Origin {}

impl Hash for Origin {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.file(), self.number).hash(hasher);
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: record {}", self.file(), self.number)
    }
}

impl super::Record {
    /// Where it was read from. `None` for a record that a program has made.
    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    /// Says that it stands for a record that was read, as a mended copy does.
    pub fn set_origin(&mut self, origin: Option<Origin>) {
        self.origin = origin;
    }
}
