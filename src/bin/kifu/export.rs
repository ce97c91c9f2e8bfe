//! What `convert` and `fmt` share: choosing records, and telling the user how writing them goes.

use super::output::Output;
use super::record_numbers::RecordNumbers;
use super::{Common, Console, Outcome, Status};
use clap::{Args, ValueEnum};
use kifu::diagnostic::words::{count, printable};
use kifu::document::{Batch, Folded, WriteOptions, Written, WrittenBatch};
use kifu::{CheckedRecord, Code, FileFormat, Game, ReadError};
use std::path::{Path, PathBuf};

/// Some 5,000 games. A larger page is slow to open on a phone, and too large to send by mail.
const HUGE_PAGE_MEGABYTES: usize = 20;

/// Which records to write.
#[derive(Args, Clone, Default)]
pub(super) struct Selection {
    /// Only these records of each file, such as 1,5,9-12
    #[arg(long, value_name = "LIST")]
    record: Option<RecordNumbers>,
    /// Only the records without an error, or those with one
    #[arg(long, value_enum)]
    only: Option<Validity>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Validity {
    Valid,
    Invalid,
}

/// One run through some files, whose chosen records are written.
pub(super) struct Export<'a> {
    pub selection: &'a Selection,
    pub options: WriteOptions,
    /// The records that aren't chosen are passed on as they are.
    pub keeps_others: bool,
    /// Only errors are told, since another run tells the rest.
    pub is_quiet: bool,
}

/// What an export hands on, in the order of the input.
pub(super) enum Exported<'a> {
    Batch(&'a Batch, &'a WrittenBatch),
    /// A file has ended. `is_whole` says that all of it could be read.
    End {
        name: &'a str,
        path: Option<&'a Path>,
        is_whole: bool,
    },
}

/// What some records of one file gave.
#[derive(Default)]
struct Tally {
    /// The warnings that are given once for a file, with their reports.
    warnings: Vec<(Code, String)>,
    losses: Vec<ReadError>,
    records: usize,
    faulty: usize,
    /// How many records `--only` has left out.
    dropped: usize,
    /// The number and the tagged game of each record that is read as another game.
    relabelled: Vec<(usize, Game)>,
}

impl Export<'_> {
    /// Writes the records of all paths as one output. Returns how many of them have a fault.
    pub fn write(
        &self,
        paths: &[PathBuf],
        output: &mut Output,
        common: &Common,
        console: &mut Console,
    ) -> Outcome<usize> {
        let (is_page, mut size) = (self.options.format == Some(FileFormat::Html), 0);
        self.run(paths, common, console, |exported, console| match exported {
            Exported::Batch(batch, written) => {
                if is_page && size <= HUGE_PAGE_MEGABYTES * 1_000_000 {
                    let texts = written.records.iter().map(Written::text);
                    size += texts.map(str::len).sum::<usize>();
                    if size > HUGE_PAGE_MEGABYTES * 1_000_000 {
                        console.warn(format_args!(
                            "the page will be over {HUGE_PAGE_MEGABYTES} MB, and slow to open; \
                             choose fewer records with `--record` or `kifu find`"
                        ));
                    }
                }
                output.write(|writer| writer.push_batch(batch, written))
            }
            Exported::End { is_whole, .. } => {
                if !is_whole {
                    output.writer.note_unread_input();
                }
                Ok(())
            }
        })
    }

    /// Returns how many of the chosen records have a fault.
    pub fn run(
        &self,
        paths: &[PathBuf],
        common: &Common,
        console: &mut Console,
        mut receive: impl FnMut(Exported, &mut Console) -> Outcome + Send,
    ) -> Outcome<usize> {
        let (mut file, mut faulty) = (Tally::default(), 0);
        let add = |record: CheckedRecord, (written, tally): &mut (WrittenBatch, Tally)| {
            self.add(record, written, tally)
        };
        let on_folded = |console: &mut Console, folded: Folded<(WrittenBatch, _)>| match folded {
            Folded::Records(batch, (written, tally)) => {
                self.absorb(&mut file, std::mem::take(tally), console);
                let warnings = written.records.iter().flat_map(Written::warnings);
                for warning in warnings.filter(|_| !self.is_quiet) {
                    console.tell(&format!("{warning}\n"));
                }
                receive(Exported::Batch(batch, written), console)?;
                written.clear();
                Ok(())
            }
            Folded::End {
                file: name,
                path,
                trouble,
                ..
            } => {
                let file = std::mem::take(&mut file);
                faulty += file.faulty;
                let mut is_whole = trouble.is_none() && file.losses.is_empty();
                if let (Some(numbers), None) = (&self.selection.record, trouble)
                    && let Err(missing) = numbers.require_in(name, file.records)
                {
                    console.trouble(missing);
                    is_whole = false;
                }
                self.tell_of_file(name, &file, console);
                let end = Exported::End {
                    name,
                    path,
                    is_whole,
                };
                receive(end, console)
            }
        };
        common.read(paths, console, |reader, console| {
            console.fold(reader.keeping_moves(), add, on_folded)
        })?;
        Ok(faulty)
    }

    #[inline]
    fn add(&self, record: CheckedRecord, written: &mut WrittenBatch, batch: &mut Tally) {
        let (numbers, only) = (self.selection.record.as_ref(), self.selection.only);
        batch.records += 1;
        let is_in_range = numbers.is_none_or(|numbers| numbers.contains(record.number()));
        if !is_in_range || only.is_some_and(|only| (only == Validity::Valid) != record.is_valid()) {
            if self.keeps_others {
                written.records.push(self.options.copy(record));
            } else {
                batch.dropped += usize::from(is_in_range);
            }
            return;
        }
        for warning in record.findings() {
            let code = warning.code();
            if matches!(
                code,
                Code::Encoding | Code::CutOff | Code::UnknownField | Code::Overruled
            ) && !record.is_guess_of_encoding(warning)
                && batch.warnings.iter().all(|(known, _)| *known != code)
            {
                batch.warnings.push((code, record.short_report(warning)));
            }
        }
        batch
            .relabelled
            .extend(record.overruled_game().map(|game| (record.number(), game)));
        let is_valid = record.is_valid();
        match self.options.write_into(record, written) {
            Ok(()) => batch.faulty += usize::from(!is_valid),
            Err(loss) => batch.losses.push(loss),
        }
    }

    /// Tells what is new in a batch, and adds it to its file's tally.
    fn absorb(&self, file: &mut Tally, batch: Tally, console: &mut Console) {
        for loss in batch.losses {
            console.raise(Status::Trouble);
            console.tell(&format!("{}\n", printable(&loss.to_string())));
            file.losses = vec![loss];
        }
        for (code, report) in batch.warnings {
            if !self.is_quiet && file.warnings.iter().all(|(known, _)| *known != code) {
                console.tell(&report);
                file.warnings.push((code, report));
            }
        }
        file.records += batch.records;
        file.faulty += batch.faulty;
        file.dropped += batch.dropped;
        file.relabelled.extend(batch.relabelled);
    }

    fn tell_of_file(&self, name: &str, file: &Tally, console: &mut Console) {
        if let Some((number, game)) = file.relabelled.first().filter(|_| !self.is_quiet) {
            console.warn(format_args!(
                "{name}: `--game` relabels {} whose tags name another game; \
                 the first is record {number}, of {}",
                count(file.relabelled.len(), "record"),
                game.title()
            ));
        }
        if file.dropped > 0 {
            let kind = match self.selection.only {
                Some(Validity::Valid) => "invalid record",
                _ => "valid record",
            };
            console.note(format_args!(
                "{name}: `--only` left out {} of {}",
                count(file.dropped, kind),
                file.records
            ));
        }
    }
}
