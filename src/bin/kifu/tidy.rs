//! What `dedup`, `sort` and `split` share: reading all records, and writing them again.

use super::{Common, Console, Outcome, signals};
use crate::common::names_a_file;
use kifu::unstable::{Passage, RecordSink, Target, Tidying};
use kifu::{Collection, ReadError, Reader};
use std::path::{Path, PathBuf};

/// Does a job on the records of some paths. What can't be read is reported, and the job goes on.
pub(super) fn read<T>(
    paths: &[PathBuf],
    passage: Passage,
    common: &Common,
    console: &mut Console,
    job: impl FnOnce(Tidying, Reader) -> Result<T, ReadError>,
) -> Outcome<T> {
    common.read(paths, console, |reader, console| {
        let listen = &mut |read: Result<(), ReadError>| {
            match read {
                Ok(()) => console.show_progress(),
                Err(error) => console.trouble(error),
            }
            Ok(())
        };
        Ok(job(Tidying { passage, listen }, reader)?)
    })
}

/// The file that `-o` names, or standard output. Make this before the inputs are read.
pub(super) fn sink(
    output: Option<&Path>,
    paths: &[PathBuf],
    common: &Common,
) -> Outcome<RecordSink> {
    let target: Option<Target> = match output {
        Some(output) if names_a_file(output) => {
            signals::clean_up_on_termination();
            Some(common.target(output, paths))
        }
        _ => None,
    };
    Ok(RecordSink::new(target)?)
}

pub(super) fn write(mut sink: RecordSink, records: &Collection, console: &mut Console) -> Outcome {
    if console.has_had_trouble() {
        sink.note_unread_input();
    }
    for warning in sink.write_all(records, |bytes| console.print_records(bytes))? {
        console.warn(warning);
    }
    Ok(())
}
