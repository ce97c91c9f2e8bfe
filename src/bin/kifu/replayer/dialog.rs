//! The questions that the replayer asks.

use super::annotating::first_words;
use super::app::{App, Mode};
use super::correcting::Removal;
use super::recovery::Recovery;
use kifu::{Game, Score, Side};

/// What a line of text is asked for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Topic {
    MoveNumber,
    /// The comment with this index.
    Comment(usize),
    Marks,
    /// Tab has got as far as the tag with this index.
    Tag(usize),
    /// The value of the tag that was named.
    TagValue,
    FileName(Then),
    /// The name of a player of the new record.
    Player(Game, Side),
}

impl Topic {
    /// The prompt, and a hint.
    pub fn wording(self) -> (&'static str, &'static str) {
        match self {
            Topic::MoveNumber => (
                "Go to move",
                "12 is the first player's move, 12... the reply",
            ),
            Topic::Comment(_) => ("Comment", "no text removes it"),
            Topic::Marks => ("Marks", "such as ! ?! = += +/- +- -+ ~"),
            Topic::Tag(_) => ("Tag", "its name; Tab goes through them"),
            Topic::TagValue => ("Value", "no text removes the tag"),
            Topic::Player(_, Side::Black) => ("Who plays Black", "Enter goes on"),
            Topic::Player(_, Side::White) => ("Who plays White", "Enter goes on"),
            Topic::FileName(_) => ("Save as", "the name of a new file"),
        }
    }
}

/// What happens once the file is saved.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Then {
    Stay,
    Quit,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Answer {
    Cancel,
    /// The comment to edit, by its index.
    Comment(usize),
    /// The suggestion to apply, by its index.
    Repair(usize),
    /// Any unsaved work stays in the journal.
    Quit,
    QuitWithoutSaving,
    Save(Then),
    Overwrite(Then),
    SaveAs(Then),
    SaveAsUtf8(Then),
    /// A result, and whether saving follows.
    Result(Score, Option<Then>),
    /// The new record's game.
    Game(Game),
    /// The same, with its rules settled.
    Begin(Game),
    Remove(Removal),
    Recover(Recovery),
    /// The move that was refused has stood.
    Stood,
    /// The move that was refused is the first of this game.
    OtherStarts(Game),
    BackToMove,
}

pub(super) struct Menu {
    pub question: String,
    /// Lines above the choices.
    pub details: Vec<String>,
    /// Each has a key that chooses it at once, if it isn't a space.
    pub choices: Vec<(char, String, Answer)>,
    pub selected: usize,
    pub on_escape: Answer,
}

impl Menu {
    pub fn new<S: Into<String>>(
        question: impl Into<String>,
        choices: impl IntoIterator<Item = (char, S, Answer)>,
    ) -> Menu {
        let choices = choices
            .into_iter()
            .map(|(key, text, answer)| (key, text.into(), answer))
            .collect();
        Menu {
            question: question.into(),
            details: Vec::new(),
            choices,
            selected: 0,
            on_escape: Answer::Cancel,
        }
    }

    /// Enter and Esc say no.
    pub fn yes_or_no(question: String, yes: Answer, no: Answer) -> Menu {
        Menu {
            selected: 1,
            on_escape: no,
            ..Menu::new(question, [('y', "Yes", yes), ('n', "No", no)])
        }
    }

    pub fn unsaved() -> Menu {
        let choices = [
            ('y', "Yes, save and quit", Answer::Save(Then::Quit)),
            ('n', "No, quit without saving", Answer::QuitWithoutSaving),
            ('c', "Cancel", Answer::Cancel),
        ];
        Menu::new("There are unsaved changes. Save them?", choices)
    }

    pub fn changed_on_disk(then: Then) -> Menu {
        let choices = [
            ('a', "Save under another name", Answer::SaveAs(then)),
            ('o', "Overwrite those changes", Answer::Overwrite(then)),
            ('c', "Cancel", Answer::Cancel),
        ];
        Menu::new("The file has changed on disk since it was read.", choices)
    }

    pub fn encoding(reason: &str, then: Then) -> Menu {
        let choices = [
            ('c', "Cancel", Answer::Cancel),
            (
                'u',
                "Save the whole file as UTF-8",
                Answer::SaveAsUtf8(then),
            ),
        ];
        Menu::new(
            format!("The file's encoding can't be kept: {reason}."),
            choices,
        )
    }

    /// By colour, since few know whose win `1-0` is.
    pub fn result(game: Game, then: Option<Then>) -> Menu {
        let [first, second] = [game.first_mover(), game.first_mover().opponent()].map(|side| {
            (
                if side == Side::White { 'w' } else { 'b' },
                format!("{side} won"),
                game.score_for(side),
            )
        });
        let others = [
            ('d', "A draw".to_owned(), Score::Draw),
            (
                'n',
                "Nobody yet: the game is unfinished".to_owned(),
                Score::Unfinished,
            ),
        ];
        let choices = [first, second]
            .into_iter()
            .chain(others)
            .map(|(key, text, score)| (key, text, Answer::Result(score, then)));
        Menu {
            selected: 3,
            ..Menu::new("Who won?", choices)
        }
    }
}

impl App {
    /// One choice for each text. Each has a digit for a key, unless that would begin a move.
    pub(super) fn numbered_menu<'a>(
        &self,
        question: &str,
        texts: impl Iterator<Item = &'a str>,
        answer: fn(usize) -> Answer,
    ) -> Mode {
        const WIDEST_CHOICE: usize = 70;
        let digits = ('1'..='9').filter(|_| !self.has_lettered_squares());
        let choices = texts
            .zip(digits.chain(std::iter::repeat(' ')))
            .enumerate()
            .map(|(index, (text, key))| (key, first_words(text, WIDEST_CHOICE), answer(index)));
        Mode::Menu(Menu::new(question, choices))
    }
}
