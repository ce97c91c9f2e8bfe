//! A filter as a visitor on the walk.

use super::{CheckedRecord, ReadError, Reader, RecordStart, Visit, Visitor};
use crate::check::Ply;
use crate::games::Position;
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
        self.walk(
            || Searcher {
                scan: Scan::new(&plans, extent),
                map: &map,
            },
            receive,
        )
    }
}

struct Searcher<'a, M> {
    scan: Scan<'a>,
    map: &'a M,
}

impl<T, M: Fn(CheckedRecord, Finding) -> T> Visitor for Searcher<'_, M> {
    type Output = T;

    fn begin(&mut self, start: &RecordStart) -> Visit {
        // Even variations that aren't searched are shown, since their set-ups must be counted.
        let position = start.position();
        if self.scan.begin(start.record, start.day_order, position) {
            Visit::AllLines
        } else {
            Visit::Nothing
        }
    }

    #[inline(always)]
    fn ply(&mut self, ply: &Ply) {
        self.scan.ply(ply);
    }

    fn setup(&mut self, position: &Position) {
        self.scan.setup(position);
    }

    fn comment(&mut self, text: &str) {
        self.scan.comment(text);
    }

    fn begin_variation(&mut self) {
        self.scan.begin_variation();
    }

    fn end_variation(&mut self) {
        self.scan.end_variation();
    }

    fn end(self, record: CheckedRecord) -> T {
        let finding = self.scan.end(record.parsed, &record.verdict);
        (self.map)(record, finding)
    }
}
