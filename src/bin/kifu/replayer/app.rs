//! The replayer's state, and what each action and answer does to it.

use super::book::Book;
use super::correcting::Removal;
use super::cursor::Navigate;
use super::dialog::{Answer, Menu, Then, Topic};
use super::editing::Edited;
use super::field::Field;
use super::guessing::NOT_WHILE_HIDDEN;
use super::journal::Journal;
use super::keys::Action;
use super::list::List;
use super::move_entry::MoveEntry;
use super::new_record::NewRecord;
use super::open_file::{OpenFile, name_is_taken};
use super::setup::Editor;
use super::solving::Search;
use super::study::Study;
use super::typed_move::Letter;
use super::view::Targets;
use kifu::record::Placing;
use kifu::render::{Look, state_of_play};
use kifu::{Game, MoveNumber, MovePath, Record, SaveError, Score};
use std::path::Path;
use std::time::{Duration, Instant};

pub(crate) struct App {
    pub(super) open_file: OpenFile,
    pub(super) study: Study,
    pub(super) mode: Mode,
    pub(super) look: Look,
    pub(super) flipped: bool,
    /// The coming moves are hidden, and a move that is entered is a guess.
    pub(super) is_guessing: bool,
    /// What the last key did, or why it didn't.
    pub(super) status: Edited,
    /// How far the comment is scrolled.
    pub(super) scroll: u16,
    /// When autoplay last stepped.
    pub(super) autoplay: Option<Instant>,
    pace: Duration,
    /// The record that is being recorded, and its length when its result was last asked for.
    recording: Option<(usize, Option<usize>)>,
    pub(super) new_record: Option<NewRecord>,
    pub(super) journal: Journal,
    /// The last key, if a digit would make it the start of a move.
    pub(super) letter: Option<Letter>,
    /// The move that is being entered, while a question or the help covers it.
    pub(super) held_entry: Option<Box<MoveEntry>>,
    pub(super) book: Option<Book>,
    pub(super) search: Option<Search>,
    /// What the last picture has to click on.
    pub(super) targets: Targets,
    pub(super) is_done: bool,
}

pub(super) enum Mode {
    Board,
    Help,
    List(List),
    Prompt(Topic, Field),
    Move(Box<MoveEntry>),
    Menu(Menu),
    Setup(Box<Editor>),
    /// The list, and the name of the file to save its records in, as far as it has been typed.
    SaveList(List, Field),
}

impl App {
    fn new(open_file: OpenFile, journal: Journal, study: Study, look: Look) -> App {
        App {
            open_file,
            study,
            mode: Mode::Board,
            look,
            flipped: false,
            is_guessing: false,
            status: Ok(String::new()),
            scroll: 0,
            autoplay: None,
            pace: Duration::from_millis(800),
            recording: None,
            new_record: None,
            journal,
            letter: None,
            held_entry: None,
            book: None,
            search: None,
            targets: Targets::default(),
            is_done: false,
        }
    }

    /// Opens a record at a ply. `None` if its main line is shorter.
    pub fn open(
        open_file: OpenFile,
        journal: Journal,
        index: usize,
        ply: Option<usize>,
        look: Look,
    ) -> Option<App> {
        let mut study = Study::new(index, open_file.record(index));
        if let Some(ply) = ply {
            if ply > study.record.main_line().moves().len() {
                return None;
            }
            study.go(MovePath::main_line(ply));
        }
        Some(App::new(open_file, journal, study, look))
    }

    /// Opens no record, for a file that has none but what the journal holds.
    pub fn blank(open_file: OpenFile, journal: Journal, look: Look) -> App {
        let study = Study::new(open_file.len(), Record::default());
        App::new(open_file, journal, study, look)
    }

    /// Starts a new record of one of these games, after its questions.
    pub fn with_new_record(mut self, games: Vec<Game>, fen: Option<&str>) -> App {
        self.new_record = Some(NewRecord {
            games,
            fen: fen.map(str::to_owned),
            players: Vec::new(),
        });
        self
    }

    /// Whether the picture has changed.
    pub(super) fn tick(&mut self) -> bool {
        let is_due = self
            .autoplay
            .is_some_and(|last| last.elapsed() >= self.pace);
        if is_due {
            self.autoplay = self.study.forward().then(Instant::now);
        }
        self.follow_search() || is_due
    }

    pub(super) fn is_recording(&self) -> bool {
        self.recording
            .is_some_and(|(index, _)| index == self.study.index)
    }

    pub(super) fn edit(&mut self, change: impl FnOnce(&mut Study) -> Edited) {
        if self.is_removed() {
            self.status = Err("This record is removed. u brings it back.".to_owned());
            return;
        }
        self.status = change(&mut self.study);
        if self.status.is_ok() {
            self.open_file.put(self.study.index, &self.study.record);
        }
    }

    pub(super) fn switch_to(&mut self, index: usize) {
        if index < self.open_file.len() && index != self.study.index {
            self.study = Study::new(index, self.open_file.record(index));
        }
    }

    pub(super) fn act(&mut self, action: Action) {
        let study = &mut self.study;
        let was_playing = self.autoplay.take();
        match action {
            _ if self.is_guessing && !action.suits_guessing() => {
                self.status = Err(NOT_WHILE_HIDDEN.to_owned())
            }
            Action::Forward | Action::HopForward | Action::Autoplay
                if self.is_guessing
                    && let Err(why) = study.move_to_guess() =>
            {
                self.status = Err(why.to_owned())
            }
            // The move that the variation replaces is still to be guessed.
            Action::LeaveVariation if self.is_guessing => {
                if let Some((parent, _)) = study.cursor.parent() {
                    let replaced = parent.with_played(parent.played() + 1);
                    study.go(replaced.previous().unwrap_or_default());
                }
            }
            Action::Back => study.back(),
            Action::Forward => _ = study.forward(),
            Action::HopBack => study.hop_back(),
            Action::HopForward => study.hop_forward(),
            Action::Start => study.go(MovePath::START),
            Action::End => study.go(study.cursor.end(&study.record)),
            Action::ChoosePrevious => study.choose(-1),
            Action::ChooseNext => study.choose(1),
            Action::LeaveVariation => study.leave_variation(),
            Action::GoToMove => self.mode = Mode::Prompt(Topic::MoveNumber, Field::default()),
            Action::Autoplay => {
                self.autoplay = (was_playing.is_none() && study.forward()).then(Instant::now)
            }
            Action::Slower | Action::Faster => {
                let pace = if action == Action::Slower {
                    self.pace * 2
                } else {
                    self.pace / 2
                };
                (self.pace, self.autoplay) = (
                    pace.clamp(Duration::from_millis(100), Duration::from_millis(6400)),
                    was_playing,
                );
                self.status = Ok(format!(
                    "Autoplay takes {:.1} s a ply.",
                    self.pace.as_secs_f32()
                ));
            }
            Action::Flip => (self.flipped, self.autoplay) = (!self.flipped, was_playing),
            Action::Hide => self.toggle_guessing(),
            Action::ScrollUp => self.scroll = self.scroll.saturating_sub(3),
            Action::ScrollDown => self.scroll = self.scroll.saturating_add(3),
            Action::List => {
                self.mode = Mode::List(List {
                    filter: Field::default(),
                    matching: self.open_file.matching(""),
                    selected: study.index,
                })
            }
            Action::PreviousRecord => self.switch_to(self.study.index.saturating_sub(1)),
            Action::NextRecord => self.switch_to(self.study.index + 1),
            Action::FollowBook => self.follow_book(None),
            Action::ChooseInBook => self.choose_in_book(),
            Action::SetUp => self.begin_setup(),
            Action::SetUpEmpty => self.begin_setup_on_empty_board(),
            Action::EnterMove => self.begin_move(),
            Action::ReplaceMove => self.begin_placing(Placing::Instead),
            Action::PutInMove => self.begin_placing(Placing::Before),
            Action::TakeOutMove => self.ask_what_to_take_out(),
            Action::Solve => self.begin_search(),
            Action::EditComment => self.choose_comment(),
            Action::AddComment => self.ask_for_comment(usize::MAX),
            Action::EditMarks => self.ask_for_marks(),
            Action::EditTag => self.mode = Mode::Prompt(Topic::Tag(0), Field::default()),
            Action::EditResult => {
                if let Some(game) = study.record.game() {
                    self.mode = Mode::Menu(Menu::result(game, None));
                }
            }
            Action::Promote => self.edit(Study::promote),
            Action::DeleteVariation => self.ask_to_remove(Removal::Variation),
            Action::DeleteRest => self.ask_to_remove(Removal::Rest),
            Action::NextConflict => self.next_conflict(),
            Action::Settle(take) => self.settle(take),
            Action::NextFault => self.next_fault(),
            Action::Repair => self.offer_repairs(),
            Action::RemoveRecord => self.ask_to_remove(Removal::Record),
            Action::Undo => self.undo(),
            Action::Redo => self.edit(Study::redo),
            Action::Save => self.answer(Answer::Save(Then::Stay)),
            Action::Help => self.mode = Mode::Help,
            Action::Quit if self.open_file.has_unsaved_work() => {
                self.mode = Mode::Menu(Menu::unsaved())
            }
            Action::Quit => self.is_done = true,
        }
        // A choice that can't be seen would lead into a variation by surprise.
        if self.is_guessing && self.study.hops == 0 {
            self.study.choice = 0;
        }
    }

    pub(super) fn begin_move(&mut self) {
        self.begin_placing(Placing::Next);
    }

    pub(super) fn begin_placing(&mut self, placing: Placing) {
        self.study.hops = 0;
        self.mode = Mode::Board;
        let Some(place) = self.study.place_for(placing) else {
            self.status = Err("Step to the move that is to be replaced.".to_owned());
            return;
        };
        let record = &self.study.record;
        match record.position_at(&place) {
            Some(position) if position.winner().is_none() => {
                let mut entry = MoveEntry::new(position, placing);
                entry.is_correction |= place.meets_illegal(record);
                self.mode = Mode::Move(entry.into())
            }
            Some(position) => {
                self.status = Err(format!("The game is over: {}.", state_of_play(&position)))
            }
            None => self.status = Err("There is no position to move in.".to_owned()),
        }
    }

    /// Takes a prompt's text. The prompt stays if that is refused.
    pub(super) fn submit(&mut self, topic: Topic, field: Field) {
        let text = field.text.as_str();
        match topic {
            Topic::MoveNumber => {
                self.status = match text.parse::<MoveNumber>() {
                    Ok(number) => match self.study.record.ply_of(number) {
                        Some(ply) => {
                            self.study.go(MovePath::main_line(ply));
                            Ok(String::new())
                        }
                        None => Err("the main line has no such move".to_owned()),
                    },
                    Err(error) => Err(error.to_string()),
                };
            }
            Topic::Comment(index) => self.edit(|study| study.set_comment(index, text)),
            Topic::Marks => self.edit(|study| study.set_marks(text)),
            Topic::Tag(_) => self.submit_tag(text),
            Topic::TagValue => self.edit(|study| study.set_tag(&study.asked_tag.clone(), text)),
            Topic::FileName(_) if text.trim().is_empty() => {
                self.status = Err("Type a file's name.".to_owned())
            }
            Topic::FileName(_) if Path::new(text.trim()).exists() => {
                self.status = Err(name_is_taken(text.trim().as_ref()))
            }
            Topic::Player(game, side) => self.name_player(game, side, text),
            Topic::FileName(then) => {
                let saved = self.open_file.save(Some(text.trim().as_ref()));
                if saved.is_ok() {
                    self.journal.move_to(text.trim().as_ref());
                }
                self.after_saving(saved, then);
            }
        }
        if self.status.is_err() {
            self.mode = Mode::Prompt(topic, field);
        }
    }

    pub(super) fn answer(&mut self, answer: Answer) {
        self.mode = Mode::Board;
        match answer {
            Answer::Cancel => {}
            Answer::Comment(index) => self.ask_for_comment(index),
            Answer::Repair(index) => self.repair(index),
            Answer::Quit => self.is_done = true,
            Answer::QuitWithoutSaving => {
                self.journal.clear();
                (self.open_file.is_touched, self.is_done) = (false, true);
            }
            Answer::Remove(removal) => self.remove(removal),
            Answer::Recover(what) => self.recover(what),
            Answer::Stood => self.let_stand(),
            Answer::OtherStarts(game) => self.let_other_side_start(game),
            Answer::BackToMove => {
                self.mode = self.held_entry.take().map_or(Mode::Board, Mode::Move)
            }
            Answer::Save(then) if let Some(game) = self.result_to_ask_for() => {
                self.mode = Mode::Menu(Menu::result(game, Some(then)))
            }
            Answer::Save(then) | Answer::Overwrite(then) | Answer::SaveAsUtf8(then) => {
                match answer {
                    Answer::Overwrite(_) => self.open_file.file.accept_changes_on_disk(),
                    Answer::SaveAsUtf8(_) => self.open_file.file.convert_to_utf8(),
                    _ => {}
                }
                let saved = self.open_file.save(None);
                self.after_saving(saved, then);
            }
            Answer::SaveAs(then) => {
                self.mode = Mode::Prompt(Topic::FileName(then), Field::default())
            }
            Answer::Result(score, then) => {
                self.edit(|study| study.set_result(score));
                let length = self.study.record.main_line().moves().len();
                if let Some((_, asked)) = &mut self.recording {
                    *asked = Some(length);
                }
                if let Some(then) = then {
                    self.answer(Answer::Save(then));
                }
            }
            Answer::Game(game) => self.ask_for_player(game),
            Answer::Begin(game) => self.begin_record(game),
        }
    }

    fn result_to_ask_for(&self) -> Option<Game> {
        let record = &self.study.record;
        let is_open = record
            .score()
            .is_none_or(|score| score == Score::Unfinished);
        let is_due = self
            .recording
            .is_some_and(|(_, asked)| asked != Some(record.main_line().moves().len()));
        if self.is_recording() && is_open && is_due {
            record.game()
        } else {
            None
        }
    }

    /// Asks for move after move in the record that is open.
    pub(super) fn keep_recording(&mut self) {
        self.recording = Some((self.study.index, None));
        self.begin_move();
    }

    fn after_saving(&mut self, saved: Result<Vec<String>, SaveError>, then: Then) {
        self.status = Ok(String::new());
        match saved {
            Ok(warnings) => {
                self.status = Ok(format!(
                    "Saved {}. {}",
                    self.open_file.name(),
                    warnings.join("; ")
                ));
                self.is_done = then == Then::Quit;
            }
            Err(SaveError::NoPath) => self.answer(Answer::SaveAs(then)),
            Err(SaveError::ChangedOnDisk) => self.mode = Mode::Menu(Menu::changed_on_disk(then)),
            Err(SaveError::Encoding { reason, .. }) => {
                self.mode = Mode::Menu(Menu::encoding(&reason, then))
            }
            Err(error) => {
                self.status = Err(format!("Can't save {}: {error}.", self.open_file.name()));
                self.answer(Answer::SaveAs(then));
            }
        }
    }
}
