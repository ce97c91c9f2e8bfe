//! One record as it will stand in an output.

use super::{Digest, FileFormat};
use crate::document::input::Text;
use crate::document::read::CheckedRecord;
use crate::games::Game;
use crate::record::{Origin, Record};
use crate::render::Handout;
use crate::syntax::EventKind;
use crate::tags::DayOrder;

/// A record that is ready for a [`Writer`](super::Writer). [`WriteOptions`](super::WriteOptions)
/// make it.
#[derive(Clone, Debug)]
pub struct Written {
    /// With no line end after it, unless it is rows of a table.
    pub(crate) text: Box<str>,
    pub(crate) format: FileFormat,
    pub(crate) digest: Digest,
    pub(crate) origin: Option<Origin>,
    pub(crate) day_order: DayOrder,
    pub(crate) ending: Ending,
    /// Its game, if no tag in the text names it, and it has moves or a winner.
    pub(crate) guess: Option<Game>,
    /// It came with no tag for its game, and no other game allows it.
    pub(crate) is_proven: bool,
    /// Boxed, since `sort` holds millions of records, and few have any.
    pub(crate) extras: Option<Box<Extras>>,
}

/// What was written of one batch. It can be cleared and used again.
#[derive(Default)]
pub struct WrittenBatch {
    /// The records, unless they are JSON for a stream.
    pub records: Vec<Written>,
    /// JSON is thirty times the size of its text, so for a stream it is joined as it is written.
    pub(crate) json: Vec<u8>,
}

impl WrittenBatch {
    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.records.clear();
        self.json.clear();
    }
}

/// How a record's text ends, which decides whether another can simply follow it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ending {
    /// With its terminator.
    #[default]
    Plain,
    /// With no terminator, or with comments after that.
    Loose,
    /// Something in it is never closed, and may take in what follows.
    Open,
    /// It is too large to read, and its text goes on in the next batches of its file.
    Unfinished,
}

#[derive(Clone, Debug, Default)]
pub struct Extras {
    /// What had to be written in another way than it was given.
    pub warnings: Vec<String>,
    /// The warning for a field of its JSON that kifu doesn't know, if it was passed on. Only JSON
    /// keeps such a field.
    pub unknown_field: Option<String>,
    /// The game whose board a page needs for it.
    pub board: Option<Game>,
    pub handout: Handout,
    /// The text with the encodings that it came in, for a record that keeps its bytes.
    pub bytes: Option<Text>,
    /// What parts it from the next record of its own file.
    pub gap: Option<Text>,
}

impl Ending {
    pub fn of(record: &CheckedRecord) -> Ending {
        match record.parsed.events.last().map(|event| event.kind) {
            _ if record.batch.file.is_json() => Ending::Plain,
            _ if record.parsed.broken => Ending::Open,
            Some(EventKind::End(_)) => Ending::Plain,
            _ => Ending::Loose,
        }
    }
}

impl Written {
    pub(crate) fn new(text: impl Into<Box<str>>, format: FileFormat) -> Written {
        Written {
            text: text.into(),
            format,
            digest: Digest::default(),
            origin: None,
            day_order: DayOrder::Unknown,
            ending: Ending::Plain,
            guess: None,
            is_proven: false,
            extras: None,
        }
    }

    /// Its text, in the format that it was written for.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A warning for each thing that had to be written in another way than it was given.
    pub fn warnings(&self) -> &[String] {
        self.extras.as_ref().map_or(&[], |extras| &extras.warnings)
    }

    pub(crate) fn unknown_field(&self) -> Option<&str> {
        self.extras.as_ref()?.unknown_field.as_deref()
    }

    pub(crate) fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// How many records further on `later` stood, if it came from the same file.
    pub(crate) fn distance_to(&self, later: &Written) -> Option<usize> {
        let (own, later) = self.origin.as_ref().zip(later.origin.as_ref())?;
        (std::sync::Arc::ptr_eq(&own.file, &later.file) && own.number < later.number)
            .then(|| later.number - own.number)
    }

    /// Lets it be read as whatever game its new neighbours suggest, so that it gets no tag.
    pub(crate) fn forget_guess(&mut self) {
        if self.guess.take().is_some() {
            self.is_proven = false;
        }
    }

    /// Notes how the game is known of the tree that its text was made from. `has_tag` says that the
    /// text has a tag for the game, although the tree may have none.
    pub(crate) fn note_naming(&mut self, tree: &Record, has_tag: bool) {
        let needs_game =
            !tree.main.moves.is_empty() || tree.tag("FEN").is_some() || tree.winner().is_some();
        let is_untagged = tree.is_game_guessed() && !has_tag && self.format == FileFormat::Text;
        self.guess = tree.game.filter(|_| is_untagged && needs_game);
        self.is_proven = tree.is_game_guessed() && has_tag;
    }
}
