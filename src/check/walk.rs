//! The one loop that plays a record's moves. What comes of that is up to an [`Observer`].

use super::MoveNumber;
use super::lookahead::{self, Budget};
use super::numbering::DueNumber;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::games::{Dashes, Engine, Reading};
use crate::syntax::{Event, EventKind, Form, ParsedRecord, WrittenMove, is_blank_move};

/// A legal move, as the walk plays it.
pub struct Step<'a, E: Engine> {
    /// The index of its event.
    pub index: usize,
    /// How many plies lead from the record's start to `after`.
    pub ply: usize,
    pub written: WrittenMove<'a>,
    pub turn: E::Turn,
    pub before: &'a E,
    pub after: &'a E,
}

/// Receives what the walk finds, in the order of the text. An index is that of an event.
pub(super) trait Observer<E: Engine> {
    /// Once this holds, the walk ends.
    #[inline(always)]
    fn is_done(&self) -> bool {
        false
    }
    #[inline(always)]
    fn step(&mut self, _step: &Step<E>) {}
    /// Comes before [`Observer::step`], if the engine may have a remark on the move's spelling.
    fn odd_spelling(&mut self, _index: usize, _before: &E, _turn: E::Turn) {}
    /// A turn can't be played, which ends its line. The variations on it still follow.
    fn illegal_turn(&mut self, _index: usize, _position: &E, _depth: usize) {}
    fn setup(&mut self, _index: usize, _position: &E, _ply: usize) {}
    /// A set-up can't be read, which ends its line.
    fn bad_setup(&mut self, _fault: Diagnostic) {}
    fn warning(&mut self, _warning: Diagnostic) {}
    fn remark(&mut self, _index: usize) {}
    /// Whether to play the variation that opens here, after `ply` plies.
    fn enter_variation(&mut self, _open: usize, _ply: usize) -> bool {
        true
    }
    fn leave_variation(&mut self) {}
}

/// How far the main line could be played.
pub(super) struct Reached<E> {
    pub position: E,
    pub plies: usize,
    /// That is its end.
    pub is_legal: bool,
}

/// Plays a record from `start`. `due` is the number that its first move should be written with.
#[inline]
pub(super) fn walk<E: Engine>(
    record: ParsedRecord,
    start: &E,
    due: DueNumber,
    observer: &mut impl Observer<E>,
) -> Reached<E> {
    let mut walk = Walk {
        record,
        observer,
        budget: Budget::default(),
        depth: 0,
    };
    let mut line = LineState {
        next: 0,
        position: start.clone(),
        ply: 0,
        due,
    };
    let is_legal = walk.line(&mut line);
    Reached {
        position: line.position,
        plies: line.ply,
        is_legal,
    }
}

/// Where the walk stands in one line.
#[derive(Clone)]
struct LineState<E> {
    /// The index of the next event.
    next: usize,
    position: E,
    ply: usize,
    due: DueNumber,
}

impl<E: Engine> LineState<E> {
    /// Whether an event is the number that the next move should have.
    #[inline(always)]
    fn is_due_number(&self, event: &Event) -> bool {
        matches!(event.kind, EventKind::Number { value, reply }
            if self.due.expects(MoveNumber::from_parts(value, reply)))
    }

    /// Every move of every walk is applied here. An observer that ignores `before` pays nothing for
    /// it.
    #[inline(always)]
    fn play(
        &mut self,
        index: usize,
        written: WrittenMove,
        turn: E::Turn,
        observer: &mut impl Observer<E>,
    ) {
        let before = self.position.clone();
        self.position.apply(turn);
        // Lending a copy lets the position itself stay in registers.
        let after = self.position.clone();
        self.ply += 1;
        self.due.advance();
        observer.step(&Step {
            index,
            ply: self.ply,
            written,
            turn,
            before: &before,
            after: &after,
        });
    }
}

/// The hot part of [`Walk::line`]: plays on while there is nothing to say of a move or its number.
#[inline(never)]
fn play_plain_moves<E: Engine>(
    record: ParsedRecord,
    state: &mut LineState<E>,
    observer: &mut impl Observer<E>,
) {
    // A copy that nothing else can reach stays in registers.
    let mut line = state.clone();
    loop {
        if line.position.is_simple() {
            *state = line;
            play_simple_moves(&record, state, observer);
            line = state.clone();
        }
        let Some(event) = record.events.get(line.next).filter(|_| !observer.is_done()) else {
            break;
        };
        let index = line.next + usize::from(line.is_due_number(event));
        let Some(written) = record.events.get(index).and_then(|_| record.written(index)) else {
            break;
        };
        match line.position.resolve(written) {
            Reading::One(turn) if line.position.is_well_spelled(written, turn) => {
                line.play(index, written, turn, observer);
            }
            _ => break,
        }
        let has_bonus_next = matches!(record.events[index].kind, EventKind::Move { bonus: 1, .. });
        line.next = index + 1 + usize::from(has_bonus_next);
    }
    *state = line;
}

/// The hot part of [`play_plain_moves`]: plays on while the engine can judge each move without a
/// search. It is a function of its own, so that its few values fit in registers.
#[inline(never)]
fn play_simple_moves<E: Engine>(
    record: &ParsedRecord,
    state: &mut LineState<E>,
    observer: &mut impl Observer<E>,
) {
    let mut line = state.clone();
    let mut rest = &record.events[line.next..];
    while line.position.is_simple() && !observer.is_done() {
        let (event, later) = match rest {
            [number, event, later @ ..] if line.is_due_number(number) => (event, later),
            [event, later @ ..] => (event, later),
            [] => break,
        };
        let Some(main) = record.two_plain_squares(event) else {
            break;
        };
        let &[from, to] = main.squares else { break };
        let mark = main.spelling.last_mark;
        let Some(turn) = line.position.resolve_simple(from, mark, to) else {
            break;
        };
        let index = record.events.len() - later.len() - 1;
        line.play(index, WrittenMove { main, bonus: None }, turn, observer);
        rest = later;
    }
    line.next = record.events.len() - rest.len();
    *state = line;
}

struct Walk<'a, O> {
    record: ParsedRecord<'a>,
    observer: &'a mut O,
    budget: Budget,
    /// How many variations are open.
    depth: usize,
}

impl<O> Walk<'_, O> {
    /// Plays a line, and leaves `line.next` just past its end. False if it stops at a fault.
    fn line<E: Engine>(&mut self, line: &mut LineState<E>) -> bool
    where
        O: Observer<E>,
    {
        let record = self.record;
        let first_ply = line.ply;
        // A variation replaces the move before it, so it starts from here.
        let mut before = line.position.clone();
        loop {
            if !record.has_variations {
                play_plain_moves(record, line, self.observer);
            }
            let index = line.next;
            if index >= record.events.len() || self.observer.is_done() {
                return true;
            }
            line.next += 1;
            match record.events[index].kind {
                EventKind::Move { .. } | EventKind::Mistyped => {
                    if record.has_variations {
                        before = line.position.clone();
                    }
                    if !self.turn(index, line) {
                        return self.abandon(index, line);
                    }
                }
                EventKind::Number { value, reply } => {
                    let written = MoveNumber::from_parts(value, reply);
                    let is_before_turn = record
                        .events
                        .get(index + 1)
                        .is_some_and(|next| next.kind.is_turn());
                    if !(is_before_turn && line.due.expects(written))
                        && let Some(warning) = line.due.judge(record, index, written)
                    {
                        self.observer.warning(warning);
                    }
                }
                EventKind::Open if record.is_early_variation(index) => {
                    line.next = self.variation(LineState {
                        next: index,
                        ..line.clone()
                    });
                }
                EventKind::Open => {
                    let (ply, due) = if line.ply > first_ply {
                        (line.ply - 1, line.due.before_last_move())
                    } else {
                        (line.ply, line.due)
                    };
                    line.next = self.variation(LineState {
                        next: index,
                        position: before.clone(),
                        ply,
                        due,
                    });
                }
                EventKind::Close => return true,
                EventKind::Setup(fen) => {
                    if !self.set_up(index, fen, line) {
                        line.next = end_of_line(record, index);
                        return false;
                    }
                    if line.ply == first_ply {
                        before = line.position.clone();
                    }
                }
                kind if kind.is_remark() => self.observer.remark(index),
                _ => {}
            }
        }
    }

    /// Plays the turn at an event. False if it is illegal.
    #[inline(always)]
    fn turn<E: Engine>(&mut self, index: usize, line: &mut LineState<E>) -> bool
    where
        O: Observer<E>,
    {
        let Some(written) = self.record.written(index) else {
            return false;
        };
        let position = &line.position;
        let turn = match position.resolve(written) {
            Reading::One(turn) => turn,
            Reading::Several(turns) => {
                match lookahead::choose(self.record, index, position, &turns, &mut self.budget) {
                    Some(turn) => turn,
                    None => return false,
                }
            }
            Reading::Illegal => return false,
        };
        if !position.is_well_spelled(written, turn) {
            self.observer.odd_spelling(index, position, turn);
        }
        line.play(index, written, turn, self.observer);
        true
    }

    /// Plays the variation whose `Open` is `line.next`. Returns the index after its `Close`.
    fn variation<E: Engine>(&mut self, mut line: LineState<E>) -> usize
    where
        O: Observer<E>,
    {
        if !self.observer.enter_variation(line.next, line.ply) {
            return self.record.close_of(line.next) + 1;
        }
        line.next += 1;
        self.depth += 1;
        self.line(&mut line);
        self.depth -= 1;
        self.observer.leave_variation();
        line.next
    }

    /// Ends a line at a turn that can't be played. The variations on that turn still can be.
    /// Returns whether the line counts as legal after all.
    #[cold]
    fn abandon<E: Engine>(&mut self, index: usize, line: &mut LineState<E>) -> bool
    where
        O: Observer<E>,
    {
        let record = self.record;
        if let Some(span) = only_unknown_moves_from(record, index, E::DASHES) {
            let message = "the moves from here to the end are unknown, and are not plies";
            self.observer
                .warning(Diagnostic::new(Code::UnknownMoves, span, message));
            line.next = end_of_line(record, index);
            return true;
        }
        self.observer
            .illegal_turn(index, &line.position, self.depth);
        while let Some(event) = record.events.get(line.next) {
            if self.observer.is_done() {
                return false;
            }
            match event.kind {
                EventKind::Move { .. } | EventKind::Mistyped | EventKind::Close => break,
                EventKind::Open if record.is_early_variation(line.next) => break,
                EventKind::Open => line.next = self.variation(line.clone()),
                _ => line.next += 1,
            }
        }
        line.next = end_of_line(record, line.next);
        false
    }

    /// False if the position can't be read.
    #[cold]
    fn set_up<E: Engine>(&mut self, index: usize, fen: Span, line: &mut LineState<E>) -> bool
    where
        O: Observer<E>,
    {
        let (position, warnings) = match line.position.set_up(fen.of(self.record.text)) {
            Ok(read) => read,
            Err(fault) => {
                self.observer.bad_setup(fault.at(fen));
                return false;
            }
        };
        line.position = E::from_position(position).expect("a set-up is read by the same game");
        line.due = DueNumber::ANY_TWO;
        for warning in warnings {
            self.observer.warning(warning.at(fen));
        }
        self.observer.setup(index, &line.position, line.ply);
        true
    }
}

/// The span of the line's turns from `index` on, if nothing is known of any of them.
fn only_unknown_moves_from(record: ParsedRecord, index: usize, dashes: Dashes) -> Option<Span> {
    let mut span = record.events[index].span;
    for later in record.rest_of_line(index) {
        let event = record.events[later];
        if event.kind.is_turn() {
            if !is_wholly_unknown(record, later, dashes) {
                return None;
            }
            span = span.to(event.span);
        }
    }
    Some(span)
}

/// Whether the turn at an event only holds the place of a move.
pub fn is_wholly_unknown(record: ParsedRecord, index: usize, dashes: Dashes) -> bool {
    match record.written(index) {
        Some(written) => dashes == Dashes::UnknownMove && written.main.spelling.form == Form::Pass,
        None => record.unknown_move(index).is_some_and(is_blank_move),
    }
}

/// The index after the `Close` of the line that `index` is in.
fn end_of_line(record: ParsedRecord, mut index: usize) -> usize {
    loop {
        match record.events.get(index).map(|event| event.kind) {
            None => return index,
            Some(EventKind::Close) => return index + 1,
            Some(EventKind::Open) => index = record.close_of(index) + 1,
            Some(_) => index += 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Game, with_engine};
    use crate::syntax::{Events, parse_all};
    use fastrand::Rng;

    /// All that a walk reports, in words.
    #[derive(Debug, Default, PartialEq)]
    struct Log(Vec<String>);

    impl<E: Engine> Observer<E> for Log {
        fn step(&mut self, step: &Step<E>) {
            let found = (step.index, step.ply, step.written, step.after.state_hash());
            self.0.push(format!("{found:?}"));
        }

        fn odd_spelling(&mut self, index: usize, _: &E, _: E::Turn) {
            self.0.push(format!("odd spelling at {index}"));
        }

        fn illegal_turn(&mut self, index: usize, _: &E, _: usize) {
            self.0.push(format!("illegal turn at {index}"));
        }

        fn warning(&mut self, warning: Diagnostic) {
            self.0.push(format!("{warning:?}"));
        }

        fn remark(&mut self, index: usize) {
            self.0.push(format!("remark at {index}"));
        }
    }

    /// A random game, with now and then a wrong number, mark or square, or a comment.
    fn nearly_legal(game: Game, rng: &mut Rng) -> String {
        let (mut position, mut text) = (game.start(), String::new());
        for ply in 0..100 {
            let Some(play) = rng.choice(position.legal_plays().unwrap()) else {
                break;
            };
            if ply % 2 == 0 {
                text += &format!("{}. ", ply / 2 + 1 + usize::from(rng.u8(..40) == 0));
            }
            let word = position.spell(&play);
            text += &match rng.u8(..100) {
                0 => word.replace('2', "3"),
                1..4 => word.replace('-', "x"),
                4..12 => word.replace(['x', ':'], "-"),
                12..15 => word + " {a comment}",
                _ => word,
            };
            text.push(' ');
            position = position.after(&play).unwrap();
        }
        text + "*"
    }

    #[test]
    fn the_hot_loops_report_what_the_general_one_reports() {
        let mut rng = Rng::with_seed(1);
        for game in Game::all() {
            for _ in 0..10 {
                let (text, mut events) = (nearly_legal(game, &mut rng), Events::default());
                parse_all(&text, false, &mut events);
                // A record with variations never enters the hot loops.
                let [hot, general] = [false, true].map(|has_variations| {
                    let (mut record, mut log) = (events.record(&text, 0), Log::default());
                    record.has_variations = has_variations;
                    let due = DueNumber::ANY_TWO;
                    with_engine!(game.start(), start => walk(record, start, due, &mut log).plies);
                    log
                });
                assert_eq!(hot, general, "{}: {text}", game.name());
            }
        }
    }
}
