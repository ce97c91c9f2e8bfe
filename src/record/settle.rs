//! Moving comments to where PDN 3.0 allows them, which is where they are once a record is written.

use super::build::latest_comments;
use super::{Comment, Line, Record};

impl Record {
    /// Settles the comments of two versions of a record, if that puts the same words on the same
    /// moves.
    pub(crate) fn settle_alike(versions: [&mut Record; 2]) {
        let mut settled = versions.each_ref().map(|record| Record::clone(record));
        let [one, other] = settled.each_mut().map(|record| {
            record.settle();
            words_by_move(&mut record.main)
        });
        if one == other {
            for (version, record) in versions.into_iter().zip(settled) {
                *version = record;
            }
        }
    }

    /// Leaves no comment above the tags, after the result, or between a number and its move.
    fn settle(&mut self) {
        self.main.comments.splice(0..0, self.preamble.drain(..));
        settle_line(&mut self.main);
        latest_comments(&mut self.main).append(&mut self.closing);
    }
}

fn settle_line(line: &mut Line) {
    for mut turn in std::mem::take(&mut line.moves) {
        if let Some(notes) = &mut turn.notes {
            latest_comments(line).append(&mut notes.before);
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

fn words_by_move(line: &mut Line) -> Vec<String> {
    let mut found = vec![words(&line.comments)];
    line.each_move_mut(&mut |turn| {
        let introductions = turn
            .variations()
            .iter()
            .flat_map(|variation| &variation.comments);
        found.push(words(turn.notes().all_comments().chain(introductions)));
    });
    found
}
