//! The archive beside the game: what was played in the position that is shown.

use super::app::{App, Mode};
use kifu::games::Played;
use kifu::record::Placing;
use kifu::{OpeningTree, Position, Results};

pub(super) struct Book {
    pub tree: OpeningTree,
    /// The move that was chosen, and the key of the position in which that was.
    choice: (usize, u64),
}

impl Book {
    /// The index of the move that `w` plays.
    pub fn choice(&self, position: &Position) -> usize {
        let (index, key) = self.choice;
        if key == position.key() { index } else { 0 }
    }

    /// Each move's text and how its games ended, the commonest first.
    pub fn moves(&self, position: &Position) -> Vec<(String, Results)> {
        let branches = self.tree.moves(position).into_iter();
        branches
            .map(|branch| (position.spell(branch.play()), branch.results()))
            .collect()
    }
}

impl App {
    pub fn with_book(mut self, tree: Option<OpeningTree>) -> App {
        self.book = tree.map(|tree| Book {
            tree,
            choice: (0, 0),
        });
        self
    }

    /// The position that is shown, if the book has a move in it.
    fn position_in_book(&mut self) -> Result<(&mut Book, Position), String> {
        let book = self.book.as_mut();
        let book = book.ok_or("There is no book. `--book PATH` opens one.")?;
        match self.study.record.position_at(&self.study.cursor) {
            Some(position) if !book.tree.moves(&position).is_empty() => Ok((book, position)),
            _ => Err("The book has no move here.".to_owned()),
        }
    }

    pub(super) fn choose_in_book(&mut self) {
        self.status = self.position_in_book().map(|(book, position)| {
            let next = (book.choice(&position) + 1) % book.tree.moves(&position).len();
            book.choice = (next, position.key());
            String::new()
        });
    }

    /// Plays the book's move with this index, or else the one that is chosen.
    pub(super) fn follow_book(&mut self, index: Option<usize>) {
        let played = self.position_in_book().and_then(|(book, position)| {
            let index = index.unwrap_or(book.choice(&position));
            let branch =
                *(book.tree.moves(&position).get(index)).ok_or("The book has no such move.")?;
            let play = branch.play().clone();
            // The book's game may have had other rule options, or another memory of jumps.
            let position = position.after(&play).map_err(|fault| {
                format!("The book's move is illegal here: {}.", fault.message())
            })?;
            Ok(Played { play, position })
        });
        self.mode = Mode::Board;
        self.edit(|study| study.play(&played?, Placing::Next));
    }
}
