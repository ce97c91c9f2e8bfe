//! The one rule for adding a tag for its game to a record that had none: no other game allows the
//! record, or it would be read differently in its new place.

use super::written::Ending;
use super::{Digest, FileFormat, Layout, Written, seam};
use crate::check::{self, Declared, Guess, Header, Overrides};
use crate::diagnostic::words::count;
use crate::document::input::BLOCK;
use crate::document::read::{WINDOW, guess_for_file, has_play, with_events};
use crate::games::Game;
use crate::record::tags;
use crate::syntax::{ParsedRecord, Splice, spliced};
use std::borrow::Cow;
use std::fmt;

/// This much of an output holds all from which a reader will guess its game.
const EVIDENCE: usize = WINDOW + 2 * BLOCK;
const SEPARATOR: &str = "\n\n";

/// How many records were given a tag for their game. It is displayed as a message for the user.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AddedGameTags {
    proven: usize,
    needed: usize,
}

impl AddedGameTags {
    /// The message, if any tag was added.
    pub fn message(self) -> Option<String> {
        (self != AddedGameTags::default()).then(|| self.to_string())
    }
}

impl std::ops::AddAssign for AddedGameTags {
    fn add_assign(&mut self, more: AddedGameTags) {
        self.proven += more.proven;
        self.needed += more.needed;
    }
}

impl fmt::Display for AddedGameTags {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let reasons = [
            (self.proven, "no other game allows"),
            (self.needed, "would otherwise read differently"),
        ];
        let parts: Vec<String> = reasons
            .into_iter()
            .filter(|&(records, _)| records > 0)
            .map(|(records, reason)| format!("to {}, which {reason}", count(records, "record")))
            .collect();
        write!(f, "a tag for the game was added {}", parts.join(", and "))
    }
}

/// How a reader will tell the game of the output's untagged records.
#[derive(Clone, Copy, Default)]
enum Reading {
    #[default]
    NotYetKnown,
    Shared(Guess),
    /// The start has no untagged record, so each later block is its own evidence.
    ByBlock,
}

/// Adds the tags that one output needs. A reader's guess depends on the records that follow too, so
/// from the first guessed record on, they are held until there are enough to know it.
#[derive(Default)]
pub(super) struct GameTagger {
    /// The name of the output, and the flags with which it will be read.
    pub name: String,
    pub overrides: Overrides,
    pub added: AddedGameTags,
    reading: Reading,
    /// The text that has been passed on, while that is evidence.
    start: String,
    held: Vec<Written>,
    bytes_held: usize,
    /// The text of the last record, if something in it is never closed.
    open: Option<Box<str>>,
}

impl GameTagger {
    /// Takes the next record, and gives it back unless it must be held.
    pub fn admit<'a>(&mut self, record: &'a Written, layout: Layout) -> Option<Cow<'a, Written>> {
        self.added.proven += usize::from(record.is_proven && record.guess.is_none());
        let mut record = Cow::Borrowed(record);
        if record.format != FileFormat::Text {
            return Some(record);
        }
        let is_open = record.ending == Ending::Open;
        let open = std::mem::replace(&mut self.open, is_open.then(|| record.text.clone()));
        let is_taken_in = |open: Box<str>| {
            !record.text.starts_with('[') && seam::between(&open, SEPARATOR, &record.text).is_none()
        };
        if record.guess.is_some() && record.is_proven {
            self.added.proven += usize::from(record.to_mut().name_game(layout));
        } else if record.guess.is_some() && open.is_some_and(is_taken_in) {
            self.added.needed += usize::from(record.to_mut().name_game(layout));
        }
        let is_settled = match (record.guess, self.reading) {
            (Some(own), Reading::Shared(guess)) => own == guess.game,
            (own, _) => own.is_none(),
        };
        if !is_settled || !self.held.is_empty() {
            self.bytes_held += record.text.len();
            self.held.push(record.into_owned());
            return None;
        }
        if matches!(self.reading, Reading::NotYetKnown) && self.start.len() < EVIDENCE {
            let text = &record.text[..record.text.floor_char_boundary(EVIDENCE)];
            self.start += &layout.with_line_ends(&[text, SEPARATOR].concat());
        }
        Some(record)
    }

    /// Whether later records can no longer change how those that are held will be read.
    pub fn has_enough(&self) -> bool {
        match self.reading {
            Reading::NotYetKnown => self.start.len() + self.bytes_held >= EVIDENCE,
            Reading::Shared(_) => true,
            Reading::ByBlock => self.bytes_held >= BLOCK,
        }
    }

    /// The records that were held, with their tags.
    pub fn release(&mut self, layout: Layout) -> Vec<Written> {
        // A new tag changes the evidence, so the others are judged again.
        while let Some(first) = self.held.iter().position(|held| held.guess.is_some()) {
            let guess = self
                .shared_guess(layout)
                .or_else(|| self.guess_for("", &self.held[first..], layout));
            let before = self.added.needed;
            for record in &mut self.held[first..] {
                if guess.is_some_and(|guess| record.is_misread(guess, &self.overrides)) {
                    self.added.needed += usize::from(record.name_game(layout));
                }
            }
            if self.added.needed == before {
                break;
            }
        }
        if matches!(self.reading, Reading::NotYetKnown) && self.has_enough() {
            self.reading = self
                .shared_guess(layout)
                .map_or(Reading::ByBlock, Reading::Shared);
            self.start = String::new();
        }
        self.bytes_held = 0;
        std::mem::take(&mut self.held)
    }

    fn shared_guess(&self, layout: Layout) -> Option<Guess> {
        match self.reading {
            Reading::NotYetKnown => self.guess_for(&self.start, &self.held, layout),
            Reading::Shared(guess) => Some(guess),
            Reading::ByBlock => None,
        }
    }

    fn guess_for(&self, start: &str, records: &[Written], layout: Layout) -> Option<Guess> {
        let mut text = start.to_owned();
        for record in records {
            text += &layout.with_line_ends(&[&record.text, SEPARATOR].concat());
        }
        guess_for_file(&self.name, &text, &self.overrides)
    }
}

impl Written {
    /// Whether it would change its game among records that are guessed to be of another.
    fn is_misread(&self, guess: Guess, overrides: &Overrides) -> bool {
        let Some(own) = self.guess.filter(|&own| own != guess.game) else {
            return false;
        };
        let differs = |parsed: ParsedRecord| {
            let read = check::replay(parsed, overrides, || guess, None).game?;
            Some(match has_play(parsed) {
                true => read.tag_line() != own.tag_line(),
                // With no play, the game decides only whose win the result is.
                false => read.first_mover() != own.first_mover(),
            })
        };
        with_events(&self.text, differs) == Some(Some(true))
    }

    /// Adds the tag for the game that was guessed. False if its text needs none.
    fn name_game(&mut self, layout: Layout) -> bool {
        let tag_and_play = |game| {
            with_events(&self.text, |parsed| {
                Some((naming_tag(parsed, game)?, has_play(parsed)))
            })?
        };
        let Some(((range, tag), has_play)) = self.guess.take().and_then(tag_and_play) else {
            return false;
        };
        if let Some(own) = self
            .extras
            .as_mut()
            .and_then(|extras| extras.bytes.as_mut())
        {
            let splice = (range.clone(), layout.with_line_ends(&tag).into_owned());
            *own = own.spliced(0..own.string.len(), &[splice], layout.encoding);
        }
        self.put_tag((range, tag));
        // The digest of a record with no play has left out the game that it was taken for.
        if self.digest != Digest::default()
            && !has_play
            && let Some(named) = self.read()
        {
            self.digest = Digest::of(&named);
        }
        true
    }

    pub(super) fn put_tag(&mut self, tag: Splice) {
        // Every word of a record that is partly unread counts, its tags' too.
        if self.ending == Ending::Open && self.digest != Digest::default() {
            self.digest.remove_words(&self.text[tag.0.clone()]);
            self.digest.add_words(&tag.1);
        }
        self.text = spliced(&self.text, &[tag]).into();
    }
}

/// The game that the tags alone name.
pub(super) fn declared(parsed: ParsedRecord) -> Declared {
    Header::of(parsed).declared(&Overrides::default())
}

/// The tag that names `game`, if the record has none.
pub(super) fn naming_tag(parsed: ParsedRecord, game: Game) -> Option<Splice> {
    if !matches!(declared(parsed), Declared::Nothing) {
        return None;
    }
    if let Some(blank) = parsed.tag(game.rules.tag_name())
        && !tags::is_known(blank.value.of(parsed.text))
    {
        return Some((blank.span.range(), game.tag_line()));
    }
    let at = parsed.tags.first().map_or(0, |tag| tag.span.start as usize);
    let line_end = if parsed.span.of(parsed.text).contains("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    Some((at..at, game.tag_line() + line_end))
}
