//! Records as the rows of a CSV file.

use super::{FileFormat, SaveError, WriteOptions, Writer};
use crate::document::read::{ReadError, Reader};
use crate::games::Game;
use crate::record::Record;
use crate::render::cells::write_row;
use std::io::{self, Write};

/// The tags that have a column of their own, in the order of the header.
const TAG_COLUMNS: [&str; 8] = [
    "Event", "Site", "Date", "Round", "White", "Black", "Result", "FEN",
];

/// What each row of a table stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum CsvRows {
    /// A record with its tags and annotated moves, which kifu can read back
    #[default]
    Games,
    /// A legal move of a main line, with the positions before and after it
    Plies,
}

/// Why a table ends early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CsvError {
    /// A file or a record couldn't be read.
    #[error(transparent)]
    Read(#[from] ReadError),
    /// The output refused.
    #[error("can't write: {0}")]
    Write(#[from] io::Error),
}

impl Reader<'_> {
    /// Writes a header and then the rows as they come, as `kifu convert --to csv` does.
    ///
    /// ```
    /// use kifu::{CsvRows, Reader};
    ///
    /// let mut table = Vec::new();
    /// let reader = Reader::from_text("[GameType \"20\"] [FEN \"W:W32:B19\"] 1. 32-28 *");
    /// reader.write_csv(CsvRows::Plies, &mut table)?;
    /// assert!(table.ends_with(b"\n-,1,1,white,W:W32:B19,32-28,B:W28:B19,*\n"));
    /// # Ok::<(), kifu::CsvError>(())
    /// ```
    pub fn write_csv(self, rows: CsvRows, mut out: impl Write + Send) -> Result<(), CsvError> {
        let format = match rows {
            CsvRows::Games => FileFormat::Csv,
            CsvRows::Plies => FileFormat::CsvOfPlies,
        };
        let (options, mut writer) = (WriteOptions::new(format), Writer::new(format, None));
        let refused = |error: SaveError| CsvError::Write(io::Error::other(error));
        self.keeping_moves().map_in_order(
            |record| options.write(record),
            |written| {
                writer.push(&written??).map_err(refused)?;
                Ok::<(), CsvError>(out.write_all(&writer.take_bytes())?)
            },
        )?;
        writer.close().map_err(refused)?;
        out.write_all(&writer.take_bytes())?;
        Ok(out.flush()?)
    }
}

/// A row for each legal move of the main line.
pub(super) fn write_plies(record: &Record, file: &str, number: usize, out: &mut Vec<u8>) {
    let (line, number) = (record.main_line(), number.to_string());
    // A `Result` tag may hold a story, which every row would repeat.
    const LONGEST_RESULT: usize = 64;
    let result = record
        .result()
        .filter(|result| result.len() <= LONGEST_RESULT);
    let result = result.unwrap_or("*");
    let mut last_fen = None;
    for (index, turn) in line.moves().iter().enumerate() {
        let (Some(before), Some(played)) =
            (line.position_before(index, record.start()), &turn.played)
        else {
            return;
        };
        let (fen, after) = (
            last_fen.unwrap_or_else(|| before.full_fen()),
            played.position.full_fen(),
        );
        let (ply, text) = ((index + 1).to_string(), before.spell(&played.play));
        write_row(
            [
                file,
                &number,
                &ply,
                played.play.side().name(),
                &fen,
                &text,
                &after,
                result,
            ],
            out,
        );
        last_fen = turn.setups().is_empty().then_some(after);
    }
}

pub(super) fn write_game(record: &Record, file: &str, number: usize, out: &mut Vec<u8>) {
    let game = record.game().map_or("", Game::name);
    let mut cells = vec![file.to_owned(), number.to_string(), game.to_owned()];
    let mut tags = record.tags_to_write().into_owned();
    for name in TAG_COLUMNS {
        // An empty cell is no tag, and a cell is read without the space around it.
        let first = tags.iter().position(|tag| tag.is(name));
        let fits = |value: &str| !value.is_empty() && value == value.trim();
        cells.push(match first {
            Some(index) if fits(&tags[index].value) => tags.remove(index).value.into(),
            None if name == "Result" => {
                let decided = record.result().filter(|&result| result != "*");
                decided.unwrap_or_default().to_owned()
            }
            _ => String::new(),
        });
    }
    let other_tags: Vec<String> = tags.iter().map(|tag| tag.on_one_line()).collect();
    cells.extend([
        record.plies().to_string(),
        other_tags.join(" "),
        moves_cell(record),
    ]);
    write_row(cells.iter().map(String::as_str), out);
}

/// The canonical text less its tags. A record that is partly unread keeps all of its text.
fn moves_cell(record: &Record) -> String {
    let text = record.to_text();
    if record.verbatim.is_some() {
        return text.trim_end().to_owned();
    }
    let mut cell = String::new();
    let mut is_in_head = true;
    for line in text.lines() {
        is_in_head &= line.starts_with(['%', '[']);
        if line.is_empty() || (is_in_head && line.starts_with('[')) {
            continue;
        }
        cell += line;
        // A `%` that starts no command may start a comment, which only a line break ends.
        let needs_break = line.matches('%').count() > line.matches("[%").count();
        cell.push(if needs_break { '\n' } else { ' ' });
    }
    cell.trim_end().to_owned()
}
