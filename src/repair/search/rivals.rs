//! The explanations under which every move was written down as it was played: a slip in the
//! set-up, or illegal moves that the players let stand.

use super::{LineMove, Repair, Search};
use crate::diagnostic::Code;
use crate::games::{Conventions, Engine, Game, LostPieces, Position};
use crate::repair::move_text::MoveText;
use crate::repair::setup::{self, MendedFen, WrittenFen};
use crate::repair::slip::{self, Cost};
use std::rc::Rc;

pub(in crate::repair) enum Rival {
    Setup {
        fen: MendedFen,
        /// Where the line starts, then.
        start: Position,
    },
    /// The index of each move that stood, and the position after it.
    Stood(Vec<(usize, Position)>),
}

/// The set-up from which a line descends.
pub(in crate::repair) struct StartingSetup<E> {
    pub position: E,
    pub fen: String,
    /// The moves from there to the line's start, if the line is a variation.
    pub lead: Vec<MoveText>,
    /// The set-up's own line, if that is another. It must not get worse.
    pub own_line: Vec<MoveText>,
}

fn as_line(turns: &[MoveText]) -> Vec<LineMove<'_>> {
    turns.iter().map(|turn| (turn, None)).collect()
}

/// The cost of a move that stood in spite of a fault. `is_again` says that another has before it.
fn cost_of_standing(fault: Code, game: Game, is_again: bool) -> Cost {
    let has_captures = Conventions::of(game).lost_pieces == LostPieces::Captured;
    match fault {
        _ if has_captures && is_again => slip::MISSED_AGAIN,
        Code::UnfinishedCapture => slip::CAPTURE_CUT_SHORT,
        _ if has_captures => slip::MISSED_CAPTURE,
        Code::JumpEmpty | Code::Unreachable | Code::CannotPass => slip::OUT_OF_REACH,
        _ => slip::RULE_OVERLOOKED,
    }
}

impl<E: Engine> Search<'_, E> {
    /// Adds each slip in the set-up that makes the line legal to its end.
    pub(super) fn setup_slips(&self, found: &mut Vec<Repair>) {
        let Some(starting_setup) = &self.starting_setup else {
            return;
        };
        let unrepaired = Repair::default();
        let (lead, own_line) = (
            as_line(&starting_setup.lead),
            as_line(&starting_setup.own_line),
        );
        let whole_line = [lead.as_slice(), &self.turns(&unrepaired)].concat();
        let own_remaining = self.remaining(starting_setup.position.clone(), &own_line, 0);
        let fits = |meant: &E| {
            !self.is_spent()
                && self.remaining(meant.clone(), &whole_line, 0) == 0
                && self.remaining(meant.clone(), &own_line, 0) <= own_remaining
        };
        let written = WrittenFen::new(&starting_setup.fen, self.start.game(), self.notation);
        let mut fitting: Vec<(E, MendedFen)> = Vec::new();
        setup::candidates(&starting_setup.position, self.notation, |slip, meant| {
            if fits(&meant)
                && let Some(fen) = written.undo(slip, &meant.clone().into())
            {
                fitting.push((meant, fen));
            }
        });
        written.retypings(|text, cost, position| {
            if let Some(meant) = E::from_position(position)
                && fits(&meant)
                && let Some(fen) = written.retyped(text, cost)
            {
                match fitting.iter_mut().find(|(known, _)| *known == meant) {
                    Some((_, known)) if fen.cost < known.cost => *known = fen,
                    Some(_) => {}
                    None => fitting.push((meant, fen)),
                }
            }
        });
        for (meant, fen) in fitting {
            let start = self.play(meant, &lead, &whole_line, |_, _, _| {}).into();
            found.push(Repair {
                cost: fen.cost,
                rival: Some(Rc::new(Rival::Setup { fen, start })),
                ..Repair::default()
            });
        }
    }

    /// The line as it is written, if all its illegal moves may have stood.
    pub(super) fn moves_that_stood(&self) -> Option<Repair> {
        let unrepaired = Repair::default();
        let turns = self.turns(&unrepaired);
        let (mut position, mut stood, mut cost) = (self.start.clone(), Vec::new(), 0);
        for (at, (turn, _)) in turns.iter().enumerate() {
            self.spend(1);
            if let Some(legal) = self.meaning(&position, turn, &turns[at + 1..]) {
                position.apply(legal);
                continue;
            }
            if stood.len() == super::MOST_SLIPS {
                return None;
            }
            let written = turn.written()?;
            let played = position.resolve_as_played(written)?;
            let code = position.why_not(written).code;
            cost += cost_of_standing(code, position.game(), !stood.is_empty());
            position.apply(played);
            stood.push((at, position.clone().into()));
        }
        if stood.is_empty() {
            return None;
        }
        Some(Repair {
            rival: Some(Rc::new(Rival::Stood(stood))),
            cost,
            ..Repair::default()
        })
    }

    /// The position in which the line starts under a repair.
    pub(super) fn start_under(&self, repair: &Repair) -> E {
        let changed = match repair.rival.as_deref() {
            Some(Rival::Setup { start, .. }) => E::from_position(start.clone()),
            _ => None,
        };
        changed.unwrap_or_else(|| self.start.clone())
    }
}
