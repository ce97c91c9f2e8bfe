//! Entering moves into a record, and taking them out.

use super::{Comment, Line, Move, Record};
use crate::diagnostic::MovePath;
use crate::games::{Play, Position};
use crate::syntax::NESTING_LIMIT;
use std::ops::Range;

/// Where an entered move goes, with respect to a place in the record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placing {
    /// It is played next. It ends the line, replaces an illegal move, or opens a variation.
    Next,
    /// It replaces the move that comes next, and gets its annotations. The later moves stay.
    Instead,
    /// It is put in before the move that comes next.
    Before,
}

/// What entering a move has done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entered {
    /// The place after the move.
    pub path: MovePath,
    /// The text of the move that it has replaced.
    pub replaced: Option<String>,
}

/// Why a record wasn't edited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// See [`Record::is_whole`].
    #[error("some of this record's text couldn't be read, so an edit would lose it")]
    NotWhole,
    /// The record lacks the place, or has no position there.
    #[error("there is no position to move in")]
    NoPosition,
    /// The move can't be made in the position.
    #[error("that move can't be made here")]
    Impossible,
    /// A new variation would be too deep.
    #[error("variations can be nested only {NESTING_LIMIT} deep")]
    TooDeep,
    /// A set-up would have to open a variation.
    #[error("the record has a legal move here already")]
    Taken,
    /// A set-up can have no variations.
    #[error("the move that it replaces has variations, which would be lost")]
    HasVariations,
}

impl Record {
    /// The places after each legal move that the record has at `path`, the line's own first.
    pub fn continuations(&self, path: &MovePath) -> Vec<MovePath> {
        let mut places = Vec::new();
        let next = path.with_played(path.played() + 1);
        let Some(turn) = self.move_at(&next) else {
            return places;
        };
        places.extend(turn.play().map(|_| next));
        for variation in 0..turn.variations().len() {
            let start = path.clone().into_variation(variation).with_played(0);
            places.extend(self.continuations(&start));
        }
        places
    }

    /// The one of [`Record::continuations`] whose move leads to a position.
    pub fn continuation_to(&self, path: &MovePath, position: &Position) -> Option<MovePath> {
        let leads_there =
            |next: &MovePath| self.move_at(next).and_then(Move::position) == Some(position);
        self.continuations(path).into_iter().find(leads_there)
    }

    /// Enters a legal play at a place. A win on the board becomes the result.
    ///
    /// ```
    /// use kifu::{MovePath, record::Placing};
    ///
    /// let mut record: kifu::Record = "[Game \"Bushi\"] 1. d2-d3 e10:e8 *".parse()?;
    /// let play = record.start().unwrap().read_play("e1:e3")?;
    /// record.enter(&MovePath::START, &play, Placing::Instead)?;
    /// assert!(record.to_text().ends_with("1. e1:e3 e10:e8 *\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn enter(
        &mut self,
        path: &MovePath,
        play: &Play,
        placing: Placing,
    ) -> Result<Entered, EditError> {
        let position = self.position_to_edit(path)?;
        position.after(play).or(Err(EditError::Impossible))?;
        let (text, index) = (position.spell(play), path.played());
        let next = path.with_played(index + 1);
        let old = self.move_at(&next);
        if placing == Placing::Next && old.is_some_and(|old| old.play().is_some()) {
            return self.open_variation(path, &text);
        }
        let replaced = old.filter(|_| placing != Placing::Before);
        let replaced = replaced.map(|old| old.text().to_owned());
        self.edit_line(path, |line| match replaced {
            Some(_) => line.moves[index].set_text(&text),
            None => line.moves.insert(index, Move::new(&text)),
        });
        if next == MovePath::main_line(self.main.moves.len()) {
            self.score_win_on_the_board();
        }
        Ok(Entered {
            path: next,
            replaced,
        })
    }

    /// Adds a comment after the move at a place, or before the first move.
    pub fn add_comment(&mut self, path: &MovePath, comment: Comment) {
        self.change(|record| {
            let line = record.line_at_mut(path)?;
            let comments = match path.played().checked_sub(1) {
                Some(last) => line.moves.get_mut(last)?.comments_mut(),
                None => &mut line.comments,
            };
            comments.push(comment);
            Some(())
        });
    }

    /// Takes out these moves of the line that `path` is in, with their comments and variations.
    /// The later moves stay, and so do set-ups.
    pub fn take_out(&mut self, path: &MovePath, moves: Range<usize>) -> Result<(), EditError> {
        let start = path.with_played(moves.start);
        self.require_whole()?;
        self.line_at(path)
            .and_then(|line| line.moves.get(moves.clone()))
            .ok_or(EditError::NoPosition)?;
        self.edit_line(&start, |line| {
            let taken: Vec<Move> = line.moves.drain(moves).collect();
            for turn in taken {
                line.add_setups_of(start.played(), turn);
            }
        });
        Ok(())
    }

    pub(super) fn require_whole(&self) -> Result<(), EditError> {
        self.is_whole().then_some(()).ok_or(EditError::NotWhole)
    }

    pub(super) fn position_to_edit(&self, path: &MovePath) -> Result<Position, EditError> {
        self.require_whole()?;
        self.position_at(path).ok_or(EditError::NoPosition)
    }

    fn open_variation(&mut self, path: &MovePath, text: &str) -> Result<Entered, EditError> {
        if path.branches().len() == NESTING_LIMIT {
            return Err(EditError::TooDeep);
        }
        let variation = self.change(|record| {
            let line = record.line_at_mut(path)?;
            let variations = line.moves[path.played()].variations_mut();
            variations.push(Line::new([Move::new(text)]));
            Some(variations.len() - 1)
        });
        Ok(Entered {
            path: (path.clone()).into_variation(variation.ok_or(EditError::NoPosition)?),
            replaced: None,
        })
    }

    /// Changes a line from `path` on, and brings up to date what depends on its moves.
    pub(super) fn edit_line(&mut self, path: &MovePath, change: impl FnOnce(&mut Line)) {
        let edited_by_hand = self.setups_that_differ_from_their_moves(path);
        self.change(|record| record.line_at_mut(path).map(change));
        self.follow_moves_that_stood(path, &edited_by_hand);
        let is_open = (self.score()).is_none_or(|score| score == crate::Score::Unfinished);
        if is_open && path.is_main_line() {
            self.score_win_on_the_board();
        }
    }

    fn score_win_on_the_board(&mut self) {
        if let Some(end) = self.end()
            && let Some(winner) = end.winner()
        {
            self.set_score(end.game().score_for(winner));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn moves_of(record: &Record) -> String {
        let text = record.to_text();
        text.split_once("\n\n").unwrap().1.trim().replace('\n', " ")
    }

    fn enter(record: &mut Record, played: usize, text: &str, placing: Placing) {
        let path = MovePath::main_line(played);
        let play = record.position_at(&path).unwrap().read_play(text).unwrap();
        record.enter(&path, &play, placing).unwrap();
    }

    #[test]
    fn a_pair_of_moves_is_put_in_and_taken_out_again() {
        let before = "1. e1:e3 e10:e8 2. d2-d3 {Slow.} 2... d9-d8 *";
        let mut record: Record = format!("[Game \"Bushi\"] {before}").parse().unwrap();
        enter(&mut record, 2, "g2-g3", Placing::Before);
        assert!(!record.is_valid());
        enter(&mut record, 3, "g9-g8", Placing::Before);
        assert_eq!(
            moves_of(&record),
            "1. e1:e3 e10:e8 2. g2-g3 g9-g8 3. d2-d3 {Slow.} 3... d9-d8 *"
        );
        assert!(record.diagnostics().is_empty());
        for _ in 0..2 {
            record.take_out(&MovePath::START, 2..3).unwrap();
        }
        assert_eq!(moves_of(&record), before);
    }

    #[test]
    fn a_move_that_stood_follows_a_slip_that_is_mended_before_it() {
        let mut record: Record = "[Game \"Bushi\"] 1. d2-c3 e10:e8 *".parse().unwrap();
        let end = MovePath::main_line(2);
        record.let_stand(&end, "e2-e5", Placing::Next).unwrap();
        enter(&mut record, 2, "d9-d8", Placing::Next);
        enter(&mut record, 0, "d2-d3", Placing::Instead);
        assert_eq!(
            moves_of(&record),
            "1. d2-d3 e10:e8 {e2-e5 was played, and stood.} \
             /FEN \"1MMG1GGMM1/3PPPP3/4G5/10/10/4p5/10/3p6/5pp3/1mmggggmm1 w\"/ 2... d9-d8 *"
        );
    }

    #[test]
    fn a_move_that_was_illegal_only_for_an_earlier_slip_becomes_a_move() {
        let mut record: Record = "[Game \"Bushi\"] 1. d2-c3 e10:e8 *".parse().unwrap();
        let end = MovePath::main_line(2);
        record.let_stand(&end, "e2:c4", Placing::Next).unwrap();
        enter(&mut record, 2, "d9-d8", Placing::Next);
        enter(&mut record, 0, "d2-d3", Placing::Instead);
        assert_eq!(moves_of(&record), "1. d2-d3 e10:e8 2. e2:c4 d9-d8 *");
    }

    #[test]
    fn a_move_that_stood_is_a_fault_once_its_piece_has_gone_elsewhere() {
        let mut record: Record = "[GameType \"20\"] 1. 32-28 20-25 *".parse().unwrap();
        let end = MovePath::main_line(2);
        record.let_stand(&end, "31-22", Placing::Next).unwrap();
        enter(&mut record, 0, "31-26", Placing::Instead);
        assert_eq!(moves_of(&record), "1. 31-26 20-25 2. 31-22 *");
        assert!(!record.is_valid());
    }

    #[test]
    fn a_move_keeps_its_marks_as_a_setup_and_back_again() {
        let text = "[Game \"Bushi\"] 1. d2-c3 e10:e8 2. e2:c4?! $14 {Bold.} *";
        let mut record: Record = text.parse().unwrap();
        let place = MovePath::main_line(2);
        record.let_stand(&place, "e2:c4", Placing::Next).unwrap();
        assert!(moves_of(&record).contains("{e2:c4?! $14 was played, and stood.}"));
        enter(&mut record, 0, "d2-d3", Placing::Instead);
        assert_eq!(
            moves_of(&record),
            "1. d2-d3 e10:e8 2. e2:c4?! $14 {Bold.} *"
        );
    }

    #[test]
    fn only_the_winning_move_itself_overrules_a_result() {
        let tags = "[GameType \"20\"] [FEN \"W:W28:B23\"]";
        let mut record: Record = format!("{tags} 1. 28-23 28x19 1-1").parse().unwrap();
        record.take_out(&MovePath::START, 0..1).unwrap();
        assert_eq!(moves_of(&record), "1. 28x19 *");
        assert_eq!(record.score(), Some(crate::Score::Draw));
        enter(&mut record, 0, "28x19", Placing::Instead);
        assert_eq!(record.winner(), Some(crate::Side::White));
    }

    #[test]
    fn a_setup_that_its_comment_does_not_explain_is_left_alone() {
        let setup = "{32-22 was played, and stood.} /FEN \"B:W22:B1\"/";
        let text = format!("[GameType \"20\"] 1. 31-26 20-25 {setup} 2... 1-6 *");
        let mut record: Record = text.parse().unwrap();
        enter(&mut record, 0, "31-27", Placing::Instead);
        assert!(moves_of(&record).contains(setup));
    }
}
