//! The one way to replace a file: the new text is staged, read back, and moved into place only if
//! it says what was meant.

mod error;
mod gist;
mod read_back;
mod repairs;
mod staged;

pub use error::{IS_TABLE, SaveError};
pub use gist::{Difference, Gist};
pub use repairs::after_repairs;
pub(super) use repairs::read_alone;
pub use staged::discard_staged_files;

use crate::diagnostic::words::count;
use crate::files::input::Stamp;
use crate::files::read::{self, Options, Reader};
use read_back::Ledger;
use staged::Staged;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// A file to replace or create.
#[derive(Clone, Debug)]
pub struct Target {
    path: PathBuf,
    /// The name that it is read by, whose ending may tell the game.
    name: String,
    /// Its state before the input was read. `None` if it didn't exist.
    stamp: Option<Stamp>,
    /// The new text takes the place of the records that it was made from.
    is_input: bool,
    /// It was read as a table, which record text must not replace.
    is_table: bool,
    options: Options,
    threads: usize,
}

impl Target {
    /// A file to write the output to. Make this before the input is read, since that may be the
    /// same file.
    pub(crate) fn output(path: &Path, options: Options) -> Target {
        let name = path.display().to_string();
        Target {
            path: path.to_owned(),
            name,
            stamp: Stamp::of(path),
            is_input: false,
            is_table: false,
            options,
            threads: 1,
        }
    }

    /// The file that some records were read from, which is at `path`.
    pub(crate) fn input(path: &Path, file: &read::File) -> Target {
        let (name, options) = (file.origin.name.clone(), file.options.clone());
        Target {
            path: path.to_owned(),
            name,
            stamp: file.stamp,
            is_input: true,
            is_table: file.is_table(),
            options,
            threads: 1,
        }
    }

    /// A file for what `reader` reads from `inputs`, which it may be one of.
    /// Make this before they are read.
    pub fn for_output(path: &Path, inputs: &[impl AsRef<Path>], reader: &Reader) -> Target {
        let mut target = Target::output(path, reader.batches().options().clone());
        target.is_input = inputs.iter().any(|input| target.is_at(input.as_ref()));
        target.with_threads(reader.threads())
    }

    /// A file that holds something other than records. Make this before it is read.
    pub fn for_other_text(path: &Path) -> Target {
        Target::output(path, Options::default())
    }

    /// Replaces the file with something other than records, which is not read back.
    pub fn write_other_text(self, bytes: &[u8]) -> Result<Warnings, SaveError> {
        self.require_other_than_input()?;
        let mut replacement = Replacement::of(self)?;
        replacement.write(bytes)?;
        replacement.finish_unread()
    }

    /// For new text from which kifu can't read records.
    pub(crate) fn require_other_than_input(&self) -> Result<(), SaveError> {
        if self.is_input && self.path.is_file() {
            return Err(io::Error::other("it is the input, whose records would be lost").into());
        }
        Ok(())
    }

    /// Whether the file exists, and `path` leads to it.
    pub(crate) fn is_at(&self, path: &Path) -> bool {
        match (self.path.canonicalize(), path.canonicalize()) {
            (Ok(own), Ok(other)) => own == other,
            _ => false,
        }
    }

    /// The new text is UTF-8, whatever the input was.
    pub(crate) fn in_utf8(mut self) -> Target {
        self.options.encoding = None;
        self
    }

    /// Reads the new text back on this many threads.
    pub fn with_threads(self, threads: usize) -> Target {
        Target { threads, ..self }
    }

    /// Takes the file as it is now for the one that was read.
    pub(crate) fn accept_changes_on_disk(&mut self) {
        self.stamp = Stamp::of(&self.path);
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The file's name, as messages give it.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// New bytes for a file. Dropping it leaves the file as it was.
pub struct Replacement {
    target: Target,
    sink: Sink,
}

enum Sink {
    Staged(Staged, Ledger),
    /// A device or a pipe has no old bytes to keep, and can't be read back.
    Direct(File),
}

/// What the user should know of a replacement that was made.
pub type Warnings = Vec<String>;

impl Replacement {
    pub fn of(target: Target) -> Result<Replacement, SaveError> {
        if target.is_table {
            return Err(SaveError::Table);
        }
        let path = &target.path;
        if fs::metadata(path).is_ok_and(|old| !old.is_file()) {
            let sink = Sink::Direct(File::options().write(true).open(path)?);
            return Ok(Replacement { target, sink });
        }
        if crate::files::input::is_packed_name(&path.to_string_lossy()) {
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
    pub fn expect(&mut self, gists: impl IntoIterator<Item = Gist>) -> Result<(), SaveError> {
        if let Sink::Staged(_, ledger) = &mut self.sink {
            for gist in gists {
                ledger.add(gist)?;
            }
        }
        Ok(())
    }

    /// Replaces the file, if the new text reads as the records that were expected.
    pub fn finish(self) -> Result<Warnings, SaveError> {
        let Sink::Staged(staged, ledger) = self.sink else {
            return Ok(Warnings::new());
        };
        let mut warnings = read_back::compare(staged.open()?, ledger, &self.target)?;
        warnings.extend(move_into_place(staged, &self.target)?);
        Ok(warnings)
    }

    /// Replaces the file with something other than records, such as a page.
    pub fn finish_unread(self) -> Result<Warnings, SaveError> {
        let Sink::Staged(staged, _) = self.sink else {
            return Ok(Warnings::new());
        };
        move_into_place(staged, &self.target)
    }
}

/// Replaces a file with `bytes`, if they read as the records that are expected.
pub fn replace(
    target: Target,
    bytes: &[u8],
    expected: impl IntoIterator<Item = Gist>,
) -> Result<Warnings, SaveError> {
    let mut replacement = Replacement::of(target)?;
    replacement.write(bytes)?;
    replacement.expect(expected)?;
    replacement.finish()
}

fn move_into_place(staged: Staged, target: &Target) -> Result<Warnings, SaveError> {
    // Syncing takes long, so it comes before the last look at the old file.
    staged.sync()?;
    let now = Stamp::of(&staged.target);
    let is_unchanged = match (now, target.stamp) {
        (Some(now), Some(earlier)) => now.is_unchanged_since(earlier),
        (now, earlier) => now.is_none() && earlier.is_none(),
    };
    if !is_unchanged {
        // A file that is reached by two names has been replaced under the first.
        let is_done = now.is_some() && staged.equals_target()?;
        return if is_done {
            Ok(Warnings::new())
        } else {
            Err(SaveError::ChangedOnDisk)
        };
    }
    staged.move_into_place()?;
    Ok(match now.map_or(0, Stamp::other_links) {
        0 => Warnings::new(),
        links => vec![format!(
            "the old text stays under its {}",
            count(links as usize, "other hard link")
        )],
    })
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

#[cfg(test)]
mod tests;
