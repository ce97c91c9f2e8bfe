//! Sources to a stream of batches, with the end of each source.

use super::file::WINDOW;
use super::{Batch, File, Options};
use crate::files::input::{Chunk, Cutter, Progress, Sources, Stamp};
use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};

/// What comes next in the stream.
pub enum Portion {
    Batch(Batch),
    /// The end of a source, and why it came early.
    End {
        file: Arc<File>,
        trouble: Option<String>,
    },
}

pub struct Batches<'a> {
    sources: Sources<'a>,
    options: Options,
    /// What to call the sources instead of their own names.
    name: Option<String>,
    /// How many records of the current file have been taken from its batches.
    pub(super) records_read: usize,
    files_opened: usize,
    current: Option<(Arc<File>, VecDeque<Arc<Chunk>>, Cutter<'a>)>,
}

impl<'a> Batches<'a> {
    pub fn new(sources: Sources<'a>, options: Options) -> Self {
        Batches {
            sources,
            options,
            name: None,
            records_read: 0,
            files_opened: 0,
            current: None,
        }
    }

    pub fn named(self, name: Option<&str>) -> Self {
        Batches {
            name: name.map(str::to_owned),
            ..self
        }
    }

    pub(super) fn skip_begun_file(&mut self) {
        (self.current, self.records_read) = (None, 0);
    }

    /// Only the first source will be read, so an archive of several is refused.
    pub fn of_one_file(mut self) -> Self {
        self.sources.wants_one_file = true;
        self
    }

    pub fn progress(&self) -> Progress {
        self.sources.progress.clone()
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn options_mut(&mut self) -> &mut Options {
        &mut self.options
    }
}

impl Iterator for Batches<'_> {
    type Item = Portion;

    fn next(&mut self) -> Option<Portion> {
        if self.current.is_none() {
            let mut source = self.sources.next()?;
            source.origin.name = self.name.clone().unwrap_or(source.origin.name);
            let mut file = File {
                stamp: source.origin.plain_file.as_deref().and_then(Stamp::of),
                origin: source.origin,
                index: self.files_opened,
                options: self.options.clone(),
                window: Vec::new(),
                guess: OnceLock::new(),
                misfit: OnceLock::new(),
            };
            self.files_opened += 1;
            let mut cutter = match source.stream {
                Ok(stream) => Cutter::new(stream, self.options.encoding),
                Err(trouble) => {
                    return Some(Portion::End {
                        file: file.into(),
                        trouble: Some(trouble),
                    });
                }
            };
            let mut length = 0;
            while length < WINDOW
                && let Some(chunk) = cutter.next()
            {
                length += chunk.text.string.len();
                file.window.push(chunk.into());
            }
            let ahead = file.window.clone().into();
            self.current = Some((file.into(), ahead, cutter));
        }
        let (file, ahead, cutter) = self.current.as_mut()?;
        if let Some(chunk) = ahead.pop_front().or_else(|| cutter.next().map(Arc::new)) {
            return Some(Portion::Batch(Batch {
                file: file.clone(),
                chunk,
            }));
        }
        let (file, _, mut cutter) = self.current.take()?;
        Some(Portion::End {
            file,
            trouble: cutter.trouble(),
        })
    }
}
