//! The moves around a fault, among which a repair is searched for.

use crate::check::trail::Trail;
use crate::check::{MoveNumber, is_wholly_unknown, position_before};
use crate::diagnostic::{Edit, Span};
use crate::games::{Engine, Game, Notation, Side};
use crate::syntax::{EventKind, ParsedRecord, Score};

/// The line that has a fault, from its start or last set-up to its end or next set-up.
pub(super) struct FaultyLine<'a> {
    pub record: ParsedRecord<'a>,
    pub game: Game,
    pub notation: Notation,
    /// The event of each turn. Unknown moves that run to the end are left out.
    pub events: Vec<usize>,
    /// The turn that failed.
    pub fault: usize,
    pub first_ply: usize,
    /// The number of the line's first turn.
    pub first_number: MoveNumber,
    pub is_variation: bool,
}

impl<'a> FaultyLine<'a> {
    /// The line of the turn at the end of `trail`, which is the event at `index`.
    pub fn new<E: Engine>(
        record: ParsedRecord<'a>,
        start: &E,
        trail: &Trail,
        index: usize,
    ) -> Self {
        let own = &trail.steps[trail.line_start()..];
        let last_setup = own
            .iter()
            .rposition(|&step| !record.events[step].kind.is_turn());
        let mut events = own[last_setup.map_or(0, |at| at + 1)..].to_vec();
        let fault = events.len() - 1;
        events.extend(record.turns_from(index + 1));
        while events.len() > fault + 1
            && is_wholly_unknown(record, events[events.len() - 1], E::DASHES)
        {
            events.pop();
        }
        let (game, first_ply) = (start.game(), trail.plies() - fault);
        FaultyLine {
            record,
            game,
            notation: record.first_square().map_or(game.notation(), Notation::of),
            events,
            fault,
            first_ply,
            first_number: MoveNumber::first_in(record, game, start.side()).at_ply(first_ply),
            is_variation: !trail.is_main_line(),
        }
    }

    /// The position before its first turn. `None` if another fault comes before this one.
    pub fn position<E: Engine>(&self, start: &E) -> Option<E> {
        position_before(self.record, start, self.events[self.fault])?;
        position_before(self.record, start, self.events[0])
    }

    /// For each side, whether the record's result lets it have won on the board at the line's end.
    pub fn may_win(&self, score: Option<Score>) -> [bool; 2] {
        let is_setup = |at: usize| matches!(self.record.events[at].kind, EventKind::Setup(_));
        let ends_game = !self.is_variation
            && !self
                .record
                .rest_of_line(self.events[self.fault])
                .any(is_setup);
        let result = score.filter(|score| {
            ends_game && !matches!(score, Score::Unfinished | Score::DoubleForfeit)
        });
        [Side::White, Side::Black]
            .map(|side| result.is_none_or(|score| self.game.winner_by(score) == Some(side)))
    }

    /// Where a turn is written.
    pub fn span(&self, turn: usize) -> Span {
        self.record.turn_span(self.events[turn])
    }

    /// Such as `Black's move 30`, for a ply counted from 0 at the line's start.
    pub fn ply_in_words(&self, ply: usize) -> String {
        self.first_number
            .after(ply)
            .in_words(self.game.first_mover())
    }

    pub fn edit(&self, turn: usize, span: Span, replacement: String) -> Edit {
        Edit::new(self.first_ply + turn, span, self.record.text, replacement)
    }

    /// The `(` of a variation before `turn`, if its number says that it is on the missing `ply`.
    pub fn variation_on(&self, ply: usize, turn: usize) -> Option<Span> {
        let due = self.first_number.after(ply);
        let (value, reply) = (due.number(), due.is_reply());
        let between = &self.record.events[self.events[turn.checked_sub(1)?]..self.events[turn]];
        let open = between
            .iter()
            .position(|event| event.kind == EventKind::Open)?;
        (between.get(open + 1)?.kind == EventKind::Number { value, reply })
            .then_some(between[open].span)
    }
}

/// Says that a repair makes its line legal, with so many plies after it.
pub(super) fn legal_to_the_end(plies: usize) -> String {
    match plies {
        0 => "the line is legal".to_owned(),
        1 => "the ply after it is legal".to_owned(),
        _ => format!("all {plies} plies after it are legal"),
    }
}
