//! Changes to the open record, each of which can be undone.

use super::cursor::Navigate;
use super::study::Study;
use kifu::diagnostic::words::{count, quoted};
use kifu::games::Played;
use kifu::record::{EditError, Entered, Placing, Revision, Symbols};
use kifu::{Comment, Game, Line, MovePath, Record, Score};
use std::ops::Range;

/// What was done, or why it wasn't.
pub(super) type Edited = Result<String, String>;

pub(super) const NO_VARIATION: &str = "This is the main line. D deletes from this move on.";
pub(super) const NO_MOVE_TO_DELETE: &str = "Step to the first move that is to go.";

/// What an entered move has replaced, and how the later moves fare.
fn what_is_kept(record: &Record, entered: &Entered) -> String {
    let later = later_moves(record, &entered.path);
    match &entered.replaced {
        Some(old) => format!("It takes the place of {}. {later}", quoted(old)),
        None => later,
    }
}

fn later_moves(record: &Record, place: &MovePath) -> String {
    let later = &place.line(record).moves()[place.played()..];
    match later.iter().find(|turn| turn.play().is_none()) {
        _ if later.is_empty() => String::new(),
        None => format!(
            "The rest is kept: {}, all legal.",
            count(later.len(), "move")
        ),
        Some(illegal) => format!(
            "The rest is kept, but {} is illegal now.",
            quoted(illegal.text())
        ),
    }
}

impl Study {
    /// `change` returns the place to go to.
    fn edit(
        &mut self,
        done: impl Into<String>,
        change: impl FnOnce(&mut Record, MovePath) -> MovePath,
    ) -> Edited {
        self.try_edit(|record, cursor| Ok((change(record, cursor), done.into())))
    }

    pub fn check_whole(&self) -> Result<(), &'static str> {
        if self.record.is_whole() {
            return Ok(());
        }
        Err(
            "Some of this record's text couldn't be read, so an edit would lose it. Mend it in an editor first.",
        )
    }

    /// Notes the way back from an edit, and goes to `cursor`.
    fn remember(&mut self, earlier: Record, cursor: MovePath) {
        let way_back = Revision::between(earlier, &self.record);
        self.history.push((way_back, self.cursor.clone()));
        self.undone.clear();
        self.record.suggest();
        self.go(cursor);
    }

    /// Takes a new state of the whole record, and stays as near to the cursor as that allows.
    pub fn replace(&mut self, record: Record) {
        let earlier = std::mem::replace(&mut self.record, record);
        let mut cursor = self.cursor.clone();
        while self.record.line_at(&cursor).is_none() {
            cursor = cursor.parent().map_or(MovePath::START, |(parent, _)| {
                parent.with_played(parent.played() + 1)
            });
        }
        let length = cursor.line(&self.record).moves().len();
        self.remember(earlier, cursor.with_played(cursor.played().min(length)));
    }

    /// As `edit`, for a change to the moves or their annotations alone.
    fn edit_moves(
        &mut self,
        done: impl Into<String>,
        change: impl FnOnce(&mut Line, MovePath) -> MovePath,
    ) -> Edited {
        self.edit(done, |record, cursor| {
            record.edit(|main| change(main, cursor))
        })
    }

    pub fn undo(&mut self) -> Edited {
        let earlier = self.history.pop().ok_or("There is nothing to undo.")?;
        let later = self.swap(earlier);
        self.undone.push(later);
        Ok("Undone.".to_owned())
    }

    pub fn redo(&mut self) -> Edited {
        let later = self.undone.pop().ok_or("There is nothing to redo.")?;
        let earlier = self.swap(later);
        self.history.push(earlier);
        Ok("Redone.".to_owned())
    }

    fn swap(&mut self, (revision, cursor): (Revision, MovePath)) -> (Revision, MovePath) {
        let replaced = (revision.restore(&mut self.record), self.cursor.clone());
        self.record.suggest();
        self.go(cursor);
        replaced
    }

    /// As `edit`, for a change that may be refused. `change` also returns what it has done.
    fn try_edit(
        &mut self,
        change: impl FnOnce(&mut Record, MovePath) -> Result<(MovePath, String), EditError>,
    ) -> Edited {
        self.check_whole()?;
        let earlier = self.record.clone();
        let changed = change(&mut self.record, self.cursor.clone());
        let (cursor, done) = changed.map_err(|why| format!("Nothing is changed: {why}."))?;
        self.remember(earlier, cursor);
        Ok(done)
    }

    /// Where a move is entered. One that replaces the last is made in the position before that.
    pub fn place_for(&self, placing: Placing) -> Option<MovePath> {
        let back = usize::from(placing == Placing::Instead);
        Some(
            self.cursor
                .with_played(self.cursor.played().checked_sub(back)?),
        )
    }

    /// Enters a move. If it is to be played next, and the record has it here, it is only followed.
    pub fn play(&mut self, choice: &Played, placing: Placing) -> Edited {
        if let Some(known) = self.place_of(choice).filter(|_| placing == Placing::Next) {
            self.go(known);
            return Ok(String::new());
        }
        let place = self.place_for(placing).unwrap_or_default();
        self.try_edit(|record, cursor| {
            let entered = record.enter(&place, &choice.play, placing)?;
            let done = match entered.path.branches() == cursor.branches() {
                true => what_is_kept(record, &entered),
                false => "A new variation. p promotes it, d deletes it.".to_owned(),
            };
            Ok((entered.path, done))
        })
    }

    pub fn let_stand(&mut self, text: &str, placing: Placing) -> Edited {
        let place = self.place_for(placing).unwrap_or_default();
        self.try_edit(|record, _| {
            let entered = record.let_stand(&place, text, placing)?;
            let done = format!(
                "{text} is recorded as a set-up. {}",
                what_is_kept(record, &entered)
            );
            Ok((entered.path, done))
        })
    }

    /// Takes these moves out of the cursor's line, and keeps the later ones.
    pub fn take_out(&mut self, moves: Range<usize>) -> Edited {
        if !self.cursor.is_main_line()
            && moves.len() == self.cursor.line(&self.record).moves().len()
        {
            return self.delete_variation();
        }
        self.try_edit(|record, cursor| {
            let place = cursor.with_played(moves.start);
            record.take_out(&cursor, moves)?;
            let done = match later_moves(record, &place).as_str() {
                "" => "Taken out. u brings it back.".to_owned(),
                later => format!("Taken out. {later} u brings it back."),
            };
            let outside = place
                .with_played(1)
                .previous()
                .filter(|_| place.played() == 0);
            Ok((outside.unwrap_or(place), done))
        })
    }

    pub fn take_out_setup(&mut self) -> Edited {
        self.try_edit(|record, cursor| {
            record.take_out_setup(&cursor)?;
            let done = format!("The set-up is taken out. {}", later_moves(record, &cursor));
            Ok((cursor, done))
        })
    }

    pub fn set_game(&mut self, game: Game) -> Edited {
        self.edit("", |record, cursor| {
            record.set_game(game);
            cursor
        })
    }

    /// Rewrites one of the comments here, or adds one. Blank text removes it.
    pub fn set_comment(&mut self, index: usize, text: &str) -> Edited {
        let new = Some(Comment::new(text)).filter(|comment| !comment.text().is_empty());
        let old = self.comments().into_iter().nth(index);
        if old.as_ref().map(|(_, old)| old.text()) == new.as_ref().map(Comment::text) {
            return Ok(String::new());
        }
        if let Some((place, _)) = old {
            return self.edit("", |record, cursor| {
                place.rewrite(record, new);
                cursor
            });
        }
        self.edit("", |record, cursor| {
            new.into_iter()
                .for_each(|new| record.add_comment(&cursor, new));
            cursor
        })
    }

    /// Sets the last move's marks from text such as `!? +-`.
    pub fn set_marks(&mut self, text: &str) -> Edited {
        let mut marked = self
            .record
            .move_at(&self.cursor)
            .ok_or("Step to a move first.")?
            .clone();
        Symbols::set_marks(&mut marked, text).map_err(
            |_| "Type marks such as ! ? !? = += =+ +/- -/+ +- -+ ~, with spaces between them.",
        )?;
        self.edit_moves("", |main, cursor| {
            cursor.line_mut(main).moves_mut()[cursor.played() - 1] = marked;
            cursor
        })
    }

    /// With no value, it removes the tag.
    pub fn set_tag(&mut self, name: &str, value: &str) -> Edited {
        let value = value.trim();
        let mut trial = self.record.clone();
        trial.set_tag(name, Some(value).filter(|value| !value.is_empty()));
        let fault = trial.diagnostics().iter().find(|found| found.is_error());
        let loses_its_start = trial.start().is_none() && self.record.start().is_some();
        if loses_its_start && let Some(fault) = fault {
            return Err(fault.message().to_owned());
        }
        self.check_whole()?;
        self.replace(trial);
        let done = if value.is_empty() { "removed" } else { "set" };
        Ok(format!("{name} is {done}."))
    }

    pub fn set_result(&mut self, score: Score) -> Edited {
        self.edit("", |record, cursor| {
            record.set_score(score);
            cursor
        })
    }

    pub fn promote(&mut self) -> Edited {
        let (parent, variation) = self
            .cursor
            .parent()
            .ok_or("This is the main line already.")?;
        let index = parent.played();
        if !self.cursor.line(&self.record).setups().is_empty() {
            return Err("A variation that starts with a set-up can't be promoted.".to_owned());
        }
        self.edit_moves("Promoted.", |main, cursor| {
            parent.line_mut(main).promote(index, variation);
            parent.with_played(index + cursor.played())
        })
    }

    pub fn delete_variation(&mut self) -> Edited {
        let (parent, variation) = self.cursor.parent().ok_or(NO_VARIATION)?;
        let index = parent.played();
        self.edit_moves("The variation is deleted. u brings it back.", |main, _| {
            let turn = &mut parent.line_mut(main).moves_mut()[index];
            let removed = turn.variations_mut().remove(variation);
            turn.comments_mut()
                .extend_from_slice(removed.comments_after());
            parent.with_played(index + 1)
        })
    }

    /// Deletes the last move and all that follows it in its line.
    pub fn delete_rest(&mut self) -> Edited {
        match self.cursor.played() {
            0 => Err(NO_MOVE_TO_DELETE.to_owned()),
            1 if !self.cursor.is_main_line() => self.delete_variation(),
            played => self.edit(
                "Deleted from that move on. u brings it back.",
                |record, cursor| {
                    let was_won = cursor.is_main_line()
                        && record.end().is_some_and(|end| end.winner().is_some());
                    record.edit(|main| cursor.line_mut(main).moves_mut().truncate(played - 1));
                    if was_won {
                        record.set_score(Score::Unfinished);
                    }
                    cursor.with_played(played - 1)
                },
            ),
        }
    }
}
