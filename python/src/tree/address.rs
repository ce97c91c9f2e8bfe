//! Where a line or a move is in its tree, and where an edit takes it.

use kifu::{Line, Move, MoveNumber, Position, Record};
use std::ops::Range;

/// Indexes that lead inward from the main line: of a move, of a variation on it, of a move in that,
/// and so on. An even number of them names a line, and an odd number a move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Address(pub Vec<usize>);

impl Address {
    pub fn child(&self, index: usize) -> Address {
        Address([&self.0[..], &[index]].concat())
    }

    /// What it is in, and its index there. The main line is in nothing.
    pub fn parent(&self) -> Option<(Address, usize)> {
        let (&index, outer) = self.0.split_last()?;
        Some((Address(outer.to_vec()), index))
    }

    /// The variations that lead here, each as a move's index and its own.
    fn branches(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0.chunks_exact(2).map(|pair| (pair[0], pair[1]))
    }

    /// The line that it names, or that its move is in.
    pub fn line<'a>(&self, record: &'a Record) -> Option<&'a Line> {
        let mut line = record.main_line();
        for (index, variation) in self.branches() {
            line = line.moves().get(index)?.variations().get(variation)?;
        }
        Some(line)
    }

    pub fn line_mut<'a>(&self, mut line: &'a mut Line) -> Option<&'a mut Line> {
        for (index, variation) in self.branches() {
            let variations = line.moves_mut().get_mut(index)?.variations_mut();
            line = variations.get_mut(variation)?;
        }
        Some(line)
    }

    pub fn written_move<'a>(&self, record: &'a Record) -> Option<&'a Move> {
        self.line(record)?.moves().get(*self.0.last()?)
    }

    pub fn written_move_mut<'a>(&self, main_line: &'a mut Line) -> Option<&'a mut Move> {
        let line = self.line_mut(main_line)?;
        line.moves_mut().get_mut(*self.0.last()?)
    }

    /// Which ply its move is, counted from 1.
    pub fn ply(&self) -> usize {
        self.0.iter().step_by(2).sum::<usize>() + 1
    }

    /// The position in which its move is played, or one that is added there would be.
    pub fn position_before(&self, record: &Record) -> Option<Position> {
        let (mut line, mut start) = (record.main_line(), record.start().cloned());
        for (index, variation) in self.branches() {
            let variations = line.moves().get(index)?.variations();
            start = line.position_before(index, start.as_ref());
            line = variations.get(variation)?;
        }
        let index = *self.0.last()?;
        if index > line.moves().len() {
            return None;
        }
        line.position_before(index, start.as_ref())
    }

    /// The number of its move.
    pub fn number(&self, record: &Record) -> Option<MoveNumber> {
        let (mut line, mut number) = (record.main_line(), MoveNumber::first(record));
        for (index, variation) in self.branches() {
            let (own, replaced) = number.along(line.moves()).nth(index)?;
            (line, number) = (replaced.variations().get(variation)?, own);
        }
        Some(number.along(line.moves()).nth(*self.0.last()?)?.0)
    }
}

/// An edit that gives moves other addresses.
#[derive(Clone)]
pub struct Shift {
    /// The line that was edited.
    pub line: Address,
    pub kind: ShiftKind,
}

#[derive(Clone)]
pub enum ShiftKind {
    MoveInserted(usize),
    MovesRemoved(Range<usize>),
    VariationRemoved {
        index: usize,
        variation: usize,
    },
    /// A variation has changed places with the rest of the line.
    Promoted {
        index: usize,
        variation: usize,
        /// How many variations the move had. Those of the promoted move now come after them.
        siblings: usize,
    },
}

impl Shift {
    /// Where something is after the edit. `None` if it was removed.
    pub fn apply(&self, address: Address) -> Option<Address> {
        let Some(&[at, ref inner @ ..]) = address.0.strip_prefix(&self.line.0[..]) else {
            return Some(address);
        };
        let moved =
            |head: &[usize], rest: &[usize]| Some(Address([&self.line.0[..], head, rest].concat()));
        match self.kind {
            ShiftKind::MoveInserted(index) if at >= index => moved(&[at + 1], inner),
            ShiftKind::MovesRemoved(ref gone) if gone.contains(&at) => None,
            ShiftKind::MovesRemoved(ref gone) if at >= gone.end => moved(&[at - gone.len()], inner),
            ShiftKind::VariationRemoved { index, variation } if at == index => match *inner {
                [own, ..] if own == variation => None,
                [own, ref rest @ ..] if own > variation => moved(&[at, own - 1], rest),
                _ => Some(address),
            },
            ShiftKind::Promoted {
                index,
                variation,
                siblings,
            } if at >= index => match *inner {
                _ if at > index || inner.is_empty() => {
                    moved(&[index, variation, at - index], inner)
                }
                [own, 0, nested, ref rest @ ..] if own == variation => {
                    moved(&[index, siblings + nested], rest)
                }
                [own, step, ref rest @ ..] if own == variation => moved(&[index + step], rest),
                _ => Some(address),
            },
            _ => Some(address),
        }
    }
}
