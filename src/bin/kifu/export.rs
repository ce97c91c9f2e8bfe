//! What the commands that go record by record share: choosing records, and telling the user how
//! writing them goes.

use super::common::is_on_disk;
use super::output::Output;
use super::record_numbers::RecordNumbers;
use super::{Common, Console, Outcome, Status};
use clap::{Args, ValueEnum};
use kifu::diagnostic::words::{count, printable};
use kifu::document::{Batch, Folded, WriteOptions, Written, WrittenBatch};
use kifu::{CheckedRecord, Code, FileFormat, Game, ReadError};
use std::path::{Path, PathBuf};

/// Some 4,000 games. A larger page is slow to open on a phone, and too large to send by mail.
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

impl Selection {
    /// The records with these numbers, or else all.
    pub fn of_numbers(record: Option<RecordNumbers>) -> Selection {
        Selection { record, only: None }
    }

    fn has_number(&self, number: usize) -> bool {
        self.record
            .as_ref()
            .is_none_or(|numbers| numbers.contains(number))
    }

    fn has(&self, record: &CheckedRecord) -> bool {
        let is_of_kind = |only| (only == Validity::Valid) == record.is_valid();
        self.has_number(record.number()) && self.only.is_none_or(is_of_kind)
    }

    /// How many records are chosen, unless an input can be read only once.
    fn count_in(&self, paths: &[PathBuf], common: &Common) -> Option<u64> {
        (!paths.is_empty() && paths.iter().all(|path| is_on_disk(path))).then_some(())?;
        let mut total = 0;
        let add = |is_chosen| {
            total += u64::from(matches!(is_chosen, Ok(true)));
            Ok::<(), ()>(())
        };
        common
            .reader(paths)
            .map_in_order(|record| self.has(&record), add)
            .ok()?;
        Some(total)
    }
}

/// How long the work on one record takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    /// About as long as reading it.
    Quick,
    /// Far longer, so threads take single records, and progress is counted in records.
    Slow,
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
pub(super) enum Exported<'a, S = ()> {
    /// With whatever else the command has made of its records.
    Batch(&'a Batch, &'a WrittenBatch, S),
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
    chosen: usize,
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
            Exported::Batch(batch, written, ()) => {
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
        receive: impl FnMut(Exported, &mut Console) -> Outcome + Send,
    ) -> Outcome<usize> {
        let write = |record: CheckedRecord, written: &mut WrittenBatch, (): &mut ()| {
            self.options.write_into(record, written)
        };
        self.run_with(paths, Pace::Quick, write, common, console, receive)
    }

    /// As [`Export::run`], where `write` does the work on each chosen record.
    pub fn run_with<S: Default + Send>(
        &self,
        paths: &[PathBuf],
        pace: Pace,
        write: impl Fn(CheckedRecord, &mut WrittenBatch, &mut S) -> Result<(), ReadError> + Sync,
        common: &Common,
        console: &mut Console,
        mut receive: impl FnMut(Exported<S>, &mut Console) -> Outcome + Send,
    ) -> Outcome<usize> {
        let (mut file, mut faulty) = (Tally::default(), 0);
        let add = |record: CheckedRecord, (written, tally, more): &mut (WrittenBatch, Tally, S)| {
            self.add(record, written, tally, |record, written| {
                write(record, written, more)
            })
        };
        let on_folded =
            |console: &mut Console, folded: Folded<(WrittenBatch, Tally, S)>| match folded {
                Folded::Records(batch, (written, tally, more)) => {
                    console.count_slow_records(tally.chosen);
                    self.absorb(&mut file, std::mem::take(tally), console);
                    let warnings = written.records.iter().flat_map(Written::warnings);
                    for warning in warnings.filter(|_| !self.is_quiet) {
                        console.tell(&format!("{warning}\n"));
                    }
                    receive(
                        Exported::Batch(batch, written, std::mem::take(more)),
                        console,
                    )?;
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
            let mut reader = reader.keeping_moves();
            if pace == Pace::Slow {
                let selection = self.selection.clone();
                console.begin_slow_work(|| selection.count_in(paths, common));
                reader = reader.with_slow_records(move |number| selection.has_number(number));
            }
            console.fold(reader, add, on_folded)
        })?;
        Ok(faulty)
    }

    #[inline]
    fn add(
        &self,
        record: CheckedRecord,
        written: &mut WrittenBatch,
        batch: &mut Tally,
        write: impl FnOnce(CheckedRecord, &mut WrittenBatch) -> Result<(), ReadError>,
    ) {
        batch.records += 1;
        let is_in_range = self.selection.has_number(record.number());
        if !self.selection.has(&record) {
            if self.keeps_others {
                written.records.push(self.options.copy(record));
            } else {
                batch.dropped += usize::from(is_in_range);
            }
            return;
        }
        batch.chosen += 1;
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
        match write(record, written) {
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
