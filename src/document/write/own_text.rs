//! Records passed on in their own words, as `find`, `sort`, `split` and `dedup` write them.

use super::options::json;
use super::seam::TERMINATOR;
use super::written::Ending;
use super::{Digest, FileFormat, WriteOptions, Written};
use crate::check::{Declared, Header, Overrides};
use crate::document::read::{CheckedRecord, Document, Options};
use crate::games::Game;
use crate::query::find::{Finding, MATCH_COMMENT, mark_offsets};
use crate::record::json::OwnHeading;
use crate::record::{Record, tags};
use crate::syntax::{Events, ParsedRecord, Splice, parse_all, spliced};

impl WriteOptions {
    /// The record's text just as its file has it.
    pub fn copy(&self, record: CheckedRecord) -> Written {
        let mut written = Written::new(record.text(), record.batch.file.format());
        (written.origin, written.day_order) = (Some(record.origin()), record.batch.day_order);
        if record.is_oversize() {
            // The next batch goes on from its very end.
            written.text = record
                .span
                .of(&record.batch.chunk.text.string)
                .trim_start()
                .into();
            written.ending = Ending::Unfinished;
        } else if written.format == FileFormat::Text {
            written.ending = Ending::of(&record);
            if let Some(guess) = record.guess() {
                written.extras_mut().guess = Some(guess);
            }
        }
        if self.is_guarded {
            written.digest = Digest::of_checked(record).0;
        }
        written
    }

    /// The record's own text, with a terminator, and a tag for its game if it had none. A record
    /// in another format, or one that is read against its tags, is written anew.
    pub fn pass_on(&self, record: CheckedRecord) -> Written {
        let format = self.format_for(&record);
        if format != record.batch.file.format() || is_read_against_tags(&record) {
            let origin = Some(record.origin());
            return self.pass_on_as(
                &Record {
                    origin,
                    ..record.into_record_for_text()
                },
                format,
            );
        }
        let is_terminated = format.is_json() || record.parsed.is_terminated();
        // The file's own events spare `with_game_tag` its parse.
        let (parsed, start) = (record.parsed, record.text_start());
        let game = record
            .game()
            .filter(|_| format == FileFormat::Text && record.has_play());
        let tag = game.and_then(|game| naming_tag(parsed, game));
        let mut written = Written {
            extras: None,
            ..self.copy(record)
        };
        if let Some((old, new)) = tag {
            written.put_tag((
                old.start.max(start) - start..old.end.max(start) - start,
                new,
            ));
        }
        if !is_terminated {
            written.text = [&written.text, TERMINATOR].concat().into();
            written.ending = Ending::Plain;
        }
        written
    }

    /// As [`WriteOptions::pass_on`], with `{[%match]}` at each match.
    pub fn pass_on_marked(&self, record: CheckedRecord, finding: &Finding) -> Written {
        let (format, heading) = (self.format_for(&record), record.json_heading());
        let as_text = WriteOptions {
            is_guarded: self.is_guarded,
            ..WriteOptions::new(FileFormat::Text)
        };
        let mut written = as_text.pass_on(record);
        let marks = written.with_events(|parsed| {
            let mark =
                |at: usize| match parsed.text[..at].ends_with(|last: char| !last.is_whitespace()) {
                    true => (at..at, format!(" {{{MATCH_COMMENT}}}")),
                    false => (at..at, format!("{{{MATCH_COMMENT}}} ")),
                };
            mark_offsets(finding, parsed)
                .into_iter()
                .map(mark)
                .collect()
        });
        let mut marks: Vec<Splice> = marks.unwrap_or_default();
        marks.sort_by_key(|(at, _)| at.start);
        written.text = spliced(&written.text, &marks).into();
        marks
            .iter()
            .for_each(|(_, mark)| written.digest.add_words(mark));
        if format.is_json()
            && let Some(tree) = written.read()
        {
            written.text = json(format, |out| heading.rewrite(tree, out)).text;
            (written.format, written.ending) = (format, Ending::Plain);
        }
        written
    }

    /// A record that was changed, written anew with a tag for its game if it had none.
    pub fn pass_on_record(&self, record: &Record) -> Written {
        self.pass_on_as(record, self.format.unwrap_or(FileFormat::Text))
    }

    fn pass_on_as(&self, record: &Record, format: FileFormat) -> Written {
        let mut written = match format.is_json() {
            true => json(format, |out| OwnHeading::NEW.rewrite(record.clone(), out)),
            false => self.of_tree(record, format, None, None),
        };
        (written.origin, written.day_order) = (record.origin.clone(), record.day_order);
        if self.is_guarded {
            written.digest = Digest::of(record);
        }
        written.with_game_tag().unwrap_or(written)
    }
}

impl Written {
    /// The tree of its text. `None` if that doesn't read as one record.
    pub(crate) fn read(&self) -> Option<Record> {
        let record = Document::read_alone(
            &self.text,
            self.format.is_json(),
            self.guess(),
            &Options::default(),
        )?;
        Some(Record {
            origin: self.origin.clone(),
            day_order: self.day_order,
            ..record
        })
    }

    /// The record with a tag for its game, if that is a guess.
    pub(crate) fn with_game_tag(&self) -> Option<Written> {
        let game = self.guess()?;
        let mut named = Written {
            extras: None,
            ..self.clone()
        };
        named.put_tag(self.with_events(|parsed| naming_tag(parsed, game))??);
        Some(named)
    }

    fn put_tag(&mut self, tag: Splice) {
        // Every word of a record that is partly unread counts, its tags' too.
        if self.ending == Ending::Open && self.digest != Digest::default() {
            self.digest.remove_words(&self.text[tag.0.clone()]);
            self.digest.add_words(&tag.1);
        }
        self.text = spliced(&self.text, &[tag]).into();
    }

    fn with_events<T>(&self, visit: impl FnOnce(ParsedRecord) -> T) -> Option<T> {
        let mut events = Events::default();
        parse_all(&self.text, false, &mut events);
        events.records(&self.text).next().map(visit)
    }
}

/// Whether a flag has the record read as another game, or by other rules, than its tags say.
fn is_read_against_tags(record: &CheckedRecord) -> bool {
    let overrides = &record.batch.file.options.overrides;
    !overrides.rules.is_empty()
        || overrides.game.is_some_and(|chosen| {
            match Header::of(record.parsed).declared(&Overrides::default()) {
                Declared::Game(tagged) => tagged.name() != chosen.name(),
                Declared::Unknown(_) => true,
                Declared::Nothing => false,
            }
        })
}

/// The tag that names `game`, if the record has none.
fn naming_tag(parsed: ParsedRecord, game: Game) -> Option<Splice> {
    if !matches!(
        Header::of(parsed).declared(&Overrides::default()),
        Declared::Nothing
    ) {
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
