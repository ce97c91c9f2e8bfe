//! `kifu tag`

use super::common::{or_standard_input, require_paths};
use super::find::Filters;
use super::output::Output;
use super::record_numbers::RecordNumbers;
use super::{Common, Console, Failure, Outcome, Status, signals};
use clap::{ArgGroup, Args};
use kifu::diagnostic::words::{count, grouped, quoted};
use kifu::document::{NO_RECORD, TagEdit, WriteOptions};
use kifu::files::Target;
use kifu::{Filter, Reader, RecordFile, SaveError, Side, TagRole};
use std::path::PathBuf;

/// Set or remove tags in the records that pass the filters, and change nothing else
#[derive(Args)]
#[command(group(ArgGroup::new("edits").multiple(true).required(true).args(["set", "remove"])))]
#[command(after_help = "\
Examples:
  kifu tag -w league/ --event 'winter lea' --set 'Event=Winter league'
  kifu tag club.bushi --record 3-5 --set Round=2 --remove Annotator -o new.bushi

Every record is written, chosen or not. It exits with 1 if none is chosen.")]
pub(super) struct Tag {
    /// Files, folders or archives [default: standard input]
    paths: Vec<PathBuf>,
    /// Give a tag this value; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = parse_setting)]
    set: Vec<TagEdit>,
    /// Remove a tag; may be repeated
    #[arg(long, value_name = "NAME")]
    remove: Vec<String>,
    /// Only these records of each file, such as 1,5,9-12
    #[arg(long, value_name = "LIST")]
    record: Option<RecordNumbers>,
    /// Rewrite the files in place, atomically
    #[arg(short, long, conflicts_with = "output")]
    write: bool,
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    filters: Filters,
}

fn parse_setting(text: &str) -> Result<TagEdit, String> {
    let (name, value) = text
        .split_once('=')
        .ok_or("write it as NAME=VALUE, such as `Site=Paris`")?;
    TagEdit::set(name.trim(), value).map_err(|error| error.to_string())
}

/// One run through the files.
struct Run<'a> {
    edits: Vec<TagEdit>,
    filter: Filter,
    numbers: Option<&'a RecordNumbers>,
    reader: Reader<'static>,
    records: usize,
    chosen: usize,
    changed: usize,
    /// How many records were valid, and are not with their new tags.
    spoiled: usize,
    /// In how many the same result now names the other winner.
    reversed: usize,
}

impl Tag {
    pub fn run(&self, common: &Common, console: &mut Console) -> Outcome {
        if self.write {
            require_paths(&self.paths)?;
            signals::clean_up_on_termination();
        }
        let (edits, filter) = (self.edits()?, self.filters.filter(common)?);
        let target = common.target(self.output.as_deref(), &self.paths);
        let paths = or_standard_input(&self.paths, console);
        common.require_rules_fit_files(&paths)?;
        let mut run = Run {
            edits,
            filter,
            numbers: self.record.as_ref(),
            reader: common.reader(&paths),
            records: 0,
            chosen: 0,
            changed: 0,
            spoiled: 0,
            reversed: 0,
        };
        console.begin_work(vec![run.reader.progress()]);
        if self.write {
            run.rewrite_files(console)?;
        } else {
            run.write_all(target, common, console)?;
        }
        console.end_work();
        run.sum_up(console);
        Ok(())
    }

    fn edits(&self) -> Outcome<Vec<TagEdit>> {
        let removals = self.remove.iter().map(|name| TagEdit::remove(name.trim()));
        let edits: Vec<TagEdit> = removals.chain(self.set.iter().cloned()).collect();
        for (index, edit) in edits.iter().enumerate() {
            let contradicts =
                |other: &TagEdit| other != edit && other.name().eq_ignore_ascii_case(edit.name());
            if edits[..index].iter().any(contradicts) {
                return Err(format!("the tag {} is named twice", quoted(edit.name())).into());
            }
        }
        Ok(edits)
    }
}

impl Run<'_> {
    /// The next file that can be read, and how many of its records have changed.
    fn next_file(&mut self, console: &mut Console) -> Option<(RecordFile, usize)> {
        loop {
            let mut verdicts = Vec::new();
            let file = self.reader.next_file(|record| {
                console.show_progress();
                verdicts.push((record.is_valid(), record.winner()));
            })?;
            let numbers = self.numbers;
            let file = file.and_then(|file| {
                numbers.map_or(Ok(()), |numbers| {
                    numbers.require_in(file.name(), file.len())
                })?;
                Ok(file)
            });
            match file {
                Ok(file) if file.is_empty() => {
                    console.trouble(format_args!("{}: {NO_RECORD}", file.name()))
                }
                Ok(mut file) => {
                    let changed = self.retag(&mut file, &verdicts);
                    return Some((file, changed));
                }
                Err(error) => console.trouble(error),
            }
        }
    }

    /// `verdicts` say of each record whether it was valid, and who won.
    fn retag(&mut self, file: &mut RecordFile, verdicts: &[(bool, Option<Side>)]) -> usize {
        let mut chosen = file.passing(&self.filter);
        chosen.retain(|index| {
            self.numbers
                .is_none_or(|numbers| numbers.contains(index + 1))
        });
        self.records += file.len();
        self.chosen += chosen.len();
        chosen.retain(|&index| file.retag(index, &self.edits));
        let mut names = self.edits.iter().map(TagEdit::name);
        let sets_result = names.any(|name| TagRole::of(name) == Some(TagRole::Result));
        for &index in &chosen {
            let ((was_valid, winner), record) = (verdicts[index], file.record(index));
            self.spoiled += usize::from(was_valid && !record.is_valid());
            let is_reversed = winner.is_some() && record.winner() == winner.map(Side::opponent);
            self.reversed += usize::from(is_reversed && !sets_result);
        }
        chosen.len()
    }

    fn rewrite_files(&mut self, console: &mut Console) -> Outcome {
        while let Some((mut file, changed)) = self.next_file(console) {
            let name = file.name().to_owned();
            let saved = match changed {
                _ if file.path().is_none() => Err(SaveError::NoPath),
                0 => continue,
                _ => file.save(),
            };
            let outcome = console.replaced(&name, saved);
            if outcome.is_ok() {
                self.changed += changed;
                console.note(format_args!("{name}: changed {}", count(changed, "record")));
            }
            console.go_on(outcome)?;
        }
        Ok(())
    }

    /// One file keeps its encoding and its spacing. Several are joined as `find` joins them.
    fn write_all(
        &mut self,
        target: Option<Target>,
        common: &Common,
        console: &mut Console,
    ) -> Outcome {
        let mut files = Vec::new();
        while let Some((file, changed)) = self.next_file(console) {
            self.changed += changed;
            files.push(file);
        }
        common.require_rules_fit()?;
        let bytes_of = |file: &RecordFile| {
            file.to_bytes()
                .map_err(|error| Failure::refused(file.name(), error))
        };
        match (&mut files[..], target) {
            ([], _) => Ok(()),
            ([only], None) => console.print_records(&bytes_of(only)?),
            ([only], Some(target)) if !console.has_had_trouble() => {
                console.replaced(target.name().to_owned(), only.save_to(target))
            }
            (_, Some(target)) if target.is_input() => Err(format!(
                "{}: this is one of several inputs; `-w` rewrites each",
                target.name()
            )
            .into()),
            (files, target) => {
                let mut output = Output::new(target, WriteOptions::default(), console)?;
                let options = output.options();
                for file in files {
                    file.convert_to_utf8();
                    let bytes = bytes_of(file)?;
                    Reader::from_bytes(&bytes)
                        .with_name(file.name())
                        .map_in_order(
                            |record| options.pass_on(record),
                            |written| {
                                let written = written?;
                                output.write(|writer| writer.push_written(&written))
                            },
                        )?;
                }
                output.finish(console)
            }
        }
    }

    fn sum_up(&self, console: &mut Console) {
        if self.spoiled > 0 {
            console.warn(format_args!(
                "the new tags put a fault into {}, which `kifu check` explains",
                count(self.spoiled, "record")
            ));
        }
        if self.reversed > 0 {
            console.warn(format_args!(
                "the other side has now won {}, since a result's first figure is the first mover's",
                count(self.reversed, "record")
            ));
        }
        console.note(format_args!(
            "Chose {} of {}, and changed {}.",
            grouped(self.chosen),
            count(self.records, "record"),
            grouped(self.changed)
        ));
        if self.chosen == 0 {
            console.raise(Status::Faults);
        }
    }
}
