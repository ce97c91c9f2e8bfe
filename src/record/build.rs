//! A record's events and legal moves to its tree.

use super::{Comment, Line, Move, MoveNumber, Naming, Record, Setup, Tag};
use crate::check::trail::is_line_comment;
use crate::check::{Overrides, Played, Plays, Verdict, WrittenNumbers};
use crate::games::{Game, Notation};
use crate::repair::replay_as;
use crate::syntax::{Event, EventKind, ParsedRecord, UNKNOWN_MOVE, is_blank_move};

impl Record {
    /// `overridden` says that the user, and not the tags, chose the game or its rules.
    pub(crate) fn build(
        parsed: ParsedRecord,
        verdict: Verdict,
        plays: &mut Plays,
        overridden: bool,
    ) -> Record {
        let mut record = Record {
            tags: Tag::all_of(parsed),
            score: verdict.ending.score,
            ..Record::default()
        };
        match verdict.game {
            Some(game) if verdict.assumed => record.guess_game(game, parsed),
            Some(game) if overridden => record.name_game(game),
            game => record.game = game,
        }
        let first_tag = parsed.tags.first().map_or(0, |tag| tag.span.start);
        let above = parsed
            .events
            .iter()
            .take_while(|event| event.span.start < first_tag && event.kind.is_remark());
        let next = above.clone().count();
        for &event in above {
            add_remark(parsed, event, &mut record.preamble);
        }

        let spelling = record.game.map(|game| (game, record.notation()));
        let mut builder = Builder {
            parsed,
            next,
            plays: plays.drain(..),
            spelling,
            is_whole: !parsed.broken,
            has_unplayed: false,
        };
        // Where not even the first move is legal, its number may be the clue to why.
        let keeps_number = record.tag("FEN").is_some() || verdict.plies == 0;
        let is_unnumbered = parsed
            .first_event()
            .is_some_and(|event| event.kind.is_turn());
        let in_fen = MoveNumber::in_fen(parsed).filter(|&number| is_unnumbered && number > 1);
        let due = MoveNumber::new(in_fen.unwrap_or(1));
        record.main = builder.line(due, keeps_number.then_some(1), verdict.plies);
        if let Some(number) = in_fen
            && let Some(turn) = record.main.moves.first_mut()
        {
            turn.notes_mut().number = Some(number);
        }
        for &event in &parsed.events[builder.next..] {
            add_remark(parsed, event, &mut record.closing);
        }
        if let Some(terminator) = verdict.ending.overruled {
            record.closing.insert(
                0,
                Comment::on_overruled_terminator(terminator.of(parsed.text)),
            );
        }
        if !builder.is_whole {
            record.verbatim = Some(
                parsed
                    .span
                    .of(parsed.text)
                    .trim()
                    .replace("\r\n", "\n")
                    .replace('\r', "\n"),
            );
        }
        record.take_findings(verdict);
        if builder.has_unplayed {
            MoveNumber::first(&record).forget_due_numbers(&mut record.main);
        }
        record
    }

    /// The tree of a record that is apart from its file. `game` is as for [`replay_as`].
    pub(super) fn from_events(parsed: ParsedRecord, game: Option<Game>) -> Record {
        let mut plays = Plays::new();
        let verdict = replay_as(parsed, game, &Overrides::default(), &mut plays);
        Record::build(parsed, verdict, &mut plays, false)
    }

    pub(super) fn guess_game(&mut self, game: Game, parsed: ParsedRecord) {
        let notation = match parsed.first_square() {
            Some(square) if game.can_be_written_in(Notation::Numeric) => Notation::of(square),
            _ => game.notation(),
        };
        (self.game, self.naming) = (Some(game), Naming::Guessed(notation));
    }

    pub(crate) fn is_game_guessed(&self) -> bool {
        self.naming != Naming::Tagged
    }

    pub(crate) fn take_findings(&mut self, verdict: Verdict) {
        (self.start, self.end, self.plies) = (verdict.start, verdict.end, verdict.plies);
        self.diagnostics = verdict.diagnostics;
        (self.source, self.is_searched) = (None, false);
    }
}

fn add_remark(parsed: ParsedRecord, event: Event, comments: &mut Vec<Comment>) {
    let text = parsed.remark_text(event);
    if !is_line_comment(parsed, event) {
        push_sparingly(comments, Comment::new(text));
    } else if text.contains(['\n', '\r']) {
        comments.extend(Comment::new(text).text.lines().map(Comment::line));
    } else {
        comments.push(Comment::line(text));
    }
}

/// Most lists in a tree hold one item, and a plain `push` would make room for four.
fn push_sparingly<T>(list: &mut Vec<T>, item: T) {
    if list.is_empty() {
        list.reserve_exact(1);
    }
    list.push(item);
}

struct Builder<'a> {
    parsed: ParsedRecord<'a>,
    next: usize,
    plays: std::vec::Drain<'a, (usize, Played)>,
    spelling: Option<(Game, Notation)>,
    /// The tree holds all that the text says.
    is_whole: bool,
    /// Some numbered move can't be played.
    has_unplayed: bool,
}

impl Builder<'_> {
    /// Reads through the line's `)` or terminator. After a set-up, `usual_number` is the number
    /// that the next move would get unless it has its own.
    fn line(
        &mut self,
        mut due: MoveNumber,
        mut usual_number: Option<u32>,
        expected_moves: usize,
    ) -> Line {
        let parsed = self.parsed;
        let mut line = Line {
            moves: Vec::with_capacity(expected_moves),
            ..Line::default()
        };
        let (mut numbers, mut last_number) = (WrittenNumbers::START, due);
        // What stands before a move waits for it here.
        let (mut number, mut before, mut early_variations) = (None, Vec::new(), Vec::new());
        while let Some(&event) = parsed.events.get(self.next) {
            self.next += 1;
            match event.kind {
                EventKind::Number { value, reply } => number = Some((value, reply)),
                EventKind::Move { .. } | EventKind::Mistyped => {
                    let mut turn = self.turn(self.next - 1);
                    let usual = usual_number.take();
                    match number.take() {
                        // From a fault onward, the written numbers are the evidence of what is
                        // missing.
                        Some((value, reply)) if turn.played.is_none() => {
                            let notes = turn.notes_mut();
                            (notes.number, notes.reply) = (Some(value), Some(reply));
                            self.has_unplayed = true;
                        }
                        Some((value, _)) if usual.is_some() => {
                            numbers = WrittenNumbers::after(value);
                            if usual != Some(value) {
                                turn.notes_mut().number = Some(value);
                            }
                        }
                        Some((value, reply))
                            if numbers
                                .skip_to(MoveNumber::from_parts(value, reply), due.of(&turn)) =>
                        {
                            turn.notes_mut().number = Some(value);
                        }
                        None if usual.is_some() => numbers = WrittenNumbers::START,
                        _ => {}
                    }
                    last_number = due.of(&turn);
                    due = last_number.next();
                    if !before.is_empty() || !early_variations.is_empty() {
                        let notes = turn.notes_mut();
                        notes.before = std::mem::take(&mut before);
                        notes.variations = std::mem::take(&mut early_variations);
                    }
                    line.moves.push(turn);
                }
                EventKind::Strength => {
                    if let Some(turn) = line.moves.last_mut() {
                        turn.notes_mut().add_mark(event.span.of(parsed.text));
                    }
                }
                EventKind::Nag(nag) => {
                    if let Some(turn) = line.moves.last_mut() {
                        turn.nags_mut().push(nag);
                    }
                }
                EventKind::Open => {
                    let is_early = parsed.is_early_variation(self.next - 1);
                    let first = if is_early { due } else { last_number };
                    let mut variation = self.line(first, None, 0);
                    match line.moves.last_mut() {
                        _ if variation.is_hollow() => {
                            latest_comments(&mut line).append(&mut variation.comments)
                        }
                        Some(turn) if !is_early => push_sparingly(turn.variations_mut(), variation),
                        _ => early_variations.push(variation),
                    }
                }
                EventKind::Setup(fen) => {
                    self.is_whole &= early_variations.is_empty();
                    let setups = line
                        .moves
                        .last_mut()
                        .map_or(&mut line.setups, |turn| &mut turn.notes_mut().setups);
                    setups.push(Setup {
                        fen: fen.of(parsed.text).trim().to_owned(),
                        comments: Vec::new(),
                    });
                    usual_number = Some(0);
                }
                EventKind::Close | EventKind::End(_) => break,
                EventKind::Bonus(_) => {}
                _ if number.is_some() => add_remark(parsed, event, &mut before),
                _ => add_remark(parsed, event, latest_comments(&mut line)),
            }
        }
        if !before.is_empty() {
            latest_comments(&mut line).append(&mut before);
        }
        self.is_whole &= early_variations.is_empty();
        line.moves.shrink_to_fit();
        line
    }

    #[inline]
    fn turn(&mut self, index: usize) -> Move {
        let is_played = self
            .plays
            .as_slice()
            .first()
            .is_some_and(|(event, _)| *event == index);
        let played = if is_played {
            self.plays.next().map(|(_, played)| played)
        } else {
            None
        };
        let text = match (&played, self.spelling) {
            (Some(played), Some((game, notation))) => played.play.text_in(game, notation),
            _ if self.parsed.unknown_move(index).is_some_and(is_blank_move) => UNKNOWN_MOVE.into(),
            _ => self.parsed.turn_text(index).into(),
        };
        Move {
            text,
            notes: None,
            played,
        }
    }
}

/// The comments of whatever came last in the line.
pub(super) fn latest_comments(line: &mut Line) -> &mut Vec<Comment> {
    line.latest_comments_at(line.moves.len())
}
