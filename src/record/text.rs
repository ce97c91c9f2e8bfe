//! A tree to its canonical text. Whatever a tag or a comment holds is read back as text.

use super::unread::EDITED_WARNING;
use super::wrap::Wrapper;
use super::{Comment, Line, Move, MoveNumber, Naming, Record, Setup, Tag, tags};
use crate::diagnostic::words::quoted;
use crate::games::{Game, Notation};
use crate::syntax::{self, boundary};
use std::borrow::Cow;

impl Record {
    /// Appends the text, and says what had to be written in another way.
    pub(crate) fn write_text(&self, notation: Option<Notation>, out: &mut Vec<u8>) -> Vec<String> {
        if let Some(text) = &self.verbatim {
            if let Some(tree) = self.with_old_text_as_comments() {
                let mut warnings = tree.write_text(notation, out);
                warnings.push(EDITED_WARNING.to_owned());
                return warnings;
            }
            out.extend_from_slice(text.as_bytes());
            out.push(b'\n');
            return Vec::new();
        }
        let notation = notation.unwrap_or(match (self.naming, self.game) {
            (Naming::Proven(_), Some(game)) => game.notation(),
            _ => self.notation(),
        });
        let mut writer = Writer::new(out, self.game, notation);
        writer.respell = notation != self.notation();
        writer.record(self);
        writer.replaced
    }
}

impl Line {
    /// The moves and their annotations on one line of text.
    pub(crate) fn movetext(&self, first: MoveNumber, game: Option<Game>) -> String {
        let mut out = Vec::new();
        let notation = game.map_or(Notation::Numeric, Game::notation);
        let mut writer = Writer::new(&mut out, game, notation);
        writer.line(self, first);
        writer.comments(&self.after);
        String::from_utf8_lossy(&out).trim_end().replace('\n', " ")
    }
}

struct Writer<'a> {
    wrapper: Wrapper<'a>,
    game: Option<Game>,
    notation: Notation,
    /// The moves' own text is in the other notation.
    respell: bool,
    replaced: Vec<String>,
}

impl<'a> Writer<'a> {
    fn new(out: &'a mut Vec<u8>, game: Option<Game>, notation: Notation) -> Self {
        Writer {
            wrapper: Wrapper::new(out),
            game,
            notation,
            respell: false,
            replaced: Vec::new(),
        }
    }

    fn record(&mut self, record: &Record) {
        let tags = record.tags_above(self.notation);
        // To other readers, braces above the tags or after the terminator are a game of their own.
        let is_space = record.preamble.iter().all(|comment| comment.is_line);
        let (above, below) =
            record
                .preamble
                .split_at(if is_space { record.preamble.len() } else { 0 });
        self.comments(above);
        if !tags.is_empty() {
            self.wrapper.end_line();
            for tag in tags.iter() {
                self.tag(tag);
            }
            self.wrapper.out.push(b'\n');
        }
        self.comments(below);
        self.line(&record.main, MoveNumber::first(record));
        self.comments(&record.closing);
        if tags.is_empty() && record.main.moves.is_empty() && record.main.setups.is_empty() {
            // A terminator alone is no record.
            self.wrapper.token(["1."]);
        }
        let result = if record.score.is_some() && record.ends_with_result() {
            record.result()
        } else {
            None
        };
        self.wrapper.token([result.unwrap_or("*")]);
        self.wrapper.end_line();
    }

    fn tag(&mut self, tag: &Tag) {
        let name = tag.written_name();
        if !tag.is(&name) {
            let (old, new) = (quoted(&tag.name), quoted(&name));
            self.replaced.push(format!(
                "{old} can't be a tag's name, so it is written {new}"
            ));
        }
        let value = if tag.is("FEN") {
            self.fen(&tag.value)
        } else {
            Cow::from(tag.value.as_str())
        };
        let escaped = tags::escaped(&value);
        if matches!(escaped, Cow::Owned(_)) && value.contains(['\n', '\r']) {
            self.replaced.push(format!(
                "a tag can't hold a line break, so {} has a space in its place",
                quoted(&name)
            ));
        }
        if value.ends_with('\\') {
            self.replaced.push(format!(
                "a last `\\` would escape the quote after it, so {} ends with a space",
                quoted(&name)
            ));
        }
        for piece in ["[", &name, " \"", &escaped, "\"]\n"] {
            self.wrapper.out.extend_from_slice(piece.as_bytes());
        }
    }

    fn fen<'f>(&self, fen: &'f str) -> Cow<'f, str> {
        self.game
            .and_then(|game| game.tidy_fen(fen, self.notation))
            .map_or(fen.into(), Cow::from)
    }

    fn line(&mut self, line: &Line, first: MoveNumber) {
        self.comments(&line.comments);
        self.setups(&line.setups);
        let mut is_interrupted = true;
        for (index, (count, turn)) in first.along(&line.moves).enumerate() {
            is_interrupted = if turn.notes.is_none() && turn.played.is_some() && !self.respell {
                let mut digits = itoa::Buffer::new();
                let number = (!count.is_reply() || is_interrupted).then(|| {
                    (
                        digits.format(count.number()),
                        if count.is_reply() { "... " } else { ". " },
                    )
                });
                self.wrapper.plain_move(number, &turn.text);
                false
            } else {
                self.annotated_move(turn, line.moves.get(index + 1), count, is_interrupted)
            };
        }
    }

    /// True if the next move needs its number even if it is a reply.
    fn annotated_move(
        &mut self,
        turn: &Move,
        next: Option<&Move>,
        count: MoveNumber,
        is_interrupted: bool,
    ) -> bool {
        let notes = turn.notes();
        let is_mistyped = turn.played.is_none() && !syntax::is_move(&turn.text);
        // A slip that spells a result is read as a move only right before a number and a move.
        let is_plain = |next: &Move| {
            next.notes().before.is_empty()
                && count.next().of(next) == count.next()
                && syntax::is_move(&next.text)
        };
        let is_last_word = || {
            notes.spelled_marks().is_empty()
                && notes.comments.is_empty()
                && notes.variations.is_empty()
                && notes.setups.is_empty()
        };
        let is_counted = || count.number() > 0 && is_last_word() && next.is_some_and(is_plain);
        let is_unknown = is_mistyped && syntax::is_unknown_move(&turn.text);
        let is_known = |next: &Move| !syntax::is_blank_move(&next.text) && next.text != "--";
        let stand_in = if next.is_some_and(is_known) {
            syntax::UNKNOWN_MOVE
        } else {
            syntax::UNWRITABLE_LAST_MOVE
        };
        let is_unwritable =
            is_mistyped && !is_unknown && !syntax::is_mistyped_move(&turn.text, is_counted());
        let text = match (&turn.played, self.game) {
            (Some(played), Some(game)) => played.play.text_in(game, self.notation),
            _ if is_unwritable => stand_in.into(),
            _ if syntax::is_blank_move(&turn.text) => syntax::UNKNOWN_MOVE.into(),
            _ if is_mistyped && !is_unknown => turn.text.clone(),
            _ => turn.text.split_whitespace().collect(),
        };
        // Numbers keep a slip from running into its neighbours.
        let is_slip = is_mistyped && !is_unknown;
        let has_number = !count.is_reply()
            || is_interrupted
            || is_slip && !is_unwritable
            || !notes.before.is_empty()
            || notes.number.is_some();
        let number = if has_number {
            format!("{count} ")
        } else {
            String::new()
        };
        // Nothing may part a number from its move.
        self.comments(&notes.before);
        let mut marks = notes.spelled_marks();
        // A `?` that is glued to this move would be read as a part of it.
        let takes_query = || is_unknown || syntax::is_unknown_move(&format!("{text}?"));
        if turn.played.is_none() && marks.starts_with('?') && takes_query() {
            let (first, others) = marks.split_at(marks.find(' ').unwrap_or(marks.len()));
            let glyph = match first {
                "?" => "$2",
                "??" => "$4",
                "?!" => "$6",
                other => other,
            };
            marks = format!(" {glyph}{others}");
        }
        let mut marks = marks.split(' ');
        self.wrapper
            .token([&number, &text, marks.next().unwrap_or_default()]);
        let (nags, surplus): (Vec<_>, Vec<_>) = marks.partition(|mark| mark.starts_with('$'));
        for nag in nags {
            self.wrapper.token([nag]);
        }
        for mark in &surplus {
            self.replaced.push(format!(
                "a move can have one strength, so {} is kept in a comment",
                quoted(mark)
            ));
            self.comments(&[Comment::new(mark)]);
        }
        if is_unwritable {
            self.replaced.push(format!(
                "{} is not a move, so it is written `{stand_in}` and kept in a comment",
                quoted(&turn.text)
            ));
            self.comments(&[Comment::new(&turn.text)]);
        }
        self.comments(&notes.comments);
        let mut has_more =
            !(surplus.is_empty() && notes.comments.is_empty() && notes.setups.is_empty());
        for variation in &notes.variations {
            if variation.is_hollow() {
                self.comments(&variation.comments);
            } else {
                self.wrapper.open();
                self.line(variation, count);
                self.wrapper.close();
            }
            self.comments(&variation.after);
            has_more |= !(variation.is_hollow()
                && variation.comments.is_empty()
                && variation.after.is_empty());
        }
        self.setups(&notes.setups);
        is_slip || has_more
    }

    fn setups(&mut self, setups: &[Setup]) {
        for setup in setups {
            let ends_setup = |character: char| {
                matches!(syntax::chars::plain(character), '"' | '[' | '\n' | '\r')
            };
            let fen = match syntax::null_move(&setup.fen) {
                Some(side) => format!("{side}::").into(),
                None => self.fen(&setup.fen),
            };
            if fen.contains(ends_setup) {
                self.replaced.push(format!(
                    "a set-up can't hold all of {}, so it has spaces in places",
                    quoted(&fen)
                ));
            }
            self.wrapper
                .token(["/FEN \"", &fen.replace(ends_setup, " "), "\"/"]);
            self.comments(&setup.comments);
        }
    }

    fn comments(&mut self, comments: &[Comment]) {
        for Comment { text, is_line } in comments {
            if *is_line || text.contains('}') {
                if !is_line {
                    self.replaced.push(format!(
                        "braces can't hold the `}}` in {}, so it is written as a `%` comment",
                        quoted(text)
                    ));
                }
                self.line_comments(text);
                continue;
            }
            let braced = format!("{{{text}}}");
            // A `{` after what looks like the head of a record would be taken for a lost `}`.
            let is_delicate = text.contains('{') && (text.contains('[') || text.contains("1."))
                || text.len() > boundary::LOOKAHEAD / 2;
            if is_delicate && boundary::comment_length(&braced.as_bytes()[1..]) != Ok(text.len()) {
                self.replaced.push(format!(
                    "{} would be read as a record in braces, so it is written as a `%` comment",
                    quoted(text)
                ));
                self.line_comments(text);
            } else if is_delicate {
                self.wrapper.unbroken_prose(&braced);
            } else {
                self.wrapper.prose(&braced);
            }
        }
    }

    fn line_comments(&mut self, text: &str) {
        for line in text.split('\n') {
            self.wrapper
                .whole_line(format!("% {}", line.trim()).trim_end());
        }
    }
}
