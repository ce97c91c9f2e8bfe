//! Telling whether a file is the one that was read, and whether somebody has changed it since.

use crate::record::origin::{OnDisk, SourceFile, Stamp};
use std::fs::Metadata;
use std::path::Path;

impl SourceFile {
    /// The file at a path. Call this before reading, so that the stamp is no newer than the text.
    pub fn at(path: &Path) -> SourceFile {
        SourceFile {
            on_disk: OnDisk::of(path).into(),
            ..SourceFile::named(path.display())
        }
    }
}

impl OnDisk {
    /// The file at a path as it is now. `-` is standard input, which may be redirected from one.
    pub fn of(path: &Path) -> OnDisk {
        let path = if path.as_os_str() == "-" {
            Path::new("/dev/stdin")
        } else {
            path
        };
        let stamp = Stamp::of(path);
        OnDisk {
            path: stamp.and_then(|_| path.canonicalize().ok()),
            stamp,
            saved_records: None,
        }
    }

    /// Whether both are one file: by its path, though it may have been replaced since, or by its
    /// inode, under another name.
    pub fn is_same_file(&self, other: &OnDisk) -> bool {
        // The inode of a file that is gone may be another's by now, but then the times differ.
        let is_same_inode =
            |(one, other): (Stamp, Stamp)| one.identity.is_some() && one.is_unchanged_since(other);
        self.path.is_some() && self.path == other.path
            || self.stamp.zip(other.stamp).is_some_and(is_same_inode)
    }
}

impl Stamp {
    /// `None` if there is no plain file at the path.
    pub fn of(path: &Path) -> Option<Stamp> {
        let metadata = path.metadata().ok().filter(Metadata::is_file)?;
        #[cfg(unix)]
        let (identity, changed, links) = {
            use std::os::unix::fs::MetadataExt;
            let identity = Some((metadata.dev(), metadata.ino()));
            (
                identity,
                (metadata.ctime(), metadata.ctime_nsec()),
                metadata.nlink(),
            )
        };
        #[cfg(not(unix))]
        let (identity, changed, links) = (None, (0, 0), 1);
        Some(Stamp {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            identity,
            changed,
            links,
        })
    }

    /// Whether the file is still as it was at an earlier time.
    pub fn is_unchanged_since(self, earlier: Stamp) -> bool {
        // Replacing another hard link to the file moves its time of change too.
        (self.changed == earlier.changed || self.links != earlier.links)
            && (self.length, self.modified, self.identity)
                == (earlier.length, earlier.modified, earlier.identity)
    }
}
