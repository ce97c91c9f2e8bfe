//! Beginning a record: asking for its game, its players and the one rule that they must agree on.

use super::app::{App, Mode};
use super::dialog::{Answer, Menu, Topic};
use super::field::Field;
use super::study::Study;
use kifu::games::open_question;
use kifu::{Game, Record, Side};

/// A record that is yet to begin.
#[derive(Default)]
pub(super) struct NewRecord {
    /// The games that it may be of.
    pub games: Vec<Game>,
    /// A record with a set-up is a problem, which has no players and no date.
    pub fen: Option<String>,
    pub players: Vec<(Side, String)>,
}

impl App {
    /// Goes on to the new record, if one was asked for.
    pub(super) fn ask_for_game(&mut self) {
        match self.new_record.as_ref().map(|new| &new.games[..]) {
            Some(&[only]) => self.ask_for_player(only),
            Some(games) => {
                let choices = games
                    .iter()
                    .map(|&game| (' ', game.title(), Answer::Game(game)));
                self.mode = Mode::Menu(Menu {
                    on_escape: Answer::Quit,
                    ..Menu::new("Which game?", choices)
                });
            }
            None => self.is_done = self.open_file.len() == 0,
        }
    }

    pub(super) fn ask_for_player(&mut self, game: Game) {
        // The board is shown behind the questions.
        self.study = Study::new(self.open_file.len(), Record::new(game));
        let new = self.new_record.get_or_insert_default();
        let sides = [game.first_mover(), game.first_mover().opponent()];
        match sides.get(new.players.len()).filter(|_| new.fen.is_none()) {
            Some(&side) => self.mode = Mode::Prompt(Topic::Player(game, side), Field::default()),
            None => self.ask_about_rule(game),
        }
    }

    pub(super) fn name_player(&mut self, game: Game, side: Side, name: &str) {
        let new = self.new_record.get_or_insert_default();
        new.players.push((side, name.trim().to_owned()));
        self.ask_for_player(game);
    }

    fn ask_about_rule(&mut self, game: Game) {
        let fen = self.new_record.as_ref().and_then(|new| new.fen.as_deref());
        // A set-up that remembers earlier jumps has chosen its rule.
        let start = fen.and_then(|fen| game.position(fen).ok());
        let has_memory = start.is_some_and(|start| !start.memory().is_empty());
        let Some(question) = open_question(game).filter(|_| !has_memory) else {
            return self.begin_record(game);
        };
        let answers = [('y', "Yes"), ('n', "No")]
            .into_iter()
            .zip(question.answers);
        let choices = answers.filter_map(|((key, word), (value, reason))| {
            let game = game.with_rule(question.key, value).ok()?;
            Some((key, format!("{word}: {reason}"), Answer::Begin(game)))
        });
        self.mode = Mode::Menu(Menu {
            on_escape: Answer::Quit,
            ..Menu::new(question.words, choices)
        });
    }

    pub(super) fn begin_record(&mut self, game: Game) {
        let NewRecord { fen, players, .. } = self.new_record.take().unwrap_or_default();
        let today = chrono::Local::now().format("%Y.%m.%d").to_string();
        let mut record = Record::with_usual_tags(game);
        if fen.is_none() {
            record.set_tag("Date", Some(&today));
        }
        for (side, name) in players.iter().filter(|(_, name)| !name.is_empty()) {
            record.set_tag(&side.to_string(), Some(name));
        }
        if let Some(fen) = fen {
            record.set_tag("FEN", Some(fen.trim()));
        }
        self.study = Study::new(self.open_file.len(), record);
        self.edit(|_| Ok("Enter the moves. Ctrl-S saves, and ? lists the keys.".to_owned()));
        self.keep_recording();
    }
}
