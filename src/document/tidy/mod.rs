//! An archive put in order: each game once, sorted, or split into files.

mod dedup;
mod file_name;
mod sort;
mod split;

pub use dedup::{Duplicate, Duplicates, dedup};
pub use sort::{ParseSortKeyError, SortKey};
pub use split::{Part, SplitKey};

use super::read::{ReadError, Reader};
use super::write::{FileFormat, WriteOptions, Written};

/// Records in memory, each as its own text. A [`Writer`](super::Writer) adds any tag that its game
/// needs.
///
/// ```
/// use kifu::{Collection, Reader, SortKey};
///
/// let text = r#"
///     [Game "Bushi"] [Black "Ito, K."] [White "Sato"] [Round "10"] 1. e1:e3 *
///     [Game "Bushi"] [Black "Ito, K."] [White "Sato"] [Round "9"] 1. e1:e3 *
///     [Game "Bushi"] [Black "K Ito"] [White "Sato"] [Round "9"] 1. e1:e3 {Usual.} *"#;
/// let (games, duplicates) = Collection::deduplicated(Reader::from_text(text))?;
/// assert_eq!(games.texts().count(), 2);
/// assert_eq!(duplicates.dropped()[0].kept().number(), 3);
///
/// let games = Collection::sorted(Reader::from_text(text), &[SortKey::Round])?;
/// assert!(games.texts().last().unwrap().contains("10"));
/// # Ok::<(), kifu::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Collection {
    records: Vec<Written>,
}

/// Makes a [`Collection`] for a given output, and can go on past what can't be read.
pub struct Tidying<'a> {
    /// Those of the writer that the records will go to.
    pub options: &'a WriteOptions,
    /// Hears of each record, and of each thing that can't be read. An error ends the reading.
    pub listen: &'a mut (dyn FnMut(Result<(), ReadError>) -> Result<(), ReadError> + Send),
}

fn strictly<T>(job: impl FnOnce(Tidying) -> T) -> T {
    job(Tidying {
        options: &WriteOptions::new(FileFormat::Text),
        listen: &mut |read| read,
    })
}

impl Collection {
    /// Each game once, by the test of [`same_game`](crate::same_game). The fullest copy is kept,
    /// with all that only the others say.
    pub fn deduplicated(reader: Reader) -> Result<(Collection, Duplicates), ReadError> {
        strictly(|tidying| tidying.dedup(reader))
    }

    /// The records in the order of the first key, then the second, and then that of the input.
    pub fn sorted(reader: Reader, keys: &[SortKey]) -> Result<Collection, ReadError> {
        strictly(|tidying| tidying.sort(reader, keys)).map(|(records, _)| records)
    }

    /// The records for each value of the key, under a name that is safe for a file.
    pub fn split(reader: Reader, key: SplitKey) -> Result<Vec<(String, Collection)>, ReadError> {
        let parts = strictly(|tidying| tidying.split(reader, key))?;
        Ok(parts
            .into_iter()
            .map(|part| (part.file_name, part.records))
            .collect())
    }

    /// Each record's text, with no line end after it.
    pub fn texts(&self) -> impl ExactSizeIterator<Item = &str> {
        self.records.iter().map(Written::text)
    }

    /// The records, for a writer.
    pub fn records(&self) -> &[Written] {
        &self.records
    }
}
