//! What is kept of a record in order to tell which game it is.

use super::align::common_prefix;
use super::key::{Key, digest};
use super::label::Labels;
use super::meaning;
use super::merge::known_keys;
use crate::diagnostic::Code;
use crate::games::Game;
use crate::record::{Move, Record, tags};
use std::hash::{Hash, Hasher};

/// In [`Summary::moves`], a move that is not known. It agrees with any.
pub(super) const UNKNOWN: u32 = u32::MAX;

/// Enough of a record to tell which game it is, in a few hundred bytes.
pub(crate) struct Summary {
    pub game: Option<Game>,
    /// The game is told from the moves, and not by a tag.
    pub is_guessed: bool,
    /// It is beyond a limit, so that its moves are not known.
    pub(super) is_unread: bool,
    /// The set-up, unless it is the usual start.
    pub(super) start: Option<Start>,
    pub(super) labels: Labels,
    /// A digest of all tags that say something, but for the settings.
    pub tags: u64,
    /// The ends of the main line's moves.
    pub moves: Box<[u32]>,
    /// The same with the plies that the numbers skip, if they do. The numbers may be wrong.
    pub(super) numbered: Option<Box<[u32]>>,
    /// A short digest of the position after each move, as far as they are legal.
    pub(super) positions: Box<[u16]>,
    /// The first move of each variation on the main line, after its ply. Sorted.
    branches: Box<[(u32, u32)]>,
}

pub(super) struct Start {
    pub digest: u64,
    /// As its tag spells it.
    pub fen: Box<str>,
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
        let short = |key: Key| (key.ends ^ key.ends >> 32) as u32;
        let ends = |turn: &Move| match Key::of(turn, record.game) {
            key if key.is_unknown() => UNKNOWN,
            key => short(key),
        };
        let written: Box<[_]> = moves.iter().map(ends).collect();
        let numbered: Box<[_]> = known_keys(record)
            .map(|key| key.map_or(UNKNOWN, short))
            .collect();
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
            numbered: (numbered != written).then_some(numbered),
            moves: written,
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

    /// How many plies both know, as far as the shorter line goes.
    pub(super) fn plies_known_with(&self, other: &Summary) -> usize {
        let [own, others] = [self, other].map(|one| {
            let with_skips = one
                .numbered
                .as_ref()
                .filter(|all| all.len() > one.moves.len());
            with_skips.unwrap_or(&one.moves)
        });
        let as_numbered = plies_known_to_both(own, others);
        // The numbers may be wrong.
        as_numbered.max(
            self.shared_opening(other)
                .min(plies_known_to_both(&self.moves, &other.moves)),
        )
    }

    pub(super) fn has_gaps(&self) -> bool {
        self.numbered
            .as_ref()
            .unwrap_or(&self.moves)
            .contains(&UNKNOWN)
    }

    /// Whether it has an illegal move, an unknown one, or numbers that skip.
    pub(super) fn is_faulty(&self) -> bool {
        self.positions.len() < self.moves.len() || self.numbered.is_some()
    }
}

pub(super) fn plies_known_to_both(one: &[u32], other: &[u32]) -> usize {
    let pairs = one.iter().zip(other);
    pairs
        .filter(|(own, others)| **own != UNKNOWN && **others != UNKNOWN)
        .count()
}
