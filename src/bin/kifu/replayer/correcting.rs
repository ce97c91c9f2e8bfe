//! Putting the moves right: replacing one, putting one in, taking some out, and recording an
//! illegal move that stood. Whatever removes work asks first.

use super::app::{App, Mode};
use super::cursor::Navigate;
use super::dialog::{Answer, Menu};
use super::editing::{NO_MOVE_TO_DELETE, NO_VARIATION};
use super::move_entry::MoveEntry;
use super::study::Study;
use kifu::diagnostic::words::{count, excerpt, printable};
use kifu::record::Placing;
use kifu::{Game, Line, MovePath};

/// What can be removed from the open record, or from its file.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Removal {
    Variation,
    Rest,
    Record,
    /// The moves of the cursor's line from the first index up to the second.
    Moves(usize, usize),
    Setup,
}

fn moves_in(moves: &[kifu::Move]) -> usize {
    let variations = moves.iter().flat_map(kifu::Move::variations);
    moves.len() + variations.map(|line| moves_in(line.moves())).sum::<usize>()
}

impl Study {
    fn line(&self) -> &Line {
        self.cursor.line(&self.record)
    }

    /// Such as `12... 19-23`, for the move after so many of this line.
    fn caption(&self, played: usize) -> Option<String> {
        let place = self.cursor.with_played(played);
        let turn = self.record.move_at(&place)?;
        let number = place.counts(&self.record).0?;
        Some(printable(&format!("{number} {}", excerpt(turn.text()))).into())
    }

    /// The game in which the other side starts, if this blank record may be of that.
    fn with_other_starter(&self, first_move: &str) -> Option<Game> {
        let (record, game) = (&self.record, self.record.game()?);
        let is_blank = record.main_line().moves().is_empty()
            && record.end() == Some(&game.start())
            && record.tag("FEN").is_none()
            && record.winner().is_none();
        let other = game.with_other_starter();
        (is_blank && other.start().play(first_move).is_ok()).then_some(other)
    }
}

impl App {
    pub(super) fn ask_to_remove(&mut self, removal: Removal) {
        let (study, played) = (&self.study, self.study.cursor.played());
        let moves = study.line().moves();
        let question = match removal {
            Removal::Variation if study.cursor.is_main_line() => Err(NO_VARIATION),
            Removal::Variation => Ok(format!(
                "Delete this variation of {}?",
                count(moves_in(moves), "move")
            )),
            Removal::Rest => (study.caption(played).ok_or(NO_MOVE_TO_DELETE)).map(|first| {
                format!(
                    "Delete {}, from {first} on?",
                    count(moves_in(&moves[played - 1..]), "move")
                )
            }),
            _ => Ok("Remove this record from the file?".to_owned()),
        };
        match question {
            Ok(question) => {
                self.mode = Mode::Menu(Menu::yes_or_no(
                    question,
                    Answer::Remove(removal),
                    Answer::Cancel,
                ))
            }
            Err(why) => self.status = Err(why.to_owned()),
        }
    }

    /// The cursor can't stand on an illegal move, so the one that comes next is offered too.
    pub(super) fn ask_what_to_take_out(&mut self) {
        let (study, played) = (&self.study, self.study.cursor.played());
        let [this, next] = [played, played + 1].map(|played| study.caption(played));
        let mut choices = Vec::new();
        if let Some(this) = &this {
            choices.push(('t', this.clone(), Removal::Moves(played - 1, played)));
            let pair = |next| {
                (
                    'b',
                    format!("both {this} and {next}"),
                    Removal::Moves(played - 1, played + 1),
                )
            };
            choices.extend(next.as_ref().map(pair));
        }
        if let Some(next) = next.filter(|_| study.cursor.meets_illegal(&study.record)) {
            choices.push((
                'i',
                format!("the illegal {next}"),
                Removal::Moves(played, played + 1),
            ));
        }
        if !study.line().setups_at(played).is_empty() {
            choices.push(('s', "the set-up".to_owned(), Removal::Setup));
        }
        if choices.is_empty() {
            self.status = Err("Step to the move that is to go.".to_owned());
            return;
        }
        let selected = choices.len();
        let choices = choices
            .into_iter()
            .map(|(key, text, removal)| (key, text, Answer::Remove(removal)));
        let cancel = ('n', "nothing".to_owned(), Answer::Cancel);
        self.mode = Mode::Menu(Menu {
            details: vec!["Its notes go with it. The later moves stay.".to_owned()],
            selected,
            ..Menu::new("Take out which?", choices.chain([cancel]))
        });
    }

    pub(super) fn remove(&mut self, removal: Removal) {
        match removal {
            Removal::Variation => self.edit(Study::delete_variation),
            Removal::Rest => self.edit(Study::delete_rest),
            Removal::Record => self.remove_record(),
            Removal::Moves(from, to) => self.edit(|study| study.take_out(from..to)),
            Removal::Setup => self.edit(Study::take_out_setup),
        }
    }

    /// What a refused move may be instead: the first of a game that the other side starts, or one
    /// that stood.
    fn second_reading(&self, entry: &MoveEntry) -> Option<(String, Answer)> {
        let (study, text) = (&self.study, entry.field.text.trim());
        if let Some(game) = study.with_other_starter(text) {
            let question = format!("Does {} start this game?", game.first_mover());
            return Some((question, Answer::OtherStarts(game)));
        }
        let upcoming = study.cursor.upcoming(&study.record);
        let opens_variation =
            entry.placing == Placing::Next && upcoming.is_some_and(|turn| turn.play().is_some());
        entry
            .position
            .after_illegal(text)
            .filter(|_| !opens_variation)?;
        Some((
            format!("Was {text} played, and did it stand?"),
            Answer::Stood,
        ))
    }

    /// Says why a move is illegal. If it is entered again, this asks whether to record it anyway.
    pub(super) fn refuse(&mut self, mut entry: Box<MoveEntry>, mut why: String) {
        let is_repeated =
            entry.refused.replace(entry.field.text.clone()).as_ref() == Some(&entry.field.text);
        match self.second_reading(&entry).filter(|_| !self.is_guessing) {
            Some((question, yes)) if is_repeated => {
                let mut menu = Menu::yes_or_no(question, yes, Answer::BackToMove);
                if yes == Answer::Stood {
                    menu.details =
                        vec!["It is recorded as a set-up of the position after it.".to_owned()];
                }
                (self.mode, self.held_entry) = (Mode::Menu(menu), Some(entry));
                return;
            }
            Some(_) => why += ". If it was played, press Enter again.",
            None => {}
        }
        (self.status, self.mode) = (Err(why), Mode::Move(entry));
    }

    pub(super) fn let_stand(&mut self) {
        if let Some(entry) = self.held_entry.take() {
            self.edit(|study| study.let_stand(entry.field.text.trim(), entry.placing));
            self.go_on_after(&entry);
        }
    }

    pub(super) fn let_other_side_start(&mut self, game: Game) {
        let Some(first) = self.held_entry.take() else {
            return;
        };
        self.edit(|study| study.set_game(game));
        if self.status.is_ok() {
            let mut entry = Box::new(MoveEntry::new(game.start(), Placing::Next));
            entry.field = first.field;
            let progress = entry.confirm();
            self.advance(entry, progress);
        }
    }

    /// Asks for the next move, if there is one to ask for after `entry`.
    pub(super) fn go_on_after(&mut self, entry: &MoveEntry) {
        if self.status.is_err() {
            return;
        }
        let (cursor, record) = (&self.study.cursor, &self.study.record);
        if entry.placing == Placing::Before && cursor.meets_illegal(record) {
            self.status = Ok("Put in the reply too, or press Esc.".to_owned());
            self.begin_placing(Placing::Before);
        } else if self.is_recording() {
            let end = MovePath::START.end(record);
            if entry.is_correction && cursor.is_main_line() {
                self.study.go(end);
            }
            // The fault that a correction has made is shown first.
            if self.study.fault().is_none() {
                self.begin_move();
            }
        }
        if let Mode::Move(next) = &mut self.mode {
            next.pointer = entry.pointer;
        }
    }
}
