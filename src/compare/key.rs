//! What makes two moves the same move, however they are spelled.

use crate::check::Ply;
use crate::games::{Dashes, Engine, Game, Play, PlayKind, Square, with_engine};
use crate::record::Move;
use crate::syntax::{self, Form, Leg, alphabet};
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    /// The first and last squares. A move after a fault has these too.
    pub ends: u64,
    /// The pieces that a legal move takes or is remembered for, or else the piece's letter, if one
    /// is written.
    detail: u64,
    /// The squares between the ends of the move, and of its bonus. 0 for none.
    stops: [u64; 2],
    legality: Legality,
    legibility: Legibility,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Legibility {
    Whole,
    /// A move such as `ed4` that was not played. These are its ends, less the first rank.
    Short(u16),
    /// Some or all of it couldn't be read.
    Unknown,
}

/// The bits of [`Key::ends`] that a short move gives.
const SHORT_ENDS: u64 = 0xf0ff;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Legality {
    Legal,
    /// Legal, but its ends alone would be a fault, since they name several captures.
    LegalWithRoute,
    /// The move at which a line stops being legal.
    Fault,
    AfterFault,
}

pub(super) fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn code(square: Square) -> u64 {
    u64::from(square.file) << 4 | u64::from(square.rank)
}

fn ends(path: &[Square]) -> u64 {
    match path {
        [] => 0xffff,
        [only] => code(*only) << 8 | 0xff,
        [first, .., last] => code(*first) << 8 | code(*last),
    }
}

fn stops(path: &[Square]) -> u64 {
    match path {
        [_, between @ .., _] => between.iter().fold(0, |before: u64, &square| {
            before.wrapping_mul(257).wrapping_add(1 + code(square))
        }),
        _ => 0,
    }
}

fn short_ends(leg: Leg, game: Option<Game>) -> Option<u16> {
    let from = Square::new(leg.squares.first()?.lone_file()?, 0);
    let to = game?.rules.square(*leg.squares.last()?)?;
    Some((ends(&[from, to]) & SHORT_ENDS) as u16)
}

/// Whether `--` stands for an unknown move in this game.
fn has_no_pass(game: Game) -> bool {
    fn dashes<E: Engine>(_: &E) -> Dashes {
        E::DASHES
    }
    with_engine!(game.start(), engine => dashes(engine)) == Dashes::UnknownMove
}

/// The [`Key::ends`] of a move that is being played.
#[inline]
pub(super) fn ends_of_ply(ply: &Ply) -> u64 {
    match (ply.from(), ply.to()) {
        (Some(from), Some(to)) if !ply.has_bonus() => ends(&[from, to]),
        _ => Key::of_play(&ply.play()).ends,
    }
}

impl Key {
    /// A move that is not legal is taken for the fault itself.
    #[inline]
    pub fn of(turn: &Move, game: Option<Game>) -> Key {
        turn.play()
            .map_or_else(|| Key::of_text(turn.text(), game), Key::of_play)
    }

    pub fn each(moves: &[Move], game: Option<Game>) -> impl Iterator<Item = Key> {
        let mut has_failed = false;
        moves.iter().map(move |turn| {
            let mut key = Key::of(turn, game);
            if !key.is_legal() && std::mem::replace(&mut has_failed, true) {
                key.legality = Legality::AfterFault;
            }
            key
        })
    }

    pub fn all(moves: &[Move], game: Option<Game>) -> Vec<Key> {
        Key::each(moves, game).collect()
    }

    #[inline]
    fn of_play(play: &Play) -> Key {
        let counted = match play.kind() {
            PlayKind::Jump if play.ends_over_opponent => &play.over[play.over.len() - 1..],
            _ => play.captured(),
        };
        // A sum, since the order in which pieces are taken changes nothing.
        let detail = counted
            .iter()
            .map(|&square| digest(code(square)))
            .fold(0, u64::wrapping_add);
        let has_rivals = play.needs_route && play.kind() == PlayKind::Capture;
        let legality = if has_rivals {
            Legality::LegalWithRoute
        } else {
            Legality::Legal
        };
        Key::of_paths(play.path(), play.bonus().map(Play::path), detail, legality)
    }

    #[inline]
    fn of_paths(main: &[Square], bonus: Option<&[Square]>, detail: u64, legality: Legality) -> Key {
        let ends = ends(main) | bonus.map_or(0, |bonus| (1 + ends(bonus)) << 16);
        Key {
            ends,
            detail,
            stops: [stops(main), bonus.map_or(0, stops)],
            legality,
            legibility: Legibility::Whole,
        }
    }

    fn of_text(text: &str, game: Option<Game>) -> Key {
        let opaque = |ends, legibility| Key {
            ends,
            detail: 0,
            stops: [0; 2],
            legality: Legality::Fault,
            legibility,
        };
        let mut names = Vec::new();
        let Some((main, bonus)) = syntax::whole_turn(text.as_bytes(), &mut names) else {
            let lacks_square =
                text.starts_with(alphabet::is_mark_char) || text.ends_with(alphabet::is_mark_char);
            let is_unknown = lacks_square || text.contains('?') || syntax::is_blank_move(text);
            let legibility = if is_unknown {
                Legibility::Unknown
            } else {
                Legibility::Whole
            };
            return opaque(digest(text), legibility);
        };
        let (main, bonus) = (main.among(&names), bonus.map(|bonus| bonus.among(&names)));
        if main.spelling.form == Form::Pass && game.is_some_and(has_no_pass) {
            return opaque(ends(&[]), Legibility::Unknown);
        }
        let letter = |leg: Leg| u64::from(leg.spelling.piece_letter);
        let letters = letter(main) | bonus.map_or(0, letter) << 8;
        let path = |leg: Leg| {
            leg.squares
                .iter()
                .map(|&name| game?.rules.square(name))
                .collect::<Option<Vec<_>>>()
        };
        match (path(main), bonus.map(path)) {
            (None, _) | (_, Some(None)) => {
                let short = short_ends(main, game);
                opaque(
                    digest(&names),
                    short.map_or(Legibility::Whole, Legibility::Short),
                )
            }
            (Some(main), bonus) => {
                Key::of_paths(&main, bonus.flatten().as_deref(), letters, Legality::Fault)
            }
        }
    }

    pub fn is_legal(self) -> bool {
        matches!(self.legality, Legality::Legal | Legality::LegalWithRoute)
    }

    /// Whether some or all of the move couldn't be read, as in `?-?`, `3?-28` and `19x`.
    pub fn is_unknown(self) -> bool {
        self.legibility == Legibility::Unknown
    }

    /// Whether its [`Key::ends`] are those that any other spelling of the move would have.
    pub fn has_ends(self) -> bool {
        self.legibility == Legibility::Whole
    }

    /// Whether two sheets may mean one move by these. An unknown move agrees with any, and a move
    /// that leaves out its route or its first rank agrees with one that gives it.
    pub fn agrees(self, other: Key) -> bool {
        let is_short_for = |short: Key, whole: Key| {
            short.legibility == Legibility::Short((whole.ends & SHORT_ENDS) as u16)
        };
        if self.is_unknown() || other.is_unknown() {
            true
        } else if self.ends != other.ends {
            is_short_for(self, other) || is_short_for(other, self)
        } else if self.is_legal() && other.is_legal() {
            self.detail == other.detail
        } else {
            let mut stops = self.stops.into_iter().zip(other.stops);
            stops.all(|(own, others)| own == others || own == 0 || others == 0)
        }
    }

    /// Whether the two are the same move. An unknown move that became known is not.
    pub fn matches(self, other: Key) -> bool {
        if self.ends != other.ends {
            return false;
        }
        match (self.is_legal(), other.is_legal()) {
            (true, true) => self.detail == other.detail,
            (false, false) => self.detail == other.detail && self.stops == other.stops,
            (true, false) => other.spells(self),
            (false, true) => self.spells(other),
        }
    }

    /// Whether this move, which was not played, is a way of writing a legal one with the same ends.
    /// It is if only some other move kept it from being played.
    fn spells(self, legal: Key) -> bool {
        let is_fault = self.legality == Legality::Fault;
        let may_be_short = !(is_fault && legal.legality == Legality::LegalWithRoute);
        let fits = |leg: usize| {
            self.stops[leg] == legal.stops[leg] || self.stops[leg] == 0 && may_be_short
        };
        let may_name_wrong_piece = is_fault && self.detail != 0;
        fits(0) && fits(1) && !may_name_wrong_piece
    }
}

/// Keys that hash alike match. The route of a legal move is only its spelling.
impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.ends, self.detail, self.is_legal()).hash(hasher);
        if !self.is_legal() {
            self.stops.hash(hasher);
        }
    }
}
