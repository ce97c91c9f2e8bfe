//! An illegal move that stood. PDN records it as a comment, and a set-up of the position after it.

use super::{Comment, EditError, Entered, Line, Move, Placing, Record, Setup};
use crate::diagnostic::MovePath;
use crate::games::Position;
use crate::repair::STOOD;

impl Record {
    /// Enters an illegal move that was played, as a set-up. See [`Position::after_illegal`].
    pub fn let_stand(
        &mut self,
        path: &MovePath,
        text: &str,
        placing: Placing,
    ) -> Result<Entered, EditError> {
        let after = self.position_to_edit(path)?.after_illegal(text);
        let fen = after.ok_or(EditError::Impossible)?.fen_in(self.notation());
        let index = path.played();
        let old = self.move_at(&path.with_played(index + 1));
        let replaced = match old.filter(|_| placing != Placing::Before) {
            Some(old) if placing == Placing::Next && old.play().is_some() => Err(EditError::Taken),
            Some(old) if !old.variations().is_empty() => Err(EditError::HasVariations),
            old => Ok(old.map(|old| old.text().to_owned())),
        }?;
        self.edit_line(path, |line| {
            let mut old = replaced.as_ref().map(|_| line.moves.remove(index));
            let before = line.latest_comments_at(index);
            before.extend(old.iter().flat_map(|old| old.notes().before.clone()));
            let marks = old.as_ref().map(Move::marks).unwrap_or_default();
            before.push(Comment::new(&[text.trim(), &marks, STOOD].concat()));
            let comments = old.as_mut().map(|old| std::mem::take(old.comments_mut()));
            let comments = comments.unwrap_or_default();
            let later = old.map(|old| old.setups().to_vec()).unwrap_or_default();
            let setups = line.setups_at_mut(index);
            setups.push(Setup { fen, comments });
            setups.extend(later);
        });
        Ok(Entered {
            path: path.clone(),
            replaced,
        })
    }

    /// Takes out the last set-up at a place, with the comment that says which move it stands for.
    pub fn take_out_setup(&mut self, path: &MovePath) -> Result<(), EditError> {
        self.require_whole()?;
        let index = path.played();
        let line = self.line_at(path).filter(|line| index <= line.moves.len());
        let last = line.and_then(|line| line.setups_at(index).len().checked_sub(1));
        let last = last.ok_or(EditError::NoPosition)?;
        self.edit_line(path, |line| line.remove_setup(index, last));
        Ok(())
    }

    /// The FENs from `path` on that are not what the moves in their comments lead to.
    pub(super) fn setups_that_differ_from_their_moves(&self, path: &MovePath) -> Vec<String> {
        let differs = |(place, number): (MovePath, usize)| {
            let (before, turn, setup) = self.move_that_stood(&place, number)?;
            let written = before.after_setup(&setup.fen).map(|after| after.fen());
            let played = before.after_illegal(turn.text()).map(|after| after.fen());
            (written != played).then(|| setup.fen.clone())
        };
        self.setups_from(path)
            .into_iter()
            .filter_map(differs)
            .collect()
    }

    /// A set-up holds the whole board, so after an earlier move has changed, it is made anew from
    /// the move that stood. If that move is legal now, or can't be made at all, it takes the
    /// set-up's place, to be judged like any other.
    pub(super) fn follow_moves_that_stood(&mut self, path: &MovePath, kept: &[String]) {
        let (mut setups, mut passed) = (self.setups_from(path), 0);
        while let Some((place, number)) = setups.get(passed).cloned() {
            passed += 1;
            let Some((before, turn, setup)) = self.move_that_stood(&place, number) else {
                continue;
            };
            let (index, old) = (place.played(), setup.fen.clone());
            if kept.contains(&old) {
                continue;
            }
            match before.after_illegal(turn.text()) {
                Some(after)
                    if before.after_setup(&old).map(|old| old.fen()) == Some(after.fen()) => {}
                Some(after) => {
                    let fen = after.fen_in(self.notation());
                    let set = |line: &mut Line| line.setups_at_mut(index)[number].fen = fen;
                    self.change(|record| record.line_at_mut(&place).map(set));
                }
                None => {
                    let play = |line: &mut Line| line.play_setup(index, number, turn);
                    self.change(|record| record.line_at_mut(&place).map(play));
                    (setups, passed) = (self.setups_from(path), passed - 1);
                }
            }
        }
    }

    /// The place of each set-up of a line from `path` on, and its index there.
    fn setups_from(&self, path: &MovePath) -> Vec<(MovePath, usize)> {
        let Some(line) = self.line_at(path) else {
            return Vec::new();
        };
        let at =
            |index| (0..line.setups_at(index).len()).map(move |n| (path.with_played(index), n));
        (path.played()..=line.moves.len()).flat_map(at).collect()
    }

    /// The position before a set-up, and the move that the comment before it names.
    fn move_that_stood(&self, path: &MovePath, number: usize) -> Option<(Position, Move, &Setup)> {
        let (line, index) = (self.line_at(path)?, path.played());
        let setups = line.setups_at(index);
        let comments = match (number.checked_sub(1), self.move_at(path)) {
            (Some(earlier), _) => &setups[earlier].comments,
            (None, Some(turn)) => turn
                .variations()
                .last()
                .map_or(turn.comments(), |last| &last.after),
            (None, None) => &line.comments,
        };
        let named = named_move(comments.last()?)?;
        let first = match (self.move_at(path), path.parent()) {
            (Some(turn), _) => turn.position()?.clone(),
            (None, Some((parent, _))) => self.position_at(&parent)?,
            (None, None) => self.start.clone()?,
        };
        let mut earlier = setups[..number].iter();
        let before = earlier.try_fold(first, |position, setup| position.after_setup(&setup.fen))?;
        Some((before, named, &setups[number]))
    }
}

/// The move in a comment such as `e2-e4? was played, and stood.`, which may have been wrapped.
fn named_move(comment: &Comment) -> Option<Move> {
    let words = crate::diagnostic::words::single_spaced(comment.text());
    let named = words.strip_suffix(STOOD)?;
    let (text, marks) = named.split_at(named.find(['!', '?', '$']).unwrap_or(named.len()));
    let mut turn = Move::new(text.trim_end());
    turn.set_marks(marks).ok()?;
    Some(turn)
}

impl Line {
    /// The set-ups that stand after so many of its moves.
    pub fn setups_at(&self, played: usize) -> &[Setup] {
        match played.checked_sub(1) {
            Some(last) => self.moves.get(last).map_or(&[], Move::setups),
            None => &self.setups,
        }
    }

    fn setups_at_mut(&mut self, played: usize) -> &mut Vec<Setup> {
        match played.checked_sub(1) {
            Some(last) => &mut self.moves[last].notes_mut().setups,
            None => &mut self.setups,
        }
    }

    /// The comments that stand just before one of the set-ups after so many moves.
    fn comments_before_setup(&mut self, played: usize, number: usize) -> &mut Vec<Comment> {
        match (number.checked_sub(1), played.checked_sub(1)) {
            (Some(earlier), _) => &mut self.setups_at_mut(played)[earlier].comments,
            (None, Some(last)) => comments_after_variations(&mut self.moves[last]),
            (None, None) => &mut self.comments,
        }
    }

    /// The comments of whatever comes last before the move after so many.
    pub(super) fn latest_comments_at(&mut self, played: usize) -> &mut Vec<Comment> {
        self.comments_before_setup(played, self.setups_at(played).len())
    }

    /// Keeps the set-ups of a move that is taken out, with the comment that explains the first.
    pub(super) fn add_setups_of(&mut self, played: usize, mut turn: Move) {
        let setups = turn.setups().to_vec();
        let last = comments_after_variations(&mut turn).pop();
        let note = last.filter(|last| !setups.is_empty() && named_move(last).is_some());
        self.latest_comments_at(played).extend(note);
        self.setups_at_mut(played).extend(setups);
    }

    fn remove_setup(&mut self, played: usize, number: usize) {
        let setup = self.setups_at_mut(played).remove(number);
        let comments = self.comments_before_setup(played, number);
        comments.pop_if(|last| named_move(last).is_some());
        comments.extend(setup.comments);
    }

    /// Puts a move in the place of the set-up that stood for it.
    fn play_setup(&mut self, played: usize, number: usize, mut turn: Move) {
        let mut setups = self.setups_at_mut(played).split_off(number);
        self.comments_before_setup(played, number).pop();
        *turn.comments_mut() = setups.remove(0).comments;
        turn.notes_mut().setups = setups;
        self.moves.insert(played, turn);
    }
}

fn comments_after_variations(turn: &mut Move) -> &mut Vec<Comment> {
    let notes = turn.notes_mut();
    match notes.variations.last_mut() {
        Some(last) => &mut last.after,
        None => &mut notes.comments,
    }
}
