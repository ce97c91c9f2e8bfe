//! Whether a record is an edit of one in an earlier edition of its file.
//!
//! An edit may make two records disagree, as a corrected date does. Then their place in the file
//! must speak for them, and all else must have stayed as it was.

use super::align::common_prefix;
use super::label::{Agreement, Label};
use super::move_agreement::{LONG, MoveAgreement, compare_moves};
use super::summary::Summary;

/// Two problems may have the same short solution, but hardly one of this many plies.
const TELLING_SOLUTION: usize = 4;
/// The characters, or the squares, in which a FEN differs from its corrected self.
const FEN_SLIP: usize = 2;
/// No board has a FEN this long.
const LONGEST_FEN: usize = 1000;

/// Where two records stand in their editions.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Placement {
    Moved,
    /// After or before the same record.
    Kept,
    /// Each is the only record of its file.
    Alone,
}

/// What ties two records together, from the weakest tie to the strongest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tie {
    /// Many games share a few moves, so these tell less than tags do.
    FewMoves,
    Tags,
    ManyMoves,
    Identity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Certainty {
    /// Good enough to show the two side by side, but not to carry a note from one to the other.
    Likely,
    Sure,
}

/// `None` if the new record is no edit of the old one. `has_unique_tags` says that the two have
/// equal tags, which no other changed record of either edition has.
pub(super) fn judge(
    old: &Summary,
    new: &Summary,
    place: Placement,
    has_unique_tags: bool,
) -> Option<(Tie, Certainty)> {
    let sure_if = |is_sure| {
        if is_sure {
            Certainty::Sure
        } else {
            Certainty::Likely
        }
    };
    let is_in_place = place >= Placement::Kept;
    let moves = compare_moves(old, new);
    let shorter = old.moves.len().min(new.moves.len());
    let opening = old.shared_opening(new);
    let ending = common_prefix(old.moves.iter().rev(), new.moves.iter().rev());
    let shares_half = 2 * (opening + ending) >= shorter
        || old.branches_into(new, opening)
        || new.branches_into(old, opening);
    if moves == MoveAgreement::Apart
        && !shares_half
        && !has_unique_tags
        && place != Placement::Alone
    {
        return None;
    }

    let agreements = old.labels.compare_all(&new.labels);
    let labels_that_are = |wanted| {
        let found = agreements.iter().filter(move |(_, is)| *is == wanted);
        found.map(|(label, _)| *label)
    };
    let has_other_player = labels_that_are(Agreement::Different).any(Label::is_player);
    let is_reworded = labels_that_are(Agreement::Unclear).count() > 0;
    let corrections = labels_that_are(Agreement::Different).count() + usize::from(is_reworded);
    let has_same_label = labels_that_are(Agreement::Same).count() > 0;
    let by_moves = if shorter >= LONG {
        Tie::ManyMoves
    } else {
        Tie::FewMoves
    };

    if old.start_digest() != new.start_digest() {
        let was_stub = old.start.is_none() && old.moves.is_empty();
        let is_mended = moves != MoveAgreement::Apart && has_mended_start(old, new, moves);
        let is_filled_in = was_stub && (has_unique_tags || place == Placement::Alone);
        let is_sure = is_in_place || has_unique_tags && shorter > 0 || shorter >= LONG;
        return (corrections == 0 && (is_mended || is_filled_in))
            .then_some((by_moves, sure_if(is_sure)));
    }
    match (corrections, moves) {
        (0, MoveAgreement::Apart) => {
            // Moves can't be compared where the two files were taken for different games.
            let is_related = shares_half || opening > 0 || old.has_other_game_than(new);
            let is_sure = match (place, has_unique_tags) {
                (Placement::Alone, _) => true,
                (Placement::Kept, true) => is_related || names_one_game(&agreements),
                (Placement::Kept, false) | (Placement::Moved, true) => shares_half,
                (Placement::Moved, false) => false,
            };
            Some((
                if has_unique_tags {
                    Tie::Tags
                } else {
                    Tie::FewMoves
                },
                sure_if(is_sure),
            ))
        }
        (0, _) if is_in_place || has_unique_tags => {
            Some((by_moves.max(Tie::Tags), Certainty::Sure))
        }
        (0, _) if shorter > 0 => Some((by_moves, Certainty::Likely)),
        (1, MoveAgreement::Apart) if is_in_place && shares_half && !has_other_player => {
            Some((Tie::FewMoves, sure_if(place == Placement::Alone)))
        }
        (1, MoveAgreement::Apart) => None,
        (1, _) if shorter > 0 || old.start.is_some() || is_in_place && has_same_label => {
            let is_same_play = moves == MoveAgreement::Equal || shorter >= LONG;
            Some((
                by_moves,
                sure_if(is_in_place && (is_same_play || !has_other_player)),
            ))
        }
        (2, MoveAgreement::Equal)
            if is_in_place && has_same_label && shorter > 0 && !has_other_player =>
        {
            Some((by_moves, Certainty::Likely))
        }
        _ => None,
    }
}

/// Whether both records give the same players, event and round, which no other game has.
fn names_one_game(agreements: &[(Label, Agreement)]) -> bool {
    [Label::Black, Label::White, Label::Event, Label::Round]
        .iter()
        .all(|&label| agreements.contains(&(label, Agreement::Same)))
}

/// Whether two records whose moves agree have one start, with a slip in it or left out.
fn has_mended_start(old: &Summary, new: &Summary, moves: MoveAgreement) -> bool {
    let shorter = old.moves.len().min(new.moves.len());
    match (&old.start, &new.start) {
        _ if shorter >= TELLING_SOLUTION => true,
        (Some(old), Some(new)) => is_slip_apart(&old.fen, &new.fen),
        _ => shorter > 0 && moves == MoveAgreement::Equal,
    }
}

fn is_slip_apart(one: &str, other: &str) -> bool {
    if one.len().max(other.len()) > LONGEST_FEN {
        return false;
    }
    // A corrected square may have been sorted into another place in its list.
    let lacking = |one: &str, other: &str| {
        let squares =
            |list| str::split(list, ',').map(|square| square.trim_start_matches(['W', 'B']));
        let lists = one.split(':').zip(other.split(':'));
        lists
            .map(|(own, others)| {
                squares(own)
                    .filter(|own| squares(others).all(|other| other != *own))
                    .count()
            })
            .sum()
    };
    let squares: [usize; 2] = [lacking(one, other), lacking(other, one)];
    let is_list = one.contains(',') && other.contains(',');
    if is_list {
        squares[0] + squares[1] <= FEN_SLIP
    } else {
        strsim::osa_distance(one, other) <= FEN_SLIP
    }
}
