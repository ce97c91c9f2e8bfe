//! Opening and saving the files that are held in memory: an edited one, and a merged one.

use super::Target;
use super::guard::Warnings;
use crate::compare::merge::Preference;
use crate::document::compare::{Edition, MergedFile};
use crate::document::edit::{Change, RecordFile};
use crate::document::read::{Document, NO_RECORD, ReadError, Reader};
use crate::document::write::SaveError;
use crate::record::origin::OnDisk;
use std::io;
use std::path::Path;

impl RecordFile {
    /// Reads a file. An empty one has zero records.
    pub fn open(path: impl AsRef<Path>) -> Result<RecordFile, ReadError> {
        let file = Reader::open_one(&path).next_file(|_| {});
        let name = path.as_ref().to_string_lossy();
        file.unwrap_or_else(|| Err(ReadError::of_file(&name, NO_RECORD)))
    }

    /// A file with no records, which [`RecordFile::save`] creates. One that exists is not replaced.
    pub fn new(path: impl AsRef<Path>) -> RecordFile {
        let mut file = RecordFile::of(Document::empty(&path.as_ref().to_string_lossy()));
        file.target = Some(Target::new_file(path.as_ref()));
        file
    }

    /// Where [`RecordFile::save`] writes. `None` for a stream or a packed file.
    pub fn path(&self) -> Option<&Path> {
        self.target.as_ref().map(|target| &*target.path)
    }

    /// Lets the next save write over what somebody else has written, as after
    /// [`SaveError::ChangedOnDisk`].
    pub fn accept_changes_on_disk(&mut self) {
        if let Some(target) = &mut self.target {
            target.on_disk = OnDisk::of(&target.path);
        }
    }

    /// Replaces the file, or leaves it as it is and says why.
    /// Returns what the user should know, such as a character that the notation couldn't hold.
    pub fn save(&mut self) -> Result<Vec<String>, SaveError> {
        self.target.as_ref().ok_or(SaveError::NoPath)?;
        let text = &self.document.text;
        let is_mended = |change: &Change| matches!(change, Change::Mended(_));
        if self.changes.values().any(is_mended)
            && let Some((_, doubt)) = text.doubt(0..text.string.len())
        {
            return Err(SaveError::of_doubt(doubt));
        }
        let new = self.assemble(self.reencoding, true)?;
        let target = self.target.as_mut().ok_or(SaveError::NoPath)?;
        let warnings = target.write_whole(&new, &self.document)?;
        Ok([new.warnings, warnings].concat())
    }

    /// Writes what [`RecordFile::save`] would to another target. Later saves go there too.
    pub fn save_to(&mut self, target: Target) -> Result<Vec<String>, SaveError> {
        if target.is_input() {
            // The file's own target knows its state when it was read.
            return self.save();
        }
        self.target = Some(target);
        self.save()
    }

    /// Saves to a file that doesn't exist yet. Later saves go there too, even if this one fails.
    pub fn save_as(&mut self, path: impl AsRef<Path>) -> Result<Vec<String>, SaveError> {
        if path.as_ref().exists() {
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, "it exists already").into());
        }
        let mut target = Target::new_file(path.as_ref());
        target.options = self.document.file.options.clone();
        self.target = Some(target);
        self.save()
    }
}

impl MergedFile {
    /// Merges the files into `target`, and returns the result with what the guard warns of. If
    /// `target` is one of the editions, it keeps its format, encoding and line ends.
    pub fn save(
        base: Option<&Edition>,
        sides: [&Edition; 2],
        preference: Preference,
        mut target: Target,
    ) -> Result<(MergedFile, Warnings), SaveError> {
        let is_target = |edition: &&Edition| {
            let read = edition.document.file.origin.on_disk();
            read.is_same_file(&target.on_disk)
        };
        let replaced = sides.into_iter().chain(base).find(is_target);
        if let Some(Edition { document, .. }) = replaced {
            let own = Target::of_document(document).ok_or(SaveError::NoPath)?;
            target = Target {
                path: target.path,
                threads: target.threads,
                ..own
            };
        }
        let merged = MergedFile::of(base, sides, preference, replaced, true)?;
        let warnings =
            target.write_whole(&merged.assembled, &replaced.unwrap_or(sides[0]).document)?;
        Ok((merged, warnings))
    }
}

impl Edition {
    /// Whether it was read from a file that isn't packed, which a merge can replace.
    pub fn is_plain_file(&self) -> bool {
        self.document.file.origin.plain_file.is_some()
    }
}
