//! A move that is typed straight in, although its first letter is a key too.
//!
//! The key acts at once, so that stepping doesn't lag. If a digit follows, what it did is taken
//! back. No key that is a file's letter does anything that can't be.

use super::app::{App, Mode};
use super::field::Field;
use super::keys::{self, Action};
use super::move_entry::MoveEntry;
use kifu::{MovePath, Notation};
use ratatui::crossterm::event::KeyCode;

/// A letter that may begin a square's name, and the state before it acted as a key.
pub(super) struct Letter {
    letter: char,
    cursor: MovePath,
    choice: usize,
    edits: usize,
    flipped: bool,
    is_guessing: bool,
}

impl App {
    /// Whether the open record names its squares with letters.
    pub(super) fn has_lettered_squares(&self) -> bool {
        let record = &self.study.record;
        let first = record.main_line().moves().first();
        record
            .game()
            .is_some_and(|game| game.notation() == Notation::Algebraic)
            || first.is_some_and(|turn| turn.text().starts_with(char::is_alphabetic))
    }

    pub(super) fn note_letter(&mut self, letter: char) {
        let study = &self.study;
        let files = study.record.game().map_or(0, |game| game.size().0);
        let is_file = ('a'..)
            .take(files.into())
            .any(|file| file.eq_ignore_ascii_case(&letter));
        self.letter = (is_file && self.has_lettered_squares()).then(|| Letter {
            letter,
            cursor: study.cursor.clone(),
            choice: study.choice,
            edits: study.history.len(),
            flipped: self.flipped,
            is_guessing: self.is_guessing,
        });
    }

    pub(super) fn begin_move_with(&mut self, before: Letter, digit: char) {
        while self.study.history.len() > before.edits && self.status.is_ok() {
            self.edit(|study| study.undo().map(|_| String::new()));
            self.study.undone.pop();
        }
        self.search = None;
        (self.flipped, self.is_guessing) = (before.flipped, before.is_guessing);
        self.study.go(before.cursor);
        self.study.choice = before.choice;
        self.begin_move();
        if let Mode::Move(entry) = &mut self.mode {
            entry.field = Field::new(format!("{}{digit}", before.letter));
            entry.first_key = Some(before.letter);
        }
    }

    /// Opens the comment instead, if what followed its key has turned out to be words, as in
    /// `c2nd try`. False if it may still be a move.
    pub(super) fn turn_into_comment(&mut self, entry: &MoveEntry) -> bool {
        let action = entry
            .first_key
            .and_then(|key| keys::action(KeyCode::Char(key)));
        let text = entry.field.text.get(1..).unwrap_or_default();
        let after_rank = text.trim_start_matches(|sign: char| sign.is_ascii_digit());
        let is_of_move = |sign: char| {
            matches!(
                sign.to_ascii_lowercase(),
                'a'..='l' | 'o' | 'x' | '-' | ':' | ' '
            )
        };
        // Once a second square has begun, it is a move whatever follows.
        let first_other = after_rank.chars().find(|&sign| !is_of_move(sign));
        let is_words =
            first_other.is_some_and(|sign| !sign.is_ascii_digit() && !"–—×".contains(sign));
        let Some(action @ (Action::EditComment | Action::AddComment)) = action.filter(|_| is_words)
        else {
            return false;
        };
        self.act(action);
        if let Mode::Prompt(_, field) = &mut self.mode {
            field.insert(text);
        }
        true
    }
}
