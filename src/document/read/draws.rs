//! The draws that could be claimed in a checked record.

use super::CheckedRecord;
use crate::check::{DrawClaim, draw_claims};
use crate::diagnostic::words::{count, printable};
use crate::games::{Position, Side};
use crate::record::{Record, Script};
use crate::render::{Look, report};

impl CheckedRecord<'_> {
    /// For each draw rule of its game, the first legal ply of the main line that meets it, in order
    /// of ply. Each call plays the main line again.
    ///
    /// ```
    /// use kifu::{DrawRule, Reader};
    ///
    /// let text = "[Game \"Bushi\"] 1. d2-d3 d9-d8 2. d3-d2 d8-d9 3. d2-d3 d9-d8 4. d3-d2 d8-d9 *";
    /// let mut claims = Vec::new();
    /// Reader::from_text(text).map_in_order(
    ///     |record| record.draws(),
    ///     |draws| draws.map(|draws| claims.extend(draws)),
    /// )?;
    /// assert_eq!((claims[0].rule(), claims[0].ply()), (DrawRule::Repetition, 8));
    /// # Ok::<(), kifu::ReadError>(())
    /// ```
    pub fn draws(&self) -> Vec<DrawClaim> {
        match self.start() {
            Some(start) => draw_claims(self.parsed, start),
            None => Vec::new(),
        }
    }
}

impl Record {
    /// As [`CheckedRecord::draws`].
    pub fn draws(&self) -> Vec<DrawClaim> {
        match self.start() {
            Some(start) => draw_claims(Script::of(self).parsed(), start),
            None => Vec::new(),
        }
    }
}

/// What `check --draws` says of one record.
pub struct DrawReport<'a> {
    record: &'a CheckedRecord<'a>,
    claims: &'a [DrawClaim],
}

impl<'a> DrawReport<'a> {
    /// `claims` are the record's own.
    pub fn new(record: &'a CheckedRecord<'a>, claims: &'a [DrawClaim]) -> Self {
        DrawReport { record, claims }
    }

    /// Who won, by the result or else on the board, although a draw could be claimed.
    pub fn late_winner(&self) -> Option<Side> {
        self.claims.first()?;
        let on_board = || self.record.end().and_then(Position::winner);
        self.record.winner().or_else(on_board)
    }

    /// Each claim with its source line and its board, and a blank line after it.
    pub fn full(&self, look: Look) -> String {
        let subject = self.record.subject(None);
        let mut out = String::new();
        for claim in self.claims {
            let location = self.record.locate_span(claim.span);
            let mut report = report::draw(&subject, claim, location, look);
            if let Some(note) = self.note_on_win(claim) {
                report::add_note(&mut report, &note, look);
            }
            out += &report;
            out.push('\n');
        }
        out
    }

    /// Each claim on one line, as editors read it.
    pub fn short(&self) -> String {
        let mut out = String::new();
        for claim in self.claims {
            let place = self.record.locate_span(claim.span).place;
            out += &format!(
                "{}:{}:{}: draw[{}]: after {}, {}",
                printable(self.record.file()),
                place.line,
                place.column,
                claim.rule(),
                claim.move_in_words(),
                claim.reason
            );
            if let Some(note) = self.note_on_win(claim) {
                out += &format!("; {note}");
            }
            out.push('\n');
        }
        out
    }

    /// Only the first claim has one.
    fn note_on_win(&self, claim: &DrawClaim) -> Option<String> {
        if claim.rule() != self.claims.first()?.rule() {
            return None;
        }
        let winner = self.late_winner()?;
        Some(match self.record.plies() - claim.ply() {
            0 => format!("{winner} won, though a draw could be claimed after this move"),
            more => format!(
                "{winner} won, though a draw could be claimed here; play went on for {}",
                count(more, "ply")
            ),
        })
    }
}
