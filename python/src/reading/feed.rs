//! One run of a reader, as a Python iterator of records, chunks of rows, and errors.

use super::queue::{Closed, Queue, Taken};
use super::{Filter, Source};
use crate::failure::{Failure, Outcome};
use crate::tables::{Chunk, Gatherer, Heading, Layout};
use crate::tree::Record;
use crate::work::{guarded, spawn};
use kifu::{CheckedRecord, Game, ReadError, Reader};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use std::io::{self, Cursor, Read};
use std::sync::{Arc, mpsc};

/// What any item weighs in the queue, in plies, so that few wait even if they have no moves.
const LEAST_WEIGHT: usize = 32;

enum Item {
    /// A record, and the plies that a filter matched.
    Record(Box<kifu::Record>, Vec<usize>),
    Rows(Box<Chunk>),
    Unreadable(ReadError),
    /// The reading thread waits for the stream's next bytes.
    Request(mpsc::Sender<Vec<u8>>),
    Failed(Failure),
}

/// Yields an error that reading goes on after, and raises any other.
#[pyclass(module = "kifu._native", frozen)]
pub struct Feed {
    queue: Arc<Queue<Item>>,
    /// Returns the stream's next bytes.
    read_stream: Option<Py<PyAny>>,
    /// Without a filter or a layout, every record is yielded, even one that couldn't be read.
    yields_lost_records: bool,
    process: u32,
}

#[pymethods]
impl Feed {
    #[new]
    fn new(
        py: Python,
        source: &Source,
        read_stream: Option<Py<PyAny>>,
        filter: Option<&Filter>,
        layout: Option<&Layout>,
    ) -> PyResult<Feed> {
        let queue = Arc::new(if source.is_small() {
            Queue::unbounded()
        } else {
            Queue::bounded()
        });
        let run = Run {
            queue: queue.clone(),
            source: source.clone(),
            filter: filter.cloned(),
            layout: layout.cloned(),
        };
        if source.is_small() {
            py.detach(|| run.complete());
        } else {
            spawn(|| run.complete())?;
        }
        Ok(Feed {
            queue,
            read_stream,
            yields_lost_records: filter.is_none() && layout.is_none(),
            process: std::process::id(),
        })
    }

    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        if self.is_forked() {
            return Err(PyRuntimeError::new_err(
                "this reader was started in another process; call kifu.read in this one",
            ));
        }
        loop {
            py.check_signals()?;
            match self.queue.take() {
                Taken::End => return Ok(None),
                Taken::NothingYet => py.detach(|| self.queue.wait()),
                Taken::Item(item) => {
                    if let Some(object) = self.receive(py, item)? {
                        return Ok(Some(object));
                    }
                }
            }
        }
    }

    fn close(&self) {
        if !self.is_forked() {
            self.queue.close();
        }
    }
}

impl Feed {
    /// A child has the queue, but not the thread that fills it and may have held its lock.
    fn is_forked(&self) -> bool {
        self.process != std::process::id()
    }

    fn receive(&self, py: Python, item: Item) -> PyResult<Option<Py<PyAny>>> {
        let object = match item {
            Item::Record(tree, matches) => {
                let record = Record::of(*tree);
                record.note_matches(matches)?;
                record.into_py_any(py)?
            }
            Item::Rows(chunk) => (*chunk).into_py_any(py)?,
            Item::Unreadable(ReadError::Record {
                file,
                number,
                diagnostic,
                ..
            }) if self.yields_lost_records => {
                Record::lost(py, file, number, &diagnostic)?.into_py_any(py)?
            }
            Item::Unreadable(error) => PyErr::from(Failure::Read(error)).into_py_any(py)?,
            Item::Request(reply) => {
                if let Some(read) = &self.read_stream {
                    let bytes: PyBackedBytes = read.bind(py).call0()?.extract()?;
                    _ = reply.send(bytes.to_vec());
                }
                return Ok(None);
            }
            Item::Failed(failure) => return Err(failure.into()),
        };
        Ok(Some(object))
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        self.close();
    }
}

/// The reading thread's side.
struct Run {
    queue: Arc<Queue<Item>>,
    source: Source,
    filter: Option<Filter>,
    layout: Option<Layout>,
}

impl Run {
    fn complete(self) {
        if let Err(failure) = guarded(|| self.read()) {
            _ = self.queue.put(Item::Failed(failure), 0);
        }
        self.queue.finish();
    }

    fn read(&self) -> Outcome<()> {
        let reader = self.source.open(Stream {
            queue: self.queue.clone(),
            bytes: Cursor::default(),
        })?;
        let mut games = Vec::new();
        let ran = match &self.layout {
            Some(layout) => self.send_rows(reader, layout, &mut games),
            None => self.send_records(reader, &mut games),
        };
        match (ran, &self.filter) {
            (Ok(()), Some(filter)) => filter.require_fit(games),
            _ => Ok(()),
        }
    }

    fn send_records(&self, reader: Reader, games: &mut Vec<String>) -> Result<(), Closed> {
        let send = |(tree, matches): (kifu::Record, Vec<usize>)| {
            let weight = LEAST_WEIGHT + weight_of(tree.main_line());
            self.queue.put(Item::Record(tree.into(), matches), weight)
        };
        if self.filter.is_some() {
            let build =
                |record: CheckedRecord, plies: &[usize]| (record.into_record(), plies.into());
            return self.each_wanted(reader, games, build, send);
        }
        // Python takes longer over a record than one thread does, so more would gain nothing.
        for read in reader {
            match read {
                Ok(tree) => send((tree, Vec::new()))?,
                Err(error) => self.send_error(error)?,
            }
        }
        Ok(())
    }

    fn send_rows(
        &self,
        reader: Reader,
        layout: &Layout,
        games: &mut Vec<String>,
    ) -> Result<(), Closed> {
        let send = |chunk: Chunk| {
            let weight = LEAST_WEIGHT + chunk.rows;
            self.queue.put(Item::Rows(chunk.into()), weight)
        };
        let mut gatherer = Gatherer::new(layout);
        let rows_of = |record: CheckedRecord, _: &[usize]| {
            let tree = record.into_record();
            layout.rows_of(&tree, Heading::as_read(&tree))
        };
        let gather = |rows| gatherer.add(rows).map_or(Ok(()), send);
        self.each_wanted(reader, games, rows_of, gather)?;
        gatherer.rest().map_or(Ok(()), send)
    }

    /// Maps each record that passes the filter on several threads, and notes the games of all.
    fn each_wanted<T: Send>(
        &self,
        reader: Reader,
        games: &mut Vec<String>,
        map: impl Fn(CheckedRecord, &[usize]) -> T + Sync,
        mut send: impl FnMut(T) -> Result<(), Closed> + Send,
    ) -> Result<(), Closed> {
        let map = |record: CheckedRecord, plies: Option<&[usize]>| {
            let game = record.game().map(Game::name);
            (game, plies.map(|plies| map(record, plies)))
        };
        let receive = |read: Result<(Option<&str>, Option<T>), ReadError>| {
            let (game, wanted) = match read {
                Ok(seen) => seen,
                Err(error) => return self.send_error(error),
            };
            if let Some(game) = game
                && !games.iter().any(|known| known == game)
            {
                games.push(game.to_owned());
            }
            self.queue.require_open()?;
            wanted.map_or(Ok(()), &mut send)
        };
        match &self.filter {
            Some(filter) => reader.sift(&filter.parts, map, receive),
            None => reader.map_in_order(|record| map(record, Some(&[])), receive),
        }
    }

    fn send_error(&self, error: ReadError) -> Result<(), Closed> {
        self.queue.put(Item::Unreadable(error), LEAST_WEIGHT)
    }
}

/// About how much memory a line takes, in plies.
fn weight_of(line: &kifu::Line) -> usize {
    const BYTES_OF_A_PLY: usize = 256;
    let weight_of_comment = |comment: &kifu::Comment| comment.text().len() / BYTES_OF_A_PLY;
    let mut weight = line.comments().iter().map(weight_of_comment).sum();
    for own in line.moves() {
        weight += 1 + own.comments().iter().map(weight_of_comment).sum::<usize>();
        weight += own.variations().iter().map(weight_of).sum::<usize>();
    }
    weight
}

/// A Python file, which only the thread that iterates the feed may read.
struct Stream {
    queue: Arc<Queue<Item>>,
    bytes: Cursor<Vec<u8>>,
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.bytes.position() == self.bytes.get_ref().len() as u64 {
            let (reply, answer) = mpsc::channel();
            _ = self.queue.put(Item::Request(reply), 0);
            let failed = |_| io::Error::other("the stream failed before its end");
            self.bytes = Cursor::new(answer.recv().map_err(failed)?);
        }
        self.bytes.read(buffer)
    }
}
