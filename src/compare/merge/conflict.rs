//! The marks that a merge leaves, read back.

use super::ConflictKind;
use super::mark::{self, SIDE, VERSIONS};
use super::three_way::Winner;
use crate::diagnostic::MovePath;
use crate::record::{Comment, CommentPlace, Record};
use crate::syntax::command;
use std::str::FromStr;

/// A place where the sides of a merge disagree.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    pub(super) place: CommentPlace,
    pub(super) mark: Comment,
}

impl Conflict {
    /// A record's conflicts, move by move.
    pub fn all_in(record: &Record) -> Vec<Conflict> {
        let marks = CommentPlace::all(record).into_iter();
        marks
            .filter(|(_, comment)| Conflict::is_mark(comment))
            .map(|(place, mark)| Conflict {
                place,
                mark: mark.clone(),
            })
            .collect()
    }

    /// Whether a comment marks a conflict.
    pub fn is_mark(comment: &Comment) -> bool {
        command::has_conflict(comment.text())
    }

    /// What the sides disagree on.
    pub fn kind(&self) -> ConflictKind {
        mark::kind(&self.mark).unwrap_or(ConflictKind::Unknown)
    }

    /// The move that it is marked on, or the start of its line.
    pub fn path(&self) -> &MovePath {
        &self.place.path
    }

    /// What its mark says to people.
    pub fn words(&self) -> String {
        self.mark.words().replace('\n', " ")
    }

    /// `Ours` or `Theirs`, if the comment at `place` is one that this conflict is about.
    pub fn side_of(&self, place: &CommentPlace) -> Option<&'static str> {
        let is_of_comments = self.kind() == ConflictKind::Comments;
        let [ours, theirs] = self.counts().filter(|_| is_of_comments)?;
        let at = self.place.index;
        if (&place.path, place.list) != (&self.place.path, self.place.list) {
            None
        } else if (at.saturating_sub(ours)..at).contains(&place.index) {
            Some("Ours")
        } else {
            (at + 1..=at.saturating_add(theirs))
                .contains(&place.index)
                .then_some("Theirs")
        }
    }

    /// The first value of a command in the mark.
    pub(super) fn value<T: FromStr>(&self, name: &str) -> Option<T> {
        mark::values(&self.mark, name)?.first()?.parse().ok()
    }

    /// The side that changed what the other removed or annotated.
    pub(super) fn side(&self) -> Option<Winner> {
        match self.value::<String>(SIDE)?.as_str() {
            "ours" => Some(Winner::Ours),
            "theirs" => Some(Winner::Theirs),
            _ => None,
        }
    }

    /// What we have there, and what they have.
    pub(super) fn versions(&self) -> Option<[Vec<String>; 2]> {
        let [ours, theirs] = VERSIONS.map(|name| mark::values(&self.mark, name));
        Some([ours?, theirs?])
    }

    /// How many of the comments or set-ups are ours, and how many theirs.
    pub(super) fn counts(&self) -> Option<[usize; 2]> {
        Some([self.value(VERSIONS[0])?, self.value(VERSIONS[1])?])
    }
}
