//! Hiding the coming moves, and judging a pupil's guess at the next.

use super::app::App;
use super::cursor::Navigate;
use super::editing::Edited;
use super::keys::Action;
use super::study::Study;
use kifu::games::Played;
use kifu::record::{CommentPlace, Placing};
use kifu::{MovePath, Play};

pub(super) const NOT_WHILE_HIDDEN: &str = "Not while the moves are hidden. H shows them.";

impl Action {
    /// Whether it edits nothing, and shows no move but those that the pupil steps over.
    pub(super) fn suits_guessing(self) -> bool {
        use Action::*;
        matches!(
            self,
            Back | Forward
                | HopBack
                | HopForward
                | Start
                | End
                | LeaveVariation
                | GoToMove
                | Autoplay
                | Slower
                | Faster
                | Flip
                | ScrollUp
                | ScrollDown
                | List
                | PreviousRecord
                | NextRecord
                | EnterMove
                | Hide
                | Save
                | Help
                | Quit
        )
    }
}

/// Whether the text has something like `32-28`, `c3 x e5`, `e2e3` or `e1-off`.
fn names_a_move(text: &str) -> bool {
    let text: String = text.to_lowercase().split_whitespace().collect();
    let is_digit = |letter: char| letter.is_ascii_digit();
    text.match_indices(is_digit).any(|(at, _)| {
        let rest = &text[at + 1..];
        let after_mark = rest.strip_prefix(['-', '–', 'x', '×', ':']);
        let after_file =
            (after_mark.unwrap_or(rest)).strip_prefix(|file| matches!(file, 'a'..='l'));
        after_mark.is_some_and(|end| end.starts_with(is_digit) || end.starts_with("off"))
            || after_file.is_some_and(|rank| rank.starts_with(is_digit))
    })
}

/// Whether two turns differ in nothing but their bonus.
fn starts_alike(one: &Play, other: &Play) -> bool {
    one.path() == other.path() && one.bonus() != other.bonus()
}

impl Study {
    /// The first comment of a problem, unless it names a move.
    pub fn task(&self) -> Option<String> {
        let record = &self.record;
        if *record.start()? == record.game()?.start() && record.main_line().setups().is_empty() {
            return None;
        }
        let comments = CommentPlace::at(record, &MovePath::START).into_iter();
        let mut texts = comments.map(|(_, comment)| comment.words());
        let first = texts.find(|words| !words.is_empty())?;
        (!names_a_move(&first)).then_some(first)
    }

    /// The move that is to be guessed, or why there is none.
    pub fn move_to_guess(&self) -> Result<&Play, &'static str> {
        let turn = self.cursor.upcoming(&self.record);
        turn.ok_or("The record has no next move here.")?
            .play()
            .ok_or("The record's next move is illegal. H shows it.")
    }

    /// Steps forward if the guess is the line's next move. It never changes the record.
    fn guess(&mut self, guess: &Played) -> Edited {
        let only_bonus_differs = starts_alike(self.move_to_guess()?, &guess.play);
        let text = guess.position.spell(&guess.play);
        let next = self.cursor.with_played(self.cursor.played() + 1);
        let verdict = match self.place_of(guess) {
            Some(place) if place == next => {
                self.go(next);
                return Ok(format!("Yes, {text} was played."));
            }
            Some(_) => "is a variation, but wasn't played",
            None if only_bonus_differs => "starts right, but the bonus differs",
            None => "wasn't played",
        };
        Err(format!("{text} {verdict}. Guess again, or step on."))
    }
}

impl App {
    pub fn with_moves_hidden(mut self, is_guessing: bool) -> App {
        self.is_guessing = is_guessing;
        self
    }

    /// Whether the screen leaves out what is to come. After the last move, nothing is.
    pub(super) fn hides_moves(&self) -> bool {
        let length = self.study.record.main_line().moves().len();
        self.is_guessing && (length == 0 || self.study.cursor != MovePath::main_line(length))
    }

    pub(super) fn toggle_guessing(&mut self) {
        self.is_guessing = !self.is_guessing;
        self.study.go(self.study.cursor.clone());
        if self.is_guessing {
            let hint = "The coming moves are hidden. Enter a guess, or step on to see the move.";
            self.status = Ok(hint.to_owned());
        }
    }

    /// Takes a move that was entered: as a guess while the moves are hidden, and else as an edit.
    pub(super) fn enter(&mut self, choice: &Played, placing: Placing) {
        if self.is_guessing {
            self.status = self.study.guess(choice);
        } else {
            self.edit(|study| study.play(choice, placing));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::names_a_move;

    #[test]
    fn a_move_is_told_from_the_other_numbers_of_a_task() {
        for text in ["1.32-28!", "28 x 19", "C3:E5", "e2e3 wins", "e1-off", "1-0"] {
            assert!(names_a_move(text), "{text}");
        }
        for text in [
            "White wins in 5 plies.",
            "No. 12: gain 2 men",
            "Task 3:",
            "No. 4a",
        ] {
            assert!(!names_a_move(text), "{text}");
        }
    }
}
