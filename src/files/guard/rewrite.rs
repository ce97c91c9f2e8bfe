//! The rules for an output that takes the place of one of its own inputs.

use super::{Original, Replacement};
use crate::document::write::{FileFormat, Layout, SaveError};
use crate::record::origin::{OnDisk, SourceFile};
use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

/// What is known of a file that is both an input and the output.
#[derive(Default)]
pub struct Rewrite {
    /// `None` unless the file has proved to be an input.
    pub original: Option<Result<Original, SaveError>>,
    /// Each time that the file was read.
    readings: Vec<Arc<SourceFile>>,
    /// The source that was looked at last, and whether it is the file.
    last_source: Option<(Arc<SourceFile>, bool)>,
    /// The numbers of its records that are in the output, or that others stand for.
    pub kept: HashSet<usize>,
    /// The records have lost their numbers in it, so they can only be counted.
    pub is_known_by_name: bool,
    /// How many of its records were passed on although they are too large to read.
    pub oversize: usize,
    /// The records that aren't written are meant to go.
    pub is_forced: bool,
    /// No format was asked for, so the file keeps its own.
    pub keeps_format: bool,
}

impl Rewrite {
    /// Whether `source` is a reading of the file, which is then remembered.
    pub fn is_read_from(&mut self, source: &Arc<SourceFile>, file: &OnDisk) -> bool {
        if file.stamp.is_none() {
            return false;
        }
        let is_source = |known: &Arc<SourceFile>| Arc::ptr_eq(known, source);
        if let Some((_, answer)) = self.last_source.as_ref().filter(|last| is_source(&last.0)) {
            return *answer;
        }
        let (read, name) = (source.on_disk().clone(), &source.name);
        // Only its name may be known. A member of an archive is named `a.zip!b.pdn`.
        let archives = name.match_indices('!').map(|(end, _)| &name[..end]);
        let mut paths = archives.chain([&**name]).filter(|path| *path != "-");
        let answer = match read.stamp {
            Some(_) => read.is_same_file(file),
            None => paths.any(|path| OnDisk::of(Path::new(path)).is_same_file(file)),
        };
        if answer && read.stamp.is_some() && !self.readings.iter().any(is_source) {
            self.readings.push(source.clone());
        }
        self.last_source = Some((source.clone(), answer));
        answer
    }

    /// `count` records have been written in `format`.
    pub fn finish(
        self,
        mut replacement: Replacement,
        format: FileFormat,
        count: usize,
    ) -> Result<Vec<String>, SaveError> {
        let read_back = |layout: Layout| format.is_read_back().then_some(layout);
        let Some(original) = self.original.transpose()? else {
            return Ok(replacement.finish(read_back(Layout::new(format)))?.0);
        };
        let target = &replacement.target;
        let mut own_records = original.records;
        for reading in &self.readings {
            let read = reading.on_disk();
            let stamps = read.stamp.zip(target.on_disk.stamp);
            if !stamps.is_some_and(|(read, now)| now.is_unchanged_since(read)) {
                return Err(SaveError::ChangedOnDisk);
            }
            own_records = read.saved_records.unwrap_or(own_records);
        }
        if self.oversize < original.oversize {
            return Err(SaveError::because(
                "not all of it can be read: a record is too large",
            ));
        }
        // Records that an earlier save has added to the file have no origin in it.
        let (records, own_kept) = (original.records, self.kept.len());
        let added = records.saturating_sub(own_records);
        let kept = match own_kept {
            0 if self.is_known_by_name => count,
            _ => own_kept + added.min(count.saturating_sub(own_kept)),
        };
        if kept < records && !self.is_forced {
            return Err(SaveError::Selection { kept, records });
        }
        let mut layout = original.layout;
        let mut warnings = Vec::new();
        if format != layout.format && self.keeps_format {
            return Err(SaveError::because("it would change its format"));
        } else if !format.holds_records() {
            return Err(SaveError::Input);
        } else if target.options.encoding.is_some() {
            warnings.extend(layout.note_on_conversion());
            layout = layout.in_utf8();
        } else if format != layout.format && layout.is_legacy() {
            let reason = format!(
                "its encoding, {}, is a guess, and the new format needs UTF-8",
                layout.encoding.name()
            );
            return Err(SaveError::Encoding {
                reason,
                is_guess: true,
            });
        }
        replacement.convert(layout)?;
        let (more, now) = replacement.finish(read_back(layout))?;
        for reading in &self.readings {
            *reading.on_disk() = OnDisk {
                saved_records: Some(own_kept),
                ..now.clone()
            };
        }
        Ok([warnings, more].concat())
    }
}
