//! What `dedup`, `sort` and `split` share: reading all records before any is written.

use super::{Common, Console, Outcome};
use kifu::document::{Tidying, WriteOptions};
use kifu::{ReadError, Reader};
use std::path::PathBuf;

/// Does a job on the records of some paths. What can't be read is reported, and the job goes on.
pub(super) fn read<T>(
    paths: &[PathBuf],
    options: &WriteOptions,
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
        Ok(job(Tidying { options, listen }, reader)?)
    })
}
