//! Whether two records are one game.
//!
//! They are when they start alike, their moves agree, and who, when and where don't disagree.
//! The less the moves agree, the more the tags must: known lines are played again, by another order
//! of moves or not as far.

use super::label::{Agreement, Label};
use super::meaning;
use super::move_agreement::{LONG, MoveAgreement, compare_moves};
use super::summary::Summary;
use crate::record::Record;
use std::cell::LazyCell;

/// Whether two records are one game. The text says why, in a clause such as "the dates differ".
#[derive(Clone, Copy, Debug)]
pub(super) enum Identity {
    One(&'static str),
    /// Nothing speaks against it, but it takes more evidence, such as their places in two editions.
    Unproven(&'static str),
    /// They count as two, but are worth a look.
    InDoubt(&'static str),
    Two,
}

impl Identity {
    pub fn is_one(self) -> bool {
        matches!(self, Identity::One(_))
    }

    pub fn doubt(self) -> Option<&'static str> {
        match self {
            Identity::Unproven(reason) | Identity::InDoubt(reason) => Some(reason),
            Identity::One(_) | Identity::Two => None,
        }
    }
}

pub(super) const UNTIED: &str =
    "the moves differ, and no players with a round, a game number or a full date tie them";

/// Whether two records are of one game, so that [`merge_all`](crate::merge_all) would join them
/// wherever they stand.
///
/// They are when they start alike, their moves agree, and their players, date, round, event and id
/// don't disagree. A line that ends early needs the same players, and two legal lines that differ
/// need a round, a game number or a full date as well. In doubt they are not.
///
/// ```
/// use kifu::Record;
///
/// let game = |tags: &str| format!("[GameType \"21\"] {tags} 1. 11-15 23-19 *").parse::<Record>();
/// let one = game(r#"[Black "Tinsley, M."] [White "Long, Asa"] [Round "1"]"#)?;
/// let copy = game(r#"[Black "Marion Tinsley"] [White "A. Long"]"#)?;
/// let next = game(r#"[Black "Tinsley, M."] [White "Long, Asa"] [Round "3"]"#)?;
/// assert!(kifu::same_game(&one, &copy));
/// assert!(!kifu::same_game(&one, &next));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn same_game(one: &Record, other: &Record) -> bool {
    identify(&Summary::of(one), &Summary::of(other)).is_one()
        || meaning::of_record(one) == meaning::of_record(other)
}

pub(super) fn identify(one: &Summary, other: &Summary) -> Identity {
    let has_other_rules = one.has_other_game_than(other) && !one.is_guessed && !other.is_guessed;
    let has_other_start = one.start_digest() != other.start_digest();
    if one.is_unread || other.is_unread || has_other_rules || has_other_start {
        return Identity::Two;
    }
    let moves = compare_moves(one, other);
    let agreements = LazyCell::new(|| one.labels.compare_all(&other.labels));
    let labels_that_are = |wanted| {
        let found = agreements.iter().filter(move |(_, is)| *is == wanted);
        found.map(|(label, _)| *label)
    };
    let tags_disagree = || labels_that_are(Agreement::Different).next().is_some();
    let reason = match moves {
        MoveAgreement::Equal => "the moves are equal",
        MoveAgreement::CutShort => "one is the other cut short",
        MoveAgreement::Promoted => "each has the other's main line as a variation",
        MoveAgreement::Transposed => "the moves differ by a transposition",
        MoveAgreement::Slip => "the moves differ by a slip",
        MoveAgreement::Apart
            if one.shared_opening(other) >= LONG && are_tied(one, other) && !tags_disagree() =>
        {
            return Identity::InDoubt("the lines part for good");
        }
        MoveAgreement::Apart => return Identity::Two,
    };
    let shared_plies = one.plies_known_with(other);
    if tags_disagree() {
        let is_same_long_game =
            shared_plies >= LONG && labels_that_are(Agreement::Different).all(Label::is_player);
        return if !is_same_long_game {
            Identity::Two
        } else if one.labels.has_colours_reversed_in(&other.labels) {
            Identity::InDoubt("the colours are reversed")
        } else if moves == MoveAgreement::Equal || one.labels.has_players_like(&other.labels) {
            Identity::InDoubt(disagreement(Label::White))
        } else {
            // Other players leave a known line sooner or later.
            Identity::Two
        };
    }
    if let Some(label) = labels_that_are(Agreement::Unclear).next() {
        return Identity::InDoubt(disagreement(label));
    }

    // Nothing speaks against it, but something must speak for it.
    let has_same_players = one.labels.has_players_of(&other.labels);
    let are_two_legal_lines = match moves {
        MoveAgreement::Promoted | MoveAgreement::Transposed => true,
        MoveAgreement::Slip => !one.is_faulty() && !other.is_faulty(),
        _ => false,
    };
    let has_something_in_common = if shared_plies == 0 && one.start.is_none() {
        one.tags == other.tags && !one.labels.is_empty()
    } else {
        shared_plies >= LONG
            || one.start.is_some()
            || labels_that_are(Agreement::Same).next().is_some()
            || one.labels.is_empty() && other.labels.is_empty()
    };
    // An unknown move agrees with any, so sheets with gaps need moves that both know.
    let fewest_plies = if has_same_players { 4 } else { LONG / 2 };
    const TOO_LITTLE: &str = "they share too little to tell";
    if !has_same_players && !has_something_in_common {
        match moves {
            MoveAgreement::Equal if shared_plies > 0 => Identity::Unproven(TOO_LITTLE),
            _ => Identity::InDoubt(TOO_LITTLE),
        }
    } else if are_two_legal_lines && !are_tied(one, other) {
        Identity::Unproven(UNTIED)
    } else if shared_plies < fewest_plies
        && !are_tied(one, other)
        && (one.has_gaps() || other.has_gaps())
    {
        Identity::Unproven(TOO_LITTLE)
    } else if has_same_players {
        Identity::One(reason)
    } else if moves != MoveAgreement::Equal && one.moves.len() != other.moves.len() {
        Identity::Unproven("one is shorter, and they don't name the same players")
    } else if one.labels.has_other_title_than(&other.labels) {
        Identity::Unproven("the titles differ")
    } else if moves == MoveAgreement::Slip && shared_plies < LONG {
        Identity::Unproven(TOO_LITTLE)
    } else {
        Identity::One(reason)
    }
}

/// Whether the tags name one game so exactly that other moves must be a mistake.
pub(super) fn are_tied(one: &Summary, other: &Summary) -> bool {
    one.labels.has_players_of(&other.labels) && one.labels.is_tied_to(&other.labels)
}

fn disagreement(label: Label) -> &'static str {
    match label {
        Label::Black | Label::White => "the players' names differ",
        Label::Date => "the dates differ",
        Label::Time => "the times differ",
        Label::Round => "the rounds differ",
        Label::Event => "the events differ",
        Label::Site => "the sites differ",
        Label::Id => "the ids differ",
    }
}
