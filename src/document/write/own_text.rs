//! Records passed on in their own words, as `find`, `sort`, `split` and `dedup` write them.

use super::game_tags::{declared, naming_tag};
use super::options::json;
use super::seam::TERMINATOR;
use super::written::Ending;
use super::{Digest, FileFormat, WriteOptions, Written};
use crate::check::{Declared, other_games};
use crate::diagnostic::Code;
use crate::diagnostic::words::printable;
use crate::document::edit::splices;
use crate::document::read::{CheckedRecord, Document, Options, ReadError, with_events};
use crate::query::find::{Finding, MATCH_COMMENT, mark_offsets};
use crate::record::{Naming, Record};
use crate::syntax::{EventKind, Splice, spliced};

impl WriteOptions {
    /// The record's text just as its file has it.
    pub fn copy(&self, record: CheckedRecord) -> Written {
        let mut written = Written::new(record.text(), record.batch.file.format());
        (written.origin, written.day_order) = (Some(record.origin()), record.batch.day_order);
        if record.is_oversize() {
            // The next batch goes on from its very end.
            written.text = record.span.of(record.lines.text()).trim_start().into();
            written.ending = Ending::Unfinished;
        } else if written.format == FileFormat::Text {
            written.ending = Ending::of(&record);
            written.guess = record.guess();
        }
        if self.is_guarded {
            written.digest = Digest::of_checked(record).0;
        }
        written
    }

    /// The record's own text, with a terminator, and a tag for its game if only a flag names that.
    /// A record in another format, or one that is read against its tags, is written anew.
    pub fn pass_on(&self, record: CheckedRecord) -> Written {
        let mut findings = record.findings().iter();
        let unknown_field = findings.find(|finding| finding.code == Code::UnknownField);
        let warning = unknown_field.map(|it| format!("{}: {}", record.file(), it.message()));
        let mut written = self.own_text(record);
        if warning.is_some() {
            written.extras_mut().unknown_field = warning;
        }
        written
    }

    fn own_text(&self, record: CheckedRecord) -> Written {
        let format = self.format_for(&record);
        if format != record.batch.file.format() || is_read_against_tags(&record) {
            let origin = record.origin();
            let mut tree = record.into_record_for_text();
            tree.origin = Some(origin);
            return self.write_as(&tree, format, true);
        }
        // A terminator could change the meaning of stray text, such as a digit, that comes last.
        let last = record.parsed.events.last().map(|event| event.kind);
        let ends_astray = matches!(last, Some(EventKind::Stray | EventKind::Mistyped));
        let is_terminated = format.is_json() || record.parsed.is_terminated() || ends_astray;
        let (parsed, start) = (record.parsed, record.text_start());
        let chosen = record.batch.file.options.overrides.game;
        let tag = chosen
            .filter(|_| format == FileFormat::Text && record.needs_game())
            .and_then(|game| naming_tag(parsed, game));
        let is_proven = record.guess().is_some_and(|game| {
            record.is_valid() && other_games(parsed, Some(game)).next().is_none()
        });
        let mut written = Written {
            is_proven,
            ..self.copy(record)
        };
        if let Some((old, new)) = tag {
            let in_record = old.start.max(start) - start..old.end.max(start) - start;
            written.put_tag((in_record, new));
        }
        if !is_terminated {
            written.text = [&written.text, TERMINATOR].concat().into();
            written.ending = Ending::Plain;
        }
        written
    }

    /// As [`WriteOptions::pass_on`], with `{[%match]}` at each position that matches, or before
    /// each move that does.
    pub fn pass_on_marked(&self, record: CheckedRecord, finding: &Finding) -> Written {
        let (format, heading) = (self.format_for(&record), record.json_heading());
        let as_text = WriteOptions {
            is_guarded: self.is_guarded,
            ..WriteOptions::new(FileFormat::Text)
        };
        let mut written = as_text.pass_on(record);
        let marks = with_events(&written.text, |parsed| {
            let ends_word = |last: char| !last.is_whitespace() && last != '(';
            let mark = |at: usize| match parsed.text[..at].ends_with(ends_word) {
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
            written.forget_guess();
        }
        written
    }

    /// As [`WriteOptions::pass_on`], with what `edit` does to the record's tree. That returns whether
    /// it has done anything. Only the moves and tags that it changed are written anew, unless the
    /// record had no moves.
    ///
    /// A record that can't be read in full is passed on as it is, with a warning.
    pub fn pass_on_edited(
        &self,
        record: CheckedRecord,
        edit: impl FnOnce(&mut Record) -> bool,
    ) -> Result<Written, ReadError> {
        let (origin, heading) = (record.origin(), record.json_heading());
        let is_editable = !record.is_oversize()
            && record.require_room_for_tree().is_ok()
            && !record.has_unknown_fields();
        let mut written = if record.is_oversize() {
            self.copy(record)
        } else {
            record.require_readable()?;
            self.pass_on(record)
        };
        let old = is_editable.then(|| written.read()).flatten();
        let Some(mut old) = old.filter(Record::is_whole) else {
            let warning = format!("{origin}: left as it is, since kifu can't read all of it");
            written
                .extras_mut()
                .warnings
                .push(printable(&warning).into());
            return Ok(written);
        };
        if written.is_proven {
            old.naming = Naming::Proven(old.notation());
        }
        let mut new = old.clone();
        if !edit(&mut new) {
            return Ok(written);
        }
        if written.format.is_json() {
            written.digest = Digest::of(&new);
            written.text = json(written.format, |out| heading.rewrite(new, out)).text;
        } else if !old.main.moves.is_empty()
            && let Some((splices, digest)) =
                splices::for_edit(&written.text, &old, &new, &Options::default())
        {
            (written.text, written.digest) = (spliced(&written.text, &splices).into(), digest);
        } else {
            return Ok(self.pass_on_record(&new));
        }
        Ok(written)
    }

    /// A record that was changed, written anew.
    pub fn pass_on_record(&self, record: &Record) -> Written {
        self.write_as(record, self.format.unwrap_or(FileFormat::Text), true)
    }
}

impl Written {
    /// The tree of its text. `None` if that doesn't read as one record.
    pub(crate) fn read(&self) -> Option<Record> {
        let (is_json, options) = (self.format.is_json(), Options::default());
        let record = Document::read_alone(&self.text, is_json, self.guess, &options)?;
        Some(Record {
            origin: self.origin.clone(),
            day_order: self.day_order,
            ..record
        })
    }
}

/// Whether a flag has the record read as another game, or by other rules, than its tags say.
fn is_read_against_tags(record: &CheckedRecord) -> bool {
    let overrides = &record.batch.file.options.overrides;
    !overrides.rules.is_empty()
        || overrides
            .game
            .is_some_and(|chosen| match declared(record.parsed) {
                Declared::Game(tagged) => tagged.name() != chosen.name(),
                Declared::Unknown(_) => true,
                Declared::Nothing => false,
            })
}
