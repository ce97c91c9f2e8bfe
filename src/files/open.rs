//! A reader of paths and streams, packed or not.

use super::Progress;
use super::paths::Paths;
use super::threads::MOST_THREADS;
use crate::document::read::Reader;
use crate::record::origin::SourceFile;
use std::io::Read;
use std::path::Path;

impl<'a> Reader<'a> {
    /// Reads a file, or the record files in a folder. If it can't be opened, the first item says
    /// why.
    pub fn open(path: impl AsRef<Path>) -> Reader<'a> {
        Reader::open_all([path])
    }

    /// Reads several files or folders in turn. The path `-` is standard input.
    ///
    /// ```
    /// for record in kifu::Reader::open_all(["fixtures/international.pdn", "fixtures"]) {
    ///     if let Ok(record) = record {
    ///         println!("{}", record.origin().unwrap());
    ///     }
    /// }
    /// ```
    pub fn open_all(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Reader<'a> {
        let paths = paths.into_iter().map(|path| path.as_ref().to_owned());
        Reader::of_paths(Paths::new(paths.collect()))
    }

    /// As [`Reader::open`], but it refuses a folder, and an archive of several record files.
    pub fn open_one(path: impl AsRef<Path>) -> Reader<'a> {
        let mut paths = Paths::new(vec![path.as_ref().to_owned()]);
        paths.wants_one_file = true;
        Reader::of_paths(paths)
    }

    /// Reads a stream of bytes.
    pub fn new(stream: impl Read + Send + 'a) -> Reader<'a> {
        Reader::of_paths(Paths::of_stream(SourceFile::named("-"), stream))
    }

    /// Reads a stream that the caller has opened on the file at `path`. A writer then knows that
    /// file for an input.
    pub fn of_open_file(stream: impl Read + Send + 'a, path: impl AsRef<Path>) -> Reader<'a> {
        Reader::of_paths(Paths::of_stream(SourceFile::at(path.as_ref()), stream))
    }

    fn of_paths(paths: Paths<'a>) -> Reader<'a> {
        let progress = paths.progress.clone();
        let mut reader = Reader::of(Box::new(paths));
        reader.progress = progress;
        reader
    }

    /// Uses this many threads, from 1 to 256, instead of one for each core.
    /// The iterator always works on its caller's thread alone.
    pub fn with_threads(mut self, threads: usize) -> Reader<'a> {
        self.threads = Some(threads.clamp(1, MOST_THREADS));
        self
    }

    /// How far it has got, even after it has been handed on.
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }
}
