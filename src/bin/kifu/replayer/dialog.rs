//! The questions that the replayer asks.

use super::annotating::first_words;
use kifu::{Game, Score, Side, Suggestion};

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
    Quit,
    Save(Then),
    Overwrite(Then),
    SaveAs(Then),
    SaveAsUtf8(Then),
    /// A result, and whether saving follows.
    Result(Score, Option<Then>),
    /// The new record's game so far, and how many of its options are settled.
    NewGame(Game, usize),
}

pub(super) struct Menu {
    pub question: String,
    /// Each has a key that chooses it at once, if it isn't a space.
    pub choices: Vec<(char, String, Answer)>,
    pub selected: usize,
    pub on_escape: Answer,
}

impl Menu {
    fn new<S: Into<String>>(
        question: impl Into<String>,
        choices: impl IntoIterator<Item = (char, S, Answer)>,
    ) -> Menu {
        let choices = choices
            .into_iter()
            .map(|(key, text, answer)| (key, text.into(), answer))
            .collect();
        Menu {
            question: question.into(),
            choices,
            selected: 0,
            on_escape: Answer::Cancel,
        }
    }

    /// One choice for each text, with a digit for a key.
    fn numbered<'a>(
        question: &str,
        texts: impl Iterator<Item = &'a str>,
        answer: fn(usize) -> Answer,
    ) -> Menu {
        const WIDEST_CHOICE: usize = 70;
        let keys = ('1'..='9').chain(std::iter::repeat(' '));
        let choices = texts
            .zip(keys)
            .enumerate()
            .map(|(index, (text, key))| (key, first_words(text, WIDEST_CHOICE), answer(index)));
        Menu::new(question, choices)
    }

    pub fn comments<'a>(texts: impl Iterator<Item = &'a str>) -> Menu {
        Menu::numbered("Edit which comment?", texts, Answer::Comment)
    }

    pub fn repairs(suggestions: &[Suggestion]) -> Menu {
        let texts = suggestions.iter().map(Suggestion::message);
        Menu::numbered("Apply which suggestion?", texts, Answer::Repair)
    }

    pub fn unsaved() -> Menu {
        let choices = [
            ('y', "Yes, save and quit", Answer::Save(Then::Quit)),
            ('n', "No, quit without saving", Answer::Quit),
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

    pub fn game() -> Menu {
        Menu {
            on_escape: Answer::Quit,
            ..Menu::new(
                "Which game?",
                Game::all().map(|game| (' ', game.title(), Answer::NewGame(game, 0))),
            )
        }
    }

    /// The question about a rule option, unless there are no more.
    pub fn rule(game: Game, index: usize) -> Option<Menu> {
        let options = kifu::games::rules_tag_options(game);
        let option = options.get(index)?;
        let choices = option
            .values
            .iter()
            .zip('1'..)
            .filter_map(|((value, meaning), key)| {
                Some((
                    key,
                    format!("{value}: {meaning}"),
                    Answer::NewGame(game.with_rule(option.key, value).ok()?, index + 1),
                ))
            });
        let (_, chosen) = game.rules().nth(index)?;
        let question = format!("Rule {} of {}: {}", index + 1, options.len(), option.key);
        Some(Menu {
            selected: option
                .values
                .iter()
                .position(|&(value, _)| value == chosen)?,
            on_escape: Answer::Quit,
            ..Menu::new(question, choices)
        })
    }
}
