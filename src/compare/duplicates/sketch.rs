//! The few pairs of an archive that are worth the test of identity, found without any tree.

use crate::check::Ply;
use crate::compare::key::{digest, ends_of_ply};
use crate::compare::label::{Label, Labels};
use crate::compare::merge::known_keys;
use crate::compare::move_agreement::LONG;
use crate::games::Position;
use crate::record::{Record, Tag};
use crate::tags::{Date, DayOrder};

/// If no more records than these share a feature, each is tried with each.
const FEW: usize = 48;
/// Among more, each is tried with this many of the next, in the order of their moves.
const REACH: usize = 4;
/// The moves of a short opening, which a copy that was cut short still has.
const OPENING: usize = 8;
/// Runs of this many moves seldom recur in another game.
const RUN: usize = 8;
/// Slips and transpositions may give a copy this many moves of its own, and one more in every so
/// many.
const STRAY_MOVES: usize = 4;
const PLIES_PER_STRAY_MOVE: usize = 6;

/// What rules out most pairs, in a byte for each move and a few more.
pub(crate) struct Sketch {
    /// A digest of the set-up, or 0 for the usual start.
    start: u32,
    /// The moves that are known.
    moves: Box<[u8]>,
    /// How many are not.
    gaps: u16,
    /// The year and a digest of the round's first part, or 0 for what is unknown.
    when: [u16; 2],
    surnames: u32,
    name_bits: [u32; 2],
    has_variations: bool,
}

/// A main line as it goes by.
#[derive(Default)]
pub(crate) struct SketchedLine {
    moves: Vec<u8>,
    gaps: usize,
    has_variations: bool,
}

/// What two copies of a game are likely to share. They need share only one.
const FEATURES: [fn(&Sketch) -> Option<u64>; 8] = [
    |sketch| Some(digest(&sketch.moves)),
    |sketch| Some(sketch.surnames.into()),
    |sketch| Some(digest((sketch.surnames, sketch.when))),
    |sketch| Some(digest((sketch.surnames, sketch.moves.get(..OPENING)?))),
    |sketch| sketch.moves.get(..LONG).map(digest),
    |sketch| sketch.moves.get(LONG..LONG + RUN).map(digest),
    |sketch| sketch.moves.last_chunk::<RUN>().map(digest),
    |sketch| (sketch.start != 0).then_some(0),
];

fn byte_of(ends: u64) -> u8 {
    const ODD_MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
    (ends.wrapping_mul(ODD_MULTIPLIER) >> 56) as u8
}

impl SketchedLine {
    #[inline]
    pub fn add(&mut self, ply: &Ply) {
        self.moves.push(byte_of(ends_of_ply(ply)));
    }

    pub fn note_variation(&mut self) {
        self.has_variations = true;
    }
}

impl Sketch {
    pub fn new(tags: &[Tag], start: Option<&Position>, line: SketchedLine) -> Sketch {
        // Only the year is used, which is the same in either order.
        let labels = Labels::of(tags, DayOrder::Unknown);
        let year = labels.date.and_then(Date::year).unwrap_or(0);
        let round = labels
            .parts(Label::Round)
            .first()
            .map_or(0, |part| digest(part) as u16);
        Sketch {
            start: match start {
                Some(start) if *start != start.game().start() => start.key() as u32,
                _ => 0,
            },
            moves: line.moves.as_slice().into(),
            gaps: line.gaps.try_into().unwrap_or(u16::MAX),
            when: [year, round],
            surnames: digest(labels.surnames()) as u32,
            name_bits: labels.name_bits(),
            has_variations: line.has_variations,
        }
    }

    /// A tree also has the moves after a fault, which a walk doesn't show.
    pub fn of(record: &Record) -> Sketch {
        let moves = &record.main.moves;
        let keys: Vec<_> = known_keys(record).collect();
        let line = SketchedLine {
            moves: keys.iter().flatten().map(|key| byte_of(key.ends)).collect(),
            gaps: keys.iter().filter(|key| key.is_none()).count(),
            has_variations: moves.iter().any(|turn| !turn.variations().is_empty()),
        };
        Sketch::new(&record.tags, record.start(), line)
    }

    fn may_be_copy_of(&self, other: &Sketch) -> bool {
        let may_agree = |own: u16, others: u16| own == others || own == 0 || others == 0;
        let may_have_same_players =
            (0..2).all(|side| self.name_bits[side] & other.name_bits[side] != 0);
        // A long game is in doubt under any names.
        (may_have_same_players || self.moves.len().min(other.moves.len()) >= LONG)
            && (0..2).all(|part| may_agree(self.when[part], other.when[part]))
            && self.start == other.start
            && (self.has_variations && other.has_variations || self.has_most_moves_of(other))
    }

    /// Whether the lines have nearly the same moves, in any order, as far as the shorter goes.
    fn has_most_moves_of(&self, other: &Sketch) -> bool {
        let length = self.moves.len().min(other.moves.len());
        let mut surplus = [0_i32; 256];
        for (&own, &others) in self.moves.iter().zip(&other.moves) {
            surplus[usize::from(own)] += 1;
            surplus[usize::from(others)] -= 1;
        }
        let strays: i32 = surplus.iter().map(|&count| count.max(0)).sum();
        let gaps = usize::from(self.gaps) + usize::from(other.gaps);
        strays as usize <= gaps + STRAY_MOVES + length / PLIES_PER_STRAY_MOVE
    }
}

/// For each record, whether many other games have its players, year and round. Among so many, one
/// starts as another does by chance.
pub(super) fn in_long_matches(sketches: &[Sketch]) -> Vec<bool> {
    let tags = |sketch: &Sketch| digest((sketch.surnames, sketch.when));
    let mut games: Vec<_> = sketches
        .iter()
        .map(|one| (tags(one), digest(&one.moves)))
        .collect();
    games.sort_unstable();
    games.dedup();
    let count_below = |tags: u64| games.partition_point(|game| game.0 < tags);
    let is_among_many = |sketch| {
        let tags = tags(sketch);
        games
            .get(count_below(tags) + FEW)
            .is_some_and(|game| game.0 == tags)
    };
    sketches.iter().map(is_among_many).collect()
}

/// Pairs of the indexes in `among`, the lower first, in order. Their number is linear in the
/// records'.
pub(super) fn likely_pairs(sketches: &[Sketch], among: &[u32]) -> Vec<[u32; 2]> {
    let sketch = |index: u32| &sketches[index as usize];
    let mut pairs = Vec::new();
    for feature in FEATURES {
        let with_feature = |&index: &u32| {
            let value = feature(sketch(index))? as u32;
            Some((value ^ sketch(index).start, index))
        };
        let mut holders: Vec<_> = among.iter().filter_map(with_feature).collect();
        holders.sort_unstable();
        for sharers in holders.chunk_by_mut(|one, other| one.0 == other.0) {
            let mut reach = FEW;
            if sharers.len() > FEW {
                reach = REACH;
                sharers.sort_by_key(|&(_, index)| {
                    let sketch = sketch(index);
                    (&sketch.moves, sketch.when, sketch.surnames)
                });
            }
            for (place, &(_, one)) in sharers.iter().enumerate() {
                for &(_, other) in sharers[place + 1..].iter().take(reach) {
                    if sketch(one).may_be_copy_of(sketch(other)) {
                        pairs.push([one.min(other), one.max(other)]);
                    }
                }
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
    }
    pairs
}
