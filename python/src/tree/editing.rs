//! Edits to the tree. Each is made in full or not at all, and brings in no illegal move.

use super::address::{Address, Shift, ShiftKind};
use super::contents::Contents;
use crate::failure::{Failure, Outcome};
use crate::play::{AnyMove, whole_route};
use kifu::{Code, Comment, Line, Move};
use std::ops::Range;

impl Contents {
    pub fn edit_line<T>(&mut self, at: &Address, edit: impl FnOnce(&mut Line) -> T) -> Outcome<T> {
        let edited = self.tree_mut()?.edit(|main| at.line_mut(main).map(edit));
        edited.ok_or(Failure::Removed)
    }

    pub fn edit_move<T>(&mut self, at: &Address, edit: impl FnOnce(&mut Move) -> T) -> Outcome<T> {
        let tree = self.tree_mut()?;
        let edited = tree.edit(|main| at.written_move_mut(main).map(edit));
        edited.ok_or(Failure::Removed)
    }

    /// Moves that can be played one after another, the first of them at `first`.
    fn legal_run(&self, first: &Address, moves: &[AnyMove]) -> Outcome<Vec<Move>> {
        let tree = self.whole_tree()?;
        let mut position = first.position_before(&tree).ok_or_else(|| {
            Failure::NotPlayable("the position here is unknown, because of an earlier fault".into())
        })?;
        let mut run = Vec::new();
        for wanted in moves {
            let play = wanted.judge(&position)?;
            run.push(Move::new(&whole_route(&position, &play)));
            position = position.after(&play).map_err(Failure::IllegalMove)?;
        }
        Ok(run)
    }

    pub fn append(&mut self, line: &Address, moves: &[AnyMove]) -> Outcome<()> {
        let end = line.child(self.length(line)?);
        let run = self.legal_run(&end, moves)?;
        self.edit_line(line, |line| line.moves_mut().extend(run))
    }

    pub fn insert(&mut self, line: &Address, index: usize, new: AnyMove) -> Outcome<()> {
        let run = self.legal_run(&line.child(index), &[new])?;
        self.edit_line(line, |line| _ = line.moves_mut().splice(index..index, run))?;
        self.shift(line, ShiftKind::MoveInserted(index));
        Ok(())
    }

    pub fn replace(&mut self, at: &Address, new: AnyMove) -> Outcome<()> {
        let run = self.legal_run(at, &[new])?;
        self.edit_move(at, |old| old.set_text(run[0].text()))
    }

    pub fn remove_moves(&mut self, line: &Address, range: Range<usize>) -> Outcome<()> {
        self.edit_line(line, |line| _ = line.moves_mut().drain(range.clone()))?;
        self.shift(line, ShiftKind::MovesRemoved(range));
        self.remove_if_hollow(line)
    }

    pub fn edit_comments(&mut self, line: &Address, edit: impl FnOnce(&mut Line)) -> Outcome<()> {
        self.edit_line(line, edit)?;
        self.remove_if_hollow(line)
    }

    /// The notation has no empty variation.
    fn remove_if_hollow(&mut self, at: &Address) -> Outcome<()> {
        let line = at.line(&self.tree).ok_or(Failure::Removed)?;
        let is_variation = at.parent().is_some();
        let has_notes = !line.comments().is_empty() || !line.setups().is_empty();
        if is_variation && line.moves().is_empty() && !has_notes {
            return self.remove_variation(at);
        }
        Ok(())
    }

    /// Returns the new line's address.
    pub fn add_variation(&mut self, at: &Address, moves: &[AnyMove]) -> Outcome<Address> {
        let line = Line::new(self.legal_run(at, moves)?);
        let count = self.within_limits(|contents| {
            contents.edit_move(at, |replaced| {
                replaced.variations_mut().push(line);
                replaced.variations().len()
            })
        })?;
        Ok(at.child(count - 1))
    }

    pub fn remove_variation(&mut self, at: &Address) -> Outcome<()> {
        let (line, index, variation) = branch_of(at)?;
        self.edit_move(&line.child(index), |replaced| {
            let removed = replaced.variations_mut().remove(variation);
            // What stands after the `)` is said of the move, not of the variation.
            let on_the_move = removed.comments_after();
            replaced.comments_mut().extend_from_slice(on_the_move);
        })?;
        self.shift(&line, ShiftKind::VariationRemoved { index, variation });
        Ok(())
    }

    pub fn promote(&mut self, at: &Address) -> Outcome<()> {
        let (line, index, variation) = branch_of(at)?;
        let replaced = line.child(index).written_move(&self.tree);
        let siblings = replaced.ok_or(Failure::Removed)?.variations().len();
        self.within_limits(|contents| {
            if contents.edit_line(&line, |line| line.promote(index, variation))? {
                return Ok(());
            }
            Err(Failure::input(
                "a variation that is empty or starts with a set-up can't be promoted",
            ))
        })?;
        let kind = ShiftKind::Promoted {
            index,
            variation,
            siblings,
        };
        self.shift(&line, kind);
        Ok(())
    }

    pub fn length(&self, line: &Address) -> Outcome<usize> {
        let line = line.line(&self.tree).ok_or(Failure::Removed)?;
        Ok(line.moves().len())
    }

    fn shift(&mut self, line: &Address, kind: ShiftKind) {
        let line = line.clone();
        self.shifts.push(Shift { line, kind });
    }

    /// Takes an edit back if it fails, or nests variations too deeply to be read again.
    fn within_limits<T>(&mut self, edit: impl FnOnce(&mut Contents) -> Outcome<T>) -> Outcome<T> {
        let limit_of = |tree: &kifu::Record| {
            let mut faults = tree.diagnostics().iter();
            faults.find(|fault| fault.code() == Code::Limit).cloned()
        };
        let before = (self.tree.clone(), self.kept.clone());
        let outcome = edit(self).and_then(|value| match limit_of(&self.tree) {
            Some(limit) if limit_of(&before.0).is_none() => Err(Failure::Refused(limit.into())),
            _ => Ok(value),
        });
        if outcome.is_err() {
            (self.tree, self.kept) = before;
        }
        outcome
    }
}

/// The line that a variation is on, the index of the move that it replaces, and its own index.
fn branch_of(variation: &Address) -> Outcome<(Address, usize, usize)> {
    match variation.0[..] {
        [ref line @ .., index, own] => Ok((Address(line.to_vec()), index, own)),
        _ => Err(Failure::input("this is the main line, not a variation")),
    }
}

/// Comments as an argument.
#[derive(pyo3::FromPyObject)]
pub enum Comments {
    #[pyo3(annotation = "str | None")]
    One(Option<String>),
    #[pyo3(annotation = "Sequence[str]")]
    Several(Vec<String>),
}

impl Comments {
    /// A blank text makes no comment.
    pub fn into_list(self) -> Vec<Comment> {
        let texts = match self {
            Comments::One(text) => Vec::from_iter(text),
            Comments::Several(texts) => texts,
        };
        let said = texts.iter().filter(|text| !text.trim().is_empty());
        said.map(|text| Comment::new(text)).collect()
    }
}

pub fn texts_of<'a>(comments: impl IntoIterator<Item = &'a Comment>) -> Vec<String> {
    let text = |comment: &Comment| comment.text().to_owned();
    comments.into_iter().map(text).collect()
}
