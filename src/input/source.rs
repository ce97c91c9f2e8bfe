//! Paths to streams of bytes: files, folders, standard input, and what is packed in them.

use super::packing::{Packing, peek, unpack};
use super::zip::Members;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

type Found = Result<walkdir::DirEntry, walkdir::Error>;
pub(super) type Stream<'a> = Box<dyn Read + Send + 'a>;

/// Where some text comes from.
#[derive(Clone, Debug)]
pub(crate) struct Origin {
    /// The name for people: a path, `-`, or `a.zip!b.pdn`.
    pub name: String,
    /// The file, if the text stands in it as it is and so can be rewritten.
    pub plain_file: Option<PathBuf>,
    /// It was found in a folder or an archive, rather than named.
    pub found: bool,
}

pub(crate) struct Source<'a> {
    pub origin: Origin,
    pub stream: Result<Stream<'a>, String>,
}

/// How many bytes have been read from disk or from a pipe.
#[derive(Clone, Debug, Default)]
pub(crate) struct Progress(Arc<AtomicU64>);

impl Progress {
    pub fn bytes(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

pub(super) struct Counted<R>(pub R, pub Progress);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&length| _ = self.1.0.fetch_add(length as u64, Ordering::Relaxed))
    }
}

/// An error in plain words, without the system's number for it.
pub(crate) fn describe(error: &io::Error) -> String {
    if error.kind() == io::ErrorKind::UnexpectedEof {
        return "the packed data ends early; the file was cut off".to_owned();
    }
    let text = error.to_string();
    let mut words = text.split(" (os error").next().unwrap_or_default().chars();
    words.next().into_iter().flat_map(char::to_lowercase).chain(words).collect()
}

/// Whether a folder's or an archive's file is one to read.
pub(super) fn is_record_name(name: &str, archives_too: bool) -> bool {
    let stem = super::unpacked_name(name);
    stem.ends_with(".pdn")
        || stem.ends_with(".bushi")
        || archives_too && stem.len() == name.len() && stem.ends_with(".zip")
}

/// Every source that some paths name, in order.
pub(crate) struct Sources<'a> {
    streams: std::vec::IntoIter<(String, Stream<'a>)>,
    paths: std::vec::IntoIter<PathBuf>,
    folder: Option<(PathBuf, usize, Box<dyn Iterator<Item = Found> + Send>)>,
    members: Option<Members>,
    progress: Progress,
}

impl<'a> Sources<'a> {
    /// `-` is standard input.
    pub fn of_paths(paths: Vec<PathBuf>, progress: Progress) -> Self {
        Sources { streams: Vec::new().into_iter(), paths: paths.into_iter(), folder: None, members: None, progress }
    }

    pub fn of_stream(name: &str, stream: impl Read + Send + 'a) -> Self {
        let streams = vec![(name.to_owned(), Box::new(stream) as Stream)];
        Sources { streams: streams.into_iter(), ..Sources::of_paths(Vec::new(), Progress::default()) }
    }

    fn walk(folder: &Path) -> impl Iterator<Item = Found> + Send + use<> {
        let is_hidden =
            |entry: &walkdir::DirEntry| entry.depth() > 0 && entry.file_name().as_encoded_bytes().starts_with(b".");
        let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
        let entries = entries.filter_entry(move |entry| !(entry.file_type().is_dir() && is_hidden(entry)));
        // `._game.pdn` is what macOS leaves beside a file on a foreign disk.
        let is_wanted = |name: &str| is_record_name(name, true) && !name.starts_with("._");
        entries.filter(move |entry| {
            entry.as_ref().map_or(true, |entry| {
                is_wanted(&entry.file_name().to_string_lossy()) && (entry.path().is_file() || !entry.path().exists())
            })
        })
    }

    /// How many bytes the paths hold, if that can be known.
    pub fn total_size(paths: &[PathBuf]) -> Option<u64> {
        let size =
            |path: &Path| path.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
        let sizes = paths.iter().map(|path| match path.is_dir() {
            true => Some(Sources::walk(path).flatten().filter_map(|entry| size(entry.path())).sum()),
            false => size(path),
        });
        sizes.sum()
    }

    fn open_file(&mut self, path: PathBuf, found: bool) -> Option<Source<'a>> {
        let name = path.display().to_string();
        match File::open(&path) {
            Ok(file) => self.open(Origin { name, plain_file: Some(path), found }, Box::new(file)),
            Err(error) => {
                Some(Source { origin: Origin { name, plain_file: None, found }, stream: Err(describe(&error)) })
            }
        }
    }

    /// `None` if the stream is an archive, whose members come next.
    fn open(&mut self, mut origin: Origin, stream: Stream<'a>) -> Option<Source<'a>> {
        let file = origin.plain_file.take().filter(|path| path.is_file());
        let stream = match peek(Box::new(Counted(stream, self.progress.clone()))) {
            Ok((Packing::Zip, stream)) => match Members::of(&origin, file.as_deref(), stream, self.progress.clone()) {
                Ok(members) => {
                    self.members = Some(members);
                    return None;
                }
                Err(trouble) => Err(trouble),
            },
            Ok((packing, stream)) => {
                origin.plain_file = file.filter(|_| packing == Packing::None);
                Ok(unpack(packing, stream))
            }
            Err(error) => Err(describe(&error)),
        };
        Some(Source { origin, stream })
    }
}

impl<'a> Iterator for Sources<'a> {
    type Item = Source<'a>;

    fn next(&mut self) -> Option<Source<'a>> {
        let trouble = |path: &Path, message| Source {
            origin: Origin { name: path.display().to_string(), plain_file: None, found: false },
            stream: Err(message),
        };
        loop {
            if let Some(member) = self.members.as_mut().and_then(Iterator::next) {
                return Some(member);
            }
            let opened = if let Some((root, files, entries)) = &mut self.folder {
                *files += 1;
                match entries.next() {
                    Some(Ok(entry)) => self.open_file(entry.into_path(), true),
                    Some(Err(error)) => Some(trouble(
                        error.path().unwrap_or(root),
                        error.io_error().map_or(error.to_string(), describe),
                    )),
                    None => {
                        let empty =
                            (*files == 1).then(|| trouble(root, "this folder has no .pdn or .bushi file".to_owned()));
                        self.folder = None;
                        empty
                    }
                }
            } else if let Some((name, stream)) = self.streams.next() {
                self.open(Origin { name, plain_file: None, found: false }, stream)
            } else {
                match self.paths.next()? {
                    path if path.as_os_str() == "-" => self
                        .open(Origin { name: "-".to_owned(), plain_file: None, found: false }, Box::new(io::stdin())),
                    path if path.is_dir() => {
                        self.folder = Some((path.clone(), 0, Box::new(Sources::walk(&path))));
                        None
                    }
                    path => self.open_file(path, false),
                }
            };
            if opened.is_some() {
                return opened;
            }
        }
    }
}
