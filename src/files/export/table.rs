//! Records as the rows of a CSV file.

use crate::check::Ply;
use crate::files::read::{CheckedRecord, ReadError, Reader, RecordStart, Visit, Visitor};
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
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum CsvRows {
    /// A record with its tags and annotated moves, which kifu can read back
    #[default]
    Games,
    /// A legal move of a main line, with the positions before and after it
    Plies,
}

impl CsvRows {
    pub(super) fn header(self) -> &'static str {
        match self {
            CsvRows::Games => {
                "file,record,game,event,site,date,round,white,black,result,fen,plies,tags,moves\n"
            }
            CsvRows::Plies => "file,record,ply,side,before,move,after,result\n",
        }
    }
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
        out.write_all(rows.header().as_bytes())?;
        self.walk(
            || RecordRows::new(rows),
            |bytes| Ok::<(), CsvError>(out.write_all(&bytes?)?),
        )?;
        Ok(out.flush()?)
    }
}

/// Makes the rows of one record.
pub(super) struct RecordRows {
    rows: CsvRows,
    /// The FEN of the position in which the next move is played.
    position: String,
    /// The cells from `ply` to `after`.
    plies: Vec<[String; 5]>,
}

impl RecordRows {
    pub fn new(rows: CsvRows) -> RecordRows {
        RecordRows {
            rows,
            position: String::new(),
            plies: Vec::new(),
        }
    }

    pub fn write(self, record: CheckedRecord, out: &mut Vec<u8>) {
        if self.rows == CsvRows::Games {
            return write_game(record, out);
        }
        let number = record.number().to_string();
        let result = record.result().unwrap_or("*");
        for [ply, side, before, turn, after] in &self.plies {
            let file = record.file();
            write_row([file, &number, ply, side, before, turn, after, result], out);
        }
    }
}

impl Visitor for RecordRows {
    type Output = Vec<u8>;

    fn begin(&mut self, record: &RecordStart) -> Visit {
        match (self.rows, record.position()) {
            (CsvRows::Plies, Some(start)) => {
                self.position = start.fen();
                Visit::MainLine
            }
            _ => Visit::Nothing,
        }
    }

    fn setup(&mut self, position: &crate::games::Position) {
        self.position = position.fen();
    }

    fn ply(&mut self, ply: &Ply) {
        let position = ply.position();
        let after = position.fen();
        self.plies.push([
            ply.count().to_string(),
            ply.side().name().to_owned(),
            std::mem::replace(&mut self.position, after.clone()),
            ply.position_before().spell(&ply.play()),
            after,
        ]);
    }

    fn end(self, record: CheckedRecord) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.write(record, &mut bytes);
        bytes
    }
}

pub(super) fn write_game(checked: CheckedRecord, out: &mut Vec<u8>) {
    let mut cells = vec![
        checked.file().to_owned(),
        checked.number().to_string(),
        checked.game().map_or("", Game::name).to_owned(),
    ];
    let record = checked.into_record_for_text();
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
        moves_cell(&record),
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
