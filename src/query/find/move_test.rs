//! What a filter asks of the move that led to a position.

use super::board_test::{square, turned};
use crate::check::Step;
use crate::diagnostic::words::quoted;
use crate::games::{Conventions, Engine, Game, LostPieces, Play, PlayKind, Square};
use std::ops::RangeInclusive;

const ANY_SQUARE: &str = "?";
const SEPARATORS: [char; 5] = ['-', 'x', 'X', '×', ':'];
/// What stands for the last square of a piece that leaves the board.
const OFF_BOARD: &str = "off";

#[derive(Clone, Debug)]
pub(super) enum MoveTest {
    /// A move, and perhaps its bonus.
    Written(Leg, Option<Leg>),
    Jumps(RangeInclusive<usize>),
    Crowns,
    Bonus,
}

/// A move in which any square may be left open.
#[derive(Clone, Debug)]
pub(super) struct Leg {
    from: Option<Square>,
    /// Landings on the way, in order.
    by: Vec<Option<Square>>,
    to: Option<Square>,
    manner: Manner,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Manner {
    /// `-`
    Quiet,
    /// `x`: a capture, or a jump that ends over the opponent.
    Cross,
    /// `:`: a capture, or a jump that ends over one's own piece.
    Colon,
    Leaves,
}

impl MoveTest {
    pub fn parse(text: &str, game: Game) -> Result<MoveTest, String> {
        Ok(match text.split_once('+') {
            None => MoveTest::Written(Leg::parse(text, game)?, None),
            Some((main, bonus)) => {
                MoveTest::Written(Leg::parse(main, game)?, Some(Leg::parse(bonus, game)?))
            }
        })
    }

    #[inline]
    pub fn passes<E: Engine>(&self, step: &Step<E>) -> bool {
        let Step {
            before,
            turn,
            written,
            ..
        } = *step;
        match self {
            MoveTest::Jumps(counts) => counts.contains(&before.jumps(turn, written)),
            MoveTest::Crowns => before.outline(turn).crowns,
            MoveTest::Bonus => before.outline(turn).has_bonus,
            MoveTest::Written(main, bonus) => {
                // The route is worked out only for a move with the right ends.
                let ends = before.outline(turn);
                if !fits(main.from, ends.from) || !fits(main.to, ends.to) {
                    return false;
                }
                let play = before.describe(turn, Some(written));
                let has = |leg: &Leg| play.bonus().is_some_and(|bonus| leg.describes(bonus));
                main.describes(&play) && bonus.as_ref().is_none_or(has)
            }
        }
    }

    /// The test with the board turned.
    pub fn turned(&self, game: Game) -> MoveTest {
        match self {
            MoveTest::Written(main, bonus) => MoveTest::Written(
                main.turned(game),
                bonus.as_ref().map(|leg| leg.turned(game)),
            ),
            other => other.clone(),
        }
    }
}

fn fits(wanted: Option<Square>, found: Option<Square>) -> bool {
    wanted.is_none() || wanted == found
}

impl Leg {
    fn parse(text: &str, game: Game) -> Result<Leg, String> {
        let names: Vec<&str> = text.split(SEPARATORS).map(str::trim).collect();
        let ([from, by @ .., to], false) = (&names[..], names.contains(&"")) else {
            return Err(format!("{} lacks a first or a last square", quoted(text)));
        };
        let open_or_named = |name: &str| match name {
            ANY_SQUARE => Ok(None),
            name => square(name, game).map(Some),
        };
        let can_leave = Conventions::of(game).lost_pieces == LostPieces::Departed;
        let manner = match text.chars().rfind(|mark| SEPARATORS.contains(mark)) {
            _ if can_leave && to.eq_ignore_ascii_case(OFF_BOARD) => Manner::Leaves,
            Some('-') => Manner::Quiet,
            Some(':') => Manner::Colon,
            _ => Manner::Cross,
        };
        Ok(Leg {
            from: open_or_named(from)?,
            by: by
                .iter()
                .map(|name| open_or_named(name))
                .collect::<Result<_, _>>()?,
            to: match manner {
                Manner::Leaves => None,
                _ => open_or_named(to)?,
            },
            manner,
        })
    }

    fn describes(&self, play: &Play) -> bool {
        let has_manner = match play.kind() {
            PlayKind::Slide => self.manner == Manner::Quiet,
            PlayKind::Capture => matches!(self.manner, Manner::Cross | Manner::Colon),
            PlayKind::Jump if play.ends_over_opponent => self.manner == Manner::Cross,
            PlayKind::Jump => self.manner == Manner::Colon,
            PlayKind::Leave => matches!(self.manner, Manner::Leaves | Manner::Quiet),
            PlayKind::Pass => false,
        };
        let mut landings = play.path().iter().copied();
        has_manner
            && fits(self.from, landings.next())
            && fits(self.to, landings.next_back())
            && self
                .by
                .iter()
                .all(|wanted| landings.any(|landing| fits(*wanted, Some(landing))))
    }

    fn turned(&self, game: Game) -> Leg {
        let turn = |square: Option<Square>| square.map(|square| turned(square, game));
        Leg {
            from: turn(self.from),
            by: self.by.iter().copied().map(turn).collect(),
            to: turn(self.to),
            manner: self.manner,
        }
    }
}
