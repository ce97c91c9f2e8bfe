//! Searching the records with a filter, which listens to the walk.

use super::{CheckedRecord, Loaded, ReadError, Reader};
use crate::query::find::{Extent, Filter, Finding, Plans, Scan};

impl Reader<'_> {
    /// Calls `map`, on several threads, with each record that passes the filter and the plies of
    /// its main line that match (0 is the start). `receive` gets the results in the order of the
    /// input, and the same errors as the iterator yields. A faulty record is searched up to its
    /// fault.
    ///
    /// ```
    /// use kifu::{Filter, Reader};
    ///
    /// let filter = Filter::new().player("a")?.jumps(2..)?;
    /// let mut found = Vec::new();
    /// Reader::open("fixtures/international.pdn").find(
    ///     &filter,
    ///     |record, plies| (record.number(), plies[0]),
    ///     |result| result.map(|first| found.push(first)),
    /// )?;
    /// assert_eq!(found, [(1, 15), (2, 1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn find<T: Send, E: Send>(
        self,
        filter: &Filter,
        map: impl Fn(CheckedRecord, &[usize]) -> T + Sync,
        mut receive: impl FnMut(Result<T, ReadError>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.sift(
            filter,
            |record, plies| plies.map(|plies| map(record, plies)),
            |result| result.transpose().map_or(Ok(()), &mut receive),
        )
    }

    /// As [`Reader::find`], but `map` also gets each record that doesn't pass, with `None` for its
    /// plies. So a caller can count or keep those too, and stop a search that finds nothing.
    ///
    /// ```
    /// let filter = kifu::Filter::new().jumps(3..)?;
    /// let mut passes = Vec::new();
    /// kifu::Reader::open("fixtures/international.pdn").sift(
    ///     &filter,
    ///     |_, plies| plies.is_some(),
    ///     |result| result.map(|has_passed| passes.push(has_passed)),
    /// )?;
    /// assert_eq!(passes, [false, true]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sift<T: Send, E: Send>(
        self,
        filter: &Filter,
        map: impl Fn(CheckedRecord, Option<&[usize]>) -> T + Sync,
        receive: impl FnMut(Result<T, ReadError>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let map = |record: CheckedRecord, finding: Finding| {
            map(record, finding.passes.then(|| finding.plies()).as_deref())
        };
        self.search(filter, Extent::All, map, receive)
    }

    /// As [`Reader::sift`], with all that the search made of each record.
    pub fn search<T: Send, E: Send>(
        self,
        filter: &Filter,
        extent: Extent,
        map: impl Fn(CheckedRecord, Finding) -> T + Sync,
        receive: impl FnMut(Result<T, ReadError>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let plans = Plans::of(filter);
        let work = |loaded: &mut Loaded, outputs: &mut Vec<Result<T, ReadError>>| {
            for index in loaded.indices() {
                let scan = Scan::new(&plans, extent, loaded.batch.day_order);
                outputs.push(loaded.with_listener(index, scan, |scan, record| {
                    record.require_readable()?;
                    let finding = scan.end(record.parsed, &record.verdict);
                    Ok(map(record, finding))
                }));
            }
        };
        self.run_in_order(work, receive)
    }
}
