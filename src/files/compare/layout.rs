//! The text of each merged record, in an order in which none changes how its neighbour reads.

use super::Edition;
use super::seam::{self, Seam, TERMINATOR};
use crate::compare::merge::{Lists, MergedRecord, Provenance, Winner};
use crate::files::read::Document;
use crate::games::Game;
use crate::record::json::OwnHeading;
use crate::record::{Record, Tag};
use std::borrow::Cow;

/// Which kin a record of the result comes from, and which of that kin's records it is.
#[derive(Clone, Copy)]
pub(super) struct KinIndex {
    pub kin: usize,
    pub record: usize,
}

/// One record of the file.
pub(super) struct PlacedRecord {
    pub from: KinIndex,
    pub text: PlacedText,
    /// A conflict's comment and a line break, or nothing.
    pub mark: Box<str>,
    /// It is given the tag of the game that was told from its own file.
    names_game: bool,
    /// It is given a [`TERMINATOR`].
    pub is_terminated: bool,
}

pub(super) enum PlacedText {
    /// One side's record, as it stands there.
    Kept(Winner, usize),
    New(Box<str>),
}

impl PlacedRecord {
    /// Gives the record what its text was given.
    pub fn complete(&self, mut record: Record) -> Record {
        if self.names_game
            && let Some(game) = record.game
        {
            record.tags.insert(
                0,
                Tag::new(game.rules.tag_name(), &game.rules.write_tag(game.settings)),
            );
            record.name_game(game);
        }
        if let Some(verbatim) = &mut record.verbatim {
            if let PlacedText::New(text) = &self.text
                && self.names_game
            {
                *verbatim = [&self.mark[..], text].concat();
            }
            if self.is_terminated {
                verbatim.push_str(TERMINATOR);
            }
        }
        record
    }

    /// Whether it comes right after `before` in its own file too, with nothing put between them.
    pub fn follows(&self, before: &PlacedRecord) -> bool {
        match (&before.text, &self.text) {
            (PlacedText::Kept(side, index), PlacedText::Kept(next_side, next)) => {
                side == next_side && index + 1 == *next && self.mark.is_empty()
            }
            _ => false,
        }
    }
}

pub(super) struct Arrangement<'a> {
    sides: [&'a Edition; 2],
    lists: Lists<'a>,
    is_json: bool,
    /// Their records with no tag for the game would be taken for the game of ours.
    names_their_game: bool,
    records: Vec<PlacedRecord>,
    /// Records that would take something from the next one. They are safe at the end of the file.
    open_ended: Vec<PlacedRecord>,
    warnings: Vec<String>,
}

impl<'a> Arrangement<'a> {
    /// `frame` is the file whose form the result has.
    pub fn new(
        base: Option<&Edition>,
        sides: [&'a Edition; 2],
        lists: Lists<'a>,
        frame: &Document,
    ) -> Arrangement<'a> {
        let is_json = frame.file.is_json();
        let [ours, theirs] = sides.map(|side| side.guessed_game.map(Game::name));
        // Editions of one file hold one game, even where too few moves make the guesses differ.
        let share_a_guess = base.is_some_and(|base| base.guessed_game.is_some());
        let names_their_game = !is_json && !share_a_guess && ours.is_some() && ours != theirs;
        Arrangement {
            sides,
            lists,
            is_json,
            names_their_game,
            records: Vec::new(),
            open_ended: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn add(&mut self, from: KinIndex, merged: MergedRecord) {
        let placed = self.prepare(from, merged);
        if !self.join_last(&placed) {
            let last = self.records.pop();
            if self.join_last(&placed) {
                self.open_ended.extend(last);
            } else {
                self.records.extend(last);
                return self.force(placed);
            }
        }
        self.records.push(placed);
    }

    pub fn finish(mut self) -> (Vec<PlacedRecord>, Vec<String>) {
        for placed in std::mem::take(&mut self.open_ended) {
            if self.join_last(&placed) {
                self.records.push(placed);
            } else {
                self.force(placed);
            }
        }
        (self.records, self.warnings)
    }

    fn document(&self, side: Winner) -> &'a Document {
        &side.of(self.sides[0], self.sides[1]).document
    }

    fn prepare(&mut self, from: KinIndex, merged: MergedRecord) -> PlacedRecord {
        let plain = |text| PlacedRecord {
            from,
            text,
            mark: "".into(),
            names_game: false,
            is_terminated: false,
        };
        match merged.provenance {
            Provenance::Kept(side, index)
                if self.document(side).file.is_json() == self.is_json
                    && !(self.is_json && merged.mark.is_some()) =>
            {
                let mut placed = plain(PlacedText::Kept(side, index));
                placed.mark = merged
                    .mark
                    .map(|mark| format!("{{{}}}\n", mark.text()))
                    .unwrap_or_default()
                    .into();
                if side == Winner::Theirs && self.names_their_game {
                    self.name_game(&mut placed);
                }
                placed
            }
            _ => plain(self.write(merged.into_record(self.lists))),
        }
    }

    fn write(&mut self, record: Record) -> PlacedText {
        let mut bytes = Vec::new();
        if self.is_json {
            OwnHeading {
                positions: true,
                ..OwnHeading::default()
            }
            .rewrite(record, &mut bytes);
        } else {
            self.warnings.extend(record.write_text(None, &mut bytes));
        }
        PlacedText::New(String::from_utf8_lossy(&bytes).trim_end().into())
    }

    /// Gives a kept record the tag of its game, if that was told from its file.
    fn name_game(&self, placed: &mut PlacedRecord) {
        let PlacedText::Kept(side, index) = placed.text else {
            return;
        };
        let source = self.document(side).source(index);
        let named = self.document(side).with_record(index, |checked| {
            if !checked.verdict.assumed || checked.is_oversize() {
                return None;
            }
            let game = checked.verdict.game?;
            // The comments above the tags stay above them.
            let head = checked
                .parsed
                .tags
                .first()
                .map_or(checked.span.start, |tag| tag.span.start) as usize;
            let above = checked.parsed.text[checked.span.start as usize..head]
                .trim_start()
                .len();
            Some(format!(
                "{}{}\n{}",
                &source[..above],
                game.tag_line(),
                &source[above..]
            ))
        });
        if let Some(named) = named {
            (placed.text, placed.names_game) = (PlacedText::New(named.into()), true);
        }
    }

    fn text<'p>(&'p self, placed: &'p PlacedRecord) -> Cow<'p, str> {
        let text = match &placed.text {
            PlacedText::Kept(side, index) => self.document(*side).source(*index),
            PlacedText::New(text) => text,
        };
        if placed.mark.is_empty() {
            text.into()
        } else {
            [&placed.mark, text].concat().into()
        }
    }

    /// Makes the last record ready for `next`. False if it can't be.
    fn join_last(&mut self, next: &PlacedRecord) -> bool {
        let Some(last) = self.records.len().checked_sub(1) else {
            return true;
        };
        let seam = if self.is_json || next.follows(&self.records[last]) {
            Some(Seam::Plain)
        } else {
            seam::between(&self.text(&self.records[last]), &self.text(next))
        };
        let Some(seam) = seam else { return false };
        self.records[last].is_terminated = seam == Seam::Terminated;
        true
    }

    /// Adds a record that can't follow the last one as they are.
    fn force(&mut self, mut placed: PlacedRecord) {
        // Written anew, a record has its closing comments on the line of its result, where they
        // stay its own.
        if let Some(&PlacedRecord {
            text: PlacedText::Kept(side, index),
            ..
        }) = self.records.last()
        {
            let record = self.document(side).record(index);
            if !record.closing.is_empty() {
                let text = self.write(record);
                self.records.last_mut().expect("it was just looked at").text = text;
            }
        }
        if !self.join_last(&placed) {
            // A tag ends whatever was left open.
            self.name_game(&mut placed);
        }
        if !self.join_last(&placed) {
            let number = self.records.len();
            self.warnings.push(format!(
                "record {number} of the result leaves something open, and runs into the next; `kifu check` shows where"
            ));
        }
        self.records.push(placed);
    }
}
