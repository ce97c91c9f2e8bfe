//! What the sides of a merge disagree on.

/// What a [`Conflict`](super::Conflict) is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ConflictKind {
    /// Our comments stand before the mark, and theirs after it.
    Comments,
    /// The sides judge a move differently, as with `!` and `?`.
    Marks,
    /// The sides number a move differently.
    Number,
    /// The sides give a tag, or the result, different values.
    Tags,
    /// The sides set up different positions.
    Setups,
    /// The marked move is ours, and their moves are a variation on it.
    Moves,
    /// The sides go on differently, and one has the other's line as a variation.
    MainLine,
    /// One side changed moves that the other removed.
    RemovedMoves,
    /// One side changed or removed moves that the other annotated.
    AnnotatedMoves,
    /// One side moved a mark that the other removed.
    RemovedMarks,
    /// One side changed or moved a variation that the other removed.
    RemovedVariation,
    /// One side promoted a line that the other removed.
    RemovedLine,
    /// One side changed a record that the other removed.
    RemovedRecord,
    /// This record is ours, and theirs is another in the file.
    TwoRecords,
    /// Together, the changes make a fault that neither side has.
    Fault,
    /// The mark gives no kind that this release knows.
    Unknown,
}

const NAMES: [(ConflictKind, &str); 15] = [
    (ConflictKind::Comments, "comments"),
    (ConflictKind::Marks, "marks"),
    (ConflictKind::Number, "number"),
    (ConflictKind::Tags, "tags"),
    (ConflictKind::Setups, "setups"),
    (ConflictKind::Moves, "moves"),
    (ConflictKind::MainLine, "main-line"),
    (ConflictKind::RemovedMoves, "removed-moves"),
    (ConflictKind::AnnotatedMoves, "annotated-moves"),
    (ConflictKind::RemovedMarks, "removed-marks"),
    (ConflictKind::RemovedVariation, "removed-variation"),
    (ConflictKind::RemovedLine, "removed-line"),
    (ConflictKind::RemovedRecord, "removed-record"),
    (ConflictKind::TwoRecords, "two-records"),
    (ConflictKind::Fault, "fault"),
];

impl ConflictKind {
    /// Its name in a mark, such as `removed-moves`. A name never changes.
    pub fn name(self) -> &'static str {
        let found = NAMES.iter().find(|(kind, _)| *kind == self);
        found.map_or("unknown", |(_, name)| name)
    }

    pub(super) fn named(name: &str) -> ConflictKind {
        let found = NAMES.iter().find(|(_, own)| *own == name);
        found.map_or(ConflictKind::Unknown, |(kind, _)| *kind)
    }
}

crate::diagnostic::words::display_by_name!(ConflictKind);
