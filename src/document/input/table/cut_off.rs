//! A cell of moves that is shorter than its row's `plies` says.

use super::Header;
use crate::diagnostic::Code;
use crate::diagnostic::words::count;
use crate::syntax::{ParsedRecord, command};
use std::borrow::Cow;

/// The lengths to which spreadsheets and databases cut a cell, in UTF-16 units.
const CELL_LIMITS: [usize; 2] = [255, 32_767];

/// What a row's `plies` shows to be missing from its moves.
#[derive(Clone)]
pub struct Shortfall {
    /// `CutOff`, or `PlyCount` where somebody may have taken moves out on purpose.
    pub code: Code,
    pub message: String,
}

impl Shortfall {
    /// `record` is what the row's cell of moves holds.
    pub(super) fn of(
        header: &Header,
        cells: &[Cow<str>],
        record: Option<ParsedRecord>,
    ) -> Option<Shortfall> {
        let stated: usize = cells.get(header.plies?)?.trim().parse().ok()?;
        // A faulty record's `plies` are only its legal ones, so more moves than that prove nothing.
        let written = record.map_or(0, |record| record.main_line_length());
        let is_short = written < stated;
        // kifu ends each cell with a terminator. In another's table the column may mean anything.
        let is_open = header.is_own && record.is_some_and(|it| it.broken || !it.is_terminated());
        let length = cells[header.moves].encode_utf16().count();
        let is_full = CELL_LIMITS.contains(&length);

        let has = count(written, "ply");
        let mismatch = format!("the row's `plies` says {stated}, but its moves have {has}");
        let (code, message) = if is_short && (is_open || is_full) {
            (Code::CutOff, format!("this cell was cut off: {mismatch}"))
        } else if is_open && is_full {
            let message = format!("this cell of moves was cut off at {length} characters");
            (Code::CutOff, message)
        } else if is_short {
            (Code::PlyCount, mismatch)
        } else {
            return None;
        };
        Some(Shortfall { code, message })
    }

    /// The comment that keeps a cut-off record faulty wherever it is written.
    pub(super) fn mark(&self) -> Option<String> {
        let mark = || format!(" {{Cut off in a table. [%{}]}}", command::UNREAD);
        (self.code == Code::CutOff).then(mark)
    }
}
