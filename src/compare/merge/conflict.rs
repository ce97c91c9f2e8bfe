//! The marks that a merge leaves, read back: what each conflict is about, and how far it reaches.
//!
//! Files keep these marks, so a wording that was once written must always be understood.

use super::three_way::Winner::{self, Ours, Theirs};
use crate::diagnostic::MovePath;
use crate::record::{Comment, CommentPlace, Record};
use crate::syntax::command::CONFLICT;

/// `[%sides 2 1]`: how many of the comments or set-ups are ours and theirs, unless one each.
const SIDES: &str = "sides";
/// `[%plies 3]`: how many plies from the marked move on only one side has.
pub(super) const PLIES: &str = "plies";
/// `[%rival 32-28]`: the first move of the variation that holds the other side's moves.
pub(super) const RIVAL: &str = "rival";
/// `[%shared 1 3]`: which of those plies have annotations of the other side too.
pub(super) const SHARED: &str = "shared";

/// A place where the sides of a merge disagree.
#[derive(Clone, Debug, PartialEq)]
pub struct Conflict {
    pub(super) place: CommentPlace,
    pub(super) mark: Comment,
}

/// What the sides disagree on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Subject {
    /// So many of our comments stand before the mark, and so many of theirs after it.
    Comments([usize; 2]),
    Marks,
    Number,
    Tags,
    Setups,
    /// The marked move is this side's, and the other's moves are a variation on it.
    Moves(Winner),
    /// This side has the moves, which the other removed.
    RemovedMoves(Winner),
    /// This side changed or removed moves that the other annotated.
    AnnotatedMoves(Winner),
    /// The side that kept it, if the mark says.
    RemovedVariation(Option<Winner>),
    /// The side that promoted it, if the mark says.
    RemovedLine(Option<Winner>),
    /// This side kept it.
    RemovedRecord(Winner),
    /// This record is ours, and theirs is another in the file.
    TwoRecords,
    /// A fault that the changes make together, or a mark in somebody's own words.
    Other,
}

/// How each mark starts.
#[rustfmt::skip]
const WORDINGS: &[(&str, Subject)] = &[
    ("Our comment is before this", Subject::Comments([1, 1])),
    ("We removed the next comment", Subject::Comments([0, 1])),
    ("They removed the comment before this", Subject::Comments([1, 0])),
    ("Our mark is ", Subject::Marks),
    ("We number this move ", Subject::Number),
    ("Ours has ", Subject::Tags),
    ("The set-ups differ.", Subject::Setups),
    ("This is our move.", Subject::Moves(Ours)),
    ("We changed the moves from here", Subject::RemovedMoves(Ours)),
    ("They changed the moves from here", Subject::RemovedMoves(Theirs)),
    ("We changed or removed the moves", Subject::AnnotatedMoves(Ours)),
    ("They changed or removed the moves", Subject::AnnotatedMoves(Theirs)),
    ("They removed this variation", Subject::RemovedVariation(Some(Ours))),
    ("We removed this variation", Subject::RemovedVariation(Some(Theirs))),
    ("One side removed this variation", Subject::RemovedVariation(None)),
    ("They removed this line", Subject::RemovedLine(Some(Ours))),
    ("We removed this line", Subject::RemovedLine(Some(Theirs))),
    ("One side removed this line", Subject::RemovedLine(None)),
    ("They removed this record", Subject::RemovedRecord(Ours)),
    ("We removed this record", Subject::RemovedRecord(Theirs)),
    ("Both changed this record", Subject::TwoRecords),
    ("Both replaced one record", Subject::TwoRecords),
];

/// What follows a mark's words to say how many things each side has there.
pub(super) fn sides_note(ours: usize, theirs: usize) -> String {
    format!(" [%{SIDES} {ours} {theirs}]")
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
        comment.commands().any(|(name, _)| name == CONFLICT)
    }

    /// The move that it is marked on, or the start of its line.
    pub fn path(&self) -> &MovePath {
        &self.place.path
    }

    /// What its mark says.
    pub fn words(&self) -> String {
        self.mark.words().replace('\n', " ")
    }

    /// `Ours` or `Theirs`, if the comment at `place` is one that this conflict is about.
    pub fn side_of(&self, place: &CommentPlace) -> Option<&'static str> {
        let Subject::Comments([ours, theirs]) = self.subject() else {
            return None;
        };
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

    pub(super) fn subject(&self) -> Subject {
        let words = self.words();
        let known = WORDINGS.iter().find(|(start, _)| words.starts_with(start));
        match known.map_or(Subject::Other, |(_, subject)| *subject) {
            Subject::Comments(usual) => Subject::Comments(self.sides().unwrap_or(usual)),
            subject => subject,
        }
    }

    pub(super) fn detail(&self, wanted: &str) -> Option<&str> {
        let mut commands = self.mark.commands();
        Some(commands.find(|(name, _)| *name == wanted)?.1.trim())
    }

    pub(super) fn numbers(&self, name: &str) -> Vec<usize> {
        let words = self.detail(name).unwrap_or_default().split_whitespace();
        words.filter_map(|word| word.parse().ok()).collect()
    }

    pub(super) fn sides(&self) -> Option<[usize; 2]> {
        self.numbers(SIDES).try_into().ok()
    }

    /// What the mark quotes of each side: after `opening`, and after the only `joint`.
    pub(super) fn quotations(&self, opening: &str, joint: &str) -> Option<[String; 2]> {
        let text = self.mark.text().replace('\n', " ");
        let (_, both) = text.split_once(opening)?;
        let both = both.strip_suffix('.').unwrap_or(both);
        let parts: Vec<String> = both.split(joint).map(str::to_owned).collect();
        parts.try_into().ok()
    }
}
