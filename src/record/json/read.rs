//! One JSON record to a tree that has not been replayed yet.

use super::shape::{MoveOrText, Pairs, RecordJson, SetupJson};
use super::{OwnHeading, movetext};
use crate::check::Ending;
use crate::diagnostic::words::{list, quoted};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::games::{GAME_TYPE_TAG, Game, OptionsIn, RULES_TAG};
use crate::record::Script;
use crate::record::{Comment, Line, Move, Notes, Record, Setup, Tag, tags};
use crate::syntax::Score;
use serde::Deserialize;
use std::borrow::Cow;

#[derive(Default)]
pub struct Imported {
    pub record: Record,
    /// Where each move stands in the JSON, in the order of the text.
    pub moves: Vec<Span>,
    /// What is wrong apart from the play. The spans lie in the JSON.
    pub diagnostics: Vec<Diagnostic>,
    pub heading: OwnHeading,
    /// Where the whole record stands in the JSON.
    pub span: Span,
}

impl Imported {
    /// Where a span of the record's script stands in `json`, the text that it was read from.
    pub fn find(&self, span: Span, script: &Script, json: &str) -> Span {
        match script.turn_at(span).and_then(|index| self.moves.get(index)) {
            Some(&written) if span.len() == 0 => Span::empty(written.start),
            Some(&written) => written,
            None => self.span.find(json, span.of(script.parsed().text)),
        }
    }
}

fn parse(json: &str) -> serde_json::Result<RecordJson<'_>> {
    let without_limit = || {
        let mut deserializer = serde_json::Deserializer::from_str(json);
        // The nesting has been measured already.
        deserializer.disable_recursion_limit();
        let record = RecordJson::deserialize(&mut deserializer)?;
        deserializer.end().map(|()| record)
    };
    // Few records pass `serde_json`'s limit on depth, and only those need a large stack.
    serde_json::from_str(json).or_else(|_| crate::memory::with_large_stack(without_limit))
}

/// Reads the record at `span` of `text`. `game`, `rules`, `start` and `result` overrule its tags.
pub fn read(text: &str, span: Span) -> Result<Imported, Box<Diagnostic>> {
    let mut json = parse(span.of(text)).map_err(|error| fault(text, span, &error))?;

    let positions = json.moves.list.is_empty() || span.of(text).contains("\"position\"");
    let heading = OwnHeading {
        file: json.file.take().map(Cow::Owned),
        number: json.record,
        positions,
    };
    let mut importer = Importer {
        text,
        span,
        imported: Imported {
            heading,
            span,
            ..Imported::default()
        },
    };
    let mut tags = merged_tags(json.tags.take(), json.tag_list.take());
    tags.extend(json.take_tags());
    importer.warn_of(json.unknown_field());
    let lists = [json.comments_before, json.comments, json.comments_after];
    let [preamble, comments, closing] = comment_lists(lists, json.line_comments);
    let mut record = Record {
        tags,
        preamble,
        main: Line {
            comments,
            setups: setups(json.setups),
            ..Line::default()
        },
        closing,
        verbatim: json.unread,
        ..Record::default()
    };
    record.main.moves = importer.moves(json.moves.list)?;

    let tags_as_given = overrulable_tags(&record.tags);
    if let Some(name) = &json.game {
        let by_tags = importer.game(&name.0, &record.tags)?;
        let game = importer.with_rules(by_tags, json.rules.take().unwrap_or_default())?;
        if json.assumed_game.as_deref() == Some(game.name()) && game == by_tags {
            record.game = Some(game);
        } else if let Some(usual) = game.with_usual_starter()
            && game == by_tags
            && record.known_tag("FEN").is_none()
            && json
                .start
                .as_ref()
                .is_some_and(|start| *start.0 == usual.start().fen())
        {
            // The moves have overruled the colour in a long `GameType`.
            record.game = Some(usual);
        } else {
            record.name_game(game);
        }
    }
    if let Some(start) = &json.start {
        set_start(&mut record, &start.0);
    }
    match json
        .result
        .as_deref()
        .map(|result| (result, Score::parse(result)))
    {
        Some((_, Some(score))) => record.write_score(score),
        Some((own_score, None)) => tags::set(&mut record.tags, "Result", own_score),
        None => {}
    }
    importer.warn_of_overruled_tags(&tags_as_given, &record.tags);
    if let Some(moves) = &json.moves.text {
        let problems = movetext::read_into(&mut record, moves, span.find(text, "\"moves\""))?;
        importer.imported.diagnostics.extend(problems);
    }
    record.compare_with_verbatim();
    Ok(Imported {
        record,
        ..importer.imported
    })
}

/// Each tag that a field of the JSON overrules, and that field.
const OVERRULING_FIELDS: [(&str, &str); 4] = [
    (GAME_TYPE_TAG, "game"),
    (RULES_TAG, "rules"),
    ("FEN", "start"),
    ("Result", "result"),
];

fn overrulable_tags(tags: &[Tag]) -> Vec<Tag> {
    let is_overrulable = |tag: &&Tag| OVERRULING_FIELDS.iter().any(|(name, _)| tag.is(name));
    tags.iter().filter(is_overrulable).cloned().collect()
}

fn fault(text: &str, span: Span, error: &serde_json::Error) -> Box<Diagnostic> {
    let value = span.of(text);
    let line_start: usize = value
        .split_inclusive('\n')
        .take(error.line().saturating_sub(1))
        .map(str::len)
        .sum();
    let at = span.start as usize
        + value.floor_char_boundary(line_start + error.column().saturating_sub(1));
    let message = error.to_string();
    let message = match message.rsplit_once(" at line ") {
        _ if error.is_eof() => "the record's JSON is cut off",
        Some((message, _)) => message,
        None => &message,
    };
    let message: String = message.chars().take(200).collect();
    Diagnostic::new(Code::BadJson, Span::new(at, at), message).into()
}

/// A script may have changed `tags` and left `tag_list` alone.
fn merged_tags(firsts: Option<Pairs>, list: Option<Vec<(String, String)>>) -> Vec<Tag> {
    let to_tags = |pairs: &[(String, String)]| {
        pairs
            .iter()
            .map(|(name, value)| Tag::new(name, value))
            .collect::<Vec<_>>()
    };
    let (Some(firsts), Some(list)) = (&firsts, &list) else {
        return to_tags(&list.or(firsts.map(|firsts| firsts.0)).unwrap_or_default());
    };
    let (firsts, mut all) = (to_tags(&firsts.0), to_tags(list));
    all.retain(|tag| tags::find(&firsts, &tag.name).is_some());
    for tag in &firsts {
        tags::set(&mut all, &tag.name, &tag.value);
    }
    all
}

/// Leaves the `FEN` tag as it is written if it says the same.
fn set_start(record: &mut Record, start: &str) {
    let game = record.game.or_else(|| tags::named_game(&record.tags));
    let says_the_same = game
        .and_then(|game| game.position(start).ok())
        .is_some_and(
            |start| match record.tag("FEN").filter(|fen| tags::is_known(fen)) {
                Some(fen) => {
                    start
                        .game()
                        .position(&fen.replacen('?', &start.side_to_move().name()[..1], 1))
                        // A position's own text doesn't count the moves of Frisian kings.
                        .is_ok_and(|tagged| tagged == start || tagged.fen() == start.fen())
                }
                None => start == start.game().start(),
            },
        );
    if !says_the_same {
        tags::set(&mut record.tags, "FEN", start);
    }
}

fn comments(texts: Option<Vec<String>>, by_line: &mut Vec<String>) -> Vec<Comment> {
    let comment = |text: String| match by_line.iter().take(64).position(|line| *line == text) {
        Some(index) => Comment::line(&by_line.remove(index)),
        None => Comment::new(&text),
    };
    texts.into_iter().flatten().map(comment).collect()
}

/// The comments before an object, its own, and those after it. Its own get the `%` comments that
/// are in no list.
fn comment_lists(
    lists: [Option<Vec<String>>; 3],
    by_line: Option<Vec<String>>,
) -> [Vec<Comment>; 3] {
    let mut by_line = by_line.unwrap_or_default();
    let [before, mut own, after] = lists.map(|texts| comments(texts, &mut by_line));
    own.extend(by_line.iter().map(|text| Comment::line(text)));
    [before, own, after]
}

/// `[%name value]`, if it would be read back as that command.
fn command_text(name: &str, value: &str) -> Option<String> {
    let text = if value.is_empty() {
        format!("[%{name}]")
    } else {
        format!("[%{name} {value}]")
    };
    let is_read_back = Comment::new(&text).commands().eq([(name, value)]) && !text.contains('}');
    is_read_back.then_some(text)
}

fn setups(setups: Option<Vec<SetupJson>>) -> Vec<Setup> {
    let setup = |json: SetupJson| Setup {
        fen: json.fen,
        comments: comments(json.comments, &mut json.line_comments.unwrap_or_default()),
    };
    setups.into_iter().flatten().map(setup).collect()
}

struct Importer<'a> {
    text: &'a str,
    span: Span,
    imported: Imported,
}

impl Importer<'_> {
    /// Where a string lies in the input. One that had escapes is given the record's place.
    fn span_of(&self, string: &str) -> Span {
        let start = string
            .as_ptr()
            .addr()
            .wrapping_sub(self.text.as_ptr().addr());

        if self.span.range().contains(&start) {
            Span::new(start, start + string.len())
        } else {
            Span::empty(self.span.start)
        }
    }

    fn warn(&mut self, code: Code, span: Span, message: impl Into<Cow<'static, str>>) {
        let warning = Diagnostic::new(code, span, message);
        self.imported.diagnostics.push(warning);
    }

    fn has_warned(&self, code: Code) -> bool {
        self.imported
            .diagnostics
            .iter()
            .any(|warning| warning.code == code)
    }

    /// Whoever edited such a tag, and not its field, expects the edit to count.
    fn warn_of_overruled_tags(&mut self, given: &[Tag], kept: &[Tag]) {
        for (name, field) in OVERRULING_FIELDS {
            let says_something = |value: &&str| tags::is_known(value) && !Ending::is_open(value);
            let Some(value) = tags::find(given, name).filter(says_something) else {
                continue;
            };
            if tags::find(kept, name) != Some(value) {
                let span = self.span.find(self.text, &format!("\"{name}\""));
                let message = format!(
                    "the `{name}` tag says {}, but the field `{field}` differs and counts",
                    quoted(value)
                );
                self.warn(Code::Overruled, span, message);
            }
        }
    }

    fn warn_of(&mut self, unknown_field: Option<&str>) {
        if let Some(name) = unknown_field
            && !self.has_warned(Code::UnknownField)
        {
            let span = self.span.find(self.text, &format!("\"{name}\""));
            let message = format!(
                "kifu doesn't know the field {}, and doesn't keep it",
                quoted(name)
            );
            self.warn(Code::UnknownField, span, message);
        }
    }

    /// The game of this name, under the options in the tags.
    fn game(&self, name: &str, tags: &[Tag]) -> Result<Game, Box<Diagnostic>> {
        let Some(named) = Game::named(name) else {
            let names = list(Game::all().map(|game| quoted(game.name())), "and");
            let message = format!("kifu knows no game {}; it knows {names}", quoted(name));
            return Err(Diagnostic::new(Code::UnknownGame, self.span_of(name), message).into());
        };
        let tagged = tags::named_game(tags)
            .filter(|tagged| tagged.name() == named.name())
            .unwrap_or(named);
        let options =
            tags::find(tags, RULES_TAG).filter(|_| named.options_in() == OptionsIn::RulesTag);
        Ok(options
            .and_then(|options| tagged.with_rules_tag(options).ok())
            .unwrap_or(tagged))
    }

    fn with_rules(&self, game: Game, rules: Pairs) -> Result<Game, Box<Diagnostic>> {
        let game = rules
            .0
            .iter()
            .try_fold(game, |game, (key, value)| game.with_rule(key, value));
        game.map_err(|fault| fault.at(self.span.find(self.text, "\"rules\"")).into())
    }

    fn moves(&mut self, moves: Vec<MoveOrText>) -> Result<Vec<Move>, Box<Diagnostic>> {
        moves.into_iter().map(|json| self.turn(json)).collect()
    }

    fn turn(&mut self, MoveOrText(json): MoveOrText) -> Result<Move, Box<Diagnostic>> {
        self.imported.moves.push(self.span_of(&json.text.0));
        self.warn_of(json.unknown_field());
        if json.bonus.is_given && !json.text.0.contains('+') && !self.has_warned(Code::Overruled) {
            let message = "this move's `bonus` is dropped, since its `text` has none; write it there, after a `+`";
            self.warn(Code::Overruled, self.span_of(&json.text.0), message);
        }
        let lists = [json.comments_before, json.comments, None];
        let [before, comments, _] = comment_lists(lists, json.line_comments);
        let mut notes = Notes {
            number: json.number.as_ref().map(|number| number.0),
            reply: json.number.as_ref().and(json.reply),
            before,
            nags: json.nags.into_iter().flatten().map(|nag| nag.0).collect(),
            comments,
            setups: setups(json.setups),
            ..Notes::default()
        };

        // With a field for the marks, the `?` of `37-3?` is a digit.
        let is_illegible = json.marks.is_some() && crate::syntax::is_unknown_move(&json.text.0);
        for mark in json.marks.into_iter().flatten() {
            notes.add_mark(&mark.0);
        }
        // `32-28!` is how people write a move.
        let mut text = json.text.0.trim();
        let bare = text.trim_end_matches(['!', '?']);
        if bare.len() < text.len() && !is_illegible && crate::syntax::is_move(bare) {
            notes.add_mark(&text[bare.len()..]);
            text = bare;
        }
        for variation in json.variations.into_iter().flatten() {
            self.warn_of(variation.unknown_field());
            let lists = [None, variation.comments, variation.comments_after];
            let [_, comments, after] = comment_lists(lists, variation.line_comments);
            notes.variations.push(Line {
                comments,
                setups: setups(variation.setups),
                moves: self.moves(variation.moves)?,
                after,
            });
        }
        if let Some(commands) = json.commands.filter(|commands| !commands.0.is_empty()) {
            self.add_commands(commands, &mut notes, self.span_of(&json.text.0))?;
        }
        Ok(Move {
            notes: (!notes.is_empty()).then(|| notes.into()),
            ..Move::new(text)
        })
    }

    /// Writes into a comment the commands that a move's comments lack.
    fn add_commands(
        &mut self,
        commands: Pairs,
        notes: &mut Notes,
        span: Span,
    ) -> Result<(), Box<Diagnostic>> {
        let in_comments = notes.commands();
        let mut added = Vec::new();
        for (name, value) in &commands.0 {
            let value = value.trim();
            match in_comments.get(name.as_str()) {
                None => added.push(command_text(name, value).ok_or_else(|| {
                    let message = format!(
                        "the command {} can't be written: its name must be one word, \
                         and neither name nor value may hold `]`, `}}` or `[%`",
                        quoted(name)
                    );
                    Diagnostic::new(Code::BadJson, span, message)
                })?),
                Some(&written) if written != value && !self.has_warned(Code::Overruled) => {
                    let [name, value, written] = [name, value, written].map(quoted);
                    let message = format!(
                        "`commands` gives {name} as {value}, but a comment says {written} and counts"
                    );
                    self.warn(Code::Overruled, span, message);
                }
                Some(_) => {}
            }
        }
        if !added.is_empty() {
            notes.comments.push(Comment::new(&added.join(" ")));
        }
        Ok(())
    }
}
