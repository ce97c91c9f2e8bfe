//! Moving comments to where PDN 3.0 allows them, which is where they are once a record is written.

use super::build::latest_comments;
use super::{Comment, Line, Record};

impl Record {
    /// Settles the comments of two versions of a record, if that puts the same words on the same
    /// moves.
    pub(crate) fn settle_alike(versions: [&mut Record; 2]) {
        if versions[0].settled_words() == versions[1].settled_words() {
            versions.into_iter().for_each(Record::settle);
        }
    }

    /// The words before the first move, and those on each move, as they will be once settled.
    fn settled_words(&self) -> Vec<String> {
        let opening = introduction(&self.main, &self.closing);
        let mut found = vec![words(self.preamble.iter().chain(opening))];
        add_settled_words(&self.main, &self.closing, &mut found);
        found
    }

    /// Leaves no comment above the tags, after the result, or between a number and its move.
    fn settle(&mut self) {
        self.main.comments.splice(0..0, self.preamble.drain(..));
        settle_line(&mut self.main);
        latest_comments(&mut self.main).append(&mut self.closing);
    }
}

fn settle_line(line: &mut Line) {
    let settled = Vec::with_capacity(line.moves.len());
    for mut turn in std::mem::replace(&mut line.moves, settled) {
        if let Some(notes) = &mut turn.notes {
            if !notes.before.is_empty() {
                latest_comments(line).append(&mut notes.before);
            }
            for variation in &mut notes.variations {
                settle_line(variation);
            }
        }
        line.moves.push(turn);
    }
}

fn words<'a>(comments: impl IntoIterator<Item = &'a Comment>) -> String {
    comments
        .into_iter()
        .flat_map(|comment| comment.text.split_whitespace())
        .collect()
}

/// The comments between a move's number and the move. Past the last move, those in `closing`.
fn before_move<'a>(line: &'a Line, index: usize, closing: &'a [Comment]) -> &'a [Comment] {
    line.moves
        .get(index)
        .map_or(closing, |turn| &turn.notes().before)
}

/// The comments that will open a line.
fn introduction<'a>(line: &'a Line, closing: &'a [Comment]) -> impl Iterator<Item = &'a Comment> {
    // After a set-up, the moved comments become the set-up's.
    let moved = line
        .setups
        .is_empty()
        .then(|| before_move(line, 0, closing));
    line.comments.iter().chain(moved.unwrap_or_default())
}

fn add_settled_words(line: &Line, closing: &[Comment], found: &mut Vec<String>) {
    for (index, turn) in line.moves.iter().enumerate() {
        let staying = turn.all_comments().skip(turn.notes().before.len());
        let arriving = before_move(line, index + 1, closing);
        let introductions = turn
            .variations()
            .iter()
            .flat_map(|line| introduction(line, &[]));
        found.push(words(staying.chain(arriving).chain(introductions)));
        for variation in turn.variations() {
            add_settled_words(variation, &[], found);
        }
    }
}
