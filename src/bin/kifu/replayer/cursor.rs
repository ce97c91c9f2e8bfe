//! A place in a record's tree.

use kifu::Position;
use kifu::record::{Count, Line, Move, Record};

/// The place after some moves of a line. In a variation, that is at least one.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Cursor {
    /// From the main line inward: the index of a move, and of a variation on it.
    pub branches: Vec<(usize, usize)>,
    pub played: usize,
}

impl Cursor {
    pub fn main(played: usize) -> Cursor {
        Cursor {
            branches: Vec::new(),
            played,
        }
    }

    pub fn with(&self, played: usize) -> Cursor {
        Cursor {
            branches: self.branches.clone(),
            played,
        }
    }

    /// The first move of a variation on the move after this place.
    pub fn into_variation(mut self, variation: usize) -> Cursor {
        self.branches.push((self.played, variation));
        Cursor { played: 1, ..self }
    }

    pub fn line<'r>(&self, record: &'r Record) -> &'r Line {
        self.branches
            .iter()
            .fold(record.main_line(), |line, &(index, variation)| {
                &line.moves()[index].variations()[variation]
            })
    }

    pub fn line_mut<'l>(&self, main: &'l mut Line) -> &'l mut Line {
        self.branches
            .iter()
            .fold(main, |line, &(index, variation)| {
                &mut line.moves_mut()[index].variations_mut()[variation]
            })
    }

    pub fn last<'r>(&self, record: &'r Record) -> Option<&'r Move> {
        self.line(record).moves().get(self.played.checked_sub(1)?)
    }

    /// The line's own next move, legal or not.
    pub fn upcoming<'r>(&self, record: &'r Record) -> Option<&'r Move> {
        self.line(record).moves().get(self.played)
    }

    /// The moves from the start to here.
    pub fn moves<'r>(&self, record: &'r Record) -> Vec<&'r Move> {
        let (mut line, mut moves) = (record.main_line(), Vec::new());
        for &(index, variation) in &self.branches {
            moves.extend(&line.moves()[..index]);
            line = &line.moves()[index].variations()[variation];
        }
        moves.extend(&line.moves()[..self.played]);
        moves
    }

    /// The count of the last move, if there is one, and the count that is due next.
    pub fn counts(&self, record: &Record) -> (Option<Count>, Count) {
        let step = |(_, due): (_, Count), turn| (Some(due.of(turn)), due.of(turn).next());
        self.moves(record)
            .into_iter()
            .fold((None, Count::first(record)), step)
    }

    /// The position in which the next move is played, after any set-up.
    pub fn position(&self, record: &Record) -> Option<Position> {
        let (mut line, mut start) = (record.main_line(), record.start().cloned());
        for &(index, variation) in &self.branches {
            start = line.position_before(index, start.as_ref());
            line = &line.moves()[index].variations()[variation];
        }
        line.position_before(self.played, start.as_ref())
    }

    pub fn previous(&self) -> Option<Cursor> {
        let mut cursor = self.with(self.played.checked_sub(1)?);
        while cursor.played == 0
            && let Some((index, _)) = cursor.branches.pop()
        {
            cursor.played = index;
        }
        Some(cursor)
    }

    /// The places after each legal move that the record has here, the line's own first.
    pub fn continuations(&self, record: &Record) -> Vec<Cursor> {
        let Some(turn) = self.upcoming(record) else {
            return Vec::new();
        };
        let own = turn.play().map(|_| self.with(self.played + 1));
        let variations = (0..turn.variations().len()).flat_map(|variation| {
            self.clone()
                .into_variation(variation)
                .with(0)
                .continuations(record)
        });
        own.into_iter().chain(variations).collect()
    }

    /// The end of this line's legal moves.
    pub fn end(&self, record: &Record) -> Cursor {
        self.with(
            self.line(record)
                .moves()
                .iter()
                .take_while(|turn| turn.play().is_some())
                .count(),
        )
    }

    /// This place, or the last before it that is still legal after an edit.
    pub fn or_last_legal(mut self, record: &Record) -> Cursor {
        while self.last(record).is_some_and(|turn| turn.play().is_none()) {
            self = self.previous().unwrap_or_default();
        }
        self
    }
}
