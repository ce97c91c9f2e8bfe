//! The games that can be recorded, and the text that a record starts with.

use crate::{Outcome, json};
use kifu::games::{Conventions, open_question};
use kifu::{Game, Record};
use serde::Serialize;
use wasm_bindgen::prelude::wasm_bindgen;

#[derive(Serialize)]
struct Choice {
    name: &'static str,
    title: &'static str,
    extension: &'static str,
    question: Option<&'static str>,
}

#[wasm_bindgen]
pub fn games() -> Outcome {
    let choice = |game: Game| Choice {
        name: game.name(),
        title: game.title(),
        extension: Conventions::of(game).extensions[0],
        question: open_question(game).map(|question| question.words),
    };
    json(&Game::all().map(choice).collect::<Vec<_>>())
}

/// `says_yes` answers the game's question, if it has one.
#[wasm_bindgen]
pub fn new_game(name: &str, says_yes: bool, date: &str, black: &str, white: &str) -> Outcome {
    let mut game: Game = name.parse()?;
    if let Some(question) = open_question(game) {
        let (value, _) = question.answers[usize::from(!says_yes)];
        game = game.with_rule(question.key, value)?;
    }
    let mut record = Record::with_usual_tags(game);
    for (tag, value) in [("Date", date), ("Black", black), ("White", white)] {
        if !value.trim().is_empty() {
            record.set_tag(tag, Some(value.trim()));
        }
    }
    Ok(record.to_text())
}
