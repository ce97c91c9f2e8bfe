//! What any program may ask of a checked record.

use super::{CheckedRecord, ReadError};
use crate::diagnostic::Diagnostic;
use crate::games::{Game, Position, Side};
use crate::record::{Origin, Record, tags};
use crate::tags::Date;
use std::sync::Arc;

impl CheckedRecord<'_> {
    /// The file's path, `a.zip!b.pdn` for a member of an archive, or `-` for a stream or text.
    pub fn file(&self) -> &str {
        &self.batch.file.origin.name
    }

    /// The record's number in its file, counted from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// Its file and its number there.
    pub fn origin(&self) -> Origin {
        Origin {
            file: self.batch.file.origin.clone(),
            number: self.number,
        }
    }

    /// Its date, with the day and the month in the order that its file uses.
    pub fn date(&self) -> Option<Date> {
        Date::read(
            self.tag_for(crate::syntax::TagRole::Date)?,
            self.batch.day_order,
        )
    }

    /// The record as its file has it, without the white space around it.
    pub fn text(&self) -> &str {
        self.span.of(&self.batch.chunk.text.string).trim()
    }

    /// The bytes of [`CheckedRecord::text`], counted as for [`Diagnostic::range`].
    pub fn range(&self) -> std::ops::Range<usize> {
        let start = self.lines.start().offset + self.text_start();
        start..start + self.text().len()
    }

    /// The game that its file suggests for the records that name none, if it is one of those.
    pub fn guessed_game(&self) -> Option<Game> {
        self.verdict.assumed.then(|| self.guess_of_file())
    }

    /// Every tag's name and value, in order.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tag_list()
            .iter()
            .map(|tag| (tag.name.as_str(), tag.value.as_str()))
    }

    /// The value of the first tag with this name, in any letter case.
    pub fn tag(&self, name: &str) -> Option<&str> {
        tags::find(self.tag_list(), name)
    }

    /// As [`CheckedRecord::tag`], unless the value is blank or stands for "unknown", as `?` does.
    pub fn known_tag(&self, name: &str) -> Option<&str> {
        self.tag(name).filter(|value| tags::is_known(value))
    }

    /// The known value of the tag that has this role, under its standard name or a translation.
    pub fn tag_for(&self, role: crate::syntax::TagRole) -> Option<&str> {
        tags::find_role(self.tag_list(), role)
    }

    /// The players in order of play, as `A - B`, if either is known.
    pub fn players(&self) -> Option<String> {
        tags::players(self.tag_list(), self.game())
    }

    /// The game and its rule options. `None` if the tags name one that kifu doesn't know.
    #[inline]
    pub fn game(&self) -> Option<Game> {
        self.verdict.game
    }

    /// The position before the first move. `None` if the game or the set-up has a fault.
    pub fn start(&self) -> Option<&Position> {
        self.verdict.start.as_ref()
    }

    /// The position after the main line's legal moves.
    pub fn end(&self) -> Option<&Position> {
        self.verdict.end.as_ref()
    }

    /// How many plies of the main line are legal.
    #[inline]
    pub fn plies(&self) -> usize {
        self.verdict.plies
    }

    /// Who won, by the result.
    pub fn winner(&self) -> Option<Side> {
        self.game()?.winner_by(self.verdict.ending.score?)
    }

    /// Whether it has no error. Warnings don't count.
    #[inline]
    pub fn is_valid(&self) -> bool {
        self.verdict.is_valid()
    }

    /// Its errors and warnings, in the order of the text.
    /// Each one's line and column are worked out as it is yielded.
    pub fn diagnostics(&self) -> impl Iterator<Item = Diagnostic> {
        self.verdict.diagnostics.iter().map(|diagnostic| {
            let mut diagnostic = diagnostic.clone();
            self.locate(&mut diagnostic);
            diagnostic
        })
    }

    /// Builds the tree of its moves and annotations.
    pub fn into_record(mut self) -> Record {
        self.locate_all();
        let is_partial = self.loss().is_some() || self.has_unknown_fields();
        let origin = Some(self.origin());
        let has_diagnostics = !self.verdict.diagnostics.is_empty();
        let source = has_diagnostics.then(|| Arc::new(self.source()));
        Record {
            source,
            is_partial,
            origin,
            ..self.into_record_for_text()
        }
    }

    /// As [`CheckedRecord::into_record`], but it is an error if the record can't be read, or if
    /// there isn't memory for its tree.
    pub fn try_into_record(self) -> Result<Record, ReadError> {
        self.require_readable()?;
        self.require_room_for_tree()?;
        Ok(self.into_record())
    }

    /// An error if the record is too large, or is JSON that can't be read.
    #[inline]
    pub(crate) fn require_readable(&self) -> Result<(), ReadError> {
        match self.loss() {
            None => Ok(()),
            Some(fault) => Err(ReadError::Record {
                file: self.file().to_owned(),
                number: self.number,
                diagnostic: fault.into(),
            }),
        }
    }
}
