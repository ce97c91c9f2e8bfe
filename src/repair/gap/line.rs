//! A line with gaps, and the ways in which its missing moves may lie among the written ones.

use super::legible;
use crate::check::trail::Trail;
use crate::check::{MoveNumber, Skip, is_wholly_unknown, skips};
use crate::games::{Engine, Game, Notation};
use crate::syntax::{EventKind, ParsedRecord};

/// The most plies on end of which nothing is known, and that are still searched for.
pub(super) const LONGEST_GAP: usize = 6;
const MOST_LAYOUTS: usize = 256;

/// One ply. Its number is that of a written turn of the line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Slot {
    Written(usize),
    /// It is marked as unknown, in whole or in part.
    Unknown(usize),
    /// It is taken to have a slip.
    Doubted(usize),
    /// It is left out before this turn and its number.
    BeforeNumber(usize),
    /// It is left out between this turn and any number that it has.
    BeforeTurn(usize),
}

impl Slot {
    pub fn is_open(self) -> bool {
        !matches!(self, Slot::Written(_))
    }

    pub fn is_missing(self) -> bool {
        matches!(self, Slot::BeforeNumber(_) | Slot::BeforeTurn(_))
    }

    pub fn turn(self) -> usize {
        match self {
            Slot::Written(turn)
            | Slot::Unknown(turn)
            | Slot::Doubted(turn)
            | Slot::BeforeNumber(turn)
            | Slot::BeforeTurn(turn) => turn,
        }
    }
}

/// Every ply of a line, with the missing ones in one of their possible places.
pub(super) type Layout = Vec<Slot>;

/// A line from its start or last set-up to its end or next set-up.
pub(super) struct Line<'a> {
    pub record: ParsedRecord<'a>,
    pub game: Game,
    pub notation: Notation,
    /// The event of each turn.
    pub events: Vec<usize>,
    /// A slot for each turn.
    pub as_written: Layout,
    pub skips: Vec<Skip>,
    /// The turn that failed.
    pub fault: usize,
    pub first_ply: usize,
    pub first_number: MoveNumber,
    pub ends_game: bool,
}

impl<'a> Line<'a> {
    /// The line of the turn at the event `index`, if it has a gap.
    pub fn around<E: Engine>(record: ParsedRecord<'a>, start: &E, index: usize) -> Option<Self> {
        let trail = Trail::to(record, index);
        let own = &trail.steps[trail.line_start()..];
        let is_setup = |step: usize| matches!(record.events[step].kind, EventKind::Setup(_));
        let mut events = own.rsplit(|&step| is_setup(step)).next()?.to_vec();
        let fault = events.len().checked_sub(1)?;
        let first_ply = trail.plies() - fault;
        events.extend(record.turns_from(index + 1));

        let is_blank = |event: usize| is_wholly_unknown(record, event, E::DASHES);
        // Nothing bears witness to unknown moves that run to the end.
        while events.len() > fault + 1 && is_blank(events[events.len() - 1]) {
            events.pop();
        }
        let game = start.game();
        let first_number = MoveNumber::first_in(record, game, start.side()).at_ply(first_ply);
        let slot = |(turn, &event): (usize, &usize)| {
            if is_blank(event) || record.unknown_move(event).is_some() {
                Slot::Unknown(turn)
            } else {
                Slot::Written(turn)
            }
        };
        let as_written: Layout = events.iter().enumerate().map(slot).collect();
        let skips = skips(record, &events, first_number);
        if skips.is_empty() && !as_written.iter().any(|slot| slot.is_open()) {
            return None;
        }
        Some(Line {
            record,
            game,
            notation: record.first_square().map_or(game.notation(), Notation::of),
            events,
            as_written,
            skips,
            fault,
            first_ply,
            first_number,
            ends_game: trail.is_main_line() && !record.rest_of_line(index).any(is_setup),
        })
    }

    pub fn has_marks(&self) -> bool {
        self.as_written.iter().any(|slot| slot.is_open())
    }

    pub fn text(&self, turn: usize) -> &'a str {
        let span = self.record.turn_span(self.events[turn]);
        span.of(self.record.text)
    }

    /// Each way to place the missing moves, the likeliest first. `None` if there are too many
    /// ways, or a gap is too long.
    pub fn layouts(&self) -> Option<Vec<Layout>> {
        let mut layouts = vec![self.as_written.clone()];
        for skip in &self.skips {
            let places = skip.to - skip.from + 1;
            if skip.plies > LONGEST_GAP || layouts.len() * places > MOST_LAYOUTS {
                return None;
            }
            layouts = layouts
                .iter()
                .flat_map(|layout| self.places(skip).map(|slot| with(layout, slot, skip.plies)))
                .collect();
        }
        self.is_within_reach(&layouts[0]).then_some(layouts)
    }

    /// Moves that are missing just before a blank might as well be missing just after it.
    fn places(&self, skip: &Skip) -> impl Iterator<Item = Slot> {
        let inner = (skip.from..skip.to).rev();
        let inner = inner.filter(|&turn| !self.is_blank(self.as_written[turn]));
        std::iter::once(Slot::BeforeNumber(skip.to)).chain(inner.map(Slot::BeforeTurn))
    }

    pub fn is_within_reach(&self, layout: &[Slot]) -> bool {
        let mut gaps = layout.split(|&slot| !self.is_blank(slot));
        gaps.all(|gap| gap.len() <= LONGEST_GAP)
    }

    fn is_blank(&self, slot: Slot) -> bool {
        slot.is_missing()
            || matches!(slot, Slot::Unknown(turn) if legible::is_blank(self.text(turn)))
    }
}

fn with(layout: &[Slot], missing: Slot, plies: usize) -> Layout {
    let at = layout.partition_point(|slot| {
        slot.turn() < missing.turn() || slot.turn() == missing.turn() && slot.is_missing()
    });
    [&layout[..at], &vec![missing; plies], &layout[at..]].concat()
}
