//! Paths to streams of bytes: files, folders, standard input, and what is packed in them.

use super::archive::Archive;
use super::packing::{Packing, may_hold_records, peek};
use super::{tar, zip};
use crate::games::Conventions;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

/// How many layers of packing are undone. An archive can be made that holds itself.
const MOST_LAYERS: usize = 8;

type Found = Result<walkdir::DirEntry, walkdir::Error>;
pub(super) type Stream<'a> = Box<dyn Read + Send + 'a>;

/// Where some text comes from.
#[derive(Clone, Debug)]
pub struct SourceName {
    /// The name for people: a path, `-`, or `a.zip!b.pdn`.
    pub name: String,
    /// The file, if the text stands in it as it is and so can be rewritten.
    pub plain_file: Option<PathBuf>,
    /// It was found in a folder or an archive, rather than named.
    pub found: bool,
}

pub struct Source<'a> {
    pub origin: SourceName,
    pub stream: Result<Stream<'a>, String>,
}

impl Source<'_> {
    fn refused(name: impl ToString, reason: &str) -> Self {
        let origin = SourceName {
            name: name.to_string(),
            plain_file: None,
            found: false,
        };
        Source {
            origin,
            stream: Err(reason.to_owned()),
        }
    }
}

/// How many bytes have been read from disk or from a pipe.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<AtomicU64>);

impl Progress {
    /// How many bytes the paths hold, if that can be known.
    pub fn total(paths: &[PathBuf]) -> Option<u64> {
        let file_size = |path: &Path| {
            let metadata = path.metadata().ok()?;
            metadata.is_file().then_some(metadata.len())
        };
        let mut total = 0;
        for path in paths {
            if path.is_dir() {
                let files = Sources::walk(path).flatten();
                total += files.filter_map(|file| file_size(file.path())).sum::<u64>();
            } else {
                total += file_size(path)?;
            }
        }
        Some(total)
    }

    /// The count so far.
    pub fn bytes(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

pub(super) struct Counted<R>(pub R, pub Progress);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Counted(stream, Progress(total)) = self;
        let length = stream.read(buffer)?;
        total.fetch_add(length as u64, Ordering::Relaxed);
        Ok(length)
    }
}

/// An error in plain words, without the system's number for it.
pub fn describe(error: &io::Error) -> String {
    if error.kind() == io::ErrorKind::UnexpectedEof {
        return "the packed data ends early; the file was cut off".to_owned();
    }
    let text = error.to_string();
    let mut words = text.split(" (os error").next().unwrap_or_default().chars();
    words
        .next()
        .into_iter()
        .flat_map(char::to_lowercase)
        .chain(words)
        .collect()
}

/// Every source that some paths name, in order.
pub struct Sources<'a> {
    streams: std::vec::IntoIter<(String, Stream<'a>)>,
    paths: std::vec::IntoIter<PathBuf>,
    folder: Option<(PathBuf, Box<dyn Iterator<Item = Found> + Send>)>,
    /// Each lies in the one before it.
    archives: Vec<Archive>,
    /// The path that was named last and what to say of it, until it gives a source.
    barren: Option<Source<'a>>,
    /// Only the first source will be read, so an archive of several is refused.
    pub wants_one_file: bool,
    pub progress: Progress,
}

impl<'a> Sources<'a> {
    /// `-` is standard input.
    pub fn of_paths(paths: Vec<PathBuf>, progress: Progress) -> Self {
        Sources {
            streams: Vec::new().into_iter(),
            paths: paths.into_iter(),
            folder: None,
            archives: Vec::new(),
            barren: None,
            wants_one_file: false,
            progress,
        }
    }

    pub fn of_one_file(path: PathBuf) -> Self {
        Sources {
            wants_one_file: true,
            ..Sources::of_paths(vec![path], Progress::default())
        }
    }

    pub fn of_stream(name: &str, stream: impl Read + Send + 'a) -> Self {
        let streams = vec![(name.to_owned(), Box::new(stream) as Stream)];
        Sources {
            streams: streams.into_iter(),
            ..Sources::of_paths(Vec::new(), Progress::default())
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
        let name = path.display().to_string();
        match File::open(&path) {
            Ok(file) => self.open(
                SourceName {
                    name,
                    plain_file: Some(path),
                    found,
                },
                Box::new(file),
            ),
            Err(error) => Some(Source {
                origin: SourceName {
                    name,
                    plain_file: None,
                    found,
                },
                stream: Err(describe(&error)),
            }),
        }
    }

    fn open(&mut self, origin: SourceName, stream: Stream<'a>) -> Option<Source<'a>> {
        self.unpack(origin, Box::new(Counted(stream, self.progress.clone())), 0)
    }

    /// `None` if the stream is an archive, whose members come next. `depth` counts the layers
    /// around it.
    fn unpack(
        &mut self,
        mut origin: SourceName,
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
                return Some(Source {
                    origin: SourceName {
                        plain_file: file,
                        ..origin
                    },
                    stream: Ok(stream),
                });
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
        match index {
            Ok(index) => {
                if !origin.found {
                    self.barren = Some(Source::refused(
                        &origin.name,
                        &format!(
                            "this archive has no {} file",
                            Conventions::extensions_in_words(".", "or")
                        ),
                    ));
                }
                let archive = Archive::new(&origin, index, depth + 1, progress);
                if self.wants_one_file
                    && let Some(reason) = archive.why_not_one_file()
                {
                    return Some(Source {
                        origin,
                        stream: Err(reason),
                    });
                }
                self.archives.push(archive);
                None
            }
            Err(error) => Some(Source {
                origin,
                stream: Err(describe(&error)),
            }),
        }
    }

    fn next_in_archive(&mut self) -> Option<Source<'a>> {
        let archive = self.archives.last_mut()?;
        let depth = archive.depth;
        match archive.next() {
            Some(Source {
                origin,
                stream: Ok(stream),
            }) => self.unpack(origin, stream, depth),
            Some(Source {
                origin,
                stream: Err(trouble),
            }) => Some(Source {
                origin,
                stream: Err(trouble),
            }),
            None => {
                self.archives.pop();
                None
            }
        }
    }

    fn next_in_folder(&mut self) -> Option<Source<'a>> {
        let (root, entries) = self.folder.as_mut()?;
        match entries.next() {
            Some(Ok(entry)) => self.open_file(entry.into_path(), true),
            Some(Err(error)) => {
                let reason = error.io_error().map_or(error.to_string(), describe);
                Some(Source::refused(
                    error.path().unwrap_or(root).display(),
                    &reason,
                ))
            }
            None => {
                self.folder = None;
                None
            }
        }
    }

    fn open_path(&mut self, path: PathBuf) -> Option<Source<'a>> {
        if path.as_os_str() == "-" {
            return self.open(
                SourceName {
                    name: "-".to_owned(),
                    plain_file: None,
                    found: false,
                },
                Box::new(io::stdin()),
            );
        }
        if !path.is_dir() {
            return self.open_file(path, false);
        }
        self.barren = Some(Source::refused(
            path.display(),
            &format!(
                "this folder has no {} file",
                Conventions::extensions_in_words(".", "or")
            ),
        ));
        self.folder = Some((path.clone(), Box::new(Sources::walk(&path))));
        None
    }
}

impl<'a> Iterator for Sources<'a> {
    type Item = Source<'a>;

    fn next(&mut self) -> Option<Source<'a>> {
        loop {
            let opened = if !self.archives.is_empty() {
                self.next_in_archive()
            } else if self.folder.is_some() {
                self.next_in_folder()
            } else if self.barren.is_some() {
                self.barren.take()
            } else if let Some((name, stream)) = self.streams.next() {
                self.open(
                    SourceName {
                        name,
                        plain_file: None,
                        found: false,
                    },
                    stream,
                )
            } else {
                let path = self.paths.next()?;
                self.open_path(path)
            };
            if opened.is_some() {
                self.barren = None;
                return opened;
            }
        }
    }
}
