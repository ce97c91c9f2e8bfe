//! The file that an output goes to, and whether it is an input too.

use super::{Replacement, Warnings};
use crate::document::read::{Document, Options, Reader};
use crate::document::write::{Assembled, SaveError};
use crate::record::origin::OnDisk;
use std::path::{Path, PathBuf};

/// A file to replace or create. It is left as it is if it changes after this is made, so make this
/// before the input is read.
#[derive(Clone, Debug)]
pub struct Target {
    pub(crate) path: PathBuf,
    /// The name that it is read by, whose ending may tell the game.
    pub(crate) name: String,
    /// Its state before the input was read.
    pub(crate) on_disk: OnDisk,
    /// The new text takes the place of records that it was made from.
    pub(crate) is_input: bool,
    /// Some of the input couldn't be read.
    pub(crate) lacks_input: bool,
    /// How the input was read, and so how the new text is read back.
    pub(crate) options: Options,
    pub(crate) threads: Option<usize>,
}

impl Target {
    /// A file that is no input, as far as is known.
    pub fn new(path: impl AsRef<Path>) -> Target {
        let path = path.as_ref();
        Target {
            path: path.to_owned(),
            name: path.display().to_string(),
            on_disk: OnDisk::of(path),
            is_input: false,
            lacks_input: false,
            options: Options::default(),
            threads: Some(1),
        }
    }

    /// A file that is only created, and never takes the place of another.
    pub(crate) fn new_file(path: &Path) -> Target {
        Target {
            on_disk: OnDisk::default(),
            ..Target::new(path)
        }
    }

    /// A file for what `reader` reads. It is an input if the reader would come to it: by its name,
    /// in a folder, through a link or on standard input.
    pub fn for_output(path: impl AsRef<Path>, reader: &Reader) -> Target {
        let mut target = Target::new(path);
        let is_target = |input: PathBuf| OnDisk::of(&input).is_same_file(&target.on_disk);
        target.is_input = target.on_disk.stamp.is_some() && reader.progress.files().any(is_target);
        Target {
            options: reader.batches.options.clone(),
            threads: reader.threads,
            ..target
        }
    }

    /// The file that a document was read from. `None` if that is packed or a stream.
    pub(crate) fn of_document(document: &Document) -> Option<Target> {
        let file = &document.file;
        Some(Target {
            name: file.origin.name.clone(),
            on_disk: file.origin.on_disk().clone(),
            is_input: true,
            options: file.options.clone(),
            ..Target::new(file.origin.plain_file.as_ref()?)
        })
    }

    /// The file's name, as messages give it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the reader that it was made for reads it.
    pub fn is_input(&self) -> bool {
        self.is_input
    }

    /// Says that some of the input couldn't be read, so that an older file must stay.
    pub fn note_unread_input(&mut self) {
        self.lacks_input = true;
    }

    /// Replaces the file with something other than records, such as a picture or a list.
    /// That is refused if it is an input.
    pub fn write_other_text(self, bytes: &[u8]) -> Result<Warnings, SaveError> {
        if self.is_input {
            return Err(SaveError::Input);
        }
        let mut replacement = Replacement::of(self)?;
        replacement.write(bytes)?;
        Ok(replacement.finish(None)?.0)
    }

    /// Replaces the file with a whole new one. `model` is the file that it was modelled on.
    pub(crate) fn write_whole(
        &mut self,
        new: &Assembled,
        model: &Document,
    ) -> Result<Warnings, SaveError> {
        if self.is_input && model.file.is_table() {
            return Err(SaveError::Table);
        }
        let mut replacement = Replacement::of(self.clone())?;
        replacement.write(&new.bytes)?;
        replacement.expect(new.digests.iter().copied())?;
        // A file that mixes encodings is read back as it was read, record by record.
        let is_mixed = model.text.encodings().len() > 1;
        let layout = if is_mixed {
            new.layout.in_utf8()
        } else {
            new.layout
        };
        let (warnings, on_disk) = replacement.finish(Some(layout))?;
        self.on_disk = on_disk;
        Ok(warnings)
    }
}
