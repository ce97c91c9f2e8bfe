//! A main line ply by ply, with a place for each move that only the numbers show.

use crate::check::MoveNumber;
use crate::compare::key::Key;
use crate::games::Game;
use crate::record::{Move, Record};
use crate::syntax::UNKNOWN_MOVE;

/// Numbers that skip more plies than this in all are taken to be wrong.
const MOST_MISSING: usize = 2_000;
/// The NAG that `?` stands for.
const QUERY: u32 = 2;

pub(super) struct Ply {
    pub turn: Move,
    pub key: Key,
    pub origin: Origin,
    /// It is not written at all.
    pub is_missing: bool,

    /// It stands alone after its number, so it may be either player's.
    pub is_lone: bool,
}

/// What the base of the merge has in a ply's place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// This move.
    Kept,
    /// Another move, or none between its neighbours.
    Edited,
    /// Nothing that is known.
    New,
}

impl Ply {
    pub fn new(turn: Move, game: Option<Game>) -> Ply {
        Ply {
            key: Key::of(&turn, game),
            turn,
            origin: Origin::New,
            is_missing: false,

            is_lone: false,
        }
    }

    /// Takes the moves out of a record's main line, which should start at the number `first`.
    pub fn take_all(record: &mut Record, first: MoveNumber) -> Vec<Ply> {
        let counts: Vec<_> = missing_before(record, first).collect();
        let mut plies: Vec<Ply> = Vec::new();
        let mut follows_reply = true;
        for (turn, (number, missing)) in record.main.moves.drain(..).zip(counts) {
            if let Some(last) = plies.last_mut() {
                last.is_lone = missing > 0 && !follows_reply;
            }
            plies.extend((0..missing).map(|_| Ply {
                is_missing: true,

                ..Ply::new(Move::new(UNKNOWN_MOVE), record.game)
            }));
            plies.push(Ply::new(turn, record.game));
            follows_reply = number.is_reply();
        }
        plies
    }

    pub fn is_known(&self) -> bool {
        !self.key.is_unknown()
    }

    /// Whether both are known, and are the same move.
    pub fn confirms(&self, other: &Ply) -> bool {
        self.is_known() && other.is_known() && self.key.agrees(other.key)
    }

    pub fn set_text(&mut self, text: &str, game: Option<Game>) {
        self.turn.set_text(text);
        self.key = Key::of(&self.turn, game);
    }

    /// Reads the `?` of a move such as `44-3?` as an illegible digit, if it was taken for a mark.
    pub fn read_query_as_digit(&mut self, game: Option<Game>) {
        if self.turn.play().is_none() && self.turn.nags().first() == Some(&QUERY) {
            self.turn.nags_mut().remove(0);
            self.set_text(&format!("{}?", self.turn.text()), game);
        }
    }
}

/// The number at which a record's main line should start. After a FEN it may be any, but a faulty
/// line may lack the first moves of the `others`.
pub(super) fn first_number(record: &Record, others: &[&Record]) -> MoveNumber {
    let written = |record: &Record| Some(MoveNumber::first(record).of(record.main.moves.first()?));
    let own = written(record).filter(|_| record.tag("FEN").is_some());
    match own {
        None => MoveNumber::first(record),
        Some(own) if record.plies == record.main.moves.len() => own,
        Some(own) => others
            .iter()
            .filter_map(|other| written(other))
            .fold(own, Ord::min),
    }
}

/// Whether every move of the main line is legal, and its numbers skip none.
pub(super) fn is_complete(record: &Record) -> bool {
    let mut counts = missing_before(record, first_number(record, &[]));
    record.plies == record.main.moves.len() && counts.all(|(_, missing)| missing == 0)
}

/// The key of each ply of the main line. `None` for a move that is unknown in whole or in part,
/// that is too short to name its first square, or that the numbers skip.
pub(in crate::compare) fn known_keys(record: &Record) -> impl Iterator<Item = Option<Key>> {
    let counts = missing_before(record, first_number(record, &[]));
    let keys = Key::each(&record.main.moves, record.game);
    keys.zip(counts).flat_map(|(key, (_, missing))| {
        std::iter::repeat_n(None, missing).chain([key.has_ends().then_some(key)])
    })
}

/// Each move's number, and how many plies the numbers skip before it.
fn missing_before(record: &Record, first: MoveNumber) -> impl Iterator<Item = (MoveNumber, usize)> {
    let (mut due, mut left) = (first, MOST_MISSING);
    // After a set-up the count may start anywhere.
    let mut follows_setup = !record.main.setups.is_empty();
    let numbered = MoveNumber::first(record).along(&record.main.moves);
    numbered.map(move |(number, turn)| {
        let skipped = number.half_moves().saturating_sub(due.half_moves());
        let missing = usize::try_from(skipped)
            .ok()
            .filter(|&skipped| skipped <= left && !follows_setup)
            .unwrap_or(0);
        left -= missing;
        (due, follows_setup) = (number.next(), !turn.setups().is_empty());
        (number, missing)
    })
}
