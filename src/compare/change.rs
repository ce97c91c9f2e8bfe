//! One thing in which two records differ.

use super::lead_in::LeadIn;
use crate::diagnostic::MovePath;
use crate::games::Position;
use crate::record::{Move, MoveNumber};

/// What a [`Change`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum ChangeKind {
    /// A whole record, whose text is the new one.
    RecordAdded,
    /// A whole record, whose text is the old one.
    RecordRemoved,
    /// A tag that gives none of the game, the rules, the start and the result.
    Tag,
    /// Which game is played.
    Game,
    /// The rule options.
    Rules,
    /// The first position, or a set-up among the moves.
    Start,
    /// The result, on whichever scale it is written.
    Result,
    /// A stretch of moves. See [`Change::old_moves`] and [`Change::new_moves`].
    Move,
    /// The number from which moves are counted after a set-up.
    Number,
    /// A move's marks, such as `!` and `$14`.
    Nag,
    /// The words of the comments at one place.
    Comment,
    /// A command in a comment, such as `[%clk 0:05:00]`.
    Command,
    /// A variation, whose text is the new one.
    VariationAdded,
    /// A variation, whose text is the old one.
    VariationRemoved,
    /// A variation has changed places with the line that it stood on.
    VariationPromoted,
}

impl ChangeKind {
    /// Its name in JSON, such as `variation-added`.
    pub fn name(self) -> &'static str {
        match self {
            ChangeKind::RecordAdded => "record-added",
            ChangeKind::RecordRemoved => "record-removed",
            ChangeKind::Tag => "tag",
            ChangeKind::Game => "game",
            ChangeKind::Rules => "rules",
            ChangeKind::Start => "start",
            ChangeKind::Result => "result",
            ChangeKind::Move => "move",
            ChangeKind::Number => "number",
            ChangeKind::Nag => "nag",
            ChangeKind::Comment => "comment",
            ChangeKind::Command => "command",
            ChangeKind::VariationAdded => "variation-added",
            ChangeKind::VariationRemoved => "variation-removed",
            ChangeKind::VariationPromoted => "variation-promoted",
        }
    }
}

crate::diagnostic::words::display_by_name!(ChangeKind);

/// One thing in which two records differ.
///
/// ```
/// use kifu::{ChangeKind, MovePath, Record};
///
/// let old: Record = "[GameType \"21\"] 1. 11-15 23-19 *".parse()?;
/// let new: Record = "[GameType \"21\"] 1. 11-15 24-20 *".parse()?;
/// let diff = kifu::diff(&old, &new);
/// let change = &diff.changes()[0];
/// assert_eq!(change.kind(), ChangeKind::Move);
/// assert_eq!(change.path(), Some(&MovePath::main_line(2)));
/// assert_eq!((change.old_text(), change.new_text()), (Some("23-19"), Some("24-20")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Change {
    pub(super) kind: ChangeKind,
    pub(super) name: Option<String>,
    pub(crate) spot: Spot,
    pub(super) old: Option<String>,
    pub(super) new: Option<String>,
    pub(crate) divergence: Option<Divergence>,
}

impl Change {
    /// A change to the record as a whole.
    pub(super) fn new(kind: ChangeKind, old: Option<String>, new: Option<String>) -> Change {
        Change {
            kind,
            name: None,
            spot: Spot::default(),
            old,
            new,
            divergence: None,
        }
    }

    /// What it is about.
    pub fn kind(&self) -> ChangeKind {
        self.kind
    }

    /// The name of the tag or the command.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// Where it is in the new record: after the move that it is on, or at the start of a line for
    /// the comments before and after that. For moves that are gone from the end of a line, it is
    /// that end. `None` for what is not among the moves.
    pub fn path(&self) -> Option<&MovePath> {
        self.spot.path.as_ref()
    }

    /// What the old record says there. `None` if nothing.
    pub fn old_text(&self) -> Option<&str> {
        self.old.as_deref()
    }

    /// What the new record says there. `None` if nothing.
    pub fn new_text(&self) -> Option<&str> {
        self.new.as_deref()
    }

    /// For a [`ChangeKind::Move`], the moves that only the old line has, without annotations.
    pub fn old_moves(&self) -> &[Move] {
        self.divergence
            .as_ref()
            .map_or(&[], |divergence| &divergence.old)
    }

    /// For a [`ChangeKind::Move`], the moves that only the new line has, without annotations.
    pub fn new_moves(&self) -> &[Move] {
        self.divergence
            .as_ref()
            .map_or(&[], |divergence| &divergence.new)
    }
}

/// Where in the new record a change is.
#[derive(Clone, Debug, Default)]
pub(crate) struct Spot {
    pub path: Option<MovePath>,
    /// As in JSON: a variation's opening comment has the ply of its first move.
    pub ply: Option<usize>,
    /// The moves from the main line to here, if it is in a variation.
    pub variation: LeadIn,
    /// For people: `12... 19-23`, `after the result`.
    pub label: String,
}

/// The moves in which two lines differ.
#[derive(Clone, Debug)]
pub(crate) struct Divergence {
    pub count: MoveNumber,
    /// The old and the new position before them.
    pub before: [Option<Position>; 2],
    pub old: Vec<Move>,
    pub new: Vec<Move>,
    /// They end in the same position.
    pub rejoins: bool,
}
