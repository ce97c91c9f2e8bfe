//! Whether two records are one game.
//!
//! They are when they start alike, their moves agree, and who, when and where don't disagree.
//! Equal moves alone prove nothing, since known lines are played again.

use super::align::common_prefix;
use super::key::{Key, digest};
use super::label::{Agreement, Label, Labels};
use super::meaning;
use crate::diagnostic::Code;
use crate::games::Game;
use crate::record::{Move, Record, tags};
use std::hash::{Hash, Hasher};

/// Fewer plies than this are an opening, which many games share.
pub(super) const LONG: usize = 20;
/// Two orders of the same moves must meet again within this many plies.
const LONGEST_TRANSPOSITION: usize = 16;
/// After a slip, this many plies must be the same again.
const PLIES_AFTER_SLIP: usize = 3;
/// Two copies may differ by one slip, and by one more in every so many plies.
const PLIES_PER_SLIP: usize = 16;
/// The plies that a slip spoils in either copy: a wrong move, a missing one, or two of either.
const SLIPS: [(usize, usize); 6] = [(1, 1), (1, 0), (0, 1), (2, 0), (0, 2), (2, 2)];

/// Enough of a record to tell which game it is, in a few hundred bytes.
pub(crate) struct Summary {
    pub game: Option<Game>,
    /// The game is told from the moves, and not by a tag.
    pub is_guessed: bool,
    /// It is beyond a limit, so that its moves are not known.
    is_unread: bool,
    /// The set-up, unless it is the usual start.
    pub(super) start: Option<Start>,
    pub(super) labels: Labels,
    /// A digest of all tags that say something, but for the settings.
    pub tags: u64,
    /// The ends of the main line's moves.
    pub moves: Box<[u32]>,
    /// A short digest of the position after each move, as far as they are legal.
    positions: Box<[u16]>,
    /// The first move of each variation on the main line, after its ply. Sorted.
    branches: Box<[(u32, u32)]>,
}

pub(super) struct Start {
    pub digest: u64,
    /// As its tag spells it.
    pub fen: Box<str>,
}

/// Whether two records are one game. The text says why, in a clause such as "the dates differ".
#[derive(Clone, Copy, Debug)]
pub(super) enum Identity {
    One(&'static str),
    /// They count as two, but are worth a look.
    InDoubt(&'static str),
    Two,
}

impl Identity {
    pub fn is_one(self) -> bool {
        matches!(self, Identity::One(_))
    }
}

/// How two main lines compare, from the closest to the farthest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MoveAgreement {
    Equal,
    CutShort,
    /// Each has the other's main line as a variation.
    Promoted,
    Transposed,
    Slip,
    Apart,
}

/// A quick hash for positions. They are compared only between lines that have nearly the same
/// moves.
struct PositionHasher(u64);

impl Hasher for PositionHasher {
    fn write(&mut self, bytes: &[u8]) {
        const ODD_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
        for piece in bytes.chunks(8) {
            let word = piece
                .iter()
                .fold(0, |word, &byte| word << 8 | u64::from(byte));
            self.0 = (self.0.rotate_left(29) ^ word).wrapping_mul(ODD_MULTIPLIER);
        }
    }

    fn finish(&self) -> u64 {
        self.0 >> 48
    }
}

impl Summary {
    /// The digest of no tags.
    pub const NO_TAGS: u64 = 0;

    pub fn of(record: &Record) -> Summary {
        let moves = &record.main.moves;
        let ends = |turn: &Move| {
            let ends = Key::of(turn, record.game).ends;
            (ends ^ ends >> 32) as u32
        };
        let position = |turn: &Move| {
            let mut hasher = PositionHasher(0);
            turn.position()?.hash(&mut hasher);
            Some(hasher.finish() as u16)
        };
        let mut branches = Vec::new();
        for (turn, ply) in moves.iter().zip(0..) {
            branches.extend(
                turn.variations()
                    .iter()
                    .filter_map(|line| Some((ply, ends(line.moves.first()?)))),
            );
        }
        branches.sort_unstable();
        let telling = record
            .tags
            .iter()
            .filter(|tag| !meaning::is_setting(tag, record.game) && tags::is_known(&tag.value));
        let fen = record.tag("FEN").unwrap_or_default();
        Summary {
            game: record.game,
            is_guessed: record.is_game_guessed(),
            is_unread: record
                .diagnostics
                .iter()
                .any(|fault| fault.code == Code::Limit),
            start: meaning::start(record).map(|start| Start {
                digest: digest(start),
                fen: fen.into(),
            }),
            labels: Labels::of(&record.tags, record.day_order),
            tags: telling
                .map(meaning::of_tag)
                .fold(Summary::NO_TAGS, u64::wrapping_add),
            moves: moves.iter().map(ends).collect(),
            positions: moves.iter().map_while(position).collect(),
            branches: branches.into(),
        }
    }

    pub fn start_digest(&self) -> Option<u64> {
        self.start.as_ref().map(|start| start.digest)
    }

    pub fn has_other_game_than(&self, other: &Summary) -> bool {
        self.game.map(Game::name) != other.game.map(Game::name)
    }

    /// The number of plies that both main lines start with.
    pub fn shared_opening(&self, other: &Summary) -> usize {
        common_prefix(&self.moves, &other.moves)
    }

    /// Whether a variation starts with the move that the other has at this ply.
    pub fn branches_into(&self, other: &Summary, ply: usize) -> bool {
        other
            .moves
            .get(ply)
            .is_some_and(|&turn| self.branches.binary_search(&(ply as u32, turn)).is_ok())
    }

    /// Two players often go down one line again in their next game, by another order of moves and
    /// not as far. Only a round tells that from a careless copy.
    pub(super) fn may_be_replay_of(&self, other: &Summary) -> bool {
        self.is_other_legal_line_than(other)
            && self.moves.len() != other.moves.len()
            && self.labels.compare(&other.labels, Label::Round) != Agreement::Same
    }

    /// Whether both are legal, and one has a move where the other has another.
    pub(super) fn is_other_legal_line_than(&self, other: &Summary) -> bool {
        let moves = compare_moves(self, other);
        matches!(moves, MoveAgreement::Transposed | MoveAgreement::Slip)
            && !(self.is_faulty() || other.is_faulty())
    }

    fn is_faulty(&self) -> bool {
        self.positions.len() < self.moves.len()
    }
}

pub(super) fn compare_moves(one: &Summary, other: &Summary) -> MoveAgreement {
    let mut slips_left = 1 + one.moves.len().min(other.moves.len()) / PLIES_PER_SLIP;
    let (mut x, mut y, mut found) = (0, 0, MoveAgreement::Equal);
    loop {
        match (one.moves.get(x), other.moves.get(y)) {
            (None, None) => return found,
            (None, _) | (_, None) => return found.max(MoveAgreement::CutShort),
            (own, others) if own == others => (x, y) = (x + 1, y + 1),
            _ if x == y && one.branches_into(other, x) && other.branches_into(one, x) => {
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
                } else {
                    return MoveAgreement::Apart;
                }
            }
        }
    }
}

/// After how many plies two lines that part at `x` and `y` are in the same position again.
fn transposition(one: &Summary, other: &Summary, x: usize, y: usize) -> Option<usize> {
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
fn slip(one: &Summary, other: &Summary, x: usize, y: usize) -> Option<(usize, usize)> {
    let is_fault = x == one.positions.len() || y == other.positions.len();
    SLIPS.into_iter().find(|&(own, others)| {
        let (Some(rest), Some(other_rest)) =
            (one.moves.get(x + own..), other.moves.get(y + others..))
        else {
            return false;
        };
        let alike = common_prefix(rest.iter().take(PLIES_AFTER_SLIP), other_rest);
        let may_be_last = (own, others) == (1, 1) && (is_fault || x >= LONG);
        alike == PLIES_AFTER_SLIP || rest == other_rest && (alike > 0 || may_be_last)
    })
}

/// Whether two records are of one game, so that [`merge_all`](crate::merge_all) would join them.
///
/// They are when they start alike, their moves agree but for a slip, a transposition or an early
/// end, and their players, date, round and event don't disagree. In doubt they are not.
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
    let reason = match moves {
        MoveAgreement::Equal => "the moves are equal",
        MoveAgreement::CutShort => "one is the other cut short",
        MoveAgreement::Promoted => "each has the other's main line as a variation",
        MoveAgreement::Transposed => "the moves differ by a transposition",
        MoveAgreement::Slip => "the moves differ by a slip",
        MoveAgreement::Apart => return Identity::Two,
    };
    let agreements = one.labels.compare_all(&other.labels);
    let first_that_is = |wanted| {
        agreements
            .iter()
            .find(|(_, agreement)| *agreement == wanted)
            .map(|(label, _)| *label)
    };
    if first_that_is(Agreement::Different).is_some() {
        return Identity::Two;
    }
    if let Some(label) = first_that_is(Agreement::Unclear) {
        return Identity::InDoubt(disagreement(label));
    }

    // Nothing speaks against it, but something must speak for it.
    let shared_plies = one.moves.len().min(other.moves.len());
    let has_same_players = agreements
        .iter()
        .all(|(label, agreement)| !label.is_player() || *agreement == Agreement::Same);
    let is_bare = shared_plies == 0 && one.start.is_none();
    let are_two_legal_lines =
        moves >= MoveAgreement::Transposed && !one.is_faulty() && !other.is_faulty();
    let is_borne_out = if shared_plies >= LONG || has_same_players {
        true
    } else if is_bare || are_two_legal_lines {
        one.tags == other.tags && !one.labels.is_empty()
    } else {
        one.start.is_some()
            || first_that_is(Agreement::Same).is_some()
            || moves == MoveAgreement::Equal
            || one.labels.is_empty() && other.labels.is_empty()
    };
    if is_borne_out {
        Identity::One(reason)
    } else {
        Identity::InDoubt("they share too little to tell")
    }
}

fn disagreement(label: Label) -> &'static str {
    match label {
        Label::Black | Label::White => "the players' names differ",
        Label::Date => "the dates differ",
        Label::Time => "the times differ",
        Label::Round => "the rounds differ",
        Label::Event => "the events differ",
        Label::Site => "the sites differ",
    }
}
