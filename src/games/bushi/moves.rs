//! From a written turn to a legal one, and from a position to all of them.

use super::cell::{Cell, Cells};
use super::position::{Race, Token};
use crate::diagnostic::Code;
use crate::games::{Engine, Play, PlayKind, Reading, Side};
use crate::syntax::{Form, Leg, Mark, Oddity, Spelling, SquareName, WrittenMove};
use smallvec::{SmallVec, smallvec};
use std::hint::select_unpredictable;

/// The outcome of one piece's move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub from: Cell,
    /// `None` if the piece leaves.
    pub to: Option<Cell>,
    /// The opposing piece jumped.
    pub opponent: Option<Cell>,
    /// How it was written gives nothing to remark on.
    pub well_spelled: bool,
}

impl PartialEq for Step {
    fn eq(&self, other: &Step) -> bool {
        (self.from, self.to, self.opponent) == (other.from, other.to, other.opponent)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    /// `None` is a pass.
    pub(super) main: Option<Step>,
    pub(super) bonus: Option<Step>,
}

impl Turn {
    pub(super) const PASS: Turn = Turn {
        main: None,
        bonus: None,
    };

    pub(super) fn of(step: Step) -> Turn {
        Turn {
            main: Some(step),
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

/// A legal chain of jumps: the cells that the piece stands on, and the opposing piece that ends it.
#[derive(Clone, Debug)]
pub(super) struct Chain {
    pub cells: SmallVec<[Cell; 16]>,
    pub opponent: Option<Cell>,
}

impl Chain {
    fn step(&self) -> Step {
        Step {
            from: self.cells[0],
            to: self.cells.last().copied(),
            opponent: self.opponent,
            well_spelled: false,
        }
    }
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
    pub fn is_bonus(self) -> bool {
        matches!(self, Part::Bonus(_))
    }
}

impl Race {
    #[inline]
    pub(super) fn after_step(&self, step: Step) -> Race {
        let mut next = self.clone();
        next.make(step);
        next
    }

    #[inline]
    pub(super) fn earns_bonus(&self, step: Step) -> bool {
        let keeps_ground = |to: Cell| {
            if self.side == Side::Black {
                to.rank() >= step.from.rank()
            } else {
                to.rank() <= step.from.rank()
            }
        };
        step.opponent.is_some()
            && (!self.options.bonus_forward_only() || step.to.is_some_and(keeps_ground))
    }

    #[inline]
    fn is_frozen(&self, cell: Cell) -> bool {
        self.options.far_row_frozen() && cell.is_far_for(self.side)
    }

    #[inline(always)]
    pub(super) fn read(&self, written: WrittenMove) -> Reading<Turn> {
        if self.winner().is_some() {
            return Reading::Illegal;
        }
        let Some(bonus) = written.bonus else {
            return match self.read_leg(written.main, Part::Alone) {
                Ok(step) if step.well_spelled => Reading::One(Turn::of(step)),
                Ok(step) => self.with_rivals(written.main, Turn::of(step)),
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
        let next = self.after_step(main);
        let bonus = next
            .read_leg(bonus, Part::Bonus(main.to?))
            .ok()
            .filter(|_| !next.has_won(self.side))?;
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
                    main: Some(chain.step()),
                    ..turn
                })
                .collect(),
        )
    }

    /// The chains with the ends of `step` that also end over an opposing piece, best first.
    pub(super) fn rival_chains(&self, step: Step) -> Vec<Chain> {
        let mut chains = step
            .to
            .filter(|_| step.opponent.is_some())
            .map_or(Vec::new(), |to| self.chains_between(step.from, to, false));
        chains.retain(|chain| chain.opponent.is_some());
        chains
    }

    /// Whether the step is a slide or one jump.
    pub(super) fn is_direct(&self, step: Step) -> bool {
        let Some(to) = step.to else { return true };
        let direct = self
            .at(step.from)
            .map(|token| self.walk(token, &[step.from.name(), to.name()], step.from, false));
        direct == Some(Ok(step))
    }

    #[inline(always)]
    pub(super) fn read_leg(&self, leg: Leg, part: Part) -> Result<Step, Refusal> {
        let Some(&first) = leg.squares.first() else {
            return refuse(Code::CannotPass, 0);
        };
        let Some(from) = Cell::named(first) else {
            return refuse(Code::NoSuchSquare, 0);
        };
        let Some(token) = self.at(from) else {
            return refuse(Code::NoPiece, 0);
        };
        if token.side() != self.side {
            return refuse(Code::WrongSide, 0);
        }
        if leg.spelling.piece_letter != 0 && leg.spelling.piece_letter != token.letter() {
            return refuse(Code::WrongPiece, 0);
        }
        if part == Part::Bonus(from) {
            return refuse(Code::BonusSamePiece, 0);
        }
        if leg.spelling.form == Form::Leave {
            let leave = Step {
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
        let direct = self.walk(token, leg.squares, from, part.is_bonus());
        let wants_opponent = (part == Part::BeforeBonus) | (leg.spelling.last_mark == Mark::Cross);
        match direct {
            Ok(step) if (leg.squares.len() > 2) | (step.opponent.is_some() == wants_opponent) => {
                Ok(Step {
                    well_spelled: is_marked(leg.spelling, last_mark(step)),
                    ..step
                })
            }
            _ if leg.squares.len() > 2 => direct,
            _ => self.read_short_form(leg, part, from, wants_opponent, direct),
        }
    }

    /// Two squares that are not simply one step: the best chain between them, or else the step.
    #[inline(never)]
    fn read_short_form(
        &self,
        leg: Leg,
        part: Part,
        from: Cell,
        wants_opponent: bool,
        direct: Result<Step, Refusal>,
    ) -> Result<Step, Refusal> {
        let Some(to) = Cell::named(leg.squares[1]) else {
            return direct;
        };
        let chains = self.chains_between(from, to, part.is_bonus());
        let over_own = chains
            .iter()
            .find(|chain| chain.opponent.is_none())
            .filter(|_| !wants_opponent);
        match over_own.or_else(|| chains.iter().find(|chain| chain.opponent.is_some())) {
            Some(chain) => Ok(chain.step()),
            None => direct.map(|step| Step {
                well_spelled: is_marked(leg.spelling, last_mark(step)),
                ..step
            }),
        }
    }

    /// Judges a route step by step, with the rules in the order in which they give the code.
    #[inline(always)]
    pub(super) fn walk(
        &self,
        token: Token,
        squares: &[SquareName],
        from: Cell,
        is_bonus: bool,
    ) -> Result<Step, Refusal> {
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
                .jump(token, reach.over, is_bonus)
                .map_err(|code| Refusal { code, at: index })?;
            at = to;
        }
        Ok(Step {
            from,
            to: Some(at),
            opponent,
            well_spelled: false,
        })
    }

    /// Whether `token` may jump the cell, and the cell again if an opposing piece is on it. A slide
    /// has no such cell, and is judged like a jump over itself so that nothing branches on it.
    #[inline(always)]
    fn jump(&self, token: Token, over: Option<Cell>, is_bonus: bool) -> Result<Option<Cell>, Code> {
        let jumped = select_unpredictable(over.is_some(), self.at_any(over), Some(token))
            .ok_or(Code::JumpEmpty)?;
        let is_opponent = jumped.side() != self.side;
        if jumped.size() > token.size() {
            Err(Code::JumpLarger)
        } else if is_bonus && is_opponent {
            Err(Code::BonusJump)
        } else if self.is_barred(token, jumped) {
            Err(Code::RepeatJump)
        } else {
            Ok(select_unpredictable(is_opponent, over, None))
        }
    }

    /// Visits one chain for each outcome of the piece on `from`: the shortest, and among equals
    /// the first by file and rank. No chain lands on `avoid` before its end.
    fn each_chain(
        &self,
        from: Cell,
        avoid: Option<Cell>,
        is_bonus: bool,
        mut visit: impl FnMut(&[Cell], Cell, Option<Cell>),
    ) {
        let Some(token) = self.at(from) else { return };
        let mut queue: SmallVec<[SmallVec<[Cell; 16]>; 8]> = smallvec![smallvec![from]];
        let mut reached = Cells::default();
        let mut next = 0;
        while let Some(path) = queue.get(next).cloned() {
            next += 1;
            let at = path[path.len() - 1];
            for to in at
                .around(2)
                .filter(|&to| self.at(to).is_none() && !self.is_frozen(at))
            {
                match self.jump(token, at.reach(to).over, is_bonus) {
                    Ok(None) if reached.insert(to) => {
                        visit(&path, to, None);
                        if Some(to) != avoid {
                            queue.push(path.iter().copied().chain([to]).collect());
                        }
                    }
                    Ok(Some(over)) if !path.contains(&to) => visit(&path, to, Some(over)),
                    Ok(Some(over)) if avoid.is_none() => {
                        // The shortest way here crosses the landing, but a longer one may not.
                        let chains = self.chains_between(from, to, is_bonus);
                        if let Some(chain) =
                            chains.iter().find(|chain| chain.opponent == Some(over))
                        {
                            visit(&chain.cells[..chain.cells.len() - 1], to, Some(over));
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    /// One chain for each outcome with these ends, best first.
    pub(super) fn chains_between(&self, from: Cell, to: Cell, is_bonus: bool) -> Vec<Chain> {
        let mut chains = Vec::new();
        self.each_chain(from, Some(to), is_bonus, |path, landing, opponent| {
            if landing == to {
                chains.push(Chain {
                    cells: path.iter().copied().chain([to]).collect(),
                    opponent,
                });
            }
        });
        chains
    }

    /// Visits each outcome of the side to move, or each bonus after the piece on `earner` moved.
    pub(super) fn each_step(&self, earner: Option<Cell>, mut visit: impl FnMut(Step)) {
        for (from, _) in self
            .pieces()
            .filter(|&(cell, token)| token.side() == self.side && Some(cell) != earner)
        {
            let step = |to, opponent| Step {
                from,
                to,
                opponent,
                well_spelled: true,
            };
            if from.is_far_for(self.side) {
                visit(step(None, None));
            }
            if !self.is_frozen(from) {
                from.around(1)
                    .filter(|&to| self.at(to).is_none())
                    .for_each(|to| visit(step(Some(to), None)));
                self.each_chain(from, None, earner.is_some(), |_, to, opponent| {
                    visit(step(Some(to), opponent))
                });
            }
        }
    }

    #[cold]
    pub(super) fn can_move(&self) -> bool {
        let mut found = false;
        self.each_step(None, |_| found = true);
        found
    }

    pub(super) fn play_of(&self, turn: Turn, written: Option<WrittenMove>) -> Play {
        let Some(main) = turn.main else {
            return Play::new(self.side, PlayKind::Pass, SmallVec::new());
        };
        let mut play = self.play_of_step(main, written.map(|written| written.main));
        if let Some(bonus) = turn.bonus {
            play.bonus = Some(
                self.after_step(main)
                    .play_of_step(bonus, written.and_then(|written| written.bonus))
                    .into(),
            );
        }
        play
    }

    pub(super) fn play_of_step(&self, step: Step, leg: Option<Leg>) -> Play {
        let Some(to) = step.to else {
            return Play::new(self.side, PlayKind::Leave, smallvec![step.from.square()]);
        };
        if step.from.reach(to).distance == 1 {
            return Play::new(
                self.side,
                PlayKind::Slide,
                smallvec![step.from.square(), to.square()],
            );
        }
        let cells: SmallVec<[Cell; 16]> = match leg {
            Some(leg) if leg.squares.len() > 2 || step.well_spelled => leg
                .squares
                .iter()
                .filter_map(|&name| Cell::named(name))
                .collect(),
            _ => {
                let mut chains = self.chains_between(step.from, to, false).into_iter();
                chains
                    .find(|chain| chain.opponent == step.opponent)
                    .map(|chain| chain.cells)
                    .unwrap_or_default()
            }
        };
        Play {
            over: cells
                .windows(2)
                .filter_map(|pair| pair[0].reach(pair[1]).over)
                .map(Cell::square)
                .collect(),
            needs_route: true,
            ends_over_opponent: step.opponent.is_some(),
            ..Play::new(
                self.side,
                PlayKind::Jump,
                cells.iter().map(|cell| cell.square()).collect(),
            )
        }
    }
}

/// The mark that belongs before a step's last square.
#[inline(always)]
pub(super) fn last_mark(step: Step) -> Mark {
    let is_jump = step.to.is_some_and(|to| step.from.reach(to).distance != 1);
    select_unpredictable(
        step.opponent.is_some(),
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
