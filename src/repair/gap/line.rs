//! A line with gaps, and the ways in which its missing moves may lie among the written ones.

use super::legible;
use crate::check::{Skip, is_wholly_unknown, skips};
use crate::games::Dashes;
use crate::repair::line::FaultyLine;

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

/// A faulty line that has unknown or missing moves.
pub(super) struct Gaps<'a> {
    pub line: FaultyLine<'a>,
    /// A slot for each turn.
    pub as_written: Layout,
    pub skips: Vec<Skip>,
}

impl<'a> Gaps<'a> {
    /// `None` if the line has no gap.
    pub fn of(line: FaultyLine<'a>, dashes: Dashes) -> Option<Self> {
        let record = line.record;
        let slot = |(turn, &event): (usize, &usize)| {
            if is_wholly_unknown(record, event, dashes) || record.unknown_move(event).is_some() {
                Slot::Unknown(turn)
            } else {
                Slot::Written(turn)
            }
        };
        let gaps = Gaps {
            as_written: line.events.iter().enumerate().map(slot).collect(),
            skips: skips(record, &line.events, line.first_number),
            line,
        };
        (gaps.has_marks() || !gaps.skips.is_empty()).then_some(gaps)
    }

    pub fn has_marks(&self) -> bool {
        self.as_written.iter().any(|slot| slot.is_open())
    }

    pub fn text(&self, turn: usize) -> &'a str {
        self.line.span(turn).of(self.line.record.text)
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
