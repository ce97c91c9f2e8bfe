//! Paths to streams of bytes: files, folders, standard input, and what is packed in them.

use super::packing::{Archive, Packing, may_hold_records, peek, tar, zip};
use crate::document::input::{Source, SourceFile, Stream, describe};
use crate::games::Conventions;
use crate::record::origin::OnDisk;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// How many layers of packing are undone. An archive can be made that holds itself.
const MOST_LAYERS: usize = 8;

type Found = Result<walkdir::DirEntry, walkdir::Error>;

fn refused<'a>(origin: SourceFile, reason: impl Into<String>) -> Option<Source<'a>> {
    let stream = Err(reason.into());
    Some(Source { origin, stream })
}

/// The error for a folder or an archive in which there is nothing to read.
fn has_no_records<'a>(name: impl ToString, kind: &str) -> Option<Source<'a>> {
    let extensions = Conventions::extensions_in_words(".", "or");
    let reason = format!("this {kind} has no {extensions} file");
    refused(SourceFile::named(name), reason)
}

/// How many bytes of a reader's paths have been read.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    bytes: Arc<AtomicU64>,
    paths: Arc<[PathBuf]>,
}

impl Progress {
    /// How many bytes the paths hold, if that can be known.
    pub fn total(&self) -> Option<u64> {
        self.files()
            .map(|path| Some(OnDisk::of(&path).stamp?.length))
            .sum()
    }

    /// Every file that the paths name, or that is found in one of them.
    pub(super) fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.paths.iter().flat_map(|path| {
            let found = path.is_dir().then(|| {
                Paths::walk(path)
                    .flatten()
                    .map(walkdir::DirEntry::into_path)
            });
            let named = found.is_none().then(|| path.clone());
            found.into_iter().flatten().chain(named)
        })
    }

    /// The count so far.
    pub fn bytes(&self) -> u64 {
        self.bytes.load(Ordering::Relaxed)
    }
}

pub(super) struct Counted<R>(pub R, pub Progress);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Counted(stream, progress) = self;
        let length = stream.read(buffer)?;
        progress.bytes.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}

/// Every source that some paths name, in order.
pub struct Paths<'a> {
    stream: Option<(SourceFile, Stream<'a>)>,
    paths: std::vec::IntoIter<PathBuf>,
    folder: Option<(PathBuf, Box<dyn Iterator<Item = Found> + Send>)>,
    /// Each lies in the one before it.
    archives: Vec<Archive>,
    /// The error for the last folder or archive, in case it proves to hold no record file.
    if_empty: Option<Source<'a>>,
    /// Only the first source will be read, so an archive of several is refused.
    pub wants_one_file: bool,
    pub progress: Progress,
}

impl<'a> Paths<'a> {
    /// `-` is standard input.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Paths {
            stream: None,
            progress: Progress {
                paths: paths.clone().into(),
                ..Progress::default()
            },
            paths: paths.into_iter(),
            folder: None,
            archives: Vec::new(),
            if_empty: None,
            wants_one_file: false,
        }
    }

    pub fn of_stream(origin: SourceFile, stream: impl Read + Send + 'a) -> Self {
        Paths {
            stream: Some((origin, Box::new(stream))),
            ..Paths::new(Vec::new())
        }
    }

    fn walk(folder: &Path) -> impl Iterator<Item = Found> + Send + use<> {
        let is_hidden = |entry: &walkdir::DirEntry| {
            entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".")
        };
        let entries = walkdir::WalkDir::new(folder)
            .sort_by_file_name()
            .into_iter();
        let entries =
            entries.filter_entry(move |entry| !(entry.file_type().is_dir() && is_hidden(entry)));
        // `._game.pdn` is what macOS leaves beside a file on a foreign disk.
        let is_wanted = |name: &str| may_hold_records(name) && !name.starts_with("._");
        entries.filter(move |entry| {
            entry.as_ref().map_or(true, |entry| {
                is_wanted(&entry.file_name().to_string_lossy())
                    && (entry.path().is_file() || !entry.path().exists())
            })
        })
    }

    fn open_file(&mut self, path: PathBuf, found: bool) -> Option<Source<'a>> {
        let mut origin = SourceFile::at(&path);
        origin.found = found;
        match File::open(&path) {
            Ok(file) => {
                origin.plain_file = Some(path);
                self.open(origin, Box::new(file))
            }
            Err(error) => refused(origin, describe(&error)),
        }
    }

    fn open(&mut self, origin: SourceFile, stream: Stream<'a>) -> Option<Source<'a>> {
        self.unpack(origin, Box::new(Counted(stream, self.progress.clone())), 0)
    }

    /// `None` if the stream is an archive, whose members come next. `depth` counts the layers
    /// around it.
    fn unpack(
        &mut self,
        mut origin: SourceFile,
        stream: Stream<'a>,
        depth: usize,
    ) -> Option<Source<'a>> {
        let file = origin.plain_file.take().filter(|path| path.is_file());
        let (packing, stream) = peek(stream);
        // What is read from a temporary file has been counted on its way there.
        let progress = if file.is_some() {
            self.progress.clone()
        } else {
            Progress::default()
        };
        let index = match packing {
            Packing::None => {
                origin.plain_file = file;
                let stream = Ok(stream);
                return Some(Source { origin, stream });
            }
            Packing::Unsupported(what) => Err(io::Error::other(format!(
                "this is {what}, which kifu can't unpack; it reads gzip, bzip2, xz, zstd, zip and tar"
            ))),
            _ if depth == MOST_LAYERS => Err(io::Error::other(format!(
                "this is packed more than {MOST_LAYERS} layers deep, and is not read"
            ))),
            Packing::Compressed(compression) => {
                return self.unpack(origin, compression.unpack(stream), depth + 1);
            }
            Packing::Tar => tar::index(stream),
            Packing::Zip => file
                .map_or_else(|| zip::spool(stream), File::open)
                .and_then(zip::index),
        };
        let archive = match index {
            Ok(index) => Archive::new(&origin, index, depth + 1, progress),
            Err(error) => return refused(origin, describe(&error)),
        };
        if self.wants_one_file
            && let Some(reason) = archive.why_not_one_file()
        {
            return refused(origin, reason);
        }
        if !origin.found {
            self.if_empty = has_no_records(&origin.name, "archive");
        }
        self.archives.push(archive);
        None
    }

    fn next_in_archive(&mut self) -> Option<Source<'a>> {
        let archive = self.archives.last_mut()?;
        let depth = archive.depth;
        let Some(Source { origin, stream }) = archive.next() else {
            self.archives.pop();
            return None;
        };
        match stream {
            Ok(stream) => self.unpack(origin, stream, depth),
            Err(trouble) => refused(origin, trouble),
        }
    }

    fn next_in_folder(&mut self) -> Option<Source<'a>> {
        let (root, entries) = self.folder.as_mut()?;
        match entries.next() {
            Some(Ok(entry)) => self.open_file(entry.into_path(), true),
            Some(Err(error)) => {
                let reason = error.io_error().map_or(error.to_string(), describe);
                let path = error.path().unwrap_or(root);
                refused(SourceFile::named(path.display()), reason)
            }
            None => {
                self.folder = None;
                None
            }
        }
    }

    fn open_path(&mut self, path: PathBuf) -> Option<Source<'a>> {
        if path.as_os_str() == "-" {
            return self.open(SourceFile::at(&path), Box::new(io::stdin()));
        }
        if !path.is_dir() {
            return self.open_file(path, false);
        }
        if self.wants_one_file {
            return refused(SourceFile::at(&path), "this is a folder; name one file");
        }
        self.if_empty = has_no_records(path.display(), "folder");
        self.folder = Some((path.clone(), Box::new(Paths::walk(&path))));
        None
    }
}

impl<'a> Iterator for Paths<'a> {
    type Item = Source<'a>;

    fn next(&mut self) -> Option<Source<'a>> {
        loop {
            let opened = if !self.archives.is_empty() {
                self.next_in_archive()
            } else if self.folder.is_some() {
                self.next_in_folder()
            } else if self.if_empty.is_some() {
                self.if_empty.take()
            } else if let Some((origin, stream)) = self.stream.take() {
                self.open(origin, stream)
            } else {
                let path = self.paths.next()?;
                self.open_path(path)
            };
            if opened.is_some() {
                self.if_empty = None;
                return opened;
            }
        }
    }
}
