//! A tree back to events, so that the one replayer judges JSON and edited records too.

use super::source::{Form, Source, first_number};
use super::{Comment, Line, MoveNumber, Naming, Record, Setup};
use crate::check::{self, Overrides, Plays, Verdict};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::repair::{ReadAs, replay_as};
use crate::syntax::{self, EventKind, Events, NESTING_LIMIT, ParsedRecord, TagEvent};
use std::sync::Arc;

/// A record's tags and moves as events. The spans point into a plain text of the record, which a
/// repair can be tried on.
#[derive(Default)]
pub struct Script {
    text: String,
    events: Events,
    /// The event of each move, in the order of the text.
    turns: Vec<usize>,
    /// The comments are events too.
    has_comments: bool,
}

impl Script {
    pub fn of(record: &Record) -> Script {
        Script::new(record, false)
    }

    /// With the comments too, which checking has no use for.
    pub fn with_comments(record: &Record) -> Script {
        Script::new(record, true)
    }

    fn new(record: &Record, has_comments: bool) -> Script {
        let mut script = Script {
            has_comments,
            ..Script::default()
        };
        for tag in &record.tags {
            let name = script.push_between("[", &tag.name, "");
            let value = script.push_between("\"", &tag.value.replace('"', "\\\""), "\"]");
            script.events.tags.push(TagEvent {
                span: name.to(value),
                name,
                value,
            });
        }
        script.comments(&record.preamble);
        script.line(&record.main, 0);
        script.comments(&record.main.after);
        script.comments(&record.closing);
        if let Some(score) = record.score {
            let span = script.push(record.result().unwrap_or("*"));
            script.events.push(EventKind::End(Some(score)), span);
        }
        if let Some(text) = &record.verbatim {
            script.keep_breakage(text);
        }
        script.events.close_record(Span::new(0, script.text.len()));
        script
    }

    pub fn parsed(&self) -> ParsedRecord<'_> {
        self.events.record(&self.text, 0)
    }

    /// Which move, in the order of the text, a span lies in or just after.
    pub fn turn_at(&self, span: Span) -> Option<usize> {
        let events = &self.events.events;
        let turn = self
            .turns
            .partition_point(|&index| events[index].span.start <= span.start)
            .checked_sub(1)?;
        (span.start <= events[self.turns[turn]].span.end).then_some(turn)
    }

    fn push(&mut self, text: &str) -> Span {
        self.push_between("", text, "")
    }

    /// The span is that of `text` alone.
    fn push_between(&mut self, open: &str, text: &str, close: &str) -> Span {
        let start = self.text.len() + open.len();
        self.text.extend([open, text, close, " "]);
        Span::new(start, start + text.len())
    }

    fn line(&mut self, line: &Line, depth: usize) {
        self.comments(&line.comments);
        self.setups(&line.setups);
        for turn in &line.moves {
            self.add_comments(&turn.notes().before);
            let span = self.push(&turn.text);
            self.turns.push(self.events.events.len());
            self.events.push_turn(&self.text, span);
            let Some(notes) = &turn.notes else { continue };
            self.find_marks(&notes.before);
            self.comments(&notes.comments);
            for variation in &notes.variations {
                let open = self.push("(");
                if depth == NESTING_LIMIT {
                    self.events.problems.push(syntax::too_deep(open));
                }
                self.events.push(EventKind::Open, open);
                if variation.moves.is_empty() && !self.has_comments {
                    // The tree has this variation, so paths must count it.
                    let comment = self.push("{}");
                    self.events.push(EventKind::Comment, comment);
                }
                self.line(variation, depth + 1);
                let close = self.push(")");
                self.events.push(EventKind::Close, close);
                self.comments(&variation.after);
            }
            self.setups(&notes.setups);
        }
    }

    fn setups(&mut self, setups: &[Setup]) {
        for setup in setups {
            let span = self.push_between("/FEN \"", &setup.fen, "\"/");
            self.events.push(EventKind::Setup(span), span);
            self.comments(&setup.comments);
        }
    }

    fn comments(&mut self, comments: &[Comment]) {
        self.add_comments(comments);
        self.find_marks(comments);
    }

    fn add_comments(&mut self, comments: &[Comment]) {
        if self.has_comments {
            for comment in comments {
                let span = self.push(&format!("{{{}}}", comment.text));
                self.events.push(EventKind::Comment, span);
            }
        }
    }

    fn find_marks(&mut self, comments: &[Comment]) {
        for comment in comments {
            if let Some(name) = syntax::command::marks(comment.text()).max() {
                let span = self.push_between("{", &format!("[%{name}]"), "}");
                self.events.problems.push(match name {
                    syntax::command::UNREAD => syntax::unread(span),
                    _ => syntax::conflict(span, comment.text()),
                });
            }
        }
    }

    /// What was left open in the text is a fault that the tree doesn't show.
    fn keep_breakage(&mut self, verbatim: &str) {
        let mut events = Events::default();
        syntax::parse_all(verbatim, false, &mut events);
        let span = self.push("\"unread\"");
        let faults = events.problems.into_iter().filter(|problem| {
            matches!(problem.code, Code::Unclosed | Code::Limit)
                || syntax::markers::is_fault(problem)
        });
        self.events
            .problems
            .extend(faults.map(|fault: Diagnostic| fault.at(span)));
    }

    /// Replays the record that this script was made of, and gives its moves what they lead to.
    pub fn replay(&self, record: &mut Record, overrides: &Overrides) -> Verdict {
        let parsed = self.parsed();
        let mut plays = Plays::new();
        let verdict = replay_as(parsed, record.game, overrides, &mut plays);
        match verdict.game {
            Some(game) if verdict.assumed => record.guess_game(game, parsed),
            Some(game) if !overrides.is_empty() => record.name_game(game),
            game => (record.game, record.naming) = (game, Naming::Tagged),
        }
        let (game, notation) = (record.game, record.notation());
        let mut plays = plays.into_iter().peekable();
        let (mut turns, mut has_numbers) = (self.turns.iter(), false);
        record.main.each_move_mut(&mut |turn| {
            let index = turns.next();
            turn.played = plays
                .next_if(|(event, _)| Some(event) == index)
                .map(|(_, played)| played);
            if let (Some(played), Some(game)) = (&turn.played, game) {
                turn.text = played.play.text_in(game, notation);
                has_numbers |= turn.notes().number.is_some();
            }
        });
        if has_numbers {
            MoveNumber::new(1).keep_only_skips(&mut record.main, true);
        }
        record.score = verdict.ending.score;
        verdict
    }
}

impl Record {
    /// Works out again all that follows from the tags and the moves' text.
    pub(crate) fn recheck(&mut self) {
        let script = Script::of(self);
        let verdict = script.replay(self, &Overrides::default());
        self.take_findings(verdict);
        self.prove_game(script.parsed());
        if !self.diagnostics.is_empty() {
            self.source = Some(Arc::new(Source {
                first_number: first_number(script.parsed(), self.start.as_ref(), &self.diagnostics),
                read_as: ReadAs {
                    game: self.game,
                    ..ReadAs::default()
                },
                form: Form::Tree(Box::new(script)),
            }));
        }
    }

    /// Learns whether any other game would fit a record whose game was guessed.
    pub(crate) fn prove_game(&mut self, parsed: ParsedRecord) {
        if let Naming::Guessed(notation) = self.naming
            && self.is_valid()
            && check::other_games(parsed, self.game).next().is_none()
        {
            self.naming = Naming::Proven(notation);
        }
    }
}
