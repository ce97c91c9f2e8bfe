//! Keeping a comment from being doubled, where the two sides have it in different places.

use super::{ConflictKind, mark};
use crate::compare::meaning;
use crate::record::{Comment, Line};
use crate::syntax::command;
use std::collections::{HashMap, VecDeque};

/// How many more copies of each comment the two sides' edits allow.
pub(super) struct Copies(HashMap<String, usize>);

impl Copies {
    /// A comment that both sides added is one comment.
    pub fn allowed<'a, C: IntoIterator<Item = &'a Comment>>(base: C, ours: C, theirs: C) -> Copies {
        let counts = counts([base, ours, theirs]);
        let allowed = |[base, ours, theirs]: [usize; 3]| match base {
            0 => ours.max(theirs),
            _ => ours.max(theirs).max((ours + theirs).saturating_sub(base)),
        };
        let kept = counts
            .into_iter()
            .filter(|(_, [_, ours, theirs])| *ours > 0 && *theirs > 0);
        Copies(kept.map(|(text, counts)| (text, allowed(counts))).collect())
    }

    /// Sets no limit to any but these comments.
    pub fn only_of<'a>(self, comments: impl Iterator<Item = &'a Comment>) -> Copies {
        Copies(
            comments
                .map(meaning::wording)
                .filter_map(|text| self.0.get(&text).map(|&left| (text, left)))
                .collect(),
        )
    }

    /// Limits the comments that the base and each side have just once in the whole tree, wherever
    /// that is. Of any other, two copies may be two remarks in the same words.
    pub fn of_unique(editions: [&Line; 3]) -> Copies {
        let counts = counts(editions.map(comments_in)).into_iter();
        let unique = counts.filter(|(_, counts)| *counts == [1; 3]);
        Copies(unique.map(|(text, _)| (text, 1)).collect())
    }

    /// Drops the spare copies in a tree. The one nearest the main line stays.
    pub fn enforce(mut self, main: &mut Line) {
        let mut lines = VecDeque::from([main]);
        while let Some(line) = lines.pop_front() {
            self.drop_spare(&mut line.comments);
            for notes in line
                .moves
                .iter_mut()
                .filter_map(|turn| turn.notes.as_deref_mut())
            {
                self.drop_spare(&mut notes.before);
                self.drop_spare(&mut notes.comments);
                lines.extend(&mut notes.variations);
            }
            self.drop_spare(&mut line.after);
        }
    }

    /// Drops the spare copies in a list, unless a conflict's mark has counted its comments.
    pub fn drop_spare(&mut self, comments: &mut Vec<Comment>) {
        let is_counted = |one| mark::kind(one) == Some(ConflictKind::Comments);
        if !comments.iter().any(is_counted) {
            comments.retain(|comment| self.admit(comment));
        }
    }

    /// Counts a copy. False if it is one too many.
    fn admit(&mut self, comment: &Comment) -> bool {
        match self.0.get_mut(&meaning::wording(comment)) {
            Some(0) => false,
            Some(left) => {
                *left -= 1;
                true
            }
            None => true,
        }
    }
}

/// How often the base, ours and theirs have each comment.
fn counts<'a>(editions: [impl IntoIterator<Item = &'a Comment>; 3]) -> HashMap<String, [usize; 3]> {
    let mut counts = HashMap::<String, [usize; 3]>::new();
    for (edition, comments) in editions.into_iter().enumerate() {
        for comment in comments {
            counts.entry(meaning::wording(comment)).or_default()[edition] += 1;
        }
    }
    // An empty comment parts paragraphs, and a conflict's mark may be made again.
    counts.retain(|text, _| !text.is_empty() && !command::has_conflict(text));
    counts
}

fn comments_in(line: &Line) -> Vec<&Comment> {
    let mut comments: Vec<_> = meaning::introduction(line).chain(&line.after).collect();
    for turn in &line.moves {
        comments.extend(meaning::comments(turn));
        comments.extend(turn.variations().iter().flat_map(comments_in));
    }
    comments
}
