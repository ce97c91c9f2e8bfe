//! What zip and tar have in common: which members are read, and in what order.

use super::{may_hold_records, zip};
use crate::document::input::{Source, SourceFile, Stream, describe};
use crate::files::paths::{Counted, Progress};
use crate::record::origin::OnDisk;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

pub struct Member {
    pub name: String,
    pub content: Content,
}

/// Where a member's bytes are in its archive's file.
pub enum Content {
    Plain {
        start: u64,
        length: u64,
    },
    Zipped(zip::Entry),
    /// Why it can't be read.
    Refused(String),
}

/// What an archive holds.
pub struct Index {
    pub file: File,
    /// Every file that isn't hidden.
    pub members: Vec<Member>,
    /// Why there may be more.
    pub trouble: Option<String>,
}

/// The members that are still to be read. They are read one after another, so they can share the
/// file's position.
pub struct Archive {
    name: String,
    on_disk: OnDisk,
    file: File,
    wanted: std::vec::IntoIter<Member>,
    trouble: Option<String>,
    progress: Progress,
    /// How many layers of packing lie around its members.
    pub depth: usize,
}

impl Archive {
    pub fn new(origin: &SourceFile, index: Index, depth: usize, progress: Progress) -> Archive {
        let mut members = index.members;
        // An archive of one file, named on its own, is read whatever that file is called.
        if members.len() > 1 || origin.found {
            members.retain(|member| may_hold_records(&member.name));
        }
        members.sort_by(|one, other| one.name.cmp(&other.name));
        Archive {
            name: origin.name.clone(),
            on_disk: origin.on_disk().clone(),
            file: index.file,
            wanted: members.into_iter(),
            trouble: index.trouble,
            progress,
            depth,
        }
    }

    /// Why its first member can't stand for all of it.
    pub fn why_not_one_file(&self) -> Option<String> {
        match self.wanted.len() {
            0 | 1 => self.trouble.clone(),
            files => Some(format!(
                "this archive holds {files} files; unpack it and name one"
            )),
        }
    }

    fn open(&self, content: Content) -> io::Result<Stream<'static>> {
        let mut file = self.file.try_clone()?;
        match content {
            Content::Plain { start, length } => {
                file.seek(SeekFrom::Start(start))?;
                Ok(Box::new(file.take(length)))
            }
            Content::Zipped(entry) => {
                entry.seek_data(&mut file)?;
                Ok(entry.unpack(Counted(file, self.progress.clone())))
            }
            Content::Refused(reason) => Err(io::Error::other(reason)),
        }
    }
}

impl Iterator for Archive {
    type Item = Source<'static>;

    fn next(&mut self) -> Option<Source<'static>> {
        let (name, stream) = match self.wanted.next() {
            Some(Member { name, content }) => (
                format!("{}!{name}", self.name),
                self.open(content).map_err(|error| describe(&error)),
            ),
            None => (self.name.clone(), Err(self.trouble.take()?)),
        };
        Some(Source {
            origin: SourceFile {
                found: true,
                on_disk: self.on_disk.clone().into(),
                ..SourceFile::named(name)
            },
            stream,
        })
    }
}

/// Whether a walk of the unpacked folder would pass it by. Paths are only names, so `..` does no
/// harm.
pub fn is_hidden(path: &str) -> bool {
    let mut parts = path.rsplit(['/', '\\']);
    let file = parts.next().unwrap_or_default();
    let is_hidden_folder =
        |name: &str| name.starts_with('.') && !matches!(name, "." | "..") || name == "__MACOSX";
    file.starts_with("._")
        || file.starts_with('.') && !may_hold_records(file)
        || parts.any(is_hidden_folder)
}
