//! The text of each merged record, in an order in which none changes how its neighbour reads.

use super::seam::{self, Seam, TERMINATOR};
use super::three_way::Winner;
use super::{Item, Origin, Source};
use crate::compare::Edition;
use crate::files::read::Document;
use crate::games::Game;
use crate::record::json::OwnHeading;
use crate::record::{Record, Tag};
use std::borrow::Cow;

/// One record of the file.
pub(super) struct Part {
    pub origin: Origin,
    pub text: PartText,
    /// A conflict's comment and a line break, or nothing.
    pub mark: Box<str>,
    /// It is given the tag of the game that was told from its own file.
    names_game: bool,
    /// It is given a [`TERMINATOR`].
    pub is_terminated: bool,
}

pub(super) enum PartText {
    /// One side's record, as it stands there.
    Kept(Winner, usize),
    New(Box<str>),
}

impl Part {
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
            if let PartText::New(text) = &self.text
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
    pub fn follows(&self, before: &Part) -> bool {
        match (&before.text, &self.text) {
            (PartText::Kept(side, index), PartText::Kept(next_side, next)) => {
                side == next_side && index + 1 == *next && self.mark.is_empty()
            }
            _ => false,
        }
    }
}

pub(super) struct Layout<'a> {
    sides: [&'a Edition; 2],
    is_json: bool,
    /// Their records with no tag for the game would be taken for the game of ours.
    names_their_game: bool,
    parts: Vec<Part>,
    /// Records that would take something from the next one. They are safe at the end of the file.
    open_ended: Vec<Part>,
    warnings: Vec<String>,
}

impl<'a> Layout<'a> {
    /// `frame` is the file whose form the result has.
    pub fn new(base: Option<&Edition>, sides: [&'a Edition; 2], frame: &Document) -> Layout<'a> {
        let is_json = frame.file.is_json();
        let [ours, theirs] = sides.map(|side| side.guessed_game.map(Game::name));
        // Editions of one file hold one game, even where too few moves make the guesses differ.
        let share_a_guess = base.is_some_and(|base| base.guessed_game.is_some());
        let names_their_game = !is_json && !share_a_guess && ours.is_some() && ours != theirs;
        Layout {
            sides,
            is_json,
            names_their_game,
            parts: Vec::new(),
            open_ended: Vec::new(),
            warnings: Vec::new(),
        }
    }

    pub fn add(&mut self, origin: Origin, item: Item) {
        let part = self.part(origin, item);
        if !self.join_last(&part) {
            let last = self.parts.pop();
            if self.join_last(&part) {
                self.open_ended.extend(last);
            } else {
                self.parts.extend(last);
                return self.force(part);
            }
        }
        self.parts.push(part);
    }

    pub fn finish(mut self) -> (Vec<Part>, Vec<String>) {
        for part in std::mem::take(&mut self.open_ended) {
            if self.join_last(&part) {
                self.parts.push(part);
            } else {
                self.force(part);
            }
        }
        (self.parts, self.warnings)
    }

    fn document(&self, side: Winner) -> &'a Document {
        &side.of(self.sides[0], self.sides[1]).document
    }

    fn part(&mut self, origin: Origin, item: Item) -> Part {
        let plain = |text| Part {
            origin,
            text,
            mark: "".into(),
            names_game: false,
            is_terminated: false,
        };
        match item.source {
            Source::Kept(side, index)
                if self.document(side).file.is_json() == self.is_json
                    && !(self.is_json && item.mark.is_some()) =>
            {
                let mut part = plain(PartText::Kept(side, index));
                part.mark = item
                    .mark
                    .map(|mark| format!("{{{}}}\n", mark.text()))
                    .unwrap_or_default()
                    .into();
                if side == Winner::Theirs && self.names_their_game {
                    self.name_game(&mut part);
                }
                part
            }
            _ => plain(self.write(item.into_record(self.sides))),
        }
    }

    fn write(&mut self, record: Record) -> PartText {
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
        PartText::New(String::from_utf8_lossy(&bytes).trim_end().into())
    }

    /// Gives a kept record the tag of its game, if that was told from its file.
    fn name_game(&self, part: &mut Part) {
        let PartText::Kept(side, index) = part.text else {
            return;
        };
        let source = self.document(side).source(index);
        let named = self.document(side).with_entry(index, |entry| {
            let game = entry
                .verdict
                .game
                .filter(|_| entry.verdict.assumed && !entry.is_oversize())?;
            // The comments above the tags stay above them.
            let head = entry
                .parsed
                .tags
                .first()
                .map_or(entry.span.start, |tag| tag.span.start) as usize;
            let above = entry.parsed.text[entry.span.start as usize..head]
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
            (part.text, part.names_game) = (PartText::New(named.into()), true);
        }
    }

    fn text<'p>(&'p self, part: &'p Part) -> Cow<'p, str> {
        let text = match &part.text {
            PartText::Kept(side, index) => self.document(*side).source(*index),
            PartText::New(text) => text,
        };
        if part.mark.is_empty() {
            text.into()
        } else {
            [&part.mark, text].concat().into()
        }
    }

    /// Makes the last part ready for `next`. False if it can't be.
    fn join_last(&mut self, next: &Part) -> bool {
        let Some(last) = self.parts.len().checked_sub(1) else {
            return true;
        };
        let seam = if self.is_json || next.follows(&self.parts[last]) {
            Some(Seam::Plain)
        } else {
            seam::between(&self.text(&self.parts[last]), &self.text(next))
        };
        let Some(seam) = seam else { return false };
        self.parts[last].is_terminated = seam == Seam::Terminated;
        true
    }

    /// Adds a part that can't follow the last one as they are.
    fn force(&mut self, mut part: Part) {
        // Written anew, a record has its closing comments on the line of its result, where they stay its own.
        if let Some(&Part {
            text: PartText::Kept(side, index),
            ..
        }) = self.parts.last()
        {
            let record = self.document(side).record(index);
            if !record.closing.is_empty() {
                let text = self.write(record);
                self.parts.last_mut().expect("it was just looked at").text = text;
            }
        }
        if !self.join_last(&part) {
            // A tag ends whatever was left open.
            self.name_game(&mut part);
        }
        if !self.join_last(&part) {
            let number = self.parts.len();
            self.warnings.push(format!(
                "record {number} of the result leaves something open, and runs into the next; `kifu check` shows where"
            ));
        }
        self.parts.push(part);
    }
}
