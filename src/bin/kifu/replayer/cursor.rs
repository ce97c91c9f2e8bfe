//! Moving through the open record. The cursor is a [`MovePath`] that the record is known to have.

use kifu::{Line, Move, MoveNumber, MovePath, Record};

/// What the replayer asks of its cursor.
pub(super) trait Navigate: Sized {
    fn line<'r>(&self, record: &'r Record) -> &'r Line;
    fn line_mut<'l>(&self, main: &'l mut Line) -> &'l mut Line;

    /// The line's own next move, legal or not.
    fn upcoming<'r>(&self, record: &'r Record) -> Option<&'r Move>;
    /// Whether the line's own next move is illegal.
    fn meets_illegal(&self, record: &Record) -> bool {
        self.upcoming(record)
            .is_some_and(|turn| turn.play().is_none())
    }
    /// The moves from the start to here.
    fn moves<'r>(&self, record: &'r Record) -> Vec<&'r Move>;
    /// The number of the last move, if there is one, and the number that is due next.
    fn counts(&self, record: &Record) -> (Option<MoveNumber>, MoveNumber);

    /// The end of this line's legal moves.
    fn end(&self, record: &Record) -> Self;
    /// This place, or the last before it that is still legal after an edit.
    fn or_last_legal(self, record: &Record) -> Self;
}

/// Sorts places as the move list has them.
pub(super) fn text_order(path: &MovePath) -> Vec<usize> {
    let branches = path.branches().iter();
    let steps = branches.flat_map(|&(index, variation)| [index + 1, variation]);
    steps.chain([path.played()]).collect()
}

impl Navigate for MovePath {
    fn line<'r>(&self, record: &'r Record) -> &'r Line {
        record.line_at(self).expect("the cursor is in the record")
    }

    fn line_mut<'l>(&self, main: &'l mut Line) -> &'l mut Line {
        let mut line = main;
        for &(index, variation) in self.branches() {
            line = &mut line.moves_mut()[index].variations_mut()[variation];
        }
        line
    }

    fn upcoming<'r>(&self, record: &'r Record) -> Option<&'r Move> {
        self.line(record).moves().get(self.played())
    }

    fn moves<'r>(&self, record: &'r Record) -> Vec<&'r Move> {
        let (mut line, mut moves) = (record.main_line(), Vec::new());
        for &(index, variation) in self.branches() {
            moves.extend(&line.moves()[..index]);
            line = &line.moves()[index].variations()[variation];
        }
        moves.extend(&line.moves()[..self.played()]);
        moves
    }

    fn counts(&self, record: &Record) -> (Option<MoveNumber>, MoveNumber) {
        let (mut last, mut due) = (None, MoveNumber::first(record));
        for turn in self.moves(record) {
            let number = due.of(turn);
            (last, due) = (Some(number), number.next());
        }
        (last, due)
    }

    fn end(&self, record: &Record) -> MovePath {
        let moves = self.line(record).moves().iter();
        self.with_played(moves.take_while(|turn| turn.play().is_some()).count())
    }

    fn or_last_legal(mut self, record: &Record) -> MovePath {
        while record
            .move_at(&self)
            .is_some_and(|turn| turn.play().is_none())
        {
            self = self.previous().unwrap_or_default();
        }
        self
    }
}
