//! New bytes for a file, and the checks before they take its place.

use super::lock::Lock;
use super::read_back::{self, Ledger};
use super::staged::{self, Staged};
use super::{Target, Warnings};
use crate::diagnostic::words::count;
use crate::document::write::{Digest, Layout, SaveError};
use crate::files::packing::is_packed_name;
use crate::record::origin::{OnDisk, Stamp};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;

/// New bytes for a file. Dropping it leaves the file as it was.
pub struct Replacement {
    pub target: Target,
    sink: Sink,
}

enum Sink {
    Staged(Staged, Ledger),
    /// A device or a pipe has no old bytes to keep, and can't be read back.
    Direct(File),
}

impl Replacement {
    pub fn of(target: Target) -> Result<Replacement, SaveError> {
        let path = &target.path;
        if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
            let sink = Sink::Direct(File::options().write(true).open(path)?);
            return Ok(Replacement { target, sink });
        }
        if is_packed_name(&path.to_string_lossy()) {
            return Err(io::Error::other("kifu doesn't write packed files").into());
        }
        if is_read_only(path) {
            return Err(SaveError::ReadOnly);
        }
        let staged = Staged::beside(path)?;
        let ledger = Ledger::in_folder(staged::folder_of(&staged.target));
        Ok(Replacement {
            target,
            sink: Sink::Staged(staged, ledger),
        })
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), SaveError> {
        match &mut self.sink {
            Sink::Staged(staged, _) => Ok(staged.write(bytes)?),
            Sink::Direct(file) => Ok(file.write_all(bytes)?),
        }
    }

    /// Says which records the new text is meant to hold next.
    pub fn expect(&mut self, digests: impl IntoIterator<Item = Digest>) -> Result<(), SaveError> {
        if let Sink::Staged(_, ledger) = &mut self.sink {
            digests
                .into_iter()
                .try_for_each(|digest| ledger.add(digest))?;
        }
        Ok(())
    }

    /// Gives the UTF-8 that was written the encoding and line ends of `layout`.
    pub fn convert(&mut self, layout: Layout) -> Result<(), SaveError> {
        const BLOCK: usize = 64 << 10;
        let Sink::Staged(staged, _) = &mut self.sink else {
            return Ok(());
        };
        let (mut old, mut new) = (
            BufReader::new(staged.open()?),
            Staged::beside(&self.target.path)?,
        );
        let (mut line, mut bytes) = (String::new(), layout.start());
        while old.read_line(&mut line)? > 0 {
            layout.encode(&line, &mut bytes)?;
            line.clear();
            if bytes.len() > BLOCK {
                new.write(&std::mem::take(&mut bytes))?;
            }
        }
        new.write(&bytes)?;
        *staged = new;
        Ok(())
    }

    /// Replaces the file, and returns its new state. With a `layout`, the new text is read back
    /// first, and must hold the records that were expected.
    pub fn finish(self, layout: Option<Layout>) -> Result<(Warnings, OnDisk), SaveError> {
        let (Sink::Staged(staged, ledger), mut target) = (self.sink, self.target) else {
            return Ok(Default::default());
        };
        if target.lacks_input && target.on_disk.stamp.is_some() {
            return Err(SaveError::InputUnread);
        }
        let mut warnings = Warnings::new();
        if let Some(layout) = layout {
            target.options.encoding = layout.is_legacy().then_some(layout.encoding);
            warnings = read_back::compare(staged.open()?, ledger, &target)?;
        }
        // Syncing takes long, so it comes before the lock.
        staged.sync()?;
        let _lock = Lock::take(&staged)?;
        match (Stamp::of(&staged.target), target.on_disk.stamp) {
            (None, None) => staged.create().map_err(|error| match error.kind() {
                io::ErrorKind::AlreadyExists => SaveError::ChangedOnDisk,
                _ => error.into(),
            })?,
            (Some(now), Some(earlier)) if now.is_unchanged_since(earlier) => {
                staged.replace()?;
                if now.links > 1 {
                    let links = count(now.links as usize - 1, "other hard link");
                    warnings.push(format!("the old text stays under its {links}"));
                }
            }
            // A file that is reached by two names has been replaced under the first.
            (Some(_), _) if staged.equals_target()? => {}
            _ => return Err(SaveError::ChangedOnDisk),
        }
        Ok((warnings, OnDisk::of(&target.path)))
    }
}

/// Renaming would get round the file's own permissions, and root may write to any file.
fn is_read_only(path: &Path) -> bool {
    let Ok(metadata) = fs::metadata(path) else {
        return false;
    };
    let is_denied = |error: io::Error| error.kind() == io::ErrorKind::PermissionDenied;
    metadata.permissions().readonly()
        || File::options()
            .append(true)
            .open(path)
            .is_err_and(is_denied)
}
