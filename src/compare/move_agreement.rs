//! How far two main lines agree.

use super::align::common_prefix;
use super::summary::{Summary, UNKNOWN, plies_known_to_both};

/// Fewer plies than this are an opening, which many games share.
pub(super) const LONG: usize = 20;
/// Two orders of the same moves must meet again within this many plies.
const LONGEST_TRANSPOSITION: usize = 16;
/// After a slip, this many plies must be the same again.
const PLIES_AFTER_SLIP: usize = 3;
/// Two copies may differ by one slip, and by one more in every so many plies.
const PLIES_PER_SLIP: usize = 16;
/// Where a line is faulty anyway, one ply in so many may be miswritten, however close they are.
const PLIES_PER_MISWRITTEN_MOVE: usize = 5;
/// The plies that a slip spoils in either copy: a wrong move, a missing one, or two of either.
const SLIPS: [(usize, usize); 6] = [(1, 1), (1, 0), (0, 1), (2, 0), (0, 2), (2, 2)];

/// How two main lines compare, from the closest to the farthest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MoveAgreement {
    /// Or equal wherever both know the move.
    Equal,
    CutShort,
    /// Each has the other's main line as a variation.
    Promoted,
    Transposed,
    Slip,
    Apart,
}

fn agree(own: u32, others: u32) -> bool {
    own == others || own == UNKNOWN || others == UNKNOWN
}

/// One way to read a record's main line.
#[derive(Clone, Copy)]
struct Line<'a> {
    moves: &'a [u32],
    /// As far as the moves are legal.
    positions: &'a [u16],
    record: &'a Summary,
}

/// The line as it is written, and as it is numbered if that differs.
fn readings(record: &Summary) -> impl Iterator<Item = Line<'_>> {
    std::iter::once(&record.moves)
        .chain(&record.numbered)
        .map(move |moves| {
            let legal = common_prefix(moves, &record.moves).min(record.positions.len());
            Line {
                moves,
                positions: &record.positions[..legal],
                record,
            }
        })
}

pub(super) fn compare_moves(one: &Summary, other: &Summary) -> MoveAgreement {
    let agreements =
        readings(one).flat_map(|own| readings(other).map(move |others| compare_lines(own, others)));
    agreements.min().unwrap_or(MoveAgreement::Apart)
}

fn compare_lines(one: Line, other: Line) -> MoveAgreement {
    let mut slips_left = 1 + one.moves.len().min(other.moves.len()) / PLIES_PER_SLIP;
    let (mut x, mut y, mut found) = (0, 0, MoveAgreement::Equal);
    loop {
        match (one.moves.get(x), other.moves.get(y)) {
            (None, None) => return found,
            (None, _) | (_, None) => return found.max(MoveAgreement::CutShort),
            (Some(&own), Some(&others)) if agree(own, others) => (x, y) = (x + 1, y + 1),
            _ if x == y
                && one.record.branches_into(other.record, x)
                && other.record.branches_into(one.record, x) =>
            {
                return found.max(MoveAgreement::Promoted);
            }
            _ => {
                if let Some(length) = transposition(one, other, x, y) {
                    (x, y, found) = (x + length, y + length, found.max(MoveAgreement::Transposed));
                } else if slips_left > 0
                    && let Some((own, others)) = slip(one, other, x, y)
                {
                    (x, y, found, slips_left) =
                        (x + own, y + others, MoveAgreement::Slip, slips_left - 1);
                } else if is_miswritten(one, other) {
                    return MoveAgreement::Slip;
                } else {
                    return MoveAgreement::Apart;
                }
            }
        }
    }
}

/// Whether one is faulty, and they have other moves at a few plies only.
fn is_miswritten(one: Line, other: Line) -> bool {
    let pairs = one.moves.iter().zip(other.moves);
    let differences = pairs
        .filter(|(own, others)| !agree(**own, **others))
        .count();
    (one.record.is_faulty() || other.record.is_faulty())
        && differences * PLIES_PER_MISWRITTEN_MOVE <= plies_known_to_both(one.moves, other.moves)
}

/// After how many plies two lines that part at `x` and `y` are in the same position again.
fn transposition(one: Line, other: Line, x: usize, y: usize) -> Option<usize> {
    let positions = one
        .positions
        .get(x..)?
        .iter()
        .zip(other.positions.get(y..)?);
    Some(
        1 + positions
            .take(LONGEST_TRANSPOSITION)
            .position(|(own, others)| own == others)?,
    )
}

/// The plies to skip in two lines that part at `x` and `y`, if what follows bears out that one has
/// a slip.
fn slip(one: Line, other: Line, x: usize, y: usize) -> Option<(usize, usize)> {
    // After a gap, any move may be the faulty one.
    let may_be_fault = |line: Line, ply: usize| {
        let legal = line.positions.len();
        ply == legal || ply > legal && line.moves[legal] == UNKNOWN
    };
    let is_fault = may_be_fault(one, x) || may_be_fault(other, y);
    SLIPS.into_iter().find(|&(own, others)| {
        let (Some(rest), Some(other_rest)) =
            (one.moves.get(x + own..), other.moves.get(y + others..))
        else {
            return false;
        };
        let pairs = rest.iter().zip(other_rest).take(PLIES_AFTER_SLIP);
        let alike = pairs
            .take_while(|(own, others)| agree(**own, **others))
            .count();
        let may_be_last = (own, others) == (1, 1) && (is_fault || x >= LONG);
        let ends_alike = rest.len() == alike && other_rest.len() == alike;
        alike == PLIES_AFTER_SLIP || ends_alike && (alike > 0 || may_be_last)
    })
}
