//! Settling a conflict over moves, lines or variations.

use super::conflict::{Conflict, PLIES, RIVAL, SHARED, Subject};
use super::settle::{Settled, Unsettled};
use super::three_way::Winner;
use crate::compare::align::variation_like;
use crate::diagnostic::MovePath;
use crate::record::{Line, Move, Record};

/// So many legal plies after the other side's moves show that the game goes on from there too.
const PLIES_THAT_PROVE_A_CORRECTION: usize = 4;

impl Conflict {
    pub(super) fn settle_moves(
        &self,
        record: &mut Record,
        side: Winner,
    ) -> Result<Settled, Unsettled> {
        match self.subject() {
            Subject::RemovedVariation(Some(keeper))
            | Subject::RemovedLine(Some(keeper))
            | Subject::RemovedMoves(keeper)
                if keeper == side =>
            {
                self.unmark(record)
            }
            Subject::RemovedVariation(Some(_)) => remove_variation(record, self.path())?,
            Subject::RemovedLine(Some(_)) => {
                let rival = self.rival(record)?;
                self.take_rival(record, rival, usize::MAX)?;
            }
            Subject::RemovedMoves(_) => self.remove_moves(record)?,
            Subject::AnnotatedMoves(remover) if !self.has_rival(record) => {
                if side == remover {
                    self.remove_moves(record)?;
                } else {
                    self.unmark(record);
                }
            }
            Subject::Moves(leader) | Subject::AnnotatedMoves(leader) => {
                return if leader == side {
                    self.keep_marked_move(record)
                } else {
                    self.leave_marked_move(record)
                };
            }
            _ => return Err(Unsettled::SidesUnknown),
        }
        Ok(Settled::Done)
    }

    fn plies(&self) -> Option<usize> {
        self.numbers(PLIES).first().copied()
    }

    /// Whether the sides have both lines, and differ only in which is the main one.
    fn is_about_order(&self) -> bool {
        self.detail(RIVAL).is_some() && self.plies().is_none()
    }

    /// The line of the marked move, and its index there.
    fn marked_move<'a>(&self, record: &'a mut Record) -> Result<(&'a mut Line, usize), Unsettled> {
        let index = self.path().played().checked_sub(1);
        (self.place.line_mut(record).zip(index)).ok_or(Unsettled::Outdated)
    }

    /// Whether the annotated moves are a variation, as they are unless the other side has none.
    fn has_rival(&self, record: &Record) -> bool {
        if self.plies().is_some() {
            return self.detail(RIVAL).is_some();
        }
        let turn = record.move_at(self.path());
        turn.and_then(|turn| turn.variations().last())
            .is_some_and(|line| line.moves.iter().any(|turn| !turn.notes().is_empty()))
    }

    /// Which variation has the other side's moves. A mark that names none means the last.
    fn rival(&self, record: &Record) -> Result<usize, Unsettled> {
        let turn = record.move_at(self.path()).ok_or(Unsettled::Outdated)?;
        let variations = turn.variations();
        let found = match self.detail(RIVAL) {
            Some(text) => variations
                .iter()
                .rposition(|line| line.moves.first().map(Move::text) == Some(text))
                .or_else(|| variation_like(turn, &[Move::new(text)], record.game)),
            None => variations.len().checked_sub(1),
        };
        let is_playable = |line: &Line| !line.moves.is_empty() && line.setups.is_empty();
        found
            .filter(|&index| is_playable(&variations[index]))
            .ok_or(Unsettled::Outdated)
    }

    fn keep_marked_move(&self, record: &mut Record) -> Result<Settled, Unsettled> {
        let rival = self.rival(record);
        self.unmark(record);
        if let Ok(rival) = rival
            && !self.is_about_order()
        {
            let (line, index) = self.marked_move(record)?;
            take_variation(&mut line.moves[index], rival);
        }
        Ok(Settled::Done)
    }

    fn leave_marked_move(&self, record: &mut Record) -> Result<Settled, Unsettled> {
        let rival = self.rival(record)?;
        let settled = if self.is_about_order() {
            Settled::Done
        } else if let Some(plies) = self.plies().or_else(|| self.reach(record, rival)) {
            self.take_rival(record, rival, plies)?;
            return Ok(Settled::Done);
        } else {
            Settled::OtherLineKept
        };
        self.unmark(record);
        let (line, index) = self.marked_move(record)?;
        line.promote(index, rival);
        Ok(settled)
    }

    /// How many plies the rival stands for, where the mark doesn't say but the moves show it.
    fn reach(&self, record: &Record, rival: usize) -> Option<usize> {
        let index = self.path().played().checked_sub(1)?;
        let own = &record.line_at(self.path())?.moves[index..];
        let others = &own[0].variations()[rival].moves;
        let end = others.last()?.position();
        let meets = |turn: &Move| end.is_some() && turn.position() == end;
        if let Some(last) = own.iter().position(meets) {
            return Some(last + 1);
        }
        if own.len() <= others.len() {
            return Some(own.len());
        }
        let mut trial = record.clone();
        self.take_rival(&mut trial, rival, others.len()).ok()?;
        trial.recheck();
        let is_legal = trial.line_at(self.path())?.moves.last()?.play().is_some();
        let is_proven = own.len() - others.len() >= PLIES_THAT_PROVE_A_CORRECTION;
        (is_legal && is_proven).then_some(others.len())
    }

    /// Puts a variation in the place of so many plies, from the marked move on.
    fn take_rival(&self, record: &mut Record, rival: usize, plies: usize) -> Result<(), Unsettled> {
        self.unmark(record);
        let (line, index) = self.marked_move(record)?;
        let end = index.saturating_add(plies.max(1)).min(line.moves.len());
        let rest = line.moves.split_off(end);
        line.promote(index, rival);
        let dropped = take_variation(&mut line.moves[index], rival).moves;
        let taken = &mut line.moves[index..];
        let shared = self.numbers(SHARED);
        for (at, turn) in dropped.iter().enumerate() {
            let same = taken.iter().position(|other| other.text == turn.text);
            let is_twin = taken.get(at).is_some_and(|other| other.text == turn.text);
            if shared.contains(&(at + 1)) || is_twin && !rest.is_empty() {
                let heir = if is_twin { at } else { same.unwrap_or(at) };
                inherit(&mut taken[heir.min(taken.len() - 1)], turn);
            }
        }
        line.moves.extend(rest);
        Ok(())
    }

    fn remove_moves(&self, record: &mut Record) -> Result<(), Unsettled> {
        let (line, index) = self.marked_move(record)?;
        let end = index.saturating_add(self.plies().unwrap_or(usize::MAX).max(1));
        line.moves.drain(index..end.min(line.moves.len()));
        if line.is_hollow() && !self.path().is_main_line() {
            remove_variation(record, self.path())?;
        }
        Ok(())
    }
}

/// Gives a move the annotations of the one that it replaces.
fn inherit(heir: &mut Move, dropped: &Move) {
    let (notes, old) = (heir.notes_mut(), dropped.notes());
    let comments = old.before.iter().chain(&old.comments);
    let new: Vec<_> = comments
        .filter(|old| !notes.comments.contains(old))
        .collect();
    notes.comments.splice(0..0, new.into_iter().cloned());
    notes.variations.extend_from_slice(&old.variations);
    if notes.nags.is_empty() && heir.text == dropped.text {
        heir.nags_mut().clone_from(&old.nags);
    }
}

/// Takes a variation off a move, which keeps the comments after it.
fn take_variation(turn: &mut Move, variation: usize) -> Line {
    let mut line = turn.variations_mut().remove(variation);
    turn.comments_mut().append(&mut line.after);
    line
}

fn remove_variation(record: &mut Record, path: &MovePath) -> Result<(), Unsettled> {
    let (parent, variation) = path.parent().ok_or(Unsettled::Outdated)?;
    let line = record.line_at_mut(&parent).ok_or(Unsettled::Outdated)?;
    take_variation(&mut line.moves[parent.played()], variation);
    Ok(())
}
