//! Reading a batch at a time, and finding one record by its number.

use super::{Batch, CheckedRecord, Loaded, NO_RECORD, ReadError, Reader};
use std::path::Path;

/// What [`Reader::fold_in_order`] hands over.
pub enum Folded<'a, S> {
    /// What some records of one file have added up to. It is used again, so empty it.
    Records(&'a Batch, &'a mut S),
    /// A file has ended.
    End {
        /// Its name, as messages give it.
        file: &'a str,
        /// Its path, unless it is packed or a stream.
        path: Option<&'a Path>,
        /// Why the file is no good, or wasn't read to its end.
        trouble: Option<&'a str>,
        /// Why most of its records fail, if a search for suggestions has found that they do.
        misfit: Option<String>,
    },
}

impl Reader<'_> {
    /// As [`Reader::map_in_order`], with one result for each batch of records, and each file's end.
    /// `add` also gets the records that couldn't be read.
    pub fn fold_in_order<S: Default + Send, E: Send>(
        self,
        add: impl Fn(CheckedRecord, &mut S) + Sync,
        receive: impl FnMut(Folded<S>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let keep = self.keep;
        let work =
            |loaded: &mut Loaded, sum: &mut S| loaded.check_each(keep, |record| add(record, sum));
        self.run(work, receive)
    }

    /// Visits the first file's record of this number. Those before it are counted and not replayed,
    /// with a call of `on_progress` for each batch of them.
    pub fn find_record<T: Send>(
        self,
        number: usize,
        visit: impl Fn(CheckedRecord) -> T + Sync,
        mut on_progress: impl FnMut() + Send,
    ) -> Result<T, ReadError> {
        let work = |loaded: &mut Loaded, (found, length): &mut (Option<T>, usize)| {
            *length = loaded.indices().len();
            if let Some(index) = number.checked_sub(loaded.first_number)
                && loaded.indices().contains(&index)
            {
                *found = Some(loaded.with_tree(index, &visit));
            }
        };
        let mut records = 0;
        // The pipeline stops at an `Err`, which here carries the answer.
        let answer = self.run(work, |step| match step {
            Folded::Records(_, (found, length)) => {
                on_progress();
                records += *length;
                found.take().map_or(Ok(()), |found| Err(Ok(found)))
            }
            Folded::End { file, trouble, .. } => Err(Err(match trouble {
                Some(trouble) => ReadError::of_file(file, trouble),
                None => ReadError::no_such_record(file, number, records),
            })),
        });
        answer
            .err()
            .unwrap_or_else(|| Err(ReadError::of_file("-", NO_RECORD)))
    }
}
