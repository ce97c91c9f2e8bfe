//! From a written turn to a legal one.

use super::cell::{Cell, Cells};
use super::position::{PieceId, Position};
use super::search::Chain;
use crate::diagnostic::Code;
use crate::games::{Playable, Reading, Side};
use crate::syntax::{Form, Leg, Mark, Oddity, Spelling, SquareName, WrittenMove};
use std::hint::select_unpredictable;

/// The outcome of one piece's move: what a written leg comes to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Journey {
    pub from: Cell,
    /// `None` if the piece leaves.
    pub to: Option<Cell>,
    /// The opposing piece jumped.
    pub opponent: Option<Cell>,
    /// How it was written gives nothing to remark on.
    pub well_spelled: bool,
}

impl PartialEq for Journey {
    fn eq(&self, other: &Journey) -> bool {
        (self.from, self.to, self.opponent) == (other.from, other.to, other.opponent)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    /// `None` is a pass.
    pub(super) main: Option<Journey>,
    pub(super) bonus: Option<Journey>,
}

impl Turn {
    pub(super) const PASS: Turn = Turn {
        main: None,
        bonus: None,
    };

    pub(super) fn of(journey: Journey) -> Turn {
        Turn {
            main: Some(journey),
            bonus: None,
        }
    }
}

/// The rule that a leg breaks, and the index of the square at which it does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Refusal {
    pub code: Code,
    pub at: usize,
}

#[inline(always)]
fn refuse<T>(code: Code, at: usize) -> Result<T, Refusal> {
    Err(Refusal { code, at })
}

/// Which part of a turn a leg is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    Alone,
    BeforeBonus,
    /// The bonus, earned by the piece that now stands on this cell.
    Bonus(Cell),
}

impl Part {
    #[inline]
    pub fn may_jump(self) -> MayJump {
        match self {
            Part::Bonus(_) => MayJump::OwnPieces,
            _ => MayJump::AnyPiece,
        }
    }

    /// Whether a leg in this part is meant to end over an opposing piece.
    #[inline(always)]
    pub fn wants_opponent(self, leg: Leg) -> bool {
        (self == Part::BeforeBonus) | (leg.spelling.last_mark == Mark::Cross)
    }
}

/// Whose pieces a move may jump. A bonus jumps only the mover's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum MayJump {
    AnyPiece,
    OwnPieces,
}

impl Position {
    #[inline]
    pub(super) fn after_journey(&self, journey: Journey) -> Position {
        let mut next = self.clone();
        next.make(journey);
        next
    }

    #[inline]
    pub(super) fn earns_bonus(&self, journey: Journey) -> bool {
        let keeps_ground = |to: Cell| {
            if self.side == Side::Black {
                to.rank() >= journey.from.rank()
            } else {
                to.rank() <= journey.from.rank()
            }
        };
        journey.opponent.is_some()
            && (!self.options.bonus_forward_only() || journey.to.is_some_and(keeps_ground))
    }

    #[inline]
    pub(super) fn is_frozen(&self, cell: Cell) -> bool {
        self.options.far_row_frozen() && cell.is_far_for(self.side)
    }

    #[inline(always)]
    pub(super) fn read(&self, written: WrittenMove) -> Reading<Turn> {
        if self.winner().is_some() {
            return Reading::Illegal;
        }
        let Some(bonus) = written.bonus else {
            return match self.read_leg(written.main, Part::Alone) {
                Ok(journey) if journey.well_spelled => Reading::One(Turn::of(journey)),
                Ok(journey) => self.with_rivals(written.main, Turn::of(journey)),
                Err(_) if written.main.spelling.form == Form::Pass && !self.can_move() => {
                    Reading::One(Turn::PASS)
                }
                Err(_) => Reading::Illegal,
            };
        };
        match self.read_with_bonus(written.main, bonus) {
            Some(turn) if turn.main.is_some_and(|main| main.well_spelled) => Reading::One(turn),
            Some(turn) => self.with_rivals(written.main, turn),
            None => Reading::Illegal,
        }
    }

    fn read_with_bonus(&self, main: Leg, bonus: Leg) -> Option<Turn> {
        let main = self
            .read_leg(main, Part::BeforeBonus)
            .ok()
            .filter(|&main| self.earns_bonus(main))?;
        let next = self.after_journey(main);
        if next.has_won(self.side) {
            return None;
        }
        let bonus = next.read_leg(bonus, Part::Bonus(main.to?)).ok()?;
        Some(Turn {
            main: Some(main),
            bonus: Some(bonus),
        })
    }

    /// A short form whose chain was a guess may also mean a chain over another opposing piece.
    #[cold]
    fn with_rivals(&self, leg: Leg, turn: Turn) -> Reading<Turn> {
        let Some(main) = turn
            .main
            .filter(|&main| leg.squares.len() == 2 && !self.is_direct(main))
        else {
            return Reading::One(turn);
        };
        let rivals = self.rival_chains(main);
        if rivals.len() < 2 {
            return Reading::One(turn);
        }
        Reading::Several(
            rivals
                .iter()
                .map(|chain| Turn {
                    main: Some(chain.journey()),
                    ..turn
                })
                .collect(),
        )
    }

    /// The chains with the ends of `journey` that also end over an opposing piece, best first.
    pub(super) fn rival_chains(&self, journey: Journey) -> Vec<Chain> {
        let (Some(to), Some(_)) = (journey.to, journey.opponent) else {
            return Vec::new();
        };
        let mut chains = self.chains_between(journey.from, to, MayJump::AnyPiece);
        chains.retain(|chain| chain.opponent.is_some());
        chains
    }

    /// Whether the journey is a slide or one jump.
    pub(super) fn is_direct(&self, journey: Journey) -> bool {
        let Some(to) = journey.to else { return true };
        let direct = self.at(journey.from).map(|piece| {
            self.walk(
                piece,
                &[journey.from.name(), to.name()],
                journey.from,
                MayJump::AnyPiece,
            )
        });
        direct == Some(Ok(journey))
    }

    #[inline(always)]
    pub(super) fn read_leg(&self, leg: Leg, part: Part) -> Result<Journey, Refusal> {
        let Some(&first) = leg.squares.first() else {
            return refuse(Code::CannotPass, 0);
        };
        let Some(from) = Cell::named(first) else {
            return refuse(Code::NoSuchSquare, 0);
        };
        let Some(piece) = self.at(from) else {
            return refuse(Code::NoPiece, 0);
        };
        if piece.side() != self.side {
            return refuse(Code::WrongSide, 0);
        }
        if leg.spelling.piece_letter != 0 && leg.spelling.piece_letter != piece.letter() {
            return refuse(Code::WrongPiece, 0);
        }
        if part == Part::Bonus(from) {
            return refuse(Code::BonusSamePiece, 0);
        }
        if leg.spelling.form == Form::Leave {
            let leave = Journey {
                from,
                to: None,
                opponent: None,
                well_spelled: is_marked(leg.spelling, Mark::Dash),
            };
            return if from.is_far_for(self.side) {
                Ok(leave)
            } else {
                refuse(Code::NotAcross, 0)
            };
        }
        let direct = self.walk(piece, leg.squares, from, part.may_jump());
        let wants_opponent = part.wants_opponent(leg);
        match direct {
            Ok(journey)
                if (leg.squares.len() > 2) | (journey.opponent.is_some() == wants_opponent) =>
            {
                Ok(Journey {
                    well_spelled: is_marked(leg.spelling, last_mark(journey)),
                    ..journey
                })
            }
            _ if leg.squares.len() > 2 => direct,
            _ => self.read_short_form(leg, part, from, direct),
        }
    }

    /// Two squares that are not simply one slide or jump: the best chain between them, or else
    /// `direct`.
    #[inline(never)]
    fn read_short_form(
        &self,
        leg: Leg,
        part: Part,
        from: Cell,
        direct: Result<Journey, Refusal>,
    ) -> Result<Journey, Refusal> {
        let Some(to) = Cell::named(leg.squares[1]) else {
            return direct;
        };
        let chains = self.chains_between(from, to, part.may_jump());
        let over_own = chains.iter().find(|chain| chain.opponent.is_none());
        let over_opponent = chains.iter().find(|chain| chain.opponent.is_some());
        let best = if part.wants_opponent(leg) {
            over_opponent
        } else {
            over_own.or(over_opponent)
        };
        match best {
            Some(chain) => Ok(chain.journey()),
            None => direct.map(|journey| Journey {
                well_spelled: is_marked(leg.spelling, last_mark(journey)),
                ..journey
            }),
        }
    }

    /// Judges a route step by step, with the rules in the order in which they give the code.
    #[inline(always)]
    pub(super) fn walk(
        &self,
        piece: PieceId,
        squares: &[SquareName],
        from: Cell,
        may_jump: MayJump,
    ) -> Result<Journey, Refusal> {
        let mut at = from;
        let mut opponent = None;
        let mut visited = Cells::default();
        visited.insert(from);
        for (index, &name) in squares.iter().enumerate().skip(1) {
            if opponent.is_some() {
                return refuse(Code::MustStop, index);
            }
            let Some(to) = Cell::named(name) else {
                return refuse(Code::NoSuchSquare, index);
            };
            if self.is_frozen(at) {
                return refuse(Code::Frozen, index);
            }
            let reach = at.reach(to);
            if reach.distance <= u8::from(squares.len() > 2) {
                return refuse(Code::Unreachable, index);
            }
            if !visited.insert(to) {
                return refuse(Code::Revisit, index);
            }
            if self.at(to).is_some() {
                return refuse(Code::Occupied, index);
            }
            opponent = self
                .jump(piece, reach.over, may_jump)
                .map_err(|code| Refusal { code, at: index })?;
            at = to;
        }
        Ok(Journey {
            from,
            to: Some(at),
            opponent,
            well_spelled: false,
        })
    }

    /// Whether `piece` may jump the cell, and the cell again if an opposing piece is on it. A slide
    /// has no such cell, and is judged like a jump over itself so that nothing branches on it.
    #[inline(always)]
    pub(super) fn jump(
        &self,
        piece: PieceId,
        over: Option<Cell>,
        may_jump: MayJump,
    ) -> Result<Option<Cell>, Code> {
        let jumped = select_unpredictable(over.is_some(), self.at_any(over), Some(piece))
            .ok_or(Code::JumpEmpty)?;
        let is_opponent = jumped.side() != self.side;
        if jumped.size() > piece.size() {
            Err(Code::JumpLarger)
        } else if may_jump == MayJump::OwnPieces && is_opponent {
            Err(Code::BonusJump)
        } else if self.is_barred(piece, jumped) {
            Err(Code::RepeatJump)
        } else {
            Ok(select_unpredictable(is_opponent, over, None))
        }
    }
}

/// The mark that belongs before a journey's last square.
#[inline(always)]
pub(super) fn last_mark(journey: Journey) -> Mark {
    let is_jump = journey
        .to
        .is_some_and(|to| journey.from.reach(to).distance != 1);
    select_unpredictable(
        journey.opponent.is_some(),
        Mark::Cross,
        select_unpredictable(is_jump, Mark::Colon, Mark::Dash),
    )
}

/// Whether the marks are right or absent.
#[inline(always)]
pub(super) fn has_right_marks(spelling: Spelling, last: Mark) -> bool {
    (spelling.earlier_marks & !(Mark::Colon as u8)) | (spelling.last_mark as u8 & !(last as u8))
        == 0
}

#[inline(always)]
fn is_marked(spelling: Spelling, last: Mark) -> bool {
    has_right_marks(spelling, last) & !spelling.has(Oddity::LookAlike)
}
