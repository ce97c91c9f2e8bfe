//! Settling a conflict over moves, lines or variations.

use super::mark::{self, PLIES, RIVAL, SHARED};
use super::settle::{Settled, Unsettled};
use super::three_way::Winner;
use super::{Conflict, ConflictKind};
use crate::compare::align::variation_like;
use crate::diagnostic::MovePath;
use crate::record::{Line, Move, Record};

impl Conflict {
    pub(super) fn settle_moves(
        &self,
        record: &mut Record,
        side: Winner,
    ) -> Result<Settled, Unsettled> {
        match self.kind() {
            ConflictKind::Moves => self.choose_moves(record, side == Winner::Ours)?,
            ConflictKind::MainLine if side == Winner::Ours => self.unmark(record),
            ConflictKind::MainLine => {
                let rival = self.rival(record)?;
                self.unmark(record);
                let (line, index) = self.marked_move(record)?;
                line.promote(index, rival);
            }
            ConflictKind::AnnotatedMoves if self.value::<String>(RIVAL).is_some() => {
                self.choose_moves(record, self.is_changed_by(side)?)?;
            }
            // The side that promoted the line also dropped the old one.
            ConflictKind::RemovedLine if self.plies().is_ok() => {
                self.choose_moves(record, self.is_changed_by(side)?)?;
            }
            // With no rival, the change was to remove the marked moves.
            ConflictKind::AnnotatedMoves if self.is_changed_by(side)? => {
                self.remove_moves(record)?
            }
            ConflictKind::AnnotatedMoves => self.unmark(record),
            ConflictKind::RemovedVariation
            | ConflictKind::RemovedLine
            | ConflictKind::RemovedMoves
                if self.is_changed_by(side)? =>
            {
                self.unmark(record)
            }
            ConflictKind::RemovedVariation => remove_variation(record, self.path())?,
            ConflictKind::RemovedLine => self.take_rival(record, usize::MAX)?,
            ConflictKind::RemovedMoves => self.remove_moves(record)?,
            _ => return Err(Unsettled::SidesUnknown),
        }
        Ok(Settled::Done)
    }

    fn plies(&self) -> Result<usize, Unsettled> {
        self.value(PLIES).ok_or(Unsettled::SidesUnknown)
    }

    /// The line of the marked move, and its index there.
    fn marked_move<'a>(&self, record: &'a mut Record) -> Result<(&'a mut Line, usize), Unsettled> {
        let index = self.path().played().checked_sub(1);
        (self.place.line_mut(record).zip(index)).ok_or(Unsettled::Outdated)
    }

    /// Which variation has the other side's moves.
    fn rival(&self, record: &Record) -> Result<usize, Unsettled> {
        let text: String = self.value(RIVAL).ok_or(Unsettled::SidesUnknown)?;
        let turn = record.move_at(self.path()).ok_or(Unsettled::Outdated)?;
        let variations = turn.variations();
        let found = variations
            .iter()
            .rposition(|line| line.moves.first().map(Move::text) == Some(&text))
            .or_else(|| variation_like(turn, &[Move::new(&text)], record.game));
        let is_playable = |line: &Line| !line.moves.is_empty() && line.setups.is_empty();
        found
            .filter(|&index| is_playable(&variations[index]))
            .ok_or(Unsettled::Outdated)
    }

    /// Keeps either the marked moves or their rival, and drops the other.
    fn choose_moves(&self, record: &mut Record, keeps_marked: bool) -> Result<(), Unsettled> {
        if !keeps_marked {
            return self.take_rival(record, self.plies()?);
        }
        let rival = self.rival(record);
        self.unmark(record);
        if let Ok(rival) = rival {
            let (line, index) = self.marked_move(record)?;
            take_variation(&mut line.moves[index], rival);
        }
        Ok(())
    }

    /// Puts the rival in the place of so many plies, from the marked move on.
    fn take_rival(&self, record: &mut Record, plies: usize) -> Result<(), Unsettled> {
        let rival = self.rival(record)?;
        self.unmark(record);
        let (line, index) = self.marked_move(record)?;
        let end = index.saturating_add(plies.max(1)).min(line.moves.len());
        let rest = line.moves.split_off(end);
        line.promote(index, rival);
        let dropped = take_variation(&mut line.moves[index], rival).moves;
        let taken = &mut line.moves[index..];
        let shared = mark::values(&self.mark, SHARED).unwrap_or_default();
        for (at, turn) in dropped.iter().enumerate() {
            let same = taken.iter().position(|other| other.text == turn.text);
            let is_twin = taken.get(at).is_some_and(|other| other.text == turn.text);
            if shared.contains(&(at + 1).to_string()) || is_twin && !rest.is_empty() {
                let heir = if is_twin { at } else { same.unwrap_or(at) };
                inherit(&mut taken[heir.min(taken.len() - 1)], turn);
            }
        }
        line.moves.extend(rest);
        Ok(())
    }

    fn remove_moves(&self, record: &mut Record) -> Result<(), Unsettled> {
        let (line, index) = self.marked_move(record)?;
        let end = index.saturating_add(self.plies()?.max(1));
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
